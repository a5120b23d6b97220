//! The search for a cheap argument within one frame.
//!
//! Deduce all that needs no split. If that ends nothing, rank the splits by how far deduction goes in
//! their cases, and follow the best few. Trim every result, and last of all seek each case's shortest line.

use std::cmp::Reverse;
use std::collections::{BinaryHeap, HashMap};
use std::rc::Rc;

use super::frame::Frame;
use super::moves::{Move, Position};
use super::state::State;
use super::tree::Tree;
use crate::budget::{Meter, Stop};
use crate::proof::effort::{Difficulty, Gaze, STEP};

/// How many of the smallest splits are ranked.
const SPLITS_RANKED: usize = 5;
/// How many states are visited in seeking the shortest line for one case.
const STATES_PER_LINE: usize = 120;

/// All that follows from a state with no split.
struct Run {
    line: Tree,
    /// Where the line stops, unless it ends in dice or a contradiction.
    stuck: Option<State>,
}

impl Run {
    /// A guess at the cost of finishing from the run's start.
    fn estimate(&self) -> u32 {
        self.line.cost() + self.stuck.as_ref().map_or(0, |state| 2 * STEP + STEP * state.unknowns() as u32)
    }
}

pub(super) struct Prover<'a> {
    pub frame: &'a Frame,
    runs: HashMap<State, Rc<Run>>,
    ranked: HashMap<State, Rc<Vec<Move>>>,
}

impl<'a> Prover<'a> {
    pub(super) fn new(frame: &'a Frame) -> Self {
        Self { frame, runs: HashMap::new(), ranked: HashMap::new() }
    }

    /// The cheapest argument found by following `breadth` splits at each turn, if it costs under `limit`.
    pub(super) fn argue(
        &mut self,
        state: &State,
        breadth: usize,
        mut limit: u32,
        meter: &mut Meter,
    ) -> Result<Option<Tree>, Stop> {
        meter.spend(200)?;
        let run = self.run(state, meter)?;
        let Some(stuck) = &run.stuck else { return Ok((run.line.cost() < limit).then(|| run.line.clone())) };
        // Trimming may take away some of the line, so only half of it is charged beforehand.
        let shared = run.line.cost() / 2;
        if shared + 4 * STEP >= limit {
            return Ok(None);
        }
        let mut best = None;
        for split in self.ranked_splits(stuck, meter)?.iter().take(breadth) {
            let room = limit.saturating_sub(shared + split.cost());
            let Some(cases) = self.argue_cases(stuck, split, breadth, room, meter)? else { continue };
            let moves = run.line.moves.iter().chain([split]).cloned().collect();
            let tree = Tree { moves, cases }.trimmed(self.frame, state, meter)?;
            if tree.cost() < limit {
                limit = tree.cost();
                best = Some(tree);
            }
        }
        Ok(best)
    }

    fn argue_cases(
        &mut self,
        state: &State,
        split: &Move,
        breadth: usize,
        mut room: u32,
        meter: &mut Meter,
    ) -> Result<Option<Vec<Tree>>, Stop> {
        let mut cases = Vec::new();
        for (index, facts) in split.outcomes.iter().enumerate() {
            let kept_back = STEP * (split.outcomes.len() - index - 1) as u32;
            let start = state.after(self.frame, facts).0;
            let Some(case) = self.argue(&start, breadth, room.saturating_sub(kept_back), meter)? else {
                return Ok(None);
            };
            room -= case.cost();
            cases.push(case);
        }
        Ok(Some(cases))
    }

    fn deductions(&self, state: &State, hardest: Difficulty, meter: &mut Meter) -> Result<Vec<Move>, Stop> {
        meter.spend(self.frame.work)?;
        let mut moves = Position { frame: self.frame, state }.deductions();
        // Whatever shows that complete dice are wrong must be taken.
        moves.retain(|step| step.demands.difficulty() <= hardest || state.unknowns() == 0);
        Ok(moves)
    }

    /// Takes a contradiction if there is one, and otherwise the move that finds most for its cost.
    fn follow(&self, start: &State, hardest: Difficulty, meter: &mut Meter) -> Result<Run, Stop> {
        let (mut line, mut state, mut gaze) = (Tree::default(), Some(start.clone()), Gaze::default());
        while let Some(before) = &state {
            let results = self.deductions(before, hardest, meter)?.into_iter().map(|step| {
                let after = step.outcomes.first().map(|facts| before.after(self.frame, facts).0);
                (step, after)
            });
            let rank = |(step, after): &(Move, Option<State>)| {
                let cost = step.cost() + gaze.clone().turn(step.demands.source);
                (after.is_some(), cost as usize + 4 * after.as_ref().map_or(0, State::unknowns))
            };
            let Some((step, after)) = results.min_by_key(rank) else { break };
            gaze.turn(step.demands.source);
            line.moves.push(step);
            state = after;
        }
        Ok(Run { line, stuck: state.filter(|state| state.unknowns() > 0) })
    }

    fn run(&mut self, start: &State, meter: &mut Meter) -> Result<Rc<Run>, Stop> {
        if let Some(run) = self.runs.get(start) {
            return Ok(Rc::clone(run));
        }
        let Run { line, stuck } = self.follow(start, Difficulty::Algebra, meter)?;
        let line = if stuck.is_some() { line } else { line.trimmed(self.frame, start, meter)? };
        let run = Rc::new(Run { line, stuck });
        self.runs.insert(start.clone(), Rc::clone(&run));
        Ok(run)
    }

    /// The cheapest line with no split and no step harder than this, if there is one.
    pub(super) fn straight(&self, start: &State, hardest: Difficulty, meter: &mut Meter) -> Result<Option<Tree>, Stop> {
        let Run { line, stuck: None } = self.follow(start, hardest, meter)? else { return Ok(None) };
        let is_easy = |tree: &Tree| tree.moves.iter().all(|step| step.demands.difficulty() <= hardest);
        let line = Some(line.clone().trimmed(self.frame, start, meter)?).filter(is_easy).unwrap_or(line);
        let cheaper = self.cheaper_line(start, Gaze::default(), hardest, line.cost(), meter)?;
        Ok(Some(cheaper.unwrap_or(line)))
    }

    fn ranked_splits(&mut self, state: &State, meter: &mut Meter) -> Result<Rc<Vec<Move>>, Stop> {
        if let Some(splits) = self.ranked.get(state) {
            return Ok(Rc::clone(splits));
        }
        meter.spend(3 * self.frame.work)?;
        let mut estimated = Vec::new();
        for split in (Position { frame: self.frame, state }).splits().into_iter().take(SPLITS_RANKED) {
            let mut estimate = split.cost();
            for facts in &split.outcomes {
                estimate += self.run(&state.after(self.frame, facts).0, meter)?.estimate();
            }
            estimated.push((estimate, split));
        }
        estimated.sort_by_key(|entry| entry.0);
        let splits = Rc::new(estimated.into_iter().map(|entry| entry.1).collect());
        self.ranked.insert(state.clone(), Rc::clone(&splits));
        Ok(splits)
    }

    /// Gives each case that is not split its shortest line, and trims what that makes needless.
    pub(super) fn polished(
        &self,
        mut tree: Tree,
        start: &State,
        mut gaze: Gaze,
        meter: &mut Meter,
    ) -> Result<Tree, Stop> {
        if tree.cases.is_empty() {
            let limit = tree.cost_within(gaze, 0);
            return Ok(self.cheaper_line(start, gaze, Difficulty::Algebra, limit, meter)?.unwrap_or(tree));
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
    fn cheaper_line(
        &self,
        start: &State,
        gaze: Gaze,
        hardest: Difficulty,
        mut limit: u32,
        meter: &mut Meter,
    ) -> Result<Option<Tree>, Stop> {
        let mut lines = vec![(start.clone(), gaze, Vec::new())];
        let mut cheapest = HashMap::from([(start.clone(), 0)]);
        let mut queue = BinaryHeap::from([Reverse((0, 0))]);
        let mut best = None;
        for _ in 0..STATES_PER_LINE {
            let Some(Reverse((cost, index))) = queue.pop().filter(|entry| entry.0.0 < limit) else { break };
            let (state, gaze, moves): (State, Gaze, Vec<Move>) = lines[index].clone();
            let is_complete = state.unknowns() == 0;
            if cheapest[&state] < cost || (!is_complete && cost + STEP >= limit) {
                continue;
            }
            let steps = self.deductions(&state, hardest, meter)?;
            if is_complete && steps.is_empty() {
                (limit, best) = (cost, Some(moves));
                continue;
            }
            for step in steps {
                let mut gaze = gaze;
                let cost = cost + step.cost() + gaze.turn(step.demands.source);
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
