//! One pairing, or the reason that equal sums are impossible.

use std::io::{self, Write};

use itertools::{Itertools, MinMaxResult};
use serde_json::json;

use super::{ARITHMETIC, Entry, shown, why_no_formula};
use crate::faces::Imbalance;
use crate::faces::formula::FoundFormula;
use crate::report::Message;
use crate::report::document::{Block, Document, Line, code, line_of};
use crate::report::setting::{leave_out, set};
use crate::report::words::{counted, listed, number};
use crate::report::{Ending, Present, json};
use crate::request::{Chosen, Unbalanced};

const TITLE: &str = "Opposite faces";
const CSV_HEADER: &str = "face,opposite,sum";
const SHOWN_PAIRS: usize = 500;

impl Chosen {
    fn pairs(&self) -> Vec<Block> {
        let pairs = self.pairing.pairs();
        let row = |&(low, high): &(i64, i64)| [low, high, low + high].map(|number| number.to_string().into()).into();
        let header = ["Face", "Opposite", "Sum"].map(Line::from).into();
        let mut blocks = vec![Block::Rows { header, rows: pairs.iter().take(SHOWN_PAIRS).map(row).collect() }];
        if pairs.len() > SHOWN_PAIRS {
            let shown = format!("The first {SHOWN_PAIRS} of {} pairs. For them all, use ", number(pairs.len()));
            blocks.push(Block::Note(line_of![shown, code(set("format", "csv")), "."]));
        }
        blocks
    }

    fn summary(&self) -> String {
        let name = self.pairing.name().map(|name| format!("This pairing is called {name}. ")).unwrap_or_default();
        name + &match self.pairing.sums().minmax() {
            MinMaxResult::MinMax(least, most) if least < most && self.is_default => {
                format!(
                    "Equal sums are impossible. These run from {least} to {most}, which is as close as they can be."
                )
            }
            MinMaxResult::MinMax(least, most) if least < most => format!("The sums run from {least} to {most}."),
            _ => format!("Opposite faces add up to {}.", self.die.lowest() + self.pairing.pairs()[0].1),
        }
    }

    fn answer(&self, face: i64) -> String {
        match self.pairing.opposite(face).as_slice() {
            [only] => format!("Opposite {face} is {only}."),
            several => format!("Opposite {face} is {}, since it is on more than one face.", listed(several, "or")),
        }
    }
}

fn formula(finding: &FoundFormula) -> Vec<Line> {
    let Some(formula) = finding.formula() else { return why_no_formula(finding).into_iter().map_into().collect() };
    let arithmetic = formula.contains(['/', '%']).then(|| ARITHMETIC.into());
    std::iter::once(line_of!["Opposite x is ", code(formula), ", checked on every face."]).chain(arithmetic).collect()
}

impl Present for Chosen {
    fn document(&self) -> Document {
        let mut blocks = [vec![shown(&self.die)], self.pairs()].concat();
        let mut lines = vec![self.summary().into()];
        lines.extend(self.face.map(|face| self.answer(face).into()));
        lines.extend(self.formula.iter().flat_map(formula));
        blocks.push(Block::Lines(lines));
        if self.die.sides() == 4 {
            blocks
                .push(Block::Note("A tetrahedron has no opposite faces. These pairs suit a four-sided stick.".into()));
        }
        Document { title: TITLE.into(), blocks }
    }

    fn json(&self, out: &mut dyn Write) -> io::Result<()> {
        let mut object = json!(Entry::new(&self.pairing, self.formula.as_ref()));
        if let Some(face) = self.face {
            object["face"] = face.into();
            object["opposite"] = self.pairing.opposite(face).into();
        }
        json::write_line(out, &object)
    }

    fn csv(&self) -> Option<String> {
        let formula = self.formula.as_ref().map(|finding| format!(",{}", finding.formula().unwrap_or_default()));
        let header = format!("{CSV_HEADER}{}\n", if formula.is_some() { ",formula" } else { "" });
        let formula = formula.unwrap_or_default();
        let asked = |pair: &(i64, i64)| self.face.is_none_or(|face| pair.0 == face);
        let pairs = if self.face.is_some() { self.pairing.opposites() } else { self.pairing.pairs().to_vec() };
        let rows = pairs.into_iter().filter(asked).map(|(a, b)| format!("{a},{b},{}{formula}\n", a + b));
        Some(std::iter::once(header).chain(rows).collect())
    }

    fn ending(&self) -> Ending {
        match self.formula {
            Some(FoundFormula::Ambiguous(..)) => Ending::Negative,
            Some(FoundFormula::Unfinished) => Ending::Unfinished,
            _ => Ending::Done,
        }
    }
}

impl Unbalanced {
    fn reason(&self) -> String {
        let (Imbalance { sum, face }, die) = (self.imbalance, &self.die);
        let (partner, lowest, highest) = (sum - face, die.lowest(), die.highest());
        let shortage = match die.count_of(partner) {
            0 => format!("{face} needs {partner} opposite it, and the die has no {partner}"),
            count => format!(
                "{face} is on {}, and its partner {partner} on only {count}",
                counted(die.count_of(face), "face")
            ),
        };
        format!(
            "No pairing has equal sums. The lowest face, {lowest}, would have to be opposite the highest, {highest}, \
             so every sum would be {sum}. But {shortage}."
        )
    }
}

impl Present for Unbalanced {
    fn document(&self) -> Document {
        Document { title: TITLE.into(), blocks: vec![shown(&self.die), Block::Paragraph(self.reason().into())] }
    }

    fn json(&self, out: &mut dyn Write) -> io::Result<()> {
        json::write_line(out, &json!({"pairs": [], "sums": [], "reason": self.reason()}))
    }

    fn csv(&self) -> Option<String> {
        Some(format!("{CSV_HEADER}\n"))
    }

    fn notes(&self) -> Vec<Message> {
        vec![Message::plain(line_of![
            "equal sums are impossible; leave out ",
            leave_out("opposite"),
            " for the sums that come closest"
        ])]
    }

    fn ending(&self) -> Ending {
        Ending::Negative
    }
}
