//! Checking the real factors, and multiplying them out between bounds.

use std::cmp::Ordering;
use std::f64::consts::TAU;

use itertools::Itertools;
use num_bigint::BigInt;
use num_integer::{Integer, binomial};
use num_rational::BigRational;
use num_traits::{One, Signed, Zero};

use super::interval::{Interval, ratio};
use super::roots;
use crate::budget::Meter;
use crate::model::loaded::{Real, RealFactor, RealFactoring};
use crate::proof::factor::check::algebra::{BIG, product, quotient};
use crate::proof::factor::check::irreducible::confirm_simple_roots;
use crate::proof::rejection::{Rejection, Replayed, invalid, require};

/// How near a rounded number must be, for its size. Six figures are printed.
const TOLERANCE: f64 = 1e-9;

pub(super) struct Factors<'a> {
    pub proof: &'a RealFactoring,
    /// The coefficients of each factor, in units of 2^-bits.
    bounds: Vec<Vec<Interval>>,
    /// For each factor over the integers, an n such that it divides xⁿ − 1, where one is claimed.
    orders: Vec<Option<usize>>,
    /// The bits in the sum of the coefficients of the whole product, which is no less than its Mahler measure.
    height: u64,
}

/// A product of factors that has no negative coefficient.
pub(super) struct Weights {
    pub share: Vec<u32>,
    /// Each power of x whose coefficient is not 0, with bounds on that.
    pub terms: Vec<(usize, Interval)>,
}

impl<'a> Factors<'a> {
    pub(super) fn checked(proof: &'a RealFactoring, rest: &[BigInt], meter: &mut Meter) -> Replayed<Self> {
        let of_whole = |whole: usize| proof.factors.iter().positions(|factor| factor.whole == whole).collect_vec();
        require(proof.factors.iter().all(|factor| factor.whole < proof.wholes.len()), "a factor divides nothing")?;
        let (mut once, mut all) = (vec![BigInt::one()], vec![BigInt::one()]);
        let (mut bounds, mut orders) = (vec![Vec::new(); proof.factors.len()], Vec::new());
        for (places, whole) in (0..proof.wholes.len()).map(of_whole).zip(&proof.wholes) {
            let factors = places.iter().map(|&place| &proof.factors[place]).collect_vec();
            let copies = factors.iter().map(|factor| factor.multiplicity).all_equal_value();
            let copies = copies.ok().filter(|&copies| copies > 0).ok_or_else(|| invalid("a multiplicity is wrong"))?;
            require(
                whole.len() > 1 && whole[whole.len() - 1].is_positive(),
                "a factor does not lead with a positive term",
            )?;
            once = product(&once, whole, BIG, meter)?;
            for _ in 0..copies {
                all = product(&all, whole, BIG, meter)?;
            }
            let enclosed = enclosed(whole, &factors, proof, meter)?;
            places.into_iter().zip(enclosed).for_each(|(place, enclosed)| bounds[place] = enclosed);
            orders.push(order(whole, &factors, proof.bits, meter)?);
        }
        let stride = proof.stride;
        require(stride > 0 && (all.len() - 1).checked_mul(stride) == Some(rest.len() - 1), "the degrees are wrong")?;
        let wanted =
            |power: usize| if power.is_multiple_of(stride) { all[power / stride].clone() } else { BigInt::ZERO };
        require(rest.iter().cloned().eq((0..rest.len()).map(wanted)), "the factors do not multiply to the table")?;
        require(!rest.iter().any(Signed::is_negative), "the known dice leave a negative coefficient")?;
        confirm_simple_roots(&once, meter)?;
        let checked = Self { proof, bounds, orders, height: rest.iter().sum::<BigInt>().bits() };
        (0..proof.factors.len()).try_for_each(|place| checked.check_as_written(place)).map(|()| checked)
    }

    fn check_as_written(&self, place: usize) -> Replayed {
        let (factor, bounds) = (&self.proof.factors[place], &self.bounds[place]);
        require(factor.coefficients.len() == bounds.len(), "the degree of a factor is wrong")?;
        let share = (0..self.bounds.len()).map(|at| u32::from(at == place)).collect_vec();
        // A root of unity times its conjugate is exactly 1.
        let one = Interval::point(BigInt::one() << self.proof.bits);
        factor.coefficients.iter().zip(bounds).enumerate().try_for_each(|(power, (written, bounds))| {
            self.confirm(written, if power == 0 && factor.turn.is_some() { &one } else { bounds }, &share)
        })
    }

    pub(super) fn product(&self, share: &[u32], meter: &mut Meter) -> Replayed<Vec<Interval>> {
        let bits = self.proof.bits;
        let mut all = vec![Interval::point(BigInt::one() << bits)];
        for factor in self.bounds.iter().zip(share).flat_map(|(factor, &taken)| (0..taken).map(move |_| factor)) {
            let mut next = vec![Interval::default(); all.len() + factor.len() - 1];
            for (shift, b) in factor.iter().enumerate().filter(|(_, b)| !b.is_zero()) {
                meter.spend(all.len().saturating_mul(4 * (bits as usize / 64).pow(2) + 8 * BIG))?;
                next[shift..].iter_mut().zip(&all).for_each(|(sum, a)| *sum = sum.plus(&a.times(b)));
            }
            all = next.iter().map(|sum| sum.shifted(bits)).collect();
        }
        Ok(all)
    }

    /// The product, if every coefficient is shown to be positive or exactly 0.
    pub(super) fn die(&self, share: &[u32], meter: &mut Meter) -> Replayed<Weights> {
        let mut terms = Vec::new();
        for (power, bounds) in self.product(share, meter)?.into_iter().enumerate() {
            match bounds.sign() {
                Some(Ordering::Less) => return Err(invalid("a sharing that is kept has a negative coefficient")),
                Some(Ordering::Greater) => terms.push((power * self.proof.stride, bounds)),
                _ => self.confirm_exactly(&BigRational::zero(), &bounds, share)?,
            }
        }
        Ok(Weights { share: share.to_vec(), terms })
    }

    /// That a coefficient of this share, with these bounds, is as it is written.
    pub(super) fn confirm(&self, written: &Real, bounds: &Interval, share: &[u32]) -> Replayed {
        let [low, high] = match &written.exact {
            Some(exact) => {
                self.confirm_exactly(exact, bounds, share).map(|()| [ratio(exact.numer(), exact.denom()); 2])?
            }
            None => [&bounds.low, &bounds.high].map(|bound| ratio(bound, &(BigInt::one() << self.proof.bits))),
        };
        let is_near =
            |bound: f64| written.rounded == bound || (written.rounded - bound).abs() <= TOLERANCE * bound.abs();
        if is_near(low) && is_near(high) {
            return Ok(());
        }
        require((low..=high).contains(&written.rounded), "a coefficient is wrongly rounded")?;
        Err(Rejection::Unsettled)
    }

    /// The coefficient times `scale` is an algebraic integer, as is its distance from a whole number. The conjugates
    /// of that distance are bounded, and unless it is 0 they multiply to at least 1, so it cannot be too small.
    fn confirm_exactly(&self, value: &BigRational, bounds: &Interval, share: &[u32]) -> Replayed {
        let bits = self.proof.bits;
        let gap = bounds.scaled(value.denom().clone()).plus(&Interval::point(-value.numer() << bits));
        if gap.is_zero() {
            return Ok(());
        }
        let (scale, conjugates) = self.field(share);
        let (scale, remainder) = scale.div_rem(value.denom());
        require(gap.sign().is_none() && remainder.is_zero(), "a coefficient is not the number given")?;
        let degree: u64 =
            self.bounds.iter().zip(share).map(|(it, &taken)| (it.len() as u64 - 1) * u64::from(taken)).sum();
        let each = degree + self.height + if value.is_zero() { 0 } else { 2 };
        let needed = (conjugates - 1) * each + (gap.largest() * scale).bits();
        if needed <= BigInt::from(bits) { Ok(()) } else { Err(Rejection::Unsettled) }
    }

    /// A number that clears the denominators of a share's coefficients, and a bound on how many conjugates they have.
    fn field(&self, share: &[u32]) -> (BigInt, BigInt) {
        let (mut scale, mut general, mut of_unity, mut common_order) =
            (BigInt::one(), BigInt::one(), BigInt::one(), BigInt::one());
        for (place, whole) in self.proof.wholes.iter().enumerate() {
            let held = self.proof.factors.iter().zip(share).filter(|(it, _)| it.whole == place && it.root.is_some());
            let of_each_root = held.flat_map(|(factor, &taken)| vec![taken; factor.degree()]).collect_vec();
            scale *= whole[whole.len() - 1].pow(of_each_root.iter().copied().max().unwrap_or(0));
            match self.orders[place] {
                _ if of_each_root.iter().all_equal() => {}
                Some(order) => {
                    of_unity *= real_degree(order);
                    common_order = common_order.lcm(&order.into());
                }
                // A conjugate of the share holds the same roots in another order.
                None => {
                    let mut unplaced = of_each_root.len();
                    for alike in of_each_root.into_iter().counts().into_values() {
                        general *= binomial(BigInt::from(unplaced), alike.into());
                        unplaced -= alike;
                    }
                }
            }
        }
        let together = usize::try_from(common_order).ok().filter(|&order| order <= 100_000).map(real_degree);
        (scale, general * together.map_or(of_unity.clone(), |degree| of_unity.min(degree.into())))
    }
}

/// The degree of the field of cos(2π/n).
fn real_degree(order: usize) -> usize {
    (1..=order / 2).filter(|turns| turns.gcd(&order) == 1).count().max(1)
}

/// Bounds on the coefficients of the real factors of one factor over the integers.
fn enclosed(
    whole: &[BigInt],
    factors: &[&RealFactor],
    proof: &RealFactoring,
    meter: &mut Meter,
) -> Replayed<Vec<Vec<Interval>>> {
    let exactly = |number: &BigInt| Interval::point(number << proof.bits);
    let Some(points) = factors.iter().map(|factor| factor.root.as_ref()).collect::<Option<Vec<_>>>() else {
        let is_unsplit = match whole {
            [_, _] => true,
            [c, b, a] => b * b < a * c * 4,
            _ => false,
        };
        require(factors.len() == 1 && (is_unsplit || proof.identical), "a factor splits further")?;
        return Ok(vec![whole.iter().map(exactly).collect()]);
    };
    let radii = roots::radii(whole, &points, proof.bits, meter)?;
    let monic = |(point, radius): (&&roots::Point, &BigInt)| {
        let [re, im] = [&point.0, &point.1].map(|part| Interval::around(part, radius));
        match point.1.is_zero() {
            true => vec![re.scaled(-1), exactly(&BigInt::one())],
            false => {
                vec![re.times(&re).plus(&im.times(&im)).shifted(proof.bits), re.scaled(-2), exactly(&BigInt::one())]
            }
        }
    };
    Ok(points.iter().zip(&radii).map(monic).collect())
}

/// Checks the angles that are claimed for roots of unity, and gives their order.
fn order(whole: &[BigInt], factors: &[&RealFactor], bits: u64, meter: &mut Meter) -> Replayed<Option<usize>> {
    let Some((_, order)) = factors.iter().find_map(|factor| factor.turn) else { return Ok(None) };
    require((whole.len()..=8 * whole.len()).contains(&order), "a root of unity has the wrong order")?;
    let mut circle = vec![BigInt::ZERO; order + 1];
    (circle[0], circle[order]) = (BigInt::from(-1), BigInt::one());
    let has_its_angle = |factor: &&RealFactor| {
        factor.turn.zip(factor.root.as_ref()).is_some_and(|(turn, root)| {
            let [re, im] = [&root.0, &root.1].map(|part| ratio(part, &(BigInt::one() << bits)));
            turn.1 == order && im > 0.0 && (im.atan2(re) - TAU * turn.0 as f64 / order as f64).abs() < TOLERANCE
        })
    };
    let holds = factors.iter().all(has_its_angle) && quotient(circle, whole, meter)?.is_some();
    require(holds, "a root does not have the angle given").map(|()| Some(order))
}

impl Weights {
    pub(super) fn width(&self) -> i64 {
        self.terms.last().map_or(0, |term| term.0 as i64)
    }

    /// Scaled to add up to 1.
    pub(super) fn rounded(&self) -> Vec<(usize, f64)> {
        let sum = self.terms.iter().map(|term| &term.1.low).sum();
        self.terms.iter().map(|(power, bounds)| (*power, ratio(&bounds.low, &sum))).collect()
    }
}
