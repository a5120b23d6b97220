//! Factoring modulo an odd prime p, by the method of Cantor and Zassenhaus.
//!
//! x^(p^d) - x is the product of the monic irreducibles whose degree divides d, which sorts the factors
//! by degree. Factors of one degree are then told apart by the trace of a random polynomial.

use rand::{RngExt, SeedableRng};
use rand_chacha::ChaCha8Rng;

use super::divisor::Divisor;
use super::field::Field;
use super::frobenius::Frobenius;
use super::integer::trimmed;
use super::ring::Ring;
use crate::budget::{Meter, Stop};
use crate::order::order_by_key;

/// The most degrees that share one greatest common divisor.
const LONGEST_BATCH: usize = 64;

/// The product of all the irreducible factors of one degree.
pub(super) struct Class {
    pub degree: usize,
    product: Vec<u64>,
}

impl Class {
    /// How many factors there are.
    pub fn count(&self) -> usize {
        (self.product.len() - 1) / self.degree
    }

    fn irreducible(product: Vec<u64>) -> Option<Self> {
        (product.len() > 1).then(|| Self { degree: product.len() - 1, product })
    }
}

/// Sorts by degree the factors of a monic polynomial that has no repeated ones.
pub(super) fn classes(field: Field, mut rest: Vec<u64>, meter: &mut Meter) -> Result<Vec<Class>, Stop> {
    let mut classes = Vec::new();
    let mut divisor = Divisor::new(&field.0, &rest, meter)?;
    let frobenius = Frobenius::new(field, &rest, meter)?;
    // x^(p^done), where every factor of degree up to `done` has been taken out.
    let (mut power, mut done) = (vec![0, 1], 0);
    while 2 * (done + 1) < rest.len() {
        let last = (done + (done + 2).min(LONGEST_BATCH)).min((rest.len() - 1) / 2);
        let (mut batch, mut product) = (Vec::new(), vec![1]);
        for degree in done + 1..=last {
            power = match &frobenius {
                // The matrix is that of the whole polynomial, of which the rest is a factor.
                Some(frobenius) => divisor.remainder(frobenius.power(&power, meter)?, meter)?,
                None => divisor.power(&power, field.prime(), meter)?,
            };
            let sieve = field.0.difference(&power, &[0, 1]);
            product = divisor.multiply(&product, &sieve, meter)?;
            batch.push((degree, sieve));
        }
        done = last;
        let caught = field.gcd(&rest, &product, meter)?;
        if caught.len() > 1 {
            rest = field.divide(rest, &caught, meter)?.0;
            divisor = Divisor::new(&field.0, &rest, meter)?;
            power = divisor.remainder(power, meter)?;
            sort_batch(field, caught, batch, &mut classes, meter)?;
        }
    }
    classes.extend(Class::irreducible(rest));
    Ok(classes)
}

/// Sorts the factors that a batch caught, given x^(p^d) - x for each of its degrees d.
fn sort_batch(
    field: Field,
    mut caught: Vec<u64>,
    batch: Vec<(usize, Vec<u64>)>,
    classes: &mut Vec<Class>,
    meter: &mut Meter,
) -> Result<(), Stop> {
    for (degree, sieve) in batch {
        if caught.len() <= 2 * degree {
            break;
        }
        let product = field.gcd(&sieve, &caught, meter)?;
        if product.len() > 1 {
            caught = field.divide(caught, &product, meter)?.0;
            classes.push(Class { degree, product });
        }
    }
    classes.extend(Class::irreducible(caught));
    Ok(())
}

/// The monic irreducible factors, by ascending degree.
pub(super) fn irreducibles(field: Field, classes: Vec<Class>, meter: &mut Meter) -> Result<Vec<Vec<u64>>, Stop> {
    let mut random = ChaCha8Rng::seed_from_u64(field.prime());
    let (mut pending, mut found) = (classes, Vec::new());
    while let Some(class) = pending.pop() {
        if class.count() == 1 {
            found.push(class.product);
            continue;
        }
        let part = random_divisor(field, &class, &mut random, meter)?;
        let (other, _) = field.divide(class.product, &part, meter)?;
        let parts = [part, other].into_iter().filter(|product| product.len() > 1);
        pending.extend(parts.map(|product| Class { degree: class.degree, product }));
    }
    order_by_key(&mut found, Vec::len);
    Ok(found)
}

/// Modulo each factor the trace is a random constant. This collects the factors where it is a square.
fn random_divisor(field: Field, class: &Class, random: &mut ChaCha8Rng, meter: &mut Meter) -> Result<Vec<u64>, Stop> {
    let divisor = Divisor::new(&field.0, &class.product, meter)?;
    let mut conjugate = trimmed((1..class.product.len()).map(|_| random.random_range(0..field.prime())).collect());
    let mut trace = field.0.difference(&[], &conjugate);
    for _ in 1..class.degree {
        conjugate = divisor.power(&conjugate, field.prime(), meter)?;
        trace = field.0.difference(&trace, &conjugate);
    }
    let character = divisor.power(&trace, field.prime() / 2, meter)?;
    field.gcd(&class.product, &field.0.difference(&character, &[1]), meter)
}
