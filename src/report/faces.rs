//! Wording for opposite faces.
