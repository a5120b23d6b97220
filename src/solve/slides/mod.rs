//! The slides of a family that obey the rules: counted by arithmetic, or listed.
//!
//! A member is a choice of lowest face, or *start*, for each die. Starts at which a die fits a known
//! die are *pins*. Each way of pinning is tried in turn, and the other dice stay off their pins, so no
//! member is met twice.

mod placing;
mod series;

use std::cell::OnceCell;
use std::collections::BTreeSet;
use std::ops::ControlFlow::{self, Break, Continue};

use itertools::Itertools;
use num_bigint::BigUint;

use crate::budget::{Meter, Stop};
use crate::model::{Die, Kin, Known, Rule, Rules, Shapes, Solution, each_fits_its_own_die};
use placing::{Direction, Flow, Placing};
use series::FreeShape;

/// Under any other rule, the members are counted one by one.
const COUNTED_BY_ARITHMETIC: &[Rule] = {
    use Rule::{AllDistinct, Clue, Dice, Distinct, Except, Faces, Known, Nonstandard, Sides, Without};
    &[Dice, Sides, Faces, Known, Distinct, AllDistinct, Without, Nonstandard, Except, Clue]
};

/// Where a die may start: its pins, and its range when it is free.
type PinsAndRange<'a> = (BTreeSet<i64>, FreeShape<'a>);

pub(crate) struct Slides<'a> {
    shapes: &'a Shapes,
    rules: &'a Rules,
    obeys_clues: OnceCell<bool>,
}

impl<'a> Slides<'a> {
    pub(crate) fn new(shapes: &'a Shapes, rules: &'a Rules) -> Self {
        Self { shapes, rules, obeys_clues: OnceCell::new() }
    }

    /// How many members obey the rules. Where slides never end, a family counts once.
    pub(crate) fn count(&self, meter: &mut Meter) -> Result<BigUint, Stop> {
        if !self.obeys_clues(meter)? {
            return Ok(BigUint::ZERO);
        }
        if self.rules.slides_never_end() {
            return Ok(self.list(1, meter)?.len().into());
        }
        if self.rules.first_outside(COUNTED_BY_ARITHMETIC).is_some() {
            let mut count = 0u64;
            self.each_member(Direction::Ascending, meter, &mut |_| {
                count += 1;
                Continue(())
            })?;
            return Ok(count.into());
        }
        let mut count = BigUint::ZERO;
        let _ = self.each_pinning(meter, &mut |placing, free, meter| {
            count += placing.count(free, meter)?;
            Ok(Continue(()))
        })?;
        Ok(count - self.left_out())
    }

    /// Up to `most` members that obey the rules, in order. Where slides never end there is just one:
    /// with the known dice in place, the first whose other dice start within 0, 1, 2, 4, 8, … of level.
    pub(crate) fn list(&self, most: usize, meter: &mut Meter) -> Result<Vec<Solution>, Stop> {
        let mut members = Vec::new();
        self.offer(most, meter, &mut |member| {
            members.push(member);
            Continue(())
        })?;
        members.sort();
        Ok(members)
    }

    /// The same members in no set order, one at a time, until `take` has had enough.
    pub(super) fn offer(
        &self,
        most: usize,
        meter: &mut Meter,
        take: &mut dyn FnMut(Solution) -> ControlFlow<()>,
    ) -> Result<(), Stop> {
        let mut left = if self.rules.slides_never_end() { most.min(1) } else { most };
        if left == 0 || !self.obeys_clues(meter)? {
            return Ok(());
        }
        self.each_member(Direction::Ascending, meter, &mut |member| {
            take(member)?;
            left -= 1;
            if left > 0 { Continue(()) } else { Break(()) }
        })
    }

    /// The first member that is met which obeys the rules, whatever the clues say.
    pub(super) fn first_by_faces(&self, meter: &mut Meter) -> Result<Option<Solution>, Stop> {
        let mut first = None;
        self.each_member(Direction::Ascending, meter, &mut |member| {
            first = Some(member);
            Break(())
        })?;
        Ok(first)
    }

    /// For two dice: the lowest and highest start of the first shape, among members that obey the rules.
    pub(crate) fn range(&self, meter: &mut Meter) -> Result<Option<(i64, i64)>, Stop> {
        let mut starts = Vec::new();
        let pinned = !self.partly_given().is_empty();
        for order in [Direction::Ascending, Direction::Descending] {
            self.each_member(order, meter, &mut |member| {
                let first = member.dice().iter().find(|die| die.shape() == self.shapes.dice[0].shape());
                starts.extend(first.map(Die::lowest));
                if pinned { Continue(()) } else { Break(()) }
            })?;
        }
        Ok(starts.into_iter().minmax().into_option())
    }

    fn each_member(
        &self,
        order: Direction,
        meter: &mut Meter,
        visit: &mut dyn FnMut(Solution) -> ControlFlow<()>,
    ) -> Result<(), Stop> {
        let mut offer = |dice: &[Die]| {
            let member = Solution::new(dice.iter().cloned());
            if self.rules.broken_by_faces(&member).is_none() { visit(member) } else { Continue(()) }
        };
        if !self.rules.has_slides() {
            let _ = offer(&self.shapes.dice);
            return Ok(());
        }
        if self.rules.ordinary {
            let dice = self.shapes.dice.iter().map(|die| die.starting_at(1)).collect_vec();
            if self.shapes.lowest_total == dice.len() as i64 {
                let _ = offer(&dice);
            }
            return Ok(());
        }
        if self.rules.identical {
            let (dice, sum) = (self.shapes.dice.len() as i64, self.shapes.lowest_total);
            if sum % dice == 0 {
                let _ = offer(&self.shapes.dice.iter().map(|die| die.starting_at(sum / dice)).collect_vec());
            }
            return Ok(());
        }
        let _ = self.each_pinning(meter, &mut |placing, free, meter| {
            if self.rules.slides_never_end() {
                placing.each_near_level(free, self.farthest_needed(), meter, &mut offer)
            } else {
                placing.each(free, order, meter, &mut offer)
            }
        })?;
        Ok(())
    }

    /// All the members have one table, so any slide will do for the rules that look at nothing else.
    fn obeys_clues(&self, meter: &mut Meter) -> Result<bool, Stop> {
        if self.rules.clue.is_empty() && self.rules.demand.is_none() {
            return Ok(true);
        }
        if let Some(&obeys) = self.obeys_clues.get() {
            return Ok(obeys);
        }
        let mut dice = self.shapes.dice.clone();
        if let Some(first) = dice.first_mut().filter(|_| self.rules.has_slides()) {
            *first = first.starting_at(self.shapes.lowest_total);
        }
        let obeys = self.rules.broken_by_table(&dice, meter)?.is_none();
        Ok(*self.obeys_clues.get_or_init(|| obeys))
    }

    /// How far from level a member need be looked for, where slides never end. Past the numbers that the rules name,
    /// sliding by 2 changes nothing, unless they speak of primes or squares.
    fn farthest_needed(&self) -> Option<i64> {
        let Rules { only, without, seats, except, .. } = self.rules;
        if only.kins.iter().chain(&without.kins).any(|kin| matches!(kin, Kin::Prime | Kin::Square)) {
            return None;
        }
        let ends = seats.iter().flat_map(|seat| [seat.faces.min, seat.faces.max]).flatten();
        let dice = self.rules.known_faces().chain(except.iter().flat_map(Solution::dice));
        let named = only
            .written()
            .chain(without.written())
            .chain(ends)
            .chain(dice.flat_map(|die| [die.lowest(), die.highest()]));
        let clear = named.map(i64::abs).max().unwrap_or(0)
            + self.shapes.dice.iter().map(|die| die.width() as i64 + 4).sum::<i64>();
        Some(self.shapes.dice.len() as i64 * clear + 2 * self.shapes.lowest_total.abs())
    }

    /// The members that only the rule `nonstandard` or `except` forbids.
    fn left_out(&self) -> usize {
        let ordinary =
            self.rules.nonstandard.then(|| Solution::new(self.shapes.dice.iter().map(|die| die.starting_at(1))));
        let named = ordinary.iter().chain(&self.rules.except).filter(|set| set.shapes() == *self.shapes);
        named
            .filter(|set| matches!(self.rules.first_broken(set), Some(Rule::Nonstandard | Rule::Except)))
            .unique()
            .count()
    }

    fn partly_given(&self) -> Vec<&'a Known> {
        self.rules.known.iter().filter(|known| known.faces.is_some()).collect()
    }

    /// Visits each way of pinning some dice that accounts for every known die, with the dice left free.
    /// Shapes that no slide can make obey the rules must stop here, as slides with no bound never end.
    fn each_pinning(
        &self,
        meter: &mut Meter,
        visit: &mut dyn FnMut(&mut Placing, &[FreeShape], &mut Meter) -> Flow,
    ) -> Flow {
        let dice = &self.shapes.dice;
        let repeats = self.rules.forbids_repeats() && dice.iter().any(Die::has_repeats);
        if repeats || dice.len() != self.rules.dice() || !self.rules.allows_sides(dice) {
            return Ok(Continue(()));
        }
        let known = self.partly_given();
        let mut options = Vec::with_capacity(dice.len());
        for die in dice {
            meter.spend(100 + 30 * die.shape().len() * (known.len() + self.rules.without.listed()))?;
            options.push(self.starts_of(die, &known, meter)?);
        }
        let mut placing = Placing::new(self.shapes.lowest_total, self.rules.all_distinct);
        pin(&options, &known, &mut placing, &mut Vec::new(), meter, visit)
    }

    fn starts_of(&self, die: &'a Die, known: &[&Known], meter: &mut Meter) -> Result<PinsAndRange<'a>, Stop> {
        let (lowest, highest) = self.rules.starts_for(die, self.shapes);
        let showing = |face: i64| die.counts().map(move |(offset, _)| face - offset);
        let mut barred: BTreeSet<i64> = self.rules.without.numbers().flat_map(showing).collect();
        let mut pins = BTreeSet::new();
        for (known, faces) in known.iter().filter_map(|known| Some((known, known.faces.as_ref()?))) {
            let least = lowest.max(faces.highest() - die.width() as i64);
            for start in showing(faces.lowest()).filter(|start| (least..=highest).contains(start)) {
                meter.spend(20 * faces.shape().len())?;
                if !barred.contains(&start) && known.fits(&die.starting_at(start)) {
                    pins.insert(start);
                }
            }
        }
        barred.extend(&pins);
        Ok((pins, FreeShape { die, lowest, highest, barred }))
    }
}

/// Pins the next die at each of its pins, or leaves it free. Equal shapes are pinned first and in
/// ascending order, since the dice are unordered.
fn pin<'a>(
    options: &[PinsAndRange<'a>],
    known: &[&Known],
    placing: &mut Placing,
    free: &mut Vec<FreeShape<'a>>,
    meter: &mut Meter,
    visit: &mut dyn FnMut(&mut Placing, &[FreeShape], &mut Meter) -> Flow,
) -> Flow {
    meter.spend(50)?;
    let Some(((pins, next), later)) = options.split_first() else {
        return if each_fits_its_own_die(known, placing.dice()) {
            visit(placing, free, meter)
        } else {
            Ok(Continue(()))
        };
    };
    if free.last().is_none_or(|last| last.die != next.die) {
        let twin = placing.dice().last().filter(|last| last.shape() == next.die.shape());
        let floor = twin.map_or(i64::MIN, Die::lowest);
        for &start in pins.range(floor..) {
            if placing.with(next.die, start, |placing| pin(later, known, placing, free, meter, visit))?.is_break() {
                return Ok(Break(()));
            }
        }
    }
    free.push(next.clone());
    let flow = pin(later, known, placing, free, meter, visit);
    free.pop();
    flow
}
