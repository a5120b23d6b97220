//! Chooses the argument for a puzzle, has it checked, and holds it against what the solver found.

use std::collections::BTreeSet;

use super::argument::Proof;
use super::effort::Size;
use super::factor::{self, FactorProof};
use super::rejection::Rejection;
use super::{check, find, naming};
use crate::budget::{Budget, Stop};
use crate::error::{Bug, IntoError, Result};
use crate::model::{Extent, Family, Method, Obstacle, Outcome, Puzzle, Rule, Shapes};
use crate::solve::{self, Halt, Halting, Listing, SearchOptions, Slides};

/// Where a search stops listing, as it does for `solve`.
const LIMIT: u64 = 1_000_000;
/// More families than any proof ends with.
const MOST_FAMILIES: usize = 10_000;

/// The rules that a program which reads only version 1 may have asked under.
const OF_VERSION_1: &[Rule] = {
    use Rule::{AllDistinct, Dice, Distinct, Except, Faces, Identical, Known, Nonstandard, Sides, Without};
    &[Dice, Sides, Faces, Known, Identical, Distinct, AllDistinct, Without, Nonstandard, Except]
};

/// Why the solutions are what they are.
#[derive(Debug)]
pub(crate) enum Argument {
    Obstacle(Obstacle),
    Cases(Proof),
    Factor(FactorProof),
    /// No short argument was found, so there is only the search.
    Computer,
}

/// A puzzle's solutions, with an argument that has been checked.
#[derive(Debug)]
pub(crate) struct Argued {
    pub puzzle: Puzzle,
    pub outcome: Outcome,
    /// The full count, where a proof covers more solutions than the outcome's limit.
    pub unlimited: Option<Outcome>,
    pub argument: Argument,
    /// Whether there is a proof by cases too, which was passed over only for being of version 2.
    pub has_newer_proof: bool,
}

impl Argued {
    /// The outcome that the argument arrives at.
    pub(crate) fn concluded(&self) -> &Outcome {
        self.unlimited.as_ref().unwrap_or(&self.outcome)
    }

    /// The version of the argument's JSON form. A program that reads version 1 takes all totals for sums of dice.
    pub(crate) fn version(&self) -> u32 {
        match &self.argument {
            Argument::Cases(proof) => proof.version(),
            Argument::Obstacle(_) if !self.puzzle.rules.throw().is_sum_of_dice() => 2,
            Argument::Obstacle(_) | Argument::Factor(_) | Argument::Computer => 1,
        }
    }

    /// The argument's steps and cases.
    pub(crate) fn length(&self) -> (u64, u64) {
        let (steps, cases) = match &self.argument {
            Argument::Obstacle(_) => (Size::ONE_STEP.steps, Size::ONE_STEP.cases),
            Argument::Cases(proof) => (proof.size().steps, proof.size().cases),
            Argument::Factor(proof) => (proof.steps(), proof.cases()),
            Argument::Computer => return (0, self.outcome.cases.max(1)),
        };
        (steps as u64, cases as u64)
    }
}

/// The size of the proof by cases that `explain` gives, or `None` if there is no short one.
pub(crate) fn grade(puzzle: &Puzzle, budget: &Budget) -> std::result::Result<Option<Size>, Stop> {
    if let Some(obstacle) = solve::obstacle(puzzle) {
        return Ok(check::check_obstacle(puzzle, &obstacle).ok().map(|()| Size::ONE_STEP));
    }
    let Some(proof) = find::find(puzzle, budget)? else { return Ok(None) };
    match check::check(puzzle, &proof, budget) {
        Err(Rejection::Stopped(stop)) => Err(stop),
        verdict => Ok(verdict.ok().map(|_| proof.size())),
    }
}

/// Solves the puzzle, and argues for the result by this method or else by the shorter.
pub(crate) fn explain(puzzle: &Puzzle, method: Option<Method>, budget: &Budget) -> Result<Argued> {
    explain_with(puzzle, method, Letters::AsListed, budget)
}

/// The same by cases for a pupil's attempt, with known dice of equal sides lettered in the order of the rules.
pub(crate) fn explain_as_given(puzzle: &Puzzle, budget: &Budget) -> Result<Argued> {
    explain_with(puzzle, Some(Method::Cases), Letters::AsGiven, budget)
}

/// Which die a proof by cases calls A.
#[derive(Clone, Copy)]
enum Letters {
    AsListed,
    AsGiven,
}

fn explain_with(puzzle: &Puzzle, method: Option<Method>, letters: Letters, budget: &Budget) -> Result<Argued> {
    // The solver picks its own method, but must still refuse to factor a table with gaps, or one that is not of sums.
    let search = SearchOptions {
        method: method.filter(|_| !(puzzle.table.is_exact() && puzzle.rules.throw().is_sum_of_dice())),
        limit: Some(LIMIT),
        ..SearchOptions::default()
    };
    // Only a search that counts its work counts its cases too.
    let outcome = solve::solve(puzzle, &search, &budget.limited_to(u64::MAX))?;
    let mut explanation = Argued {
        puzzle: puzzle.clone(),
        outcome,
        unlimited: None,
        argument: Argument::Computer,
        has_newer_proof: false,
    };
    if explanation.outcome.extent != Extent::Unfinished {
        match argue(&mut explanation, method, letters, budget) {
            Ok(argument) => explanation.argument = argument,
            Err(Halt::Stopped) => (explanation.outcome.extent, explanation.unlimited) = (Extent::Unfinished, None),
            Err(Halt::Failed(error)) => return Err(error),
        }
    }
    Ok(explanation)
}

impl From<Rejection> for Halt {
    fn from(rejection: Rejection) -> Self {
        match rejection {
            Rejection::Stopped(_) => Self::Stopped,
            Rejection::Invalid(reason) => Self::Failed(Bug::ProofFailed(reason).error()),
            Rejection::Unsettled => Self::Failed(Bug::ProofUnsettled.error()),
        }
    }
}

fn argue(explanation: &mut Argued, method: Option<Method>, letters: Letters, budget: &Budget) -> Halting<Argument> {
    let puzzle = &explanation.puzzle;
    if let Some(obstacle) = &explanation.outcome.obstacle {
        check::check_obstacle(puzzle, obstacle)?;
        return Ok(Argument::Obstacle(obstacle.clone()));
    }
    // No step shows that dice are the best.
    if puzzle.rules.objective().is_some() && explanation.outcome.family_count > 0 {
        return Ok(Argument::Computer);
    }
    let mut argument = match letters {
        Letters::AsListed => {
            let argument;
            (argument, explanation.has_newer_proof) = shortest(puzzle, method, budget)?;
            argument
        }
        Letters::AsGiven => find::finish(puzzle, budget)?.map_or(Argument::Computer, Argument::Cases),
    };
    if let (Argument::Cases(proof), Letters::AsListed) = (&mut argument, letters) {
        naming::as_listed(proof, &explanation.outcome, &puzzle.rules);
    }
    let families = match &argument {
        Argument::Cases(proof) => check::check(puzzle, proof, budget)?,
        Argument::Factor(proof) => factor::check(puzzle, proof, budget)?.into_iter().collect(),
        Argument::Obstacle(_) | Argument::Computer => return Ok(argument),
    };
    if explanation.outcome.extent == Extent::Limited {
        if families.len() > MOST_FAMILIES {
            return Ok(Argument::Computer);
        }
        let search = SearchOptions { listing: Listing::First(families.len()), ..SearchOptions::default() };
        let outcome = solve::solve(puzzle, &search, budget)?;
        explanation.unlimited = Some(outcome);
    }
    require_agreement(explanation, families, budget).map(|()| argument)
}

/// A proof that is written out in full beats one that leans on the computer, however short.
/// But a program that reads version 1 must still get it wherever it can be had. The flag says if that decided it.
fn shortest(puzzle: &Puzzle, method: Option<Method>, budget: &Budget) -> std::result::Result<(Argument, bool), Stop> {
    let by_cases = if method == Some(Method::Factor) { None } else { find::find(puzzle, budget)? };
    let by_factors = if method == Some(Method::Cases) { None } else { factor::find(puzzle, budget)? };
    let is_no_longer = |cases: &Proof, factors: &FactorProof| {
        cases.size().is_easy()
            || factors.by_computer(&puzzle.rules)
            || (cases.size().steps, cases.size().cases) <= (factors.steps(), factors.cases())
    };
    Ok(match (by_cases, by_factors) {
        (Some(cases), Some(factors)) if is_no_longer(&cases, &factors) => {
            match cases.version() > 1 && puzzle.rules.first_outside(OF_VERSION_1).is_none() {
                true => (Argument::Factor(factors), true),
                false => (Argument::Cases(cases), false),
            }
        }
        (_, Some(factors)) => (Argument::Factor(factors), false),
        (Some(cases), None) => (Argument::Cases(cases), false),
        (None, None) => (Argument::Computer, false),
    })
}

/// The proof's families that have a slide within the rules must be just those that the solver found.
fn require_agreement(explanation: &Argued, families: BTreeSet<Shapes>, budget: &Budget) -> Halting<()> {
    let outcome = explanation.concluded();
    if !outcome.is_complete() {
        return Err(Stop::Time.into());
    }
    let mut proved = BTreeSet::new();
    for shapes in families {
        if !Slides::new(&shapes, &explanation.puzzle.rules).list(1, &mut budget.meter())?.is_empty() {
            proved.insert(shapes);
        }
    }
    let family_of = |family: &Family| explanation.puzzle.rules.family_of(&family.first());
    let found: BTreeSet<Shapes> = outcome.families.iter().map(family_of).collect();
    if proved == found && found.len() as u64 == outcome.family_count {
        return Ok(());
    }
    Err(Halt::Failed(Bug::ProofDisagrees { families: proved.len() }.error()))
}
