//! Which nets to draw, and how.

use itertools::Itertools;

use super::faces::{FacesOptions, pairing};
use crate::error::{FacesFault, IntoError, Result};
use crate::faces::{Pairing, Solid, pips};
use crate::model::{Die, Solution};
use crate::order::Ordered;

const MOST_SHEETS: usize = 200;

#[derive(Clone, Copy, Debug)]
pub(crate) struct Style {
    /// The length of an edge in millimetres.
    pub edge: u32,
    /// Whether to draw pips, on the faces that they can show.
    pub pips: bool,
    pub mirror: bool,
}

/// What to draw for one die. There is nothing if equal sums were asked for and are impossible.
pub(crate) fn net(die: &Die, options: &FacesOptions) -> Result<Option<(&'static Solid, Pairing, Style)>> {
    let solid = Solid::with_sides(die.sides()).ok_or_else(|| FacesFault::NoNet(vec![die.sides()]).in_option("net"))?;
    if options.opposite.is_some() && !solid.has_opposite_faces() {
        return Err(FacesFault::TetrahedronOpposites.in_option("net"));
    }
    if let Some(face) = die.faces().find(|&face| options.pips && pips::of(face).is_none()) {
        return Err(FacesFault::NoPips { face, most: pips::MOST }.in_option("pips"));
    }
    let edge = match options.edge.unwrap_or(solid.usual_edge) {
        edge @ ..10 => return Err(FacesFault::EdgeTooShort(edge).in_option("edge")),
        edge @ 101.. => return Err(FacesFault::EdgeTooLong(edge).in_option("edge")),
        edge => edge,
    };
    let style = Style { edge, pips: options.pips, mirror: options.mirror };
    Ok(pairing(die, options)?.ok().map(|pairing| (solid, pairing, style)))
}

pub(crate) fn check_net_count(solutions: usize) -> Result<()> {
    if solutions > MOST_SHEETS {
        return Err(FacesFault::TooManyNets { solutions, most: MOST_SHEETS }.in_option("nets"));
    }
    Ok(())
}

/// Fails unless these solutions can be printed, a sheet for each.
pub(crate) fn check_printable(solutions: &[&Solution]) -> Result<()> {
    if solutions.is_empty() {
        return Err(FacesFault::NothingToDraw.error());
    }
    if solutions.iter().flat_map(|set| set.dice()).any(|die| die.fraction().is_some()) {
        return Err(FacesFault::NetsOfCards.in_option("nets"));
    }
    check_net_count(solutions.len())?;
    let sizes = || solutions.iter().flat_map(|solution| solution.dice()).map(Die::sides);
    if sizes().all(|sides| Solid::with_sides(sides).is_none()) {
        return Err(FacesFault::NoNet(sizes().ordered().dedup().collect()).in_option("nets"));
    }
    Ok(())
}
