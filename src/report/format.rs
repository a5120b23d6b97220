//! The formats that a report is written in.

use std::str::FromStr;

use crate::error::{Cause, Error, IntoError, Result, Vocabulary};

/// A way of writing a [`Report`](crate::Report).
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Format {
    /// Plain text for a terminal
    #[default]
    Text,
    /// One JSON object to a line
    Json,
    /// Rows for a spreadsheet
    Csv,
    /// Markdown, with TeX for formulas
    Markdown,
    /// A document for pdflatex
    Latex,
    /// One self-contained web page
    Html,
}

impl Format {
    pub(crate) const ALL: [Self; 6] = [Self::Text, Self::Json, Self::Csv, Self::Markdown, Self::Latex, Self::Html];

    pub(crate) fn name(self) -> &'static str {
        match self {
            Self::Text => "text",
            Self::Json => "json",
            Self::Csv => "csv",
            Self::Markdown => "markdown",
            Self::Latex => "latex",
            Self::Html => "html",
        }
    }
}

impl FromStr for Format {
    type Err = Error;

    fn from_str(name: &str) -> Result<Self> {
        let found = Self::ALL.into_iter().find(|format| format.name() == name);
        found.ok_or_else(|| Cause::UnknownName(Vocabulary::Format, name.to_owned()).error())
    }
}
