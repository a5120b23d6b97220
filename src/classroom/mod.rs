//! Checking one answer, marking a class, and generating puzzles.

pub(crate) mod answer;
pub(crate) mod apostrophe;
pub(crate) mod attempt;
pub(crate) mod code;
pub(crate) mod compare;
mod figures;
pub(crate) mod finding;
pub(crate) mod generate;
pub(crate) mod judge;
pub(crate) mod key;
pub(crate) mod marking;
pub(crate) mod names;
