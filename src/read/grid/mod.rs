//! Any CSV, TSV, Markdown table or workbook, as rows of cells that know where they came from.

mod pairs;
mod split;
mod workbook;

use std::ops::Range;

use chardetng::{EncodingDetector, Iso2022JpDetection, Utf8Detection};

use super::figure::Kind;
use crate::error::{Error, IntoError, Place, Result};
use crate::model::limits;
pub(super) use split::{Separator, split_table};

const LINE_CELLS: usize = 2_000_000;

/// The sheets of a workbook, or the one sheet of a text file whose rows are records under a header.
pub(crate) fn sheets(bytes: &[u8], name: &str) -> Result<Vec<Sheet>> {
    match open(bytes, name)? {
        Contents::Workbook(sheets) => Ok(sheets),
        Contents::Text(text) => Ok(vec![split::split_records(&text, name)?]),
    }
}

/// The bytes as text, in whatever encoding they are, with every line ending in `\n`.
pub(crate) fn text(bytes: &[u8]) -> String {
    let encoding = std::str::from_utf8(bytes).map(|_| encoding_rs::UTF_8).unwrap_or_else(|_| {
        let mut detector = EncodingDetector::new(Iso2022JpDetection::Deny);
        detector.feed(bytes, true);
        detector.guess(None, Utf8Detection::Allow)
    });
    encoding.decode(bytes).0.replace("\r\n", "\n").replace('\r', "\n")
}

pub(super) enum Contents {
    Text(String),
    Workbook(Vec<Sheet>),
}

pub(super) fn open(bytes: &[u8], name: &str) -> Result<Contents> {
    const SAVE: &str = "save it as CSV in UTF-8, as xlsx or as ods";
    let refuse = |cause, fix| Err(Error::new(cause, fix).in_source(name));
    if bytes.len() > limits::FILE_BYTES {
        return refuse("the file is larger than the limit of 16 MiB", "keep only the table");
    }
    if bytes.starts_with(b"PK\x03\x04") {
        return workbook::sheets(bytes, name).map(Contents::Workbook).map_err(|error| error.in_source(name));
    }
    if bytes.starts_with(b"\xD0\xCF\x11\xE0") {
        return refuse("this is an old Office file (such as .xls), or one with a password", SAVE);
    }
    let text = text(bytes);
    if text.contains('\0') || text.starts_with("%PDF") || text.starts_with("{\\rtf") {
        return refuse("this is not plain text, or it is UTF-16 with no byte order mark", SAVE);
    }
    let separators = |line: &str| line.bytes().filter(|byte| b",;\t|".contains(byte)).count();
    if text.lines().any(|line| line.len() >= LINE_CELLS && separators(line) >= LINE_CELLS) {
        return refuse("a line has more cells than the limit of 2,000,000", "keep only the table");
    }
    Ok(Contents::Text(text))
}

/// The rows that are not blank. Cells share one buffer, since a file may hold millions.
#[derive(Debug)]
pub(crate) struct Sheet {
    /// The file, and the sheet if the file has several. This is users' text.
    pub name: String,
    pub(super) separator: Separator,
    text: String,
    /// Where each cell ends in `text`.
    ends: Vec<u32>,
    kinds: Vec<Kind>,
    /// Each row's line, and where its cells end in `ends`.
    rows: Vec<(u32, u32)>,
}

impl Sheet {
    fn new(name: &str, separator: Separator) -> Self {
        let (ends, kinds, rows) = Default::default();
        Self { name: name.to_owned(), separator, text: String::new(), ends, kinds, rows }
    }

    /// Adds a row, with its cells trimmed and the empty ones at its end dropped.
    fn push<'a>(&mut self, line: usize, cells: impl IntoIterator<Item = &'a str>) {
        let start = self.ends.len();
        let mut kept = start;
        for cell in cells {
            let cell = cell.trim_matches(is_invisible);
            self.text.push_str(cell);
            self.ends.push(self.text.len() as u32);
            self.kinds.push(Kind::of(cell));
            if !cell.is_empty() {
                kept = self.ends.len();
            }
        }
        self.ends.truncate(kept);
        self.kinds.truncate(kept);
        if kept > start {
            self.rows.push((line as u32, kept as u32));
        }
    }

    pub(crate) fn rows(&self) -> impl DoubleEndedIterator<Item = Row<'_>> + ExactSizeIterator + Clone {
        (0..self.rows.len()).map(|index| self.row(index))
    }

    pub(super) fn row(&self, index: usize) -> Row<'_> {
        Row { sheet: self, index }
    }

    /// The sheet without some of its rows.
    pub(super) fn without(&self, mut unwanted: impl FnMut(Row) -> bool) -> Self {
        let mut kept = Self::new(&self.name, self.separator);
        self.rows().filter(|&row| !unwanted(row)).for_each(|row| kept.push(row.line(), row.cells()));
        kept
    }
}

/// Spaces, and the marks of no width that come with text copied from the web.
pub(super) fn is_invisible(letter: char) -> bool {
    letter.is_whitespace() || matches!(letter, '\u{feff}' | '\u{200b}'..='\u{200f}' | '\u{2060}' | '\u{1a}')
}

/// One row of a sheet. Columns are counted from 0.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Row<'a> {
    sheet: &'a Sheet,
    index: usize,
}

impl<'a> Row<'a> {
    /// The line of the file on which the row starts, or its row in the spreadsheet, from 1.
    pub(crate) fn line(self) -> usize {
        self.sheet.rows[self.index].0 as usize
    }

    fn span(self) -> Range<usize> {
        let start = self.index.checked_sub(1).map_or(0, |before| self.sheet.rows[before].1);
        start as usize..self.sheet.rows[self.index].1 as usize
    }

    /// The text of a cell, trimmed. Past the end of the row it is empty.
    pub(crate) fn cell(self, column: usize) -> &'a str {
        let Some(index) = self.span().nth(column) else { return "" };
        let start = index.checked_sub(1).map_or(0, |before| self.sheet.ends[before]);
        &self.sheet.text[start as usize..self.sheet.ends[index] as usize]
    }

    /// The cells, up to the last that is not empty.
    pub(crate) fn cells(self) -> impl ExactSizeIterator<Item = &'a str> + Clone {
        (0..self.span().len()).map(move |column| self.cell(column))
    }

    pub(super) fn kinds(self) -> &'a [Kind] {
        &self.sheet.kinds[self.span()]
    }

    pub(super) fn kind(self, column: usize) -> Kind {
        self.kinds().get(column).copied().unwrap_or(Kind::Empty)
    }

    /// How many cells hold a number or something like one.
    pub(super) fn figures(self) -> usize {
        self.kinds().iter().filter(|kind| kind.is_figure()).count()
    }

    /// The first cell that is not empty, and its column.
    pub(super) fn leading(self) -> (usize, &'a str) {
        self.cells().enumerate().find(|(_, cell)| !cell.is_empty()).unwrap_or_default()
    }

    pub(super) fn is_split_at_spaces(self) -> bool {
        self.sheet.separator == Separator::Spaces
    }

    /// Whether the row starts with a word.
    pub(super) fn is_labelled(self) -> bool {
        self.kind(self.leading().0) == Kind::Word
    }

    /// Where a cell is, with its row to show in an error.
    pub(crate) fn place(self, column: usize) -> Place {
        let between = self.sheet.separator.shown();
        let mut shown: String = (0..column).flat_map(|before| [self.cell(before), between]).collect();
        let fault = shown.len()..shown.len() + self.cell(column).len();
        shown.push_str(self.cell(column));
        shown.extend(self.cells().skip(column + 1).flat_map(|after| [between, after]));
        Place {
            source: Some(self.sheet.name.as_str().into()),
            line: Some(self.line()),
            column: Some(column + 1),
            excerpt: Some((shown, fault)),
        }
    }
}
