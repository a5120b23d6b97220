//! The cells of a column of ways, read one by one, with a fix for each that cannot be.

use itertools::Itertools;
use num_traits::Zero;

use super::block::Spot;
use super::figure::{Figure, Kind, Number};
use super::grid::Separator;
use super::heading::Role;
use super::listing::{Entry, Listing};
use super::marks::{Context, decimal_mark};
use super::options::{Decimal, Missing, ReadOptions};
use super::scanner::MINUS_SIGNS;
use super::strays::short_row;
use crate::error::{Error, Result};

/// The figure for each entry, none of them negative, and the decimal mark that they were read with.
pub(super) fn figures(
    listing: &Listing,
    options: &ReadOptions,
    notes: &mut Vec<String>,
) -> Result<(Vec<Figure>, Option<Decimal>)> {
    let spots = listing.entries.iter().map(|entry| entry.ways).collect_vec();
    let (separator, is_chances) = (listing.block.sheet.separator, listing.heading.role == Role::Chance);
    let mark =
        decimal_mark(&spots, Context { given: options.decimal, separator, is_chances, is_totals: false }, notes)?;
    let empty = spots.iter().filter(|spot| is_empty(spot.text())).collect_vec();
    if let Some(spot) = empty.iter().find(|spot| spot.text().is_empty() && listing.block.sideways)
        && !separator.keeps_empty_cells()
    {
        return Err(short_row(**spot));
    }
    let figures = listing.entries.iter().map(|entry| figure(entry, mark, options.missing, separator)).try_collect()?;
    match (options.missing, empty.len()) {
        (Some(Missing::Unknown), _) => notes.push("Empty cells, and totals with no row, may have any ways.".into()),
        (Some(Missing::Zero), 1..) => notes.push("Empty cells were read as 0 ways.".into()),
        _ => {}
    }
    Ok((figures, mark))
}

/// Books print a dash for nothing, and for not known.
fn is_empty(text: &str) -> bool {
    text.trim_matches(MINUS_SIGNS).is_empty()
}

fn figure(entry: &Entry, mark: Option<Decimal>, missing: Option<Missing>, separator: Separator) -> Result<Figure> {
    let spot = entry.ways;
    if is_empty(spot.text()) {
        return match missing {
            Some(Missing::Zero) => Ok(Figure::Number(Number::default())),
            Some(Missing::Unknown) => Ok(Figure::Unknown),
            None => Err(spot.error(
                format!("the cell for total {} is empty, which could mean no ways or not known", entry.total),
                "write 0 or ? in it, or give --missing zero or --missing unknown",
            )),
        };
    }
    match Figure::parse(spot.text(), mark) {
        Some(Figure::Number(number)) if number.negative => Err(spot.error(
            format!("total {} has {} ways, and ways cannot be negative", entry.total, spot.quoted()),
            "write 0 or more",
        )),
        Some(Figure::Range(low, Some(high))) if low > high => {
            Err(spot.error(format!("the range {} runs backwards", spot.quoted()), "put the lower number first"))
        }
        Some(figure) => Ok(figure),
        None => Err(unreadable(spot, separator)),
    }
}

fn unreadable(spot: Spot, separator: Separator) -> Error {
    let (text, shown) = (spot.text(), spot.quoted());
    let is_digits = |text: &str| !text.is_empty() && text.trim().bytes().all(|byte| byte.is_ascii_digit());
    let range = text.split_once(MINUS_SIGNS).filter(|(low, high)| is_digits(low) && is_digits(high) && text.len() < 20);
    let (cause, fix) = match spot.kind() {
        Kind::Date => (
            format!("{shown} is a date, probably a fraction that a spreadsheet changed"),
            "format the column as text and type the fractions again, or give counts".to_owned(),
        ),
        Kind::Whole if is_digits(text) => {
            (format!("{shown} has more digits than the limit of 100,000"), "check the cell".to_owned())
        }
        Kind::Whole | Kind::Part => (
            format!("{shown} does not fit the decimal mark"),
            "check --decimal, and use one mark throughout".to_owned(),
        ),
        _ if text.starts_with('#') => (
            format!("{shown} is a spreadsheet's error, not a number of ways"),
            format!("mend the cell{}", if separator == Separator::Workbook { "" } else { " and save the file again" }),
        ),
        _ => (
            format!("{shown} is not a number of ways"),
            match range {
                Some((low, high)) => format!("write a range as {}..{}", low.trim(), high.trim()),
                None => "write a number such as 4, 1/9 or 11.1%, a range such as 2..5, or ? if it is not known".into(),
            },
        ),
    };
    spot.error(cause, fix)
}

/// Whether a figure is a number other than 0 that passes a test.
pub(super) fn is_number(figure: &Figure, test: impl Fn(&Number) -> bool) -> bool {
    matches!(figure, Figure::Number(number) if !number.digits.is_zero() && test(number))
}
