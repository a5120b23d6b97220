//! Which field of a block holds the ways, where there may be several to choose from.

use itertools::Itertools;

use super::block::{Block, Field, Spot};
use super::figure::{Kind, Number, marks};
use super::heading::{Heading, Role};
use super::options::ReadOptions;
use super::totals_field::{named, narrow, no_ways};
use crate::error::{Error, IntoError, Result};

/// More fields than this are not compared with each other.
const MOST_COMPARED: usize = 12;

/// The field of ways: counts rather than proportions, and either rather than running sums.
pub(super) fn choose(block: &Block, totals: &Field, options: &ReadOptions, notes: &mut Vec<String>) -> Result<Field> {
    if let Some(wanted) = &options.column {
        let field = named(block, wanted, "--column")?;
        if field.at == totals.at {
            let cause = "--column and --total-column name the same figures";
            return Err(Error::new(cause, "give --column the ways").in_source(&block.sheet.name));
        }
        return Ok(field.clone());
    }
    let records =
        block.records.clone().filter(|&record| block.spot(record, totals).kind() == Kind::Whole).collect_vec();
    let filled = |field| records.iter().filter(|&&record| block.spot(record, field).kind().is_figure()).count();
    let mut fields = block.fields.iter().filter(|field| field.at != totals.at).collect_vec();
    narrow(&mut fields, |field| filled(field) > 0);
    narrow(&mut fields, |field| 2 * filled(field) >= records.len() || field.heading.names_ways());
    for headed in fields.iter().filter(|field| !field.heading.text.is_empty()) {
        refuse_overflow(block, totals, headed, &records)?;
    }
    let chosen = match fields.as_slice() {
        [] => return words_beside(block, totals, &records).ok_or_else(|| no_ways(block)),
        [only] => only,
        _ => among(block, &fields, &records, options)?,
    };
    refuse_overflow(block, totals, chosen, &records)?;
    refuse_lost_figures(block, totals, chosen, &records)?;
    if block.fields.iter().any(|field| field.at != totals.at && field.at != chosen.at && filled(field) > 0) {
        let (name, word) = (block.field_name(chosen), block.field_word());
        notes.push(format!("The ways were read from {name}; --column chooses another {word}."));
    }
    Ok(chosen.clone())
}

/// Where no other column has a figure, the next one, so that the error points at what is there.
fn words_beside(block: &Block, totals: &Field, records: &[usize]) -> Option<Field> {
    let next = Field { at: totals.at + 1, number: totals.number + 1, heading: Heading::default() };
    (!block.sideways && block.spot(*records.first()?, &next).kind() == Kind::Word).then_some(next)
}

/// `7,1,000` and `7,2,5` may each be a total and one number.
fn refuse_overflow(block: &Block, totals: &Field, ways: &Field, records: &[usize]) -> Result<()> {
    let is_spare = |field: &&Field| field.heading.text.is_empty() && field.at != totals.at && !block.sideways;
    let Some(next) = block.fields.iter().filter(is_spare).find(|field| field.at == ways.at + 1) else { return Ok(()) };
    let spills = |record: &&usize| block.spot(**record, next).kind().is_figure();
    let is_full = records.iter().all(|record| spills(&record));
    match records.iter().find(spills).filter(|_| !is_full || !ways.heading.text.is_empty()) {
        Some(&record) => Err(block.spot(record, next).error(
            format!("{} stands after the ways, under no heading", block.spot(record, next).quoted()),
            format!("put quotes around a number that holds a separator, or give --column {} to ignore it", ways.number),
        )),
        None => Ok(()),
    }
}

/// Pairs that were split at the wrong mark leave cells such as `1, 3` between a total and its ways, or
/// anywhere in a table of one row. Under a heading, such cells are the combinations that make the total.
fn refuse_lost_figures(block: &Block, totals: &Field, ways: &Field, records: &[usize]) -> Result<()> {
    if block.sideways {
        return Ok(());
    }
    let header = block.records.start.checked_sub(1).filter(|_| block.has_headings()).map(|at| block.sheet.row(at));
    let is_lost = |spot: &Spot| {
        let is_between = totals.at.min(ways.at) < spot.column && spot.column < totals.at.max(ways.at);
        (is_between || records.len() == 1 && spot.column != ways.at)
            && spot.kind() == Kind::Word
            && spot.text().contains(char::is_numeric)
            && !spot.text().contains(char::is_alphabetic)
            && header.is_none_or(|header| header.kind(spot.column) == Kind::Empty)
    };
    let rows = records.iter().map(|&record| block.sheet.row(record));
    match rows.flat_map(|row| (0..row.kinds().len()).map(move |column| Spot { row, column })).find(is_lost) {
        Some(spot) => Err(spot.error(
            format!("{} is neither a total nor its ways, and has no heading", spot.quoted()),
            "put each total and its ways on a line of their own, or give this column a heading",
        )),
        None => Ok(()),
    }
}

fn among<'b>(block: &Block, fields: &[&'b Field], records: &[usize], options: &ReadOptions) -> Result<&'b Field> {
    let all =
        fields.iter().take(MOST_COMPARED).map(|field| Candidate::new(block, field, records, options)).collect_vec();
    let mut left = all.iter().collect_vec();
    if all.len() == fields.len() {
        narrow(&mut left, |one| one.field.heading.role != Role::Statistic);
        narrow(&mut left, |one| one.field.heading.cumulative.is_none() && !one.field.heading.strict);
        narrow(&mut left, |one| one.field.heading.role == Role::Ways && one.is_counts);
        narrow(&mut left, |one| !all.iter().any(|other| one.accumulates(other)));
        narrow(&mut left, |one| !(block.has_headings() && is_row_numbers(one)));
        // Unfamiliar counts that match the probabilities are the same table. Others may be anything.
        let chances = left.iter().copied().filter(|one| one.field.heading.role == Role::Chance).collect_vec();
        narrow(&mut left, |one| one.is_counts && chances.iter().any(|chance| chance.agrees_with(one)));
        if left.iter().array_combinations().all(|[a, b]| is_same_table(a, b)) {
            narrow(&mut left, |one| one.is_counts);
            left.sort_by(|a, b| a.roughness().total_cmp(&b.roughness()));
            return Ok(left[0].field);
        }
    }
    let (first, names) = (left[0].field, block.field_names(left.iter().map(|one| one.field)));
    let or_list =
        if all.iter().all(|one| one.is_counts) { "; to count repeated totals, give --layout list" } else { "" };
    let spot = block.spot(records.first().copied().unwrap_or(block.records.start), first);
    Err(spot.error(
        format!("the ways could be in {names}"),
        format!("choose one, as in --column {}{or_list}", first.number),
    ))
}

/// Counts that are merely in proportion are different tables.
fn is_same_table(a: &Candidate, b: &Candidate) -> bool {
    a.agrees_with(b) && (!a.is_counts || !b.is_counts || a.figures == b.figures)
}

fn is_row_numbers(candidate: &Candidate) -> bool {
    let counts_from =
        |first: u32| (first..).zip(&candidate.figures).all(|(n, figure)| *figure == Some((n.into(), 0.0)));
    candidate.field.number == 1 && !candidate.field.heading.names_ways() && (counts_from(0) || counts_from(1))
}

/// The figures of one field, near enough to compare with another's.
struct Candidate<'b> {
    field: &'b Field,
    /// Each figure, and how far rounding may have moved it.
    figures: Vec<Option<(f64, f64)>>,
    is_counts: bool,
    is_exact: bool,
}

impl<'b> Candidate<'b> {
    fn new(block: &Block, field: &'b Field, records: &[usize], options: &ReadOptions) -> Self {
        let spots = || records.iter().map(|&record| block.spot(record, field));
        let parts = spots().filter(|spot| spot.kind() == Kind::Part).count();
        let is_counts = 2 * parts < records.len() && !field.heading.percent && field.heading.role != Role::Chance;
        let figure = |text: &str| {
            let grouping = marks(text).as_grouping().filter(|_| is_counts);
            let number = Number::parse(text, options.decimal.or(grouping)).or_else(|| Number::parse(text, None))?;
            let is_exact = is_counts || number.denominator.is_some();
            Some((number.roughly(), if is_exact { 0.0 } else { 10f64.powi(number.exponent) }))
        };
        let figures = spots().map(|spot| figure(spot.text())).collect_vec();
        let is_exact = figures.iter().flatten().all(|&(size, slack)| slack == 0.0 || size == 0.0);
        Self { field, figures, is_counts, is_exact }
    }

    /// Whether the two are in proportion, as far as rounding lets one tell.
    fn agrees_with(&self, other: &Self) -> bool {
        let pairs = self.figures.iter().zip(&other.figures).filter_map(|(mine, theirs)| mine.zip(*theirs));
        let (mut least, mut most) = (0.0, f64::INFINITY);
        for ((a, a_slack), (b, b_slack)) in pairs.filter(|(mine, theirs)| mine.0 + theirs.0 > 0.0) {
            least = f64::max(least, (a - a_slack).max(0.0) / (b + b_slack));
            most = f64::min(most, (a + a_slack) / (b - b_slack).max(0.0));
        }
        least <= most * (1.0 + 1e-9) && least.is_finite() && most > 0.0
    }

    /// Whether this is the running sum of the other, from either end.
    fn accumulates(&self, other: &Self) -> bool {
        let add = |sum: &mut (f64, f64), figure: &Option<(f64, f64)>| {
            let (size, slack) = (*figure)?;
            *sum = (sum.0 + size, sum.1 + slack);
            Some(Some(*sum))
        };
        let forwards = other.figures.iter().scan((0.0, 0.0), add).collect_vec();
        let mut backwards = other.figures.iter().rev().scan((0.0, 0.0), add).collect_vec();
        backwards.reverse();
        let fits =
            |figures: Vec<_>| figures.len() == self.figures.len() && self.agrees_with(&Self { figures, ..*other });
        other.figures.iter().flatten().any(|figure| figure.0 > figure.1)
            && !self.agrees_with(other)
            && (fits(forwards) || fits(backwards))
    }

    fn roughness(&self) -> f64 {
        let (size, slack) = self.figures.iter().flatten().fold((0.0, 0.0), |sum, x| (sum.0 + x.0, sum.1 + x.1));
        if self.is_exact { 0.0 } else { slack / size }
    }
}
