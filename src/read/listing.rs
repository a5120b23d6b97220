//! The totals of a block, each with the cell of its ways.

use std::collections::BTreeSet;

use itertools::Itertools;

use super::block::{Block, Field, Spot};
use super::figure::{Kind, Number};
use super::heading::Heading;
use super::marks::{Context, decimal_mark};
use super::options::ReadOptions;
use super::strays::{Strays, is_summary};
use super::totals::{Span, not_a_total, total, total_in};
use super::{totals_field, ways_field};
use crate::error::Result;
use crate::model::limits;

#[derive(Clone, Copy, Debug)]
pub(super) struct Entry<'a> {
    pub total: i64,
    pub total_at: Spot<'a>,
    pub ways: Spot<'a>,
}

#[derive(Debug)]
pub(super) struct Listing<'a> {
    pub block: Block<'a>,
    /// Ascending, with no total twice. There is at least one.
    pub entries: Vec<Entry<'a>>,
    pub heading: Heading,
    pub strays: Strays<'a>,
    pub notes: Vec<String>,
}

impl<'a> Listing<'a> {
    pub(super) fn new(block: Block<'a>, options: &ReadOptions) -> Result<Self> {
        refuse_too_long(&block)?;
        refuse_halves(&block)?;
        let mut notes = Vec::new();
        let totals = totals_field::choose(&block, options, &mut notes)?.clone();
        let ways = ways_field::choose(&block, &totals, options, &mut notes)?;
        let has_total = |&at: &usize| block.spot(at, &totals).kind() == Kind::Whole && !is_summary(&block, at, &totals);
        let records = block.records.clone().filter(has_total).collect_vec();
        let entries = entries(&block, &records, (&totals, &ways), options, &mut notes)?;
        let mut listing =
            Self { block, entries, heading: ways.heading.beside(&totals.heading), strays: Strays::default(), notes };
        listing.refuse_unlabelled_sum()?;
        listing.entries.sort_by_key(|entry| entry.total);
        listing.refuse_repeats()?;
        listing.strays = Strays::around(&listing.block, &records, &totals, &ways)?;
        Ok(listing)
    }

    /// A spreadsheet's AutoSum adds up the totals too, which makes a row that passes for a total.
    fn refuse_unlabelled_sum(&self) -> Result<()> {
        let [others @ .., last] = self.entries.as_slice() else { return Ok(()) };
        let size = |entry: &Entry| Number::parse(entry.ways.text(), None).map_or(f64::NAN, |number| number.roughly());
        let stands_apart = others.len() > 3 && others.iter().all(|entry| entry.total + 1 < last.total);
        if stands_apart
            && others.iter().map(|entry| entry.total).sum::<i64>() == last.total
            && (others.iter().map(size).sum::<f64>() / size(last) - 1.0).abs() < 0.02
        {
            let word = self.block.record_word();
            return Err(last.total_at.error(
                format!("this {word} reads two ways: as the total {}, or as the sum of the others", last.total),
                format!("if it is a sum, write Total in this cell; if not, make it the first {word}"),
            ));
        }
        Ok(())
    }

    fn refuse_repeats(&self) -> Result<()> {
        let Some((first, again)) = self.entries.iter().tuple_windows().find(|(a, b)| a.total == b.total) else {
            return Ok(());
        };
        let word = self.block.record_word();
        let repeats = self.entries.iter().tuple_windows().filter(|(a, b)| a.total == b.total).count();
        let otherwise = "if the totals are elsewhere, give --total-column, or to count repeats, --layout list";
        let or_list = if repeats > 2 { format!("; {otherwise}") } else { String::new() };
        Err(again.total_at.error(
            format!("total {} appears twice: it is already in {}", again.total, self.block.record_name(first.total_at)),
            format!("keep one {word} for each total{or_list}"),
        ))
    }

    /// The first and last lines that hold a total or its ways.
    pub(super) fn lines(&self) -> (usize, usize) {
        let lines = self.entries.iter().flat_map(|entry| [entry.total_at.row.line(), entry.ways.row.line()]);
        lines.minmax().into_option().unwrap_or_default()
    }

    /// Whether another listing may take up this table where it stops, as over a page or in a second band.
    pub(super) fn may_go_on_in(&self, next: &Self) -> bool {
        let is_higher = self.entries.last().is_some_and(|last| last.total < next.entries[0].total);
        is_higher && next.block.title.is_none() && self.strays.sums.is_empty() && self.heading == next.heading
    }

    pub(super) fn append(&mut self, next: Self) -> Result<()> {
        let first = next.entries[0];
        if self.entries.last().is_some_and(|last| last.total + 1 < first.total) {
            return Err(first.total_at.error(
                "these totals read two ways: as the rest of the table above, or as a new table",
                "join the two parts under one header, or put a title above the second",
            ));
        }
        self.notes.push(format!("The table was taken to go on at line {}.", first.total_at.row.line()));
        self.entries.extend(next.entries);
        self.strays.sums = next.strays.sums;
        self.strays.left_out.extend(next.strays.left_out);
        let mut span = Span::default();
        let ends = [self.entries[0], self.entries[self.entries.len() - 1]];
        ends.into_iter().try_for_each(|entry| span.admit(entry.total, entry.total_at).map(drop))
    }
}

/// The longest table has room for a few sums and notes beside its totals.
fn refuse_too_long(block: &Block) -> Result<()> {
    let Some(record) = block.records.clone().filter(|&record| block.figures(record) > 0).nth(limits::SPAN + 100) else {
        return Ok(());
    };
    let cause = format!("there are more {}s than the limit of 100,000 totals", block.record_word());
    Err(block.spot(record, &block.fields[0]).error(cause, "use a smaller table; to count repeats, give --layout list"))
}

/// A table printed in two halves side by side repeats its headings, over other totals.
fn refuse_halves(block: &Block) -> Result<()> {
    let is_repeat = |(a, b): &(&Field, &Field)| !a.heading.text.is_empty() && a.heading == b.heading;
    let repeats = block.fields.iter().array_combinations().map(|[a, b]| (a, b)).filter(is_repeat).collect_vec();
    let totals = |field: &Field| -> BTreeSet<i64> {
        block.records.clone().filter_map(|record| total_in(block.spot(record, field).text())).collect()
    };
    let first = repeats.iter().find(|(left, _)| !left.heading.names_ways()).filter(|_| repeats.len() > 1);
    match first.filter(|(left, right)| totals(left).is_disjoint(&totals(right))) {
        Some((_, right)) => Err(block.spot(block.records.start, right).error(
            format!("the table seems to go on in {}, beside its first part", block.field_name(right)),
            "stack the parts, one below the other",
        )),
        None => Ok(()),
    }
}

fn entries<'a>(
    block: &Block<'a>,
    records: &[usize],
    (totals, ways): (&Field, &Field),
    options: &ReadOptions,
    notes: &mut Vec<String>,
) -> Result<Vec<Entry<'a>>> {
    if records.is_empty() {
        let record = block.records.clone().find(|&record| block.figures(record) > 0).unwrap_or(block.records.start);
        return Err(not_a_total(block.spot(record, totals)));
    }
    let spots = records.iter().map(|&record| block.spot(record, totals)).collect_vec();
    let context =
        Context { given: options.decimal, separator: block.sheet.separator, is_chances: false, is_totals: true };
    let (mark, mut span) = (decimal_mark(&spots, context, notes)?, Span::default());
    let entry = |(&record, total_at)| {
        Ok(Entry { total: span.admit(total(total_at, mark)?, total_at)?, total_at, ways: block.spot(record, ways) })
    };
    records.iter().zip(spots).map(entry).collect()
}
