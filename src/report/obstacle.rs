//! The simplest reasons for "no solution", in words.

use itertools::Itertools;

use super::words::{counted, number, spelt};
use crate::model::{Obstacle, Puzzle, Rules};

/// The reason as a lower-case clause: `the ways add up to 46, but 4 × 9 = 36`.
pub(crate) fn in_words(obstacle: &Obstacle, puzzle: &Puzzle) -> String {
    let rules = &puzzle.rules;
    match obstacle {
        Obstacle::WrongSum { sum, product } => {
            let bound = match puzzle.table.sum().exact() {
                Some(_) => "",
                None if sum > product => "at least ",
                None => "at most ",
            };
            format!("the ways add up to {bound}{}, but {}", number(sum), product_of_sides(rules))
        }
        Obstacle::Indivisible { denominator, product } => {
            let (denominator, product) = (number(denominator), number(product));
            format!(
                "these proportions need a multiple of {denominator} ways, but {}, and {denominator} does not divide {product}",
                product_of_sides(rules)
            )
        }
        Obstacle::NoCountRoundsTo { total, written, product } => {
            format!(
                "no whole number of ways out of {} rounds to {written}, the figure for total {total}",
                number(product)
            )
        }
        Obstacle::NoSides => {
            let sum = puzzle.table.sum();
            let ways = sum.exact().map_or_else(|| sum.to_string(), number);
            let kind = if rules.identical { "identical dice" } else { "such dice" };
            format!(
                "the ways add up to {ways}, and the sides of {} {kind} cannot multiply to that",
                spelt(rules.dice())
            )
        }
        Obstacle::TotalTooLow { total, least } => {
            format!(
                "the table has a total of {total}, but {} with these faces make at least {least}",
                counted(rules.dice(), "die")
            )
        }
        Obstacle::TotalTooHigh { total, most } => {
            format!(
                "the table has a total of {total}, but {} with these faces make at most {most}",
                counted(rules.dice(), "die")
            )
        }
    }
}

/// `4 × 9 = 36`.
fn product_of_sides(rules: &Rules) -> String {
    let product = number(rules.ways().unwrap_or_default());
    match rules.dice() {
        1 => format!("the die has {product} sides"),
        2..=6 => format!("{} = {product}", rules.sides.iter().join(" × ")),
        _ => format!("the sides multiply to {product}"),
    }
}
