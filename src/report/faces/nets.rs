//! The printable page with the nets of some solutions.

use super::drawing::draw;
use crate::faces::{Pairing, Solid};
use crate::model::{Die, Solution};
use crate::report::document::{Block, Document};
use crate::report::render::die_faces;
use crate::report::words::{counted, die_name};
use crate::report::{Format, render};
use crate::request::Style;

const INSTRUCTIONS: &str =
    "Print at 100%. Cut along the solid lines, fold the dashed lines back, and glue the grey tabs inside.";

/// One HTML page.
pub(crate) fn nets(solutions: &[&Solution]) -> String {
    let page = |(index, solution): (usize, &&Solution)| {
        let heading = match solutions.len() {
            1 => "Dice to make".to_owned(),
            count => format!("Dice to make: solution {} of {count}", index + 1),
        };
        let start = [Block::Heading(2, heading.into()), Block::Note(INSTRUCTIONS.into())];
        Block::Page(start.into_iter().chain(solution.dice().iter().enumerate().map(picture)).collect())
    };
    let blocks = solutions.iter().enumerate().map(page).collect();
    render::document(&Document { title: "Dice to make".into(), blocks }, Format::Html)
}

fn picture((index, die): (usize, &Die)) -> Block {
    let faces = format!("Die {}: {}.", die_name(index), die_faces(die));
    let Some(solid) = Solid::with_sides(die.sides()) else {
        let sides = counted(die.sides(), "side");
        return Block::Paragraph(format!("{faces} There is no net, since no regular solid has {sides}.").into());
    };
    let pairing = Pairing::balanced(die);
    let advice = if solid.has_opposite_faces() {
        format!("Opposite faces: {pairing}.")
    } else {
        "Read the face that it lands on.".to_owned()
    };
    let svg = draw(solid, &pairing, Style { edge: solid.usual_edge, pips: false, mirror: false });
    Block::Picture { svg, caption: format!("{faces} {advice}") }
}
