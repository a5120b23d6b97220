//! Raising to the power p, modulo p and a polynomial. That is a linear map, so for a small prime and degree it is
//! quickest as a matrix, whose rows need only be added up.

use super::field::Field;
use super::integer::trimmed;
use crate::budget::{Meter, Stop};

/// Within these, a sum of rows fits in 16 bits.
const MOST_DEGREE: usize = 1024;
const MOST_PRIME: u64 = 61;

pub(super) struct Frobenius {
    field: Field,
    /// The remainders of 1, x^p, x^2p and so on.
    rows: Vec<Vec<u16>>,
}

impl Frobenius {
    pub(super) fn new(field: Field, monic: &[u64], meter: &mut Meter) -> Result<Option<Self>, Stop> {
        let degree = monic.len() - 1;
        if degree > MOST_DEGREE || field.prime() > MOST_PRIME {
            return Ok(None);
        }
        let (mut rows, mut row) = (Vec::with_capacity(degree), vec![1]);
        while rows.len() < degree {
            rows.push(row.iter().map(|&residue| residue as u16).collect());
            row.splice(..0, std::iter::repeat_n(0, field.prime() as usize));
            row = field.divide(row, monic, meter)?.1;
        }
        Ok(Some(Self { field, rows }))
    }

    /// The remainder of the power of a polynomial of lower degree than the modulus.
    pub(super) fn power(&self, base: &[u64], meter: &mut Meter) -> Result<Vec<u64>, Stop> {
        let degree = self.rows.len();
        meter.spend(degree * (degree / 8 + self.field.prime() as usize + 10))?;
        let mut sums = vec![0u16; degree * self.field.prime() as usize];
        for (row, &times) in self.rows.iter().zip(base).filter(|(_, times)| **times > 0) {
            sums[times as usize * degree..].iter_mut().zip(row).for_each(|(sum, term)| *sum = sum.wrapping_add(*term));
        }
        let mut power = vec![0u32; degree];
        for (times, sum) in (0u16..).zip(sums.chunks(degree)).skip(1) {
            let scaled = |&term: &u16| u32::from(times).wrapping_mul(term.into());
            power.iter_mut().zip(sum).for_each(|(total, term)| *total = total.wrapping_add(scaled(term)));
        }
        Ok(trimmed(power.into_iter().map(|total| self.field.0.reduce(total.into())).collect()))
    }
}
