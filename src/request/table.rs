//! The `table` request.

use crate::budget::Budget;
use crate::error::{Error, Result, shortened};
use crate::model::{Die, Table};
use crate::read;
use crate::report::Report;
use crate::report::table::Totals;
use crate::report::words::number;

const GRID_CELLS: u64 = 1_000_000;

/// What [`table`] shows besides the table and its chart.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct TableOptions {
    /// Show the addition grid too. It needs exactly two dice.
    pub grid: bool,
}

/// The table of dice that are written in the usual notation, such as `2d6` or `d4+d{1,2,2,3}+1`.
///
/// ```
/// use undice::{Budget, Format, TableOptions};
///
/// let report = undice::table("2d2+1", &TableOptions::default(), &Budget::unlimited())?;
/// assert_eq!(report.render(Format::Csv)?, "total,ways\n3,1\n4,2\n5,1\n");
/// # Ok::<(), undice::Error>(())
/// ```
///
/// # Errors
/// If the dice cannot be read or are past a limit, or a grid is asked for and there are not two.
pub fn table(dice: &str, options: &TableOptions, budget: &Budget) -> Result<Report> {
    let notation = read::dice(dice)?;
    if options.grid {
        check_grid(&notation.dice).map_err(|error| error.in_source("--grid"))?;
    }
    let thrown = [notation.dice.as_slice(), &[Die::new([notation.modifier])?]].concat();
    Ok(Report::new(Totals {
        notation: shortened(dice.trim(), 60),
        table: Table::of_within(&thrown, budget)?.ok(),
        dice: notation.dice,
        modifier: notation.modifier,
        with_grid: options.grid,
    }))
}

fn check_grid(dice: &[Die]) -> Result<()> {
    let [down, across] = dice else {
        let cause = format!("an addition grid needs two dice, not {}", dice.len());
        return Err(Error::new(cause, "give two dice, or leave out --grid"));
    };
    let cells = u64::from(down.sides()) * u64::from(across.sides());
    if cells > GRID_CELLS {
        let cause = format!("the grid has {} cells, past the limit of {}", number(cells), number(GRID_CELLS));
        return Err(Error::new(cause, "leave out --grid"));
    }
    Ok(())
}
