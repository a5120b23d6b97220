//! Trying formulas in order of length.
//!
//! A formula is two parts from the stock, an operator between them, and perhaps an ending such as `% 7`.

use super::expression::{Binding, Expression, Operator, Points};
use super::stock::{LONGEST_PART, Stock, Subformula, Values, sample};
use crate::budget::{Meter, Stop};

const MOST_OPERATIONS: usize = 4;
/// How many formulas are tried. It is a count, so that every machine finds the same formula.
const MOST_TRIALS: usize = 100_000_000;
/// Two longest parts, an operator and the longest ending.
const LONGEST: usize = 2 * LONGEST_PART + 9;
const OPERATORS: [Operator; 5] =
    [Operator::Divide, Operator::Remainder, Operator::Multiply, Operator::Subtract, Operator::Add];

/// The last steps of a formula, which bring a value into the range of the faces.
#[derive(Clone, Copy)]
enum Tail {
    Nothing,
    /// `… % modulus + offset`
    Upwards {
        modulus: i64,
        offset: i64,
    },
    /// `top - … % modulus`
    Downwards {
        modulus: i64,
        top: i64,
    },
}

impl Tail {
    fn all(points: &Points) -> Vec<Self> {
        let (lowest, highest) = (points[0].0, points[points.len() - 1].0);
        let mut endings = vec![Self::Nothing];
        if lowest >= 0 {
            endings.extend((1..=3).map(|above| Self::Upwards { modulus: highest + above, offset: 0 }));
        }
        let modulus = highest - lowest + 1;
        endings.extend((lowest != 0).then_some(Self::Upwards { modulus, offset: lowest }));
        endings.extend((highest >= 0).then_some(Self::Downwards { modulus, top: highest }));
        endings
    }

    fn after(self, start: Expression) -> Expression {
        let reduced = |modulus| start.clone().apply(Operator::Remainder, Expression::Number(modulus));
        match self {
            Self::Nothing => start,
            Self::Upwards { modulus, offset } => reduced(modulus).plus(offset),
            Self::Downwards { modulus, top } => Expression::Number(top).apply(Operator::Subtract, reduced(modulus)),
        }
    }

    /// The characters that this adds to an operation, with any brackets that it then needs.
    fn length(self, operator: Operator) -> usize {
        let brackets = !matches!(self, Self::Nothing) && operator.operands().0 == Binding::Sum;
        self.after(Expression::X).length() - 1 + 2 * usize::from(brackets)
    }

    /// The least value that this turns into `value`.
    fn least_start(self, value: i64) -> i64 {
        match self {
            Self::Nothing => value,
            Self::Upwards { offset, .. } => value - offset,
            Self::Downwards { top, .. } => top - value,
        }
    }

    #[inline]
    fn of(self, value: i64) -> Option<i64> {
        match self {
            Self::Nothing => Some(value),
            Self::Upwards { modulus, offset } => Some(Operator::Remainder.apply(value, modulus)? + offset),
            Self::Downwards { modulus, top } => Some(top - Operator::Remainder.apply(value, modulus)?),
        }
    }

    #[inline]
    fn gives(self, wanted: &Values, left: &Subformula, operator: Operator, right: &Subformula) -> bool {
        let value = |index: usize| self.of(operator.apply(left.values[index], right.values[index])?);
        (0..wanted.len()).all(|index| value(index) == Some(wanted[index]))
    }
}

/// The first formula of at most `longest` characters that fits every point, if the trials reach one.
pub(super) fn shortest(
    stock: &mut Stock,
    points: &Points,
    longest: usize,
    meter: &mut Meter,
) -> Result<Option<Expression>, Stop> {
    if longest > 0 && Expression::X.fits(points) {
        return Ok(Some(Expression::X));
    }
    let mut search = Trials { points, wanted: sample(points).map(|point| point.1), trials: 0 };
    for length in 3..=longest.min(LONGEST) {
        stock.extend_to(length - 2, meter)?;
        if let Some(formula) = search.sum(stock, length, meter)? {
            return Ok(Some(formula));
        }
        for (ending, operator) in itertools::iproduct!(Tail::all(points), OPERATORS) {
            let is_done = matches!((ending, operator), (Tail::Nothing, Operator::Add | Operator::Subtract));
            if !is_done && let Some(formula) = search.operation(stock, length, operator, ending, meter)? {
                return Ok(Some(formula));
            }
        }
    }
    Ok(None)
}

struct Trials<'a> {
    points: &'a Points,
    wanted: Values,
    trials: usize,
}

impl Trials<'_> {
    /// Whether a formula that gives the wanted values is short enough, and right on the other faces too.
    fn accepts(&mut self, formula: &Expression, length: usize) -> bool {
        self.trials += 100;
        formula.operations() <= MOST_OPERATIONS && formula.length() <= length && formula.fits(self.points)
    }

    /// A sum or difference of two parts. The shorter part settles the values of the other, which is looked up.
    fn sum(&mut self, stock: &Stock, length: usize, meter: &mut Meter) -> Result<Option<Expression>, Stop> {
        for part in (1..=(length - 1) / 2).flat_map(|length| stock.parts(length, Binding::Sum)) {
            meter.spend(200)?;
            let others = |wanted_sign: i64, own_sign: i64| {
                let value = |index: usize| wanted_sign * self.wanted[index] + own_sign * part.values[index];
                stock.with_values(std::array::from_fn(value)).cloned()
            };
            let own = || part.expression.clone();
            let mut formulas = (others(1, -1).map(|other| other.apply(Operator::Add, own())))
                .chain(others(1, 1).map(|other| other.apply(Operator::Subtract, own())))
                .chain(others(-1, 1).map(|other| own().apply(Operator::Subtract, other)));
            if let Some(formula) = formulas.find(|formula| self.accepts(formula, length)) {
                return Ok(Some(formula));
            }
        }
        Ok(None)
    }

    fn operation(
        &mut self,
        stock: &Stock,
        length: usize,
        operator: Operator,
        ending: Tail,
        meter: &mut Meter,
    ) -> Result<Option<Expression>, Stop> {
        let wanted = self.wanted;
        let least = wanted.map(|value| ending.least_start(value));
        for (left, rights) in stock.operands(length.saturating_sub(ending.length(operator)), operator) {
            if self.trials > MOST_TRIALS {
                break;
            }
            // Neither a quotient nor a remainder is greater than what is divided.
            let is_too_small = operator.divides() && left.values.iter().zip(&least).any(|(value, least)| value < least);
            let rights = if is_too_small { &[] } else { rights };
            self.trials += rights.len() + 1;
            meter.spend(4 * (rights.len() + 1))?;
            let matches = rights.iter().filter(|right| ending.gives(&wanted, left, operator, right));
            let mut formulas = matches.map(|right| ending.after(left.joined(operator, right)));
            if let Some(formula) = formulas.find(|formula| self.accepts(formula, length)) {
                return Ok(Some(formula));
            }
        }
        Ok(None)
    }
}
