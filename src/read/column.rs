//! What a column of ways means: counts or proportions, of each total or running on.

use itertools::Itertools;
use num_bigint::BigUint;
use num_traits::Zero;

use super::block::Spot;
use super::cells::{self, is_number};
use super::cumulative::{self, Direction};
use super::figure::{Figure, Number};
use super::heading::{Heading, Role};
use super::listing::{Listing, Sum};
use super::options::{Cumulative, Decimal, Missing, ReadOptions};
use super::proportions::{Proportions, Unit};
use super::written::Figures;
use crate::error::{Error, Result};
use crate::model::{Cell, Table};

/// A column whose cells have been read.
pub(super) struct Column<'a> {
    pub listing: &'a Listing<'a>,
    /// One for each entry.
    pub figures: Vec<Figure>,
    pub options: &'a ReadOptions,
    mark: Option<Decimal>,
}

pub(super) fn read(listing: &Listing, options: &ReadOptions, notes: &mut Vec<String>) -> Result<Figures> {
    let (figures, mark) = cells::figures(listing, options, notes)?;
    let column = Column { listing, figures, options, mark };
    let unit = column.unit()?;
    let direction = column.direction(unit)?;
    if let Some(direction) = direction {
        notes.push(format!("The figures were read as cumulative, each for {} its total.", direction.words()));
    }
    for sum in &listing.sums {
        notes.push(column.check_sum(sum, unit, direction.is_some())?);
    }
    match unit {
        Some(unit) => Proportions::new(&column, unit, direction).map(|read| Figures::Proportions(Box::new(read))),
        None => column.counts(direction).map(Figures::Counts),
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

    fn heading(&self) -> &Heading {
        &self.listing.heading
    }

    /// What the figures are parts of, or `None` for counts.
    fn unit(&self) -> Result<Option<Unit>> {
        let has_signs = self.numbers().any(|number| number.percent);
        if let Some(bare) = self.find(|figure| has_signs && is_number(figure, |number| !number.percent))
            && !self.heading().percent
        {
            let cause = format!("{} has no percent sign, but other figures have", bare.quoted());
            return Err(bare.error(cause, "write every figure in the same way"));
        }
        let is_whole = self.numbers().all(Number::is_count);
        let is_chance = self.heading().role == Role::Chance;
        if is_whole && !is_chance && !self.options.relative {
            return Ok(None);
        }
        let sizes = self.numbers().map(Number::roughly);
        let (sum, most) = (sizes.clone().sum::<f64>(), sizes.fold(0.0, f64::max));
        let has_fractions = self.numbers().any(|number| number.denominator.is_some());
        let is_running = self.says_cumulative() || is_chance && self.runs_from(most).is_some();
        let has_gaps = self.is_open() || self.numbers().count() < self.figures.len();
        let near = |whole: f64| match (is_running, has_gaps, is_chance) {
            (true, false, _) => most == whole,
            (true, true, _) => most <= whole,
            (false, true, _) => sum <= whole * 1.1,
            (false, false, true) => (0.5..=1.5).contains(&(sum / whole)),
            (false, false, false) => (0.9..=1.1).contains(&(sum / whole)),
        };
        let unit = if self.options.relative && !has_gaps && !is_running && !(has_signs || self.heading().percent) {
            Unit::Sum
        } else if has_signs {
            Unit::Percent
        } else if self.heading().percent {
            // A spreadsheet holds 25% as 0.25.
            if most <= 1.0 && near(1.0) && !has_gaps { Unit::One } else { Unit::Percent }
        } else if most <= 1.0 && (has_fractions || near(1.0) || is_chance && !is_whole || self.runs_from(1.0).is_some())
        {
            Unit::One
        } else if near(100.0) && (is_chance || !has_gaps) && !(is_whole && has_gaps)
            || !is_whole && self.runs_from(100.0).is_some()
        {
            Unit::Percent
        } else if is_whole && !self.options.relative {
            return self.refuse_date_numbers().map(|()| None);
        } else {
            return self.refuse_odd_one_out().map(|()| Some(Unit::Sum));
        };
        Ok(Some(unit))
    }

    /// A spreadsheet holds a date as a number of days, which is all that is left if it is formatted again.
    fn refuse_date_numbers(&self) -> Result<()> {
        let is_day = |number: &Number| (10_000.0..60_000.0).contains(&number.roughly());
        match self.find(|figure| is_number(figure, is_day)) {
            Some(spot) => Err(spot.error(
                format!("{} is no probability, and may be a fraction that a spreadsheet made a date", spot.quoted()),
                "type the fractions again as text; if these are counts, head them `ways`",
            )),
            None => Ok(()),
        }
    }

    /// Fractions with a whole number above 1 among them are more likely mistyped than weights.
    fn refuse_odd_one_out(&self) -> Result<()> {
        let fractions = self.numbers().filter(|number| number.denominator.is_some()).count();
        let odd = self.find(|figure| is_number(figure, |number| number.roughly() > 1.0));
        match odd.filter(|_| !self.options.relative && (self.heading().role == Role::Chance || fractions > 1)) {
            Some(spot) => Err(spot.error(
                format!("{} is more than 1, so it is no probability", spot.quoted()),
                "correct it, or give --relative to take the figures as weights",
            )),
            None => Ok(()),
        }
    }

    fn says_cumulative(&self) -> bool {
        self.options.cumulative.or(self.heading().cumulative).is_some_and(|said| said != Cumulative::No)
    }

    /// The direction in which the figures fall steadily from `whole`, if they do, and add up to more.
    fn runs_from(&self, whole: f64) -> Option<Direction> {
        let sizes = self.numbers().map(Number::roughly).collect_vec();
        if self.options.cumulative == Some(Cumulative::No) || sizes.iter().sum::<f64>() <= whole {
            return None;
        }
        let starts = |size: Option<&f64>| size.is_some_and(|size| (size / whole - 1.0).abs() < 1e-9);
        match (starts(sizes.first()) && sizes.iter().rev().is_sorted(), starts(sizes.last()) && sizes.is_sorted()) {
            (true, false) => Some(Direction::AtLeast),
            (false, true) => Some(Direction::AtMost),
            _ => None,
        }
    }

    /// Which way the figures accumulate, if they do.
    fn direction(&self, unit: Option<Unit>) -> Result<Option<Direction>> {
        let ask = |cause: &str| {
            let fix = "give --cumulative at-least, --cumulative at-most or --cumulative no";
            Err(self.spot(0).error(cause, fix))
        };
        let sizes = || self.numbers().map(Number::roughly);
        match self.options.cumulative.or(self.heading().cumulative) {
            Some(Cumulative::No) => Ok(None),
            Some(Cumulative::AtLeast) => Ok(Some(Direction::AtLeast)),
            Some(Cumulative::AtMost) => Ok(Some(Direction::AtMost)),
            Some(Cumulative::Yes) => match sizes().next().partial_cmp(&sizes().last()) {
                Some(std::cmp::Ordering::Greater) => Ok(Some(Direction::AtLeast)),
                Some(std::cmp::Ordering::Equal) if self.figures.len() > 1 => ask("the figures neither rise nor fall"),
                _ => Ok(Some(Direction::AtMost)),
            },
            None if self.heading().strict => ask("the heading compares with each total, but leaves that total out"),
            None => {
                let Some(whole) = unit.and_then(Unit::size) else { return Ok(None) };
                let direction = self.runs_from(whole.into());
                let is_short =
                    |number: &Number| number.exponent >= -2 && !number.percent && number.denominator.is_none();
                if direction.is_some() && self.heading().role != Role::Chance && self.numbers().all(is_short) {
                    return ask("the figures read two ways: as weights, or as cumulative probabilities");
                }
                Ok(direction)
            }
        }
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
                let whole = rows[0].1.exact().filter(|_| !self.is_open());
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

    /// The note that a sum was left out, if it agrees with the figures.
    fn check_sum(&self, sum: &Sum, unit: Option<Unit>, is_cumulative: bool) -> Result<String> {
        let (place, word) = (self.listing.block.record_name(sum.figure), self.listing.block.record_word());
        let text = sum.figure.text();
        let (agrees, actual) = match (Number::parse(text, self.mark).or_else(|| Number::parse(text, None)), unit) {
            (None, _) => (true, String::new()),
            (Some(stated), None) => self.counts_add_up_to(&stated, sum.figure, is_cumulative),
            (Some(stated), Some(_)) => self.parts_add_up_to(&stated, is_cumulative),
        };
        let is_labelled = Heading::new(sum.label.text()).role != Role::Unfamiliar;
        if agrees && (is_labelled || !actual.is_empty()) {
            Ok(format!("The sum {word} ({place}) was left out."))
        } else if sum.may_be_a_note {
            Ok(format!("The note in {place} was left out."))
        } else if is_labelled {
            let cause = format!("the sum {word} says {}, but the {word}s add up to {actual}", sum.figure.quoted());
            Err(sum.figure.error(cause, format!("look for a {word} that is missing or mistyped, or remove the sum")))
        } else {
            Err(not_a_sum(sum, &actual, word))
        }
    }

    fn counts_add_up_to(&self, stated: &Number, spot: Spot, is_cumulative: bool) -> (bool, String) {
        let cells = self.figures.iter().map(cell).collect_vec();
        let max = cells.iter().map(|cell| cell.max.as_ref()).sum::<Option<BigUint>>().filter(|_| !self.is_open());
        let actual = Cell { min: cells.iter().map(|cell| &cell.min).sum(), max };
        // The sum may be the only figure large enough to have its thousands separated.
        let grouped = Number::parse(spot.text(), super::figure::marks(spot.text()).as_grouping());
        let readings = [Some(stated), grouped.as_ref()].into_iter().flatten();
        let fits = |ways: BigUint| actual.allows(&ways) || is_cumulative && cells.iter().any(|cell| cell.min == ways);
        let agrees =
            readings.filter(|number| number.is_count() && !number.negative).filter_map(Number::whole).any(fits);
        let at_least = if actual.exact().is_some() { "" } else { "at least " };
        (agrees, format!("{at_least}{}", crate::error::shortened(&actual.min.to_string(), 40)))
    }

    fn parts_add_up_to(&self, stated: &Number, is_cumulative: bool) -> (bool, String) {
        let is_rounded = |number: &&Number| number.denominator.is_none() && !number.digits.is_zero();
        let finest =
            self.numbers().filter(is_rounded).map(|number| number.exponent).sorted().nth(self.figures.len() / 2);
        let step = finest.or_else(|| self.numbers().filter(is_rounded).map(|number| number.exponent).max());
        let slack = step.map_or(0.0, |exponent| 10f64.powi(exponent) * self.figures.len() as f64 / 2.0);
        let actual: f64 = self.numbers().map(Number::roughly).sum();
        let has_gaps = self.is_open() || self.numbers().count() < self.figures.len();
        let near = |size: f64| (actual - size).abs() <= slack + size * 1e-9 || has_gaps && actual < size;
        let size = stated.roughly();
        let has_signs = self.numbers().any(|number| number.percent);
        let converted = if stated.percent {
            size / 100.0
        } else if has_signs {
            size * 100.0
        } else {
            size
        };
        let agrees = near(size) || near(converted) || is_cumulative && (size == 1.0 || size == 100.0);
        (agrees, format!("{}{}", (actual * 1e6).round() / 1e6, if has_signs { "%" } else { "" }))
    }
}

fn not_a_sum(sum: &Sum, actual: &str, word: &str) -> Error {
    let label = if sum.label.text().is_empty() { "an empty cell".to_owned() } else { sum.label.quoted() };
    let of_ways = if actual.is_empty() { String::new() } else { format!(", which is {actual}") };
    sum.label.error(
        format!("{label} is not a total, and {} is not the sum of the ways{of_ways}", sum.figure.quoted()),
        format!("correct the {word}, or remove it"),
    )
}

/// The ways that a figure allows, in a column of counts.
fn cell(figure: &Figure) -> Cell {
    match figure {
        Figure::Number(number) if number.exponent == 0 => Cell::exactly(number.digits.clone()),
        Figure::Number(number) => Cell::exactly(number.whole().unwrap_or_default()),
        Figure::Range(min, max) => Cell { min: min.clone(), max: max.clone() },
        Figure::Unknown => Cell::unknown(),
    }
}
