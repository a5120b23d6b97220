//! What to ask a reader so as to lead them along a proof by factoring.

use itertools::Itertools;

use super::data::{Factor, FactorProof, Fate, Kind, Sharing};
use crate::model::Puzzle;

/// What a hint asks.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Prompt {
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
}

pub(crate) fn prompts(puzzle: &Puzzle, proof: &FactorProof) -> Vec<Prompt> {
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
