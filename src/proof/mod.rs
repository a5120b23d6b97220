//! Proofs as data.

pub(crate) mod factor;
