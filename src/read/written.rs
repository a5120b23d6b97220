//! A table as it was written, before the sides say what its proportions are in ways.

use num_bigint::BigUint;
use num_integer::Integer;
use num_rational::BigRational;

use super::proportions::Proportions;
use super::scaling::{common_divisor, in_ways, parts_of_one};
use super::sums::StatedSum;
use crate::error::Result;
use crate::model::{Cell, Obstacle, RuleOptions, Scale, Table};

/// One table from a source, with the rules that came with it.
#[derive(Clone, Debug)]
pub(crate) struct Written {
    /// The file, sheet or notation. This is users' text.
    pub name: String,
    pub rules: RuleOptions,
    pub(super) figures: Figures,
    /// What was assumed in reading it.
    pub(super) notes: Vec<String>,
}

#[derive(Clone, Debug)]
pub(super) enum Figures {
    Counts(Table),
    /// Counts of which some are unknown, and their sum.
    Summed(Table, Box<StatedSum>),
    /// An exact table that stands for its proportions.
    Like(Table),
    Proportions(Box<Proportions>),
}

/// A table in whole numbers of ways.
#[derive(Clone, Debug)]
pub(crate) struct Scaled {
    pub table: Table,
    pub scale: Scale,
    /// For proportions with no gaps: each total's part of the whole as written, adding up to 1.
    pub shares: Option<Vec<(i64, BigRational)>>,
    /// What was assumed, in one line, or in none if nothing was.
    pub notes: Vec<String>,
}

impl Written {
    /// An exact table that stands for its proportions. With no sides given, it keeps its own counts.
    pub(crate) fn proportions(table: Table) -> Self {
        Self { name: String::new(), rules: RuleOptions::default(), figures: Figures::Like(table), notes: Vec::new() }
    }

    /// The table in ways. Proportions are scaled to the product of the sides, if that is known.
    pub(crate) fn scale(&self, product: Option<&BigUint>) -> Result<Scaled> {
        let scaled = match &self.figures {
            Figures::Counts(table) => {
                Scaled { table: table.clone(), scale: Scale::Counts, shares: None, notes: Vec::new() }
            }
            Figures::Summed(table, sum) => {
                let (table, note) = sum.bind(table, product)?;
                Scaled { table, scale: Scale::Counts, shares: None, notes: Vec::from_iter(note) }
            }
            Figures::Like(table) => scale_like(table, product)?,
            Figures::Proportions(proportions) => proportions.scale(product)?,
        };
        Ok(self.with_notes(scaled))
    }

    /// As [`Self::scale`] with no sides, but decimals that are too rough for that are taken as written.
    pub(crate) fn exact(&self) -> Result<Scaled> {
        match (self.scale(None), &self.figures) {
            (Err(error), Figures::Proportions(proportions)) => {
                proportions.as_written().map(|scaled| self.with_notes(scaled)).ok_or(error)
            }
            (scaled, _) => scaled,
        }
    }

    fn with_notes(&self, scaled: Scaled) -> Scaled {
        let line = [self.notes.as_slice(), &scaled.notes].concat().join(" ");
        Scaled { notes: Vec::from_iter(Some(line).filter(|line| !line.is_empty())), ..scaled }
    }
}

fn scale_like(table: &Table, product: Option<&BigUint>) -> Result<Scaled> {
    let (sum, shares) = (table.sum().min, Some(parts_of_one(table)));
    let Some(product) = product.filter(|&product| *product != sum) else {
        let scale = if product.is_some() { Scale::ToSides } else { Scale::Smallest };
        return Ok(Scaled { table: table.clone(), scale, shares, notes: Vec::new() });
    };
    let denominator = &sum / common_divisor(table.rows().iter().map(|(_, cell)| &cell.min), sum.clone());
    let fits = product.is_multiple_of(&denominator);
    let ways = if fits { product } else { &denominator };
    let rows = table.rows().iter().map(|(total, cell)| (*total, Cell::exactly(&cell.min * ways / &sum)));
    let table = Table::from_cells(rows.collect(), false)?;
    Ok(if fits {
        let notes = vec![format!("The proportions were scaled from {} to {product}.", in_ways(&sum))];
        Scaled { table, scale: Scale::ToSides, shares, notes }
    } else {
        let scale = Scale::Misfit(Obstacle::Indivisible { denominator, product: product.clone() });
        Scaled { table, scale, shares, notes: Vec::new() }
    })
}
