//! From the sheets of a file of responses to a mark for each person.

use itertools::Itertools;

use super::columns::{self, Columns, Named};
use super::decisions::{as_written, decision, overrule};
use super::people::{self, Resubmissions, Submission};
use super::questions::{Question, Questions};
use super::register::{self, given_name};
use super::responses::Response;
use super::result::Mark;
use crate::budget::Budget;
use crate::classroom::code;
use crate::classroom::finding::{Finding, Judgement};
use crate::classroom::judge::Judge;
use crate::error::{IntoError, MarkFault, Result};
use crate::read::cells::Sheet;

/// A sheet of responses, and how it was read.
#[derive(Clone, Debug)]
pub(crate) struct Tab {
    /// Its name in a workbook.
    pub name: String,
    pub code_page: Option<&'static str>,
    /// Its columns, or why it was left out.
    pub columns: Result<Columns>,
    /// The rows below the header that are no one's response.
    pub passed_over: Vec<usize>,
}

/// What the teacher has chosen.
#[derive(Clone, Copy)]
pub(crate) struct Policy<'a> {
    pub resubmissions: Resubmissions,
    pub adds_absent: bool,
    /// Verdicts by the place of their mark, which stand as if they were in the file.
    pub decided: &'a [(usize, bool)],
}

/// Marks every sheet of a workbook whose columns can be told. There is at least one question.
pub(crate) fn mark(
    sheets: &[Sheet],
    questions: &[Question],
    named: &Named,
    Policy { resubmissions, adds_absent, decided }: Policy,
    budget: &Budget,
) -> Result<(Vec<Mark>, Vec<Tab>)> {
    let questions = Questions::new(questions, budget);
    let mut tabs = tabs(sheets, named, &questions)?;
    let (mut marks, mut people) = (Vec::new(), Vec::new());
    for (place, (sheet, tab)) in sheets.iter().zip(&mut tabs).enumerate() {
        let Ok(columns) = &tab.columns else { continue };
        let header = columns.skipped.checked_sub(1).and_then(|index| sheet.rows().nth(index));
        let mut responses = Vec::new();
        for row in sheet.rows().skip(columns.skipped) {
            match columns::is_no_response(row, header) {
                true => tab.passed_over.push(row.number()),
                false => responses.push(Response::from_row(row, columns)),
            }
        }
        for Submission { person, mut counted, set_aside } in
            people::by_person(place, responses, &questions, resubmissions)
        {
            if let Some(&(_, is_correct)) = decided.iter().find(|decided| decided.0 == marks.len()) {
                as_written(is_correct).clone_into(&mut counted.decision);
            }
            let other_lines = set_aside.iter().map(|response| response.line).collect();
            marks.push(Mark { set_aside, other_lines, ..marked(place, counted, columns, &questions) });
            people.push(person);
        }
    }
    refuse_another_set(&marks)?;
    register::flag(&mut marks, &people, &questions);
    if adds_absent {
        marks.extend(register::absent(&marks, &questions));
    }
    Ok((marks, tabs))
}

/// At least one has its columns. The teacher's verdicts need be on only one.
fn tabs(sheets: &[Sheet], named: &Named, questions: &Questions) -> Result<Vec<Tab>> {
    let find = |needs_decisions| {
        sheets.iter().map(|sheet| columns::find(sheet, named, questions, needs_decisions)).collect_vec()
    };
    let mut found = find(false);
    if named.decision.is_some() && found.iter().flatten().all(|columns| columns.decision.is_none()) {
        found = find(true);
    }
    if found.iter().all(Result::is_err) {
        return Err(found.into_iter().find_map(Result::err).unwrap_or_else(|| MarkFault::NoResponses.error()));
    }
    let tab = |(sheet, columns): (&Sheet, _)| Tab {
        name: sheet.tab.clone(),
        code_page: sheet.code_page,
        columns,
        passed_over: Vec::new(),
    };
    Ok(sheets.iter().zip(found).map(tab).collect())
}

fn marked(tab: usize, response: Response, columns: &Columns, questions: &Questions) -> Mark {
    let question = if questions.has_key() { questions.sheet(&response.code) } else { Some(0) };
    let is_foreign = question.is_none() && code::is_in(&response.code);
    let mut judgement = match question {
        Some(question) => judged(&response, columns, &questions.judges[question]),
        // Moodle has such a row for everyone who did not start.
        None if response.code.is_empty() && response.answer().concat().is_empty() => Judgement::unread(Finding::Blank),
        None if response.code.is_empty() => Judgement::unread(Finding::NoCode),
        None if is_foreign => Judgement::unread(Finding::ForeignCode),
        None => Judgement::unread(Finding::MistypedCode),
    };
    if let Some(is_correct) = decision(&response.decision) {
        overrule(&mut judgement, is_correct);
    }
    // A sound code is no slip: its answer is to a puzzle that the key does not have.
    let by_name = || questions.meant_for(&given_name(&response)).into_iter().exactly_one().ok();
    let likely_question = (question.is_none() && !is_foreign).then(|| questions.near(&response.code).or_else(by_name));
    Mark { likely_question: likely_question.flatten(), ..Mark::new(tab, response, question, judgement) }
}

fn judged(response: &Response, columns: &Columns, judge: &Judge) -> Judgement {
    let answer = response.answer();
    let parts = || answer.iter().zip(&columns.answer);
    let dice = parts().filter(|(_, part)| part.is_one_die).map(|(text, _)| *text).collect_vec();
    let has_only_dice = dice.len() > 1 && parts().all(|(text, part)| part.is_one_die || text.is_empty());
    if has_only_dice { judge.judge_by_die(&dice) } else { judge.judge(&answer) }
}

/// No slip makes one code into another, so these can only be responses to other sheets.
fn refuse_another_set(marks: &[Mark]) -> Result<()> {
    if marks.iter().any(|mark| mark.question.is_some()) {
        return Ok(());
    }
    let codes = || marks.iter().map(|mark| mark.response.code.as_str());
    let foreign = codes().flat_map(code::readings).filter(|code| code::is_sound(code)).unique().take(3).collect_vec();
    let is_mostly_foreign =
        codes().filter(|it| code::is_in(it)).count() * 2 >= codes().filter(|it| !it.is_empty()).count();
    if foreign.is_empty() || !is_mostly_foreign { Ok(()) } else { Err(MarkFault::AnotherSet(foreign).error()) }
}
