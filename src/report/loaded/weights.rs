//! The weights of loaded dice, for people and for JSON.

use std::cmp::Ordering;

use itertools::Itertools;
use num_rational::BigRational;
use serde::{Serialize, Serializer};

use super::decimal;
use crate::report::document::{Block, Line, line_of, strong};
use crate::report::words::{die_name, listed, number};
use crate::solve::loaded::{Family, Loadings, Question, Shape};

/// With more allowed faces than this, JSON leaves out the weights that are zero.
const MOST_ZEROS: i64 = 1000;

/// A loaded die: a shape, and its lowest face.
#[derive(Clone, Copy)]
pub(super) struct Placed<'a> {
    shape: &'a Shape,
    start: i64,
}

impl<'a> Placed<'a> {
    /// Each face that has weight, ascending.
    pub fn weights(self) -> impl Iterator<Item = (i64, f64)> + 'a {
        self.shape.weights.iter().map(move |&(offset, weight)| (self.start + offset as i64, weight))
    }

    fn weight(self, face: i64) -> Option<(usize, f64)> {
        let offset = usize::try_from(face - self.start).ok()?;
        let weights = &self.shape.weights;
        weights.binary_search_by_key(&offset, |&(offset, _)| offset).ok().map(|index| weights[index])
    }

    fn compare(&self, other: &Self) -> Ordering {
        self.weights().partial_cmp(other.weights()).unwrap_or(Ordering::Equal)
    }

    /// The weight as a fraction where it is known to be one.
    fn cell(self, face: i64, sum: Option<&num_bigint::BigInt>) -> String {
        match (self.weight(face), self.shape.exact.as_ref().zip(sum)) {
            (None, _) => "0".to_owned(),
            (Some((offset, _)), Some((counts, sum))) => {
                BigRational::new(counts.coefficients()[offset].clone(), sum.clone()).to_string()
            }
            (Some((_, weight)), None) => decimal(weight),
        }
    }
}

fn member<'a>(family: &'a Family, starts: &[i64]) -> Vec<Placed<'a>> {
    family.shapes.iter().zip(starts).map(|(shape, &start)| Placed { shape, start }).collect()
}

/// The solutions that were kept. Dice and solutions are in lexicographic order of their faces and weights.
pub(super) fn solutions(found: &Loadings) -> Vec<Vec<Placed<'_>>> {
    let members = found.families.iter().flat_map(|family| family.members.iter().map(|starts| member(family, starts)));
    let mut solutions = members.update(|dice| dice.sort_by(Placed::compare)).collect_vec();
    solutions.sort_by(|a, b| a.iter().zip(b).fold(Ordering::Equal, |order, (a, b)| order.then_with(|| a.compare(b))));
    solutions
}

#[derive(Serialize)]
pub(super) struct SolutionJson<'a> {
    weights: Vec<DieJson<'a>>,
}

struct DieJson<'a>(Placed<'a>, &'a Question);

impl<'a> SolutionJson<'a> {
    pub fn new(dice: Vec<Placed<'a>>, question: &'a Question) -> Self {
        Self { weights: dice.into_iter().map(|die| DieJson(die, question)).collect() }
    }
}

impl Serialize for DieJson<'_> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let Self(die, Question { lowest_face, highest_face, .. }) = *self;
        if highest_face - lowest_face >= MOST_ZEROS {
            return serializer.collect_map(die.weights());
        }
        let weight = |face| (face, die.weight(face).map_or(0.0, |(_, weight)| weight));
        serializer.collect_map((*lowest_face..=*highest_face).map(weight))
    }
}

/// A table of weights for each of the first families, with its slides.
pub(super) fn blocks(found: &Loadings, most: usize) -> Vec<Block> {
    let mut before = 0;
    let block = |family: &Family| {
        let label = match (family.count, found.count) {
            (1, 1) => "Solution".to_owned(),
            (1, _) => format!("Solution {}", number(before + 1)),
            (2, _) => format!("Solutions {} and {}", number(before + 1), number(before + 2)),
            _ => format!("Solutions {} to {}", number(before + 1), number(before + family.count)),
        };
        before += family.count;
        family_block(family, label)
    };
    found.families.iter().take(most).map(block).collect()
}

fn family_block(family: &Family, label: String) -> Block {
    let top_face =
        |starts: &&Vec<i64>| member(family, starts).iter().map(|die| die.start + die.shape.width() as i64).max();
    let shown = family.members.iter().min_by_key(top_face).map(Vec::as_slice).unwrap_or_default();
    let dice = member(family, shown);
    let is_ordinary = dice.iter().all(|die| die.shape.is_ordinary(die.start));
    let label = line_of![strong(label), if is_ordinary { " (the ordinary fair dice)" } else { "" }];
    let slides = (family.count > 1).then(|| Block::Paragraph(slides(family, shown)));
    Block::Case { label, body: [table(&dice)].into_iter().chain(slides).collect() }
}

/// A row for each face that has weight on some die.
fn table(dice: &[Placed]) -> Block {
    let header = ["face".to_owned()].into_iter().chain((0..dice.len()).map(die_name)).map(Line::from).collect();
    let sums = dice.iter().map(|die| die.shape.exact.as_ref().map(|counts| counts.at_one())).collect_vec();
    let row = |face: i64| {
        let cells = dice.iter().zip(&sums).map(|(die, sum)| die.cell(face, sum.as_ref()));
        [face.to_string()].into_iter().chain(cells).map(Line::from).collect()
    };
    let faces = dice.iter().map(|die| die.weights().map(|(face, _)| face)).kmerge().dedup();
    Block::Rows { header, rows: faces.map(row).collect() }
}

fn slides(family: &Family, shown: &[i64]) -> Line {
    let others = family.members.iter().filter(|starts| *starts != shown);
    let unlisted = family.count - family.members.len() as u64;
    let more = (unlisted > 0).then(|| format!("{} more", number(unlisted)));
    let places = listed(others.map(|starts| format!("({})", starts.iter().format(", "))).chain(more), "or");
    format!("Slides: the same weights, with the lowest faces of the dice at {places}.").into()
}
