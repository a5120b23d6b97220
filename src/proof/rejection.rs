//! How a checker refuses a proof.

use std::fmt;

use crate::budget::Stop;

/// Why a proof was not accepted.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum Rejection {
    Stopped(Stop),
    /// The proof is wrong, for a reason that is meant for a maintainer.
    Invalid(String),
    /// A claim is beyond the checker: a factor passes none of its tests, or a number is too large.
    Unsettled,
}

impl From<Stop> for Rejection {
    fn from(stop: Stop) -> Self {
        Self::Stopped(stop)
    }
}

pub(super) type Replayed<T = ()> = Result<T, Rejection>;

pub(super) fn invalid(reason: impl fmt::Display) -> Rejection {
    Rejection::Invalid(reason.to_string())
}

pub(super) fn require(holds: bool, otherwise: &str) -> Replayed {
    if holds { Ok(()) } else { Err(invalid(otherwise)) }
}
