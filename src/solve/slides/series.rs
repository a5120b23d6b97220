//! Counting the slides of three or more dice as one coefficient of a generating function.
//!
//! The multisets of m starts from a range of L, by their sum, have the Gaussian binomial
//! ∏ (1 − q^(L−1+i)) / (1 − q^i), i = 1..m. A barred start e is taken out by the factor 1 − t·q^e, where
//! t counts dice. The work grows with the logarithm of the sum, so a billion slides cost little.

use std::collections::{BTreeMap, BTreeSet};

use num_bigint::{BigInt, BigUint};
use num_traits::{One, Zero};

use crate::budget::{Meter, Stop};
use crate::model::Die;

/// A shape that may start anywhere in a range, except at the barred starts. Equal shapes are adjacent
/// in a list of these, and have the same range.
#[derive(Clone)]
pub(super) struct FreeShape<'a> {
    pub die: &'a Die,
    pub lowest: i64,
    pub highest: i64,
    pub barred: BTreeSet<i64>,
}

/// A sparse polynomial in q, without the terms past the power that is wanted.
#[derive(Clone)]
struct Sparse {
    terms: BTreeMap<i64, BigInt>,
    wanted: i64,
}

impl Sparse {
    fn constant(value: i32, wanted: i64) -> Self {
        Self { terms: (value != 0).then(|| (0, value.into())).into_iter().collect(), wanted }
    }

    /// Adds `other` times `scale`·q^`shift`.
    fn add(&mut self, other: &Self, scale: &BigInt, shift: i64, meter: &mut Meter) -> Result<(), Stop> {
        meter.spend(200 * other.terms.len())?;
        for (power, coefficient) in other.terms.range(..=self.wanted - shift) {
            let sum = self.terms.entry(power + shift).or_default();
            *sum += coefficient * scale;
            if sum.is_zero() {
                self.terms.remove(&(power + shift));
            }
        }
        Ok(())
    }

    /// Multiplies by 1 + `sign`·q^`power`.
    fn times_binomial(&mut self, sign: i32, power: i64, meter: &mut Meter) -> Result<(), Stop> {
        self.add(&self.clone(), &sign.into(), power, meter)
    }

    fn times(&self, other: &Self, meter: &mut Meter) -> Result<Self, Stop> {
        let mut product = Self::constant(0, self.wanted);
        other.terms.iter().try_for_each(|(&power, scale)| product.add(self, scale, power, meter))?;
        Ok(product)
    }
}

/// The ways to give the free dice starts that add up to `sum`.
pub(super) fn count(free: &[FreeShape], sum: i64, meter: &mut Meter) -> Result<BigUint, Stop> {
    let wanted = sum - free.iter().map(|free| free.lowest).sum::<i64>();
    if wanted < 0 || free.iter().any(|free| free.highest < free.lowest) {
        return Ok(BigUint::ZERO);
    }
    let mut numerator = Sparse::constant(1, wanted);
    let mut denominators = Vec::new();
    for twins in free.chunk_by(|a, b| a.die == b.die) {
        numerator = numerator.times(&numerator_of(&twins[0], twins.len(), wanted, meter)?, meter)?;
        denominators.extend(1..=twins.len() as i64);
    }
    Ok(coefficient(numerator, denominators, meter)?.into_parts().1)
}

/// The generating function of `twins` equal dice, times ∏ (1 − q^i), i = 1..twins.
fn numerator_of(free: &FreeShape, twins: usize, wanted: i64, meter: &mut Meter) -> Result<Sparse, Stop> {
    // The coefficients of t^j in ∏ (1 − t·q^e), over the barred starts.
    let mut barring = vec![Sparse::constant(1, wanted)];
    for start in free.barred.range(free.lowest..=free.highest) {
        if barring.len() <= twins {
            barring.push(Sparse::constant(0, wanted));
        }
        for j in (1..barring.len()).rev() {
            let (below, above) = barring.split_at_mut(j);
            above[0].add(&below[j - 1], &-BigInt::one(), start - free.lowest, meter)?;
        }
    }
    let mut numerator = Sparse::constant(0, wanted);
    for (j, mut term) in barring.into_iter().enumerate() {
        for i in 1..=twins {
            let power = if i <= twins - j { free.highest - free.lowest + i as i64 } else { i as i64 };
            term.times_binomial(-1, power, meter)?;
        }
        numerator.add(&term, &BigInt::one(), 0, meter)?;
    }
    Ok(numerator)
}

/// The wanted coefficient of numerator / ∏ (1 − q^a), by Bostan and Mori's halving: make the
/// denominator even in q, and keep the terms whose power has the parity of the wanted one.
fn coefficient(mut numerator: Sparse, mut denominators: Vec<i64>, meter: &mut Meter) -> Result<BigInt, Stop> {
    while numerator.wanted > 0 {
        for power in &mut denominators {
            if *power % 2 == 0 {
                *power /= 2;
            } else {
                numerator.times_binomial(1, *power, meter)?;
            }
        }
        let Sparse { terms, wanted } = numerator;
        let halved =
            terms.into_iter().filter(|(power, _)| power % 2 == wanted % 2).map(|(power, term)| (power / 2, term));
        numerator = Sparse { terms: halved.collect(), wanted: wanted / 2 };
    }
    Ok(numerator.terms.remove(&0).unwrap_or_default())
}
