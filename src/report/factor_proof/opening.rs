//! Why the question is one about polynomials.

use itertools::Itertools;
use num_bigint::BigUint;

use super::notation::{table_polynomial, titled};
use super::story::NAMED_DICE;
use crate::model::{Puzzle, Rules, Scale};
use crate::report::document::Block;
use crate::report::formula::formula;
use crate::report::words::{die_name, listed, number, spelt};

pub(super) fn plan(rules: &Rules) -> Vec<Block> {
    let plan = match rules.dice() {
        1 => "We write the table as a polynomial, factorise it, and see whether it can be that of one die.",
        _ => {
            "We write the dice and the table as polynomials, so that the dice multiply to the table. Then we factorise \
             the table's polynomial, and try every way to share its factors among the dice."
        }
    };
    vec![titled("Plan.", plan)]
}

pub(super) fn blocks(puzzle: &Puzzle) -> Vec<Block> {
    let opening = if puzzle.is_of_probabilities() {
        titled("Generating functions.", by_probabilities(puzzle, &puzzle.table.sum().min))
    } else {
        titled("Dice as polynomials.", by_counts(puzzle))
    };
    vec![opening, Block::Formula(formula("P(x) =").then(table_polynomial(&puzzle.table)))]
}

fn by_counts(puzzle: &Puzzle) -> String {
    let aside = match puzzle.scale {
        Scale::Counts => "",
        _ => " (Divided by the number of sides, this is the die's probability generating function.)",
    };
    format!(
        "Write each die as a polynomial, with a term $x^k$ for each face $k$: the faces 1, 2, 2 would give $x + 2x^2$.\
         {aside}{} Every face of one die can land with every face of another, so two 1s on one die and three 4s on \
         another make 5 in $2 × 3$ ways, just as $2x × 3x^4 = 6x^5$. So when the dice are multiplied, the coefficient \
         of $x^n$ is the number of ways to throw a total of $n$. {}, where $P(x)$ is the table written in that way:",
        low_faces(&puzzle.rules),
        aim(&puzzle.rules),
    )
}

fn by_probabilities(puzzle: &Puzzle, ways: &BigUint) -> String {
    let cancelling = match puzzle.scale {
        Scale::Smallest => format!("We take the sides to multiply to {}", number(ways)),
        _ => format!("The sides also multiply to {}", number(ways)),
    };
    format!(
        "Write each die as a polynomial, with a term $x^k$ for each face $k$.{} Dividing by the number of sides gives \
         its probability generating function: for the faces 1, 2, 2 that would be $(x + 2x^2)/3$. The dice are \
         independent, so the probability generating function of the total is the product of theirs, and by the table \
         it must be $P(x)/{ways}$, where $P(x)$ has {ways} times each probability as a coefficient. {cancelling}, so \
         the denominators cancel. {}, where",
        low_faces(&puzzle.rules),
        aim(&puzzle.rules),
    )
}

fn low_faces(rules: &Rules) -> &'static str {
    match rules.faces.min {
        Some(1..) => "",
        Some(0) => " A face of 0 gives the term $x^0 = 1$.",
        _ => " A face of 0 gives $x^0 = 1$, and a negative face gives a negative power.",
    }
}

fn aim(rules: &Rules) -> String {
    let names = (0..rules.dice()).map(die_name).collect_vec();
    match rules.dice() {
        1 => "There is only one die, A, so its polynomial must be $A(x) = P(x)$".to_owned(),
        dice if rules.identical => format!("If each die is $A(x)$, we need $A(x)^{dice} = P(x)$"),
        ..=NAMED_DICE => format!(
            "Call the dice {}. For their polynomials, we need ${}(x) = P(x)$",
            listed(&names, "and"),
            names.join("(x)")
        ),
        dice => format!("We need the {} dice to multiply to $P(x)$", spelt(dice)),
    }
}
