//! What a search found, and how far it can be trusted.

use std::collections::HashSet;
use std::sync::OnceLock;

use itertools::Itertools;
use num_bigint::BigUint;
use num_rational::BigRational;
use num_traits::{One, Zero};
use serde::Serialize;

use super::{Die, Obstacle, Packed, Solution};

/// A way of solving. The two share no solving code.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "lowercase")]
#[non_exhaustive]
pub enum Method {
    /// Factor the table's polynomial, and share the factors among the dice.
    Factor,
    /// Split into cases from the lowest and highest totals inwards.
    Cases,
}

/// The answer in one word.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "lowercase")]
#[non_exhaustive]
pub enum Status {
    /// There is exactly one solution.
    Unique,
    /// There are at least two.
    Several,
    /// There is none.
    None,
    /// The time ran out, so there may be more than were found.
    Unfinished,
}

/// How a search ended.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Extent {
    Complete,
    /// There is at least one solution more than the limit, or than a list can hold.
    Limited,
    Unfinished,
}

/// The solutions that are slides of each other.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Family {
    /// Those that were listed, in order. There is at least one.
    pub members: Vec<Packed>,
    /// On all the dice of one of them.
    pub faces: u64,
    /// How many obey the rules, listed or not.
    pub count: BigUint,
    /// The dice that the table was made from, if they are among those.
    pub typed: Option<Solution>,
}

impl Family {
    pub(crate) fn first(&self) -> Solution {
        self.members[0].unpacked()
    }

    pub(crate) fn listed(&self) -> impl Iterator<Item = Solution> {
        self.members.iter().map(Packed::unpacked)
    }
}

/// The solutions once a caller has asked for them all. They add nothing to an outcome, so any two are equal.
#[derive(Clone, Debug, Default, Eq)]
pub(crate) struct Unpacked(OnceLock<Vec<Solution>>);

impl PartialEq for Unpacked {
    fn eq(&self, _: &Self) -> bool {
        true
    }
}

/// The value of the objective that the solutions share.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Best {
    pub value: BigRational,
    /// Whether it is certain that no solution is better.
    pub proved: bool,
}

/// What a search found.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Outcome {
    /// Those that were listed, in the order in which their solutions are numbered.
    pub(crate) families: Vec<Family>,
    /// How many families were found, listed or not.
    pub(crate) family_count: u64,
    pub(crate) count: BigUint,
    pub(crate) extent: Extent,
    pub(crate) methods: Vec<Method>,
    /// The leaves of the first method's search, counted only under a limit on work.
    pub(crate) cases: u64,
    /// The simplest reason that there is no solution, where one needs no search.
    pub(crate) obstacle: Option<Obstacle>,
    /// For an objective, if anything was found.
    pub(crate) best: Option<Best>,
    /// Whether it was the room in the list that limited it.
    pub(crate) is_full: bool,
    pub(crate) unpacked: Unpacked,
}

impl Outcome {
    /// The outcome of a search that found nothing.
    pub(crate) fn empty(extent: Extent) -> Self {
        Self {
            families: Vec::new(),
            family_count: 0,
            count: BigUint::ZERO,
            extent,
            methods: Vec::new(),
            cases: 0,
            obstacle: None,
            best: None,
            is_full: false,
            unpacked: Unpacked::default(),
        }
    }

    /// The answer in one word. It is `Unique` or `None` only after a search that finished.
    pub fn status(&self) -> Status {
        match self.extent {
            Extent::Unfinished => Status::Unfinished,
            Extent::Complete if self.count.is_zero() => Status::None,
            Extent::Complete if self.count.is_one() => Status::Unique,
            Extent::Complete | Extent::Limited => Status::Several,
        }
    }

    /// How many solutions were found, or `None` if that is past 2¹²⁸.
    pub fn count(&self) -> Option<u128> {
        u128::try_from(&self.count).ok()
    }

    /// How many families of slides they fall into.
    pub fn families(&self) -> u64 {
        self.family_count
    }

    /// Whether the solutions found are all that there are.
    pub fn is_complete(&self) -> bool {
        self.extent == Extent::Complete
    }

    /// The solutions, in lexicographic order. There are none here if they were only counted.
    ///
    /// They are all unpacked and kept, which takes several times the memory of [`Self::each_solution`].
    pub fn solutions(&self) -> Vec<&Solution> {
        let mut shapes = HashSet::new();
        let mut with_shared_shape = |die: &Die| {
            shapes.insert(die.starting_at(0));
            shapes.get(&die.starting_at(0)).unwrap_or(die).starting_at(die.lowest())
        };
        let shared = |set: Solution| Solution::in_order(set.dice().iter().map(&mut with_shared_shape).collect());
        self.unpacked.0.get_or_init(|| self.each_solution().map(shared).collect()).iter().collect()
    }

    /// The same, one at a time.
    pub fn each_solution(&self) -> impl Iterator<Item = Solution> {
        self.families.iter().flat_map(|family| &family.members).sorted().map(Packed::unpacked)
    }

    /// The same solutions, a family at a time.
    pub(crate) fn listed(&self) -> impl Iterator<Item = Solution> {
        self.families.iter().flat_map(Family::listed)
    }

    /// How many those are.
    pub(crate) fn length(&self) -> usize {
        self.families.iter().map(|family| family.members.len()).sum()
    }

    /// The value of the objective that the solutions share, such as `17` or `-1/16`, if there is an objective and a
    /// solution. It is the best there is unless the search is [unfinished](Status::Unfinished).
    pub fn objective(&self) -> Option<String> {
        self.best.as_ref().map(|best| best.value.to_string())
    }

    /// The methods that ran to the end. Where there are two, they agreed.
    pub fn methods(&self) -> &[Method] {
        &self.methods
    }
}
