//! Text to cells, under the separator that makes the most sense of it.

use std::cmp::Reverse;

use itertools::Itertools;

use super::{Row, Sheet, pairs};
use crate::error::{Error, IntoError, Place, Result};
use crate::read::figure::{Kind, WHOLE_DIGITS};

/// How much of a file is tried under each separator.
const SAMPLE_LINES: usize = 200;
const SAMPLE_CELLS: usize = 20;
const SAMPLE_LINE_BYTES: usize = 20_000;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(in crate::read) enum Separator {
    Tab,
    Semicolon,
    /// As in Markdown.
    Bar,
    Comma,
    /// Tabs, or two or more spaces.
    Gaps,
    Spaces,
    Colon,
    /// None: the cells came from a spreadsheet.
    Workbook,
}

impl Separator {
    /// In order of preference. A comma may be part of a number, and a space part of anything.
    const FOR_TABLES: [Self; 7] =
        [Self::Tab, Self::Semicolon, Self::Bar, Self::Comma, Self::Gaps, Self::Spaces, Self::Colon];

    pub(super) fn shown(self) -> &'static str {
        match self {
            Self::Semicolon => ";",
            Self::Comma => ",",
            Self::Colon => ":",
            Self::Bar | Self::Workbook => " | ",
            Self::Tab | Self::Gaps => "  ",
            Self::Spaces => " ",
        }
    }

    pub(in crate::read) fn keeps_empty_cells(self) -> bool {
        !matches!(self, Self::Gaps | Self::Spaces)
    }

    fn occurs_in(self, text: &str) -> bool {
        match self {
            Self::Tab => text.contains('\t'),
            Self::Bar => text.contains(['|', '│']),
            Self::Gaps | Self::Spaces => text.contains(|letter: char| letter != '\n' && letter.is_whitespace()),
            _ => text.contains(self.shown()),
        }
    }
}

/// Splits records under a header, by the separator that gives the most rows the same length.
pub(super) fn split_records(text: &str, name: &str) -> Result<Sheet> {
    let sample = &text[..text.floor_char_boundary(SAMPLE_LINES * 1000)];
    let evenness = |separator| {
        let mut reader = Records::new(sample, separator);
        let lengths = std::iter::from_fn(|| reader.advance().map(|_| reader.record.len()));
        lengths.filter(|&length| length > 1).counts().into_values().max()
    };
    let separators = [Separator::Comma, Separator::Semicolon, Separator::Tab];
    let best = separators.into_iter().filter_map(|separator| Some((separator, evenness(separator)?)));
    let is_markdown = text.trim_start().starts_with('|');
    let separator = best.max_by_key(|&(_, rows)| rows).map_or(Separator::Comma, |(separator, _)| separator);
    let separator = if is_markdown { Separator::Bar } else { separator };
    check_quotes(text, name, separator, |_| false)?;
    Ok(split(text, name, separator, Labels::Kept))
}

/// Splits a table of numbers, by the separator that lines the most of them up.
pub(in crate::read) fn split_table(text: &str, name: &str) -> Result<Sheet> {
    refuse_long_numbers(text, name)?;
    if let Some(sheet) = pairs::sheet(text, name) {
        return Ok(sheet);
    }
    let lines = text.lines().filter(|line| line.contains(char::is_numeric)).take(SAMPLE_LINES);
    let sample = lines.map(|line| &line[..line.floor_char_boundary(SAMPLE_LINE_BYTES)]).join("\n");
    let candidates = Separator::FOR_TABLES.into_iter().rev().filter(|separator| separator.occurs_in(&sample));
    let best = candidates.max_by_key(|&separator| alignment(&split(&sample, name, separator, Labels::Parted)));
    let in_header = || Separator::FOR_TABLES[..4].iter().copied().find(|separator| separator.occurs_in(text));
    let tidiness_by = |separator| tidiness(&split(&sample, name, separator, Labels::Parted));
    let separator = match best.or_else(in_header).unwrap_or(Separator::Comma) {
        Separator::Gaps if tidiness_by(Separator::Spaces) > tidiness_by(Separator::Gaps) => Separator::Spaces,
        separator => separator,
    };
    // Two stray quotation marks, such as ditto marks, make one cell of all the rows between them.
    let is_row = |line: &str| line.starts_with(|first: char| first.is_ascii_digit()) && separator.occurs_in(line);
    check_quotes(text, name, separator, |cell| cell.split('\n').skip(1).any(is_row))?;
    Ok(split(text, name, separator, Labels::Parted))
}

/// Done first, since each later step would walk the whole of such a number.
fn refuse_long_numbers(text: &str, name: &str) -> Result<()> {
    let is_too_long = |line: &str| {
        line.len() > WHOLE_DIGITS
            && line.as_bytes().split(|byte| !byte.is_ascii_digit()).any(|run| run.len() > WHOLE_DIGITS)
    };
    let Some(index) = text.lines().position(is_too_long) else { return Ok(()) };
    let place = Place { source: Some(name.into()), line: Some(index + 1), column: None, excerpt: None };
    Err(Error::new("a number has more digits than the limit of 100,000", "check the cell").at(place))
}

/// The most rows that have two or more figures in the same columns. Where too few do, how many rows
/// have two figures, and how many have any.
fn alignment(sheet: &Sheet) -> (usize, usize, usize) {
    let is_debris = |row: Row, column| {
        let text = row.cell(column);
        row.kind(column) == Kind::Word && text.contains(char::is_numeric) && !text.contains(char::is_alphabetic)
    };
    let clean = sheet.rows().filter(|&row| !(0..SAMPLE_CELLS).any(|column| is_debris(row, column)));
    let columns = |row: Row| row.kinds().iter().take(SAMPLE_CELLS).positions(|kind| kind.is_figure()).collect_vec();
    let aligned = clean.map(columns).filter(|columns| columns.len() > 1).counts().into_values().max().unwrap_or(0);
    // Two rows may line up only because an empty cell was closed up.
    let enough = if sheet.separator.keeps_empty_cells() { 2 } else { 3 };
    let rows_with = |figures| sheet.rows().filter(|row| row.figures() >= figures).count();
    if aligned >= enough { (aligned, 0, 0) } else { (0, rows_with(2), rows_with(1)) }
}

/// In a table lined up with spaces, wide figures have only one space between them, and splitting at gaps
/// runs them together. That shows in rows of unequal length, and in cells such as `9 10 11`.
fn tidiness(sheet: &Sheet) -> (usize, Reverse<usize>) {
    let rows = || sheet.rows().filter(|row| row.figures() > 1);
    let even = rows().map(Row::figures).counts().into_values().max().unwrap_or(0);
    let run_together = |(index, row): (usize, Row)| {
        // `99 100` may be one count, but is hardly one total.
        let holds_totals = index == 0 && row.is_labelled();
        let is_two = |text: &str| text.split(' ').take(2).filter(|word| Kind::of(word).is_figure()).count() == 2;
        row.cells()
            .zip(row.kinds())
            .filter(|&(text, &kind)| (holds_totals || kind == Kind::Word) && is_two(text))
            .count()
    };
    (even, Reverse(rows().enumerate().map(run_together).sum()))
}

/// Refuses a quoted cell of several lines that is never closed, or that `holds_rows`.
fn check_quotes(text: &str, name: &str, separator: Separator, holds_rows: impl Fn(&str) -> bool) -> Result<()> {
    if !text.contains('"') || matches!(separator, Separator::Bar | Separator::Gaps | Separator::Spaces) {
        return Ok(());
    }
    let mut reader = Records::new(text, separator);
    while let Some(line) = reader.advance() {
        let unclosed = reader.is_cut_short().then(|| reader.record.len() - 1);
        if let Some(column) = reader.record.iter().position(&holds_rows).or(unclosed) {
            let place = Place { source: Some(name.into()), line: Some(line), column: Some(column + 1), excerpt: None };
            let cause = "a quotation mark opens a cell that runs on into the rows below";
            return Err(Error::new(cause, "close the quotation, or remove the mark").at(place));
        }
    }
    Ok(())
}

/// What becomes of a first cell such as `ways: 1`, where no separator parts a label from its first figure.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Labels {
    Kept,
    Parted,
}

fn split(text: &str, name: &str, separator: Separator, labels: Labels) -> Sheet {
    let mut sheet = Sheet::new(name, separator);
    let lines = (1..).zip(text.lines()).filter(|(_, line)| !is_ruling(line));
    match separator {
        Separator::Bar => lines.for_each(|(line, text)| sheet.push(line, between_bars(text))),
        Separator::Gaps | Separator::Spaces => {
            let mut lines = lines.peekable();
            while let Some((line, text)) = lines.next() {
                match lines.peek().and_then(|(_, below)| after_empty_corner(text, below)) {
                    Some(cells) => sheet.push(line, std::iter::once("").chain(cells)),
                    None if separator == Separator::Gaps => sheet.push(line, between_gaps(text)),
                    None => sheet.push(line, between_spaces(text)),
                }
            }
        }
        _ => {
            let mut reader = Records::new(text, separator);
            while let Some(line) = reader.advance() {
                // Excel's first line may name the separator.
                if line > 1 || !text.starts_with("sep=") {
                    sheet.push(line, cells(&reader.record, labels));
                }
            }
        }
    }
    sheet
}

fn cells(record: &csv::StringRecord, labels: Labels) -> impl Iterator<Item = &str> {
    let is_joined = |(label, first): &(&str, &str)| {
        label.trim_end().ends_with(|last: char| !last.is_numeric()) && Kind::of(first.trim()).is_figure()
    };
    let first = record.get(0).filter(|_| labels == Labels::Parted && record.len() > 2);
    let apart = first.and_then(|cell| cell.split_once(':')).filter(is_joined);
    apart.into_iter().flat_map(<[&str; 2]>::from).chain(record.iter().skip(apart.iter().len()))
}

/// CSV records, one at a time.
struct Records<'a> {
    text: &'a str,
    reader: csv::Reader<&'a [u8]>,
    record: csv::StringRecord,
}

impl<'a> Records<'a> {
    fn new(text: &'a str, separator: Separator) -> Self {
        let delimiter = if separator == Separator::Tab { b'\t' } else { separator.shown().as_bytes()[0] };
        let mut builder = csv::ReaderBuilder::new();
        let reader = builder.delimiter(delimiter).has_headers(false).flexible(true).from_reader(text.as_bytes());
        Self { text, reader, record: csv::StringRecord::new() }
    }

    /// Whether the text ends within a quoted cell of this record.
    fn is_cut_short(&self) -> bool {
        self.reader.position().byte() as usize == self.text.len()
            && self.record.iter().next_back().is_some_and(|cell| cell.contains('\n'))
            && !self.text.trim_end().ends_with('"')
    }

    /// Reads the next record, and gives its line. Text that is in memory cannot fail to be read.
    fn advance(&mut self) -> Option<usize> {
        let start = self.reader.position().clone();
        let blank_lines = self.text.bytes().skip(start.byte() as usize).take_while(|&byte| byte == b'\n').count();
        self.reader.read_record(&mut self.record).ok()?.then_some(start.line() as usize + blank_lines)
    }
}

/// A line drawn across a table, such as Markdown's `|---|:-:|`.
fn is_ruling(line: &str) -> bool {
    let is_drawing = |letter| matches!(letter, '-' | '=' | '+' | ':' | '|' | ' ' | '\t' | '─'..='╿');
    line.chars().all(is_drawing) || line.trim() == "\\hline"
}

fn between_bars(line: &str) -> impl Iterator<Item = &str> {
    let line = line.trim();
    line.strip_prefix(['|', '│']).unwrap_or(line).split(['|', '│'])
}

fn between_gaps(line: &str) -> impl Iterator<Item = &str> {
    let cells = line.split('\t').flat_map(|part| part.split("  "));
    cells.map(|cell| cell.trim().trim_end_matches(':')).filter(|cell| !cell.is_empty())
}

/// The cells of a line that has only spaces over the first cell of the line below: headings beside the row
/// numbers that pandas and R print, or totals beside the label of their ways.
fn after_empty_corner<'a>(line: &'a str, below: &str) -> Option<Vec<&'a str>> {
    let indent = |text: &str| text.len() - text.trim_start().len();
    if indent(line) <= indent(below) {
        return None;
    }
    let (cells, under) = (between_spaces(line), between_spaces(below));
    let corner = under.first()?;
    let is_figure = |cell: &&str| Kind::of(cell).is_figure();
    let width = |text: &str| text.trim_end().chars().count();
    let heads_them = match is_figure(corner) {
        true => !cells.iter().any(is_figure) && width(line) == width(below),
        false => cells.iter().all(is_figure),
    };
    let is_clear = indent(line) >= indent(below) + corner.chars().count();
    (heads_them && is_clear && cells.len() > 1 && cells.len() + 1 == under.len()).then_some(cells)
}

/// Splits at spaces, but keeps together the words of a label, a heading or a sentence.
fn between_spaces(line: &str) -> Vec<&str> {
    const LINKS: [&str; 8] = ["", "=", "->", "=>", "→", "&", "\\\\", "\\hline"];
    let start_of = |word: &str| word.as_ptr().addr() - line.as_ptr().addr();
    let joined = |first: &str, last: &str| &line[start_of(first)..start_of(last) + last.len()];
    let words = line.split_whitespace().map(|word| word.trim_end_matches(':')).filter(|word| !LINKS.contains(word));
    let words = words.map(|word| (word, Kind::of(word).is_figure())).collect_vec();
    let figures = words.iter().filter(|word| word.1).count();
    if figures == 0 && between_gaps(line).nth(1).is_some() {
        return between_gaps(line).collect();
    }
    let label = words.iter().take_while(|word| !word.1).count();
    let later_words = words[label..].iter().filter(|word| !word.1 && word.0.len() > 2).count();
    if label > 0 && later_words > 0 && 2 * later_words >= figures {
        return vec![line];
    }
    let belong_together = |(first, first_is_figure): (&str, bool), (next, next_is_figure): (&str, bool)| match figures {
        0 => next == "of" || first.ends_with(" of") || next.starts_with('('),
        _ => !next_is_figure && (!first_is_figure || next == "%"),
    };
    let cells = words.into_iter().coalesce(|first, next| match belong_together(first, next) {
        true => Ok((joined(first.0, next.0), first.1)),
        false => Err((first, next)),
    });
    cells.map(|(cell, _)| cell).collect()
}
