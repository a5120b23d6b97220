//! Reading an answer as people type it.
//!
//! An answer has many possible readings. A reading is *plain* if the writer's own punctuation gives it,
//! and otherwise a *guess*. A guess is taken only if it has the right table, which does not happen by
//! chance. So no one is marked wrong on a guess: with no plain reading, the answer is unreadable.

mod candidates;
mod cells;
mod claim;
mod grouping;
mod labels;
mod lists;
mod mangled;
mod polynomial;
#[cfg(test)]
mod tests;
mod tokens;

pub(crate) use cells::{Manner, StatedCell};

use self::candidates::Chooser;
use self::claim::Claim;
use self::tokens::Token;
use crate::model::{Ask, Puzzle, Solution};

/// Room for two of the largest dice, written out.
const MOST_BYTES: usize = 2 << 20;

/// What an answer says.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum Reading {
    Blank,
    Unreadable(Doubt),
    Impossible,
    /// Sets of dice, cells of the table, or both.
    Given {
        sets: Vec<Solution>,
        cells: Vec<StatedCell>,
    },
}

/// Why an answer could not be read.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Doubt {
    NoDice,
    /// There are numbers, but no telling which are the faces of which die.
    Faces,
    /// It gives dice, and also denies them or says that there are none.
    TwoWays,
    Date,
    RoundedNumber,
    SpreadsheetError,
}

/// Reads the parts of one answer. `is_right` says whether a set of dice has the table that is asked for.
pub(crate) fn read(parts: &[&str], puzzle: &Puzzle, is_right: &dyn Fn(&Solution) -> bool) -> Reading {
    if parts.iter().map(|part| part.len()).sum::<usize>() > MOST_BYTES {
        return Reading::Unreadable(Doubt::Faces);
    }
    let text = tokens::plain_text(parts);
    let typed = labels::with_ordinary_dice_spelt_out(&tokens::tokens(&text));
    if typed.iter().all(|token| token.ends_line()) {
        return Reading::Blank;
    }
    if let Some(doubt) = mangled::damage(&typed) {
        return Reading::Unreadable(doubt);
    }
    let unlabelled = labels::without_labels(&typed);
    let takes_cells = puzzle.ask == Ask::Repair || !puzzle.table.is_exact();
    let (tokens, mut cells) =
        if takes_cells { cells::take_cells(&unlabelled) } else { (unlabelled.clone(), Vec::new()) };
    let choose = |tokens: &[Token]| Chooser::new(puzzle, is_right).choose(parts, &labels::without_counts(tokens));
    let mut choice = choose(&tokens);
    // In `total 8: 1,4,5` what looks like a cell is the start of a die.
    if !cells.is_empty()
        && !choice.as_ref().is_some_and(|choice| choice.is_right)
        && let Some(right) = choose(&unlabelled).filter(|choice| choice.is_right)
    {
        (choice, cells) = (Some(right), Vec::new());
    }
    let may_lack_a_face = cells.iter().any(|cell| !cell.is_certain);
    let choice = choice.filter(|choice| choice.is_whole || choice.is_right || !may_lack_a_face);
    let claim = claim::claim(&typed);
    match choice {
        Some(_) if claim::denies_a_list(&tokens) && claim != Claim::Impossible => Reading::Unreadable(Doubt::TwoWays),
        Some(choice) if claim == Claim::Nothing => Reading::Given { sets: choice.sets, cells },
        // The table of a misprint is impossible as printed, and the dice repair it.
        Some(choice) if puzzle.ask == Ask::Repair && choice.is_whole => Reading::Given { sets: choice.sets, cells },
        Some(choice) if choice.is_right || choice.is_whole && !claim::is_argued(&typed) => {
            Reading::Unreadable(Doubt::TwoWays)
        }
        None if !cells.is_empty() && !has_list(&tokens) && (claim == Claim::Nothing || puzzle.ask == Ask::Repair) => {
            Reading::Given { sets: Vec::new(), cells }
        }
        _ if claim == Claim::Impossible && (claim::is_argued(&typed) || !has_long_list(&tokens)) => Reading::Impossible,
        _ if has_list(&tokens) => Reading::Unreadable(Doubt::Faces),
        _ => Reading::Unreadable(Doubt::NoDice),
    }
}

fn has_list(tokens: &[Token]) -> bool {
    tokens.iter().filter(|token| token.is_digits()).map(|token| token.text.len()).sum::<usize>() > 2
}

fn has_long_list(tokens: &[Token]) -> bool {
    tokens.iter().filter(|token| token.is_digits()).count() > 7
}
