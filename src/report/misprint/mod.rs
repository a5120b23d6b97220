//! The worked solution for a table with one wrong cell.

use std::io::{self, Write};

use num_bigint::BigInt;
use num_integer::Integer;
use num_traits::{One, Signed, Zero};
use serde_json::json;

use super::hint::Hint;
use super::proof::{self, Styled, VERSION, argument, first_families, heading, proof_json, write_json};
use crate::model::{Die, Extent, Puzzle};
use crate::proof::Misprint;
use crate::report::document::{Block, Document, Line, line_of, strong};
use crate::report::formula::prose;
use crate::report::reading::table;
use crate::report::rule_notes::no_floor_for;
use crate::report::solved::families;
use crate::report::solved::summary::unfinished;
use crate::report::words::{capitalised, counted, listed, multiple_of, number};
use crate::report::{Ending, Message, Present, json, obstacle};
use crate::solve::nearest::Repair;

/// The most suspects, and repairs, that are named.
const MOST_NAMED: usize = 8;

impl Present for Styled<Misprint> {
    fn document(&self) -> Document {
        let mut document = heading("Worked solution", &self.0.puzzle);
        document.blocks.extend([suspects(&self.0), verdict(&self.0)].map(Block::Paragraph));
        for (place, repair) in self.0.repairs.iter().enumerate().take(MOST_NAMED) {
            document.blocks.push(Block::Heading(2, format!("With {}", change(repair)).into()));
            document.blocks.extend(match self.0.argued.get(place) {
                Some(explanation) => [vec![table(&explanation.puzzle)], argument(explanation, self.1)].concat(),
                None => {
                    let found = format!("The computer found {}.", counted(&repair.outcome.count, "solution"));
                    [vec![Block::Paragraph(found.into())], first_families(&self.0.puzzle, &repair.outcome)].concat()
                }
            });
        }
        document
    }

    fn json(&self, out: &mut dyn Write) -> io::Result<()> {
        let repairs = self.0.repairs.iter().enumerate().map(|(place, repair)| {
            let proof = self.0.argued.get(place).map(proof_json).transpose()?;
            Ok(json!({"total": repair.total, "ways": json::integer(&repair.ways), "proof": proof}))
        });
        let repairs = repairs.collect::<serde_json::Result<Vec<_>>>()?;
        let proof = json!({"version": VERSION, "method": "repair", "suspects": self.0.suspects, "repairs": repairs});
        write_json(out, &self.0.puzzle, &self.0.outcome, self.0.length(), proof)
    }

    fn notes(&self) -> Vec<Message> {
        self.0.puzzle.notes().into_iter().chain(no_floor_for(&self.0.puzzle.rules, self.0.outcome.listed())).collect()
    }

    fn first_dice(&self) -> Option<Vec<Die>> {
        families::first_dice(&self.0.outcome, &self.0.puzzle.rules)
    }

    fn ending(&self) -> Ending {
        Ending::of(self.0.outcome.status())
    }
}

/// Hints for finding the wrong cell, and then those for the first repaired table.
pub(super) fn hints_to_repair(_: &Misprint) -> Vec<Hint> {
    Vec::new()
}
pub(super) fn hints(misprint: &Misprint) -> Vec<Hint> {
    let questions = [
        "What do the ways in the table add up to? How many different throws do the dice have?",
        "If just one cell is wrong, by how much is it wrong?",
        "Add up the totals of all the throws. How often is each face counted in that sum, and so which cells could be the wrong one?",
    ];
    questions
        .into_iter()
        .map(Hint::asking)
        .chain(misprint.argued.first().map(proof::hints).unwrap_or_default())
        .collect()
}

fn change(repair: &Repair) -> String {
    format!("{} for total {}", counted(&repair.ways, "way"), repair.total)
}

/// How far the sum and the mean narrow the choice of cell.
fn suspects(misprint: &Misprint) -> Line {
    let puzzle = &misprint.puzzle;
    if let Some(misfit) = puzzle.misfit() {
        return format!("{}. So there are no whole ways to repair.", capitalised(&obstacle::in_words(misfit, puzzle)))
            .into();
    }
    let (Some(throws), true) = (puzzle.rules.ways(), puzzle.table.is_exact()) else {
        return "One cell is wrong, and with gaps in the table the sum of the ways does not tell by how much.".into();
    };
    let sum = puzzle.table.sum().min;
    let start =
        format!("One cell is wrong. The ways add up to {}, and the dice have {} throws", number(&sum), number(&throws));
    let error = BigInt::from(throws.clone()) - BigInt::from(sum);
    if error.is_zero() {
        return format!("{start}. Changing one cell would make these differ.").into();
    }
    let size = format!(
        "{start}, so that cell is {} too {}. ",
        number(error.abs()),
        if error.is_positive() { "small" } else { "big" }
    );
    let which = match misprint.suspects.as_slice() {
        [] => "no total".to_owned(),
        few if few.len() <= MOST_NAMED => format!("total {}", listed(few, "or")),
        many => counted(many.len(), "total"),
    };
    let reach = match puzzle.rules.faces.bounds() {
        Some(_) => "that the faces can make",
        None => "that are no further outside the table than its own length",
    };
    let room = if error.is_negative() { " and that have ways to spare" } else { "" };
    line_of![
        size,
        mean(puzzle, throws.into(), &error),
        format!("Keeping to totals {reach}{room}, this leaves {which}.")
    ]
}

/// A face of a die with n sides is in 1/n of the throws, which fixes the sum of all totals up to a multiple.
fn mean(puzzle: &Puzzle, throws: BigInt, error: &BigInt) -> Line {
    let sides = puzzle.rules.fixed_sides().unwrap_or_default();
    let modulus = sides.into_iter().fold(BigInt::zero(), |gcd, sides| gcd.gcd(&(&throws / sides)));
    if modulus.is_one() {
        return Line::default();
    }
    let sum: BigInt = puzzle.table.rows().iter().map(|(total, cell)| BigInt::from(cell.min.clone()) * total).sum();
    let times = if error.abs().is_one() { String::new() } else { error.abs().to_string() };
    let (sign, kind) = (if error.is_positive() { '+' } else { '−' }, multiple_of(&modulus));
    prose(format!(
        "Adding up the totals of all throws counts each face a multiple of {modulus} times. As printed, total × ways \
         adds up to {sum}, so if the wrong cell is that of total $t$, then ${sum} {sign} {times}t$ is {kind}. "
    ))
}

fn verdict(misprint: &Misprint) -> Line {
    let repairs = misprint.repairs.iter().map(change);
    let found = match misprint.repairs.len() {
        0 => strong("no repair gives any dice"),
        count if count > MOST_NAMED => {
            line_of![strong(format!("{} give dice", counted(count, "repair"))), ", of which the first follow"]
        }
        _ => line_of!["dice can be found only with ", strong(listed(repairs, "or with"))],
    };
    match (misprint.suspects.len(), misprint.repairs.as_slice()) {
        _ if misprint.outcome.extent == Extent::Unfinished => {
            unfinished("the work was stopped before every repair was worked through")
        }
        (0, _) => line_of!["So ", strong("there is no solution"), "."],
        (1, [only]) if misprint.puzzle.table.is_exact() => {
            line_of!["So the table should have ", strong(change(only)), "."]
        }
        (tried, _) => line_of![format!("A computer checked {}, and ", counted(tried, "cell")), found, "."],
    }
}
