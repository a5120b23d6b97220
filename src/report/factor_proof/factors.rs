//! The factorisation, and why it goes no further.

use std::collections::BTreeMap;

use itertools::Itertools;
use num_bigint::BigInt;
use num_traits::Signed;

use super::notation::{LONG, each_listed, name, paragraph, polynomial, product, product_with, raised, terms, titled};
use crate::proof::factor::{Factor, FactorProof, Kind};
use crate::report::document::{Block, Line, Math};
use crate::report::formula::formula;
use crate::report::words::listed;

const TITLE: &str = "Factorising.";

pub(super) fn blocks(proof: &FactorProof) -> Vec<Block> {
    let factors = &proof.factors;
    let definitions = factors.iter().positions(|factor| factor.kind != Kind::Prime).map(|index| {
        let most = if factors[index].kind == Kind::Other { usize::MAX } else { LONG };
        Line::from(formula(name(factors, index)).then("=").then(polynomial(0, &factors[index].coefficients, most)))
    });
    let definitions = definitions.collect_vec();
    let mut blocks = match ordinary_dice(factors) {
        Some(dice) => from_ordinary_dice(proof, &dice),
        None => directly(proof),
    };
    if !definitions.is_empty() {
        blocks.extend([paragraph("where"), Block::List { numbered: false, items: definitions }]);
    }
    let unique = "Like a whole number, $P(x)$ factorises in only one way. So each die is a product of some of these \
                  factors, and between them the dice use them all.";
    blocks.push(paragraph(reasons(factors).into_iter().chain([unique.to_owned()]).join(" ")));
    blocks
}

fn copies(proof: &FactorProof) -> Vec<u32> {
    proof.factors.iter().map(|factor| factor.copies).collect()
}

fn by_name(proof: &FactorProof) -> Math {
    product(&proof.factors, &copies(proof), &raised("x", proof.lowest))
}

fn directly(proof: &FactorProof) -> Vec<Block> {
    let factors = &proof.factors;
    let mut equation = formula("P(x) =");
    let length: usize = factors.iter().filter(|factor| factor.degree() > 0).map(|f| terms(&f.coefficients)).sum();
    if factors.len() > 1 && (1..=16).contains(&length) {
        let in_full = |index: usize| polynomial(0, &factors[index].coefficients, LONG).bracketed();
        equation = equation.then(product_with(factors, &copies(proof), &raised("x", proof.lowest), in_full)).then("=");
    }
    vec![
        titled(TITLE, "Going as far as whole-number coefficients allow,"),
        Block::Formula(equation.then(by_name(proof))),
    ]
}

/// The sides of the ordinary dice that have these factors, if there are such, and how many have each.
fn ordinary_dice(factors: &[Factor]) -> Option<BTreeMap<usize, u32>> {
    let order = |factor: &Factor| match factor.kind {
        Kind::Cyclotomic { order } => Some((order, factor.copies)),
        _ => None,
    };
    let mut left: BTreeMap<usize, u32> =
        factors.iter().filter(|factor| factor.kind != Kind::Prime).map(order).collect::<Option<_>>()?;
    let mut dice = BTreeMap::new();
    while let Some((sides, count)) = left.pop_last() {
        for divisor in (2..sides).filter(|&divisor| count > 0 && sides.is_multiple_of(divisor)) {
            let copies = left.get_mut(&divisor)?;
            *copies = copies.checked_sub(count)?;
        }
        dice.extend((count > 0).then_some((sides, count)));
    }
    Some(dice).filter(|dice| !dice.is_empty())
}

fn from_ordinary_dice(proof: &FactorProof, dice: &BTreeMap<usize, u32>) -> Vec<Block> {
    let primes = proof.factors.iter().map(|factor| if factor.kind == Kind::Prime { factor.copies } else { 0 });
    let outside = product(&proof.factors, &primes.collect_vec(), &raised("x", proof.lowest));
    let outside = if outside == formula("1") { Math::default() } else { outside };
    let series = dice.iter().map(|(&sides, &count)| polynomial(0, vec![1; sides], LONG).bracketed().raised_to(count));
    let lead = match dice.values().sum() {
        1u32 => "Taking out what the terms have in common,",
        _ => "Ordinary dice give a table of this shape, which shows that",
    };
    let sums = each_listed(dice.keys().map(|sides| format!("(x^{sides} − 1)/(x − 1)")), "and");
    let sums = match dice.len() {
        1 => format!("The bracket is a geometric series, with sum {sums}."),
        _ => format!("The brackets are geometric series, with sums {sums}."),
    };
    let split = "Now $(x^n − 1)/(x − 1)$ is the product of the cyclotomic polynomials $Φ_m$, one for each divisor \
                 $m > 1$ of $n$. So";
    vec![
        titled(TITLE, lead),
        Block::Formula(series.fold(formula("P(x) =").then(outside), Math::then)),
        paragraph(format!("{sums} {split}")),
        Block::Formula(formula("P(x) =").then(by_name(proof))),
    ]
}

/// Why no factor splits further, a sentence at a time.
fn reasons(factors: &[Factor]) -> Vec<String> {
    let named =
        |wanted: &dyn Fn(&Factor) -> bool| factors.iter().positions(wanted).map(|i| name(factors, i)).collect_vec();
    let others = |degree: usize| named(&|factor| factor.kind == Kind::Other && factor.degree() == degree);
    let sentence = |names: Vec<String>, one: &str, several: &str| {
        let words = if names.len() == 1 { one } else { several };
        (!names.is_empty()).then(|| words.replace('#', &each_listed(names, "and")))
    };
    let quadratics = factors.iter().positions(|factor| factor.kind == Kind::Other && factor.degree() == 2);
    let discriminants = quadratics.map(|index| by_discriminant(&name(factors, index), &factors[index].coefficients));
    let cyclotomic = sentence(
        named(&|factor| matches!(factor.kind, Kind::Cyclotomic { .. })),
        "It is a standard result that a cyclotomic polynomial, such as #, does not factorise further.",
        "It is a standard result that cyclotomic polynomials, such as #, do not factorise further.",
    );
    let primes = named(&|factor| factor.kind == Kind::Prime);
    let constants = (!primes.is_empty()).then(|| {
        let (noun, verb) = if primes.len() == 1 { ("prime", "is") } else { ("primes", "are") };
        format!("The {noun} {} {verb} shared out like any other factor.", listed(&primes, "and"))
    });
    let linear = sentence(others(1), "Being linear, # cannot split.", "Being linear, # cannot split.");
    let cubics = sentence(
        others(3),
        "The cubic # could split only if it had a rational root, and the rational root test finds none.",
        "The cubics # could split only if they had rational roots, and the rational root test finds none.",
    );
    let by_computer = sentence(
        named(&Factor::needs_computer),
        "The factor # was found to be irreducible by computer.",
        "The factors # were found to be irreducible by computer.",
    );
    [constants, cyclotomic, linear]
        .into_iter()
        .flatten()
        .chain(discriminants)
        .chain(cubics)
        .chain(by_computer)
        .collect()
}

fn by_discriminant(name: &str, quadratic: &[i128]) -> String {
    let discriminant = BigInt::from(quadratic[1]).pow(2) - BigInt::from(quadratic[0]) * quadratic[2] * 4;
    let why = if BigInt::is_negative(&discriminant) { "negative" } else { "not a square" };
    format!("The quadratic ${name}$ does not factorise, since its discriminant, ${discriminant}$, is {why}.")
}
