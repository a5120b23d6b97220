//! Solving by cases.
