//! Solving by factoring: split the table's polynomial into irreducibles, and share them among the dice.
//!
//! Dice are peeled off one at a time. For each, `share` chooses its part of the common divisor and of
//! the general factors, and `split` chooses its cyclotomic factors from the lowest totals upwards.

mod orders;
mod series;
mod share;
mod split;

use itertools::Itertools;
use num_bigint::{BigInt, BigUint};
use num_traits::{Signed, Zero};

use super::plan::Plan;
use super::task::{Sink, Task};
use super::threads::Threads;
use crate::budget::{Budget, Meter, Stop};
use crate::model::{Die, Shapes, Table, ways_of};
use crate::poly::{self, Poly};
use series::residue;
use share::FactorStock;

/// What is left of an exact table once the known dice are divided out.
pub(super) enum Factored {
    /// The known dice do not divide it, or leave something that is no product of dice.
    Impossible,
    /// At most one die is unknown, so there is nothing to share: these are the unknown dice.
    Settled(Vec<Die>),
    /// The factors, as polynomials in x^`stride`.
    Factors { stock: FactorStock, stride: usize },
}

impl Factored {
    pub(super) fn new(table: &Table, plan: &Plan, meter: &mut Meter) -> Result<Self, Stop> {
        let Some(ways) = table.exact_ways() else { return Ok(Self::Impossible) };
        let mut rest = Poly::new(ways.into_iter().map(BigInt::from).collect());
        for die in &plan.given {
            if die.width() > rest.degree() {
                return Ok(Self::Impossible);
            }
            match rest.quotient(&die.dense_counts().map(BigInt::from).collect(), meter)? {
                Some(quotient) if !quotient.coefficients().iter().any(Signed::is_negative) => rest = quotient,
                _ => return Ok(Self::Impossible),
            }
        }
        Ok(match plan.puzzle.rules.dice() - plan.given.len() {
            0 => Self::Settled(Vec::new()),
            1 => as_die(&rest).map_or(Self::Impossible, |die| Self::Settled(vec![die])),
            _ => {
                // No terms of dice cancel, so if all totals are a multiple of k apart, so are all faces.
                let powers = rest.coefficients().iter().positions(|ways| !ways.is_zero());
                let stride = powers.fold(0, num_integer::gcd).max(1);
                let packed = rest.coefficients().iter().step_by(stride).cloned().collect();
                Self::Factors { stock: FactorStock::new(poly::factor(&packed, meter)?, meter)?, stride }
            }
        })
    }

    /// Hands in every way to make the task's dice from the factors.
    pub(super) fn share(&self, task: &Task, threads: Threads, budget: &Budget, sink: &Sink) -> Result<(), Stop> {
        let lowest_total = task.table.extremes().0;
        let may_wrap = task.table.sum().min.bits() > 32;
        let hand_in = |dice: &[Die], meter: &mut Meter| {
            let shapes = Shapes::new(task.given.iter().chain(dice).cloned(), lowest_total);
            if may_wrap && has_only_the_residues(&shapes, task.table, budget)? { Ok(()) } else { sink(shapes, meter) }
        };
        match self {
            Self::Impossible => Ok(()),
            Self::Settled(dice) if dice.iter().map(Die::sides).eq(task.sides.iter().copied()) => {
                hand_in(dice, &mut budget.meter())
            }
            Self::Settled(_) => Ok(()),
            Self::Factors { stock, stride: 1 } => stock.share(task, threads, budget, &hand_in),
            Self::Factors { stock, stride } => {
                let packed = Task { max_width: task.max_width / stride, ..task.clone() };
                stock.share(&packed, threads, budget, &|dice, meter| {
                    hand_in(&dice.iter().map(|die| stretched(die, *stride as u32)).collect_vec(), meter)
                })
            }
        }
    }
}

/// Dice are expanded modulo 2³², which settles them only while the ways stay below that. Past it they are guesses,
/// and this finds one that matches the table modulo 2³² and no further. Any other mismatch is left for the gate.
fn has_only_the_residues(set: &Shapes, table: &Table, budget: &Budget) -> Result<bool, Stop> {
    let ways = ways_of(&set.dice, &mut budget.uncounted().meter())?;
    let mut pairs = (set.lowest_total..).zip(&ways).map(|(total, made)| (made, &table.cell(total).min));
    Ok(pairs.clone().any(|(made, wanted)| made != wanted)
        && pairs.all(|(made, wanted)| residue(made) == residue(wanted)))
}

fn stretched(die: &Die, stride: u32) -> Die {
    Die::from_shape(0, die.shape().iter().map(|&(offset, count)| (offset * stride, count)).collect())
}

fn as_die(polynomial: &Poly) -> Option<Die> {
    u32::try_from(polynomial.coefficients().iter().map(BigInt::magnitude).sum::<BigUint>()).ok()?;
    let counts: Option<Vec<u32>> = polynomial.coefficients().iter().map(|count| u32::try_from(count).ok()).collect();
    Some(Die::from_dense(0, &counts?))
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::model::Cell;

    #[test]
    fn only_a_guess_that_wrapped_round_is_sifted_out_before_the_gate() {
        let coins = vec![Die::ordinary(2); 40];
        let is_sifted = |error: u64| {
            let table = Table::of(&coins).unwrap();
            let table = table.with_cell(60, Cell::exactly(&table.cell(60).min + error)).unwrap();
            has_only_the_residues(&Shapes::new(coins.clone(), 40), &table, &Budget::unlimited()).unwrap()
        };
        assert_eq!([0, 1 << 32, 1].map(is_sifted), [false, true, false]);
    }
}
