//! A finished result, ready to be written in any format that suits it.

use std::fmt;
use std::io::{self, Write};

use super::document::{Block, Document};
use super::format::Format;
use super::message::Message;
use super::render;
#[cfg(feature = "cli")]
use super::solved::cut::Allowance;
use crate::error::{Cause, Error, IntoError, Result};
use crate::model::{Die, Status};
use crate::request::{Checked, Fitted, LoadedExplanation, Loadings, Marks, Nearest, Rolls, Solved, Totals};

/// How a command ended.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
#[non_exhaustive]
pub enum Ending {
    /// Found, correct or done.
    Done,
    /// Proved that there is none, or an answer that is not correct.
    Negative,
    /// Out of time, or cancelled.
    Unfinished,
}

impl Ending {
    pub(crate) fn of(status: Status) -> Self {
        match status {
            Status::Unique | Status::Several => Self::Done,
            Status::None => Self::Negative,
            Status::Unfinished => Self::Unfinished,
        }
    }
}

/// What each kind of result provides.
pub(crate) trait Present: Send + Sync {
    /// The result as people read it.
    fn document(&self) -> Document;

    /// What HTML and LaTeX show, where paper needs something other than a terminal does.
    fn printed(&self) -> Document {
        self.document()
    }

    /// Writes the result as JSON objects, each on a line of its own.
    fn json(&self, out: &mut dyn Write) -> io::Result<()>;

    /// The result as CSV, where that makes sense.
    fn csv(&self) -> Option<String> {
        None
    }

    /// Writes that CSV, if there is one. A long list is written as it is made, and has no [`Self::csv`].
    fn write_csv(&self, out: &mut dyn Write, has_header: bool) -> Option<io::Result<()>> {
        let csv = self.csv()?;
        Some(out.write_all(if has_header { &csv } else { csv.split_once('\n')?.1 }.as_bytes()))
    }

    /// Cuts a long list to what there is the time and the memory to write.
    #[cfg(feature = "cli")]
    fn cut(&mut self, _: &mut Allowance) {}

    /// The table as it was read, where "No solution" rests on that. CSV has no place for it.
    fn as_read(&self) -> Vec<Block> {
        Vec::new()
    }

    /// Assumptions, warnings and hints.
    fn notes(&self) -> Vec<Message> {
        Vec::new()
    }

    /// The first set of dice that it gives.
    fn first_dice(&self) -> Option<Vec<Die>> {
        None
    }

    fn ending(&self) -> Ending;
}

/// A result in words. Each kind of result makes one with `Report::from`.
pub struct Report(pub(super) Box<dyn Present>);

impl Report {
    pub(crate) fn new(result: impl Present + 'static) -> Self {
        Self(Box::new(result))
    }

    pub(crate) fn document(&self) -> Document {
        self.0.document()
    }

    /// The result in this format.
    ///
    /// # Errors
    /// If the format does not suit this kind of result, as CSV does not suit a proof.
    pub fn render(&self, format: Format) -> Result<String> {
        let mut bytes = Vec::new();
        self.write(format, &mut bytes)?.map_err(Error::foreign)?;
        String::from_utf8(bytes).map_err(Error::foreign)
    }

    /// The same, but JSON and CSV are written as they are made, since a list of solutions can be very long.
    pub(crate) fn write(&self, format: Format, out: &mut dyn Write) -> Result<io::Result<()>> {
        let document = match format {
            Format::Json => return Ok(self.0.json(out)),
            Format::Csv => return self.0.write_csv(out, true).ok_or_else(|| Cause::NoCsv.error()),
            Format::Html | Format::Latex => self.0.printed(),
            Format::Text | Format::Markdown => self.document(),
        };
        Ok(out.write_all(render::document(&document, format).as_bytes()))
    }

    /// The report, with any long list cut to what can be written in this format before the budget ends.
    #[cfg(feature = "cli")]
    pub(crate) fn cut(mut self, format: Format, budget: &crate::budget::Budget) -> Self {
        self.0.cut(&mut Allowance::new(format, budget.time_left()));
        self
    }

    /// The text that goes beside its CSV, if there is any.
    #[cfg(feature = "cli")]
    pub(crate) fn beside_csv(&self) -> Option<String> {
        let blocks = Some(self.0.as_read()).filter(|blocks| !blocks.is_empty())?;
        Some(render::document(&Document { title: String::new(), blocks }, Format::Text))
    }

    /// What was assumed, with any warnings and hints, one line each. The command prints these on
    /// standard error.
    pub fn notes(&self) -> Vec<String> {
        self.messages().iter().map(Message::to_string).collect()
    }

    /// The same notes, with their tones and the options that they name as data.
    pub fn messages(&self) -> Vec<Message> {
        self.0.notes()
    }

    /// How the command ended, which decides its exit code.
    pub fn ending(&self) -> Ending {
        self.0.ending()
    }
}

macro_rules! reports {
    ($($result:ty),*) => {$(
        impl From<$result> for Report {
            fn from(result: $result) -> Self {
                Self::new(result)
            }
        }
    )*};
}
reports!(Solved, Nearest, Loadings, LoadedExplanation, Totals, Checked, Marks, Fitted, Rolls);

/// Several results as one: a single document, or CSV with a single header.
#[cfg(feature = "cli")]
impl Present for Vec<Report> {
    fn document(&self) -> Document {
        let documents: Vec<Document> = self.iter().map(Report::document).collect();
        let title = documents.first().map(|first| first.title.clone()).unwrap_or_default();
        Document { title, blocks: documents.into_iter().flat_map(|document| document.blocks).collect() }
    }

    fn json(&self, out: &mut dyn Write) -> io::Result<()> {
        self.iter().try_for_each(|report| report.0.json(out))
    }

    fn write_csv(&self, out: &mut dyn Write, has_header: bool) -> Option<io::Result<()>> {
        self.iter().enumerate().map(|(place, report)| report.0.write_csv(out, has_header && place == 0)).collect()
    }

    fn cut(&mut self, allowance: &mut Allowance) {
        self.iter_mut().for_each(|report| report.0.cut(allowance));
    }

    fn as_read(&self) -> Vec<Block> {
        self.iter().flat_map(|report| report.0.as_read()).collect()
    }

    fn notes(&self) -> Vec<Message> {
        self.iter().flat_map(Report::messages).collect()
    }

    fn ending(&self) -> Ending {
        self.iter().map(Report::ending).max().unwrap_or(Ending::Done)
    }
}

impl fmt::Debug for Report {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Report").field("ending", &self.ending()).finish_non_exhaustive()
    }
}
