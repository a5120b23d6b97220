//! The order in which a reader would find the factors, and the test that shows each.

use itertools::Itertools;
use num_bigint::BigInt;

use crate::budget::{Meter, Stop};
use crate::poly::Poly;
use crate::proof::factor::{Division, Factor, Kind, Seen, has_few_possible_roots};

/// A divisor that goes more often than this is taken out in one step.
const MOST_REPEATS: u32 = 3;

pub(super) fn of(factors: &[Factor], meter: &mut Meter) -> Result<Vec<Division>, Stop> {
    let mut plan = Plan { factors, pool: factors.iter().map(|factor| factor.copies).collect(), steps: Vec::new() };
    plan.common_factor();
    plan.blocks();
    plan.roots();
    plan.rest();
    // The quotients are the products of whatever is taken later.
    let (mut steps, mut rest) = (plan.steps, Poly::one());
    for step in steps.iter_mut().rev() {
        step.quotient = rest.coefficients().to_vec();
        for (factor, &taken) in factors.iter().zip(&step.takes) {
            let factor: Poly = factor.coefficients.iter().map(|&coefficient| coefficient.into()).collect();
            for _ in 0..taken * step.times {
                rest = rest.times(&factor, meter)?;
            }
        }
        if let Seen::Block { terms, gap, sums } = &mut step.seen {
            let period = *terms * *gap;
            *sums = (0..period).map(|start| rest.coefficients().iter().skip(start).step_by(period).sum()).collect();
        }
    }
    Ok(steps)
}

struct Plan<'a> {
    factors: &'a [Factor],
    /// The copies of each factor that have not been found yet.
    pool: Vec<u32>,
    steps: Vec<Division>,
}

impl Plan<'_> {
    fn take(&mut self, seen: Seen, takes: Vec<u32>, times: u32) {
        self.pool.iter_mut().zip(&takes).for_each(|(left, taken)| *left -= taken * times);
        let singly = times <= MOST_REPEATS && seen != Seen::Power;
        let (steps, times) = if singly { (times, 1) } else { (1, times) };
        self.steps.extend(vec![Division { seen, takes, times, quotient: Vec::new() }; steps as usize]);
    }

    fn one_each(&self, places: &[usize]) -> Vec<u32> {
        (0..self.pool.len()).map(|place| u32::from(places.contains(&place))).collect()
    }

    fn common_factor(&mut self) {
        let primes = self.factors.iter().map(|factor| if factor.kind == Kind::Prime { factor.copies } else { 0 });
        let primes = primes.collect_vec();
        let times = u32::from(primes.iter().any(|&copies| copies > 0));
        self.take(Seen::CommonFactor, primes, times);
    }

    /// The longest blocks are chosen first, as they bring factors such as Φ₆ that no test of their own shows. The
    /// reader then meets the shortest first.
    fn blocks(&mut self) {
        let factors = self.factors;
        let place = |order| factors.iter().position(|factor| factor.kind == Kind::Cyclotomic { order });
        let mut spans = factors.iter().filter_map(Factor::order).collect_vec();
        spans.sort_unstable();
        let first = self.steps.len();
        for span in spans.into_iter().rev() {
            let divisors = (1..=span).filter(|&divisor| span.is_multiple_of(divisor)).collect_vec();
            for &gap in &divisors[..divisors.len() - 1] {
                let orders = divisors.iter().filter(|&&order| !gap.is_multiple_of(order));
                let Some(places) = orders.map(|&order| place(order)).collect::<Option<Vec<_>>>() else { continue };
                let times = places.iter().map(|&place| self.pool[place]).min().unwrap_or(0);
                self.take(Seen::Block { terms: span / gap, gap, sums: Vec::new() }, self.one_each(&places), times);
            }
        }
        self.steps[first..].reverse();
    }

    fn roots(&mut self) {
        for place in self.factors.iter().positions(|factor| factor.degree() == 1) {
            let end = |of: fn(&Factor) -> i128| -> BigInt {
                self.factors.iter().zip(&self.pool).map(|(factor, &left)| BigInt::from(of(factor)).pow(left)).product()
            };
            let (first, last) = (end(|it| it.coefficients[0]), end(|it| it.coefficients[it.degree()]));
            if has_few_possible_roots(&first, &last) {
                let others = self.pool.iter().sum::<u32>() - self.pool[place];
                let times = self.pool[place].saturating_sub(u32::from(others == 0));
                self.take(Seen::Root, self.one_each(&[place]), times);
            }
        }
    }

    fn rest(&mut self) {
        match self.pool.iter().positions(|&left| left > 0).collect_vec()[..] {
            [] => {}
            [only] => {
                let seen = if self.pool[only] == 1 { Seen::LeftOver } else { Seen::Power };
                self.take(seen, self.one_each(&[only]), self.pool[only]);
            }
            _ => self.take(Seen::Computer, self.pool.clone(), 1),
        }
    }
}
