//! The one gate. Whatever a search finds is multiplied back here, by code that knows nothing of the search.
//!
//! A candidate that fails shows a bug, and the bug may have lost a true solution too. So it is never dropped: it
//! ends the search, whose result is then an internal error. A search that makes guesses sifts them before this.

use std::sync::OnceLock;

use crate::budget::{Meter, Stop};
use crate::error::{Bug, IntoError, Result};
use crate::model::{Fit, Shapes, Solution, Verifier};

/// How far a total's probability may stray when the rounded weights of loaded dice are multiplied back.
const TOLERANCE: f64 = 1e-9;

/// The weight of each distance from a loaded die's lowest face, ascending.
pub(super) type Weights = [(usize, f64)];

/// There is none outside [`Gate::guard`], so no caller can forget to ask whether a candidate failed.
pub(super) struct Gate(OnceLock<Bug>);

impl Gate {
    /// The result of a search, if every candidate of it passed.
    pub(super) fn guard<T>(search: impl FnOnce(&Self) -> T) -> Result<T> {
        let gate = Self(OnceLock::new());
        let result = search(&gate);
        gate.0.into_inner().map_or(Ok(result), |bug| Err(bug.error()))
    }

    /// Requires fair dice to have every cell of the verifier's table, and says whether they also keep to its
    /// running sums. No search reads those: like the rules, they only choose among the dice that are found.
    pub(super) fn admit(&self, table: &Verifier, set: &Shapes, meter: &mut Meter) -> std::result::Result<bool, Stop> {
        match table.fit(&set.dice, set.lowest_total, meter)? {
            Fit::None => Err(self.refuse(Bug::WrongCandidate(Solution::new(set.dice.clone()).compact()))),
            fit => Ok(fit == Fit::Whole),
        }
    }

    /// Requires loaded dice to have these chances of each total, going by nothing but the weights that will be shown.
    pub(super) fn admit_loaded(
        &self,
        chances: &[f64],
        dice: &[&Weights],
        meter: &mut Meter,
    ) -> std::result::Result<(), Stop> {
        let mut totals = vec![1.0];
        for weights in dice {
            let mut next = vec![0.0; totals.len() + weights.last().map_or(0, |last| last.0)];
            for &(offset, weight) in *weights {
                meter.spend(totals.len())?;
                next[offset..].iter_mut().zip(&totals).for_each(|(sum, chance)| *sum += chance * weight);
            }
            totals = next;
        }
        let are_close = totals.iter().zip(chances).all(|(made, wanted)| (made - wanted).abs() < TOLERANCE);
        if are_close && totals.len() == chances.len() { Ok(()) } else { Err(self.refuse(Bug::WrongLoading)) }
    }

    fn refuse(&self, bug: Bug) -> Stop {
        self.0.get_or_init(|| bug);
        Stop::Enough
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::budget::Budget;
    use crate::error::ErrorKind;

    #[test]
    fn a_planted_wrong_loading_is_an_internal_error() {
        let offer = |second: &Weights| {
            let dice = [&[(0, 0.5), (1, 0.5)][..], second];
            Gate::guard(|gate| gate.admit_loaded(&[0.25, 0.5, 0.25], &dice, &mut Budget::unlimited().meter()))
        };
        assert_eq!(offer(&[(0, 0.5), (1, 0.5)]), Ok(Ok(())));
        for wrong in [&[(0, 0.5001), (1, 0.4999)][..], &[(0, 0.5), (1, 0.5), (2, 1e-12)], &[(0, f64::NAN), (1, 0.5)]] {
            assert_eq!(offer(wrong).unwrap_err().kind(), ErrorKind::Internal);
        }
    }
}
