//! Checking a factorisation: the factors differ, are what they claim, and multiply to the table.

use itertools::Itertools;
use num_bigint::BigInt;
use num_integer::Integer;
use num_traits::{One, Signed};

use super::algebra::{is_prime, quotient, widened};
use super::{irreducible, working};
use crate::budget::Meter;
use crate::proof::factor::{Factor, FactorProof, Kind};
use crate::proof::rejection::{Replayed, invalid, require};

pub(super) fn check(proof: &FactorProof, ways: &[BigInt], meter: &mut Meter) -> Replayed {
    let factors = &proof.factors;
    require(factors.iter().map(|factor| &factor.coefficients).all_unique(), "a factor is listed twice")?;
    for factor in factors {
        let coefficients = widened(factor);
        require(coefficients.last().is_some_and(Signed::is_positive), "a factor does not lead with a positive term")?;
        let value: BigInt = coefficients.iter().sum();
        require(value == factor.value.into() && value.is_positive(), "the value of a factor at 1 is wrong")?;
        require(factor.copies > 0, "a factor has no copies")?;
    }
    working::check(&proof.working, factors, ways, meter)?;
    factors.iter().try_for_each(|factor| check_kind(factor, meter))
}

fn check_kind(factor: &Factor, meter: &mut Meter) -> Replayed {
    let coefficients = widened(factor);
    match factor.kind {
        Kind::Prime => {
            require(factor.degree() == 0 && is_prime(factor.value, meter)?, "a constant factor is not prime")
        }
        Kind::Cyclotomic { order } => {
            // Far past the limits on a table, the order is still less than 8 times the degree.
            let plausible = (2..=8 * factor.degree()).contains(&order);
            require(plausible && cyclotomic(order, meter)? == coefficients, "a factor is not the cyclotomic one named")
        }
        Kind::Other => {
            let divisor = coefficients.iter().fold(BigInt::ZERO, |divisor, coefficient| divisor.gcd(coefficient));
            require(factor.degree() > 0 && divisor.is_one(), "a factor has a constant factor of its own")?;
            irreducible::confirm(&coefficients, meter)
        }
    }
}

/// From Φ₁ = x − 1: Φₙₚ(x) is Φₙ(xᵖ) if the prime p divides n, and otherwise Φₙ(xᵖ) / Φₙ(x).
fn cyclotomic(order: usize, meter: &mut Meter) -> Replayed<Vec<BigInt>> {
    let mut polynomial = vec![BigInt::from(-1), BigInt::one()];
    let mut reached = 1;
    for prime in 2..=order {
        while (order / reached).is_multiple_of(prime) {
            let mut spread = vec![BigInt::ZERO; (polynomial.len() - 1) * prime + 1];
            spread.iter_mut().step_by(prime).zip(&polynomial).for_each(|(slot, term)| slot.clone_from(term));
            polynomial = match reached.is_multiple_of(prime) {
                true => spread,
                false => quotient(spread, &polynomial, meter)?.ok_or_else(|| invalid("a division is not exact"))?,
            };
            reached *= prime;
        }
    }
    Ok(polynomial)
}
