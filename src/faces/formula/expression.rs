//! Expressions in x that mean the same in every programming language.

use std::fmt;
use std::rc::Rc;

/// Each number on a die, ascending, and the number opposite it.
pub(super) type Points = [(i64, i64)];

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Operator {
    Add,
    Subtract,
    Multiply,
    Divide,
    Remainder,
}

impl Operator {
    /// Nothing on overflow, or for a negative operand to `/` or `%`, on which languages disagree.
    #[inline]
    pub(super) fn apply(self, left: i64, right: i64) -> Option<i64> {
        match self {
            Self::Add => left.checked_add(right),
            Self::Subtract => left.checked_sub(right),
            Self::Multiply => left.checked_mul(right),
            Self::Divide => (left >= 0 && right > 0).then(|| left / right),
            Self::Remainder => (left >= 0 && right > 0).then(|| left % right),
        }
    }

    pub(super) fn divides(self) -> bool {
        matches!(self, Self::Divide | Self::Remainder)
    }

    /// The loosest operands that need no brackets, on the left and on the right.
    pub(super) fn operands(self) -> (Binding, Binding) {
        match self {
            Self::Add | Self::Subtract => (Binding::Sum, Binding::Product),
            Self::Multiply | Self::Divide | Self::Remainder => (Binding::Product, Binding::Atom),
        }
    }

    fn symbol(self) -> char {
        match self {
            Self::Add => '+',
            Self::Subtract => '-',
            Self::Multiply => '*',
            Self::Divide => '/',
            Self::Remainder => '%',
        }
    }
}

/// How tightly an expression holds together, loosest first.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Binding {
    Sum,
    Product,
    Atom,
}

#[derive(Clone, Debug)]
pub(super) enum Expression {
    X,
    /// Never negative.
    Number(i64),
    Operation(Rc<(Expression, Operator, Expression)>),
}

impl Expression {
    pub(super) fn apply(self, operator: Operator, right: Self) -> Self {
        Self::Operation(Rc::new((self, operator, right)))
    }

    /// Adds or subtracts a number, unless it is 0.
    pub(super) fn plus(self, number: i64) -> Self {
        match number {
            0 => self,
            1.. => self.apply(Operator::Add, Self::Number(number)),
            _ => self.apply(Operator::Subtract, Self::Number(-number)),
        }
    }

    fn at(&self, x: i64) -> Option<i64> {
        match self {
            Self::X => Some(x),
            Self::Number(number) => Some(*number),
            Self::Operation(parts) => parts.1.apply(parts.0.at(x)?, parts.2.at(x)?),
        }
    }

    pub(super) fn fits(&self, points: &Points) -> bool {
        points.iter().all(|&(face, opposite)| self.at(face) == Some(opposite))
    }

    /// The characters, not counting spaces.
    pub(super) fn length(&self) -> usize {
        self.to_string().replace(' ', "").len()
    }

    pub(super) fn operations(&self) -> usize {
        match self {
            Self::Operation(parts) => parts.0.operations() + 1 + parts.2.operations(),
            Self::X | Self::Number(_) => 0,
        }
    }

    pub(super) fn binding(&self) -> Binding {
        match self {
            Self::Operation(parts) => parts.1.operands().0,
            Self::X | Self::Number(_) => Binding::Atom,
        }
    }
}

impl fmt::Display for Expression {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let operand = |operand: &Self, loosest: Binding| {
            if operand.binding() < loosest { format!("({operand})") } else { operand.to_string() }
        };
        match self {
            Self::X => write!(f, "x"),
            Self::Number(number) => write!(f, "{number}"),
            Self::Operation(parts) => {
                let (left, right) = parts.1.operands();
                write!(f, "{} {} {}", operand(&parts.0, left), parts.1.symbol(), operand(&parts.2, right))
            }
        }
    }
}
