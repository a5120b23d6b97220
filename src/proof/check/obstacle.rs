//! Checks the reasons for "no solution" that need no cases.

use itertools::Itertools;
use num_bigint::BigUint;
use num_traits::{One, Zero};

use crate::model::{Cell, Obstacle, Puzzle, Rules, limits};
use crate::proof::rejection::{Replayed, require};

/// Works the reason out again from the table and the rules.
pub(crate) fn check_obstacle(puzzle: &Puzzle, obstacle: &Obstacle) -> Replayed {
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
        Obstacle::NoSides => !sides_can_make(rules, &table.sum()),
        Obstacle::TotalTooLow { total, least } => {
            table.cell(*total).must_occur() && reach(rules.faces.min) == Some(*least) && total < least
        }
        Obstacle::TotalTooHigh { total, most } => {
            table.cell(*total).must_occur() && reach(rules.faces.max) == Some(*most) && total > most
        }
    };
    require(holds, "the reason for there being no solution does not hold")
}

/// Identical dice need a perfect power, and each die of any size needs a prime factor.
fn sides_can_make(rules: &Rules, sum: &Cell) -> bool {
    let Some(most) = &sum.max else { return true };
    let fixed: Vec<u32> = rules.stated_sides().collect();
    if rules.identical {
        let dice = rules.dice() as u32;
        let sides = fixed.first().map_or_else(|| most.nth_root(dice), |&sides| sides.into());
        return sides > BigUint::one() && sum.allows(&sides.pow(dice)) && fixed.iter().all_equal();
    }
    let given: BigUint = fixed.iter().map(|&sides| BigUint::from(sides)).product();
    let rests = std::iter::successors(Some(most / &given), |rest| (!rest.is_zero()).then(|| rest - 1u32));
    let mut rests = rests.take_while(|rest| !rest.is_zero() && rest * &given >= sum.min);
    rests.any(|rest| small_prime_factors(rest).is_some_and(|primes| primes >= rules.dice() - fixed.len()))
}

/// How many prime factors a number has, unless one is too large to be the sides of a die.
fn small_prime_factors(mut number: BigUint) -> Option<usize> {
    let (mut divisor, mut primes) = (2u32, 0);
    while !number.is_one() && divisor <= limits::SIDES {
        if (&number % divisor).is_zero() {
            (number, primes) = (number / divisor, primes + 1);
        } else {
            divisor += 1;
        }
    }
    number.is_one().then_some(primes)
}
