//! Proofs by factoring.
