use std::collections::BTreeMap;
use std::time::Duration;

use num_bigint::BigInt;
use rand::{RngExt, SeedableRng};
use rand_chacha::ChaCha8Rng;

use super::arithmetic::{divisors, mobius, prime_factors, totient};
use super::*;
use crate::budget::Budget;

fn poly(coefficients: &[i64]) -> Poly {
    coefficients.iter().map(|&c| c.into()).collect()
}

fn factored(poly: &Poly) -> Factors {
    factor(poly, &mut Budget::unlimited().meter()).unwrap()
}

fn expanded(factors: &Factors) -> Poly {
    let cyclotomics = factors.cyclotomic.iter().map(|&(order, times)| (cyclotomic(order), times));
    let all = cyclotomics.chain(factors.general.iter().cloned());
    all.flat_map(|(factor, times)| vec![factor; times as usize])
        .fold(Poly::new(vec![factors.content.clone()]), |product, factor| product * factor)
}

fn assert_recovers(content: i64, cyclotomic: &[(usize, u32)], general: &[(Poly, u32)]) {
    let mut planted = Factors { content: content.into(), cyclotomic: cyclotomic.to_vec(), general: general.to_vec() };
    planted.general.sort();
    assert_eq!(factored(&expanded(&planted)), planted);
}

/// A random polynomial that is irreducible by Eisenstein's criterion at 2.
fn eisenstein(degree: usize, digits: usize, random: &mut ChaCha8Rng) -> Poly {
    let mut number = || (0..digits).fold(BigInt::ZERO, |n, _| n * 10 + random.random_range(-9..=9));
    let mut coefficients: Vec<BigInt> = (0..degree).map(|_| number() * 2).collect();
    coefficients[0] = number() * 4 + 2;
    coefficients.push(number() * 2 + 1);
    Poly::new(coefficients).split_content(&mut Budget::unlimited().meter()).unwrap().1
}

/// The least polynomial of `shift` plus the square roots of `primes`. It is irreducible, yet modulo every
/// prime its factors have degree 1 or 2.
fn swinnerton_dyer(primes: &[i64], shift: i64) -> Poly {
    let sum = |a: &Poly, b: &Poly| -> Poly {
        let at = |poly: &Poly, power: usize| poly.coefficients().get(power).cloned().unwrap_or_default();
        (0..=a.degree().max(b.degree())).map(|power| at(a, power) + at(b, power)).collect()
    };
    primes.iter().fold(poly(&[-shift, 1]), |least, &prime| {
        // By Horner's rule, least(x + √p) = plain + surd √p.
        let (mut plain, mut surd) = (poly(&[]), poly(&[]));
        for c in least.coefficients().iter().rev() {
            let next = sum(&sum(&plain.clone().mul_x(), &(&surd * &poly(&[prime]))), &Poly::new(vec![c.clone()]));
            (surd, plain) = (sum(&surd.mul_x(), &plain), next);
        }
        sum(&(&plain * &plain), &(&surd * &surd * poly(&[-prime])))
    })
}

impl Poly {
    fn mul_x(self) -> Self {
        self * poly(&[0, 1])
    }
}

#[test]
fn arithmetic_functions_match_their_definitions() {
    for n in 1..200usize {
        assert_eq!(divisors(n), (1..=n).filter(|d| n % d == 0).collect::<Vec<_>>());
        assert_eq!(totient(n), (1..=n).filter(|&k| num_integer::gcd(k, n) == 1).count());
        assert_eq!(divisors(n).into_iter().map(mobius).sum::<i32>(), i32::from(n == 1));
        assert_eq!(prime_factors(n).iter().map(|&(prime, times)| prime.pow(times)).product::<usize>(), n);
    }
}

#[test]
fn the_cyclotomic_polynomials_of_the_divisors_of_n_multiply_to_x_to_the_n_less_one() {
    for n in [1, 2, 12, 49, 105, 210] {
        let product = divisors(n).into_iter().map(cyclotomic).fold(Poly::one(), |product, factor| product * factor);
        assert_eq!(product, poly(&[-1, 1]).inflated(n));
    }
}

#[test]
fn division_is_exact_or_refused() {
    assert_eq!(poly(&[2, 7, 6]).div_exact(&poly(&[1, 2])), Some(poly(&[2, 3])));
    assert_eq!(poly(&[3, 7, 6]).div_exact(&poly(&[1, 2])), None);
    assert_eq!(poly(&[1, 1]).div_exact(&poly(&[2, 2])), None);
    assert_eq!(poly(&[1]).div_exact(&poly(&[1, 1])), None);
    assert_eq!(poly(&[i64::MIN]).div_exact(&poly(&[-1])), Some(Poly::new(vec![-BigInt::from(i64::MIN)])));
}

#[test]
fn a_constant_is_all_content() {
    assert_recovers(-12, &[], &[]);
}

#[test]
fn every_cyclotomic_polynomial_is_recognised() {
    (1..=420).for_each(|order| assert_recovers(1, &[(order, 1)], &[]));
}

#[test]
fn a_long_run_of_ones_has_one_factor_for_each_divisor() {
    for n in [13_824, 99_991] {
        let expected: Vec<(usize, u32)> = divisors(n).into_iter().skip(1).map(|order| (order, 1)).collect();
        let factors = factored(&poly(&vec![1; n]));
        assert_eq!((factors.cyclotomic, factors.general), (expected, vec![]));
    }
}

#[test]
fn high_powers_are_found_beside_a_general_factor() {
    assert_recovers(6, &[(1, 3), (2, 40), (3, 40), (6, 40), (77, 2)], &[(poly(&[2, 0, 1, 5]), 1)]);
}

#[test]
fn a_polynomial_that_is_cyclotomic_only_modulo_the_test_prime_is_not_mistaken() {
    assert_recovers(1, &[(2, 1)], &[(poly(&[1, 1 << 31, 1]), 1)]);
}

#[test]
fn irreducibles_that_split_modulo_every_prime_stay_whole() {
    assert_eq!(swinnerton_dyer(&[2, 3], 0), poly(&[1, 0, -10, 0, 1]));
    for primes in [&[2, 3][..], &[2, 3, 5], &[2, 3, 5, 7], &[2, 3, 5, 7, 11]] {
        assert_recovers(1, &[], &[(swinnerton_dyer(primes, 0), 1)]);
        assert_recovers(1, &[(8, 1)], &[(swinnerton_dyer(primes, 1), 1), (swinnerton_dyer(&[3, 7], 0), 2)]);
    }
}

#[test]
fn polynomials_in_a_power_of_x_split_just_when_they_should() {
    assert_recovers(1, &[], &[(poly(&[2, -2, 1]), 1), (poly(&[2, 2, 1]), 1)]);
    assert_recovers(1, &[], &[(poly(&[-2, 1]).inflated(5), 1), (poly(&[4, 2, 1]).inflated(5), 1)]);
    assert_recovers(1, &[], &[(poly(&[-1, -1, 1]).inflated(6), 2), (poly(&[-1, 1, 1]).inflated(6), 2)]);
    assert_recovers(1, &[], &[(poly(&[1, 1, 0, 1]).inflated(9000), 1), (poly(&[1, 2]).inflated(9000), 1)]);
}

#[test]
fn planted_irreducibles_are_recovered() {
    let mut random = ChaCha8Rng::seed_from_u64(1);
    for _ in 0..150 {
        let (digits, stride) = ([1, 1, 3, 40][random.random_range(0..4)], [1, 1, 2, 3][random.random_range(0..4)]);
        let (mut general, mut orders) = (BTreeMap::new(), BTreeMap::new());
        for _ in 0..random.random_range(1..5) {
            let factor = eisenstein(random.random_range(1..12), digits, &mut random).inflated(stride);
            general.insert(factor, random.random_range(1..4));
        }
        for _ in 0..random.random_range(0..3) {
            orders.insert(random.random_range(1..40), random.random_range(1..3));
        }
        assert_recovers(random.random_range(1..50), &Vec::from_iter(orders), &Vec::from_iter(general));
    }
}

#[test]
fn planted_irreducibles_of_high_degree_are_recovered() {
    let mut random = ChaCha8Rng::seed_from_u64(2);
    for (degree, digits) in [(300, 1), (120, 20)] {
        let general = [degree, degree + 1].map(|degree| (eisenstein(degree, digits, &mut random), 1));
        assert_recovers(1, &[], &general);
    }
}

#[test]
fn the_transform_is_exact_at_the_edge_of_its_range() {
    let len = 4000;
    let top = (2..).take_while(|&modulus| fft::suits(len, len, modulus)).last().unwrap() - 1;
    let product = fft::product(&vec![top; len], &vec![top; len]);
    for (power, &c) in product.iter().enumerate().take(2 * len) {
        assert_eq!(c, top * top * (power + 1).min(2 * len - 1 - power) as u64);
    }
}

#[test]
fn very_many_modular_factors_run_out_of_time_cleanly() {
    let hard = swinnerton_dyer(&[2, 3, 5, 7, 11, 13, 17], 1);
    assert_eq!(factor(&hard, &mut Budget::with_timeout(Duration::from_millis(300)).meter()), Err(Stop::Time));
}

#[test]
fn a_sparse_polynomial_of_high_degree_runs_out_of_work() {
    let mut coefficients = vec![0; 80_001];
    [0, 17, 4_001, 39_998, 80_000].into_iter().for_each(|power| coefficients[power] = 1);
    let budget = Budget::unlimited().limited_to(1_000_000_000);
    assert_eq!(factor(&poly(&coefficients), &mut budget.meter()), Err(Stop::Work));
}
