//! A table with one wrong cell: which changes were tried, and the argument for each that works.

use itertools::Itertools;
use num_integer::Integer;

use super::choose::{Argued, explain};
use crate::budget::Budget;
use crate::error::Result;
use crate::model::{Cell, Extent, Method, Outcome, Puzzle};
use crate::solve::nearest::{Repair, cells_to_try, one_cell_repairs};

/// The most repaired tables that are argued in full.
const MOST_ARGUED: usize = 2;

#[derive(Debug)]
pub(crate) struct Misprint {
    pub puzzle: Puzzle,
    /// The totals whose cells could be the wrong one, by the sum and the mean.
    pub suspects: Vec<i64>,
    /// The changes that give dice.
    pub repairs: Vec<Repair>,
    /// The arguments for the first few of them.
    pub argued: Vec<Argued>,
    /// The solutions of all the repaired tables.
    pub outcome: Outcome,
}

impl Misprint {
    pub(crate) fn explain(puzzle: &Puzzle, method: Option<Method>, budget: &Budget) -> Result<Self> {
        let suspects = cells_to_try(puzzle)?.into_iter().map(|(total, _)| total).dedup().collect();
        let found = one_cell_repairs(puzzle, budget)?;
        let mut outcome = Outcome::empty(if found.is_ok() { Extent::Complete } else { Extent::Unfinished });
        let (repairs, mut argued) = (found.unwrap_or_default(), Vec::new());
        for repair in &repairs {
            let table = puzzle.table.with_cell(repair.total, Cell::exactly(repair.ways.clone()))?;
            let repaired = Puzzle::plain(table, puzzle.rules.clone());
            let explanation = (argued.len() < MOST_ARGUED).then(|| explain(&repaired, method, budget)).transpose()?;
            let extent = explanation.as_ref().map_or(repair.outcome.extent, |explanation| explanation.outcome.extent);
            if extent != Extent::Complete && outcome.extent != Extent::Unfinished {
                outcome.extent = extent;
            }
            outcome.families.extend(repair.outcome.families.iter().cloned());
            outcome.family_count += repair.outcome.family_count;
            outcome.count += &repair.outcome.count;
            argued.extend(explanation);
        }
        Ok(Self { puzzle: puzzle.clone(), suspects, repairs, argued, outcome })
    }

    /// The steps and cases. A suspect with no argument of its own is one case.
    pub(crate) fn length(&self) -> (u64, u64) {
        let argued = self.argued.iter().map(Argued::length);
        let (steps, cases) = argued.clone().fold((0, 0), |sum, next| (sum.0 + next.0, sum.1 + next.1));
        let others = self.suspects.len().saturating_sub(argued.count()) as u64;
        (steps + self.steps_to_suspects(), (cases + others).max(1))
    }

    /// The sum is one step. If it is wrong, the mean is another, unless no two dice's sides share a factor.
    fn steps_to_suspects(&self) -> u64 {
        let Puzzle { table, rules, .. } = &self.puzzle;
        let sides = rules.fixed_sides().unwrap_or_default();
        let uses_mean =
            Some(table.sum().min) != rules.ways() && sides.iter().array_combinations().any(|[a, b]| a.gcd(b) > 1);
        if table.is_exact() { 1 + u64::from(uses_mean) } else { 0 }
    }
}
