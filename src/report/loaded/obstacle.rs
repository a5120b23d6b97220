//! The reasons that no loading exists which need no factoring, in brief and as arguments.

use num_bigint::BigInt;
use num_rational::BigRational;
use num_traits::ToPrimitive;

use crate::report::document::{Block, Line, Math, line_of, strong};
use crate::report::formula::{formula, prose};
use crate::report::words::{capitalised, decimal, number, spelt};
use crate::solve::loaded::{Impossible, LoadedQuestion};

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

/// The argument, with a paragraph for each of its steps.
pub(super) fn blocks(impossible: &Impossible, question: &LoadedQuestion) -> Vec<Block> {
    let principle = match impossible {
        Impossible::Ends { high, total, first, middle, last } => {
            return Ends { question, high: *high, total: *total, first, middle, last }.blocks();
        }
        Impossible::Reach { .. } => "Every total is a sum of one face from each die.",
        Impossible::Known => {
            "Write each die as a polynomial, with the weight of each number as the coefficient of that power. The \
             table's polynomial is their product, so dividing it by the known dice must leave no remainder and no \
             negative coefficient, and must leave just 1 if every die is known."
        }
    };
    let reason = capitalised(&in_words(impossible, question));
    vec![Block::Paragraph(line_of![format!("{principle} {reason}. "), no_solution()])]
}

pub(super) fn no_solution() -> Line {
    line_of!["So ", strong("there is no solution"), ", however the dice are loaded."]
}

fn fraction(value: &BigRational) -> Math {
    let top = formula(value.numer().to_string());
    if value.is_integer() { top } else { top.over(value.denom().to_string()) }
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
        let label = |total: i64| strong(format!("Total {total}:"));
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

    fn actual(&self) -> Math {
        let exact = fraction(self.middle);
        match self.first == self.last || self.middle.is_integer() {
            true => exact,
            false => exact.then(format!("≈ {}", decimal(self.middle.to_f64().unwrap_or_default()))),
        }
    }

    /// The value of the bound, after its sign of equality.
    fn bound(&self) -> Math {
        if self.first == self.last {
            return formula("=").then(fraction(&(self.first * self.choices())));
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
                prose(". Since $(√u − √v)^2 ≥ 0$, any two such terms have $u + v ≥ 2√[uv]$,"),
                " so the probability is at least ",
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
             the same part in them, so the geometric mean of their probabilities is ",
            number(self.choices()),
            spelt(self.high)
        );
        let sum = formula(format!("{} ×", self.choices())).then(mean.clone()).then(self.bound());
        let middle = line_of![throws, mean, ". The ordinary mean is never less, so they add up to at least ", sum, "."];
        [all_show(low, self.first), all_show(high, self.last), middle]
    }
}
