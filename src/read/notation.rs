//! Dice notation: `2d6`, `d4+d12`, `3d6+2`, `d{1:4,2,3}`, `1,2,2,3 + 1,3,3,5`.

use super::scanner::Scanner;
use crate::error::{Error, Result};
use crate::model::{Die, Known, limits};

const EXAMPLES: &str = "write dice such as 2d6, d4+d12, 3d6+2, d{1,2,2,3} or 1,2,2,3 + 1,3,3,5";

/// Dice that are thrown together, and a number that is added to their total.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Notation {
    /// In the order written. There is at least one.
    pub dice: Vec<Die>,
    pub modifier: i64,
}

enum Term {
    Dice(usize, Die),
    Number(i64),
}

/// Reads a sum of dice and numbers. A die that is subtracted has its faces negated.
pub(crate) fn dice(text: &str) -> Result<Notation> {
    let mut scanner = Scanner::new(text);
    let mut notation = Notation { dice: Vec::new(), modifier: 0 };
    scanner.eat("output");
    let mut subtract = scanner.eat_minus_before_die();
    loop {
        let start = scanner.mark();
        let term = term(&mut scanner)?;
        notation.add(term, subtract).map_err(|error| scanner.since(start, error))?;
        subtract = scanner.eat_minus();
        if !subtract && !scanner.eat("+") {
            break;
        }
    }
    scanner.finish("`+`", EXAMPLES)?;
    if notation.dice.is_empty() {
        return Err(scanner.since(0, Error::new("there is a number here but no dice", EXAMPLES)));
    }
    Ok(notation)
}

impl Notation {
    fn add(&mut self, term: Term, subtract: bool) -> Result<()> {
        match term {
            Term::Number(number) => self.modifier += if subtract { -number } else { number },
            Term::Dice(count, _) if self.dice.len() + count > limits::DICE => return Err(too_many_dice()),
            Term::Dice(count, die) => {
                let die = if subtract { Die::from_counts(die.counts().map(|(face, n)| (-face, n)))? } else { die };
                self.dice.extend(std::iter::repeat_n(die, count));
            }
        }
        if self.modifier.abs() > limits::NUMBER {
            return Err(Error::new("the numbers added are past the limit of ±1,000,000,000", "use smaller numbers"));
        }
        // Each further number on a die makes at least one further total.
        if self.dice.iter().map(|die| die.shape().len() - 1).sum::<usize>() >= limits::SPAN {
            return Err(Error::new("these dice span more than the limit of 100,000 totals", "use smaller dice"));
        }
        Ok(())
    }
}

pub(super) fn too_many_dice() -> Error {
    Error::new("there are more dice than the limit of 100", "use fewer dice")
}

pub(super) fn too_many_sides() -> Error {
    Error::new("a die has more sides than the limit of 100,000", "use a smaller die")
}

fn term(scanner: &mut Scanner) -> Result<Term> {
    let start = scanner.mark();
    if scanner.at_die() {
        let count = scanner.count().unwrap_or(1);
        if count == 0 {
            return Err(scanner.since(start, Error::new("there are 0 dice here", "throw at least one")));
        }
        if count > limits::DICE as u64 {
            return Err(scanner.since(start, too_many_dice()));
        }
        return Ok(Term::Dice(count as usize, whole(after_d(scanner)?, scanner, start)?));
    }
    let bracketed = scanner.at_bracket();
    let faces = faces(scanner)?;
    if !bracketed && faces.is_lone_number {
        return Ok(Term::Number(faces.given[0].0));
    }
    if !bracketed && scanner.touches_minus() {
        return Err(scanner.here(Error::new(
            "this `-` could make a range or a subtraction",
            "write a range as 1..6, or put spaces around the `-`",
        )));
    }
    Ok(Term::Dice(1, whole(faces, scanner, start)?))
}

fn whole(faces: Faces, scanner: &Scanner, start: usize) -> Result<Die> {
    if faces.unknown > 0 {
        return Err(scanner.since(start, Error::new("a face is unknown", "give every face; `?` is for --known")));
    }
    Die::from_counts(faces.given).map_err(|error| scanner.since(start, error))
}

/// One die, of which any face may be `?`.
pub(super) fn known(text: &str) -> Result<Known> {
    let mut scanner = Scanner::new(text);
    let faces = if scanner.at_letter_d() { after_d(&mut scanner)? } else { faces(&mut scanner)? };
    scanner.finish("a comma", "give one die, such as 1,2,3,4,5,6 or 7,?; repeat --known for another die")?;
    let given = (!faces.given.is_empty()).then(|| Die::from_counts(faces.given)).transpose()?;
    Ok(Known { faces: given, unknown: faces.unknown })
}

/// A list of numbers and ranges, such as `4,9,16..20`.
pub(super) fn numbers(text: &str) -> Result<Vec<i64>> {
    const FIX: &str = "list whole numbers, such as 4,9,16";
    let mut scanner = Scanner::new(text);
    let faces = faces(&mut scanner).map_err(|error| scanner.since(0, Error::new(error.cause(), FIX)))?;
    scanner.finish("a comma", FIX)?;
    if faces.unknown > 0 {
        return Err(Error::new("`?` is not a number", FIX));
    }
    Ok(faces.given.into_iter().map(|(face, _)| face).collect())
}

#[derive(Default)]
struct Faces {
    given: Vec<(i64, u32)>,
    unknown: u32,
    sides: u64,
    /// Whether one plain number was written, and nothing more.
    is_lone_number: bool,
}

impl Faces {
    /// Adds each number from `low` to `high`, or else an unknown face, `copies` times.
    fn add(&mut self, numbers: Option<(i64, i64)>, copies: u64) -> Result<()> {
        let length = numbers.map_or(1, |(low, high)| high.abs_diff(low) + 1);
        self.sides = self.sides.saturating_add(length.saturating_mul(copies));
        if self.sides > u64::from(limits::SIDES) {
            return Err(too_many_sides());
        }
        match numbers {
            Some(_) if copies == 0 => {}
            Some((low, high)) => self.given.extend((low..=high).map(|face| (face, copies as u32))),
            None => self.unknown += copies as u32,
        }
        Ok(())
    }
}

/// The `d` of a die and what follows it.
fn after_d(scanner: &mut Scanner) -> Result<Faces> {
    let start = scanner.mark();
    scanner.eat("d");
    if scanner.at_bracket() {
        return faces(scanner);
    }
    let numbers = if scanner.eat("%") {
        (1, 100)
    } else if scanner.eat("f") {
        (-1, 1)
    } else {
        match scanner.count() {
            Some(0) => return Err(scanner.since(start, Error::new("a die has no sides", "give it at least one"))),
            Some(sides) => (1, sides.min(limits::NUMBER as u64) as i64),
            None => return Err(scanner.expected("the sides or the faces after `d`", EXAMPLES)),
        }
    };
    let mut faces = Faces::default();
    faces.add(Some(numbers), 1).map_err(|error| scanner.since(start, error))?;
    Ok(faces)
}

/// A list of faces, in brackets or bare, separated by commas or spaces.
fn faces(scanner: &mut Scanner) -> Result<Faces> {
    let start = scanner.mark();
    let closer = scanner.eat_bracket();
    let mut faces = Faces::default();
    faces.is_lone_number = item(scanner, &mut faces)?;
    let mut spaced = faces.given.first().is_some_and(|&(face, _)| face < 0);
    loop {
        if scanner.eat(",") || scanner.eat(";") {
            spaced = false;
        } else if scanner.at_spaced_face(spaced || closer.is_some()) {
            spaced = true;
        } else {
            break;
        }
        item(scanner, &mut faces)?;
        faces.is_lone_number = false;
    }
    if let Some(closer) = closer.filter(|closer| !scanner.eat(closer)) {
        return Err(scanner.expected(&format!("a comma or `{closer}`"), "list faces as in d{1,2,2,3} or d{1..6}"));
    }
    if faces.sides == 0 {
        return Err(scanner.since(start, Error::new("a die has no faces", "give each die at least one face")));
    }
    Ok(faces)
}

/// Adds `4`, `1..6`, `?` or any of them with `:COPIES`, and says whether it was a plain number.
fn item(scanner: &mut Scanner, faces: &mut Faces) -> Result<bool> {
    let start = scanner.mark();
    let face = |scanner: &mut Scanner| scanner.number()?.ok_or_else(|| scanner.expected("a whole number", EXAMPLES));
    let low = if scanner.eat("?") { None } else { Some(face(scanner)?) };
    let high = if low.is_some() && scanner.eat_dots() { Some(face(scanner)?) } else { None };
    if low > high && high.is_some() {
        return Err(scanner.since(start, Error::new("this range runs backwards", "put the lower number first")));
    }
    let copies = match scanner.eat(":") {
        true => Some(scanner.count().ok_or_else(|| scanner.expected("a count after `:`", "write four 1s as 1:4"))?),
        false => None,
    };
    let numbers = low.map(|low| (low, high.unwrap_or(low)));
    faces.add(numbers, copies.unwrap_or(1)).map_err(|error| scanner.since(start, error))?;
    Ok(low.is_some() && high.is_none() && copies.is_none())
}
