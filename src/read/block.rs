//! The part of a sheet that holds one table, seen the same way whether it runs down or sideways.
//!
//! A *record* holds one total with its figures, and a *field* holds one kind of figure for every total.
//! Down the page, records are rows and fields are columns. Sideways, they are the other way about.

use std::ops::Range;

use itertools::Itertools;

use super::figure::{Kind, ends_in_figure};
use super::grid::{Row, Sheet};
use super::heading::{Heading, is_anydice_title};
use crate::error::{Error, IntoError, Result, shortened};

const MOST_FIELDS: usize = 100;

/// One cell of a sheet.
#[derive(Clone, Copy, Debug)]
pub(super) struct Spot<'a> {
    pub row: Row<'a>,
    pub column: usize,
}

impl<'a> Spot<'a> {
    /// The first cell of a row that is not empty.
    pub(super) fn leading(row: Row<'a>) -> Self {
        Self { row, column: row.leading().0 }
    }

    pub(super) fn text(self) -> &'a str {
        self.row.cell(self.column)
    }

    pub(super) fn kind(self) -> Kind {
        self.row.kind(self.column)
    }

    /// The text, cut short and quoted for a message.
    pub(super) fn quoted(self) -> String {
        quoted(self.text())
    }

    pub(super) fn error(self, cause: impl Into<String>, fix: impl Into<String>) -> Error {
        Error::new(cause, fix).at(self.row.place(self.column))
    }

    pub(super) fn joined_label(self) -> Error {
        let cause = format!("{} reads two ways: as a label, or as a label and a figure", self.quoted());
        self.error(cause, "put the label in a cell of its own, and end it with a word")
    }
}

pub(super) fn quoted(text: &str) -> String {
    format!("`{}`", shortened(text, 30))
}

#[derive(Clone, Debug)]
pub(super) struct Field {
    /// The column of the sheet, or sideways the index of the row.
    pub at: usize,
    /// What `--column` calls it, from 1.
    pub number: usize,
    pub heading: Heading,
}

#[derive(Debug)]
pub(super) struct Block<'a> {
    pub sheet: &'a Sheet,
    pub sideways: bool,
    /// The indexes of the rows, or sideways the columns.
    pub records: Range<usize>,
    /// Those with a figure, or with a heading that promises some.
    pub fields: Vec<Field>,
    pub title: Option<&'a str>,
}

impl<'a> Block<'a> {
    /// Rows of a sheet, with a heading for each column that has one.
    pub(super) fn down(sheet: &'a Sheet, records: Range<usize>, headings: &[String]) -> Result<Self> {
        let mut used = Vec::new();
        for kinds in records.clone().map(|index| sheet.row(index).kinds()) {
            used.resize(used.len().max(kinds.len()), false);
            kinds.iter().positions(|kind| kind.is_figure()).for_each(|column| used[column] = true);
        }
        let heading = |column: usize| headings.get(column).map(|text| Heading::new(text)).unwrap_or_default();
        let fields = (0..used.len().max(headings.len())).map(|at| Field { at, number: at + 1, heading: heading(at) });
        let fields = fields.filter(|field| used.get(field.at) == Some(&true) || field.heading.names_ways());
        let cells = records.clone().map(|index| sheet.row(index).kinds().len()).sum();
        Self { sheet, sideways: false, records, fields: fields.take(MOST_FIELDS + 1).collect(), title: None }
            .sized(cells)
    }

    /// Some rows of a sheet, each with any heading at its left. There is at least one row.
    pub(super) fn sideways(sheet: &'a Sheet, rows: &[usize]) -> Result<Self> {
        let kinds = || rows.iter().map(|&index| sheet.row(index).kinds());
        let start = kinds().filter_map(|kinds| kinds.iter().position(|kind| kind.is_figure())).min().unwrap_or(0);
        // A word between a label and the first figure is a total or a count that was mistyped.
        let labels = rows.iter().map(|&index| sheet.row(index).leading().0 + 1).max().unwrap_or(0);
        let is_filled = |column| rows.iter().all(|&index| sheet.row(index).kind(column) != Kind::Empty);
        let start = (labels..start).find(|&column| is_filled(column)).unwrap_or(start);
        let field = |(number, &at): (usize, &usize)| {
            let label = sheet.row(at).cells().take(start).filter(|cell| !cell.is_empty()).join(" ");
            Field { at, number, heading: Heading::new(&label) }
        };
        let fields = (1..).zip(rows).take(MOST_FIELDS + 1).map(field).collect();
        if rows.iter().all(|&index| ends_in_figure(sheet.row(index).leading().1)) {
            return Err(Spot::leading(sheet.row(rows[0])).joined_label());
        }
        let records = start..kinds().map(<[Kind]>::len).max().unwrap_or(0);
        Self { sheet, sideways: true, records, fields, title: None }.sized(kinds().map(<[Kind]>::len).sum())
    }

    /// Refuses a block whose rectangle is far larger than the cells in it, since every step walks it.
    fn sized(self, cells: usize) -> Result<Self> {
        let area = self.records.len().saturating_mul(self.fields.len());
        if self.fields.len() <= MOST_FIELDS && area <= 10_000 + 8 * cells {
            return Ok(self);
        }
        let cause = format!("the table has too many {}s of figures to choose among", self.field_word());
        let fix = "keep only the totals and their ways, or give --layout down, sideways or list";
        Err(self.spot(self.records.start, &self.fields[0]).error(cause, fix))
    }

    pub(super) fn spot(&self, record: usize, field: &Field) -> Spot<'a> {
        let (row, column) = if self.sideways { (field.at, record) } else { (record, field.at) };
        Spot { row: self.sheet.row(row), column }
    }

    /// How many fields have a figure in this record.
    pub(super) fn figures(&self, record: usize) -> usize {
        self.fields.iter().filter(|field| self.spot(record, field).kind().is_figure()).count()
    }

    /// Whether AnyDice wrote it, so that its figures have twelve digits, less the zeros at their ends.
    pub(super) fn is_from_anydice(&self) -> bool {
        !self.sideways && self.records.start.checked_sub(2).is_some_and(|title| is_anydice_title(self.sheet, title))
    }

    pub(super) fn has_headings(&self) -> bool {
        self.fields.iter().any(|field| !field.heading.text.is_empty())
    }

    /// The spans of lines that it covers, ascending, each with both ends included.
    pub(super) fn lines_read(&self) -> Vec<(usize, usize)> {
        let line = |index| self.sheet.row(index).line();
        match self.sideways {
            true => self.fields.iter().map(|field| (line(field.at), line(field.at))).collect(),
            false => vec![(line(self.records.start), line(self.records.end - 1))],
        }
    }

    pub(super) fn field_word(&self) -> &'static str {
        if self.sideways { "row" } else { "column" }
    }

    pub(super) fn record_word(&self) -> &'static str {
        if self.sideways { "column" } else { "row" }
    }

    /// `column 2`, or ``column 2 (`Ways`)``.
    pub(super) fn field_name(&self, field: &Field) -> String {
        match field.heading.text.as_str() {
            "" => format!("{} {}", self.field_word(), field.number),
            text => format!("{} {} ({})", self.field_word(), field.number, quoted(text)),
        }
    }

    /// The first few fields, as alternatives.
    pub(super) fn field_names<'f>(&self, fields: impl IntoIterator<Item = &'f Field>) -> String {
        fields.into_iter().take(8).map(|field| self.field_name(field)).join(" or ")
    }

    /// `line 7`, or sideways `column 7`.
    pub(super) fn record_name(&self, spot: Spot) -> String {
        if self.sideways { format!("column {}", spot.column + 1) } else { format!("line {}", spot.row.line()) }
    }
}
