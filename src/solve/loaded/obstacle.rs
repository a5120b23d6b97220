//! Reasons that no loading exists which need no factoring.

use num_bigint::BigInt;
use num_rational::BigRational;
use num_traits::Pow;

use super::ball::cost;
use super::question::LoadedQuestion;
use crate::budget::{Meter, Stop};
use crate::model::loaded::Impossible;

/// Larger powers could not be interrupted in time, so such tables are left to the search.
const MOST_BITS: u64 = 1 << 18;

pub(super) fn find(question: &LoadedQuestion, meter: &mut Meter) -> Result<Option<Impossible>, Stop> {
    let dice = question.rules.dice() as i64;
    let reach = dice * question.lowest_face..=dice * question.highest_face;
    let (lowest, highest) = (question.lowest_total, question.highest_total());
    if let Some(total) = [lowest, highest].into_iter().find(|total| !reach.contains(total)) {
        return Ok(Some(Impossible::Reach { total }));
    }
    if reach == (lowest..=highest) && lowest < highest { ends(question, meter) } else { Ok(None) }
}

/// There are C(K, j) ways to have j of K dice highest and the rest lowest. The geometric mean of their
/// probabilities is first^(1 - j/K) · last^(j/K), and their arithmetic mean is no less.
fn ends(question: &LoadedQuestion, meter: &mut Meter) -> Result<Option<Impossible>, Stop> {
    let (dice, ways) = (question.rules.dice(), question.ways.coefficients());
    let (first, last, sum) = (&ways[0], question.ways.leading(), question.ways.at_one());
    let size = sum.bits() * dice as u64;
    if size > MOST_BITS {
        return Ok(None);
    }
    for high in 1..dice {
        meter.spend(cost(size, size))?;
        let offset = high * question.width();
        let choices: BigInt = num_integer::binomial(dice.into(), high.into());
        if Pow::pow(&ways[offset], dice) < Pow::pow(choices, dice) * Pow::pow(first, dice - high) * Pow::pow(last, high)
        {
            let [first, middle, last] = [first, &ways[offset], last].map(|w| BigRational::new(w.clone(), sum.clone()));
            let total = question.lowest_total + offset as i64;
            return Ok(Some(Impossible::Ends { high, total, first, middle, last }));
        }
    }
    Ok(None)
}
