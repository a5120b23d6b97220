//! The result of `explain --loaded`: a worked solution, or hints towards it.

use std::io::{self, Write};

use serde::Serialize;
use serde_json::{Value, json};

use super::{Solved, SolvedJson, factors, obstacle, weights};
use crate::report::document::{Block, Document, Line, code, line_of};
use crate::report::{Ending, Present, json};
use crate::solve::loaded::Argument;

/// The version of the JSON form of a proof.
const VERSION: u32 = 1;
/// The most rows of a table that are printed, and the most families when there is no argument.
const MOST_ROWS: usize = 120;
const MOST_FAMILIES: usize = 10;

pub(crate) struct Explained {
    pub solved: Solved,
    /// The argument by factoring, if that is the one to give.
    pub argument: Option<Argument>,
}

#[derive(Serialize)]
struct ExplainedJson<'a> {
    #[serde(flatten)]
    solved: SolvedJson<'a>,
    steps: usize,
    cases: usize,
    proof: Value,
}

impl Explained {
    /// The blocks of each step, with the question that leads to it. There are none if no short argument was found.
    fn steps(&self) -> Vec<(String, Vec<Block>)> {
        match (&self.argument, &self.solved.found.impossible) {
            (Some(argument), _) => factors::steps(&self.solved, argument),
            (None, Some(impossible)) => {
                let steps = obstacle::steps(impossible, &self.solved.question);
                steps.into_iter().map(|(hint, block)| (hint, vec![block])).collect()
            }
            (None, None) => Vec::new(),
        }
    }

    fn headed(&self, kind: &str) -> Document {
        let (mut document, table) = (self.solved.headed(kind), &self.solved.puzzle.table);
        document.blocks.extend((table.rows().len() <= MOST_ROWS).then(|| Block::Sideways(table.clone())));
        document
    }

    /// What the search found, with no pretence that it is a proof.
    fn by_computer(&self) -> Vec<Block> {
        let (solved, found) = (&self.solved, &self.solved.found);
        let admission = "The table's real factors can be shared among the dice in too many ways to check by hand, so they \
                         were checked by computer.";
        let rest = line_of!["For the rest, run ", code("undice solve --loaded"), " with ", code("--all"), "."];
        let blocks = solved.is_complete().then(|| Block::Paragraph(admission.into())).into_iter();
        let blocks = blocks.chain([Block::Paragraph(solved.verdict())]).chain(weights::blocks(found, MOST_FAMILIES));
        blocks.chain((found.families.len() > MOST_FAMILIES).then_some(Block::Paragraph(rest))).collect()
    }

    fn proof(&self) -> Value {
        match (&self.argument, &self.solved.found.impossible) {
            (Some(argument), _) => {
                let ((factors, sharings), stride) = (factors::data(argument), argument.split.stride);
                json!({"version": VERSION, "method": "real-factors", "stride": stride, "factors": factors, "sharings": sharings})
            }
            (None, Some(impossible)) => {
                let reason = obstacle::in_words(impossible, &self.solved.question);
                json!({"version": VERSION, "method": "obstacle", "rule": obstacle::rule(impossible), "reason": reason})
            }
            (None, None) if self.ending() == Ending::Unfinished => json!({"version": VERSION, "method": "unfinished"}),
            (None, None) => json!({"version": VERSION, "method": "computer"}),
        }
    }
}

impl Present for Explained {
    fn document(&self) -> Document {
        let (mut document, steps) = (self.headed("Worked solution"), self.steps());
        if steps.is_empty() {
            document.blocks.extend(self.by_computer());
        }
        document.blocks.extend(steps.into_iter().flat_map(|(_, blocks)| blocks));
        document
    }

    fn json(&self, out: &mut dyn Write) -> io::Result<()> {
        let steps = self.steps().len();
        let cases = self.argument.as_ref().map_or(0, |argument| argument.cases.len()).max(usize::from(steps > 0));
        json::write_line(out, &ExplainedJson { solved: self.solved.as_json(), steps, cases, proof: self.proof() })
    }

    fn notes(&self) -> Vec<String> {
        self.solved.notes()
    }

    fn ending(&self) -> Ending {
        self.solved.ending()
    }
}

/// The first questions that lead to a worked solution, with nothing of the answer.
pub(crate) struct Hints {
    pub explained: Explained,
    pub wanted: usize,
}

impl Hints {
    fn questions(&self) -> Vec<String> {
        self.explained.steps().into_iter().map(|(hint, _)| hint).take(self.wanted).collect()
    }
}

impl Present for Hints {
    fn document(&self) -> Document {
        let mut document = self.explained.headed("Hints");
        document.blocks.push(match self.explained.steps().is_empty() {
            true => {
                Block::Paragraph("There are no hints: no argument was found that is short enough to do by hand.".into())
            }
            false => Block::List { numbered: true, items: self.questions().into_iter().map(Line::from).collect() },
        });
        document
    }

    fn json(&self, out: &mut dyn Write) -> io::Result<()> {
        json::write_line(out, &json!({"hints": self.questions(), "rules": self.explained.solved.rules_as_json()}))
    }

    fn notes(&self) -> Vec<String> {
        self.explained.notes()
    }

    fn ending(&self) -> Ending {
        Ending::Done
    }
}
