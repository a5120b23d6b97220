//! What a column's figures are: counts or parts of some whole, for each total or running on.

use itertools::Itertools;

use super::cells::is_number;
use super::column::Column;
use super::cumulative::Direction;
use super::figure::Number;
use super::grid::Separator;
use super::heading::{Heading, Role};
use super::options::Cumulative;
use super::proportions::Unit;
use crate::error::Result;

impl Column<'_> {
    /// What the figures are parts of, or `None` for counts.
    pub(super) fn unit(&self) -> Result<Option<Unit>> {
        if self.has_percent_signs() {
            return self.refuse_missing_sign().map(|()| Some(Unit::Percent));
        }
        let (is_whole, is_chance) = (self.numbers().all(Number::is_count), self.heading().role == Role::Chance);
        if is_whole && !is_chance {
            return Ok(self.options.relative.then_some(Unit::Sum));
        }
        let are_below_one = self.numbers().all(|number| number.roughly() <= 1.0);
        let has_fractions = self.numbers().any(|number| number.denominator.is_some());
        Ok(Some(if self.heading().percent {
            // A spreadsheet holds 25% as 0.25.
            let may_be_parts = !self.has_gaps() || self.listing.block.sheet.separator == Separator::Workbook;
            if are_below_one && may_be_parts && self.come_to(1.0) { Unit::One } else { Unit::Percent }
        } else if are_below_one && (has_fractions || is_chance && !is_whole || self.come_to(1.0)) {
            Unit::One
        } else if !has_fractions && self.come_to(100.0) && (!self.has_gaps() || is_chance && !is_whole) {
            Unit::Percent
        } else if self.options.relative {
            Unit::Sum
        } else if is_whole {
            return self.refuse_date_numbers().map(|()| None);
        } else {
            self.refuse_odd_one_out()?;
            Unit::Sum
        }))
    }

    /// Whether the figures add up to about `whole`, or run to it. With gaps they may fall short.
    fn come_to(&self, whole: f64) -> bool {
        let sizes = self.numbers().map(Number::roughly);
        let reached = if self.says_cumulative() { sizes.fold(0.0, f64::max) } else { sizes.sum() };
        // A misprint or a lost row should be reported, not scaled away as though these were weights.
        let leeway = match (self.numbers().all(Number::is_count), self.heading().role) {
            (true, _) => (self.figures.len() as f64 / 2.0).min(whole / 10.0),
            (false, Role::Chance) => whole / 2.0,
            (false, _) => whole / 10.0,
        };
        reached <= whole + leeway && (self.has_gaps() || reached >= whole - leeway) || self.runs_from(whole).is_some()
    }

    fn refuse_missing_sign(&self) -> Result<()> {
        match self.find(|figure| is_number(figure, |number| !number.percent)).filter(|_| !self.heading().percent) {
            Some(bare) => Err(bare.error(
                format!("{} has no percent sign, but other figures have", bare.quoted()),
                "write every figure in the same way",
            )),
            None => Ok(()),
        }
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
        match odd.filter(|_| self.heading().role == Role::Chance || fractions > 1) {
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

    /// Why figures that only rise or only fall may be cumulative, though they do not show it for certain.
    fn sign_of_running_sums(&self, whole: Option<f64>) -> Option<&'static str> {
        let sizes = self.numbers().map(Number::roughly).collect_vec();
        if sizes.is_sorted() == sizes.iter().rev().is_sorted() {
            None
        } else if !self.options.relative && whole.is_some_and(|whole| sizes.iter().sum::<f64>() > 1.25 * whole) {
            Some("the figures add up to far more than the whole, and may be cumulative")
        } else {
            let title = Heading::new(self.listing.block.title?);
            title.cumulative.map(|_| "the title suggests that the figures are cumulative, but their heading does not")
        }
    }

    /// Which way the figures accumulate, if they do.
    pub(super) fn direction(&self, unit: Option<Unit>) -> Result<Option<Direction>> {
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
                let whole = unit.and_then(Unit::size).map(f64::from);
                let direction = whole.and_then(|whole| self.runs_from(whole));
                if let Some(cause) = self.sign_of_running_sums(whole).filter(|_| direction.is_none()) {
                    return ask(cause);
                }
                let is_short =
                    |number: &Number| number.exponent >= -2 && !number.percent && number.denominator.is_none();
                if direction.is_some() && self.heading().role != Role::Chance && self.numbers().all(is_short) {
                    return ask("the figures read two ways: as weights, or as cumulative probabilities");
                }
                Ok(direction)
            }
        }
    }
}
