//! An argument that a reader can follow: every sharing of the real factors, with nothing pruned.

use super::pieces::Split;
use super::signs::{Judge, Negative, Verdict};
use super::{Loadings, Question, Wanted, sharing, slides};
use crate::budget::{Meter, Stop};

/// The most sharings that an argument lists.
const MOST_CASES: usize = 150;

pub(crate) struct Argument {
    pub split: Split,
    pub cases: Vec<Case>,
}

/// How many of each piece each die takes, and what comes of it.
pub(crate) struct Case {
    pub shares: Vec<Vec<u32>>,
    /// The number of solutions, or a negative weight.
    pub outcome: Result<u64, Negative>,
}

/// The argument by factoring. There is none if there are too many sharings to list, or the known dice do not
/// divide the table.
pub(crate) fn argument(question: &Question, meter: &mut Meter) -> Result<Option<Argument>, Stop> {
    let Some(split) = Split::of(question, meter)? else { return Ok(None) };
    match cases(question, &split, MOST_CASES, meter) {
        Err(Stop::Enough) => Ok(None),
        listed => Ok(Some(Argument { cases: listed?, split })),
    }
}

/// Stops with [`Stop::Enough`] if there are more than `most`, or one that cannot be settled.
pub(super) fn cases(question: &Question, split: &Split, most: usize, meter: &mut Meter) -> Result<Vec<Case>, Stop> {
    let (mut judge, mut cases) = (Judge::new(split), Vec::new());
    sharing::each(split, None, meter, &mut |shares, meter| {
        let outcome = match judge.family(shares, meter)? {
            Verdict::Valid(shapes) => {
                let mut found = Loadings::empty();
                slides::place(question, split, shapes, Wanted { limit: None, members: 0 }, &mut found, meter)?;
                Ok(found.count)
            }
            Verdict::Negative(negative) => Err(negative),
            Verdict::Undecided => return Err(Stop::Enough),
        };
        cases.push(Case { shares: shares.to_vec(), outcome });
        if cases.len() > most { Err(Stop::Enough) } else { Ok(()) }
    })?;
    Ok(cases)
}
