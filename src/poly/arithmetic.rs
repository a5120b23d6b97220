//! Elementary number theory on machine words.

use itertools::Itertools;

/// The primes of `n` with their exponents, ascending. 0 and 1 have none.
pub(crate) fn prime_factors(mut n: usize) -> Vec<(usize, u32)> {
    let mut factors = Vec::new();
    let mut prime = 2;
    while prime <= n / prime {
        let mut exponent = 0;
        while n.is_multiple_of(prime) {
            n /= prime;
            exponent += 1;
        }
        if exponent > 0 {
            factors.push((prime, exponent));
        }
        prime += 1;
    }
    factors.extend((n > 1).then_some((n, 1)));
    factors
}

/// The divisors of a positive `n`, ascending.
pub(crate) fn divisors(n: usize) -> Vec<usize> {
    let extend = |found: Vec<usize>, (prime, exponent): (usize, u32)| {
        (0..=exponent).cartesian_product(found).map(|(power, divisor)| divisor * prime.pow(power)).collect()
    };
    let mut divisors = prime_factors(n).into_iter().fold(vec![1], extend);
    divisors.sort_unstable();
    divisors
}

/// The Möbius function: 0 if a square divides `n`, otherwise -1 to the number of its primes.
pub(crate) fn mobius(n: usize) -> i32 {
    prime_factors(n).iter().map(|&(_, exponent)| if exponent == 1 { -1 } else { 0 }).product()
}

/// Euler's function, which is the degree of the cyclotomic polynomial of order `n`.
pub(crate) fn totient(n: usize) -> usize {
    prime_factors(n).iter().fold(n, |count, &(prime, _)| count / prime * (prime - 1))
}

/// The primes from `start` up.
pub(super) fn primes_from(start: u32) -> impl Iterator<Item = u32> {
    (start.max(2)..u32::MAX).filter(|&n| (2..=n.isqrt()).all(|divisor| !n.is_multiple_of(divisor)))
}
