//! Arguments about loaded dice, checked and held against what the search found.

mod check;
#[cfg(test)]
mod tests;

use super::rejection::{Rejection, Replayed};
use crate::budget::Budget;
use crate::error::{Activity, Bug, IntoError, Result};
use crate::model::loaded::{Impossible, RealFactoring};
use crate::model::{Extent, Method, Puzzle};
use crate::solve::loaded::{self, Found, LoadedFamily, LoadedQuestion};
use check::Kept;

/// The argument by real factors, if it is the one to give. With none, any obstacle in `found` has been checked.
pub(crate) fn argue(
    puzzle: &Puzzle,
    question: &LoadedQuestion,
    found: &Found,
    method: Option<Method>,
    budget: &Budget,
) -> Result<Option<RealFactoring>> {
    match checked(puzzle, question, found, method, budget) {
        Ok(Some((factoring, kept))) if agree(&kept, found) => Ok(Some(factoring)),
        Ok(Some(_)) => Err(Bug::LoadedArgumentDisagrees.error()),
        // What the checker cannot confirm is left to the computer, and is not printed as a proof.
        Ok(None) | Err(Rejection::Unsettled) => Ok(None),
        Err(Rejection::Stopped(_)) => Err(Activity::Argument.error()),
        Err(Rejection::Invalid(reason)) => Err(Bug::ProofFailed(reason).error()),
    }
}

fn checked(
    puzzle: &Puzzle,
    question: &LoadedQuestion,
    found: &Found,
    method: Option<Method>,
    budget: &Budget,
) -> Replayed<Option<(RealFactoring, Vec<Kept>)>> {
    let meter = &mut budget.meter();
    found.impossible.iter().try_for_each(|obstacle| check::obstacle(puzzle, obstacle, meter))?;
    let wants_factors = match found.impossible {
        None => found.extent == Extent::Complete,
        Some(Impossible::Ends { .. }) => method == Some(Method::Factor),
        Some(_) => false,
    };
    let Some(factoring) = wants_factors.then(|| loaded::argument(question, meter)).transpose()?.flatten() else {
        return Ok(None);
    };
    let kept = check::factoring(puzzle, &factoring, meter)?;
    Ok(Some((factoring, kept)))
}

fn agree(kept: &[Kept], found: &Found) -> bool {
    kept.len() == found.families.len() && kept.iter().zip(&found.families).all(|(a, b)| is_family(a, b))
}

/// Whether they have the same dice in the same order, and as many slides.
fn is_family(kept: &Kept, family: &LoadedFamily) -> bool {
    let is_close = |(a, b): (&(usize, f64), &(usize, f64))| a.0 == b.0 && (a.1 - b.1).abs() < 1e-9;
    let mut dice = kept.weights.iter().zip(&family.shapes);
    kept.count == family.count
        && dice.all(|(proved, shape)| {
            proved.len() == shape.weights.len() && proved.iter().zip(&shape.weights).all(is_close)
        })
}
