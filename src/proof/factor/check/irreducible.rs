//! Confirming that a polynomial is irreducible, without factoring it.

use num_bigint::BigInt;
use num_integer::Integer;
use num_traits::{Signed, ToPrimitive};

use super::algebra::{BIG, is_prime};
use crate::budget::{Meter, Stop};
use crate::proof::rejection::{Rejection, Replayed};

/// Accepts only an irreducible polynomial. Its coefficients must have no common divisor.
pub(super) fn confirm(polynomial: &[BigInt], meter: &mut Meter) -> Replayed {
    let confirmed = no_degree_is_possible(polynomial, meter)? || has_a_prime_value(polynomial, meter)?;
    if confirmed { Ok(()) } else { Err(Rejection::Unsettled) }
}

/// Accepts only a polynomial with no repeated root, which would still be repeated modulo every prime.
pub(in crate::proof) fn confirm_simple_roots(polynomial: &[BigInt], meter: &mut Meter) -> Replayed {
    for prime in 1000..1500 {
        if is_prime(prime, meter)? {
            meter.spend(polynomial.len().saturating_pow(2))?;
            if Modulo(prime).with_simple_roots(polynomial).is_some() {
                return Ok(());
            }
        }
    }
    Err(Rejection::Unsettled)
}

/// A factor is still a factor modulo a prime, so its degree is a sum of the degrees of irreducible
/// factors there. A few primes nearly always rule out every degree between them.
fn no_degree_is_possible(polynomial: &[BigInt], meter: &mut Meter) -> Result<bool, Stop> {
    let degree = polynomial.len() - 1;
    let mut possible: Vec<usize> = (1..=degree / 2).collect();
    for prime in 2..200 {
        if possible.is_empty() || !is_prime(prime, meter)? {
            continue;
        }
        let Some(degrees) = Modulo(prime).factor_degrees(polynomial, meter)? else { continue };
        let mut is_sum = vec![false; degree + 1];
        is_sum[0] = true;
        for part in degrees {
            (part..=degree).rev().for_each(|sum| is_sum[sum] |= is_sum[sum - part]);
        }
        possible.retain(|&degree| is_sum[degree]);
    }
    Ok(possible.is_empty())
}

/// Every root is smaller than some bound, so at x = bound + d each factor is larger than d. If the
/// value there is a prime times a number up to d, there cannot be two factors. This settles the likes
/// of x⁴ + 3x² + 1, which split modulo every prime.
fn has_a_prime_value(polynomial: &[BigInt], meter: &mut Meter) -> Result<bool, Stop> {
    let largest = polynomial.iter().map(Signed::abs).max().unwrap_or_default();
    let bound: BigInt = largest.div_ceil(&polynomial[polynomial.len() - 1]) + 1u32;
    for beyond in 1..1000u64 {
        meter.spend(BIG * polynomial.len() + 10 * beyond as usize)?;
        let x = BigInt::from(beyond) + &bound;
        let value = polynomial.iter().rev().fold(BigInt::ZERO, |value, coefficient| value * &x + coefficient);
        let Some(value) = value.to_u64().filter(|&value| value < 1 << 50) else { break };
        let small = (1..=beyond).rev().find(|&small| value.is_multiple_of(small)).unwrap_or(1);
        if is_prime(value / small, meter)? {
            return Ok(true);
        }
    }
    Ok(false)
}

/// Arithmetic on polynomials modulo a small prime. None ends in a zero coefficient.
#[derive(Clone, Copy)]
struct Modulo(u64);

impl Modulo {
    /// The polynomial modulo the prime, unless its degree drops or a factor is repeated.
    fn with_simple_roots(self, polynomial: &[BigInt]) -> Option<Vec<u64>> {
        let prime = BigInt::from(self.0);
        let whole = trimmed(polynomial.iter().filter_map(|c| c.mod_floor(&prime).to_u64()).collect());
        let slope = trimmed((0..).zip(&whole).skip(1).map(|(power, c)| power * c % self.0).collect());
        (whole.len() == polynomial.len() && self.gcd(whole.clone(), slope).len() == 1).then_some(whole)
    }

    /// The degrees of the irreducible factors, unless the degree drops or a factor is repeated.
    fn factor_degrees(self, polynomial: &[BigInt], meter: &mut Meter) -> Result<Option<Vec<usize>>, Stop> {
        let Some(whole) = self.with_simple_roots(polynomial) else { return Ok(None) };
        // x^(p^d) − x is the product of the irreducible polynomials whose degrees divide d.
        let mut degrees: Vec<usize> = Vec::new();
        let mut power = vec![0, 1];
        for degree in 1..=(whole.len() - 1) / 2 {
            meter.spend((self.0 as usize + 4).saturating_mul(2 * whole.len() * whole.len()))?;
            power = self.remainder(self.to_the_prime(&power), &whole);
            let mut less_x = power.clone();
            less_x.resize(power.len().max(2), 0);
            less_x[1] = (less_x[1] + self.0 - 1) % self.0;
            let dividing = self.gcd(whole.clone(), trimmed(less_x)).len() - 1;
            let earlier: usize = degrees.iter().filter(|&&earlier| degree.is_multiple_of(earlier)).sum();
            degrees.extend(std::iter::repeat_n(degree, (dividing - earlier) / degree));
        }
        let rest = whole.len() - 1 - degrees.iter().sum::<usize>();
        degrees.extend((rest > 0).then_some(rest));
        Ok(Some(degrees))
    }

    /// f(x)^p, which modulo p is f(x^p).
    fn to_the_prime(self, polynomial: &[u64]) -> Vec<u64> {
        let mut spread = vec![0; polynomial.len() * self.0 as usize];
        spread.iter_mut().step_by(self.0 as usize).zip(polynomial).for_each(|(slot, &term)| *slot = term);
        spread
    }

    fn remainder(self, mut rest: Vec<u64>, divisor: &[u64]) -> Vec<u64> {
        let degree = divisor.len() - 1;
        let inverse = (1..self.0).find(|inverse| inverse * divisor[degree] % self.0 == 1).unwrap_or(1);
        for top in (degree..rest.len()).rev() {
            let multiple = self.0 - rest[top] % self.0 * inverse % self.0;
            rest[top - degree..].iter_mut().zip(divisor).for_each(|(slot, term)| *slot += multiple * term);
        }
        trimmed(rest.into_iter().take(degree).map(|coefficient| coefficient % self.0).collect())
    }

    fn gcd(self, mut left: Vec<u64>, mut right: Vec<u64>) -> Vec<u64> {
        while !right.is_empty() {
            left = self.remainder(left, &right);
            std::mem::swap(&mut left, &mut right);
        }
        left
    }
}

fn trimmed(mut polynomial: Vec<u64>) -> Vec<u64> {
    while polynomial.pop_if(|coefficient| *coefficient == 0).is_some() {}
    polynomial
}

#[cfg(test)]
mod tests {
    use itertools::Itertools;

    use super::super::algebra::product;
    use super::*;
    use crate::budget::Budget;

    fn big(coefficients: &[i64]) -> Vec<BigInt> {
        coefficients.iter().map(|&coefficient| coefficient.into()).collect()
    }

    #[test]
    fn no_product_is_confirmed() {
        let budget = Budget::unlimited();
        let halves = [&[2, 1][..], &[1, 0, 1], &[2, -1, 2], &[1, 1, 0, 1], &[1, 0, 3, 0, 1], &[1, 0, 0, 1, 1, 3]];
        for (left, right) in halves.iter().cartesian_product(&halves) {
            let whole = product(&big(left), &big(right), 1, &mut budget.meter()).unwrap();
            assert_eq!(confirm(&whole, &mut budget.meter()), Err(Rejection::Unsettled), "{whole:?}");
        }
    }

    #[test]
    fn a_polynomial_that_splits_modulo_every_prime_is_confirmed_by_a_prime_value() {
        let (budget, quartic) = (Budget::unlimited(), big(&[1, 0, 3, 0, 1]));
        assert_eq!(no_degree_is_possible(&quartic, &mut budget.meter()), Ok(false));
        assert_eq!(confirm(&quartic, &mut budget.meter()), Ok(()));
    }
}
