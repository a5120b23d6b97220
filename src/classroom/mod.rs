//! The classroom.
