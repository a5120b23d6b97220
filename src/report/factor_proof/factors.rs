//! The factors by name, and why they split no further.

use itertools::Itertools;
use num_bigint::BigInt;
use num_integer::Integer;

use super::notation::{LONG, block, each_listed, name, paragraph, polynomial, product, raised, titled};
use crate::proof::factor::{Factor, FactorProof, Kind, Seen};
use crate::report::document::{Block, Line, Math, line_of, strong};
use crate::report::formula::{formula, prose};
use crate::report::run_on::joined;
use crate::report::words::listed;

const PHI: &str = "Factors of $x^n − 1$ have standard names, which use the Greek letter $Φ$ (phi). The cyclotomic \
    polynomial $Φ_n$ is what is left of $x^n − 1$ once the factors that it shares with $x − 1$, $x^2 − 1$, …, \
    $x^[n − 1] − 1$ are divided out.";
const UNIQUE: &str = "A whole number splits into primes in only one way, and the same is true of a polynomial with \
    whole-number coefficients. So each die is a product of some of these factors, and between them the dice use them \
    all.";

pub(super) fn blocks(proof: &FactorProof) -> Vec<Block> {
    let factors = &proof.factors;
    let definition = |index: usize| {
        let most = if factors[index].kind == Kind::Other { usize::MAX } else { LONG };
        let division = from_block(proof, index).map(|(block, earlier)| {
            let below = product(factors, &earlier, "");
            let below = if earlier.iter().sum::<u32>() > 1 { below.bracketed() } else { below };
            block.bracketed().then("/").then(below).then("=")
        });
        let start = formula(name(factors, index)).then("=").then(division.unwrap_or_default());
        Line::from(start.then(polynomial(0, &factors[index].coefficients, most)))
    };
    let definitions = factors.iter().positions(|factor| factor.kind != Kind::Prime).map(definition).collect_vec();
    let copies = factors.iter().map(|factor| factor.copies).collect_vec();
    let mut blocks = match definitions.is_empty() {
        true => vec![titled("The factors.", "In primes and a power of $x$,")],
        false => {
            let list = Block::List { numbered: false, items: definitions };
            vec![
                Block::Paragraph(line_of![strong("The factors."), " ", splitting(proof), prose(naming(factors))]),
                list,
                paragraph("So"),
            ]
        }
    };
    blocks.push(Block::Formula(formula("P(x) =").then(product(factors, &copies, &raised("x", proof.lowest)))));
    blocks.push(paragraph(reasons(factors).into_iter().chain([UNIQUE.to_owned()]).join(" ")));
    blocks
}

fn named(factors: &[Factor], wanted: impl Fn(&Factor) -> bool) -> Vec<String> {
    factors.iter().positions(wanted).map(|index| name(factors, index)).collect()
}

/// How the first block that splits does so. The factors that divide it are themselves blocks.
fn splitting(proof: &FactorProof) -> Line {
    let split = |index: usize| Some((index, from_block(proof, index)?));
    let first = (0..proof.factors.len()).filter_map(split).min_by_key(|(index, _)| proof.factors[*index].order());
    let Some((index, (block, earlier))) = first else { return Line::default() };
    let whole = |index: usize| Line::from(polynomial(0, &proof.factors[index].coefficients, LONG));
    let divisors = joined(earlier.iter().positions(|&taken| taken > 0).map(whole), " and by ");
    let lead = "To split a block, try the shorter blocks whose number of terms divides its own. Long division of ";
    line_of![lead, block, " by ", divisors, " leaves ", whole(index), ". "]
}

fn naming(factors: &[Factor]) -> String {
    let has_phi = factors.iter().any(|factor| factor.order().is_some());
    let others = named(factors, |factor| factor.kind == Kind::Other);
    let which = match (has_phi, others.len()) {
        (true, 1) => "the other bracket",
        (true, _) => "the other brackets",
        (false, 1) => "the bracket",
        (false, _) => "the brackets",
    };
    let others = (!others.is_empty()).then(|| format!("Call {which} {}.", each_listed(&others, "and")));
    [has_phi.then_some(PHI), others.as_deref()].into_iter().flatten().join(" ")
}

/// For a factor that is only part of a block: that block, and the copies of the other factors in it.
fn from_block(proof: &FactorProof, index: usize) -> Option<(Math, Vec<u32>)> {
    let order = proof.factors[index].order()?;
    let step = proof.working.iter().find(|step| step.takes[index] > 0)?;
    let Seen::Block { gap, .. } = step.seen else { return None };
    let is_earlier = |factor: &Factor| factor.order().is_some_and(|it| it < order && order.is_multiple_of(it));
    let earlier = proof.factors.iter().zip(&step.takes).map(|(it, &taken)| if is_earlier(it) { taken } else { 0 });
    let earlier = earlier.collect_vec();
    let gap = gap.gcd(&order);
    earlier.contains(&1).then(|| (block(order / gap, gap), earlier))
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
    let cyclotomic = "It is a standard theorem, not proved here, that no cyclotomic polynomial splits with \
        whole-number coefficients, which settles #.";
    let cyclotomic = sentence(named(factors, |it| it.order().is_some() && it.degree() > 2), cyclotomic, cyclotomic);
    let cubics = "A cubic splits only if some fraction is a root, with a top that divides the constant term and a \
        bottom that divides the last coefficient. Trying each finds no root of #.";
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
