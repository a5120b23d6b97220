//! Repeated factors: an irreducible that divides f exactly k times divides gcd(f, f') exactly k - 1 times.

use super::gcd::gcd;
use super::integer::Poly;
use crate::budget::{Meter, Stop};

/// For each multiplicity that occurs in a primitive polynomial, the product of the irreducibles that have it.
pub(super) fn parts(poly: &Poly, meter: &mut Meter) -> Result<Vec<(Poly, u32)>, Stop> {
    let mut parts = Vec::new();
    if poly.degree() == 0 {
        return Ok(parts);
    }
    // The stages from here on cost several times the square of the degree. Charging some of that in
    // advance turns away at once a search whose limit on work could not cover it.
    meter.spend(poly.degree().saturating_mul(poly.degree()))?;
    let (mut surplus, mut distinct) = gcd(poly, &poly.derivative(), meter)?;
    let mut multiplicity = 1;
    while distinct.degree() > 0 {
        let (repeated, rest) = gcd(&surplus, &distinct, meter)?;
        if repeated.degree() < distinct.degree() {
            parts.extend(distinct.quotient(&repeated, meter)?.map(|part| (part, multiplicity)));
        }
        (surplus, distinct) = (rest, repeated);
        multiplicity += 1;
    }
    Ok(parts)
}
