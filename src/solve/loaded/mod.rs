//! Loaded dice.
