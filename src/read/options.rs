//! The options that settle a table that reads two ways.

use itertools::Itertools;

use crate::error::{Error, IntoError, Result, shortened};

/// What an empty cell means.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Missing {
    Zero,
    /// Any number of ways, as have the totals with no row.
    Unknown,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Layout {
    /// A row for each total.
    Down,
    /// A column for each total.
    Sideways,
    /// Every number is one total, written once for each of its ways.
    List,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Cumulative {
    No,
    /// In whichever direction the figures run.
    Yes,
    AtLeast,
    AtMost,
}

/// The mark between the whole part of a number and its decimals.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Decimal {
    Point,
    Comma,
}

impl Decimal {
    pub(super) fn other(self) -> Self {
        match self {
            Self::Point => Self::Comma,
            Self::Comma => Self::Point,
        }
    }
}

/// How to read a table. Whatever is not given is told from the table, or else asked for.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(crate) struct ReadOptions {
    pub missing: Option<Missing>,
    /// Whether counts are only proportions.
    pub relative: bool,
    /// The heading or the number of the column of ways.
    pub column: Option<String>,
    /// The heading or the number of the column of totals.
    pub total_column: Option<String>,
    pub layout: Option<Layout>,
    pub cumulative: Option<Cumulative>,
    pub decimal: Option<Decimal>,
    /// The name or the number of the one table to take from a file of several.
    pub pick: Option<String>,
}

impl ReadOptions {
    pub(crate) const NAMES: [&str; 8] =
        ["missing", "relative", "column", "total-column", "layout", "cumulative", "decimal", "pick"];

    /// Sets the option that has this flag's name.
    pub(crate) fn set(&mut self, name: &str, value: &str) -> Result<()> {
        self.set_trimmed(name, value.trim()).map_err(|error| error.in_option(name))
    }

    fn set_trimmed(&mut self, name: &str, value: &str) -> Result<()> {
        use Cumulative::{AtLeast, AtMost, No, Yes};
        use Layout::{Down, List, Sideways};
        match name {
            "missing" => {
                self.missing = Some(choice(value, &[("zero 0", Missing::Zero), ("unknown ?", Missing::Unknown)])?)
            }
            "relative" => self.relative = yes_or_no(value)?,
            "column" => self.column = Some(label(value)?),
            "total-column" => self.total_column = Some(label(value)?),
            "layout" => {
                let layouts = [("down vertical", Down), ("sideways across horizontal", Sideways), ("list", List)];
                self.layout = Some(choice(value, &layouts)?);
            }
            "cumulative" => {
                let kinds =
                    [("at-least >=", AtLeast), ("at-most <=", AtMost), ("yes true", Yes), ("no false none", No)];
                self.cumulative = Some(choice(value, &kinds)?);
            }
            "decimal" => {
                self.decimal = Some(choice(value, &[("point . dot", Decimal::Point), ("comma ,", Decimal::Comma)])?);
            }
            "pick" => self.pick = Some(label(value)?),
            _ => return Err(Error::new("there is no such option", format!("use one of {}", Self::NAMES.join(", ")))),
        }
        Ok(())
    }

    /// These options, with any that is not given taken from `fallback`.
    pub(super) fn or(self, fallback: Self) -> Self {
        Self {
            missing: self.missing.or(fallback.missing),
            relative: self.relative || fallback.relative,
            column: self.column.or(fallback.column),
            total_column: self.total_column.or(fallback.total_column),
            layout: self.layout.or(fallback.layout),
            cumulative: self.cumulative.or(fallback.cumulative),
            decimal: self.decimal.or(fallback.decimal),
            pick: self.pick,
        }
    }
}

fn label(value: &str) -> Result<String> {
    if value.is_empty() { Err(Error::new("the value is empty", "give a name or a number")) } else { Ok(value.into()) }
}

pub(super) fn yes_or_no(value: &str) -> Result<bool> {
    choice(value, &[("yes true y on 1", true), ("no false n off 0", false)])
}

/// One of a few meanings, each with its name and then any synonyms, separated by spaces.
pub(super) fn choice<T: Copy>(value: &str, meanings: &[(&str, T)]) -> Result<T> {
    let word = value.to_lowercase().replace([' ', '_'], "-");
    let found = meanings.iter().find(|(names, _)| names.split(' ').contains(&word.as_str()));
    found.map(|&(_, meaning)| meaning).ok_or_else(|| {
        let names = meanings.iter().filter_map(|(names, _)| names.split(' ').next()).join(", ");
        Error::new(format!("`{}` is not one of the choices", shortened(value, 40)), format!("use one of {names}"))
    })
}
