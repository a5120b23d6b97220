//! Bytes to tables, and text to dice and rules, with errors that point at the fault.
//!
//! `file` leads a file through `cells`, `propose`, `choose`, `ways` and `scale`, which all stand on `lex`.
//! `docs/internals/reading.md` says what each does.

pub(crate) mod cells;
mod choose;
mod file;
pub(crate) mod lex;
mod notation;
mod options;
mod propose;
mod scale;
#[cfg(test)]
mod tests;
mod ways;

pub(crate) use file::{KEY_HEADING, tables};
#[cfg(test)]
pub(crate) use notation::clue;
pub(crate) use notation::{Notation, dice, range, thrown, whole_set};
pub(crate) use options::ReadOptions;
pub(crate) use scale::Written;
