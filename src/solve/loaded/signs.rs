//! The sign of every weight of a share, decided rigorously.
//!
//! Error bounds show that a weight is positive or negative, but never that it is zero. For that there is a
//! separation bound. A coefficient of a share of degree d, times the table's leading coefficient, is an
//! algebraic integer, and each of its D conjugates is a coefficient of another share, so is at most
//! H = 2^d M, where M is the table's Mahler measure. If it is not zero, the product of the conjugates is
//! at least 1, and the coefficient is at least H^-D.

use std::collections::BTreeMap;
use std::sync::Arc;

use itertools::Itertools;
use num_bigint::BigInt;
use num_integer::Integer;
use num_rational::BigRational;
use num_traits::{Signed, Zero};

use super::ball::{self, Ball, ratio};
use super::pieces::{RealFactors, balls, proportions};
use crate::order::order_by;

use super::roots::Root;
use crate::budget::{Meter, Stop};
use crate::model::loaded::Real;
use crate::poly::Poly;
use crate::poly::arithmetic::totient;

const FIRST_BITS: u64 = 128;
/// A sign that this precision does not settle is left undecided.
const MOST_BITS: u64 = 1 << 15;
/// The most that goes into showing that a coefficient is a fraction, which only makes it neater.
const MOST_BITS_FOR_FRACTIONS: u64 = 1 << 12;
/// What a checker is given beyond the precision that was needed here.
const SPARE_BITS: u64 = 64;

/// The real and imaginary parts of the root of each piece that has one.
type Centres = Vec<Option<(BigInt, BigInt)>>;

/// The weights of a die, apart from where it starts.
#[derive(Debug)]
pub(crate) struct Shape {
    /// Each distance from the lowest face that has weight, and that weight. They add up to 1.
    pub weights: Vec<(usize, f64)>,
    /// The proportions of the weights, with no common divisor, if they are rational.
    pub exact: Option<Poly>,
}

impl Shape {
    pub(super) fn exactly(counts: Poly, meter: &mut Meter) -> Result<Self, Stop> {
        Ok(Self { weights: weights(counts.coefficients(), 1, meter)?, exact: Some(counts) })
    }

    pub(crate) fn width(&self) -> usize {
        self.weights.last().map_or(0, |&(offset, _)| offset)
    }
}

fn weights(counts: &[BigInt], stride: usize, meter: &mut Meter) -> Result<Vec<(usize, f64)>, Stop> {
    let sum: BigInt = counts.iter().sum();
    let present = counts.iter().enumerate().filter(|(_, count)| !count.is_zero());
    let cost = ball::cost(sum.bits(), 512);
    present.map(|(power, count)| meter.spend(cost).map(|()| (power * stride, ratio(count, &sum)))).collect()
}

/// A negative coefficient in the product of a die's pieces.
#[derive(Clone, Copy, Debug)]
pub(super) struct Negative {
    pub die: usize,
    pub power: usize,
    pub coefficient: f64,
}

#[derive(Clone)]
pub(super) enum Signs<T> {
    Valid(T),
    Negative(Negative),
    Undecided,
}

pub(super) struct SignFinder<'a> {
    split: &'a RealFactors,
    /// The root of each piece, as far as it has been refined.
    roots: Vec<Option<Root>>,
    /// The highest precision that has been used.
    finest: u64,
    /// With three dice or more, a share comes up again and again.
    recent: BTreeMap<Vec<u32>, Signs<Arc<Shape>>>,
}

impl<'a> SignFinder<'a> {
    const MOST_REMEMBERED: usize = 10_000;

    pub fn new(split: &'a RealFactors) -> Self {
        let roots = split.pieces.iter().map(|piece| piece.root.clone()).collect();
        Self { split, roots, finest: FIRST_BITS, recent: BTreeMap::new() }
    }

    /// A precision that is enough to repeat all that has been decided, and the roots to that precision.
    pub fn roots(&mut self, meter: &mut Meter) -> Result<(u64, Centres), Stop> {
        let bits = self.finest + SPARE_BITS;
        for (piece, root) in self.split.pieces.iter().zip(&mut self.roots) {
            while let Some(root) = root.as_mut().filter(|root| root.bits < bits) {
                root.refine(&self.split.irreducibles[piece.irreducible].poly, meter)?;
            }
        }
        Ok((bits, self.roots.iter().map(|root| root.as_ref().map(|root| root.centre(bits))).collect()))
    }

    /// A coefficient of a share, exactly if it can be shown to be a fraction. With its denominators cleared it is an
    /// algebraic integer, so the separation bound also holds for its distance from a whole number.
    pub fn coefficient(&mut self, share: &[u32], power: usize, rounded: f64, meter: &mut Meter) -> Result<Real, Stop> {
        let split = self.split;
        let mut copies = vec![0; split.irreducibles.len()];
        for (piece, &count) in split.pieces.iter().zip(share).filter(|(piece, _)| piece.root.is_some()) {
            copies[piece.irreducible] = count.max(copies[piece.irreducible]);
        }
        let scale: BigInt =
            split.irreducibles.iter().zip(copies).map(|(it, copies)| it.poly.leading().pow(copies)).product();
        let separation = (self.conjugates(share) - 1).saturating_mul(split.degree(share) as u64 + split.height + 2);
        let precisions = (FIRST_BITS.ilog2()..=MOST_BITS_FOR_FRACTIONS.ilog2()).map(|log| 1 << log);
        for bits in precisions.take_while(|_| separation < MOST_BITS_FOR_FRACTIONS) {
            let ball = self.product(share, bits, meter)?.swap_remove(power);
            let (centre, radius) = (ball.centre * &scale, ball.radius * &scale);
            let nearest: BigInt = (&centre + (BigInt::from(1) << (bits - 1))) >> bits;
            let distance = (centre - (&nearest << bits)).abs();
            if distance > radius {
                break;
            }
            if (distance + radius).bits().saturating_add(separation) <= bits {
                return Ok(Real::exactly(BigRational::new(nearest, scale)));
            }
        }
        Ok(Real { rounded, exact: None })
    }

    /// The shapes of the dice with these shares, and then of the known dice.
    pub fn family(&mut self, shares: &[Vec<u32>], meter: &mut Meter) -> Result<Signs<Vec<Arc<Shape>>>, Stop> {
        // Forgetting only between families keeps equal shapes in one allocation.
        if self.recent.len() >= Self::MOST_REMEMBERED {
            self.recent.clear();
        }
        let mut shapes = Vec::new();
        for (die, share) in shares.iter().enumerate() {
            match self.remembered(share, meter)? {
                Signs::Valid(shape) => shapes.push(shape),
                Signs::Negative(negative) => return Ok(Signs::Negative(Negative { die, ..negative })),
                Signs::Undecided => {}
            }
        }
        if shapes.len() < shares.len() {
            return Ok(Signs::Undecided);
        }
        for die in &self.split.known {
            shapes.push(Arc::new(Shape::exactly(proportions(die, meter)?, meter)?));
        }
        Ok(Signs::Valid(shapes))
    }

    fn remembered(&mut self, share: &[u32], meter: &mut Meter) -> Result<Signs<Arc<Shape>>, Stop> {
        meter.spend(200)?;
        if let Some(verdict) = self.recent.get(share) {
            return Ok(verdict.clone());
        }
        let verdict = self.die(share, meter)?;
        self.recent.insert(share.to_vec(), verdict.clone());
        Ok(verdict)
    }

    fn die(&mut self, share: &[u32], meter: &mut Meter) -> Result<Signs<Arc<Shape>>, Stop> {
        let conjugates = self.conjugates(share);
        let separation = conjugates.saturating_mul(self.split.degree(share) as u64 + self.split.height);
        for bits in (FIRST_BITS.ilog2()..=MOST_BITS.ilog2()).map(|log| 1 << log) {
            let product = self.product(share, bits, meter)?;
            if let Some(power) = product.iter().position(|c| c.is_sharp() && c.centre.is_negative()) {
                let coefficient = ratio(&product[power].centre, &(BigInt::from(1) << bits));
                return Ok(Signs::Negative(Negative { die: 0, power: power * self.split.stride, coefficient }));
            }
            let settled = |c: Ball| match c.is_sharp() {
                true => Some(c.centre),
                false => (c.largest().bits().saturating_add(separation) <= bits).then_some(BigInt::ZERO),
            };
            if let Some(counts) = product.into_iter().map(settled).collect::<Option<Vec<_>>>() {
                let exact = if self.is_rational(share) { Some(self.integer_product(share, meter)?) } else { None };
                let weights = weights(&counts, self.split.stride, meter)?;
                return Ok(Signs::Valid(Arc::new(Shape { weights, exact })));
            }
        }
        Ok(Signs::Undecided)
    }

    fn product(&mut self, share: &[u32], bits: u64, meter: &mut Meter) -> Result<Vec<Ball>, Stop> {
        self.finest = self.finest.max(bits);
        let mut product = vec![Ball::exact(&1.into(), bits)];
        let held = self.split.pieces.iter().zip(&mut self.roots).zip(share).filter(|&(_, &count)| count > 0);
        for ((piece, root), &count) in held {
            let irreducible = &self.split.irreducibles[piece.irreducible].poly;
            while let Some(root) = root.as_mut().filter(|root| root.bits < bits) {
                root.refine(irreducible, meter)?;
            }
            let factor = balls(irreducible, root.as_ref(), bits);
            for _ in 0..count {
                product = ball::product(&product, &factor, bits, meter)?;
            }
        }
        Ok(product)
    }

    /// For each irreducible, how many times the share holds each of its roots.
    fn root_counts(&self, share: &[u32]) -> Vec<Vec<u32>> {
        let mut counts = vec![Vec::new(); self.split.irreducibles.len()];
        for (piece, &count) in self.split.pieces.iter().zip(share) {
            counts[piece.irreducible].extend(std::iter::repeat_n(count, piece.degree()));
        }
        counts
    }

    fn is_rational(&self, share: &[u32]) -> bool {
        self.root_counts(share).iter().all(|counts| counts.iter().all_equal())
    }

    /// The product of a share that holds whole irreducibles.
    fn integer_product(&self, share: &[u32], meter: &mut Meter) -> Result<Poly, Stop> {
        let mut product = Poly::one();
        for (irreducible, counts) in self.split.irreducibles.iter().zip(self.root_counts(share)) {
            for _ in 0..counts[0] {
                product = product.times(&irreducible.poly, meter)?;
            }
        }
        Ok(product.inflated(self.split.stride))
    }

    /// A bound on how many shares are conjugate to this one. Conjugation permutes the roots of each
    /// irreducible, and the real numbers among the m-th roots of unity form a field of degree φ(m)/2.
    fn conjugates(&self, share: &[u32]) -> u64 {
        let (mut general, mut cyclotomic, mut common_order) = (1u64, 1u64, Some(1usize));
        for (irreducible, counts) in self.split.irreducibles.iter().zip(self.root_counts(share)) {
            match (arrangements(counts), irreducible.order) {
                (1, _) => {}
                (ways, None) => general = general.saturating_mul(ways),
                (_, Some(order)) => {
                    cyclotomic = cyclotomic.saturating_mul(totient(order) as u64 / 2);
                    common_order = common_order.and_then(|common| common.checked_mul(order / order.gcd(&common)));
                }
            }
        }
        let common_degree = common_order.map_or(u64::MAX, |order| totient(order).div_ceil(2) as u64);
        general.saturating_mul(cyclotomic.min(common_degree))
    }
}

/// The number of different orders of a list, or the largest word if it is too large to work out.
fn arrangements(mut list: Vec<u32>) -> u64 {
    order_by(&mut list, &Ord::cmp);
    let places_in_runs = list.chunk_by(|a, b| a == b).flat_map(|run| 1..=run.len() as u64);
    let count = places_in_runs.zip(1..).try_fold(1u64, |ways, (in_run, place)| Some(ways.checked_mul(place)? / in_run));
    count.unwrap_or(u64::MAX)
}
