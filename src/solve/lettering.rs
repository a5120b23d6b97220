//! Which member of a family stands for it, and the numbers and letters that its solutions go by.

use itertools::Itertools;
use num_bigint::BigUint;

use super::slides::Slides;
use crate::budget::Budget;
use crate::model::{Die, Family, Rules, Shapes, Solution};
use crate::order::Ordered;

/// The member that stands for a family is one of its first so many, however many were listed.
const CANDIDATES: usize = 200;
/// Ample for listing that many.
const LISTING_WORK: u64 = 50_000_000;

impl Family {
    /// The member that stands for a family: the ordinary dice, or else the one that is most level.
    pub(crate) fn representative(&self, rules: &Rules) -> Solution {
        let first = &self.members[0];
        let ordinary = Solution::new(first.dice().iter().map(|die| die.starting_at(1)));
        if ordinary.is_ordinary()
            && ordinary.lowest_total() == first.lowest_total()
            && rules.broken_by(&ordinary).is_none()
        {
            return ordinary;
        }
        if self.members.len() <= CANDIDATES && self.count == BigUint::from(self.members.len()) {
            return most_level(&self.members).unwrap_or(first).clone();
        }
        let budget = Budget::unlimited().limited_to(LISTING_WORK);
        let candidates = Slides::new(&first.shapes(), rules).list(CANDIDATES, &mut budget.meter()).unwrap_or_default();
        most_level(&candidates).unwrap_or(first).clone()
    }
}

fn most_level<'a>(members: impl IntoIterator<Item = &'a Solution>) -> Option<&'a Solution> {
    members.into_iter().min_by_key(|member| {
        let lowest = member.dice().iter().map(Die::lowest).minmax().into_option().map(|(least, most)| most - least);
        (!member.is_ordinary(), lowest, member.dice().iter().map(Die::highest).max(), *member)
    })
}

/// For each die of `shown` in turn, the place among `dice` of the one that is a slide of it.
pub(crate) fn places_of(shown: &Solution, dice: &[Die]) -> Vec<usize> {
    let mut free = (0..dice.len()).ordered_by_key(|&place| dice[place].lowest()).collect_vec();
    let place_of = |die: &Die| Some(free.remove(free.iter().position(|&it| dice[it].shape() == die.shape())?));
    shown.dice().iter().filter_map(place_of).collect()
}

/// The solutions in the order of their numbers, each with its dice in the order of their letters. A die keeps its
/// letter as it slides, and the slides of a family go up with the lowest face of A.
pub(crate) fn numbered(solutions: &[&Solution]) -> Vec<Vec<Die>> {
    let shapes = solutions.iter().map(|solution| solution.shapes()).collect_vec();
    let family = |wanted: &Shapes| {
        let members = shapes.iter().positions(|it| it == wanted).map(|place| solutions[place]).collect_vec();
        let shown = most_level(members.iter().copied()).unwrap_or(members[0]);
        let lettered = |set: &Solution| {
            places_of(shown, set.dice()).into_iter().map(|place| set.dice()[place].clone()).collect_vec()
        };
        members.into_iter().map(lettered).ordered_by_key(|dice| dice.iter().map(Die::lowest).collect_vec())
    };
    shapes.iter().unique().flat_map(family).collect()
}
