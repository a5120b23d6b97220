//! Multiplying dice back against a table. This knows nothing of how they were found.

use num_bigint::BigUint;
use num_traits::Zero;

use super::{Die, Table, ways_of};
use crate::budget::{Meter, Stop};

/// Compares many sets of dice with one table.
pub(crate) struct Verifier<'a> {
    table: &'a Table,
}

impl<'a> Verifier<'a> {
    pub(crate) fn new(table: &'a Table) -> Self {
        Self { table }
    }

    /// Whether the dice, slid so that their lowest faces add up to `lowest_total`, have this table.
    pub(crate) fn accepts(&self, dice: &[Die], lowest_total: i64, meter: &mut Meter) -> Result<bool, Stop> {
        let ways = ways_of(dice, meter)?;
        meter.spend(20 * (ways.len() + self.table.rows().len()))?;
        let totals = lowest_total..lowest_total + ways.len() as i64;
        let rows_outside_are_free =
            self.table.rows().iter().all(|(total, cell)| totals.contains(total) || !cell.must_occur());
        let cells_hold = totals.clone().zip(&ways).all(|(total, ways)| self.table.cell(total).allows(ways));
        Ok(rows_outside_are_free && cells_hold && self.running_sums_hold(lowest_total, &ways))
    }

    fn running_sums_hold(&self, lowest_total: i64, ways: &[BigUint]) -> bool {
        let mut rows = (lowest_total..).zip(ways).peekable();
        let mut sum = BigUint::zero();
        self.table.running_sums().iter().all(|(last, bound)| {
            while let Some((_, ways)) = rows.next_if(|(total, _)| total <= last) {
                sum += ways;
            }
            bound.allows(&sum)
        })
    }
}
