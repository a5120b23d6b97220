//! The parts of a proof by factoring, in order. The worked solution prints them, and the hints ask for them.

use super::story::{LowestFaces, Story};
use super::{conclusion, factors, opening, shares, sides, slides, working};
use crate::model::{Outcome, Puzzle};
use crate::proof::factor::FactorProof;
use crate::report::document::Block;

#[derive(Clone, Copy)]
pub(super) enum Part {
    /// What explains the method, and finds nothing about the table.
    Aside,
    Polynomials,
    TakingOut,
    /// The division at this place in the working.
    Division(usize),
    Factors,
    Known,
    Sides,
    PowersOfX,
    Shares,
    Conclusion,
}

pub(super) fn of(puzzle: &Puzzle, proof: &FactorProof, outcome: &Outcome) -> Vec<(Part, Vec<Block>)> {
    let mut parts = vec![
        (Part::Aside, opening::plan(&puzzle.rules)),
        (Part::Polynomials, opening::blocks(puzzle)),
        (Part::TakingOut, working::taking_out(&puzzle.table, proof)),
    ];
    for place in 0..proof.working.len() {
        parts.push((Part::Aside, working::new_ideas(proof, place)));
        parts.push((Part::Division(place), working::division(&puzzle.table, proof, place)));
    }
    parts.push((Part::Factors, factors::blocks(proof)));
    let conclusion = match &proof.sharing {
        Some(sharing) => sharing_out(&Story::new(puzzle, proof, sharing, outcome), &mut parts),
        None => {
            parts.push((Part::Known, sides::known_dice_do_not_divide(puzzle)));
            conclusion::none("So")
        }
    };
    parts.push((Part::Conclusion, conclusion));
    parts.retain(|(_, blocks)| !blocks.is_empty());
    parts
}

/// Adds parts as far as the argument needs to go, and returns its conclusion.
fn sharing_out(story: &Story, parts: &mut Vec<(Part, Vec<Block>)>) -> Vec<Block> {
    parts.extend([(Part::Known, sides::known_dice(story)), (Part::Sides, sides::blocks(story))]);
    if story.sharing.tried == 0 {
        return conclusion::none("The factors cannot be shared, so");
    }
    parts.push((Part::PowersOfX, slides::powers_of_x(story)));
    if story.starts == LowestFaces::Impossible {
        return conclusion::none("So");
    }
    parts.extend([(Part::Shares, shares::blocks(story)), (Part::Aside, conclusion::multiplying_back(story))]);
    conclusion::blocks(story)
}
