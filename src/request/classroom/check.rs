//! The `check` request.

use crate::budget::Budget;
use crate::classroom::finding::Finding;
use crate::classroom::judge::Judge;
use crate::error::Result;
use crate::model::Puzzle;
use crate::report::Report;
use crate::report::classroom::checked::Checked;

/// Judges one person's answer, as they typed it. It may come in several parts, such as one for each die.
///
/// The report ends [`Done`](crate::Ending::Done) only if the answer is correct.
///
/// ```
/// use undice::{Budget, Ending, Options, Source};
///
/// let puzzle = Source::like("2d4").puzzle(&Options::new())?;
/// let report = undice::check(&puzzle, &["A: 1 2 2 3, B: 1 3 3 5"], &Budget::unlimited())?;
/// assert_eq!(report.ending(), Ending::Done);
/// # Ok::<(), undice::Error>(())
/// ```
///
/// # Errors
/// If the verdict needs a search that is past undice's limits.
pub fn check(puzzle: &Puzzle, answer: &[&str], budget: &Budget) -> Result<Report> {
    let judgement = Judge::new(puzzle, budget).judge(answer);
    match judgement.finding {
        Finding::Refused(error) => Err(error),
        _ => Ok(Report::new(Checked { puzzle: puzzle.clone(), judgement })),
    }
}
