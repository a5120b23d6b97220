//! Hints for fair dice, other than those along a proof by factoring.

pub(super) mod along;
pub(super) mod attempt;
mod questions;
pub(super) mod without_cases;
