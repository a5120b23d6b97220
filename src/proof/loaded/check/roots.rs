//! Showing that some points lie near all the roots of a polynomial, one to each.
//!
//! Take n different points for a polynomial f of degree n and leading coefficient c, and for each point z let
//! W = f(z) / (c ∏(z − w)) over the others. The roots are the eigenvalues of a matrix whose Gerschgorin discs lie
//! within n|W| of the points, so discs that are disjoint hold one root each. One about a real point holds its own
//! conjugate, so its root is real. The search uses a different bound.

use itertools::Itertools;
use num_bigint::BigInt;
use num_traits::{Signed, Zero};

use crate::budget::Meter;
use crate::proof::rejection::{Rejection, Replayed, require};

/// The real and imaginary parts, in units of 2^-bits.
pub(super) type Point = (BigInt, BigInt);

/// How far each point can be from its root. Of two conjugates only the upper is given.
pub(super) fn radii(polynomial: &[BigInt], points: &[&Point], bits: u64, meter: &mut Meter) -> Replayed<Vec<BigInt>> {
    let degree = polynomial.len() - 1;
    let lower = points.iter().filter(|point| !point.1.is_zero()).map(|point| (point.0.clone(), -&point.1));
    let all = points.iter().copied().cloned().chain(lower).collect_vec();
    require(all.len() == degree, "a factor does not have as many roots as its degree")?;
    let mut radii: Vec<BigInt> = Vec::new();
    for (place, point) in points.iter().enumerate() {
        let (mut value, mut spread) = (Point::default(), (polynomial[degree].clone(), BigInt::ZERO));
        for (step, coefficient) in (0..).zip(polynomial.iter().rev()) {
            meter.spend(((8 * step * bits / 64 + 8) * (bits / 64 + 1)) as usize + 500)?;
            value = times(&value, point);
            value.0 += coefficient << (step * bits);
        }
        for (_, other) in all.iter().enumerate().filter(|other| other.0 != place) {
            spread = times(&spread, &(&point.0 - &other.0, &point.1 - &other.1));
        }
        let least = spread.0.abs().max(spread.1.abs());
        require(!least.is_zero(), "a root is listed twice")?;
        radii.push((value.0.abs() + value.1.abs()) * degree / least + 1);
    }
    let of_lower = points.iter().zip(&radii).filter(|(point, _)| !point.1.is_zero()).map(|(_, radius)| radius);
    let discs: Vec<(&Point, &BigInt)> = all.iter().zip(radii.iter().chain(of_lower)).collect();
    for [(a, near_a), (b, near_b)] in discs.into_iter().array_combinations() {
        meter.spend(200)?;
        if (&a.0 - &b.0).abs().max((&a.1 - &b.1).abs()) <= near_a + near_b {
            return Err(Rejection::Unsettled);
        }
    }
    Ok(radii)
}

fn times(a: &Point, b: &Point) -> Point {
    (&a.0 * &b.0 - &a.1 * &b.1, &a.0 * &b.1 + &a.1 * &b.0)
}
