//! What the reports of solving and explaining, fair or loaded, all say in the same way.

use std::fmt::Display;
use std::io::{self, Write};

use itertools::Itertools;
use num_bigint::BigUint;
use serde::Serialize;
use serde_json::{Value, json};

use crate::model::{Best, Method, Outcome, Puzzle, Rules, Status};
use crate::report::document::{Block, Document, Line, code, line_of, strong};
use crate::report::setting::choose;
use crate::report::words::counted;
use crate::report::{Message, csv, json, rules};

/// A document that so far holds its title and the rules.
pub(crate) fn headed(title: String, rules: &str) -> Document {
    let rules = Block::Paragraph(format!("Rules: {rules}.").into());
    Document { blocks: vec![Block::Heading(1, title.as_str().into()), rules], title }
}

/// The verdict on work that ran out of time, with a clause on how far it came.
pub(crate) fn unfinished(state: &str) -> Line {
    line_of![strong("Unfinished:"), format!(" {state}. Allow longer with "), code(choose("timeout")), "."]
}

/// The length of an unfinished list that lacks some of the solutions found.
pub(crate) fn cut_short(status: Status, count: &BigUint, length: usize) -> Option<usize> {
    (status == Status::Unfinished && *count > length.into()).then_some(length)
}

pub(crate) fn no_time_to_list(count: impl Display) -> Message {
    let found =
        format!("there was no time to list all of the {} found. Allow longer with ", counted(count, "solution"));
    Message::note(line_of![found, choose("timeout"), "."])
}

/// The value of the objective, which is called the best only where that is proved.
pub(crate) fn best(rules: &Rules, outcome: &Outcome) -> Option<Line> {
    let (objective, Best { value, proved }) = rules.objective().zip(outcome.best.as_ref())?;
    let measure = rules::measure_in_words(objective.measure, rules);
    let (most, better) = if objective.is_least { ("least", "lower") } else { ("greatest", "higher") };
    Some(match proved {
        true => line_of![format!("At its {most}, {measure} is "), strong(value.to_string()), "."],
        false => format!("So far, {measure} has come to {value}. It may yet go {better}.").into(),
    })
}

/// The JSON keys of an outcome. Other results flatten this into their own.
#[derive(Serialize)]
pub(crate) struct OutcomeJson<'a, S = json::Listed<'a>> {
    pub status: Status,
    pub count: Value,
    pub complete: bool,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub solutions: Option<S>,
    /// How many those are, where an unfinished search found more.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub listed: Option<usize>,
    /// Only for an objective: `null` if nothing was found.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub objective: Option<Value>,
    pub rules: Value,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub running_sums: Option<Value>,
    pub methods: &'a [Method],
}

impl<'a> OutcomeJson<'a> {
    pub(crate) fn new(puzzle: &'a Puzzle, outcome: &'a Outcome, with_solutions: bool) -> Self {
        Self {
            status: outcome.status(),
            count: json::integer(&outcome.count),
            complete: outcome.is_complete(),
            solutions: with_solutions.then_some(json::Listed(outcome, &puzzle.rules)),
            listed: cut_short(outcome.status(), &outcome.count, outcome.length()).filter(|_| with_solutions),
            objective: puzzle.rules.objective().map(|_| {
                let best = outcome.best.as_ref();
                best.map(|best| json!({"value": json::rational(&best.value), "proved": best.proved})).into()
            }),
            rules: json::rules(puzzle),
            running_sums: json::running_sums(&puzzle.table),
            methods: outcome.methods(),
        }
    }
}

/// The CSV columns of an outcome, which end every row.
pub(crate) struct OutcomeCsv {
    pub source: String,
    pub status: Status,
    pub count: String,
    pub complete: bool,
    pub rules: String,
}

impl OutcomeCsv {
    /// Writes the CSV, with these columns first. Where there are no rows, one blank row carries the outcome.
    pub(crate) fn write<const N: usize>(
        self,
        out: &mut dyn Write,
        header: Option<[&str; N]>,
        rows: impl Iterator<Item = [String; N]>,
    ) -> io::Result<()> {
        let header = header.map(|header| header.into_iter().chain(["source", "status", "count", "complete", "rules"]));
        let shared =
            [csv::inert(&self.source), json::status(self.status), self.count, self.complete.to_string(), self.rules];
        let rows = rows.pad_using(1, |_| std::array::from_fn(|_| String::new()));
        csv::write(out, header)?;
        csv::write(out, rows.map(|cells| cells.into_iter().chain(shared.clone())))
    }
}
