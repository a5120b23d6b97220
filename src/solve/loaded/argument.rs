//! An argument that a reader can follow: every sharing of the real factors, with nothing pruned.

use std::f64::consts::TAU;

use itertools::Itertools;
use num_bigint::BigInt;

use super::found::Found;
use super::pieces::RealFactors;
use super::question::{LoadedQuestion, Quota};
use super::signs::{SignFinder, Signs};
use super::{sharing, slides};
use crate::budget::{Meter, Stop};
use crate::model::loaded::{NegativeWeight, Real, RealFactor, RealFactoring, TriedSharing};

/// The most sharings that an argument lists.
const MOST_CASES: usize = 150;

/// The argument by factoring. There is none if there are too many sharings to list, or the known dice do not
/// divide the table.
pub(crate) fn argument(question: &LoadedQuestion, meter: &mut Meter) -> Result<Option<RealFactoring>, Stop> {
    let Ok(split) = RealFactors::of(question, meter)? else { return Ok(None) };
    let mut judge = SignFinder::new(&split);
    let sharings = match cases(question, &split, &mut judge, MOST_CASES, meter) {
        Err(Stop::Enough) => return Ok(None),
        listed => listed?,
    };
    let mut factors: Vec<_> = (0..split.pieces.len()).map(|at| factor(&split, at, &mut judge, meter)).try_collect()?;
    // Only now is it known how much precision the claims need.
    let (bits, roots) = judge.roots(meter)?;
    factors.iter_mut().zip(roots).for_each(|(factor, root)| factor.root = root);
    let wholes = split.irreducibles.iter().map(|whole| whole.poly.coefficients().to_vec()).collect();
    let RealFactors { stride, dice, identical, .. } = split;
    Ok(Some(RealFactoring { stride, dice, identical, wholes, factors, bits, sharings }))
}

fn factor(split: &RealFactors, place: usize, judge: &mut SignFinder, meter: &mut Meter) -> Result<RealFactor, Stop> {
    let (piece, share) = (&split.pieces[place], (0..split.pieces.len()).map(|at| u32::from(at == place)).collect_vec());
    let whole = &split.irreducibles[piece.irreducible];
    let order = whole.order.filter(|_| piece.root.is_some());
    let turn = order.map(|order| ((piece.angle() / TAU * order as f64).round() as usize, order));
    let coefficient = |(power, rounded): (usize, f64)| match turn {
        _ if piece.root.is_none() => Ok(Real::exactly(whole.poly.coefficients()[power].clone().into())),
        _ if power == piece.degree() => Ok(Real::exactly(BigInt::from(1).into())),
        Some(_) if power == 0 => Ok(Real::exactly(BigInt::from(1).into())),
        Some(_) => Ok(Real { rounded, exact: None }),
        None => judge.coefficient(&share, power, rounded, meter),
    };
    let coefficients = piece.coefficients().enumerate().map(coefficient).try_collect()?;
    Ok(RealFactor { whole: piece.irreducible, root: None, turn, coefficients, multiplicity: piece.multiplicity })
}

/// Stops with [`Stop::Enough`] if there are more than `most`, or one that cannot be settled.
pub(super) fn cases(
    question: &LoadedQuestion,
    split: &RealFactors,
    judge: &mut SignFinder,
    most: usize,
    meter: &mut Meter,
) -> Result<Vec<TriedSharing>, Stop> {
    let mut cases = Vec::new();
    sharing::each(split, None, meter, &mut |shares, meter| {
        let outcome = match judge.family(shares, meter)? {
            Signs::Valid(shapes) => {
                let mut found = Found::empty();
                slides::place(question, split, shapes, Quota { limit: None, members: 0 }, &mut found, meter)?;
                Ok(found.count)
            }
            Signs::Negative(found) => {
                let coefficient =
                    judge.coefficient(&shares[found.die], found.power / split.stride, found.coefficient, meter)?;
                Err(NegativeWeight { die: found.die, power: found.power, coefficient })
            }
            Signs::Undecided => return Err(Stop::Enough),
        };
        cases.push(TriedSharing { shares: shares.to_vec(), outcome });
        if cases.len() > most { Err(Stop::Enough) } else { Ok(()) }
    })?;
    Ok(cases)
}
