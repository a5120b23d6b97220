//! Loaded dice: every way to give the faces real weights so that the totals have given probabilities.
//!
//! The table's polynomial is split into real linear and quadratic [`pieces`], which are shared among the
//! dice ([`sharing`]). A [`sieve`] drops shares that certainly have a negative weight, [`signs`] settles
//! the others rigorously, and each family that is left is placed on the allowed faces ([`slides`]).

mod argument;
mod ball;
mod obstacle;
mod pieces;
mod roots;
mod sharing;
mod sieve;
mod signs;
mod slides;
#[cfg(test)]
mod tests;

use std::sync::Arc;

use num_bigint::BigInt;

use crate::budget::{Budget, Meter, Stop};
use crate::error::{Error, Result};
use crate::model::{Extent, Rules, Status};
use crate::poly::Poly;
pub(crate) use argument::{Argument, Case, argument};
pub(crate) use obstacle::Impossible;
pub(crate) use pieces::{Form, Split};
use sieve::Sieve;
pub(crate) use signs::Shape;
use signs::{Judge, Verdict};

/// How far a total's probability may stray when the rounded weights are multiplied back.
const TOLERANCE: f64 = 1e-9;

/// An exact table, and rules with both bounds on the faces. Sides play no part, and known dice are whole.
#[derive(Clone, Debug)]
pub(crate) struct Question {
    /// The ways, from the lowest total that occurs.
    pub ways: Poly,
    pub lowest_total: i64,
    pub lowest_face: i64,
    pub highest_face: i64,
    pub rules: Rules,
}

/// How many solutions to look for, and how many to keep.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Wanted {
    pub limit: Option<u64>,
    /// The most members of each family that are kept.
    pub members: usize,
}

/// The solutions that are slides of each other.
#[derive(Debug)]
pub(crate) struct Family {
    pub shapes: Vec<Arc<Shape>>,
    /// For each member that was kept, the lowest face of each die.
    pub members: Vec<Vec<i64>>,
    pub count: u64,
}

/// What a search found.
#[derive(Debug)]
pub(crate) struct Loadings {
    /// Those with a member that was kept.
    pub families: Vec<Family>,
    pub count: u64,
    pub extent: Extent,
    /// Whether the sign of some weight could not be settled.
    pub undecided: bool,
    pub impossible: Option<Impossible>,
}

impl Loadings {
    fn empty() -> Self {
        Self { families: Vec::new(), count: 0, extent: Extent::Complete, undecided: false, impossible: None }
    }

    pub(crate) fn status(&self) -> Status {
        match (self.extent, self.count) {
            (Extent::Unfinished, _) => Status::Unfinished,
            (Extent::Complete, 0) => Status::None,
            (Extent::Complete, 1) => Status::Unique,
            _ => Status::Several,
        }
    }
}

impl Question {
    fn width(&self) -> usize {
        usize::try_from(self.highest_face - self.lowest_face).unwrap_or(usize::MAX)
    }

    pub(crate) fn highest_total(&self) -> i64 {
        self.lowest_total + self.ways.degree() as i64
    }
}

/// Every loading with the table's probabilities.
pub(crate) fn solve(question: &Question, wanted: Wanted, budget: &Budget) -> Result<Loadings> {
    let mut found = Loadings::empty();
    let mut strayed = false;
    let searched = search(question, wanted, &mut found, &mut strayed, &mut budget.meter());
    if strayed {
        return Err(Error::internal("a loading does not multiply back to the table"));
    }
    found.extent = match searched {
        Ok(()) if !found.undecided => Extent::Complete,
        Err(Stop::Enough) => Extent::Limited,
        _ => Extent::Unfinished,
    };
    Ok(found)
}

fn search(
    question: &Question,
    wanted: Wanted,
    found: &mut Loadings,
    strayed: &mut bool,
    meter: &mut Meter,
) -> std::result::Result<(), Stop> {
    found.impossible = obstacle::find(question, meter)?;
    if found.impossible.is_some() {
        return Ok(());
    }
    let Some(split) = Split::of(question, meter)? else {
        found.impossible = Some(Impossible::Known);
        return Ok(());
    };
    let mut judge = Judge::new(&split);
    let table = Shape::exactly(question.ways.clone(), meter)?;
    sharing::each(&split, Some(&Sieve::new(&split)), meter, &mut |shares, meter| {
        match judge.family(shares, meter)? {
            Verdict::Valid(shapes) => {
                *strayed |= !multiplies_back(&shapes, &table, meter)?;
                slides::place(question, &split, shapes, wanted, found, meter)?;
                meter.budget().set_found(found.count);
            }
            Verdict::Negative(_) => {}
            Verdict::Undecided => found.undecided = true,
        }
        Ok(())
    })
}

/// A check on the whole search, which uses nothing but the weights that will be shown.
fn multiplies_back(shapes: &[Arc<Shape>], table: &Shape, meter: &mut Meter) -> std::result::Result<bool, Stop> {
    let mut totals = vec![1.0];
    for shape in shapes {
        let mut next = vec![0.0; totals.len() + shape.width()];
        for &(offset, weight) in &shape.weights {
            meter.spend(totals.len())?;
            next[offset..].iter_mut().zip(&totals).for_each(|(sum, chance)| *sum += chance * weight);
        }
        totals = next;
    }
    if totals.len() != table.width() + 1 {
        return Ok(false);
    }
    table.weights.iter().for_each(|&(offset, chance)| totals[offset] -= chance);
    Ok(totals.iter().all(|error| error.abs() < TOLERANCE))
}

/// The quotient of two integers of any size, rounded.
fn ratio(numerator: &BigInt, denominator: &BigInt) -> f64 {
    let ratio = num_rational::BigRational::new_raw(numerator.clone(), denominator.clone());
    num_traits::ToPrimitive::to_f64(&ratio).unwrap_or(f64::NAN)
}
