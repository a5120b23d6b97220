//! Multiplying dice back against a table. This knows nothing of how they were found.

use std::sync::OnceLock;

use num_bigint::BigUint;
use num_traits::Zero;

use super::spectrum::Spectrum;
use super::totals::{multiply, small_product};
use super::{Die, Table, limits, ways_of};
use crate::budget::{Meter, Stop};

/// Compares many sets of dice with one table.
pub(crate) struct Verifier<'a> {
    table: &'a Table,
    /// The lowest total and the ways from there up, where they are exact and fit in 64 bits.
    plain: OnceLock<Option<(i64, Vec<u64>)>>,
    spectrum: OnceLock<Spectrum>,
}

impl<'a> Verifier<'a> {
    pub(crate) fn new(table: &'a Table) -> Self {
        Self { table, plain: OnceLock::new(), spectrum: OnceLock::new() }
    }

    /// Whether the dice, slid so that their lowest faces add up to `lowest_total`, have this table.
    pub(crate) fn accepts(&self, dice: &[Die], lowest_total: i64, meter: &mut Meter) -> Result<bool, Stop> {
        let totals = dice.iter().fold(1usize, |totals, die| totals.saturating_add(die.width()));
        match self.plain.get_or_init(|| self.plain_ways()) {
            Some((lowest, ways)) if (*lowest, ways.len()) != (lowest_total, totals) => Ok(false),
            Some((_, ways)) if small_product(dice).is_some() => self.has_plain_ways(dice, ways, meter),
            _ if totals > limits::SPAN => Ok(false),
            _ => self.fits_cells(dice, lowest_total, meter),
        }
    }

    fn plain_ways(&self) -> Option<(i64, Vec<u64>)> {
        if !self.table.is_exact() || !self.table.running_sums().is_empty() {
            return None;
        }
        let (lowest, highest) = self.table.extremes();
        let mut ways = vec![0; (highest - lowest) as usize + 1];
        for (total, cell) in self.table.rows().iter().filter(|(_, cell)| cell.must_occur()) {
            ways[(total - lowest) as usize] = u64::try_from(&cell.min).ok()?;
        }
        Some((lowest, ways))
    }

    fn has_plain_ways(&self, dice: &[Die], ways: &[u64], meter: &mut Meter) -> Result<bool, Stop> {
        let terms = dice.iter().fold(1usize, |terms, die| terms.saturating_mul(die.shape().len()));
        let cost = Spectrum::cost(dice.len(), ways.len());
        if terms > cost && Spectrum::is_exact_for(dice) && ways.iter().fold(0, |any, ways| any | ways) < 1 << 32 {
            meter.spend(cost)?;
            return Ok(self.spectrum.get_or_init(|| Spectrum::new(ways)).matches(dice));
        }
        Ok(multiply::<u64>(dice, 1, meter)? == ways)
    }

    fn fits_cells(&self, dice: &[Die], lowest_total: i64, meter: &mut Meter) -> Result<bool, Stop> {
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
