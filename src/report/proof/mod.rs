//! Wording for worked solutions.
