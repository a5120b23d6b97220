//! The irreducible factors of a table.

use num_bigint::{BigInt, BigUint};
use num_traits::{One, Zero};

use crate::budget::{Meter, Stop};
use crate::model::limits;
use crate::poly::{self, Poly};
use crate::proof::factor::{Factor, Kind};

/// The most factors, and the highest degree of one with no name, that are worth printing.
const MOST_FACTORS: usize = 40;
const HIGHEST_DEGREE: usize = 120;

/// The primes of the common divisor, then the cyclotomic factors, then the others.
pub(super) fn of(ways: Vec<BigUint>, meter: &mut Meter) -> Result<Vec<Factor>, Stop> {
    let found = poly::factor(&Poly::new(ways.into_iter().map(BigInt::from).collect()), meter)?;
    let mut factors = Vec::new();
    for (prime, copies) in primes(found.content, meter)? {
        factors.push(factor(Kind::Prime, &Poly::new(vec![prime]), copies)?);
    }
    for (order, copies) in found.cyclotomic {
        factors.push(factor(Kind::Cyclotomic { order }, &poly::cyclotomic(order), copies)?);
    }
    for (polynomial, copies) in &found.general {
        factors.push(factor(Kind::Other, polynomial, *copies)?);
    }
    let too_long = |factor: &Factor| factor.kind == Kind::Other && factor.degree() > HIGHEST_DEGREE;
    if factors.len() > MOST_FACTORS || factors.iter().any(too_long) { Err(Stop::Work) } else { Ok(factors) }
}

fn factor(kind: Kind, polynomial: &Poly, copies: u32) -> Result<Factor, Stop> {
    let coefficients = polynomial.coefficients().iter().map(|c| i128::try_from(c).ok()).collect::<Option<_>>();
    let value = u32::try_from(polynomial.at_one()).map_err(|_| Stop::Work)?;
    Ok(Factor { kind, coefficients: coefficients.ok_or(Stop::Work)?, copies, value: value.into() })
}

/// What is left after trial division is prime if it fits in 32 bits, which [`factor`] insists on.
fn primes(mut number: BigInt, meter: &mut Meter) -> Result<Vec<(BigInt, u32)>, Stop> {
    let mut primes = Vec::new();
    for divisor in 2..=limits::SIDES {
        if number.is_one() {
            return Ok(primes);
        }
        let mut copies = 0;
        while meter.spend(50 + number.bits() as usize / 8).map(|()| (&number % divisor).is_zero())? {
            number /= divisor;
            copies += 1;
        }
        primes.extend((copies > 0).then(|| (divisor.into(), copies)));
    }
    primes.extend((!number.is_one()).then_some((number, 1)));
    Ok(primes)
}
