//! A puzzle's solutions, with why there is none and what a default hid, found by trying its neighbours.
//!
//! Each try has a small allowance of counted work, so the same suggestions appear on every run.

use itertools::Itertools;
use num_bigint::{BigInt, BigUint};
use num_traits::One;

use super::defaults::open_sides;
use super::repairs::{self, SuggestedRepair, if_answered};
use super::solve::SolveOptions;
use crate::budget::Budget;
use crate::error::Result;
use crate::model::{Broken, Combine, FaceRange, Method, Outcome, Puzzle, Roll, Rules, Scale, Sides, Solution, Status};
use crate::poly::{self, Poly};
use crate::solve::{self, Listing, SearchOptions};

const WORK: u64 = 1_500_000;
/// Past this span a try would seldom finish within its allowance, and only cost time.
const MOST_TOTALS: i64 = 150;
/// So many solutions are looked at for a face below 1.
const MOST_EXAMINED: usize = 1000;
/// The most dice that are suggested.
const MOST_DICE: usize = 12;

/// The outcome of a puzzle, with what its [`Report`](crate::Report) says besides: the reason for a "none", and
/// the solutions that a default hid.
#[derive(Clone, Debug)]
pub struct Solved {
    pub(crate) puzzle: Puzzle,
    pub(crate) outcome: Outcome,
    pub(crate) count_only: bool,
    /// Whether every solution was asked for.
    pub(crate) lists_all: bool,
    pub(crate) reason: Option<Reason>,
    pub(crate) suggestions: Vec<Suggestion>,
    pub(crate) ordinary: Option<Roll>,
}

/// Why a finished search found nothing, where no obstacle shows it at a glance.
#[derive(Clone, Debug)]
pub(crate) enum Reason {
    /// Dice with these sides have the table, but each set breaks a rule, as this one does.
    RuledOut {
        /// How many families there are, if they were counted.
        sets: Option<u64>,
        example: Solution,
        broken: Broken,
    },
    Irreducible,
}

/// A change of rules or table that would change the answer.
#[derive(Clone, Debug)]
pub(crate) enum Suggestion {
    /// So many more solutions with any sides.
    AnySides(BigUint),
    /// So many solutions with this many dice.
    Dice(usize, BigUint),
    /// So many more solutions with lower faces, among them sets that are no slides of those found.
    LowerFaces(FaceRange, BigUint),
    /// Only so many of the solutions keep to the usual faces.
    UsualFaces(FaceRange, BigUint),
    /// A range with no floor lets in solutions that this one would not.
    Floor(FaceRange),
    /// The default floor cannot make this total, and these faces can.
    FloorTooHigh {
        total: i64,
        floor: i64,
        faces: FaceRange,
    },
    /// Proportions were tried at only this number of ways.
    OnlyScale(BigUint),
    Repair(SuggestedRepair),
    /// The table may be of real throws.
    Tallies,
}

impl Solved {
    /// Solves the puzzle, and then spends a few milliseconds on its neighbours.
    ///
    /// # Errors
    /// As [`Puzzle::solve`].
    pub fn new(puzzle: &Puzzle, options: &SolveOptions, budget: &Budget) -> Result<Self> {
        let (ordinary, outcome) = (puzzle.ordinary(budget), puzzle.solve(options, budget)?);
        puzzle.refuse_doubtful_none(outcome.status(), budget)?;
        let neighbours = Neighbours { puzzle, outcome: &outcome, budget };
        let (reason, suggestions) = (neighbours.reason()?, neighbours.suggestions()?);
        let (count_only, lists_all) = (options.count_only, !options.count_only && options.first.is_none());
        Ok(Self { puzzle: puzzle.clone(), outcome, count_only, lists_all, reason, suggestions, ordinary })
    }

    /// The one roll whose sums have just the proportions of the table, whatever the rules, if it is exact and has one.
    pub fn ordinary(&self) -> Option<&Roll> {
        self.ordinary.as_ref()
    }

    /// The puzzle that was solved.
    pub fn puzzle(&self) -> &Puzzle {
        &self.puzzle
    }

    /// What the search found.
    pub fn outcome(&self) -> &Outcome {
        &self.outcome
    }
}

struct Neighbours<'a> {
    puzzle: &'a Puzzle,
    outcome: &'a Outcome,
    budget: &'a Budget,
}

impl Neighbours<'_> {
    fn is_small(&self) -> bool {
        let (lowest, highest) = self.puzzle.table.extremes();
        highest - lowest <= MOST_TOTALS
    }

    /// The finished outcome of the same table under other rules, if that is quick to find.
    fn under(&self, rules: Rules, listing: Listing) -> Result<Option<Outcome>> {
        let table = self.puzzle.table.clone();
        let search = SearchOptions {
            method: (table.is_exact() && rules.has_slides()).then_some(Method::Factor),
            listing,
            ..SearchOptions::default()
        };
        let outcome = solve::solve(&Puzzle::plain(table, rules), &search, &self.budget.limited_to(WORK));
        Ok(if_answered(outcome)?.filter(Outcome::is_complete))
    }

    fn count(&self, change: impl FnOnce(&mut Rules)) -> Result<Option<Outcome>> {
        let mut rules = self.puzzle.rules.clone();
        change(&mut rules);
        self.under(rules, Listing::Nothing)
    }

    fn reason(&self) -> Result<Option<Reason>> {
        let Puzzle { table, rules, .. } = self.puzzle;
        if self.outcome.status() != Status::None
            || self.outcome.obstacle.is_some()
            || !self.is_small()
            || table.is_blank()
        {
            return Ok(None);
        }
        // Faces this low leave out no family, and put the lowest faces of its members close together.
        let min = rules.has_slides().then(|| table.extremes().0.div_euclid(rules.dice() as i64));
        let (sides, combine, draw) = (&rules.sides, rules.combine, rules.draw);
        let with = |faces| Rules { sides: sides.clone(), faces, combine, draw, ..Rules::default() };
        // Otherwise dice within the range make the better example, and they are all that the reason speaks of.
        let within = if rules.has_slides() { None } else { self.under(with(rules.faces), Listing::First(1))? };
        if let Some(example) = within.as_ref().and_then(|found| found.listed().next()) {
            return Ok(rules.broken_by(&example).map(|broken| Reason::RuledOut { sets: None, example, broken }));
        }
        Ok(self.under(with(FaceRange { min, max: None }), Listing::First(1))?.and_then(|found| {
            let Some(example) = found.each_solution().next() else {
                return (rules.has_slides() && is_irreducible(self.puzzle, self.budget)).then_some(Reason::Irreducible);
            };
            Some(Reason::RuledOut { sets: Some(found.family_count), broken: rules.broken_by(&example)?, example })
        }))
    }

    fn suggestions(&self) -> Result<Vec<Suggestion>> {
        if let Some(suggestion) = self.floor_too_high() {
            return Ok(vec![suggestion]);
        }
        let (puzzle, mut found) = (self.puzzle, vec![self.floor()?]);
        // Under other rules other solutions are best, so they are neither more nor fewer of these.
        let can_compare = puzzle.rules.objective().is_none() || self.outcome.status() == Status::None;
        if self.outcome.is_complete() && self.is_small() && puzzle.misfit().is_none() && can_compare {
            found.extend([self.usual_faces()?, self.any_sides()?, self.lower_faces()?, self.more_dice()?]);
        }
        if self.outcome.status() == Status::None {
            found.push((puzzle.scale == Scale::Smallest).then(|| Suggestion::OnlyScale(puzzle.table.sum().min)));
            let repair = repairs::suggest(puzzle, self.budget)?;
            let is_misprint = repair.as_ref().is_some_and(|it| it.repair.changes.len() == 1);
            found.push(repair.map(Suggestion::Repair));
            found.push((!is_misprint && puzzle.looks_like_tallies()).then_some(Suggestion::Tallies));
        }
        Ok(found.into_iter().flatten().collect())
    }

    fn more_than_found(&self, other: Option<Outcome>) -> Option<BigUint> {
        other.filter(|other| other.count > self.outcome.count).map(|other| other.count - &self.outcome.count)
    }

    /// Solutions that were counted but not listed are counted again from 1 up. If that is slow, they are suspected.
    fn floor(&self) -> Result<Option<Suggestion>> {
        let (outcome, Some(faces)) =
            (self.outcome, self.puzzle.rules.faces.floored().filter(|_| self.puzzle.rules.seats.is_empty()))
        else {
            return Ok(None);
        };
        let lets_in = outcome.listed().take(MOST_EXAMINED).any(|set| set.goes_below_one())
            || BigUint::from(outcome.length().min(MOST_EXAMINED)) < outcome.count
                && self.count(|rules| rules.faces = faces)?.is_none_or(|floored| floored.count < outcome.count);
        Ok(lets_in.then_some(Suggestion::Floor(faces)))
    }

    fn any_sides(&self) -> Result<Option<Suggestion>> {
        let Puzzle { rules, defaulted, .. } = self.puzzle;
        let open = open_sides(rules.dice(), &rules.known);
        if !(defaulted.sides_from_sum || defaulted.sides_from_like)
            || open == rules.sides
            || rules.is_pack()
            || !rules.seats.is_empty()
        {
            return Ok(None);
        }
        Ok(self.more_than_found(self.count(|rules| rules.sides = open)?).map(Suggestion::AnySides))
    }

    /// Lower faces always allow more slides, so they are mentioned only where they bring a new family.
    fn lower_faces(&self) -> Result<Option<Suggestion>> {
        let Some(lowest) = self.puzzle.rules.faces.min.filter(|_| self.puzzle.defaulted.faces) else { return Ok(None) };
        let faces = FaceRange { min: Some(lowest - 1), max: None };
        let other =
            self.count(|rules| rules.faces = faces)?.filter(|other| other.family_count > self.outcome.family_count);
        Ok(self.more_than_found(other).map(|more| Suggestion::LowerFaces(faces, more)))
    }

    /// Only a sum lowers the default floor to suit the table, so for any other a total may be out of its reach.
    fn floor_too_high(&self) -> Option<Suggestion> {
        let Puzzle { rules, defaulted, table, .. } = self.puzzle;
        let floor = rules.faces.min.filter(|_| defaulted.faces)?;
        let total = table.rows().iter().find(|(_, cell)| cell.must_occur())?.0;
        let min = match rules.combine {
            Combine::Product if total < 0 && floor >= 0 => None,
            Combine::Product if total == 0 && floor > 0 => Some(0),
            Combine::Max | Combine::Min if total < floor => Some(total),
            _ => return None,
        };
        Some(Suggestion::FloorTooHigh { total, floor, faces: FaceRange { min, max: None } })
    }

    /// Books often take it for granted that faces run from 1 to the sides.
    fn usual_faces(&self) -> Result<Option<Suggestion>> {
        let Puzzle { rules, defaulted, .. } = self.puzzle;
        let is_worth_trying = defaulted.faces
            && !defaulted.sides_from_like
            && !rules.is_pack()
            && self.outcome.status() == Status::Several;
        let (Ok(&Sides::Exactly(sides)), true) = (rules.sides.iter().all_equal_value(), is_worth_trying) else {
            return Ok(None);
        };
        let faces = FaceRange { min: Some(1), max: Some(sides.into()) };
        let count = self.count(|rules| rules.faces = faces)?.map(|other| other.count);
        let fewer = count.filter(|count| *count != BigUint::ZERO && *count < self.outcome.count);
        Ok(fewer.map(|count| Suggestion::UsualFaces(faces, count)))
    }

    /// Where the ways add up to a higher power, the table may be that of more dice.
    fn more_dice(&self) -> Result<Option<Suggestion>> {
        let Puzzle { rules, defaulted, table, .. } = self.puzzle;
        let (sum, is_open) = (table.sum(), defaulted.dice && defaulted.sides_from_sum && rules.known.is_empty());
        let is_open = is_open && !rules.is_pack() && rules.combine != Combine::Difference;
        let Some(sum) = sum.exact().filter(|_| is_open) else { return Ok(None) };
        for dice in 3..=MOST_DICE {
            let root = u32::try_from(sum.nth_root(dice as u32)).ok();
            let Some(sides) = root.filter(|&sides| sides > 1 && BigUint::from(sides).pow(dice as u32) == *sum) else {
                continue;
            };
            let found = self.count(|rules| {
                rules.sides = vec![Sides::Exactly(sides); dice];
                if defaulted.faces && rules.has_slides() {
                    rules.faces.min = Some(table.extremes().0.div_euclid(dice as i64).min(1));
                }
            })?;
            if let Some(found) = found.filter(|found| found.count != BigUint::ZERO) {
                return Ok(Some(Suggestion::Dice(dice, found.count)));
            }
        }
        Ok(None)
    }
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
