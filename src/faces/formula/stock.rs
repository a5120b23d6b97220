//! The short expressions that longer ones are made of, one for each list of values.

use std::collections::HashMap;

use super::expression::{Binding, Expression, Operator, Points};
use crate::budget::{Meter, Stop};

/// The characters in the longest part. Each two more would take some forty times the memory.
pub(super) const LONGEST_PART: usize = 7;
const LONGEST_DIVIDEND: usize = 5;
const SAMPLES: usize = 6;

/// The values of an expression at a few of the faces: all of them, for a cube.
pub(super) type Values = [i64; SAMPLES];

/// Points from both ends and the middle, with repeats if there are few.
pub(super) fn sample(points: &Points) -> [(i64, i64); SAMPLES] {
    let last = points.len() - 1;
    [last, last / 2, 1, last.saturating_sub(1), last / 2 + 1, 0].map(|index| points[index.min(last)])
}

#[derive(Clone)]
pub(super) struct Subformula {
    pub values: Values,
    pub expression: Expression,
}

impl Subformula {
    pub(super) fn is_number(&self) -> bool {
        matches!(self.expression, Expression::Number(_))
    }

    pub(super) fn joined(&self, operator: Operator, right: &Self) -> Expression {
        self.expression.clone().apply(operator, right.expression.clone())
    }

    fn joined_values(&self, operator: Operator, right: &Self) -> Option<Values> {
        let mut values = self.values;
        for (value, &right) in values.iter_mut().zip(&right.values) {
            *value = operator.apply(*value, right)?;
        }
        Some(values)
    }
}

pub(super) struct Stock {
    x: Values,
    /// By length, and then by the binding that the expression has when written in that length.
    shelves: Vec<[Vec<Subformula>; 3]>,
    /// The digits in the longest number that may stand anywhere.
    longest_number: usize,
    /// Longer numbers, by length. They serve as tables to read digits from, and so only before `/` or `%`.
    dividends: Vec<Vec<Subformula>>,
    /// The sums and the products, by their values.
    seen: [HashMap<Values, Expression>; 2],
}

impl Stock {
    pub(super) fn new(points: &Points) -> Self {
        Self {
            x: sample(points).map(|point| point.0),
            shelves: vec![Default::default()],
            longest_number: if points.iter().all(|point| point.0.abs() < 50) { 2 } else { 3 },
            dividends: vec![Vec::new()],
            seen: Default::default(),
        }
    }

    /// Makes sure of every part up to this length, or up to the longest.
    pub(super) fn extend_to(&mut self, length: usize, meter: &mut Meter) -> Result<(), Stop> {
        while self.shelves.len() <= length.min(LONGEST_PART) {
            let length = self.shelves.len();
            // Products first: they can stand wherever a sum can, and so displace one with the same values.
            let products = self.operations(length, &[Operator::Multiply, Operator::Divide, Operator::Remainder]);
            let sums = self.operations(length, &[Operator::Add, Operator::Subtract]);
            let work = 100 * (products.len() + sums.len());
            self.shelves.push([sums, products, self.atoms(length)]);
            let is_dividend = (self.longest_number + 1..=LONGEST_DIVIDEND).contains(&length);
            self.dividends.push(if is_dividend { numbers(length).collect() } else { Vec::new() });
            meter.spend(work)?;
        }
        Ok(())
    }

    /// The parts of this length that need no brackets where `loosest` is allowed.
    pub(super) fn parts(&self, length: usize, loosest: Binding) -> impl Iterator<Item = &Subformula> {
        self.shelves.get(length).into_iter().flat_map(move |shelf| shelf[loosest as usize..].iter().flatten())
    }

    /// The operations in stock that have these values.
    pub(super) fn with_values(&self, values: Values) -> impl Iterator<Item = &Expression> {
        self.seen.iter().filter_map(move |seen| seen.get(&values))
    }

    /// Each left operand for an operation of this length, with the right operands that go with it.
    pub(super) fn operands(
        &self,
        length: usize,
        operator: Operator,
    ) -> impl Iterator<Item = (&Subformula, &[Subformula])> {
        let (left, right) = operator.operands();
        (1..length.saturating_sub(1)).flat_map(move |left_length| {
            let shelf = self.shelves.get(length - 1 - left_length);
            let rights = shelf.into_iter().flat_map(move |shelf| &shelf[right as usize..]);
            rights.flat_map(move |rights| {
                // Numbers come last on a shelf, and two of them make only another number.
                let with_x = &rights[..rights.partition_point(|part| !part.is_number())];
                let dividends = self.dividends.get(left_length).filter(|_| operator.divides()).into_iter().flatten();
                self.parts(left_length, left)
                    .chain(dividends)
                    .map(move |left| (left, if left.is_number() { with_x } else { rights }))
            })
        })
    }

    fn atoms(&self, length: usize) -> Vec<Subformula> {
        let [sums, products, _] = &self.shelves[length.saturating_sub(2)];
        let mut atoms = [sums.as_slice(), products].concat();
        if length == 1 {
            atoms.push(Subformula { values: self.x, expression: Expression::X });
        }
        if length <= self.longest_number {
            atoms.extend(numbers(length));
        }
        atoms
    }

    fn operations(&mut self, length: usize, operators: &[Operator]) -> Vec<Subformula> {
        let binding = operators[0].operands().0;
        let mut seen = std::mem::take(&mut self.seen);
        let mut parts = Vec::new();
        for &operator in operators {
            for (left, rights) in self.operands(length, operator) {
                for right in rights {
                    let Some(values) = left.joined_values(operator, right) else { continue };
                    let is_plain = values == self.x || values == [values[0]; SAMPLES];
                    if !is_plain && !seen[binding as usize..].iter().any(|seen| seen.contains_key(&values)) {
                        let expression = left.joined(operator, right);
                        seen[binding as usize].insert(values, expression.clone());
                        parts.push(Subformula { values, expression });
                    }
                }
            }
        }
        self.seen = seen;
        parts
    }
}

fn numbers(digits: usize) -> impl Iterator<Item = Subformula> {
    let end = 10i64.pow(digits as u32);
    let numbers = if digits == 1 { 0..end } else { end / 10..end };
    numbers.map(|number| Subformula { values: [number; SAMPLES], expression: Expression::Number(number) })
}
