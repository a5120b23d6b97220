//! How the factors are found, one division at a time.

use itertools::Itertools;
use num_bigint::BigInt;
use num_traits::{One, Signed, Zero};

use super::notation::{LONG, block, each_listed, paragraph, polynomial, raised, titled};
use crate::model::Table;
use crate::proof::factor::{Division, FactorProof, Seen};
use crate::report::document::{Block, Math};
use crate::report::formula::{formula, prose};
use crate::report::words::{listed, number, spelt};

/// The most coefficients that are added up on the page, and the most sums that are listed.
const MOST_ADDED: usize = 24;
const MOST_SUMS: usize = 12;

const BLOCK: &str = "Call $1 + x + … + x^[n − 1]$ a block of $n$ terms.";
const BLOCK_TEST: &str = "Multiplying a block by one term gives $n$ powers in a row, one for each remainder on \
    division by $n$. So if the block is a factor, and we add up the coefficients whose powers leave the same \
    remainder, the $n$ sums are equal. Only an $n$ that divides the sum of all the coefficients is worth trying.";
const SPACED: &str = "The powers in a block may also go up in steps of $m$, as they do in $1 + x^m$.";
const SPACED_TEST: &str = "To test for such a block of $n$ terms, take the remainders on division by $mn$: the sums \
    then repeat after every $m$.";

/// How to test for a block with this gap between its powers.
pub(super) fn block_test(gap: usize) -> String {
    [BLOCK, BLOCK_TEST, SPACED, SPACED_TEST][..if gap == 1 { 2 } else { 4 }].join(" ")
}

/// The polynomial that the division at this place starts from.
pub(super) fn dividend(table: &Table, proof: &FactorProof, place: usize) -> Vec<BigInt> {
    match place.checked_sub(1) {
        Some(before) => proof.working[before].quotient.clone(),
        None => table.exact_ways().into_iter().flatten().map(BigInt::from).collect(),
    }
}

fn common_factor(proof: &FactorProof) -> BigInt {
    let primes = proof.factors.iter().filter(|factor| factor.degree() == 0);
    primes.map(|prime| BigInt::from(prime.value).pow(prime.copies)).product()
}

/// What stands before the brackets.
fn outside(proof: &FactorProof) -> Math {
    let common = Some(common_factor(proof)).filter(|common| !common.is_one());
    formula(common.iter().join("") + &raised("x", proof.lowest))
}

fn is_last(step: &Division) -> bool {
    step.quotient.len() == 1
}

/// Whether there is nothing to do, as what is left is the divisor itself.
fn is_in_sight(step: &Division) -> bool {
    is_last(step) && step.times == 1 && step.seen != Seen::Computer
}

/// `P(x) =` the divisors of these steps, and then what is left.
fn so_far(proof: &FactorProof, steps: &[Division], rest: &[BigInt]) -> Block {
    let whole = |place: usize| polynomial(0, &proof.factors[place].coefficients, usize::MAX).bracketed();
    let divisors = |step: &Division| match step.seen {
        Seen::CommonFactor => Vec::new(),
        Seen::Block { terms, gap, .. } => vec![(block(terms, gap).bracketed(), step.times)],
        _ => {
            step.takes.iter().positions(|&taken| taken > 0).map(|at| (whole(at), step.takes[at] * step.times)).collect()
        }
    };
    let powers =
        steps.iter().flat_map(divisors).coalesce(|a, b| if a.0 == b.0 { Ok((a.0, a.1 + b.1)) } else { Err((a, b)) });
    let product = powers.fold(outside(proof), |all, (divisor, times)| all.then(divisor.raised_to(times)));
    let product = if rest.len() > 1 { product.then(polynomial(0, rest, LONG).bracketed()) } else { product };
    Block::Formula(formula("P(x) =").then(if product.0.is_empty() { formula("1") } else { product }))
}

pub(super) fn taking_out(table: &Table, proof: &FactorProof) -> Vec<Block> {
    let common = Some(common_factor(proof)).filter(|common| !common.is_one());
    let rest = dividend(table, proof, usize::from(common.is_some()));
    let power = (proof.lowest != 0).then(|| "the lowest power of $x$".to_owned());
    let taken = listed(power.into_iter().chain(common.map(|it| format!("the common factor {}", number(it)))), "and");
    let start = if taken.is_empty() {
        "The terms have nothing in common".to_owned()
    } else {
        format!("First take out {taken}")
    };
    let lead = format!("We look for factors with whole-number coefficients. {start}:");
    vec![titled("Factorising.", lead), so_far(proof, &[], &rest)]
}

/// What the division at this place is the first to need.
pub(super) fn new_ideas(proof: &FactorProof, place: usize) -> Vec<Block> {
    let ideas = |step: &Division| match step.seen {
        Seen::Block { terms, gap, .. } if (terms, gap) != (2, 1) => {
            let (is_tested, is_spaced) = (!is_in_sight(step), gap > 1);
            let ideas =
                [(true, BLOCK), (is_tested, BLOCK_TEST), (is_spaced, SPACED), (is_tested && is_spaced, SPACED_TEST)];
            ideas.into_iter().filter(|idea| idea.0).map(|idea| idea.1).collect()
        }
        _ => Vec::new(),
    };
    let told = proof.working[..place].iter().flat_map(ideas).collect_vec();
    let step = &proof.working[place];
    let mut new = ideas(step).into_iter().filter(|idea| !told.contains(idea)).collect_vec();
    if !new.is_empty() && is_in_sight(step) {
        new.push("The last bracket is such a block.");
    }
    Vec::from_iter((!new.is_empty()).then(|| paragraph(new.join(" "))))
}

pub(super) fn division(table: &Table, proof: &FactorProof, place: usize) -> Vec<Block> {
    let (step, dividend) = (&proof.working[place], dividend(table, proof, place));
    let (first, last) = (&dividend[0], &dividend[dividend.len() - 1]);
    let dividing = match step.times {
        1 => " Long division gives".to_owned(),
        times => format!(" Long division by it goes exactly {} times, and gives", spelt(times as usize)),
    };
    let text = match &step.seen {
        Seen::CommonFactor | Seen::LeftOver => return Vec::new(),
        _ if is_in_sight(step) => return Vec::new(),
        Seen::Block { terms: 2, gap: 1, .. } => prose(format!(
            "At $x = -1$ the last bracket is ${}0$, so $1 + x$ is a factor.{dividing}",
            at_minus_one(&dividend)
        )),
        Seen::Block { terms, gap, sums } => {
            prose(block_sums(&dividend, sums, *gap)).then(" So try ").then(block(*terms, *gap)).then(".").then(dividing)
        }
        Seen::Root => {
            let factor = proof.factors.iter().zip(&step.takes).filter(|(_, taken)| **taken > 0);
            let ends = factor.flat_map(|(factor, _)| &factor.coefficients).collect_vec();
            let root = if *ends[1] == 1 { format!("{}", -ends[0]) } else { format!("{}/{}", -ends[0], ends[1]) };
            prose(format!(
                "If a fraction in its lowest terms is a root of the last bracket, its top divides the constant term, \
                 {first}, and its bottom divides the last coefficient, {last}. Trying each finds the root ${root}$, so "
            ))
            .then(polynomial(0, ends, LONG))
            .then(format!(" is a factor.{dividing}"))
        }
        Seen::Power => {
            let (powers, root) = match step.times {
                2 => ("squares".to_owned(), "a square root".to_owned()),
                3 => ("cubes".to_owned(), "a cube root".to_owned()),
                times => (format!("whole numbers to the power {times}"), "such a root of the bracket".to_owned()),
            };
            prose(format!(
                "The last bracket starts with {}, its last coefficient is {}, and its coefficients add up to {}. These \
                 are all {powers}, so look for {root}. Matching one coefficient at a time, from the constant up, gives",
                number(first),
                number(last),
                number(dividend.iter().sum::<BigInt>())
            ))
        }
        Seen::Computer => {
            prose("A computer found the factors of the last bracket, which you can check by multiplying:")
        }
    };
    vec![Block::Paragraph(text), so_far(proof, &proof.working[..=place], &step.quotient)]
}

/// `2 − 1 + 4`, for [`formula`].
fn added(numbers: impl Iterator<Item = BigInt>) -> String {
    let signed = |(place, number): (usize, BigInt)| match place {
        0 => number.to_string(),
        _ => format!(" {} {}", if number.is_negative() { "−" } else { "+" }, number.abs()),
    };
    let text = numbers.filter(|number| !number.is_zero()).enumerate().map(signed).join("");
    if text.is_empty() { "0".to_owned() } else { text }
}

fn at_minus_one(polynomial: &[BigInt]) -> String {
    let terms = polynomial.iter().enumerate().map(|(power, it)| if power % 2 == 0 { it.clone() } else { -it });
    if polynomial.len() <= MOST_ADDED { added(terms) + " = " } else { String::new() }
}

fn block_sums(dividend: &[BigInt], sums: &[BigInt], gap: usize) -> String {
    let period = sums.len();
    let addition = |start: usize| added(dividend.iter().skip(start).step_by(period).cloned());
    let shown = match dividend.len() <= MOST_ADDED && period <= MOST_SUMS {
        true => format!("the sums {}", each_listed((0..period).map(addition), "and")),
        false => format!("{} sums", spelt(period)),
    };
    let pattern = match gap {
        1 => format!("are all {}", number(&sums[0])),
        ..=MOST_SUMS => format!("go {}, and then repeat", sums[..gap].iter().map(|sum| format!("${sum}$")).join(", ")),
        _ => format!("repeat after every {gap}"),
    };
    format!("In the last bracket, the remainders on division by {period} give {shown}, which {pattern}.")
}
