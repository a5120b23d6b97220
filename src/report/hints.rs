//! The first hints for a puzzle.

use std::io::{self, Write};

use itertools::Itertools;
use serde_json::json;

use super::document::{Block, Document, line_of, strong};
use super::hint::{Depth, Hint};
use super::setting::leave_out;
use super::words::counted;
use super::{Ending, Message, Present, Report, json, loaded, misprint, proof, render};
use crate::budget::Budget;
use crate::error::{Activity, IntoError, Result};
use crate::model::{Known, Puzzle, Status};
use crate::request::{Attempt, Basis, Explained, Explanation, LoadedExplanation, LoadedPuzzle};

/// The first few hints for a puzzle. It holds no more of the answer than their depth gives.
#[derive(Clone, Debug)]
pub struct Hints {
    subject: Subject,
    given: Vec<Hint>,
    available: usize,
    wanted: usize,
}

#[derive(Clone, Debug)]
enum Subject {
    Fair(Puzzle),
    Loaded(LoadedPuzzle),
}

impl Hints {
    fn new(subject: Subject, all: Vec<Hint>, wanted: usize, depth: Depth) -> Self {
        let available = all.len();
        Self {
            subject,
            given: all.into_iter().take(wanted).map(|hint| hint.cut_to(depth)).collect(),
            available,
            wanted,
        }
    }

    /// The hints, in order. There are fewer than were wanted if the argument has no more.
    pub fn given(&self) -> &[Hint] {
        &self.given
    }

    /// How many the whole argument has.
    pub fn available(&self) -> usize {
        self.available
    }
}

impl Explanation {
    /// The first so many of the questions that lead along the argument.
    ///
    /// # Errors
    /// If the budget ended before the argument was found.
    pub fn hints(&self, wanted: usize) -> Result<Hints> {
        self.hints_at(Depth::Question, wanted)
    }

    /// The same hints, to any depth.
    ///
    /// # Errors
    /// As [`Self::hints`].
    pub fn hints_at(&self, depth: Depth, wanted: usize) -> Result<Hints> {
        let (puzzle, all) = match &self.0 {
            Explained::AsItStands(argued) => (&argued.puzzle, proof::hints(argued)),
            Explained::Misprint(found) => (&found.puzzle, misprint::hints::hints(found)),
        };
        if self.basis() == Basis::Unfinished {
            return Err(puzzle.blame(Activity::Hints.error()));
        }
        Ok(Hints::new(Subject::Fair(puzzle.clone()), all, wanted, depth))
    }

    /// The hints that start from an attempt. For a misprint, it is held to a repaired table: one that it suits, if any.
    pub(crate) fn hints_from(&self, dice: &[Known], depth: Depth, wanted: usize, budget: &Budget) -> Result<Hints> {
        let (puzzle, all) = match &self.0 {
            // These need no attempt: they refuse, or they show that no repair gives dice.
            _ if self.basis() == Basis::Unfinished => return self.hints_at(depth, wanted),
            Explained::Misprint(found) if found.repairs.is_empty() => return self.hints_at(depth, wanted),
            Explained::Misprint(found) => (&found.puzzle, misprint::hints::from_attempt(found, dice, budget)?),
            Explained::AsItStands(argued) => {
                let attempt = Attempt::of(argued, dice.to_vec(), budget)?;
                (&argued.puzzle, proof::from_attempt(argued, &attempt, proof::hints))
            }
        };
        Ok(Hints::new(Subject::Fair(puzzle.clone()), all, wanted, depth))
    }
}

impl LoadedExplanation {
    /// The first so many of the questions that lead along the argument.
    ///
    /// # Errors
    /// If the budget ended before the search did.
    pub fn hints(&self, wanted: usize) -> Result<Hints> {
        self.hints_at(Depth::Question, wanted)
    }

    /// The same hints, to any depth.
    ///
    /// # Errors
    /// As [`Self::hints`].
    pub fn hints_at(&self, depth: Depth, wanted: usize) -> Result<Hints> {
        if self.loadings.status() == Status::Unfinished {
            return Err(Activity::Hints.error());
        }
        Ok(Hints::new(Subject::Loaded(self.loadings.subject.clone()), loaded::hints::hints(self), wanted, depth))
    }
}

impl From<Hints> for Report {
    fn from(hints: Hints) -> Self {
        Self::new(hints)
    }
}

/// The whole hint on one line.
fn whole(hint: &Hint) -> String {
    let parts = [Some(hint.question().line), hint.how.clone(), hint.answer.clone()].into_iter().flatten();
    let dice =
        (!hint.dice.is_empty()).then(|| format!("So far, {}.", hint.dice.iter().map(render::filling).join("; ")));
    parts.map(|part| render::plain_line(&part)).chain(dice).join(" ")
}

/// Questions alone, as one list after what the first takes for granted.
fn listed(hints: &[Hint]) -> Vec<Block> {
    let Some((first, rest)) = hints.split_first() else { return Vec::new() };
    let items = std::iter::once(first.question.clone()).chain(rest.iter().map(|hint| hint.question().line)).collect();
    first.preface.iter().cloned().map(Block::Paragraph).chain([Block::List { numbered: true, items }]).collect()
}

/// A deeper hint under its number, after anything that it takes for granted.
fn laid_out((place, hint): (usize, &Hint)) -> Vec<Block> {
    let parts = [("How:", &hint.how), ("Answer:", &hint.answer)].into_iter();
    let parts = parts.filter_map(|(name, part)| Some(line_of![strong(name), " ", part.clone()?]));
    let label = line_of![strong(format!("{place}.")), " ", hint.question.clone()];
    let dice = (!hint.dice.is_empty()).then(|| Block::Filling(hint.dice.clone()));
    let own = Block::Case { label, body: std::iter::once(Block::Lines(parts.collect())).chain(dice).collect() };
    hint.preface.iter().cloned().map(Block::Paragraph).chain([own]).collect()
}

impl Present for Hints {
    fn document(&self) -> Document {
        let mut document = match &self.subject {
            Subject::Fair(puzzle) => proof::heading("Hints", puzzle),
            Subject::Loaded(puzzle) => puzzle.headed_with_table("Hints"),
        };
        let none = "There are no hints: no argument was found that is short enough to do by hand.";
        document.blocks.extend((self.available == 0).then(|| Block::Paragraph(none.into())));
        document.blocks.extend(match self.given.iter().all(|hint| hint.how.is_none()) {
            true => listed(&self.given),
            false => (1..).zip(&self.given).flat_map(laid_out).collect(),
        });
        document
    }

    fn json(&self, out: &mut dyn Write) -> io::Result<()> {
        let hints = self.given().iter().map(whole).collect_vec();
        let rules = match &self.subject {
            Subject::Fair(puzzle) => json::rules(puzzle),
            Subject::Loaded(puzzle) => puzzle.rules_as_json(),
        };
        json::write_line(out, &json!({"hints": hints, "rules": rules}))
    }

    fn notes(&self) -> Vec<Message> {
        let all = format!("that is all ({}); leave out ", counted(self.available(), "hint"));
        let short = (self.available() < self.wanted)
            .then(|| Message::note(line_of![all, leave_out("hints"), " for the solution"]));
        match &self.subject {
            Subject::Fair(puzzle) => puzzle.notes().into_iter().chain(short).collect(),
            Subject::Loaded(puzzle) => puzzle.notes(),
        }
    }

    /// Any other ending would tell whether there is a solution.
    fn ending(&self) -> Ending {
        Ending::Done
    }
}
