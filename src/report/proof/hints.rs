//! Hints: questions that lead along the argument, and state none of its findings.

use std::io::{self, Write};

use itertools::Itertools;
use serde_json::json;

use super::{heading, opening};
use crate::model::{Obstacle, Puzzle};
use crate::proof::argument::{Extreme, Proof, Rule, Source, Step};
use crate::proof::{Argument, Explanation, Misprint};
use crate::report::document::{Block, Document, Line, line_of};
use crate::report::words::{counted, die_name};
use crate::report::{Ending, Present, factor_proof, json, render};

const SUM: &str = "What do the ways in the table add up to? How many different throws do the dice have?";
const ENDS: &str = "Which faces can make the lowest total, and which the highest? What do their ways tell you?";
const CHECK: &str = "Does what you have found give every total in the table? Could any other dice?";

/// The first few hints for a puzzle. It holds nothing of the answer, so no format can leak it.
pub(crate) struct Hints {
    puzzle: Puzzle,
    given: Vec<Line>,
    wanted: usize,
}

impl Hints {
    pub(crate) fn new(puzzle: &Puzzle, mut hints: Vec<Line>, wanted: usize) -> Self {
        hints.truncate(wanted);
        Self { puzzle: puzzle.clone(), given: hints, wanted }
    }
}

impl Present for Hints {
    fn document(&self) -> Document {
        let mut document = heading("Hints", &self.puzzle);
        document
            .blocks
            .extend((!self.given.is_empty()).then(|| Block::List { numbered: true, items: self.given.clone() }));
        document
    }

    fn json(&self, out: &mut dyn Write) -> io::Result<()> {
        let hints = self.given.iter().map(render::plain_line).collect_vec();
        json::write_line(out, &json!({"hints": hints, "rules": json::rules(&self.puzzle.rules)}))
    }

    fn notes(&self) -> Vec<String> {
        let short = (self.given.len() < self.wanted).then(|| {
            format!("note: that is all ({}); leave out --hints for the solution", counted(self.given.len(), "hint"))
        });
        self.puzzle.notes.iter().cloned().chain(short).collect()
    }

    /// Any other ending would tell whether there is a solution.
    fn ending(&self) -> Ending {
        Ending::Done
    }
}

/// Every hint, in the order of the argument.
pub(crate) fn all(explanation: &Explanation) -> Vec<Line> {
    let questions: &[&str] = match &explanation.argument {
        Argument::Cases(proof) => return by_cases(proof),
        Argument::Factor(proof) => return factor_proof::hints(&explanation.puzzle, proof),
        Argument::Obstacle(Obstacle::WrongSum { .. } | Obstacle::NoSides) => {
            &[SUM, "How must those two numbers be related?"]
        }
        Argument::Obstacle(Obstacle::Indivisible { .. } | Obstacle::NoCountRoundsTo { .. }) => {
            &["How many different throws do the dice have?", "How many of those throws would each total need?"]
        }
        Argument::Obstacle(Obstacle::TotalTooLow { .. } | Obstacle::TotalTooHigh { .. }) => &[
            "What are the lowest and highest totals that dice with these faces could make?",
            "How do they compare with the ends of the table?",
        ],
        Argument::Computer => &[SUM, ENDS, "Working inwards from each end, what does the next total tell you?", CHECK],
    };
    questions.iter().map(|&question| question.into()).collect()
}

/// Hints for finding the wrong cell, and then those for the first repaired table.
pub(crate) fn for_misprint(misprint: &Misprint) -> Vec<Line> {
    let questions = [
        SUM,
        "If just one cell is wrong, by how much is it wrong?",
        "Add up the totals of all the throws. How often is each face counted in that sum, and so which cells could be the wrong one?",
        "The hints from here on are about the corrected table. For each of those cells, if you correct it so that the ways add up, can dice make the result?",
    ];
    let repaired = misprint.repairs.iter().take(1).flat_map(|(_, explanation)| explanation).flat_map(all);
    questions.into_iter().map(Line::from).chain(repaired).collect()
}

fn by_cases(proof: &Proof) -> Vec<Line> {
    let mut hints = Vec::new();
    if proof.parts.len() > 1 {
        hints.push("What do the ways add up to, and so how many sides can each die have?".into());
    }
    let Some(part) = proof.parts.first() else { return hints };
    if part.opening.slid {
        hints.push("What happens to the totals if you add 1 to every face of one die and take 1 from every face of another? So where may you take the dice to start?".into());
    }
    if part.opening.gaps {
        hints.push("Many totals never occur. Which faces does that rule out?".into());
    }
    let steps = part.argument.all().into_iter().flat_map(|branch| &branch.steps);
    let mut is_named = false;
    let mut in_cases = false;
    for step in steps.unique_by(|step| (step.source, step.equation.is_some())) {
        let question = question(step, in_cases);
        let names = step.equation.is_some() && !std::mem::replace(&mut is_named, true);
        hints.push(if names { line_of![opening::unknowns(&part.opening), " ", question] } else { question.into() });
        in_cases |= step.outcomes.len() > 1;
    }
    hints.into_iter().chain([CHECK.into()]).collect()
}

fn question(step: &Step, in_cases: bool) -> String {
    let which = |end| if end == Extreme::Lowest { "lowest" } else { "highest" };
    let what = if in_cases { "In each case that is still open, what" } else { "What" };
    let follow_up = match step.rule {
        _ if step.subtraction.is_some() => " How many faces does each die have left?",
        _ if step.outcomes.len() > 1 => " Which values does it allow?",
        Rule::Divisibility { .. } => " What do you know about each term's factors?",
        Rule::TooBig => " How large can each term be?",
        _ => "",
    };
    match (step.rule, step.source) {
        (Rule::Ends { end }, Source::Total(total)) => {
            format!("Which faces can make the {} total, {total}?", which(end))
        }
        (Rule::Beyond { end }, Source::Total(total)) => {
            format!(
                "The {} total is {total}. Given the faces that you have found, which others does that rule out?",
                which(end)
            )
        }
        (_, Source::Total(total)) => format!("{what} equation does total {total} give?{follow_up}"),
        (_, Source::Sides(die)) => {
            format!("How many faces does {} have left, and what could they show?", die_name(die))
        }
        (_, Source::Mean) => "What is the mean total, and so what must all the faces add up to?".to_owned(),
    }
}
