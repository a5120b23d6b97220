//! Which field of a block holds the totals.

use itertools::Itertools;

use super::block::{Block, Field, quoted};
use super::figure::Kind;
use super::heading::{Heading, Role};
use super::options::ReadOptions;
use super::totals::total_in;
use crate::error::{Error, IntoError, Result};

/// The field of totals. A note names it where another might have been chosen.
pub(super) fn choose<'b>(block: &'b Block, options: &ReadOptions, notes: &mut Vec<String>) -> Result<&'b Field> {
    if let Some(wanted) = &options.total_column {
        return named(block, wanted, "--total-column");
    }
    let taken = options.column.as_ref().map(|wanted| named(block, wanted, "--column")).transpose()?;
    let records = core_records(block);
    let count =
        |field: &Field, kind| records.iter().filter(|&&record| block.spot(record, field).kind() == kind).count();
    let mut fields = block.fields.iter().filter(|field| taken.is_none_or(|taken| taken.at != field.at)).collect_vec();
    let has_figures = |field| records.iter().any(|&record| block.spot(record, field).kind().is_figure());
    let is_plausible = |field: &Field| {
        let heading = &field.heading;
        (!heading.names_ways() || heading.only_compares && field.at == block.fields[0].at)
            && !(heading.text.is_empty() && block.has_headings())
            && records.len() > 1
            && count(field, Kind::Whole) == records.len()
            && Likeness::of(block, field, &records).score() > 0
    };
    let plausible = fields.iter().copied().filter(|&field| is_plausible(field)).collect_vec();
    let outdoing = outdoes_total(block, &fields, &plausible, &records)?;
    if let Some(field) = outdoing {
        fields = vec![field];
    } else if !is_total_derived(block, &records) {
        narrow(&mut fields, |field| field.heading.role == Role::Total && has_figures(field));
    }
    narrow(&mut fields, |field| 2 * count(field, Kind::Whole) > records.len());
    narrow(&mut fields, |field| !field.heading.names_ways() || field.heading.only_compares);
    narrow(&mut fields, |field| !field.heading.names_ways() || field.at == block.fields[0].at);
    narrow(&mut fields, |field| count(field, Kind::Part) + count(field, Kind::Open) == 0);
    if block.has_headings() && block.fields.len() > 2 {
        // A program's row numbers have no heading.
        narrow(&mut fields, |field| !field.heading.text.is_empty());
    }
    let chosen = match fields.as_slice() {
        [] => return Err(no_ways(block)),
        [first, rest @ ..] if rest.is_empty() || records.len() < 2 => first,
        _ => by_numbers(block, &fields, &records)?,
    };
    let (is_first, is_named) = (chosen.at == block.fields[0].at, chosen.heading.role == Role::Total);
    let is_rival =
        |other: &&Field| other.at != chosen.at && (!is_first || !is_named || other.heading.role == Role::Total);
    if taken.is_none() && (!is_first && !is_named || outdoing.is_some() || plausible.iter().any(is_rival)) {
        notes.push(format!("The totals were read from {}.", block.field_name(chosen)));
    }
    Ok(chosen)
}

/// The first field, if it looks more like totals than a later one headed "Total", which then holds the ways.
fn outdoes_total<'b>(
    block: &Block,
    fields: &[&'b Field],
    plausible: &[&'b Field],
    records: &[usize],
) -> Result<Option<&'b Field>> {
    let headed = fields.iter().find(|field| field.heading.role == Role::Total);
    let Some((&first, &headed)) = plausible.first().zip(headed) else { return Ok(None) };
    let score = |field| Likeness::of(block, field, records).score();
    let has_ways = block.fields.iter().any(|field| field.heading.role == Role::Ways && field.at != first.at);
    if has_ways || first.at >= headed.at || score(first) <= score(headed) {
        return Ok(None);
    }
    let numbers = || records.iter().map(|&record| total_in(block.spot(record, first).text()));
    let may_number_rows =
        [0, 1].into_iter().any(|start| numbers().zip(start..).all(|(number, row)| number == Some(row)));
    match (may_number_rows, block.fields.len()) {
        (false, _) => Ok(Some(first)),
        (true, 2) => Err(two_ways(block, records, first, headed)),
        (true, _) => Ok(None),
    }
}

/// Whether a last field headed "Total" adds or multiplies the others, of which the first is the totals.
fn is_total_derived(block: &Block, records: &[usize]) -> bool {
    let [first, second, .., last] = block.fields.as_slice() else { return false };
    let is_derived = |&record: &usize| {
        let [a, b, result] = [first, second, last].map(|field| total_in(block.spot(record, field).text()));
        a.zip(b).is_some_and(|(a, b)| result.is_some() && [a.checked_add(b), a.checked_mul(b)].contains(&result))
    };
    last.heading.role == Role::Total
        && !first.heading.names_ways()
        && records.len() > 2
        && records.iter().all(is_derived)
        && Likeness::of(block, first, records).repeats == 0
}

/// Keeps the candidates that pass a test, unless none does.
pub(super) fn narrow<T: Copy>(candidates: &mut Vec<T>, test: impl Fn(T) -> bool) {
    if candidates.len() > 1 {
        let passing = candidates.iter().copied().filter(|&candidate| test(candidate)).collect_vec();
        if !passing.is_empty() {
            *candidates = passing;
        }
    }
}

/// The records that are surely part of the table, unlike a sum or a note.
fn core_records(block: &Block) -> Vec<usize> {
    let is_summary = |record| {
        let first = block.spot(record, &block.fields[0]);
        let label = if block.sideways { first.text() } else { first.row.leading().1 };
        first.kind() == Kind::Empty
            || label.starts_with(char::is_alphabetic) && Heading::new(label).role != Role::Unfamiliar
    };
    let full = block.records.clone().filter(|&record| block.figures(record) > 1 && !is_summary(record)).collect_vec();
    if full.is_empty() { block.records.clone().filter(|&record| block.figures(record) > 0).collect() } else { full }
}

/// How much a field's numbers look like totals.
struct Likeness {
    repeats: usize,
    in_order: bool,
    /// Whether they leave no gap between the least and the most.
    consecutive: bool,
    negative: bool,
}

impl Likeness {
    fn of(block: &Block, field: &Field, records: &[usize]) -> Self {
        let mut totals = records.iter().filter_map(|&record| total_in(block.spot(record, field).text())).collect_vec();
        let in_order = totals.is_sorted() || totals.iter().rev().is_sorted();
        totals.sort_unstable();
        let repeats = totals.iter().tuple_windows().filter(|(a, b)| a == b).count();
        let consecutive = totals.iter().tuple_windows().all(|(a, b)| a.abs_diff(*b) <= 1);
        Self { repeats, in_order, consecutive, negative: totals.first().is_some_and(|&least| least < 0) }
    }

    /// 0 if they cannot be totals.
    fn score(&self) -> u8 {
        if self.repeats > 0 { 0 } else { 1 + u8::from(self.in_order) + u8::from(self.consecutive) }
    }
}

/// By custom the totals come first, so a later field wins only where the first cannot be them.
fn by_numbers<'b>(block: &Block, fields: &[&'b Field], records: &[usize]) -> Result<&'b Field> {
    let all = fields.iter().map(|&field| (field, Likeness::of(block, field, records))).collect_vec();
    let (first, first_likeness) = &all[0];
    let Some((rival, likeness)) = all[1..].iter().rev().max_by_key(|(_, likeness)| likeness.score()) else {
        return Ok(first);
    };
    let rivals = all[1..].iter().filter(|(_, other)| other.score() == likeness.score()).count();
    // One total typed twice must not turn the table about.
    let may_be_a_slip = first_likeness.repeats == 1 && (first_likeness.in_order || likeness.score() < 2);
    if likeness.score() == 0 || first_likeness.score() > likeness.score() || first_likeness.negative {
        return Ok(first);
    }
    if first_likeness.score() == 0 && rivals == 1 && (!may_be_a_slip || likeness.negative) {
        return Ok(rival);
    }
    Err(two_ways(block, records, first, rival))
}

fn two_ways(block: &Block, records: &[usize], first: &Field, rival: &Field) -> Error {
    let (first_name, rival_name) = (block.field_name(first), block.field_name(rival));
    let twice = if Likeness::of(block, first, records).repeats > 0 { ", where one is repeated," } else { "" };
    let cause = format!("the table reads two ways: the totals could be in {first_name}{twice} or in {rival_name}");
    let fix = format!(
        "give --total-column {} or --total-column {}, or add the headings total and ways; if every number is one \
         total, give --layout list",
        first.number, rival.number
    );
    block.spot(records[0], first).error(cause, fix)
}

/// The field that a flag names by its heading, its number or a part of its heading.
pub(super) fn named<'b>(block: &'b Block, wanted: &str, flag: &str) -> Result<&'b Field> {
    let lower = wanted.to_lowercase();
    let tests: [&dyn Fn(&Field) -> bool; 3] =
        [&|field| field.heading.text.to_lowercase() == lower, &|field| field.number.to_string() == lower, &|field| {
            lower.parse::<usize>().is_err() && field.heading.text.to_lowercase().contains(&lower)
        }];
    let matching = |test: &&dyn Fn(&Field) -> bool| block.fields.iter().filter(|field| test(field)).collect_vec();
    let cause = match tests.iter().map(matching).find(|found| !found.is_empty()).as_deref() {
        Some([only]) => return Ok(only),
        Some(_) => format!("{flag} {} fits more than one {}", quoted(wanted), block.field_word()),
        None => format!("{flag} {} names no {} of figures", quoted(wanted), block.field_word()),
    };
    let names = block.field_names(&block.fields);
    Err(Error::new(cause, format!("give the number or the heading of {names}")).in_source(&block.sheet.name))
}

pub(super) fn no_ways(block: &Block) -> Error {
    let cause = format!("the table needs a {0} of totals and a {0} of ways", block.field_word());
    let fix = "add the one that is missing; for a list of totals with repeats, give --layout list";
    match block.fields.first() {
        Some(field) => block.spot(block.records.start, field).error(cause, fix),
        None => Error::new(cause, fix).in_source(&block.sheet.name),
    }
}
