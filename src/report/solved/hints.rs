//! What else a user may want to know about a result: why there is none, and what a default hid.

use num_bigint::BigUint;

use crate::model::{Broken, FaceRange, Method, Outcome, Puzzle, Solution};
use crate::report::words::{counted, number};
use crate::report::{obstacle, rules};

/// Why a finished search found nothing, where no obstacle shows it at a glance.
pub(crate) enum Reason {
    /// Dice with these sides have the table, but each set breaks a rule, as this one does.
    RuledOut {
        sets: u64,
        example: Solution,
        broken: Broken,
    },
    Irreducible,
}

pub(super) fn why_none(puzzle: &Puzzle, outcome: &Outcome, reason: Option<&Reason>) -> String {
    match (&outcome.obstacle, reason) {
        (Some(obstacle), _) => obstacle::in_words(obstacle, puzzle),
        (None, Some(Reason::RuledOut { sets, example, broken })) => {
            let dice = example.compact();
            let broken = rules::broken_in_words(broken, &puzzle.rules);
            match sets {
                1 => format!("only {dice} and its slides have this table, and each breaks a rule (here, {broken})"),
                _ => format!("every set of dice with this table breaks a rule (in {dice}, {broken})"),
            }
        }
        (None, Some(Reason::Irreducible)) => "the table's polynomial has no factors to share among the dice".to_owned(),
        (None, None) if outcome.methods.contains(&Method::Factor) => {
            "no way of sharing out the factors of the table's polynomial makes such dice".to_owned()
        }
        (None, None) => "every case ends in a contradiction".to_owned(),
    }
}

/// A change of rules or table that would change the answer.
pub(crate) enum Hint {
    /// So many more solutions with any sides.
    AnySides(BigUint),
    /// So many solutions with this many dice.
    Dice(usize, BigUint),
    /// So many more solutions with lower faces, among them sets that are no slides of those found.
    LowerFaces(FaceRange, BigUint),
    /// Only so many of the solutions keep to the usual faces.
    UsualFaces(FaceRange, BigUint),
    /// Proportions were tried at only this number of ways.
    OnlyScale(BigUint),
    /// A small change to the table, in words.
    Repair(String),
}

impl Hint {
    pub(super) fn in_words(&self) -> String {
        match self {
            Self::AnySides(more) => format!("{} more with --sides any", number(more)),
            Self::Dice(dice, count) => format!("{} with --dice {dice}", counted(count, "solution")),
            Self::LowerFaces(faces, more) => format!("{} more with --faces {faces}", number(more)),
            Self::UsualFaces(faces, count) => format!("{} with --faces {faces}", counted(count, "solution")),
            Self::OnlyScale(ways) => format!(
                "these proportions were tried only as {} in all; give --sides to try larger dice",
                counted(ways, "way")
            ),
            Self::Repair(change) => change.clone(),
        }
    }
}
