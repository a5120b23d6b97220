//! Where the tables of a sheet lie, among its titles, notes and summaries.

use std::ops::Range;

use itertools::Itertools;

use super::block::Block;
use super::figure::is_debris;
use super::grid::{Row, Sheet};
use super::heading::{Heading, Role, is_anydice_title, is_header, label};
use super::layout::SAMPLE_ROWS;
use crate::error::{Error, IntoError, Result};

pub(super) fn check_table_count(count: usize, source: &str) -> Result<()> {
    match count {
        0..=1_000 => Ok(()),
        _ => Err(Error::new("there are more tables than the limit of 1,000", "split the file").in_source(source)),
    }
}

/// The tables that run down the page. Each starts below a header, but for a first that may have none.
pub(super) fn down(sheet: &Sheet) -> Result<Vec<Block<'_>>> {
    let headers = headers(sheet)?;
    let end_before = |header: usize| header - usize::from(header > 0 && is_anydice_title(sheet, header - 1));
    let ends = headers.iter().map(|&header| end_before(header)).chain([sheet.rows().len()]).collect_vec();
    let mut blocks = Vec::new();
    // Figures above the first header belong to its title, unless they too look like a table.
    if headers.is_empty() || sheet.rows().take(ends[0]).any(|row| !row.is_labelled() && row.figures() > 1) {
        blocks.push(block_without_full_header(sheet, ends[0])?);
    }
    for (&header, &end) in headers.iter().zip(&ends[1..]) {
        let is_summary = (header + 1..end).filter(|&index| is_data(sheet, index)).count() == 1
            && sheet.row(header).cells().any(|cell| Heading::new(cell).role == Role::Statistic);
        if !is_summary && header + 1 < end {
            blocks.push(block_below(sheet, header, header + 1..end)?);
        }
    }
    Ok(blocks)
}

fn is_data(sheet: &Sheet, index: usize) -> bool {
    sheet.row(index).figures() > 0 && !is_anydice_title(sheet, index)
}

/// The rows that head a table. Once one has begun, a remark in the middle of it is not a header.
fn headers(sheet: &Sheet) -> Result<Vec<usize>> {
    let (mut headers, mut has_begun) = (Vec::new(), false);
    for (index, (row, below)) in sheet.rows().tuple_windows().enumerate() {
        let stands_apart = || {
            let repeats = headers.last().is_some_and(|&last| sheet.row(last).cells().eq(row.cells()));
            repeats || sheet.row(index - 1).line() + 1 < row.line() || !is_data(sheet, index - 1)
        };
        if !row.is_labelled() {
            has_begun |= is_data(sheet, index);
        } else if is_header(row, below) && (!has_begun || stands_apart()) {
            headers.push(index);
            check_table_count(headers.len(), &sheet.name)?;
        }
    }
    Ok(headers)
}

/// A table whose header, if it has one, is not followed by a full row of figures.
fn block_without_full_header(sheet: &Sheet, end: usize) -> Result<Block<'_>> {
    let is_full = |row: Row| row.kinds().len() > 1 && row.figures() > usize::from(row.is_labelled());
    let start = sheet.rows().take(end).position(is_full).or_else(|| sheet.rows().position(|row| row.figures() > 0));
    let start = start.unwrap_or(0);
    // Rows that were mistyped may stand between the header and the first good row.
    let is_suspect = |&index: &usize| sheet.row(index).figures() > 0 || sheet.row(index).cells().any(is_debris);
    let top = (0..start).rev().take_while(is_suspect).last().unwrap_or(start);
    match top.checked_sub(1).filter(|&above| sheet.row(above).kinds().len() > sheet.row(start).leading().0 + 1) {
        Some(header) => block_below(sheet, header, top..end),
        None => Block::down(sheet, top..end, &[]),
    }
}

fn block_below(sheet: &Sheet, header: usize, records: Range<usize>) -> Result<Block<'_>> {
    let mut headings = sheet.row(header).cells().map(str::to_owned).take(10_000).collect_vec();
    let width = records.clone().map(|index| sheet.row(index).kinds().len()).take(SAMPLE_ROWS).max().unwrap_or(1);
    let mut above = header.checked_sub(1).map(|index| sheet.row(index));
    if sheet.row(header).is_split_at_spaces() && headings.len() > width {
        // There is no telling which words go with which column, unless the last ones name the ways.
        let spare = headings.split_off(width - 1).join(" ");
        headings = if Heading::new(&spare).names_ways() { [headings, vec![spare]].concat() } else { Vec::new() };
    } else if let Some(upper) = above.take_if(|&mut row| is_upper_header(row, &headings, sheet.row(records.start))) {
        headings.resize(headings.len().max(upper.cells().len()), String::new());
        for (heading, start) in headings.iter_mut().zip(upper.cells()) {
            *heading = format!("{start} {heading}").trim().to_owned();
        }
    }
    let title = above.filter(|row| row.figures() == 0 || is_anydice_title(sheet, header - 1));
    Ok(Block { title: title.map(|row| row.leading().1), ..Block::down(sheet, records, &headings)? })
}

/// Whether a header starts in this row, and goes on in the next with units such as `(%)`.
fn is_upper_header(row: Row, lower: &[String], data: Row) -> bool {
    let first = lower.get(data.leading().0).map_or("", String::as_str);
    let is_unit = !first.contains(char::is_alphanumeric) && first != "#" || first.starts_with(['(', '[']);
    let names_both = || {
        let roles = row.cells().map(Heading::new).collect_vec();
        roles.iter().any(|heading| heading.role == Role::Total) && roles.iter().any(Heading::names_ways)
    };
    // As "Cumulative" does over "frequency".
    let qualifies = |cell: &str| {
        let heading = Heading::new(cell);
        (heading.cumulative.is_some() || heading.percent) && cell.split_whitespace().count() <= 3
    };
    let is_just_above = row.figures() == 0 && row.line() + 2 == data.line();
    is_just_above && row.cells().take(lower.len()).skip(data.leading().0 + 1).any(qualifies)
        || is_header(row, data)
            && (is_unit || names_both() && !lower.iter().any(|text| Heading::new(text).role == Role::Total))
}

/// The tables that run sideways. Another starts where the first label comes again, or after a title.
pub(super) fn sideways(sheet: &Sheet) -> Result<Vec<Block<'_>>> {
    let least = if sheet.rows().any(|row| row.figures() > 1) { 2 } else { 1 };
    let (mut bands, mut interrupted) = (Vec::<Vec<usize>>::new(), false);
    for (index, row) in sheet.rows().enumerate() {
        let band = bands.last().map_or(&[][..], Vec::as_slice);
        let repeats =
            band.first().is_some_and(|&first| row.is_labelled() && sheet.row(first).leading() == row.leading());
        // The row under the totals is their ways, however many of those are missing.
        let completes = || band.len() == 1 && (row.figures() > 0 && row.kinds().len() > 1 || label(row).names_ways());
        let goes_on =
            || repeats && row.figures() > 0 && index + 1 < sheet.rows().len() && sheet.row(index + 1).figures() > 0;
        if row.figures() < least && !completes() && !goes_on() {
            interrupted = true;
            continue;
        }
        let starts = repeats || interrupted && band.len() > 1;
        match bands.last_mut() {
            Some(band) if !starts => band.push(index),
            _ => bands.push(vec![index]),
        }
        interrupted = false;
        check_table_count(bands.len(), &sheet.name)?;
    }
    let block = |band: &Vec<usize>| {
        let title = band[0].checked_sub(1).map(|above| sheet.row(above)).filter(|row| row.figures() < least);
        Ok(Block { title: title.map(|row| row.leading().1), ..Block::sideways(sheet, band)? })
    };
    bands.iter().map(block).collect()
}
