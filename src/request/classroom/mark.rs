//! The `mark` request.

use crate::budget::Budget;
use crate::classroom::key::{self, KeyRow};
use crate::classroom::marking::{self, Named, Question, Resubmissions};
use crate::error::{Error, Place, Result};
use crate::model::Puzzle;
use crate::read::grid;
use crate::report::Report;
use crate::report::classroom::marked::Marked;
use crate::request::{Options, Source};

/// How to read a file of responses. A column is given by its heading, or by its number or letter; one
/// that is not given is found if that is obvious.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct MarkOptions {
    /// The columns that make up each person's name.
    pub name_columns: Vec<String>,
    /// The columns that make up each answer, in order.
    pub answer_columns: Vec<String>,
    /// The column of sheet codes, for [`mark_with_key`].
    pub sheet_column: Option<String>,
    /// Which of one person's responses counts.
    pub resubmissions: Resubmissions,
}

/// Marks a class's responses to one puzzle. `responses` is the name of a CSV file or workbook, for
/// messages, and its bytes.
///
/// As text the report is a summary, as CSV and JSON a row for each person, and as HTML and LaTeX slips
/// to hand back.
///
/// # Errors
/// If the file cannot be read, or it is not clear which columns to use.
pub fn mark(responses: (&str, &[u8]), puzzle: &Puzzle, options: &MarkOptions, budget: &Budget) -> Result<Report> {
    if options.sheet_column.is_some() {
        return Err(Error::new("sheet codes mean nothing without a key", "give --key, or leave out --sheet-column"));
    }
    marked(responses, vec![Question { puzzle: puzzle.clone(), code: None, name: String::new() }], options, budget)
}

/// As [`mark`], matching each person to their own sheet of a class set. `key` is the name and the bytes of
/// the set's `key.csv`. Any rule in `rules` overrides that of every sheet.
///
/// # Errors
/// As [`mark`], and if the key is damaged or from a later release.
pub fn mark_with_key(
    responses: (&str, &[u8]),
    key: (&str, &[u8]),
    rules: &Options,
    options: &MarkOptions,
    budget: &Budget,
) -> Result<Report> {
    let question = |KeyRow { line, code, name, puzzle_file }| {
        let place = || Place { source: Some(key.0.to_owned()), line: Some(line), ..Place::default() };
        let puzzle = Source::file(key.0, puzzle_file).puzzle(rules).map_err(|error| error.at(place()))?;
        Ok(Question { puzzle, code: Some(code), name })
    };
    marked(responses, key::read(key.1, key.0)?.into_iter().map(question).collect::<Result<_>>()?, options, budget)
}

fn marked(
    (name, bytes): (&str, &[u8]),
    questions: Vec<Question>,
    options: &MarkOptions,
    budget: &Budget,
) -> Result<Report> {
    let named =
        Named { name: &options.name_columns, answer: &options.answer_columns, sheet: options.sheet_column.as_deref() };
    let mended = marking::with_stray_quotes_as_text(bytes);
    let sheets = grid::sheets(mended.as_ref().map_or(bytes, String::as_bytes), name)?;
    let result = marking::mark(&sheets, &questions, &named, options.resubmissions, budget)
        .map_err(|error| error.in_source(name))?;
    Ok(Report::new(Marked { questions, result, policy: options.resubmissions }))
}
