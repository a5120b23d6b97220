//! Hensel lifting: from the factors of f modulo a prime to those modulo a power of it.
//!
//! Each factor g is lifted alone, by Newton's iteration. If f = qg + r, then g + (r/q mod g) is right to
//! twice as many digits as g, and 1/q is refined alongside. What recombination needs is not g itself but its
//! *share* f g'/g of the derivative of f.

use num_bigint::BigInt;
use num_traits::One;

use super::divisor::Divisor;
use super::field::Field;
use super::integer::Poly;
use super::ring::{Ring, Wide, Word};
use crate::budget::{Meter, Stop};

/// The shares of the factors, in their order, modulo a power of the prime.
pub(super) struct Lifted {
    pub modulus: BigInt,
    pub shares: Vec<Vec<BigInt>>,
}

/// Lifts the monic `factors` of `poly`, the largest last, until the modulus has more than `bits` bits.
pub(super) fn lift(
    poly: &Poly,
    field: Field,
    factors: &[Vec<u64>],
    bits: u64,
    meter: &mut Meter,
) -> Result<Lifted, Stop> {
    let moduli = moduli(field.prime(), bits, meter)?;
    let modulus = moduli[moduli.len() - 1].clone();
    let smaller = &factors[..factors.len() - 1];
    let mut shares = if modulus.bits() <= Word::BITS {
        shares(poly, field, smaller, moduli.iter().map(Word::from).collect(), meter)?
    } else {
        shares(poly, field, smaller, moduli.iter().map(|m| Wide(m.magnitude().clone())).collect(), meter)?
    };
    // The shares add up to the derivative, so the costliest comes free.
    let mut last = poly.derivative().coefficients().to_vec();
    for share in &shares {
        meter.spend(share.len().saturating_mul(20 + bits as usize / 64))?;
        last.iter_mut().zip(share).for_each(|(rest, c)| *rest -= c);
    }
    shares.push(last);
    Ok(Lifted { modulus, shares })
}

/// Ascending powers of the prime, from its square, each dividing the square of the one before.
fn moduli(prime: u64, bits: u64, meter: &mut Meter) -> Result<Vec<BigInt>, Stop> {
    let (mut top, mut exponent) = (BigInt::from(prime * prime), 2u32);
    while top.bits() <= bits {
        meter.spend(20 + bits as usize / 64)?;
        (top, exponent) = (top * prime, exponent + 1);
    }
    let halves = std::iter::successors(Some(exponent), |&exponent| (exponent > 2).then(|| exponent.div_ceil(2)));
    let mut moduli: Vec<BigInt> = halves.map(|exponent| BigInt::from(prime).pow(exponent)).collect();
    moduli.reverse();
    Ok(moduli)
}

/// A ring, with the polynomial's image in it.
struct Level<R: Ring> {
    ring: R,
    image: Vec<R::Residue>,
}

fn shares<R: Ring>(
    poly: &Poly,
    field: Field,
    factors: &[Vec<u64>],
    rings: Vec<R>,
    meter: &mut Meter,
) -> Result<Vec<Vec<BigInt>>, Stop> {
    let levels = rings.into_iter().map(|ring| Ok(Level { image: ring.image(poly, meter)?, ring }));
    let levels: Vec<Level<R>> = levels.collect::<Result<_, _>>()?;
    let image = field.0.image(poly, meter)?;
    let widen = |residues: &[u64]| residues.iter().map(|&c| c.into()).collect::<Vec<R::Residue>>();
    let mut shares = Vec::new();
    for factor in factors {
        let (cofactor, _) = field.divide(image.clone(), factor, meter)?;
        let (mut factor, mut inverse) = (widen(factor), widen(&field.invert(&cofactor, factor, meter)?));
        for level in &levels {
            level.refine(&mut factor, &mut inverse, meter)?;
        }
        shares.push(levels[levels.len() - 1].share(&factor, meter)?);
    }
    Ok(shares)
}

impl<R: Ring> Level<R> {
    /// Brings the inverse of the cofactor to the precision of the factor, and the factor to that of this level.
    fn refine(
        &self,
        factor: &mut Vec<R::Residue>,
        inverse: &mut Vec<R::Residue>,
        meter: &mut Meter,
    ) -> Result<(), Stop> {
        let ring = &self.ring;
        let divisor = Divisor::new(ring, factor, meter)?;
        let (cofactor, error) = divisor.divide(self.image.clone(), meter)?;
        let nearly_one = divisor.multiply(&divisor.remainder(cofactor, meter)?, inverse, meter)?;
        let excess = divisor.multiply(&ring.difference(&nearly_one, &[R::Residue::one()]), inverse, meter)?;
        *inverse = ring.difference(inverse, &excess);
        *factor = ring.difference(factor, &divisor.multiply(&ring.difference(&[], &error), inverse, meter)?);
        Ok(())
    }

    fn share(&self, factor: &[R::Residue], meter: &mut Meter) -> Result<Vec<BigInt>, Stop> {
        let (cofactor, _) = Divisor::new(&self.ring, factor, meter)?.divide(self.image.clone(), meter)?;
        let derivative = Poly::from_iter(factor.iter().cloned().map(Into::into)).derivative();
        let derivative = self.ring.image(&derivative, meter)?;
        let share = self.ring.low_product(&cofactor, &derivative, self.image.len() - 1, meter)?;
        Ok(share.into_iter().map(Into::into).collect())
    }
}
