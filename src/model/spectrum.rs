//! Deciding exactly, with floating-point Fourier transforms, whether large dice multiply to a table.
//!
//! The product less the table has whole coefficients. If it is not zero, Parseval's identity puts some
//! entry of its transform at 1 or more from zero. The transform's relative error is below 10⁻¹⁴ at these
//! lengths, so while the ways stay under 2³² every entry is computed to within 0.1. Comparing each with
//! ½ therefore never gives the wrong answer.

use std::sync::Arc;

use rustfft::num_complex::Complex64;
use rustfft::{Fft, FftDirection};

use super::Die;
use crate::poly::fourier;

pub(super) struct Spectrum {
    fft: Arc<dyn Fft<f64>>,
    /// The first half of the table's transform. The rest mirrors it, as the table is real.
    table: Vec<Complex64>,
}

impl Spectrum {
    /// Whether the error bound holds for these dice, which are transformed in pairs.
    pub(super) fn is_exact_for(dice: &[Die]) -> bool {
        let most = dice.iter().map(Die::sides).max().unwrap_or(1);
        most.checked_pow(dice.len() as u32).is_some()
    }

    /// The work of one comparison.
    pub(super) fn cost(dice: usize, totals: usize) -> usize {
        dice.div_ceil(2) * (200 + 8 * totals)
    }

    /// The transform of a table, unless it has too many ways for the error bound.
    pub(super) fn new(ways: &[u64]) -> Option<Self> {
        ways.iter().try_fold(0u32, |sum, &ways| sum.checked_add(ways.try_into().ok()?))?;
        // Lengths with only the factors 2 and 3 are the fastest, and have the bound stated above.
        let lengths = [1, 3, 9, 27].map(|threes| threes * ways.len().div_ceil(threes).next_power_of_two().max(4));
        let length = lengths.into_iter().min().unwrap_or(1);
        let fft = fourier(length, FftDirection::Forward);
        let mut table: Vec<Complex64> = ways.iter().map(|&ways| Complex64::from(ways as f64)).collect();
        table.resize(length, Complex64::ZERO);
        fft.process(&mut table);
        table.truncate(length / 2 + 1);
        Some(Self { fft, table })
    }

    /// Whether dice whose widths add up to the table's have its ways.
    pub(super) fn matches(&self, dice: &[Die]) -> bool {
        let is_close = |(product, table): (Complex64, &Complex64)| (product - table).norm_sqr() < 0.25;
        if dice.len() <= 2 {
            return product_of(&self.transform(dice)).zip(&self.table).all(is_close);
        }
        let mut product = vec![Complex64::ONE; self.table.len()];
        for pair in dice.chunks(2) {
            product.iter_mut().zip(product_of(&self.transform(pair))).for_each(|(product, factor)| *product *= factor);
        }
        product.into_iter().zip(&self.table).all(is_close)
    }

    /// Transforms one die as the real part and the other as the imaginary. An odd die is paired with 1.
    fn transform(&self, pair: &[Die]) -> Vec<Complex64> {
        let shape = |index: usize| pair.get(index).map_or(&[(0, 1)][..], Die::shape).iter();
        let mut packed = vec![Complex64::ZERO; self.fft.len()];
        shape(0).for_each(|&(offset, count)| packed[offset as usize].re = count.into());
        shape(1).for_each(|&(offset, count)| packed[offset as usize].im = count.into());
        self.fft.process(&mut packed);
        packed
    }
}

/// The transform of the product of a packed pair. With z = a + ib and w = a − ib, ab is (z² − w²) / 4i,
/// and w is the conjugate of the mirrored entry.
fn product_of(packed: &[Complex64]) -> impl Iterator<Item = Complex64> + '_ {
    (0..=packed.len() / 2).map(|index| {
        let (here, there) = (packed[index], packed[if index == 0 { 0 } else { packed.len() - index }]);
        let difference = here * here - (there * there).conj();
        Complex64::new(difference.im / 4.0, -difference.re / 4.0)
    })
}
