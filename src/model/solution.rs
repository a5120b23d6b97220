//! An unordered set of dice.

use std::cmp::Ordering;
use std::fmt;

use itertools::Itertools;
use serde::Serialize;

use super::Die;

/// An unordered set of dice, kept in order of sides and then faces.
///
/// Solutions are in lexicographic order. One prints as `1,2,2,3 + 1,3,3,5`, and serialises as
/// `{"dice": [[1,2,2,3],[1,3,3,5]]}`.
#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize)]
pub struct Solution {
    dice: Vec<Die>,
}

impl Solution {
    /// The set of these dice, in any order.
    pub fn new(dice: impl IntoIterator<Item = Die>) -> Self {
        Self { dice: dice.into_iter().sorted().collect() }
    }

    pub(super) fn in_order(dice: Vec<Die>) -> Self {
        Self { dice }
    }

    /// The dice, in order of sides and then faces.
    pub fn dice(&self) -> &[Die] {
        &self.dice
    }

    /// Whether every die is numbered from 1 to its sides.
    pub(crate) fn is_ordinary(&self) -> bool {
        self.dice.iter().all(Die::is_ordinary)
    }

    pub(crate) fn goes_below_one(&self) -> bool {
        self.dice.iter().any(|die| die.lowest() < 1)
    }

    pub(crate) fn lowest_total(&self) -> i64 {
        self.dice.iter().map(Die::lowest).sum()
    }

    /// As it prints, but with each large die in its compact form.
    pub(crate) fn compact(&self) -> String {
        self.dice.iter().map(Die::compact).join(" + ")
    }

    /// The set in the notation that undice and AnyDice both read.
    pub(crate) fn notation(&self) -> String {
        self.dice.iter().map(|die| format!("d{{{}}}", die.compact())).join("+")
    }

    /// What all the slides of this solution have in common.
    pub(crate) fn shapes(&self) -> Shapes {
        Shapes::new(self.dice.iter().cloned(), self.lowest_total())
    }
}

impl Ord for Solution {
    fn cmp(&self, other: &Self) -> Ordering {
        let mut orders = self.dice.iter().zip(&other.dice).map(|(a, b)| a.cmp_faces(b));
        orders.find(|order| order.is_ne()).unwrap_or_else(|| self.dice.len().cmp(&other.dice.len()))
    }
}

impl PartialOrd for Solution {
    fn partial_cmp(&self, other: &Self) -> Option<Ordering> {
        Some(self.cmp(other))
    }
}

impl fmt::Display for Solution {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}", self.dice.iter().format(" + "))
    }
}

/// A set of dice up to slides: two solutions are slides of each other when their `Shapes` are equal.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) struct Shapes {
    /// The dice in order, each slid to start at 0. Where there are no slides, they are as they stand.
    pub dice: Vec<Die>,
    /// What their lowest faces add up to.
    pub lowest_total: i64,
}

impl Shapes {
    /// Dice that have no slides, and so are a family by themselves.
    pub(crate) fn alone(set: Solution) -> Self {
        Self { lowest_total: set.lowest_total(), dice: set.dice }
    }

    pub(crate) fn new(dice: impl IntoIterator<Item = Die>, lowest_total: i64) -> Self {
        Self { dice: dice.into_iter().map(|die| die.starting_at(0)).sorted().collect(), lowest_total }
    }
}
