//! Text to cells, under the separator that makes the most sense of it.

use std::cmp::Reverse;

use itertools::Itertools;

use super::console::Header;
use super::ranges::find_ranges;
use super::sheet::{Form, Row, Separator, Sheet, line_place};
use super::spaces::{between_gaps, between_spaces, lined_up};
use crate::error::{FileFault, IntoError, Place, Result};
use crate::read::lex::{Group, Kind, starts_as_figure};

/// How much of a file is tried under each separator.
const SAMPLE_LINES: usize = 200;
const SAMPLE_CELLS: usize = 20;
const SAMPLE_LINE_BYTES: usize = 20_000;

/// In order of preference. A comma may be part of a number, and a space part of anything.
const SEPARATORS: [Separator; 7] = {
    use Separator::{Bar, Colon, Comma, Gaps, Semicolon, Spaces, Tab};
    [Tab, Semicolon, Bar, Comma, Gaps, Spaces, Colon]
};
const BARS: [char; 4] = ['|', '│', '┆', '┃'];

fn occurs_in(separator: Separator, text: &str) -> bool {
    match separator {
        Separator::Tab => text.contains('\t'),
        Separator::Bar => text.contains(BARS),
        Separator::Gaps | Separator::Spaces => text.contains(|letter: char| letter != '\n' && letter.is_whitespace()),
        _ => text.contains(separator.shown()),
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
    Ok(split(text, name, separator, Labels::Kept, &[]))
}

/// Splits a table of numbers, by the separator that lines the most of them up.
pub(super) fn split_table(text: &str, name: &str, headers: &[Header]) -> Result<Sheet> {
    let lines = text.lines().filter(|line| line.contains(char::is_numeric)).take(SAMPLE_LINES);
    let sample = lines.map(|line| &line[..line.floor_char_boundary(SAMPLE_LINE_BYTES)]).join("\n");
    let candidates = SEPARATORS.into_iter().rev().filter(|separator| occurs_in(*separator, &sample));
    let tried = |separator| {
        let mut sheet = split(&sample, name, separator, Labels::Parted, &[]);
        find_ranges(&mut sheet);
        sheet
    };
    let best = candidates.max_by_key(|&separator| alignment(&tried(separator)));
    let in_header = || SEPARATORS[..4].iter().copied().find(|separator| occurs_in(*separator, text));
    let tidiness_by = |separator| tidiness(&tried(separator));
    let separator = match best.or_else(in_header).unwrap_or(Separator::Comma) {
        // With one cell to a line, spaces part only the words of a title.
        Separator::Spaces if is_a_column(&tried(Separator::Spaces)) => Separator::Gaps,
        Separator::Gaps if tidiness_by(Separator::Spaces) > tidiness_by(Separator::Gaps) => Separator::Spaces,
        separator => separator,
    };
    // Two stray quotation marks, such as ditto marks, make one cell of all the rows between them.
    let is_row = |line: &str| line.starts_with(|first: char| first.is_ascii_digit()) && occurs_in(separator, line);
    check_quotes(text, name, separator, |cell| cell.split('\n').skip(1).any(is_row))?;
    let mut sheet = split(text, name, separator, Labels::Parted, headers);
    if text.contains("\n\"1\"") {
        sheet.form = Form::NamedRows;
    }
    Ok(sheet)
}

fn is_a_column(sheet: &Sheet) -> bool {
    sheet.rows().all(|row| row.figures() < 2)
        && 2 * sheet.rows().filter(|row| row.kinds().len() > 1).count() < sheet.rows().len()
}

/// The most rows that have two or more figures in the same columns. Where too few do, how many rows
/// have two figures, and how many have any.
fn alignment(sheet: &Sheet) -> (usize, usize, usize) {
    let is_debris = |row: Row, column| {
        let text = row.cell(column);
        row.kind(column) == Kind::Word && text.contains(char::is_numeric) && !text.contains(char::is_alphabetic)
    };
    let clean = sheet.rows().filter(|&row| !(0..SAMPLE_CELLS).any(|column| is_debris(row, column)));
    // Odds are refused, but only if they are kept whole and not taken for two columns.
    let is_odds =
        |text: &str| text.split_once(" to ").is_some_and(|(a, b)| [a, b].iter().all(|it| Kind::of(it).is_figure()));
    let counts = |(text, kind): (&str, &Kind)| kind.is_figure() || is_odds(text);
    let columns = |row: Row| row.cells().zip(row.kinds()).take(SAMPLE_CELLS).positions(counts).collect_vec();
    let aligned = clean.map(columns).filter(|columns| columns.len() > 1).counts().into_values().max().unwrap_or(0);
    // Two rows may line up only because an empty cell was closed up.
    let enough = if sheet.separator.keeps_empty_cells() { 2 } else { 3 };
    let rows_with = |figures| sheet.rows().filter(|row| row.figures() >= figures).count();
    if aligned >= enough { (aligned, 0, 0) } else { (0, rows_with(2), rows_with(1)) }
}

/// In a table lined up with spaces, wide figures have only one space between them, and splitting at gaps
/// runs them together. That shows in rows of unequal length, and in cells such as `9 10 11` or R's `12 Sum`.
fn tidiness(sheet: &Sheet) -> (bool, usize, Reverse<usize>) {
    let ends_in_sum =
        |row: Row| row.cells().last().and_then(|cell| cell.strip_suffix(" Sum")).is_some_and(starts_as_figure);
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
    (!sheet.rows().any(ends_in_sum), even, Reverse(rows().enumerate().map(run_together).sum()))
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
            return Err(FileFault::RunawayQuote.at(Place { column: Some(column + 1), ..line_place(name, line) }));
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

fn split(text: &str, name: &str, separator: Separator, labels: Labels, headers: &[Header]) -> Sheet {
    let mut sheet = Sheet::new(name, separator);
    let lines = (1..).zip(text.lines()).filter(|(_, line)| !is_ruling(line));
    match separator {
        Separator::Bar => lines.for_each(|(line, text)| sheet.push(line, between_bars(text))),
        Separator::Gaps | Separator::Spaces => {
            let (mut lines, mut headers) = (lines.peekable(), headers.iter().peekable());
            while let Some((line, text)) = lines.next() {
                while let Some(header) = headers.next_if(|header| header.line < line) {
                    sheet.push(header.line, header.cells.iter().map(String::as_str));
                }
                match lines.peek().and_then(|(_, below)| lined_up(text, below)) {
                    Some(cells) => sheet.push(line, cells),
                    None if separator == Separator::Gaps => sheet.push(line, between_gaps(text)),
                    None => sheet.push(line, between_spaces(text)),
                }
            }
        }
        _ => {
            let mut reader = Records::new(text, separator);
            while let Some(line) = reader.advance() {
                // Excel's first line may name the separator.
                if line == 1 && text.starts_with("sep=") {
                    sheet.lag(line, 1);
                    continue;
                }
                sheet.push(line, cells(&reader.record, labels));
                if labels == Labels::Kept {
                    sheet.lag(line, reader.record.as_slice().matches('\n').count());
                }
            }
        }
    }
    sheet
}

fn cells(record: &csv::StringRecord, labels: Labels) -> impl Iterator<Item = &str> {
    let is_joined = |(label, first): &(&str, &str)| {
        label.trim_end().ends_with(|last: char| !last.is_numeric())
            && (Kind::of(first.trim()).is_figure() || Group::range(first.trim()).is_some())
    };
    let first = record.get(0).filter(|_| labels == Labels::Parted && record.len() > 2);
    let apart =
        first.and_then(|cell| cell.split_once([':', '\t', '=']).or_else(|| cell.split_once("  "))).filter(is_joined);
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
    line.strip_prefix(BARS).unwrap_or(line).split(BARS)
}
