//! The totals of a block, each with the cell of its ways. Whatever else is there is a sum, a note or a
//! fault: nothing that looks like data is passed over in silence.

use itertools::Itertools;

use super::block::{Block, Field, Spot};
use super::figure::{Kind, Number, marks};
use super::heading::{Heading, Role};
use super::layout::is_debris;
use super::marks::{Context, decimal_mark};
use super::options::{Decimal, ReadOptions};
use super::{totals_field, ways_field};
use crate::error::Result;
use crate::model::{check_span, limits};

#[derive(Clone, Copy, Debug)]
pub(super) struct Entry<'a> {
    pub total: i64,
    pub total_at: Spot<'a>,
    pub ways: Spot<'a>,
}

/// A figure that stands where the sum of the ways would.
#[derive(Clone, Copy, Debug)]
pub(super) struct Sum<'a> {
    pub label: Spot<'a>,
    pub figure: Spot<'a>,
    /// Whether it may be something else, having an unfamiliar label and a blank line before it.
    pub may_be_a_note: bool,
}

#[derive(Debug)]
pub(super) struct Listing<'a> {
    pub block: Block<'a>,
    /// Ascending, with no total twice. There is at least one.
    pub entries: Vec<Entry<'a>>,
    pub heading: Heading,
    pub sums: Vec<Sum<'a>>,
    /// The lines or columns that hold a number but are no part of the table.
    pub left_out: Vec<String>,
    pub notes: Vec<String>,
    pub last_line: usize,
}

impl<'a> Listing<'a> {
    pub(super) fn new(block: Block<'a>, options: &ReadOptions) -> Result<Self> {
        let mut notes = Vec::new();
        let totals = totals_field::choose(&block, options, &mut notes)?.clone();
        let ways = ways_field::choose(&block, &totals, options, &mut notes)?;
        let (entries, sums, left_out) = Default::default();
        let mut listing = Self { block, entries, heading: ways.heading.clone(), sums, left_out, notes, last_line: 0 };
        listing.sort_records(&totals, &ways, options)?;
        listing.refuse_unlabelled_sum()?;
        listing.entries.sort_by_key(|entry| entry.total);
        listing.refuse_repeats()?;
        Ok(listing)
    }

    /// Takes each record for an entry, a sum or a note.
    fn sort_records(&mut self, totals: &Field, ways: &Field, options: &ReadOptions) -> Result<()> {
        let block = &self.block;
        let is_entry =
            |&record: &usize| block.spot(record, totals).kind() == Kind::Whole && !is_summary(block, record, totals);
        let records = block.records.clone().filter(is_entry).take(limits::SPAN + 1).collect_vec();
        let Some((&first, &last)) = records.first().zip(records.last()) else {
            let record = block.records.clone().find(|&record| block.figures(record) > 0).unwrap_or(block.records.start);
            return Err(not_a_total(block.spot(record, totals)));
        };
        let spots = records.iter().map(|&record| block.spot(record, totals)).collect_vec();
        let context =
            Context { given: options.decimal, separator: block.sheet.separator, is_chances: false, is_totals: true };
        let mark = decimal_mark(&spots, context, &mut self.notes)?;
        for (&record, total_at) in records.iter().zip(spots) {
            self.entries.push(Entry { total: total(total_at, mark)?, total_at, ways: block.spot(record, ways) });
        }
        check_extremes(self.entries.iter().map(|entry| (entry.total, entry.total_at)))?;
        if records.len() > limits::SPAN {
            self.entries.sort_by_key(|entry| entry.total);
            return self.refuse_repeats();
        }
        self.last_line = block.spot(last, totals).row.line().max(block.spot(last, ways).row.line());
        let mut beside = true;
        for record in (block.records.start..first).rev() {
            beside &= self.are_adjacent(record, record + 1, totals);
            self.sort_stray(record, totals, ways, if beside { Stray::Beside } else { Stray::Apart })?;
        }
        beside = true;
        for record in (first..self.block.records.end).filter(|record| records.binary_search(record).is_err()) {
            beside &= record < last || self.are_adjacent(record - 1, record, totals);
            let outside = if beside { Stray::Beside } else { Stray::Apart };
            self.sort_stray(record, totals, ways, if record < last { Stray::Within } else { outside })?;
        }
        Ok(())
    }

    /// Whether no blank line or empty column parts two records.
    fn are_adjacent(&self, before: usize, after: usize, totals: &Field) -> bool {
        let block = &self.block;
        let is_blank = |record| block.fields.iter().all(|field| block.spot(record, field).kind() == Kind::Empty);
        match block.sideways {
            true => !is_blank(before) && !is_blank(after),
            false => block.spot(before, totals).row.line() + 1 == block.spot(after, totals).row.line(),
        }
    }

    /// Deals with a record that has no total.
    fn sort_stray(&mut self, record: usize, totals: &Field, ways: &Field, stray: Stray) -> Result<()> {
        let block = &self.block;
        let (total, figure) = (block.spot(record, totals), block.spot(record, ways));
        let label = label(block, record, totals);
        let role = if label.kind() == Kind::Word { Heading::new(label.text()).role } else { Role::Unfamiliar };
        let is_sum = matches!(role, Role::Total | Role::Ways | Role::Chance);
        let has_figure = figure.kind().is_figure();
        let is_mistyped = match total.kind() {
            Kind::Word if stray == Stray::Within => total.text().contains(char::is_numeric) && total.text().len() < 12,
            Kind::Word => is_debris(total.text()) && (stray == Stray::Beside || figure.kind() != Kind::Empty),
            Kind::Empty | Kind::Whole => false,
            Kind::Date if !has_figure => stray == Stray::Within,
            Kind::Part | Kind::Open | Kind::Date => role == Role::Unfamiliar && (has_figure || stray != Stray::Apart),
        };
        let fills_both = total.kind() == Kind::Word && figure.kind() == Kind::Word && figure.text().len() < 3;
        if is_mistyped || stray == Stray::Within && (fills_both || has_figure && !is_sum && role != Role::Statistic) {
            return Err(not_a_total(total));
        }
        if is_sum && block.sideways && figure.kind() == Kind::Empty && !block.sheet.separator.keeps_empty_cells() {
            return Err(figure.error("this row is shorter than the row of totals", SHORT_ROW_FIX));
        }
        let is_title =
            stray != Stray::Within && total.kind() == Kind::Word && !block.sheet.separator.keeps_empty_cells();
        if has_figure && role != Role::Statistic && figure.kind() != Kind::Date {
            let is_heading = is_title && !block.has_headings() && figure.row.line() < self.entries[0].ways.row.line();
            let may_be_a_note = total.kind() != Kind::Empty
                && (!is_sum && stray == Stray::Apart || is_heading && label.text().len() > 2);
            self.sums.push(Sum {
                label: if label.kind() == Kind::Word { label } else { total },
                figure,
                may_be_a_note,
            });
        } else if block.figures(record) > 0 && role != Role::Statistic
            || stray == Stray::Within && total.kind() == Kind::Word
            || role == Role::Statistic && has_figure
            || total.text().starts_with(char::is_numeric)
        {
            self.left_out.push(block.record_name(total));
        }
        Ok(())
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
        let or_list = if repeats > 2 { "; for a list of totals with repeats, give --layout list" } else { "" };
        Err(again.total_at.error(
            format!("total {} appears twice: it is already in {}", again.total, self.block.record_name(first.total_at)),
            format!("keep one {word} for each total{or_list}"),
        ))
    }

    pub(super) fn first_line(&self) -> usize {
        self.entries.iter().map(|entry| entry.total_at.row.line().min(entry.ways.row.line())).min().unwrap_or(0)
    }

    /// Whether another listing takes up this table where it stops, as over a page or in a second band.
    pub(super) fn is_continued_by(&self, next: &Self) -> bool {
        let is_higher = self.entries.last().is_some_and(|last| last.total < next.entries[0].total);
        is_higher && next.block.title.is_none() && self.sums.is_empty() && self.heading == next.heading
    }

    pub(super) fn append(&mut self, next: Self) -> Result<()> {
        self.notes.push(format!("The table was taken to go on at line {}.", next.first_line()));
        self.entries.extend(next.entries);
        self.sums = next.sums;
        self.left_out.extend(next.left_out);
        self.last_line = next.last_line;
        let ends = [self.entries[0], self.entries[self.entries.len() - 1]];
        check_extremes(ends.into_iter().map(|entry| (entry.total, entry.total_at)))
    }
}

pub(super) const SHORT_ROW_FIX: &str = "spaces cannot show an empty cell, so write 0 or ? in its place";

/// Where a record with no total lies.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Stray {
    /// Between two totals.
    Within,
    /// Before the first or after the last.
    Beside,
    /// Beyond a blank line.
    Apart,
}

/// The cell that would name a record: its total, or a word to the left of that.
fn label<'a>(block: &Block<'a>, record: usize, totals: &Field) -> Spot<'a> {
    let total = block.spot(record, totals);
    let leading = Spot { column: total.row.leading().0, ..total };
    if !block.sideways && total.kind() != Kind::Word && leading.kind() == Kind::Word { leading } else { total }
}

/// Whether a record such as `Sum,77,36` has a number among the totals, and yet is labelled as no total.
fn is_summary(block: &Block, record: usize, totals: &Field) -> bool {
    let label = label(block, record, totals);
    let is_unlike_first = || record > block.records.start && !block.spot(block.records.start, totals).row.is_labelled();
    label.kind() == Kind::Word
        && !label.text().contains(char::is_numeric)
        && matches!(Heading::new(label.text()).role, Role::Total | Role::Statistic)
        && (label.column < totals.at && is_unlike_first()
            || record + 1 == block.records.end
                && record > block.records.start
                && label.text() != self::label(block, record - 1, totals).text()
                && Heading::new(label.text()).role == Role::Total)
}

pub(super) fn not_a_total(spot: Spot) -> crate::Error {
    match spot.kind() {
        Kind::Empty => spot.error("these ways have no total", "fill in the total, or remove the figure"),
        Kind::Date => spot.error(format!("{} is a date, not a total", spot.quoted()), "type the total again"),
        _ => spot.error(
            format!("{} is not a total", spot.quoted()),
            "write one whole number here; a comment goes on a line that starts with `# note:`",
        ),
    }
}

/// A whole number with its sign, where thousands may be separated. One too large to hold is cut down.
pub(super) fn total_in(text: &str) -> Option<i64> {
    text.parse().ok().or_else(|| signed(text, None)).or_else(|| signed(text, marks(text).as_grouping()))
}

fn signed(text: &str, mark: Option<Decimal>) -> Option<i64> {
    let number = Number::parse(text, mark).filter(Number::is_count)?;
    let size = i64::try_from(number.whole()?).unwrap_or(i64::MAX);
    Some(if number.negative { -size } else { size })
}

pub(super) fn total(spot: Spot, mark: Option<Decimal>) -> Result<i64> {
    let total = spot.text().parse().ok().or_else(|| signed(spot.text(), mark)).ok_or_else(|| not_a_total(spot))?;
    if !(-limits::NUMBER..=limits::NUMBER).contains(&total) {
        let cause = format!("the total {} is past the limit of ±1,000,000,000", spot.quoted());
        return Err(spot.error(cause, "use smaller totals"));
    }
    Ok(total)
}

/// Refuses totals that span too many, pointing at the one that takes them past the limit.
pub(super) fn check_extremes<'a>(totals: impl Iterator<Item = (i64, Spot<'a>)>) -> Result<()> {
    let (mut lowest, mut highest) = (i64::MAX, i64::MIN);
    for (total, spot) in totals {
        (lowest, highest) = (lowest.min(total), highest.max(total));
        check_span(lowest, highest).map_err(|error| error.at(spot.row.place(spot.column)))?;
    }
    Ok(())
}
