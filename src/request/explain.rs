//! A worked solution, or hints towards one.

use crate::budget::Budget;
use crate::error::{Error, Result};
use crate::model::{Ask, Extent, Method, Outcome, Puzzle};
use crate::proof::{self, Misprint};
use crate::report::Report;
use crate::report::document::Line;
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
    let report = match puzzle.ask {
        Ask::One | Ask::All => explain_as_it_stands(puzzle, options, budget),
        Ask::Repair => explain_misprint(puzzle, options, budget),
    };
    report.map_err(|error| if puzzle.name.is_empty() { error } else { error.in_source(&puzzle.name) })
}

fn explain_as_it_stands(puzzle: &Puzzle, options: &ExplainOptions, budget: &Budget) -> Result<Report> {
    let explanation = proof::explain(puzzle, options.method, budget)?;
    match options.hints {
        None => Ok(Report::new(explanation)),
        Some(wanted) => first_hints(puzzle, &explanation.outcome, hints::all(&explanation), wanted),
    }
}

fn explain_misprint(puzzle: &Puzzle, options: &ExplainOptions, budget: &Budget) -> Result<Report> {
    let misprint = Misprint::explain(puzzle, options.method, budget)?;
    match options.hints {
        None => Ok(Report::new(misprint)),
        Some(wanted) => first_hints(puzzle, &misprint.outcome, hints::for_misprint(&misprint), wanted),
    }
}

fn first_hints(puzzle: &Puzzle, outcome: &Outcome, hints: Vec<Line>, wanted: usize) -> Result<Report> {
    if outcome.extent == Extent::Unfinished {
        return Err(Error::out_of_time("working out the hints"));
    }
    Ok(Report::new(Hints::new(puzzle, hints, wanted)))
}
