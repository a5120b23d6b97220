//! Loaded dice: every way to give the faces real weights so that the totals have given probabilities.
//!
//! The table's polynomial is split into real linear and quadratic [`pieces`], which are shared among the
//! dice ([`sharing`]). A [`sieve`] drops shares that certainly have a negative weight, [`signs`] settles
//! the others rigorously, and each family that is left is placed on the allowed faces ([`slides`]).

mod argument;
mod ball;
mod found;
mod obstacle;
mod pieces;
mod question;
mod roots;
mod sharing;
mod sieve;
mod signs;
mod slides;
#[cfg(test)]
mod tests;

use super::gate::Gate;
use crate::budget::{Budget, Meter, Stop};
use crate::error::Result;
use crate::model::Extent;
use crate::model::loaded::Impossible;
pub(crate) use argument::argument;
pub use found::LoadedDie;
pub(crate) use found::{Found, LoadedFamily};
use pieces::RealFactors;
pub(crate) use question::{LoadedQuestion, Quota};
use sieve::Sieve;
use signs::{Shape, SignFinder, Signs};

/// Every loading with the table's probabilities.
pub(crate) fn solve(question: &LoadedQuestion, wanted: Quota, budget: &Budget) -> Result<Found> {
    let mut found = Found::empty();
    let searched = Gate::guard(|gate| search(question, wanted, &mut found, gate, &mut budget.meter()))?;
    found.extent = match searched {
        Ok(()) if !found.undecided => Extent::Complete,
        Err(Stop::Enough) => Extent::Limited,
        _ => Extent::Unfinished,
    };
    Ok(found)
}

fn search(
    question: &LoadedQuestion,
    wanted: Quota,
    found: &mut Found,
    gate: &Gate,
    meter: &mut Meter,
) -> std::result::Result<(), Stop> {
    found.impossible = obstacle::find(question, meter)?;
    if found.impossible.is_some() {
        return Ok(());
    }
    let split = match RealFactors::of(question, meter)? {
        Ok(split) => split,
        Err(leftover) => {
            found.impossible = Some(Impossible::Known(leftover));
            return Ok(());
        }
    };
    let mut judge = SignFinder::new(&split);
    let mut chances = vec![0.0; question.ways.degree() + 1];
    Shape::exactly(question.ways.clone(), meter)?
        .weights
        .into_iter()
        .for_each(|(offset, chance)| chances[offset] = chance);
    sharing::each(&split, Some(&Sieve::new(&split)), meter, &mut |shares, meter| {
        match judge.family(shares, meter)? {
            Signs::Valid(shapes) => {
                let weights: Vec<_> = shapes.iter().map(|shape| shape.weights.as_slice()).collect();
                gate.admit_loaded(&chances, &weights, meter)?;
                slides::place(question, &split, shapes, wanted, found, meter)?;
                meter.budget().set_found(found.count);
            }
            Signs::Negative(_) => {}
            Signs::Undecided => found.undecided = true,
        }
        Ok(())
    })
}
