//! Dice that are all the same. Each total, from the lowest up, fixes or bounds one more count of faces.

use num_bigint::{BigInt, BigUint};
use num_integer::Integer;
use num_traits::{ToPrimitive, Zero};

use super::bounds::{Bounds, Ways};
use crate::budget::{Meter, Stop};
use crate::model::{Die, Shapes};
use crate::solve::task::{Sink, Task};

pub(super) fn search(task: &Task, meter: &mut Meter, sink: &Sink) -> Result<(), Stop> {
    let (dice, Some(&sides)) = (task.sides.len() as u32, task.sides.first()) else { return Ok(()) };
    let Some(bounds) = Bounds::new(task, &BigUint::from(sides).pow(dice), meter)? else { return Ok(()) };
    let most_alike = task.rules.most_alike(sides);
    for start in bounds.starts().filter(|&start| (bounds.lowest + start as i64) % i64::from(dice) == 0) {
        let root = |ways: &BigUint| ways.nth_root(dice).to_u32().unwrap_or(sides);
        for count in root(&bounds.min[start]).max(1)..=root(&bounds.max[start]).min(most_alike) {
            meter.spend(10 * BigUint::COST)?;
            let lowest_ways = BigUint::from(count).pow(dice);
            if lowest_ways < bounds.min[start] {
                continue;
            }
            let power = Power {
                bounds: &bounds,
                start,
                dice: dice as usize,
                most_alike,
                max_width: task.max_width.min((bounds.max.len() - 1 - start) / dice as usize),
                step: (&lowest_ways / count * dice).into(),
                shape: vec![(0, count)],
                left: sides - count,
                ways: vec![lowest_ways.into()],
                counts: Vec::new(),
            };
            power.search(meter, sink)?;
        }
    }
    Ok(())
}

/// The die so far, from its lowest face up, with the ways of the totals that it settles.
struct Power<'a> {
    bounds: &'a Bounds<BigUint>,
    start: usize,
    dice: usize,
    most_alike: u32,
    max_width: usize,
    /// The ways that one more face adds to the first total that it affects.
    step: BigInt,
    shape: Vec<(u32, u32)>,
    left: u32,
    ways: Vec<BigInt>,
    /// For each offset from 1, the count being tried and the least that is allowed.
    counts: Vec<(u32, u32)>,
}

impl Power<'_> {
    fn search(mut self, meter: &mut Meter, sink: &Sink) -> Result<(), Stop> {
        loop {
            meter.spend(4 * BigUint::COST * (self.shape.len() + 2))?;
            let width = self.shape[self.shape.len() - 1].0 as usize;
            let complete = self.left == 0 && self.ways.len() > self.dice * width;
            if complete && self.bounds.required.last().is_none_or(|&last| last < self.start + self.ways.len()) {
                let die = Die::from_shape(0, self.shape.clone());
                sink(Shapes::new(vec![die; self.dice], self.bounds.lowest + self.start as i64), meter)?;
            }
            if complete || !self.extend() {
                meter.end_case();
                if !self.backtrack() {
                    return Ok(());
                }
            }
        }
    }

    /// Settles the next total with the most faces that it allows, unless no count fits it.
    fn extend(&mut self) -> bool {
        let offset = self.ways.len();
        if self.left > 0 && offset > self.max_width {
            return false;
        }
        let ways = self.ways_without_new_faces();
        let gap = |bounds: &[BigUint]| BigInt::from(bounds[self.start + offset].clone()) - &ways;
        let least = gap(&self.bounds.min).div_ceil(&self.step).max(BigInt::ZERO);
        let most = gap(&self.bounds.max).div_floor(&self.step).min(self.left.min(self.most_alike).into());
        match (least.to_u32(), most.to_u32()) {
            (Some(least), Some(most)) if least <= most => {
                self.push(ways + &self.step * most, most, least);
                true
            }
            _ => false,
        }
    }

    /// Goes back to the last count that can be one less, if there is one.
    fn backtrack(&mut self) -> bool {
        while let Some(((count, least), ways)) = self.counts.pop().zip(self.ways.pop()) {
            if count > 0 {
                self.shape.pop();
                self.left += count;
            }
            if count > least {
                self.push(ways - &self.step, count - 1, least);
                return true;
            }
        }
        false
    }

    fn push(&mut self, ways: BigInt, count: u32, least: u32) {
        if count > 0 {
            self.shape.push((self.ways.len() as u32, count));
            self.left -= count;
        }
        self.ways.push(ways);
        self.counts.push((count, least));
    }

    /// Miller's recurrence for the coefficients p of the K-th power of d (Knuth, TAOCP 4.7):
    /// t·d₀·pₜ = Σⱼ ((K + 1)·j − t)·dⱼ·pₜ₋ⱼ. Its cost does not grow with the number of dice.
    fn ways_without_new_faces(&self) -> BigInt {
        let total = self.ways.len();
        let terms = self.shape[1..].iter().filter_map(|&(offset, count)| {
            let earlier = &self.ways[total - offset as usize];
            let weight = ((self.dice as i64 + 1) * i64::from(offset) - total as i64) * i64::from(count);
            (!earlier.is_zero()).then(|| earlier * weight)
        });
        terms.sum::<BigInt>() / (total as u64 * u64::from(self.shape[0].1))
    }
}
