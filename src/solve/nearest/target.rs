//! What `nearest` aims at, and how far a set of dice is from it.
//!
//! Searches steer by floating-point shares of all the throws. Every distance that is reported, or that
//! decides a tie, is exact.

use std::ops::RangeInclusive;

use itertools::Itertools;
use num_bigint::{BigInt, BigUint};
use num_integer::Integer;
use num_rational::{BigRational, Ratio};
use num_traits::{One, ToPrimitive, Zero};

use super::ranges::reach;
use crate::budget::{Meter, Stop};
use crate::error::{Error, IntoError, Result, SearchFault};
use crate::model::{
    Cell, Combine, FaceRange, Made, Obstacle, Puzzle, Rule, Rules, Shapes, Table, Throw, limits, ways_of,
};

/// Far more than the rounding error in any sum of shares, so that pruning never loses a tie.
pub(super) const TOLERANCE: f64 = 1e-9;

/// A total whose ways are not as wanted.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Change {
    pub total: i64,
    /// In parts of a way: see [`Target::parts`].
    pub wanted: Cell,
    pub ways: BigUint,
}

pub(super) struct Target {
    /// The wanted ways, times `parts`.
    pub table: Table,
    /// The parts into which each way is cut, so that tallies scale exactly. It is 1 for whole ways.
    pub parts: BigUint,
    /// The totals that the dice may have.
    pub totals: RangeInclusive<i64>,
    /// All the ways, times `parts`.
    whole: BigUint,
    /// The distance that no dice can avoid: from totals out of reach, and cells above the product.
    unavoidable: BigUint,
    /// The least and most share wanted for each of `totals`.
    pub shares: Vec<(f64, f64)>,
}

impl Target {
    pub(super) fn new(puzzle: &Puzzle) -> Result<Self> {
        refuse_objective(&puzzle.rules)?;
        let product = puzzle.rules.ways().filter(|_| !puzzle.defaulted.sides_from_sum).ok_or_else(|| {
            let Puzzle { rules, table, .. } = puzzle;
            needs_sides(
                rules,
                if puzzle.is_of_probabilities() {
                    rules.example_sides_for_shares(table)
                } else {
                    rules.example_sides(table)
                },
            )
        })?;
        let (table, parts) = wanted_ways(puzzle, &product)?;
        let totals = allowed_totals(&table, &puzzle.rules)?;
        let whole = product * &parts;
        let excess = |(total, cell): &(i64, Cell)| {
            if totals.contains(total) { &cell.min - (&cell.min).min(&whole) } else { cell.min.clone() }
        };
        let unavoidable = table.rows().iter().map(excess).sum();
        let share = |ways: &BigUint| ratio(ways.min(&whole), &whole);
        let cells = totals.clone().map(|total| table.cell(total));
        let shares = cells.map(|cell| (share(&cell.min), cell.max.as_ref().map_or(1.0, share))).collect();
        Ok(Self { table, parts, totals, whole, unavoidable, shares })
    }

    /// No dice are closer than this, going only by what the ways add up to.
    pub(super) fn least_distance(&self) -> BigUint {
        let cells = || self.totals.clone().map(|total| self.table.cell(total));
        let min = cells().map(|cell| (&cell.min).min(&self.whole)).sum();
        let max = cells().map(|cell| cell.max.as_ref()).sum();
        miss(&Cell { min, max }, &self.whole) + &self.unavoidable
    }

    /// A distance as the searches measure it.
    pub(super) fn as_share(&self, distance: &BigUint) -> f64 {
        ratio(&(distance - (&self.unavoidable).min(distance)), &self.whole)
    }

    /// All the ways, roughly.
    pub(super) fn throws(&self) -> f64 {
        ratio(&self.whole, &self.parts)
    }

    /// The distance of dice that make these totals, in parts of a way, and the cells that make it up.
    pub(super) fn compare(&self, made: Made, meter: &mut Meter) -> std::result::Result<(BigUint, Vec<Change>), Stop> {
        meter.spend(100 * (made.len() + self.table.rows().len()))?;
        let rows = self.table.rows().iter().map(|row| (row.0, BigUint::ZERO));
        let (mut distance, mut changes) = (BigUint::ZERO, Vec::new());
        for (total, ways) in made.into_iter().merge_by(rows, |a, b| a.0 <= b.0).dedup_by(|a, b| a.0 == b.0) {
            let wanted = self.table.cell(total);
            let miss = miss(wanted, &(&ways * &self.parts));
            if !miss.is_zero() {
                distance += miss;
                changes.push(Change { total, wanted: wanted.clone(), ways });
            }
        }
        Ok((distance, changes))
    }

    /// The totals of a set, unless some are not allowed.
    pub(super) fn made_by(
        &self,
        set: &Shapes,
        throw: Throw,
        meter: &mut Meter,
    ) -> std::result::Result<Option<Made>, Stop> {
        let widths = || set.dice.iter().map(|die| die.width() as i64).sum::<i64>();
        let highest = if throw.is_sum_of_dice() { set.lowest_total + widths() } else { throw.reach(&set.dice).1 };
        let is_allowed = |made: &Made| made.first().is_some_and(|row| self.totals.contains(&row.0));
        Ok(self.totals.contains(&highest).then(|| totals_of(set, throw, meter)).transpose()?.filter(is_allowed))
    }

    /// The distance of dice whose every total is 0.
    pub(super) fn distance_of_zeros(&self, meter: &mut Meter) -> std::result::Result<BigUint, Stop> {
        Ok(self.compare(vec![(0, &self.whole / &self.parts)], meter)?.0)
    }

    /// The table in whole ways once these changes, which are ascending, are made.
    pub(super) fn changed(&self, changes: &[Change]) -> Table {
        let whole =
            |cell: &Cell| Cell { min: &cell.min / &self.parts, max: cell.max.as_ref().map(|max| max / &self.parts) };
        let changed = changes.iter().map(|change| (change.total, Cell::exactly(change.ways.clone())));
        let others = self.table.rows().iter().map(|(total, cell)| (*total, whole(cell)));
        let rows = changed.merge_by(others, |a, b| a.0 <= b.0).dedup_by(|a, b| a.0 == b.0);
        self.table.with_rows(rows.collect())
    }

    /// The table with a row for each allowed total and no others, if its ways are whole.
    pub(super) fn closed_table(&self) -> Option<Table> {
        let rows = self.totals.clone().map(|total| (total, self.table.cell(total).clone()));
        self.parts.is_one().then(|| Table::from_cells(rows.collect(), false).ok()).flatten()
    }
}

/// The totals of a family.
pub(super) fn totals_of(set: &Shapes, throw: Throw, meter: &mut Meter) -> std::result::Result<Made, Stop> {
    if throw.is_sum_of_dice() {
        Ok((set.lowest_total..).zip(ways_of(&set.dice, meter)?).collect())
    } else {
        throw.totals(&set.dice, meter)
    }
}

/// How far a share lies outside the range that is wanted.
#[inline]
pub(super) fn share_miss((min, max): (f64, f64), share: f64) -> f64 {
    (min - share).max(share - max).max(0.0)
}

fn miss(cell: &Cell, ways: &BigUint) -> BigUint {
    match &cell.max {
        _ if *ways < cell.min => &cell.min - ways,
        Some(max) if ways > max => ways - max,
        _ => BigUint::ZERO,
    }
}

fn ratio(part: &BigUint, whole: &BigUint) -> f64 {
    let ratio = Ratio::new_raw(BigInt::from(part.clone()), BigInt::from(whole.clone()));
    ratio.to_f64().unwrap_or(f64::INFINITY)
}

/// The table and the parts of a way that it counts in. Proportions that do not scale to whole ways are
/// kept exactly, not rounded.
fn wanted_ways(puzzle: &Puzzle, product: &BigUint) -> Result<(Table, BigUint)> {
    match (puzzle.misfit(), &puzzle.shares) {
        (Some(_), Some(shares)) => {
            let product = BigRational::from(BigInt::from(product.clone()));
            let ways = shares.iter().map(|(total, share)| (*total, share * &product)).collect_vec();
            let parts = ways.iter().fold(BigInt::one(), |parts, (_, ways)| parts.lcm(ways.denom()));
            let in_parts = |ways: BigRational| Cell::exactly((ways * &parts).to_integer().into_parts().1);
            let rows = ways.into_iter().map(|(total, ways)| (total, in_parts(ways))).collect();
            Ok((Table::from_cells(rows, false)?, parts.into_parts().1))
        }
        (Some(Obstacle::Indivisible { .. }), None) => Err(SearchFault::NearestToGappedProportions.error()),
        _ => Ok((puzzle.table.clone(), BigUint::one())),
    }
}

pub(super) fn needs_sides(rules: &Rules, example: String) -> Error {
    let ask = if rules.is_pack() { SearchFault::NearestNeedsCards } else { SearchFault::NearestNeedsSides };
    ask(example).error()
}

/// Asks for bounds on the faces, with an example that keeps none that is too far out.
pub(super) fn needs_faces(table: &Table, rules: &Rules) -> Error {
    let is_near = |faces: &FaceRange| faces.bounds().is_some_and(|(min, max)| max - min < limits::SPAN as i64);
    let afresh = || Rules { faces: FaceRange::default(), ..rules.clone() }.example_faces(table);
    let faces = Some(rules.example_faces(table)).filter(is_near).unwrap_or_else(afresh);
    SearchFault::NearestNeedsFaces(faces.to_string()).error()
}

/// The same where even a whole table would leave them unbounded, if that is why.
pub(super) fn adrift(table: &Table, rules: &Rules) -> Error {
    let FaceRange { min, max } = rules.face_limits();
    let is_open = match rules.combine {
        Combine::Sum => false,
        Combine::Max => min.is_none(),
        Combine::Min => max.is_none(),
        Combine::Difference | Combine::Product => min.is_none() || max.is_none(),
    };
    let (combine, faces) = (rules.combine.name(), rules.example_faces(table).to_string());
    if is_open { SearchFault::FacesAdrift { combine, faces }.error() } else { needs_faces(table, rules) }
}

/// Which of several tables' solutions are best is not a question that the rules answer.
pub(super) fn refuse_objective(rules: &Rules) -> Result<()> {
    let given = [Rule::Minimise, Rule::Maximise].into_iter().find(|&rule| rules.has(rule));
    given.map_or(Ok(()), |rule| Err(SearchFault::NearestWithObjective(rule.name()).error()))
}

fn allowed_totals(table: &Table, rules: &Rules) -> Result<RangeInclusive<i64>> {
    let (least, most) = reach(rules);
    let Some((lowest, highest)) = least.zip(most) else {
        // A clue may be about totals that have no row, and is never a bound.
        if table.is_blank() || table.is_open() && !rules.clue.is_empty() {
            return Err(needs_faces(table, rules));
        }
        let (first, last) = (table.rows()[0].0, table.rows()[table.rows().len() - 1].0);
        return Ok(least.map_or(first, |least| least.max(first))..=most.map_or(last, |most| most.min(last)));
    };
    if highest - lowest >= limits::SPAN as i64 || highest.max(-lowest) > limits::NUMBER && !rules.has_slides() {
        return Err(SearchFault::NearestTooWide { lowest, highest }.error());
    }
    Ok(lowest..=highest)
}
