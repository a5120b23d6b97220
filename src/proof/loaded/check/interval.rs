//! Real numbers between two bounds, in fixed point.

use std::cmp::Ordering;

use num_bigint::BigInt;
use num_rational::BigRational;
use num_traits::{Signed, ToPrimitive, Zero};

/// The bounds are in a unit that the caller keeps.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(super) struct Interval {
    pub low: BigInt,
    pub high: BigInt,
}

impl Interval {
    pub(super) fn point(value: BigInt) -> Self {
        Self { low: value.clone(), high: value }
    }

    pub(super) fn around(centre: &BigInt, radius: &BigInt) -> Self {
        Self { low: centre - radius, high: centre + radius }
    }

    pub(super) fn plus(&self, other: &Self) -> Self {
        Self { low: &self.low + &other.low, high: &self.high + &other.high }
    }

    /// The product, in the product of their units.
    pub(super) fn times(&self, other: &Self) -> Self {
        let mut corners =
            [&self.low * &other.low, &self.low * &other.high, &self.high * &other.low, &self.high * &other.high];
        corners.sort();
        let [low, _, _, high] = corners;
        Self { low, high }
    }

    pub(super) fn scaled(&self, by: impl Into<BigInt>) -> Self {
        self.times(&Self::point(by.into()))
    }

    /// The same in a unit that is 2^`bits` times as large, rounded outwards.
    pub(super) fn shifted(&self, bits: u64) -> Self {
        Self { low: &self.low >> bits, high: -(-&self.high >> bits) }
    }

    /// How it compares with 0, if the bounds show that.
    pub(super) fn sign(&self) -> Option<Ordering> {
        let [low, high] = [&self.low, &self.high].map(|bound| bound.cmp(&BigInt::ZERO));
        (low == high).then_some(low)
    }

    pub(super) fn is_zero(&self) -> bool {
        self.low.is_zero() && self.high.is_zero()
    }

    pub(super) fn meets(&self, other: &Self) -> bool {
        self.low <= other.high && other.low <= self.high
    }

    pub(super) fn largest(&self) -> BigInt {
        self.low.abs().max(self.high.abs())
    }
}

pub(super) fn ratio(top: &BigInt, bottom: &BigInt) -> f64 {
    BigRational::new_raw(top.clone(), bottom.clone()).to_f64().unwrap_or(f64::NAN)
}
