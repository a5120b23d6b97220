//! Each rule: its name, its value and its check. `report/rules.rs` has its words.

use std::collections::BTreeSet;

use itertools::Itertools;

use super::define::{define_rules, setter};
use super::values::{Ask, FaceRange, Known, RuleKind, Sides, Value, each_fits_its_own_die};
use crate::model::{Die, Solution};

define_rules! {
    /// The sides of each die. One value alone is for every die.
    // In `Rules` there is one for each die, ascending, with those of each known die among them.
    Sides "sides" sides: Sides(Vec<Sides>),
    /// The range that every face is in.
    Faces "faces" faces: Range(FaceRange),
    /// A die that shows some given faces, and has so many more that are unknown. Each stands for a different die.
    Known "known" known: Known(Vec<Known>),
    /// All the dice are the same.
    Identical "identical" identical: Switch(bool),
    /// No number is twice on one die.
    Distinct "distinct" distinct: Switch(bool),
    /// No number is twice on all the dice.
    AllDistinct "all-distinct" all_distinct: Switch(bool),
    /// Numbers that no face shows.
    Without "without" without: Numbers(BTreeSet<i64>),
    /// Some die is not numbered from 1 to its sides.
    Nonstandard "nonstandard" nonstandard: Switch(bool),
    /// A set of dice that is left out.
    Except "except" except: Sets(Vec<Solution>),
}

/// A rule that a set of dice breaks.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Broken {
    pub rule: Rule,
    /// The number at fault, for a rule about the numbers on the faces.
    pub face: Option<i64>,
}

impl Rules {
    /// The first rule that these dice break, the most basic first.
    pub(crate) fn broken_by(&self, set: &Solution) -> Option<Broken> {
        // With no `..` here, a new rule does not compile until it is checked.
        let Self { sides, faces, known, identical, distinct, all_distinct, without, nonstandard, except } = self;
        let dice = set.dice();
        let when = |rule, is_broken: bool| is_broken.then_some(Broken { rule, face: None });
        let at = |rule, face: Option<i64>| face.is_some().then_some(Broken { rule, face });
        let mut ends = dice.iter().flat_map(|die| [die.lowest(), die.highest()]);
        let is_shown = |face: &i64| dice.iter().any(|die| die.count_of(*face) > 0);
        let repeat_on_a_die = || dice.iter().flat_map(Die::counts).find(|run| run.1 > 1).map(|run| run.0);
        let any_repeat = || dice.iter().flat_map(Die::faces).duplicates().next();

        when(Rule::Dice, dice.len() != sides.len())
            .or_else(|| when(Rule::Sides, !self.allows_sides(dice)))
            .or_else(|| at(Rule::Faces, ends.find(|&face| !faces.allows(face))))
            .or_else(|| at(Rule::Without, without.iter().copied().find(is_shown)))
            .or_else(|| at(Rule::Distinct, distinct.then(repeat_on_a_die)?))
            .or_else(|| at(Rule::AllDistinct, all_distinct.then(any_repeat)?))
            .or_else(|| when(Rule::Identical, *identical && !dice.iter().all_equal()))
            .or_else(|| when(Rule::Known, !each_fits_its_own_die(&known.iter().collect_vec(), dice)))
            // These two stay last: a count of slides takes away the sets that break only them.
            .or_else(|| when(Rule::Nonstandard, *nonstandard && set.is_ordinary()))
            .or_else(|| when(Rule::Except, except.contains(set)))
    }

    pub(crate) fn allows_sides(&self, dice: &[Die]) -> bool {
        let mut wanted: Vec<u32> = self.stated_sides().collect();
        for die in dice {
            match wanted.iter().position(|&sides| sides == die.sides()) {
                Some(index) => _ = wanted.swap_remove(index),
                None if die.sides() < 2 => return false,
                None => {}
            }
        }
        wanted.is_empty()
    }
}
