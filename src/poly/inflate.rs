//! Polynomials in x^k, which are factored as g(x) first, at a k-th of the degree.
//!
//! By Capelli's theorem, for an irreducible g, g(x^k) is irreducible unless g(x^p) is reducible for some p
//! that divides k and is a prime or 4.

use itertools::Itertools;

use super::arithmetic::prime_factors;
use super::field::Field;
use super::general;
use super::integer::Poly;
use super::ring::Ring;
use crate::budget::{Meter, Stop};

/// How many primes are asked for evidence that g(x^p) is irreducible.
const WITNESS_PRIMES: usize = 40;

/// The irreducible factors of g(x^`stride`), for an irreducible g.
pub(super) fn irreducibles(poly: &Poly, stride: usize, meter: &mut Meter) -> Result<Vec<Poly>, Stop> {
    let primes = prime_factors(stride).into_iter().map(|(prime, _)| prime);
    for p in primes.chain(stride.is_multiple_of(4).then_some(4)) {
        if root_is_no_power(poly, p, meter)? {
            continue;
        }
        let factors = general::irreducibles(&poly.inflated(p), meter)?;
        if factors.len() > 1 {
            return factors.iter().map(|factor| irreducibles(factor, stride / p, meter)).flatten_ok().collect();
        }
    }
    Ok(vec![poly.inflated(stride)])
}

/// Looks for cheap evidence that g(x^p) is irreducible. Were it not, then modulo a prime of the form kp + 1
/// the product of the roots of g would be a p-th power, and so would every simple root.
fn root_is_no_power(poly: &Poly, p: usize, meter: &mut Meter) -> Result<bool, Stop> {
    let slope = poly.derivative();
    let witnesses = (1..).map_while(|k| u32::try_from(p as u64 * k + 1).ok());
    for prime in witnesses.filter(|&q| prime_factors(q as usize) == [(q as usize, 1)]).take(WITNESS_PRIMES) {
        let ring = Field::new(prime).0;
        let is_power = |residue| ring.power(residue, u64::from(prime) / p as u64) <= 1;
        let (image, slope) = (ring.image(poly, meter)?, ring.image(&slope, meter)?);
        if image.len() <= poly.degree() {
            continue;
        }
        let norm = ring.multiply(image[0], Field(ring).inverse(image[poly.degree()]));
        if !is_power(if poly.degree() % 2 == 1 { ring.subtract(&0, &norm) } else { norm }) {
            return Ok(true);
        }
        let value = |poly: &[u64], x| poly.iter().rev().fold(0, |sum, c| ring.reduce(ring.multiply(sum, x) + c));
        for x in 1..u64::from(prime) {
            meter.spend(6 * image.len())?;
            if value(&image, x) == 0 && value(&slope, x) != 0 && !is_power(x) {
                return Ok(true);
            }
        }
    }
    Ok(false)
}
