//! A table with one wrong cell: which cells it could be, why most of them fail, and the argument for each that works.

mod narrow;
mod rivals;
pub(crate) mod suspects;
#[cfg(test)]
mod tests;

use itertools::Itertools;

pub(crate) use self::rivals::{Refutation, Rivals};
use self::suspects::{Beyond, Edge, Pool, Suspects};
use super::check::check_suspects;
use super::choose::{Argued, explain};
use super::effort::{Difficulty, STEP, Size};
use crate::budget::Budget;
use crate::error::Result;
use crate::model::{Cell, Extent, Method, Outcome, Puzzle, Status};
use crate::solve::nearest::{Repair, one_cell_repairs};
use crate::solve::{self, Halt, Listing, SearchOptions};

/// The most repaired tables that are argued in full.
const MOST_ARGUED: usize = 2;
/// The remainder is a trick, so this many cells are tried without it if that is easy.
const FEW_CELLS: usize = 3;
/// The effort of the remainder, and of showing that the wrong cell is near the others.
const TRICK: u32 = 3 * STEP;

#[derive(Debug)]
pub(crate) struct Misprint {
    pub puzzle: Puzzle,
    pub suspects: Suspects,
    /// The changes to the suspects that give no dice.
    pub rivals: Rivals,
    /// The changes that give dice.
    pub repairs: Vec<Repair>,
    /// The arguments for the first few of them.
    pub argued: Vec<Argued>,
    /// The solutions of all the repaired tables.
    pub outcome: Outcome,
}

impl Misprint {
    pub(crate) fn explain(puzzle: &Puzzle, method: Option<Method>, budget: &Budget) -> Result<Self> {
        let (suspects, found) = (narrow::suspects(puzzle)?, one_cell_repairs(puzzle, budget)?);
        let outcome = Outcome::empty(if found.is_ok() { Extent::Complete } else { Extent::Unfinished });
        let (repairs, rivals) = (found.unwrap_or_default(), Rivals::default());
        let mut misprint = Self { puzzle: puzzle.clone(), suspects, rivals, repairs, argued: Vec::new(), outcome };
        if misprint.outcome.is_complete() {
            misprint.argue_repairs(method, budget)?;
            misprint.refute_rivals(method, budget)?;
        }
        misprint.check()
    }

    fn argue_repairs(&mut self, method: Option<Method>, budget: &Budget) -> Result<()> {
        let Self { puzzle, repairs, argued, outcome, .. } = self;
        for repair in repairs {
            let repaired = || rivals::changed(puzzle, &(repair.total, Cell::exactly(repair.ways.clone())));
            let explanation =
                (argued.len() < MOST_ARGUED).then(|| explain(&repaired()?, method, budget)).transpose()?;
            let extent = explanation.as_ref().map_or(repair.outcome.extent, |explanation| explanation.outcome.extent);
            if extent != Extent::Complete && outcome.extent != Extent::Unfinished {
                outcome.extent = extent;
            }
            outcome.families.extend(repair.outcome.families.iter().cloned());
            outcome.family_count += repair.outcome.family_count;
            outcome.count += &repair.outcome.count;
            argued.extend(explanation);
        }
        Ok(())
    }

    /// The argument by cases for one repair, which need not be among the first few.
    pub(crate) fn argue(&self, repair: &Repair, budget: &Budget) -> Result<Argued> {
        let repaired = rivals::changed(&self.puzzle, &(repair.total, Cell::exactly(repair.ways.clone())))?;
        explain(&repaired, Some(Method::Cases), budget)
    }

    fn refute_rivals(&mut self, method: Option<Method>, budget: &Budget) -> Result<()> {
        let Self { puzzle, suspects, repairs, .. } = self;
        let search = SearchOptions { limit: Some(1), listing: Listing::Nothing, ..SearchOptions::default() };
        let as_printed = Puzzle::plain(puzzle.table.with_rows(puzzle.table.rows().to_vec()), puzzle.rules.clone());
        let fits = suspects.error.is_none() && solve::solve(&as_printed, &search, budget)?.status() != Status::None;
        let refute = |totals: &[i64]| {
            let changes = narrow::rivals(&puzzle.table, suspects.error.as_ref(), totals, repairs, fits);
            Rivals::refute(puzzle, changes, method, budget)
        };
        let few = match &suspects.pool {
            Pool::Spare(cells) if suspects.remainder.is_some() && cells.len() <= FEW_CELLS => {
                Some((cells.clone(), refute(cells)?))
            }
            _ => None,
        };
        match few.filter(|(_, rivals)| rivals.are_easy()) {
            Some((totals, rivals)) => (suspects.totals, suspects.remainder, self.rivals) = (totals, None, rivals),
            None => self.rivals = refute(&suspects.totals)?,
        }
        // A search that was cut short would leave to the computer what another run writes out.
        if budget.check().is_err() {
            self.outcome.extent = Extent::Unfinished;
        }
        Ok(())
    }

    /// Work that was cut short claims nothing, and so has nothing to check.
    fn check(self) -> Result<Self> {
        if self.outcome.extent == Extent::Unfinished {
            return Ok(self);
        }
        let repairs = self.repairs.iter().map(|repair| (repair.total, Cell::exactly(repair.ways.clone())));
        let tried = repairs.chain(self.rivals.changes().cloned()).collect_vec();
        match check_suspects(&self.puzzle, &self.suspects, &tried).map_err(Halt::from) {
            Err(Halt::Failed(error)) => Err(error),
            Ok(()) | Err(Halt::Stopped) => Ok(self),
        }
    }

    /// Every argument that is written out: the refutations, and then those for the repairs.
    fn arguments(&self) -> impl Iterator<Item = &Argued> + Clone {
        self.rivals.refutations.iter().map(|refutation| &refutation.argued).chain(&self.argued)
    }

    /// The steps and cases. A change with no argument of its own is one case.
    pub(crate) fn length(&self) -> (u64, u64) {
        let lengths = self.arguments().map(Argued::length);
        let (steps, cases) = lengths.fold((0, 0), |sum, next| (sum.0 + next.0, sum.1 + next.1));
        let others = self.rivals.by_computer.len() + self.repairs.len() - self.argued.len();
        (steps + self.steps_to_suspects() as u64, (cases + others as u64).max(1))
    }

    /// The size of all that is written, or nothing if some part is not a proof by cases.
    pub(crate) fn size(&self) -> Option<Size> {
        let is_far = |edge: &Edge| edge.beyond != Beyond::OutOfReach;
        let is_unbounded = matches!(&self.suspects.pool, Pool::Within(first, last) if is_far(first) || is_far(last));
        let tricks = u32::from(is_unbounded) + u32::from(self.suspects.remainder.is_some());
        let (steps, cases) = self.length();
        let start = Size {
            steps: steps as usize,
            cases: cases as usize,
            effort: STEP + TRICK * tricks,
            hardest: if tricks > 0 { Difficulty::Algebra } else { Difficulty::Plain },
            ..Size::ONE_STEP
        };
        let is_written = self.rivals.by_computer.is_empty() && self.argued.len() == self.repairs.len();
        self.arguments().map(rivals::size).try_fold(is_written.then_some(start)?, |sum, next| {
            let Size { depth, effort, slid, hardest, .. } = next?;
            let (depth, hardest) = (sum.depth.max(depth), sum.hardest.max(hardest));
            Some(Size { depth, hardest, effort: sum.effort + effort, slid: sum.slid || slid, ..sum })
        })
    }

    /// The sum is one step, and the remainder is another.
    fn steps_to_suspects(&self) -> usize {
        usize::from(self.suspects.error.is_some()) + usize::from(self.suspects.remainder.is_some())
    }
}
