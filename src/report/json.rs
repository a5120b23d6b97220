//! The JSON conventions that all commands share.

use std::io::{self, Write};

use num_bigint::BigUint;
use serde::Serialize;
use serde_json::{Value, json};

use crate::model::{Cell, Rules, Sides, Table};

/// Writes one object on one line.
pub(crate) fn write_line(out: &mut dyn Write, object: &impl Serialize) -> io::Result<()> {
    // The concrete buffer saves a dynamic call for every face.
    let mut out = io::BufWriter::with_capacity(1 << 16, out);
    serde_json::to_writer(&mut out, object)?;
    out.write_all(b"\n")?;
    out.flush()
}

/// A number, or past 2^53, where JavaScript would round it, a decimal string.
pub(crate) fn integer(number: &BigUint) -> Value {
    match u64::try_from(number) {
        Ok(small) if small <= 1 << 53 => small.into(),
        _ => number.to_string().into(),
    }
}

/// An exact cell as an integer, and a range as it is typed: `"2..5"`, `"?"`.
pub(crate) fn cell(cell: &Cell) -> Value {
    cell.exact().map_or_else(|| cell.to_string().into(), integer)
}

pub(crate) fn table(table: &Table) -> Value {
    table.rows().iter().map(|(total, ways)| json!({"total": total, "ways": cell(ways)})).collect()
}

pub(crate) fn rules(rules: &Rules) -> Value {
    let sides = rules.sides.iter().map(|sides| match sides {
        Sides::Exactly(sides) => json!(sides),
        Sides::Any => json!("any"),
    });
    json!({
        "dice": rules.dice(),
        "sides": sides.collect::<Value>(),
        "faces": {"min": rules.faces.min, "max": rules.faces.max},
        "known": rules.known.iter().map(ToString::to_string).collect::<Value>(),
        "identical": rules.identical,
        "distinct": rules.distinct,
        "all_distinct": rules.all_distinct,
        "without": rules.without,
        "nonstandard": rules.nonstandard,
        "except": rules.except,
    })
}
