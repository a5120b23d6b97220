//! Polynomials with integer coefficients of any size.

use std::cmp::Ordering;
use std::ops::Mul;

use num_bigint::BigInt;
use num_integer::Integer;
use num_traits::{CheckedMul, CheckedSub, One, Signed, ToPrimitive, Zero};

use crate::budget::{Budget, Meter, Stop};

/// A polynomial over the integers. Polynomials are ordered by degree and then by coefficients.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Poly(Vec<BigInt>);

/// Drops the leading zeros of ascending coefficients.
pub(super) fn trimmed<T: Zero>(mut coefficients: Vec<T>) -> Vec<T> {
    coefficients.truncate(coefficients.iter().rposition(|c| !c.is_zero()).map_or(0, |top| top + 1));
    coefficients
}

/// The machine words in a number, as a measure of work.
pub(super) fn words(number: &BigInt) -> usize {
    (number.bits() / 64) as usize + 1
}

impl Poly {
    /// The polynomial with these coefficients, the constant term first.
    pub(crate) fn new(coefficients: Vec<BigInt>) -> Self {
        Self(trimmed(coefficients))
    }

    pub(crate) fn one() -> Self {
        Self(vec![BigInt::one()])
    }

    /// The coefficients, the constant term first. The zero polynomial has none.
    pub(crate) fn coefficients(&self) -> &[BigInt] {
        &self.0
    }

    /// The degree, taken as 0 for the zero polynomial.
    pub(crate) fn degree(&self) -> usize {
        self.0.len().saturating_sub(1)
    }

    pub(crate) fn at_one(&self) -> BigInt {
        self.0.iter().sum()
    }

    /// The product, counting the work.
    pub(crate) fn times(&self, other: &Self, meter: &mut Meter) -> Result<Self, Stop> {
        let mut product = vec![BigInt::zero(); self.0.len() + other.0.len()];
        let terms: Vec<(usize, &BigInt)> = other.0.iter().enumerate().filter(|(_, c)| !c.is_zero()).collect();
        let size = other.widest();
        for (shift, a) in self.0.iter().enumerate().filter(|(_, c)| !c.is_zero()) {
            meter.spend(words(a).saturating_mul(size).saturating_add(40).saturating_mul(terms.len()))?;
            terms.iter().for_each(|&(power, b)| product[shift + power] += a * b);
        }
        Ok(Self::new(product))
    }

    /// The quotient, if `divisor` divides this polynomial over the integers.
    pub(crate) fn div_exact(&self, divisor: &Self) -> Option<Self> {
        self.quotient(divisor, &mut Budget::unlimited().meter()).ok()?
    }

    /// As [`Poly::div_exact`], counting the work.
    pub(crate) fn quotient(&self, divisor: &Self, meter: &mut Meter) -> Result<Option<Self>, Stop> {
        let narrow = |poly: &Self| poly.0.iter().map(BigInt::to_i64).collect::<Option<Vec<i64>>>();
        // A positive leading coefficient rules out the one quotient of words that overflows.
        if let (Some(dividend), Some(divisor @ [.., 1..=i64::MAX])) = (narrow(self), narrow(divisor).as_deref())
            && let Some(quotient) = long_division(dividend, divisor, |_| 2, meter)?
        {
            return Ok(Some(quotient.into_iter().map(BigInt::from).collect()));
        }
        let size = divisor.widest();
        let cost = |digit: &BigInt| words(digit).saturating_mul(size).saturating_add(40);
        Ok(long_division(self.0.clone(), &divisor.0, cost, meter)?.map(Self::new))
    }

    pub(crate) fn leading(&self) -> &BigInt {
        static ZERO: BigInt = BigInt::ZERO;
        self.0.last().unwrap_or(&ZERO)
    }

    /// The words in the largest coefficient.
    pub(super) fn widest(&self) -> usize {
        self.0.iter().map(words).max().unwrap_or(1)
    }

    pub(crate) fn derivative(&self) -> Self {
        self.0.iter().enumerate().skip(1).map(|(power, c)| c * power).collect()
    }

    /// The content and the primitive part, whose leading coefficient is positive.
    pub(crate) fn split_content(&self, meter: &mut Meter) -> Result<(BigInt, Self), Stop> {
        let mut content = BigInt::zero();
        for coefficient in &self.0 {
            content = common_divisor(coefficient, &content, meter)?;
        }
        if self.leading().is_negative() {
            content = -content;
        }
        let divided = self.0.iter().map(|c| meter.spend(division_cost(c, &content)).map(|()| c / &content));
        let primitive = divided.collect::<Result<_, _>>()?;
        Ok((content, primitive))
    }

    /// The g and the largest k for which this polynomial is g(x^k).
    pub(crate) fn deflated(&self) -> (Self, usize) {
        let powers = self.0.iter().enumerate().filter(|(_, c)| !c.is_zero());
        let stride = powers.fold(0, |stride, (power, _)| power.gcd(&stride)).max(1);
        (self.0.iter().step_by(stride).cloned().collect(), stride)
    }

    /// This polynomial with x^`stride` in place of x.
    pub(crate) fn inflated(&self, stride: usize) -> Self {
        let mut spread = vec![BigInt::zero(); self.degree() * stride + 1];
        spread.iter_mut().step_by(stride).zip(&self.0).for_each(|(slot, c)| slot.clone_from(c));
        Self::new(spread)
    }
}

fn division_cost(dividend: &BigInt, divisor: &BigInt) -> usize {
    (words(dividend).saturating_sub(words(divisor)) + 2).saturating_mul(words(divisor)).saturating_add(25)
}

/// Euclid's algorithm, which unlike the library's can be stopped on numbers of a million digits.
pub(super) fn common_divisor(a: &BigInt, b: &BigInt, meter: &mut Meter) -> Result<BigInt, Stop> {
    if b.is_one() {
        return Ok(BigInt::one());
    }
    let (mut a, mut b) = (a.abs(), b.abs());
    while !b.is_zero() {
        meter.spend(division_cost(&a, &b))?;
        a %= &b;
        std::mem::swap(&mut a, &mut b);
    }
    Ok(a)
}

/// The exact quotient, or nothing if there is a remainder or `T` overflows.
fn long_division<T: Integer + CheckedMul + CheckedSub>(
    mut rest: Vec<T>,
    divisor: &[T],
    cost: impl Fn(&T) -> usize,
    meter: &mut Meter,
) -> Result<Option<Vec<T>>, Stop> {
    let Some((leading, lower)) = divisor.split_last() else { return Ok(None) };
    let terms: Vec<(usize, &T)> = lower.iter().enumerate().filter(|(_, c)| !c.is_zero()).collect();
    let mut quotient = Vec::new();
    for shift in (0..rest.len().saturating_sub(lower.len())).rev() {
        let (digit, remainder) = rest[shift + lower.len()].div_rem(leading);
        if !remainder.is_zero() {
            return Ok(None);
        }
        if !digit.is_zero() {
            meter.spend(cost(&digit).saturating_mul(terms.len() + 1))?;
            for &(power, c) in &terms {
                let slot = &mut rest[shift + power];
                let Some(less) = digit.checked_mul(c).and_then(|part| slot.checked_sub(&part)) else { return Ok(None) };
                *slot = less;
            }
        }
        rest.pop();
        quotient.push(digit);
    }
    quotient.reverse();
    Ok(rest.iter().all(T::is_zero).then_some(quotient))
}

impl FromIterator<BigInt> for Poly {
    fn from_iter<I: IntoIterator<Item = BigInt>>(coefficients: I) -> Self {
        Self::new(coefficients.into_iter().collect())
    }
}

impl Ord for Poly {
    fn cmp(&self, other: &Self) -> Ordering {
        (self.0.len(), &self.0).cmp(&(other.0.len(), &other.0))
    }
}

impl PartialOrd for Poly {
    fn partial_cmp(&self, other: &Self) -> Option<Ordering> {
        Some(self.cmp(other))
    }
}

impl Mul for &Poly {
    type Output = Poly;

    fn mul(self, other: &Poly) -> Poly {
        self.times(other, &mut Budget::unlimited().meter()).expect("nothing can end this budget")
    }
}

impl Mul for Poly {
    type Output = Poly;

    fn mul(self, other: Poly) -> Poly {
        &self * &other
    }
}
