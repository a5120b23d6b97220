//! The hints along a proof by factoring. Each asks for a part of the worked solution, which is its answer.

use num_bigint::BigInt;

use super::notation::table_polynomial;
use super::parts::{self, Part};
use super::working;
use crate::model::{Outcome, Puzzle, Rules};
use crate::proof::factor::{FactorProof, Seen};
use crate::report::document::Line;
use crate::report::formula::{formula, prose};
use crate::report::hint::Hint;
use crate::report::run_on::run_on;
use crate::report::words::{listed, number, spelt};

pub(crate) fn hints(puzzle: &Puzzle, proof: &FactorProof, outcome: &Outcome) -> Vec<Hint> {
    let hint = |(part, blocks): (Part, Vec<_>)| {
        let (question, how) = asking(part, puzzle, proof)?;
        let answer = match part {
            Part::Polynomials => Line::from(formula("P(x) =").then(table_polynomial(&puzzle.table))).then("."),
            _ => run_on(&blocks),
        };
        Some(Hint::new(prose(question), prose(how), answer))
    };
    parts::of(puzzle, proof, outcome).into_iter().filter_map(hint).collect()
}

/// The question and the how. Neither may show a factor or a quotient, which could be a whole die.
fn asking(part: Part, puzzle: &Puzzle, proof: &FactorProof) -> Option<(String, String)> {
    let (rules, (lowest, highest)) = (&puzzle.rules, puzzle.table.extremes());
    let ways = number(puzzle.table.sum().min);
    Some(match part {
        Part::Aside => return None,
        Part::Polynomials => (
            format!(
                "Every face of one die can land with every face of another, so ways are products of face counts: two \
                 1s on one die and three 4s on another make 5 in $2 × 3$ ways, just as $2x × 3x^4 = 6x^5$. So write \
                 each die as a polynomial, with a term $x^k$ for each face $k$. For the totals ${lowest}$ to \
                 ${highest}$ of this table, what polynomial $P(x)$ must the dice multiply to?"
            ),
            format!(
                "{}Make a term for each total, with the total as its power and the ways as its coefficient.",
                match puzzle.is_of_probabilities() {
                    true => format!("Multiply each probability by {ways} to get its ways. "),
                    false => String::new(),
                }
            ),
        ),
        Part::TakingOut => (
            format!("The powers in $P(x)$ start at ${lowest}$. What, if anything, can you take out of every term?"),
            "Look for a power of $x$, and for a number that divides every coefficient. Put what is left in a bracket."
                .to_owned(),
        ),
        Part::Division(place) => {
            dividing(&proof.working[place].seen, &working::dividend(&puzzle.table, proof, place))
        }
        Part::Factors => (
            "Does any factor that you have found split further, with whole-number coefficients?".to_owned(),
            "Test each bracket for a root, and for a shorter run of powers, such as $1 + x + x^2$, that divides it. \
             For a quadratic, work out the discriminant."
                .to_owned(),
        ),
        Part::Known => (
            format!(
                "You are given the faces {}. Which factors of $P(x)$, if any, do they use up?",
                listed(rules.whole_dice().map(|die| die.compact()), "and")
            ),
            "Write each known die as a polynomial, and divide it by the factors that you have found.".to_owned(),
        ),
        Part::Sides => (
            format!("{} Which factors can go to the same die?", sides(rules, &ways)),
            format!(
                "Putting $x = 1$ in a die counts its faces. Put $x = 1$ in each factor, and group these values so that \
                 each group multiplies to the sides of a die.{}",
                if rules.identical { " Dice that are the same take equal numbers of copies of each factor." } else { "" }
            ),
        ),
        Part::PowersOfX => (
            format!("The totals run from ${lowest}$ to ${highest}$. What can the lowest face of each die be?"),
            "The lowest faces add up to the lowest total, and the highest faces to the highest. Compare these with the \
             faces that the rules allow."
                .to_owned(),
        ),
        Part::Shares => (
            "In how many ways can the factors now be shared, and which shares, if any, give dice that obey the rules?"
                .to_owned(),
            "Multiply out the factors that each die takes. A coefficient counts faces, so none may be negative. Then \
             choose the powers of $x$, and test the faces against each rule."
                .to_owned(),
        ),
        Part::Conclusion => (
            format!("So which dice, if any, make these {ways} throws?"),
            "Read the faces from each share that is left: a coefficient says how many faces show its power.".to_owned(),
        ),
    })
}

fn sides(rules: &Rules, ways: &str) -> String {
    match rules.fixed_sides().as_deref() {
        Some([only]) => format!("The die has {only} sides."),
        Some(all @ [first, ..]) if all.iter().all(|sides| sides == first) => {
            format!("The {} dice have {first} sides each.", spelt(all.len()))
        }
        Some(all) => format!("The dice have {} sides.", listed(all, "and")),
        None => format!("The sides of the dice must multiply to {ways}."),
    }
}

fn dividing(seen: &Seen, dividend: &[BigInt]) -> (String, String) {
    let sum = number(dividend.iter().sum::<BigInt>());
    let start =
        format!("Your last bracket should have degree {}, and coefficients that add up to {sum}.", dividend.len() - 1);
    let (question, how) = match *seen {
        Seen::Block { terms: 2, gap: 1, .. } => (
            "What is its value at $x = -1$, and what follows?",
            "Add and subtract the coefficients in turn. If a number $r$ is a root, then $x − r$ is a factor, and long \
             division gives the rest."
                .to_owned(),
        ),
        Seen::Block { gap, .. } => (
            "Does it have a factor whose coefficients are all 1, with evenly spaced powers?",
            working::block_test(gap) + " Where the test is passed, use long division.",
        ),
        Seen::Root => (
            "Does it have a root that is a whole number or a fraction?",
            "Try each fraction whose top divides the constant term and whose bottom divides the last coefficient. A \
             root gives a linear factor, and long division gives the rest."
                .to_owned(),
        ),
        Seen::Power => (
            "Could it be a power of a shorter polynomial?",
            "See whether its first and last coefficients, and the sum of them all, are all squares, or all cubes, and \
             so on. Then match one coefficient at a time, from the constant up."
                .to_owned(),
        ),
        Seen::Computer | Seen::CommonFactor | Seen::LeftOver => (
            "What are its factors, with whole-number coefficients?",
            "These are hard to find by hand, so use a computer algebra system.".to_owned(),
        ),
    };
    (format!("{start} {question}"), how)
}
