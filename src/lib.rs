//! Runs dice backwards: given a table of "total → number of ways", finds every set of dice with it.
//!
//! A [`Source`] or a [`Table`], with some [`Options`] or [`Rules::builder`], makes a [`Puzzle`].
//! [`Puzzle::solve`] gives its [`Outcome`] as data:
//!
//! ```
//! use undice::{Budget, Puzzle, Rules, SolveOptions, Status, Table};
//!
//! let table = Table::new([(3, 2), (4, 1), (5, 1), (6, 4), (7, 3), (8, 8), (9, 6), (10, 5), (11, 6)])?;
//! let puzzle = Puzzle::new(table, &Rules::builder().faces(1..=6).build()?)?;
//! let outcome = puzzle.solve(&SolveOptions::default(), &Budget::unlimited())?;
//!
//! assert_eq!(outcome.status(), Status::Unique);
//! assert_eq!(outcome.solutions()[0].to_string(), "1,4,5,6,6,6 + 2,2,3,4,5,5");
//! # Ok::<(), undice::Error>(())
//! ```
//!
//! Every other question has a type for its answer too:
//!
//! | To | Call | Which gives |
//! |---|---|---|
//! | Explain, or give hints | [`Puzzle::explain`] | [`Explanation`], and from that [`Hints`] |
//! | Repair a table | [`Puzzle::nearest`] | [`Nearest`] |
//! | Find loaded dice | [`LoadedPuzzle::solve`], [`LoadedPuzzle::explain`] | [`Loadings`], [`LoadedExplanation`] |
//! | Work out a table | [`Table::of`], [`Totals::of`] | [`Table`], [`Totals`] |
//! | Test real throws, or find their dice | [`Source::fit`], [`Rolls::in_range`] | [`Fitted`], [`Rolls`] |
//! | Judge an answer | [`Puzzle::check`] | [`Checked`] |
//! | Mark a class | [`Puzzle::mark`], [`Key::mark`] | [`Marks`] |
//! | Make puzzles | [`PuzzleSet::generate`] | [`PuzzleSet`], and from that a [`ClassSet`] |
//! | Pair opposite faces | [`Die::opposites`] | [`Opposites`] |
//!
//! `Report::from` puts a result in words. A [`Report`] renders in any [`Format`] that suits it, just as the
//! command prints it, and functions such as [`solve()`] and [`explain()`] take both steps at once. Notes and
//! an [`Error`]'s fix are [`Message`]s, in which each option is still data. A [`Budget`] limits the time, reports
//! progress and cancels.
//!
//! The library never prints, reads the disk or asks the system for randomness, and runs in a browser.
//! Turn off the default `cli` feature to leave out what only the command needs.

mod budget;
mod classroom;
#[cfg(feature = "cli")]
#[doc(hidden)]
pub mod cli;
mod commands;
mod error;
mod faces;
mod fit;
mod model;
mod order;
mod poly;
mod proof;
mod read;
mod report;
mod request;
mod solve;

pub use budget::{Budget, Progress};
pub use classroom::finding::{Judgement, Verdict};
pub use classroom::generate::{Level, PuzzleKind, Sheet};
pub use classroom::marking::{Mark, MarkFlag, Resubmissions};
pub use classroom::names::ClassList;
pub use commands::{
    ExplainOptions, check, explain, explain_loaded, faces, fit, fit_range, generate_puzzle, generate_set, hints, mark,
    mark_with_key, nearest, net, nets, solve, solve_loaded, table,
};
pub use error::{Error, ErrorKind, Place, Result};
pub use faces::Pairing;
pub use model::{
    Ask, Cell, Combine, Die, Fraction, Method, Natural, Outcome, Puzzle, Roll, Rule, RuleKind, Rules, RulesBuilder,
    Sides, Solution, Status, Table,
};

pub use report::{
    Advice, ClassSet, Depth, Ending, Form, Format, Hint, Hints, Message, Report, STYLESHEET, Setting, Tone,
};
pub use request::{
    Basis, Candidate, Checked, Explanation, FacesOptions, FitOptions, Fitted, GenerateOptions, Key, LoadedExplanation,
    LoadedPuzzle, Loadings, MarkOptions, Marks, Nearest, NearestOptions, Opposites, Options, ProofStyle, PuzzleSet,
    Rolls, SolveOptions, Solved, Source, TableOptions, Totals, class_list,
};
pub use solve::loaded::LoadedDie;
pub use solve::nearest::{Repair, Tie};

#[cfg(doctest)]
#[doc = include_str!("../README.md")]
struct Readme;

#[cfg(doctest)]
#[doc = include_str!("../docs/guide/library.md")]
struct Guide;
