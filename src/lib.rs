//! Runs dice backwards: given a table of "total → number of ways", finds every set of dice with it.
//!
//! A [`Source`] or a [`Table`], with some [`Options`], makes a [`Puzzle`]. [`Puzzle::solve`] gives its
//! [`Outcome`] as data:
//!
//! ```
//! use undice::{Budget, Options, Puzzle, SolveOptions, Status, Table};
//!
//! let table = Table::new([(3, 2), (4, 1), (5, 1), (6, 4), (7, 3), (8, 8), (9, 6), (10, 5), (11, 6)])?;
//! let puzzle = Puzzle::new(table, &Options::new().with("faces", "1..6")?)?;
//! let outcome = puzzle.solve(&SolveOptions::default(), &Budget::unlimited())?;
//!
//! assert_eq!(outcome.status(), Status::Unique);
//! assert_eq!(outcome.solutions()[0].to_string(), "1,4,5,6,6,6 + 2,2,3,4,5,5");
//! # Ok::<(), undice::Error>(())
//! ```
//!
//! Each command of the `undice` program is also a function here, such as [`solve()`] and [`explain()`].
//! It returns a [`Report`], which renders in any [`Format`] that suits it, just as the command prints it.
//! A [`Budget`] limits the time, reports progress and cancels.
//!
//! The library never prints, reads the disk or asks the system for randomness, and runs in a browser.
//! Turn off the default `cli` feature to leave out what only the command needs.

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
pub use model::{
    Ask, Die, Method, Outcome, Puzzle, Rule, RuleKind, Rules, RulesBuilder, Sides, Solution, Status, Table,
};
pub use report::{Ending, Format, Report};
pub use request::*;

#[cfg(doctest)]
#[doc = include_str!("../README.md")]
struct Readme;
