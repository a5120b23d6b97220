//! Judging an answer by multiplying it out and applying the rules. No answer is stored.

use std::cell::OnceCell;
use std::collections::HashSet;

use itertools::Itertools;
use num_rational::BigRational;
use num_traits::Zero;

use super::answer::{self, Answer, Doubt, Given, Reading, StatedCell, Typed};
use super::compare::{self, WaysMade};
use super::finding::{Finding, Judgement, Verdict};
use super::{attempt, figures};
use crate::budget::{Budget, Stop};
use crate::error::{Bug, IntoError, MarkFault};
use crate::model::{
    Ask, Broken, Cell, FaceRange, Known, Outcome, Puzzle, Scale, Solution, Status, Table, Verifier,
    each_fits_its_own_die,
};
use crate::solve::{self, Halt, Halting, Listing, SearchOptions, nearest};

/// An attempt that no search can be narrowed to is compared with at most so many solutions.
const MOST_LISTED: u64 = 200_000;

/// What a cell seems to hold.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Glance {
    Set,
    /// One die, or a cell of the table.
    PartOfAnswer,
    /// "Impossible", or the "none" that may as well answer another question.
    Denial,
}

/// Judges answers to one puzzle. It searches only when an answer needs that, and only once.
pub(crate) struct Judge<'a> {
    puzzle: &'a Puzzle,
    budget: &'a Budget,
    is_solvable: OnceCell<Halting<bool>>,
    is_repairable: OnceCell<Halting<bool>>,
    counted: OnceCell<Halting<Outcome>>,
    listed: OnceCell<Halting<Outcome>>,
    best: OnceCell<Halting<Outcome>>,
}

impl<'a> Judge<'a> {
    pub(crate) fn new(puzzle: &'a Puzzle, budget: &'a Budget) -> Self {
        Self {
            puzzle,
            budget,
            is_solvable: OnceCell::new(),
            is_repairable: OnceCell::new(),
            counted: OnceCell::new(),
            listed: OnceCell::new(),
            best: OnceCell::new(),
        }
    }

    pub(crate) fn puzzle(&self) -> &'a Puzzle {
        self.puzzle
    }

    pub(crate) fn judge(&self, parts: &[&str]) -> Judgement {
        self.judge_typed(Typed { parts, is_by_die: false })
    }

    /// As [`Self::judge`], where each part holds one die of every set: the first of each go together.
    pub(crate) fn judge_by_die(&self, parts: &[&str]) -> Judgement {
        self.judge_typed(Typed { parts, is_by_die: true })
    }

    /// What one cell of a file seems to hold, if it is any part of an answer.
    pub(crate) fn glance(&self, cell: &str) -> Option<Glance> {
        let Answer { reading, doubt, .. } = self.read(Typed { parts: &[cell], is_by_die: false }).ok()?;
        let is_a_set = |dice: usize| dice >= self.puzzle.rules.dice();
        match reading.filter(|_| doubt != Some(Doubt::Faces))? {
            Reading::Given(given) if given.sets.iter().any(|set| is_a_set(set.dice().len())) => Some(Glance::Set),
            Reading::Given(given) if given.attempts.iter().any(|set| is_a_set(set.len())) => Some(Glance::Set),
            Reading::Given(_) | Reading::BrokenFace if doubt.is_none() => Some(Glance::PartOfAnswer),
            Reading::Impossible if doubt.is_none() => Some(Glance::Denial),
            _ => None,
        }
    }

    fn judge_typed(&self, typed: Typed) -> Judgement {
        let Answer { reading, doubt, concession } = match self.read(typed) {
            Ok(answer) => answer,
            Err(stop) => return Judgement::unread(halted(stop.into())),
        };
        let judgement = reading.map(|reading| self.judgement(reading));
        let own_doubt = judgement.as_ref().and_then(|judgement| match &judgement.finding {
            Finding::Unreadable(doubt) => Some(doubt.clone()),
            finding => concession.filter(|_| finding.verdict() == Verdict::Correct),
        });
        match (doubt.or(own_doubt), judgement) {
            (None, Some(judgement)) => judgement,
            (doubt, judgement) => Judgement {
                likely: judgement.and_then(|judgement| self.decisive(judgement)).map(Box::new),
                ..Judgement::unread(Finding::Unreadable(doubt.unwrap_or(Doubt::NoDice)))
            },
        }
    }

    fn judgement(&self, reading: Reading) -> Judgement {
        Judgement { finding: self.weigh(&reading).unwrap_or_else(halted), reading: Some(reading), likely: None }
    }

    /// The judgement if it decides anything, or else that of the last set of dice by itself.
    fn decisive(&self, judgement: Judgement) -> Option<Judgement> {
        let decides = |judgement: &Judgement| !matches!(judgement.verdict(), Verdict::Unreadable | Verdict::Unfinished);
        if decides(&judgement) {
            return Some(judgement);
        }
        let last = judgement.sets().last().filter(|_| judgement.verdict() == Verdict::Unreadable)?;
        Some(self.judgement(Reading::Given(Given { sets: vec![last.clone()], ..Given::default() }))).filter(decides)
    }

    fn read(&self, typed: Typed) -> Result<Answer, Stop> {
        let stopped = OnceCell::new();
        let has_table = |set: &Solution| {
            stopped.get().is_none() && self.has_table(set).unwrap_or_else(|stop| stopped.set(stop).is_err())
        };
        let answer = answer::read(typed, self.puzzle, &has_table, &|| matches!(self.is_answerable(), Ok(true)));
        stopped.into_inner().map_or(Ok(answer), Err)
    }

    /// Whether the dice have the table that is asked for, whatever the rules say.
    pub(crate) fn has_table(&self, set: &Solution) -> Result<bool, Stop> {
        compare::has_table(self.puzzle, set, &mut self.budget.meter())
    }

    fn weigh(&self, reading: &Reading) -> Halting<Finding> {
        match reading {
            Reading::Blank => Ok(Finding::Blank),
            Reading::BrokenFace => Ok(Finding::BrokenFace),
            Reading::WorkingOnly => Ok(Finding::NoDice),
            Reading::Impossible => self.weigh_impossible(),
            Reading::Given(given) if !given.attempts.is_empty() => self.weigh_attempts(given),
            Reading::Given(given) if !given.sets.is_empty() => self.weigh_dice(given),
            Reading::Given(given) if given.figures.is_empty() => self.weigh_cells(&given.cells),
            Reading::Given(_) => Ok(Finding::NoDice),
        }
    }

    /// Dice with some faces missing are right as far as they go if a solution has all the others.
    fn weigh_attempts(&self, given: &Given) -> Halting<Finding> {
        let mut faults = given.sets.iter().enumerate().filter_map(|(place, set)| self.fault(place, set).transpose());
        if given.sets.len() + given.attempts.len() > 1 && self.puzzle.ask != Ask::All {
            return Ok(Finding::Unreadable(Doubt::SeveralSets(given.sets.len() + given.attempts.len())));
        }
        if let Some(fault) = faults.next() {
            return fault;
        }
        for dice in &given.attempts {
            if !self.can_be_finished(dice)? {
                return Ok(Finding::DeadEnd);
            }
        }
        Ok(Finding::FacesMissing)
    }

    fn can_be_finished(&self, dice: &[Known]) -> Halting<bool> {
        // The best under narrower rules may not be the best, and no rule can hold a card that is not whole.
        let has_fractions = dice.iter().flat_map(|die| &die.faces).any(|faces| faces.fraction().is_some());
        if has_fractions || self.puzzle.rules.objective().is_some() {
            return self.has_a_solution_that(|set| Ok(each_fits_its_own_die(&dice.iter().collect_vec(), set.dice())));
        }
        let each = attempt::narrowed(&self.puzzle.rules, dice).map(|rules| {
            self.budget.check()?;
            let puzzle = Puzzle { rules, ..self.puzzle.clone() };
            if puzzle.ask == Ask::Repair { self.has_repair(&puzzle) } else { self.has_solution(&puzzle) }
        });
        each.process_results(|mut each| each.any(|is_solvable| is_solvable))
    }

    /// Goes through the solutions, which for a misprint are those of every repair.
    fn has_a_solution_that(&self, holds: impl Fn(&Solution) -> Result<bool, Stop>) -> Halting<bool> {
        let any_of = |outcome: &Outcome| {
            outcome.listed().map(|set| holds(&set)).process_results(|mut each| each.contains(&true))
        };
        let search = SearchOptions { limit: Some(MOST_LISTED), ..SearchOptions::default() };
        let outcomes = match self.puzzle.ask {
            Ask::Repair => {
                nearest::one_cell_repairs(self.puzzle, self.budget)??.into_iter().map(|it| it.outcome).collect()
            }
            _ => vec![self.listed.get_or_init(|| Ok(solve::solve(self.puzzle, &search, self.budget)?)).clone()?],
        };
        for outcome in &outcomes {
            if outcome.best.as_ref().is_none_or(|best| best.proved) && any_of(outcome)? {
                return Ok(true);
            }
        }
        if outcomes.iter().all(Outcome::is_complete) { Ok(false) } else { Err(Halt::Stopped) }
    }

    /// Whether dice that obey every other rule are short of the best.
    fn falls_short(&self, set: &Solution) -> Halting<Option<Broken>> {
        let Some(objective) = self.puzzle.rules.objective() else { return Ok(None) };
        let search = SearchOptions { limit: Some(1), listing: Listing::Nothing, ..SearchOptions::default() };
        let outcome = self.best.get_or_init(|| Ok(solve::solve(self.puzzle, &search, self.budget)?)).clone()?;
        let value = self.puzzle.rules.measure(objective.measure, set.dice(), &mut self.budget.meter())?;
        let is_better = |best: &BigRational| {
            value.as_ref().is_some_and(|it| if objective.is_least { it < best } else { it > best })
        };
        match &outcome.best {
            Some(best) if best.proved && !is_better(&best.value) => {
                Ok(self.puzzle.settled(&outcome).rules.broken_by(set))
            }
            _ if outcome.status() == Status::Unfinished => Err(Halt::Stopped),
            _ if self.puzzle.scale == Scale::Smallest => Err(MarkFault::BestNeedsSides.error().into()),
            _ => Err(Bug::AnswerBeatsSearch.error().into()),
        }
    }

    fn ways_made(&self, set: &Solution) -> Result<Option<WaysMade>, Stop> {
        WaysMade::of(self.puzzle.rules.throw(), set.dice(), &mut self.budget.meter())
    }

    /// Whether some dice answer the question: for a misprint, with one cell changed.
    fn is_answerable(&self) -> Halting<bool> {
        match self.puzzle.ask {
            Ask::Repair => self.is_repairable.get_or_init(|| self.has_repair(self.puzzle)).clone(),
            _ => self.is_solvable.get_or_init(|| self.has_solution(self.puzzle)).clone(),
        }
    }

    fn weigh_impossible(&self) -> Halting<Finding> {
        if !self.is_answerable()? {
            return Ok(Finding::RightlyImpossible);
        }
        Ok(match self.is_solvable.get_or_init(|| self.has_solution(self.puzzle)).clone()? {
            true => Finding::WronglyImpossible,
            false => Finding::ImpossibleAsPrinted,
        })
    }

    fn has_solution(&self, puzzle: &Puzzle) -> Halting<bool> {
        let search = SearchOptions { limit: Some(1), listing: Listing::Nothing, ..SearchOptions::default() };
        let outcome = solve::solve(puzzle, &search, self.budget)?;
        match outcome.status() {
            Status::Unfinished if outcome.count.is_zero() => Err(Halt::Stopped),
            status => Ok(status != Status::None),
        }
    }

    fn has_repair(&self, puzzle: &Puzzle) -> Halting<bool> {
        Ok(!nearest::one_cell_repairs(puzzle, self.budget)??.is_empty())
    }

    /// Cells with no dice are right if some solution has them.
    fn weigh_cells(&self, cells: &[StatedCell]) -> Halting<Finding> {
        let printed = &self.puzzle.table;
        let figures = |cell: &&StatedCell| (cell.total, cell.ways.clone());
        let changed =
            cells.iter().filter(|cell| !printed.cell(cell.total).allows(&cell.ways)).unique_by(figures).collect_vec();
        let kept = cells.iter().filter(|cell| printed.cell(cell.total).allows(&cell.ways));
        let stated = match (self.puzzle.ask, changed.len()) {
            (Ask::Repair, 0) => return Ok(Finding::NoDice),
            (Ask::Repair, 1) => Some(changed),
            (_, 0) => Some(kept.unique_by(figures).collect()),
            _ => None,
        };
        let table = stated.and_then(|cells| with_cells(printed, &cells));
        let are_right = match table {
            Some(table) if self.puzzle.rules.objective().is_some() => {
                let verifier = Verifier::new(&table, self.puzzle.rules.throw());
                self.has_a_solution_that(|set| verifier.has(set.dice(), &mut self.budget.meter()))?
            }
            Some(table) => self.has_solution(&Puzzle::plain(table, self.puzzle.rules.clone()))?,
            None => false,
        };
        Ok(match are_right {
            true => Finding::CellsOnly,
            false if cells.iter().all(|cell| cell.is_certain) => Finding::WrongCells,
            false => Finding::NoDice,
        })
    }

    fn weigh_dice(&self, given: &Given) -> Halting<Finding> {
        let sets = &given.sets;
        let faults: Vec<Option<Finding>> =
            sets.iter().enumerate().map(|(place, set)| self.fault(place, set)).try_collect()?;
        let has_right_set = faults.iter().any(Option::is_none);
        match faults.into_iter().flatten().rev().max_by_key(Finding::verdict) {
            Some(_) if has_right_set && self.puzzle.ask != Ask::All => {
                return Ok(Finding::Unreadable(Doubt::SeveralSets(sets.len())));
            }
            Some(worst) => return Ok(worst),
            None => {}
        }
        if let Some(finding) = self.figure_against(given)? {
            return Ok(finding);
        }
        match self.puzzle.ask {
            Ask::One => Ok(Finding::Fits),
            Ask::All => self.weigh_list(sets),
            Ask::Repair => Ok(self
                .ways_made(&sets[0])?
                .and_then(|totals| totals.mismatches(&self.puzzle.table).next())
                .map_or(Finding::Fits, Finding::Repairs)),
        }
    }

    /// What keeps one set from being a solution.
    fn fault(&self, place: usize, set: &Solution) -> Halting<Option<Finding>> {
        let Puzzle { table, rules, .. } = self.puzzle;
        let are_too_few = set.dice().len() < rules.dice();
        // One die alone may well fit a few clues.
        if !(are_too_few && table.is_blank()) && self.has_table(set)? {
            let broken = rules.broken_by_faces(set).map_or_else(|| self.falls_short(set), |broken| Ok(Some(broken)))?;
            return Ok(broken.map(|broken| Finding::Breaks(place, broken)));
        }
        if are_too_few {
            return Ok(Some(Finding::TooFewDice(set.dice().len())));
        }
        let meter = &mut self.budget.meter();
        Ok(Some(match compare::fact(self.puzzle, set, meter)? {
            Some(fact) => Finding::OtherTable(place, fact, compare::near_miss(self.puzzle, set, meter)?),
            None => Finding::Unreadable(Doubt::Faces),
        }))
    }

    /// What is amiss if the answer states figures of the table that none of its sets bear out.
    fn figure_against(&self, given: &Given) -> Halting<Option<Finding>> {
        let mut against = None;
        for set in given.sets.iter().filter(|_| !given.cells.is_empty() || !given.figures.is_empty()) {
            let Some(made) = self.ways_made(set)? else { continue };
            against = figures::against(given, &self.puzzle.table, &made);
            if against.is_none() {
                break;
            }
        }
        Ok(against)
    }

    /// Whether right sets stand for every slide family.
    fn weigh_list(&self, sets: &[Solution]) -> Halting<Finding> {
        let search = SearchOptions { listing: Listing::Nothing, ..SearchOptions::default() };
        let outcome = self.counted.get_or_init(|| Ok(solve::solve(self.puzzle, &search, self.budget)?)).clone()?;
        let mut given = 0;
        let Puzzle { table, rules, .. } = self.puzzle;
        for set in sets.iter().unique_by(|set| rules.family_of(set)) {
            // Dice with a multiple of the smallest counts are right, but not among those that were counted.
            let is_counted = self.puzzle.scale != Scale::Smallest
                || Verifier::new(table, rules.throw()).has(set.dice(), &mut self.budget.meter())?;
            given += u64::from(is_counted);
        }
        match outcome.family_count {
            of if given < of => Ok(Finding::Partial { given, of, is_exact: outcome.is_complete() }),
            _ if !outcome.is_complete() => Err(Halt::Stopped),
            of if given == of => Ok(Finding::FitsAll(of)),
            _ => Err(Bug::AnswerBeatsSearch.error().into()),
        }
    }
}

fn halted(halt: Halt) -> Finding {
    match halt {
        Halt::Stopped => Finding::OutOfTime,
        Halt::Failed(error) => Finding::Refused(error),
    }
}

/// The table with these cells filled in, unless they clash with each other or the limits.
fn with_cells(table: &Table, cells: &[&StatedCell]) -> Option<Table> {
    let totals: HashSet<i64> = cells.iter().map(|cell| cell.total).collect();
    let others = table.rows().iter().filter(|row| !totals.contains(&row.0)).cloned();
    let stated = cells.iter().map(|cell| (cell.total, Cell::exactly(cell.ways.clone())));
    Table::from_cells(others.chain(stated).collect(), table.is_open()).ok()
}

/// A way in which a correct answer may not be what the teacher had in mind, where the faces lack a bound.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Loophole {
    FaceAboveSides,
    OrdinaryDice,
    /// The range of faces has no floor. This one would keep the answer out.
    FaceBelowOne(FaceRange),
}

pub(crate) fn loopholes(puzzle: &Puzzle, judgement: &Judgement) -> Vec<Loophole> {
    let sets = judgement.sets();
    if judgement.verdict() != Verdict::Correct {
        return Vec::new();
    }
    if !puzzle.defaulted.faces {
        let floored = puzzle.rules.faces.floored().filter(|_| sets.iter().any(Solution::goes_below_one));
        return Vec::from_iter(floored.map(Loophole::FaceBelowOne));
    }
    // These say for themselves what the faces may be.
    if puzzle.rules.is_pack()
        || puzzle.rules.ordinary
        || !puzzle.rules.only.is_empty()
        || puzzle.rules.objective().is_some()
    {
        return Vec::new();
    }
    let is_above = sets.iter().flat_map(Solution::dice).any(|die| die.highest() > die.sides().into());
    let is_ordinary = sets.iter().any(Solution::is_ordinary);
    [is_above.then_some(Loophole::FaceAboveSides), is_ordinary.then_some(Loophole::OrdinaryDice)]
        .into_iter()
        .flatten()
        .collect()
}
