//! Bad input, told as a place, a cause and a fix.

use std::fmt;
use std::ops::Range;

use serde::Serialize;
use unicode_width::UnicodeWidthStr;

/// The result of anything that can be given bad input.
pub type Result<T> = std::result::Result<T, Error>;

/// Where in the input a fault lies.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize)]
pub(crate) struct Place {
    /// A file, a sheet or a flag.
    pub source: Option<String>,
    /// The line or spreadsheet row, from 1.
    pub line: Option<usize>,
    /// The cell within the line, from 1.
    pub column: Option<usize>,
    /// The line as written, and the bytes of it that are at fault.
    #[serde(skip)]
    pub excerpt: Option<(String, Range<usize>)>,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
struct Fault {
    place: Place,
    cause: String,
    fix: String,
    #[serde(skip)]
    out_of_time: bool,
}

/// Bad input, or a question that undice cannot take. It prints as the place, the cause and the fix,
/// and serialises as `{"place": {"source", "line", "column"}, "cause", "fix"}`.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[serde(transparent)]
pub struct Error(Box<Fault>);

impl Error {
    /// An error with a cause and a fix, each a lower-case clause with no full stop.
    pub(crate) fn new(cause: impl Into<String>, fix: impl Into<String>) -> Self {
        Self(Box::new(Fault { place: Place::default(), cause: cause.into(), fix: fix.into(), out_of_time: false }))
    }

    /// A fault in undice itself, such as two methods that disagree.
    pub(crate) fn internal(cause: impl fmt::Display) -> Self {
        Self::new(format!("internal error: {cause}"), "please report this, with the table and the rules")
    }

    /// The budget ended before there was any result to report.
    pub(crate) fn out_of_time(doing: &str) -> Self {
        let mut error = Self::new(format!("unfinished: the time ran out while {doing}"), "allow longer with --timeout");
        error.0.out_of_time = true;
        error
    }

    /// Whether the input was sound, but the budget ended before there was any result to report.
    pub fn is_out_of_time(&self) -> bool {
        self.0.out_of_time
    }

    pub(crate) fn at(mut self, place: Place) -> Self {
        self.0.place = place;
        self
    }

    /// Names the file or flag at fault, unless one is named already.
    pub(crate) fn in_source(mut self, source: impl Into<String>) -> Self {
        self.0.place.source.get_or_insert_with(|| source.into());
        self
    }

    /// What is wrong, without the place or the fix.
    pub fn cause(&self) -> &str {
        &self.0.cause
    }
}

impl fmt::Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Fault { place, cause, fix, .. } = &*self.0;
        let parts = [
            place.source.clone(),
            place.line.map(|line| format!("line {line}")),
            place.column.map(|column| format!("column {column}")),
        ];
        let parts: Vec<String> = parts.into_iter().flatten().collect();
        if !parts.is_empty() {
            write!(f, "{}: ", printable(&parts.join(", ")))?;
        }
        write!(f, "{}", printable(cause))?;
        if let Some((line, span)) = &place.excerpt {
            write_excerpt(f, line, span)?;
        }
        write!(f, "\n  fix: {}", printable(fix))
    }
}

impl std::error::Error for Error {}

/// Shows the line, cut to the neighbourhood of the fault, with the fault underlined.
fn write_excerpt(f: &mut fmt::Formatter<'_>, line: &str, span: &Range<usize>) -> fmt::Result {
    let (Some(before), Some(fault), Some(after)) =
        (line.get(..span.start), line.get(span.clone()), line.get(span.end..))
    else {
        return Ok(());
    };
    let hidden = before.chars().count().saturating_sub(40);
    let before: String = before.chars().skip(hidden).collect();
    let before = printable(&format!("{}{before}", if hidden > 0 { "…" } else { "" }));
    let (fault, after) = (printable(&shortened(fault, 40)), printable(&shortened(after, 30)));
    let underline = "^".repeat(fault.width().max(1));
    write!(f, "\n  | {before}{fault}{after}\n  | {}{underline}", " ".repeat(before.width()))
}

/// Cuts users' text to a length that suits a message.
pub(crate) fn shortened(text: &str, most: usize) -> String {
    match text.char_indices().nth(most) {
        Some((end, _)) => format!("{}…", &text[..end]),
        None => text.to_owned(),
    }
}

/// Blanks out control characters, so that users' text cannot drive a terminal.
pub(crate) fn printable(text: &str) -> String {
    text.replace(char::is_control, " ")
}
