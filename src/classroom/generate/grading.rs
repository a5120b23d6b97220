//! Grading a draft by all that its worked solution prints, with the cheapest reasons to drop it first.

use super::kinds::{self, Draft};
use super::level::Level;
use super::plan::PuzzleKind;
use super::scope::Scope;
use crate::budget::Budget;
use crate::error::Result;
use crate::model::Method;
use crate::proof::{self, Misprint, Size};

/// With its rival cells, a misprint of more steps than this is long work without being harder.
const MOST_STEPS: u64 = 40;
/// A proof that takes more work to find is seldom short enough for the level, so another draft is the quicker way.
const MEDIUM_WORK: u64 = 25_000_000;
const HARD_WORK: u64 = 150_000_000;

pub(super) enum Grading {
    /// It breaks its kind's promise, or took too much work.
    Unfit,
    OtherLevel,
    Wanted(Level, Option<Size>),
}

/// Whether the draft is plainly not of the level. This is quicker to tell than whether it keeps its promise.
pub(super) fn is_too_hard(draft: &Draft, scope: Scope, budget: &Budget) -> bool {
    scope.wanted() == Some(Level::Easy) && proof::has_easy_proof(&kinds::answered_puzzle(draft), budget) == Ok(false)
}

pub(super) fn grading(draft: &Draft, scope: Scope, budget: &Budget) -> Result<Grading> {
    let (puzzle, wanted) = (kinds::answered_puzzle(draft), scope.wanted());
    let limited = budget.limited_to(if wanted == Some(Level::Medium) { MEDIUM_WORK } else { HARD_WORK });
    let Ok(mut size) = proof::grade(&puzzle, if wanted.is_some() { &limited } else { budget }) else {
        return Ok(Grading::OtherLevel);
    };
    if scope.kind == PuzzleKind::Misprint {
        // The corrected table must be worth solving at this level, as finding the cell only adds to it.
        if scope.level(size).is_none() {
            return Ok(Grading::OtherLevel);
        }
        let misprint = Misprint::explain(&draft.puzzle, Some(Method::Cases), budget)?;
        if !misprint.outcome.is_complete() || misprint.repairs.len() != 1 || misprint.suspects.leave_some_untried() {
            return Ok(Grading::Unfit);
        }
        if wanted.is_some() && misprint.length().0 > MOST_STEPS {
            return Ok(Grading::OtherLevel);
        }
        size = misprint.size();
    }
    Ok(scope.level(size).map_or(Grading::OtherLevel, |level| Grading::Wanted(level, size)))
}
