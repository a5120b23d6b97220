//! The faces along the top and the left of an addition grid, which are no totals.

use std::ops::Range;

use itertools::Itertools;

use super::block::Spot;
use super::grid::{Row, Sheet};
use super::totals::total_in;
use crate::error::Result;

/// The rows below the top margin, if these rows of numbers are an addition grid.
pub(super) fn addition_grid(sheet: &Sheet, rows: Range<usize>) -> Result<Option<Range<usize>>> {
    // A short top margin with a word in its corner passes for a header.
    for top in rows.start.saturating_sub(1)..=rows.start {
        let (faces, body) = (numbers(sheet.row(top)).collect_vec(), top + 1..rows.end);
        let body_rows = || body.clone().map(|index| sheet.row(index));
        let fits = |row: Row| !row.is_labelled() && numbers(row).count() == faces.len() + 1;
        if faces.len() < 2 || body.is_empty() || !body_rows().all(fits) {
            continue;
        }
        let mut slips = body_rows().flat_map(|row| wrong_sums(row, &faces));
        let Some(slip) = slips.next() else { return Ok(Some(body)) };
        if 2 * (1 + slips.count()) < faces.len() * body.len() {
            let cause = format!("this is an addition grid, but {} is not its row plus its column", slip.quoted());
            return Err(slip.error(cause, "correct it, or remove the faces along the top and the left"));
        }
    }
    Ok(None)
}

fn numbers(row: Row<'_>) -> impl Iterator<Item = (Spot<'_>, i64)> {
    row.cells().enumerate().filter_map(move |(column, text)| Some((Spot { row, column }, total_in(text)?)))
}

fn wrong_sums<'a>(row: Row<'a>, faces: &[(Spot, i64)]) -> Vec<Spot<'a>> {
    let mut cells = numbers(row);
    let Some((_, left)) = cells.next() else { return Vec::new() };
    let wrong = cells.zip(faces).filter(|((_, sum), (_, above))| left.checked_add(*above) != Some(*sum));
    wrong.map(|((spot, _), _)| spot).collect()
}
