//! A teacher's own puzzles: putting each as a sheet and a key can hold it, and finding out what it is.

use std::sync::Arc;

use itertools::Itertools;
use num_bigint::BigInt;
use num_rational::BigRational;

use super::kinds;
use super::level::Level;
use super::plan::PuzzleKind;
use super::sheet::{Codes, Graded, Own, Sheet};
use crate::budget::{Budget, Stop};
use crate::error::{Activity, Error, GenerateFault, IntoError, Result};
use crate::model::{Ask, Cell, Method, Obstacle, Outcome, Puzzle, Scale, Status, Table};
use crate::proof::{self, Misprint};
use crate::solve::{self, Listing, SearchOptions};

/// A longer table is abridged in print.
const MOST_TOTALS: usize = 600;
const MOST_ANSWERS: usize = 100;

/// The puzzle in whole numbers of ways, with just the same solutions.
pub(crate) fn as_set(given: &Puzzle) -> Result<Puzzle> {
    let Puzzle { table, rules, .. } = given;
    let (ways, last) = (rules.ways(), table.rows().last().map_or(0, |row| row.0));
    let follows_from_sides = |(total, bound): &(i64, Cell)| {
        *total >= last && !table.is_open() && ways.as_ref().is_some_and(|ways| bound.allows(ways))
    };
    // Proportions stay so, since dice of other sides can have them too, and then only break a rule.
    let is_in_proportion = given.scale != Scale::Counts && given.ask != Ask::Repair && is_unrounded(given);
    let is_indivisible = matches!(given.misfit(), Some(Obstacle::Indivisible { .. }));
    let fault = if table.rows().len() > MOST_TOTALS {
        GenerateFault::TableTooLong(MOST_TOTALS)
    } else if given.misfit().is_some() && !(is_in_proportion && is_indivisible) {
        GenerateFault::NoWholeWays
    } else if given.scale != Scale::Counts && ways.is_none() {
        GenerateFault::ProportionsNeedSides(rules.example_sides_for_shares(table))
    } else if !table.running_sums().iter().all(follows_from_sides) {
        GenerateFault::RunningSums
    } else {
        let plain = Puzzle::plain(table.with_rows(table.rows().to_vec()), rules.clone());
        let scale = match &given.scale {
            _ if !is_in_proportion => Scale::Counts,
            Scale::Smallest => Scale::ToSides,
            scale => scale.clone(),
        };
        return Ok(Puzzle { ask: given.ask, scale, ..plain });
    };
    Err(fault.error())
}

/// Whether the table's counts are in just the proportions that were written.
fn is_unrounded(Puzzle { table, shares, .. }: &Puzzle) -> bool {
    let all = BigInt::from(table.sum().min);
    let is_met = |(total, share): &(i64, BigRational)| {
        share.numer() * &all == share.denom() * BigInt::from(table.cell(*total).min.clone())
    };
    table.is_exact() && shares.as_ref().is_some_and(|shares| shares.iter().all(is_met))
}

/// Solves and grades `puzzle`, which is `given` as it is set.
pub(crate) fn graded(given: Puzzle, puzzle: Puzzle, budget: &Budget) -> Result<Graded> {
    let as_printed = finished(&puzzle, budget)?;
    let (outcomes, repairs, size) = match puzzle.ask {
        Ask::Repair if as_printed.family_count > 0 => return Err(GenerateFault::NothingToRepair.error()),
        Ask::Repair => {
            let misprint = Misprint::explain(&puzzle, Some(Method::Cases), budget)?;
            if misprint.outcome.status() == Status::Unfinished {
                return Err(out_of_time(Stop::Time));
            }
            let (size, repairs) = (misprint.size(), misprint.repairs.into_iter());
            let (outcomes, repairs) = repairs.map(|repair| (repair.outcome, (repair.total, repair.ways))).unzip();
            (outcomes, repairs, size)
        }
        _ => (vec![as_printed], Vec::new(), proof::grade(&puzzle, budget).map_err(out_of_time)?),
    };
    if outcomes.is_empty() {
        return Err(GenerateFault::BeyondRepair.error());
    }
    let answers = outcomes.iter().flat_map(kinds::first_members).take(MOST_ANSWERS).collect_vec();
    let source = match answers.first() {
        Some(set) => Table::thrown(puzzle.rules.throw(), set.dice(), budget)?.map_err(out_of_time)?,
        None => puzzle.table.clone(),
    };
    let kind = match puzzle.ask {
        _ if answers.is_empty() => PuzzleKind::Impossible,
        Ask::One if !puzzle.table.is_exact() => PuzzleKind::Gaps,
        ask => PuzzleKind::asking(ask),
    };
    let solutions = outcomes.iter().map(|outcome| &outcome.count).sum();
    let own = Own { given, solutions, families: outcomes.iter().map(Outcome::families).sum(), repairs };
    Ok(Graded { kind, level: Level::nearest(size), is_stopgap: false, size, puzzle, answers, source, own: Some(own) })
}

fn finished(puzzle: &Puzzle, budget: &Budget) -> Result<Outcome> {
    let search = SearchOptions { limit: None, listing: Listing::First(MOST_ANSWERS), ..SearchOptions::default() };
    Some(solve::solve(puzzle, &search, budget)?).filter(Outcome::is_complete).ok_or_else(|| out_of_time(Stop::Time))
}

fn out_of_time(_: Stop) -> Error {
    Activity::Worksheets.error()
}

/// The puzzles in turn, so that neighbours on the list have different ones.
pub(crate) fn dealt(puzzles: &[Arc<Graded>], count: usize, seed: u64) -> Vec<Sheet> {
    let mut codes = Codes::new(seed);
    puzzles.iter().cycle().take(count).map(|graded| codes.sheet(Arc::clone(graded))).collect()
}
