//! From numbers to real dice: opposite faces, formulas for them, and nets.

pub(crate) mod pips;
