//! The dice whose table differs least from one that no dice may have.
//!
//! Exact solutions and one-cell repairs are tried first, since either is provably nearest. Then a local
//! search, an integer program and an exhaustive search take turns, by counted work, until one of the
//! last two ends or the time does.

mod board;
mod climb;
mod comparison;
mod enumerate;

mod place;
mod program;
mod ranges;
mod repair;
mod target;
#[cfg(test)]
mod tests;
mod ties;
mod unknowns;

use std::ops::RangeInclusive;

use num_bigint::BigUint;
use num_traits::{One, Zero};

use self::board::{Board, Layout};
use self::climb::Climb;
use self::enumerate::Enumeration;
use self::place::Placement;
use self::program::Program;
use self::ranges::zeros_hide_faces;
pub(crate) use self::ranges::{keeps_to_table, reach};
pub use self::repair::Repair;
pub(crate) use self::repair::{cells_to_try, likely_repairs, one_cell_repairs};
use self::repair::{changed_cells, pay_for, solve_with_cell};
pub(crate) use self::target::Change;
use self::target::{Target, adrift};
pub use self::ties::Tie;
use self::ties::Ties;
use self::unknowns::{Free, Throws, Unknowns};
use super::gate::Gate;
use super::halt::{Halt, Halting};
use super::reach::SUITS_SHAPES;
use super::{SearchOptions, solve};
use crate::budget::{Budget, Meter, Stop};
use crate::error::{ErrorKind, Result};
use crate::model::{Cell, Extent, Outcome, Puzzle, Rules, Solution, Table};
use crate::order::Ordered;

/// The work in the first turn of each search. It doubles up to the longest.
const FIRST_TURN: u64 = 1 << 20;
const LONGEST_TURN: u64 = 1 << 31;
/// Dice with no more faces than this in all are of classroom size.
const CLASSROOM_FACES: u32 = 24;
/// The longest turn of local search at classroom size, where the exhaustive search can do the rest.
const LONGEST_CLASSROOM_CLIMB: u64 = 1 << 26;
/// Once nothing can be closer, the last turn of the search for more ties among larger dice, where it is
/// unlikely to end.
const LAST_TURN_FOR_LARGE_TIES: u64 = 1 << 27;
/// Ample for placing the faces of small dice, which is then quicker than solving a table for each cell.
const TURN_BEFORE_REPAIRS: u64 = 1 << 26;
/// For finding any dice at all that obey the clues.
const WORK_ON_CLUES: u64 = 1 << 27;
/// Work that may be spent after the time is up, on keeping what was found.
const GRACE: u64 = 1 << 27;

/// The closest dice that were found.
#[derive(Clone, Debug)]
pub(crate) struct Closest {
    /// In parts of a way. There is none if no dice that obey the rules were found.
    pub distance: Option<BigUint>,
    /// The parts into which each way is cut: 1, unless proportions do not scale to whole ways.
    pub parts: BigUint,
    pub ties: Vec<Tie>,
    /// The totals that the dice were allowed.
    pub totals: RangeInclusive<i64>,
    /// Nothing is closer.
    pub proved: bool,
    pub listed: TiesListed,
}

/// Whether every tie is listed, and if not, why.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum TiesListed {
    All,
    UpToLimit,
    /// The dice are too large to search for more.
    ThoseFound,
    UntilTimeRanOut,
}

/// The closest dice under the rules, with at most `limit` ties.
pub(crate) fn nearest(puzzle: &Puzzle, limit: usize, budget: &Budget) -> Result<Closest> {
    let target = Target::new(puzzle)?;
    Gate::guard(|gate| closest(&target, &puzzle.rules, Ties::new(&target, &puzzle.rules, gate, limit), budget))?
}

fn closest(target: &Target, rules: &Rules, mut ties: Ties, budget: &Budget) -> Result<Closest> {
    let listed = match search(rules, &mut ties, budget) {
        Ok(listed) => listed,
        Err(Halt::Stopped) => TiesListed::UntilTimeRanOut,
        Err(Halt::Failed(error)) => return Err(error),
    };
    if zeros_hide_faces(rules, &target.totals) {
        let of_zeros = target.distance_of_zeros(&mut Budget::unlimited().meter()).unwrap_or_default();
        if ties.distance.as_ref().map_or(listed == TiesListed::All, |distance| of_zeros <= *distance) {
            return Err(adrift(&target.table, rules));
        }
    }
    let proved = listed == TiesListed::All || ties.is_proved();
    let listed = if ties.overflowed && listed != TiesListed::UntilTimeRanOut { TiesListed::UpToLimit } else { listed };
    let (distance, ties) = (ties.distance, ties.families.into_values().collect());
    Ok(Closest { distance, parts: target.parts.clone(), ties, totals: target.totals.clone(), proved, listed })
}

fn search(rules: &Rules, ties: &mut Ties, budget: &Budget) -> Halting<TiesListed> {
    let (unknowns, target, meter) = (Unknowns::new(rules), ties.target, &mut budget.meter());
    if unknowns.free.is_empty() {
        ties.offer_dice(unknowns.given, meter)?;
        return Ok(TiesListed::All);
    }
    let added = if rules.has_slides() { &unknowns.given[..] } else { &[] };
    if added.iter().map(|die| die.width()).sum::<usize>() >= target.shares.len() {
        return Ok(TiesListed::All);
    }
    let layout = rules.first_outside(SUITS_SHAPES).and_then(|_| Layout::new(&unknowns, target));
    if layout.is_none() && !rules.has_slides() {
        return Err(adrift(&target.table, rules).into());
    }
    let mut board = || layout.clone().map(|layout| Board::new(layout, meter)).transpose();
    let (for_climb, mut placement) = (board()?, board()?.map(|board| Placement::new(&unknowns, board)));
    let given = Throws::of(added, meter)?;
    let mut climb = Climb::new(&unknowns, target, given.clone(), for_climb);
    // Something to show, should the exact searches use up the time.
    climb.advance(FIRST_TURN, ties, meter)?;
    if find_exact(rules, ties, budget)?
        || find_none(rules, ties, budget)?
        || placement
            .as_mut()
            .filter(|_| is_of_classroom_size(&unknowns))
            .map_or(Ok(false), |placement| placement.advance(TURN_BEFORE_REPAIRS, ties, meter))?
        || find_repairs(rules, ties, budget)?
    {
        return Ok(TiesListed::All);
    }
    let enumeration = rules.has_slides().then(|| Enumeration::new(&unknowns, &target.shares, given));
    Ok(take_turns(&unknowns, climb, enumeration, placement, ties, meter)?)
}

/// If no dice are known to obey the clues, looks for some, and says whether there are none.
fn find_none(rules: &Rules, ties: &mut Ties, budget: &Budget) -> Halting<bool> {
    if ties.distance.is_some() || rules.clue.is_empty() {
        return Ok(false);
    }
    let table = Table::from_cells(ties.target.totals.clone().map(|total| (total, Cell::unknown())).collect(), false)?;
    let search = SearchOptions { limit: Some(1), ..SearchOptions::default() };
    match solve(&Puzzle::plain(table, rules.clone()), &search, &budget.limited_to(WORK_ON_CLUES)) {
        Ok(outcome) => {
            outcome.listed().try_for_each(|set| ties.offer(rules.family_of(&set), &mut budget.meter()))?;
            Ok(outcome.is_complete() && outcome.count.is_zero())
        }
        Err(error) if error.kind() == ErrorKind::Internal => Err(error.into()),
        Err(_) => Ok(false),
    }
}

/// Looks for dice with the very table, and says whether there are any.
fn find_exact(rules: &Rules, ties: &mut Ties, budget: &Budget) -> Halting<bool> {
    let Some(table) = ties.floor.is_zero().then(|| ties.target.closed_table()).flatten() else { return Ok(false) };
    // Where the sum is right and must stay so, a way that is added must also be taken away.
    let next_floor = if table.is_exact() { 2u32 } else { 1 };
    let outcome = solve(&Puzzle::plain(table, rules.clone()), &ties.search(), budget)?;
    keep(&outcome, ties, budget)?;
    if outcome.count.is_zero() {
        ties.floor = next_floor.into();
    }
    Ok(!outcome.count.is_zero())
}

/// Looks for one-cell repairs, and says whether they are all the ties that there can be.
fn find_repairs(rules: &Rules, ties: &mut Ties, budget: &Budget) -> Halting<bool> {
    let target = ties.target;
    if !target.parts.is_one() || !target.table.is_exact() {
        return Ok(false);
    }
    let puzzle = Puzzle::plain(target.table.clone(), rules.clone());
    for (total, cell) in changed_cells(&puzzle.table, rules, target.totals.clone())? {
        if let Some(outcome) = solve_with_cell(&puzzle, total, cell, &ties.search(), budget)? {
            keep(&outcome, ties, budget)?;
        }
    }
    Ok(ties.distance.as_ref().is_some_and(BigUint::is_one))
}

/// Offers the solutions of a solve, and stops if it did not finish.
fn keep(outcome: &Outcome, ties: &mut Ties, budget: &Budget) -> std::result::Result<(), Stop> {
    let (unfinished, grace) = (outcome.extent == Extent::Unfinished, Budget::unlimited().limited_to(GRACE));
    let mut meter = if unfinished { &grace } else { budget }.meter();
    let firsts = outcome.families.iter().map(|family| &family.members[0]);
    let kept = firsts.ordered().try_for_each(|set| ties.offer_dice(set.unpacked().dice().to_vec(), &mut meter));
    pay_for(outcome, &ties.target.table, budget).and(kept)
}

fn is_of_classroom_size(unknowns: &Unknowns) -> bool {
    unknowns.free.iter().map(|die| die.sides).sum::<u32>() <= CLASSROOM_FACES
}

fn take_turns(
    unknowns: &Unknowns,
    mut climb: Climb,
    mut enumeration: Option<Enumeration>,
    mut placement: Option<Placement>,
    ties: &mut Ties,
    meter: &mut Meter,
) -> std::result::Result<TiesListed, Stop> {
    let mut last_die = match &unknowns.free[..] {
        [die] => Program::new(unknowns, ties.target, unknowns.given.clone(), die, meter)?,
        _ => None,
    };

    let is_small = is_of_classroom_size(unknowns);
    let longest_climb = if is_small { LONGEST_CLASSROOM_CLIMB } else { LONGEST_TURN };
    let mut work = FIRST_TURN;
    loop {
        if let Some(program) = &mut last_die
            && program.advance(work, ties, meter)?
        {
            return Ok(TiesListed::All);
        }
        if let Some(placement) = &mut placement
            && placement.advance(2 * work, ties, meter)?
        {
            return Ok(TiesListed::All);
        }
        if let Some(enumeration) = &mut enumeration
            && enumeration.advance(2 * work, ties, meter)?
        {
            return Ok(TiesListed::All);
        }
        if !ties.is_proved() {
            climb.advance(work.min(longest_climb), ties, meter)?;
            improve_each_die(unknowns, work.min(longest_climb) / 4, ties, meter)?;
        } else if ties.overflowed || !is_small && work >= LAST_TURN_FOR_LARGE_TIES {
            return Ok(TiesListed::ThoseFound);
        }
        work = LONGEST_TURN.min(2 * work);
    }
}

/// Takes the closest set, and looks for the best replacement for each of its free dice in turn.
fn improve_each_die(
    unknowns: &Unknowns,
    work: u64,
    ties: &mut Ties,
    meter: &mut Meter,
) -> std::result::Result<(), Stop> {
    if unknowns.free.len() < 2 {
        return Ok(());
    }
    let closest: Option<Solution> = ties.families.values().next().map(|tie| tie.members[0].clone());
    let dice = closest.as_ref().map_or(&[][..], Solution::dice);
    for (index, die) in dice.iter().enumerate().filter(|(_, die)| !unknowns.given.contains(die)) {
        let fits = |free: &&Free| free.sides == die.sides() && free.pinned.iter().all(|&face| die.count_of(face) > 0);
        let Some(free) = unknowns.free.iter().find(fits) else { continue };
        let fixed = [&dice[..index], &dice[index + 1..]].concat();
        if let Some(mut program) = Program::new(unknowns, ties.target, fixed, free, meter)? {
            program.offer_best(work / dice.len() as u64, ties, meter)?;
        }
    }
    Ok(())
}
