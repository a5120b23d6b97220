//! Short formulas, with no conditionals, for the face opposite x.

mod expression;
mod remainders;
mod search;
mod stock;
#[cfg(test)]
mod tests;

use itertools::Itertools;

use super::Pairing;
use crate::budget::{Budget, Stop};
use expression::{Expression, Operator, Points};
use stock::Stock;

/// What came of looking for a formula.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum FoundFormula {
    /// A formula that was checked on every face.
    Formula(String),
    /// There is no function, since this number is opposite both of these.
    Ambiguous(i64, [i64; 2]),
    /// The search ended without one.
    NotFound,
    /// The time ran out first.
    Unfinished,
}

impl FoundFormula {
    pub(crate) fn formula(&self) -> Option<&str> {
        if let Self::Formula(formula) = self { Some(formula) } else { None }
    }

    pub(crate) fn is_unfinished(&self) -> bool {
        *self == Self::Unfinished
    }
}

/// Finds formulas for the pairings of one die, sharing the work that does not depend on the pairing.
#[derive(Default)]
pub(crate) struct FormulaFinder {
    stock: Option<Stock>,
}

impl FormulaFinder {
    pub(crate) fn find(&mut self, pairing: &Pairing, budget: &Budget) -> FoundFormula {
        let points = pairing.opposites();
        if let Some((a, b)) = points.iter().tuple_windows().find(|(a, b)| a.0 == b.0) {
            return FoundFormula::Ambiguous(a.0, [a.1, b.1]);
        }
        match self.shortest(&points, budget) {
            Ok(Some(formula)) => FoundFormula::Formula(formula.to_string()),
            Ok(None) => FoundFormula::NotFound,
            Err(_) => FoundFormula::Unfinished,
        }
    }

    /// Builds a formula directly where it can, and then searches for a shorter one.
    fn shortest(&mut self, points: &Points, budget: &Budget) -> Result<Option<Expression>, Stop> {
        budget.check()?;
        let meter = &mut budget.meter();
        let built = match constant_sum(points) {
            Some(formula) => [Some(formula), None],
            None => [remainders::twice(points, meter)?, remainders::once(points, meter)?],
        };
        let built = built.into_iter().flatten().filter(|formula| formula.fits(points)).min_by_key(Expression::length);
        let stock = self.stock.get_or_insert_with(|| Stock::new(points));
        let longest = built.as_ref().map_or(usize::MAX, |formula| formula.length() - 1);
        Ok(search::shortest(stock, points, longest, meter)?.or(built))
    }
}

/// `7 - x`, if every pair has the same sum.
fn constant_sum(points: &Points) -> Option<Expression> {
    let sum = points.iter().map(|(face, opposite)| face + opposite).all_equal_value().ok()?;
    Some(Expression::Number(sum.max(0)).apply(Operator::Subtract, Expression::X).plus(sum.min(0)))
}
