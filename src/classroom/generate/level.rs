//! How hard a puzzle is, by its shortest worked solution.

use std::fmt;
use std::str::FromStr;

use crate::error::{Cause, Error, IntoError, Result, Vocabulary};
use crate::proof::Size;

/// An easy puzzle takes at least this many steps, so that none is seen at a glance.
const EASY_STEPS: usize = 3;
/// The least effort of a medium puzzle and of a hard one. The STEP question takes about 150, in 2 cases.
const MEDIUM_EFFORT: u32 = 80;
const HARD_EFFORT: u32 = 180;
/// Large dice take many steps at any level, so a hard puzzle also has this many cases, or cases within cases.
const HARD_CASES: usize = 4;

/// How hard a puzzle is, by the effort that its worked solution takes to follow.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[non_exhaustive]
pub enum Level {
    /// Plain steps, with no split into cases
    Easy,
    /// A few cases, or a trick such as parity
    Medium,
    /// Long work, in many cases
    Hard,
}

impl Level {
    pub(crate) const ALL: [Self; 3] = [Self::Easy, Self::Medium, Self::Hard];

    /// Nothing for a puzzle that is too slight for its level.
    pub(crate) fn of(size: Size) -> Option<Self> {
        Some(Self::nearest(Some(size))).filter(|level| match level {
            Self::Easy => size.steps >= EASY_STEPS,
            Self::Medium | Self::Hard => size.effort >= MEDIUM_EFFORT,
        })
    }

    /// The nearest level, for any puzzle. `None` stands for one with no short solution by cases.
    pub(crate) fn nearest(size: Option<Size>) -> Self {
        match size {
            Some(size) if size.is_easy() => Self::Easy,
            Some(size) if size.effort < HARD_EFFORT || (size.depth < 2 && size.cases < HARD_CASES) => Self::Medium,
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
