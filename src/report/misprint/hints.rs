//! Hints that lead to the wrong cell, and on through the repaired table.

use super::{changes, suspects};
use crate::proof::Misprint;
use crate::proof::misprint::Refutation;
use crate::report::document::{Line, line_of};
use crate::report::hint::Hint;
use crate::report::proof;
use crate::report::words::listed;
use crate::request::ProofStyle;

/// Hints for finding the wrong cell, and then those for the first repaired table.
pub(in crate::report) fn hints(misprint: &Misprint) -> Vec<Hint> {
    [to_the_cell(misprint), misprint.argued.first().map(proof::hints).unwrap_or_default()].concat()
}

/// The hints that end by naming the wrong cell.
pub(in crate::report) fn to_the_cell(misprint: &Misprint) -> Vec<Hint> {
    let stages = suspects::stages(&misprint.puzzle, &misprint.suspects, ProofStyle::Plain).into_iter();
    let narrowing =
        stages.map(|stage| Hint::new(stage.question, format!("{} {}", stage.why, stage.to_do), stage.found));
    let rivals = misprint.rivals.refutations.iter().flat_map(rival);
    narrowing.chain(rivals).chain(last(misprint)).collect()
}

/// Each says which table it is about, as it is not the one that is printed.
fn rival(refutation: &Refutation) -> Vec<Hint> {
    let supposed = changes::supposed(&refutation.changes);
    let hints = proof::hints(&refutation.argued).into_iter().enumerate().map(|(place, hint)| {
        let start = match place {
            0 => format!("Suppose that {supposed}, and start to look for dice. "),
            _ => format!("Still suppose that {supposed}. "),
        };
        Hint { question: line_of![start, hint.question], ..hint }
    });
    hints.collect()
}

fn last(misprint: &Misprint) -> Option<Hint> {
    let Misprint { suspects, rivals, repairs, .. } = misprint;
    if suspects.totals.is_empty() {
        return None;
    }
    let how = match (rivals.by_computer.is_empty(), rivals.refutations.is_empty()) {
        (false, _) => "Try each cell that is left, by looking for dice. This is long work, which a computer did here.",
        (true, false) => "Cross off each change that gave no dice, and see what is left.",
        (true, true) => "Change each cell that is left by the amount that the sum of the ways needs.",
    };
    let answer: Line = match repairs.as_slice() {
        [] => "None of them gives dice, so no change to one cell repairs this table.".into(),
        [only] => format!("The corrected table has {}. Use that table from here on.", changes::repair(only)).into(),
        [first, ..] => format!(
            "There is a choice, such as {}. From here on, use the table with {}.",
            listed(repairs.iter().take(changes::MOST_NAMED).map(changes::repair), "or"),
            changes::repair(first)
        )
        .into(),
    };
    Some(Hint::new("So which cell is wrong, and what does the corrected table have there?", how, answer))
}
