//! How the arguments about loaded dice write their numbers and paragraphs.

use num_bigint::BigInt;
use num_rational::BigRational;
use num_traits::Signed;

use crate::report::document::{Block, Line, Math, line_of, strong};
use crate::report::formula::{ends_of, formula, sum_of, terms_of};

/// The most terms of a polynomial that are written out.
const MOST_TERMS: usize = 60;

/// The polynomial in x^`stride` with these coefficients.
pub(super) fn polynomial(coefficients: &[BigInt], stride: usize) -> Math {
    let terms = terms_of((0..).step_by(stride).zip(coefficients));
    if terms.len() <= MOST_TERMS { sum_of(&terms) } else { ends_of(&terms, 4, 1) }
}

pub(super) fn fraction(value: &BigRational) -> Math {
    let (sign, top) = (formula(if value.is_negative() { "−" } else { "" }), formula(value.numer().abs().to_string()));
    sign.then(if value.is_integer() { top } else { top.over(value.denom().to_string()) })
}

pub(super) fn titled(title: &str, text: impl Into<Line>) -> Block {
    Block::Paragraph(line_of![strong(title), " ", text])
}
