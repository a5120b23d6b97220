//! Whether `1,250` is a thousand and more or one and a quarter, told once for a whole column.

use itertools::Itertools;

use super::block::Spot;
use super::figure::{Kind, Marks, Number, marks};
use super::grid::Separator;
use super::options::Decimal;
use crate::error::Result;

pub(super) const NAME_THE_MARK: &str = "name the decimal mark, with --decimal point or --decimal comma";

/// What else is known of a column.
#[derive(Clone, Copy)]
pub(super) struct Context {
    /// The mark that `--decimal` gives.
    pub given: Option<Decimal>,
    pub separator: Separator,
    /// Whether the heading says that these are percentages or probabilities.
    pub is_chances: bool,
    /// Whether these are totals, which are whole.
    pub is_totals: bool,
}

/// The decimal mark for a column, or `None` if each of its figures shows its own.
pub(super) fn decimal_mark(spots: &[Spot], context: Context, notes: &mut Vec<String>) -> Result<Option<Decimal>> {
    let marked = spots.iter().filter(|spot| spot.kind().is_figure()).map(|&spot| (spot, marks(spot.text())));
    let doubtful = marked.clone().filter(|(_, marks)| marks.is_ambiguous()).collect_vec();
    let (Some(&(first, first_marks)), None) = (doubtful.first(), context.given) else { return Ok(context.given) };
    let shown = marked.filter(|(_, marks)| matches!(marks, Marks::Show(_))).filter_map(|(_, marks)| marks.as_decimal());
    let is_one_mark = doubtful.iter().all(|&(_, marks)| marks == first_marks);
    let decided = match (shown.dedup().at_most_one(), first_marks.as_decimal()) {
        (Ok(Some(mark)), _) => return Ok(Some(mark)),
        (Ok(None), Some(mark)) if is_one_mark => is_decimal(mark, spots, &doubtful, context).map(|yes| (mark, yes)),
        _ => None,
    };
    let thousands = first.text().replace(['.', ','], "");
    let decimal = first.text().replace(',', ".");
    let decimal = decimal.trim_end_matches('0').trim_end_matches('.');
    match decided {
        Some((mark, true)) => Ok(Some(mark)),
        Some((mark, false)) => {
            notes.push(format!("{} was read as {thousands}; --decimal says otherwise.", first.quoted()));
            Ok(Some(mark.other()))
        }
        None => {
            Err(first
                .error(format!("{} reads two ways: as {thousands} or as {decimal}", first.quoted()), NAME_THE_MARK))
        }
    }
}

/// Whether a mark that always stands before three digits is the decimal one, if anything tells.
fn is_decimal(mark: Decimal, spots: &[Spot], doubtful: &[(Spot, Marks)], context: Context) -> Option<bool> {
    if context.is_totals && doubtful.iter().any(|(spot, _)| !spot.text().ends_with("000")) {
        return Some(false);
    }
    let sum: f64 = spots.iter().filter_map(|spot| Number::parse(spot.text(), Some(mark))).map(|n| n.roughly()).sum();
    let is_point = mark == Decimal::Point;
    let is_percentages = (sum - 100.0).abs() <= 0.0005 * spots.len() as f64;
    if context.is_chances || is_percentages || is_point && context.separator == Separator::Workbook {
        return Some(true);
    }
    // Decimals are written to three places in every cell, or else lose the zeros at their ends.
    let unmarked = spots.iter().filter(|spot| spot.kind() == Kind::Whole && marks(spot.text()) == Marks::None);
    let largest = unmarked.filter_map(|spot| spot.text().parse::<u64>().ok()).max().unwrap_or(0);
    let keeps_zeros = doubtful.iter().any(|(spot, _)| spot.text().ends_with('0'));
    let is_english = context.separator == Separator::Comma;
    if largest >= 100 || largest > 0 && (keeps_zeros || is_english && !is_point) {
        return Some(false);
    }
    (is_english && is_point).then_some(true)
}
