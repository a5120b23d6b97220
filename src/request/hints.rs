//! Trying the neighbours of a puzzle, to say why it has no solution and what a default hid.
//!
//! Each try has a small allowance of counted work, so the same hints appear on every run.

use itertools::Itertools;
use num_bigint::{BigInt, BigUint};
use num_traits::One;

use super::defaults::open_sides;
use crate::budget::Budget;
use crate::model::{FaceRange, Method, Outcome, Puzzle, Rules, Scale, Sides, Status};
use crate::poly::{self, Poly};
use crate::report::solved::{Hint, Reason};
use crate::solve::{self, Listing, Search};

const WORK: u64 = 1_500_000;
/// Past this span a try would seldom finish within its allowance, and only cost time.
const MOST_TOTALS: i64 = 150;
/// The most dice that a hint suggests.
const MOST_DICE: usize = 12;

/// The finished outcome of the same table under other rules, if that is quick to find.
fn under(puzzle: &Puzzle, rules: Rules, listing: Listing, budget: &Budget) -> Option<Outcome> {
    let search = Search { method: puzzle.table.is_exact().then_some(Method::Factor), limit: None, listing };
    let outcome = solve::solve(&Puzzle::plain(puzzle.table.clone(), rules), &search, &budget.limited_to(WORK));
    outcome.ok().filter(Outcome::is_complete)
}

fn is_small(puzzle: &Puzzle) -> bool {
    let (lowest, highest) = puzzle.table.extremes();
    highest - lowest <= MOST_TOTALS
}

pub(super) fn reason(puzzle: &Puzzle, outcome: &Outcome, budget: &Budget) -> Option<Reason> {
    if outcome.status() != Status::None || outcome.obstacle.is_some() || !is_small(puzzle) {
        return None;
    }
    let rules = &puzzle.rules;
    // Faces this low leave out no family, and put the lowest faces of its members close together.
    let level = puzzle.table.extremes().0.div_euclid(rules.dice() as i64);
    let loose =
        Rules { sides: rules.sides.clone(), faces: FaceRange { min: Some(level), max: None }, ..Rules::default() };
    let found = under(puzzle, loose, Listing::First(1), budget)?;
    let Some(example) = found.solutions().first().copied().cloned() else {
        return is_irreducible(puzzle, budget).then_some(Reason::Irreducible);
    };
    Some(Reason::RuledOut { sets: found.family_count, broken: rules.broken_by(&example)?, example })
}

fn is_irreducible(puzzle: &Puzzle, budget: &Budget) -> bool {
    let Some(ways) = puzzle.table.exact_ways() else { return false };
    let polynomial = Poly::new(ways.into_iter().map(BigInt::from).collect());
    poly::factor(&polynomial, &mut budget.limited_to(WORK).meter()).is_ok_and(|factors| {
        let copies =
            factors.cyclotomic.iter().map(|factor| factor.1).chain(factors.general.iter().map(|factor| factor.1));
        factors.content.is_one() && copies.sum::<u32>() == 1
    })
}

pub(super) fn hints(puzzle: &Puzzle, outcome: &Outcome, budget: &Budget) -> Vec<Hint> {
    if !outcome.is_complete() {
        return Vec::new();
    }
    let mut hints = Vec::new();
    if is_small(puzzle) && puzzle.misfit().is_none() {
        let neighbours = Neighbours { puzzle, outcome, budget };
        hints.extend(neighbours.usual_faces());
        hints.extend(neighbours.any_sides());
        hints.extend(neighbours.lower_faces());
        hints.extend(neighbours.more_dice());
    }
    if outcome.status() == Status::None {
        if puzzle.scale == Scale::Smallest {
            hints.push(Hint::OnlyScale(puzzle.table.sum().min));
        }
        hints.extend(super::nearest::repair_hint(puzzle, budget).map(Hint::Repair));
    }
    hints
}

struct Neighbours<'a> {
    puzzle: &'a Puzzle,
    outcome: &'a Outcome,
    budget: &'a Budget,
}

impl Neighbours<'_> {
    fn count(&self, change: impl FnOnce(&mut Rules)) -> Option<Outcome> {
        let mut rules = self.puzzle.rules.clone();
        change(&mut rules);
        under(self.puzzle, rules, Listing::Nothing, self.budget)
    }

    fn more_than_found(&self, other: Outcome) -> Option<BigUint> {
        (other.count > self.outcome.count).then(|| other.count - &self.outcome.count)
    }

    fn any_sides(&self) -> Option<Hint> {
        let Puzzle { rules, defaulted, .. } = self.puzzle;
        let open = open_sides(rules.dice(), &rules.known);
        if !(defaulted.sides_from_sum || defaulted.sides_from_like) || open == rules.sides {
            return None;
        }
        self.more_than_found(self.count(|rules| rules.sides = open)?).map(Hint::AnySides)
    }

    /// Lower faces always allow more slides, so they are mentioned only where they bring a new family.
    fn lower_faces(&self) -> Option<Hint> {
        let lowest = self.puzzle.rules.faces.min.filter(|_| self.puzzle.defaulted.faces)?;
        let faces = FaceRange { min: Some(lowest - 1), max: None };
        let other =
            self.count(|rules| rules.faces = faces).filter(|other| other.family_count > self.outcome.family_count)?;
        Some(Hint::LowerFaces(faces, self.more_than_found(other)?))
    }

    /// Books often take it for granted that faces run from 1 to the sides.
    fn usual_faces(&self) -> Option<Hint> {
        let Puzzle { rules, defaulted, .. } = self.puzzle;
        if !defaulted.faces || defaulted.sides_from_like || self.outcome.status() != Status::Several {
            return None;
        }
        let sides = rules.sides.iter().all_equal_value().ok()?.exactly()?;
        let faces = FaceRange { min: Some(1), max: Some(sides.into()) };
        let count = self.count(|rules| rules.faces = faces)?.count;
        (count != BigUint::ZERO && count < self.outcome.count).then_some(Hint::UsualFaces(faces, count))
    }

    /// Where the ways add up to a higher power, the table may be that of more dice.
    fn more_dice(&self) -> Option<Hint> {
        let Puzzle { rules, defaulted, table, .. } = self.puzzle;
        if !defaulted.dice || !defaulted.sides_from_sum || !rules.known.is_empty() {
            return None;
        }
        let sum = table.sum();
        let sum = sum.exact()?;
        (3..=MOST_DICE).find_map(|dice| {
            let sides = u32::try_from(sum.nth_root(dice as u32)).ok().filter(|&sides| sides > 1)?;
            (BigUint::from(sides).pow(dice as u32) == *sum).then_some(())?;
            let found = self.count(|rules| {
                rules.sides = vec![Sides::Exactly(sides); dice];
                if defaulted.faces {
                    rules.faces.min = Some(table.extremes().0.div_euclid(dice as i64).min(1));
                }
            })?;
            (found.count != BigUint::ZERO).then_some(Hint::Dice(dice, found.count))
        })
    }
}
