//! The values of the rules, as flags and rule lines give them.

use itertools::Itertools;

use super::notation::{self, too_many_dice, too_many_sides};
use super::options::{choice, yes_or_no};
use super::scanner::Scanner;
use crate::error::{Error, IntoError, Result, shortened};
use crate::model::{Ask, FaceRange, Rule, RuleKind, RuleOptions, Sides, Solution, Value, limits};

/// How many numbers `without` may list, and how many the sets of `except` may hold between them.
const LISTED_NUMBERS: usize = 1_000_000;

impl RuleOptions {
    /// Sets the rule that has this name, or adds to one that is repeatable.
    pub(crate) fn set(&mut self, name: &str, text: &str) -> Result<()> {
        self.set_trimmed(name, text.trim()).map_err(|error| error.in_option(&shortened(name, 40)))
    }

    fn set_trimmed(&mut self, name: &str, text: &str) -> Result<()> {
        let Some(rule) = Rule::named(name) else {
            let names = Rule::ALL.iter().map(|rule| rule.name()).join(", ");
            return Err(Error::new("there is no such rule", format!("use one of {names}")));
        };
        if rule == Rule::Known && self.known().len() == limits::DICE {
            return Err(too_many_dice());
        }
        self.give(rule, value(rule.kind(), text)?);
        check_listed_numbers(self.listed_numbers())
    }
}

fn value(kind: RuleKind, text: &str) -> Result<Value> {
    Ok(match kind {
        RuleKind::Count => Value::Count(how_many_dice(text)?),
        RuleKind::Sides => Value::Sides(sides(text)?),
        RuleKind::Range => Value::Range(range(text)?),
        RuleKind::Known => Value::Known(vec![notation::known(text)?]),
        RuleKind::Switch => Value::Switch(yes_or_no(text)?),
        RuleKind::Numbers => Value::Numbers(notation::numbers(text)?.into_iter().collect()),
        RuleKind::Sets => Value::Sets(vec![set_of_dice(text)?]),
        RuleKind::Ask => Value::Ask(choice(text, &Ask::ALL.map(|ask| (ask.name(), ask)))?),
    })
}

pub(super) fn check_listed_numbers(count: usize) -> Result<()> {
    match count {
        0..=LISTED_NUMBERS => Ok(()),
        _ => Err(Error::new("the rules list more numbers than the limit of 1,000,000", "list fewer")),
    }
}

/// Reads `1..6`, `0..`, `..74` or `..`, and also `1-6` and `1 to 6`. Both ends are included.
pub(crate) fn range(text: &str) -> Result<FaceRange> {
    const FIX: &str = "write a range such as 1..6, 0.., -1..1 or ..74";
    let mut scanner = Scanner::new(text);
    let min = scanner.number()?;
    let dots = scanner.eat_dots();
    if !(dots || min.is_some() && (scanner.eat_minus() || scanner.eat("to"))) {
        return Err(scanner.expected("a range with `..`", FIX));
    }
    let max = scanner.number()?;
    if !dots && max.is_none() {
        return Err(scanner.expected("a whole number", FIX));
    }
    scanner.finish("a whole number", FIX)?;
    if min.zip(max).is_some_and(|(min, max)| min > max) {
        let cause = format!("the range {} runs backwards", shortened(text.trim(), 40));
        return Err(Error::new(cause, "put the lower number first"));
    }
    Ok(FaceRange { min, max })
}

fn how_many_dice(text: &str) -> Result<usize> {
    const FIX: &str = "give a number of dice from 1 to 100";
    let mut scanner = Scanner::new(text);
    let count = scanner.count().ok_or_else(|| scanner.expected("a whole number", FIX))?;
    scanner.finish("a digit", FIX)?;
    match count {
        0 => Err(Error::new("there must be at least one die", FIX)),
        count if count > limits::DICE as u64 => Err(too_many_dice()),
        count => Ok(count as usize),
    }
}

fn sides(text: &str) -> Result<Vec<Sides>> {
    const FIX: &str = "give the sides as 6, as 4,9 or as any";
    let mut scanner = Scanner::new(text);
    let mut list = Vec::new();
    loop {
        scanner.eat("d");
        list.push(match scanner.count() {
            Some(0) => return Err(Error::new("a die cannot have 0 sides", FIX)),
            Some(sides) if sides > u64::from(limits::SIDES) => return Err(too_many_sides()),
            Some(sides) => Sides::Exactly(sides as u32),
            None if scanner.eat("any") => Sides::Any,
            None => return Err(scanner.expected("a number of sides or `any`", FIX)),
        });
        if list.len() > limits::DICE {
            return Err(too_many_dice());
        }
        if !(scanner.eat(",") || scanner.eat(";") || scanner.at_spaced_face(false)) {
            return scanner.finish("a comma", FIX).map(|()| list);
        }
    }
}

fn set_of_dice(text: &str) -> Result<Solution> {
    let notation = notation::dice(text)?;
    if notation.modifier != 0 {
        return Err(Error::new(
            format!("the added number {} belongs to no die", notation.modifier),
            "write out the faces of each die, as in d{2..7}+d6",
        ));
    }
    Ok(Solution::new(notation.dice))
}
