//! The argument by real factors, step by step.

use itertools::Itertools;

use serde_json::{Value, json};

use super::{obstacle, weights};
use crate::poly::Poly;
use crate::report::document::{Block, Line, Math, line_of, strong};
use crate::report::formula::{ends_of, formula, prose, sum_of, terms_of};
use crate::report::words::{counted, decimal, die_name, number};
use crate::request::Loadings;
use crate::solve::loaded::{PieceForm, RealFactoring, RealFactors, TriedSharing};

/// The most terms of a polynomial that are written out.
const MOST_TERMS: usize = 60;

fn polynomial(poly: &Poly, stride: usize) -> Math {
    let terms = terms_of((0..).step_by(stride).zip(poly.coefficients()));
    if terms.len() <= MOST_TERMS { sum_of(&terms) } else { ends_of(&terms, 4, 1) }
}

/// The product of so many of each factor, by their names.
fn product(share: &[u32]) -> Math {
    let held = share.iter().zip(1..).filter(|&(&count, _)| count > 0);
    let factor = |(count, name): (&u32, usize)| formula(format!("q_{name}")).raised_to(count);
    held.map(factor).reduce(Math::then).unwrap_or_else(|| formula("1"))
}

fn definition(split: &RealFactors, index: usize) -> Line {
    let (piece, stride) = (&split.pieces[index], split.stride);
    let name = formula(format!("q_{}", index + 1));
    let rounded = || {
        let text = |c: f64| if c == 1.0 { "1".to_owned() } else { decimal(c) };
        sum_of(&terms_of((0..).step_by(stride).zip(piece.coefficients().map(text))))
    };
    match split.form(piece) {
        PieceForm::Integer(poly) => name.then("=").then(polynomial(poly, stride)),
        PieceForm::Decimal => name.then("≈").then(rounded()),
        PieceForm::Cosine { turns, order } => {
            let (top, bottom) = if order % 2 == 0 { (turns, order / 2) } else { (2 * turns, order) };
            let angle = if top == 1 { format!("π/{bottom}") } else { format!("{top}π/{bottom}") };
            let exact = formula("1 − 2x").raised_to(stride).then(format!("'cos'({angle}) + x^{}", 2 * stride));
            name.then("=").then(exact).then("≈").then(rounded())
        }
    }
    .into()
}

pub(super) fn blocks(solved: &Loadings, argument: &RealFactoring) -> Vec<Block> {
    let tried = if argument.cases.is_empty() { Vec::new() } else { cases(solved, argument) };
    [as_polynomials(solved), factoring(solved, &argument.split), vec![sharing(solved, argument)], tried].concat()
}

fn as_polynomials(solved: &Loadings) -> Vec<Block> {
    let start = prose(
        "Write each die as a polynomial in which the coefficient of $x^k$ is the weight of the number $k$. Multiplying \
         them adds the faces, so up to a constant and a power of $x$ their product is the table's polynomial,",
    );
    vec![Block::Paragraph(start), Block::Formula(polynomial(&solved.question.ways, 1))]
}

fn factoring(solved: &Loadings, split: &RealFactors) -> Vec<Block> {
    let mut start = Line::default();
    if !solved.question.rules.known.is_empty() {
        start = start.then("Divide it by the known dice. ");
    }
    if split.stride > 1 {
        let reason = ", and as no weights can cancel, so is each die's share of it. ";
        start = line_of![start, "It is a polynomial in ", formula("x").raised_to(split.stride), reason];
    }
    if split.pieces.is_empty() {
        return vec![Block::Paragraph(start.then("That leaves a constant, with no factors to share."))];
    }
    let kind = match split.identical {
        true => "Up to a constant, its factors over the integers are ",
        false => "Up to a constant, its factors over the real numbers are ",
    };
    let definitions = (0..split.pieces.len()).map(|index| definition(split, index)).collect();
    vec![
        Block::Paragraph(line_of![start, kind, product(&split.multiplicities()), ", where"]),
        Block::Lines(definitions),
    ]
}

fn sharing(solved: &Loadings, argument: &RealFactoring) -> Block {
    let (split, question) = (&argument.split, &solved.question);
    let width = question.highest_face - question.lowest_face;
    let principle = match (split.dice, split.identical) {
        (0, _) => return Block::Paragraph("Every die is known, so it remains only to check the rules.".into()),
        (1, _) => "The one die to be found takes them all.",
        (_, true) => "Identical dice have the same roots, so they must take each of these equally often.",
        (_, false) if split.stride > 1 => {
            "None of these splits into polynomials of that kind, so each goes whole to one die."
        }
        (_, false) => "None of these splits further, so each goes whole to one die.",
    };
    let degree = format!(
        " With faces from {} to {}, a die's share has degree at most {width}, and the degrees add up to {}. ",
        question.lowest_face,
        question.highest_face,
        split.degree(&split.multiplicities()) * split.stride
    );
    let outcome = match argument.cases.len() {
        0 if !split.identical && split.has_too_many_quadratics() => {
            let most =
                format!("A die can take at most {}, and there are too many. ", counted(split.width / 2, "quadratic"));
            line_of![most, obstacle::no_solution()]
        }
        0 => line_of!["That cannot be done. ", obstacle::no_solution()],
        ways => format!("Apart from the order of the dice, that leaves {} to share them.", counted(ways, "way")).into(),
    };
    Block::Paragraph(line_of![principle, degree, outcome])
}

fn cases(solved: &Loadings, argument: &RealFactoring) -> Vec<Block> {
    let header = (0..argument.split.dice).map(die_name).chain(["multiplied out".to_owned()]).map(Line::from).collect();
    let row =
        |case: &TriedSharing| case.shares.iter().map(|share| product(share).into()).chain([outcome(case)]).collect();
    let conclusion = match solved.found.count {
        0 if argument.split.dice == 0 => line_of!["The known dice break them. ", obstacle::no_solution()],
        _ if argument.split.dice == 0 => {
            line_of!["The known dice obey them, so ", strong("they are the only solution"), "."]
        }
        0 => line_of!["Every sharing fails. ", obstacle::no_solution()],
        count => line_of![
            "Scale each die so that its weights add up to 1, and choose its lowest face so that the totals start at ",
            format!("{}. There is no other sharing, so ", solved.question.lowest_total),
            strong(match count {
                1 => "there is exactly one solution".to_owned(),
                _ => format!("there are exactly {} solutions", number(count)),
            }),
            "."
        ],
    };
    let table = Block::Rows { header, rows: argument.cases.iter().map(row).collect() };
    let table = (argument.split.dice > 0).then_some(table).into_iter();
    table.chain([Block::Paragraph(conclusion)]).chain(weights::blocks(&solved.found, usize::MAX)).collect()
}

fn outcome(case: &TriedSharing) -> Line {
    match case.outcome {
        Ok(0) => "no negative weight, but no choice of faces obeys the rules".into(),
        Ok(count) => format!("no negative weight: {}", counted(count, "solution")).into(),
        Err(negative) => {
            let term = sum_of(&terms_of([(negative.power as i64, decimal(negative.coefficient))]));
            line_of![format!("{} has the term ", die_name(negative.die)), term]
        }
    }
}

/// The factors and the sharings, for JSON.
pub(super) fn data(argument: &RealFactoring) -> (Value, Value) {
    let factors =
        argument.split.pieces.iter().map(
            |piece| json!({"coefficients": piece.coefficients().collect_vec(), "multiplicity": piece.multiplicity}),
        );
    let sharings = argument.cases.iter().map(|case| match case.outcome {
        Ok(count) => json!({"shares": case.shares, "solutions": count}),
        Err(negative) => json!({
            "shares": case.shares,
            "negative": {"die": negative.die, "power": negative.power, "coefficient": negative.coefficient},
        }),
    });
    (factors.collect(), sharings.collect())
}
