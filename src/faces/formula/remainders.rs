//! Formulas that read the opposite face from one large number, as `10553 % (x + 12) % 7` does.
//!
//! They are long, but they reach pairings that have no pattern for the search to find.

use num_integer::Integer;

use super::expression::{Expression, Operator, Points};
use crate::budget::{Meter, Stop};

/// Past this, JavaScript and spreadsheets would round the number.
const LARGEST: i128 = 999_999_999_999_999;

/// A short `number % (x + shift) % modulus + offset`, by trial.
pub(super) fn twice(points: &Points, meter: &mut Meter) -> Result<Option<Expression>, Stop> {
    let offset = points[0].0.min(0);
    let modulus = points[points.len() - 1].0 - offset + 1;
    let shifts = 1 - offset..100 - offset;
    for number in 0..100_000 {
        meter.spend(1000)?;
        let fits = |shift: &i64| points.iter().all(|&(x, y)| number % (x + shift) % modulus + offset == y);
        if let Some(shift) = shifts.clone().find(fits) {
            let first = Expression::Number(number).apply(Operator::Remainder, Expression::X.plus(shift));
            return Ok(Some(first.apply(Operator::Remainder, Expression::Number(modulus)).plus(offset)));
        }
    }
    Ok(None)
}

/// The shortest `number % (scale * x + shift) + offset` over small scales and shifts, by the Chinese remainder theorem.
pub(super) fn once(points: &Points, meter: &mut Meter) -> Result<Option<Expression>, Stop> {
    let offset = points[0].0.min(0);
    let mut best: Option<(usize, Expression)> = None;
    for scale in 1..=60 {
        // The least shift that makes each divisor greater than its remainder.
        let least = points.iter().map(|&(x, y)| y - offset + 1 - scale * x).max().unwrap_or(0);
        meter.spend(points.len() + 100_000)?;
        for shift in least..least + 300 {
            let Some(number) = with_remainders(points.iter().map(|&(x, y)| (scale * x + shift, y - offset))) else {
                continue;
            };
            let scaled = match scale {
                1 => Expression::X,
                _ => Expression::Number(scale).apply(Operator::Multiply, Expression::X),
            };
            let formula = Expression::Number(number).apply(Operator::Remainder, scaled.plus(shift)).plus(offset);
            let length = formula.length();
            if best.as_ref().is_none_or(|best| length < best.0) {
                best = Some((length, formula));
            }
        }
    }
    Ok(best.map(|best| best.1))
}

/// The least number that leaves each remainder by its divisor, if there is one up to [`LARGEST`].
fn with_remainders(conditions: impl Iterator<Item = (i64, i64)>) -> Option<i64> {
    let (mut number, mut period) = (0i128, 1i128);
    for (divisor, remainder) in conditions {
        let divisor = i128::from(divisor);
        let common = period.extended_gcd(&divisor);
        let (steps, inexact) = (i128::from(remainder) - number).div_rem(&common.gcd);
        let cycle = divisor / common.gcd;
        number = period.checked_mul((steps * common.x).rem_euclid(cycle))?.checked_add(number)?;
        if inexact != 0 || number > LARGEST {
            return None;
        }
        period = period.checked_mul(cycle)?;
    }
    i64::try_from(number).ok()
}
