//! What is said of a rule that may not do what was meant: it leaves nothing out, or it lets in faces below 1.

use std::borrow::Borrow;

use itertools::Itertools;

use super::document::{Line, line_of};
use super::message::{Message, capped};
use super::rules::{broken_in_words, faces_in_words, span_in_words};
use super::setting::{Setting, mention, set};
use super::words::{Nouns, counted};
use crate::error::shortened;
use crate::model::{Broken, FaceRange, Puzzle, Rule, Rules, Solution};
use crate::request::{Among, IdleRule, OutAlready, idle_rules};

impl Puzzle {
    /// What was assumed in reading the table, and a warning for each rule that can leave nothing out.
    pub fn notes(&self) -> Vec<Message> {
        self.notes_among(Among::Solutions)
    }

    pub(super) fn notes_among(&self, among: Among) -> Vec<Message> {
        [self.reading_notes(), idle_in_all([self], among)].concat()
    }
}

/// A warning for each rule that is idle in every one of these puzzles.
pub(super) fn idle_in_all<'a>(puzzles: impl IntoIterator<Item = &'a Puzzle>, among: Among) -> Vec<Message> {
    let mut puzzles = puzzles.into_iter();
    let Some(first) = puzzles.next() else { return Vec::new() };
    let mut idle = idle_rules(first, among);
    while !idle.is_empty()
        && let Some(puzzle) = puzzles.next()
    {
        let also: Vec<Setting> = idle_rules(puzzle, among).iter().map(setting).collect();
        idle.retain(|rule| also.contains(&setting(rule)));
    }
    let warning = |rule| {
        Message::warning(line_of![setting(rule), " leaves nothing out, since ", reason(rule, &first.rules), "."])
    };
    capped(idle.iter().map(warning), "rules leave nothing out")
}

fn setting(idle: &IdleRule) -> Setting {
    let rule = match idle {
        IdleRule::Except(set, _) => return mention(Rule::Except.name()).of(shortened(&typed(set), 60)),
        IdleRule::Nonstandard(_) => Rule::Nonstandard,
        IdleRule::Without(_) => Rule::Without,
        IdleRule::IdenticalOfOneDie => Rule::Identical,
        IdleRule::Only(_) => Rule::Only,
        IdleRule::DistinctBeside(_) => Rule::Distinct,
        IdleRule::NothingToRepeat(rule) => *rule,
    };
    mention(rule.name())
}

/// Ordinary dice as they were most likely typed.
fn typed(set: &Solution) -> String {
    if set.is_ordinary() { set.dice().iter().map(|die| format!("d{}", die.sides())).join("+") } else { set.notation() }
}

fn reason(idle: &IdleRule, rules: &Rules) -> Line {
    let dice = Nouns::of(rules.throw()).dice;
    let out_already = |dice: &str, why: &OutAlready| match why {
        OutAlready::Breaks(broken) => format!("{dice} break another rule ({})", broken_in_words(broken, rules)),
        OutAlready::OtherTable => format!("{dice} have another table"),
    };
    match idle {
        IdleRule::Except(_, OutAlready::Breaks(Broken { rule: Rule::Dice, .. })) if rules.is_pack() => {
            "that is several dice and a solution is one pack. Give its cards as one list".into()
        }
        IdleRule::Except(set, OutAlready::Breaks(Broken { rule: Rule::Dice, .. })) => {
            let (given, wanted) = (counted(set.dice().len(), "die"), rules.dice());
            format!("that is {given} and a solution has {wanted}. Give a whole set, with + between its dice").into()
        }
        IdleRule::Except(_, why) => out_already(&format!("those {dice}"), why).into(),
        IdleRule::Nonstandard(why) if rules.is_pack() => out_already("cards numbered from 1", why).into(),
        IdleRule::Nonstandard(why) => out_already("ordinary dice", why).into(),
        IdleRule::Without(faces) | IdleRule::Only(faces) => match span_in_words(*faces).filter(|_| rules.is_pack()) {
            Some(span) => format!("the pack can have only cards {span}").into(),
            None => format!("the dice can have only {}", faces_in_words(*faces)).into(),
        },
        IdleRule::IdenticalOfOneDie => "there is only one die".into(),
        IdleRule::DistinctBeside(rule) => line_of![mention(rule.name()), " forbids all that it does"],
        IdleRule::NothingToRepeat(_) => "a die has only one face".into(),
    }
}

/// The note for a range with no floor, if that is what let in one of these sets.
pub(super) fn no_floor_for(rules: &Rules, sets: impl IntoIterator<Item: Borrow<Solution>>) -> Option<Message> {
    rules.faces.floored().filter(|_| sets.into_iter().any(|set| set.borrow().goes_below_one())).map(no_floor)
}

pub(super) fn no_floor(floored: FaceRange) -> Message {
    let given = mention("faces").of(FaceRange { min: None, ..floored });
    let advice = line_of!["To start from 1, use ", set("faces", floored), "."];
    Message::note(line_of![given, " has no lower bound, so it lets in faces below 1. ", advice])
}
