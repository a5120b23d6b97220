//! The factors by name, and why they split no further.

use itertools::Itertools;
use num_bigint::BigInt;
use num_integer::Integer;

use super::notation::{LONG, block, each_listed, name, paragraph, polynomial, product, raised, titled};
use crate::proof::factor::{Factor, FactorProof, Kind, Seen};
use crate::report::document::{Block, Line, Math};
use crate::report::formula::formula;
use crate::report::words::listed;

const PHI: &str = "Factors of $x^n − 1$ have standard names, with the Greek letter $Φ$ (phi): the cyclotomic \
    polynomial $Φ_n$ is the part of $x^n − 1$ that is shared with no such polynomial of lower degree.";
const SPLITTING: &str = "A block whose terms fall into equal groups, evenly spaced, has a shorter block as a factor, \
    and dividing out the earlier factors leaves a new one.";
const UNIQUE: &str = "A whole number splits into primes in only one way, and the same is true of a polynomial with \
    whole-number coefficients. So each die is a product of some of these factors, and between them the dice use them \
    all.";

pub(super) fn blocks(proof: &FactorProof) -> Vec<Block> {
    let factors = &proof.factors;
    let definition = |index: usize| {
        let most = if factors[index].kind == Kind::Other { usize::MAX } else { LONG };
        let start = formula(name(factors, index)).then("=").then(from_block(proof, index).unwrap_or_default());
        Line::from(start.then(polynomial(0, &factors[index].coefficients, most)))
    };
    let definitions = factors.iter().positions(|factor| factor.kind != Kind::Prime).map(definition).collect_vec();
    let copies = factors.iter().map(|factor| factor.copies).collect_vec();
    let mut blocks = match definitions.is_empty() {
        true => vec![titled("The factors.", "In primes and a power of $x$,")],
        false => {
            let list = Block::List { numbered: false, items: definitions };
            vec![titled("The factors.", naming(proof)), list, paragraph("So")]
        }
    };
    blocks.push(Block::Formula(formula("P(x) =").then(product(factors, &copies, &raised("x", proof.lowest)))));
    blocks.push(paragraph(reasons(factors).into_iter().chain([UNIQUE.to_owned()]).join(" ")));
    blocks
}

fn named(factors: &[Factor], wanted: impl Fn(&Factor) -> bool) -> Vec<String> {
    factors.iter().positions(wanted).map(|index| name(factors, index)).collect()
}

fn naming(proof: &FactorProof) -> String {
    let factors = &proof.factors;
    let has_phi = factors.iter().any(|factor| factor.order().is_some());
    let splits = (0..factors.len()).any(|index| from_block(proof, index).is_some());
    let others = named(factors, |factor| factor.kind == Kind::Other);
    let which = match (has_phi, others.len()) {
        (true, 1) => "the other bracket",
        (true, _) => "the other brackets",
        (false, 1) => "the bracket",
        (false, _) => "the brackets",
    };
    let others = (!others.is_empty()).then(|| format!("Call {which} {}.", each_listed(&others, "and")));
    [splits.then_some(SPLITTING), has_phi.then_some(PHI), others.as_deref()].into_iter().flatten().join(" ")
}

/// `(1 + x + x² + x³)/Φ₂ =`, for a factor that is only part of a block.
fn from_block(proof: &FactorProof, index: usize) -> Option<Math> {
    let order = proof.factors[index].order()?;
    let step = proof.working.iter().find(|step| step.takes[index] > 0)?;
    let Seen::Block { gap, .. } = step.seen else { return None };
    let is_earlier = |factor: &Factor| factor.order().is_some_and(|it| it < order && order.is_multiple_of(it));
    let earlier = proof.factors.iter().zip(&step.takes).map(|(it, &taken)| if is_earlier(it) { taken } else { 0 });
    let earlier = earlier.collect_vec();
    let below = match earlier.iter().sum() {
        0 => return None,
        1u32 => product(&proof.factors, &earlier, ""),
        _ => product(&proof.factors, &earlier, "").bracketed(),
    };
    let gap = gap.gcd(&order);
    Some(block(order / gap, gap).bracketed().then("/").then(below).then("="))
}

/// Why no factor splits further, a sentence at a time.
fn reasons(factors: &[Factor]) -> Vec<String> {
    let sentence = |names: Vec<String>, one: &str, several: &str| {
        let words = if names.len() == 1 { one } else { several };
        (!names.is_empty()).then(|| words.replace('#', &each_listed(names, "and")))
    };
    let primes = sentence(
        named(factors, |factor| factor.kind == Kind::Prime),
        "The prime # is shared out like any other factor.",
        "The primes # are shared out like any other factor.",
    );
    let linear = "Being linear, # cannot split.";
    let linear = sentence(named(factors, |factor| factor.degree() == 1), linear, linear);
    let cyclotomic = "It is a standard theorem, not proved here, that no cyclotomic polynomial splits with whole-number \
                      coefficients, which settles #.";
    let cyclotomic = sentence(named(factors, |it| it.order().is_some() && it.degree() > 2), cyclotomic, cyclotomic);
    let cubics = "A cubic splits only if some fraction is a root, with a top that divides the constant term and a bottom \
                  that divides the last coefficient. Trying each finds no root of #.";
    let cubics = sentence(named(factors, |it| it.degree() == 3 && !it.needs_computer()), cubics, cubics);
    let by_computer = sentence(
        named(factors, Factor::needs_computer),
        "A computer found that # does not split with whole-number coefficients.",
        "A computer found that # do not split with whole-number coefficients.",
    );
    [primes, linear, quadratics(factors), cubics, cyclotomic, by_computer].into_iter().flatten().collect()
}

fn quadratics(factors: &[Factor]) -> Option<String> {
    let discriminant = |index: usize| {
        let [c, b, a] = [0, 1, 2].map(|power| BigInt::from(factors[index].coefficients[power]));
        format!("${}$ for ${}$", &b * &b - a * c * 4, name(factors, index))
    };
    let each = factors.iter().positions(|factor| factor.degree() == 2).map(discriminant).collect_vec();
    let premise = "A quadratic splits with whole-number coefficients only if its discriminant is a square";
    (!each.is_empty()).then(|| format!("{premise}, and that is {}.", listed(&each, "and")))
}
