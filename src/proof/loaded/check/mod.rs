//! Replaying an argument about loaded dice. Nothing here uses the search or the `poly` module.

mod factors;
mod interval;
mod obstacle;
mod placing;
mod roots;
mod table;

use std::collections::BTreeSet;

use itertools::Itertools;

use crate::budget::Meter;
use crate::model::Puzzle;
use crate::model::loaded::{NegativeWeight, RealFactoring};
use crate::order::{Ordered, order_by};
use crate::proof::rejection::{Rejection, Replayed, invalid, require};
use factors::Factors;
pub(super) use obstacle::check as obstacle;
use table::Question;

/// Far more sharings than any argument lists.
const MOST_SHARINGS: usize = 20_000;

/// A sharing that gives solutions.
#[derive(Debug)]
pub(super) struct Kept {
    /// For each die that is not known, each distance from its lowest face that has weight, and that weight.
    pub weights: Vec<Vec<(usize, f64)>>,
    pub count: u64,
}

pub(super) fn factoring(puzzle: &Puzzle, proof: &RealFactoring, meter: &mut Meter) -> Replayed<Vec<Kept>> {
    let question = Question::of(puzzle)?;
    let rest = question.less_known(meter)?.ok_or_else(|| invalid("the known dice do not divide the table"))?;
    require(proof.dice == question.free_dice() && (proof.dice > 0 || rest.len() == 1), "the number of dice is wrong")?;
    require(proof.identical == (puzzle.rules.identical || proof.dice <= 1), "it is wrong about identical dice")?;
    let factors = Factors::checked(proof, &rest, meter)?;
    let mut unlisted = sharings(proof, question.width() / proof.stride, meter)?;
    let mut kept = Vec::new();
    for sharing in &proof.sharings {
        let shares = sharing.shares.iter().cloned().ordered().collect_vec();
        require(unlisted.remove(&shares), "a sharing is listed twice, or is not possible")?;
        match &sharing.outcome {
            Err(negative) => check_negative(negative, &sharing.shares, &factors, meter)?,
            &Ok(count) => {
                let dice: Vec<_> = sharing.shares.iter().map(|share| factors.die(share, meter)).try_collect()?;
                require(placing::count(&question, &dice, meter)? == count, "a sharing's number of solutions is wrong")?;
                kept.extend(
                    (count > 0).then(|| Kept { weights: dice.iter().map(|die| die.rounded()).collect(), count }),
                );
            }
        }
    }
    require(unlisted.is_empty(), "a sharing is missing").map(|()| kept)
}

fn check_negative(negative: &NegativeWeight, shares: &[Vec<u32>], factors: &Factors, meter: &mut Meter) -> Replayed {
    let (stride, wrong) = (factors.proof.stride, || invalid("a coefficient is not negative"));
    let share = shares.get(negative.die).filter(|_| negative.power.is_multiple_of(stride)).ok_or_else(wrong)?;
    let product = factors.product(share, meter)?;
    let coefficient = product.get(negative.power / stride).ok_or_else(wrong)?;
    match coefficient.sign() {
        Some(std::cmp::Ordering::Less) => factors.confirm(&negative.coefficient, coefficient, share),
        Some(_) => Err(wrong()),
        None => Err(Rejection::Unsettled),
    }
}

/// Every way to give out the factors with no die's degree above `width`, each with its shares in order.
fn sharings(proof: &RealFactoring, width: usize, meter: &mut Meter) -> Replayed<BTreeSet<Vec<Vec<u32>>>> {
    let degree =
        |share: &[u32]| share.iter().zip(&proof.factors).map(|(&n, it)| n as usize * it.degree()).sum::<usize>();
    let mut left = proof.factors.iter().map(|factor| factor.multiplicity).collect_vec();
    if proof.identical {
        let dice = proof.dice.max(1) as u32;
        let share = left.iter().map(|copies| copies / dice).collect_vec();
        let fits = left.iter().all(|copies| copies % dice == 0) && degree(&share) <= width;
        return Ok(fits.then(|| vec![share; proof.dice]).into_iter().collect());
    }
    // Every degree is 1 or 2, so this says exactly whether a deal can be finished.
    let can_finish = |hands: &[Vec<u32>], left: &[u32]| {
        let rooms: Option<Vec<usize>> = hands.iter().map(|hand| width.checked_sub(degree(hand))).collect();
        let quadratics = degree(left) - left.iter().sum::<u32>() as usize;
        rooms.is_some_and(|rooms| {
            degree(left) <= rooms.iter().sum() && quadratics <= rooms.iter().map(|it| it / 2).sum()
        })
    };
    let mut deals = BTreeSet::from([vec![vec![0; left.len()]; proof.dice]]);
    for factor in 0..left.len() {
        while left[factor] > 0 {
            left[factor] -= 1;
            let mut next = BTreeSet::new();
            for deal in &deals {
                for die in (0..deal.len()).filter(|&die| die == 0 || deal[die] != deal[die - 1]) {
                    meter.spend(deal.len() * (left.len() + 50))?;
                    let mut hands = deal.clone();
                    hands[die][factor] += 1;
                    order_by(&mut hands, &Ord::cmp);
                    next.extend(can_finish(&hands, &left).then_some(hands));
                }
            }
            if next.len() > MOST_SHARINGS {
                return Err(Rejection::Unsettled);
            }
            deals = next;
        }
    }
    Ok(deals)
}
