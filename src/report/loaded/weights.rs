//! The weights of loaded dice, for people and for JSON.

use itertools::Itertools;
use serde::{Serialize, Serializer};

use crate::report::document::{Block, Line, line_of, strong};
use crate::report::solved::families;
use crate::report::words::{decimal, die_name, listed, number};
use crate::solve::loaded::{Found, LoadedDie, LoadedFamily, LoadedQuestion};

/// With more allowed faces than this, JSON leaves out the weights that are zero.
const MOST_ZEROS: i64 = 1000;
/// The slide that is shown is one of the first so many, which `solve` keeps even when its list is cut.
const CANDIDATES: usize = 20;

#[derive(Serialize)]
pub(super) struct WeightsJson<'a> {
    weights: Vec<DieJson<'a>>,
}

struct DieJson<'a>(LoadedDie, &'a LoadedQuestion);

impl<'a> WeightsJson<'a> {
    pub fn new(dice: Vec<LoadedDie>, question: &'a LoadedQuestion) -> Self {
        Self { weights: dice.into_iter().map(|die| DieJson(die, question)).collect() }
    }
}

impl Serialize for DieJson<'_> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let Self(die, LoadedQuestion { lowest_face, highest_face, .. }) = self;
        if highest_face - lowest_face >= MOST_ZEROS {
            return serializer.collect_map(die.weights());
        }
        let weights = die.weights().collect_vec();
        let weight = |face| (face, weight_of(&weights, face).copied().unwrap_or(0.0));
        serializer.collect_map((*lowest_face..=*highest_face).map(weight))
    }
}

/// The weights are in ascending order of their faces.
fn weight_of<T>(weights: &[(i64, T)], face: i64) -> Option<&T> {
    weights.binary_search_by_key(&face, |weight| weight.0).ok().map(|index| &weights[index].1)
}

/// A table of weights for each of the first families, with its slides.
pub(super) fn blocks(found: &Found, most: usize) -> Vec<Block> {
    let mut before = 0u64;
    let block = |family: &LoadedFamily| {
        let label = families::label(&before.into(), &family.count.into(), found.count == 1);
        before += family.count;
        family_block(family, label)
    };
    let shown = || found.families.iter().take(most);
    let is_rounded = shown().flat_map(|family| &family.shapes).any(|shape| shape.exact.is_none());
    let note = "Decimals are rounded to six figures, but every 0 is exact.";
    shown().map(block).chain(is_rounded.then(|| Block::Note(note.into()))).collect()
}

/// The members of a family in the order of their numbers, each with its dice in the order of their letters.
pub(super) fn numbered(family: &LoadedFamily) -> impl Iterator<Item = Vec<LoadedDie>> {
    family.members.iter().map(|starts| family.member(starts))
}

fn family_block(family: &LoadedFamily, label: String) -> Block {
    let top_face =
        |starts: &&Vec<i64>| family.member(starts).iter().map(|die| die.start + die.shape.width() as i64).max();
    let shown = family.members.iter().take(CANDIDATES).min_by_key(top_face).map(Vec::as_slice).unwrap_or_default();
    let dice = family.member(shown);
    let is_ordinary = dice.iter().all(|die| die.shape.is_ordinary(die.start));
    let label = line_of![strong(label), if is_ordinary { " (the ordinary fair dice)" } else { "" }];
    let slides = (family.count > 1).then(|| Block::Paragraph(slides(family, shown)));
    Block::Case { label, body: [table(&dice)].into_iter().chain(slides).collect() }
}

/// A row for each face that has weight on some die.
fn table(dice: &[LoadedDie]) -> Block {
    let header = ["face".to_owned()].into_iter().chain((0..dice.len()).map(die_name)).map(Line::from).collect();
    let written = |die: &LoadedDie| match die.exact_weights() {
        Some(exact) => exact.into_iter().map(|(face, weight)| (face, weight.to_string())).collect(),
        None => die.weights().map(|(face, weight)| (face, decimal(weight))).collect(),
    };
    let columns: Vec<Vec<(i64, String)>> = dice.iter().map(written).collect();
    let row = |face: i64| {
        let cells = columns.iter().map(|column| weight_of(column, face).map_or("0", String::as_str).to_owned());
        [face.to_string()].into_iter().chain(cells).map(Line::from).collect()
    };
    let faces = dice.iter().map(|die| die.weights().map(|(face, _)| face)).kmerge().dedup();
    Block::Rows { header, rows: faces.map(row).collect() }
}

fn slides(family: &LoadedFamily, shown: &[i64]) -> Line {
    let others = family.members.iter().filter(|starts| *starts != shown);
    let unlisted = family.count - family.members.len() as u64;
    let more = (unlisted > 0).then(|| format!("{} more", number(unlisted)));
    let places = listed(others.map(|starts| format!("({})", starts.iter().format(", "))).chain(more), "or");
    format!("Slides: the same weights, with the lowest faces of the dice at {places}.").into()
}
