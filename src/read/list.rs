//! A plain list of totals, in which each is written once for each of its ways.

use std::collections::BTreeMap;

use itertools::Itertools;

use super::block::{Block, Spot};
use super::figure::Kind;
use super::grid::{Row, Sheet};
use super::heading::{Heading, Role};
use super::layout::is_debris;
use super::listing::{check_extremes, not_a_total, total};
use super::options::ReadOptions;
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
    let is_data = |row: Row| row.figures() > 2 || row.figures() > 0 && !row.is_labelled() || row.cells().any(is_debris);
    let any_figure = |row: Row| row.figures() > 0;
    let ends = |test: &dyn Fn(Row) -> bool| sheet.rows().position(test).zip(sheet.rows().rposition(test));
    let (first, last) = ends(&is_data).or_else(|| ends(&any_figure)).unwrap_or_default();
    let header = first.checked_sub(1).map(|index| sheet.row(index));
    let headings = header.iter().flat_map(|row| row.cells()).map(str::to_owned).take(100).collect_vec();
    let only = only_column(sheet, first..last + 1, &headings, options)?;
    let rows = (first..=last).map(|index| sheet.row(index));
    let spots = rows.flat_map(|row| {
        // A row of three or more may have a label at its left, and a column may have remarks at its right.
        let start =
            row.leading().0 + usize::from(row.is_labelled() && row.figures() > 2 && !is_debris(row.leading().1));
        let end = if row.figures() == 1 && !row.is_labelled() && options.layout.is_some() {
            start + 1
        } else {
            row.kinds().len()
        };
        only.map_or(start..end, |column| column..column + 1).map(move |column| Spot { row, column })
    });
    let spots = spots.filter(|spot| spot.kind() != Kind::Empty);
    let mut counts: BTreeMap<i64, u64> = BTreeMap::new();
    let mut fault = Ok(());
    let totals = spots.clone().map_while(|spot| match total_of(spot, options) {
        Ok(total) => Some((total, spot)),
        Err(error) => {
            fault = Err(error);
            None
        }
    });
    check_extremes(totals.inspect(|&(total, _)| *counts.entry(total).or_default() += 1))?;
    fault?;
    let length: u64 = counts.values().sum();
    if let Some(start) = spots.clone().next().filter(|_| options.layout.is_none()) {
        let label = if start.row.is_labelled() {
            start.row.leading().1
        } else {
            header.map_or("", |row| row.cell(start.column))
        };
        let has_repeats = length > counts.len() as u64;
        let numbers = spots.filter_map(|spot| total(spot, options.decimal).ok());
        refuse_doubtful(start, &Heading::new(label), has_repeats, first == last, numbers)?;
    }
    Ok(List {
        rows: counts.into_iter().map(|(total, ways)| (total, Cell::exactly(ways))).collect(),
        lines: (sheet.row(first).line(), sheet.row(last).line()),
        note: format!("The {length} numbers were read as a list of totals, each standing for one way."),
    })
}

fn total_of(spot: Spot, options: &ReadOptions) -> Result<i64> {
    let is_doubtful = options.decimal.is_none() && super::figure::marks(spot.text()).is_ambiguous();
    match spot.kind() {
        Kind::Whole if is_doubtful => Err(spot.error(
            format!("{} reads two ways", spot.quoted()),
            "name the decimal mark, with --decimal point or --decimal comma",
        )),
        Kind::Whole => total(spot, options.decimal),
        Kind::Part if spot.column == spot.row.leading().0 => {
            Err(spot.error(format!("{} has no total beside it", spot.quoted()), "give each total with its ways"))
        }
        _ => Err(not_a_total(spot)),
    }
}

/// The one column to count, where a flag or a heading picks it out from others.
fn only_column(
    sheet: &Sheet,
    rows: std::ops::Range<usize>,
    headings: &[String],
    options: &ReadOptions,
) -> Result<Option<usize>> {
    let flags = [(&options.total_column, "--total-column"), (&options.column, "--column")];
    if let Some((wanted, flag)) = flags.into_iter().find_map(|(wanted, flag)| Some((wanted.as_ref()?, flag))) {
        return Ok(Some(named(&Block::down(sheet, rows, headings)?, wanted, flag)?.at));
    }
    let is_header = headings.len() > 1 && headings.len() == sheet.row(rows.start).kinds().len();
    let totals = headings.iter().positions(|text| Heading::new(text).role == Role::Total);
    Ok(totals.exactly_one().ok().filter(|_| is_header && options.layout.is_some()))
}

/// A lone line of numbers may be half of a table: the totals without their ways, or the ways alone.
fn refuse_doubtful(
    start: Spot,
    heading: &Heading,
    has_repeats: bool,
    is_one_row: bool,
    numbers: impl Iterator<Item = i64>,
) -> Result<()> {
    let is_totals = heading.role == Role::Total;
    let directions = numbers.dedup().tuple_windows().map(|(a, b)| a < b).dedup().take(3).collect_vec();
    let cause = if heading.names_ways() || !is_totals && has_repeats && directions == [true, false] {
        "these numbers read two ways: as a list of totals, or as ways whose totals are missing"
    } else if !has_repeats && (is_one_row || !is_totals) {
        "these numbers read two ways: as a list of totals with one way each, or as totals whose ways are missing"
    } else {
        return Ok(());
    };
    Err(start.error(cause, "give each total with its ways, or give --layout list"))
}
