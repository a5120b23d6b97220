//! Small changes that give a table a solution, where counted work finds them quickly.

use itertools::Itertools;
use num_bigint::BigUint;

use crate::budget::Budget;
use crate::error::{ErrorKind, Result};
use crate::model::{Puzzle, Rules, Scale, Sides, limits};
use crate::order::Ordered;
use crate::solve::nearest::{self, Change, Repair, Tie, likely_repairs};

/// Work that may be spent on repairs to one cell, and then on repairs to two.
const WORK_ON_ONE_CELL: u64 = 200_000_000;
const WORK_ON_TWO_CELLS: u64 = 20_000_000;

#[derive(Clone, Debug)]
pub(crate) struct SuggestedRepair {
    pub repair: Tie,
    pub has_rivals: bool,
    /// The sides that were guessed for it, which a search for the nearest table would have to be given.
    pub guessed_sides: Option<Vec<Sides>>,
}

/// The answer to a question that the user did not ask. Its refusal is no concern of theirs, but a bug is.
pub(super) fn if_answered<T>(result: Result<T>) -> Result<Option<T>> {
    result.map(Some).or_else(|error| if error.kind() == ErrorKind::Internal { Err(error) } else { Ok(None) })
}

/// One repair to a puzzle that has no solution.
pub(super) fn suggest(puzzle: &Puzzle, budget: &Budget) -> Result<Option<SuggestedRepair>> {
    if !matches!(puzzle.scale, Scale::Counts | Scale::ToSides) || puzzle.defaulted.sides_from_like {
        return Ok(None);
    }
    let guessed = puzzle.rules.fixed_sides().is_none();
    let Some(rules) = (if guessed { with_likeliest_sides(puzzle) } else { Some(puzzle.rules.clone()) }) else {
        return Ok(None);
    };
    let plain = Puzzle::plain(puzzle.table.clone(), rules);
    let mut repairs = to_one_cell(&plain, budget)?;
    if repairs.is_empty() && !guessed {
        let closest = if_answered(nearest::nearest(&plain, 100, &budget.limited_to(WORK_ON_TWO_CELLS)))?;
        repairs.extend(closest.into_iter().flat_map(|closest| closest.ties).filter(|tie| tie.changes.len() == 2));
    }
    let (has_rivals, guessed_sides) = (repairs.len() > 1, puzzle.defaulted.sides_from_sum.then_some(plain.rules.sides));
    Ok(repairs.into_iter().next().map(|repair| SuggestedRepair { repair, has_rivals, guessed_sides }))
}

/// The one-cell repairs that are found quickly, with those to a row of the table first.
pub(super) fn to_one_cell(puzzle: &Puzzle, budget: &Budget) -> Result<Vec<Tie>> {
    let repairs = if_answered(likely_repairs(puzzle, &budget.limited_to(WORK_ON_ONE_CELL)))?.unwrap_or_default();
    let as_tie = |Repair { total, ways, outcome }| Tie {
        members: outcome.each_solution().collect(),
        changes: vec![Change { total, wanted: puzzle.table.cell(total).clone(), ways }],
    };
    Ok(repairs.into_iter().map(as_tie).collect())
}

/// Where a misprint has spoilt the guess at the sides: equal ones, or a pack, whose ways are closest to the sum.
fn with_likeliest_sides(puzzle: &Puzzle) -> Option<Rules> {
    let sum = puzzle.table.sum().exact().filter(|_| puzzle.defaulted.sides_from_sum)?.clone();
    if let Some(drawn) = puzzle.rules.draw {
        let (sizes, ways) = ((drawn + 1..limits::SIDES).collect_vec(), |size| puzzle.rules.throw().ways(&[size]));
        let size = sizes.get(sizes.partition_point(|&size| ways(size) + ways(size + 1) < &sum * 2u32))?;
        return Some(Rules { sides: vec![Sides::Exactly(*size)], ..puzzle.rules.clone() });
    }
    let sides = &puzzle.rules.sides;
    let open = sides.iter().filter(|&&sides| sides == Sides::Any).count() as u32;
    let rest: BigUint = sides.iter().filter_map(|sides| sides.exactly()).map(BigUint::from).product();
    if open == 0 {
        return None;
    }
    let below = (&sum / &rest).nth_root(open);
    let midpoint_twice = (below.pow(open) + (&below + 1u32).pow(open)) * rest;
    let each = u32::try_from(below + u32::from(sum * 2u32 > midpoint_twice)).ok();
    let each = each.filter(|each| (2..=limits::SIDES).contains(each))?;
    let sides = sides.iter().map(|sides| Sides::Exactly(sides.exactly().unwrap_or(each))).ordered().collect();
    Some(Rules { sides, ..puzzle.rules.clone() })
}
