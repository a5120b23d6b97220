//! Greatest common divisors over the integers, from their images modulo several primes.
//!
//! Modulo a prime that divides neither leading coefficient, the divisor's degree can only rise. So a
//! candidate of the lowest degree seen that divides both polynomials is the answer, and no bound on
//! its coefficients is needed.

use num_bigint::BigInt;
use num_traits::{One, Zero};

use super::arithmetic::primes_from;
use super::field::Field;
use super::integer::{Poly, common_divisor, words};
use super::ring::{Ring, centred};
use crate::budget::{Meter, Stop};

const FIRST_PRIME: u32 = 1 << 22;

/// The primitive greatest common divisor of two polynomials that are not zero, and `a` divided by it.
pub(super) fn gcd(a: &Poly, b: &Poly, meter: &mut Meter) -> Result<(Poly, Poly), Stop> {
    // The divisor, scaled to this leading coefficient, has integer coefficients.
    let leading = common_divisor(a.leading(), b.leading(), meter)?;
    let mut known = Remainders::unknown(a.degree() + 2);
    for field in primes_from(FIRST_PRIME).map(Field::new) {
        let (a_image, b_image) = (field.0.image(a, meter)?, field.0.image(b, meter)?);
        if a_image.len() <= a.degree() || b_image.len() <= b.degree() {
            continue;
        }
        let image = field.scaled(&field.gcd(&a_image, &b_image, meter)?, field.0.residue(&leading));
        match image.len() {
            1 => return Ok((Poly::one(), a.clone())),
            len if len > known.coefficients.len() => continue,
            len if len < known.coefficients.len() => known = Remainders::unknown(len),
            _ => {}
        }
        known.include(field, &image, meter)?;
        if known.look_settled() {
            let (_, candidate) = Poly::new(known.coefficients.clone()).split_content(meter)?;
            if let Some(cofactor) = a.quotient(&candidate, meter)?
                && b.quotient(&candidate, meter)?.is_some()
            {
                return Ok((candidate, cofactor));
            }
        }
    }
    Err(Stop::Work)
}

/// Coefficients known modulo a product of primes.
struct Remainders {
    coefficients: Vec<BigInt>,
    modulus: BigInt,
}

impl Remainders {
    fn unknown(len: usize) -> Self {
        Self { coefficients: vec![BigInt::zero(); len], modulus: BigInt::one() }
    }

    /// One step of the Chinese remainder theorem.
    fn include(&mut self, field: Field, image: &[u64], meter: &mut Meter) -> Result<(), Stop> {
        let inverse = field.inverse(field.0.residue(&self.modulus));
        let modulus = &self.modulus * field.prime();
        for (coefficient, wanted) in self.coefficients.iter_mut().zip(image) {
            meter.spend(200 + 20 * words(&modulus))?;
            let steps = field.0.multiply(field.0.subtract(wanted, &field.0.residue(coefficient)), inverse);
            *coefficient = centred(&(&self.modulus * steps + &*coefficient), &modulus);
        }
        self.modulus = modulus;
        Ok(())
    }

    /// Whether the coefficients are so far below the modulus that a trial division is worth its cost.
    fn look_settled(&self) -> bool {
        self.coefficients.iter().all(|c| c.bits() + 10 < self.modulus.bits())
    }
}
