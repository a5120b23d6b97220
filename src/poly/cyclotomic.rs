//! Cyclotomic factors, found for every possible order in time close to linear in the degree.
//!
//! Φₘ divides f exactly when x^m - 1 divides f · ∏(1 - x^(m/p)), over the primes p of m, since that
//! product vanishes at every m-th root of unity but the primitive ones. The remainder is never written
//! out. Its value at one point, modulo a prime, comes from running sums of f in 2^ω (n/m + 1) steps, for
//! degree n and ω primes. Φₘ divides f k times when it also divides the first k - 1 results of applying
//! x d/dx.
//!
//! A value that is not zero proves that there is no such factor. A zero may be chance, so all that is
//! claimed is then divided out exactly; if that fails, the next prime is tried.

use std::collections::BTreeMap;

use num_bigint::BigInt;
use num_traits::{One, Zero};

use super::arithmetic::{divisors, mobius, primes_from, totient};
use super::integer::Poly;
use super::ring::{Ring, Word};
use crate::budget::{Meter, Stop};
use crate::order::order_by_key;

/// The first modulus for the test. It is prime, and small enough for two residues to multiply in a word.
const FIRST_PRIME: u32 = (1 << 31) - 1;
/// Where remainders are evaluated: any number with no special place in the field.
const POINT: u64 = 1_234_567_891;

/// Orders with their multiplicities.
type Powers = Vec<(usize, u32)>;

/// The cyclotomic polynomial of a positive order. That of order 1 is x - 1.
pub(crate) fn cyclotomic(order: usize) -> Poly {
    let mut series = vec![BigInt::zero(); totient(order) + 1];
    series[0] = if order == 1 { -BigInt::one() } else { BigInt::one() };
    for (step, exponent) in binomial_exponents(&[(order, 1)]) {
        apply_binomial(&mut series, step, exponent > 0);
    }
    Poly::new(series)
}

/// Splits a primitive polynomial with a positive leading coefficient into its cyclotomic factors and the rest.
pub(super) fn divide_out(poly: &Poly, meter: &mut Meter) -> Result<(Powers, Poly), Stop> {
    let later_primes = primes_from(FIRST_PRIME + 1);
    for prime in std::iter::once(FIRST_PRIME).chain(later_primes) {
        if let Some(claimed) = claimed_factors(poly, Word::new(prime.into()), meter)?
            && let Some(rest) = exact_quotient(poly, &claimed, meter)?
        {
            return Ok((claimed, rest));
        }
    }
    Err(Stop::Work)
}

/// Up to sign, a product of cyclotomic polynomials is ∏(1 - x^d)^c. This gives each d with its c ≠ 0.
fn binomial_exponents(powers: &[(usize, u32)]) -> BTreeMap<usize, i64> {
    let mut exponents = BTreeMap::new();
    for &(order, multiplicity) in powers {
        for step in divisors(order) {
            *exponents.entry(step).or_default() += i64::from(mobius(order / step)) * i64::from(multiplicity);
        }
    }
    exponents.retain(|_, exponent| *exponent != 0);
    exponents
}

/// Multiplies or divides a truncated power series by 1 - x^`step`.
fn apply_binomial(series: &mut [BigInt], step: usize, multiply: bool) {
    for turn in step..series.len() {
        let power = if multiply { series.len() - 1 + step - turn } else { turn };
        let (lower, upper) = series.split_at_mut(power);
        if multiply {
            upper[0] -= &lower[power - step];
        } else {
            upper[0] += &lower[power - step];
        }
    }
}

/// Divides as power series, up to the degree of `poly`. The division is exact if the series ends where a
/// quotient would.
fn exact_quotient(poly: &Poly, powers: &[(usize, u32)], meter: &mut Meter) -> Result<Option<Poly>, Stop> {
    let mut series = poly.coefficients().to_vec();
    let pass = series.len().saturating_mul(20 + poly.widest());
    let mut exponents = Vec::from_iter(binomial_exponents(powers));
    // Multiplying first keeps the series a polynomial, and its coefficients small.
    order_by_key(&mut exponents, |&(_, exponent)| exponent > 0);
    for (step, exponent) in exponents {
        for _ in 0..exponent.abs() {
            meter.spend(pass)?;
            apply_binomial(&mut series, step, exponent < 0);
        }
    }
    let removed: usize = powers.iter().map(|&(order, multiplicity)| totient(order) * multiplicity as usize).sum();
    let rest = Poly::new(series);
    if rest.degree() + removed != poly.degree() {
        return Ok(None);
    }
    Ok(Some(if *rest.leading() < BigInt::ZERO { rest.coefficients().iter().map(|c| -c).collect() } else { rest }))
}

/// Every cyclotomic factor, and by chance perhaps more. Nothing if they cannot all fit in the degree.
fn claimed_factors(poly: &Poly, ring: Word, meter: &mut Meter) -> Result<Option<Powers>, Stop> {
    let mut probe = Probe::new(poly, ring, meter)?;
    let mut orders = Vec::new();
    let primes: Vec<usize> = primes_up_to(poly.degree() + 1);
    probe.search(&Order::one(), &primes, poly.degree(), &mut orders, meter)?;
    let mut multiplicities = BTreeMap::new();
    let mut claimed_degree = 0;
    while !orders.is_empty() {
        claimed_degree += orders.iter().map(|order| order.degree as u64).sum::<u64>();
        if claimed_degree > poly.degree() as u64 {
            return Ok(None);
        }
        probe.differentiate(meter)?;
        for order in std::mem::take(&mut orders) {
            *multiplicities.entry(order.value).or_default() += 1;
            if probe.vanishes(&order, meter)? {
                orders.push(order);
            }
        }
    }
    Ok(Some(multiplicities.into_iter().collect()))
}

fn primes_up_to(most: usize) -> Vec<usize> {
    let mut composite = vec![false; most + 1];
    for n in 2..=most.isqrt() {
        (n * n..=most).step_by(n).for_each(|multiple| composite[multiple] = true);
    }
    (2..=most).filter(|&n| !composite[n]).collect()
}

/// The order of a cyclotomic polynomial, with its primes and the polynomial's degree.
#[derive(Clone)]
struct Order {
    value: usize,
    degree: usize,
    primes: Vec<usize>,
}

impl Order {
    fn one() -> Self {
        Self { value: 1, degree: 1, primes: Vec::new() }
    }
}

/// A polynomial modulo a prime, prepared for evaluating its remainders at the point t.
struct Probe {
    ring: Word,
    /// Each coefficient times its power of t.
    terms: Vec<u64>,
    /// The sums of the first 0, 1, 2, ... terms.
    sums: Vec<u64>,
    /// The powers of 1/t, as far as they have been needed.
    inverse_powers: Vec<u64>,
}

impl Probe {
    fn new(poly: &Poly, ring: Word, meter: &mut Meter) -> Result<Self, Stop> {
        let powers = std::iter::successors(Some(1), |&power| Some(ring.multiply(power, POINT)));
        let terms = ring.image(poly, meter)?.into_iter().zip(powers).map(|(c, power)| ring.multiply(c, power));
        let inverse_powers = vec![1, ring.power(POINT, ring.modulus - 2)];
        let mut probe = Self { ring, terms: terms.collect(), sums: Vec::new(), inverse_powers };
        probe.add_up();
        Ok(probe)
    }

    fn add_up(&mut self) {
        // Fewer than 2³² terms of 32 bits cannot overflow.
        let mut sum = 0;
        self.sums.clear();
        self.sums.push(0);
        self.sums.extend(self.terms.iter().map(|term| {
            sum += term;
            sum
        }));
    }

    /// Applies x d/dx.
    fn differentiate(&mut self, meter: &mut Meter) -> Result<(), Stop> {
        meter.spend(6 * self.terms.len())?;
        self.terms.iter_mut().zip(0..).for_each(|(term, power)| *term = self.ring.multiply(*term, power));
        self.add_up();
        Ok(())
    }

    /// Tests `order`, and each multiple of it by `primes` whose degree is at most `most`.
    fn search(
        &mut self,
        order: &Order,
        primes: &[usize],
        most: usize,
        found: &mut Vec<Order>,
        meter: &mut Meter,
    ) -> Result<(), Stop> {
        if order.degree <= most && self.vanishes(order, meter)? {
            found.push(order.clone());
        }
        let room = most / order.degree;
        for (index, &prime) in primes.iter().enumerate().take_while(|&(_, prime)| prime - 1 <= room) {
            let with_prime = [&order.primes[..], &[prime]].concat();
            let mut next = Order { value: order.value * prime, degree: order.degree * (prime - 1), primes: with_prime };
            loop {
                self.search(&next, &primes[index + 1..], most, found, meter)?;
                if next.degree > most / prime {
                    break;
                }
                (next.value, next.degree) = (next.value * prime, next.degree * prime);
            }
        }
        Ok(())
    }

    fn vanishes(&mut self, order: &Order, meter: &mut Meter) -> Result<bool, Stop> {
        meter.spend(50 + ((self.terms.len() / order.value + 3) << order.primes.len()) * 12)?;
        while self.inverse_powers.len() <= order.value {
            let last = self.inverse_powers[self.inverse_powers.len() - 1];
            self.inverse_powers.push(self.ring.multiply(last, self.inverse_powers[1]));
        }
        Ok(self.remainder(order.value, &order.primes, 0) == 0)
    }

    /// The value at t of x^-`shift` · f · ∏(1 - x^(-m/p)), reduced modulo x^m - 1. The negative powers
    /// only rotate the remainder.
    fn remainder(&self, m: usize, primes: &[usize], shift: usize) -> u64 {
        let Some((prime, others)) = primes.split_first() else { return self.rotated(m, shift) };
        let further = shift + m / prime;
        let further = if further >= m { further - m } else { further };
        self.ring.subtract(&self.remainder(m, others, shift), &self.remainder(m, others, further))
    }

    /// The value at t of x^-`shift` · f modulo x^m - 1, times t^-m, from blocks of m terms.
    fn rotated(&self, m: usize, shift: usize) -> u64 {
        let (ring, len) = (self.ring, self.terms.len());
        let (mut value, mut start) = (0, shift);
        let mut weight = ring.multiply(self.inverse_powers[shift], self.inverse_powers[m]);
        while start < len {
            let block = self.sums[len.min(start + m)] - self.sums[start];
            value += ring.multiply(ring.reduce(block), weight);
            weight = ring.multiply(weight, self.inverse_powers[m]);
            start += m;
        }
        // The terms below the shift wrap round to the top.
        ring.reduce(value + ring.multiply(ring.reduce(self.sums[len.min(shift)]), self.inverse_powers[shift]))
    }
}
