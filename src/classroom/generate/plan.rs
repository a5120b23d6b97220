//! Sharing the kinds and levels that were asked for among the sheets.

use std::fmt;
use std::str::FromStr;

use itertools::Itertools;

use super::Level;
use super::random::Random;
use crate::error::{Cause, Error, GenerateFault, IntoError, Result, Vocabulary};
use crate::model::Ask;
use crate::order::Ordered;

/// What a generated puzzle asks, and what it promises.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[non_exhaustive]
pub enum PuzzleKind {
    /// Find the dice: there is one solution
    Find,
    /// Find them all: there are several that are not slides of each other
    FindAll,
    /// Worded as find is, but there is no solution
    Impossible,
    /// One cell is wrong, and there is one way to repair it
    Misprint,
    /// Some cells are hidden, and there is still one solution
    Gaps,
}

impl PuzzleKind {
    pub(crate) const ALL: [Self; 5] = [Self::Find, Self::FindAll, Self::Impossible, Self::Misprint, Self::Gaps];

    pub(crate) fn ask(self) -> Ask {
        match self {
            Self::Find | Self::Impossible | Self::Gaps => Ask::One,
            Self::FindAll => Ask::All,
            Self::Misprint => Ask::Repair,
        }
    }

    /// The plainest kind that asks this.
    pub(crate) fn asking(ask: Ask) -> Self {
        Self::ALL.into_iter().find(|kind| kind.ask() == ask).unwrap_or(Self::Find)
    }

    /// Several solutions can only be told apart by a split into cases.
    pub(crate) fn comes_in(self, level: Level) -> bool {
        (self, level) != (Self::FindAll, Level::Easy)
    }
}

impl fmt::Display for PuzzleKind {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::Find => "find",
            Self::FindAll => "find-all",
            Self::Impossible => "impossible",
            Self::Misprint => "misprint",
            Self::Gaps => "gaps",
        })
    }
}

impl FromStr for PuzzleKind {
    type Err = Error;

    fn from_str(name: &str) -> Result<Self> {
        let found = Self::ALL.into_iter().find(|kind| kind.to_string() == name);
        found.ok_or_else(|| Cause::UnknownName(Vocabulary::Kind, name.to_owned()).error())
    }
}

/// What one sheet is to be. It has no level if none was asked for.
pub(super) type Slot = (PuzzleKind, Option<Level>);

/// A slot for each sheet, in random order. The kinds are shared evenly, and so are the levels within
/// each kind; one that is listed twice gets a double share.
pub(super) fn slots(kinds: &[PuzzleKind], levels: &[Level], count: usize, random: &mut Random) -> Result<Vec<Slot>> {
    let (mut kinds, mut levels) = (kinds.to_vec(), levels.to_vec());
    random.shuffle(&mut kinds);
    random.shuffle(&mut levels);
    let levels_of = |kind: PuzzleKind| levels.iter().copied().filter(|&level| kind.comes_in(level)).collect_vec();
    if !levels.is_empty() && kinds.iter().any(|&kind| levels_of(kind).is_empty()) {
        return Err(GenerateFault::EasyFindAll.error());
    }
    // Taken kind by kind, the sheets go round the levels in turn.
    let places = (0..count).map(|sheet| sheet % kinds.len()).ordered();
    let slot = |(turn, place): (usize, usize)| {
        let levels = levels_of(kinds[place]);
        (kinds[place], turn.checked_rem(levels.len()).map(|turn| levels[turn]))
    };
    let mut slots = places.enumerate().map(slot).collect_vec();
    random.shuffle(&mut slots);
    Ok(slots)
}
