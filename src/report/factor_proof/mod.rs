//! Wording for proofs by factoring.
