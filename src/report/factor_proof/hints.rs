//! Hints towards a proof by factoring: questions that stop short of the answer.

use super::notation::prose;
use super::opening::speaks_of_probabilities;
use crate::model::Puzzle;
use crate::proof::factor::{Factor, FactorProof, Kind, Sharing, Verdict};
use crate::report::document::Line;

/// The hints in order, each going a little further than the last.
pub(crate) fn hints(puzzle: &Puzzle, proof: &FactorProof) -> Vec<Line> {
    let mut hints = vec![prose(opening(puzzle)), factorising(&proof.factors)];
    if !puzzle.rules.identical && puzzle.rules.whole_dice().next().is_some() {
        hints.push(prose(
            "What is the polynomial of a die that you know? Does it divide the table's, and what is left?",
        ));
    }
    if let Some(sharing) = &proof.sharing {
        hints.extend(sharing_out(puzzle, sharing).into_iter().map(prose));
    }
    hints
}

fn opening(puzzle: &Puzzle) -> &'static str {
    if speaks_of_probabilities(puzzle) {
        "What is the probability generating function of the total? How is it related to those of the dice?"
    } else {
        "Write a die as a polynomial, with a term $x^k$ for each face $k$. If you multiply the polynomials of the \
         dice, what do the coefficients count?"
    }
}

/// Points to the easiest factor. One that could be a whole die is never shown.
fn factorising(factors: &[Factor]) -> Line {
    let question = prose("Write the table as a polynomial. How far can you factorise it?");
    let has = |kind: Kind| factors.iter().any(|factor| factor.kind == kind);
    let nudge = if has(Kind::Prime) {
        prose(" Do the ways have a common divisor?")
    } else if has(Kind::Cyclotomic { order: 2 }) {
        prose(" What is its value at $x = -1$?")
    } else if factors.iter().any(|factor| matches!(factor.kind, Kind::Cyclotomic { .. })) {
        prose(" Does it share a factor with some $x^n − 1$?")
    } else {
        Line::default()
    };
    question.then(nudge)
}

fn sharing_out(puzzle: &Puzzle, sharing: &Sharing) -> Vec<&'static str> {
    let any_verdict = |test: fn(&Verdict) -> bool| sharing.shares.iter().any(|share| test(&share.verdict));
    let breaks_a_rule = any_verdict(|verdict| match verdict {
        Verdict::Slides { slides } => slides.iter().any(|slide| slide.breaks.is_some()),
        Verdict::Negative { .. } | Verdict::ManySlides { .. } => false,
        _ => true,
    });
    let hints = [
        (puzzle.rules.identical, "If the dice are all the same, how must the copies of each factor be shared?"),
        (
            true,
            "What does the polynomial of a die come to at $x = 1$? What is each factor worth there, and which can go together?",
        ),
        (true, "What does the power of $x$ that a die takes tell you about its faces?"),
        (
            true,
            "In how many ways can the factors be shared? When you expand one, what must be true of every coefficient?",
        ),
        (breaks_a_rule, "Do the dice that you have found obey every rule?"),
    ];
    hints.into_iter().filter(|hint| hint.0).map(|hint| hint.1).collect()
}
