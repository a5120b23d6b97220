//! From the bytes of a file to its tables, each with its rules.

use itertools::Itertools;

use super::block::{Block, quoted};
use super::grid::{self, Contents, Sheet};
use super::heading::is_anydice_title;
use super::listing::Listing;
use super::options::{Layout, Missing};
use super::rule_lines::RuleLines;
use super::written::Figures;
use super::{ReadOptions, Written, column, layout, list, regions};
use crate::error::{Error, IntoError, Result, shortened};
use crate::model::RuleOptions;
use crate::model::Table;

/// A table that was read, or the reason that it was not, which matters only if it is picked.
type Attempt = (String, Result<Written>);

/// Every table in a file, or the one that the options pick. There is at least one.
pub(crate) fn tables(bytes: &[u8], name: &str, options: &ReadOptions) -> Result<Vec<Written>> {
    let mut sheets = match grid::open(bytes, name)? {
        Contents::Workbook(sheets) => sheets.iter().map(RuleLines::from_sheet).try_collect()?,
        Contents::Text(text) => {
            let (lines, rest) = RuleLines::from_text(&text, name)?;
            vec![(lines, grid::split_table(&rest, name)?)]
        }
    };
    // A sheet of notes may hold a date or a version number.
    let figures = |sheet: &Sheet| sheet.rows().map(|row| row.figures()).sum::<usize>();
    let least = sheets.iter().map(|(_, sheet)| figures(sheet)).max().unwrap_or(0).clamp(1, 3);
    let passed_over = sheets.extract_if(.., |(_, sheet)| figures(sheet) < least).collect_vec();
    if sheets.is_empty() {
        let fix = "give a row for each total, with its number of ways, under the header total,ways";
        return Err(Error::new("there is no table of totals and ways here", fix).in_source(name));
    }
    if let Some((lines, rule)) = passed_over.iter().find_map(|(lines, _)| Some((lines, lines.lines.first()?))) {
        return Err(lines.at(rule, Error::new("this rule is on a sheet with no table", "move it above its table")));
    }
    let mut attempts = Vec::new();
    for (lines, sheet) in &sheets {
        match tables_in(sheet, lines, options) {
            Ok(tables) => attempts.extend(tables.into_iter().map(|table| (table.name.clone(), Ok(table)))),
            Err(error) => attempts.push((sheet.name.clone(), Err(error))),
        }
        regions::check_table_count(attempts.len(), name)?;
    }
    let notes = passed_over.iter().filter(|(_, sheet)| figures(sheet) > 0);
    let notes =
        notes.take(3).map(|(_, sheet)| format!("{} holds no table, and was left out.", sheet.name)).collect_vec();
    let with_notes = |mut table: Written| {
        table.notes.extend_from_slice(&notes);
        table
    };
    pick(attempts, name, options)?.into_iter().map(|(_, table)| table.map(with_notes)).collect()
}

fn pick(mut attempts: Vec<Attempt>, file: &str, options: &ReadOptions) -> Result<Vec<Attempt>> {
    let Some(wanted) = &options.pick else { return Ok(attempts) };
    let own_name = |name: &str| name.strip_prefix(file).unwrap_or(name).trim_start_matches([':', ' ']).to_owned();
    let by_name = attempts.iter().position(|(name, _)| own_name(name).to_lowercase() == wanted.to_lowercase());
    let by_number = wanted.parse::<usize>().ok().and_then(|number| number.checked_sub(1));
    match by_name.or(by_number).filter(|&index| index < attempts.len()) {
        Some(index) => Ok(vec![attempts.swap_remove(index)]),
        None if matches!(attempts.as_slice(), [(_, Err(_))]) => Ok(attempts),
        None => {
            let names = attempts.iter().take(8).map(|(name, _)| own_name(name)).filter(|name| !name.is_empty());
            let names: String = names.map(|name| format!(", or {}", quoted(&name))).collect();
            let fix = format!("give --pick a number from 1 to {}{names}", attempts.len());
            Err(Error::new(format!("there is no table {}", quoted(wanted)), fix).in_source(file))
        }
    }
}

/// One table of a sheet, before it has its name and its rules.
struct Found<'a> {
    title: Option<&'a str>,
    /// The first and last lines that hold its totals.
    lines: (usize, usize),
    figures: Figures,
    notes: Vec<String>,
}

fn tables_in(sheet: &Sheet, lines: &RuleLines, flags: &ReadOptions) -> Result<Vec<Written>> {
    let options = flags.clone().or(lines.reading()?);
    let found = match options.layout.map_or_else(|| layout::detect(sheet), Ok)? {
        Layout::List => vec![read_list(sheet, &options)?],
        Layout::Down => read_blocks(sheet, regions::down(sheet)?, lines, &options)?,
        Layout::Sideways => read_blocks(sheet, regions::sideways(sheet)?, lines, &options)?,
    };
    let is_above_a_table =
        |line| found.iter().find(|table| line <= table.lines.1).is_some_and(|table| line < table.lines.0);
    if let Some(rule) = lines.lines.iter().find(|rule| !is_above_a_table(rule.line)) {
        return Err(lines.at(rule, Error::new("this rule is not above a table", "move it to the top of the file")));
    }
    let (several, mut rules, mut top, mut listed) = (found.len() > 1, RuleOptions::default(), 0, 0);
    let name_and_rule = |(number, found): (usize, Found)| {
        // A table with no rule lines of its own has those of the one before.
        if let Some(own) = lines.rules_on(top..found.lines.0)? {
            rules = own;
        }
        top = found.lines.1;
        listed += rules.listed_numbers();
        super::rules::check_listed_numbers(listed).map_err(|error| error.in_source(&sheet.name))?;
        let name = match (several, found.title) {
            (false, _) => sheet.name.clone(),
            (true, Some(title)) => format!("{}: {}", sheet.name, shortened(title, 60)),
            (true, None) => format!("{}: table {number}", sheet.name),
        };
        let notes = [lines.notes.clone(), found.notes].concat();
        Ok(Written { name, rules: rules.clone(), figures: found.figures, notes })
    };
    (1..).zip(found).map(name_and_rule).collect()
}

fn read_list<'a>(sheet: &'a Sheet, options: &ReadOptions) -> Result<Found<'a>> {
    let list::List { rows, lines, note } = list::tally(sheet, options)?;
    let open = options.missing == Some(Missing::Unknown) && !options.relative;
    let table = Table::from_cells(rows, open).map_err(|error| error.in_source(&sheet.name))?;
    let figures = if options.relative { Figures::Like(table) } else { Figures::Counts(table) };
    let notes = [note].into_iter().chain(left_out_note(&rows_outside(sheet, &[lines]))).collect();
    Ok(Found { title: None, lines, figures, notes })
}

fn read_blocks<'a>(
    sheet: &'a Sheet,
    blocks: Vec<Block<'a>>,
    rules: &RuleLines,
    options: &ReadOptions,
) -> Result<Vec<Found<'a>>> {
    let mut outside = rows_outside(sheet, &blocks.iter().flat_map(Block::lines_read).collect_vec());
    let (mut listings, mut end) = (Vec::<Listing>::new(), 0);
    for block in blocks {
        let next = Listing::new(block, options)?;
        let between = std::mem::replace(&mut end, next.lines().1)..next.lines().0;
        let has_own_rules = rules.lines.iter().any(|rule| between.contains(&rule.line));
        match listings.last_mut() {
            Some(last) if last.may_go_on_in(&next) && !has_own_rules => last.append(next)?,
            _ => listings.push(next),
        }
    }
    if listings.is_empty() {
        return Err(Error::new("there is no table of totals and ways here", "check --layout").in_source(&sheet.name));
    }
    let read = |mut listing: Listing<'a>| {
        let mut notes = std::mem::take(&mut listing.notes);
        let figures = column::read(&listing, options, &mut notes)?;
        outside.append(&mut listing.strays.left_out);
        notes.extend(left_out_note(&std::mem::take(&mut outside)));
        Ok(Found { title: listing.block.title, lines: listing.lines(), figures, notes })
    };
    listings.into_iter().map(read).collect()
}

/// The first few rows that hold a number and lie in none of these spans of lines.
fn rows_outside(sheet: &Sheet, spans: &[(usize, usize)]) -> Vec<String> {
    let is_inside = |line| spans.get(spans.partition_point(|span| span.1 < line)).is_some_and(|span| span.0 <= line);
    let outside = sheet.rows().enumerate().filter(|(_, row)| !is_inside(row.line()));
    let numeric = outside.filter(|&(index, row)| {
        (row.figures() > 0 || list::starts_as_figure(row.leading().1)) && !is_anydice_title(sheet, index)
    });
    numeric.take(NAMED + 1).map(|(_, row)| format!("line {}", row.line())).collect()
}

/// How many of the places that were left out a note names.
const NAMED: usize = 5;

fn left_out_note(places: &[String]) -> Option<String> {
    let more = if places.len() > NAMED { " and more" } else { "" };
    let named = places.iter().take(NAMED).join(", ");
    (!places.is_empty()).then(|| format!("Left out as no part of the table: {named}{more}."))
}
