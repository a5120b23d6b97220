//! A worked solution, or hints towards one.

use crate::budget::Budget;
use crate::error::{Error, Result};
use crate::model::{Extent, Method, Puzzle};
use crate::proof;
use crate::report::Report;
use crate::report::proof::hints::{self, Hints};

/// How [`explain`] argues, and how much it gives away.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct ExplainOptions {
    /// The kind of argument. With `None`, the shorter of the two.
    pub method: Option<Method>,
    /// Give only this many hints, as questions, and nothing of the answer.
    pub hints: Option<usize>,
}

/// What `undice explain` prints: a short proof of what the solutions are, which a checker has replayed.
/// Where no short proof is found, the report says that the cases were checked by computer.
///
/// # Errors
/// As [`Puzzle::solve`]; or if the budget ends before any hints are ready.
pub fn explain(puzzle: &Puzzle, options: &ExplainOptions, budget: &Budget) -> Result<Report> {
    let report = explain_as_it_stands(puzzle, options, budget);
    report.map_err(|error| if puzzle.name.is_empty() { error } else { error.in_source(&puzzle.name) })
}

fn explain_as_it_stands(puzzle: &Puzzle, options: &ExplainOptions, budget: &Budget) -> Result<Report> {
    let explanation = proof::explain(puzzle, options.method, budget)?;
    match options.hints {
        None => Ok(Report::new(explanation)),
        Some(_) if explanation.outcome.extent == Extent::Unfinished => Err(Error::out_of_time("working out the hints")),
        Some(wanted) => Ok(Report::new(Hints::new(puzzle, hints::all(&explanation), wanted))),
    }
}
