//! The nearest table.
