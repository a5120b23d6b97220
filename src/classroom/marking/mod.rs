//! Marking a class: each person's response against their own question.

mod columns;
mod headings;
mod quotes;
mod responses;

use std::collections::HashMap;

use itertools::Itertools;

pub(crate) use self::columns::Columns;
pub(crate) use self::headings::Heading;
pub(crate) use self::quotes::with_stray_quotes_as_text;
use self::responses::Submission;
pub(crate) use self::responses::{Response, names_agree};
use super::code;
use super::finding::{Finding, Judgement};
use super::judge::Judge;
use crate::budget::Budget;
use crate::error::{Error, Result};
use crate::model::{Ask, Puzzle};
use crate::read::grid::Sheet;

/// Which of one person's responses counts.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[cfg_attr(feature = "cli", derive(clap::ValueEnum))]
#[non_exhaustive]
pub enum Resubmissions {
    /// The last response of each person counts
    #[default]
    Last,
    /// The first response of each person counts
    First,
    /// Every row is marked, as if each were a different person
    All,
}

/// A puzzle that was set.
pub(crate) struct Question {
    pub puzzle: Puzzle,
    /// The code of its sheet, if it comes from a key.
    pub code: Option<String>,
    /// Who the key says that it was for.
    pub name: String,
}

/// The columns that the teacher named.
pub(crate) struct Named<'a> {
    pub name: &'a [String],
    pub answer: &'a [String],
    pub sheet: Option<&'a str>,
}

impl Named<'_> {
    fn all(&self) -> impl Iterator<Item = &str> {
        self.name.iter().chain(self.answer).map(String::as_str).chain(self.sheet)
    }
}

/// One person's result.
pub(crate) struct Mark {
    /// The place of its sheet of responses among those that were marked.
    pub tab: usize,
    pub response: Response,
    /// The lines of the same person's other responses.
    pub set_aside: Vec<usize>,
    /// The place of the question that it answers.
    pub question: Option<usize>,
    /// For a code that is not in the key, the one question that was probably meant.
    pub likely_question: Option<usize>,
    pub judgement: Judgement,
}

pub(crate) struct Marks {
    pub marks: Vec<Mark>,
    /// The name of each sheet of responses, and its columns or why it was left out.
    pub tabs: Vec<(String, Result<Columns>)>,
}

/// Marks every sheet of a workbook whose columns can be told. There is at least one question.
pub(crate) fn mark(
    sheets: &[Sheet],
    questions: &[Question],
    named: &Named,
    policy: Resubmissions,
    budget: &Budget,
) -> Result<Marks> {
    let questions = Questions::new(questions, budget);
    let tabs = sheets.iter().map(|sheet| (sheet.name.clone(), columns::find(sheet, named, &questions))).collect_vec();
    if tabs.iter().all(|(_, columns)| columns.is_err()) {
        let empty = || Error::new("the file is empty", "export the responses again, as CSV or xlsx");
        return Err(tabs.into_iter().find_map(|(_, columns)| columns.err()).unwrap_or_else(empty));
    }
    let mut marks = Vec::new();
    for (tab, (sheet, (_, columns))) in sheets.iter().zip(&tabs).enumerate() {
        let Ok(columns) = columns else { continue };
        let rows = sheet.rows().skip(columns.skipped).map(|row| Response::from_row(row, columns)).collect();
        let submissions = responses::by_person(rows, &questions, policy);
        marks.extend(submissions.into_iter().map(|submission| questions.mark(tab, submission)));
    }
    Ok(Marks { marks, tabs })
}

/// The questions that were set, each with its judge.
struct Questions<'a> {
    all: &'a [Question],
    judges: Vec<Judge<'a>>,
    by_code: HashMap<&'a str, usize>,
}

impl<'a> Questions<'a> {
    fn new(all: &'a [Question], budget: &'a Budget) -> Self {
        let by_code = all.iter().zip(0..).filter_map(|(question, place)| Some((question.code.as_deref()?, place)));
        Self {
            all,
            judges: all.iter().map(|question| Judge::new(&question.puzzle, budget)).collect(),
            by_code: by_code.collect(),
        }
    }

    fn has_key(&self) -> bool {
        !self.by_code.is_empty()
    }

    fn asks(&self, ask: Ask) -> bool {
        self.all.iter().any(|question| question.puzzle.ask == ask)
    }

    fn sheet(&self, typed: &str) -> Option<usize> {
        code::readings(typed).find_map(|code| self.by_code.get(code.as_str()).copied())
    }

    fn is_code(&self, typed: &str) -> bool {
        self.sheet(typed).is_some()
    }

    fn judge_or_first(&self, code: Option<&str>) -> &Judge<'a> {
        &self.judges[code.and_then(|code| self.sheet(code)).unwrap_or(0)]
    }

    fn mark(&self, tab: usize, Submission { counted: response, set_aside }: Submission) -> Mark {
        let question = if self.has_key() { self.sheet(&response.code) } else { Some(0) };
        let parts = response.parts.iter().map(String::as_str).collect_vec();
        let unmatched = |finding| Judgement { reading: None, finding };
        let judgement = match question {
            Some(question) => self.judges[question].judge(&parts),
            None if response.code.is_empty() => unmatched(Finding::NoCode),
            None if code::readings(&response.code).any(|code| code::is_sound(&code)) => unmatched(Finding::ForeignCode),
            None => unmatched(Finding::MistypedCode),
        };
        let likely_question = question.is_none().then(|| self.likely_question(&response)).flatten();
        Mark { tab, response, set_aside, question, likely_question, judgement }
    }

    fn likely_question(&self, response: &Response) -> Option<usize> {
        let typed = code::tidied(&response.code);
        let is_near =
            |question: &Question| question.code.as_ref().is_some_and(|code| code::is_one_slip_from(code, &typed));
        let is_theirs =
            |question: &Question| !question.name.is_empty() && question.name.eq_ignore_ascii_case(&response.name);
        let by_code = self.all.iter().positions(is_near).exactly_one().ok();
        by_code.or_else(|| self.all.iter().positions(is_theirs).exactly_one().ok())
    }
}
