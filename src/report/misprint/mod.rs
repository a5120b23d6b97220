//! The worked solution for a table with one wrong cell.

mod changes;
pub(super) mod hints;
mod json;
mod suspects;

use std::io::{self, Write};

use super::proof::{Styled, argument, first_families, heading, write_json};
use crate::model::{Die, Extent};
use crate::proof::Misprint;
use crate::proof::misprint::Refutation;
use crate::report::document::{Block, Document, Line, line_of, strong};
use crate::report::reading::table;
use crate::report::rule_notes::no_floor_for;
use crate::report::solved::families;
use crate::report::solved::summary::unfinished;
use crate::report::words::{capitalised, counted, listed};
use crate::report::{Ending, Message, Present};
use crate::request::ProofStyle;

impl Present for Styled<Misprint> {
    fn document(&self) -> Document {
        let Self(misprint, style) = self;
        let mut document = heading("Worked solution", &misprint.puzzle);
        document.blocks.push(Block::Paragraph(plan(misprint).into()));
        document.blocks.extend(narrowing(misprint, *style));
        if misprint.outcome.extent == Extent::Unfinished {
            let stopped = unfinished("the work was stopped before every repair was worked through");
            document.blocks.push(Block::Paragraph(stopped));
        } else {
            document.blocks.extend(misprint.rivals.refutations.iter().map(|it| refutation(it, *style)));
            document.blocks.push(Block::Paragraph(verdict(misprint)));
        }
        document.blocks.extend(repaired(misprint, *style));
        document
    }

    fn json(&self, out: &mut dyn Write) -> io::Result<()> {
        write_json(out, &self.0.puzzle, &self.0.outcome, self.0.length(), json::proof(&self.0)?)
    }

    fn notes(&self) -> Vec<Message> {
        self.0.puzzle.notes().into_iter().chain(no_floor_for(&self.0.puzzle.rules, self.0.outcome.listed())).collect()
    }

    fn first_dice(&self) -> Option<Vec<Die>> {
        families::first_dice(&self.0.outcome, &self.0.puzzle.rules)
    }

    fn ending(&self) -> Ending {
        Ending::of(self.0.outcome.status())
    }
}

fn plan(misprint: &Misprint) -> String {
    let parts = [
        misprint.suspects.error.is_some().then_some("find how far out it is"),
        Some("see which cells it could be"),
        misprint.rivals.changes().next().map(|_| "rule out those that give no dice"),
        misprint.repairs.first().map(|_| "find the dice of the corrected table"),
    ];
    let gaps = match misprint.puzzle.table.is_exact() {
        true => "",
        false => " With gaps in the table, the sum of the ways does not tell by how much.",
    };
    format!("Exactly one cell is wrong.{gaps} The plan is to {}.", listed(parts.into_iter().flatten(), "and then"))
}

/// A stage with no title carries on the paragraph before.
fn narrowing(misprint: &Misprint, style: ProofStyle) -> Vec<Block> {
    let mut paragraphs: Vec<Line> = Vec::new();
    for stage in suspects::stages(&misprint.puzzle, &misprint.suspects, style) {
        let start = paragraphs.pop_if(|_| stage.title.is_empty()).unwrap_or_else(|| strong(stage.title));
        paragraphs.push(line_of![start, format!(" {} ", stage.why), stage.found]);
    }
    paragraphs.into_iter().map(Block::Paragraph).collect()
}

fn refutation(Refutation { changes, argued }: &Refutation, style: ProofStyle) -> Block {
    let shared = if changes.len() > 1 { " The same steps rule out each of these." } else { "" };
    let label = line_of![strong(format!("Suppose that {}.", changes::supposed(changes))), shared];
    Block::Case { label, body: argument(argued, style) }
}

fn verdict(misprint: &Misprint) -> Line {
    let Misprint { rivals, repairs, .. } = misprint;
    let searched = match (rivals.by_computer.as_slice(), rivals.refutations.is_empty()) {
        ([], _) => String::new(),
        (rest, is_all) => format!(
            "A search by computer found no dice for {}{}, at {}. That is too long to write out. ",
            if is_all { "" } else { "a further " },
            counted(rest.len(), "change"),
            changes::totals(rest),
        ),
    };
    let left = match repairs.as_slice() {
        [] => line_of!["So no change to one cell gives dice, and ", strong("there is no solution"), "."],
        [only] => line_of!["So the table can only be corrected to ", strong(changes::repair(only)), "."],
        many if many.len() > changes::MOST_NAMED => {
            let count = strong(capitalised(&counted(many.len(), "change")));
            line_of![count, " are left. A computer found dice for each, and the first few follow."]
        }
        few => line_of!["That leaves ", strong(listed(few.iter().map(changes::repair), "or")), ". Each gives dice."],
    };
    line_of![searched, left]
}

fn repaired(misprint: &Misprint, style: ProofStyle) -> Vec<Block> {
    let sections = misprint.repairs.iter().enumerate().take(changes::MOST_NAMED).flat_map(|(place, repair)| {
        let body = match misprint.argued.get(place) {
            Some(argued) => [vec![table(&argued.puzzle)], argument(argued, style)],
            None => {
                let found = format!("The computer found {}.", counted(&repair.outcome.count, "solution"));
                [vec![Block::Paragraph(found.into())], first_families(&misprint.puzzle, &repair.outcome)]
            }
        };
        std::iter::once(Block::Heading(2, format!("With {}", changes::repair(repair)).into())).chain(body.concat())
    });
    sections.collect()
}
