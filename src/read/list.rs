//! A plain list of totals, in which each is written once for each of its ways.

use std::collections::BTreeMap;
use std::ops::Range;

use itertools::Itertools;

use super::block::{Block, Spot};
use super::figure::{Kind, ends_in_figure, is_debris, marks};
use super::grid::{Row, Sheet};
use super::heading::{Heading, Role, label};
use super::margins::addition_grid;
use super::options::ReadOptions;
use super::totals::{Span, not_a_total, total};
use super::totals_field::named;
use crate::error::Result;
use crate::model::Cell;

#[derive(Debug)]
pub(super) struct List {
    pub rows: Vec<(i64, Cell)>,
    /// The first and last lines that hold a total.
    pub lines: (usize, usize),
    pub note: String,
}

/// Counts the totals in a sheet that has a figure.
pub(super) fn tally(sheet: &Sheet, options: &ReadOptions) -> Result<List> {
    let rows = extent(sheet);
    let grid = addition_grid(sheet, rows.clone())?;
    let (has_margins, rows) = (grid.is_some(), grid.unwrap_or(rows));
    let is_joined = |row: &Row| has_label(*row) && ends_in_figure(row.leading().1);
    if let Some(row) = rows.clone().map(|index| sheet.row(index)).find(is_joined) {
        return Err(Spot::leading(row).joined_label());
    }
    let header = rows.start.checked_sub(1).map(|index| sheet.row(index));
    let only = only_column(sheet, rows.clone(), header, options)?;
    let spots = rows.clone().map(|index| sheet.row(index)).flat_map(|row| {
        let start = row.leading().0 + usize::from(has_margins || has_label(row));
        only.map_or(start..row.kinds().len(), |column| column..column + 1).map(move |column| Spot { row, column })
    });
    let spots = spots.filter(|spot| only.is_some() || spot.kind() != Kind::Empty);
    let (mut counts, mut span) = (BTreeMap::<i64, u64>::new(), Span::default());
    for spot in spots.clone() {
        *counts.entry(span.admit(total_of(spot, options)?, spot)?).or_default() += 1;
    }
    let length: u64 = counts.values().sum();
    if let Some(start) = spots.clone().next().filter(|_| options.layout.is_none()) {
        let above = || Heading::new(header.map_or("", |row| row.cell(start.column)));
        let heading = if has_label(start.row) { label(start.row) } else { above() };
        let numbers = spots.filter_map(|spot| total(spot, options.decimal).ok());
        refuse_doubtful(start, &heading, length > counts.len() as u64, numbers)?;
    }
    let margins = if has_margins { " The faces along the top and the left of the grid were left out." } else { "" };
    Ok(List {
        rows: counts.into_iter().map(|(total, ways)| (total, Cell::exactly(ways))).collect(),
        lines: (sheet.row(rows.start - usize::from(has_margins)).line(), sheet.row(rows.end - 1).line()),
        note: format!("The {length} numbers were read as a list of totals, each standing for one way.{margins}"),
    })
}

/// Whether a text such as `3 (approx.)` starts with a number that stands by itself, unlike `2d6`.
pub(super) fn starts_as_figure(text: &str) -> bool {
    text.split_whitespace()
        .next()
        .is_some_and(|word| Kind::of(word.trim_start_matches(['~', '≈', '<', '>'])).is_figure())
}

/// Whether a row of totals has a word at its left.
fn has_label(row: Row) -> bool {
    row.is_labelled() && row.figures() > 2 && !is_debris(row.leading().1)
}

/// The rows from the first total to the last, with any short word that stands where one more would.
fn extent(sheet: &Sheet) -> Range<usize> {
    let ends = |test: fn(Row) -> bool| sheet.rows().position(test).zip(sheet.rows().rposition(test));
    let totals = ends(|row| row.figures() > 2 || !row.is_labelled() || is_debris(row.leading().1));
    let (first, last) = totals.or_else(|| ends(|row| row.figures() > 0)).unwrap_or_default();
    let is_in_place = |index: usize, beside: usize| {
        let (row, text) = (sheet.row(index), sheet.row(index).leading().1);
        let longest = if text.contains(char::is_numeric) { 16 } else { 8 };
        let is_short = text.len() <= longest && !text.starts_with('`') && label(row).role == Role::Unfamiliar;
        row.line().abs_diff(sheet.row(beside).line()) == 1 && (is_short || starts_as_figure(text))
    };
    let is_under_header = first > 1
        && (label(sheet.row(first - 2)).role == Role::Total || starts_as_figure(sheet.row(first - 1).leading().1));
    let start = first - usize::from(is_under_header && is_in_place(first - 1, first));
    start..last + 1 + usize::from(last + 1 < sheet.rows().len() && is_in_place(last + 1, last))
}

fn total_of(spot: Spot, options: &ReadOptions) -> Result<i64> {
    match spot.kind() {
        Kind::Whole if options.decimal.is_none() && marks(spot.text()).is_ambiguous() => {
            Err(spot.error(format!("{} reads two ways", spot.quoted()), super::marks::NAME_THE_MARK))
        }
        Kind::Whole => total(spot, options.decimal),
        Kind::Part => {
            Err(spot.error(format!("{} has no total beside it", spot.quoted()), "give each total with its ways"))
        }
        _ => Err(not_a_total(spot)),
    }
}

/// The one column to count, where a flag or a heading picks it out, or no other has a figure.
fn only_column(sheet: &Sheet, rows: Range<usize>, header: Option<Row>, options: &ReadOptions) -> Result<Option<usize>> {
    let headings = header.iter().flat_map(|row| row.cells()).map(str::to_owned).take(100).collect_vec();
    let flags = [(&options.total_column, "--total-column"), (&options.column, "--column")];
    if let Some((wanted, flag)) = flags.into_iter().find_map(|(wanted, flag)| Some((wanted.as_ref()?, flag))) {
        return Ok(Some(named(&Block::down(sheet, rows, &headings)?, wanted, flag)?.at));
    }
    let is_header = headings.len() > 1 && headings.len() == sheet.row(rows.start).kinds().len();
    let headed = headings.iter().positions(|text| Heading::new(text).role == Role::Total).exactly_one().ok();
    let columns = rows.flat_map(|index| sheet.row(index).kinds().iter().positions(|kind| kind.is_figure()));
    Ok(columns.dedup().exactly_one().ok().or(headed.filter(|_| is_header)))
}

/// A lone line of numbers may be half of a table: the totals without their ways, or the ways alone.
fn refuse_doubtful(
    start: Spot,
    heading: &Heading,
    has_repeats: bool,
    numbers: impl Iterator<Item = i64>,
) -> Result<()> {
    let rises = numbers.dedup().tuple_windows().map(|(a, b)| a < b).dedup().take(3).collect_vec();
    let cause = if heading.names_ways() || heading.role != Role::Total && has_repeats && rises == [true, false] {
        "these numbers read two ways: as a list of totals, or as ways whose totals are missing"
    } else if !has_repeats {
        "these numbers read two ways: as a list of totals with one way each, or as totals whose ways are missing"
    } else {
        return Ok(());
    };
    Err(start.error(cause, "give each total with its ways, or give --layout list"))
}
