//! Recombination: which sets of modular factors make up the true ones.
//!
//! For a true factor g of f, the share f g'/g is the sum of f/(x - α) over the roots α of g. A coefficient
//! of f/(x - α) can be written in powers of α or of 1/α, so it is at most |f|₁, the sum of the magnitudes of
//! f's coefficients. Every coefficient of the share is therefore at most n |f|₁, for degree n. That is far below
//! Mignotte's bound of about 2ⁿ on g itself, and it is all the precision that is needed: shares add, so a set
//! is rejected when the sum of its shares is too large, and otherwise the sum vanishes at just the other roots
//! of f, so a greatest common divisor gives g.
//!
//! Sets are tried by ascending size, which makes each factor found irreducible, and the last one too.

use num_bigint::BigInt;
use num_integer::Integer;
use num_traits::{Signed, ToPrimitive};
use rand::{RngExt, SeedableRng};
use rand_chacha::ChaCha8Rng;

use super::field::Field;
use super::gcd::gcd;
use super::integer::{Poly, words};
use super::lift::{Lifted, lift};
use super::ring::centred;
use crate::budget::{Meter, Stop};

/// Extra precision, so that about one wrong set in 2^this passes the quick test.
const SPARE_BITS: u64 = 14;

/// A modular factor.
#[derive(Clone, Copy)]
struct Piece {
    index: usize,
    degree: usize,
    /// A sum of the share's coefficients with signs, as a fraction of the modulus in units of 2⁻⁶⁴.
    mark: u64,
}

struct Recombiner<'a> {
    lifted: Lifted,
    /// The bound on a coefficient of a true factor's share.
    bound: BigInt,
    /// The bound on a true factor's mark.
    tolerance: u64,
    possible_degrees: &'a [bool],
    /// What is not yet factored, and its modular factors.
    rest: Poly,
    pieces: Vec<Piece>,
}

/// The irreducible factors of `poly`, from its monic `factors` modulo a prime.
pub(super) fn recombine(
    poly: &Poly,
    field: Field,
    factors: &[Vec<u64>],
    possible_degrees: &[bool],
    meter: &mut Meter,
) -> Result<Vec<Poly>, Stop> {
    let bound = poly.coefficients().iter().map(BigInt::abs).sum::<BigInt>() * poly.degree();
    let mark_bound = &bound * poly.degree();
    let lifted = lift(poly, field, factors, mark_bound.bits() + SPARE_BITS, meter)?;
    // Each mark is rounded down by less than one unit.
    let tolerance = fraction(&mark_bound, &lifted.modulus) + 1 + factors.len() as u64;
    let mut pieces = Vec::new();
    for (index, (factor, share)) in factors.iter().zip(&lifted.shares).enumerate() {
        meter.spend(share.len().saturating_mul(30 + words(&lifted.modulus)))?;
        pieces.push(Piece { index, degree: factor.len() - 1, mark: mark(share, &lifted.modulus) });
    }
    Recombiner { lifted, bound, tolerance, possible_degrees, rest: poly.clone(), pieces }.run(meter)
}

fn fraction(integer: &BigInt, modulus: &BigInt) -> u64 {
    ((integer.mod_floor(modulus) << 64u32) / modulus).to_u64().expect("a residue is below its modulus")
}

/// The signs are random, but the same for every share, so that no pattern in f makes wrong sets pass.
fn mark(share: &[BigInt], modulus: &BigInt) -> u64 {
    let mut random = ChaCha8Rng::seed_from_u64(0);
    fraction(&share.iter().fold(BigInt::ZERO, |sum, c| if random.random() { sum + c } else { sum - c }), modulus)
}

impl Recombiner<'_> {
    fn run(mut self, meter: &mut Meter) -> Result<Vec<Poly>, Stop> {
        let mut found = Vec::new();
        let mut size = 1;
        while 2 * size <= self.pieces.len() {
            let mut chosen = Vec::new();
            match self.complete(&mut chosen, &self.pieces, size, self.tolerance, meter)? {
                Some((rest, factor)) => {
                    self.pieces.retain(|piece| chosen.iter().all(|taken| taken.index != piece.index));
                    self.rest = rest;
                    found.push(factor);
                }
                None => size += 1,
            }
        }
        found.push(self.rest);
        Ok(found)
    }

    /// Adds `wanted` of the `open` pieces to those chosen, in every way, until they make a true factor.
    /// `marks` is the sum of the marks so far, plus the tolerance.
    fn complete(
        &self,
        chosen: &mut Vec<Piece>,
        open: &[Piece],
        wanted: usize,
        marks: u64,
        meter: &mut Meter,
    ) -> Result<Option<(Poly, Poly)>, Stop> {
        meter.spend(10 + open.len())?;
        let window = 2 * self.tolerance;
        for (position, piece) in open[..=open.len() - wanted].iter().enumerate() {
            let marks = marks.wrapping_add(piece.mark);
            if wanted == 1 && marks > window {
                continue;
            }
            chosen.push(*piece);
            let split = match wanted {
                1 => self.split(chosen, meter)?,
                _ => self.complete(chosen, &open[position + 1..], wanted - 1, marks, meter)?,
            };
            if split.is_some() {
                return Ok(split);
            }
            chosen.pop();
        }
        Ok(None)
    }

    /// What remains, and the factor, if these pieces make a true one.
    fn split(&self, chosen: &[Piece], meter: &mut Meter) -> Result<Option<(Poly, Poly)>, Stop> {
        let degree: usize = chosen.iter().map(|piece| piece.degree).sum();
        if !self.possible_degrees[degree] {
            return Ok(None);
        }
        let Lifted { modulus, shares } = &self.lifted;
        let shares: Vec<&[BigInt]> = chosen.iter().map(|piece| &shares[piece.index][..]).collect();
        let mut share = Vec::new();
        for power in 0..shares[0].len() {
            meter.spend((chosen.len() + 8) * (20 + words(modulus)))?;
            let coefficient = centred(&shares.iter().map(|share| &share[power]).sum(), modulus);
            if coefficient.magnitude() > self.bound.magnitude() {
                return Ok(None);
            }
            share.push(coefficient);
        }
        let (rest, factor) = gcd(&self.rest, &Poly::new(share), meter)?;
        // Modulo the prime every chosen piece divides `factor`, so at this degree it has no others.
        Ok((factor.degree() == degree).then_some((rest, factor)))
    }
}
