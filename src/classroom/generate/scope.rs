//! What a search for puzzles will take, and what it gives up first when they run short.
//!
//! A seed deals every table to one kind and level, together with its slides and its mirror image. While each keeps
//! to its own share, no set gives away another that was made from the same seed.

use itertools::Itertools;

use super::kinds;
use super::level::Level;
use super::plan::{PuzzleKind, Slot};
use super::random::Random;
use crate::model::Table;
use crate::proof::Size;

/// The work after which the search for one more puzzle gives up.
const WORK: u64 = 2_000_000_000;
/// A `find-all` table has several solutions, so it could be no other kind's answer and needs no share.
const SHARERS: [PuzzleKind; 4] = [PuzzleKind::Find, PuzzleKind::Impossible, PuzzleKind::Misprint, PuzzleKind::Gaps];

/// The tables that puzzles may be made from.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Share {
    OfLevel,
    OfKind,
    All,
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Levels {
    Just(Level),
    MediumIfCommon,
    Any,
}

/// Why a search gave up.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Shortage {
    NothingNew,
    OtherLevels,
    Work,
}

/// How much a search puts up with before it gives up.
pub(super) struct Patience {
    pub work: u64,
    /// Draws in a row with nothing new.
    pub stale_draws: u32,
    /// Sound puzzles of other levels.
    pub misses: u32,
}

#[derive(Clone, Copy)]
pub(super) struct Scope {
    pub kind: PuzzleKind,
    levels: Levels,
    share: Share,
    pub takes_dull_dice: bool,
}

impl Scope {
    pub(super) fn narrowest((kind, level): Slot) -> Self {
        let share = if SHARERS.contains(&kind) { Share::OfLevel } else { Share::All };
        Self { kind, levels: level.map_or(Levels::MediumIfCommon, Levels::Just), share, takes_dull_dice: false }
    }

    /// The next to try, once `made` puzzles have been found. More tables are no help where the work ran out.
    pub(super) fn widened(self, shortage: Shortage, made: usize) -> Option<Self> {
        match (self.share, self.levels) {
            (Share::OfLevel, _) if shortage != Shortage::Work => Some(Self { share: Share::OfKind, ..self }),
            (Share::OfKind, _) if shortage != Shortage::Work => Some(Self { share: Share::All, ..self }),
            (_, Levels::MediumIfCommon) => Some(Self { levels: Levels::Any, ..Self::narrowest((self.kind, None)) }),
            _ => (shortage == Shortage::NothingNew && made == 0 && !self.takes_dull_dice)
                .then_some(Self { takes_dull_dice: true, ..self }),
        }
    }

    /// Whether a draft that the other has turned down would be turned down again.
    pub(super) fn takes_the_same_as(self, other: Self) -> bool {
        (self.levels, self.takes_dull_dice) == (other.levels, other.takes_dull_dice)
    }

    pub(super) fn takes_any_level(self) -> bool {
        self.levels == Levels::Any
    }

    /// The level of a puzzle with such a proof, if it is wanted.
    pub(super) fn level(self, size: Option<Size>) -> Option<Level> {
        match self.levels {
            Levels::Any => Some(Level::nearest(size)),
            _ => size.and_then(Level::of).filter(|&level| level == self.aim()),
        }
    }

    /// The level to draft for, unless any will do.
    pub(super) fn wanted(self) -> Option<Level> {
        (!self.takes_any_level()).then(|| self.aim())
    }

    fn aim(self) -> Level {
        if let Levels::Just(level) = self.levels { level } else { Level::Medium }
    }

    /// A deck comes to an end by itself, so it is never hurried.
    pub(super) fn patience(self, has_deck: bool) -> Patience {
        let is_last = self.share == Share::All && self.levels != Levels::MediumIfCommon;
        Patience {
            work: if self.levels == Levels::MediumIfCommon && !has_deck { WORK / 3 } else { WORK },
            stale_draws: if self.share == Share::All { 5_000 } else { 1_000 },
            // An easy puzzle is rare, but is quickly told from the rest.
            misses: if is_last { 1_000 } else { 300 } * if self.wanted() == Some(Level::Easy) { 10 } else { 1 },
        }
    }

    /// Whether so many misses in a row show that the dice are too varied for the level.
    pub(super) fn is_scarce_after(self, misses: u32) -> bool {
        match self.wanted() {
            Some(Level::Easy) => misses >= 300,
            Some(Level::Medium) => misses >= 25,
            _ => false,
        }
    }

    /// Draws that no other kind or level has.
    pub(super) fn stream(self, seed: u64) -> Random {
        Random::for_text(seed, &format!("{} {}", self.aim(), self.kind))
    }

    pub(super) fn may_use(self, table: &Table, seed: u64) -> bool {
        if self.share == Share::All {
            return true;
        }
        let written = kinds::outlines(table).map(|rows| rows.iter().map(|(at, ways)| format!("{at}={ways}")).join(" "));
        let mut dealer = Random::for_text(seed, (&written[0]).min(&written[1]));
        dealer.pick(&SHARERS) == Some(&self.kind)
            && (self.share == Share::OfKind || dealer.pick(&Level::ALL) == Some(&self.aim()))
    }
}
