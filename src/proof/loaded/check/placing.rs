//! Counting the ways to place some weights on the allowed faces.

use std::collections::BTreeSet;

use itertools::Itertools;

use super::factors::Weights;
use super::interval::Interval;
use super::table::Question;
use crate::budget::Meter;
use crate::model::Die;
use crate::order::Ordered;
use crate::proof::rejection::Replayed;

/// The solutions that these dice give beside the known ones. Dice with equal shares are not told apart.
pub(super) fn count(question: &Question, dice: &[Weights], meter: &mut Meter) -> Replayed<u64> {
    let rules = question.rules;
    if question.known.iter().flat_map(|die| die.faces()).any(|face| !rules.faces.allows(face) || rules.bans(face)) {
        return Ok(0);
    }
    let dice = dice.iter().ordered_by_key(|die| &die.share).collect_vec();
    let left_out = left_out(question, &dice);
    Placing { question, dice: &dice, left_out, starts: Vec::new() }.count(question.lowest_sum(), meter)
}

struct Placing<'a> {
    question: &'a Question<'a>,
    dice: &'a [&'a Weights],
    left_out: BTreeSet<Vec<i64>>,
    starts: Vec<i64>,
}

impl Placing<'_> {
    /// Given what the lowest faces of the dice that are still to be placed add up to.
    fn count(&mut self, sum: i64, meter: &mut Meter) -> Replayed<u64> {
        let (rules, (low, top), place) = (self.question.rules, self.question.faces, self.starts.len());
        let Some((die, later)) = self.dice[place..].split_first() else {
            let is_alike = !rules.identical || self.starts.iter().all_equal();
            return Ok(u64::from(sum == 0 && is_alike && !self.left_out.contains(&self.starts)));
        };
        let twin = place.checked_sub(1).filter(|&before| self.dice[before].share == die.share);
        let floor = twin.map_or(low, |before| self.starts[before]);
        let least = floor.max(sum - later.iter().map(|die| top - die.width()).sum::<i64>());
        let twins = later.iter().take_while(|other| other.share == die.share).count() as i64;
        let most = (sum - low * (later.len() as i64 - twins)).div_euclid(twins + 1).min(top - die.width());
        let mut count = 0;
        for start in (if rules.identical { least.max(most) } else { least })..=most {
            meter.spend(20 * (die.terms.len() + self.dice.len()))?;
            if die.terms.iter().all(|term| !rules.bans(start + term.0 as i64)) {
                self.starts.push(start);
                count += self.count(sum - start, meter)?;
                self.starts.pop();
            }
        }
        Ok(count)
    }
}

/// The lowest faces at which the dice would have the probabilities of a set that the rules leave out.
fn left_out(question: &Question, dice: &[&Weights]) -> BTreeSet<Vec<i64>> {
    let as_weights = |die: &Die| {
        let term = |(face, count): (i64, u32)| ((face - die.lowest()) as usize, Interval::point(count.into()));
        Weights { share: Vec::new(), terms: die.counts().map(term).collect() }
    };
    let known = question.known.iter().map(|die| (as_weights(die), die.lowest())).collect_vec();
    let is_like = |weights: &Weights, die: &Die| are_in_proportion(weights, &as_weights(die));
    let starts = |set: &[Die]| {
        let mut free = set.iter().ordered_by_key(|die| die.lowest()).collect_vec();
        for (weights, lowest) in &known {
            free.remove(free.iter().position(|die| die.lowest() == *lowest && is_like(weights, die))?);
        }
        let start = |weights: &&Weights| Some(free.remove(free.iter().position(|die| is_like(weights, die))?).lowest());
        dice.iter().map(start).collect::<Option<Vec<_>>>().filter(|_| free.is_empty())
    };
    let all = known.iter().map(|known| &known.0).chain(dice.iter().copied());
    let ordinary = question.rules.nonstandard.then(|| all.map(|it| Die::ordinary(it.terms.len() as u32)).collect_vec());
    question.rules.except.iter().map(|set| set.dice()).chain(ordinary.as_deref()).filter_map(starts).collect()
}

/// As far as the bounds can tell. A false match would lose a solution, and so differ from the search.
fn are_in_proportion(a: &Weights, b: &Weights) -> bool {
    let agree = |(x, y): (&(usize, Interval), &(usize, Interval))| {
        x.0 == y.0 && x.1.times(&b.terms[0].1).meets(&y.1.times(&a.terms[0].1))
    };
    a.terms.len() == b.terms.len() && a.terms.iter().zip(&b.terms).all(agree)
}
