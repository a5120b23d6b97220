//! The reasons that no loading exists which need no factoring, in brief and as arguments.

use num_bigint::BigInt;
use num_rational::BigRational;
use num_traits::{Pow, ToPrimitive};

use super::notation::{fraction, polynomial, titled};
use crate::model::Die;
use crate::model::loaded::{Impossible, Leftover};
use crate::report::document::{Block, Line, Math, line_of, strong};
use crate::report::formula::{formula, prose, sum_of, terms_of};
use crate::report::words::{capitalised, decimal, number, spelt};
use crate::solve::loaded::LoadedQuestion;

/// The reason, as a lower-case clause.
pub(super) fn in_words(impossible: &Impossible, question: &LoadedQuestion) -> String {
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
        Impossible::Known(_) => {
            "taking the known dice out of the table leaves no table that other dice could have".to_owned()
        }
    }
}

/// The name of the argument in JSON.
pub(super) fn rule(impossible: &Impossible) -> &'static str {
    match impossible {
        Impossible::Reach { .. } => "out-of-reach",
        Impossible::Ends { .. } => "ends",
        Impossible::Known(_) => "known",
    }
}

/// The argument, with its plan if it has several steps.
pub(super) fn blocks(impossible: &Impossible, question: &LoadedQuestion) -> Vec<Block> {
    let plan = match impossible {
        Impossible::Reach { .. } => None,
        Impossible::Ends { total, .. } => Some(prose(format!(
            "The lowest and highest totals tell us how likely the lowest and highest faces are. Those faces also make \
             the total ${total}$, and we show that they make it too often."
        ))),
        Impossible::Known(_) => Some(prose(
            "Write each die as a polynomial in which the coefficient of $x^k$ is the weight of the number $k$. The \
             dice multiply to the table's polynomial, apart from a constant factor, so we divide that by the known \
             dice and see what is left.",
        )),
    };
    plan.map(|plan| titled("Plan.", plan)).into_iter().chain(steps(impossible, question)).collect()
}

/// A paragraph for each step.
pub(super) fn steps(impossible: &Impossible, question: &LoadedQuestion) -> Vec<Block> {
    let reason = match impossible {
        Impossible::Ends { high, total, first, middle, last } => {
            return Ends { question, high: *high, total: *total, first, middle, last }.blocks();
        }
        Impossible::Reach { .. } => {
            format!("Every total is a sum of one face from each die. {}.", capitalised(&in_words(impossible, question)))
                .into()
        }
        Impossible::Known(leftover) => after_known(leftover, question),
    };
    vec![Block::Paragraph(line_of![reason, " ", no_solution()])]
}

fn after_known(leftover: &Leftover, question: &LoadedQuestion) -> Line {
    let rules = &question.rules;
    let from = |lowest: i64, rest: Math| {
        if lowest == 0 { rest } else { formula("x").raised_to(lowest).then(rest.bracketed()) }
    };
    let die = |die: &Die| sum_of(&terms_of(die.counts())).bracketed();
    let known = match rules.whole_dice().next().filter(|_| rules.identical) {
        Some(first) => die(first).raised_to(rules.dice()),
        None => rules.whole_dice().map(die).fold(Math::default(), Math::then),
    };
    let table = from(question.lowest_total, polynomial(question.ways.coefficients(), 1));
    let result = match leftover {
        Leftover::Remainder => {
            "The other dice would have to multiply to the quotient, but the division leaves a remainder.".into()
        }
        Leftover::Negative(quotient) => line_of![
            prose(
                "Dice have no negative coefficient, and so nor does their product. But apart from a constant and a \
                 power of $x$, the quotient is"
            ),
            polynomial(quotient, 1),
            "."
        ],
        Leftover::Unused => "Every die is known, so the quotient must be a constant, and it is not.".into(),
    };
    line_of!["Divide ", table, " by ", known, ". ", result]
}

pub(super) fn no_solution() -> Line {
    line_of!["So ", strong("there is no solution"), ", however the dice are loaded."]
}

/// The argument from the two ends of the table.
struct Ends<'a> {
    question: &'a LoadedQuestion,
    high: usize,
    total: i64,
    first: &'a BigRational,
    middle: &'a BigRational,
    last: &'a BigRational,
}

impl Ends<'_> {
    fn blocks(&self) -> Vec<Block> {
        let (lowest, highest, total) = (self.question.lowest_total, self.question.highest_total(), self.total);
        let [first, last, middle] = if self.question.rules.dice() == 2 { self.for_two_dice() } else { self.for_more() };
        let label = |total: i64| strong(prose(format!("Total ${total}$:")));
        let lines = [
            line_of![label(lowest), first],
            line_of![label(highest), last],
            line_of![label(total), middle, " But the table gives it only ", self.actual(), ". ", no_solution()],
        ];
        lines.map(Block::Paragraph).into()
    }

    fn choices(&self) -> BigInt {
        num_integer::binomial(self.question.rules.dice().into(), self.high.into())
    }

    /// The least that the probability can be, if that is a fraction.
    fn exact_bound(&self) -> Option<BigRational> {
        let dice = self.question.rules.dice();
        let ratio: BigRational = Pow::pow(self.last / self.first, self.high);
        let root = |number: &BigInt| Some(number.nth_root(dice as u32)).filter(|root| Pow::pow(root, dice) == *number);
        Some(self.first * BigRational::new(root(ratio.numer())? * self.choices(), root(ratio.denom())?))
    }

    /// The probability in the table, with a decimal if the bound has one.
    fn actual(&self) -> Math {
        let (exact, value) = (fraction(self.middle), self.middle.to_f64().unwrap_or_default());
        if self.middle.is_integer() || self.exact_bound().is_some() {
            return exact;
        }
        let rounded = decimal(value);
        let places = rounded.split('.').nth(1).map_or(0, str::len);
        match (self.middle * Pow::pow(BigInt::from(10), places)).is_integer() {
            true => exact.then(format!("= {}", rounded.trim_end_matches('0'))),
            false => exact.then(format!("≈ {rounded}")),
        }
    }

    /// The value of the bound, after its sign of equality.
    fn bound(&self) -> Math {
        if let Some(exact) = self.exact_bound() {
            return formula("=").then(fraction(&exact));
        }
        let part = self.high as f64 / self.question.rules.dice() as f64;
        let [first, last] = [self.first, self.last].map(|end| end.to_f64().unwrap_or_default());
        let mean = first.powf(1.0 - part) * last.powf(part);
        formula(format!("≈ {}", decimal(self.choices().to_f64().unwrap_or_default() * mean)))
    }

    fn for_two_dice(&self) -> [Line; 3] {
        let (low, high) = (self.question.lowest_face, self.question.highest_face);
        let (both_low, both_high) = (format!("a_{low} b_{low}"), format!("a_{high} b_{high}"));
        let ends = fraction(self.first).then("×").then(fraction(self.last));
        let naming = "Writing $a_k$ and $b_k$ for the probabilities that dice A and B show $k$, that is";
        [
            line_of![
                prose(format!(" both dice must show {low}. {naming} ")),
                formula(&both_low).then("=").then(fraction(self.first)),
                "."
            ],
            line_of![
                format!(" both must show {high}, so "),
                formula(&both_high).then("=").then(fraction(self.last)),
                "."
            ],
            line_of![
                prose(format!(" its probability is at least $a_{low} b_{high} + a_{high} b_{low}$.")),
                " These two terms multiply to ",
                formula(format!("{both_low} × {both_high} =")).then(ends.clone()),
                prose(". For any numbers $u$ and $v$ from 0 up, $(√u − √v)^2 ≥ 0$, which gives $u + v ≥ 2√[uv]$."),
                " So the probability is at least ",
                formula("2").then(ends.under_a_root()).then(self.bound()),
                "."
            ],
        ]
    }

    fn for_more(&self) -> [Line; 3] {
        let (low, high, dice) = (self.question.lowest_face, self.question.highest_face, self.question.rules.dice());
        let power = |end: &BigRational, share: usize| fraction(end).bracketed().then(format!("^[{share}/{dice}]"));
        let mean = power(self.first, dice - self.high).then(power(self.last, self.high));
        let all_show = |face: i64, chance: &BigRational| {
            let start = format!(" every die must show {face}, so their probabilities of showing {face} multiply to ");
            line_of![start, fraction(chance), "."]
        };
        let throws = format!(
            " it is made by each of the {} throws with {high} on {} of the dice and {low} on the rest. Every die plays \
             the same part in them, so the geometric mean of their probabilities (the root of \
             their product) is ",
            number(self.choices()),
            spelt(self.high)
        );
        let sum = formula(format!("{} ×", self.choices())).then(mean.clone()).then(self.bound());
        let middle = line_of![throws, mean, ". The ordinary mean is never less, so they add up to at least ", sum, "."];
        [all_show(low, self.first), all_show(high, self.last), middle]
    }
}
