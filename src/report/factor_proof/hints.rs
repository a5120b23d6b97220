//! The hints along a proof by factoring.

use crate::model::{Outcome, Puzzle};
use crate::proof::factor::prompts::{Prompt, prompts};
use crate::proof::factor::{FactorProof, Kind};
use crate::report::document::{Line, line_of};
use crate::report::formula::prose;
use crate::report::hint::Hint;

pub(crate) fn hints(puzzle: &Puzzle, proof: &FactorProof, _outcome: &Outcome) -> Vec<Hint> {
    prompts(puzzle, proof).into_iter().map(|prompt| Hint::asking(question(prompt))).collect()
}

fn question(prompt: Prompt) -> Line {
    prose(match prompt {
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
    })
}

fn nudge(factor: Kind) -> &'static str {
    match factor {
        Kind::Prime => " Do the ways have a common divisor?",
        Kind::Cyclotomic { order: 2 } => " What is its value at $x = -1$?",
        Kind::Cyclotomic { .. } => " Does it share a factor with some $x^n − 1$?",
        Kind::Other => "",
    }
}
