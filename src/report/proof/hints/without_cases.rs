//! Hints where there is no proof to follow: a reason at a glance, or only a search.

use crate::model::{Obstacle, Outcome, Puzzle};
use crate::report::document::{Line, line_of};
use crate::report::hint::Hint;
use crate::report::proof::conclusion::labels;
use crate::report::words::{counted, number};

/// The most families that an answer names.
const MOST_NAMED: usize = 10;

/// The hints towards a reason for there being no solution, which is their `answer`.
pub(in crate::report) fn to_obstacle(puzzle: &Puzzle, obstacle: &Obstacle, answer: Line) -> Vec<Hint> {
    let throws = puzzle.rules.ways().map(|throws| {
        let how = "Every face of one die can land with every face of another, so multiply their sides.";
        Hint::new("How many different throws do the dice have?", how, format!("They have {}.", number(throws)))
    });
    let (first, question, how) = match obstacle {
        Obstacle::WrongSum { .. } | Obstacle::NoSides => (
            throws,
            "What do the ways in the table add up to? Could dice like these have that many throws?",
            "Each throw makes one total, and is counted once in the table.",
        ),
        Obstacle::Indivisible { .. } | Obstacle::NoCountRoundsTo { .. } => (
            throws,
            "How many of the throws would each total need?",
            "Multiply each total's share by the number of throws, and see whether that can be a whole number.",
        ),
        Obstacle::TotalTooLow { .. } | Obstacle::TotalTooHigh { .. } => (
            None,
            "What are the lowest and highest totals that these dice could make? How do they compare with the table?",
            "Put the smallest face allowed on every die and add. Then do the same with the largest.",
        ),
    };
    first.into_iter().chain([Hint::new(question, how, answer)]).collect()
}

/// One hint, which admits that there is nothing to follow. Its `answer` is what the search found.
pub(in crate::report) fn to_search(puzzle: &Puzzle, outcome: &Outcome, answer: Line) -> Vec<Hint> {
    let (lowest, highest) = puzzle.table.extremes();
    let question = format!(
        "No short argument was found for this table, so there are no hints for each step. To explore it, which faces \
         could make its lowest total, {lowest}, and its highest, {highest}?"
    );
    let how = "The ways that some faces make together are the numbers of those faces multiplied. Work inwards from one \
               end, a total at a time, and try each choice in turn.";
    vec![Hint::new(question, how, line_of![answer, solutions(puzzle, outcome, true)])]
}

/// The solutions, as sentences to follow another, and with their numbers if these are `solve`'s.
pub(super) fn solutions(puzzle: &Puzzle, outcome: &Outcome, is_numbered: bool) -> String {
    let each = outcome.families.iter().zip(labels(outcome)).take(MOST_NAMED).map(|(family, label)| {
        let label = match outcome.family_count {
            _ if is_numbered && outcome.count > 1u32.into() => label + ":",
            1 => "The dice are".to_owned(),
            _ => "The dice may be".to_owned(),
        };
        let slides = Some(&family.count - 1u32).filter(|slides| *slides > 0u32.into());
        let slides = slides.map(|slides| format!(", and {} of those", counted(slides, "slide")));
        format!(" {label} {}{}.", family.representative(&puzzle.rules).compact(), slides.unwrap_or_default())
    });
    let more = if outcome.family_count > MOST_NAMED as u64 { " There are more." } else { "" };
    each.collect::<String>() + more
}
