//! The values of the rules, as flags and rule lines give them.

use std::collections::BTreeSet;

use super::notation::{self, too_many_dice, too_many_sides};
use super::options::{choice, yes_or_no};
use super::scanner::Scanner;
use crate::error::{Error, Result, shortened};
use crate::model::{Ask, FaceRange, Known, Sides, Solution, limits};

/// How many numbers `without` may list, and how many the sets of `except` may hold between them.
const LISTED_NUMBERS: usize = 1_000_000;

/// The rules as they were given, with no default filled in.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(crate) struct RuleOptions {
    pub dice: Option<usize>,
    /// As typed: a single value is for every die.
    pub sides: Option<Vec<Sides>>,
    pub faces: Option<FaceRange>,
    pub known: Vec<Known>,
    pub identical: Option<bool>,
    pub distinct: Option<bool>,
    pub all_distinct: Option<bool>,
    pub nonstandard: Option<bool>,
    pub without: Option<BTreeSet<i64>>,
    pub except: Vec<Solution>,
    pub ask: Option<Ask>,
}

impl RuleOptions {
    pub(crate) const NAMES: [&str; 11] = [
        "dice",
        "sides",
        "faces",
        "known",
        "identical",
        "distinct",
        "all-distinct",
        "without",
        "nonstandard",
        "except",
        "ask",
    ];

    /// Sets the rule that has this flag's name. `known`, `except` and `without` add to what is there.
    pub(crate) fn set(&mut self, name: &str, value: &str) -> Result<()> {
        self.set_trimmed(name, value.trim()).map_err(|error| error.in_source(format!("--{name}")))
    }

    fn set_trimmed(&mut self, name: &str, value: &str) -> Result<()> {
        match name {
            "dice" => self.dice = Some(how_many_dice(value)?),
            "sides" => self.sides = Some(sides(value)?),
            "faces" => self.faces = Some(range(value)?),
            "known" if self.known.len() == limits::DICE => return Err(too_many_dice()),
            "known" => self.known.push(notation::known(value)?),
            "identical" => self.identical = Some(yes_or_no(value)?),
            "distinct" => self.distinct = Some(yes_or_no(value)?),
            "all-distinct" => self.all_distinct = Some(yes_or_no(value)?),
            "nonstandard" => self.nonstandard = Some(yes_or_no(value)?),
            "without" => self.without.get_or_insert_default().extend(notation::numbers(value)?),
            "except" => self.except.push(set_of_dice(value)?),
            "ask" => self.ask = Some(choice(value, &[("one", Ask::One), ("all", Ask::All), ("repair", Ask::Repair)])?),
            _ => return Err(Error::new("there is no such rule", format!("use one of {}", Self::NAMES.join(", ")))),
        }
        check_listed_numbers(self.listed_numbers())
    }

    pub(super) fn listed_numbers(&self) -> usize {
        let excepted = self.except.iter().flat_map(Solution::dice).map(|die| die.shape().len());
        let known = self.known.iter().flat_map(|known| &known.faces).map(|die| die.shape().len());
        excepted.chain(known).sum::<usize>() + self.without.as_ref().map_or(0, BTreeSet::len)
    }

    /// These rules, with any that is not given taken from `fallback`.
    pub(crate) fn or(self, fallback: Self) -> Self {
        Self {
            dice: self.dice.or(fallback.dice),
            sides: self.sides.or(fallback.sides),
            faces: self.faces.or(fallback.faces),
            known: if self.known.is_empty() { fallback.known } else { self.known },
            identical: self.identical.or(fallback.identical),
            distinct: self.distinct.or(fallback.distinct),
            all_distinct: self.all_distinct.or(fallback.all_distinct),
            nonstandard: self.nonstandard.or(fallback.nonstandard),
            without: self.without.or(fallback.without),
            except: if self.except.is_empty() { fallback.except } else { self.except },
            ask: self.ask.or(fallback.ask),
        }
    }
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
