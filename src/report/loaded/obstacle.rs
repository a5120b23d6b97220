//! The reasons that no loading exists which need no factoring, in brief and as arguments.

use num_bigint::BigInt;
use num_rational::BigRational;
use num_traits::ToPrimitive;

use super::decimal;
use crate::report::document::{Block, Line, Math, Symbol, line_of, strong};
use crate::report::words::{capitalised, number, spelt};
use crate::solve::loaded::{Impossible, Question};

/// The reason, as a lower-case clause.
pub(super) fn in_words(impossible: &Impossible, question: &Question) -> String {
    let dice = question.rules.dice() as i64;
    match impossible {
        Impossible::Reach { total } => {
            let (least, most) = (dice * question.lowest_face, dice * question.highest_face);
            format!("total {total} occurs, but these faces make only the totals from {least} to {most}")
        }
        Impossible::Ends { total, .. } => format!(
            "totals {} and {} are so likely that total {total} would have to be more likely than it is",
            question.lowest_total,
            question.highest_total()
        ),
        Impossible::Known => {
            "taking the known dice out of the table leaves no table that other dice could have".to_owned()
        }
    }
}

/// The name of the argument in JSON.
pub(super) fn rule(impossible: &Impossible) -> &'static str {
    match impossible {
        Impossible::Reach { .. } => "out-of-reach",
        Impossible::Ends { .. } => "ends",
        Impossible::Known => "known",
    }
}

/// The steps of the argument, each with the question that leads to it.
pub(super) fn steps(impossible: &Impossible, question: &Question) -> Vec<(String, Block)> {
    let (hint, principle) = match impossible {
        Impossible::Ends { high, total, first, middle, last } => {
            return Ends { question, high: *high, total: *total, first, middle, last }.steps();
        }
        Impossible::Reach { .. } => (
            "What are the lowest and highest totals that these faces can make?",
            "Every total is a sum of one face from each die.",
        ),
        Impossible::Known => (
            "Write each die as a polynomial. What is left when the table's is divided by those of the known dice?",
            "Write each die as a polynomial, with the weight of each number as the coefficient of that power. The table's \
             polynomial is their product, so dividing it by the known dice must leave no remainder and no negative \
             coefficient, and must leave just 1 if every die is known.",
        ),
    };
    let reason = capitalised(&in_words(impossible, question));
    vec![(hint.to_owned(), Block::Paragraph(line_of![format!("{principle} {reason}. "), no_solution()]))]
}

pub(super) fn no_solution() -> Line {
    line_of!["So ", strong("there is no solution"), ", however the dice are loaded."]
}

fn fraction(value: &BigRational) -> Math {
    let top = Math::new().number(value.numer());
    if value.is_integer() { top } else { Math::new().push(Symbol::Fraction(top, Math::new().number(value.denom()))) }
}

/// The argument from the two ends of the table.
struct Ends<'a> {
    question: &'a Question,
    high: usize,
    total: i64,
    first: &'a BigRational,
    middle: &'a BigRational,
    last: &'a BigRational,
}

impl Ends<'_> {
    fn steps(&self) -> Vec<(String, Block)> {
        let (lowest, highest, total) = (self.question.lowest_total, self.question.highest_total(), self.total);
        let hints = [
            format!("In how many ways can total {lowest} be thrown? What is its probability?"),
            format!("And total {highest}?"),
            format!(
                "Which throws of those same faces make total {total}? How small can their probabilities add up to?"
            ),
        ];
        let [first, last, middle] = if self.question.rules.dice() == 2 { self.for_two_dice() } else { self.for_more() };
        let label = |total: i64| strong(format!("Total {total}:"));
        let lines = [
            line_of![label(lowest), first],
            line_of![label(highest), last],
            line_of![label(total), middle, " But the table gives it only ", self.actual(), ". ", no_solution()],
        ];
        hints.into_iter().zip(lines.map(Block::Paragraph)).collect()
    }

    fn choices(&self) -> BigInt {
        num_integer::binomial(self.question.rules.dice().into(), self.high.into())
    }

    fn actual(&self) -> Math {
        let exact = fraction(self.middle);
        match self.first == self.last || self.middle.is_integer() {
            true => exact,
            false => exact.op('≈').number(decimal(self.middle.to_f64().unwrap_or_default())),
        }
    }

    /// The value of the bound, after its sign of equality.
    fn bound(&self) -> Math {
        if self.first == self.last {
            return Math::new().op('=').then(fraction(&(self.first * self.choices())));
        }
        let part = self.high as f64 / self.question.rules.dice() as f64;
        let [first, last] = [self.first, self.last].map(|end| end.to_f64().unwrap_or_default());
        let mean = first.powf(1.0 - part) * last.powf(part);
        Math::new().op('≈').number(decimal(self.choices().to_f64().unwrap_or_default() * mean))
    }

    fn for_two_dice(&self) -> [Line; 3] {
        let (low, high) = (self.question.lowest_face, self.question.highest_face);
        let throw = |a: i64, b: i64| Math::new().letter('a').sub(a).letter('b').sub(b);
        let weight = |letter| Math::new().letter(letter).push(Symbol::Sub(Math::new().letter('k')));
        let ends = fraction(self.first).op('×').then(fraction(self.last));
        let twice_root = |inside: Math| Math::new().number(2).push(Symbol::Root(inside));
        let (u, v) = (|| Math::new().letter('u'), || Math::new().letter('v'));
        let gap = Math::new().push(Symbol::Root(u())).op('−').push(Symbol::Root(v())).bracketed().sup(2);
        [
            line_of![
                format!(" both dice must show {low}. Writing "),
                weight('a'),
                " and ",
                weight('b'),
                " for the probabilities that dice A and B show ",
                Math::new().letter('k'),
                ", that is ",
                throw(low, low).op('=').then(fraction(self.first)),
                "."
            ],
            line_of![format!(" both must show {high}, so "), throw(high, high).op('=').then(fraction(self.last)), "."],
            line_of![
                " its probability is at least ",
                throw(low, high).op('+').then(throw(high, low)),
                ". These two terms multiply to ",
                throw(low, low).op('×').then(throw(high, high)).op('=').then(ends.clone()),
                ". Since ",
                gap.op('≥').number(0),
                ", any two such terms have ",
                u().op('+').then(v()).op('≥').then(twice_root(u().then(v()))),
                ", so the probability is at least ",
                twice_root(ends).then(self.bound()),
                "."
            ],
        ]
    }

    fn for_more(&self) -> [Line; 3] {
        let (low, high, dice) = (self.question.lowest_face, self.question.highest_face, self.question.rules.dice());
        let power = |end: &BigRational, share: usize| {
            fraction(end).bracketed().push(Symbol::Sup(Math::new().number(share).op('/').number(dice)))
        };
        let mean = power(self.first, dice - self.high).then(power(self.last, self.high));
        let all_show = |face: i64, chance: &BigRational| {
            let start = format!(" every die must show {face}, so their probabilities of showing {face} multiply to ");
            line_of![start, fraction(chance), "."]
        };
        let throws = format!(
            " it is made by each of the {} throws with {high} on {} of the dice and {low} on the rest. Every die plays \
             the same part in them, so the geometric mean of their probabilities is ",
            number(self.choices()),
            spelt(self.high)
        );
        let sum = Math::new().number(self.choices()).op('×').then(mean.clone()).then(self.bound());
        let middle = line_of![throws, mean, ". The ordinary mean is never less, so they add up to at least ", sum, "."];
        [all_show(low, self.first), all_show(high, self.last), middle]
    }
}
