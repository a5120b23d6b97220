//! Polynomials and factoring.
