//! The best solutions: the objective is held to ever better values until none is left, and then to the last that was met.

use num_bigint::BigInt;
use num_rational::BigRational;
use num_traits::{Signed, ToPrimitive, Zero};

use super::cases::contradict;
use super::clash::clash_for_any_sides;
use super::collect::{Listing, SearchOptions};
use super::halt::{Halt, Halting};
use super::reach::{Reach, faces_within};
use super::search::find;
use crate::budget::Budget;
use crate::error::{Bug, ErrorKind, IntoError, Result, SearchFault};
use crate::model::{
    Best, Demand, Extent, FaceRange, Family, Measure, Objective, Outcome, Packed, Puzzle, Relation, Rules, Sides,
    Solution, limits,
};

/// The solutions from which each round takes the best.
const BATCH: u64 = 16;

/// Every solution of a puzzle, or every best one, each multiplied back and checked against the rules.
pub(crate) fn solve(puzzle: &Puzzle, search: &SearchOptions, budget: &Budget) -> Result<Outcome> {
    // No bound on the objective would get round an obstacle.
    let Some(objective) = puzzle.rules.objective().filter(|_| super::obstacle(puzzle).is_none()) else {
        return find(puzzle, search, budget);
    };
    let mut seeker = Seeker { puzzle, objective, search, budget, best: None, none: None };
    let sought = match &puzzle.rules.demand {
        Some(demand) => return find(&seeker.held_to(demand.relation, demand.value.clone()), search, budget),
        None => seeker.seek(),
    };
    let outcome = match (sought, &seeker.best) {
        (Err(Halt::Failed(error)), _) => return Err(error),
        (Ok(()), Some((value, _))) => find(&seeker.held_to(Relation::Equal, value.clone()), search, budget)?,
        // A reason that holds only under a bound is no reason.
        (Ok(()), None) => Outcome { obstacle: None, ..seeker.none.take().unwrap_or(Outcome::empty(Extent::Complete)) },
        (Err(Halt::Stopped), _) => Outcome::empty(Extent::Unfinished),
    };
    let Some((value, set)) = seeker.best else { return Ok(outcome) };
    let best = Some(Best { value, proved: outcome.extent != Extent::Unfinished });
    if !outcome.count.is_zero() {
        return Ok(Outcome { best, ..outcome });
    }
    if outcome.is_complete() {
        return Err(Bug::AnswerBeatsSearch.error());
    }
    let families = Vec::from_iter((search.listing != Listing::Nothing).then(|| Family {
        faces: set.dice().iter().map(|die| u64::from(die.sides())).sum(),
        members: vec![Packed::new(&set)],
        count: 1u32.into(),
        typed: None,
    }));
    Ok(Outcome { families, family_count: 1, count: 1u32.into(), best, ..outcome })
}

struct Seeker<'a> {
    puzzle: &'a Puzzle,
    objective: Objective<'a>,
    search: &'a SearchOptions,
    budget: &'a Budget,
    best: Option<(BigRational, Solution)>,
    /// The outcome of the last search that found nothing.
    none: Option<Outcome>,
}

impl Seeker<'_> {
    /// Ends with the best there is, or with none if there is no solution.
    fn seek(&mut self) -> Halting<()> {
        let (rules, is_least) = (&self.puzzle.rules, self.objective.is_least);
        if rules.slides_never_end() && !(is_least && *self.objective.measure == Measure::MaxFace) {
            let floor = FaceRange { max: None, ..rules.example_faces(&self.puzzle.table) };
            return Err(SearchFault::ObjectiveNeedsFloor(
                if is_least { "minimise" } else { "maximise" },
                floor.to_string(),
            )
            .error()
            .into());
        }
        let mut is_proved = self.find_first()?;
        let mut stride = BigRational::zero();
        // Strides that double get past a long run of small gains.
        while let Some((last, _)) = self.best.clone().filter(|_| !is_proved) {
            let (relation, value) =
                if is_least { (Relation::Less, &last - &stride) } else { (Relation::More, &last + &stride) };
            let is_complete = self.round(&self.held_to(relation, value))?;
            let gain = self.best.as_ref().map_or_else(BigRational::zero, |best| (&best.0 - last).abs());
            is_proved = is_complete && (stride.is_zero() || !gain.is_zero());
            stride = gain * BigInt::from(2);
        }
        Ok(())
    }

    /// Finds a solution if there is one, raising the bound from below where that is what bounds the search. Says
    /// whether it is the best.
    fn find_first(&mut self) -> Halting<bool> {
        let is_bounded = !self.puzzle.table.is_open() && Reach::of(self.puzzle, &mut self.budget.meter()).is_ok();
        let has_few_sides = self.puzzle.table.all_ways().max.is_some() || self.puzzle.rules.ways().is_some();
        let Some((bottom, top)) = self.range().filter(|_| !(is_bounded && has_few_sides)) else {
            return self.round(self.puzzle);
        };
        let all_ways = self.puzzle.rules.ways().and_then(|ways| ways.to_u64()).filter(|&ways| ways <= limits::WAYS);
        let (clues, meter) = (&self.puzzle.rules.clue, &mut self.budget.meter());
        if clash_for_any_sides(clues, meter)? || all_ways.map_or(Ok(false), |ways| contradict(clues, ways, meter))? {
            // The first bound serves to refuse what cannot be searched at all.
            return self.round(&self.held_to(Relation::AtMost, BigRational::from_integer(bottom.into())));
        }
        let mut rise = 0;
        while top.is_none_or(|top| bottom + rise < top) {
            match self.round(&self.held_to(Relation::AtMost, BigRational::from_integer((bottom + rise).into()))) {
                Err(Halt::Failed(error)) if rise > 0 && error.kind() == ErrorKind::Limit => return Err(Halt::Stopped),
                Ok(_) if self.best.is_none() && rise < limits::NUMBER => rise += rise / 4 + 1,
                Ok(_) if self.best.is_none() => return Err(Halt::Stopped),
                ended => return ended,
            }
        }
        self.round(self.puzzle)
    }

    /// Takes the best of a few solutions, and says whether they were all.
    fn round(&mut self, puzzle: &Puzzle) -> Halting<bool> {
        self.budget.check()?;
        let outcome =
            find(puzzle, &SearchOptions { limit: Some(BATCH), listing: Listing::All, ..*self.search }, self.budget)?;
        let untimed = Budget::unlimited();
        for set in outcome.listed() {
            let Some(value) = puzzle.rules.measure(self.objective.measure, set.dice(), &mut untimed.meter())? else {
                continue;
            };
            if self
                .best
                .as_ref()
                .is_none_or(|(best, _)| if self.objective.is_least { value < *best } else { value > *best })
            {
                self.best = Some((value, set));
            }
        }
        let extent = outcome.extent;
        self.none = outcome.count.is_zero().then_some(outcome);
        match extent {
            Extent::Unfinished => Err(Halt::Stopped),
            extent => Ok(extent == Extent::Complete && !puzzle.rules.slides_never_end()),
        }
    }

    /// The bounds that the rules and the table set on the faces.
    fn faces(&self) -> FaceRange {
        let Puzzle { rules, table, .. } = self.puzzle;
        if table.is_open() {
            rules.face_limits()
        } else {
            faces_within(table.extremes(), rules).within(rules.face_limits())
        }
    }

    /// For a measure that is to be least and that bounds the dice: the least it could be, and the most if it has a most.
    fn range(&self) -> Option<(i64, Option<i64>)> {
        let (faces, (fewest, most)) = (self.faces(), sides_in_all(&self.puzzle.rules));
        match self.objective.measure {
            _ if !self.objective.is_least => None,
            Measure::MaxFace => Some((faces.min?, faces.max)),
            Measure::FaceSum => {
                let bottom = faces.min? * if faces.min? < 0 { most? } else { fewest };
                Some((bottom, faces.max.zip(most).map(|(max, most)| (max * most).max(max * fewest))))
            }
            Measure::Sides => Some((fewest, most)),
            Measure::Of(..) => None,
        }
    }

    /// The puzzle with its objective held to a value, and with the bounds that follow from that.
    fn held_to(&self, relation: Relation, value: BigRational) -> Puzzle {
        let most = value.ceil().to_integer().to_i64();
        let mut rules = Rules { demand: Some(Demand { relation, value }), ..self.puzzle.rules.clone() };
        let rise = self.range().zip(most).map(|((bottom, _), most)| (most - bottom).max(0));
        match (self.objective.measure, rise) {
            // This one is only a cap, under which slides are counted by arithmetic. Nothing is below the best.
            (Measure::MaxFace, _) if self.objective.is_least && !rules.is_pack() => {
                rules.faces.max = rules.face_limits().max;
                (rules.minimise, rules.demand) = (None, None);
            }
            (Measure::FaceSum, Some(rise)) => {
                rules.faces = rules.faces.within(FaceRange { min: None, max: self.faces().min.map(|min| min + rise) });
            }
            (Measure::Sides, Some(rise)) => {
                for sides in rules.sides.iter_mut().filter(|sides| sides.exactly().is_none()) {
                    let (least, most) = sides.bounds();
                    let reached = u32::try_from(i64::from(least) + rise).unwrap_or(u32::MAX);
                    *sides = Sides::Between(least, Some(most.map_or(reached, |most| most.min(reached))));
                }
            }
            _ => {}
        }
        Puzzle { rules, ..self.puzzle.clone() }
    }
}

/// The fewest sides that the dice can have between them, and the most if there is a most.
fn sides_in_all(rules: &Rules) -> (i64, Option<i64>) {
    let bounds = || rules.sides.iter().map(|sides| sides.bounds());
    (bounds().map(|bounds| i64::from(bounds.0)).sum(), bounds().map(|bounds| bounds.1.map(i64::from)).sum())
}
