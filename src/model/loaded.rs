//! Arguments about loaded dice, as data. docs/internals/proofs-for-loaded-dice.md says what each claims.

use num_bigint::BigInt;
use num_rational::BigRational;

/// A reason that no loading exists which needs no factoring.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum Impossible {
    /// A total occurs that the faces cannot reach.
    Reach { total: i64 },
    /// The table runs from all dice lowest to all dice highest, with these probabilities. That forces more
    /// probability than there is on the total where `high` of the dice are highest and the rest lowest.
    Ends { high: usize, total: i64, first: BigRational, middle: BigRational, last: BigRational },
    /// Dividing by the known dice leaves nothing that other dice could make.
    Known(Leftover),
}

/// What is wrong with the table divided by the known dice.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum Leftover {
    Remainder,
    /// This quotient, with no common divisor, has a negative coefficient.
    Negative(Vec<BigInt>),
    /// Every die is known, but the quotient is not a constant.
    Unused,
}

/// The real factors of what the known dice leave, and every way to share them. Polynomials are in x^`stride`, and run
/// from the constant term up.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct RealFactoring {
    pub stride: usize,
    /// The dice that are not known.
    pub dice: usize,
    /// Whether those dice are all the same, so that factors need not be split beyond the integers.
    pub identical: bool,
    /// The factors over the integers.
    pub wholes: Vec<Vec<BigInt>>,
    pub factors: Vec<RealFactor>,
    /// The roots are in units of 2^-`bits`.
    pub bits: u64,
    pub sharings: Vec<TriedSharing>,
}

/// A factor that goes to one die.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct RealFactor {
    /// The place of the factor over the integers that it divides.
    pub whole: usize,
    /// The real and imaginary parts of a point near its root. It then leads with 1. With none, it is that whole factor.
    pub root: Option<(BigInt, BigInt)>,
    /// For a root of unity, its angle as the top and bottom of a fraction of a turn.
    pub turn: Option<(usize, usize)>,
    pub coefficients: Vec<Real>,
    pub multiplicity: u32,
}

#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Real {
    pub rounded: f64,
    /// Its value, if that is known to be a fraction.
    pub exact: Option<BigRational>,
}

/// How many of each factor each die takes, and what comes of it.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct TriedSharing {
    pub shares: Vec<Vec<u32>>,
    /// The number of solutions, or why there is none.
    pub outcome: Result<u64, NegativeWeight>,
}

/// A negative coefficient in the product of a die's factors, at this power of x itself.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct NegativeWeight {
    pub die: usize,
    pub power: usize,
    pub coefficient: Real,
}

impl RealFactor {
    pub(crate) fn degree(&self) -> usize {
        self.coefficients.len().saturating_sub(1)
    }
}

impl Real {
    pub(crate) fn exactly(value: BigRational) -> Self {
        Self { rounded: num_traits::ToPrimitive::to_f64(&value).unwrap_or(f64::NAN), exact: Some(value) }
    }
}
