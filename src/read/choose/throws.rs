//! Where the figures are known to be real throws: whether they were tallied, or written down one by one.

use itertools::Itertools;

use super::profile::{Profile, Survey};
use super::reading::{Named, Reading, narrow};
use super::totals::anchor;
use crate::error::Layout;
use crate::read::lex::Role;
use crate::read::propose::{Block, List, is_hill};

/// A die with more sides is rare, so a longer column headed "Total" beside "Throw" is a log.
const MOST_TALLIES: usize = 20;
/// Nobody numbers fewer throws, so these rows are the faces of a die.
const FEWEST_NUMBERED: usize = 8;
/// Tallies with no headings and in no order do not have more columns than this.
const MOST_FIELDS: usize = 3;

/// A column is given by its place from 0, where just one holds the throws and the list may not have found it.
pub(super) enum Throws {
    Tallied,
    Listed(Option<usize>),
    ListedOrTallied(Option<usize>),
    /// There is a row for each throw, but no one column is its total.
    Logged,
}

/// Judges by the best readings of the sheet as a table, which take no account of any field that is named.
pub(super) fn kind(readings: &[Reading], list: &List, block: &Block, named: Named) -> Throws {
    let kind = unaided(readings, list, block);
    let Ok(field) = named.totals.into_iter().chain(named.ways).exactly_one() else {
        return if named.totals.is_some() { Throws::Tallied } else { kind };
    };
    let profile = readings.iter().flat_map(|it| &it.survey.profiles).find(|it| it.field.number == field.number);
    let may_head_tallies = profile.is_some_and(|it| it.repeats == 0 && it.is_in_order);
    match kind {
        _ if block.layout != Layout::Down || named.totals.is_some() && may_head_tallies => Throws::Tallied,
        // To name the same column again does not say what it holds.
        Throws::ListedOrTallied(Some(column)) if named.ways.is_some() && column + 1 == field.number => kind,
        Throws::ListedOrTallied(Some(column)) if column + 1 != field.number => Throws::Tallied,
        Throws::Tallied => Throws::Tallied,
        _ => Throws::Listed(Some(field.number - 1)),
    }
}

fn unaided(readings: &[Reading], list: &List, block: &Block) -> Throws {
    let heading = list.heading();
    if block.fields.iter().any(|field| field.heading.names_ways() || field.heading.hints_at_ways) {
        return Throws::Tallied;
    }
    let names_totals = list.column.is_some() && (heading.role == Role::Total || heading.hints_at_totals);
    let Some(first) = readings.first() else {
        return if names_totals && !heading.names_ways() { Throws::Listed(None) } else { Throws::Tallied };
    };
    let all = |test: &dyn Fn(&Reading) -> bool| readings.iter().all(test);
    let is_jumbled = all(&|it| !it.totals.is_in_order);
    let is_wide = |it: &Reading| it.survey.block.layout != Layout::Down || it.survey.profiles.len() > 2;
    let is_short = block.records().len() <= MOST_TALLIES;
    // Beside two dice, a long column of 1, 2, 3 headed "Roll" numbers the throws.
    let numbers_throws =
        |it: &Profile| it.heading().numbers_throws || !is_short && readings.len() > 1 && it.heading().hints_at_totals;
    let is_numbered = |it: &Reading| it.survey.profiles.iter().any(|it| it.counts_records && numbers_throws(it));
    let may_be_a_count = heading.text.to_lowercase().starts_with("total") && is_short && !is_wide(first);
    let is_unsorted_block = list.column.is_none() && is_jumbled && all(&is_wide);
    let columns = columns_of_throws(first.survey);
    let names_a_die = |it: &Profile| {
        it.heading()
            .text
            .split(|letter: char| !letter.is_alphabetic())
            .any(|word| ["die", "dice"].contains(&word.to_lowercase().as_str()))
    };
    if is_jumbled && all(&|it| names_a_die(it.totals) && names_a_die(it.ways)) {
        Throws::Logged
    } else if is_unsorted_block && all(&|it| it.survey.may_be_a_heap()) {
        let is_no_table = |it: &Reading| it.totals.repeats > 0 || it.survey.profiles.len() > MOST_FIELDS;
        if all(&is_no_table) { Throws::Listed(None) } else { Throws::ListedOrTallied(None) }
    } else if is_jumbled && all(&|it| it.totals.repeats > 1) || all(&is_numbered) && !may_be_a_count {
        match columns[..] {
            [only] => Throws::Listed(Some(only)),
            [] if names_totals => Throws::Listed(None),
            _ if is_jumbled || all(&is_wide) => Throws::Logged,
            _ => Throws::Tallied,
        }
    } else if is_unsorted_block && all(&|it| !it.is_named_total() && it.survey.profiles.len() > 2) {
        Throws::ListedOrTallied(None)
    } else if is_jumbled && columns == [first.totals.field.number - 1] && !first.ways.is_in_order {
        // Tallies run in the order of their totals, or else of their size.
        Throws::ListedOrTallied(Some(columns[0]))
    } else {
        beside_bare_numbers(first).unwrap_or(Throws::Tallied)
    }
}

/// The columns of a log with a heading such as `Roll`, which neither number its rows nor keep a running score.
fn columns_of_throws(survey: &Survey) -> Vec<usize> {
    let is_of_throws = |it: &&Profile| {
        (it.heading().hints_at_totals || it.heading().role == Role::Total) && !it.counts_records && it.wholes > 0
    };
    let mut columns =
        survey.profiles.iter().filter(|_| survey.block.layout == Layout::Down).filter(is_of_throws).collect();
    narrow(&mut columns, |it| !it.is_in_order);
    columns.iter().map(|it| it.field.number - 1).collect()
}

/// With no headings, 1, 2, 3 down the page may be the faces of one die, or may number the throws.
fn beside_bare_numbers(reading: &Reading) -> Option<Throws> {
    let Reading { survey, totals, ways, .. } = *reading;
    let spots =
        |profile: &Profile<'_>| survey.records.iter().map(|&at| survey.block.spot(at, profile.field)).collect_vec();
    let is_bare = survey.may_be_a_heap() && survey.block.layout == Layout::Down && survey.profiles.len() == 2;
    let numbers = spots(Some(totals).filter(|_| is_bare && totals.is_first && totals.counts_records)?);
    let (figures, column) = (spots(ways).into_iter().filter_map(anchor).collect_vec(), Some(ways.field.number - 1));
    let is_long = numbers.len() > MOST_TALLIES;
    let may_be_throws = numbers.len() >= FEWEST_NUMBERED
        && figures.iter().min().is_some_and(|&least| least != 0 && (is_long || least <= MOST_TALLIES as i64))
        && !is_hill(figures.iter().copied());
    if numbers.iter().all(|spot| spot.text().ends_with(['.', ')'])) {
        Some(Throws::Listed(column))
    } else {
        may_be_throws.then_some(Throws::ListedOrTallied(column))
    }
}
