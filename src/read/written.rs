//! A table as it was written, before the sides say what its proportions are in ways.

use num_bigint::BigUint;
use num_integer::Integer;
use num_rational::BigRational;
use num_traits::Zero;

use super::RuleOptions;
use crate::error::Result;
use crate::model::{Cell, Obstacle, Scale, Table};

/// One table from a source, with the rules that came with it.
#[derive(Clone, Debug)]
pub(crate) struct Written {
    /// The file, sheet or notation. This is users' text.
    pub name: String,
    pub rules: RuleOptions,
    pub(super) table: Table,
    pub(super) relative: bool,
}

/// A table in whole numbers of ways.
#[derive(Clone, Debug)]
pub(crate) struct Scaled {
    pub table: Table,
    pub scale: Scale,
    /// For proportions with no gaps: each total's part of the whole as written, adding up to 1.
    pub shares: Option<Vec<(i64, BigRational)>>,
    /// What was assumed.
    pub notes: Vec<String>,
}

impl Written {
    /// An exact table that stands for its proportions. With no sides given, it keeps its own counts.
    pub(crate) fn proportions(name: impl Into<String>, table: Table) -> Self {
        Self { name: name.into(), rules: RuleOptions::default(), table, relative: true }
    }

    /// The table in ways. Proportions are scaled to the product of the sides, if that is known.
    pub(crate) fn scale(&self, product: Option<&BigUint>) -> Result<Scaled> {
        let mut scaled = Scaled { table: self.table.clone(), scale: Scale::Counts, shares: None, notes: Vec::new() };
        if !self.relative {
            return Ok(scaled);
        }
        let (rows, sum) = (self.table.rows(), self.table.sum().min);
        let share = |cell: &Cell| BigRational::new(cell.min.clone().into(), sum.clone().into());
        scaled.shares = Some(rows.iter().map(|(total, cell)| (*total, share(cell))).collect());
        scaled.scale = Scale::Smallest;
        if let Some(product) = product {
            let denominator = &sum / rows.iter().fold(BigUint::zero(), |gcd, row| gcd.gcd(&row.1.min));
            let fits = product.is_multiple_of(&denominator);
            let ways = if fits { product } else { &denominator };
            let rows = rows.iter().map(|(total, cell)| (*total, Cell::exactly(&cell.min * ways / &sum)));
            scaled.table = Table::from_cells(rows.collect(), false)?;
            scaled.scale = match fits {
                true => Scale::ToSides,
                false => Scale::Misfit(Obstacle::Indivisible { denominator, product: product.clone() }),
            };
        }
        Ok(scaled)
    }
}
