//! Lines of deductions with no split: the one that comes first to hand, and the cheapest.

use std::cmp::Reverse;
use std::collections::{BinaryHeap, HashMap};

use super::frame::Frame;
use super::moves::{Move, Position};
use super::state::State;
use super::tree::Tree;
use crate::budget::{Meter, Stop};
use crate::proof::effort::{Difficulty, Gaze};

/// How many states are visited in seeking the cheapest line.
const STATES_PER_LINE: usize = 120;

/// All that follows from a state with no split.
pub(super) struct Run {
    pub line: Tree,
    /// Where the line stops, unless it ends in dice or a contradiction.
    pub stuck: Option<State>,
}

/// Makes lines in a frame, of steps up to some difficulty.
#[derive(Clone, Copy)]
pub(super) struct Liner<'a> {
    pub frame: &'a Frame,
    pub hardest: Difficulty,
}

impl Liner<'_> {
    fn deductions(self, state: &State, meter: &mut Meter) -> Result<Vec<Move>, Stop> {
        let mut moves = Position { frame: self.frame, state }.deductions(meter)?;
        // Whatever shows that complete dice are wrong must be taken.
        moves.retain(|step| step.demands.difficulty() <= self.hardest || state.unknowns() == 0);
        Ok(moves)
    }

    /// Takes a contradiction if there is one, and otherwise the move that finds most for its cost.
    pub(super) fn follow(self, start: &State, meter: &mut Meter) -> Result<Run, Stop> {
        let (mut line, mut state, mut gaze) = (Tree::default(), Some(start.clone()), Gaze::default());
        // What it is worth to find one count.
        let worth = 2 * self.frame.approach.unit() / 5;
        while let Some(before) = &state {
            let results = self.deductions(before, meter)?.into_iter().map(|step| {
                let after = step.outcomes.first().map(|facts| before.after(self.frame, facts).0);
                (step, after)
            });
            let rank = |(step, after): &(Move, Option<State>)| {
                let cost = step.cost + { gaze }.turn(step.demands.source);
                (after.is_some(), cost + worth * after.as_ref().map_or(0, State::unknowns) as u32)
            };
            let Some((step, after)) = results.min_by_key(rank) else { break };
            gaze.turn(step.demands.source);
            line.moves.push(step);
            state = after;
        }
        Ok(Run { line, stuck: state.filter(|state| state.unknowns() > 0) })
    }

    /// The cheapest line that ends in dice or a contradiction, if there is one.
    pub(super) fn straight(self, start: &State, meter: &mut Meter) -> Result<Option<Tree>, Stop> {
        let Run { line, stuck } = self.follow(start, meter)?;
        if stuck.is_some() {
            // Knowing more never hinders, except that dice can be named only once. Another naming may serve.
            let is_named = line.moves.iter().any(|step| step.symmetry);
            return if is_named { self.cheaper(start, Gaze::default(), u32::MAX, meter) } else { Ok(None) };
        }
        let is_easy = |tree: &Tree| tree.moves.iter().all(|step| step.demands.difficulty() <= self.hardest);
        let line = Some(line.clone().trimmed(self.frame, start, meter)?).filter(is_easy).unwrap_or(line);
        Ok(Some(self.cheaper(start, Gaze::default(), line.cost(), meter)?.unwrap_or(line)))
    }

    /// Gives each case that is not split its cheapest line, and trims what that makes needless.
    pub(super) fn polished(
        self,
        mut tree: Tree,
        start: &State,
        mut gaze: Gaze,
        meter: &mut Meter,
    ) -> Result<Tree, Stop> {
        if tree.cases.is_empty() {
            return Ok(self.cheaper(start, gaze, tree.cost_within(gaze, 0), meter)?.unwrap_or(tree));
        }
        let states = tree.case_states(self.frame, start);
        for step in &tree.moves {
            gaze.turn(step.demands.source);
        }
        let cases = tree.cases.into_iter().zip(states).map(|(case, state)| self.polished(case, &state, gaze, meter));
        tree.cases = cases.collect::<Result<_, _>>()?;
        tree.trimmed(self.frame, start, meter)
    }

    /// Dijkstra's search among deductions, for a line that ends the case at a cost under `limit`.
    fn cheaper(self, start: &State, gaze: Gaze, mut limit: u32, meter: &mut Meter) -> Result<Option<Tree>, Stop> {
        let mut lines = vec![(start.clone(), gaze, Vec::new())];
        let mut cheapest = HashMap::from([(start.clone(), 0)]);
        let mut queue = BinaryHeap::from([Reverse((0, 0))]);
        let mut best = None;
        for _ in 0..STATES_PER_LINE {
            let Some(Reverse((cost, index))) = queue.pop().filter(|entry| entry.0.0 < limit) else { break };
            let (state, gaze, moves): (State, Gaze, Vec<Move>) = lines[index].clone();
            let is_complete = state.unknowns() == 0;
            if cheapest[&state] < cost || (!is_complete && cost + self.frame.approach.unit() >= limit) {
                continue;
            }
            let steps = self.deductions(&state, meter)?;
            if is_complete && steps.is_empty() {
                (limit, best) = (cost, Some(moves));
                continue;
            }
            for step in steps {
                let mut gaze = gaze;
                let cost = cost + step.cost + gaze.turn(step.demands.source);
                let after = step.outcomes.first().map(|facts| state.after(self.frame, facts).0);
                if cost >= limit || after.as_ref().and_then(|after| cheapest.get(after)).is_some_and(|&old| old <= cost)
                {
                    continue;
                }
                let longer = moves.iter().cloned().chain([step]).collect();
                match after {
                    None => (limit, best) = (cost, Some(longer)),
                    Some(after) => {
                        cheapest.insert(after.clone(), cost);
                        queue.push(Reverse((cost, lines.len())));
                        lines.push((after, gaze, longer));
                    }
                }
            }
        }
        Ok(best.map(|moves| Tree { moves, cases: Vec::new() }))
    }
}
