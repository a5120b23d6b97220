//! Finding the columns of a file of responses.

use itertools::Itertools;

use super::answer_columns::{Finder, Part};
use super::decisions::decision;
use super::header;
use super::headings::Heading;
use super::looks::{Look, look};
use super::questions::Questions;
use super::sample::{Sample, by_place};
use super::spelling::Name;
use super::times::is_a_time;
use crate::classroom::code;
use crate::error::{ColumnDoubt, ColumnRole, IntoError, MarkFault, Result};
use crate::read::cells::{Row, Sheet};

/// The columns that the teacher named.
pub(crate) struct Named<'a> {
    pub name: &'a [String],
    pub answer: &'a [String],
    pub sheet: Option<&'a str>,
    pub decision: Option<&'a str>,
}

/// Where everything is in a sheet of responses. Columns count from 0.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(crate) struct Columns {
    /// One for each column, empty where there is none.
    pub headings: Vec<String>,
    /// The rows before the first response.
    pub skipped: usize,
    /// The row of the header, if it may really be a response.
    pub guessed_header: Option<usize>,
    pub name: Vec<usize>,
    /// Where to look for a name that is missing from those.
    pub spare_names: Vec<usize>,
    pub answer: Vec<Part>,
    pub sheet: Option<usize>,
    /// Addresses and pupil numbers, the one to show first.
    pub identity: Vec<usize>,
    /// The class, or whatever else may set namesakes apart.
    pub group: Option<usize>,
    pub time: Option<usize>,
    /// A time that is filled in only for an attempt that was handed in.
    pub ending: Option<usize>,
    pub attempt: Option<usize>,
    /// The teacher's own verdicts.
    pub decision: Option<usize>,
    /// A column that seems to hold verdicts, or sheet codes, and that nothing made use of.
    pub unused_decisions: Option<usize>,
    pub unused_codes: Option<usize>,
}

/// With `needs_decisions`, it is an error for the named column of the teacher's verdicts to be missing.
pub(super) fn find(sheet: &Sheet, named: &Named, questions: &Questions, needs_decisions: bool) -> Result<Columns> {
    refuse_other_files(sheet)?;
    let names = named.name.iter().chain(named.answer).map(String::as_str).chain(named.sheet).chain(named.decision);
    let found = header::find(sheet, &names.collect_vec(), questions);
    let skipped = found.map_or(0, |(place, _)| place + 1);
    let header = found.and_then(|(place, _)| sheet.rows().nth(place));
    let rows = sheet.rows().skip(skipped).filter(|&row| !is_no_response(row, header));
    let sample = Sample::new(header, rows, named.decision.and_then(by_place));
    let decision = match named.decision.map(|name| sample.by_name(name, ColumnRole::Decision)).transpose() {
        Err(_) if !needs_decisions => None,
        found => found?,
    };
    let guessed_header = header.filter(|_| found.is_some_and(|(_, is_sure)| !is_sure)).map(Row::number);
    Ok(Columns { skipped, guessed_header, ..in_sample(&sample, named, decision, questions)? })
}

/// undice's own files have names and right answers, and would be marked as if a class had written them.
fn refuse_other_files(sheet: &Sheet) -> Result<()> {
    let has = |headings: &[&str]| {
        let has_all = |row: Row| headings.iter().all(|it| row.cells().any(|cell| cell.eq_ignore_ascii_case(it)));
        sheet.rows().take(20).any(has_all)
    };
    match sheet.rows().len() {
        0 => Err(MarkFault::NoResponses.error()),
        _ if has(&[crate::read::KEY_HEADING]) || has(&["sheet", "kind", "level", "answer"]) => {
            Err(MarkFault::KeyAsResponses.error())
        }
        _ if has(&["verdict", "read_as"]) => Err(MarkFault::MarksAsResponses.error()),
        _ => Ok(()),
    }
}

/// Whether it is one of Moodle's rows of averages, or the header again where two exports were put together.
pub(super) fn is_no_response(row: Row, header: Option<Row>) -> bool {
    let mut cells = row.cells().filter(|cell| !cell.is_empty());
    let is_figure = |cell: &str| cell.len() <= 14 && !cell.contains(char::is_alphabetic);
    let is_averages = cells.next().is_some_and(|label| cells.all(is_figure) && Heading::new(label).is_average());
    is_averages || header.is_some_and(|header| row.cells().eq(header.cells()))
}

fn in_sample(sample: &Sample, named: &Named, decision: Option<usize>, questions: &Questions) -> Result<Columns> {
    let as_named = |names: &[String], role| names.iter().map(|name| sample.by_name(name, role)).collect::<Result<_>>();
    let (mut name, mut answer): (Vec<_>, Vec<_>) =
        (as_named(named.name, ColumnRole::Name)?, as_named(named.answer, ColumnRole::Answer)?);
    let codes = sheet_codes(sample, questions);
    let sheet = match named.sheet {
        Some(sheet) => Some(sample.by_name(sheet, ColumnRole::Sheet)?),
        None if questions.has_key() => {
            let found = codes.or_else(|| sample.headings.iter().position(Heading::is_sheet));
            Some(found.ok_or_else(|| sample.asking(ColumnDoubt::Unclear(ColumnRole::Sheet)))?)
        }
        None => None,
    };
    let times = |is_such: fn(&Heading) -> bool| {
        let columns = sample.headed(is_such).into_iter().filter(|&column| sample.cells(column).any(is_a_time));
        sample.fullest(columns.collect())
    };
    let (time, ending) = (times(Heading::is_time), times(Heading::is_ending));
    let identity = identity(sample, time);
    let mut spare_names = Vec::new();
    if name.is_empty() {
        let taken = answer.iter().copied().chain(sheet).chain(decision).collect_vec();
        (name, spare_names) = names(sample, &taken);
        if name.is_empty() {
            name.extend(unheaded_name(sample, &identity, &taken, questions)?);
        }
    }
    let is_taken = |column: &usize| name.contains(column) || identity.contains(column) || Some(*column) == sheet;
    if decision.is_some_and(|column| is_taken(&column) || answer.contains(&column)) {
        return Err(sample.asking(ColumnDoubt::Taken));
    }
    let finder = Finder { sample, questions, sheet };
    if answer.is_empty() {
        let among = sample.responses.clone().unwrap_or_else(|| (0..sample.texts.len()).collect());
        answer = finder.find(among.into_iter().filter(|it| !is_taken(it) && Some(*it) != decision))?;
    }
    let is_unused = |column: &usize| !answer.contains(column) && !is_taken(column);
    // With nothing else to go by, words beside the name may be the rest of it, under a heading that is not known.
    let neighbours = name.iter().flat_map(|&column| [column.checked_sub(1), Some(column + 1)]).flatten();
    let beside_name = neighbours
        .filter(|column| {
            identity.is_empty() && sheet.is_none() && *column < sample.texts.len() && Some(*column) != decision
        })
        .find(|column| {
            is_unused(column) && !sample.texts[*column].contains('?') && holds_words(sample, *column, questions)
        });
    Ok(Columns {
        headings: sample.texts.clone(),
        unused_decisions: (0..sample.texts.len())
            .filter(|column| named.decision.is_none() && is_unused(column))
            .find(|&column| holds_decisions(sample, column)),
        unused_codes: codes.filter(|&column| sheet.is_none() && !sample.cells(column).all_equal()),
        answer: finder.parts(&answer),
        group: sample.fullest(sample.headed(Heading::is_group)).or(beside_name),
        attempt: sample.fullest(sample.headed(Heading::is_attempt)),
        name,
        spare_names,
        sheet,
        identity,
        time,
        ending,
        decision,
        ..Columns::default()
    })
}

/// The column with the most codes of this key's sheets, or failing that of any sheets.
fn sheet_codes(sample: &Sample, questions: &Questions) -> Option<usize> {
    let codes = |&column: &usize| {
        let count = |is_code: &dyn Fn(&str) -> bool| sample.cells(column).filter(|cell| is_code(cell)).count();
        (count(&|cell| questions.is_code(cell)), count(&code::is_in))
    };
    let of_pupils = sample.headings.iter().positions(|heading| !heading.is_remark() && !heading.is_surely_name());
    // One word in a great many passes for a code by chance.
    let is_enough =
        |column: &usize| matches!(codes(column), (own, any) if own > 0 || any * 2 > sample.cells(*column).count());
    of_pupils.rev().max_by_key(codes).filter(is_enough)
}

fn holds_decisions(sample: &Sample, column: usize) -> bool {
    let is_question = sample.responses.as_ref().is_some_and(|responses| responses.contains(&column));
    !is_question
        && sample.cells(column).filter(|cell| decision(cell).is_some()).count() * 2 > sample.cells(column).count()
}

fn identity(sample: &Sample, time: Option<usize>) -> Vec<usize> {
    // Microsoft Forms numbers its responses under `ID`, ahead of the times and the names.
    let is_serial = |column: usize| {
        let is_before_times = sample.headings[column + 1..].iter().take_while(|it| it.is_time()).count() > 1;
        let is_first = !sample.headings[..column].iter().any(Heading::is_name);
        time.is_some() && is_first && (is_before_times || sample.cells(column).next() == Some("1"))
    };
    let mut columns = sample.headed(Heading::is_identity);
    let shown = sample.fullest(columns.clone());
    columns.extend(sample.headed(Heading::is_id).into_iter().filter(|&column| !is_serial(column)));
    shown.into_iter().chain(columns).unique().collect()
}

/// The columns that make up a name by their headings, and any others that hold names.
fn names(sample: &Sample, taken: &[usize]) -> (Vec<usize>, Vec<usize>) {
    let is_free = |column: &usize| {
        let is_question = sample.responses.as_ref().is_some_and(|responses| responses.contains(column));
        let has_letters = || sample.cells(*column).any(|cell| cell.contains(char::is_alphabetic));
        !taken.contains(column) && !is_question && (sample.headings[*column].is_surely_name() || has_letters())
    };
    let headed = |is_such: fn(&Heading) -> bool| sample.headed(is_such).into_iter().filter(is_free).collect_vec();
    let sure = headed(Heading::is_surely_name);
    // A wordy heading counts only where the plain ones leave some of the name out.
    let are_all = |is_part: fn(&Heading) -> bool| sure.iter().all(|&column| is_part(&sample.headings[column]));
    let all =
        if are_all(Heading::is_first_name) || are_all(Heading::is_last_name) { headed(Heading::is_name) } else { sure };
    let such =
        |is_such: fn(&Heading) -> bool| all.iter().copied().filter(|&it| is_such(&sample.headings[it])).collect_vec();
    let (first, last) = (such(Heading::is_first_name), such(Heading::is_last_name));
    let whole = such(|heading| !heading.is_first_name() && !heading.is_last_name());
    // What was typed comes after the name of the account, which a whole class may have used.
    let typed = whole.iter().copied().rfind(|&column| sample.filled(column) * 2 > sample.rows.len());
    let whole = Vec::from_iter(typed.or(sample.fullest(whole)));
    // Beside one part of a name, a bare `Nom`, `Nombre` or `Name` is the other.
    let parts = match (first.is_empty(), last.is_empty()) {
        (false, false) => [first, last],
        (false, true) => [first, whole],
        (true, _) => [whole, last],
    };
    let mut parts = parts.concat();
    for part in parts.clone() {
        let is_within = |other: usize| {
            sample.rows_with(part).all(|row| Name::new(row.cell(part)).is_within(&Name::new(row.cell(other))))
        };
        // A surname may be someone's first name too, so one row shows nothing.
        let is_same_part = |other: usize| sample.headings[other].is_last_name() == sample.headings[part].is_last_name();
        if parts
            .iter()
            .any(|&other| other != part && (sample.rows.len() > 1 || is_same_part(other)) && is_within(other))
        {
            parts.retain(|&other| other != part);
        }
    }
    let spare = all.into_iter().filter(|column| !parts.contains(column)).collect();
    (parts, spare)
}

/// What stands for a name where no heading promises one, or no one has given theirs.
fn unheaded_name(sample: &Sample, identity: &[usize], taken: &[usize], questions: &Questions) -> Result<Option<usize>> {
    let is_text = |column: &usize| !taken.contains(column) && holds_words(sample, *column, questions);
    let found = identity.first().copied().or_else(|| sample.headings.iter().position(Heading::is_surely_name));
    match found.or_else(|| (0..sample.texts.len()).filter(is_text).exactly_one().ok()) {
        // A key says whose sheet is whose.
        None if !questions.has_key() => Err(sample.asking(ColumnDoubt::Unclear(ColumnRole::Name))),
        found => Ok(found),
    }
}

/// Whether most rows have words in a column whose heading says nothing that is known.
fn holds_words(sample: &Sample, column: usize, questions: &Questions) -> bool {
    let heading = &sample.headings[column];
    let is_wordy = |cell: &str| cell.contains(char::is_alphabetic) && look(questions, None, cell) == Look::Text;
    !heading.is_record()
        && !heading.is_about_dice()
        && sample.filled(column) * 3 > sample.rows.len() * 2
        && sample.cells(column).filter(|cell| is_wordy(cell)).count() * 3 > sample.cells(column).count() * 2
}
