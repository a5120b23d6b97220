//! The argument by real factors, step by step.

use itertools::Itertools;
use num_bigint::BigInt;
use num_rational::BigRational;
use num_traits::Signed;

use super::notation::{fraction, polynomial, titled};
use super::{obstacle, weights};
use crate::model::loaded::{Real, RealFactor, RealFactoring, TriedSharing};
use crate::report::document::{Block, Line, Math, line_of, strong};
use crate::report::formula::{formula, prose, sum_of, terms_of};
use crate::report::solved::families;
use crate::report::words::{counted, decimal, die_name, listed, number, spelt};
use crate::request::Loadings;

pub(super) fn blocks(solved: &Loadings, proof: &RealFactoring) -> Vec<Block> {
    let plan = "We write the dice as polynomials that multiply to the table's, factorise that, and try every way to \
                share its factors among the dice.";
    let mut blocks = [vec![titled("Plan.", plan)], as_polynomials(solved), factoring(solved, proof)].concat();
    blocks.push(sharing(solved, proof));
    if proof.dice > 0 && !proof.sharings.is_empty() {
        let header = (0..proof.dice).map(die_name).chain(["multiplied out".to_owned()]).map(Line::from).collect();
        blocks.extend([titled("Multiplying out.", NOT_NEGATIVE), Block::Rows { header, rows: rows(solved, proof) }]);
    }
    [blocks, conclusion(solved, proof)].concat()
}

const NOT_NEGATIVE: &str = "A weight cannot be negative, so a sharing fails if a die has a negative coefficient.";

/// The product of so many of each factor, by their names.
fn product(share: &[u32]) -> Math {
    let held = share.iter().zip(1..).filter(|&(&count, _)| count > 0);
    let factor = |(count, name): (&u32, usize)| formula(format!("q_{name}")).raised_to(count);
    held.map(factor).reduce(Math::then).unwrap_or_else(|| formula("1"))
}

/// A coefficient as [`sum_of`] takes it.
fn coefficient(real: &Real) -> String {
    match &real.exact {
        Some(exact) if exact.is_integer() => exact.to_string(),
        Some(exact) => format!("{}({})", if exact.is_negative() { "-" } else { "" }, exact.abs()),
        None => decimal(real.rounded),
    }
}

fn definition(factor: &RealFactor, place: usize, proof: &RealFactoring) -> Line {
    let (name, stride) = (formula(format!("q_{}", place + 1)), proof.stride);
    if factor.root.is_none() {
        return name.then("=").then(polynomial(&proof.wholes[factor.whole], stride)).into();
    }
    let cosine = factor.turn.map(|(turns, order)| {
        let half_turns = BigRational::new(BigInt::from(2 * turns), order.into());
        let top = if *half_turns.numer() == BigInt::from(1) { String::new() } else { half_turns.numer().to_string() };
        let angle = format!("{top}π/{}", half_turns.denom());
        formula("= 1 − 2x").raised_to(stride).then(format!("'cos'({angle}) + x^{}", 2 * stride))
    });
    let terms = terms_of((0..).step_by(stride).zip(factor.coefficients.iter().map(coefficient)));
    name.then(cosine.unwrap_or_default()).then("≈").then(sum_of(&terms)).into()
}

pub(super) fn as_polynomials(solved: &Loadings) -> Vec<Block> {
    let start = prose(
        "Write each die as a polynomial in which the coefficient of $x^k$ is the weight of the number $k$. Multiplying \
         two terms multiplies their weights and adds their powers, just as a throw multiplies probabilities and adds \
         faces. So, apart from a constant factor and a power of $x$, the dice multiply to the table's polynomial:",
    );
    vec![titled("Dice as polynomials.", start), Block::Formula(polynomial(solved.question.ways.coefficients(), 1))]
}

pub(super) fn factoring(solved: &Loadings, proof: &RealFactoring) -> Vec<Block> {
    let mut start = Line::default();
    if !solved.question.rules.known.is_empty() {
        start = start.then("Divide it by the known dice. ");
    }
    if proof.stride > 1 {
        let power = formula("x").raised_to(proof.stride);
        let reason = ". No weights can cancel, so the same is true of each die's share of it. ";
        start = line_of![start, "It is a polynomial in ", power, reason];
    }
    if proof.factors.is_empty() {
        return vec![titled("Factorising.", start.then("That leaves a constant, with no factors to share."))];
    }
    let kind = match (proof.identical, proof.dice) {
        (true, 1) => "With one die to find, it is enough to use whole-number coefficients.",
        (true, _) => "As the dice are the same, it is enough to use whole-number coefficients.",
        (false, _) => "Weights need not be whole numbers, so the factors may have any real coefficients.",
    };
    let rounded = proof.factors.iter().any(|factor| factor.root.is_some());
    let rounded = if rounded { prose(" The sign $≈$ marks decimals that are rounded.") } else { Line::default() };
    let all = product(&proof.factors.iter().map(|factor| factor.multiplicity).collect_vec());
    let definitions = proof.factors.iter().enumerate().map(|(place, factor)| definition(factor, place, proof));
    let found = " A computer found that, apart from a constant, it is ";
    vec![
        titled("Factorising.", line_of![start, kind, rounded, found, all, ", where"]),
        Block::List { numbered: false, items: definitions.collect() },
    ]
}

pub(super) fn sharing(solved: &Loadings, proof: &RealFactoring) -> Block {
    let (question, title) = (&solved.question, "Sharing.");
    let width = question.highest_face - question.lowest_face;
    let principle = match (proof.dice, proof.identical) {
        (0, _) => return titled(title, "Every die is known, so it remains only to check the rules."),
        _ if proof.factors.is_empty() => {
            return titled(title, "So each die that is not known always shows one number.");
        }
        (1, _) => "The one die to be found takes them all.".into(),
        (_, true) => "No root is repeated in these factors, and identical dice have the same roots, so the dice take \
                      equal numbers of copies of each factor."
            .into(),
        (_, false) if proof.stride > 1 => prose(format!(
            "As a polynomial in $x^{}$, each factor is linear, or is a quadratic with no real root, so it goes whole \
             to one die.",
            proof.stride
        )),
        (_, false) => "Each factor is linear, or is a quadratic with no real root, so it goes whole to one die.".into(),
    };
    let copies = |degree: usize| -> usize {
        proof.factors.iter().filter(|factor| factor.degree() == degree).map(|it| it.multiplicity as usize).sum()
    };
    let all: usize = proof.factors.iter().map(|factor| factor.degree() * factor.multiplicity as usize).sum();
    let degree = prose(format!(
        " With faces from ${}$ to ${}$, a die's share has degree at most {width}, and the degrees add up to {}. ",
        question.lowest_face,
        question.highest_face,
        all * proof.stride
    ));
    let most = width as usize / proof.stride / 2;
    let outcome = match proof.sharings.len() {
        0 if !proof.identical && copies(2) > most.saturating_mul(proof.dice) => {
            format!(
                "A die can take at most {}, and there are {}, which is too many.",
                counted(most, "quadratic"),
                copies(2)
            )
        }
        0 => "That cannot be done.".to_owned(),
        1 => "That leaves just one way to share the factors.".to_owned(),
        ways => format!("Apart from the order of the dice, that leaves {} ways to share the factors.", spelt(ways)),
    };
    titled(title, line_of![principle, degree, outcome])
}

/// For each sharing, what each die takes and then what comes of it.
pub(super) fn rows(solved: &Loadings, proof: &RealFactoring) -> Vec<Vec<Line>> {
    let mut before = 0u64;
    let row = |sharing: &TriedSharing| {
        let outcome = match &sharing.outcome {
            Ok(0) => "no weight is negative, but no choice of faces obeys the rules".into(),
            Ok(_) if solved.found.count == 1 => "no weight is negative: the solution".into(),
            &Ok(count) => {
                before += count;
                format!("no weight is negative: {}", families::label(&(before - count).into(), &count.into(), false))
                    .into()
            }
            Err(negative) => {
                let value = match &negative.coefficient.exact {
                    Some(exact) => fraction(exact).into(),
                    None => line_of!["about ", formula(decimal(negative.coefficient.rounded))],
                };
                let power = formula("x").raised_to(negative.power);
                line_of!["the coefficient of ", power, format!(" in {} is ", die_name(negative.die)), value]
            }
        };
        sharing.shares.iter().map(|share| product(share).into()).chain([outcome]).collect()
    };
    proof.sharings.iter().map(row).collect()
}

pub(super) fn conclusion(solved: &Loadings, proof: &RealFactoring) -> Vec<Block> {
    let known = listed((proof.dice..solved.question.rules.dice()).map(die_name), "and");
    let known = match solved.question.rules.dice() - proof.dice {
        0 => String::new(),
        1 => format!("The known die is {known}. "),
        _ => format!("The known dice are {known}. "),
    };
    let verdict = match solved.found.count {
        0 if proof.sharings.is_empty() => line_of!["The factors cannot be shared. ", obstacle::no_solution()],
        0 if proof.dice == 0 => line_of!["The known dice break the rules. ", obstacle::no_solution()],
        _ if proof.dice == 0 => {
            line_of!["The known dice obey the rules, so ", strong("they are the only solution"), "."]
        }
        0 => line_of!["Every sharing fails. ", obstacle::no_solution()],
        count => line_of![
            "Scale each die so that its weights add up to 1, and choose its lowest face so that the totals start at ",
            formula(solved.question.lowest_total.to_string()),
            format!(". {known}There is no other sharing, so "),
            strong(match count {
                1 => "there is exactly one solution".to_owned(),
                _ => format!("there are exactly {} solutions", number(count)),
            }),
            "."
        ],
    };
    [vec![titled("Conclusion.", verdict)], weights::blocks(&solved.found, usize::MAX)].concat()
}
