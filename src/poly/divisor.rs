//! Division by a fixed monic polynomial, in two products: reversed, a quotient is a power series.

use num_traits::{One, Zero};

use super::integer::trimmed;
use super::ring::Ring;
use crate::budget::{Meter, Stop};

/// The fewest coefficients of the quotient that are found in one step.
const LEAST_STEP: usize = 16;

type Residues<R> = Vec<<R as Ring>::Residue>;

/// A monic polynomial, prepared for dividing by.
pub(super) struct Divisor<'a, R: Ring> {
    ring: &'a R,
    /// The coefficients below the leading one.
    lower: Residues<R>,
    /// The start of the power series of 1 / (the reversed polynomial).
    reciprocal: Residues<R>,
}

impl<'a, R: Ring> Divisor<'a, R> {
    pub fn new(ring: &'a R, monic: &[R::Residue], meter: &mut Meter) -> Result<Self, Stop> {
        let degree = monic.len() - 1;
        let reversed: Residues<R> = monic.iter().rev().cloned().collect();
        let mut reciprocal = vec![R::Residue::one()];
        let wanted = degree.max(LEAST_STEP);
        // Newton's iteration doubles the number of correct terms.
        while reciprocal.len() < wanted {
            let (known, next) = (reciprocal.len(), wanted.min(2 * reciprocal.len()));
            let error = ring.low_product(&reversed, &reciprocal, next, meter)?;
            let excess = ring.low_product(&error[known..], &reciprocal, next - known, meter)?;
            reciprocal.extend(excess.iter().map(|c| ring.subtract(&R::Residue::zero(), c)));
        }
        Ok(Self { ring, lower: monic[..degree].to_vec(), reciprocal })
    }

    /// The quotient and the remainder.
    pub fn divide(&self, mut rest: Residues<R>, meter: &mut Meter) -> Result<(Residues<R>, Residues<R>), Stop> {
        let (ring, degree) = (self.ring, self.lower.len());
        let mut quotient = Vec::new();
        while rest.len() > degree {
            let step = self.reciprocal.len().min(rest.len() - degree);
            let top: Residues<R> = rest.drain(rest.len() - step..).rev().collect();
            let mut digits = ring.low_product(&top, &self.reciprocal, step, meter)?;
            quotient.extend_from_slice(&digits);
            digits.reverse();
            let taken = ring.low_product(&digits, &self.lower, degree, meter)?;
            let start = rest.len() - degree;
            rest[start..].iter_mut().zip(&taken).for_each(|(c, taken)| *c = ring.subtract(c, taken));
        }
        quotient.reverse();
        Ok((quotient, trimmed(rest)))
    }

    pub fn remainder(&self, dividend: Residues<R>, meter: &mut Meter) -> Result<Residues<R>, Stop> {
        Ok(self.divide(dividend, meter)?.1)
    }

    /// The remainder of a product.
    pub fn multiply(&self, a: &[R::Residue], b: &[R::Residue], meter: &mut Meter) -> Result<Residues<R>, Stop> {
        self.remainder(self.ring.product(a, b, meter)?, meter)
    }

    /// The remainder of a positive power of a remainder.
    pub fn power(&self, base: &[R::Residue], exponent: u64, meter: &mut Meter) -> Result<Residues<R>, Stop> {
        let mut power = base.to_vec();
        for bit in (0..exponent.ilog2()).rev() {
            power = self.multiply(&power, &power, meter)?;
            if exponent >> bit & 1 == 1 {
                power = self.multiply(&power, base, meter)?;
            }
        }
        Ok(power)
    }
}
