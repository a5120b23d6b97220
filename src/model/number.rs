//! Exact numbers of any size, for callers, who then need no crate of big numbers to read a result.

use std::fmt;

use num_bigint::BigUint;
use num_rational::Ratio;
use num_traits::ToPrimitive;

/// A whole number from 0 up, of any size.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Natural(pub(crate) BigUint);

impl Natural {
    /// The number, unless it is past 2¹²⁸.
    pub fn to_u128(&self) -> Option<u128> {
        self.0.to_u128()
    }
}

impl From<u64> for Natural {
    fn from(number: u64) -> Self {
        Self(number.into())
    }
}

impl fmt::Display for Natural {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.fmt(f)
    }
}

/// An exact fraction from 0 up, in lowest terms. It prints as `7/2`, or as `3` if it is whole.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Fraction(Ratio<BigUint>);

impl Fraction {
    /// The denominator is not 0.
    pub(crate) fn new(numerator: &BigUint, denominator: &BigUint) -> Self {
        Self(Ratio::new(numerator.clone(), denominator.clone()))
    }

    /// The number above the line.
    pub fn numerator(&self) -> Natural {
        Natural(self.0.numer().clone())
    }

    /// The number below the line.
    pub fn denominator(&self) -> Natural {
        Natural(self.0.denom().clone())
    }

    /// The nearest floating-point number.
    pub fn to_f64(&self) -> f64 {
        let signed = num_rational::BigRational::new_raw(self.0.numer().clone().into(), self.0.denom().clone().into());
        signed.to_f64().unwrap_or(f64::INFINITY)
    }
}

impl From<u64> for Fraction {
    fn from(number: u64) -> Self {
        Self(BigUint::from(number).into())
    }
}

impl fmt::Display for Fraction {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.fmt(f)
    }
}
