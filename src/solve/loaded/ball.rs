//! Real numbers with rigorous error bounds, in fixed point.

use num_bigint::BigInt;
use num_traits::{Signed, Zero};

use crate::budget::{Meter, Stop};

/// A number within `radius` of `centre`, both in units of 2^-bits for a precision that the caller keeps.
#[derive(Clone, Debug, Default)]
pub(super) struct Ball {
    pub centre: BigInt,
    pub radius: BigInt,
}

impl Ball {
    pub fn exact(integer: &BigInt, bits: u64) -> Self {
        Self { centre: integer << bits, radius: BigInt::ZERO }
    }

    /// Adds a product. The sum is in the square of the factors' unit.
    pub fn add_product(&mut self, a: &Self, b: &Self) {
        self.centre += &a.centre * &b.centre;
        self.radius += a.largest() * &b.radius + b.centre.abs() * &a.radius;
    }

    /// The same number with `bits` fewer bits after the point.
    pub fn coarser(&self, bits: u64) -> Self {
        let is_exact = self.radius.is_zero() && self.centre.trailing_zeros().is_none_or(|zeros| zeros >= bits);
        // Each shift loses less than one unit.
        Self { centre: &self.centre >> bits, radius: (&self.radius >> bits) + if is_exact { 0 } else { 2 } }
    }

    /// A bound on the magnitude.
    pub fn largest(&self) -> BigInt {
        self.centre.abs() + &self.radius
    }

    /// Whether the centre has the number's sign, and more correct digits than a float holds.
    pub fn is_sharp(&self) -> bool {
        self.radius.is_zero() || self.centre.bits() > self.radius.bits() + 64
    }
}

/// The work in multiplying numbers of these sizes.
pub(super) fn cost(a_bits: u64, b_bits: u64) -> usize {
    usize::try_from((a_bits / 64 + 1).saturating_mul(b_bits / 64 + 1).saturating_add(80)).unwrap_or(usize::MAX)
}

/// The product of two polynomials whose coefficients have this precision.
pub(super) fn product(a: &[Ball], b: &[Ball], bits: u64, meter: &mut Meter) -> Result<Vec<Ball>, Stop> {
    let mut product = vec![Ball::default(); a.len() + b.len() - 1];
    for (shift, b) in b.iter().enumerate().filter(|(_, b)| !b.centre.is_zero() || !b.radius.is_zero()) {
        for (sum, a) in product[shift..].iter_mut().zip(a) {
            meter.spend(cost(a.centre.bits(), b.centre.bits()).saturating_mul(3))?;
            sum.add_product(a, b);
        }
    }
    Ok(product.iter().map(|sum| sum.coarser(bits)).collect())
}

/// The quotient of two integers of any size, rounded.
pub(super) fn ratio(numerator: &BigInt, denominator: &BigInt) -> f64 {
    let ratio = num_rational::BigRational::new_raw(numerator.clone(), denominator.clone());
    num_traits::ToPrimitive::to_f64(&ratio).unwrap_or(f64::NAN)
}
