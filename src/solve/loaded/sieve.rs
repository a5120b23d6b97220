//! Quick tests, in floating point, that drop a share only when it certainly has a negative weight.
//!
//! A polynomial with no negative coefficient has |A(z)| ≤ A(1) on the unit circle. The logarithm of
//! |A(z)|/A(1) is a sum over the pieces of A, so a share can be dropped before it is complete, once the
//! pieces still to come cannot bring that sum down to 0. The same holds for the ratios of the second
//! coefficient to the first, from either end, which also add.

use itertools::Itertools;
use rustfft::num_complex::Complex64;

use super::pieces::{Piece, RealFactors};

/// The most points of the circle that are tried.
const POINTS: usize = 30;
/// Far more than the rounding error of a few operations, relative to the sizes of their operands.
const SLACK: f64 = 1e-12;
/// Far more than the rounding error of a sum of loads, each of which is at most `HEAVIEST`.
const MARGIN: f64 = 1e-3;
const HEAVIEST: f64 = 100.0;

pub(super) struct Sieve<'a> {
    pieces: &'a [Piece],
    /// For each piece, a lower bound on what it adds to each sum that must not be positive.
    loads: Vec<Vec<f64>>,
}

impl<'a> Sieve<'a> {
    pub fn new(split: &'a RealFactors) -> Self {
        let pieces = &split.pieces[..];
        let angles = pieces.iter().map(Piece::angle).tuple_windows().map(|(a, b)| f64::midpoint(a, b));
        let at_point = |angle| pieces.iter().map(|piece| log_ratio(piece, Complex64::cis(angle))).collect_vec();
        let mut columns = angles.take(POINTS).map(at_point).collect_vec();
        columns.push(pieces.iter().map(|piece| end_ratio(piece.rounded.iter())).collect());
        columns.push(pieces.iter().map(|piece| end_ratio(piece.rounded.iter().rev())).collect());
        columns.retain(|column| column.iter().all(|load| load.abs() <= HEAVIEST));
        let loads = (0..pieces.len()).map(|index| columns.iter().map(|column| column[index]).collect()).collect();
        Self { pieces, loads }
    }

    /// The least that each sum can be, for some of these pieces and then for the others.
    pub fn least_sums(&self, available: &[u32]) -> Vec<f64> {
        let columns = 0..self.loads.first().map_or(0, Vec::len);
        let least = |column: usize| {
            self.loads.iter().zip(available).map(|(loads, &count)| f64::from(count) * loads[column].min(0.0)).sum()
        };
        columns.clone().chain(columns).map(least).collect()
    }

    /// Writes the least sums once a die has taken some of a piece and left the rest, and says whether they pass.
    pub fn take(&self, piece: usize, taken: u32, left: u32, before: &[f64], after: &mut Vec<f64>) -> bool {
        let loads = &self.loads[piece];
        after.clear();
        for (sums, (own, others)) in before.chunks(loads.len().max(1)).zip([(taken, left), (left, taken)]) {
            let rise = |load: f64| f64::from(own) * load.max(0.0) - f64::from(others) * load.min(0.0);
            after.extend(sums.iter().zip(loads).map(|(sum, &load)| sum + rise(load)));
        }
        after.iter().all(|&sum| sum <= MARGIN)
    }

    /// Multiplies a share out. Beside each coefficient runs the same sum with no cancelling, of which the
    /// error is at most 2⁻⁵⁰ for each piece. An overflow proves nothing, and passes.
    pub fn passes(&self, share: &[u32]) -> bool {
        let (mut product, mut next) = (vec![(1.0, 1.0)], Vec::new());
        let mut error = 0.0;
        for piece in self.pieces.iter().zip(share).flat_map(|(piece, &count)| (0..count).map(move |_| piece)) {
            next.clear();
            next.resize(product.len() + piece.degree(), (0.0, 1e-290));
            for (shift, (value, size)) in piece.rounded.iter().enumerate() {
                for (sum, term) in next[shift..].iter_mut().zip(&product) {
                    *sum = (sum.0 + term.0 * value, sum.1 + term.1 * size);
                }
            }
            std::mem::swap(&mut product, &mut next);
            error += 16.0 * f64::EPSILON;
        }
        !product.iter().any(|&(value, size)| value < -size * error)
    }
}

/// A lower bound on the logarithm of |q(z)|/q(1), or a value that is not finite.
fn log_ratio(piece: &Piece, z: Complex64) -> f64 {
    let error = SLACK * piece.rounded.iter().map(|&(_, size)| size).sum::<f64>();
    let value = piece.coefficients().rev().fold(Complex64::ZERO, |sum, c| sum * z + c);
    ((value.norm() - error) / (piece.coefficients().sum::<f64>() + error)).ln()
}

/// A lower bound on minus the second coefficient over the first, or a value that is not finite.
fn end_ratio<'a>(coefficients: impl Iterator<Item = &'a (f64, f64)>) -> f64 {
    match coefficients.copied().next_tuple() {
        Some(((first, first_size), (second, size))) if first_size < 2.0 * first => -(second + SLACK * size) / first,
        _ => f64::NAN,
    }
}
