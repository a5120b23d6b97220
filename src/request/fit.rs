//! Which dice made some real throws.

use itertools::Itertools;
use rayon::prelude::*;

use super::defaults::{self, Given};
use super::options::Options;
use super::rolls::{FitOptions, refuse_unused, stock, unused};
use super::source::Source;
use super::table::{table_of, throw_of};
use crate::budget::Budget;
use crate::error::{Activity, Choices, FitFault, FitForm, IntoError, Origin, Result, TableFault, shortened};
use crate::fit::{self, Chances, Guess, Ranking, SURE, Stock, Test};
use crate::model::{Assumption, Cell, Puzzle, Roll, Rule, RuleOptions, Solution, Table, Tallies, Throw};
use crate::read::{self, ReadOptions};

/// How many candidates are listed by default. At least so many are always ranked, to tell how close the contest is.
const LISTED: usize = 10;

/// Some throws, held against the dice that were named, or against the likeliest.
#[derive(Clone, Debug)]
pub struct Fitted {
    pub(crate) name: Origin,
    pub(crate) tallies: Tallies,
    pub(crate) assumptions: Vec<Assumption>,
    /// What else the table might mean, and the file's rule lines that had no part in the question.
    pub(crate) doubts: Vec<(Choices, Choices)>,
    pub(crate) unused_lines: Vec<Rule>,
    pub(crate) throw: Throw,
    pub(crate) answer: Answer,
}

#[derive(Clone, Debug)]
pub(crate) enum Answer {
    /// With the dice as they were typed, and how many there are.
    Against(String, usize, Test),
    Ranked(Box<Ranked>),
}

#[derive(Clone, Debug)]
pub(crate) struct Ranked {
    pub among: Considered,
    pub candidates: Vec<Candidate>,
    pub more_throws: Option<u64>,
}

#[derive(Clone, Debug)]
pub(crate) enum Considered {
    /// With the most sizes of die in one, if that had to be limited.
    Rolls(Stock, Option<usize>),
    Sets(Box<Puzzle>),
}

/// One table that some throws may have come from, and the dice that have it.
#[derive(Clone, Debug)]
pub struct Candidate {
    pub(crate) roll: Option<Roll>,
    pub(crate) sets: Vec<Solution>,
    pub(crate) probability: f64,
    pub(crate) test: Test,
}

impl Source {
    /// Takes the source as tallies of real throws, and holds them against the dice of [`FitOptions::against`]. With
    /// none, it ranks all the dice that obey the rules if the sides are given, and otherwise the rolls.
    ///
    /// ```
    /// use undice::{Budget, FitOptions, Options, Source};
    ///
    /// let throws = Source::file("class", "total,count\n1,22\n2,31\n3,24\n4,23\n");
    /// let fitted = throws.fit(&Options::new(), &FitOptions::default(), &Budget::unlimited())?;
    /// assert_eq!(fitted.candidates()[0].roll().map(ToString::to_string).as_deref(), Some("d4"));
    /// assert!(fitted.is_clear());
    /// # Ok::<(), undice::Error>(())
    /// ```
    ///
    /// # Errors
    /// If the source is not whole numbers of throws, an option has no part in the question, there are too many dice to
    /// try, or the budget ends: probabilities from a part of the search would mislead.
    pub fn fit(&self, options: &Options, fit: &FitOptions, budget: &Budget) -> Result<Fitted> {
        let wanted = fit.room(LISTED)?;
        let reading =
            Options { reading: ReadOptions { are_throws: true, ..options.reading.clone() }, ..options.clone() };
        let several = |tables: Vec<Given>| TableFault::SeveralTables(tables.into_iter().map(|it| it.name).collect());
        let [Given { name, written, .. }] =
            <[Given; 1]>::try_from(self.tables(&reading, budget)?).map_err(|it| several(it).error())?;
        let (tallies, provenance) = written.tallies(fit.throws, options.reading.relative)?;
        let rules = options.rules.clone().or(written.rules.clone());
        let form = match (&fit.against, &rules.sides) {
            (Some(_), _) => FitForm::Against,
            (None, Some(_)) => FitForm::Sets,
            (None, None) => FitForm::Rolls,
        };
        // A puzzle file's lines say what to look for, so they are passed over where the dice are named.
        refuse_unused(if form == FitForm::Against { &options.rules } else { &rules }, fit, form)?;
        let unused_lines = unused(&written.rules, form).collect();
        let (throw, answer) = match &fit.against {
            Some(dice) => against(dice, &tallies, rules.throw(), budget).map_err(|error| error.in_option("against"))?,
            None => (rules.throw(), Answer::Ranked(Box::new(ranked(&tallies, &rules, fit, wanted, budget)?))),
        };
        let (assumptions, doubts) = (provenance.assumptions, written.doubts);
        let fitted = Fitted { name, tallies, assumptions, doubts, unused_lines, throw, answer };
        provenance.misgiving.filter(|_| !fitted.fits()).map_or(Ok(fitted), Err)
    }
}

fn against(dice: &str, tallies: &Tallies, asked: Throw, budget: &Budget) -> Result<(Throw, Answer)> {
    let notation = read::thrown(dice)?;
    let throw = throw_of(&notation, asked)?;
    if throw.draw != asked.draw {
        return Err(TableFault::DrawFromSeveral.error());
    }
    let table = table_of(&notation, throw, budget)?.ok_or_else(|| Activity::Multiplying.error())?;
    let test = Test::new(tallies, &Chances::of(&table).binned_as(tallies), budget)?;
    Ok((throw, Answer::Against(shortened(dice.trim(), 60), notation.dice.len(), test)))
}

fn ranked(tallies: &Tallies, rules: &RuleOptions, fit: &FitOptions, wanted: usize, budget: &Budget) -> Result<Ranked> {
    let (among, mut ranking): (_, Ranking) = if rules.sides.is_some() {
        let puzzle = bounded(tallies, rules)?;
        let ranking = fit::rank_sets(tallies, &puzzle.rules, wanted.max(LISTED), budget)?;
        (Considered::Sets(Box::new(puzzle)), ranking)
    } else {
        let (stock, (low, high)) = (stock(rules, fit)?, tallies.must_reach());
        if low == i64::MAX || high == i64::MIN {
            return Err(FitFault::OpenRowOnly.error());
        }
        let ranking =
            fit::rank_rolls(tallies, &stock, wanted.max(LISTED), budget).map_err(|_| Activity::Fitting.error())?;
        (Considered::Rolls(stock, ranking.most_sizes), ranking)
    };
    let more_throws =
        ranking.guesses.first().filter(|first| first.probability < SURE).and_then(|_| ranking.more_throws());
    ranking.guesses.truncate(wanted);
    let tested = |Guess { roll, sets, probability, chances }: Guess| {
        Ok(Candidate { roll, sets, probability, test: Test::new(tallies, &chances, budget)? })
    };
    let candidates =
        ranking.guesses.into_par_iter().map(tested).collect::<Vec<_>>().into_iter().collect::<Result<_>>()?;
    Ok(Ranked { among, candidates, more_throws })
}

/// The rules with the defaults that `solve` would give them, if they leave only so many dice.
fn bounded(tallies: &Tallies, rules: &RuleOptions) -> Result<Puzzle> {
    let ends = tallies.seen().flat_map(|(bin, _)| bin.ends()).flatten();
    let totals = ends.dedup().map(|total| (total, Cell::exactly(1u8)));
    let puzzle = defaults::puzzle_of_counts(Table::from_cells(totals.collect(), false)?, rules)?;
    if puzzle.rules.sides.iter().any(|sides| sides.bounds().1.is_none()) {
        Err(FitFault::NeedsSides.error())
    } else if puzzle.rules.face_limits().bounds().is_none() {
        Err(FitFault::NeedsFaces(puzzle.rules.example_faces(&puzzle.table).to_string()).error())
    } else {
        Ok(puzzle)
    }
}

impl Fitted {
    /// How many throws there were.
    pub fn throws(&self) -> u64 {
        self.tallies.throws()
    }

    /// Each row as it was read: a total such as `7`, or several such as `10..`, with its tally.
    pub fn tallies(&self) -> Vec<(String, u64)> {
        self.tallies.rows.iter().map(|(bin, seen)| (bin.to_string(), *seen)).collect()
    }

    /// The likeliest first. There are none where the dice were named, or none can make every total that was seen.
    pub fn candidates(&self) -> &[Candidate] {
        match &self.answer {
            Answer::Against(..) => &[],
            Answer::Ranked(ranked) => &ranked.candidates,
        }
    }

    /// The test of the dice that were named, or else of the first candidate.
    pub(crate) fn test(&self) -> Option<&Test> {
        match &self.answer {
            Answer::Against(.., test) => Some(test),
            Answer::Ranked(ranked) => ranked.candidates.first().map(|first| &first.test),
        }
    }

    /// How often the dice that were named, or else the first candidate, would stray as far as these throws did.
    pub fn p_value(&self) -> Option<f64> {
        self.test().map(|test| test.p_value)
    }

    /// Whether the dice that were named, or any candidate, has a p-value of at least 0.05.
    pub fn fits(&self) -> bool {
        self.test().is_some_and(Test::fits) || self.candidates().iter().any(|it| it.test.fits())
    }

    /// Whether the first candidate fits, and has a probability of at least 0.95.
    pub fn is_clear(&self) -> bool {
        self.candidates().first().is_some_and(|first| first.test.fits() && first.probability >= SURE)
    }

    /// Where the first candidate falls short of that probability, about how many more throws would bring it there, if
    /// it is the true one.
    pub fn more_throws(&self) -> Option<u64> {
        match &self.answer {
            Answer::Against(..) => None,
            Answer::Ranked(ranked) => ranked.more_throws,
        }
    }
}

impl Candidate {
    /// The roll, if one of the sets is ordinary dice.
    pub fn roll(&self) -> Option<&Roll> {
        self.roll.as_ref()
    }

    /// Each set of dice that was considered and has this table, in order, without any added number.
    pub fn sets(&self) -> &[Solution] {
        &self.sets
    }

    /// The probability that it is the one, if any that was considered is.
    pub fn probability(&self) -> f64 {
        self.probability
    }

    /// How often these dice would stray as far as the throws did.
    pub fn p_value(&self) -> f64 {
        self.test.p_value
    }
}
