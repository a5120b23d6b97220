//! Wording for the solutions of a table.
