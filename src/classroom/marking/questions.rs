//! The questions that were set, and which of them a sheet code stands for.

use std::collections::HashMap;

use crate::budget::Budget;
use crate::classroom::code;
use crate::classroom::judge::Judge;
use crate::model::{Ask, Puzzle};

/// A puzzle that was set.
#[derive(Clone, Debug)]
pub(crate) struct Question {
    pub puzzle: Puzzle,
    /// The code of its sheet, if it comes from a key.
    pub code: Option<String>,
    /// Who the key says that it was for.
    pub name: String,
}

/// The questions that were set, each with its judge.
pub(super) struct Questions<'a> {
    pub all: &'a [Question],
    pub judges: Vec<Judge<'a>>,
    by_code: HashMap<&'a str, usize>,
}

impl<'a> Questions<'a> {
    pub(super) fn new(all: &'a [Question], budget: &'a Budget) -> Self {
        let by_code = all.iter().zip(0..).filter_map(|(question, place)| Some((question.code.as_deref()?, place)));
        Self {
            all,
            judges: all.iter().map(|question| Judge::new(&question.puzzle, budget)).collect(),
            by_code: by_code.collect(),
        }
    }

    pub(super) fn has_key(&self) -> bool {
        !self.by_code.is_empty()
    }

    pub(super) fn asks(&self, ask: Ask) -> bool {
        self.all.iter().any(|question| question.puzzle.ask == ask)
    }

    pub(super) fn sheet(&self, typed: &str) -> Option<usize> {
        code::readings(typed).find_map(|code| self.by_code.get(code.as_str()).copied())
    }

    pub(super) fn is_code(&self, typed: &str) -> bool {
        self.sheet(typed).is_some()
    }

    pub(super) fn judge_or_first(&self, code: Option<&str>) -> &Judge<'a> {
        &self.judges[code.and_then(|code| self.sheet(code)).unwrap_or(0)]
    }
}
