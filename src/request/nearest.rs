//! The closest table that dice can make.

use super::repairs;
use crate::budget::Budget;
use crate::error::{IntoError, Result, SearchFault};
use crate::model::{Fraction, Puzzle};
use crate::solve::nearest::{self as search, Closest, Tie, TiesListed, keeps_to_table};

/// How much of the answer to keep.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct NearestOptions {
    /// The most ties to list. The default is 10,000.
    pub limit: usize,
}

impl Default for NearestOptions {
    fn default() -> Self {
        Self { limit: 10_000 }
    }
}

/// The dice whose table differs least from a puzzle's.
#[derive(Clone, Debug)]
pub struct Nearest {
    pub(crate) puzzle: Puzzle,
    pub(crate) closest: Closest,
    /// A repair that is missed only because the totals were kept to the table's range, as when the last row is lost.
    pub(crate) beyond_range: Option<Tie>,
}

impl Puzzle {
    /// The dice, under the rules, whose table differs least from this one. If the budget ends first, they are
    /// the closest that were found.
    ///
    /// # Errors
    /// If the sides of any die were not given, or the faces allow totals that span more than the limit.
    pub fn nearest(&self, options: &NearestOptions, budget: &Budget) -> Result<Nearest> {
        if options.limit == 0 {
            return Err(SearchFault::NoRoomForTies.in_option("limit"));
        }
        let closest = search::nearest(self, options.limit, budget)?;
        let lacks_ways = self.table.sum().exact().zip(self.rules.ways()).is_some_and(|(sum, ways)| *sum < ways);
        let may_lie_beyond = closest.proved && lacks_ways && keeps_to_table(&self.rules);
        let repairs = if may_lie_beyond { repairs::to_one_cell(self, budget)? } else { Vec::new() };
        let beyond_range = repairs.into_iter().find(|repair| !closest.totals.contains(&repair.changes[0].total));
        Ok(Nearest { puzzle: self.clone(), closest, beyond_range })
    }
}

impl Nearest {
    /// The sum, over all totals, of the difference in ways. It is whole unless the table is of proportions.
    /// There is none if no dice that obey the rules were found.
    pub fn distance(&self) -> Option<Fraction> {
        self.closest.distance.as_ref().map(|distance| Fraction::new(distance, &self.closest.parts))
    }

    /// Whether it is certain that no dice are closer.
    pub fn is_proved(&self) -> bool {
        self.closest.proved
    }

    /// Whether it is also certain that every set of dice this close is listed.
    pub fn is_complete(&self) -> bool {
        self.closest.listed == TiesListed::All
    }

    /// The closest dice, a family of slides at a time.
    pub fn ties(&self) -> &[Tie] {
        &self.closest.ties
    }
}
