//! From the bytes of a file to its tables, each with its rules.

use std::ops::Range;

use itertools::Itertools;

use super::cells::{self, Form, RuleLines, Separator, Sheet};
use super::choose::{Chosen, Doubt, Labels, Listing, Objection, Roles, Tally, choose, tally};
use super::lex::{Group, starts_as_figure};
use super::notation::check_listed_numbers;
use super::options::{ReadOptions, layout_name};
use super::propose::{List, check_table_count, is_anydice_title};
use super::scale::{Figures, Written};
use super::ways::Column;
use crate::error::{FileFault, IntoError, RecordName, Result, shortened};
use crate::model::{Assumption, RuleOptions, Table};

/// The first heading of the key of a class set.
pub(crate) const KEY_HEADING: &str = "undice_key";
/// How many of the places that were left out are kept for a note: one more than it names.
const LEFT_OUT: usize = 6;

/// A table that was read, or the reason that it was not, which matters only if it is picked.
type Attempt = (String, Result<Written>);

/// Every table in a file, or the one that the options pick. There is at least one. The rules that were given
/// as flags only guide the reading.
pub(crate) fn tables(bytes: &[u8], name: &str, options: &ReadOptions, flags: &RuleOptions) -> Result<Vec<Written>> {
    let mut sheets = cells::tables_with_rules(bytes, name)?;
    let is_key = |sheet: &Sheet| sheet.rows().take(3).any(|row| row.cells().any(|cell| cell == KEY_HEADING));
    if sheets.iter().any(|(_, sheet)| is_key(sheet)) {
        return Err(FileFault::Key.in_source(name));
    }
    // A sheet of notes may hold a date or a version number.
    let least = sheets.iter().map(|(_, sheet)| sheet.figures()).max().unwrap_or(0).clamp(1, 3);
    let is_of_clues = |lines: &RuleLines| lines.has_clues() || flags.clue.is_some() && !lines.lines.is_empty();
    // So may the title over some clues.
    let is_a_title = |sheet: &Sheet| sheet.figures() == 1 && sheet.rows().all(|row| row.is_labelled());
    let has_no_table =
        |(lines, sheet): &mut (RuleLines, Sheet)| sheet.figures() < least || is_of_clues(lines) && is_a_title(sheet);
    let passed_over = sheets.extract_if(.., has_no_table).collect_vec();
    if sheets.is_empty() {
        if !passed_over.iter().any(|(lines, _)| is_of_clues(lines)) {
            return Err(FileFault::NoTable.in_source(name));
        }
        let attempt = |(lines, sheet): &(RuleLines, Sheet)| (sheet.name.clone(), clues_alone(lines, sheet));
        let attempts = passed_over.iter().filter(|(lines, _)| !lines.lines.is_empty()).map(attempt).collect();
        return pick(attempts, name, options)?.into_iter().map(|(_, table)| table).collect();
    }
    if let Some((lines, rule)) = passed_over.iter().find_map(|(lines, _)| Some((lines, lines.lines.first()?))) {
        return Err(lines.at(rule, FileFault::RuleWithoutTable));
    }
    let mut attempts = Vec::new();
    for (lines, sheet) in &sheets {
        match tables_in(sheet, lines, options, flags) {
            Ok(tables) => attempts.extend(tables),
            Err(error) => attempts.push((sheet.name.clone(), Err(error))),
        }
        check_table_count(attempts.len(), name)?;
    }
    let notes = passed_over.iter().filter(|(_, sheet)| sheet.figures() > 0).take(3);
    let notes = notes.map(|(_, sheet)| Assumption::SheetWithoutTable(sheet.name.clone())).collect_vec();
    let with_notes = |mut table: Written| {
        table.notes.extend_from_slice(&notes);
        table
    };
    pick(attempts, name, options)?.into_iter().map(|(_, table)| table.map(with_notes)).collect()
}

/// A sheet with rule lines and no table.
fn clues_alone(lines: &RuleLines, sheet: &Sheet) -> Result<Written> {
    let words = left_out(sheet.rows().take(LEFT_OUT).map(|row| RecordName::Line(row.line())).collect());
    Ok(Written {
        name: sheet.name.clone(),
        rules: lines.rules_on(0..usize::MAX)?.unwrap_or_default(),
        notes: lines.assumptions().into_iter().chain(words).collect(),
        ..Written::counts(Table::blank())
    })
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
            let names = attempts.iter().take(8).map(|(name, _)| shortened(&own_name(name), 30));
            let (wanted, names) = (shortened(wanted, 30), names.filter(|name| !name.is_empty()).collect());
            Err(FileFault::NoSuchTable { wanted, count: attempts.len(), names }.in_source(file))
        }
    }
}

/// One table of a sheet, before it has its name and its rules.
struct Found<'a> {
    title: Option<&'a str>,
    /// The first and last lines that hold its totals.
    lines: (usize, usize),
    figures: Figures,
    groups: Vec<Group>,
    notes: Vec<Assumption>,
    doubts: Vec<Doubt>,
    objection: Option<Objection>,
    /// Words that are yet to be held against its rules.
    labels: Vec<Labels>,
    is_plain: bool,
}

fn tables_in(sheet: &Sheet, lines: &RuleLines, options: &ReadOptions, flags: &RuleOptions) -> Result<Vec<Attempt>> {
    let options = ReadOptions { throw: lines.throw(flags), ..options.clone().or(lines.reading()?) };
    let remarks = lines.remarks.iter().map(|(_, value)| value.clone()).take(20).collect_vec();
    let found = match choose(sheet, &options)? {
        Chosen::List(list) => vec![read_list(&list, &remarks, &options)?],
        Chosen::Tables(tables) => read_tables(sheet, tables, lines, &remarks, &options)?,
    };
    let is_above_a_table =
        |line| found.iter().find(|table| line <= table.lines.1).is_some_and(|table| line < table.lines.0);
    if let Some(rule) = lines.lines.iter().find(|rule| !is_above_a_table(rule.line)) {
        return Err(lines.at(rule, FileFault::RuleNotAboveTable));
    }
    let (several, mut rules, mut top, mut listed) = (found.len() > 1, RuleOptions::default(), 0, 0);
    let about_lines = lines.assumptions();
    let name_and_rule = |(number, found): (usize, Found)| {
        // A table with no rule lines of its own has those of the one before.
        if let Some(own) = lines.rules_on(top..found.lines.0)? {
            rules = own;
        }
        top = found.lines.1;
        listed += rules.listed_numbers();
        check_listed_numbers(listed).map_err(|error| error.in_source(&sheet.name))?;
        let name = match (several, found.title) {
            (false, _) => sheet.name.clone(),
            (true, Some(title)) => format!("{}: {}", sheet.name, shortened(title, 60)),
            (true, None) => format!("{}: table {number}", sheet.name),
        };
        let Found { figures, groups, notes, doubts, objection, labels, is_plain, .. } = found;
        let throw = rules.throw_under(flags);
        let misgiving = match Objection::gravest(labels.iter().filter_map(|it| it.objection(throw)).chain(objection)) {
            Some(Objection::Refusal(error)) => return Ok((name, Err(error))),
            Some(Objection::Misgiving(error)) => Some(error),
            None => None,
        };
        let notes = [about_lines.clone(), notes].concat();
        Ok((
            name.clone(),
            Ok(Written { name, rules: rules.clone(), doubts, misgiving, figures, groups, notes, is_plain }),
        ))
    };
    (1..).zip(found).map(name_and_rule).collect()
}

fn read_list<'a>(list: &List<'a>, remarks: &[String], options: &ReadOptions) -> Result<Found<'a>> {
    let (sheet, Tally { cells, rows, notes, objection }) = (list.sheet, tally(list, remarks, options)?);
    let table = Table::from_cells(cells, options.is_open() && !options.relative);
    let table = table.map_err(|error| error.in_source(&sheet.name))?;
    let figures = if options.relative { Figures::Like(table) } else { Figures::Counts(table) };
    let lines = (sheet.row(rows.start).line(), sheet.row(rows.end - 1).line());
    let notes = notes.into_iter().chain(left_out(rows_outside(sheet, &[rows]))).collect();
    let (groups, doubts, labels) = Default::default();
    Ok(Found { title: None, lines, figures, groups, notes, doubts, objection, labels, is_plain: false })
}

fn read_tables<'a>(
    sheet: &'a Sheet,
    tables: Vec<Roles<'a>>,
    rules: &RuleLines,
    remarks: &[String],
    options: &ReadOptions,
) -> Result<Vec<Found<'a>>> {
    let mut outside = rows_outside(sheet, &tables.iter().map(|roles| roles.block.rows.clone()).collect_vec());
    let (mut listings, mut end) = (Vec::<Listing>::new(), 0);
    for roles in tables {
        let next = Listing::new(roles, remarks, options)?;
        let between = std::mem::replace(&mut end, next.lines().1)..next.lines().0;
        let has_own_rules = rules.lines.iter().any(|rule| between.contains(&rule.line));
        match listings.last_mut() {
            Some(last) if last.may_go_on_in(&next) && !has_own_rules => last.append(next, options.throw)?,
            _ => listings.push(next),
        }
    }
    let read = |listing: Listing<'a>| {
        let mut notes = listing.notes.clone();
        let column = Column::new(&listing, options, &mut notes)?;
        let figures = Figures::new(&column, &mut notes)?;
        outside.extend(&listing.strays.left_out);
        notes.extend(left_out(std::mem::take(&mut outside)));
        let grouped = listing.entries.iter().filter(|entry| entry.group.is_some());
        let shown = grouped.clone().take(LEFT_OUT).map(|entry| entry.total_at.shown()).collect_vec();
        notes.extend((!shown.is_empty()).then_some(Assumption::Groups(shown)));
        // A list of products, or of the totals of cards, that runs over several lines looks like any table.
        let layout = |name: &str| vec![("layout", name.to_owned())];
        let may_be_a_list = !options.throw.is_sum_of_dice() && options.layout.is_none() && !listing.block.is_headed;
        let as_list = may_be_a_list.then(|| (layout(layout_name(listing.block.layout)), layout("list")));
        let doubts = listing.doubt.clone().into_iter().chain(figures.doubt(&column)).chain(as_list).collect();
        let is_plain =
            is_plain(&listing) && matches!(figures, Figures::Counts(_)) && notes.iter().all(Assumption::was_asked_for);
        Ok(Found {
            title: listing.block.title,
            lines: listing.lines(),
            figures,
            groups: grouped.filter_map(|entry| entry.group).collect(),
            notes,
            doubts,
            objection: listing.objection,
            labels: listing.labels,
            is_plain,
        })
    };
    listings.into_iter().map(read).collect()
}

/// Whether the sheet is this table's rows under the header `total,ways`, and nothing else.
fn is_plain(Listing { block, entries, .. }: &Listing) -> bool {
    let headings = block.fields.iter().map(|field| field.heading.text.to_lowercase());
    block.is_of_rows()
        && block.sheet.rows().len() == entries.len() + 1
        && block.sheet.rows().all(|row| row.kinds().len() <= 2)
        && (block.sheet.separator, block.sheet.form) == (Separator::Comma, Form::Cells)
        && headings.eq(["total", "ways"])
}

/// The first few rows that hold a number and lie in none of these spans, which ascend.
fn rows_outside(sheet: &Sheet, spans: &[Range<usize>]) -> Vec<RecordName> {
    let starts = spans.iter().map(|span| span.start).chain([sheet.rows().len()]);
    let outside = [0].into_iter().chain(spans.iter().map(|span| span.end)).zip(starts).flat_map(|(from, to)| from..to);
    let is_numeric = |&index: &usize| {
        (sheet.row(index).figures() > 0 || starts_as_figure(sheet.row(index).leading().1))
            && !is_anydice_title(sheet, index)
    };
    outside.filter(is_numeric).take(LEFT_OUT).map(|index| RecordName::Line(sheet.row(index).line())).collect()
}

fn left_out(mut places: Vec<RecordName>) -> Option<Assumption> {
    places.truncate(LEFT_OUT);
    (!places.is_empty()).then_some(Assumption::LeftOut(places))
}
