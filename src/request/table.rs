//! The table of some dice.

use super::options::Options;
use crate::budget::Budget;
use crate::error::{FitFault, IntoError, Result, TableFault, shortened};
use crate::fit::{self, Chances, Compared};
use crate::model::{Cell, Combine, Die, Keep, RuleOptions, Table, Throw, limits};
use crate::read::{self, Notation};

const GRID_CELLS: u64 = 1_000_000;

/// How the dice of [`Totals`] make a total, and what its report shows besides the table and its chart.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct TableOptions {
    /// Show the grid too. It needs exactly two dice, or two cards drawn.
    pub grid: bool,
    /// How the faces make a total. Where only some dice are kept, as in `4d6kh3`, all that count are added.
    pub combine: Combine,
    /// So many cards are drawn from the one die, which is a pack.
    pub draw: Option<u32>,
    /// In place of the ways, give the tallies of so many simulated throws.
    pub throws: Option<u64>,
    /// The same seed gives the same throws, within a release.
    pub seed: u64,
}

impl From<&Options> for TableOptions {
    /// Totals as a puzzle with these options makes them.
    fn from(options: &Options) -> Self {
        let Throw { combine, draw } = options.rules.throw();
        Self { combine, draw, ..Self::default() }
    }
}

/// Some dice, and the table of their totals.
#[derive(Clone, Debug)]
pub struct Totals {
    /// The dice as they were typed.
    pub(crate) notation: String,
    pub(crate) dice: Vec<Die>,
    pub(crate) modifier: i64,
    pub(crate) keeps: Vec<Keep>,
    pub(crate) throw: Throw,
    /// The way of combining that was asked for, if the dice were added in spite of it.
    pub(crate) overruled: Option<Combine>,
    pub(crate) table: Option<Table>,
    pub(crate) with_grid: bool,
    /// Where the table is of simulated throws: their seed, and each tally beside what is expected.
    pub(crate) simulated: Option<(u64, Vec<Compared>)>,
}

impl Totals {
    /// The totals of dice that are written in the usual notation, such as `2d6`, `4d6kh3` or `d4+d{1,2,2,3}+1`.
    ///
    /// # Errors
    /// If the dice cannot be read or are past a limit, do not suit the options, or a grid
    /// is asked for and there are not two.
    pub fn of(dice: &str, options: &TableOptions, budget: &Budget) -> Result<Self> {
        let notation = read::thrown(dice)?;
        if let Some(drawn) = options.draw {
            RuleOptions::default().set("draw", &drawn.to_string())?;
        }
        let throw = throw_of(&notation, Throw { combine: options.combine, draw: options.draw })?;
        if throw.draw != options.draw {
            return Err(TableFault::DrawFromSeveral.in_option("draw"));
        } else if let Some(fault) = grid_fault(&notation, throw).filter(|_| options.grid) {
            return Err(fault.in_option("grid"));
        } else if let Some(throws) = options.throws.filter(|throws| !(1..=limits::THROWS).contains(throws)) {
            return Err(if throws == 0 { FitFault::NoThrows } else { FitFault::TooManyThrows }.in_option("throws"));
        }
        let (mut table, mut simulated) = (table_of(&notation, throw, budget)?, None);
        if let Some((chances, throws)) = options.throws.and_then(|throws| Some((Chances::of(table.as_ref()?), throws)))
        {
            let tallies = fit::simulate(&chances, throws, options.seed)?;
            table = Some(Table::new(tallies.seen().map(|(bin, seen)| (bin.low, seen)))?);
            simulated = Some((options.seed, fit::compare(&tallies, &chances)));
        }
        Ok(Self {
            notation: shortened(dice.trim(), 60),
            table,
            simulated,
            dice: notation.dice,
            modifier: notation.modifier,
            keeps: notation.keeps,
            throw,
            overruled: Some(options.combine).filter(|&combine| combine != throw.combine),
            with_grid: options.grid,
        })
    }

    /// The dice, in the order in which they were written.
    pub fn dice(&self) -> &[Die] {
        &self.dice
    }

    /// The number that is added to every throw.
    pub fn added(&self) -> i64 {
        self.modifier
    }

    /// The table, or the tallies if throws were asked for, unless the budget ended first.
    pub fn table(&self) -> Option<&Table> {
        self.table.as_ref()
    }
}

/// As much of a throw as applies to these dice: only a lone die is a pack, and dice that are kept are added.
pub(super) fn throw_of(notation: &Notation, asked: Throw) -> Result<Throw> {
    let Notation { dice, modifier, keeps, takes_away } = notation;
    let throw =
        if keeps.is_empty() { Throw { draw: asked.draw.filter(|_| dice.len() == 1), ..asked } } else { Throw::SUM };
    let (is_sum, meeting) = (throw.combine == Combine::Sum, throw.draw.map_or(dice.len(), |drawn| drawn as usize));
    let leaves_a_part = |die: &Die| {
        let (_, bottom) = die.fraction()?;
        let is_whole = is_sum && throw.draw.is_some_and(|drawn| drawn.is_multiple_of(bottom));
        (!is_whole).then(|| TableFault::TotalsNotWhole(die.label(die.lowest()), bottom))
    };
    let fault = match throw.draw {
        _ if !is_sum && (*modifier != 0 || *takes_away) => {
            Some(TableFault::OnlyForSums { combine: throw.combine.name(), is_a_number: *modifier != 0 })
        }
        _ if throw.combine == Combine::Difference && meeting != 2 => {
            Some(TableFault::NoDifference(meeting, throw.draw.is_some()))
        }
        Some(drawn) if dice[0].sides() <= drawn => Some(TableFault::DrawFromTooFew { cards: dice[0].sides(), drawn }),
        _ => dice.iter().find_map(leaves_a_part),
    };
    fault.map_or(Ok(throw), |fault| Err(fault.error()))
}

/// The table under a throw that suits the dice, unless the budget ends first.
pub(super) fn table_of(notation: &Notation, throw: Throw, budget: &Budget) -> Result<Option<Table>> {
    if throw.is_sum_of_dice() {
        return Ok(Table::keeping(&notation.dice, &notation.keeps, notation.modifier, budget)?.ok());
    }
    let moved = |(total, ways): &(i64, Cell)| (total + notation.modifier, ways.clone());
    let table = Table::thrown(throw, &notation.dice, budget)?.ok();
    table.map(|table| Table::from_cells(table.rows().iter().map(moved).collect(), false)).transpose()
}

fn grid_fault(Notation { dice, keeps, .. }: &Notation, throw: Throw) -> Option<TableFault> {
    let (down, across) = match (throw.draw, dice.as_slice()) {
        _ if !keeps.is_empty() => return Some(TableFault::GridOfKept),
        (None, [down, across]) => (down, across),
        (Some(2), [pack]) => (pack, pack),
        (Some(drawn), _) => return Some(TableFault::GridOfOtherThanPairs(drawn)),
        (None, _) => return Some(TableFault::GridOfOtherThanTwo(dice.len())),
    };
    let cells = u64::from(down.sides()) * u64::from(across.sides());
    (cells > GRID_CELLS).then_some(TableFault::GridTooLarge { cells, most: GRID_CELLS })
}
