//! The end of a proof by cases: multiplying back, the other rules, slides, and the answer.

use itertools::Itertools;

use super::steps::sub_label;
use crate::model::{Die, Family, Outcome, Puzzle, Solution, Table};
use crate::order::Ordered;
use crate::proof::argument::{Branch, End, Opening, Proof};
use crate::report::document::{Block, Line, Math, line_of, strong};
use crate::report::formula::{ends_of, formula, prose, sum_of, terms_of};
use crate::report::rules::broken_in_words;
use crate::report::solved::families;
use crate::report::words::{counted, number, spelt};

/// The most solutions that are shown one by one, and the most products that are written out.
const MOST_SHOWN: usize = 8;
const MOST_TERMS: usize = 80;

/// The dice at the end of one case.
struct Candidate<'a> {
    label: String,
    opening: &'a Opening,
    named: &'a [Die],
    set: Solution,
}

pub(super) fn blocks(puzzle: &Puzzle, proof: &Proof, outcome: &Outcome) -> Vec<Block> {
    let mut candidates = Vec::new();
    for (index, part) in proof.parts.iter().enumerate() {
        let label = if proof.parts.len() > 1 { sub_label("", index) } else { String::new() };
        gather(&part.argument, &part.opening, label, &mut candidates);
    }
    let has_cases = proof.size().cases > 1;
    if candidates.is_empty() {
        let start = if has_cases { "Every case fails, so " } else { "So " };
        return vec![Block::Paragraph(line_of![start, strong("there is no solution"), "."])];
    }
    let mut blocks = multiplied_back(puzzle, &candidates);
    let remarks = candidates.iter().enumerate().filter_map(|(index, candidate)| {
        let remark = remark(puzzle, candidate, &candidates[..index], outcome)?;
        Some(if candidates.len() == 1 { remark } else { line_of![format!("Case {}. ", candidate.label), remark] })
    });
    let remarks = remarks.collect_vec();
    let each = if candidates.len() == 1 { "This" } else { "Each product" };
    let fits = format!("{each} {} the table", if puzzle.table.is_exact() { "is" } else { "fits" });
    let others = if proof.size().cases > candidates.len() { ", and every other case failed" } else { "" };
    let forced = if has_cases { others } else { ", and every step was forced" };
    if remarks.is_empty() {
        blocks.push(Block::Paragraph(line_of![format!("{fits}{forced}, so "), verdict(puzzle, outcome)]));
    } else {
        blocks.extend([Block::Paragraph(format!("{fits}{forced}.").into()), Block::Lines(remarks)]);
        blocks.push(Block::Paragraph(line_of!["So ", verdict(puzzle, outcome)]));
    }
    [blocks, solutions(puzzle, outcome, &candidates)].concat()
}

fn gather<'a>(branch: &'a Branch, opening: &'a Opening, label: String, candidates: &mut Vec<Candidate<'a>>) {
    for (index, case) in branch.cases().iter().enumerate() {
        gather(case, opening, sub_label(&label, index), candidates);
    }
    if let End::Dice(named) = &branch.end {
        candidates.push(Candidate { label, opening, named, set: Solution::new(opening.thrown(named)) });
    }
}

fn multiplied_back(puzzle: &Puzzle, candidates: &[Candidate]) -> Vec<Block> {
    let start = prose("Check every total by multiplying back, with $x^k$ for a face or a total $k$:");
    let check = |(index, candidate): (usize, &Candidate)| {
        let factors = candidate.named.iter().map(|die| sum_of(&terms_of(die.counts())).bracketed());
        let product = factors.fold(Math::default(), Math::then).raised_to(candidate.opening.copies);
        // An exact table is the same each time, so it is written once, after the last product.
        let is_last = index + 1 == candidates.len() || !puzzle.table.is_exact();
        let start = formula(if index > 0 && puzzle.table.is_exact() { "=" } else { "" });
        let table = Table::of(candidate.set.dice()).ok().filter(|_| is_last);
        Block::Formula(table.iter().fold(start.then(product), |math, table| math.then("=").then(polynomial(table))))
    };
    std::iter::once(Block::Paragraph(start)).chain(candidates.iter().enumerate().map(check)).collect()
}

fn polynomial(table: &Table) -> Math {
    let terms = terms_of(table.rows().iter().map(|(total, cell)| (*total, &cell.min)));
    if terms.len() <= MOST_TERMS { sum_of(&terms) } else { ends_of(&terms, 4, 2) }
}

/// What the slides and the remaining rules make of dice that have the table, if anything.
fn remark(puzzle: &Puzzle, candidate: &Candidate, earlier: &[Candidate], outcome: &Outcome) -> Option<Line> {
    let (rules, slid) = (&puzzle.rules, candidate.opening.slid);
    let is_same = |other: &&Candidate| {
        if slid { other.set.shapes() == candidate.set.shapes() } else { other.set == candidate.set }
    };
    if let Some(twin) = earlier.iter().find(is_same) {
        return Some(format!("These are the dice of case {} again, with their names swapped.", twin.label).into());
    }
    if !slid {
        return rules
            .broken_by(&candidate.set)
            .map(|broken| format!("But they break a rule: {}.", broken_in_words(&broken, rules)).into());
    }
    let shapes = candidate.set.shapes();
    let family = outcome.families.iter().find(|family| family.members[0].shapes() == shapes);
    Some(match (candidate.named, family) {
        (_, Some(_)) if rules.faces.is_unbounded() => return None,
        ([a, b], _) if !rules.faces.is_unbounded() => slides_of_two(puzzle, [a, b], family),
        (_, Some(family)) => {
            format!("Sliding back within the rules gives {}.", counted(&family.count, "solution")).into()
        }
        (_, None) => "But no slide of these dice obeys the rules.".into(),
    })
}

fn slides_of_two(puzzle: &Puzzle, [a, b]: [&Die; 2], family: Option<&Family>) -> Line {
    let (lowest, highest) = puzzle.rules.starts_for(a, &Solution::new([a.clone(), b.clone()]).shapes());
    let (least, most) = (lowest - a.lowest(), highest - a.lowest());
    let start = prose("Now slide back, adding $k$ to A and taking $k$ from B. The faces stay in range ");
    let range = prose(match most - least {
        ..0 => return start.then(prose("for no $k$.")),
        0 => format!("only for $k = {least}$"),
        1 => format!("for $k = {least}$ and $k = {most}$"),
        _ => format!("for ${least} ≤ k ≤ {most}$"),
    });
    let count = family.and_then(|family| i64::try_from(&family.count).ok()).unwrap_or(0);
    let twins = a.shape() == b.shape() && most > least;
    let distinct = if twins { (most - least + 2) / 2 } else { most - least + 1 };
    let swaps = if twins {
        format!(" Swapping the dice gives nothing new, which leaves {}.", counted(distinct, "set"))
    } else {
        String::new()
    };
    let breach = |slide: i64| {
        let slid = Solution::new([a.starting_at(a.lowest() + slide), b.starting_at(b.lowest() - slide)]);
        let broken = broken_in_words(&puzzle.rules.broken_by(&slid)?, &puzzle.rules);
        Some(prose(format!(" For $k = {slide}$, {broken}.")))
    };
    let rest = match count {
        _ if count == distinct => Line::default(),
        _ if most - least < MOST_SHOWN as i64 => {
            (least..least + distinct).filter_map(breach).fold(Line::default(), Line::then)
        }
        _ => format!(" A computer checked these against the other rules, which leave {}.", number(count)).into(),
    };
    line_of![start, range, ".", swaps, rest]
}

/// `this is the only solution.`, to follow a "so".
fn verdict(puzzle: &Puzzle, outcome: &Outcome) -> Line {
    let up_to_slides =
        if puzzle.rules.faces.is_unbounded() && outcome.family_count > 0 { ", apart from slides" } else { "" };
    let count = match usize::try_from(&outcome.count) {
        Ok(0) => "there is no solution".to_owned(),
        Ok(1) => "there is exactly one solution".to_owned(),
        Ok(count) => format!("there are exactly {} solutions", spelt(count)),
        Err(_) => format!("there are exactly {} solutions", number(&outcome.count)),
    };
    line_of![strong(count), up_to_slides, "."]
}

/// The solutions, with the dice under the names that the argument gave them.
fn solutions(puzzle: &Puzzle, outcome: &Outcome, candidates: &[Candidate]) -> Vec<Block> {
    if outcome.count > MOST_SHOWN.into() {
        return families::blocks(outcome, &puzzle.rules);
    }
    let place = |set: &Solution| {
        let slide_of = || candidates.iter().position(|candidate| candidate.set.shapes() == set.shapes());
        candidates.iter().position(|candidate| candidate.set == *set).or_else(slide_of)
    };
    let named = outcome.solutions().into_iter().ordered_by_key(|set| place(set)).map(|set| {
        let order = place(set).map_or(&[][..], |index| candidates[index].named);
        let rank = |die: &Die| {
            let slide_of = || order.iter().position(|named| named.shape() == die.shape());
            order
                .iter()
                .position(|named| named == die)
                .filter(|_| order.iter().all(|named| set.dice().contains(named)))
                .or_else(slide_of)
        };
        families::named(set.dice().iter().cloned().ordered_by_key(rank))
    });
    let named = named.collect_vec();
    if named.len() == 1 {
        return named;
    }
    let label = |index: usize| strong(format!("Solution {}", index + 1));
    named.into_iter().enumerate().map(|(index, dice)| Block::Case { label: label(index), body: vec![dice] }).collect()
}
