//! What the known dice take, and what the sides force on the others.

use itertools::Itertools;
use num_bigint::BigUint;

use super::notation::{each_listed, formula, name, paragraph, polynomial_of, product, prose, raised, titled};
use super::story::Story;
use crate::model::{Die, Known, Puzzle, Sides};
use crate::proof::factor::Kind;
use crate::report::document::{Block, Line, Math};
use crate::report::words::{counted, die_name, listed, number, spelt};

const TITLE: &str = "The sides.";
const PRINTED_SPLITS: usize = 8;

fn known_title(dice: usize) -> &'static str {
    if dice == 1 { "The known die." } else { "The known dice." }
}

pub(super) fn known_dice_do_not_divide(puzzle: &Puzzle) -> Vec<Block> {
    let dice = puzzle.rules.known.iter().filter_map(Known::whole).collect_vec();
    let lead = if dice.len() == 1 { "Its polynomial is" } else { "They multiply to" };
    let whole = match dice[..] {
        [die] => polynomial_of(die),
        _ => dice.iter().fold(Math::new(), |math, die| math.then(polynomial_of(die).bracketed())),
    };
    vec![
        titled(known_title(dice.len()), lead),
        Block::Formula(whole),
        paragraph("This does not divide $P(x)$: no choice of the factors above gives it, whatever the power of $x$."),
    ]
}

pub(super) fn known_dice(story: &Story) -> Vec<Block> {
    if story.given.is_empty() {
        return Vec::new();
    }
    let line = |(index, die): (usize, &&Die)| {
        let start = if story.has_names() { formula(format!("{}(x) =", die_name(index))) } else { Math::new() };
        let factored = product(story.factors, &story.sharing.known[index].takes, &raised("x", die.lowest()));
        Line::from(start.then(polynomial_of(die)).op('=').then(factored))
    };
    let names = listed((0..story.given.len()).map(die_name), "and");
    let lead = match story.given.len() {
        _ if !story.has_names() => "In terms of these factors, what we know is".to_owned(),
        1 => format!("Let it be {names}. Then"),
        _ => format!("Let them be {names}. Then"),
    };
    let rest = match story.sides.len() {
        0 => ", and there is no other die.",
        1 => " for the other die.",
        _ => " for the other dice to share.",
    };
    let left = product(story.factors, &story.pool, &raised("x", story.lowest_sum));
    vec![
        titled(known_title(story.given.len()), lead),
        Block::List { numbered: false, items: story.given.iter().enumerate().map(line).collect() },
        Block::Paragraph(prose("Dividing $P(x)$ by this leaves ").then(left).then(rest)),
    ]
}

pub(super) fn blocks(story: &Story) -> Vec<Block> {
    match story.sides.len() {
        0 => Vec::new(),
        1 => vec![titled(TITLE, one_die(story))],
        _ if story.rules.identical => vec![titled("Equal shares.", equal_shares(story))],
        _ => vec![titled(TITLE, format!("{} {}", needs(story), values(story))), paragraph(forced(story))],
    }
}

/// The factors left to share, by their places.
fn left<'a>(story: &'a Story) -> impl Iterator<Item = usize> + 'a {
    story.pool.iter().positions(|&copies| copies > 0)
}

fn whole_value(story: &Story) -> BigUint {
    left(story).map(|index| BigUint::from(story.factors[index].value).pow(story.pool[index])).product()
}

fn wanted(sides: Sides) -> String {
    sides.exactly().map_or_else(|| "2 or more".to_owned(), number)
}

fn one_die(story: &Story) -> String {
    let verdict = match story.sharing.tried {
        0 => format!("but it must have {}", wanted(story.sides[0])),
        _ => "which the rules allow".to_owned(),
    };
    let die = if story.given.is_empty() { "the die" } else { "the other die" };
    format!("Putting $x = 1$ counts the faces. That gives {die} {}, {verdict}.", counted(whole_value(story), "side"))
}

fn equal_shares(story: &Story) -> String {
    let dice = story.sides.len() as u32;
    let lead = format!("The {} dice are the same, so they take equal numbers of each factor.", spelt(dice as usize));
    if let Some(odd) = left(story).find(|&index| !story.pool[index].is_multiple_of(dice)) {
        let (name, copies) = (name(story.factors, odd), story.pool[odd]);
        return format!("{lead} But ${name}$ appears to the power {copies}, and {dice} does not divide {copies}.");
    }
    let sides = counted(whole_value(story).nth_root(dice), "side");
    match story.sharing.tried {
        0 => format!("{lead} Putting $x = 1$ counts the faces, and gives each {sides}, which the rules do not allow."),
        _ => format!("{lead} Putting $x = 1$ counts the faces, and gives each {sides}."),
    }
}

fn needs(story: &Story) -> String {
    let need = |die: usize| match story.sides[die] {
        Sides::Exactly(sides) => format!("{}(1) = {sides}", story.name(die)),
        Sides::Any => format!("{}(1) ≥ 2", story.name(die)),
    };
    let need = match story.sides.iter().all_equal_value() {
        Ok(&sides) => format!("each die must come to {} there", wanted(sides)),
        Err(_) if story.has_names() && story.sides.iter().all(|&sides| sides != Sides::Any) => {
            format!("we need {}", each_listed((0..story.sides.len()).map(need), "and"))
        }
        Err(_) => format!("the dice must come to {} there", listed(story.sides.iter().copied().map(wanted), "and")),
    };
    format!("Putting $x = 1$ counts the faces of a die, so {need}.")
}

fn values(story: &Story) -> String {
    let (primes, others): (Vec<_>, Vec<_>) = left(story).partition(|&index| story.factors[index].kind == Kind::Prime);
    let value = |&index: &usize| format!("{}(1) = {}", name(story.factors, index), story.factors[index].value);
    let primes = if primes.is_empty() { "" } else { ", a prime is worth itself" };
    match others[..] {
        [] => format!("Powers of $x$ are worth 1{primes}, and there are no other factors."),
        _ => format!(
            "Powers of $x$ are worth 1{primes}, and the rest are worth {}.",
            each_listed(others.iter().map(value), "and")
        ),
    }
}

/// `2 × 2 × 3`, or with many values `2^40 × 3^40`.
fn times(values: &[u64]) -> String {
    match values.len() {
        0 => "1".to_owned(),
        ..=8 => values.iter().join(" × "),
        _ => {
            values.iter().dedup_with_count().map(|(count, value)| raised(&value.to_string(), count as u32)).join(" × ")
        }
    }
}

/// How the values above 1 can fall, and what that means for the factors.
fn forced(story: &Story) -> String {
    let copies = |index: usize| std::iter::repeat_n(story.factors[index].value, story.pool[index] as usize);
    let values = left(story).flat_map(copies).filter(|&value| value > 1).sorted().collect_vec();
    let whole = match values.len() {
        0 | 1 => times(&values),
        _ => format!("{} = {}", times(&values), whole_value(story)),
    };
    let lead = format!("Counting every copy, the values above 1 are ${whole}$");
    match &story.sharing.splits[..] {
        [] if values.is_empty() => "No factor is worth more than 1, so no die can have more than one side.".to_owned(),
        [] => no_split(story, &lead, &values),
        [only] => format!(
            "{lead}, and the only way to split them is {}. {}{}",
            split(story, only),
            takes(story, only),
            free(story)
        ),
        splits if splits.len() <= PRINTED_SPLITS => {
            let each = splits.iter().map(|each| split(story, each)).join("; ");
            format!("{lead}, and there are {} ways to split them: {each}.{}", spelt(splits.len()), free(story))
        }
        splits => format!("{lead}, and there are {} ways to split them.{}", number(splits.len()), free(story)),
    }
}

fn no_split(story: &Story, lead: &str, values: &[u64]) -> String {
    let sides: Option<Vec<u32>> = story.sides.iter().map(|sides| sides.exactly()).collect();
    let dice = spelt(story.sides.len());
    if let Some(product) = sides.as_ref().map(|sides| sides.iter().product::<BigUint>())
        && product != whole_value(story)
    {
        return format!("{lead}, but the sides multiply to {}.", number(product));
    }
    let fits_none =
        |&&value: &&u64| sides.as_ref().is_some_and(|all| all.iter().all(|&sides| u64::from(sides) % value != 0));
    if let Some(value) = values.iter().find(fits_none) {
        let sides = listed(sides.iter().flatten().dedup(), "or");
        return format!("Some die must take the factor that is worth {value}, but {value} does not divide {sides}.");
    }
    if values.len() < story.sides.len() && !story.sides.contains(&Sides::Exactly(1)) {
        let only = spelt(values.len());
        return format!(
            "Each of the {dice} dice needs a factor that is worth more than 1, and $P(x)$ has only {only}."
        );
    }
    format!("{lead}, and they cannot be split into {dice} groups with those products.")
}

/// Says something of each die, or once of all the dice if it is the same for each.
fn for_each_die(story: &Story, split: &[Vec<u64>], say: impl Fn(&[u64], &str, bool) -> String) -> String {
    if split.iter().all_equal() {
        return say(&split[0], "each die", false);
    }
    if story.has_names() {
        return listed(split.iter().enumerate().map(|(die, values)| say(values, &story.name(die), false)), "and");
    }
    let groups = split.iter().dedup_with_count().map(|(count, values)| match count {
        1 => say(values, "one die", false),
        _ => say(values, &format!("{} dice", spelt(count)), true),
    });
    listed(groups, "and")
}

fn split(story: &Story, split: &[Vec<u64>]) -> String {
    for_each_die(story, split, |values, who, _| format!("${}$ for {who}", times(values)))
}

fn takes(story: &Story, split: &[Vec<u64>]) -> String {
    let some_of = |(count, &value): (usize, &u64)| {
        let worth = left(story).filter(|&index| story.factors[index].value == value).collect_vec();
        match worth[..] {
            [only] if story.factors[only].kind == Kind::Prime => {
                format!("the factor ${}$", raised(&value.to_string(), count as u32))
            }
            [only] => format!("${}$", raised(&name(story.factors, only), count as u32)),
            _ => format!("{} of the factors worth {value}", spelt(count)),
        }
    };
    let say = |values: &[u64], who: &str, several: bool| {
        let taken = listed(values.iter().dedup_with_count().map(some_of), "and");
        let taken = if taken.is_empty() { "none of them" } else { &taken };
        format!("{who} {} {taken}", if several { "each take" } else { "takes" })
    };
    format!("So {}.", for_each_die(story, split, say))
}

fn free(story: &Story) -> String {
    let free = left(story).filter(|&index| story.factors[index].value == 1).collect_vec();
    let names = each_listed(free.iter().map(|&index| name(story.factors, index)), "or");
    let die = if story.sides.len() == 2 { "either die" } else { "any die" };
    match free[..] {
        [] => String::new(),
        [only] if story.pool[only] == 1 => format!(" Being worth 1, {names} can go to {die}."),
        _ => format!(" Being worth 1, each copy of {names} can go to {die}."),
    }
}
