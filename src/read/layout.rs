//! Whether a sheet runs down the page, runs sideways or is a list.

use itertools::Itertools;

use super::block::Spot;
use super::figure::Kind;
use super::grid::{Row, Sheet};
use super::heading::{Heading, Role, is_anydice_title, is_header, label};
use super::options::Layout;
use crate::error::Result;

/// How many rows are enough to tell the layout by.
pub(super) const SAMPLE_ROWS: usize = 50;

/// The layout that the headings show, or else the shape of the numbers. The sheet has a figure.
pub(super) fn detect(sheet: &Sheet) -> Result<Layout> {
    let wide =
        (0..sheet.rows().len()).filter(|&index| sheet.row(index).figures() > 1 && !is_anydice_title(sheet, index));
    let wide = wide.take(SAMPLE_ROWS).collect_vec();
    let rows = wide.iter().map(|&index| sheet.row(index)).collect_vec();
    let labelled = rows.iter().filter(|row| row.is_labelled()).count();
    let has_header = wide.iter().any(|&index| index > 0 && is_header(sheet.row(index - 1), sheet.row(index)));
    if has_sideways_labels(sheet) && labelled == rows.len() {
        return Ok(Layout::Sideways);
    }
    if is_list(sheet, &rows, has_header) {
        return Ok(Layout::List);
    }
    let width = rows.iter().map(|row| row.figures()).max().unwrap_or(0);
    let sideways = match rows.as_slice() {
        [] | [_] => width > 2 && !has_header,
        // The corner above the label of the ways may be empty.
        [_, second] if second.is_labelled() && width > 2 && !has_header => true,
        _ if 2 * labelled <= rows.len() && has_header => false,
        _ if 2 * labelled <= rows.len() => return by_shape(&rows, width),
        _ if has_repeated_label(&rows) => true,
        _ if has_header => width > rows.len().max(3),
        _ => width > rows.len() || rows.len() <= 3,
    };
    Ok(if sideways { Layout::Sideways } else { Layout::Down })
}

/// Whether a row labelled as totals stands next to one labelled as ways, and no other figures do.
fn has_sideways_labels(sheet: &Sheet) -> bool {
    let rows = sheet.rows().filter(|row| row.figures() > 0).take(SAMPLE_ROWS).collect_vec();
    let labels = rows.iter().map(|&row| label(row)).collect_vec();
    rows.iter().all(|row| row.is_labelled() || row.figures() == 1 && row.kinds().len() == 1)
        && labels.iter().any(|label| label.role == Role::Total)
        && labels.iter().any(Heading::names_ways)
}

fn has_repeated_label(rows: &[Row]) -> bool {
    rows.len() > 3 && rows[0].leading().1 == rows[2].leading().1 && rows[0].leading().1 != rows[1].leading().1
}

/// One column of numbers, or one row of three or more, with no heading that promises ways beside it.
fn is_list(sheet: &Sheet, wide: &[Row], has_header: bool) -> bool {
    let is_row = match wide {
        [] => false,
        [row] if row.figures() > 2 && !has_header => true,
        _ => return false,
    };
    let is_bare = |row: &Row| row.figures() > 0 && !row.is_labelled();
    let mut bare = sheet.rows().filter(is_bare).filter(|row| wide.iter().all(|wide| wide.line() != row.line()));
    let promises_ways = |row: Row| row.cells().skip(row.leading().0 + 1).any(|cell| Heading::new(cell).names_ways());
    let above = sheet.rows().take_while(|row| !is_bare(row)).last();
    if is_row {
        bare.next().is_none() && !sheet.rows().take(SAMPLE_ROWS).any(|row| row.figures() < 2 && label(row).names_ways())
    } else {
        bare.next().is_some() && !above.is_some_and(promises_ways)
    }
}

/// With no words to go by, totals run along the longer side, and are never fractions.
fn by_shape(rows: &[Row], width: usize) -> Result<Layout> {
    let has = |row: &Row, kind| row.kinds().contains(&kind);
    let sideways = if rows.iter().all(|row| has(row, Kind::Part)) {
        false
    } else if rows.len() <= 3 && rows.iter().any(|row| !has(row, Kind::Whole)) {
        true
    } else {
        if let ([first, second], 2) = (rows, width) {
            refuse_square(*first, *second)?;
        }
        width > rows.len()
    };
    Ok(if sideways { Layout::Sideways } else { Layout::Down })
}

/// Two rows of two numbers read down the page, unless the first row could as well be the totals.
fn refuse_square(first: Row, second: Row) -> Result<()> {
    let numbers = |row: Row| row.cells().filter_map(|cell| cell.parse::<i64>().ok().map(i128::from)).collect_tuple();
    let Some(((a, b), (c, d))) = numbers(first).zip(numbers(second)) else { return Ok(()) };
    if a >= b || b == c || b < 0 || c < 0 || c == a + 1 && b != a + 1 {
        return Ok(());
    }
    let cause = format!(
        "the table reads two ways: down the page (totals {a} and {c}, with ways {b} and {d}) or sideways \
         (totals {a} and {b}, with ways {c} and {d})"
    );
    let spot = Spot::leading(first);
    Err(spot.error(cause, "give --layout down or --layout sideways, or add the header total,ways"))
}
