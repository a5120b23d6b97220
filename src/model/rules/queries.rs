//! What searches, proofs and callers ask of the rules.

use num_bigint::BigUint;

use super::list::{Rule, Rules};
use super::values::{FaceRange, Known, Sides};
use crate::model::{Die, Shapes, Solution};
use crate::order::Ordered;

impl Rules {
    /// Dice with these sides and faces, under no other rule.
    pub(crate) fn plain(sides: &[u32], faces: FaceRange) -> Self {
        Self { sides: sides.iter().map(|&sides| Sides::Exactly(sides)).ordered().collect(), faces, ..Self::default() }
    }

    /// How many dice there are.
    pub fn dice(&self) -> usize {
        self.sides.len()
    }

    /// The sides of each die, ascending.
    pub fn sides(&self) -> &[Sides] {
        &self.sides
    }

    /// The lowest and the highest number that a face may show, where there is such a bound.
    pub fn face_bounds(&self) -> (Option<i64>, Option<i64>) {
        (self.faces.min, self.faces.max)
    }

    /// The most basic rule that these dice break, if they break any.
    pub fn first_broken(&self, set: &Solution) -> Option<Rule> {
        self.broken_by(set).map(|broken| broken.rule)
    }

    /// The first rule in force that is not among these. A short cut lists the rules that it allows for, so
    /// that it steps aside for one that is added later.
    pub(crate) fn first_outside(&self, allowed_for: &[Rule]) -> Option<Rule> {
        Rule::ALL.iter().copied().find(|rule| !allowed_for.contains(rule) && self.has(*rule))
    }

    /// The sides of each die, ascending, unless any is left open.
    pub(crate) fn fixed_sides(&self) -> Option<Vec<u32>> {
        self.sides.iter().map(|sides| sides.exactly()).collect()
    }

    /// The sides that are not left open, ascending.
    pub(crate) fn stated_sides(&self) -> impl Iterator<Item = u32> + '_ {
        self.sides.iter().filter_map(|sides| sides.exactly())
    }

    /// The product of the sides, unless any is left open.
    pub(crate) fn ways(&self) -> Option<BigUint> {
        self.sides.iter().map(|sides| sides.exactly().map(BigUint::from)).product()
    }

    /// Whether no die may show a number twice.
    pub(crate) fn forbids_repeats(&self) -> bool {
        self.distinct || self.all_distinct
    }

    /// The most faces of a die with these sides that may show one number.
    pub(crate) fn most_alike(&self, sides: u32) -> u32 {
        if self.forbids_repeats() { 1 } else { sides }
    }

    /// Whether no face may show this number, even within the range of the faces.
    pub(crate) fn bans(&self, face: i64) -> bool {
        self.without.contains(&face)
    }

    /// The known dice of which every face is given.
    pub(crate) fn whole_dice(&self) -> impl Iterator<Item = &Die> {
        self.known.iter().filter_map(Known::whole)
    }

    /// What is given of each known die, where anything is.
    pub(crate) fn known_faces(&self) -> impl Iterator<Item = &Die> {
        self.known.iter().filter_map(|known| known.faces.as_ref())
    }

    /// The sides that are left once dice with these sides are set aside.
    pub(crate) fn sides_besides(&self, taken: impl IntoIterator<Item = u32>) -> Vec<Sides> {
        let mut sides = self.sides.clone();
        for taken in taken {
            if let Some(index) = sides.iter().position(|&sides| sides == Sides::Exactly(taken)) {
                sides.remove(index);
            }
        }
        sides
    }

    /// The lowest and highest totals that the known dice and the rule on faces allow, where they set a bound.
    pub(crate) fn reach(&self) -> (Option<i64>, Option<i64>) {
        let free = (self.dice() - self.whole_dice().count()) as i64;
        let end = |face: Option<i64>, end_of: fn(&Die) -> i64| {
            Some(self.whole_dice().map(end_of).sum::<i64>() + if free == 0 { 0 } else { face? * free })
        };
        (end(self.faces.min, Die::lowest), end(self.faces.max, Die::highest))
    }

    /// The least and most that one die's lowest face can be, among the slides that the rule on faces allows.
    pub(crate) fn starts_for(&self, die: &Die, set: &Shapes) -> (i64, i64) {
        let (faces, sum, others) = (self.faces, set.lowest_total, set.dice.len() as i64 - 1);
        let other_widths = set.dice.iter().map(|die| die.width() as i64).sum::<i64>() - die.width() as i64;
        // A bound on the other dice bounds this one from the opposite side.
        let lowest = faces.min.into_iter().chain(faces.max.map(|max| sum - (others * max - other_widths))).max();
        let highest =
            faces.max.map(|max| max - die.width() as i64).into_iter().chain(faces.min.map(|min| sum - others * min));
        (lowest.unwrap_or(i64::MIN), highest.min().unwrap_or(i64::MAX))
    }
}
