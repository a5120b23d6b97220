//! A column of fractions, decimals or percentages, with how far rounding may have moved each.

use itertools::Itertools;
use num_bigint::BigUint;
use num_integer::Integer;
use num_traits::{One, Zero};

use super::cells::is_number;
use super::column::Column;
use super::cumulative::{self, Direction};
use super::figure::{Figure, Number, power_of_ten};
use crate::error::{Error, IntoError, Place, Result, shortened};

/// The most bits in the common denominator of a column.
const DENOMINATOR_BITS: u64 = 8_000;
/// The digits past this many in a decimal are the noise of binary arithmetic.
const TRUSTED_DIGITS: i32 = 14;

/// What the figures are parts of.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Unit {
    One,
    Percent,
    /// Whatever they add up to.
    Sum,
}

impl Unit {
    pub(super) fn size(self) -> Option<u8> {
        match self {
            Self::One => Some(1),
            Self::Percent => Some(100),
            Self::Sum => None,
        }
    }
}

/// One figure. All three numbers are parts of [`Proportions::whole`].
#[derive(Clone, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Share {
    pub size: BigUint,
    /// How far rounding may have moved it, if it had as many digits as the rest and lost its last zeros.
    pub slack: BigUint,
    /// How far, going by its own digits.
    pub own_slack: BigUint,
}

impl Share {
    fn make_exact(&mut self) {
        (self.slack, self.own_slack) = Default::default();
    }
}

#[derive(Clone, Debug)]
pub(super) struct Part {
    pub total: i64,
    /// `None` for `?`.
    pub share: Option<Share>,
    pub written: String,
}

#[derive(Clone, Debug)]
pub(super) struct Proportions {
    /// Ascending. At least one may occur.
    pub parts: Vec<Part>,
    /// Never 0.
    pub whole: BigUint,
    pub direction: Option<Direction>,
    /// Whether a total with no row may have any ways.
    pub open: bool,
    /// What to call them: `percentages`, `fractions`, `probabilities` or `weights`.
    pub noun: &'static str,
    /// The first figure, for an error about them all.
    pub place: Place,
}

impl Proportions {
    pub(super) fn new(column: &Column, unit: Unit, direction: Option<Direction>) -> Result<Self> {
        if let Some(spot) = column.find(|figure| matches!(figure, Figure::Range(..))) {
            let cause = format!("{} is a range of ways, but the other figures are proportions", spot.quoted());
            return Err(spot.error(cause, "write ? here, or give every figure as a count"));
        }
        let first = column.spot(0);
        if column.find(|figure| *figure == Figure::Unknown || is_number(figure, |_| true)).is_none() {
            return Err(first.error("the table has no ways at all", "give at least one total a figure above 0"));
        }
        if let Some(direction) = direction {
            cumulative::check_order(column, direction)?;
        }
        let is_exact = unit != Unit::Percent && column.numbers().all(|n| n.denominator.is_some() || n.exponent >= 0);
        let digits = Digits::of(column, is_exact);
        let is_unrounded = column.listing.block.is_from_anydice() && digits.significant < 10;
        let denominator = digits.common_denominator(column)?;
        let part = |(entry, figure): (&super::listing::Entry, &Figure)| Part {
            total: entry.total,
            share: if let Figure::Number(number) = figure { Some(digits.share(number, &denominator)) } else { None },
            written: shortened(entry.ways.text(), 30),
        };
        let parts = column.listing.entries.iter().zip(&column.figures).map(part).collect_vec();
        let noun = match unit {
            Unit::Percent => "percentages",
            Unit::One if is_exact => "fractions",
            Unit::One => "probabilities",
            Unit::Sum => "weights",
        };
        let (open, place) = (column.is_open(), first.row.place(first.column));
        let mut read = Self { parts, whole: denominator * unit.size().unwrap_or(1), direction, open, noun, place };
        if unit == Unit::Sum || column.options.relative && !read.has_gaps() {
            if read.has_gaps() {
                let spot = column.find(|figure| *figure == Figure::Unknown).unwrap_or(first);
                let cause = "weights cannot be scaled while some are unknown";
                return Err(spot.error(cause, "give counts, fractions or percentages instead"));
            }
            read.whole = read.written_whole();
        }
        if is_unrounded && read.written_whole() == read.whole {
            read.parts.iter_mut().flat_map(|part| &mut part.share).for_each(Share::make_exact);
        }
        read.check_cumulative_whole(column)?;
        Ok(read)
    }

    pub(super) fn shares(&self) -> impl Iterator<Item = &Share> + Clone {
        self.parts.iter().flat_map(|part| &part.share)
    }

    pub(super) fn has_gaps(&self) -> bool {
        self.open || self.parts.iter().any(|part| part.share.is_none())
    }

    /// What the figures come to: their sum, or if they are cumulative the largest.
    pub(super) fn written_whole(&self) -> BigUint {
        let sizes = self.shares().map(|share| &share.size);
        if self.direction.is_some() { sizes.max().cloned().unwrap_or_default() } else { sizes.sum() }
    }

    /// Whether the figures come to the whole, as far as rounding and gaps let one tell.
    pub(super) fn are_complete(&self) -> bool {
        let (written, slack) = (self.written_whole(), self.shares().map(|share| &share.slack).sum::<BigUint>());
        written <= &self.whole + &slack && (self.has_gaps() || written + slack >= self.whole)
    }

    /// `the percentages add up to 97.2%`.
    pub(super) fn shortfall(&self) -> String {
        let tenths = (self.written_whole() * 2_000u32 + &self.whole) / (&self.whole * 2u8);
        let (percent, tenth) = tenths.div_rem(&10u8.into());
        format!("{} add up to {}.{tenth}% of the whole", self.noun, shortened(&percent.to_string(), 20))
    }

    fn check_cumulative_whole(&self, column: &Column) -> Result<()> {
        let Some(direction) = self.direction else { return Ok(()) };
        let index = if direction == Direction::AtLeast { 0 } else { self.parts.len() - 1 };
        let is_whole = |share: &Share| &share.size + &share.slack >= self.whole;
        let too_large = |part: &Part| part.share.as_ref().is_some_and(|share| share.size > &self.whole + &share.slack);
        let short = (!self.open && !self.parts[index].share.as_ref().is_none_or(is_whole)).then_some(index);
        match self.parts.iter().position(too_large).or(short) {
            Some(index) => Err(column.spot(index).error(
                format!(
                    "cumulative figures must reach 100% and stop there, but this is {}",
                    column.spot(index).quoted()
                ),
                "look for a missing row, or give --missing unknown or --cumulative no",
            )),
            None => Ok(()),
        }
    }

    pub(super) fn error(&self, cause: impl Into<String>, fix: &str) -> Error {
        Error::new(cause, fix).at(self.place.clone())
    }
}

/// How finely a column was rounded: to so many places, or to so many significant digits.
struct Digits {
    /// The power of ten of the last place.
    finest: i32,
    significant: i32,
    is_exact: bool,
}

impl Digits {
    fn of(column: &Column, is_exact: bool) -> Self {
        let decimals = column.numbers().filter(|number| number.denominator.is_none());
        let finest = decimals.clone().map(|number| number.exponent).min().unwrap_or(0).min(0);
        Self { finest, significant: decimals.map(|number| number.significant).max().unwrap_or(0), is_exact }
    }

    /// One over which every figure, and half of its last place, is a whole number.
    fn common_denominator(&self, column: &Column) -> Result<BigUint> {
        let mut common = power_of_ten(-self.finest) * 2u8;
        for (index, figure) in column.figures.iter().enumerate() {
            let Figure::Number(number) = figure else { continue };
            if let Some(below) = number.denominator.as_ref().filter(|&below| !common.is_multiple_of(below)) {
                common *= below / below.gcd(&(&common % below));
            }
            if common.bits().max(number.digits.bits()) > DENOMINATOR_BITS {
                let cause = "these proportions need more ways than any 100 dice have";
                return Err(column.spot(index).error(cause, "check the figures"));
            }
        }
        Ok(common)
    }

    fn share(&self, number: &Number, denominator: &BigUint) -> Share {
        let (above, below) = number.ratio();
        let size = above * denominator / below;
        if self.is_exact || number.denominator.is_some() {
            return Share { size, ..Share::default() };
        }
        let half_of = |place: i32| denominator * power_of_ten(place) / (power_of_ten(-place) * 2u8);
        if number.digits.is_zero() {
            return Share { size, slack: half_of(self.finest), own_slack: half_of(self.finest) };
        }
        let first_place = number.exponent + number.significant;
        let noise = first_place - TRUSTED_DIGITS;
        let place = self.finest.max(first_place - self.significant);
        // Where the last digits are noise, the figure may be out by a whole place.
        let slack = |place: i32| if place < noise { half_of(noise) * 2u8 } else { half_of(place) };
        let own_place = if number.digits.is_one() && number.exponent == 0 { place } else { number.exponent };
        Share { size, slack: slack(place), own_slack: slack(own_place) }
    }
}
