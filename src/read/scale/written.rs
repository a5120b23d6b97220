//! A table as it was written, before the sides say what its proportions are in ways.

use num_bigint::BigUint;
use num_integer::Integer;

use super::figures::Figures;
use super::groups;
use super::scaling::{Scaled, common_divisor, parts_of_one};
use crate::error::{Choices, Error, IntoError, Lack, Result, SearchFault};
use crate::model::{Assumption, Cell, Obstacle, RuleOptions, Rules, Scale, Table};
use crate::read::lex::Group;

/// One table from a source, with the rules that came with it.
#[derive(Clone, Debug)]
pub(crate) struct Written {
    /// The file, sheet or notation. This is users' text.
    pub name: String,
    pub rules: RuleOptions,
    /// Choices that were made for the user, each with others that are less likely but possible.
    pub doubts: Vec<(Choices, Choices)>,
    pub(in crate::read) misgiving: Option<Error>,
    pub(in crate::read) figures: Figures,
    /// The rows of several totals, each of which the figures hold at its anchor.
    pub(in crate::read) groups: Vec<Group>,
    pub(in crate::read) notes: Vec<Assumption>,
    /// Whether it came in a form that leaves no room for misreading.
    pub(in crate::read) is_plain: bool,
}

impl Written {
    /// An exact table that stands for its proportions. With no sides given, it keeps its own counts.
    pub(crate) fn proportions(table: Table) -> Self {
        Self::unwritten(Figures::Like(table))
    }

    pub(crate) fn counts(table: Table) -> Self {
        Self::unwritten(Figures::Counts(table))
    }

    fn unwritten(figures: Figures) -> Self {
        let (name, rules, doubts, misgiving, notes, groups) = Default::default();
        Self { name, rules, doubts, misgiving, figures, groups, notes, is_plain: true }
    }

    /// The table in ways. Proportions are scaled to the product of the sides, if that is known. Each row of
    /// several totals still stands at one of them, until it is [spread](Self::spread).
    pub(crate) fn scale(&self, product: Option<&BigUint>) -> Result<Scaled> {
        let mut scaled = match &self.figures {
            Figures::Counts(table) => Scaled::new(table.clone(), Scale::Counts, []),
            Figures::Summed(table, sum) => {
                let (table, note) = sum.bind(table, product)?;
                Scaled::new(table, Scale::Counts, note)
            }
            Figures::Like(table) => Scaled { shares: Some(parts_of_one(table)), ..scale_like(table, product)? },
            // The fewest ways that fit a few groups say little about the dice.
            Figures::Proportions(proportions) if product.is_none() && !self.groups.is_empty() => {
                return Err(proportions.error(Lack::Groups(proportions.noun).fault()));
            }
            Figures::Proportions(proportions) => proportions.scale(product)?,
        };
        scaled.shares.take_if(|_| !self.groups.is_empty());
        Ok(self.with_notes(scaled))
    }

    /// Its totals, with nothing of their ways.
    pub(crate) fn totals(&self) -> Option<Table> {
        match &self.figures {
            Figures::Proportions(proportions) if self.groups.is_empty() => {
                Table::new(proportions.parts.iter().map(|part| (part.total, 1))).ok()
            }
            _ => None,
        }
    }

    /// Gives each row of several totals its unknown cells in the scaled table, and its clue among the rules.
    pub(crate) fn spread(&self, table: &mut Table, rules: &mut Rules) -> Result<()> {
        if !self.groups.is_empty() {
            *table = groups::spread(table, &self.groups, rules).map_err(|error| error.in_source(&self.name))?;
        }
        Ok(())
    }

    /// The table for loaded dice, which have no sides: decimals that are too rough to scale are taken as written.
    pub(crate) fn exact(&self) -> Result<Scaled> {
        let has_gaps = match &self.figures {
            Figures::Proportions(proportions) => proportions.has_gaps(),
            Figures::Counts(table) | Figures::Summed(table, _) | Figures::Like(table) => !table.is_exact(),
        };
        match (self.scale(None), &self.figures) {
            _ if !self.groups.is_empty() => Err(SearchFault::LoadedGaps.in_source(&self.name)),
            (Err(_), _) if has_gaps => Err(SearchFault::LoadedGaps.in_source(&self.name)),
            (Err(error), Figures::Proportions(proportions)) => {
                proportions.as_written().map(|scaled| self.with_notes(scaled)).ok_or(error)
            }
            (scaled, _) => scaled,
        }
    }

    fn with_notes(&self, mut scaled: Scaled) -> Scaled {
        scaled.provenance.assumptions.splice(0..0, self.notes.iter().cloned());
        scaled.provenance.is_interpreted = !self.is_plain;
        scaled.provenance.misgiving.clone_from(&self.misgiving);
        scaled
    }
}

fn scale_like(table: &Table, product: Option<&BigUint>) -> Result<Scaled> {
    let sum = table.sum().min;
    let Some(product) = product.filter(|&product| *product != sum) else {
        return Ok(Scaled::new(table.clone(), if product.is_some() { Scale::ToSides } else { Scale::Smallest }, []));
    };
    let denominator = &sum / common_divisor(table.rows().iter().map(|(_, cell)| &cell.min), sum.clone());
    let fits = product.is_multiple_of(&denominator);
    let ways = if fits { product } else { &denominator };
    let rows = table.rows().iter().map(|(total, cell)| (*total, Cell::exactly(&cell.min * ways / &sum)));
    let table = Table::from_cells(rows.collect(), false)?;
    Ok(match fits {
        true => Scaled::new(table, Scale::ToSides, [Assumption::Rescaled { from: sum, to: product.clone() }]),
        false => Scaled::new(table, Scale::Misfit(Obstacle::Indivisible { denominator, product: product.clone() }), []),
    })
}
