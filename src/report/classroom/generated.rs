//! What `generate` prints: one puzzle, or the summary of a class set.

use std::io::{self, Write};

use itertools::Itertools;
use num_bigint::BigUint;
use serde_json::{Value, json};

use super::sheets;
use crate::classroom::generate::{Level, PuzzleKind, Sheet};
use crate::model::Solution;
use crate::report::document::{Block, Document};
use crate::report::words::{counted, number};
use crate::report::{Ending, Present, csv, json, rules};

pub(crate) struct Generated {
    /// There is at least one.
    pub sheets: Vec<Sheet>,
    pub names: Vec<String>,
    pub example: Solution,
    pub seed: u64,
    /// The levels that were asked for.
    pub levels: Vec<Level>,
}

impl Generated {
    pub(crate) fn worksheets(&self) -> Document {
        sheets::worksheets(&self.sheets, &self.names, &self.example)
    }

    fn write_objects(&self, out: &mut dyn Write) -> io::Result<()> {
        self.sheets.iter().enumerate().try_for_each(|(place, sheet)| json::write_line(out, &self.object(place, sheet)))
    }

    fn object(&self, place: usize, sheet: &Sheet) -> Value {
        json!({
            "sheet": sheet.code,
            "name": self.names.get(place),
            "kind": sheet.kind.to_string(),
            "level": sheet.level.to_string(),
            "steps": sheet.size.map(|size| size.steps),
            "cases": sheet.size.map(|size| size.cases),
            "seed": json::integer(&BigUint::from(self.seed)),
            "ask": sheet.puzzle.ask.name(),
            "rules": json::rules(&sheet.puzzle.rules),
            "table": json::table(&sheet.puzzle.table),
            "csv": sheets::puzzle_file(&sheet.puzzle),
        })
    }

    fn remarks(&self) -> Vec<String> {
        let other_levels = self
            .sheets
            .iter()
            .map(|sheet| sheet.level)
            .filter(|&level| level != Level::Medium)
            .sorted()
            .dedup()
            .join(" or ");
        let fell_back = self.levels.is_empty() && !other_levels.is_empty();
        let skipped_easy =
            self.levels.contains(&Level::Easy) && self.sheets.iter().any(|sheet| sheet.kind == PuzzleKind::FindAll);
        let notes = [
            fell_back.then(|| format!("note: these rules have too few medium puzzles, so there are {other_levels} ones. To insist, give --level.")),
            skipped_easy.then(|| "note: there is no easy find-all puzzle, so those sheets have the other levels.".to_owned()),
        ];
        notes.into_iter().flatten().collect()
    }
}

/// One puzzle: as CSV its file, and as a document its worksheet.
pub(crate) struct OnePuzzle(pub Generated);

impl Present for OnePuzzle {
    fn document(&self) -> Document {
        self.0.worksheets()
    }

    fn json(&self, out: &mut dyn Write) -> io::Result<()> {
        self.0.write_objects(out)
    }

    fn csv(&self) -> Option<String> {
        self.0.sheets.first().map(|sheet| sheets::puzzle_file(&sheet.puzzle))
    }

    fn notes(&self) -> Vec<String> {
        self.0.remarks()
    }

    fn ending(&self) -> Ending {
        Ending::Done
    }
}

/// What a class set holds.
pub(crate) struct Summary(pub Generated);

impl Present for Summary {
    fn document(&self) -> Document {
        let Generated { sheets, seed, .. } = &self.0;
        let mix = sheets.iter().map(|sheet| (sheet.kind, sheet.level)).sorted().dedup_with_count();
        let mix = mix.map(|(count, (kind, level))| format!("{} {level} {kind}", number(count))).join(", ");
        let lines = vec![
            format!("Made {} with seed {seed}: {mix}.", counted(sheets.len(), "sheet")).into(),
            format!("Rules: {}.", rules::in_words(&sheets[0].puzzle.rules)).into(),
        ];
        Document { title: "A class set".to_owned(), blocks: vec![Block::Lines(lines)] }
    }

    fn json(&self, out: &mut dyn Write) -> io::Result<()> {
        self.0.write_objects(out)
    }

    fn csv(&self) -> Option<String> {
        let row = |(place, sheet): (usize, &Sheet)| {
            let name = self.0.names.get(place).map(|name| csv::inert(name)).unwrap_or_default();
            [sheet.code.clone(), name, sheet.kind.to_string(), sheet.level.to_string()]
        };
        let header = ["sheet", "name", "kind", "level"].map(String::from);
        Some(csv::rows(std::iter::once(header).chain(self.0.sheets.iter().enumerate().map(row))))
    }

    fn notes(&self) -> Vec<String> {
        self.0.remarks()
    }

    fn ending(&self) -> Ending {
        Ending::Done
    }
}
