//! Euclid's algorithm for polynomials modulo a prime.
//!
//! Sums are reduced only at the end of a division. With a prime below 2²³, a word holds 2¹⁸ products,
//! which is more than any degree here.

use super::integer::trimmed;
use super::ring::{Ring, Word};
use crate::budget::{Meter, Stop};

/// Arithmetic modulo a prime.
#[derive(Clone, Copy, Debug)]
pub(super) struct Field(pub Word);

impl Field {
    pub fn new(prime: u32) -> Self {
        Self(Word::new(prime.into()))
    }

    pub fn prime(self) -> u64 {
        self.0.modulus
    }

    /// The inverse of a residue that is not zero, by Fermat's little theorem.
    pub fn inverse(self, residue: u64) -> u64 {
        self.0.power(residue, self.prime() - 2)
    }

    pub fn scaled(self, poly: &[u64], factor: u64) -> Vec<u64> {
        poly.iter().map(|&c| self.0.multiply(c, factor)).collect()
    }

    pub fn monic(self, poly: &[u64]) -> Vec<u64> {
        self.scaled(poly, poly.last().map_or(1, |&leading| self.inverse(leading)))
    }

    /// The quotient and remainder, for a divisor that is not zero.
    pub fn divide(self, mut rest: Vec<u64>, divisor: &[u64], meter: &mut Meter) -> Result<(Vec<u64>, Vec<u64>), Stop> {
        let degree = divisor.len() - 1;
        let inverse = self.inverse(divisor[degree]);
        let mut quotient = vec![0; rest.len().saturating_sub(degree)];
        for (shift, digit) in quotient.iter_mut().enumerate().rev() {
            meter.spend(degree / 2 + 10)?;
            *digit = self.0.multiply(self.0.reduce(rest[shift + degree]), inverse);
            // Factors of 32 bits let the compiler use vector instructions.
            let negated = u64::from(self.0.subtract(&0, digit) as u32);
            for (slot, &c) in rest[shift..shift + degree].iter_mut().zip(divisor) {
                *slot = slot.wrapping_add(negated.wrapping_mul(u64::from(c as u32)));
            }
        }
        meter.spend(degree + 50)?;
        rest.truncate(degree);
        rest.iter_mut().for_each(|c| *c = self.0.reduce(*c));
        Ok((quotient, trimmed(rest)))
    }

    /// The monic greatest common divisor.
    pub fn gcd(self, a: &[u64], b: &[u64], meter: &mut Meter) -> Result<Vec<u64>, Stop> {
        let (mut a, mut b) = (a.to_vec(), b.to_vec());
        while !b.is_empty() {
            let (_, rest) = self.divide(a, &b, meter)?;
            (a, b) = (b, rest);
        }
        Ok(self.monic(&a))
    }

    /// The inverse of `poly` modulo a polynomial that has no factor in common with it.
    pub fn invert(self, poly: &[u64], modulus: &[u64], meter: &mut Meter) -> Result<Vec<u64>, Stop> {
        // Each remainder is its multiplier times `poly`.
        let (mut a, mut b) = (poly.to_vec(), modulus.to_vec());
        let (mut a_multiplier, mut b_multiplier) = (vec![1], Vec::new());
        while !b.is_empty() {
            let (quotient, rest) = self.divide(a, &b, meter)?;
            let multiplier = self.0.difference(&a_multiplier, &self.0.product(&quotient, &b_multiplier, meter)?);
            (a, b, a_multiplier, b_multiplier) = (b, rest, b_multiplier, multiplier);
        }
        Ok(self.scaled(&a_multiplier, self.inverse(a[0])))
    }
}
