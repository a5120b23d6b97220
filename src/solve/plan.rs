//! Turning a puzzle into bounded tasks, or refusing one whose search cannot be bounded.

use num_bigint::BigUint;

use super::halt::Halt;
use super::reach::Reach;
use super::sizes::{self, Unlisted};
use super::task::Task;
use crate::budget::{Meter, Stop};
use crate::error::{IntoError, Result, SearchFault};
use crate::model::{Cell, Combine, Die, Puzzle, Table, limits};

/// The searches that together cover a puzzle: one for each choice of sides.
pub(super) struct Plan<'a> {
    pub puzzle: &'a Puzzle,
    /// The dice of which every face is known.
    pub given: Vec<Die>,
    choices: Vec<Vec<u32>>,
    lowest_total: i64,
    highest_total: i64,
    max_width: usize,
    numbers: Option<Vec<i64>>,
}

impl<'a> Plan<'a> {
    pub(super) fn new(puzzle: &'a Puzzle, meter: &mut Meter) -> Result<std::result::Result<Self, Stop>> {
        let rules = &puzzle.rules;
        let given: Vec<Die> = rules.whole_dice().cloned().collect();
        let Reach { totals: (lowest_total, highest_total), faces, numbers } = match Reach::of(puzzle, meter) {
            Ok(reach) => reach,
            Err(Halt::Stopped) => return Ok(Err(Stop::Time)),
            Err(Halt::Failed(error)) => return Err(error),
        };
        let between = |low: i64, high: i64| usize::try_from((high - low).max(0)).unwrap_or(usize::MAX);
        let by_faces = faces.bounds().map_or(usize::MAX, |(min, max)| between(min, max));
        // Only in a sum does every step from one face to another show in the totals.
        let by_totals = if rules.combine == Combine::Sum { between(lowest_total, highest_total) } else { usize::MAX };
        let max_width = by_totals.min(by_faces);
        let numbers_in_all = numbers.as_ref().map_or(max_width.saturating_add(1), Vec::len);
        let most_sides = u32::try_from(numbers_in_all).ok().filter(|_| rules.forbids_repeats());
        let choices = match sizes::choices(rules, &puzzle.table.all_ways(), most_sides, meter) {
            Ok(_) if lowest_total > highest_total => Vec::new(),
            Ok(choices) => choices,
            Err(Unlisted::Stopped(stop)) => return Ok(Err(stop)),
            Err(Unlisted::Unbounded) => {
                return Err(SearchFault::SidesUnbounded(rules.example_sides(&puzzle.table)).error());
            }
            Err(Unlisted::TooMany) => return Err(SearchFault::TooManySizes.error()),
            Err(Unlisted::PastLimit) => return Err(SearchFault::SidesPastLimit.error()),
        };
        if !rules.has_slides()
            && !rules.ordinary
            && choices.iter().any(|sides| rules.throw().ways(sides) > limits::WAYS.into())
        {
            return Err(SearchFault::TooManyWays.error());
        }
        Ok(Ok(Self { puzzle, given, choices, lowest_total, highest_total, max_width, numbers }))
    }

    pub(super) fn tasks<'b>(&'b self, table: &'b Table) -> impl Iterator<Item = Task<'b>> {
        self.choices.iter().map(move |all_sides| {
            let mut sides = all_sides.clone();
            for die in &self.given {
                if let Some(place) = sides.iter().position(|&sides| sides == die.sides()) {
                    sides.remove(place);
                }
            }
            Task {
                table,
                rules: &self.puzzle.rules,
                given: self.given.clone(),
                sides,
                lowest_total: self.lowest_total,
                highest_total: self.highest_total,
                max_width: self.max_width,
                numbers: self.numbers.as_deref(),
            }
        })
    }
}

/// The exact table that the product of the sides forces on one with ranges, if it forces one.
pub(super) fn forced_table(table: &Table, product: &BigUint) -> Option<Table> {
    let sum = table.sum();
    let loose = table.rows().iter().filter(|(_, cell)| cell.exact().is_none()).count();
    if !sum.allows(product) {
        return None;
    }
    let forced = |cell: &Cell| match &cell.max {
        _ if sum.min == *product || cell.exact().is_some() => Some(cell.min.clone()),
        Some(max) if sum.max.as_ref() == Some(product) => Some(max.clone()),
        _ => (loose == 1 && !table.is_open()).then(|| &cell.min + product - &sum.min),
    };
    let rows = table.rows().iter().map(|(total, cell)| Some((*total, Cell::exactly(forced(cell)?))));
    let forced = Table::from_cells(rows.collect::<Option<_>>()?, false).ok()?;
    (forced.sum().min == *product).then_some(forced)
}
