//! The table's polynomial, less the known dice, as a product of real factors.

use std::f64::consts::PI;

use num_bigint::BigInt;
use num_traits::Signed;

use super::ball::{Ball, ratio};
use super::question::LoadedQuestion;
use super::roots::{self, Root};
use crate::budget::{Meter, Stop};
use crate::model::Die;
use crate::model::loaded::Leftover;
use crate::order::order_by;
use crate::poly::{self, Poly};

/// A factor that is irreducible over the integers.
pub(super) struct Irreducible {
    pub poly: Poly,
    /// Its order, if it is cyclotomic.
    pub order: Option<usize>,
}

/// A factor that goes to a die whole.
pub(super) struct Piece {
    pub(super) irreducible: usize,
    /// The root of a monic real factor of the irreducible. With none, the piece is all of it.
    pub(super) root: Option<Root>,
    pub multiplicity: u32,
    /// The coefficients, rounded, each with a size of which its error is at most 2⁻⁵².
    pub(super) rounded: Vec<(f64, f64)>,
}

/// What is left to share, and among whom. The polynomials are in x^`stride`: when only every k-th total
/// occurs, only every k-th face of a die can have weight, since no weights cancel.
pub(super) struct RealFactors {
    pub(super) irreducibles: Vec<Irreducible>,
    /// Those with roots nearest to the positive real axis come first.
    pub pieces: Vec<Piece>,
    pub stride: usize,
    /// The dice that are not known.
    pub dice: usize,
    /// Whether those dice are all the same.
    pub identical: bool,
    /// The highest degree that a die can have.
    pub width: usize,
    /// What the lowest faces of those dice add up to.
    pub lowest_total: i64,
    /// The bits in the sum of the coefficients, which bounds the Mahler measure.
    pub(super) height: u64,
    pub(super) known: Vec<Die>,
}

/// The polynomial of a die, from its lowest face, with no common divisor.
pub(super) fn proportions(die: &Die, meter: &mut Meter) -> Result<Poly, Stop> {
    let counts: Poly = die.dense_counts().map(BigInt::from).collect();
    Ok(counts.split_content(meter)?.1)
}

impl RealFactors {
    /// The inner error says why the known dice leave no table for the others.
    pub(super) fn of(question: &LoadedQuestion, meter: &mut Meter) -> Result<Result<Self, Leftover>, Stop> {
        let rules = &question.rules;
        let mut known: Vec<Die> = rules.whole_dice().cloned().collect();
        if rules.identical && !known.is_empty() {
            known.resize(rules.dice(), known[0].clone());
        }
        let Some(rest) = less_known(&question.ways, &known, meter)? else { return Ok(Err(Leftover::Remainder)) };
        if rest.coefficients().iter().any(Signed::is_negative) {
            return Ok(Err(Leftover::Negative(rest.coefficients().to_vec())));
        }
        let lowest_total = question.lowest_total - known.iter().map(Die::lowest).sum::<i64>();
        let dice = rules.dice() - known.len();
        if dice == 0 && (rest.degree(), lowest_total) != (0, 0) {
            return Ok(Err(Leftover::Unused));
        }
        let (rest, stride) = rest.deflated();
        let mut split = Self {
            irreducibles: Vec::new(),
            pieces: Vec::new(),
            stride,
            dice,
            identical: rules.identical || dice <= 1,
            width: question.width() / stride,
            lowest_total,
            height: rest.at_one().bits(),
            known,
        };
        split.factor(&rest, meter)?;
        Ok(Ok(split))
    }

    fn factor(&mut self, rest: &Poly, meter: &mut Meter) -> Result<(), Stop> {
        let factors = poly::factor(rest, meter)?;
        for (order, multiplicity) in factors.cyclotomic {
            meter.spend(order.saturating_mul(200))?;
            self.add(Irreducible { poly: poly::cyclotomic(order), order: Some(order) }, multiplicity, meter)?;
        }
        for (poly, multiplicity) in factors.general {
            self.add(Irreducible { poly, order: None }, multiplicity, meter)?;
        }
        order_by(&mut self.pieces, &|a, b| a.angle().total_cmp(&b.angle()));
        Ok(())
    }

    /// Identical dice take equally many of every root, so for them an irreducible need not be split.
    fn add(&mut self, irreducible: Irreducible, multiplicity: u32, meter: &mut Meter) -> Result<(), Stop> {
        let poly = &irreducible.poly;
        let roots = if self.identical || poly.degree() == 1 { Vec::new() } else { roots::isolate(poly, meter)? };
        let roots: Vec<Option<Root>> = if roots.len() > 1 { roots.into_iter().map(Some).collect() } else { vec![None] };
        for root in roots {
            let bits = root.as_ref().map_or(0, |root| root.bits);
            let unit = BigInt::from(1) << bits;
            let round = |ball: &Ball| {
                let value = ratio(&ball.centre, &unit);
                (value, value.abs() + ratio(&(&ball.radius << 53), &unit) + f64::MIN_POSITIVE)
            };
            let rounded = balls(poly, root.as_ref(), bits).iter().map(round).collect();
            self.pieces.push(Piece { irreducible: self.irreducibles.len(), root, multiplicity, rounded });
        }
        self.irreducibles.push(irreducible);
        Ok(())
    }

    /// The degree of the product of so many of each piece.
    pub(super) fn degree(&self, share: &[u32]) -> usize {
        self.pieces.iter().zip(share).map(|(piece, &count)| piece.degree() * count as usize).sum()
    }

    pub(super) fn multiplicities(&self) -> Vec<u32> {
        self.pieces.iter().map(|piece| piece.multiplicity).collect()
    }
}

/// The coefficients of a piece, at a precision no finer than that of its root.
pub(super) fn balls(irreducible: &Poly, root: Option<&Root>, bits: u64) -> Vec<Ball> {
    match root {
        Some(root) => root.factor(bits),
        None => irreducible.coefficients().iter().map(|c| Ball::exact(c, bits)).collect(),
    }
}

fn less_known(ways: &Poly, known: &[Die], meter: &mut Meter) -> Result<Option<Poly>, Stop> {
    let (_, mut rest) = ways.split_content(meter)?;
    for die in known {
        if die.width() > rest.degree() {
            return Ok(None);
        }
        let Some(quotient) = rest.quotient(&proportions(die, meter)?, meter)? else { return Ok(None) };
        rest = quotient;
    }
    Ok(Some(rest))
}

impl Piece {
    pub(super) fn degree(&self) -> usize {
        self.rounded.len() - 1
    }

    pub(super) fn coefficients(&self) -> impl DoubleEndedIterator<Item = f64> + ExactSizeIterator + '_ {
        self.rounded.iter().map(|&(value, _)| value)
    }

    /// Roughly the argument of the root of a quadratic. Real roots are negative.
    pub(super) fn angle(&self) -> f64 {
        match self.rounded[..] {
            [(c, _), (b, _), (a, _)] => (-b / (2.0 * (a * c).sqrt())).max(-1.0).acos(),
            _ => PI,
        }
    }
}
