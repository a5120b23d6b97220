//! Wording for loaded dice.
