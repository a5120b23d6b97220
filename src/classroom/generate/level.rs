//! How hard a puzzle is, by its shortest worked solution.

use std::fmt;
use std::str::FromStr;

use crate::error::{Cause, Error, IntoError, Result, Vocabulary};
use crate::proof::Size;

/// An easy puzzle takes at least this many steps, so that none is seen at a glance.
const EASY_STEPS: usize = 3;
/// The steps and the cases of a medium puzzle. The STEP question takes 10 steps in 2 cases.
const MEDIUM_STEPS: usize = 7;
const MEDIUM_CASES: usize = 4;
/// Cases within cases can still be quick, so a hard puzzle also takes as many steps as the STEP question.
const HARD_STEPS: usize = 10;

/// How hard a puzzle is, by its shortest worked solution.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[non_exhaustive]
pub enum Level {
    /// No split into cases
    Easy,
    /// A split into a few cases
    Medium,
    /// Cases within cases
    Hard,
}

impl Level {
    pub(crate) const ALL: [Self; 3] = [Self::Easy, Self::Medium, Self::Hard];

    /// Nothing for a puzzle that falls between two levels.
    pub(crate) fn of(size: Size) -> Option<Self> {
        match size.depth {
            0 => (size.steps >= EASY_STEPS).then_some(Self::Easy),
            1 => (size.steps >= MEDIUM_STEPS && size.cases <= MEDIUM_CASES).then_some(Self::Medium),
            _ => (size.steps >= HARD_STEPS).then_some(Self::Hard),
        }
    }

    /// The nearest level, for any puzzle. `None` stands for one with no short solution by cases.
    pub(crate) fn nearest(size: Option<Size>) -> Self {
        match size.map(|size| size.depth) {
            Some(0) => Self::Easy,
            Some(1) => Self::Medium,
            _ => Self::Hard,
        }
    }
}

impl fmt::Display for Level {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::Easy => "easy",
            Self::Medium => "medium",
            Self::Hard => "hard",
        })
    }
}

impl FromStr for Level {
    type Err = Error;

    fn from_str(name: &str) -> Result<Self> {
        let found = Self::ALL.into_iter().find(|level| level.to_string() == name);
        found.ok_or_else(|| Cause::UnknownName(Vocabulary::Level, name.to_owned()).error())
    }
}
