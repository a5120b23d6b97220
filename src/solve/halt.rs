//! The two ways in which work that calls on the solver can end early.

use crate::budget::Stop;
use crate::error::Error;

pub(crate) type Halting<T> = Result<T, Halt>;

#[derive(Clone)]
pub(crate) enum Halt {
    /// The budget ended.
    Stopped,
    Failed(Error),
}

impl From<Stop> for Halt {
    fn from(_: Stop) -> Self {
        Self::Stopped
    }
}

impl From<Error> for Halt {
    fn from(error: Error) -> Self {
        Self::Failed(error)
    }
}
