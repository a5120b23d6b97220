//! Whether a sheet runs down the page or sideways or is a list, and where its tables lie.

use std::ops::Range;

use itertools::Itertools;

use super::block::{Block, Spot};
use super::figure::Kind;
use super::grid::{Row, Separator, Sheet};
use super::heading::{Heading, Role};
use super::options::Layout;
use crate::error::{Error, Result};

pub(super) const MOST_TABLES: usize = 1_000;
/// How many rows are enough to tell the layout by.
const SAMPLE_ROWS: usize = 50;

pub(super) fn too_many_tables() -> Error {
    Error::new("the file holds more tables than the limit of 1,000", "split it into several files")
}

/// The layout that the headings show, or else the shape of the numbers. The sheet has a figure.
pub(super) fn detect(sheet: &Sheet) -> Result<Layout> {
    let wide =
        (0..sheet.rows().len()).filter(|&index| sheet.row(index).figures() > 1 && !is_anydice_title(sheet, index));
    let wide = wide.take(SAMPLE_ROWS).collect_vec();
    let rows = wide.iter().map(|&index| sheet.row(index)).collect_vec();
    let labelled = rows.iter().filter(|row| row.is_labelled()).count();
    let has_header = wide.iter().any(|&index| index > 0 && is_header(sheet.row(index - 1), sheet.row(index)));
    if has_sideways_labels(sheet) && labelled == rows.len() {
        return Ok(Layout::Sideways);
    }
    if is_list(sheet, &rows, has_header) {
        return Ok(Layout::List);
    }
    let width = rows.iter().map(|row| row.figures()).max().unwrap_or(0);
    let sideways = if rows.len() < 2 {
        width > 2 && !has_header
    } else if 2 * labelled > rows.len() || labelled == 1 && rows.len() == 2 && rows[1].is_labelled() && width > 2 {
        width > rows.len() && (!has_header || width > 3) || !has_header && rows.len() <= 3 || has_repeated_label(&rows)
    } else if has_header {
        false
    } else {
        return by_shape(&rows, width);
    };
    Ok(if sideways { Layout::Sideways } else { Layout::Down })
}

fn label(row: Row) -> Heading {
    if row.is_labelled() { Heading::new(row.leading().1) } else { Heading::default() }
}

/// Whether a row labelled as totals stands next to one labelled as ways, and no other figures do.
fn has_sideways_labels(sheet: &Sheet) -> bool {
    let rows = sheet.rows().filter(|row| row.figures() > 0).take(SAMPLE_ROWS).collect_vec();
    let labels = rows.iter().map(|&row| label(row)).collect_vec();
    rows.iter().all(|row| row.is_labelled() || row.figures() == 1 && row.kinds().len() == 1)
        && labels.iter().any(|label| label.role == Role::Total)
        && labels.iter().any(Heading::names_ways)
}

fn has_repeated_label(rows: &[Row]) -> bool {
    rows.len() > 3 && rows[0].leading().1 == rows[2].leading().1 && rows[0].leading().1 != rows[1].leading().1
}

/// One column of numbers, or one row of three or more, with no heading that promises ways beside it.
fn is_list(sheet: &Sheet, wide: &[Row], has_header: bool) -> bool {
    let is_row = match wide {
        [] => false,
        [row] if row.figures() > 2 && !has_header => true,
        _ => return false,
    };
    let is_bare = |row: &Row| row.figures() > 0 && !row.is_labelled();
    let mut bare = sheet.rows().filter(is_bare).filter(|row| wide.iter().all(|wide| wide.line() != row.line()));
    let promises_ways = |row: Row| row.cells().skip(row.leading().0 + 1).any(|cell| Heading::new(cell).names_ways());
    let above = sheet.rows().take_while(|row| !is_bare(row)).last();
    if is_row {
        bare.next().is_none() && !sheet.rows().take(SAMPLE_ROWS).any(|row| row.figures() < 2 && label(row).names_ways())
    } else {
        bare.next().is_some() && !above.is_some_and(promises_ways)
    }
}

/// With no words to go by, totals run along the longer side, and are never fractions.
fn by_shape(rows: &[Row], width: usize) -> Result<Layout> {
    let has = |row: &Row, kind| row.kinds().contains(&kind);
    let sideways = if rows.iter().all(|row| has(row, Kind::Part)) {
        false
    } else if rows.len() <= 3 && rows.iter().any(|row| !has(row, Kind::Whole)) {
        true
    } else {
        if let ([first, second], 2) = (rows, width) {
            refuse_square(*first, *second)?;
        }
        width > rows.len()
    };
    Ok(if sideways { Layout::Sideways } else { Layout::Down })
}

/// Two rows of two numbers read down the page, unless the first row could as well be the totals.
fn refuse_square(first: Row, second: Row) -> Result<()> {
    let numbers = |row: Row| row.cells().filter_map(|cell| cell.parse::<i64>().ok().map(i128::from)).collect_tuple();
    let Some(((a, b), (c, d))) = numbers(first).zip(numbers(second)) else { return Ok(()) };
    if a >= b || b == c || b < 0 || c < 0 || c == a + 1 && b != a + 1 {
        return Ok(());
    }
    let cause = format!(
        "the table reads two ways: down the page (totals {a} and {c}, with ways {b} and {d}) or sideways \
         (totals {a} and {b}, with ways {c} and {d})"
    );
    let spot = Spot { row: first, column: first.leading().0 };
    Err(spot.error(cause, "give --layout down or --layout sideways, or add the header total,ways"))
}

/// AnyDice puts the name, mean, deviation, least and most of each output above its header `#,%`.
pub(super) fn is_anydice_title(sheet: &Sheet, index: usize) -> bool {
    let is_header = |row: Row| row.cells().filter(|cell| !cell.is_empty()).eq(["#", "%"]);
    index + 1 < sheet.rows().len() && sheet.row(index).figures() >= 4 && is_header(sheet.row(index + 1))
}

/// Whether a row has only words, standing over most of the figures of the row below.
fn is_header(row: Row, below: Row) -> bool {
    let covered = || below.kinds().iter().positions(|kind| kind.is_figure()).filter(|&at| row.kind(at) == Kind::Word);
    row.figures() == 0 && covered().count() >= (2 * below.figures()).div_ceil(3).max(2) && !row.cells().any(is_debris)
}

/// Whether a word is more like a number that was mistyped, such as `1O` or `3;2`.
pub(super) fn is_debris(text: &str) -> bool {
    let letters = text.chars().filter(|letter| letter.is_alphabetic()).count();
    let is_notation = text.contains(['d', 'D', 'W']) || text.ends_with(['.', ')']);
    text.contains(char::is_numeric) && (letters == 0 || letters == 1 && text.len() <= 4 && !is_notation)
}

/// The tables that run down the page. Each starts below a header, but for a first that may have none.
pub(super) fn blocks_down(sheet: &Sheet) -> Result<Vec<Block<'_>>> {
    let count = sheet.rows().len();
    let is_data = |index| sheet.row(index).figures() > 0 && !is_anydice_title(sheet, index);
    let is_bare = |index| is_data(index) && (!sheet.row(index).is_labelled() || sheet.row(index).figures() > 1);
    let mut headers: Vec<usize> = Vec::new();
    let mut seen_data = false;
    for index in 0..count {
        let row = sheet.row(index);
        let stands_apart = || {
            let before = sheet.row(index - 1);
            let repeats = headers.last().is_some_and(|&last| sheet.row(last).cells().eq(row.cells()));
            repeats || before.line() + 1 < row.line() || !is_data(index - 1)
        };
        if index + 1 < count && is_header(row, sheet.row(index + 1)) && (!seen_data || stands_apart()) {
            headers.push(index);
        }
        seen_data |= is_data(index) && !row.is_labelled();
        if headers.len() > MOST_TABLES {
            return Err(too_many_tables().in_source(&sheet.name));
        }
    }
    let end_before = |header: usize| header - usize::from(header > 0 && is_anydice_title(sheet, header - 1));
    let ends = headers.iter().map(|&header| end_before(header)).chain([count]).collect_vec();
    let mut blocks = Vec::new();
    // Figures above the first header belong to its title, unless they too look like a table.
    let looks_like_data = |index: usize| !sheet.row(index).is_labelled() && sheet.row(index).figures() > 1;
    if headers.is_empty() || (0..ends[0]).any(looks_like_data) {
        let start = (0..ends[0]).find(|&index| is_bare(index) && sheet.row(index).kinds().len() > 1);
        blocks.push(block_without_full_header(sheet, start.or((0..count).find(|&index| is_data(index))), ends[0])?);
    }
    for (&header, &end) in headers.iter().zip(&ends[1..]) {
        let labels = || sheet.row(header).cells().map(|cell| Heading::new(cell).role);
        let is_summary =
            labels().any(|role| role == Role::Statistic) && (header..end).filter(|&at| is_data(at)).count() == 1;
        if !is_summary && header + 1 < end {
            blocks.push(block_below(sheet, header, header + 1..end)?);
        }
    }
    Ok(blocks)
}

/// A table whose header, if it has one, is not followed by a full row of figures.
fn block_without_full_header(sheet: &Sheet, start: Option<usize>, end: usize) -> Result<Block<'_>> {
    let start = start.unwrap_or(0);
    let is_heading_row = |index: usize| {
        let (row, first) = (sheet.row(index), sheet.row(start).leading().0);
        row.figures() == 0 && row.kinds().len() > first + 1 && !row.cells().any(is_debris)
    };
    // Rows that were mistyped may stand between the header and the first good row.
    let is_suspect = |index: usize| sheet.row(index).figures() > 0 || sheet.row(index).cells().any(is_debris);
    let top = (0..start).rev().take_while(|&index| is_suspect(index)).last().unwrap_or(start);
    match top.checked_sub(1).filter(|&above| is_heading_row(above)) {
        Some(header) => block_below(sheet, header, top..end),
        None => Block::down(sheet, top..end, &[]),
    }
}

fn block_below(sheet: &Sheet, header: usize, records: Range<usize>) -> Result<Block<'_>> {
    let mut headings = sheet.row(header).cells().map(str::to_owned).take(10_000).collect_vec();
    let width = records.clone().map(|index| sheet.row(index).kinds().len()).take(SAMPLE_ROWS).max().unwrap_or(0);
    let above = header.checked_sub(1).map(|index| sheet.row(index));
    let first = sheet.row(records.start).leading().0;
    if sheet.separator == Separator::Spaces && headings.len() > width {
        // There is no telling which words go with which column.
        let spare = headings.split_off(width - 1).join(" ");
        headings.push(spare);
        if headings.iter().skip(1).all(|text| !Heading::new(text).names_ways()) {
            headings.clear();
        }
    } else if let Some(upper) = above.filter(|&row| is_upper_header(row, &headings, first)) {
        headings.resize(headings.len().max(upper.cells().len()), String::new());
        for (heading, start) in headings.iter_mut().zip(upper.cells()) {
            *heading = format!("{start} {heading}").trim().to_owned();
        }
    }
    let is_title = |row: &Row| {
        row.figures() == 0
            || is_anydice_title(sheet, header - 1)
            || row.is_labelled()
                && row.line() + 1 == sheet.row(header).line()
                && row.figures() == 1
                && !sheet.separator.keeps_empty_cells()
    };
    Ok(Block { title: above.filter(is_title).map(|row| row.leading().1), ..Block::down(sheet, records, &headings)? })
}

/// Whether a header goes on in the row below it, with units such as `(%)`.
fn is_upper_header(row: Row, lower: &[String], first: usize) -> bool {
    let is_unit = |text: &String| text.is_empty() || text.starts_with(['(', '[']);
    row.figures() == 0 && row.kinds().len() > first + 1 && lower.get(first).is_none_or(is_unit)
}

/// The tables that run sideways. Another starts where the first label comes again, or after a title.
pub(super) fn blocks_sideways(sheet: &Sheet) -> Result<Vec<Block<'_>>> {
    let least = if sheet.rows().any(|row| row.figures() > 1) { 2 } else { 1 };
    let mut bands: Vec<Vec<usize>> = Vec::new();
    let mut interrupted = false;
    for (index, row) in sheet.rows().enumerate() {
        let band = bands.last().map_or(&[][..], Vec::as_slice);
        let completes = || {
            band.len() == 1 && row.kinds().len() > 1 || label(row).names_ways() && !band.is_empty() && band.len() < 2
        };
        if row.figures() < least && !(completes() && (row.figures() > 0 || label(row).names_ways())) {
            interrupted = true;
            continue;
        }
        let repeats = |&first: &usize| row.is_labelled() && sheet.row(first).leading().1 == row.leading().1;
        let starts = band.first().is_none_or(repeats) || interrupted && band.len() > 1;
        match bands.last_mut() {
            Some(band) if !starts => band.push(index),
            _ => bands.push(vec![index]),
        }
        interrupted = false;
        if bands.len() > MOST_TABLES {
            return Err(too_many_tables().in_source(&sheet.name));
        }
    }
    let title =
        |band: &[usize]| band[0].checked_sub(1).map(|index| sheet.row(index)).filter(|row| row.figures() < least);
    let block = |band: &Vec<usize>| {
        Ok(Block { title: title(band).map(|row| row.leading().1), ..Block::sideways(sheet, band)? })
    };
    bands.iter().map(block).collect()
}
