//! The general stage, after Zassenhaus: choose a prime, factor modulo it, lift and recombine.

use super::arithmetic::primes_from;
use super::field::Field;
use super::finite::{self, Class};
use super::integer::Poly;
use super::recombine::recombine;
use super::ring::Ring;
use crate::budget::{Meter, Stop};

/// The most primes that are tried in search of fewer modular factors.
const MOST_PRIMES: u32 = 6;

/// The irreducible factors of a primitive polynomial with no repeated factor and a constant term.
pub(super) fn irreducibles(poly: &Poly, meter: &mut Meter) -> Result<Vec<Poly>, Stop> {
    let degree = poly.degree();
    let mut fields = primes_from(3).map(Field::new);
    let (mut field, mut classes) = next_classes(poly, &mut fields, meter)?;
    let mut possible = possible_degrees(&classes, degree);
    for _ in 1..MOST_PRIMES {
        // Another prime costs about 64 n², and recombining r factors at most 2^r.
        if count(&classes) as u32 <= 6 + 2 * degree.ilog2() {
            break;
        }
        let (other_field, others) = next_classes(poly, &mut fields, meter)?;
        possible.iter_mut().zip(possible_degrees(&others, degree)).for_each(|(both, here)| *both &= here);
        if count(&others) < count(&classes) {
            (field, classes) = (other_field, others);
        }
    }
    if !possible[1..degree].contains(&true) {
        return Ok(vec![poly.clone()]);
    }
    recombine(poly, field, &finite::irreducibles(field, classes, meter)?, &possible, meter)
}

/// The factors by degree, modulo the next prime that keeps the degree and repeats no factor.
fn next_classes(
    poly: &Poly,
    fields: &mut impl Iterator<Item = Field>,
    meter: &mut Meter,
) -> Result<(Field, Vec<Class>), Stop> {
    let derivative = poly.derivative();
    for field in fields {
        let (image, slope) = (field.0.image(poly, meter)?, field.0.image(&derivative, meter)?);
        if image.len() > poly.degree() && field.gcd(&image, &slope, meter)?.len() == 1 {
            return Ok((field, finite::classes(field, field.monic(&image), meter)?));
        }
    }
    Err(Stop::Work)
}

fn count(classes: &[Class]) -> usize {
    classes.iter().map(Class::count).sum()
}

/// For each degree up to `most`, whether some of these factors add up to it, as those of a true factor must.
fn possible_degrees(classes: &[Class], most: usize) -> Vec<bool> {
    let mut possible = vec![false; most + 1];
    possible[0] = true;
    for degree in classes.iter().flat_map(|class| std::iter::repeat_n(class.degree, class.count())) {
        (degree..=most).rev().for_each(|sum| possible[sum] |= possible[sum - degree]);
    }
    possible
}
