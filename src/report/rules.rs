//! The words for each rule: in the command's help, on the page, among a puzzle's rules, and when it is broken.

use itertools::Itertools;

use super::words::{Nouns, listed, number, spelt};
use crate::model::{
    Ask, Broken, Combine, FaceRange, Known, Measure, NumberSet, Objective, Rule, Rules, Seat, Sides, Throw,
};

/// How a rule is offered to a user.
struct Offer {
    label: &'static str,
    example: &'static str,
    help: &'static str,
}

fn offer(rule: Rule) -> Offer {
    let (label, example, help) = match rule {
        Rule::Dice => ("Dice", "how many", "How many dice [default: what the other rules imply, else 2]"),
        Rule::Sides => ("Sides", "6 or 4,9 or any", "Sides of each die: 6, or 4,9, or a range such as 6..40, or any"),
        Rule::Faces => (
            "Faces",
            "1..6, or 1.. for 1 up",
            "Numbers allowed on a face: 1..6, 0.., ..74 (no floor), .. for all, or 1..4,1.. die by die",
        ),
        Rule::Known => (
            "Known dice",
            "one to a line: 1,2,?,?,5,6",
            "One die, with ? for each unknown face: 1,2,3,4,5,6 or 7,? (repeatable)",
        ),
        Rule::Identical => ("All dice the same", "", "All dice the same"),
        Rule::Distinct => ("No repeats on a die", "", "No number twice on one die"),
        Rule::AllDistinct => ("No repeats at all", "", "No number twice on all the dice"),
        Rule::Without => {
            ("Numbers on no face", "4,9,16", "Numbers that no face shows: 4,9,16 or 10.. or even, odd, prime, square")
        }
        Rule::Nonstandard => ("Not the ordinary dice", "", "Leave out the sets in which every die is 1..n"),
        Rule::Except => (
            "Sets to leave out",
            "one to a line: d4+d9",
            "Leave out this one whole set of dice: 2d6 or d4+d9 (repeatable)",
        ),
        Rule::Only => {
            ("Only these numbers", "0,2..5 or prime", "The only numbers that faces may show, written as for --without")
        }
        Rule::Ordinary => ("Ordinary dice", "", "Every die is 1..n"),
        Rule::Combine => (
            "Combine",
            "how faces make a total",
            "How faces make a total: sum, difference, product, max or min [default: sum]",
        ),
        Rule::Draw => (
            "Cards drawn",
            "2, for a pack in place of dice",
            "Draw K cards together from one pack, in place of throwing dice",
        ),
        Rule::Clue => (
            "Clues",
            "one to a line: P(7) = 2 P(2)",
            "A fact about the table: 'P(7) = 2 P(2)', 'ways(2..4) < 3' or 'mean = 6.5' (repeatable)",
        ),
        Rule::Minimise => (
            "Make least",
            "max-face, face-sum, sides or P(7)",
            "Only the solutions with the least max-face, face-sum, sides, or side of a clue",
        ),
        Rule::Maximise => {
            ("Make greatest", "max-face, face-sum, sides or P(7)", "Only the solutions with the greatest of those")
        }
        Rule::Ask => (
            "Question",
            "for hints and marking",
            "The question that is set, marked or explained: one, all or repair [default: one]",
        ),
    };
    Offer { label, example, help }
}

impl Rule {
    /// A few words to put beside its control.
    pub fn label(self) -> &'static str {
        offer(self).label
    }

    /// What to type in its control. A switch has nothing.
    pub fn example(self) -> &'static str {
        offer(self).example
    }

    /// Its line in the command's help.
    pub fn help(self) -> &'static str {
        offer(self).help
    }

    /// Each value with a label, if it is chosen from a list.
    pub fn choices(self) -> Vec<(&'static str, &'static str)> {
        let label = |ask| match ask {
            Ask::One => "Find one set",
            Ask::All => "Find every set",
            Ask::Repair => "Find the misprint",
        };
        let how = |combine| match combine {
            Combine::Sum => "Add",
            Combine::Difference => "Take the difference",
            Combine::Product => "Multiply",
            Combine::Max => "Take the highest",
            Combine::Min => "Take the lowest",
        };
        match self {
            Self::Ask => Ask::ALL.map(|ask| (ask.name(), label(ask))).into(),
            Self::Combine => Combine::ALL.map(|combine| (combine.name(), how(combine))).into(),
            _ => Vec::new(),
        }
    }
}

/// What a rule says of these dice: nothing if it forbids nothing, and a phrase for each time that it was given.
pub(crate) fn phrases(rule: Rule, rules: &Rules) -> Vec<String> {
    let once = |phrase: &str| Vec::from_iter(rules.has(rule).then(|| phrase.to_owned()));
    let Nouns { face, dice, .. } = Nouns::of(rules.throw());
    match rule {
        Rule::Dice | Rule::Ask | Rule::Draw => Vec::new(),
        // How a total is made belongs with what is thrown.
        Rule::Sides => {
            [thrown_in_words(rules)].into_iter().chain(scored_in_words(rules.throw(), rules.meeting() == 2)).collect()
        }
        Rule::Combine => Vec::new(),
        Rule::Faces => vec![range_in_words(rules)],
        Rule::Known => {
            rules.known.iter().zip(0..).filter_map(|(known, index)| known_in_words(known, index, rules)).collect()
        }
        Rule::Identical => once("all dice the same"),
        Rule::Distinct if rules.all_distinct => Vec::new(),
        Rule::Distinct | Rule::AllDistinct if rules.is_pack() => once("no two cards alike"),
        Rule::Distinct => once("no number twice on one die"),
        Rule::AllDistinct => once("no number twice on all the dice"),
        Rule::Without => once(&format!("no {face} shows {}", set_in_words(&rules.without))),
        Rule::Only => once(&format!("every {face} shows {}", set_in_words(&rules.only))),
        Rule::Ordinary if rules.is_pack() => once("the cards are numbered 1, 2, 3 and so on"),
        Rule::Ordinary => once("every die is numbered 1, 2, 3 and so on"),
        Rule::Nonstandard => once(&format!("not the ordinary {dice}")),
        Rule::Except => rules.except.iter().map(|set| format!("not {}", set.compact())).collect(),
        Rule::Clue => rules.clue.iter().map(ToString::to_string).collect(),
        Rule::Minimise | Rule::Maximise => {
            let best = rules.objective().filter(|_| rules.has(rule));
            Vec::from_iter(
                best.map(|best| {
                    format!("{} as {} as possible", measure_in_words(best.measure, rules), low_or_high(best))
                }),
            )
        }
    }
}

/// What is wrong with a set of dice, as a lower-case clause.
pub(crate) fn broken_in_words(broken: &Broken, rules: &Rules) -> String {
    let Nouns { face: a_face, dice, .. } = Nouns::of(rules.throw());
    let face = broken.face.unwrap_or_default();
    // Of a card that may not be whole, only the whole part is at hand.
    let may_be_part = rules.is_pack() && rules.combine == Combine::Sum;
    match broken.rule {
        Rule::Dice | Rule::Sides | Rule::Ask | Rule::Combine => format!("there must be {}", thrown_in_words(rules)),
        Rule::Draw => format!("the {dice} must be {}", kind_of_number(rules)),
        Rule::Faces if broken.face.is_none() || may_be_part => {
            format!("the rules allow only {}", range_in_words(rules))
        }
        Rule::Faces => format!("a {a_face} shows {face}, but the rules allow {}", range_in_words(rules)),
        Rule::Known => format!("the {dice} lack {}s that were given", if rules.is_pack() { "number" } else { "face" }),
        Rule::Identical => "the dice are not all the same".to_owned(),
        Rule::Distinct | Rule::AllDistinct if rules.is_pack() => "two cards are alike".to_owned(),
        Rule::Distinct => format!("one die shows {face} twice"),
        Rule::AllDistinct => format!("{face} appears twice on the dice"),
        Rule::Only if may_be_part => format!("every card must show {}", set_in_words(&rules.only)),
        Rule::Without | Rule::Only => format!("a {a_face} shows {face}, which is not allowed"),
        Rule::Ordinary => format!("the {dice} are not numbered 1, 2, 3 and so on"),
        Rule::Nonstandard => format!("these are the ordinary {dice}"),
        Rule::Except => "this set was ruled out by name".to_owned(),
        Rule::Clue => match usize::try_from(face).ok().and_then(|place| rules.clue.get(place)) {
            Some(clue) => format!("the clue {clue} does not hold"),
            None => "a clue does not hold".to_owned(),
        },
        Rule::Minimise | Rule::Maximise => rules.objective().map_or_else(String::new, |best| {
            format!("{} is not as {} as it can be", measure_in_words(best.measure, rules), low_or_high(best))
        }),
    }
}

/// Every rule as one phrase: `two six-sided dice; faces from 1 to 6; all dice the same`.
pub(crate) fn in_words(rules: &Rules) -> String {
    clauses(rules).join("; ")
}

/// Each rule as a phrase, the dice and their faces first.
pub(crate) fn clauses(rules: &Rules) -> Vec<String> {
    Rule::by_kind().flat_map(|rule| phrases(rule, rules)).collect()
}

/// The dice, or `a pack of five cards, with two drawn together`.
pub(crate) fn thrown_in_words(rules: &Rules) -> String {
    let Some(drawn) = rules.draw else { return dice_in_words(&rules.sides) };
    format!("{}, with {} drawn together", pack_in_words(rules), spelt(drawn as usize))
}

pub(crate) fn pack_in_words(rules: &Rules) -> String {
    let size = |&size: &Sides| size.exactly().map_or_else(|| sides_in_words(size), |cards| spelt(cards as usize));
    format!("a pack of {} cards", rules.sides.iter().map(size).format(""))
}

/// What is scored, unless it is the sum of dice.
pub(super) fn scored_in_words(throw: Throw, is_two: bool) -> Option<String> {
    let scored = match throw.combine {
        Combine::Sum if throw.draw.is_none() => return None,
        Combine::Sum => "their sum",
        Combine::Difference => "their difference (the larger less the smaller)",
        Combine::Product => "their product",
        Combine::Max if is_two => "the higher number",
        Combine::Max => "the highest number",
        Combine::Min if is_two => "the lower number",
        Combine::Min => "the lowest number",
    };
    Some(format!("the score is {scored}"))
}

/// `two six-sided dice`, `two dice, with 4 and 9 sides`.
pub(crate) fn dice_in_words(sides: &[Sides]) -> String {
    let dice = spelt(sides.len());
    let noun = if sides.len() == 1 { "die" } else { "dice" };
    match sides.iter().all_equal_value() {
        Ok(Sides::Exactly(sides)) if *sides <= 12 => format!("{dice} {}-sided {noun}", spelt(*sides as usize)),
        Ok(Sides::Any) => format!("{dice} {noun} with any number of sides (2 or more)"),
        Ok(&sides) => format!("{dice} {noun} with {} sides", sides_in_words(sides)),
        Err(_) => format!("{dice} dice, with {} sides", listed(sides.iter().copied().map(sides_in_words), "and")),
    }
}

fn sides_in_words(sides: Sides) -> String {
    match sides {
        Sides::Exactly(sides) => number(sides),
        Sides::Any => "any number of".to_owned(),
        Sides::Between(least, Some(most)) => format!("{} to {}", number(least), number(most)),
        Sides::Between(least, None) => format!("{} or more", number(least)),
    }
}

/// The rule on faces, whether it is for every die, for each die or for a pack.
pub(crate) fn range_in_words(rules: &Rules) -> String {
    if rules.is_pack() {
        return match span_in_words(rules.faces) {
            Some(span) if rules.combine != Combine::Sum => format!("cards {span}"),
            Some(span) => format!("cards {span}, in {}", kind_of_number(rules)),
            None => format!("any {} as cards", kind_of_number(rules)),
        };
    }
    let have_own_sides = !rules.seats.iter().map(|seat| seat.sides).all_equal();
    let of_a_die = |(place, seat): (usize, &Seat)| {
        let die = match place {
            _ if have_own_sides => format!("a die with {} sides", sides_in_words(seat.sides)),
            0 => "one die".to_owned(),
            1 if rules.dice() == 2 => "the other".to_owned(),
            _ => "another".to_owned(),
        };
        format!("{} on {die}", faces_in_words(seat.faces))
    };
    if rules.seats.is_empty() {
        faces_in_words(rules.faces)
    } else {
        listed(rules.seats.iter().enumerate().map(of_a_die), "and")
    }
}

pub(crate) fn faces_in_words(faces: FaceRange) -> String {
    span_in_words(faces).map_or_else(|| "any whole numbers as faces".to_owned(), |span| format!("faces {span}"))
}

pub(super) fn span_in_words(faces: FaceRange) -> Option<String> {
    Some(match (faces.min, faces.max) {
        (Some(min), Some(max)) => format!("from {min} to {max}"),
        (Some(min), None) => format!("from {min} up"),
        (None, Some(max)) => format!("up to {max}, with no lower bound"),
        (None, None) => return None,
    })
}

fn kind_of_number(rules: &Rules) -> String {
    match rules.draw.filter(|_| rules.combine == Combine::Sum && rules.only.is_empty() && !rules.ordinary) {
        None => "whole numbers".to_owned(),
        Some(2) => "whole numbers or halves".to_owned(),
        Some(drawn) => format!("multiples of 1/{drawn}"),
    }
}

/// What one number of a set is: `4, 9, a number from 20 up or a prime`.
pub(crate) fn set_in_words(set: &NumberSet) -> String {
    let of_a_run = |&(first, last): &(i64, i64)| match last - first {
        ..10 => (first..=last).map(|number| number.to_string()).collect(),
        _ => vec![format!("a number from {first} to {last}")],
    };
    let ranges = [
        set.up_to.map(|last| format!("a number up to {last}")),
        set.from.map(|first| format!("a number from {first} up")),
    ];
    let kins = set
        .kins
        .iter()
        .map(|kin| format!("{} {} number", if kin.name().starts_with(['e', 'o']) { "an" } else { "a" }, kin.name()));
    listed(set.runs().iter().flat_map(of_a_run).chain(ranges.into_iter().flatten()).chain(kins), "or")
}

/// `the highest face`, `P(7)`.
pub(crate) fn measure_in_words(measure: &Measure, rules: &Rules) -> String {
    let face = Nouns::of(rules.throw()).face;
    match measure {
        Measure::MaxFace => format!("the highest {face}"),
        Measure::FaceSum => format!("the sum of all the {face}s"),
        Measure::Sides if rules.is_pack() => "the number of cards".to_owned(),
        Measure::Sides => "the number of sides in all".to_owned(),
        Measure::Of(text, _) if text == "mean" => "the mean".to_owned(),
        Measure::Of(text, _) => text.clone(),
    }
}

pub(crate) fn low_or_high(objective: Objective) -> &'static str {
    if objective.is_least { "low" } else { "high" }
}

fn known_in_words(known: &Known, index: usize, rules: &Rules) -> Option<String> {
    let faces = known.faces.as_ref()?.compact();
    let die = if rules.is_pack() {
        "the pack"
    } else if index == 0 {
        "one die"
    } else {
        "another"
    };
    Some(match known.unknown {
        0 => format!("{die} is {faces}"),
        _ if rules.is_pack() => format!("the cards include {faces}"),
        _ => format!("{die} shows {faces} among its {} faces", known.sides()),
    })
}
