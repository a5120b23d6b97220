//! An argument that a reader can follow: every sharing of the real factors, with nothing pruned.

use super::found::Found;
use super::obstacle::Impossible;
use super::pieces::RealFactors;
use super::question::{LoadedQuestion, Quota};
use super::signs::{Negative, SignFinder, Signs};
use super::{sharing, slides};
use crate::budget::{Meter, Stop};

/// The most sharings that an argument lists.
const MOST_CASES: usize = 150;

pub(crate) struct RealFactoring {
    pub split: RealFactors,
    pub cases: Vec<TriedSharing>,
}

/// How many of each piece each die takes, and what comes of it.
pub(crate) struct TriedSharing {
    pub shares: Vec<Vec<u32>>,
    /// The number of solutions, or a negative weight.
    pub outcome: Result<u64, Negative>,
}

/// One step of an argument about loaded dice.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum LoadedStep {
    Polynomials,
    Factoring,
    Sharing,
    Multiplying,
    Reach,
    DividingOutKnown,
    LowestTotal(i64),
    HighestTotal(i64),
    MiddleTotal(i64),
}

impl RealFactoring {
    pub(crate) fn steps(&self) -> Vec<LoadedStep> {
        let last = (!self.cases.is_empty()).then_some(LoadedStep::Multiplying);
        [LoadedStep::Polynomials, LoadedStep::Factoring, LoadedStep::Sharing].into_iter().chain(last).collect()
    }
}

impl Impossible {
    pub(crate) fn steps(&self, question: &LoadedQuestion) -> Vec<LoadedStep> {
        match self {
            Self::Reach { .. } => vec![LoadedStep::Reach],
            Self::Known => vec![LoadedStep::DividingOutKnown],
            Self::Ends { total, .. } => vec![
                LoadedStep::LowestTotal(question.lowest_total),
                LoadedStep::HighestTotal(question.highest_total()),
                LoadedStep::MiddleTotal(*total),
            ],
        }
    }
}

/// The argument by factoring. There is none if there are too many sharings to list, or the known dice do not
/// divide the table.
pub(crate) fn argument(question: &LoadedQuestion, meter: &mut Meter) -> Result<Option<RealFactoring>, Stop> {
    let Some(split) = RealFactors::of(question, meter)? else { return Ok(None) };
    match cases(question, &split, MOST_CASES, meter) {
        Err(Stop::Enough) => Ok(None),
        listed => Ok(Some(RealFactoring { cases: listed?, split })),
    }
}

/// Stops with [`Stop::Enough`] if there are more than `most`, or one that cannot be settled.
pub(super) fn cases(
    question: &LoadedQuestion,
    split: &RealFactors,
    most: usize,
    meter: &mut Meter,
) -> Result<Vec<TriedSharing>, Stop> {
    let (mut judge, mut cases) = (SignFinder::new(split), Vec::new());
    sharing::each(split, None, meter, &mut |shares, meter| {
        let outcome = match judge.family(shares, meter)? {
            Signs::Valid(shapes) => {
                let mut found = Found::empty();
                slides::place(question, split, shapes, Quota { limit: None, members: 0 }, &mut found, meter)?;
                Ok(found.count)
            }
            Signs::Negative(negative) => Err(negative),
            Signs::Undecided => return Err(Stop::Enough),
        };
        cases.push(TriedSharing { shares: shares.to_vec(), outcome });
        if cases.len() > most { Err(Stop::Enough) } else { Ok(()) }
    })?;
    Ok(cases)
}
