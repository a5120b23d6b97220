//! Checks the reasons for "no solution" that need no cases.

use num_bigint::BigUint;
use num_traits::{One, Zero};

use super::{Verdict, require};
use crate::model::{Obstacle, Puzzle, Rules, Sides, limits};

/// Works the reason out again from the table and the rules.
pub(crate) fn check_obstacle(puzzle: &Puzzle, obstacle: &Obstacle) -> Verdict {
    let (table, rules) = (&puzzle.table, &puzzle.rules);
    let reach = |face: Option<i64>| face.map(|face| face * rules.dice() as i64);
    let is_product = |product: &BigUint| rules.ways().as_ref() == Some(product);
    let holds = match obstacle {
        Obstacle::WrongSum { sum, product } => {
            is_product(product) && !table.sum().allows(product) && table.sum().allows(sum)
        }
        Obstacle::Indivisible { denominator, product } => {
            let mut shares = puzzle.shares.iter().flatten().map(|(_, share)| share.denom().magnitude());
            let is_needed = puzzle.shares.is_none() || shares.any(|part| !(product % part).is_zero());
            is_product(product) && is_needed && !(product % denominator).is_zero()
        }
        // The figure as written is known only to the reader of the table.
        Obstacle::NoCountRoundsTo { product, .. } => is_product(product) && puzzle.misfit() == Some(obstacle),
        Obstacle::NoSides => table.sum().exact().is_none_or(|ways| !sides_can_make(rules, ways)),
        Obstacle::TotalTooLow { total, least } => {
            table.cell(*total).must_occur() && reach(rules.faces.min) == Some(*least) && total < least
        }
        Obstacle::TotalTooHigh { total, most } => {
            table.cell(*total).must_occur() && reach(rules.faces.max) == Some(*most) && total > most
        }
    };
    require(holds, "the reason for there being no solution does not hold")
}

/// Dice of any size need a prime factor each; identical ones need a perfect power.
fn sides_can_make(rules: &Rules, ways: &BigUint) -> bool {
    let fixed = || rules.sides.iter().filter_map(|sides| sides.exactly());
    if rules.identical {
        let sides = ways.nth_root(rules.dice() as u32);
        return sides.pow(rules.dice() as u32) == *ways
            && !sides.is_one()
            && fixed().all(|given| sides == given.into());
    }
    let given: BigUint = fixed().map(BigUint::from).product();
    let (mut rest, mut primes) = (ways / &given, 0);
    for divisor in 2..=limits::SIDES {
        while !rest.is_zero() && (&rest % divisor).is_zero() {
            (rest, primes) = (rest / divisor, primes + 1);
        }
    }
    (ways % given).is_zero()
        && rest.is_one()
        && primes >= rules.sides.iter().filter(|&&sides| sides == Sides::Any).count()
}
