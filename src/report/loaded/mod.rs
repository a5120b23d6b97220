//! The results of `solve --loaded` and `explain --loaded`.

mod explained;
mod factors;
pub(super) mod hints;
mod notation;
mod obstacle;
mod weights;

use std::io::{self, Write};

use serde::Serialize;
use serde_json::Value;

use super::document::{Block, Document, Line, code, command, line_of, strong};
use super::reading::{self, MOST_ROWS};
use super::solved::summary::{OutcomeCsv, OutcomeJson, cut_short, headed, no_time_to_list, unfinished};
use super::solved::{advice, families};
use super::words::{counted, die_name, spelt};
use super::{Ending, Present, json, rules};
use crate::model::{Extent, Method, Status};
use crate::report::Message;
use crate::report::setting::turn_on;
use crate::request::{Among, LoadedPuzzle, Loadings};
use weights::WeightsJson;

#[derive(Serialize)]
struct LoadingsJson<'a> {
    #[serde(flatten)]
    outcome: OutcomeJson<'a, Listed<'a>>,
    ordinary: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    reason: Option<String>,
    source: String,
    #[serde(skip_serializing_if = "Option::is_none")]
    table: Option<Value>,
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
        headed(format!("{kind} for {}", self.puzzle.name), &self.rules_in_words())
    }

    pub(super) fn headed_with_table(&self, kind: &str) -> Document {
        let (mut document, table) = (self.headed(kind), &self.puzzle.table);
        document.blocks.extend(
            (table.rows().len() <= MOST_ROWS).then(|| Block::Sideways(table.clone(), crate::model::Throw::SUM)),
        );
        document
    }

    pub(super) fn rules_as_json(&self) -> Value {
        let mut rules = json::rules(&self.puzzle);
        (rules["sides"], rules["loaded"]) = (Value::Null, true.into());
        rules
    }

    /// What was assumed in reading the table and the rules.
    pub fn notes(&self) -> Vec<Message> {
        let sides = "sides do not apply to loaded dice, so only the number of dice was taken from them";
        let notes = self.puzzle.notes_among(Among::Loadings);
        notes.into_iter().chain(self.ignores_sides.then(|| Message::plain(sides))).collect()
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
            Extent::Unfinished => unfinished(&format!("time ran out with {solutions} found, and there may be more")),
            Extent::Limited => {
                line_of![
                    strong(format!("More than {solutions}.")),
                    " To count them all, use ",
                    code(command("solve", Some(turn_on("count")))),
                    "."
                ]
            }
            Extent::Complete if self.found.count == 1 => strong("Exactly one solution."),
            Extent::Complete => strong(format!("{solutions}.")),
        }
    }

    fn cut_short(&self) -> Option<usize> {
        let length = self.found.families.iter().map(|family| family.members.len()).sum();
        cut_short(self.status(), &self.found.count.into(), length)
            .filter(|_| !self.count_only && self.shown == usize::MAX)
    }

    fn as_json(&self) -> LoadingsJson<'_> {
        let outcome = OutcomeJson {
            objective: None,
            status: self.found.status(),
            count: json::integer(&self.found.count.into()),
            complete: self.is_complete(),
            solutions: (!self.count_only).then_some(Listed(self)),
            listed: self.cut_short(),
            rules: self.subject.rules_as_json(),
            running_sums: None,
            methods: if self.is_complete() { &[Method::Factor] } else { &[] },
        };
        let puzzle = &self.subject.puzzle;
        let table = reading::shown_in_json(puzzle, self.status());
        let ordinary = self.ordinary.as_ref().map(ToString::to_string);
        LoadingsJson { outcome, ordinary, reason: self.why_none(), source: puzzle.name.to_string(), table }
    }
}

/// The solutions, each spelt out only as it is written.
struct Listed<'a>(&'a Loadings);

impl Serialize for Listed<'_> {
    fn serialize<S: serde::Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_seq(self.0.solutions().into_iter().map(|dice| WeightsJson::new(dice, &self.0.question)))
    }
}

impl Present for Loadings {
    #[cfg(feature = "cli")]
    fn cut(&mut self, allowance: &mut super::solved::cut::Allowance) {
        allowance
            .cut_loaded(&mut self.found, self.question.highest_face.abs_diff(self.question.lowest_face).min(1000) + 1);
    }

    fn document(&self) -> Document {
        let mut document = self.subject.headed("Loaded dice");
        document.blocks.push(Block::Paragraph(self.verdict()));
        document.blocks.extend(self.as_read());
        document.blocks.extend(weights::blocks(&self.found, self.shown));
        let listed: u64 = self.found.families.iter().take(self.shown).map(|family| family.count).sum();
        if !self.count_only && listed < self.found.count {
            document.blocks.push(families::rest(self.found.count - listed));
        }
        document.blocks.extend(advice::ordinary(self.ordinary.as_ref(), &self.subject.puzzle));
        document.blocks.extend((listed > 0).then(|| Block::Note("Multiplied back to the table.".into())));
        document
    }

    fn json(&self, out: &mut dyn Write) -> io::Result<()> {
        json::write_line(out, &self.as_json())
    }

    /// A row for each weight that is not zero, or one with no weight where no solution is listed.
    fn write_csv(&self, out: &mut dyn Write, has_header: bool) -> Option<io::Result<()>> {
        let outcome = OutcomeCsv {
            source: self.subject.puzzle.name.to_string(),
            status: self.status(),
            count: self.found.count.to_string(),
            complete: self.is_complete(),
            rules: self.subject.rules_in_words(),
        };
        let solutions = self.found.families.iter().flat_map(weights::numbered).collect::<Vec<_>>();
        let dice =
            (1u64..).zip(&solutions).flat_map(|(place, dice)| dice.iter().enumerate().map(move |die| (place, die)));
        let rows = dice.flat_map(|(place, (index, die))| {
            die.weights()
                .map(move |(face, weight)| [place.to_string(), die_name(index), face.to_string(), weight.to_string()])
        });
        Some(outcome.write(out, has_header.then_some(["solution", "die", "face", "weight"]), rows))
    }

    fn as_read(&self) -> Vec<Block> {
        reading::shown(&self.subject.puzzle, self.status())
    }

    fn notes(&self) -> Vec<Message> {
        let cut = self.cut_short().map(|_| no_time_to_list(self.found.count));
        self.subject.notes().into_iter().chain(cut).collect()
    }

    fn ending(&self) -> Ending {
        Ending::of(self.found.status())
    }
}
