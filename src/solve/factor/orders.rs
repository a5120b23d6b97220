//! The arithmetic that links a die's cyclotomic factors to its powers of 1 − x^d.
//!
//! A die with m(e) copies of each Φ_e is ∏ (1 − x^d)^c(d), where c(d) = Σ μ(e/d)·m(e) over the
//! multiples e of d. The search chooses c(d) for d ascending, while its limits are on the m(e), on the
//! value at 1 and on the degree. Each of those is a *form*: a weighted sum of the c(d). What the later
//! c(d) can add to a form depends only on the later m(e), which bounds it.

use itertools::Itertools;

use crate::budget::{Meter, Stop};
use crate::order::Ordered;
use crate::poly::arithmetic::{divisors, mobius};

/// One form's part in one level of the search.
pub(super) struct FormTerm {
    pub form: usize,
    /// The weight of this level's c(d), which is positive.
    pub weight: i64,
    /// The weight of each later m(e) in the rest of the form.
    later: Vec<(usize, i64)>,
}

impl FormTerm {
    /// The least and most that later levels can add, with up to `copies[e]` of each factor.
    pub(super) fn rest(&self, copies: &[i64]) -> (i64, i64) {
        let extremes = self.later.iter().map(|&(order, weight)| weight * copies[order]);
        extremes.fold((0, 0), |(least, most), extreme| (least + extreme.min(0), most + extreme.max(0)))
    }
}

/// The forms are each m(e) in order, then the power of each prime in the value at 1, then the degree.
pub(super) struct Orders {
    /// The orders of the table's cyclotomic factors with all their divisors, ascending from 1.
    pub orders: Vec<usize>,
    pub primes: Vec<usize>,
    /// For each order d, the forms in which c(d) has a weight.
    pub terms: Vec<Vec<FormTerm>>,
    /// For each order d, its multiples e with μ(e/d).
    multiples: Vec<Vec<(usize, i64)>>,
}

impl Orders {
    pub(super) fn new(present: impl Iterator<Item = usize>, meter: &mut Meter) -> Result<Self, Stop> {
        let orders = present.flat_map(divisors).chain([1]).ordered().dedup().collect_vec();
        let primes = orders.iter().copied().filter(|&order| divisors(order).len() == 2).collect_vec();
        let multiples_of = |d: usize| {
            let multiples = orders.iter().enumerate().filter(|(_, e)| *e % d == 0);
            multiples
                .map(|(index, e)| (index, i64::from(mobius(e / d))))
                .filter(|multiple| multiple.1 != 0)
                .collect_vec()
        };
        let multiples = orders.iter().map(|&d| multiples_of(d)).collect_vec();
        let mut this = Self { terms: Vec::new(), orders, primes, multiples };

        let mut later = vec![vec![0; this.orders.len()]; this.degree_form() + 1];
        for level in (0..this.orders.len()).rev() {
            let mut terms = Vec::new();
            for (form, weight) in this.weights(this.orders[level]) {
                meter.spend(4 * this.orders.len())?;
                let sparse = later[form].iter().copied().enumerate().filter(|entry| entry.1 != 0).collect();
                terms.push(FormTerm { form, weight, later: sparse });
                this.multiples[level].iter().for_each(|&(order, sign)| later[form][order] += sign * weight);
            }
            this.terms.push(terms);
        }
        this.terms.reverse();
        Ok(this)
    }

    pub(super) fn degree_form(&self) -> usize {
        self.orders.len() + self.primes.len()
    }

    /// Each form in which c(d) has a weight, and that weight. At x = 1, 1 − x^d counts as d.
    fn weights(&self, d: usize) -> Vec<(usize, i64)> {
        let copies = self.orders.iter().positions(|e| d.is_multiple_of(*e)).map(|form| (form, 1));
        let powers =
            self.primes.iter().enumerate().map(|(index, &prime)| (self.orders.len() + index, power_in(prime, d)));
        copies.chain(powers.filter(|power| power.1 > 0)).chain([(self.degree_form(), d as i64)]).collect()
    }

    /// The c(d) of a product with these copies of each factor.
    pub(super) fn powers(&self, copies: &[i64]) -> Vec<i64> {
        self.multiples
            .iter()
            .map(|multiples| multiples.iter().map(|&(order, sign)| sign * copies[order]).sum())
            .collect()
    }

    /// The degree of a product with these c(d).
    pub(super) fn degree(&self, powers: &[i64]) -> i64 {
        self.orders.iter().zip(powers).map(|(&d, power)| d as i64 * power).sum()
    }

    /// The power of each prime in `value`, if it has no other prime factor.
    pub(super) fn prime_powers(&self, value: usize) -> Option<Vec<i64>> {
        let powers = self.primes.iter().map(|&prime| power_in(prime, value)).collect_vec();
        let accounted: usize = self.primes.iter().zip(&powers).map(|(prime, &power)| prime.pow(power as u32)).product();
        (accounted == value).then_some(powers)
    }
}

fn power_in(prime: usize, value: usize) -> i64 {
    std::iter::successors(Some(value), |value| Some(value / prime)).take_while(|value| value % prime == 0).count()
        as i64
}
