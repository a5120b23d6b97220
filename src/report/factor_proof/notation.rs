//! How a proof by factoring writes its factors, polynomials and paragraphs.

use std::fmt::Display;

use itertools::Itertools;

use crate::model::{Die, Table};
use crate::proof::factor::{Factor, Kind};
use crate::report::document::{Block, Math, strong};
use crate::report::formula::{ends_of, formula, prose, sum_of, terms_of};

/// A polynomial with more terms than this shows only its ends, unless it has to be seen whole.
pub(super) const LONG: usize = 40;
/// A run of this many like terms is written with dots.
const RUN: usize = 7;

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
        others.into_iter().fold(formula(power_of_x), |math, index| math.then(written(index).raised_to(takes[index])));
    let primes = primes.into_iter().map(|index| raised(&name(factors, index), takes[index])).collect_vec();
    let times = if primes.len() > 1 && !rest.0.is_empty() { "×" } else { "" };
    let product = formula(primes.join(" × ") + times).then(rest);
    if product.0.is_empty() { formula("1") } else { product }
}

/// `xΦ₂Φ₃Φ₆²`.
pub(super) fn product(factors: &[Factor], takes: &[u32], power_of_x: &str) -> Math {
    product_with(factors, takes, power_of_x, |index| formula(name(factors, index)))
}

/// `1 + x² + x⁴`: so many terms, with this gap between their powers.
pub(super) fn block(terms: usize, gap: usize) -> Math {
    shortened(terms_of((0..).step_by(gap).take(terms).map(|power| (power, 1))), LONG)
}

fn terms(coefficients: &[i128]) -> usize {
    coefficients.iter().filter(|&&coefficient| coefficient != 0).count()
}

/// The polynomial that starts at this power. Past `most` terms, dots stand for the middle.
pub(super) fn polynomial<C: Display>(lowest: i64, coefficients: impl IntoIterator<Item = C>, most: usize) -> Math {
    shortened(terms_of((lowest..).zip(coefficients)), most)
}

pub(super) fn table_polynomial(table: &Table) -> Math {
    shortened(terms_of(table.rows().iter().map(|(total, ways)| (*total, ways))), 30)
}

pub(super) fn polynomial_of(die: &Die) -> Math {
    shortened(terms_of(die.counts()), LONG)
}

fn shortened(terms: Vec<(i64, String)>, most: usize) -> Math {
    let steps_are_even = terms.iter().tuple_windows().map(|(a, b)| b.0 - a.0).all_equal();
    let is_run = terms.len() >= RUN && steps_are_even && terms.iter().map(|term| &term.1).all_equal();
    if is_run {
        ends_of(&terms, 3, 1)
    } else if terms.len() > most {
        ends_of(&terms, 4, 2)
    } else {
        sum_of(&terms)
    }
}

/// As [`polynomial`], but never hiding the term that is `place` above the lowest.
pub(super) fn polynomial_showing(lowest: i64, coefficients: &[i128], place: usize) -> Math {
    let terms = terms_of((lowest..).zip(coefficients));
    let needed = self::terms(&coefficients[..=place]).max(3);
    match terms.len() > 12.max(needed + 2) {
        true => ends_of(&terms, needed, 1),
        false => sum_of(&terms),
    }
}

/// `$a$, $b$ and $c$`, for [`prose`].
pub(super) fn each_listed(formulas: impl IntoIterator<Item = impl Display>, conjunction: &str) -> String {
    crate::report::words::listed(formulas.into_iter().map(|formula| format!("${formula}$")), conjunction)
}
