//! The hints for loaded dice.

use crate::report::hint::Hint;
use crate::request::LoadedExplanation;
use crate::solve::loaded::LoadedStep;

pub(crate) fn hints(explanation: &LoadedExplanation) -> Vec<Hint> {
    use LoadedStep::{HighestTotal, LowestTotal, MiddleTotal};
    let hint = |step| match step {
        LowestTotal(total) | HighestTotal(total) | MiddleTotal(total) => Hint::asking(question(step)).about(total),
        _ => Hint::asking(question(step)),
    };
    explanation.outline().into_iter().map(hint).collect()
}

fn question(step: LoadedStep) -> String {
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
