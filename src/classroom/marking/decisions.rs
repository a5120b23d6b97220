//! The teacher's own verdicts, from a column beside the responses.

use super::spelling::lowered;
use super::vocabulary::{CORRECT, WRONG, is_in};
use crate::classroom::finding::{Finding, Judgement};

/// Whether a cell says correct, if it says that or wrong and nothing more.
pub(crate) fn decision(cell: &str) -> Option<bool> {
    let word = lowered(cell.trim_end_matches(['.', '!']));
    [(CORRECT, true), (WRONG, false)].into_iter().find(|(list, _)| is_in(&word, list)).map(|(_, is_correct)| is_correct)
}

pub(super) fn as_written(is_correct: bool) -> &'static str {
    Finding::Decided { is_correct }.verdict().name()
}

/// Where the teacher only agrees, the pupil keeps the feedback that says why.
pub(super) fn overrule(judgement: &mut Judgement, is_correct: bool) {
    let finding = Finding::Decided { is_correct };
    if finding.verdict() != judgement.verdict() {
        (judgement.finding, judgement.likely) = (finding, None);
    }
}
