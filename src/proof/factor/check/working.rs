//! Checking the divisions by which the factors are found, and what each says that a reader can see.

use num_bigint::BigInt;
use num_traits::One;

use super::algebra::{BIG, expansion, product, widened};
use crate::budget::Meter;
use crate::proof::factor::{Division, Factor, Seen};
use crate::proof::rejection::{Replayed, require};

/// Multiplies up from the last quotient to the table.
pub(super) fn check(working: &[Division], factors: &[Factor], ways: &[BigInt], meter: &mut Meter) -> Replayed {
    let (mut whole, mut found) = (vec![BigInt::one()], vec![0; factors.len()]);
    for step in working.iter().rev() {
        require(step.takes.len() == factors.len(), "a division does not say how many of each factor it takes")?;
        require(step.quotient == whole, "the factors do not multiply to a quotient")?;
        for ((factor, &taken), found) in factors.iter().zip(&step.takes).zip(&mut found) {
            for _ in 0..u64::from(taken) * u64::from(step.times) {
                whole = product(&whole, &widened(factor), BIG, meter)?;
                *found += 1;
            }
        }
        require(step.times > 0 && is_seen(step, factors, &whole, meter)?, "a factor is not seen in the way given")?;
    }
    let uses_all = factors.iter().map(|factor| factor.copies).eq(found);
    require(uses_all && whole == ways, "the factors do not multiply to the table")
}

fn is_seen(step: &Division, factors: &[Factor], dividend: &[BigInt], meter: &mut Meter) -> Replayed<bool> {
    let mut taken = factors.iter().zip(&step.takes).filter(|(_, taken)| **taken > 0).map(|(factor, _)| factor);
    let (is_one_factor, is_last) = (step.takes.iter().sum::<u32>() == 1, step.quotient == [BigInt::one()]);
    Ok(match &step.seen {
        Seen::CommonFactor => taken.all(|factor| factor.degree() == 0),
        Seen::Block { terms, gap, sums } => {
            if *terms < 2 || terms.checked_mul(*gap) != Some(sums.len()) || sums.is_empty() {
                return Ok(false);
            }
            let mut folded = vec![BigInt::ZERO; sums.len()];
            dividend.iter().enumerate().for_each(|(power, coefficient)| folded[power % sums.len()] += coefficient);
            let block = (0..=(terms - 1) * gap).map(|power| i128::from(power % gap == 0));
            folded == *sums
                && sums[*gap..] == sums[..sums.len() - gap]
                && block.eq(expansion(&step.takes, factors, meter)?)
        }
        Seen::Root => is_one_factor && taken.all(|factor| factor.degree() == 1),
        Seen::Power => is_one_factor && is_last && step.times > 1,
        Seen::LeftOver => is_one_factor && is_last && step.times == 1,
        Seen::Computer => is_last,
    })
}
