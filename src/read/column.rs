//! A column of ways, from its cells to a table of counts or to proportions.

use itertools::Itertools;

use super::block::Spot;
use super::cells::{self, is_number};
use super::cumulative::{self, Direction};
use super::figure::{Figure, Number};
use super::heading::Heading;
use super::listing::Listing;
use super::options::{Decimal, Missing, ReadOptions};
use super::proportions::Proportions;
use super::written::Figures;
use crate::error::{IntoError, Result};
use crate::model::{Cell, Table};

/// A column whose cells have been read.
pub(super) struct Column<'a> {
    pub listing: &'a Listing<'a>,
    /// One for each entry.
    pub figures: Vec<Figure>,
    pub options: &'a ReadOptions,
    pub mark: Option<Decimal>,
}

pub(super) fn read(listing: &Listing, options: &ReadOptions, notes: &mut Vec<String>) -> Result<Figures> {
    let (figures, mark) = cells::figures(listing, options, notes)?;
    let column = Column { listing, figures, options, mark };
    let unit = column.unit()?;
    let direction = column.direction(unit)?;
    if let Some(direction) = direction {
        notes.push(format!("The figures were read as cumulative, each for {} its total.", direction.words()));
    }
    for sum in &listing.strays.sums {
        notes.push(column.check_sum(sum, unit.is_none(), direction.is_some())?);
    }
    match unit {
        Some(unit) => Proportions::new(&column, unit, direction).map(|read| Figures::Proportions(Box::new(read))),
        None => column.counts(direction).map(|table| match column.stated_sum(&table).filter(|_| direction.is_none()) {
            Some(sum) => Figures::Summed(table, Box::new(sum)),
            None => Figures::Counts(table),
        }),
    }
}

impl Column<'_> {
    pub(super) fn is_open(&self) -> bool {
        self.options.missing == Some(Missing::Unknown)
    }

    pub(super) fn numbers(&self) -> impl Iterator<Item = &Number> + Clone {
        self.figures.iter().filter_map(|figure| if let Figure::Number(number) = figure { Some(number) } else { None })
    }

    pub(super) fn spot(&self, index: usize) -> Spot<'_> {
        self.listing.entries[index].ways
    }

    /// The cell of the first figure that passes a test.
    pub(super) fn find(&self, test: impl Fn(&Figure) -> bool) -> Option<Spot<'_>> {
        self.figures.iter().position(test).map(|index| self.spot(index))
    }

    pub(super) fn has_gaps(&self) -> bool {
        self.is_open() || self.numbers().count() < self.figures.len()
    }

    pub(super) fn has_percent_signs(&self) -> bool {
        self.numbers().any(|number| number.percent)
    }

    pub(super) fn heading(&self) -> &Heading {
        &self.listing.heading
    }

    fn counts(&self, direction: Option<Direction>) -> Result<Table> {
        // Excel saves 123456789012 as 1.23457E+11.
        let has_lost_digits = |number: &Number| {
            number.exponent > 0 && (number.significant > 3 || number.digits.to_string().trim_end_matches('0').len() > 2)
        };
        if let Some(spot) = self.find(|figure| is_number(figure, has_lost_digits)) {
            let cause = format!("{} has been rounded, probably by a spreadsheet", spot.quoted());
            return Err(spot.error(cause, "give every digit, in a cell formatted as text"));
        }
        let rows = self.listing.entries.iter().zip(&self.figures).map(|(entry, figure)| (entry.total, cell(figure)));
        let table = match direction {
            None => Table::from_cells(rows.collect(), self.is_open()),
            Some(direction) => {
                cumulative::check_order(self, direction)?;
                let rows = rows.collect_vec();
                if direction == Direction::AtLeast && self.is_open() {
                    let cause = "with --missing unknown, lower totals may have ways, so \"at least\" counts do not \
                                 tell how many there are in all";
                    return Err(self
                        .spot(0)
                        .error(cause, "leave out --missing unknown, and write ? for a missing figure"));
                }
                let whole = rows[0].1.exact();
                if direction == Direction::AtLeast && whole.is_none() {
                    let cause = "\"at least\" counts need the number of ways in all, as their first figure";
                    return Err(self
                        .spot(0)
                        .error(cause, "give that figure, and write ? for any other that is missing"));
                }
                cumulative::table(&rows, direction, whole.filter(|_| direction == Direction::AtLeast), self.is_open())
            }
        };
        table.map_err(|error| error.in_source(&self.listing.block.sheet.name))
    }
}

/// The ways that a figure allows, in a column of counts.
pub(super) fn cell(figure: &Figure) -> Cell {
    match figure {
        Figure::Number(number) if number.exponent == 0 => Cell::exactly(number.digits.clone()),
        Figure::Number(number) => Cell::exactly(number.whole().unwrap_or_default()),
        Figure::Range(min, max) => Cell { min: min.clone(), max: max.clone() },
        Figure::Unknown => Cell::unknown(),
    }
}
