//! Building formulas, and sentences with formulas in them, from the way that they would be typed.
//!
//! What is typed here is always undice's own text, with numbers put in. A user's text goes straight into a line.

use std::fmt::Display;
use std::iter::Peekable;
use std::str::Chars;

use itertools::Itertools;

use super::document::{Line, Math, Symbol};

/// Text with formulas between `$` signs.
pub(super) fn prose(text: impl AsRef<str>) -> Line {
    let parts = text.as_ref().split('$').enumerate().filter(|(_, part)| !part.is_empty());
    parts.fold(
        Line::default(),
        |line, (place, part)| if place % 2 == 0 { line.then(part) } else { line.then(formula(part)) },
    )
}

/// A formula such as `2a_3 + x^[1/2] ≥ √[uv] 'cos' θ`. `^`, `_` and `√` apply to the one letter or number that
/// follows, or to a part in square brackets. `-` starts a negative number, and `−` is the operator.
pub(super) fn formula(text: impl AsRef<str>) -> Math {
    symbols(&mut text.as_ref().chars().peekable())
}

/// The symbols up to the end, or up to and with a closing square bracket.
fn symbols(letters: &mut Peekable<Chars>) -> Math {
    Math(std::iter::from_fn(|| symbol(letters)).collect())
}

fn symbol(letters: &mut Peekable<Chars>) -> Option<Symbol> {
    let first = letters.find(|&letter| letter != ' ').filter(|&letter| letter != ']')?;
    let mut operand = || match letters.next_if_eq(&'[') {
        Some(_) => symbols(letters),
        None => Math(Vec::from_iter(symbol(letters))),
    };
    Some(match first {
        '^' => Symbol::Sup(operand()),
        '_' => Symbol::Sub(operand()),
        '√' => Symbol::Root(operand()),
        '\'' => Symbol::Word(letters.take_while(|&letter| letter != '\'').collect()),
        '-' | '0'..='9' => {
            let rest = letters.peeking_take_while(|letter| letter.is_ascii_digit() || *letter == '.');
            Symbol::Number([first].into_iter().chain(rest).collect())
        }
        _ if first.is_alphabetic() => Symbol::Letter(first),
        _ => Symbol::Operator(first),
    })
}

impl<T: AsRef<str>> From<T> for Math {
    fn from(text: T) -> Self {
        formula(text)
    }
}

impl Math {
    pub(super) fn then(mut self, rest: impl Into<Self>) -> Self {
        self.0.extend(rest.into().0);
        self
    }

    pub(super) fn bracketed(self) -> Self {
        formula("(").then(self).then(")")
    }

    pub(super) fn raised_to(self, power: impl Display) -> Self {
        let power = power.to_string();
        if power == "1" { self } else { self.then(format!("^{power}")) }
    }

    pub(super) fn over(self, below: impl Into<Self>) -> Self {
        Self(vec![Symbol::Fraction(self, below.into())])
    }

    pub(super) fn under_a_root(self) -> Self {
        Self(vec![Symbol::Root(self)])
    }
}

/// The power and the coefficient of each term that is not 0.
pub(super) fn terms_of(terms: impl IntoIterator<Item = (i64, impl Display)>) -> Vec<(i64, String)> {
    terms
        .into_iter()
        .map(|(power, coefficient)| (power, coefficient.to_string()))
        .filter(|term| term.1 != "0")
        .collect()
}

/// A polynomial in x, with its terms in the order given.
pub(super) fn sum_of(terms: &[(i64, String)]) -> Math {
    let term = |(place, (power, coefficient)): (usize, &(i64, String))| {
        let (sign, size) = coefficient
            .strip_prefix('-')
            .map_or((if place > 0 { "+" } else { "" }, &**coefficient), |size| ("−", size));
        let size = if size == "1" && *power != 0 { "" } else { size };
        match power {
            0 => format!("{sign}{size}"),
            1 => format!("{sign}{size}x"),
            _ => format!("{sign}{size}x^{power}"),
        }
    };
    formula(if terms.is_empty() { "0".to_owned() } else { terms.iter().enumerate().map(term).join(" ") })
}

/// As [`sum_of`], with dots between so many terms from the start and so many from the end.
pub(super) fn ends_of(terms: &[(i64, String)], first: usize, last: usize) -> Math {
    let last = &terms[terms.len() - last..];
    sum_of(&terms[..first]).then(if last[0].1.starts_with('-') { "+ …" } else { "+ … +" }).then(sum_of(last))
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::report::render::plain_line;

    #[test]
    fn a_formula_reads_as_it_was_typed() {
        let line = prose("So $2a_-3 + x^[1/2] ≥ 0.5√[uv] 'cos' θ$, or $k = -1$.");
        assert_eq!(plain_line(&line), "So 2a₋₃ + x^(1/2) ≥ 0.5√(uv) cos θ, or k = −1.");
        let terms = terms_of([(-1, -1), (0, 1), (1, 0), (2, 12), (3, -1)]);
        assert_eq!(plain_line(&sum_of(&terms).into()), "−x⁻¹ + 1 + 12x² − x³");
        assert_eq!(plain_line(&ends_of(&terms, 1, 1).into()), "−x⁻¹ + … − x³");
    }
}
