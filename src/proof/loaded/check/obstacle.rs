//! Checking the reasons that need no factoring.

use num_bigint::BigInt;
use num_rational::BigRational;
use num_traits::{Pow, Signed};

use super::table::Question;
use crate::budget::Meter;
use crate::model::Puzzle;
use crate::model::loaded::{Impossible, Leftover};
use crate::proof::rejection::{Replayed, require};

pub(in crate::proof) fn check(puzzle: &Puzzle, obstacle: &Impossible, meter: &mut Meter) -> Replayed {
    let question = Question::of(puzzle)?;
    let (dice, (low, top)) = (puzzle.rules.dice(), question.faces);
    let reach = (dice as i64 * low, dice as i64 * top);
    match obstacle {
        Impossible::Reach { total } => {
            let is_outside = *total < reach.0 || *total > reach.1;
            require(
                is_outside && puzzle.table.cell(*total).must_occur(),
                "the total is within reach, or does not occur",
            )
        }
        Impossible::Ends { high, total, first, middle, last } => {
            require(low < top && reach == question.totals, "the table does not reach both ends")?;
            let is_made = (1..dice).contains(high) && *total == reach.0 + *high as i64 * (top - low);
            require(is_made, "those faces do not make that total")?;
            let sum: BigInt = question.ways.iter().sum();
            let ways = [reach.0, *total, reach.1].map(|total| BigInt::from(puzzle.table.cell(total).min.clone()));
            let chances = ways.clone().map(|ways| BigRational::new(ways, sum.clone()));
            require(chances.iter().eq([first, middle, last]), "a probability is not the table's")?;
            let throws = (0..*high).fold(BigInt::from(1), |throws, chosen| throws * (dice - chosen) / (chosen + 1));
            let [first, middle, last] = ways;
            let least = Pow::pow(throws, dice) * Pow::pow(first, dice - high) * Pow::pow(last, *high);
            require(Pow::pow(middle, dice) < least, "the total is likely enough")
        }
        Impossible::Known(leftover) => {
            let holds = match (leftover, question.less_known(meter)?) {
                (Leftover::Remainder, rest) => rest.is_none(),
                (Leftover::Negative(claimed), Some(rest)) => *claimed == rest && rest.iter().any(Signed::is_negative),
                (Leftover::Unused, Some(rest)) => {
                    question.free_dice() == 0 && (rest.len(), question.lowest_sum()) != (1, 0)
                }
                (_, None) => false,
            };
            require(holds, "the known dice do not leave what it says")
        }
    }
}
