//! The rules that a solution must obey, and the test of whether a set of dice does.

use std::collections::BTreeSet;
use std::fmt;

use itertools::Itertools;
use num_bigint::BigUint;

use super::{Die, Solution};

/// The sides of one die.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Sides {
    Exactly(u32),
    /// Two or more.
    Any,
}

impl Sides {
    pub(crate) fn exactly(self) -> Option<u32> {
        match self {
            Self::Exactly(sides) => Some(sides),
            Self::Any => None,
        }
    }
}

impl fmt::Display for Sides {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Exactly(sides) => write!(f, "{sides}"),
            Self::Any => write!(f, "any"),
        }
    }
}

/// The numbers allowed on a face, both ends included. It prints as the flag is typed: `1..6`, `0..`.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct FaceRange {
    pub min: Option<i64>,
    pub max: Option<i64>,
}

impl FaceRange {
    pub(crate) fn allows(self, face: i64) -> bool {
        self.min.is_none_or(|min| face >= min) && self.max.is_none_or(|max| face <= max)
    }

    pub(crate) fn bounds(self) -> Option<(i64, i64)> {
        self.min.zip(self.max)
    }

    /// With neither bound, slides never end, and a family counts as one solution.
    pub(crate) fn is_unbounded(self) -> bool {
        self.min.is_none() && self.max.is_none()
    }
}

impl fmt::Display for FaceRange {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}..{}", self.min.iter().format(""), self.max.iter().format(""))
    }
}

/// A die of which some faces, or all, are given. It prints as the flag is typed: `7,?`.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Known {
    /// The faces that are given, if any are.
    pub faces: Option<Die>,
    /// How many more there are.
    pub unknown: u32,
}

impl Known {
    pub(crate) fn sides(&self) -> u32 {
        self.faces.as_ref().map_or(0, Die::sides) + self.unknown
    }

    /// The die, if every face is given.
    pub(crate) fn whole(&self) -> Option<&Die> {
        self.faces.as_ref().filter(|_| self.unknown == 0)
    }

    pub(crate) fn fits(&self, die: &Die) -> bool {
        die.sides() == self.sides()
            && self.faces.iter().flat_map(Die::counts).all(|(face, count)| die.count_of(face) >= count)
    }
}

impl fmt::Display for Known {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let given = self.faces.iter().map(Die::to_string);
        write!(f, "{}", given.chain((0..self.unknown).map(|_| "?".to_owned())).format(","))
    }
}

/// The question that a puzzle asks.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) enum Ask {
    /// Give one solution.
    #[default]
    One,
    /// Give them all.
    All,
    /// Give dice whose table differs in exactly one cell.
    Repair,
}

impl Ask {
    pub(crate) fn name(self) -> &'static str {
        match self {
            Self::One => "one",
            Self::All => "all",
            Self::Repair => "repair",
        }
    }
}

/// The rules with every default filled in.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(crate) struct Rules {
    /// One for each die, ascending. The sides of each known die are among them, as `Exactly`.
    pub sides: Vec<Sides>,
    pub faces: FaceRange,
    /// Each stands for a different die.
    pub known: Vec<Known>,
    pub identical: bool,
    /// No number twice on one die.
    pub distinct: bool,
    /// No number twice on all the dice.
    pub all_distinct: bool,
    pub without: BTreeSet<i64>,
    pub nonstandard: bool,
    pub except: Vec<Solution>,
}

/// A rule that a set of dice breaks.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum Broken {
    DiceCount,
    Sides,
    FaceOutOfRange(i64),
    Without(i64),
    Distinct(i64),
    AllDistinct(i64),
    Identical,
    Known,
    Nonstandard,
    Except,
}

impl Rules {
    /// Dice with these sides and faces, under no other rule.
    pub(crate) fn plain(sides: &[u32], faces: FaceRange) -> Self {
        Self { sides: sides.iter().map(|&sides| Sides::Exactly(sides)).sorted().collect(), faces, ..Self::default() }
    }

    pub(crate) fn dice(&self) -> usize {
        self.sides.len()
    }

    /// The sides of each die, ascending, unless any is left open.
    pub(crate) fn fixed_sides(&self) -> Option<Vec<u32>> {
        self.sides.iter().map(|sides| sides.exactly()).collect()
    }

    /// The product of the sides, unless any is left open.
    pub(crate) fn ways(&self) -> Option<BigUint> {
        self.sides.iter().map(|sides| sides.exactly().map(BigUint::from)).product()
    }

    /// Whether no die may show a number twice.
    pub(crate) fn forbids_repeats(&self) -> bool {
        self.distinct || self.all_distinct
    }

    /// The first rule that these dice break, the most basic first.
    pub(crate) fn broken_by(&self, solution: &Solution) -> Option<Broken> {
        let dice = solution.dice();
        if dice.len() != self.dice() {
            return Some(Broken::DiceCount);
        }
        if !self.allows_sides(dice) {
            return Some(Broken::Sides);
        }
        if let Some(face) =
            dice.iter().flat_map(|die| [die.lowest(), die.highest()]).find(|&face| !self.faces.allows(face))
        {
            return Some(Broken::FaceOutOfRange(face));
        }
        if let Some(&face) = self.without.iter().find(|&&face| dice.iter().any(|die| die.count_of(face) > 0)) {
            return Some(Broken::Without(face));
        }
        if self.distinct
            && let Some((face, _)) = dice.iter().flat_map(Die::counts).find(|&(_, count)| count > 1)
        {
            return Some(Broken::Distinct(face));
        }
        if self.all_distinct
            && let Some(face) = dice.iter().flat_map(Die::faces).duplicates().next()
        {
            return Some(Broken::AllDistinct(face));
        }
        if self.identical && !dice.iter().all_equal() {
            return Some(Broken::Identical);
        }
        if !each_fits_its_own_die(&self.known.iter().collect_vec(), dice) {
            return Some(Broken::Known);
        }
        if self.nonstandard && solution.is_ordinary() {
            return Some(Broken::Nonstandard);
        }
        self.except.contains(solution).then_some(Broken::Except)
    }

    pub(crate) fn allows_sides(&self, dice: &[Die]) -> bool {
        let mut wanted: Vec<u32> = self.sides.iter().filter_map(|sides| sides.exactly()).collect();
        let spare_dice_have_two = dice.iter().all(|die| match wanted.iter().position(|&sides| sides == die.sides()) {
            Some(index) => wanted.swap_remove(index) > 0,
            None => die.sides() >= 2,
        });
        spare_dice_have_two && wanted.is_empty()
    }
}

/// Whether each known die can be matched to a different one of `dice`, by augmenting paths.
pub(crate) fn each_fits_its_own_die(known: &[&Known], dice: &[Die]) -> bool {
    fn seat(guest: usize, known: &[&Known], dice: &[Die], seated: &mut [Option<usize>], tried: &mut [bool]) -> bool {
        (0..dice.len()).any(|index| {
            if tried[index] || !known[guest].fits(&dice[index]) {
                return false;
            }
            tried[index] = true;
            let free = seated[index].is_none_or(|other| seat(other, known, dice, seated, tried));
            if free {
                seated[index] = Some(guest);
            }
            free
        })
    }
    let mut seated = vec![None; if known.is_empty() { 0 } else { dice.len() }];
    (0..known.len()).all(|guest| seat(guest, known, dice, &mut seated, &mut vec![false; dice.len()]))
}
