//! Tables that dice can make once a single cell is changed.

use std::collections::BTreeMap;
use std::ops::RangeInclusive;

use itertools::Itertools;
use num_bigint::{BigInt, BigUint};
use num_integer::Integer;
use num_traits::Zero;

use super::ranges::{keeps_to_table, reach};
use super::target::{needs_faces, needs_sides, refuse_objective, totals_of};
use crate::budget::{Budget, Stop};
use crate::error::Result;
use crate::model::{Cell, Combine, Extent, Natural, Outcome, Puzzle, Rules, Table, limits};
use crate::order::Ordered;
use crate::solve::{SearchOptions, solve};

/// A change to one cell, and every solution of the table that it makes.
#[derive(Clone, Debug)]
pub struct Repair {
    pub(crate) total: i64,
    pub(crate) ways: BigUint,
    pub(crate) outcome: Outcome,
}

impl Repair {
    /// The total whose cell is changed, and the ways that it should have.
    pub fn change(&self) -> (i64, Natural) {
        (self.total, Natural(self.ways.clone()))
    }

    /// The solutions of the changed table.
    pub fn outcome(&self) -> &Outcome {
        &self.outcome
    }
}

/// Every repair among [`cells_to_try`], ascending by total.
///
/// # Errors
/// As that; or if a changed table is a question that `solve` cannot take.
pub(crate) fn one_cell_repairs(puzzle: &Puzzle, budget: &Budget) -> Result<std::result::Result<Vec<Repair>, Stop>> {
    let mut repairs = Vec::new();
    Ok(try_cells(puzzle, cells_to_try(puzzle)?, &mut repairs, budget)?.map(|()| repairs))
}

/// The repairs near the table that the budget allows for, with those to a total that it has first.
pub(crate) fn likely_repairs(puzzle: &Puzzle, budget: &Budget) -> Result<Vec<Repair>> {
    let (totals, (least, most)) = (around(&puzzle.table), reach(&puzzle.rules));
    let cells = if puzzle.rules.has_slides() {
        cells_to_try(puzzle)?
    } else {
        let totals = *totals.start().max(&least.unwrap_or(i64::MIN))..=*totals.end().min(&most.unwrap_or(i64::MAX));
        cells_among(puzzle, totals)?
    };
    let (cells, mut repairs) =
        (cells.into_iter().ordered_by_key(|it| !puzzle.table.cell(it.0).must_occur()), Vec::new());
    try_cells(puzzle, cells.collect(), &mut repairs, budget).map(|_| repairs)
}

fn try_cells(
    puzzle: &Puzzle,
    cells: Vec<(i64, Cell)>,
    repairs: &mut Vec<Repair>,
    budget: &Budget,
) -> Result<std::result::Result<(), Stop>> {
    for (total, cell) in cells {
        let Some(outcome) = solve_with_cell(puzzle, total, cell, &SearchOptions::default(), budget)? else { continue };
        let finished = pay_for(&outcome, &puzzle.table, budget);
        match finished.and_then(|()| by_new_ways(total, outcome, &puzzle.rules, budget)) {
            Ok(found) => repairs.extend(found),
            Err(stop) => return Ok(Err(stop)),
        }
    }
    Ok(Ok(()))
}

/// The changes to one cell that could give a solution, ascending. Proportions that do not scale to whole
/// ways have none.
///
/// Where the faces leave the totals unbounded, those up to the table's own span beyond its end are
/// tried. Of dice that are added, only a set in which all but one show a single number could need more.
///
/// # Errors
/// If any sides are left open, there is an objective, or a throw of another kind could need more.
pub(crate) fn cells_to_try(puzzle: &Puzzle) -> Result<Vec<(i64, Cell)>> {
    let Puzzle { table, rules, .. } = puzzle;
    let (totals, (least, most)) = (around(table), reach(rules));
    let cells = cells_among(puzzle, least.unwrap_or(*totals.start())..=most.unwrap_or(*totals.end()))?;
    if puzzle.misfit().is_none() && keeps_to_table(rules) && may_lose_a_far_total(table, rules) {
        return Err(needs_faces(table, rules));
    }
    Ok(cells)
}

fn cells_among(puzzle: &Puzzle, totals: RangeInclusive<i64>) -> Result<Vec<(i64, Cell)>> {
    refuse_objective(&puzzle.rules)?;
    if puzzle.misfit().is_some() { Ok(Vec::new()) } else { changed_cells(&puzzle.table, &puzzle.rules, totals) }
}

/// The table's totals, and as many again on each side.
fn around(table: &Table) -> RangeInclusive<i64> {
    let (lowest, highest) = table.extremes();
    let margin = highest - lowest + 1;
    lowest - margin..=highest + margin
}

/// Whether the table could lack a total that is not [`around`] it, where no rule bounds the totals.
fn may_lose_a_far_total(table: &Table, rules: &Rules) -> bool {
    let (Some(sides), Some(ways), sum) = (rules.fixed_sides(), rules.ways(), table.sum().min) else { return false };
    if rules.has_slides() || table.is_open() || sum >= ways {
        return false;
    }
    let most_sides = sides.into_iter().max().unwrap_or(1);
    match (rules.combine, rules.draw) {
        // Two separate swaps of cards lead from an end total to three others, and it is two of them less the third. There
        // are no such swaps if only one card is left over, or all but one are alike.
        (Combine::Sum, Some(drawn)) => {
            most_sides == drawn + 1 || table.rows().iter().filter(|row| row.1.must_occur()).count() < 2
        }
        // A face past every other total is the total of each throw that it is part of.
        (Combine::Max | Combine::Min, drawn) => (&ways - sum) * most_sides >= ways * drawn.unwrap_or(1),
        _ => true,
    }
}

/// Fails if a solve did not finish. Otherwise counts the copying of its table, which a solve that ends at
/// once does not.
pub(super) fn pay_for(outcome: &Outcome, table: &Table, budget: &Budget) -> std::result::Result<(), Stop> {
    if outcome.extent == Extent::Unfinished {
        return Err(budget.check().err().unwrap_or(Stop::Work));
    }
    budget.meter().spend((1 << 16) + 200 * table.rows().len())
}

/// The outcome with one cell changed, unless that leaves no table within the limits, or plainly has no solution.
pub(super) fn solve_with_cell(
    puzzle: &Puzzle,
    total: i64,
    cell: Cell,
    search: &SearchOptions,
    budget: &Budget,
) -> Result<Option<Outcome>> {
    let Ok(table) = puzzle.table.with_cell(total, cell) else { return Ok(None) };
    if is_plainly_impossible(&table, total, &puzzle.rules) {
        return Ok(None);
    }
    solve(&Puzzle::plain(table, puzzle.rules.clone()), search, budget).map(Some)
}

/// Saves solving for most totals where there are very many.
fn is_plainly_impossible(table: &Table, total: i64, rules: &Rules) -> bool {
    let faces = rules.face_limits();
    match (rules.combine, rules.draw, rules.fixed_sides().as_deref()) {
        // Each card is in C(n − 1, K − 1) hands, and K times the sum of the cards is whole.
        (Combine::Sum, Some(drawn), Some(&[cards])) if table.is_exact() => {
            let hands = num_integer::binomial(BigInt::from(cards - 1), BigInt::from(drawn - 1));
            !(moment(table) * drawn).is_multiple_of(&hands)
        }
        (Combine::Product, Some(2), _) | (Combine::Product, None, Some([_, _]))
            if total != 0 && table.cell(total).must_occur() =>
        {
            let divisors = (1..=total.abs().isqrt()).filter(|divisor| total % divisor == 0);
            !divisors
                .flat_map(|divisor| [divisor, -divisor])
                .any(|face| faces.allows(face) && faces.allows(total / face))
        }
        _ => false,
    }
}

/// Σ total × ways.
fn moment(table: &Table) -> BigInt {
    table.rows().iter().map(|(total, cell)| BigInt::from(cell.min.clone()) * total).sum()
}

/// The changes that are worth solving, to the table's rows and to these other totals.
pub(super) fn changed_cells(table: &Table, rules: &Rules, totals: RangeInclusive<i64>) -> Result<Vec<(i64, Cell)>> {
    let sides = rules.fixed_sides().ok_or_else(|| needs_sides(rules, rules.example_sides(table)))?;
    let (Some(&(first, _)), Some(&(last, _))) = (table.rows().first(), table.rows().last()) else {
        return Ok(Vec::new());
    };
    let widest = limits::SPAN as i64 - 1;
    let within_limits = *totals.start().max(&(last - widest))..=*totals.end().min(&(first + widest));
    let totals = within_limits.merge(table.rows().iter().map(|row| row.0)).dedup();
    Ok(if table.is_exact() {
        changes_that_mend_the_sum(table, rules, &sides, totals)
    } else {
        totals.flat_map(|total| other_ways(table.cell(total)).map(move |cell| (total, cell))).collect()
    })
}

/// The wrong sum gives the size of the error, and for dice that are added the mean rules out most places for it: a die with n
/// sides has a mean that is a whole number of n-ths, so Σ total × ways is a multiple of the product of
/// the sides divided by their lowest common multiple.
fn changes_that_mend_the_sum(
    table: &Table,
    rules: &Rules,
    sides: &[u32],
    totals: impl Iterator<Item = i64>,
) -> Vec<(i64, Cell)> {
    let product = BigInt::from(rules.throw().ways(sides));
    let modulus = &product / sides.iter().fold(BigInt::from(1), |multiple, &sides| multiple.lcm(&sides.into()));
    let error = product - BigInt::from(table.sum().min);
    if error.is_zero() {
        return Vec::new();
    }
    let moment = moment(table);
    let mended = |total: i64| (BigInt::from(table.cell(total).min.clone()) + &error).to_biguint();
    totals
        .filter(|total| !rules.has_slides() || (&moment + &error * total).is_multiple_of(&modulus))
        .filter_map(|total| Some((total, Cell::exactly(mended(total)?))))
        .collect()
}

/// The ranges below and above a cell.
fn other_ways(cell: &Cell) -> impl Iterator<Item = Cell> + use<> {
    let below = cell.must_occur().then(|| Cell { min: BigUint::ZERO, max: Some(&cell.min - 1u32) });
    below.into_iter().chain(cell.max.as_ref().map(|max| Cell { min: max + 1u32, max: None }))
}

/// Sorts solutions by the ways that they give this total. Only a table with gaps can have several.
fn by_new_ways(
    total: i64,
    mut outcome: Outcome,
    rules: &Rules,
    budget: &Budget,
) -> std::result::Result<Vec<Repair>, Stop> {
    let mut groups: BTreeMap<BigUint, Vec<_>> = BTreeMap::new();
    let mut meter = budget.meter();
    for family in std::mem::take(&mut outcome.families) {
        let made = totals_of(&rules.family_of(&family.first()), rules.throw(), &mut meter)?;
        let ways = made.into_iter().find(|row| row.0 == total).map(|row| row.1);
        groups.entry(ways.unwrap_or_default()).or_default().push(family);
    }
    let repairs = groups.into_iter().map(|(ways, families)| {
        let (family_count, count) = (families.len() as u64, families.iter().map(|family| &family.count).sum());
        Repair { total, ways, outcome: Outcome { families, family_count, count, ..outcome.clone() } }
    });
    Ok(repairs.collect())
}
