//! Finds a short proof by cases. Nothing here is trusted: the checker replays what it writes.

pub(super) mod easy;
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
use self::search::Prover;
use self::state::State;
use self::tree::Tree;
use super::argument::{End, Proof, SidesArgument};
use super::effort::{Difficulty, Gaze, SLIDE, STEP};
use crate::budget::{Budget, Meter, Stop};
use crate::model::{Puzzle, Solution, Verifier};

/// Two printed pages. A longer argument is a search log.
const MOST_STEPS: usize = 60;
const MOST_CASES: usize = 30;
/// For each round of the search: how many splits are followed at each turn, and the work allowed.
const ROUNDS: [(usize, u64); 2] = [(1, 60_000_000), (3, 30_000_000)];
const POLISHING_WORK: u64 = 30_000_000;

/// The best proof found, or `None` if none is short enough. It fails only when the time is up.
pub(super) fn find(puzzle: &Puzzle, budget: &Budget) -> Result<Option<Proof>, Stop> {
    let Some(choices) = openings::choices_of_sides(puzzle) else { return Ok(None) };
    let mut proof = Proof { parts: Vec::new() };
    for sides in choices {
        let frames = openings::openings(puzzle, &sides).into_iter().filter_map(|opening| Frame::new(puzzle, opening));
        let Some(part) = best_part(puzzle, &frames.collect_vec(), budget)? else { return Ok(None) };
        proof.parts.push(part);
        if proof.size().steps > MOST_STEPS || proof.size().cases > MOST_CASES {
            return Ok(None);
        }
    }
    Ok(meets_running_sums(puzzle, &proof, &mut budget.meter())?.then_some(proof))
}

/// The frames come with any that slides last.
fn best_part(puzzle: &Puzzle, frames: &[Frame], budget: &Budget) -> Result<Option<SidesArgument>, Stop> {
    let written = |frame: &Frame, tree: &Tree| SidesArgument {
        opening: frame.opening.clone(),
        argument: write::branch(frame, tree, &State::start(frame)),
    };
    let mut best: Option<(&Frame, Tree)> = None;
    for frame in frames {
        let (mut prover, start) = (Prover::new(frame), State::start(frame));
        for hardest in [Difficulty::Plain, Difficulty::Crowded].into_iter().filter(|_| !frame.opening.slid) {
            if let Some(Some(line)) = within(budget, POLISHING_WORK, |meter| prover.straight(&start, hardest, meter))? {
                return Ok(Some(written(frame, &line)));
            }
        }
        // Steps cost about twice the plainest, and polishing saves a little.
        let mut limit = best.as_ref().map_or(3 * STEP * MOST_STEPS as u32, |best| worth_a_slide(puzzle, best.1.cost()));
        let mut found = None;
        for (breadth, work) in ROUNDS {
            if let Some(Some(tree)) = within(budget, work, |meter| prover.argue(&start, breadth, limit, meter))? {
                limit = tree.cost();
                found = Some(tree);
            }
        }
        let Some(tree) = found else { continue };
        let polished =
            within(budget, POLISHING_WORK, |meter| prover.polished(tree.clone(), &start, Gaze::default(), meter))?;
        let tree = polished.unwrap_or(tree);
        let size = written(frame, &tree).size();
        if size.steps <= MOST_STEPS && size.cases <= MOST_CASES {
            best = Some((frame, tree));
        }
    }
    Ok(best.map(|(frame, tree)| written(frame, &tree)))
}

/// The effort under which an argument about slid dice beats one of this effort about dice in place.
fn worth_a_slide(puzzle: &Puzzle, in_place: u32) -> u32 {
    match (puzzle.rules.known.is_empty(), puzzle.rules.faces.bounds()) {
        // A slide sets aside the faces that were given, which a reader expects to see used.
        (false, _) => 0,
        // It takes the dice off a board that the reader can see, so staying must be far worse.
        (true, Some(_)) => (in_place / 2).saturating_sub(3 * SLIDE),
        (true, None) => in_place.saturating_sub(SLIDE),
    }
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
