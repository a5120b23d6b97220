//! The integers modulo m, in a machine word or at any size, and products of polynomials over them.

use num_bigint::{BigInt, BigUint};
use num_integer::Integer;
use num_traits::{One, ToPrimitive, Zero};

use super::fft;
use super::integer::{Poly, trimmed};
use crate::budget::{Meter, Stop};

/// The integers modulo some m, as residues from 0 to m - 1. A polynomial is a list of residues, the
/// constant term first.
pub(super) trait Ring {
    type Residue: Clone + Zero + One + From<u64> + Into<BigInt>;

    fn residue(&self, integer: &BigInt) -> Self::Residue;

    fn subtract(&self, a: &Self::Residue, b: &Self::Residue) -> Self::Residue;

    /// The first `len` coefficients of a product, zeros included.
    fn low_product(
        &self,
        a: &[Self::Residue],
        b: &[Self::Residue],
        len: usize,
        meter: &mut Meter,
    ) -> Result<Vec<Self::Residue>, Stop>;

    fn product(&self, a: &[Self::Residue], b: &[Self::Residue], meter: &mut Meter) -> Result<Vec<Self::Residue>, Stop> {
        self.low_product(a, b, (a.len() + b.len()).saturating_sub(1), meter)
    }

    fn difference(&self, a: &[Self::Residue], b: &[Self::Residue]) -> Vec<Self::Residue> {
        let mut difference = a.to_vec();
        difference.resize(a.len().max(b.len()), Self::Residue::zero());
        difference.iter_mut().zip(b).for_each(|(a, b)| *a = self.subtract(a, b));
        trimmed(difference)
    }

    fn image(&self, poly: &Poly, meter: &mut Meter) -> Result<Vec<Self::Residue>, Stop> {
        meter.spend(poly.degree().saturating_mul(30 + 8 * poly.widest()))?;
        Ok(trimmed(poly.coefficients().iter().map(|c| self.residue(c)).collect()))
    }
}

/// The residue of least magnitude.
pub(super) fn centred(integer: &BigInt, modulus: &BigInt) -> BigInt {
    let residue = integer.mod_floor(modulus);
    if &residue * 2 > *modulus { residue - modulus } else { residue }
}

/// A modulus of at most [`Word::BITS`] bits.
#[derive(Clone, Copy, Debug)]
pub(super) struct Word {
    pub modulus: u64,
    reciprocal: u64,
}

impl Word {
    pub const BITS: u64 = 60;
    /// So many products of two residues fit in 128 bits, with a residue to spare.
    const RUN: usize = 255;

    pub fn new(modulus: u64) -> Self {
        Self { modulus, reciprocal: u64::MAX / modulus }
    }

    /// Barrett's reduction: the estimated quotient is at most 1 too small.
    #[inline]
    pub fn reduce(self, n: u64) -> u64 {
        let quotient = (u128::from(n).wrapping_mul(self.reciprocal.into()) >> 64) as u64;
        let rest = n.wrapping_sub(quotient.wrapping_mul(self.modulus));
        rest.min(rest.wrapping_sub(self.modulus))
    }

    #[inline]
    fn reduce_wide(self, n: u128) -> u64 {
        u64::try_from(n).map_or_else(|_| (n % u128::from(self.modulus)) as u64, |n| self.reduce(n))
    }

    #[inline]
    pub fn multiply(self, a: u64, b: u64) -> u64 {
        self.reduce_wide(u128::from(a).wrapping_mul(b.into()))
    }

    pub fn power(self, base: u64, exponent: u64) -> u64 {
        (0..u64::BITS - exponent.leading_zeros()).rev().fold(1, |power, bit| {
            let square = self.multiply(power, power);
            if exponent >> bit & 1 == 1 { self.multiply(square, base) } else { square }
        })
    }

    /// One coefficient of a product: the sum of a\[i\] b\[len - 1 - i\], for slices of one length.
    fn crossed_sum(self, a: &[u64], b: &[u64]) -> u64 {
        a.chunks(Self::RUN).zip(b.rchunks(Self::RUN)).fold(0, |sum, (a, b)| {
            let products = a.iter().zip(b.iter().rev()).map(|(&a, &b)| u128::from(a).wrapping_mul(b.into()));
            self.reduce_wide(products.fold(sum.into(), u128::wrapping_add))
        })
    }
}

impl Ring for Word {
    type Residue = u64;

    fn residue(&self, integer: &BigInt) -> u64 {
        let digits = integer.iter_u64_digits().rev();
        let size = digits.fold(0, |high, digit| self.reduce_wide(u128::from(high) << 64 | u128::from(digit)));
        if *integer < BigInt::ZERO { self.subtract(&0, &size) } else { size }
    }

    #[inline]
    fn subtract(&self, a: &u64, b: &u64) -> u64 {
        let difference = a.wrapping_sub(*b);
        difference.min(difference.wrapping_add(self.modulus))
    }

    fn low_product(&self, a: &[u64], b: &[u64], len: usize, meter: &mut Meter) -> Result<Vec<u64>, Stop> {
        let (a, b) = (&a[..a.len().min(len)], &b[..b.len().min(len)]);
        if fft::suits(a.len(), b.len(), self.modulus) {
            meter.spend(fft::cost(a.len() + b.len()))?;
            let mut product = fft::product(a, b);
            product.resize(len, 0);
            product.iter_mut().for_each(|c| *c = self.reduce(*c));
            return Ok(product);
        }
        let mut product = vec![0u64; len];
        if self.modulus.checked_pow(2).and_then(|square| square.checked_mul(a.len().min(b.len()) as u64)).is_some() {
            // No sum overflows, and factors of 32 bits let the compiler use vector instructions.
            let (short, long) = if a.len() < b.len() { (a, b) } else { (b, a) };
            meter.spend(4 * len)?;
            for (shift, &scale) in short.iter().enumerate() {
                meter.spend(long.len() / 2 + 5)?;
                let times = |term: u64| u64::from(scale as u32).wrapping_mul(u64::from(term as u32));
                product[shift..].iter_mut().zip(long).for_each(|(sum, &term)| *sum = sum.wrapping_add(times(term)));
            }
            product.iter_mut().for_each(|c| *c = self.reduce(*c));
            return Ok(product);
        }
        for (power, slot) in product.iter_mut().enumerate().take((a.len() + b.len()).saturating_sub(1)) {
            let (from, to) = ((power + 1).saturating_sub(b.len()), a.len().min(power + 1));
            meter.spend(10 + to - from)?;
            *slot = self.crossed_sum(&a[from..to], &b[power + 1 - to..power + 1 - from]);
        }
        Ok(product)
    }
}

/// A modulus of any size.
pub(super) struct Wide(pub BigUint);

impl Wide {
    /// The most 32-bit digits in one packed factor, so that a single product takes milliseconds.
    const PACKED_DIGITS: usize = 1 << 14;
}

/// The value of a polynomial at 2^(32 `width`).
fn packed(coefficients: &[BigUint], width: usize) -> BigUint {
    let padded = coefficients.iter().flat_map(|c| c.iter_u32_digits().chain(std::iter::repeat(0)).take(width));
    BigUint::new(padded.collect())
}

impl Ring for Wide {
    type Residue = BigUint;

    fn residue(&self, integer: &BigInt) -> BigUint {
        let size = integer.magnitude() % &self.0;
        if *integer < BigInt::ZERO { self.subtract(&BigUint::ZERO, &size) } else { size }
    }

    fn subtract(&self, a: &BigUint, b: &BigUint) -> BigUint {
        if a >= b { a - b } else { a + &self.0 - b }
    }

    /// Kronecker substitution: with wide enough slots, one product of integers holds every coefficient.
    fn low_product(&self, a: &[BigUint], b: &[BigUint], len: usize, meter: &mut Meter) -> Result<Vec<BigUint>, Stop> {
        let (a, b) = (&a[..a.len().min(len)], &b[..b.len().min(len)]);
        let width = (2 * self.0.bits() + u64::from(Self::PACKED_DIGITS.ilog2())).div_ceil(32) as usize;
        let block = (Self::PACKED_DIGITS / width).max(1);
        let mut product = vec![BigUint::ZERO; len];
        for (i, a) in a.chunks(block).enumerate() {
            for (j, b) in b.chunks(block).enumerate().take_while(|(j, _)| (i + j) * block < len) {
                let digits = (a.len() + b.len()) * width;
                meter.spend(digits.saturating_mul(20 + 2 * (a.len().min(b.len()) * width).isqrt()))?;
                let digits = (packed(a, width) * packed(b, width)).to_u32_digits();
                let slots = product[(i + j) * block..].iter_mut();
                slots.zip(digits.chunks(width)).for_each(|(slot, digits)| *slot += BigUint::from_slice(digits));
            }
        }
        for slot in &mut product {
            meter.spend((width.saturating_mul(width) / 8).saturating_add(100))?;
            *slot %= &self.0;
        }
        Ok(product)
    }
}

impl From<&BigInt> for Word {
    fn from(modulus: &BigInt) -> Self {
        Self::new(modulus.to_u64().expect("the caller checked the modulus against Word::BITS"))
    }
}
