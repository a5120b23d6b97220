//! Formulas, and sentences with formulas in them.

use std::fmt::Display;

use itertools::Itertools;

use crate::model::{Die, Table};
use crate::proof::factor::{Factor, Kind};
use crate::report::document::{Block, Line, Math, Symbol, strong};

/// A polynomial with more terms than this shows only its ends, unless it has to be seen whole.
pub(super) const LONG: usize = 40;
/// A run of this many like terms is written with dots.
const RUN: usize = 7;

/// Our own text, with formulas between `$` signs.
pub(super) fn prose(text: impl AsRef<str>) -> Line {
    let parts = text.as_ref().split('$').enumerate().filter(|(_, part)| !part.is_empty());
    parts.fold(
        Line::default(),
        |line, (place, part)| if place % 2 == 0 { line.then(part) } else { line.then(formula(part)) },
    )
}

/// A formula as it would be typed. `^` and `_` apply to the one letter or number that follows.
pub(super) fn formula(text: impl AsRef<str>) -> Math {
    fn symbol(letters: &mut std::iter::Peekable<std::str::Chars>) -> Option<Symbol> {
        let first = letters.find(|&letter| letter != ' ')?;
        Some(match first {
            '^' => Symbol::Sup(Math(vec![symbol(letters)?])),
            '_' => Symbol::Sub(Math(vec![symbol(letters)?])),
            '-' | '0'..='9' => {
                Symbol::Number([first].into_iter().chain(letters.peeking_take_while(char::is_ascii_digit)).collect())
            }
            _ if first.is_alphabetic() => Symbol::Letter(first),
            _ => Symbol::Operator(first),
        })
    }
    let mut letters = text.as_ref().chars().peekable();
    Math(std::iter::from_fn(|| symbol(&mut letters)).collect())
}

/// A paragraph that opens with its title.
pub(super) fn titled(title: &str, text: impl AsRef<str>) -> Block {
    Block::Paragraph(strong(prose(title)).then(" ").then(prose(text)))
}

pub(super) fn paragraph(text: impl AsRef<str>) -> Block {
    Block::Paragraph(prose(text))
}

/// `base` to a power, as [`formula`] reads it. The power 0 leaves nothing.
pub(super) fn raised(base: &str, power: impl Into<i64>) -> String {
    match power.into() {
        0 => String::new(),
        1 => base.to_owned(),
        power => format!("{base}^{power} "),
    }
}

/// A prime is itself, a cyclotomic factor is `Φ_6`, and the others are f, g and h, or are numbered.
pub(super) fn name(factors: &[Factor], index: usize) -> String {
    let others = |factors: &[Factor]| factors.iter().filter(|factor| factor.kind == Kind::Other).count();
    match factors[index].kind {
        Kind::Prime => factors[index].value.to_string(),
        Kind::Cyclotomic { order } => format!("Φ_{order}"),
        Kind::Other if others(factors) <= 3 => ["f", "g", "h"][others(&factors[..index])].to_owned(),
        Kind::Other => format!("f_{}", others(&factors[..=index])),
    }
}

/// The primes, then `power_of_x`, then the other factors as `written` gives them.
pub(super) fn product_with(
    factors: &[Factor],
    takes: &[u32],
    power_of_x: &str,
    written: impl Fn(usize) -> Math,
) -> Math {
    let (primes, others): (Vec<_>, Vec<_>) =
        takes.iter().positions(|&taken| taken > 0).partition(|&index| factors[index].kind == Kind::Prime);
    let rest =
        others.into_iter().fold(formula(power_of_x), |math, index| math.then(to_the(written(index), takes[index])));
    let primes = primes.into_iter().map(|index| raised(&name(factors, index), takes[index])).collect_vec();
    let times = if primes.len() > 1 && !rest.0.is_empty() { "×" } else { "" };
    let product = formula(primes.join(" × ") + times).then(rest);
    if product.0.is_empty() { formula("1") } else { product }
}

/// `xΦ₂Φ₃Φ₆²`.
pub(super) fn product(factors: &[Factor], takes: &[u32], power_of_x: &str) -> Math {
    product_with(factors, takes, power_of_x, |index| formula(name(factors, index)))
}

pub(super) fn to_the(base: Math, power: u32) -> Math {
    if power == 1 { base } else { base.sup(power) }
}

pub(super) fn terms(coefficients: &[i128]) -> usize {
    coefficients.iter().filter(|&&coefficient| coefficient != 0).count()
}

/// The polynomial that starts at this power. Past `most` terms, dots stand for the middle.
pub(super) fn polynomial<C: Display>(lowest: i64, coefficients: impl IntoIterator<Item = C>, most: usize) -> Math {
    shortened(written_terms((lowest..).zip(coefficients)), most)
}

pub(super) fn table_polynomial(table: &Table) -> Math {
    shortened(written_terms(table.rows().iter().map(|(total, ways)| (*total, ways))), 30)
}

pub(super) fn polynomial_of(die: &Die) -> Math {
    shortened(written_terms(die.counts()), LONG)
}

fn written_terms(terms: impl Iterator<Item = (i64, impl Display)>) -> Vec<(i64, String)> {
    terms.map(|(power, coefficient)| (power, coefficient.to_string())).filter(|term| term.1 != "0").collect()
}

fn shortened(terms: Vec<(i64, String)>, most: usize) -> Math {
    let steps_are_even = terms.iter().tuple_windows().map(|(a, b)| b.0 - a.0).all_equal();
    let is_run = terms.len() >= RUN && steps_are_even && terms.iter().map(|term| &term.1).all_equal();
    if is_run {
        with_dots(&terms[..3], &terms[terms.len() - 1..])
    } else if terms.len() > most {
        with_dots(&terms[..4], &terms[terms.len() - 2..])
    } else {
        Math::polynomial(terms)
    }
}

/// As [`polynomial`], but never hiding the term that is `place` above the lowest.
pub(super) fn polynomial_showing(lowest: i64, coefficients: &[i128], place: usize) -> Math {
    let terms = written_terms((lowest..).zip(coefficients));
    let needed = self::terms(&coefficients[..=place]).max(3);
    match terms.len() > 12.max(needed + 2) {
        true => with_dots(&terms[..needed], &terms[terms.len() - 1..]),
        false => Math::polynomial(terms),
    }
}

fn with_dots(first: &[(i64, String)], last: &[(i64, String)]) -> Math {
    let start = Math::polynomial(first.iter().cloned()).op('+').op('…');
    let start = if last[0].1.starts_with('-') { start } else { start.op('+') };
    start.then(Math::polynomial(last.iter().cloned()))
}

/// `$a$, $b$ and $c$`, for [`prose`].
pub(super) fn each_listed(formulas: impl IntoIterator<Item = impl Display>, conjunction: &str) -> String {
    crate::report::words::listed(formulas.into_iter().map(|formula| format!("${formula}$")), conjunction)
}
