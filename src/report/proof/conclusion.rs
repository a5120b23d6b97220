//! The end of a proof by cases: checking the dice against the whole table, and the answer.

use itertools::Itertools;
use num_bigint::BigUint;
use num_traits::One;

use super::clues;
use super::fate::in_order;
use crate::budget::Budget;
use crate::model::{Combine, Die, Family, Outcome, Puzzle, Solution, Table};
use crate::proof::argument::{Proof, SidesArgument};
use crate::report::document::{Block, Line, Math, line_of, strong};
use crate::report::formula::{ends_of, prose, sum_of, terms_of};
use crate::report::render::die_faces;
use crate::report::solved::families;
use crate::report::voice::Voice;
use crate::report::words::{counted, die_name, listed, number, spelt};
use crate::request::ProofStyle;

/// The most terms of a product that are written out, the most grids, and the most solutions that are each shown.
const MOST_TERMS: usize = 80;
const MOST_GRIDS: usize = 3;
const MOST_SHOWN: usize = 8;

pub(super) fn blocks(puzzle: &Puzzle, proof: &Proof, outcome: &Outcome, style: ProofStyle) -> Vec<Block> {
    let sets = outcome.families.iter().map(|family| family.representative(&puzzle.rules)).collect_vec();
    let verdict = Block::Paragraph(verdict(puzzle, proof, outcome, ""));
    if sets.is_empty() {
        return vec![verdict];
    }
    // Only sums of dice are products of polynomials.
    let check = match style {
        ProofStyle::Algebra if puzzle.voice().is_sum_of_dice() => multiplied_back(puzzle, outcome, &sets),
        _ => on_the_grid(puzzle, proof, outcome, &sets),
    };
    let solutions = match style {
        ProofStyle::Plain => in_words(puzzle, outcome, &sets),
        ProofStyle::Algebra => families::blocks(outcome, &puzzle.rules),
    };
    let clues = sets.iter().zip(labels(outcome)).take(MOST_GRIDS).filter_map(|(set, label)| {
        let which = if sets.len() > 1 { label.to_lowercase() } else { format!("these {}", puzzle.voice().dice) };
        Some(format!("For {which}, {}.", clues::checked(puzzle, set)?))
    });
    let notes = clues.chain(gaps_filled(puzzle, outcome)).map(|note| Block::Paragraph(note.into()));
    [check, notes.collect(), vec![verdict], solutions].concat()
}

fn table_of(puzzle: &Puzzle, dice: &[Die]) -> Option<Table> {
    Table::thrown(puzzle.rules.throw(), dice, &Budget::unlimited()).ok()?.ok()
}

/// The ways of the totals that the table left open, if they are few and there is only one answer.
pub(super) fn gaps_filled(puzzle: &Puzzle, outcome: &Outcome) -> Option<String> {
    let [only] = outcome.families.as_slice() else { return None };
    let open = puzzle.table.rows().iter().filter(|row| row.1.exact().is_none()).map(|row| row.0).collect_vec();
    let table = (1..=MOST_SHOWN).contains(&open.len()).then(|| table_of(puzzle, only.first().dice()))??;
    let each = open.iter().map(|&total| format!("{total} has {}", counted(&table.cell(total).min, "way")));
    Some(format!("That fills in the table: {}.", listed(each, "and")))
}

/// Why the solutions are all that there are, and how many that is.
pub(super) fn verdict(puzzle: &Puzzle, proof: &Proof, outcome: &Outcome, scope: &str) -> Line {
    let count = match usize::try_from(&outcome.count) {
        Ok(0) => "there is no solution".to_owned(),
        Ok(1) => "there is exactly one solution".to_owned(),
        Ok(count) => format!("there are exactly {} solutions", spelt(count)),
        Err(_) => format!("there are exactly {} solutions", number(&outcome.count)),
    };
    let why = match (outcome.families.is_empty(), proof.size().cases > 1) {
        (true, true) => "Every case fails, so ",
        (false, true) => "Every possible case has been tried, so ",
        (true, false) => "So ",
        (false, false) if proof.parts.iter().any(SidesArgument::is_shifted) => "Only the shift left any choice, so ",
        (false, false) => "No step left any choice, so ",
    };
    let slides = puzzle.rules.slides_never_end() && outcome.family_count > 0;
    line_of![why, strong(count), scope, if slides { ", apart from slides." } else { "." }]
}

fn fits(puzzle: &Puzzle) -> Option<&'static str> {
    (!puzzle.table.is_blank()).then(|| if puzzle.table.is_exact() { "is the table" } else { "fits the table" })
}

/// The label of each family, as `solve` gives it.
pub(super) fn labels(outcome: &Outcome) -> Vec<String> {
    let mut before = BigUint::ZERO;
    let label = |family: &Family| {
        let label = families::label(&before, &family.count, outcome.family_count == 1);
        before += &family.count;
        label
    };
    outcome.families.iter().map(label).collect()
}

fn slides_note(outcome: &Outcome) -> &'static str {
    let has_slides = outcome.families.iter().any(|family| !family.count.is_one());
    if has_slides {
        " Dice that are slides of each other have the same totals, so one check does for them all."
    } else {
        ""
    }
}

fn multiplied_back(puzzle: &Puzzle, outcome: &Outcome, sets: &[Solution]) -> Vec<Block> {
    let start = prose(
        "To check, write $x^k$ for each face $k$ and multiply the dice. The coefficient of $x^n$ is then the ways of \
         the total $n$.",
    );
    let check = |set: &Solution| {
        let factors = set.dice().iter().dedup_with_count();
        let factors = factors.map(|(copies, die)| sum_of(&terms_of(die.counts())).bracketed().raised_to(copies));
        let product = factors.fold(Math::default(), Math::then);
        Block::Formula(Table::of(set.dice()).iter().fold(product, |math, table| math.then("=").then(polynomial(table))))
    };
    let each = if sets.len() == 1 { "This" } else { "Each product" };
    let fits = fits(puzzle).map(|fits| format!("{each} {fits}.")).unwrap_or_default() + slides_note(outcome);
    let fits = (!fits.is_empty()).then(|| Block::Paragraph(fits.trim_start().into()));
    std::iter::once(Block::Paragraph(start)).chain(sets.iter().map(check)).chain(fits).collect()
}

fn polynomial(table: &Table) -> Math {
    let terms = terms_of(table.rows().iter().map(|(total, cell)| (*total, &cell.min)));
    if terms.len() <= MOST_TERMS { sum_of(&terms) } else { ends_of(&terms, 4, 2) }
}

fn on_the_grid(puzzle: &Puzzle, proof: &Proof, outcome: &Outcome, sets: &[Solution]) -> Vec<Block> {
    let were_just_shown = outcome.count.is_one() && proof.size().cases == 1 && !proof.size().slid;
    let check = |(set, label): (&Solution, String)| {
        let (voice @ Voice { total, .. }, throw) = (puzzle.voice(), puzzle.rules.throw());
        let (a, b, others) = match set.dice() {
            [pack] if voice.is_pack() => (pack, pack, &[][..]),
            [a, b, others @ ..] => (a, b, others),
            _ => return Vec::new(),
        };
        let which = if sets.len() > 1 { format!("Check {}", label.to_lowercase()) } else { "Check".to_owned() };
        let [down, across] =
            [a, b].map(|die| if were_just_shown { String::new() } else { format!(" ({})", die_faces(die)) });
        let start = match voice.is_pack() {
            true => format!("{which} by filling in the grid, with one square for each pair of the cards{down}."),
            false => format!("{which} by filling in the grid, with A{down} down the side and B{across} along the top."),
        };
        let mut blocks = vec![Block::Paragraph(start.into()), Block::Grid(a.clone(), b.clone(), throw)];
        let table = |dice| table_of(puzzle, dice).map(|table| Block::Sideways(table, throw));
        if others.is_empty() && puzzle.table.is_exact() {
            blocks.push(Block::Paragraph(format!("Counting how often each {total} appears gives the table.").into()));
            return blocks;
        }
        blocks.push(Block::Paragraph(format!("Count how often each {total} appears:").into()));
        if !others.is_empty() {
            let names = listed((2..set.dice().len()).map(|die| format!("each face of {}", die_name(die))), "and then");
            let (verb, with) = match voice.combine {
                Combine::Sum => ("Add", "to"),
                Combine::Product => ("Multiply", "by"),
                _ => ("Compare", "with"),
            };
            let more = format!("{verb} {names} {with} every {total} in the grid, and count again:");
            blocks.extend(table(&set.dice()[..2]).into_iter().chain([Block::Paragraph(more.into())]));
        }
        blocks.extend(
            table(set.dice())
                .into_iter()
                .chain(fits(puzzle).map(|fits| Block::Paragraph(format!("This {fits}.").into()))),
        );
        blocks
    };
    let more = if sets.len() > MOST_GRIDS { "The other solutions are checked in the same way." } else { "" };
    let notes = Some(format!("{more}{}", slides_note(outcome)).trim().to_owned()).filter(|notes| !notes.is_empty());
    let grids = sets.iter().zip(labels(outcome)).take(MOST_GRIDS).flat_map(check);
    grids.chain(notes.map(|notes| Block::Paragraph(notes.into()))).collect()
}

/// The solutions as `solve` lists them, with slides shown or described and never given by a formula.
fn in_words(puzzle: &Puzzle, outcome: &Outcome, sets: &[Solution]) -> Vec<Block> {
    if let ([only], true) = (sets, outcome.count.is_one()) {
        return vec![families::thrown(only, &puzzle.rules)];
    }
    let named = |dice: Vec<Die>| match puzzle.rules.is_pack() {
        true => families::thrown(&Solution::new(dice), &puzzle.rules),
        false => families::named(dice),
    };
    let numbered = |label: String, body: Vec<Block>| Block::Case { label: strong(label), body };
    let each: Option<Vec<_>> = outcome.families.iter().map(|family| in_order(family, &puzzle.rules)).collect();
    if let Some(each) = each.filter(|_| outcome.count <= MOST_SHOWN.into()) {
        let one = |(place, dice)| numbered(format!("Solution {place}"), vec![named(dice)]);
        return (1..).zip(each.into_iter().flatten()).map(one).collect();
    }
    let family = |((family, shown), label): ((&Family, &Solution), String)| {
        let slides = "The others are slides of these: add a number to every face of one die and take it from every \
                      face of another, in each way that the rules allow.";
        let slides = (!family.count.is_one()).then(|| Block::Paragraph(slides.into()));
        numbered(label, std::iter::once(families::thrown(shown, &puzzle.rules)).chain(slides).collect())
    };
    outcome.families.iter().zip(sets).zip(labels(outcome)).map(family).collect()
}
