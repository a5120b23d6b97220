//! The result of `explain`: a worked solution.

mod algebra;
mod cases;
mod clues;
mod conclusion;
mod direct;
mod ends;
mod fate;
mod fills;
mod hints;
mod opening;
mod packs;
mod phrases;
mod plain;
mod possible;

use std::io::{self, Write};

use serde::Serialize;
use serde_json::{Value, json};

use self::cases::Narrator;
pub(super) use self::hints::attempt::from_attempt;
use self::hints::{along, without_cases};
use super::document::{Block, Document, Line, code, line_of, strong};
use super::hint::Hint;
use super::solved::families;
use super::solved::summary::{OutcomeJson, headed, unfinished};
use super::voice::Voice;
use super::words::{capitalised, counted, spelt};
use super::{Ending, Present, factor_proof, json, obstacle, reading, rules};
use crate::model::{Die, Extent, Obstacle, Outcome, Puzzle};
use crate::proof::{Argued, Argument};
use crate::report::Message;
use crate::report::rule_notes::no_floor_for;
use crate::report::setting::set;
use crate::request::ProofStyle;

/// The version of the JSON form of a proof.
pub(super) const VERSION: u32 = 1;

#[derive(Serialize)]
struct ExplainedJson<'a> {
    #[serde(flatten)]
    outcome: OutcomeJson<'a>,
    table: Value,
    steps: u64,
    cases: Value,
    proof: Value,
}

/// An argument, and the style to tell it in.
pub(super) struct Styled<T>(pub T, pub ProofStyle);

impl Present for Styled<Argued> {
    /// Only its JSON lists every solution.
    #[cfg(feature = "cli")]
    fn cut(&mut self, allowance: &mut super::solved::cut::Allowance) {
        if allowance.is_for_data() {
            allowance.cut(&mut self.0.outcome);
        }
    }

    fn document(&self) -> Document {
        let mut document = heading("Worked solution", &self.0.puzzle);
        document.blocks.extend(argument(&self.0, self.1));
        let Argued { puzzle, outcome, argument, .. } = &self.0;
        let may_factor = puzzle.rules.has_slides()
            && puzzle.rules.objective().is_none()
            && matches!(argument, Argument::Computer)
            && puzzle.table.is_exact()
            && outcome.is_complete();
        let advice =
            line_of!["There may be a proof by factoring polynomials: try ", code(set("style", "algebra")), "."];
        document.blocks.extend((may_factor && self.1 == ProofStyle::Plain).then_some(Block::Paragraph(advice)));
        document
    }

    fn json(&self, out: &mut dyn Write) -> io::Result<()> {
        write_json(out, &self.0.puzzle, &self.0.outcome, self.0.length(), proof_json(&self.0)?)
    }

    fn notes(&self) -> Vec<Message> {
        let Argued { puzzle, outcome, has_newer_proof, .. } = &self.0;
        let by_cases = line_of![set("method", "cases"), " gives a proof that needs no factoring"];
        let by_cases = has_newer_proof.then(|| Message::hint(by_cases));
        puzzle.notes().into_iter().chain(no_floor_for(&puzzle.rules, outcome.listed())).chain(by_cases).collect()
    }

    fn first_dice(&self) -> Option<Vec<Die>> {
        families::first_dice(self.0.concluded(), &self.0.puzzle.rules)
    }

    fn ending(&self) -> Ending {
        Ending::of(self.0.outcome.status())
    }
}

pub(super) fn write_json(
    out: &mut dyn Write,
    puzzle: &Puzzle,
    outcome: &Outcome,
    (steps, cases): (u64, u64),
    proof: Value,
) -> io::Result<()> {
    let (outcome, table) = (OutcomeJson::new(puzzle, outcome, true), json::table(&puzzle.table));
    json::write_line(out, &ExplainedJson { outcome, table, steps, cases: json::integer(&cases.into()), proof })
}

pub(super) fn proof_json(explanation: &Argued) -> serde_json::Result<Value> {
    Ok(match &explanation.argument {
        Argument::Cases(proof) if proof.fills.is_empty() => {
            json!({"version": proof.version(), "method": "cases", "parts": proof.parts})
        }
        Argument::Cases(proof) => {
            json!({"version": proof.version(), "method": "cases", "fills": proof.fills, "parts": proof.parts})
        }
        Argument::Factor(proof) => serde_json::to_value(proof)?,
        Argument::Obstacle(found) => {
            let reason = obstacle::in_words(found, &explanation.puzzle);
            json!({"version": explanation.version(), "method": "obstacle", "rule": obstacle_rule(found), "reason": reason})
        }
        Argument::Computer if explanation.outcome.extent == Extent::Unfinished => {
            json!({"version": VERSION, "method": "unfinished"})
        }
        Argument::Computer => json!({"version": VERSION, "method": "computer"}),
    })
}

fn obstacle_rule(obstacle: &Obstacle) -> &'static str {
    match obstacle {
        Obstacle::WrongSum { .. } => "wrong-sum",
        Obstacle::Indivisible { .. } => "indivisible",
        Obstacle::NoCountRoundsTo { .. } => "no-count-rounds",
        Obstacle::NoSides => "no-sides",
        Obstacle::TotalTooLow { .. } | Obstacle::TotalTooHigh { .. } => "out-of-reach",
    }
}

/// The title, the rules and the table.
pub(super) fn heading(kind: &str, puzzle: &Puzzle) -> Document {
    let title = if puzzle.name.is_nameless() { kind.to_owned() } else { format!("{kind} for {}", puzzle.name) };
    let mut document = headed(title, &rules::in_words(&puzzle.rules));
    document.blocks.extend((!puzzle.table.is_blank()).then(|| reading::table(puzzle)));

    document
}

/// The whole argument.
pub(super) fn argument(explanation: &Argued, style: ProofStyle) -> Vec<Block> {
    let introduction = match &explanation.argument {
        Argument::Cases(proof) => {
            Narrator::new(&explanation.puzzle, proof, explanation.concluded(), style).introduction()
        }
        _ => Vec::new(),
    };
    [introduction, steps_only(explanation, style)].concat()
}

/// The same with no plan or notation for a proof by cases, for a page that has given those already.
pub(super) fn steps_only(explanation: &Argued, style: ProofStyle) -> Vec<Block> {
    let (puzzle, outcome) = (&explanation.puzzle, explanation.concluded());
    match &explanation.argument {
        Argument::Obstacle(found) => vec![Block::Paragraph(by_obstacle(puzzle, found))],
        Argument::Cases(proof) => Narrator::new(puzzle, proof, outcome, style).argument(),
        Argument::Factor(proof) => factor_proof::blocks(puzzle, proof, outcome),
        Argument::Computer => {
            [vec![Block::Paragraph(by_computer(explanation))], families::first_few(&explanation.outcome, &puzzle.rules)]
                .concat()
        }
    }
}

/// The idea and the notation that such a page gives once, if this argument needs them.
pub(super) fn idea(explanation: &Argued, style: ProofStyle) -> Option<Block> {
    let Argument::Cases(proof) = &explanation.argument else { return None };
    Narrator::new(&explanation.puzzle, proof, explanation.concluded(), style).introduction().pop()
}

/// Every hint, in the order of the argument.
pub(super) fn hints(argued: &Argued) -> Vec<Hint> {
    let (puzzle, outcome) = (&argued.puzzle, argued.concluded());
    match &argued.argument {
        Argument::Obstacle(found) => without_cases::to_obstacle(puzzle, found, by_obstacle(puzzle, found)),
        Argument::Cases(proof) => {
            [along::steps(puzzle, proof, outcome, false), vec![along::last(puzzle, proof, outcome, false)]].concat()
        }
        Argument::Factor(proof) => factor_proof::hints::hints(puzzle, proof, outcome),
        Argument::Computer => without_cases::to_search(puzzle, outcome, by_computer(argued)),
    }
}

fn by_obstacle(puzzle: &Puzzle, found: &Obstacle) -> Line {
    let voice @ Voice { total, throw, .. } = puzzle.voice();
    let throws = if voice.is_pack() { &format!("the number of {throw}s of cards") } else { "the product of the sides" };
    let principle = match found {
        Obstacle::WrongSum { .. } | Obstacle::NoSides => {
            format!("Each {throw} makes one {total}, so the ways must add up to {throws}.")
        }
        Obstacle::Indivisible { .. } | Obstacle::NoCountRoundsTo { .. } if voice.is_pack() => {
            format!("Each {total} takes a whole number of the {throw}s of cards.")
        }
        Obstacle::Indivisible { .. } | Obstacle::NoCountRoundsTo { .. } => {
            format!("The number of throws is {throws}, and each {total} takes a whole number of them.")
        }
        Obstacle::TotalTooLow { .. } | Obstacle::TotalTooHigh { .. } => {
            "Every total is a sum of one face from each die.".to_owned()
        }
    };
    let reason = capitalised(&obstacle::in_words(found, puzzle));
    line_of![format!("{principle} {reason}. So "), strong("there is no solution"), "."]
}

/// What the search found, with no pretence that it is a proof.
fn by_computer(explanation: &Argued) -> Line {
    let Argued { puzzle: Puzzle { rules, .. }, outcome, .. } = explanation;
    let solutions = counted(&outcome.count, "solution");
    let cases = counted(explanation.length().1, "case");
    let best = rules.objective().zip(outcome.best.as_ref()).map(|(objective, best)| {
        (rules::measure_in_words(objective.measure, rules), if objective.is_least { "lower" } else { "higher" }, best)
    });
    let start = match best {
        Some(_) => "There is no argument by hand here for which solutions are best.",
        None => "No argument was found that is short enough to check by hand.",
    };
    let value = match &best {
        Some((measure, better, best)) if best.proved => {
            line_of![
                " The computer found that ",
                strong(format!("{measure} can be {}, but no {better}", best.value)),
                "."
            ]
        }
        Some((measure, better, best)) => {
            format!(" So far {measure} is {}, but it may be able to go {better}.", best.value).into()
        }
        None => Line::default(),
    };
    match (outcome.extent, best) {
        (Extent::Unfinished, Some((measure, better, best))) => unfinished(&format!(
            "the work was stopped with {solutions} found, for which {measure} is {}. There may be more, or one for which it is {better}",
            best.value
        )),
        (Extent::Unfinished, None) => {
            unfinished(&format!("the work was stopped with {solutions} found, and there may be more"))
        }
        (Extent::Limited, _) => line_of![
            format!("{start} A search by computer was stopped after {cases}, having found "),
            strong(format!("more than {solutions}")),
            ".",
            value
        ],
        (Extent::Complete, _) => {
            let few = usize::try_from(&outcome.count).ok().filter(|&count| count < 2);
            line_of![
                format!("{start} Instead, the cases were checked by computer ({cases} in all), and give "),
                strong(few.map_or(solutions, |count| format!("{} solution", spelt(count)))),
                ".",
                value
            ]
        }
    }
}
