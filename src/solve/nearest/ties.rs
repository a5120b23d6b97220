//! The closest dice so far. Every search offers its finds here, where they are measured exactly and
//! checked against the rules.

use std::collections::BTreeMap;

use num_bigint::BigUint;
use num_traits::Zero;

use super::target::{Change, TOLERANCE, Target};
use crate::budget::{Meter, Stop};
use crate::model::{Die, Rules, Shapes, Solution};
use crate::solve::{Search, Slides};

/// Solutions that are slides of each other, and so need the same changes.
#[derive(Clone, Debug)]
pub(crate) struct Tie {
    /// There is at least one.
    pub members: Vec<Solution>,
    pub changes: Vec<Change>,
}

pub(super) struct Ties<'a> {
    pub target: &'a Target,
    rules: &'a Rules,
    limit: usize,
    /// In parts of a way.
    pub distance: Option<BigUint>,
    /// No dice are closer than this.
    pub floor: BigUint,
    pub families: BTreeMap<Shapes, Tie>,
    listed: usize,
    /// Whether a tie was left out because of the limit.
    pub overflowed: bool,
    /// Dice that are further off than this share are not worth offering.
    pub ceiling: f64,
}

impl<'a> Ties<'a> {
    pub(super) fn new(target: &'a Target, rules: &'a Rules, limit: usize) -> Self {
        let (floor, families) = (target.least_distance(), BTreeMap::new());
        Self { target, rules, limit, distance: None, floor, families, listed: 0, overflowed: false, ceiling: f64::MAX }
    }

    pub(super) fn is_proved(&self) -> bool {
        self.distance.as_ref().is_some_and(|distance| *distance <= self.floor)
    }

    /// A solve that finds enough to fill the list, and to tell whether it overflows.
    pub(super) fn search(&self) -> Search {
        Search { limit: Some((self.limit as u64).saturating_add(1)), ..Search::default() }
    }

    pub(super) fn offer_dice(&mut self, dice: Vec<Die>, meter: &mut Meter) -> Result<(), Stop> {
        self.offer(Solution::new(dice).shapes(), meter)
    }

    /// Keeps every slide of these shapes that obeys the rules, if nothing so far is closer.
    pub(super) fn offer(&mut self, shapes: Shapes, meter: &mut Meter) -> Result<(), Stop> {
        if self.families.contains_key(&shapes) {
            return Ok(());
        }
        let (distance, changes) = self.target.compare(&shapes, meter)?;
        let is_closer = match &self.distance {
            Some(best) if distance > *best => return Ok(()),
            best => best.as_ref() != Some(&distance),
        };
        let room = if is_closer { self.limit } else { self.limit - self.listed };
        let mut members = Slides::new(&shapes, self.rules).list(room.saturating_add(1), meter)?;
        if members.is_empty() {
            return Ok(());
        }
        if is_closer {
            self.families.clear();
            (self.listed, self.overflowed) = (0, false);
        }
        self.overflowed |= members.len() > room;
        members.truncate(room);
        self.listed += members.len();
        meter.budget().set_found(self.listed as u64);
        if !members.is_empty() {
            self.families.insert(shapes, Tie { members, changes });
        }
        // With the list full, only closer dice matter.
        let wanted = &distance - u32::from(self.overflowed && !distance.is_zero());
        self.ceiling = self.target.as_share(&wanted) + TOLERANCE;
        self.distance = Some(distance);
        Ok(())
    }
}
