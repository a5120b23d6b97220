//! Wording for the table of some dice.
