//! Wording for the nearest table.
