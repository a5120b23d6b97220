//! Runs dice backwards: given a table of "total → number of ways", finds every set of dice with it.

mod budget;
mod classroom;
#[cfg(feature = "cli")]
#[doc(hidden)]
pub mod cli;
mod error;
mod faces;
mod model;
mod poly;
mod proof;
mod read;
mod report;
mod request;
mod solve;

pub use budget::{Budget, Progress};
pub use error::{Error, Result};
pub use model::{Die, Method, Outcome, Puzzle, Solution, Status, Table};
pub use report::{Ending, Format, Report};
pub use request::*;
