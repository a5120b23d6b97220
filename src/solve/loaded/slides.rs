//! Placing a family of shapes on the allowed faces, under the rules.

use std::sync::Arc;

use itertools::Itertools;
use num_bigint::BigInt;
use num_traits::One;

use super::found::{Found, LoadedFamily};
use super::pieces::RealFactors;
use super::question::{LoadedQuestion, Quota};
use super::signs::Shape;
use crate::budget::{Meter, Stop};
use crate::model::{Die, Solution};

/// Adds to `found` each slide of the shapes that obeys the rules. Equal shapes share one allocation.
/// The known dice come last, and do not slide.
pub(super) fn place(
    question: &LoadedQuestion,
    split: &RealFactors,
    shapes: Vec<Arc<Shape>>,
    wanted: Quota,
    found: &mut Found,
    meter: &mut Meter,
) -> Result<(), Stop> {
    let room = wanted.limit.map(|limit| limit - found.count);
    let family = LoadedFamily { shapes, members: Vec::new(), count: 0 };
    let mut placer = Placer { question, split, family, room, kept: wanted.members, starts: Vec::new() };
    let placed = placer.place(split.lowest_total, meter);
    found.count += placer.family.count;
    if !placer.family.members.is_empty() {
        found.families.push(placer.family);
    }
    placed
}

struct Placer<'a> {
    question: &'a LoadedQuestion,
    split: &'a RealFactors,
    family: LoadedFamily,
    /// How many more solutions are wanted.
    room: Option<u64>,
    kept: usize,
    starts: Vec<i64>,
}

impl Placer<'_> {
    /// Starts the next die, given what the lowest faces of the dice from it on add up to.
    fn place(&mut self, total: i64, meter: &mut Meter) -> Result<(), Stop> {
        let LoadedQuestion { lowest_face, highest_face, rules, .. } = self.question;
        let die = self.starts.len();
        let Some((shape, later)) = self.family.shapes[die..self.split.dice].split_first() else {
            return self.record(meter);
        };
        let shape = Arc::clone(shape);
        let last_start = |shape: &Arc<Shape>| highest_face - shape.width() as i64;
        let mut least = (total - later.iter().map(last_start).sum::<i64>()).max(*lowest_face);
        let mut most = (total - lowest_face * later.len() as i64).min(last_start(&shape));
        // Dice of one shape stand together, and start in ascending order so that no set comes twice.
        if die > 0 && Arc::ptr_eq(&self.family.shapes[die - 1], &shape) {
            least = least.max(self.starts[die - 1]);
        }
        if later.iter().all(|other| Arc::ptr_eq(other, &shape)) {
            let even = total.div_euclid(later.len() as i64 + 1);
            most = most.min(even);
            if self.split.identical {
                least = least.max(if even * (later.len() as i64 + 1) == total { even } else { even + 1 });
            }
        }
        for start in least..=most {
            meter.spend(20 * self.split.dice + 10 * shape.weights.len())?;
            if !shape.weights.iter().any(|&(offset, _)| rules.bans(start + offset as i64)) {
                self.starts.push(start);
                self.place(total - start, meter)?;
                self.starts.pop();
            }
        }
        Ok(())
    }

    fn record(&mut self, meter: &mut Meter) -> Result<(), Stop> {
        let rules = &self.question.rules;
        let starts = self.starts.iter().copied().chain(self.split.known.iter().map(Die::lowest)).collect_vec();
        let dice = self.family.shapes.iter().map(Arc::as_ref).zip(starts.iter().copied()).collect_vec();
        meter.spend(rules.except.len().saturating_mul(20 * dice.len() * dice.len()))?;
        let is_ordinary = || dice.iter().all(|&(shape, start)| shape.is_ordinary(start));
        if rules.nonstandard && is_ordinary() || rules.except.iter().any(|set| is_set(&dice, set)) {
            return Ok(());
        }
        if self.room == Some(self.family.count) {
            return Err(Stop::Enough);
        }
        self.family.count += 1;
        if self.family.members.len() < self.kept {
            self.family.members.push(starts);
        }
        Ok(())
    }
}

/// Whether these shapes, with their starts, have the probabilities of the fair dice in a set.
fn is_set(dice: &[(&Shape, i64)], set: &Solution) -> bool {
    let mut unmatched = dice.to_vec();
    let all_match = set.dice().iter().all(|die| {
        let position = unmatched.iter().position(|&(shape, start)| shape.is_die(start, die));
        position.map(|position| unmatched.swap_remove(position)).is_some()
    });
    all_match && unmatched.is_empty()
}

impl Shape {
    /// Whether, from this start, it is a fair die with faces 1 to n.
    pub(crate) fn is_ordinary(&self, start: i64) -> bool {
        start == 1 && self.exact.as_ref().is_some_and(|counts| counts.coefficients().iter().all(BigInt::is_one))
    }

    fn is_die(&self, start: i64, die: &Die) -> bool {
        let Some(counts) = self.exact.as_ref().filter(|_| start == die.lowest() && self.width() == die.width()) else {
            return false;
        };
        let sum = counts.at_one();
        counts.coefficients().iter().zip(start..).all(|(count, face)| count * die.sides() == &sum * die.count_of(face))
    }
}
