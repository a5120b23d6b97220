//! Wording for proofs by factoring.

mod conclusion;
mod factors;
pub(super) mod hints;
mod notation;
mod opening;
mod parts;
mod shares;
mod sides;
mod slides;
mod story;
#[cfg(test)]
mod tests;
mod working;

use super::document::Block;
use crate::model::{Outcome, Puzzle};
use crate::proof::factor::FactorProof;

/// The argument, from its plan to its conclusion. The proof has been checked.
pub(crate) fn blocks(puzzle: &Puzzle, proof: &FactorProof, outcome: &Outcome) -> Vec<Block> {
    parts::of(puzzle, proof, outcome).into_iter().flat_map(|(_, blocks)| blocks).collect()
}
