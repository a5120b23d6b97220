//! Dice as polynomials: `(x + x^4 + x^5 + 3x^6)(2x^2 + x^3 + x^4 + 2x^5)`.

use std::collections::BTreeMap;

use itertools::Itertools;

use super::tokens::{Kind, Token, near};
use crate::model::{Die, Rules, Solution};

const VARIABLES: &[&str] = &["x", "t", "z", "y", "q", "s"];
const OPENING: &str = "([{";
const CLOSING: &str = ")]}";
/// Bounds that no answer typed by hand comes near.
const MOST_TERMS: usize = 300;
const MOST_DEPTH: usize = 12;
const MOST_TOKENS: usize = 4_000;

/// The coefficient of each power.
#[derive(Clone, Debug, PartialEq, Eq)]
struct Terms(BTreeMap<i64, i64>);

impl Terms {
    fn single(power: i64, coefficient: i64) -> Self {
        Self(BTreeMap::from([(power, coefficient)]))
    }

    fn add(&mut self, power: i64, coefficient: i64) -> Option<()> {
        let slot = self.0.entry(power).or_default();
        *slot = slot.checked_add(coefficient)?;
        (self.0.len() <= MOST_TERMS).then_some(())
    }

    fn times(&self, other: &Self) -> Option<Self> {
        let mut product = Self(BTreeMap::new());
        for ((a, m), (b, n)) in self.0.iter().cartesian_product(&other.0) {
            product.add(a.checked_add(*b)?, m.checked_mul(*n)?)?;
        }
        Some(product)
    }

    fn product(factors: &[Self]) -> Option<Self> {
        factors.iter().try_fold(Self::single(0, 1), |product, factor| product.times(factor))
    }

    fn die(&self) -> Option<Die> {
        let counts = self.0.iter().map(|(&face, &count)| Some((face, u32::try_from(count).ok()?)));
        Die::from_counts(counts.collect::<Option<Vec<_>>>()?).ok()
    }
}

pub(super) fn has_powers(tokens: &[Token]) -> bool {
    (0..tokens.len()).any(|index| {
        let [after, next] = [1, 2].map(|step| near(tokens, index, step));
        let is_in_a_sum = after.is("+") || near(tokens, index, -1).is("+");
        tokens[index].says(VARIABLES) && (after.is("^") || after.is("*") && next.is("*") || is_in_a_sum)
    })
}

/// The dice if each formula is one die, and if each is a product of dice.
pub(super) fn readings(tokens: &[Token], rules: &Rules) -> Vec<Vec<Die>> {
    let Some(formulas) = formulas(tokens) else { return Vec::new() };
    let whole = formulas.iter().map(|factors| Terms::product(factors)?.die()).collect();
    let divided =
        formulas.iter().map(|factors| divided(factors, rules)).collect::<Option<Vec<_>>>().map(|dice| dice.concat());
    // The table's own polynomial, however it is factored, is not one big die.
    let is_the_table =
        |dice: &Vec<Die>| rules.dice() > 1 && matches!(&dice[..], [die] if rules.ways() == Some(die.sides().into()));
    [whole, divided].into_iter().flatten().filter(|dice| !is_the_table(dice)).dedup().collect()
}

/// One die for each bracket, with any power of x that stands before it, or after the last.
fn divided(factors: &[Terms], rules: &Rules) -> Option<Vec<Die>> {
    let mut dice: Vec<Terms> = Vec::new();
    let mut waiting = Terms::single(0, 1);
    for factor in factors {
        waiting = waiting.times(factor)?;
        if factor.0.len() > 1 {
            dice.push(std::mem::replace(&mut waiting, Terms::single(0, 1)));
        }
    }
    let last = dice.pop()?.times(&waiting)?;
    let dice: Vec<Die> = dice.iter().chain([&last]).map(Terms::die).collect::<Option<_>>()?;
    let has_common_factor = factors.iter().map(|factor| factor.0.len() == 1).dedup().eq([true, false]);
    Some(has_common_factor.then(|| with_power_shared(&dice, rules)).flatten().unwrap_or(dice))
}

/// In `x^3(1 + …)(2 + …)` the power belongs to neither die, so it is shared as the rules allow.
fn with_power_shared(dice: &[Die], rules: &Rules) -> Option<Vec<Die>> {
    let [first, second] = dice else { return None };
    let shared =
        (0..=first.lowest().min(100)).map(|part| [first.starting_at(first.lowest() - part), second.starting_at(part)]);
    let mut shared = shared.filter(|_| second.lowest() == 0);
    shared.find(|pair| rules.broken_by(&Solution::new(pair.clone())).is_none()).map(Vec::from)
}

/// The factors of each formula in the answer. A formula that equals the one before is left out.
fn formulas(tokens: &[Token]) -> Option<Vec<Vec<Terms>>> {
    let tokens = without_names(tokens.get(..=MOST_TOKENS).is_none().then_some(tokens)?);
    let belongs = |token: &Token| token.is_digits() || token.says(VARIABLES) || token.is("+-*/^()[]{}");
    let mut formulas: Vec<Vec<Terms>> = Vec::new();
    let mut is_equated = false;
    for stretch in tokens.chunk_by(|a, b| belongs(a) == belongs(b)) {
        if !belongs(&stretch[0]) {
            is_equated = matches!(stretch, [only] if only.is("="));
        } else if stretch.iter().any(|token| token.says(VARIABLES)) {
            let mut parser = Parser { tokens: stretch, place: 0, depth: 0 };
            let factors = parser.sum().filter(|_| parser.place == stretch.len())?;
            if !(is_equated && formulas.last().is_some_and(|last| Terms::product(last) == Terms::product(&factors))) {
                formulas.push(factors);
            }
        }
    }
    Some(formulas)
}

/// Drops the `(x)` of `A(x) =`, and the words of TeX.
fn without_names<'a>(tokens: &[Token<'a>]) -> Vec<Token<'a>> {
    let is_argument = |index: usize| {
        let [name, open, variable, close] = [-2, -1, 0, 1].map(|step| near(tokens, index, step));
        let is_name =
            name.kind == Kind::Label || name.is_word() && (!name.says(VARIABLES) || near(tokens, index, 2).is("="));
        is_name && open.is("(") && variable.says(VARIABLES) && close.is(")")
    };
    let is_dropped = |index: usize| (index.saturating_sub(1)..index + 3).any(is_argument);
    let kept = tokens.iter().enumerate().filter(|(_, token)| !token.says(&["left", "right", "cdot", "times"]));
    kept.map(|(index, &token)| if is_dropped(index) { Token::LABEL } else { token }).collect()
}

struct Parser<'t, 'a> {
    tokens: &'t [Token<'a>],
    place: usize,
    depth: usize,
}

impl<'a> Parser<'_, 'a> {
    fn ahead(&self, step: isize) -> Token<'a> {
        near(self.tokens, self.place, step)
    }

    fn take(&mut self, marks: &str) -> bool {
        let found = self.ahead(0).is(marks);
        self.place += usize::from(found);
        found
    }

    fn number(&mut self) -> Option<i64> {
        let value = self.ahead(0).value()?;
        self.place += 1;
        Some(value)
    }

    /// A sum as one factor, or the factors of a lone product.
    fn sum(&mut self) -> Option<Vec<Terms>> {
        let mut products = Vec::new();
        while products.is_empty() || self.ahead(0).is("+-") {
            let sign = if self.ahead(0).is("-") { -1 } else { 1 };
            self.take("+-");
            products.push((sign, self.product()?));
        }
        if let [(1, factors)] = products.as_slice() {
            return Some(factors.clone());
        }
        let mut sum = Terms(BTreeMap::new());
        for (sign, factors) in products {
            for (power, coefficient) in Terms::product(&factors)?.0 {
                sum.add(power, coefficient.checked_mul(sign)?)?;
            }
        }
        Some(vec![sum])
    }

    fn product(&mut self) -> Option<Vec<Terms>> {
        let mut factors = self.power()?;
        while factors.len() <= 100 {
            if self.ahead(0).is("/") && self.ahead(1).is_digits() {
                // Dividing by the sides only turns ways into chances.
                self.place += 2;
            } else if self.take("*") || self.ahead(0).is(OPENING) || self.ahead(0).says(VARIABLES) {
                factors.extend(self.power()?);
            } else {
                return Some(factors);
            }
        }
        None
    }

    /// A base, as many times over as its exponent says.
    fn power(&mut self) -> Option<Vec<Terms>> {
        if self.ahead(0).says(VARIABLES) {
            self.place += 1;
            // Pasting loses the raising, and leaves `x4`.
            let is_raised = self.raises() || self.ahead(0).is_digits() && self.ahead(0).is_glued();
            return Some(vec![Terms::single(if is_raised { self.exponent()? } else { 1 }, 1)]);
        }
        let base = match self.number() {
            Some(number) => Terms::single(0, number),
            None => self.bracket()?,
        };
        let times = if self.raises() { self.exponent()? } else { 1 };
        Some(vec![base; usize::try_from(times).ok().filter(|times| (1..=100).contains(times))?])
    }

    fn bracket(&mut self) -> Option<Terms> {
        self.depth += 1;
        (self.depth <= MOST_DEPTH && self.take(OPENING)).then_some(())?;
        let inside = Terms::product(&self.sum()?)?;
        self.depth -= 1;
        self.take(CLOSING).then_some(inside)
    }

    fn raises(&mut self) -> bool {
        let by_stars = self.ahead(0).is("*") && self.ahead(1).is("*");
        self.place += 2 * usize::from(by_stars);
        by_stars || self.take("^")
    }

    fn exponent(&mut self) -> Option<i64> {
        let is_bracketed = self.take(OPENING);
        let sign = if self.take("-") { -1 } else { 1 };
        let exponent = sign * self.number()?;
        (!is_bracketed || self.take(CLOSING)).then_some(exponent)
    }
}
