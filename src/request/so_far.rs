//! A pupil's own attempt, and how it stands against the table.

use itertools::Itertools;
use num_bigint::BigUint;

use crate::budget::Budget;
use crate::classroom::answer::Reading;
use crate::classroom::attempt;
use crate::classroom::judge::Judge;
use crate::error::{Activity, IntoError, Result, SearchFault};
use crate::model::{
    Broken, Cell, Die, Extent, Known, Outcome, Puzzle, Rule, Rules, Sides, Solution, Table, each_fits_its_own_die,
    each_has_its_own,
};
use crate::order::order_by_key;
use crate::proof::{self, Argued};

/// The most solutions, and the most dice in one, that an attempt is compared with.
const MOST_COMPARED: usize = 200;
const MOST_DICE: usize = 5;

pub(crate) struct Attempt {
    /// In the order of their letters.
    pub dice: Vec<Known>,
    pub standing: Standing,
    /// If it cannot be finished, and the puzzle has a solution.
    pub mended: Option<Mended>,
}

/// The fewest faces to take back, and the argument from those that are kept.
pub(crate) struct Mended {
    /// Each is a die's place, a number, and how many of that number.
    pub dropped: Vec<(usize, i64, u32)>,
    /// Nothing if no face is kept.
    pub onwards: Option<Box<Argued>>,
}

pub(crate) enum Standing {
    Solved,
    /// Some solution has its faces. This is the argument from them.
    Open(Box<Argued>),
    /// Under an objective, some best solution has its faces, or none has. Only the search shows which.
    AmongTheBest,
    NotAmongTheBest,
    /// It has too many dice, or a die with the wrong number of faces.
    Misshapen,
    Breaks(Broken),
    /// The lowest total for which its faces make too many ways or, if none is missing, too few.
    Clash {
        total: i64,
        ways: BigUint,
    },
    /// No solution has its faces, for this less direct reason.
    DeadEnd(Box<Argued>),
}

impl Puzzle {
    /// The dice of an attempt, typed as an answer would be.
    pub(crate) fn read_attempt(&self, typed: &str, budget: &Budget) -> Result<Vec<Known>> {
        let unread = || {
            let sides = self.rules.sides.iter().map(|sides| sides.exactly()).collect();
            SearchFault::UnreadAttempt { typed: typed.to_owned(), sides, is_pack: self.rules.is_pack() }.error()
        };
        let Some(Reading::Given(given)) = Judge::new(self, budget).judge(&[typed]).reading else {
            return Err(unread());
        };
        let whole = |die: &Die| Known { faces: Some(die.clone()), unknown: 0 };
        let sets = given.sets.iter().map(|set| set.dice().iter().map(whole).collect());
        let mut dice = sets.chain(given.attempts).exactly_one().map_err(|_| unread())?;
        order_by_key(&mut dice, Known::sides);
        Ok(dice)
    }
}

impl Attempt {
    /// `whole` is the argument for the puzzle itself.
    pub(crate) fn of(whole: &Argued, dice: Vec<Known>, budget: &Budget) -> Result<Self> {
        let puzzle = &whole.puzzle;
        let standing = match at_a_glance(puzzle, &dice, budget)? {
            Some(standing) => standing,
            None if whole.outcome.best.is_some() => among_the_best(whole, &dice)?,
            None => by_argument(puzzle, &dice, budget)?,
        };
        let mut attempt = Self { dice, standing, mended: None };
        let dropped = faces_to_drop(&attempt.dice, whole.concluded()).filter(|_| !attempt.can_be_finished());
        if let Some(dropped) = dropped.filter(|dropped| !dropped.is_empty()) {
            let kept = without(&attempt.dice, &dropped);
            let can_be_argued = whole.outcome.best.is_none() && kept.iter().any(|die| die.faces.is_some());
            let standing = can_be_argued.then(|| by_argument(puzzle, &kept, budget));
            let onwards = if let Some(Standing::Open(argued)) = standing.transpose()? { Some(argued) } else { None };
            attempt.mended = Some(Mended { dropped, onwards });
        }
        Ok(attempt)
    }

    pub(crate) fn can_be_finished(&self) -> bool {
        matches!(self.standing, Standing::Solved | Standing::Open(_) | Standing::AmongTheBest)
    }
}

/// The fewest faces, each with its die, without which some listed solution has all the others.
fn faces_to_drop(dice: &[Known], outcome: &Outcome) -> Option<Vec<(usize, i64, u32)>> {
    let surplus = |order: Vec<&Die>| {
        let pairs = dice.iter().zip(order).enumerate().map(|(place, (own, die))| {
            let faces = own.faces.iter().flat_map(Die::counts);
            let is_alike = own.faces.as_ref().and_then(Die::fraction) == die.fraction();
            let has = move |face| if is_alike { die.count_of(face) } else { 0 };
            let extra = faces.map(move |(face, count)| (place, face, count.saturating_sub(has(face))));
            (own.sides() == die.sides()).then_some(extra.filter(|extra| extra.2 > 0))
        });
        Some(pairs.collect::<Option<Vec<_>>>()?.into_iter().flatten().collect_vec())
    };
    let sets = outcome.listed().take(MOST_COMPARED).filter(|set| set.dice().len() <= MOST_DICE).collect_vec();
    let orders = sets.iter().flat_map(|set| set.dice().iter().permutations(dice.len()));
    orders.filter_map(surplus).min_by_key(|extra| extra.iter().map(|extra| extra.2).sum::<u32>())
}

fn without(dice: &[Known], dropped: &[(usize, i64, u32)]) -> Vec<Known> {
    let kept = |(place, die): (usize, &Known)| {
        let gone = |face| dropped.iter().find(|it| (it.0, it.1) == (place, face)).map_or(0, |it| it.2);
        let counts = die.faces.iter().flat_map(Die::counts).map(|(face, count)| (face, count - gone(face)));
        let (top, bottom) = die.faces.as_ref().and_then(Die::fraction).unwrap_or((0, 1));
        let faces =
            Die::from_counts(counts.filter(|count| count.1 > 0)).ok().map(|kept| kept.plus_fraction(top, bottom));
        Known { unknown: die.sides() - faces.as_ref().map_or(0, Die::sides), faces }
    };
    dice.iter().enumerate().map(kept).collect()
}

/// What is wrong with the attempt, if that needs no argument.
fn at_a_glance(puzzle: &Puzzle, dice: &[Known], budget: &Budget) -> Result<Option<Standing>> {
    let rules = &puzzle.rules;
    if !have_allowed_sides(rules, dice) {
        return Ok(Some(Standing::Misshapen));
    }
    let sure = Solution::new(dice.iter().filter_map(|die| die.faces.clone()));
    let is_whole = is_whole(rules, dice);

    let broken = if is_whole { rules.broken_by_faces(&sure) } else { broken_by_some_faces(rules, &sure) };
    if let Some(broken) = broken {
        return Ok(Some(Standing::Breaks(broken)));
    }
    let is_too_small = |die: &Die| rules.draw.is_some_and(|drawn| die.sides() < drawn);
    if sure.dice().len() < rules.dice() || sure.dice().iter().any(is_too_small) {
        return Ok(None);
    }
    let made = Table::thrown(rules.throw(), sure.dice(), budget)?.map_err(|_| Activity::Hints.error())?;
    let totals = made.rows().iter().map(|row| row.0).merge(puzzle.table.rows().iter().map(|row| row.0));
    let clash = totals.map(|total| (total, made.cell(total).min.clone())).find(|(total, ways)| {
        let Cell { min, max } = puzzle.table.cell(*total);
        max.as_ref().is_some_and(|max| ways > max) || (is_whole && ways < min)
    });
    let by_clue = || rules.broken_by(&sure).filter(|_| is_whole).map(Standing::Breaks);
    Ok(clash.map(|(total, ways)| Standing::Clash { total, ways }).or_else(by_clue))
}

/// Until every face is there, only the rules about single faces can be broken.
fn broken_by_some_faces(rules: &Rules, sure: &Solution) -> Option<Broken> {
    // Too few cards for a hand would break the rule on sides, so the pack is taken as a die that may show fractions.
    let is_too_small = sure.dice().iter().any(|die| rules.draw.is_some_and(|drawn| die.sides() <= drawn));
    let of_faces = Rules {
        sides: sure.dice().iter().map(|die| Sides::Exactly(die.sides())).collect(),
        draw: rules.draw.filter(|_| !is_too_small),
        seats: Vec::new(),
        known: Vec::new(),
        identical: false,
        ordinary: false,
        nonstandard: false,
        except: Vec::new(),
        ..rules.clone()
    };
    of_faces.broken_by_faces(sure).filter(|broken| broken.rule != Rule::Draw || !is_too_small)
}

fn among_the_best(whole: &Argued, dice: &[Known]) -> Result<Standing> {
    let (outcome, typed) = (whole.concluded(), dice.iter().collect_vec());
    match outcome.listed().any(|set| each_fits_its_own_die(&typed, set.dice())) {
        true if is_whole(&whole.puzzle.rules, dice) => Ok(Standing::Solved),
        true => Ok(Standing::AmongTheBest),
        false if outcome.is_complete() => Ok(Standing::NotAmongTheBest),
        false => Err(Activity::Hints.error()),
    }
}

fn is_whole(rules: &Rules, dice: &[Known]) -> bool {
    dice.len() == rules.dice() && dice.iter().all(|die| die.unknown == 0)
}

fn have_allowed_sides(rules: &Rules, dice: &[Known]) -> bool {
    let suits = |die: usize, place: usize| rules.sides[place].allows(dice[die].sides());
    each_has_its_own(dice.len(), rules.sides.len(), &suits)
}

fn by_argument(puzzle: &Puzzle, dice: &[Known], budget: &Budget) -> Result<Standing> {
    let mut dead_end = None;
    for rules in attempt::narrowed(&puzzle.rules, dice) {
        let argued = Box::new(proof::explain_as_given(&Puzzle { rules, ..puzzle.clone() }, budget)?);
        match (argued.outcome.extent, argued.outcome.families.is_empty()) {
            (Extent::Unfinished, _) => return Err(Activity::Hints.error()),
            (_, false) if is_whole(&puzzle.rules, dice) => return Ok(Standing::Solved),
            (_, false) => return Ok(Standing::Open(argued)),
            (_, true) => dead_end = dead_end.or(Some(argued)),
        }
    }
    let rule = if puzzle.rules.known.is_empty() { Rule::Identical } else { Rule::Known };
    Ok(dead_end.map_or(Standing::Breaks(Broken { rule, face: None }), Standing::DeadEnd))
}
