//! The search for a cheap argument within one frame.
//!
//! Deduce all that needs no split. If that ends nothing, rank the splits by how far deduction goes in
//! their cases, and follow the best few. Each round looks more widely, and builds on what the last found.

use std::collections::HashMap;
use std::rc::Rc;

use num_integer::Roots;

use super::approach::Round;
use super::frame::Frame;
use super::line::{Liner, Run};
use super::moves::{Move, Position};
use super::state::State;
use super::tree::Tree;
use crate::budget::{Meter, Stop};
use crate::proof::effort::Difficulty;

/// The most plain steps that a case is counted on to cost before it has been argued.
const SUREST_GUESS: u32 = 25;

/// What the search has learnt about one state.
struct Node {
    start: State,
    /// The deductions that it allows.
    run: Run,
    /// What finishing from it may cost.
    guess: u32,
    /// The cheapest argument so far, and the split that it makes.
    best: Option<(Tree, Rc<Split>)>,
    /// In this round, nothing else was found under this cost.
    searched: (Round, u32),
}

impl Node {
    fn argument(&self) -> Option<&Tree> {
        if self.run.stuck.is_none() { Some(&self.run.line) } else { self.best.as_ref().map(|best| &best.0) }
    }
}

/// A move with several outcomes, or one that names the dice, and the node that each leads to.
struct Split {
    step: Move,
    cases: Vec<usize>,
}

/// The splits of a state where deduction has stuck.
#[derive(Default)]
struct Options {
    /// Those whose cases have been looked at, the most promising first.
    ranked: Vec<Rc<Split>>,
    /// The others, the smallest last.
    waiting: Vec<Move>,
}

pub(super) struct Prover<'a> {
    pub frame: &'a Frame,
    nodes: Vec<Node>,
    places: HashMap<State, usize>,
    options: HashMap<State, Options>,
}

impl<'a> Prover<'a> {
    pub(super) fn new(frame: &'a Frame) -> Self {
        Self { frame, nodes: Vec::new(), places: HashMap::new(), options: HashMap::new() }
    }

    /// Looks for an argument that costs less than `limit`, and less than any that it has.
    pub(super) fn search(&mut self, round: Round, limit: u32, meter: &mut Meter) -> Result<(), Stop> {
        let root = self.node(State::start(self.frame), meter)?;
        self.argue(root, round, limit, meter).map(|_| ())
    }

    /// The cheapest argument so far, even if a search was cut short.
    pub(super) fn best(&self) -> Option<&Tree> {
        self.nodes.first()?.argument()
    }

    fn node(&mut self, start: State, meter: &mut Meter) -> Result<usize, Stop> {
        if let Some(&place) = self.places.get(&start) {
            return Ok(place);
        }
        let mut run = Liner { frame: self.frame, hardest: Difficulty::Algebra }.follow(&start, false, meter)?;
        let guess = match &run.stuck {
            Some(stuck) => self.guess(&run.line, stuck),
            None => {
                run.line = run.line.trimmed(self.frame, &start, meter)?;
                run.line.cost()
            }
        };
        self.places.insert(start.clone(), self.nodes.len());
        self.nodes.push(Node { start, run, guess, best: None, searched: Default::default() });
        Ok(self.nodes.len() - 1)
    }

    /// The cost of this line and of splitting where it sticks. Any guess is sometimes far out, so the
    /// approaches differ in theirs.
    fn guess(&self, line: &Tree, state: &State) -> u32 {
        let unit = self.frame.approach.unit();
        if !self.frame.approach.seeks_brevity() {
            return line.cost() + unit * (2 + state.unknowns() as u32);
        }
        // For random dice it grows about as the cube root of the ways to fill in the faces left, and falls by
        // a sixth with each total that still says something of them.
        let unit = u64::from(unit);
        let bare = 70 * unit * state.fillings(self.frame).saturating_mul(1000).cbrt() / 100;
        let guess = (0..state.open_totals(self.frame)).fold(bare, |guess, _| guess * 5 / 6);
        line.cost() / 2 + guess.clamp(4 * unit, 10_000 * unit) as u32
    }

    /// The cost of the node's cheapest argument, if this round finds one under `limit`.
    fn argue(&mut self, place: usize, round: Round, limit: u32, meter: &mut Meter) -> Result<Option<u32>, Stop> {
        meter.spend(200)?;
        let node = &self.nodes[place];
        let mut cost = node.argument().map_or(u32::MAX, Tree::cost);
        // Trimming may take away some of the line, so only half of it is charged beforehand.
        let shared = node.run.line.cost() / 2;
        let is_new = node.searched.0 < round || node.searched.1 < cost.min(limit);
        if let Some(stuck) =
            node.run.stuck.clone().filter(|_| is_new && shared + 4 * self.frame.approach.unit() < limit)
        {
            // The split that has served so far goes first, as its cases are the likeliest to improve.
            let mut splits = Vec::from_iter(node.best.as_ref().map(|best| Rc::clone(&best.1)));
            for split in self.ranked(stuck, round, meter)? {
                splits.extend(splits.first().is_none_or(|held| !Rc::ptr_eq(held, &split)).then_some(split));
            }
            for split in splits {
                let room = cost.min(limit).saturating_sub(shared + split.step.cost);
                let Some(cases) = self.argue_cases(&split, round, room, meter)? else { continue };
                let node = &mut self.nodes[place];
                let moves = node.run.line.moves.iter().chain([&split.step]).cloned().collect();
                let tree = Tree::joined(moves, cases).trimmed(self.frame, &node.start, meter)?;
                if tree.cost() < cost {
                    cost = tree.cost();
                    node.best = Some((tree, split));
                }
            }
            self.nodes[place].searched = (round, cost.min(limit));
        }
        Ok((cost < limit).then_some(cost))
    }

    /// An argument for each case, if together they cost less than `room`.
    fn argue_cases(
        &mut self,
        split: &Split,
        round: Round,
        mut room: u32,
        meter: &mut Meter,
    ) -> Result<Option<Vec<Tree>>, Stop> {
        let floor = |&case: &usize| match &self.nodes[case] {
            Node { run: Run { stuck: None, .. }, guess, .. } => *guess,
            Node { best: Some(best), .. } => best.0.cost() * (100 - round.hope / 2) / 100,
            // A large guess ranks splits well enough, but may be far too high to give up on.
            Node { guess, .. } => (*guess).min(SUREST_GUESS * self.frame.approach.unit()) * (100 - round.hope) / 100,
        };
        let floors: Vec<u32> = split.cases.iter().map(floor).collect();
        let mut kept_back: u32 = floors.iter().sum();
        if kept_back >= room {
            return Ok(None);
        }
        for (&case, floor) in split.cases.iter().zip(floors) {
            kept_back -= floor;
            let Some(cost) = self.argue(case, round, room.saturating_sub(kept_back), meter)? else { return Ok(None) };
            room -= cost;
        }
        Ok(split.cases.iter().map(|&case| self.nodes[case].argument().cloned()).collect())
    }

    /// The splits that this round follows.
    fn ranked(&mut self, state: State, round: Round, meter: &mut Meter) -> Result<Vec<Rc<Split>>, Stop> {
        let mut options = match self.options.remove(&state) {
            Some(options) => options,
            None => {
                meter.spend(3 * self.frame.work)?;
                let waiting = Position { frame: self.frame, state: &state }.splits().into_iter().rev().collect();
                Options { ranked: Vec::new(), waiting }
            }
        };
        while options.ranked.len() < round.ranked
            && let Some(step) = options.waiting.pop()
        {
            let cases = step.outcomes.iter().map(|facts| self.node(state.after(self.frame, facts).0, meter));
            options.ranked.push(Rc::new(Split { cases: cases.collect::<Result<_, _>>()?, step }));
        }
        let promise =
            |split: &Rc<Split>| split.step.cost + split.cases.iter().map(|&case| self.nodes[case].guess).sum::<u32>();
        options.ranked.sort_by_cached_key(promise);
        let best = options.ranked.iter().take(round.breadth).cloned().collect();
        self.options.insert(state, options);
        Ok(best)
    }
}
