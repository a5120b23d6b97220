//! Bytes to tables, and text to dice and rules, with errors that point at the fault.

mod figure;
pub(crate) mod grid;
mod notation;
mod options;
mod rules;
mod scanner;
mod written;

pub(crate) use notation::{Notation, dice};
pub(crate) use options::ReadOptions;
pub(crate) use rules::{RuleOptions, range};
pub(crate) use written::{Scaled, Written};

use crate::error::{Error, Result};
use crate::model::{Cell, Table};

/// Every table in a file. There is at least one.
pub(crate) fn tables(bytes: &[u8], name: &str, options: &ReadOptions) -> Result<Vec<Written>> {
    let (mut rules, mut rows) = (RuleOptions::default(), Vec::new());
    for line in String::from_utf8_lossy(bytes).lines().filter(|line| !line.is_empty() && *line != "total,ways") {
        let bad = || Error::new(format!("cannot read `{line}`"), "write total,ways").in_source(name);
        if let Some((rule, value)) = line.strip_prefix('#').and_then(|line| line.split_once(':')) {
            if rule.trim() != "note" {
                rules.set(rule.trim(), value)?;
            }
            continue;
        }
        let (total, ways) = line.split_once(',').ok_or_else(bad)?;
        let cell = match ways.split_once("..") {
            _ if ways == "?" => Cell::unknown(),
            Some((min, max)) => Cell { min: min.parse().map_err(|_| bad())?, max: max.parse().ok() },
            None => Cell::exactly(ways.parse::<num_bigint::BigUint>().map_err(|_| bad())?),
        };
        rows.push((total.parse().map_err(|_| bad())?, cell));
    }
    let table = Table::from_cells(rows, options.missing == Some(options::Missing::Unknown))?;
    Ok(vec![Written { name: name.to_owned(), rules, table, relative: options.relative }])
}
