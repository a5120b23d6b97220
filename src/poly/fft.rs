//! Exact products of polynomials with small coefficients, by the floating-point Fourier transform.
//!
//! A transform of length N has a relative error, in the Euclidean norm, of at most 8 ε log₂ N, where
//! ε = 2⁻⁵³: each of its levels is a multiple of a unitary map, applied with a few roundings. Three
//! transforms and the twists therefore leave each coefficient within 32 ε log₂ N · |a|₁ |b|₂ of the truth, up
//! to swapping a and b. [`suits`] keeps that product of norms below 2⁴⁰, so the error is under 1/8
//! for every N below 2³², and rounding gives the exact integer.

use std::cell::RefCell;
use std::collections::BTreeMap;
use std::f64::consts::FRAC_PI_2;
use std::sync::Arc;

use rustfft::algorithm::{Radix3, Radix4};
use rustfft::num_complex::Complex64;
use rustfft::{Fft, FftDirection, FftPlannerAvx, FftPlannerNeon};

/// Below this length the schoolbook product is quicker.
const SHORTEST: usize = 24;

/// The transform of a length whose only prime factors are 2 and 3.
pub(crate) fn fourier(len: usize, direction: FftDirection) -> Arc<dyn Fft<f64>> {
    // `FftPlanner` would also compile scalar code for every other length, which slows the build.
    if let Ok(mut planner) = FftPlannerAvx::new() {
        planner.plan_fft(len, direction)
    } else if let Ok(mut planner) = FftPlannerNeon::new() {
        planner.plan_fft(len, direction)
    } else {
        portable(len, direction)
    }
}

fn portable(len: usize, direction: FftDirection) -> Arc<dyn Fft<f64>> {
    let twos = 1 << len.trailing_zeros();
    let base = Arc::new(Radix4::new(twos, direction));
    if twos == len { base } else { Arc::new(Radix3::new_with_base((len / twos).ilog(3), base)) }
}

/// Whether factors of these lengths, with coefficients below `modulus`, are both quick and exact.
pub(super) fn suits(a: usize, b: usize, modulus: u64) -> bool {
    let longer = a.max(b) as f64;
    a.min(b) >= SHORTEST && longer * longer.sqrt() * (modulus as f64).powi(2) < 2f64.powi(40)
}

/// The work in a product with `len` coefficients.
pub(super) fn cost(len: usize) -> usize {
    len * len.ilog2() as usize
}

/// The product over the integers, perhaps with leading zeros.
pub(super) fn product(a: &[u64], b: &[u64]) -> Vec<u64> {
    thread_local!(static PLANS: RefCell<BTreeMap<usize, Plan>> = RefCell::default());
    let needed = (a.len() + b.len()) / 2;
    let power = needed.next_power_of_two();
    let size = if power / 4 * 3 >= needed { power / 4 * 3 } else { power };
    PLANS.with_borrow_mut(|plans| plans.entry(size).or_insert_with(|| Plan::new(size)).product(a, b))
}

/// Multiplies modulo x^N - i, where the real and imaginary parts hold the lower and upper halves of a
/// real polynomial with 2N coefficients. Twisting x by an N-th root of i makes that a cyclic product.
struct Plan {
    forward: Arc<dyn Fft<f64>>,
    backward: Arc<dyn Fft<f64>>,
    twists: Vec<Complex64>,
    spectra: [Vec<Complex64>; 2],
    scratch: Vec<Complex64>,
}

impl Plan {
    fn new(size: usize) -> Self {
        let (forward, backward) = (fourier(size, FftDirection::Forward), fourier(size, FftDirection::Inverse));
        let scratch = vec![Complex64::ZERO; forward.get_inplace_scratch_len().max(backward.get_inplace_scratch_len())];
        let twists = (0..size).map(|k| Complex64::cis(FRAC_PI_2 * k as f64 / size as f64)).collect();
        Self { forward, backward, twists, spectra: Default::default(), scratch }
    }

    fn transform(&mut self, which: usize, coefficients: &[u64]) {
        let (size, spectrum) = (self.twists.len(), &mut self.spectra[which]);
        let (lower, upper) = coefficients.split_at(coefficients.len().min(size));
        spectrum.clear();
        spectrum.extend(lower.iter().zip(&self.twists).map(|(&c, twist)| twist * f64::from(c as i32)));
        spectrum.resize(size, Complex64::ZERO);
        for ((slot, &c), twist) in spectrum.iter_mut().zip(upper).zip(&self.twists) {
            *slot += Complex64::new(-twist.im, twist.re) * f64::from(c as i32);
        }
        self.forward.process_with_scratch(spectrum, &mut self.scratch);
    }

    fn product(&mut self, a: &[u64], b: &[u64]) -> Vec<u64> {
        self.transform(0, a);
        if std::ptr::eq(a, b) {
            self.spectra[0].iter_mut().for_each(|value| *value *= *value);
        } else {
            self.transform(1, b);
            let [first, second] = &mut self.spectra;
            first.iter_mut().zip(second).for_each(|(a, b)| *a *= *b);
        }
        self.backward.process_with_scratch(&mut self.spectra[0], &mut self.scratch);
        let size = self.twists.len();
        let scale = 1.0 / size as f64;
        let mut product = vec![0; 2 * size];
        let (lower, upper) = product.split_at_mut(size);
        for (((value, twist), low), high) in self.spectra[0].iter().zip(&self.twists).zip(lower).zip(upper) {
            let value = value * twist.conj() * scale;
            (*low, *high) = (nearest(value.re), nearest(value.im));
        }
        product
    }
}

/// Rounds a number near 0..2⁵⁰. Added to 1.5 · 2⁵², it is rounded into the low bits, with no branch or call.
fn nearest(value: f64) -> u64 {
    const SHIFT: f64 = (3u64 << 51) as f64;
    (value + SHIFT).to_bits().wrapping_sub(SHIFT.to_bits())
}

#[cfg(test)]
mod tests {
    use std::f64::consts::TAU;

    use itertools::iproduct;

    use super::*;

    #[test]
    fn every_transform_is_within_the_error_bound() {
        for (plan, twos, threes) in iproduct!([fourier, portable], [4, 8, 16, 32, 64, 512, 2048], [1, 3, 9, 27]) {
            let len = twos * threes;
            for (direction, turn) in [(FftDirection::Forward, -TAU), (FftDirection::Inverse, TAU)] {
                let mut values = vec![Complex64::ZERO; len];
                values[len - 1] = Complex64::ONE;
                plan(len, direction).process(&mut values);
                let truth = |k: usize| Complex64::cis(-turn * k as f64 / len as f64);
                let squares: f64 = values.iter().enumerate().map(|(k, value)| (value - truth(k)).norm_sqr()).sum();
                assert!((squares / len as f64).sqrt() < 4.0 * f64::EPSILON * (len as f64).log2(), "{len}");
            }
        }
    }
}
