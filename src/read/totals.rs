//! The cells that hold totals, and the limits on them.

use super::block::Spot;
use super::figure::{Kind, Number, marks};
use super::options::Decimal;
use crate::error::{Error, IntoError, Result};
use crate::model::{check_span, limits};

pub(super) fn not_a_total(spot: Spot) -> Error {
    match spot.kind() {
        Kind::Empty => spot.error("the total is missing here", "fill it in, or remove the figures beside it"),
        Kind::Date => spot.error(format!("{} is a date, not a total", spot.quoted()), "type the total again"),
        _ => spot.error(
            format!("{} is not a total", spot.quoted()),
            "write one whole number here; a comment goes on a line that starts with `# note:`",
        ),
    }
}

/// A whole number with its sign, where thousands may be separated. One too large to hold is cut down.
pub(super) fn total_in(text: &str) -> Option<i64> {
    text.parse().ok().or_else(|| signed(text, None)).or_else(|| signed(text, marks(text).as_grouping()))
}

fn signed(text: &str, mark: Option<Decimal>) -> Option<i64> {
    let number = Number::parse(text, mark).filter(Number::is_count)?;
    let size = i64::try_from(number.whole()?).unwrap_or(i64::MAX);
    Some(if number.negative { -size } else { size })
}

pub(super) fn total(spot: Spot, mark: Option<Decimal>) -> Result<i64> {
    let total = spot.text().parse().ok().or_else(|| signed(spot.text(), mark)).ok_or_else(|| not_a_total(spot))?;
    if !(-limits::NUMBER..=limits::NUMBER).contains(&total) {
        let cause = format!("the total {} is past the limit of ±1,000,000,000", spot.quoted());
        return Err(spot.error(cause, "use smaller totals"));
    }
    Ok(total)
}

/// The lowest and highest totals so far.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Span(Option<(i64, i64)>);

impl Span {
    /// Gives a total back, unless it takes the span past the limit.
    pub(super) fn admit(&mut self, total: i64, spot: Spot) -> Result<i64> {
        let (lowest, highest) =
            self.0.map_or((total, total), |(lowest, highest)| (lowest.min(total), highest.max(total)));
        self.0 = Some((lowest, highest));
        check_span(lowest, highest).map(|()| total).map_err(|error| error.at(spot.row.place(spot.column)))
    }
}
