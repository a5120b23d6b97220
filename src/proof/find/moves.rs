//! The steps that can be taken from a state, and what each costs a reader.

use itertools::Itertools;

use super::frame::{Frame, Var};
use super::ladder::{Inference, MOST_OUTCOMES, Reader, Tricks};
use super::relation::{Relation, View};
use super::state::State;
use crate::proof::argument::{Claim, Count, CountFact, Deduction, StepSource};
use crate::proof::effort::{Combining, Demands, Difficulty};

/// The most terms in an equation that is combined with the faces left.
const MOST_COMBINED: usize = 6;

/// Where to look for a step. Rows and edges are given by their places in the frame.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Choice {
    /// Read a row with no split, and with tricks or without.
    Deduce(usize, Tricks),
    /// List the solutions of a row, or the values of one count in it.
    List(usize, View, Option<Var>),
    Ends(usize),
    Beyond(usize),
    WholeMean,
}

#[derive(Clone, Debug)]
pub(super) struct Move {
    pub choice: Choice,
    /// Its `outcomes` are those below.
    pub demands: Demands,
    pub view: View,
    pub limits: u8,
    pub symmetry: bool,
    pub outcomes: Vec<Vec<CountFact>>,
}

impl Move {
    pub(super) fn cost(&self) -> u32 {
        self.demands.effort()
    }

    fn is_a_trick(&self) -> bool {
        self.demands.difficulty() > Difficulty::Crowded
    }
}

/// A state in its frame.
#[derive(Clone, Copy)]
pub(super) struct Position<'a> {
    pub frame: &'a Frame,
    pub state: &'a State,
}

impl Position<'_> {
    /// Every move with one outcome or none.
    pub(super) fn deductions(self) -> Vec<Move> {
        let (rows, edges) = (0..self.frame.rows.len(), 0..self.frame.edges.len());
        let namings = if self.state.has_symmetry(self.frame) { rows.clone() } else { 0..0 };
        let mut moves = Vec::new();
        for row in rows {
            let Some(strongest) = self.deduce(row, Tricks::Allowed) else { continue };
            moves.extend(strongest.is_a_trick().then(|| self.deduce(row, Tricks::Barred)).flatten());
            moves.push(strongest);
        }
        let choices = (namings.map(|row| Choice::List(row, View::Plain, None)))
            .chain(edges.flat_map(|edge| [Choice::Ends(edge), Choice::Beyond(edge)]))
            .chain([Choice::WholeMean]);
        moves.extend(choices.filter_map(|choice| self.play(choice)).filter(|step| step.outcomes.len() <= 1));
        moves
    }

    /// The moves with several outcomes, the cheapest first. Trying the values of one count among many
    /// reads as a search, so it is offered only where nothing else is.
    pub(super) fn splits(self) -> Vec<Move> {
        let (frame, state) = (self.frame, self.state);
        let (mut natural, mut last_resorts) = ((0..frame.edges.len()).map(Choice::Ends).collect_vec(), Vec::new());
        for (index, row) in frame.rows.iter().enumerate() {
            natural.extend([View::Plain, View::FromBelow].map(|view| Choice::List(index, view, None)));
            let trial = |var| Choice::List(index, View::Plain, Some(var));
            match row.source {
                StepSource::Sides(die) => {
                    let mut unknown = state.unknown(frame, die);
                    last_resorts.extend([unknown.next(), unknown.next_back()].into_iter().flatten().map(trial));
                }
                StepSource::Total(_) => {
                    let relation = Relation::new(frame, row, state);
                    let kind = if relation.terms.len() <= 3 { &mut natural } else { &mut last_resorts };
                    kind.extend(Reader::new(frame, state, &relation).best_to_try().map(trial));
                }
                StepSource::Mean => {}
            }
        }
        let played = |choices: Vec<Choice>| {
            let splits = choices.into_iter().filter_map(|choice| self.play(choice));
            let splits = splits.filter(|step| step.outcomes.len() > 1).sorted_by_key(Move::cost);
            splits.unique_by(|step| step.outcomes.clone()).collect_vec()
        };
        Some(played(natural)).filter(|splits| !splits.is_empty()).unwrap_or_else(|| played(last_resorts))
    }

    /// The move that this choice gives here, if it gives anything new.
    pub(super) fn play(self, choice: Choice) -> Option<Move> {
        let step = match choice {
            Choice::Deduce(row, tricks) => self.deduce(row, tricks)?,
            Choice::List(row, view, var) => {
                let relation = Relation::new(self.frame, &self.frame.rows[row], self.state);
                let read = |reader: &Reader| var.map_or_else(|| reader.list(), |var| reader.list_one(var));
                let listed = self.read(choice, row, &relation, view, read).filter(|step| step.outcomes.len() > 1)?;
                self.without_mirror_images(listed)
            }
            Choice::Ends(edge) => self.ends(edge)?,
            Choice::Beyond(edge) => self.beyond(edge)?,
            Choice::WholeMean => {
                let (sum, modulus) = self.frame.broken_mean?;
                plain(choice, Deduction::WholeMean { sum, modulus }, StepSource::Mean, Vec::new())
            }
        };
        (step.outcomes.len() <= MOST_OUTCOMES).then_some(step)
    }

    /// The most that one row gives with no split, by the simplest view that gives it.
    fn deduce(self, row: usize, tricks: Tricks) -> Option<Move> {
        let relation = Relation::new(self.frame, &self.frame.rows[row], self.state);
        let gain = |step: &Move| step.outcomes.first().map_or(usize::MAX, Vec::len);
        let mut best: Option<Move> = None;
        for view in [View::Plain, View::FromBelow, View::FromAbove] {
            let step = self.read(Choice::Deduce(row, tricks), row, &relation, view, |reader| reader.deduce(tricks));
            if step.as_ref().map(gain) > best.as_ref().map(gain) {
                best = step;
            }
            let is_settled = best.as_ref().map_or(0, gain) >= relation.terms.len();
            if tricks == Tricks::Barred || (is_settled && (best.is_some() || relation.terms.is_empty())) {
                break;
            }
        }
        best
    }

    fn read(
        self,
        choice: Choice,
        row: usize,
        relation: &Relation,
        view: View,
        read: impl Fn(&Reader) -> Option<Inference>,
    ) -> Option<Move> {
        let (frame, state, source) = (self.frame, self.state, self.frame.rows[row].source);
        let mut combining = Combining::No;
        let reading = if view == View::Plain {
            (source != StepSource::Mean).then(|| read(&Reader::new(frame, state, relation)))??
        } else {
            if matches!(source, StepSource::Sides(_)) || relation.terms.len() > MOST_COMBINED {
                return None;
            }
            let multiples = relation.multiples(frame, state, view)?;
            let combined = relation.combined(frame, state, view, &multiples);
            let reading = read(&Reader::new(frame, state, &combined))?;
            let dice = multiples.iter().filter(|&&multiple| multiple != 0).count();
            combining = Combining::of(dice, combined.terms.len(), combined.max < 0);
            (combined.max < 0 || combined.terms.len() <= 4).then_some(reading)?
        };
        let fact = |(var, value): (Var, i64)| CountFact { count: frame.count(var), claim: Claim::Is(value as u32) };
        let outcomes = reading.outcomes.into_iter().map(|values| values.into_iter().map(fact).collect()).collect();
        let step = plain(choice, reading.rule, source, outcomes);
        let demands = Demands {
            terms: relation.terms.len(),
            products: relation.terms.iter().filter(|term| term.1.len() > 1).count(),
            combining,
            limits: reading.limits.count_ones() as usize,
            ..step.demands
        };
        Some(Move { view, limits: reading.limits, demands, ..step })
    }

    /// The end total is made only by the end faces, and if it has one way then each appears once.
    fn ends(self, edge: usize) -> Option<Move> {
        let (frame, state) = (self.frame, self.state);
        let (end, _, row) = frame.edges[edge];
        let row = &frame.rows[row?];
        let can_be_the_end = |&var: &Var| {
            let count = frame.count(var);
            state.may_show(var)
                && !state.sure_face(frame, count.die, end).is_some_and(|sure| end.is_past(sure, count.face))
        };
        let throws = row.terms.iter().filter(|term| term.0 == 1 && term.1.iter().all(can_be_the_end));
        let outcome = |vars: &[Var]| {
            let once = row.max == 1 && vars.iter().all(|&var| state.allows(var, 1));
            let facts = |claim| vars.iter().dedup().map(move |&var| CountFact { count: frame.count(var), claim });
            facts(Claim::Face(end)).chain(facts(Claim::Is(1)).filter(|_| once)).collect_vec()
        };
        let outcomes = throws.map(|term| outcome(&term.1)).collect();
        let step = plain(Choice::Ends(edge), Deduction::Ends { end }, row.source, outcomes);
        let is_old = matches!(step.outcomes.as_slice(), [facts] if state.after(frame, facts).0 == *state);
        (!is_old).then(|| self.without_mirror_images(step))
    }

    /// A face, with the furthest faces that the other dice are sure to have, cannot pass the end total.
    fn beyond(self, edge: usize) -> Option<Move> {
        let (frame, state) = (self.frame, self.state);
        let (end, total, _) = frame.edges[edge];
        let limit = |die: usize| {
            let others = (0..frame.dice.len()).filter(|&other| other != die);
            let face = total - others.map(|other| state.sure_face(frame, other, end)).sum::<Option<i64>>()?;
            let past = || {
                frame.dice[die].clone().filter(|&var| state.may_show(var) && end.is_past(frame.count(var).face, face))
            };
            (past().next().is_some() && past().all(|var| state.least(var) == 0))
                .then_some(CountFact { count: Count { die, face }, claim: Claim::Limit(end) })
        };
        let facts = (0..frame.dice.len()).filter(|_| frame.opening.copies == 1).filter_map(limit).collect_vec();
        (!facts.is_empty())
            .then(|| plain(Choice::Beyond(edge), Deduction::Beyond { end }, StepSource::Total(total), vec![facts]))
    }

    /// Keeps one of each set of outcomes that differ only in the names of dice that are alike so far.
    fn without_mirror_images(self, mut step: Move) -> Move {
        let (frame, listed) = (self.frame, step.outcomes.len());
        if listed < 2 || !self.state.has_symmetry(frame) {
            return step;
        }
        let nameless = |facts: &Vec<CountFact>| {
            let of_die = |die: usize| {
                let origin = frame.origin(die);
                let own = facts.iter().filter(|fact| fact.count.die == die);
                let kind = (0..die).find(|&other| self.state.are_alike(frame, other, die)).unwrap_or(die);
                (kind, own.map(|fact| (fact.count.face - origin, fact.claim)).sorted().collect_vec())
            };
            (0..frame.dice.len()).map(of_die).sorted().collect_vec()
        };
        let mut seen = Vec::new();
        step.outcomes.retain(|facts| {
            let key = nameless(facts);
            let is_new = !seen.contains(&key);
            seen.push(key);
            is_new
        });
        step.demands.outcomes = step.outcomes.len();
        Move { symmetry: step.outcomes.len() < listed, ..step }
    }
}

fn plain(choice: Choice, rule: Deduction, source: StepSource, outcomes: Vec<Vec<CountFact>>) -> Move {
    let demands =
        Demands { rule, source, terms: 0, products: 0, combining: Combining::No, limits: 0, outcomes: outcomes.len() };
    Move { choice, demands, view: View::Plain, limits: 0, symmetry: false, outcomes }
}
