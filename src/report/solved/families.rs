//! The list of solutions, with slides grouped into families.

use std::fmt::Display;

use itertools::Itertools;
use num_bigint::BigUint;
use num_traits::One;

use crate::budget::Budget;
use crate::model::{Die, Family, Outcome, Rules, Shapes, Solution};
use crate::order::Ordered;
use crate::report::document::{Block, Line, code, command, line_of, strong};
use crate::report::formula::prose;
use crate::report::setting::{set, turn_on};
use crate::report::words::{die_name, number};
use crate::solve::Slides;

/// Ample for finding the two ends of a range of slides.
const RANGE_WORK: u64 = 50_000_000;
/// The member that stands for a family is one of its first so many, however many were listed.
const CANDIDATES: usize = 200;
/// The most families that a worked solution ends with.
pub(crate) const MOST_EXPLAINED: usize = 10;

/// The families that were listed, each with its dice and the range of its slides.
pub(crate) fn blocks(outcome: &Outcome, rules: &Rules) -> Vec<Block> {
    up_to(usize::MAX, outcome, rules)
}

/// The first few of them, and where to find the rest.
pub(crate) fn first_few(outcome: &Outcome, rules: &Rules) -> Vec<Block> {
    let rest = line_of!["For the rest, run ", code(command("solve", None)), " with ", code(turn_on("all")), "."];
    let rest = (outcome.families.len() > MOST_EXPLAINED).then_some(Block::Paragraph(rest));
    up_to(MOST_EXPLAINED, outcome, rules).into_iter().chain(rest).collect()
}

fn up_to(most: usize, outcome: &Outcome, rules: &Rules) -> Vec<Block> {
    if let [only] = outcome.families.as_slice()
        && outcome.family_count == 1
        && only.count.is_one()
        && !only.members[0].is_ordinary()
    {
        return vec![dice(&only.members[0])];
    }
    let mut listed = BigUint::ZERO;
    let family_block = |family: &Family| {
        let shown = representative(family, rules);
        let label = label(&listed, &family.count, outcome.family_count == 1);
        listed += &family.count;
        let label = line_of![strong(label), if shown.is_ordinary() { " (the ordinary dice)" } else { "" }];
        let slides = (!family.count.is_one()).then(|| Block::Paragraph(slides(family, &shown, rules)));
        Block::Case { label, body: [dice(&shown)].into_iter().chain(slides).collect() }
    };
    outcome.families.iter().take(most).map(family_block).collect()
}

/// `Solution 3`, or `Solutions 3 to 5`, for a family that comes after so many solutions.
pub(crate) fn label(before: &BigUint, count: &BigUint, is_only: bool) -> String {
    let (first, last) = (number(before + 1u32), number(before + count));
    match u8::try_from(count) {
        Ok(1) if is_only => "Solution".to_owned(),
        Ok(1) => format!("Solution {first}"),
        Ok(2) => format!("Solutions {first} and {last}"),
        _ => format!("Solutions {first} to {last}"),
    }
}

/// How to see the solutions that a document leaves out.
pub(crate) fn rest(more: impl Display) -> Block {
    let start = format!("… and {} more. To see them all, add ", number(more));
    Block::Paragraph(line_of![start, code(turn_on("all")), " or ", code(set("format", "csv")), "."])
}

/// The dice that stand for the first family.
pub(crate) fn first_dice(outcome: &Outcome, rules: &Rules) -> Option<Vec<Die>> {
    Some(representative(outcome.families.first()?, rules).dice().to_vec())
}

/// The dice of a set, named A, B and so on.
pub(crate) fn dice(set: &Solution) -> Block {
    named(set.dice().iter().cloned())
}

/// Dice named A, B and so on, in the order given.
pub(crate) fn named(dice: impl IntoIterator<Item = Die>) -> Block {
    Block::Dice(dice.into_iter().enumerate().map(|(index, die)| (die_name(index), die)).collect())
}

/// The member that stands for a family: the ordinary dice, or else the one that is most level.
pub(crate) fn representative(family: &Family, rules: &Rules) -> Solution {
    let first = &family.members[0];
    let ordinary = Solution::new(first.dice().iter().map(|die| die.starting_at(1)));
    if ordinary.is_ordinary() && ordinary.lowest_total() == first.lowest_total() && rules.broken_by(&ordinary).is_none()
    {
        return ordinary;
    }
    if family.members.len() <= CANDIDATES && family.count == BigUint::from(family.members.len()) {
        return most_level(&family.members).unwrap_or(first).clone();
    }
    let budget = Budget::unlimited().limited_to(RANGE_WORK);
    let candidates = Slides::new(&first.shapes(), rules).list(CANDIDATES, &mut budget.meter()).unwrap_or_default();
    most_level(&candidates).unwrap_or(first).clone()
}

fn most_level<'a>(members: impl IntoIterator<Item = &'a Solution>) -> Option<&'a Solution> {
    members.into_iter().min_by_key(|member| {
        let lowest = member.dice().iter().map(Die::lowest).minmax().into_option().map(|(least, most)| most - least);
        (!member.is_ordinary(), lowest, member.dice().iter().map(Die::highest).max(), *member)
    })
}

/// For each die of `shown` in turn, the place among `dice` of the one that is a slide of it.
pub(crate) fn places_of(shown: &Solution, dice: &[Die]) -> Vec<usize> {
    let mut free = (0..dice.len()).ordered_by_key(|&place| dice[place].lowest()).collect_vec();
    let place_of = |die: &Die| Some(free.remove(free.iter().position(|&it| dice[it].shape() == die.shape())?));
    shown.dice().iter().filter_map(place_of).collect()
}

/// The solutions in the order of their numbers, each with its dice in the order of their letters. A die keeps its
/// letter as it slides, and the slides of a family go up with the lowest face of A.
pub(crate) fn numbered(solutions: &[&Solution]) -> Vec<Vec<Die>> {
    let shapes = solutions.iter().map(|solution| solution.shapes()).collect_vec();
    let family = |wanted: &Shapes| {
        let members = shapes.iter().positions(|it| it == wanted).map(|place| solutions[place]).collect_vec();
        let shown = most_level(members.iter().copied()).unwrap_or(members[0]);
        let lettered = |set: &Solution| {
            places_of(shown, set.dice()).into_iter().map(|place| set.dice()[place].clone()).collect_vec()
        };
        members.into_iter().map(lettered).ordered_by_key(|dice| dice.iter().map(Die::lowest).collect_vec())
    };
    shapes.iter().unique().flat_map(family).collect()
}

fn slides(family: &Family, shown: &Solution, rules: &Rules) -> Line {
    let Some((least, most)) = range_for_die_a(shown, rules) else {
        let starts =
            shown.dice().iter().enumerate().map(|(index, die)| {
                start_range(die, shown, rules).map(|range| format!("{} at {range}", die_name(index)))
            });
        let starts =
            starts.collect::<Option<Vec<_>>>().map(|starts| format!(" Lowest faces: {}.", starts.iter().format(", ")));
        return line_of![
            "Slides: add a number to every face of one die and take it from every face of another, as often as the rules allow.",
            starts.unwrap_or_default()
        ];
    };
    let values = if family.count == BigUint::from(2u32) {
        format!("$k = {least}$ or ${most}$")
    } else if family.count == BigUint::from(most.abs_diff(least) + 1) {
        format!("$k$ from ${least}$ to ${most}$")
    } else {
        format!("the {} values of $k$ from ${least}$ to ${most}$ that the rules allow", number(&family.count))
    };
    prose(format!("Slides: add $k$ to every face of A and take $k$ from every face of B, for {values}."))
}

/// For two dice, the least and most that can be added to die A.
fn range_for_die_a(shown: &Solution, rules: &Rules) -> Option<(i64, i64)> {
    let [a, b] = shown.dice() else { return None };
    let shapes = shown.shapes();
    let budget = Budget::unlimited().limited_to(RANGE_WORK);
    let (lowest, highest) = Slides::new(&shapes, rules).range(&mut budget.meter()).ok()??;
    Some(if a.shape() == shapes.dice[0].shape() {
        (lowest - a.lowest(), highest - a.lowest())
    } else {
        (b.lowest() - highest, b.lowest() - lowest)
    })
}

/// Where the rule on faces lets one die of a set start.
fn start_range(die: &Die, set: &Solution, rules: &Rules) -> Option<String> {
    let (least, most) = rules.starts_for(die, &set.shapes());
    (set.dice().len() <= 6).then(|| if least == most { least.to_string() } else { format!("{least} to {most}") })
}
