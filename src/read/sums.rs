//! Checking a sum row against the figures above it.

use num_bigint::BigUint;

use super::column::{Column, cell};
use super::figure::{Number, marks};
use super::strays::Sum;
use crate::error::{Error, IntoError, Place, Result, shortened};
use crate::model::{Cell, Table};

/// What the ways of a table with unknown cells must add up to.
#[derive(Clone, Debug)]
pub(super) struct StatedSum {
    ways: BigUint,
    place: Place,
}

impl StatedSum {
    /// The table held to this sum, with a note if the sides do not hold it there already.
    pub(super) fn bind(&self, table: &Table, product: Option<&BigUint>) -> Result<(Table, Option<String>)> {
        let ways = shortened(&self.ways.to_string(), 40);
        let refuse = |cause: String, fix: &str| Err(Error::new(cause, fix).at(self.place.clone()));
        match product {
            Some(product) if *product == self.ways => Ok((table.clone(), None)),
            Some(product) => refuse(
                format!("the sum of the ways is given as {ways}, but the sides multiply to {product}"),
                "check the sides, or remove the sum",
            ),
            None if table.is_open() => refuse(
                format!("with totals missing, only the sides can hold the ways to their sum of {ways}"),
                "give the sides of every die, as in --sides 6, or remove the sum",
            ),
            None => {
                let bound = (table.extremes().1, Cell::exactly(self.ways.clone()));
                let note = format!("The ways must still add up to {ways}.");
                Ok((table.clone().with_running_sums(vec![bound]), Some(note)))
            }
        }
    }
}

/// Whether a stated sum is right, and what the figures do add up to.
struct Comparison {
    agrees: bool,
    actual: String,
}

impl Column<'_> {
    /// The note that a sum was left out, if it agrees with the figures or may be something else.
    pub(super) fn check_sum(&self, sum: &Sum, are_counts: bool, is_cumulative: bool) -> Result<String> {
        let (place, word) = (self.listing.block.record_name(sum.figure), self.listing.block.record_word());
        let (text, shown) = (sum.figure.text(), sum.figure.quoted());
        let readings = self.readings(text);
        let Comparison { agrees, actual } = match are_counts {
            true => self.compare_counts(&readings, is_cumulative),
            false => self.compare_parts(&readings, is_cumulative),
        };
        if agrees || sum.is_named && text == "?" {
            Ok(format!("The sum {word} ({place}) was left out."))
        } else if sum.may_be_a_note {
            Ok(format!("The note in {place} was left out."))
        } else if sum.is_named {
            let cause = format!("the sum {word} says {shown}, but the {word}s add up to {actual}");
            Err(sum.figure.error(cause, format!("look for a {word} that is missing or mistyped, or remove the sum")))
        } else {
            let label = if sum.label.text().is_empty() { "an empty cell".to_owned() } else { sum.label.quoted() };
            let cause = format!("{label} is not a total, and {shown} is not the sum of the ways, which is {actual}");
            Err(sum.label.error(cause, format!("correct the {word}, or remove it")))
        }
    }

    fn readings(&self, text: &str) -> Vec<Number> {
        // The sum may be the only figure that is large enough to have its thousands separated.
        let readings = [self.mark, marks(text).as_grouping()].map(|mark| Number::parse(text, mark));
        readings.into_iter().flatten().filter(|number| !number.negative).collect()
    }

    /// The sum under a table of counts, where unknown cells keep the rows from implying it.
    pub(super) fn stated_sum(&self, table: &Table) -> Option<StatedSum> {
        let sum = self.listing.strays.sums.iter().rfind(|sum| !sum.may_be_a_note).filter(|_| !table.is_exact())?;
        let (readings, possible) = (self.readings(sum.figure.text()), table.sum());
        let mut counts = readings.iter().filter(|number| number.is_count()).filter_map(Number::whole);
        let ways = counts.find(|ways| possible.allows(ways))?;
        Some(StatedSum { ways, place: sum.figure.row.place(sum.figure.column) })
    }

    fn compare_counts(&self, stated: &[Number], is_cumulative: bool) -> Comparison {
        let cells: Vec<Cell> = self.figures.iter().map(cell).collect();
        let max = cells.iter().map(|cell| cell.max.as_ref()).sum::<Option<BigUint>>().filter(|_| !self.is_open());
        let actual = Cell { min: cells.iter().map(|cell| &cell.min).sum(), max };
        let largest = cells.iter().map(|cell| &cell.min).max().filter(|_| is_cumulative);
        let mut counts = stated.iter().filter(|number| number.is_count()).filter_map(Number::whole);
        let agrees = counts.any(|ways| actual.allows(&ways) || largest == Some(&ways));
        Comparison { agrees, actual: if agrees { String::new() } else { shortened(&actual.to_string(), 40) } }
    }

    fn compare_parts(&self, stated: &[Number], is_cumulative: bool) -> Comparison {
        let decimals = self.numbers().filter(|number| number.denominator.is_none() && number.significant > 0);
        let slack = decimals.map(|number| 10f64.powi(number.exponent) / 2.0).sum::<f64>();
        // A figure of 0 may have been rounded down too.
        let finest = self.numbers().map(|number| number.exponent).min().filter(|_| slack > 0.0);
        let zeros = self.numbers().filter(|number| number.significant == 0).count();
        let slack = slack + finest.map_or(0.0, |place| 10f64.powi(place) / 2.0 * zeros as f64);
        let actual: f64 = self.numbers().map(Number::roughly).sum();
        let near = |size: f64| (actual - size).abs() <= slack + size * 1e-9 || self.has_gaps() && actual < size;
        let agrees = stated.iter().any(|number| {
            let size = number.roughly();
            near(size)
                || number.percent && near(size / 100.0)
                || size == 1.0 && (self.has_percent_signs() || self.heading().percent) && near(100.0)
                || is_cumulative && (size == 1.0 || size == 100.0)
        });
        let sign = if self.has_percent_signs() { "%" } else { "" };
        Comparison { agrees, actual: format!("{}{sign}", (actual * 1e6).round() / 1e6) }
    }
}
