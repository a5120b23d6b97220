//! The closest table that dice can make, and the hint that offers it when there is no solution.

use itertools::Itertools;
use num_bigint::BigUint;

use crate::budget::Budget;
use crate::error::{Error, Result};
use crate::model::{Puzzle, Rules, Scale, Sides, limits};
use crate::report::Report;
use crate::report::nearest::{NearestReport, what_if};
use crate::solve::nearest::{self as search, Change, Repair, Tie, keeps_to_table, one_cell_repairs};

/// Work that a hint may spend on repairs to one cell, and then on repairs to two.
const WORK_ON_ONE_CELL: u64 = 200_000_000;
const WORK_ON_TWO_CELLS: u64 = 20_000_000;

/// How much of the answer to keep.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct NearestOptions {
    /// The most ties to list. The default is 10,000.
    pub limit: usize,
}

impl Default for NearestOptions {
    fn default() -> Self {
        Self { limit: 10_000 }
    }
}

/// What `undice nearest` prints: the dice, under the rules, whose table differs least from the
/// puzzle's, and the cells to change. If the budget ends first, the report holds the closest found.
///
/// # Errors
/// If the sides of any die were not given, or the faces allow totals that span more than the limit.
pub fn nearest(puzzle: &Puzzle, options: &NearestOptions, budget: &Budget) -> Result<Report> {
    if options.limit == 0 {
        return Err(Error::new("a limit of 0 leaves nothing to show", "use 1 or more").in_source("--limit"));
    }
    let nearest = search::nearest(puzzle, options.limit, budget)?;
    let beyond_range = nearest.proved.then(|| repair_beyond(puzzle, &nearest, budget)).flatten();
    Ok(Report::new(NearestReport { puzzle: puzzle.clone(), nearest, beyond_range }))
}

/// A repair that is missed only because the totals were kept to the table's range, as when the last row
/// is lost.
fn repair_beyond(puzzle: &Puzzle, nearest: &search::Nearest, budget: &Budget) -> Option<Tie> {
    let lacks_ways = puzzle.table.sum().exact()? < &puzzle.rules.ways()?;
    if !lacks_ways || !keeps_to_table(&puzzle.rules) {
        return None;
    }
    quick_repairs(puzzle, budget).into_iter().find(|repair| !nearest.totals.contains(&repair.changes[0].total))
}

/// For a puzzle with no solution, a small change that gives it one, if counted work finds it quickly.
pub(crate) fn repair_hint(puzzle: &Puzzle, budget: &Budget) -> Option<String> {
    if !matches!(puzzle.scale, Scale::Counts | Scale::ToSides) || puzzle.defaulted.sides_from_like {
        return None;
    }
    let guessed = puzzle.rules.fixed_sides().is_none();
    let rules = if guessed { with_likeliest_sides(puzzle)? } else { puzzle.rules.clone() };
    let plain = Puzzle::plain(puzzle.table.clone(), rules);
    let mut repairs = quick_repairs(&plain, budget);
    if repairs.is_empty() && !guessed {
        let nearest = search::nearest(&plain, 100, &budget.limited_to(WORK_ON_TWO_CELLS)).ok()?;
        repairs = nearest.ties.into_iter().filter(|tie| tie.changes.len() == 2).collect();
    }
    let sides_to_give = puzzle.defaulted.sides_from_sum.then_some(&plain.rules.sides[..]);
    Some(what_if(repairs.first()?, repairs.len() > 1, sides_to_give))
}

/// The one-cell repairs, with those to a row of the table first.
fn quick_repairs(puzzle: &Puzzle, budget: &Budget) -> Vec<Tie> {
    let Ok(Ok(repairs)) = one_cell_repairs(puzzle, &budget.limited_to(WORK_ON_ONE_CELL)) else { return Vec::new() };
    let as_tie = |Repair { total, ways, outcome }| Tie {
        members: outcome.solutions().into_iter().cloned().collect(),
        changes: vec![Change { total, wanted: puzzle.table.cell(total).clone(), ways }],
    };
    repairs.into_iter().sorted_by_key(|repair| !puzzle.table.cell(repair.total).must_occur()).map(as_tie).collect()
}

/// Where a misprint has spoilt the guess at the sides: equal ones, whose product is closest to the sum.
fn with_likeliest_sides(puzzle: &Puzzle) -> Option<Rules> {
    let sum = puzzle.table.sum().exact().filter(|_| puzzle.defaulted.sides_from_sum)?.clone();
    let sides = &puzzle.rules.sides;
    let open = sides.iter().filter(|&&sides| sides == Sides::Any).count() as u32;
    let rest: BigUint = sides.iter().filter_map(|sides| sides.exactly()).map(BigUint::from).product();
    let below = (&sum / &rest).nth_root(open);
    let midpoint_twice = (below.pow(open) + (&below + 1u32).pow(open)) * rest;
    let each = u32::try_from(below + u32::from(sum * 2u32 > midpoint_twice)).ok();
    let each = each.filter(|each| (2..=limits::SIDES).contains(each))?;
    let sides = sides.iter().map(|sides| Sides::Exactly(sides.exactly().unwrap_or(each))).sorted().collect();
    Some(Rules { sides, ..puzzle.rules.clone() })
}
