//! From numbers to real dice: opposite faces, formulas for them, and nets.

pub(crate) mod formula;
pub(crate) mod net;
mod pairing;
mod pairings;
pub(crate) mod pips;
mod solid;
pub(crate) mod typed;

pub(crate) use pairing::Imbalance;
pub use pairing::Pairing;
pub(crate) use pairings::Pairings;
pub(crate) use solid::Solid;
