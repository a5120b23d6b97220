//! The result of `solve`.

pub(crate) mod advice;
#[cfg(feature = "cli")]
pub(crate) mod cut;
pub(crate) mod families;
pub(crate) mod summary;

use std::io::{self, Write};

use itertools::Itertools;
use num_bigint::BigUint;
use serde::Serialize;
use serde_json::Value;

pub(crate) use self::summary::OutcomeJson;
use self::summary::{OutcomeCsv, headed, unfinished};
use super::document::{Block, Document, Line, code, line_of, strong};
use super::words::{Nouns, capitalised, counted, number};
use super::{Ending, Present, json, reading, rules};
use crate::model::{Die, Extent, Method, Outcome, Status};
use crate::report::Message;
use crate::report::setting::{choose, set, turn_on};
use crate::request::Solved;

/// The most families that are also written out for AnyDice.
const MOST_FOR_ANYDICE: usize = 4;
/// After more families than this the roll would be missed, so it comes before them.
const MOST_BEFORE_THE_ROLL: usize = 4;

#[derive(Serialize)]
struct SolvedJson<'a> {
    #[serde(flatten)]
    outcome: OutcomeJson<'a>,
    /// How many families of slides the solutions fall into.
    families: u64,
    ordinary: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    reason: Option<String>,
    source: String,
    /// The table as it was read, where a "none" rests on that.
    #[serde(skip_serializing_if = "Option::is_none")]
    table: Option<Value>,
}

fn list_is_full() -> Line {
    line_of!["No more fit in memory. Use ", code(turn_on("count")), " to count them all."]
}

impl Solved {
    fn why_none(&self) -> Option<String> {
        (self.outcome.status() == Status::None)
            .then(|| advice::why_none(&self.puzzle, &self.outcome, self.reason.as_ref()))
    }

    fn verdict(&self) -> Line {
        let Outcome { count, family_count, extent, .. } = &self.outcome;
        if let Some(reason) = self.why_none() {
            let fair = if self.puzzle.rules.is_pack() { "" } else { " with fair dice" };
            return line_of![strong("No solution"), format!("{fair} under these rules: {reason}.")];
        }
        let solutions = counted(count, "solution");
        match extent {
            Extent::Unfinished => {
                unfinished(&format!("the search was stopped with {solutions} found, and there may be more"))
            }
            Extent::Limited if self.outcome.is_full => {
                line_of![strong(format!("More than {solutions}.")), " ", list_is_full()]
            }
            Extent::Limited => line_of![
                strong(format!("More than {solutions}.")),
                " Raise ",
                code(choose("limit")),
                " to find more, or use ",
                code(turn_on("count")),
                " to count them all."
            ],
            Extent::Complete if self.puzzle.settled(&self.outcome).rules.slides_never_end() => line_of![
                strong(solutions),
                ", counting each family of slides once: with no bound on the faces, slides never end."
            ],
            Extent::Complete if self.outcome.status() == Status::Unique => strong("Exactly one solution."),
            Extent::Complete if *count == BigUint::from(*family_count) => strong(format!("{solutions}.")),
            Extent::Complete => {
                line_of![strong(solutions), format!(", in {} of slides.", counted(family_count, "family"))]
            }
        }
    }

    /// What JSON and CSV have no words for.
    fn list_notes(&self) -> impl Iterator<Item = Message> {
        let Outcome { count, is_full, .. } = &self.outcome;
        let stopped = || line_of![format!("the search stopped at {}. ", counted(count, "solution")), list_is_full()];
        let short = summary::cut_short(self.outcome.status(), count, self.outcome.length()).filter(|_| self.lists_all);
        is_full.then(stopped).map(Message::note).into_iter().chain(short.map(|_| summary::no_time_to_list(count)))
    }

    fn cut_note(&self) -> Option<Block> {
        let listed: BigUint = self.outcome.families.iter().map(|family| &family.count).sum();
        let more = (self.outcome.count > listed && !self.count_only).then(|| &self.outcome.count - listed)?;
        if !self.lists_all {
            return Some(families::rest(more));
        }
        let too_many = format!("… and {} more, which are too many to set out here. ", number(more));
        Some(Block::Paragraph(line_of![too_many, code(set("format", "csv")), " holds far more."]))
    }

    fn method_note(&self) -> Option<Block> {
        let checked = match self.puzzle.rules.has_slides() {
            true => "multiplied back and checked against the rules",
            false => "counted again and checked against the rules",
        };
        let note = match (self.outcome.methods(), self.outcome.family_count) {
            ([], 0) => return None,
            ([], _) => format!("Each solution was {checked}."),
            ([Method::Factor], 0) => "The search by factoring ran to the end.".to_owned(),
            ([_], 0) => "The search by cases ran to the end.".to_owned(),
            (_, 0) => "Both methods, factoring and cases, ran to the end and agree.".to_owned(),
            ([Method::Factor], _) => format!("Found by factoring; {checked}."),
            ([_], _) => format!("Found by cases; {checked}."),
            _ => format!("Found by both methods, factoring and cases; {checked}."),
        };
        Some(Block::Note(note.into()))
    }

    fn for_anydice(&self) -> Vec<Block> {
        let families = &self.outcome.families;
        if families.is_empty() || !self.puzzle.rules.has_slides() || self.outcome.family_count > MOST_FOR_ANYDICE as u64
        {
            return Vec::new();
        }
        let rules = self.puzzle.settled(&self.outcome).rules;
        let shown = families.iter().map(|family| family.representative(&rules));
        let program = shown.map(|set| format!("output {}", set.notation())).join("\n");
        vec![Block::Note("To paste into AnyDice:".into()), Block::Verbatim(program)]
    }
}

impl Present for Solved {
    fn document(&self) -> Document {
        let title = format!("{} for {}", capitalised(Nouns::of(self.puzzle.rules.throw()).dice), self.puzzle.name);
        let mut document = headed(title, &rules::in_words(&self.puzzle.rules));
        document.blocks.extend(summary::best(&self.puzzle.rules, &self.outcome).map(Block::Paragraph));
        document.blocks.push(Block::Paragraph(self.verdict()));
        document.blocks.extend(self.as_read());
        let mut roll = advice::ordinary(self.ordinary.as_ref(), &self.puzzle);
        document.blocks.extend(roll.take_if(|_| self.outcome.families.len() > MOST_BEFORE_THE_ROLL));
        document.blocks.extend(families::blocks(&self.outcome, &self.puzzle.settled(&self.outcome).rules));
        document.blocks.extend(self.cut_note());
        document.blocks.extend(roll);
        document.blocks.extend(self.method_note());
        document.blocks.extend(self.for_anydice());
        document
    }

    fn json(&self, out: &mut dyn Write) -> io::Result<()> {
        let outcome = OutcomeJson::new(&self.puzzle, &self.outcome, !self.count_only);
        let families = self.outcome.family_count;
        let table = reading::shown_in_json(&self.puzzle, outcome.status);
        let (reason, source) = (self.why_none(), self.puzzle.name.to_string());
        let ordinary = self.ordinary.as_ref().map(ToString::to_string);
        json::write_line(out, &SolvedJson { outcome, families, ordinary, reason, source, table })
    }

    /// A row for each solution, or one with no dice where none is listed.
    fn write_csv(&self, out: &mut dyn Write, has_header: bool) -> Option<io::Result<()>> {
        let outcome = OutcomeCsv {
            source: self.puzzle.name.to_string(),
            status: self.outcome.status(),
            count: self.outcome.count.to_string(),
            complete: self.outcome.is_complete(),
            rules: rules::in_words(&self.puzzle.rules),
        };
        let header = has_header.then_some([Nouns::of(self.puzzle.rules.throw()).dice]);
        Some(outcome.write(out, header, self.outcome.each_solution().map(|set| [set.notation()])))
    }

    #[cfg(feature = "cli")]
    fn cut(&mut self, allowance: &mut cut::Allowance) {
        allowance.cut(&mut self.outcome);
    }

    fn as_read(&self) -> Vec<Block> {
        reading::shown(&self.puzzle, self.outcome.status())
    }

    fn notes(&self) -> Vec<Message> {
        self.puzzle
            .notes()
            .into_iter()
            .chain(self.list_notes())
            .chain(self.suggestions.iter().map(|it| advice::suggestion(it, &self.puzzle)))
            .collect()
    }

    fn first_dice(&self) -> Option<Vec<Die>> {
        families::first_dice(&self.outcome, &self.puzzle.settled(&self.outcome).rules)
    }

    fn ending(&self) -> Ending {
        Ending::of(self.outcome.status())
    }
}
