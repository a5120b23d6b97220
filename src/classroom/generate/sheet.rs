//! One puzzle of a class set.

use super::level::Level;
use super::plan::PuzzleKind;
use crate::model::{Puzzle, Solution, Table};
use crate::proof::Size;

/// A puzzle that has been proved and graded.
#[derive(Clone, Debug)]
pub struct Sheet {
    pub(crate) code: String,
    pub(crate) name: Option<String>,
    pub(crate) kind: PuzzleKind,
    pub(crate) level: Level,
    /// Nothing if no short solution by cases was found.
    pub(crate) size: Option<Size>,
    pub(crate) puzzle: Puzzle,
    /// One from each slide family.
    pub(crate) answers: Vec<Solution>,
    /// The table of the dice that it was made from, with no misprint or gap.
    pub(crate) source: Table,
}

impl Sheet {
    /// The code that a pupil hands in with their answer.
    pub fn code(&self) -> &str {
        &self.code
    }

    /// Whose sheet it is, if names were given.
    pub fn name(&self) -> Option<&str> {
        self.name.as_deref()
    }

    /// What it asks, and what it promises.
    pub fn kind(&self) -> PuzzleKind {
        self.kind
    }

    /// How hard it is.
    pub fn level(&self) -> Level {
        self.level
    }

    /// The puzzle as it is set, with any misprint or gaps.
    pub fn puzzle(&self) -> &Puzzle {
        &self.puzzle
    }

    /// One solution from each family of slides. An impossible puzzle has none.
    pub fn answers(&self) -> &[Solution] {
        &self.answers
    }
}
