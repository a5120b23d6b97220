//! From proportions to whole numbers of ways.

use itertools::Itertools;
use num_bigint::BigUint;
use num_integer::Integer;
use num_rational::BigRational;
use num_traits::{CheckedSub, One, Zero};

use super::cumulative::{self, Direction};
use super::denominator;
use super::proportions::{Part, Proportions, Share};
use super::written::Scaled;
use crate::error::{IntoError, Result};
use crate::model::{Cell, Obstacle, Scale, Table};

const GIVE_SIDES: &str = "give the sides of the dice, as in --sides 6";

impl Proportions {
    pub(super) fn scale(&self, product: Option<&BigUint>) -> Result<Scaled> {
        let (table, scale, note) = match product {
            Some(product) => self.to_product(product)?,
            None => self.to_smallest()?,
        };
        let mut notes = Vec::from_iter(note);
        if !self.are_complete() {
            notes.push(format!("The {}; --relative would scale them to all of it.", self.shortfall()));
        }
        Ok(Scaled { table, scale, shares: self.smallest_as_written().as_ref().map(parts_of_one), notes })
    }

    fn to_smallest(&self) -> Result<(Table, Scale, Option<String>)> {
        let noun = self.noun;
        if self.has_gaps() {
            return Err(self.error(format!("{noun} with gaps do not tell how many ways there are"), GIVE_SIDES));
        }
        if !self.are_complete() {
            let fix = "look for a row that is missing or mistyped, or give --relative to scale them as they are";
            return Err(self.error(format!("the {}", self.shortfall()), fix));
        }
        let ways = if self.is_rounded() { denominator::evident(self) } else { Some(self.denominator()) };
        let table = ways.as_ref().map(|ways| self.to_product(ways)).transpose()?;
        match ways.zip(table) {
            Some((ways, (table, Scale::ToSides, _))) if table.is_exact() => {
                let note = format!("The {noun} were read as the smallest whole counts, which add up to {ways}.");
                Ok((table, Scale::Smallest, Some(note)))
            }
            _ => Err(self.error(format!("these {noun} are too rough to tell how many ways there are"), GIVE_SIDES)),
        }
    }

    fn to_product(&self, product: &BigUint) -> Result<(Table, Scale, Option<String>)> {
        let noun = self.noun;
        let (denominator, in_all) = (self.denominator(), in_ways(product));
        let is_whole = product.is_multiple_of(&denominator);
        let exactly = |ways: &BigUint| self.table(ways, |share| Cell::exactly(&share.size * ways / &self.whole));
        let adds_up = self.has_gaps() || self.written_whole() == self.whole || !self.are_complete();
        if is_whole && adds_up {
            return Ok((exactly(product)?, Scale::ToSides, Some(format!("The {noun} were scaled to {in_all}."))));
        }
        if !self.is_rounded() {
            let table = exactly(&denominator)?;
            return Ok((table, Scale::Misfit(Obstacle::Indivisible { denominator, product: product.clone() }), None));
        }
        let fails = |part: &&Part| part.share.as_ref().is_some_and(|share| self.counts(share, product).is_none());
        if let Some(Part { total, written, .. }) = self.parts.iter().find(fails) {
            let nearest = |share: &Share| self.counts(share, product).unwrap_or_else(|| self.nearest(share, product));
            let obstacle =
                Obstacle::NoCountRoundsTo { total: *total, written: written.clone(), product: product.clone() };
            return Ok((self.table(product, nearest)?, Scale::Misfit(obstacle), None));
        }
        let ranges = self.table(product, |share| self.counts(share, product).unwrap_or_else(Cell::unknown))?;
        let table = settled(&ranges, product).filter(|_| self.direction.is_none()).unwrap_or(ranges);
        let open_by_rounding = table.rows().iter().any(|(_, cell)| cell.exact().is_none() && cell.max.is_some());
        let note = match open_by_rounding {
            true => format!("The {noun} were scaled to {in_all}; each stands for every count that rounds to it."),
            false => format!("The rounded {noun} were scaled to {in_all}."),
        };
        Ok((table, Scale::ToSides, Some(note)))
    }

    fn is_rounded(&self) -> bool {
        self.shares().any(|share| !share.slack.is_zero())
    }

    /// The fewest ways of which every figure, as written, is a whole number.
    pub(super) fn denominator(&self) -> BigUint {
        &self.whole / common_divisor(self.shares().map(|share| &share.size), self.whole.clone())
    }

    /// The counts out of `ways` that round to a figure, halves either way, if there are any.
    fn counts(&self, share: &Share, ways: &BigUint) -> Option<Cell> {
        let (min, max) = [&share.slack, &share.own_slack]
            .into_iter()
            .map(|slack| self.bounds(&share.size, slack, ways))
            .find(|(min, max)| min <= max)?;
        Some(Cell { min, max: Some(max) })
    }

    /// The least and most counts out of `ways` within `slack` of `size`. They cross if there is none.
    pub(super) fn bounds(&self, size: &BigUint, slack: &BigUint, ways: &BigUint) -> (BigUint, BigUint) {
        let min = (size.checked_sub(slack).unwrap_or_default() * ways).div_ceil(&self.whole);
        let most = if size <= &self.whole { (size + slack).min(self.whole.clone()) } else { size + slack };
        (min, most * ways / &self.whole)
    }

    /// The count nearest to a figure above 0, but no less than 1.
    fn nearest(&self, share: &Share, ways: &BigUint) -> Cell {
        Cell::exactly(((&share.size * ways * 2u8 + &self.whole) / (&self.whole * 2u8)).max(BigUint::one()))
    }

    fn table(&self, ways: &BigUint, count: impl Fn(&Share) -> Cell) -> Result<Table> {
        let row = |part: &Part| (part.total, part.share.as_ref().map_or_else(Cell::unknown, &count));
        let mut rows = self.parts.iter().map(row).collect_vec();
        let table = match self.direction {
            None => Table::from_cells(rows, self.open),
            Some(direction) => {
                let end = if direction == Direction::AtLeast { 0 } else { rows.len() - 1 };
                if !self.open {
                    rows[end].1 = Cell::exactly(ways.clone());
                }
                cumulative::table(&rows, direction, Some(ways), self.open)
            }
        };
        table.map_err(|error| error.at(self.place.clone()))
    }

    /// The figures with no allowance for rounding, unless there are gaps or they fall short.
    pub(super) fn as_written(&self) -> Option<Scaled> {
        let table = self.smallest_as_written().filter(|_| self.are_complete())?;
        let note = format!("The {} were taken exactly as written; rounding can change the answer.", self.noun);
        Some(Scaled { shares: Some(parts_of_one(&table)), table, scale: Scale::Smallest, notes: vec![note] })
    }

    /// The smallest counts in the proportions of the figures as written, unless there are gaps.
    fn smallest_as_written(&self) -> Option<Table> {
        let whole = Some(self.written_whole()).filter(|_| !self.has_gaps())?;
        let common = common_divisor(self.shares().map(|share| &share.size), whole.clone());
        self.table(&(whole / &common), |share| Cell::exactly(&share.size / &common)).ok()
    }
}

/// `1 way`, `36 ways`.
pub(super) fn in_ways(count: &BigUint) -> String {
    format!("{count} way{}", if count.is_one() { "" } else { "s" })
}

/// Each total's part of all the ways in an exact table. The fractions are in their lowest terms, except in a
/// table so large that cancelling them would take seconds.
pub(super) fn parts_of_one(table: &Table) -> Vec<(i64, BigRational)> {
    let sum = table.sum().min;
    let is_small = sum.bits() <= 64 || sum.bits() * table.rows().len() as u64 <= 200_000;
    let part = |ways: &BigUint| {
        let common = if is_small { common_divisor([ways].into_iter(), sum.clone()) } else { BigUint::one() };
        BigRational::new_raw((ways / &common).into(), (&sum / &common).into())
    };
    table.rows().iter().map(|(total, cell)| (*total, part(&cell.min))).collect()
}

/// The greatest divisor of some numbers and of `start`, which is not 0.
pub(super) fn common_divisor<'a>(numbers: impl Iterator<Item = &'a BigUint>, start: BigUint) -> BigUint {
    numbers.fold(start, |common, number| match (u64::try_from(&common), u64::try_from(number)) {
        (Ok(1), _) => common,
        (Ok(common), Ok(number)) => common.gcd(&number).into(),
        _ => common.gcd(&(number % &common)),
    })
}

/// The exact table, where only one choice from its ranges adds up to `ways`.
fn settled(table: &Table, ways: &BigUint) -> Option<Table> {
    let Cell { min, max: Some(max) } = table.sum() else { return None };
    let spare = ways.checked_sub(&min).filter(|_| *ways <= max)?;
    let ranges = table.rows().iter().filter(|(_, cell)| cell.exact().is_none()).count();
    let count = |cell: &Cell| match cell.exact() {
        Some(count) => Some(count.clone()),
        None if ranges == 1 || spare.is_zero() => Some(&cell.min + &spare),
        None => cell.max.clone().filter(|_| max == *ways),
    };
    let rows = table.rows().iter().map(|(total, cell)| Some((*total, Cell::exactly(count(cell)?))));
    Table::from_cells(rows.collect::<Option<_>>()?, false).ok()
}
