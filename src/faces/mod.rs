//! Opposite faces.
