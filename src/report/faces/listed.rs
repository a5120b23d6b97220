//! Every pairing of a die.

use std::fmt::Write as _;
use std::io::{self, Write};

use itertools::Itertools;
use serde::{Serialize, Serializer};

use super::{ARITHMETIC, Entry, shown};
use crate::faces::Pairing;
use crate::faces::formula::FoundFormula;
use crate::model::{Die, Extent};
use crate::report::Message;
use crate::report::document::{Block, Document, Line, code, line_of};
use crate::report::setting::{choose, set};
use crate::report::words::{counted, number};
use crate::report::{Ending, Present, json};
use crate::request::Listed;

/// Enough for all the pairings of a d12.
const SHOWN_PAIRS: usize = 70_000;

impl Listed {
    fn summary(&self) -> String {
        let pairings = counted(self.count, "distinct pairing");
        match self.extent {
            Extent::Complete => format!("It has {pairings}."),
            Extent::Limited => format!("It has more than {pairings}."),
            Extent::Unfinished => format!("Unfinished: the time ran out after {pairings}."),
        }
    }

    fn rows(&self, most: usize) -> Block {
        let (has_names, has_formulas) = (self.die == Die::ordinary(6), !self.formulas.is_empty());
        let header = [("Pairs", true), ("Sums", true), ("Name", has_names), ("Opposite x", has_formulas)];
        let row = |(pairing, finding): (Pairing, Option<&FoundFormula>)| {
            let mut row: Vec<Line> = vec![pairing.to_string().into(), pairing.sums().join(", ").into()];
            row.extend(has_names.then(|| pairing.name().unwrap_or_default().into()));
            row.extend(finding.map(|finding| match finding {
                FoundFormula::Formula(formula) => code(formula.as_str()),
                FoundFormula::Ambiguous(..) => "none exists".into(),
                FoundFormula::NotFound | FoundFormula::Unfinished => "none found".into(),
            }));
            row
        };
        Block::Rows {
            header: header.into_iter().filter(|column| column.1).map(|column| column.0.into()).collect(),
            rows: self.pairings().take(most).map(row).collect(),
        }
    }
}

#[derive(Serialize)]
struct Object<'a> {
    count: usize,
    complete: bool,
    #[serde(serialize_with = "entries")]
    pairings: &'a Listed,
}

fn entries<S: Serializer>(listed: &Listed, serializer: S) -> Result<S::Ok, S::Error> {
    serializer.collect_seq(listed.pairings().map(|(pairing, finding)| Entry::new(&pairing, finding)))
}

impl Present for Listed {
    fn document(&self) -> Document {
        let most = SHOWN_PAIRS / (self.die.sides() as usize / 2);
        let mut blocks = vec![shown(&self.die), Block::Paragraph(self.summary().into()), self.rows(most)];
        if self.count > most {
            let shown = format!("Only the first {} are shown. For the rest, use ", number(most));
            blocks.push(Block::Note(line_of![shown, code(set("format", "csv")), "."]));
        }
        if self.formulas.iter().any(|finding| finding.formula().is_some()) {
            blocks.push(Block::Note(format!("Each formula was checked on every face. {ARITHMETIC}").into()));
        }
        Document { title: "Pairings of opposite faces".into(), blocks }
    }

    fn json(&self, out: &mut dyn Write) -> io::Result<()> {
        json::write_line(out, &Object { count: self.count, complete: self.extent == Extent::Complete, pairings: self })
    }

    fn csv(&self) -> Option<String> {
        let mut csv = format!("pairing,face,opposite,sum{}\n", if self.formulas.is_empty() { "" } else { ",formula" });
        for (place, (pairing, finding)) in (1..).zip(self.pairings()) {
            let formula = finding.map(|it| format!(",{}", it.formula().unwrap_or_default())).unwrap_or_default();
            for (low, high) in pairing.pairs() {
                writeln!(csv, "{place},{low},{high},{}{formula}", low + high).ok()?;
            }
        }
        Some(csv)
    }

    fn notes(&self) -> Vec<Message> {
        let advice = match self.extent {
            Extent::Complete => return Vec::new(),
            Extent::Limited if self.is_full => "that is the longest list for a die of this size".into(),
            Extent::Limited => line_of!["raise ", choose("limit"), " for more"],
            Extent::Unfinished => line_of!["allow more time with ", choose("timeout")],
        };
        vec![Message::plain(line_of![format!("the list stops after {}; ", counted(self.count, "pairing")), advice])]
    }

    fn ending(&self) -> Ending {
        if self.extent == Extent::Unfinished { Ending::Unfinished } else { Ending::Done }
    }
}
