//! Finds a short proof by cases. Nothing here is trusted: the checker replays what it writes.

mod frame;
mod ladder;
mod moves;
mod openings;
mod relation;
mod search;
mod state;
mod tree;
mod write;

use itertools::Itertools;

use self::frame::Frame;
use self::moves::STEP;
use self::search::Prover;
use self::state::State;
use self::tree::Tree;
use super::argument::{End, Proof, SidesArgument};
use crate::budget::{Budget, Meter, Stop};
use crate::model::{Puzzle, Solution, Verifier};

/// Two printed pages. A longer argument is a search log.
const MOST_STEPS: usize = 60;
const MOST_CASES: usize = 30;
/// For each round of the search: how many splits are followed at each turn, and the work allowed.
const ROUNDS: [(usize, u64); 2] = [(1, 60_000_000), (3, 30_000_000)];
/// What it costs a reader that the dice are slid, and slid back at the end.
const SLIDING: u32 = 2 * STEP;
const POLISHING_WORK: u64 = 30_000_000;

/// The best proof found, or `None` if none is short enough. It fails only when the time is up.
pub(super) fn find(puzzle: &Puzzle, budget: &Budget) -> Result<Option<Proof>, Stop> {
    let Some(choices) = openings::choices_of_sides(puzzle) else { return Ok(None) };
    let mut proof = Proof { parts: Vec::new() };
    // A slide also sets aside the faces that were given, which a reader expects to see used.
    let sliding = if puzzle.rules.known.is_empty() { SLIDING } else { 4 * SLIDING };
    for sides in choices {
        let frames = openings::openings(puzzle, &sides).into_iter().filter_map(|opening| Frame::new(puzzle, opening));
        let Some(part) = best_part(&frames.collect_vec(), sliding, budget)? else { return Ok(None) };
        proof.parts.push(part);
        if proof.size().steps > MOST_STEPS || proof.size().cases > MOST_CASES {
            return Ok(None);
        }
    }
    Ok(meets_running_sums(puzzle, &proof, &mut budget.meter())?.then_some(proof))
}

fn best_part(frames: &[Frame], sliding: u32, budget: &Budget) -> Result<Option<SidesArgument>, Stop> {
    let mut searches = frames.iter().map(Prover::new).collect_vec();
    // Steps cost half as much again as the plainest, on average, and polishing saves a little.
    let mut limit = 2 * STEP * MOST_STEPS as u32;
    let mut best: Option<(usize, Tree)> = None;
    for (breadth, work) in ROUNDS {
        for (index, search) in searches.iter_mut().enumerate() {
            let surcharge = if search.frame.opening.slid { sliding } else { 0 };
            let (start, room) = (State::start(search.frame), limit.saturating_sub(surcharge));
            let found = within(budget, work, |meter| search.argue(&start, breadth, room, meter))?;
            if let Some(tree) = found.flatten() {
                limit = tree.cost() + surcharge;
                best = Some((index, tree));
            }
        }
    }
    let Some((index, tree)) = best else { return Ok(None) };
    let (frame, start) = (&frames[index], State::start(&frames[index]));
    let polished = within(budget, POLISHING_WORK, |meter| searches[index].polished(tree.clone(), &start, meter))?;
    Ok(Some(SidesArgument {
        opening: frame.opening.clone(),
        argument: write::branch(frame, &polished.unwrap_or(tree), &start),
    }))
}

/// The result of a job, or `None` if it needs more than this much work.
fn within<T>(budget: &Budget, work: u64, job: impl FnOnce(&mut Meter) -> Result<T, Stop>) -> Result<Option<T>, Stop> {
    match job(&mut budget.limited_to(work).meter()) {
        // The caller's own limit on work may be the one that ran out.
        Err(Stop::Work) => budget.meter().spend(1 << 16).map(|()| None),
        result => result.map(Some),
    }
}

/// No rule uses cumulative figures, so dice that fail only those would be left standing.
fn meets_running_sums(puzzle: &Puzzle, proof: &Proof, meter: &mut Meter) -> Result<bool, Stop> {
    if puzzle.table.running_sums().is_empty() {
        return Ok(true);
    }
    for part in &proof.parts {
        for branch in part.argument.all() {
            let End::Dice(dice) = &branch.end else { continue };
            let set = Solution::new(part.opening.thrown(dice));
            if !Verifier::new(&puzzle.table).accepts(set.dice(), set.lowest_total(), meter)? {
                return Ok(false);
            }
        }
    }
    Ok(true)
}
