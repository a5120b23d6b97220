//! Every way of sharing the pieces among the dice, within the width of a die.
//!
//! A share is a count of each piece. Shares are dealt in descending order, so each unordered set comes once.

use super::pieces::RealFactors;
use super::sieve::Sieve;
use crate::budget::{Meter, Stop};

pub(super) type Visit<'a> = dyn FnMut(&[Vec<u32>], &mut Meter) -> Result<(), Stop> + 'a;

/// Visits each sharing that the sieve, if there is one, lets through.
pub(super) fn each(
    split: &RealFactors,
    sieve: Option<&Sieve>,
    meter: &mut Meter,
    visit: &mut Visit,
) -> Result<(), Stop> {
    let all = split.multiplicities();
    if !split.identical {
        if split.has_too_many_quadratics() {
            return Ok(());
        }
        return PieceDealer { split, sieve, visit, dealt: Vec::new() }.deal(all, meter);
    }
    let dice = split.dice.max(1) as u32;
    let share: Vec<u32> = all.iter().map(|count| count / dice).collect();
    if all.iter().all(|count| count % dice == 0) && split.degree(&share) <= split.width {
        visit(&vec![share; split.dice], meter)?;
    }
    Ok(())
}

impl RealFactors {
    /// Whether the quadratics cannot all fit, as happens when dice of odd width have no linear factor to take.
    fn has_too_many_quadratics(&self) -> bool {
        let quadratics =
            self.pieces.iter().filter(|piece| piece.degree() == 2).map(|piece| piece.multiplicity as usize);
        quadratics.sum::<usize>() > self.dice.saturating_mul(self.width / 2)
    }
}

struct PieceDealer<'a, 'b> {
    split: &'a RealFactors,
    sieve: Option<&'a Sieve<'a>>,
    visit: &'a mut Visit<'b>,
    dealt: Vec<Vec<u32>>,
}

/// One die's share, as far as it has been chosen.
struct Hand {
    available: Vec<u32>,
    share: Vec<u32>,
    /// The sieve's sums before each piece.
    sums: Vec<Vec<f64>>,
    /// The dice still to be dealt after this one.
    others: usize,
}

/// How much degree this die, and the others together, can still take.
#[derive(Clone, Copy)]
struct DegreesLeft {
    own: usize,
    others: usize,
    /// Whether the share so far equals that of the die before.
    is_level: bool,
}

impl PieceDealer<'_, '_> {
    fn deal(&mut self, available: Vec<u32>, meter: &mut Meter) -> Result<(), Stop> {
        let others = self.split.dice - self.dealt.len() - 1;
        if others == 0 {
            if self.dealt.last().is_none_or(|before| available <= *before) {
                self.dealt.push(available);
                (self.visit)(&self.dealt, meter)?;
                self.dealt.pop();
            }
            return Ok(());
        }
        meter.spend(100 * available.len() + 100)?;
        let mut sums = vec![Vec::new(); available.len() + 1];
        sums[0] = self.sieve.map(|sieve| sieve.least_sums(&available)).unwrap_or_default();
        let width = self.split.width;
        let room = DegreesLeft { own: width, others: width.saturating_mul(others), is_level: !self.dealt.is_empty() };
        self.choose(&mut Hand { share: vec![0; available.len()], available, sums, others }, 0, room, meter)
    }

    fn choose(&mut self, hand: &mut Hand, piece: usize, room: DegreesLeft, meter: &mut Meter) -> Result<(), Stop> {
        let Some(&available) = hand.available.get(piece) else { return self.finish(hand, meter) };
        let before = self.dealt.last().filter(|_| room.is_level).map(|before| before[piece]);
        // No later die may take more of the first piece that is left.
        let is_first = hand.available[..piece].iter().all(|&count| count == 0);
        let least = if is_first { available.div_ceil(hand.others as u32 + 1) } else { 0 };
        let degree = self.split.pieces[piece].degree();
        for taken in (least..=before.map_or(available, |before| before.min(available))).rev() {
            meter.spend(20 + hand.sums[piece].len())?;
            let left = available - taken;
            let (Some(own), Some(others)) =
                (room.own.checked_sub(degree * taken as usize), room.others.checked_sub(degree * left as usize))
            else {
                continue;
            };
            let (earlier, later) = hand.sums.split_at_mut(piece + 1);
            if self.sieve.is_none_or(|sieve| sieve.take(piece, taken, left, &earlier[piece], &mut later[0])) {
                hand.share[piece] = taken;
                self.choose(hand, piece + 1, DegreesLeft { own, others, is_level: before == Some(taken) }, meter)?;
            }
        }
        Ok(())
    }

    /// What this die leaves is a product of dice, so it too can have no negative coefficient.
    fn finish(&mut self, hand: &Hand, meter: &mut Meter) -> Result<(), Stop> {
        let left: Vec<u32> = hand.available.iter().zip(&hand.share).map(|(count, taken)| count - taken).collect();
        for share in [&hand.share, &left] {
            let degree = self.split.degree(share);
            meter.spend(degree.saturating_mul(degree).saturating_add(100))?;
            if self.sieve.is_some_and(|sieve| !sieve.passes(share)) {
                return Ok(());
            }
        }
        self.dealt.push(hand.share.clone());
        self.deal(left, meter)?;
        self.dealt.pop();
        Ok(())
    }
}
