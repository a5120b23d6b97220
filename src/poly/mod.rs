//! Polynomials with integer coefficients, and their complete factoring. Nothing here knows of dice.
//!
//! [`factor`] runs the stages in order: the content, [`cyclotomic`](mod@cyclotomic) factors,
//! [`squarefree`] parts, and the [`general`] rest.

pub(crate) mod arithmetic;
mod cyclotomic;
mod divisor;
mod fft;
mod field;
mod finite;
mod frobenius;
mod gcd;
mod general;
mod inflate;
mod integer;
mod lift;
mod recombine;
mod ring;
mod squarefree;
#[cfg(test)]
mod tests;

use num_bigint::BigInt;

use crate::budget::{Meter, Stop};
use crate::order::order_by;
pub(crate) use cyclotomic::cyclotomic;
pub(crate) use fft::fourier;
pub(crate) use integer::Poly;

/// A polynomial as its content times powers of distinct irreducibles.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Factors {
    /// The common divisor of the coefficients, with the sign of the leading one.
    pub content: BigInt,
    /// The order and multiplicity of each cyclotomic factor, ascending.
    pub cyclotomic: Vec<(usize, u32)>,
    /// Every other irreducible, primitive and with a positive leading coefficient, and its
    /// multiplicity. They ascend by degree and then by coefficients.
    pub general: Vec<(Poly, u32)>,
}

/// Factors a polynomial whose constant term is not zero into irreducibles over the integers.
pub(crate) fn factor(poly: &Poly, meter: &mut Meter) -> Result<Factors, Stop> {
    let (content, primitive) = poly.split_content(meter)?;
    let (cyclotomic, rest) = cyclotomic::divide_out(&primitive, meter)?;
    let (deflated, stride) = rest.deflated();
    let mut general = Vec::new();
    for (part, multiplicity) in squarefree::parts(&deflated, meter)? {
        for irreducible in general::irreducibles(&part, meter)? {
            let inflated = inflate::irreducibles(&irreducible, stride, meter)?;
            general.extend(inflated.into_iter().map(|factor| (factor, multiplicity)));
        }
    }
    order_by(&mut general, &Ord::cmp);
    Ok(Factors { content, cyclotomic, general })
}
