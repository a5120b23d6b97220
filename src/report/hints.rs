//! The words for each hint.

use std::io::{self, Write};

use itertools::Itertools;
use serde_json::json;

use super::document::{Block, Document, Line, line_of};
use super::formula::prose;
use super::setting::leave_out;
use super::words::{counted, die_name};
use super::{Ending, Message, Present, json, proof, render};
use crate::proof::argument::Extreme;
use crate::proof::factor::Kind;
use crate::proof::{FollowUp, Hint, Prompt};
use crate::request::{Hints, Subject};
use crate::solve::loaded::LoadedStep;

impl Hint {
    /// The hint in words.
    pub fn question(&self) -> Message {
        let naming = self.naming.as_ref().map(|opening| proof::unknowns(opening).then(" "));
        Message::plain(naming.unwrap_or_default().then(question(self.prompt)))
    }
}

impl Present for Hints {
    fn document(&self) -> Document {
        let list =
            Block::List { numbered: true, items: self.given().iter().map(|hint| hint.question().line).collect() };
        let none = "There are no hints: no argument was found that is short enough to do by hand.";
        let (mut document, body) = match &self.subject {
            Subject::Fair(puzzle) => (proof::heading("Hints", puzzle), (!self.given().is_empty()).then_some(list)),
            Subject::Loaded(puzzle) if self.available() > 0 => (puzzle.headed_with_table("Hints"), Some(list)),
            Subject::Loaded(puzzle) => (puzzle.headed_with_table("Hints"), Some(Block::Paragraph(none.into()))),
        };
        document.blocks.extend(body);
        document
    }

    fn json(&self, out: &mut dyn Write) -> io::Result<()> {
        let hints = self.given().iter().map(|hint| render::plain_line(&hint.question().line)).collect_vec();
        let rules = match &self.subject {
            Subject::Fair(puzzle) => json::rules(&puzzle.rules),
            Subject::Loaded(puzzle) => puzzle.rules_as_json(),
        };
        json::write_line(out, &json!({"hints": hints, "rules": rules}))
    }

    fn notes(&self) -> Vec<Message> {
        let all = format!("that is all ({}); leave out ", counted(self.available(), "hint"));
        let short = (self.available() < self.wanted)
            .then(|| Message::note(line_of![all, leave_out("hints"), " for the solution"]));
        match &self.subject {
            Subject::Fair(puzzle) => puzzle.notes().into_iter().chain(short).collect(),
            Subject::Loaded(puzzle) => puzzle.notes(),
        }
    }

    /// Any other ending would tell whether there is a solution.
    fn ending(&self) -> Ending {
        Ending::Done
    }
}

fn question(prompt: Prompt) -> Line {
    let which = |end| if end == Extreme::Lowest { "lowest" } else { "highest" };
    prose(match prompt {
        Prompt::Sum => "What do the ways in the table add up to? How many different throws do the dice have?",
        Prompt::SumAgainstThrows => "How must those two numbers be related?",
        Prompt::Throws => "How many different throws do the dice have?",
        Prompt::ThrowsOfEachTotal => "How many of those throws would each total need?",
        Prompt::Reach => "What are the lowest and highest totals that dice with these faces could make?",
        Prompt::ReachAgainstEnds => "How do they compare with the ends of the table?",
        Prompt::BothEnds => {
            "Which faces can make the lowest total, and which the highest? What do their ways tell you?"
        }
        Prompt::Inwards => "Working inwards from each end, what does the next total tell you?",
        Prompt::Check => "Does what you have found give every total in the table? Could any other dice?",

        Prompt::SizeOfError => "If just one cell is wrong, by how much is it wrong?",
        Prompt::Suspects => {
            "Add up the totals of all the throws. How often is each face counted in that sum, and so which cells \
             could be the wrong one?"
        }
        Prompt::Corrected => {
            "The hints from here on are about the corrected table. For each of those cells, if you correct it so \
             that the ways add up, can dice make the result?"
        }

        Prompt::ChoiceOfSides => "What do the ways add up to, and so how many sides can each die have?",
        Prompt::Slide => {
            "What happens to the totals if you add 1 to every face of one die and take 1 from every face of \
             another? So where may you take the dice to start?"
        }
        Prompt::Gaps => "Many totals never occur. Which faces does that rule out?",
        Prompt::EndFaces(end, total) => {
            return format!("Which faces can make the {} total, {total}?", which(end)).into();
        }
        Prompt::Beyond(end, total) => {
            let rest = "Given the faces that you have found, which others does that rule out?";
            return format!("The {} total is {total}. {rest}", which(end)).into();
        }
        Prompt::Equation { total, in_cases, then } => {
            let what = if in_cases { "In each case that is still open, what" } else { "What" };
            return format!("{what} equation does total {total} give?{}", then.map_or("", follow_up)).into();
        }
        Prompt::FacesLeft(die) => {
            return format!("How many faces does {} have left, and what could they show?", die_name(die)).into();
        }
        Prompt::Mean => "What is the mean total, and so what must all the faces add up to?",

        Prompt::Polynomials => {
            "Write a die as a polynomial, with a term $x^k$ for each face $k$. If you multiply the polynomials of \
             the dice, what do the coefficients count?"
        }
        Prompt::GeneratingFunction => {
            "What is the probability generating function of the total? How is it related to those of the dice?"
        }
        Prompt::Factorise(easiest) => {
            let start = "Write the table as a polynomial. How far can you factorise it?";
            return line_of![start, prose(easiest.map_or("", nudge))];
        }
        Prompt::DivideOutKnown => {
            "What is the polynomial of a die that you know? Does it divide the table's, and what is left?"
        }
        Prompt::EqualShares => "If the dice are all the same, how must the copies of each factor be shared?",
        Prompt::ValuesAtOne => {
            "What does the polynomial of a die come to at $x = 1$? What is each factor worth there, and which can \
             go together?"
        }
        Prompt::PowersOfX => "What does the power of $x$ that a die takes tell you about its faces?",
        Prompt::Shares => {
            "In how many ways can the factors be shared? When you expand one, what must be true of every coefficient?"
        }
        Prompt::OtherRules => "Do the dice that you have found obey every rule?",
        Prompt::Loaded(step) => return about_loaded_dice(step).into(),
    })
}

fn follow_up(follow_up: FollowUp) -> &'static str {
    match follow_up {
        FollowUp::FacesLeft => " How many faces does each die have left?",
        FollowUp::Values => " Which values does it allow?",
        FollowUp::Divisors => " What do you know about each term's factors?",
        FollowUp::Sizes => " How large can each term be?",
    }
}

fn nudge(factor: Kind) -> &'static str {
    match factor {
        Kind::Prime => " Do the ways have a common divisor?",
        Kind::Cyclotomic { order: 2 } => " What is its value at $x = -1$?",
        Kind::Cyclotomic { .. } => " Does it share a factor with some $x^n − 1$?",
        Kind::Other => "",
    }
}

fn about_loaded_dice(step: LoadedStep) -> String {
    String::from(match step {
        LoadedStep::Polynomials => {
            "Write each die as a polynomial, with its weights as coefficients. What is their product?"
        }
        LoadedStep::Factoring => "How does the table's polynomial factor over the real numbers?",
        LoadedStep::Sharing => "What degree can each die have? In which ways can the factors be shared?",
        LoadedStep::Multiplying => "Multiply out each share. Is any coefficient negative?",
        LoadedStep::Reach => "What are the lowest and highest totals that these faces can make?",
        LoadedStep::DividingOutKnown => {
            "Write each die as a polynomial. What is left when the table's is divided by those of the known dice?"
        }
        LoadedStep::LowestTotal(total) => {
            return format!("In how many ways can total {total} be thrown? What is its probability?");
        }
        LoadedStep::HighestTotal(total) => return format!("And total {total}?"),
        LoadedStep::MiddleTotal(total) => {
            let rest = "How small can their probabilities add up to?";
            return format!("Which throws of those same faces make total {total}? {rest}");
        }
    })
}
