//! What a search for loaded dice is asked.

use crate::model::Rules;
use crate::poly::Poly;

/// An exact table, and rules with both bounds on the faces. Sides play no part, and known dice are whole.
#[derive(Clone, Debug)]
pub(crate) struct LoadedQuestion {
    /// The ways, from the lowest total that occurs.
    pub ways: Poly,
    pub lowest_total: i64,
    pub lowest_face: i64,
    pub highest_face: i64,
    pub rules: Rules,
}

impl LoadedQuestion {
    pub(super) fn width(&self) -> usize {
        usize::try_from(self.highest_face - self.lowest_face).unwrap_or(usize::MAX)
    }

    pub(crate) fn highest_total(&self) -> i64 {
        self.lowest_total + self.ways.degree() as i64
    }
}

/// How many solutions to look for, and how many to keep.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Quota {
    pub limit: Option<u64>,
    /// The most members of each family that are kept.
    pub members: usize,
}
