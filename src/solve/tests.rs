//! Dice and puzzles for the tests of searches and proofs. Nothing here uses a search.

use std::ops::RangeInclusive;

use itertools::Itertools;
use rand::RngExt;
use rand_chacha::ChaCha8Rng;

use crate::model::{Die, FaceRange, Puzzle, Rules, Table};

pub(crate) fn random_die(random: &mut ChaCha8Rng, sides: u32, faces: RangeInclusive<i64>) -> Die {
    Die::new((0..sides).map(|_| random.random_range(faces.clone()))).unwrap()
}

/// Every choice of dice with these sides and faces. Dice with the same sides come in each order.
pub(crate) fn all_dice(sides: Vec<u32>, faces: RangeInclusive<i64>) -> impl Iterator<Item = Vec<Die>> {
    let lists = |sides: u32| faces.clone().combinations_with_replacement(sides as usize);
    let dice = |sides| lists(sides).map(|faces| Die::new(faces).unwrap()).collect_vec();
    sides.into_iter().map(dice).multi_cartesian_product()
}

/// The table of these dice, with their sides and these faces as the only rules.
pub(crate) fn puzzle_of_dice(dice: &[Die], faces: FaceRange) -> Puzzle {
    Puzzle::plain(Table::of(dice).unwrap(), Rules::plain(&dice.iter().map(Die::sides).collect_vec(), faces))
}
