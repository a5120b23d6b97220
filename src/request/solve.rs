//! Finding every set of dice with a table.

use super::repairs::if_answered;
use crate::budget::Budget;
use crate::error::{FileFault, IntoError, Result, SearchFault};
use crate::model::{Ask, Method, Outcome, Puzzle, Status};
use crate::solve::{Listing, SearchOptions};

/// The counted work that may go into each other reading of a table.
const OTHER_READING_WORK: u64 = 5_000_000;

/// How to search, and how much to keep.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct SolveOptions {
    /// The one method to use. By default both run where both are cheap, and must agree.
    pub method: Option<Method>,
    /// Stop on finding more solutions than this. The default is 1,000,000.
    pub limit: Option<u64>,
    /// Count the solutions, with no limit, and keep none.
    pub count_only: bool,
    /// Keep only so many families of slides, the first in order, and so many members of each. The rest
    /// are still counted.
    pub first: Option<usize>,
}

impl Default for SolveOptions {
    fn default() -> Self {
        Self { method: None, limit: Some(1_000_000), count_only: false, first: None }
    }
}

impl Puzzle {
    /// Every set of dice with this table, each multiplied back and checked against the rules. If the
    /// budget ends first, the outcome holds what was found and is marked unfinished.
    ///
    /// # Errors
    /// If the search cannot be bounded, a limit could hide a solution, or the method does not suit the
    /// table.
    pub fn solve(&self, options: &SolveOptions, budget: &Budget) -> Result<Outcome> {
        let (limit, listing) = match options.first {
            _ if options.count_only => (None, Listing::Nothing),
            Some(first) => (options.limit, Listing::First(first)),
            None => (options.limit, Listing::All),
        };
        if limit == Some(0) {
            return Err(SearchFault::NoRoomForSolutions.in_option("limit"));
        }
        let is_watched = self.rules.objective().is_none();
        let search = SearchOptions { method: options.method, limit, listing, is_watched };
        crate::solve::solve(self, &search, budget).map_err(|error| self.blame(error))
    }

    /// Asks what was meant, where the table has no solution as it was read but may have been misread.
    pub(super) fn refuse_doubtful_none(&self, status: Status, budget: &Budget) -> Result<()> {
        if status != Status::None {
            return Ok(());
        } else if let Some(error) = &self.provenance.misgiving {
            return Err(error.clone());
        }
        for other in &self.provenance.others {
            if Puzzle::plain(other.table.clone(), other.rules.clone())
                .glance(budget)?
                .is_some_and(|it| it.family_count > 0)
            {
                return Err(self.blame(FileFault::SolvedOtherwise(other.taken.clone(), other.instead.clone()).error()));
            }
        }
        Ok(())
    }

    /// The same, before answers are judged. A table with a misprint to find is meant to have no solution.
    pub(super) fn refuse_doubtful_table(&self, budget: &Budget) -> Result<()> {
        if !self.provenance.is_in_doubt() || self.ask == Ask::Repair {
            return Ok(());
        }
        self.glance(budget)?.map_or(Ok(()), |outcome| self.refuse_doubtful_none(outcome.status(), budget))
    }

    /// What a short search finds.
    pub(super) fn glance(&self, budget: &Budget) -> Result<Option<Outcome>> {
        let search = SearchOptions { limit: Some(1), listing: Listing::Nothing, ..SearchOptions::default() };
        if_answered(crate::solve::solve(self, &search, &budget.limited_to(OTHER_READING_WORK)))
    }
}
