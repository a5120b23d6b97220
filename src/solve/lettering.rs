//! Which member of a family stands for it, and the numbers and letters that its solutions go by.

use std::cmp::Reverse;

use itertools::Itertools;
use num_bigint::BigUint;

use super::slides::Slides;
use crate::budget::Budget;
use crate::model::{Die, FaceRange, Family, Rules, Solution};
use crate::order::Ordered;

/// No list of families is cut shorter than this. In a longer one, the ordinary dice come first.
pub(crate) const SHORTEST_CUT: usize = 10;
/// So many members of a family are compared to find the one that stands for it, however many were listed.
const CANDIDATES: usize = 200;
/// Ample for listing that many.
const LISTING_WORK: u64 = 50_000_000;

impl Family {
    /// The member that stands for a family: the one that a person would write down.
    pub(crate) fn representative(&self, rules: &Rules) -> Solution {
        let first = &self.first();
        if let Some(typed) = &self.typed {
            return typed.clone();
        } else if !rules.has_slides() {
            return first.clone();
        }
        let is_few = self.members.len() <= CANDIDATES && self.count == BigUint::from(self.members.len());
        if is_few && !rules.slides_never_end() {
            return plainest(&self.listed().collect_vec()).unwrap_or(first).clone();
        }
        let listed = |rules: &Rules| {
            let budget = Budget::unlimited().limited_to(LISTING_WORK);
            Slides::new(&first.shapes(), rules).list(CANDIDATES, &mut budget.meter()).unwrap_or_default()
        };
        let mut candidates = tidy_slides(first, rules);
        if rules.slides_never_end() {
            candidates.push(first.clone());
        } else {
            let faces = rules.faces.within(FaceRange { min: Some(0), max: None });
            candidates.extend(listed(rules));
            candidates.extend(if faces == rules.faces {
                Vec::new()
            } else {
                listed(&Rules { faces, ..rules.clone() })
            });
        }
        plainest(candidates.iter().filter(|set| rules.broken_by_faces(set).is_none())).unwrap_or(first).clone()
    }

    /// The members that were listed, as [`numbered`] gives them. Where slides never end, the one that is shown.
    pub(crate) fn numbered(&self, rules: &Rules) -> Vec<Vec<Die>> {
        let shown = self.representative(rules);
        if rules.has_slides() && !rules.slides_never_end() {
            lettered(&shown, &self.listed().collect_vec())
        } else {
            vec![shown.dice().to_vec()]
        }
    }
}

/// The slides in which the dice that are not known start level, or all but one of them at 1 or at 0.
fn tidy_slides(set: &Solution, rules: &Rules) -> Vec<Solution> {
    let (mut free, mut fixed) = (set.dice().to_vec(), Vec::new());
    for known in rules.known.iter().filter(|known| known.faces.is_some()) {
        fixed.extend(free.iter().position(|die| known.fits(die)).map(|place| free.remove(place)));
    }
    let (sum, count) = (free.iter().map(Die::lowest).sum::<i64>(), free.len() as i64);
    let slide = |(start, last): (i64, usize)| {
        let start_of = |place| if place == last { sum - start * (count - 1) } else { start };
        let slid = free.iter().enumerate().map(|(place, die)| die.starting_at(start_of(place)));
        Solution::new(fixed.iter().cloned().chain(slid))
    };
    [1, 0, sum.div_euclid(count.max(1))].into_iter().cartesian_product(0..free.len()).map(slide).collect()
}

/// The best of these sets by these tests in turn: no negative face; the most ordinary dice; dice that are all the same;
/// the most that start at 1 or 0; the most level start.
pub(crate) fn plainest<'a>(sets: impl IntoIterator<Item = &'a Solution>) -> Option<&'a Solution> {
    sets.into_iter().min_by_key(|set| {
        let (dice, starts) = (set.dice(), || set.dice().iter().map(Die::lowest));
        let (least, most) = starts().minmax().into_option().unwrap_or_default();
        let ordinary = dice.iter().filter(|die| die.is_ordinary()).count();
        let start_plainly = starts().filter(|start| (0..=1).contains(start)).count();
        let merits = (least >= 0, ordinary, dice.iter().all_equal(), start_plainly);
        (Reverse(merits), most - least, dice.iter().map(Die::highest).max(), *set)
    })
}

/// For each die of `shown` in turn, the place among `dice` of the one that is a slide of it.
pub(crate) fn places_of(shown: &Solution, dice: &[Die]) -> Vec<usize> {
    let mut free = (0..dice.len()).ordered_by_key(|&place| dice[place].lowest()).collect_vec();
    let place_of = |die: &Die| Some(free.remove(free.iter().position(|&it| dice[it].shape() == die.shape())?));
    shown.dice().iter().filter_map(place_of).collect()
}

/// The solutions in the order of their numbers, each with its dice in the order of their letters, where nothing is known
/// of their puzzle.
pub(crate) fn numbered(solutions: &[&Solution]) -> Vec<Vec<Die>> {
    let shapes = solutions.iter().map(|solution| solution.shapes()).collect_vec();
    let members = |wanted| shapes.iter().positions(|it| it == wanted).map(|place| solutions[place]).collect_vec();
    let families = shapes.iter().unique().map(members).collect_vec();
    let is_long = families.len() > SHORTEST_CUT;
    let families = families.into_iter().ordered_by_key(|family| is_long && !family.iter().any(|set| set.is_ordinary()));
    families.flat_map(|family| lettered(plainest(family.clone()).unwrap_or(family[0]), family)).collect()
}

/// A die keeps its letter as it slides, and the slides of a family go up with the lowest face of A.
fn lettered<'a>(shown: &Solution, members: impl IntoIterator<Item = &'a Solution>) -> Vec<Vec<Die>> {
    let in_order = |set: &Solution| places_of(shown, set.dice()).iter().map(|&it| set.dice()[it].clone()).collect_vec();
    members.into_iter().map(in_order).ordered_by_key(|dice| dice.iter().map(Die::lowest).collect_vec()).collect()
}
