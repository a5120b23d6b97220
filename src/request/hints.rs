//! The first hints for a puzzle.

use super::loaded_puzzle::LoadedPuzzle;
use crate::model::Puzzle;
use crate::proof::Hint;

/// The first few hints for a puzzle. It holds nothing of the answer, so no format can leak it.
#[derive(Clone, Debug)]
pub struct Hints {
    pub(crate) subject: Subject,
    given: Vec<Hint>,
    available: usize,
    pub(crate) wanted: usize,
}

#[derive(Clone, Debug)]
pub(crate) enum Subject {
    Fair(Puzzle),
    Loaded(LoadedPuzzle),
}

impl Hints {
    pub(super) fn new(subject: Subject, mut all: Vec<Hint>, wanted: usize) -> Self {
        let available = all.len();
        all.truncate(wanted);
        Self { subject, given: all, available, wanted }
    }

    /// The hints, in order. There are fewer than were wanted if the argument has no more.
    pub fn given(&self) -> &[Hint] {
        &self.given
    }

    /// How many the whole argument has.
    pub fn available(&self) -> usize {
        self.available
    }
}
