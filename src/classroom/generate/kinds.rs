//! Making a puzzle of each kind from some dice, and proving that it has the promised answers.

use itertools::Itertools;
use num_bigint::BigUint;
use num_integer::Integer;
use num_traits::{One, Zero};

use super::draw::allowed_numbers;
use super::level::Level;
use super::plan::{PuzzleKind, Slot};
use super::random::Random;
use crate::budget::Budget;
use crate::error::Result;
use crate::model::{Ask, Cell, Combine, Outcome, Puzzle, Rules, Solution, Status, Table};
use crate::solve::{self, Listing, SearchOptions};

/// The most slide families that a `find-all` puzzle asks for.
const MOST_FAMILIES: u64 = 4;
/// A table shows every total that the rules allow if they are this few, so that its ends give nothing away.
const FULL_TABLE: i64 = 20;
/// A table shows its totals of no ways if it is this short.
const UNBROKEN_TABLE: i64 = 45;

/// A puzzle that is not yet proved.
pub(super) struct Draft {
    pub puzzle: Puzzle,
    /// The table of the dice that it was made from.
    pub source: Table,
}

/// Nothing if this table does not lend itself to the kind.
pub(super) fn draft((kind, level): Slot, table: &Table, rules: &Rules, random: &mut Random) -> Option<Draft> {
    let source = with_zeros(table, rules)?;
    let (lowest, highest) = source.extremes();
    let inner = source.rows().iter().filter(|row| (lowest..=highest).contains(&row.0)).cloned().collect_vec();
    let printed = match kind {
        PuzzleKind::Find | PuzzleKind::FindAll => source.clone(),
        PuzzleKind::Impossible => {
            let stride = if level > Some(Level::Easy) && rules.has_slides() {
                unseen_by_the_mean(rules)
            } else {
                BigUint::one()
            };
            with_a_way_moved(&source, &inner, &stride, random)?
        }
        PuzzleKind::Misprint => with_a_misprint(&source, &inner, level == Some(Level::Easy), random)?,
        PuzzleKind::Gaps => with_gaps(&source, &inner, if level == Some(Level::Hard) { 6 } else { 3 }, random)?,
    };
    Some(Draft { puzzle: Puzzle { ask: kind.ask(), ..Puzzle::plain(printed, rules.clone()) }, source })
}

fn with_zeros(table: &Table, rules: &Rules) -> Option<Table> {
    let with_rows = |totals: Vec<i64>| {
        Table::from_cells(totals.into_iter().map(|total| (total, table.cell(total).clone())).collect(), false).ok()
    };
    if rules.combine == Combine::Product {
        return every_product(rules).filter(|_| !rules.is_pack()).map_or_else(|| Some(table.clone()), with_rows);
    }
    // A pack makes few of the totals that it might, and its table would be mostly 0s.
    let allowed = rules.totals_allowed().filter(|(lowest, highest)| highest - lowest < FULL_TABLE && !rules.is_pack());
    let (lowest, highest) = allowed.unwrap_or(table.extremes());
    if highest - lowest >= UNBROKEN_TABLE.max(2 * table.rows().len() as i64) {
        return Some(table.clone());
    }
    with_rows((lowest..=highest).collect())
}

/// The products that the rules allow, if they are few enough for a full table. Those between are left out.
fn every_product(rules: &Rules) -> Option<Vec<i64>> {
    let numbers = allowed_numbers(rules.face_limits(), rules).take(FULL_TABLE as usize + 1).collect_vec();
    (0..rules.meeting()).try_fold(vec![1], |products, _| {
        let next = products.iter().cartesian_product(&numbers).map(|(&a, &b)| Combine::Product.of(a, b));
        Some(next.sorted().dedup().collect_vec()).filter(|next| next.len() <= FULL_TABLE as usize)
    })
}

/// A way that is moved by anything but a multiple of this spoils the mean, which settles the puzzle in one step.
fn unseen_by_the_mean(rules: &Rules) -> BigUint {
    let shares = |throws: BigUint| rules.stated_sides().fold(BigUint::ZERO, |gcd, sides| gcd.gcd(&(&throws / sides)));
    rules.ways().map_or_else(BigUint::one, shares)
}

/// The ways still add up, so the table looks like any other. Where no total is a whole stride away, a second way
/// is moved just as far back.
fn with_a_way_moved(table: &Table, rows: &[(i64, Cell)], stride: &BigUint, random: &mut Random) -> Option<Table> {
    let sources = rows.iter().filter(|row| row.1.must_occur()).map(|row| row.0).collect_vec();
    let from = *random.pick(&sources)?;
    let others = rows.iter().map(|row| row.0).filter(|&to| to != from).collect_vec();
    let in_stride = others.iter().filter(|to| (to.abs_diff(from) % stride).is_zero()).collect_vec();
    if let Some(&&to) = random.pick(&in_stride) {
        return moved(table, from, to);
    }
    let (to, second) = (*random.pick(&others)?, *random.pick(&sources)?);
    let back = Some(second + from - to).filter(|back| rows.iter().any(|row| row.0 == *back))?;
    moved(&moved(table, from, to)?, second, back)
}

fn moved(table: &Table, from: i64, to: i64) -> Option<Table> {
    let fewer = table.cell(from).must_occur().then(|| Cell::exactly(&table.cell(from).min - 1u32))?;
    table.with_cell(to, Cell::exactly(&table.cell(to).min + 1u32)).ok()?.with_cell(from, fewer).ok()
}

/// An easy misprint is too big by more than any other cell has, so that the sum of the ways alone finds it.
fn with_a_misprint(table: &Table, rows: &[(i64, Cell)], is_easy: bool, random: &mut Random) -> Option<Table> {
    let (total, cell) = random.pick(rows)?;
    let slip = BigUint::from(random.between(1, 3));
    let ways = if is_easy {
        &cell.min + slip + rows.iter().filter(|row| row.0 != *total).map(|row| &row.1.min).max()?
    } else if random.flip() && cell.min > slip {
        &cell.min - slip
    } else {
        &cell.min + slip
    };
    table.with_cell(*total, Cell::exactly(ways)).ok()
}

/// At least two cells are hidden, since the sum of the ways gives one away.
fn with_gaps(table: &Table, rows: &[(i64, Cell)], most: usize, random: &mut Random) -> Option<Table> {
    let hidden = random.between(2, (rows.len() / 3).clamp(2, most));
    let places = (rows.len() > hidden).then(|| random.subset(hidden, rows.len()))?;
    places.into_iter().try_fold(table.clone(), |table, place| table.with_cell(rows[place].0, Cell::unknown()).ok())
}

/// The puzzle that has the answers: for a misprint, the table as repaired.
pub(super) fn answered_puzzle(draft: &Draft) -> Puzzle {
    match draft.puzzle.ask {
        Ask::Repair => Puzzle::plain(draft.source.clone(), draft.puzzle.rules.clone()),
        _ => draft.puzzle.clone(),
    }
}

/// One solution from each slide family, if a search that finished shows that they are as the kind promises.
pub(super) fn answers(kind: PuzzleKind, draft: &Draft, budget: &Budget) -> Result<Option<Vec<Solution>>> {
    let limit = if kind == PuzzleKind::FindAll { 200 } else { 1 };
    let search = SearchOptions { limit: Some(limit), listing: Listing::All, ..SearchOptions::default() };
    let outcome = solve::solve(&answered_puzzle(draft), &search, budget)?;
    let is_as_promised = match kind {
        PuzzleKind::Find | PuzzleKind::Gaps | PuzzleKind::Misprint => outcome.status() == Status::Unique,
        PuzzleKind::FindAll => outcome.is_complete() && (2..=MOST_FAMILIES).contains(&outcome.family_count),
        PuzzleKind::Impossible => outcome.status() == Status::None && outcome.obstacle.is_none(),
    };
    Ok(is_as_promised.then(|| first_members(&outcome)))
}

pub(super) fn first_members(outcome: &Outcome) -> Vec<Solution> {
    outcome.families.iter().map(|family| family.first()).collect()
}

/// A die with one number on it makes a dull puzzle, unless it was given.
pub(crate) fn has_dull_die(set: &Solution, rules: &Rules) -> bool {
    let mut alike = set.dice().iter().filter(|die| die.width() == 0 && die.sides() > 1).dedup_with_count();
    alike.any(|(count, die)| count > rules.whole_dice().filter(|&known| known == die).count())
}

/// What a table has in common with its slides, and what its mirror image has.
pub(super) fn outlines(table: &Table) -> [Vec<(i64, Cell)>; 2] {
    let (lowest, highest) = table.extremes();
    let rows = || table.rows().iter().filter(|(_, cell)| cell.may_occur());
    [
        rows().map(|(total, cell)| (total - lowest, cell.clone())).collect(),
        rows().rev().map(|(total, cell)| (highest - total, cell.clone())).collect(),
    ]
}
