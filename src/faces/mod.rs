//! From numbers to real dice: opposite faces, formulas for them, and nets.

mod drawing;
pub(crate) mod formula;
mod net;
mod pairing;
mod pairings;
pub(crate) mod pips;
mod solid;
pub(crate) mod typed;

pub(crate) use drawing::{Style, draw};
pub(crate) use pairing::{Imbalance, Pairing};
pub(crate) use pairings::Pairings;
pub(crate) use solid::Solid;
