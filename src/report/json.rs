//! The JSON conventions that all commands share.

use std::io::{self, Write};

use num_bigint::{BigInt, BigUint};
use num_rational::BigRational;
use serde::Serialize;
use serde::ser::SerializeSeq;
use serde_json::ser::{Formatter, Serializer};
use serde_json::{Value, json};

use super::words::is_unprintable;
use crate::model::{self, Cell, Outcome, Puzzle, Rule, Rules, Sides, Solution, Status, Table};

/// Writes one object on one line.
pub(crate) fn write_line(out: &mut dyn Write, object: &impl Serialize) -> io::Result<()> {
    write_lines(out, [object])
}

pub(crate) fn write_lines(out: &mut dyn Write, objects: impl IntoIterator<Item: Serialize>) -> io::Result<()> {
    // The concrete buffer saves a dynamic call for every face.
    let mut out = io::BufWriter::with_capacity(1 << 16, out);
    for object in objects {
        object.serialize(&mut Serializer::with_formatter(&mut out, Printable))?;
        out.write_all(b"\n")?;
    }
    out.flush()
}

/// Escapes the unprintable characters that JSON would allow, so a program gets them and a terminal does not.
struct Printable;

impl Formatter for Printable {
    fn write_string_fragment<W: ?Sized + Write>(&mut self, out: &mut W, mut text: &str) -> io::Result<()> {
        while let Some((at, letter)) = text.char_indices().find(|found| is_unprintable(found.1)) {
            write!(out, "{}\\u{:04x}", &text[..at], u32::from(letter))?;
            text = &text[at + letter.len_utf8()..];
        }
        out.write_all(text.as_bytes())
    }
}

/// A number, or past 2^53, where JavaScript would round it, a decimal string.
pub(crate) fn integer(number: &BigUint) -> Value {
    match u64::try_from(number) {
        Ok(small) if small <= 1 << 53 => small.into(),
        _ => number.to_string().into(),
    }
}

/// As [`integer`], with a sign.
pub(crate) fn signed(number: &BigInt) -> Value {
    match i64::try_from(number) {
        Ok(small) if small.unsigned_abs() <= 1 << 53 => small.into(),
        _ => number.to_string().into(),
    }
}

/// An exact cell as an integer, and a range as it is typed: `"2..5"`, `"?"`.
pub(crate) fn cell(cell: &Cell) -> Value {
    cell.exact().map_or_else(|| cell.to_string().into(), integer)
}

pub(crate) fn table(table: &Table) -> Value {
    rows(table.rows())
}

/// The bounds that a cumulative table with gaps puts on the ways up to each total, if it puts any.
pub(crate) fn running_sums(table: &Table) -> Option<Value> {
    (!table.running_sums().is_empty()).then(|| rows(table.running_sums()))
}

fn rows(rows: &[(i64, Cell)]) -> Value {
    rows.iter().map(|(total, ways)| json!({"total": total, "ways": cell(ways)})).collect()
}

/// The rules, and whether a total with no row may have ways, which a table's rows cannot show.
pub(crate) fn rules(puzzle: &Puzzle) -> Value {
    let entry = |(rule, value): (Rule, model::Value)| (rule.key(), rule_value(value));
    let rules = puzzle.rules.as_given().values(Rule::ALL.iter().copied()).into_iter().map(entry);
    let missing = if puzzle.table.is_open() { "unknown" } else { "zero" };
    let mut rules = Value::Object(rules.chain([("missing".to_owned(), missing.into())]).collect());
    if !puzzle.rules.seats.is_empty() {
        let of_a_die =
            |seat: &model::Seat| json!({"sides": sides(seat.sides), "min": seat.faces.min, "max": seat.faces.max});
        rules["each_die"] = puzzle.rules.seats.iter().map(of_a_die).collect();
    }
    rules
}

/// A set of dice as `{"dice": …}`, or a pack as `{"cards": …}`.
#[derive(Serialize)]
#[serde(rename_all = "lowercase")]
pub(crate) enum SetJson<'a> {
    Dice(&'a [model::Die]),
    Cards(&'a model::Die),
}

pub(crate) fn solution<'a>(set: &'a Solution, rules: &Rules) -> SetJson<'a> {
    match set.dice() {
        [pack] if rules.is_pack() => SetJson::Cards(pack),
        dice => SetJson::Dice(dice),
    }
}

/// The solutions of an outcome, each unpacked only as it is written.
pub(crate) struct Listed<'a>(pub &'a Outcome, pub &'a Rules);

impl Serialize for Listed<'_> {
    fn serialize<S: serde::Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let mut list = serializer.serialize_seq(None)?;
        self.0.each_solution().try_for_each(|set| list.serialize_element(&solution(&set, self.1)))?;
        list.end()
    }
}

/// A whole number as [`signed`], and any other as a string in lowest terms.
pub(crate) fn rational(number: &BigRational) -> Value {
    if number.is_integer() { signed(number.numer()) } else { number.to_string().into() }
}

fn sides(sides: Sides) -> Value {
    sides.exactly().map_or_else(|| sides.to_string().into(), Value::from)
}

fn rule_value(value: model::Value) -> Value {
    match value {
        model::Value::Count(count) => count.into(),
        model::Value::Sides(each) => each.into_iter().map(sides).collect(),
        model::Value::Range(range) => json!({"min": range.min, "max": range.max}),
        model::Value::Ranges(each) => {
            rule_value(model::Value::Range(each.into_iter().reduce(model::FaceRange::spanning).unwrap_or_default()))
        }
        model::Value::Known(_) | model::Value::Clues(_) => value.texts().into(),
        model::Value::Combine(combine) => combine.name().into(),
        model::Value::Drawn(cards) => cards.into(),
        model::Value::Objective(measure) => measure.map(|measure| measure.to_string()).into(),
        model::Value::Switch(is_on) => is_on.into(),
        model::Value::Numbers(set) => {
            set.numbers().map(Value::from).chain(set.endless_parts().map(Value::from)).collect()
        }
        model::Value::Sets(sets) => json!(sets),
        model::Value::Ask(ask) => ask.name().into(),
    }
}

/// The word for a status, as JSON has it.
pub(crate) fn status(status: Status) -> String {
    json!(status).as_str().unwrap_or_default().to_owned()
}
