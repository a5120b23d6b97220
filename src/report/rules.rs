//! The rules, in words and as the lines of a puzzle file.

use itertools::Itertools;

use super::words::{listed, number, spelt};
use crate::model::{Ask, Broken, Die, FaceRange, Known, Rules, Sides, Solution, Table};

/// Every rule as one phrase: `two six-sided dice; faces from 1 to 6; all dice the same`.
pub(crate) fn in_words(rules: &Rules) -> String {
    clauses(rules).join("; ")
}

/// Each rule as a phrase, the dice and their faces first.
pub(crate) fn clauses(rules: &Rules) -> Vec<String> {
    let mut clauses = vec![dice_in_words(&rules.sides), faces_in_words(rules.faces)];
    clauses.extend(rules.known.iter().enumerate().filter_map(|(index, known)| known_in_words(known, index)));
    let switches = [
        (rules.identical, "all dice the same"),
        (rules.distinct && !rules.all_distinct, "no number twice on one die"),
        (rules.all_distinct, "no number twice on all the dice"),
        (rules.nonstandard, "not the ordinary dice"),
    ];
    clauses.extend(switches.into_iter().filter(|switch| switch.0).map(|switch| switch.1.to_owned()));
    if !rules.without.is_empty() {
        clauses.push(format!("no face shows {}", listed(&rules.without, "or")));
    }
    clauses.extend(rules.except.iter().map(|set| format!("not {}", set.dice().iter().map(compact).join(" + "))));
    clauses
}

/// `two six-sided dice`, `two dice, with 4 and 9 sides`.
pub(crate) fn dice_in_words(sides: &[Sides]) -> String {
    let dice = spelt(sides.len());
    let noun = if sides.len() == 1 { "die" } else { "dice" };
    match sides.iter().all_equal_value() {
        Ok(Sides::Exactly(sides)) if *sides <= 12 => format!("{dice} {}-sided {noun}", spelt(*sides as usize)),
        Ok(Sides::Exactly(sides)) => format!("{dice} {noun} with {} sides", number(sides)),
        Ok(Sides::Any) => format!("{dice} {noun} with any number of sides (2 or more)"),
        Err(_) => {
            let each = sides.iter().map(|sides| sides.exactly().map_or_else(|| "any number of".to_owned(), number));
            format!("{dice} dice, with {} sides", listed(each, "and"))
        }
    }
}

pub(crate) fn faces_in_words(faces: FaceRange) -> String {
    match (faces.min, faces.max) {
        (Some(min), Some(max)) => format!("faces from {min} to {max}"),
        (Some(min), None) => format!("faces from {min} up"),
        (None, Some(max)) => format!("faces up to {max}, with no lower bound"),
        (None, None) => "any whole numbers as faces".to_owned(),
    }
}

fn known_in_words(known: &Known, index: usize) -> Option<String> {
    let faces = compact(known.faces.as_ref()?);
    let die = if index == 0 { "one die" } else { "another" };
    Some(match known.unknown {
        0 => format!("{die} is {faces}"),
        _ => format!("{die} shows {faces} among its {} faces", known.sides()),
    })
}

/// What is wrong with a set of dice, as a lower-case clause.
pub(crate) fn broken_in_words(broken: &Broken, rules: &Rules) -> String {
    match broken {
        Broken::DiceCount | Broken::Sides => format!("there must be {}", dice_in_words(&rules.sides)),
        Broken::FaceOutOfRange(face) => {
            format!("a face shows {face}, but the rules allow {}", faces_in_words(rules.faces))
        }
        Broken::Without(face) => format!("a face shows {face}, which is not allowed"),
        Broken::Distinct(face) => format!("one die shows {face} twice"),
        Broken::AllDistinct(face) => format!("{face} appears twice on the dice"),
        Broken::Identical => "the dice are not all the same".to_owned(),
        Broken::Known => "the dice lack faces that were given".to_owned(),
        Broken::Nonstandard => "these are the ordinary dice".to_owned(),
        Broken::Except => "this set was ruled out by name".to_owned(),
    }
}

/// The faces of a die. Past twenty sides, runs are written `1..60` and repeats `4:3`, as in `d{...}`.
pub(crate) fn compact(die: &Die) -> String {
    if die.sides() <= 20 {
        return die.to_string();
    }
    let runs = die.counts().map(|(face, count)| (face, face, count));
    runs.coalesce(|a, b| if a.2 == 1 && b.2 == 1 && a.1 + 1 == b.0 { Ok((a.0, b.1, 1)) } else { Err((a, b)) })
        .map(|(first, last, count)| match (last - first, count) {
            (0, 1) => first.to_string(),
            (0, _) => format!("{first}:{count}"),
            (1, _) => format!("{first},{last}"),
            _ => format!("{first}..{last}"),
        })
        .join(",")
}

/// A set of dice in the notation that `--like` and `--except` read.
pub(crate) fn notation(set: &Solution) -> String {
    set.dice().iter().map(|die| format!("d{{{}}}", compact(die))).join("+")
}

/// The names and values of the rule lines that state these rules in full.
pub(crate) fn lines(rules: &Rules, ask: Ask) -> Vec<(&'static str, String)> {
    let sides = if rules.sides.iter().all_equal() { &rules.sides[..1] } else { &rules.sides[..] };
    let mut lines =
        vec![("dice", rules.dice().to_string()), ("sides", sides.iter().join(",")), ("faces", rules.faces.to_string())];
    lines.extend(rules.known.iter().map(|known| ("known", known.to_string())));
    let switches = [
        ("identical", rules.identical),
        ("distinct", rules.distinct),
        ("all-distinct", rules.all_distinct),
        ("nonstandard", rules.nonstandard),
    ];
    lines.extend(switches.into_iter().filter(|switch| switch.1).map(|switch| (switch.0, "yes".to_owned())));
    if !rules.without.is_empty() {
        lines.push(("without", rules.without.iter().join(",")));
    }
    lines.extend(rules.except.iter().map(|set| ("except", notation(set))));
    lines.push(("ask", ask.name().to_owned()));
    lines
}

/// A table as `total,ways` CSV, under these rule lines.
pub(crate) fn puzzle_file(lines: &[(&str, String)], table: &Table) -> String {
    let lines = lines.iter().map(|(name, value)| format!("# {name}: {value}\n"));
    let rows = table.rows().iter().map(|(total, ways)| format!("{total},{ways}\n"));
    lines.chain(["total,ways\n".to_owned()]).chain(rows).collect()
}
