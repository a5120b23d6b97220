//! Hints: what to ask a reader so as to lead them along an argument, with none of its findings.

use itertools::Itertools;

use super::argument::{Deduction, Extreme, Opening, Proof, Step, StepSource};
use super::choose::{Argued, Argument};
use super::factor::{Factor, FactorProof, Fate, Kind, Sharing};
use super::misprint::Misprint;
use crate::model::{Obstacle, Puzzle};
use crate::solve::loaded::LoadedStep;

/// One question that leads towards a solution.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Hint {
    pub(crate) prompt: Prompt,
    /// The dice whose counts have to be named first, if this is the first hint to need them.
    pub(crate) naming: Option<Opening>,
}

impl Hint {
    /// The total of the table that it asks about, if it asks about just one.
    pub fn total(&self) -> Option<i64> {
        use LoadedStep::{HighestTotal, LowestTotal, MiddleTotal};
        match self.prompt {
            Prompt::EndFaces(_, total) | Prompt::Beyond(_, total) | Prompt::Equation { total, .. } => Some(total),
            Prompt::Loaded(LowestTotal(total) | HighestTotal(total) | MiddleTotal(total)) => Some(total),
            _ => None,
        }
    }
}

impl From<Prompt> for Hint {
    fn from(prompt: Prompt) -> Self {
        Self { prompt, naming: None }
    }
}

/// What a hint asks.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Prompt {
    // Of any table.
    Sum,
    SumAgainstThrows,
    Throws,
    ThrowsOfEachTotal,
    Reach,
    ReachAgainstEnds,
    BothEnds,
    Inwards,
    Check,
    // Of a misprint.
    SizeOfError,
    Suspects,
    Corrected,
    // Along a proof by cases.
    ChoiceOfSides,
    Slide,
    Gaps,
    EndFaces(Extreme, i64),
    Beyond(Extreme, i64),
    Equation {
        total: i64,
        in_cases: bool,
        then: Option<FollowUp>,
    },
    FacesLeft(usize),
    Mean,
    // Along a proof by factoring.
    Polynomials,
    GeneratingFunction,
    /// With the kind of factor that is easiest to see.
    Factorise(Option<Kind>),
    DivideOutKnown,
    EqualShares,
    ValuesAtOne,
    PowersOfX,
    Shares,
    OtherRules,
    Loaded(LoadedStep),
}

/// What to look for in an equation.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum FollowUp {
    FacesLeft,
    Values,
    Divisors,
    Sizes,
}

/// Every hint, in the order of the argument.
pub(crate) fn hints(argued: &Argued) -> Vec<Hint> {
    use Obstacle::{Indivisible, NoCountRoundsTo, NoSides, TotalTooHigh, TotalTooLow, WrongSum};
    let prompts = match &argued.argument {
        Argument::Cases(proof) => return by_cases(proof),
        Argument::Factor(proof) => by_factoring(&argued.puzzle, proof),
        Argument::Obstacle(WrongSum { .. } | NoSides) => vec![Prompt::Sum, Prompt::SumAgainstThrows],
        Argument::Obstacle(Indivisible { .. } | NoCountRoundsTo { .. }) => {
            vec![Prompt::Throws, Prompt::ThrowsOfEachTotal]
        }
        Argument::Obstacle(TotalTooLow { .. } | TotalTooHigh { .. }) => vec![Prompt::Reach, Prompt::ReachAgainstEnds],
        Argument::Computer => vec![Prompt::Sum, Prompt::BothEnds, Prompt::Inwards, Prompt::Check],
    };
    prompts.into_iter().map_into().collect()
}

/// Hints for finding the wrong cell, and then those for the first repaired table.
pub(crate) fn hints_for_misprint(misprint: &Misprint) -> Vec<Hint> {
    let prompts = [Prompt::Sum, Prompt::SizeOfError, Prompt::Suspects, Prompt::Corrected];
    prompts.into_iter().map_into().chain(misprint.argued.first().map(hints).unwrap_or_default()).collect()
}

fn by_cases(proof: &Proof) -> Vec<Hint> {
    let Some(part) = proof.parts.first() else { return Vec::new() };
    let opening = &part.opening;
    let first =
        [(proof.parts.len() > 1, Prompt::ChoiceOfSides), (opening.slid, Prompt::Slide), (opening.gaps, Prompt::Gaps)];
    let mut hints = those_that_apply(&first).into_iter().map_into().collect_vec();
    let steps = part.argument.all().into_iter().flat_map(|branch| &branch.steps);
    let (mut unnamed, mut in_cases) = (Some(opening.clone()), false);
    for step in steps.unique_by(|step| (step.source, step.equation.is_some())) {
        hints.push(Hint { prompt: prompt(step, in_cases), naming: unnamed.take_if(|_| step.equation.is_some()) });
        in_cases |= step.outcomes.len() > 1;
    }
    hints.push(Prompt::Check.into());
    hints
}

fn prompt(step: &Step, in_cases: bool) -> Prompt {
    let then = match step.rule {
        _ if step.subtraction.is_some() => Some(FollowUp::FacesLeft),
        _ if step.outcomes.len() > 1 => Some(FollowUp::Values),
        Deduction::Divisibility { .. } => Some(FollowUp::Divisors),
        Deduction::TooBig => Some(FollowUp::Sizes),
        _ => None,
    };
    match (step.rule, step.source) {
        (Deduction::Ends { end }, StepSource::Total(total)) => Prompt::EndFaces(end, total),
        (Deduction::Beyond { end }, StepSource::Total(total)) => Prompt::Beyond(end, total),
        (_, StepSource::Total(total)) => Prompt::Equation { total, in_cases, then },
        (_, StepSource::Sides(die)) => Prompt::FacesLeft(die),
        (_, StepSource::Mean) => Prompt::Mean,
    }
}

fn by_factoring(puzzle: &Puzzle, proof: &FactorProof) -> Vec<Prompt> {
    let (rules, is_shared) = (&puzzle.rules, proof.sharing.is_some());
    those_that_apply(&[
        (true, if puzzle.is_of_probabilities() { Prompt::GeneratingFunction } else { Prompt::Polynomials }),
        (true, Prompt::Factorise(easiest(&proof.factors))),
        (!rules.identical && rules.whole_dice().next().is_some(), Prompt::DivideOutKnown),
        (is_shared && rules.identical, Prompt::EqualShares),
        (is_shared, Prompt::ValuesAtOne),
        (is_shared, Prompt::PowersOfX),
        (is_shared, Prompt::Shares),
        (proof.sharing.as_ref().is_some_and(breaks_a_rule), Prompt::OtherRules),
    ])
}

/// A factor that could be a whole die is never pointed to.
fn easiest(factors: &[Factor]) -> Option<Kind> {
    let kinds = || factors.iter().map(|factor| factor.kind);
    let plainest = [Kind::Prime, Kind::Cyclotomic { order: 2 }].into_iter().find(|kind| kinds().contains(kind));
    plainest.or_else(|| kinds().find(|kind| matches!(kind, Kind::Cyclotomic { .. })))
}

fn breaks_a_rule(sharing: &Sharing) -> bool {
    sharing.shares.iter().any(|share| match &share.verdict {
        Fate::Slides { slides } => slides.iter().any(|slide| slide.breaks.is_some()),
        Fate::Negative { .. } | Fate::ManySlides { .. } => false,
        _ => true,
    })
}

fn those_that_apply(prompts: &[(bool, Prompt)]) -> Vec<Prompt> {
    prompts.iter().filter(|prompt| prompt.0).map(|prompt| prompt.1).collect()
}
