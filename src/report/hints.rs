//! The first hints for a puzzle.

use std::io::{self, Write};

use itertools::Itertools;
use serde_json::json;

use super::document::{Block, Document, Line, line_of};
use super::hint::{Depth, Hint};
use super::setting::leave_out;
use super::words::counted;
use super::{Ending, Message, Present, Report, json, loaded, misprint, proof, render};
use crate::error::{Activity, IntoError, Result};
use crate::model::Puzzle;
use crate::request::{Basis, Explained, Explanation, LoadedExplanation, LoadedPuzzle};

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
            Explained::Misprint(found) => (&found.puzzle, misprint::hints(found)),
        };
        if self.basis() == Basis::Unfinished {
            return Err(puzzle.blame(Activity::Hints.error()));
        }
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
        if self.loadings.status() == crate::model::Status::Unfinished {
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

fn whole(hint: &Hint) -> Line {
    hint.how.iter().chain(&hint.answer).fold(hint.question.clone(), |line, more| line_of![line, " ", more.clone()])
}

impl Present for Hints {
    fn document(&self) -> Document {
        let list = Block::List { numbered: true, items: self.given().iter().map(whole).collect() };
        let none = "There are no hints: no argument was found that is short enough to do by hand.";
        let (mut document, body) = match &self.subject {
            Subject::Fair(puzzle) => (proof::heading("Hints", puzzle), (!self.given().is_empty()).then_some(list)),
            Subject::Loaded(puzzle) if self.available() > 0 => (puzzle.headed_with_table("Hints"), Some(list)),
            Subject::Loaded(puzzle) => (puzzle.headed_with_table("Hints"), Some(Block::Paragraph(none.into()))),
        };
        document.blocks.extend(body);
        document
    }

    fn json(&self, out: &mut dyn Write) -> io::Result<()> {
        let hints = self.given().iter().map(|hint| render::plain_line(&whole(hint))).collect_vec();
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
