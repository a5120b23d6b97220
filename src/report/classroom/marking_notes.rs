//! What the teacher is told about how a class was marked.

use itertools::Itertools;

use super::feedback::loophole_warning;
use super::marked::Marked;
use crate::classroom::judge::loopholes;
use crate::classroom::marking::{Columns, Mark, Resubmissions, names_agree};
use crate::error::shortened;
use crate::report::words::{counted, listed, number};

/// How many cases of one thing are named before the rest are only counted.
const MOST_NAMED: usize = 12;

pub(super) fn notes(marked: &Marked) -> Vec<String> {
    let mut notes = marked.questions.iter().flat_map(|question| &question.puzzle.notes).unique().cloned().collect_vec();
    let tabs = &marked.result.tabs;
    for (tab, columns) in tabs {
        let place = if tabs.len() > 1 { format!("{}: ", shortened(tab, 60)) } else { String::new() };
        notes.push(match columns {
            Ok(columns) => format!("note: {place}{}.", columns_used(columns)),
            Err(error) => format!("warning: {place}not marked, since {}.", error.cause()),
        });
        notes.extend(columns.iter().filter_map(|columns| columns.guessed_header).map(|line| {
            format!(
                "note: {place}line {line} was taken as the header and not marked. If it is a response, add a header."
            )
        }));
    }
    notes.extend(capped(resubmissions(marked), "people responded more than once"));
    notes.extend(capped(unmatched_codes(marked), "codes are one slip from a sheet's"));
    notes.extend(capped(borrowed_sheets(marked), "people gave the code of someone else's sheet"));
    notes.extend(capped(shared_sheets(marked), "sheets were answered by several people"));
    let unanswered = marked.unanswered();
    if !unanswered.is_empty() {
        notes.push(format!("note: no one answered {}: {}.", counted(unanswered.len(), "sheet"), unanswered.join(", ")));
    }
    let found = marked.marks().iter().filter_map(|mark| Some(loopholes(marked.puzzle(mark)?, &mark.judgement)));
    let warning =
        |(count, loophole)| loophole_warning(loophole, &counted(count, "answer"), &marked.questions[0].puzzle);
    notes.extend(found.flatten().sorted().dedup_with_count().map(warning));
    notes
}

fn capped(notes: impl Iterator<Item = String>, what: &str) -> Vec<String> {
    let mut notes = notes.collect_vec();
    if notes.len() > MOST_NAMED + 1 {
        let more = notes.split_off(MOST_NAMED).len();
        notes.push(format!("note: {} more {what}.", number(more)));
    }
    notes
}

/// `line 4`, `lines 4, 6 and 9`.
pub(super) fn lines(lines: &[usize]) -> String {
    let named = lines.iter().sorted().take(MOST_NAMED).map(usize::to_string);
    let more = (lines.len() > MOST_NAMED).then(|| format!("{} more", number(lines.len() - MOST_NAMED)));
    format!("{} {}", if lines.len() == 1 { "line" } else { "lines" }, listed(named.chain(more), "and"))
}

fn columns_used(columns: &Columns) -> String {
    let name = |&column: &usize| match columns.headings[column].as_str() {
        "" => format!("column {}", column + 1),
        heading => format!("\"{}\"", shortened(heading, 40)),
    };
    let answer = columns.answer.iter().flatten().copied().sorted().collect_vec();
    let answer = match answer.as_slice() {
        [first, _, _, _, .., last] => format!("the {} columns from {} to {}", answer.len(), name(first), name(last)),
        few => listed(few.iter().map(name), "and"),
    };
    let names =
        (!columns.name.is_empty()).then(|| format!("names from {}", listed(columns.name.iter().map(name), "and")));
    let sheets = columns.sheet.iter().map(|sheet| format!("sheet codes from {}", name(sheet)));
    let people = columns
        .identity
        .filter(|identity| !columns.name.contains(identity))
        .map(|identity| format!("; people told apart by {}", name(&identity)));
    let above = match columns.skipped {
        0 => "; the file has no header".to_owned(),
        1 => String::new(),
        rows => format!("; skipped {} above the header", counted(rows - 1, "row")),
    };
    let parts = names.into_iter().chain(sheets).chain([format!("answers from {answer}")]).join("; ");
    format!("{parts}{}{above}", people.unwrap_or_default())
}

fn resubmissions(marked: &Marked) -> impl Iterator<Item = String> {
    marked.marks().iter().filter(|mark| !mark.set_aside.is_empty()).map(|mark| {
        let all = [mark.set_aside.as_slice(), &[mark.response.line]].concat();
        let which = if marked.policy == Resubmissions::First { "first" } else { "last" };
        let may_be_namesakes = mark.response.identity.is_empty() && !marked.has_key();
        let advice = if may_be_namesakes { " If these are different people, add --resubmissions all." } else { "" };
        let name = shortened(&marked.name(mark), 60);
        format!("note: {name} responded on {}; the {which} counts (line {}).{advice}", lines(&all), mark.response.line)
    })
}

fn unmatched_codes(marked: &Marked) -> impl Iterator<Item = String> {
    marked.marks().iter().filter_map(|mark| {
        let code = marked.questions[mark.likely_question?].code.as_ref()?;
        let (name, line) = (shortened(&marked.name(mark), 60), mark.response.line);
        Some(format!(
            "hint: {name} (line {line}) probably had sheet {code}. If so, put that code in the file and mark again."
        ))
    })
}

fn borrowed_sheets(marked: &Marked) -> impl Iterator<Item = String> {
    marked.marks().iter().filter_map(|mark| {
        let (question, response) = (&marked.questions[mark.question?], &mark.response);
        let code = question.code.as_ref().filter(|_| !names_agree(&question.name, &response.name))?;
        let (name, owner) = (shortened(&response.name, 60), shortened(&question.name, 60));
        Some(format!("note: {name} (line {}) answered sheet {code}, which the key gives to {owner}.", response.line))
    })
}

fn shared_sheets(marked: &Marked) -> impl Iterator<Item = String> {
    let by_sheet = marked
        .marks()
        .iter()
        .filter(|mark| mark.question.is_some())
        .sorted_by_key(|mark| (mark.tab, mark.question))
        .collect_vec();
    let note = |marks: &[&Mark]| {
        let code = marked.questions[marks[0].question?].code.as_ref().filter(|_| marks.len() > 1)?;
        let on = lines(&marks.iter().map(|mark| mark.response.line).collect_vec());
        Some(format!("note: sheet {code} was answered by {} people, on {on}.", number(marks.len())))
    };
    by_sheet.chunk_by(|a, b| (a.tab, a.question) == (b.tab, b.question)).filter_map(note).collect_vec().into_iter()
}
