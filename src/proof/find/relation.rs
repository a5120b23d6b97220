//! A row of the frame with the known counts put in, and its combinations with the faces left.

use super::frame::{Frame, Product, Row, UNBOUNDED, Var};
use super::openings::MOST_DICE;
use super::state::State;

/// `min ≤ Σ coefficient × product ≤ max`, over unknown counts.
#[derive(Clone, Debug)]
pub(super) struct Relation {
    pub terms: Vec<(i64, Product)>,
    pub min: i64,
    pub max: i64,
}

/// How an equation is combined with "the unknown counts add up to the faces left".
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum View {
    Plain,
    /// Take away what the faces left must give at the least.
    FromBelow,
    /// Take it from what the faces left could give at the most.
    FromAbove,
}

/// How many times the equation of each die's faces left is used.
pub(super) type Multiples = [i64; MOST_DICE];

impl Relation {
    pub(super) fn new(frame: &Frame, row: &Row, state: &State) -> Self {
        let may_repeat = frame.dice.len() > 2 || frame.opening.copies > 1;
        let (mut terms, mut constant) = (Vec::<(i64, Product)>::new(), 0);
        for (times, product) in &row.terms {
            let (mut times, mut unknown) = (*times, Product::default());
            for &var in product.iter() {
                match state.value(var) {
                    Some(value) => times *= value,
                    None => unknown.push(var),
                }
            }
            if times == 0 || unknown.is_empty() {
                constant += times;
            } else if may_repeat && let Some(term) = terms.iter_mut().find(|term| term.1 == unknown) {
                term.0 += times;
            } else {
                terms.push((times, unknown));
            }
        }
        Self { terms, min: row.min - constant, max: if row.max == UNBOUNDED { UNBOUNDED } else { row.max - constant } }
    }

    pub(super) fn is_exact(&self) -> bool {
        self.min == self.max
    }

    fn coefficient(&self, var: Var) -> i64 {
        self.terms.iter().find(|term| term.1.single() == Some(var)).map_or(0, |term| term.0)
    }

    /// The multiples that this view needs, or `None` if it does not apply.
    pub(super) fn multiples(&self, frame: &Frame, state: &State, view: View) -> Option<Multiples> {
        if view == View::FromAbove && !(self.is_exact() && self.terms.iter().all(|term| term.1.len() == 1)) {
            return None;
        }
        let mut multiples = [0; MOST_DICE];
        for (die, multiple) in multiples.iter_mut().enumerate().take(frame.dice.len()) {
            let coefficients = state.unknown(frame, die).map(|var| self.coefficient(var));
            *multiple = if view == View::FromAbove { coefficients.max() } else { coefficients.min() }.unwrap_or(0);
        }
        (view != View::Plain && multiples != [0; MOST_DICE]).then_some(multiples)
    }

    /// The difference between this and these multiples of the faces left, with no negative coefficient.
    pub(super) fn combined(&self, frame: &Frame, state: &State, view: View, multiples: &Multiples) -> Self {
        let mut result = self.clone();
        for (die, &multiple) in multiples.iter().enumerate().filter(|(_, multiple)| **multiple != 0) {
            for var in state.unknown(frame, die) {
                match result.terms.iter_mut().find(|term| term.1.single() == Some(var)) {
                    Some(term) => term.0 -= multiple,
                    None => result.terms.push((-multiple, Product::from_iter([var]))),
                }
            }
            result.min -= multiple * state.left(die);
            result.max -= if self.max == UNBOUNDED { 0 } else { multiple * state.left(die) };
        }
        result.terms.retain(|term| term.0 != 0);
        if view == View::FromAbove {
            result.terms.iter_mut().for_each(|term| term.0 = -term.0);
            result.terms.sort_by_key(|term| term.1[0]);
            (result.min, result.max) = (-result.max, -result.min);
        }
        result
    }
}
