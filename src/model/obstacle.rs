//! Short reasons why a table has no solution, which need no search.

use num_bigint::BigUint;

/// A reason, checkable at a glance, why no dice have the table under the rules.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum Obstacle {
    /// The ways add up to `sum` (at least or at most that, where cells are ranges), but the sides
    /// multiply to `product`.
    WrongSum { sum: BigUint, product: BigUint },
    /// The proportions need a multiple of `denominator` ways, and the sides multiply to `product`.
    Indivisible { denominator: BigUint, product: BigUint },
    /// No whole number of ways out of `product` rounds to the figure written for this total.
    NoCountRoundsTo { total: i64, written: String, product: BigUint },
    /// No choice of the sides that are left open multiplies to the sum of the ways.
    NoSides,
    /// This total must occur, but the lowest faces allowed add up to `least`, which is more.
    TotalTooLow { total: i64, least: i64 },
    /// This total must occur, but the highest faces allowed add up to `most`, which is less.
    TotalTooHigh { total: i64, most: i64 },
}
