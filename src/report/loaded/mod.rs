//! The results of `solve --loaded` and `explain --loaded`.

mod explained;
mod factors;
mod obstacle;
mod weights;

use std::io::{self, Write};

use itertools::Itertools;
use serde::Serialize;
use serde_json::Value;

use super::document::{Block, Document, Line, code, line_of, strong};
use super::proof::MOST_ROWS;
use super::solved::families;
use super::words::{counted, die_name, spelt};
use super::{Ending, Present, csv, json, rules};
use crate::model::{Extent, Method, Status};
use crate::report::Message;
use crate::report::setting::{choose, turn_on};
use crate::request::{LoadedPuzzle, Loadings};
use weights::WeightsJson;

#[derive(Serialize)]
struct LoadingsJson<'a> {
    status: Status,
    count: Value,
    complete: bool,
    #[serde(skip_serializing_if = "Option::is_none")]
    solutions: Option<Vec<WeightsJson<'a>>>,
    rules: Value,
    methods: &'static [Method],
    #[serde(skip_serializing_if = "Option::is_none")]
    reason: Option<String>,
    source: String,
}

impl LoadedPuzzle {
    fn rules_in_words(&self) -> String {
        let dice = self.puzzle.rules.dice();
        let noun = if dice == 1 { "die" } else { "dice" };
        let mut clauses = rules::clauses(&self.puzzle.rules);
        clauses[0] = format!("{} loaded {noun}, with any weight from 0 up on each number", spelt(dice));
        clauses.join("; ")
    }

    /// A document that so far holds its title and the rules.
    fn headed(&self, kind: &str) -> Document {
        let title = format!("{kind} for {}", self.puzzle.name);
        let rules = Block::Paragraph(format!("Rules: {}.", self.rules_in_words()).into());
        Document { blocks: vec![Block::Heading(1, title.as_str().into()), rules], title }
    }

    pub(super) fn headed_with_table(&self, kind: &str) -> Document {
        let (mut document, table) = (self.headed(kind), &self.puzzle.table);
        document.blocks.extend((table.rows().len() <= MOST_ROWS).then(|| Block::Sideways(table.clone())));
        document
    }

    pub(super) fn rules_as_json(&self) -> Value {
        let mut rules = json::rules(&self.puzzle.rules);
        (rules["sides"], rules["loaded"]) = (Value::Null, true.into());
        rules
    }

    /// What was assumed in reading the table and the rules.
    pub fn notes(&self) -> Vec<Message> {
        let sides = "sides do not apply to loaded dice, so only the number of dice was taken from them";
        self.puzzle.notes().into_iter().chain(self.ignores_sides.then(|| Message::plain(sides))).collect()
    }
}

impl Loadings {
    fn why_none(&self) -> Option<String> {
        (self.found.status() == Status::None).then(|| match &self.found.impossible {
            Some(impossible) => obstacle::in_words(impossible, &self.question),
            None => "no way of sharing the table's real factors gives dice that obey the rules with no negative weight"
                .to_owned(),
        })
    }

    fn verdict(&self) -> Line {
        if let Some(reason) = self.why_none() {
            return line_of![strong("No solution"), format!(", however the dice are loaded: {reason}.")];
        }
        let solutions = counted(self.found.count, "solution");
        match self.found.extent {
            Extent::Unfinished if self.found.undecided => line_of![
                strong("Unfinished:"),
                format!(" {solutions} found, but a weight is too close to 0 to tell its sign, so there may be more.")
            ],
            Extent::Unfinished => line_of![
                strong("Unfinished:"),
                format!(" time ran out with {solutions} found, and there may be more. Allow longer with "),
                code(choose("timeout")),
                "."
            ],
            Extent::Limited => {
                line_of![
                    strong(format!("More than {solutions}.")),
                    " To count them all, use ",
                    code(line_of!["solve ", turn_on("count")]),
                    "."
                ]
            }
            Extent::Complete if self.found.count == 1 => strong("Exactly one solution."),
            Extent::Complete => strong(format!("{solutions}.")),
        }
    }

    fn as_json(&self) -> LoadingsJson<'_> {
        let solutions = || self.solutions().into_iter().map(|dice| WeightsJson::new(dice, &self.question));
        LoadingsJson {
            status: self.found.status(),
            count: json::integer(&self.found.count.into()),
            complete: self.is_complete(),
            solutions: (!self.count_only).then(|| solutions().collect()),
            rules: self.subject.rules_as_json(),
            methods: if self.is_complete() { &[Method::Factor] } else { &[] },
            reason: self.why_none(),
            source: self.subject.puzzle.name.to_string(),
        }
    }
}

impl Present for Loadings {
    fn document(&self) -> Document {
        let mut document = self.subject.headed("Loaded dice");
        document.blocks.push(Block::Paragraph(self.verdict()));
        document.blocks.extend(weights::blocks(&self.found, self.shown));
        let listed: u64 = self.found.families.iter().take(self.shown).map(|family| family.count).sum();
        if !self.count_only && listed < self.found.count {
            document.blocks.push(families::rest(self.found.count - listed));
        }
        if listed > 0 {
            let note = "Decimals are rounded, but every sign and every 0 is exact. Multiplied back to the table.";
            document.blocks.push(Block::Note(note.into()));
        }
        document
    }

    fn json(&self, out: &mut dyn Write) -> io::Result<()> {
        json::write_line(out, &self.as_json())
    }

    /// A row for each weight that is not zero, or one with no weight where no solution is listed.
    fn csv(&self) -> Option<String> {
        let shared = [
            csv::inert(&self.subject.puzzle.name.to_string()),
            json::status(self.status()),
            self.found.count.to_string(),
            self.is_complete().to_string(),
            self.subject.rules_in_words(),
        ];
        let header = ["solution", "die", "face", "weight", "source", "status", "count", "complete", "rules"];
        let solutions = self.solutions();
        let dice = solutions
            .iter()
            .zip(1..)
            .flat_map(|(dice, place)| dice.iter().enumerate().zip([place].into_iter().cycle()));
        let cells = dice.flat_map(|((index, die), place): (_, u64)| {
            die.weights()
                .map(move |(face, weight)| [place.to_string(), die_name(index), face.to_string(), weight.to_string()])
        });
        let rows = cells.pad_using(1, |_| Default::default()).map(|cells| [&cells[..], &shared].concat());
        Some(csv::rows([header.map(str::to_owned).to_vec()].into_iter().chain(rows)))
    }

    fn notes(&self) -> Vec<Message> {
        self.subject.notes()
    }

    fn ending(&self) -> Ending {
        Ending::of(self.found.status())
    }
}
