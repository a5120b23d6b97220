//! Wording for proofs by factoring.

mod conclusion;
mod factors;
pub(super) mod hints;

mod notation;
mod opening;
mod shares;
mod sides;
mod slides;
mod story;
#[cfg(test)]
mod tests;

use super::document::Block;
use crate::model::{Outcome, Puzzle};
use crate::proof::factor::FactorProof;
use story::{LowestFaces, Story};

/// The argument, from writing the dice as polynomials to the conclusion. The proof has been checked.
pub(crate) fn blocks(puzzle: &Puzzle, proof: &FactorProof, outcome: &Outcome) -> Vec<Block> {
    let mut blocks = [opening::blocks(puzzle), factors::blocks(proof)].concat();
    let Some(sharing) = &proof.sharing else {
        return [blocks, sides::known_dice_do_not_divide(puzzle), conclusion::none("So")].concat();
    };
    let story = Story::new(puzzle, proof, sharing, outcome);
    blocks.extend(sides::known_dice(&story));
    blocks.extend(sides::blocks(&story));
    if sharing.tried == 0 {
        return [blocks, conclusion::none("The factors cannot be shared, so")].concat();
    }
    blocks.extend(slides::powers_of_x(&story));
    if matches!(story.starts, LowestFaces::Impossible) {
        return [blocks, conclusion::none("So")].concat();
    }
    [blocks, shares::blocks(&story), conclusion::blocks(&story)].concat()
}
