//! Each share expanded, and kept or rejected.

use itertools::Itertools;

use super::notation::{LONG, each_listed, name, polynomial, polynomial_showing, product, raised, titled};
use super::slides;
use super::story::{LowestFaces, Story};
use crate::proof::factor::{DieFactors, Fate, Share};
use crate::report::document::{Block, Line, Math, strong};
use crate::report::formula::{formula, prose, sum_of, terms_of};
use crate::report::words::{counted, listed, number, spelt};

const REAL: &str = "A coefficient counts faces, so a share gives real dice only if none is negative.";

pub(super) fn blocks(story: &Story) -> Vec<Block> {
    let shares = &story.sharing.shares;
    if story.sharing.abridged {
        return vec![titled("The shares.", by_computer(story))];
    }
    if let [only] = &shares[..] {
        let (story, only) = &story.lettered(only);
        let lead = match story.sides.len() {
            0 => {
                return vec![
                    titled("The rules.", "The known dice have the table."),
                    Block::Paragraph(verdict(story, only)),
                ];
            }
            1 => "Nothing is left to choose.",
            _ => "That leaves only one way to share the factors.",
        };
        return vec![
            titled("Expanding.", format!("{lead} {REAL}")),
            Block::List { numbered: false, items: dice(story, only) },
            Block::Paragraph(verdict(story, only)),
        ];
    }
    let cases = (1..).zip(shares).map(|(place, share)| {
        let (story, share) = &story.lettered(share);
        Block::Case {
            label: strong(format!("Share {place}.")),
            body: vec![Block::Lines([dice(story, share), vec![verdict(story, share)]].concat())],
        }
    });
    std::iter::once(titled("The shares.", overview(story))).chain(cases).collect()
}

fn ways_to_share(story: &Story, ways: &str) -> String {
    let order = if story.tells_dice_apart() { "" } else { ", not counting the order of the dice" };
    format!("That leaves {ways} ways to share the factors{order}")
}

fn overview(story: &Story) -> String {
    let shares = &story.sharing.shares;
    let deal = |share: &Share, factor: usize| share.dice.iter().map(|part| part.takes[factor]).join(" + ");
    let varying =
        (0..story.factors.len()).filter(|&factor| !shares.iter().map(|share| deal(share, factor)).all_equal());
    let how = match varying.exactly_one() {
        Ok(factor) if story.has_names() && story.pool[factor] > 1 => {
            let deals = each_listed(shares.iter().map(|share| deal(share, factor)), "or");
            format!(": the copies of ${}$ can be split as {deals}", name(story.factors, factor))
        }
        _ => String::new(),
    };
    let ways = ways_to_share(story, &spelt(shares.len()));
    let choices = if how.is_empty() { choices_for_one_of_two(story) } else { None }.unwrap_or_default();
    format!("{choices}{ways}{how}. {REAL}")
}

/// For two dice that could swap places: the count that a reader would make first.
fn choices_for_one_of_two(story: &Story) -> Option<String> {
    let can_swap = story.sides.len() == 2 && story.sharing.splits.iter().all(|split| split[0] == split[1]);
    (can_swap && story.has_names()).then(|| {
        let choices = story.sharing.shares.iter().map(|share| share.dice.iter().dedup().count()).sum();
        format!(
            "One die can choose its factors in {} ways, and the other takes the rest, but swapping the dice gives the \
             same pair. ",
            spelt(choices)
        )
    })
}

fn by_computer(story: &Story) -> String {
    let kept = story.sharing.shares.iter().filter(|share| share.verdict.keeps()).count();
    let result = match story.sharing.tried - kept {
        0 => "Every one gives real dice that obey the rules.".to_owned(),
        _ if kept == 0 => "Every one has a negative coefficient or breaks a rule.".to_owned(),
        _ => format!("All but {} have a negative coefficient or break a rule.", number(kept)),
    };
    let ways = ways_to_share(story, &number(story.sharing.tried));
    format!("{ways}. {REAL} The shares are too many to print, so they were expanded and checked by computer. {result}")
}

/// A line for each different die. Where one die sinks the share, only that one is expanded.
fn dice(story: &Story, share: &Share) -> Vec<Line> {
    let fault = match share.verdict {
        Fate::Negative { die, power } | Fate::Repeats { die, power } => Some((die, Some(power))),
        Fate::TooWide { die } => Some((die, None)),
        _ => None,
    };
    let apart = story.starts == LowestFaces::Open && story.has_names();
    let groups = share.dice.iter().enumerate().dedup_by_with_count(|a, b| !apart && a.1 == b.1);
    let line = |(count, (first, part)): (usize, (usize, &DieFactors))| {
        let factored = product(story.factors, &part.takes, &power_of_x(story, first));
        let expanded = match fault {
            Some((die, _)) if die != first => None,
            _ => Some(expansion(story, first, part, fault.and_then(|fault| fault.1))),
        };
        let rest = expanded.filter(|expanded| *expanded != factored).map(|expanded| formula("=").then(expanded));
        let math = factored.then(rest.unwrap_or_default());
        match count {
            _ if story.rules.identical => Line::from(formula("A(x) =").then(math)),
            _ if story.has_names() => {
                formula((first..first + count).map(|die| story.name(die) + "(x) =").join("")).then(math).into()
            }
            _ => Line::from(format!("{}: ", counted(count, "die"))).then(math),
        }
    };
    let known = (0..story.given.len()).filter(|_| story.has_names()).map(|die| story.known_name(die)).collect_vec();
    let known = match &known[..] {
        [] => None,
        [only] => Some(format!("{only} is the known die.")),
        _ => Some(format!("{} are the known dice, in the order above.", listed(known, "and"))),
    };
    known.map(Line::from).into_iter().chain(groups.map(line)).collect()
}

fn power_of_x(story: &Story, die: usize) -> String {
    match story.starts {
        LowestFaces::At(face) => raised("x", face),
        _ if story.has_names() => format!("x^{}", story.unknown(die)),
        _ => String::new(),
    }
}

/// The power at which the expansions that are shown begin.
fn first_power(story: &Story) -> i64 {
    if let LowestFaces::At(face) = story.starts { face } else { 0 }
}

fn expansion(story: &Story, die: usize, part: &DieFactors, showing: Option<usize>) -> Math {
    let expanded = match showing {
        Some(place) => polynomial_showing(first_power(story), &part.coefficients, place),
        None => polynomial(first_power(story), &part.coefficients, LONG),
    };
    if story.starts == LowestFaces::Open && story.has_names() {
        formula(power_of_x(story, die)).then(expanded.bracketed())
    } else {
        expanded
    }
}

fn verdict(story: &Story, share: &Share) -> Line {
    let term = |die: usize, power: usize| {
        sum_of(&terms_of([(first_power(story) + power as i64, share.dice[die].coefficients[power])]))
    };
    let reason = match share.verdict {
        Fate::Negative { die, power } => {
            prose("The term ").then(term(die, power)).then(" would need a negative number of faces.")
        }
        Fate::Repeats { die, power } => prose("The term ").then(term(die, power)).then(format!(
            " puts one number on {} faces, which the rules forbid.",
            spelt(share.dice[die].coefficients[power] as usize)
        )),
        Fate::TooWide { die } => prose(too_wide(story, die, &share.dice[die])),
        Fate::Unfit { known } => {
            let known = &story.rules.known[known];
            let lacking = known.faces.iter().map(|faces| slides::lacking(story, known, faces)).join("");
            prose(format!("However they slide, {lacking}."))
        }
        Fate::Slides { .. } | Fate::ManySlides { .. } => {
            let real = (!share.dice.is_empty()).then(|| "No coefficient is negative.".to_owned());
            prose(real.into_iter().chain(slides::of_share(story, share)).join(" "))
        }
    };
    let ending = match story.label(share) {
        _ if !share.verdict.keeps() => "Rejected.".to_owned(),
        Some(label) => format!("Kept: {label}."),
        None => "Kept.".to_owned(),
    };
    if reason.0.is_empty() { strong(ending) } else { reason.then(" ").then(strong(ending)) }
}

fn too_wide(story: &Story, die: usize, part: &DieFactors) -> String {
    let (min, max) = story.rules.faces.bounds().unwrap_or_default();
    let who = if story.has_names() { story.name(die) } else { "That die".to_owned() };
    match story.starts {
        LowestFaces::At(face) => {
            format!("{who} would have a face of ${}$, but no face may be above ${max}$.", face + part.width())
        }
        _ => format!(
            "{who} has faces {} apart, but faces from ${min}$ to ${max}$ are at most {} apart.",
            part.width(),
            max - min
        ),
    }
}
