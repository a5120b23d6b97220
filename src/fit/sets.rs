//! Which of all the dice that obey some rules were thrown: every set is scored.

use itertools::Itertools;
use num_bigint::BigUint;
use num_integer::{Integer, binomial};
use num_traits::{ToPrimitive, Zero};

use super::Chances;
use super::ranking::{Guess, Leaders, Ranking};
use crate::budget::{Budget, Meter, Stop};
use crate::error::{Activity, Bug, FitFault, IntoError, Result, SearchFault};
use crate::model::{Bin, Cell, Die, Made, Puzzle, Roll, Rule, Rules, Solution, Table, Tallies, check_span, limits};
use crate::order::Ordered;
use crate::solve::{self, SearchOptions};

/// Before the throws, the ordinary dice together have this much of the weight of all the others. Among 100,000
/// relabellings some always match a sample better than the true dice do, so each must pay for its freedom.
const ORDINARY_WEIGHT: f64 = 0.01;
/// How many of the best sets are kept for each candidate that is wanted, since many can share a table.
const KEPT_FOR_EACH: usize = 300;
/// The most faces on all the different dice of one size, which are listed.
const LISTED_FACES: u64 = 30_000_000;
/// The most choices of sides, and the most numbers for the faces.
const MOST_CHOICES: usize = 10_000;
/// Logarithms of the ways are looked up below this.
const LOGARITHMS: u32 = 4096;

/// The likeliest tables. The faces and the sides are bounded, and there are no cards and no objective.
pub(crate) fn rank_sets(tallies: &Tallies, rules: &Rules, wanted: usize, budget: &Budget) -> Result<Ranking> {
    let plan = Plan::new(rules)?;
    let mut search = Search::new(tallies, &plan, wanted.saturating_mul(KEPT_FOR_EACH), budget);
    let out_of_time = |_: Stop| Activity::Fitting.error();
    plan.choices.iter().try_for_each(|sides| search.try_sides(sides)).map_err(out_of_time)?;
    let ((sets, all), meter) = (search.leaders.finish(), &mut search.meter);

    // A table's score is that of all its sets. Those that were kept choose the tables, and the solver finds the rest.
    let table_of =
        |(score, set): (f64, Solution)| Ok((in_lowest_terms(rules.throw().totals(set.dice(), meter)?), score));
    let scored: Vec<(Made, f64)> = sets.into_iter().map(table_of).try_collect().map_err(out_of_time)?;
    let shares =
        scored.into_iter().map(|(table, score)| (table, (score - all).exp(), score)).ordered_by(|a, b| a.0.cmp(&b.0));
    let tables = shares.coalesce(|a, b| if a.0 == b.0 { Ok((a.0, a.1 + b.1, a.2)) } else { Err((a, b)) });
    let best = tables.ordered_by(|a, b| b.1.total_cmp(&a.1).then(b.2.total_cmp(&a.2))).take(wanted);
    let guess = |(table, ..): (Made, f64, f64)| {
        let (sets, chances) =
            (plan.sets_with(&table, budget)?, Chances::of_ways(table.iter().map(|row| (row.0, &row.1))));
        let (chances, weight) =
            (chances.binned_as(tallies), sets.iter().map(|set| plan.weight(set.is_ordinary())).sum::<f64>());
        let roll = sets.iter().find(|set| set.is_ordinary()).map(|set| Roll::new(set.dice().iter().map(Die::sides), 0));
        let score = chances.score(tallies) + weight.ln();
        Ok((score, Guess { roll, sets, probability: (score - all).exp().min(1.0), chances }))
    };
    let guesses: Vec<(f64, Guess)> = best.map(guess).collect::<Result<_>>()?;
    let guesses = guesses.into_iter().ordered_by(|a, b| b.0.total_cmp(&a.0)).map(|it| it.1).collect();
    Ok(Ranking { guesses, most_sizes: None })
}

fn in_lowest_terms(mut table: Made) -> Made {
    let common = table.iter().fold(BigUint::ZERO, |common, row| common.gcd(&row.1));
    table.iter_mut().for_each(|row| row.1 /= &common);
    table
}

/// The sets to try, which are all that obey the rules and perhaps some that do not.
struct Plan<'a> {
    rules: &'a Rules,
    /// Every number that a face may show, ascending. A face is held as its place among them.
    numbers: Vec<i64>,
    /// Each choice of sides, ascending, for the dice that are not wholly known.
    choices: Vec<Vec<u32>>,
    ordinary_weight: f64,
}

impl<'a> Plan<'a> {
    fn new(rules: &'a Rules) -> Result<Self> {
        let too_many = || FitFault::TooManySets.error();
        let (lowest, highest) = rules.face_limits().bounds().ok_or_else(too_many)?;
        let (least, most) = rules.combine.reach(std::iter::repeat_n((lowest, highest), rules.dice()));
        check_span(lowest, highest).and(check_span(least, most))?;
        let numbers = (lowest..=highest).filter(|&number| !rules.bans(number)).collect_vec();
        let mut choices = vec![Vec::new()];
        for sides in rules.sides_besides(rules.whole_dice().map(Die::sides)) {
            let (least, most) = sides.bounds();
            let longer = choices.iter().cartesian_product(least..=most.unwrap_or(limits::SIDES));
            let longer = longer.map(|(so_far, sides)| so_far.iter().copied().chain([sides]).ordered().collect_vec());
            choices = longer.unique().take(MOST_CHOICES + 1).collect();
            if choices.len().max(numbers.len()) > MOST_CHOICES {
                return Err(too_many());
            }
        }
        choices.retain(|sides| !rules.identical || sides.iter().all_equal());
        let mut plan = Self { rules, numbers, choices, ordinary_weight: 1.0 };
        let mut sets = 0u64;
        for sides in &plan.choices {
            sets = plan
                .count(sides)
                .and_then(|more| more.checked_add(sets))
                .filter(|&sets| sets <= limits::SETS)
                .ok_or_else(too_many)?;
            if plan.ways(sides) > limits::WAYS.into() {
                return Err(SearchFault::TooManyWays.error());
            }
        }
        plan.ordinary_weight = (ORDINARY_WEIGHT * sets as f64 / plan.choices.len() as f64).max(1.0);
        Ok(plan)
    }

    fn weight(&self, is_ordinary: bool) -> f64 {
        if is_ordinary { self.ordinary_weight } else { 1.0 }
    }

    fn ways(&self, sides: &[u32]) -> BigUint {
        self.rules.whole_dice().map(Die::sides).chain(sides.iter().copied()).map(BigUint::from).product()
    }

    /// How many sets are tried with these sides, unless their dice are too many to list.
    fn count(&self, sides: &[u32]) -> Option<u64> {
        let of_a_size = |(copies, &sides): (usize, &u32)| {
            let repeats = if self.rules.forbids_repeats() { 0 } else { sides as usize - 1 };
            let dice = match self.rules.ordinary {
                true => 1,
                false => binomial(BigUint::from(self.numbers.len() + repeats), sides.into()).to_u64()?,
            };
            let copies = if self.rules.identical { 1 } else { copies as u64 };
            (dice.checked_mul(sides.into())? <= LISTED_FACES)
                .then(|| binomial(BigUint::from(dice + copies - 1), copies.into()))
        };
        sides.iter().dedup_with_count().map(of_a_size).product::<Option<BigUint>>()?.to_u64()
    }

    /// The faces of each die to try with these sides, one die after another, in order.
    fn dice(&self, sides: u32) -> Vec<u16> {
        let places = 0..self.numbers.len() as u16;
        match (self.rules.ordinary, self.rules.forbids_repeats()) {
            (true, _) => self.places(&Die::ordinary(sides)).unwrap_or_default(),
            (_, true) => places.combinations(sides as usize).flatten().collect(),
            (_, false) => places.combinations_with_replacement(sides as usize).flatten().collect(),
        }
    }

    fn places(&self, die: &Die) -> Option<Vec<u16>> {
        die.faces().map(|face| u16::try_from(self.numbers.binary_search(&face).ok()?).ok()).collect()
    }

    fn die(&self, places: &[u16]) -> Die {
        let lowest = self.numbers[usize::from(places[0])];
        let run = |(count, &place): (usize, &u16)| ((self.numbers[usize::from(place)] - lowest) as u32, count as u32);
        Die::from_shape(lowest, places.iter().dedup_with_count().map(run).collect())
    }

    /// Every solution whose table is a multiple of this one, in order.
    fn sets_with(&self, table: &Made, budget: &Budget) -> Result<Vec<Solution>> {
        let (sum, mut sets) = (table.iter().map(|row| &row.1).sum::<BigUint>(), Vec::new());
        for ways in self.choices.iter().map(|sides| self.ways(sides)).unique().filter(|ways| (ways % &sum).is_zero()) {
            let rows = table.iter().map(|(total, share)| (*total, Cell::exactly(share * &ways / &sum)));
            let puzzle = Puzzle::plain(Table::from_cells(rows.collect(), false)?, self.rules.clone());
            let outcome = solve::solve(&puzzle, &SearchOptions::default(), budget)?;
            if !outcome.is_complete() {
                return Err(Activity::Fitting.error());
            }
            sets.extend(outcome.each_solution());
        }
        if sets.is_empty() { Err(Bug::FitBeatsSearch.error()) } else { Ok(sets.into_iter().ordered().collect()) }
    }
}

struct Search<'a> {
    plan: &'a Plan<'a>,
    bins: Vec<Bin>,
    seen: Vec<f64>,
    logarithms: Vec<f64>,
    /// Whether every set that is tried obeys the rules.
    is_plain: bool,
    /// The dice chosen so far, and what the score of each set with these sides starts from.
    chosen: Vec<Die>,
    start: f64,
    leaders: Leaders<Solution>,
    meter: Meter<'a>,
}

impl<'a> Search<'a> {
    fn new(tallies: &Tallies, plan: &'a Plan, room: usize, budget: &'a Budget) -> Self {
        use Rule::{Combine, Dice, Distinct, Faces, Only, Sides, Without};
        Self {
            plan,
            bins: tallies.seen().map(|row| row.0).collect(),
            seen: tallies.seen().map(|row| row.1 as f64).collect(),
            logarithms: (0..LOGARITHMS).map(|ways| f64::from(ways).ln()).collect(),
            is_plain: plan.rules.first_outside(&[Dice, Sides, Faces, Without, Only, Combine, Distinct]).is_none(),
            chosen: Vec::new(),
            start: 0.0,
            leaders: Leaders::new(room),
            meter: budget.meter(),
        }
    }

    fn try_sides(&mut self, sides: &[u32]) -> std::result::Result<(), Stop> {
        let plan = self.plan;
        self.start = -self.seen.iter().sum::<f64>() * plan.ways(sides).to_f64().unwrap_or(f64::MAX).ln();
        let known = plan.rules.whole_dice().map(|die| (die.sides(), 1, plan.places(die).unwrap_or_default()));
        let free = sides.iter().dedup_with_count().map(|(copies, &sides)| (sides, copies, plan.dice(sides)));
        let lists = known.chain(free).collect_vec();
        let seats = lists.iter().flat_map(|(sides, copies, dice)| {
            (0..*copies).map(move |copy| Seat { sides: *sides as usize, dice, follows_its_like: copy > 0 })
        });
        self.fill(&seats.collect_vec(), 0, None)
    }

    /// Tries each die in the first seat. The one before had this place in its list, and those so far make these totals.
    fn fill(&mut self, seats: &[Seat], before: usize, totals: Option<&[(i64, u64)]>) -> std::result::Result<(), Stop> {
        let Some((seat, others)) = seats.split_first() else { return Ok(()) };
        let first = if seat.follows_its_like { before } else { 0 };
        let most = if seat.follows_its_like && self.plan.rules.identical { 1 } else { usize::MAX };
        let dice = seat.dice[first * seat.sides..].chunks_exact(seat.sides).take(most);
        if others.is_empty() {
            return self.finish(dice, seat.sides, totals);
        }
        for (place, faces) in (first..).zip(dice) {
            let die = self.plan.die(faces);
            let mut next = die.counts().flat_map(|(face, count)| self.meet(totals, face, count.into())).collect_vec();
            self.meter.spend(20 * next.len())?;
            next.sort_unstable_by_key(|row| row.0);
            next.dedup_by(|later, kept| (later.0 == kept.0).then(|| kept.1 += later.1).is_some());
            self.chosen.push(die);
            self.fill(others, place, Some(&next))?;
            self.chosen.pop();
        }
        Ok(())
    }

    /// What so many faces with one number make with the totals so far. With none, a face is its own total.
    fn meet<'t>(
        &self,
        totals: Option<&'t [(i64, u64)]>,
        face: i64,
        count: u64,
    ) -> impl Iterator<Item = (i64, u64)> + use<'t> {
        let combine = self.plan.rules.combine;
        let met = totals.unwrap_or_default().iter().map(move |&(total, ways)| (combine.of(total, face), ways * count));
        met.chain(totals.is_none().then_some((face, count)))
    }

    /// Scores each choice of the last die. Neighbours in the list start with the same faces, whose ways are kept.
    fn finish<'d>(
        &mut self,
        dice: impl Iterator<Item = &'d [u16]>,
        sides: usize,
        totals: Option<&[(i64, u64)]>,
    ) -> std::result::Result<(), Stop> {
        let (plan, rows) = (self.plan, self.bins.len());
        let mut by_number = vec![0u64; plan.numbers.len() * rows];
        for (ways, &number) in by_number.chunks_exact_mut(rows).zip(&plan.numbers) {
            for (total, more) in self.meet(totals, number, 1) {
                let row = self.bins.partition_point(|bin| bin.high < total);
                if self.bins.get(row).is_some_and(|bin| bin.low <= total) {
                    ways[row] += more;
                }
            }
        }
        self.meter.spend(plan.numbers.len() * (rows + 10 * totals.map_or(1, <[_]>::len)))?;
        if (0..rows).any(|row| by_number.iter().skip(row).step_by(rows).all(|&ways| ways == 0)) {
            return Ok(());
        }
        let ordinary = plan.places(&Die::ordinary(sides as u32)).filter(|_| self.chosen.iter().all(Die::is_ordinary));
        let (mut so_far, mut last) = (vec![0u64; (sides + 1) * rows], &[][..]);
        for faces in dice {
            let shared = faces.iter().zip(last).take_while(|(a, b)| a == b).count();
            for (face, &number) in faces.iter().enumerate().skip(shared) {
                let (before, after) = so_far[face * rows..].split_at_mut(rows);
                let more = &by_number[usize::from(number) * rows..];
                // No sum passes the limit on ways.
                after.iter_mut().zip(before).zip(more).for_each(|((sum, a), b)| *sum = a.wrapping_add(*b));
            }
            last = faces;
            self.meter.spend(3 * rows)?;
            let logarithm =
                |ways: u64| self.logarithms.get(ways as usize).copied().unwrap_or_else(|| (ways as f64).ln());
            let terms = so_far[sides * rows..].iter().zip(&self.seen).map(|(&ways, seen)| seen * logarithm(ways));
            let weight = if ordinary.as_deref() == Some(faces) { plan.weight(true).ln() } else { 0.0 };
            let score = self.start + weight + terms.sum::<f64>();
            let set = || Solution::new(self.chosen.iter().cloned().chain([plan.die(faces)]));
            if self.leaders.minds(score) && (self.is_plain || plan.rules.broken_by(&set()).is_none()) {
                self.leaders.offer(score, set);
            }
        }
        Ok(())
    }
}

/// The place of one die in a set.
struct Seat<'a> {
    sides: usize,
    /// As [`Plan::dice`] gives them.
    dice: &'a [u16],
    /// Whether the seat before has the same list. It then takes no earlier die, so that no set is tried twice.
    follows_its_like: bool,
}
