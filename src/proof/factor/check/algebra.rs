//! Schoolbook polynomial arithmetic for the checker. Coefficients run from the constant term up.

use num_bigint::BigInt;
use num_integer::Integer;
use num_traits::{CheckedAdd, CheckedMul, Zero};

use crate::budget::{Meter, Stop};
use crate::proof::factor::Factor;
use crate::proof::rejection::{Rejection, Replayed};

/// The work of one multiply-add on big integers.
pub(in crate::proof) const BIG: usize = 60;

/// The product, in a type whose operations each take `cost` units of work.
pub(in crate::proof) fn product<N>(left: &[N], right: &[N], cost: usize, meter: &mut Meter) -> Replayed<Vec<N>>
where
    N: Clone + Zero + CheckedAdd + CheckedMul,
{
    let mut product = vec![N::zero(); left.len() + right.len() - 1];
    for (j, b) in right.iter().enumerate().filter(|(_, b)| !b.is_zero()) {
        meter.spend(cost * left.len())?;
        for (i, a) in left.iter().enumerate() {
            let sum = a.checked_mul(b).and_then(|term| term.checked_add(&product[i + j]));
            product[i + j] = sum.ok_or(Rejection::Unsettled)?;
        }
    }
    Ok(product)
}

pub(super) fn widened(factor: &Factor) -> Vec<BigInt> {
    factor.coefficients.iter().map(|&coefficient| coefficient.into()).collect()
}

/// The product of so many copies of each factor.
pub(super) fn expansion(takes: &[u32], factors: &[Factor], meter: &mut Meter) -> Replayed<Vec<i128>> {
    let mut expansion = vec![1];
    for (&taken, factor) in takes.iter().zip(factors) {
        for _ in 0..taken {
            expansion = product(&expansion, &factor.coefficients, 4, meter)?;
        }
    }
    Ok(expansion)
}

/// The quotient by long division, if it has whole coefficients and leaves no remainder.
pub(in crate::proof) fn quotient(
    mut rest: Vec<BigInt>,
    divisor: &[BigInt],
    meter: &mut Meter,
) -> Replayed<Option<Vec<BigInt>>> {
    let degree = divisor.len() - 1;
    let mut quotient = vec![BigInt::ZERO; rest.len().saturating_sub(degree)];
    for power in (0..quotient.len()).rev() {
        let (multiple, remainder) = rest[power + degree].div_rem(&divisor[degree]);
        if !remainder.is_zero() {
            return Ok(None);
        }
        meter.spend((BIG + multiple.bits() as usize / 16).saturating_mul(divisor.len()))?;
        for (slot, coefficient) in rest[power..].iter_mut().zip(divisor) {
            *slot -= &multiple * coefficient;
        }
        quotient[power] = multiple;
    }
    Ok(rest.iter().all(Zero::is_zero).then_some(quotient))
}

pub(super) fn is_prime(number: u64, meter: &mut Meter) -> Result<bool, Stop> {
    for divisor in 2..=number.isqrt() {
        meter.spend(5)?;
        if number.is_multiple_of(divisor) {
            return Ok(false);
        }
    }
    Ok(number > 1)
}
