//! The complex roots of an integer polynomial with no repeated root, each in a square that holds no other.
//!
//! Aberth's iteration finds them, and proves nothing. The proof is that f'/f is the sum of 1/(z - α) over
//! the n roots, so some root lies within n |f(z)/f'(z)| of any z. If n such regions are disjoint, each holds
//! exactly one root, and that root is real if its region is symmetric about the real axis.

use std::f64::consts::TAU;

use itertools::Itertools;
use num_bigint::BigInt;
use num_traits::{Signed, Zero};
use rustfft::num_complex::Complex;

use super::ball::{Ball, cost};
use crate::budget::{Meter, Stop};
use crate::poly::Poly;

/// A complex number in units of 2^-bits.
type Point = Complex<BigInt>;

/// Steps of Newton's method at each doubling of the precision.
const NEWTON_STEPS: usize = 3;

/// A square that holds just one root. The root is real if the centre is.
#[derive(Clone, Debug)]
pub(super) struct Root {
    centre: Point,
    radius: BigInt,
    pub bits: u64,
}

/// The real roots, and one of each conjugate pair.
pub(super) fn isolate(poly: &Poly, meter: &mut Meter) -> Result<Vec<Root>, Stop> {
    let widest = poly.coefficients().iter().map(BigInt::bits).max().unwrap_or_default();
    let mut scale = Scale::new(poly, 128 + 2 * widest);
    let mut points = scale.circle(meter)?;
    loop {
        for _ in 0..scale.bits {
            if scale.sweep(&mut points, meter)? {
                break;
            }
        }
        if let Some(roots) = scale.certified(&points, meter)? {
            return Ok(roots);
        }
        points = points.iter().map(|point| finer(point, scale.bits)).collect();
        scale.bits *= 2;
    }
}

impl Root {
    pub fn is_real(&self) -> bool {
        self.centre.im.is_zero()
    }

    /// The real and imaginary parts of the centre, at a precision no finer than its own.
    pub fn centre(&self, bits: u64) -> (BigInt, BigInt) {
        (&self.centre.re >> (self.bits - bits), &self.centre.im >> (self.bits - bits))
    }

    /// The monic real factor with this root, at a precision no finer than the root's own.
    pub fn factor(&self, bits: u64) -> Vec<Ball> {
        let ball = |centre: BigInt| Ball { centre, radius: self.radius.clone() }.coarser(self.bits - bits);
        let (minus_re, im, one) = (ball(-&self.centre.re), ball(self.centre.im.clone()), Ball::exact(&1.into(), bits));
        if self.is_real() {
            return vec![minus_re, one];
        }
        let mut norm = Ball::default();
        norm.add_product(&minus_re, &minus_re);
        norm.add_product(&im, &im);
        vec![norm.coarser(bits), Ball { centre: minus_re.centre * 2, radius: minus_re.radius * 2 }, one]
    }

    /// Doubles the precision. A smaller square is taken only if it lies inside this one, and so has the same root.
    pub fn refine(&mut self, poly: &Poly, meter: &mut Meter) -> Result<(), Stop> {
        *self = Self { centre: finer(&self.centre, self.bits), radius: &self.radius << self.bits, bits: 2 * self.bits };
        let scale = Scale::new(poly, self.bits);
        let mut point = self.centre.clone();
        for _ in 0..NEWTON_STEPS {
            point = &point - scale.newton_step(&point, meter)?.unwrap_or_default();
        }
        if let Some(root) = scale.around(&point, meter)?
            && distance(&root.centre, &self.centre) + &root.radius <= self.radius
        {
            *self = root;
        }
        Ok(())
    }
}

fn finer(point: &Point, bits: u64) -> Point {
    Point::new(&point.re << bits, &point.im << bits)
}

/// The larger of the horizontal and vertical distances.
fn distance(a: &Point, b: &Point) -> BigInt {
    (&a.re - &b.re).abs().max((&a.im - &b.im).abs())
}

/// A polynomial and its derivative, at one precision.
struct Scale<'a> {
    poly: &'a Poly,
    derivative: Poly,
    bits: u64,
}

impl<'a> Scale<'a> {
    fn new(poly: &'a Poly, bits: u64) -> Self {
        Self { poly, derivative: poly.derivative(), bits }
    }

    fn one(&self) -> Point {
        Point::new(BigInt::from(1) << self.bits, BigInt::ZERO)
    }

    fn times(&self, a: &Point, b: &Point) -> Point {
        let product = a * b;
        Point::new(product.re >> self.bits, product.im >> self.bits)
    }

    fn over(&self, a: &Point, b: &Point) -> Option<Point> {
        (!b.is_zero()).then(|| finer(&(a * b.conj()), self.bits) / b.norm_sqr())
    }

    /// The value by Horner's rule, and a bound on its error.
    fn value(&self, poly: &Poly, point: &Point, meter: &mut Meter) -> Result<(Point, BigInt), Stop> {
        let size = point.norm_sqr().sqrt() + 1;
        let (mut value, mut error) = (Point::zero(), BigInt::ZERO);
        for coefficient in poly.coefficients().iter().rev() {
            meter.spend(cost(value.re.bits(), self.bits).saturating_mul(8))?;
            value = self.times(&value, point);
            value.re += coefficient << self.bits;
            // The product is rounded by under √2 units, and this bound by under 1.
            error = ((error * &size) >> self.bits) + 3;
        }
        Ok((value, error))
    }

    fn newton_step(&self, point: &Point, meter: &mut Meter) -> Result<Option<Point>, Stop> {
        Ok(self.over(&self.value(self.poly, point, meter)?.0, &self.value(&self.derivative, point, meter)?.0))
    }

    /// Starting points, on a circle of about the roots' mean size, with no symmetry to trap them.
    fn circle(&self, meter: &mut Meter) -> Result<Vec<Point>, Stop> {
        let degree = self.poly.degree();
        meter.spend(degree.saturating_mul(degree))?;
        let growth = (self.poly.coefficients()[0].bits() as f64 - self.poly.leading().bits() as f64) / degree as f64;
        let fixed = |part: f64| BigInt::from((part * 1.05e6) as i64) << (self.bits as f64 + growth - 20.0) as u64;
        let angles = (0..degree).map(|index| TAU * (index as f64 + 0.37) / degree as f64);
        Ok(angles.map(|angle| Point::new(fixed(angle.cos()), fixed(angle.sin()))).collect())
    }

    /// One round of Aberth's iteration, and whether it has settled.
    fn sweep(&self, points: &mut [Point], meter: &mut Meter) -> Result<bool, Stop> {
        let (one, mut settled) = (self.one(), true);
        for index in 0..points.len() {
            let point = &points[index];
            let mut repulsion = Point::zero();
            for other in points.iter() {
                meter.spend(cost(self.bits, self.bits).saturating_mul(12))?;
                repulsion += self.over(&one, &(point - other)).unwrap_or_default();
            }
            let newton = self.newton_step(point, meter)?;
            let step = newton.and_then(|newton| self.over(&newton, &(&one - self.times(&newton, &repulsion))));
            // Where the step is undefined, any small move will do.
            let step = step.unwrap_or_else(|| Point::new(&point.im >> 8, &one.re >> 16));
            settled &= step.l1_norm().bits() < self.bits / 2;
            points[index] = point - step;
        }
        Ok(settled)
    }

    /// A square about the point that holds a root, with room to spare for refining.
    fn around(&self, point: &Point, meter: &mut Meter) -> Result<Option<Root>, Stop> {
        let (value, value_error) = self.value(self.poly, point, meter)?;
        let (slope, slope_error) = self.value(&self.derivative, point, meter)?;
        let least_slope = slope.re.abs().max(slope.im.abs()) - slope_error;
        Ok(least_slope.is_positive().then(|| {
            let reach = (((value.l1_norm() + value_error) * self.poly.degree()) << self.bits) / least_slope + 1;
            Root { centre: point.clone(), radius: reach * 2, bits: self.bits }
        }))
    }

    fn certified(&self, points: &[Point], meter: &mut Meter) -> Result<Option<Vec<Root>>, Stop> {
        let mut roots = Vec::new();
        for point in points {
            let Some(mut root) = self.around(point, meter)? else { return Ok(None) };
            if root.centre.im.abs() <= root.radius {
                root.radius += std::mem::take(&mut root.centre.im).abs();
            }
            roots.push(root);
        }
        for [a, b] in roots.iter().array_combinations() {
            meter.spend(cost(self.bits, 0))?;
            if distance(&a.centre, &b.centre) <= &a.radius + &b.radius {
                return Ok(None);
            }
        }
        roots.retain(|root| !root.centre.im.is_negative());
        Ok(roots.iter().all(|root| root.radius.bits() < self.bits / 2).then_some(roots))
    }
}
