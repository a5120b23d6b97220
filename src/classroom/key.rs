//! The key of a class set: which puzzle is on each sheet.
//!
//! Every later release must read every version of this format, which docs/reference/generate.md describes. It is
//! made to survive a spreadsheet: each row stands alone, columns are found by heading, and the cells that
//! matter start with a letter and hold no line break.

use std::collections::HashSet;

use itertools::Itertools;

use super::{apostrophe, code};
use crate::error::{IntoError, MarkFault, Result};
use crate::model::{Rule, Rules, Sides, Table};
use crate::read::cells::{self, Row};

const LATEST_VERSION: u32 = 2;
/// The rules of version 1.
const FIRST_RULES: [Rule; 10] = {
    use Rule::*;
    [Dice, Sides, Faces, Known, Identical, Distinct, AllDistinct, Without, Nonstandard, Except]
};
/// Marking reads the first two, `rules` and `table`. The others are for the teacher.
pub(crate) const HEADINGS: [&str; 9] =
    [crate::read::KEY_HEADING, "sheet", "name", "kind", "level", "rules", "table", "answer", "seed"];
const TABLE_START: &str = "ways";

/// One row of a key.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct KeyRow {
    pub line: usize,
    pub code: String,
    pub name: String,
    /// The puzzle as a file with rule lines.
    pub puzzle_file: String,
}

/// The earliest version that can hold these rules, so that an older release reads every row that it would mark rightly.
pub(crate) fn version(rules: &Rules) -> u32 {
    let has_a_range = rules.sides_as_typed().iter().any(|sides| matches!(sides, Sides::Between(..)));
    if has_a_range || rules.first_outside(&FIRST_RULES).is_some() { 2 } else { 1 }
}

/// `dice=2 sides=6 faces=1..6 clue=P(7)=2P(2) ask=one`.
pub(crate) fn rules_cell(lines: &[(&str, String)]) -> String {
    lines.iter().map(|(name, value)| format!("{name}={}", value.split_whitespace().format(""))).join(" ")
}

/// `ways 2=0 3=2 4=?`.
pub(crate) fn table_cell(table: &Table) -> String {
    format!("{TABLE_START} {}", table.rows().iter().map(|(total, ways)| format!("{total}={ways}")).join(" "))
}

/// The rows, and the code page that they were taken to be in if it is not Unicode.
pub(crate) fn read(bytes: &[u8], name: &str) -> Result<(Vec<KeyRow>, Option<&'static str>)> {
    let sheets = cells::sheets(bytes, name)?;
    let is_header = |row: &Row| column(*row, HEADINGS[0]).is_some();
    let found = sheets.iter().find_map(|sheet| Some((sheet, sheet.rows().find(is_header)?)));
    let Some((sheet, header)) = found else {
        return Err(MarkFault::NotAKey.in_source(name));
    };
    let mut codes = HashSet::new();
    let mut rows = Vec::new();
    for row in sheet.rows().filter(|row| !is_header(row)) {
        let Some(entry) = read_row(header, row)? else { continue };
        if !codes.insert(entry.code.clone()) {
            return Err(MarkFault::RepeatedSheet(entry.code).at(row.place(column(header, "sheet").unwrap_or_default())));
        }
        rows.push(entry);
    }
    if rows.is_empty() {
        return Err(MarkFault::EmptyKey.in_source(name));
    }
    Ok((rows, sheet.code_page))
}

fn column(header: Row, heading: &str) -> Option<usize> {
    header.cells().position(|cell| cell.eq_ignore_ascii_case(heading))
}

/// Nothing for a row that the teacher added, such as a title.
fn read_row(header: Row, row: Row) -> Result<Option<KeyRow>> {
    let needed =
        |heading| column(header, heading).ok_or_else(|| MarkFault::KeyLacksColumn(heading).at(header.place(0)));
    let [version, sheet, rules, table] = [needed(HEADINGS[0])?, needed("sheet")?, needed("rules")?, needed("table")?];
    let damaged = |column: usize| MarkFault::KeyCellDamaged(header.cell(column).to_owned()).at(row.place(column));
    if row.cell(rules).is_empty() && row.cell(table).is_empty() && !code::is_sound(row.cell(sheet)) {
        return Ok(None);
    }
    // A spreadsheet may have given the number some decimals.
    let whole_part = row.cell(version).split(['.', ',']).next().unwrap_or_default();
    if !(1..=LATEST_VERSION).contains(&whole_part.parse::<u32>().map_err(|_| damaged(version))?) {
        return Err(
            MarkFault::KeyVersion { found: whole_part.to_owned(), known: LATEST_VERSION }.at(row.place(version))
        );
    }
    let code = Some(code::tidied(row.cell(sheet))).filter(|code| code::is_sound(code)).ok_or_else(|| damaged(sheet))?;
    let lines = pairs(row.cell(rules), |name, value| format!("# {name}: {value}\n"));
    let cells = row
        .cell(table)
        .strip_prefix(TABLE_START)
        .and_then(|cells| pairs(cells, |total, ways| format!("{total},{ways}\n")));
    Ok(Some(KeyRow {
        line: row.line(),
        code,
        name: apostrophe::removed(column(header, "name").map_or("", |name| row.cell(name))),
        puzzle_file: format!(
            "{}total,ways\n{}",
            lines.ok_or_else(|| damaged(rules))?,
            cells.ok_or_else(|| damaged(table))?
        ),
    }))
}

/// Rewrites each `a=b` of a cell. There is nothing if the cell holds anything else, or is empty.
fn pairs(cell: &str, line: fn(&str, &str) -> String) -> Option<String> {
    let lines: Option<String> =
        cell.split_whitespace().map(|pair| pair.split_once('=').map(|(a, b)| line(a, b))).collect();
    lines.filter(|lines| !lines.is_empty())
}
