//! Marking a class.

use super::options::Options;
use super::source::Source;
use crate::budget::Budget;
use crate::classroom::finding::Finding;
use crate::classroom::key::{self, KeyRow};
use crate::classroom::marking::{self, Mark, Named, Policy, Question, Resubmissions, Tab};
use crate::error::{ErrorKind, IntoError, MarkFault, Place, Result};
use crate::model::Puzzle;
use crate::read::cells;

/// How to read a file of responses. A column is given by its heading, or by its number or letter; one
/// that is not given is found if that is obvious.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct MarkOptions {
    /// The columns that make up each person's name.
    pub name_columns: Vec<String>,
    /// The columns that make up each answer, in order.
    pub answer_columns: Vec<String>,
    /// The column of sheet codes, for [`Key::mark`].
    pub sheet_column: Option<String>,
    /// Which of one person's responses counts.
    pub resubmissions: Resubmissions,
    /// The column of the teacher's own verdicts. Where it says `correct` or `wrong`, that is the verdict.
    pub override_column: Option<String>,
    /// Whether to add a mark for each name in the key that has no response, for [`Key::mark`].
    pub absent: bool,
    /// For a program that asks the teacher itself: the place of a mark among [`Marks::marks`], and whether it is
    /// correct. Even with none, the summary then leaves [what is to be decided](Marks::to_decide) to that program.
    pub decisions: Option<Vec<(usize, bool)>>,
}

/// The key of a class set: which puzzle is on each sheet.
#[derive(Clone, Debug)]
pub struct Key {
    questions: Vec<Question>,
    code_page: Option<&'static str>,
}

/// The marks of a class.
#[derive(Clone, Debug)]
pub struct Marks {
    pub(crate) questions: Vec<Question>,
    marks: Vec<Mark>,
    pub(crate) tabs: Vec<Tab>,
    pub(crate) options: MarkOptions,
    /// The code page that the key was taken to be in, if it is not Unicode.
    pub(crate) key_code_page: Option<&'static str>,
}

impl Puzzle {
    /// Marks a class's responses to this one puzzle. `responses` is the name of a CSV file, zipped or
    /// not, or a workbook, for messages, and its bytes.
    ///
    /// # Errors
    /// If the file cannot be read, or it is not clear which columns to use.
    pub fn mark(&self, responses: (&str, &[u8]), options: &MarkOptions, budget: &Budget) -> Result<Marks> {
        if options.sheet_column.is_some() {
            return Err(MarkFault::CodesWithoutKey.error());
        }
        if options.absent {
            return Err(MarkFault::AbsentWithoutKey.error());
        }
        self.refuse_doubtful_table(budget)?;
        mark(responses, vec![Question { puzzle: self.clone(), code: None, name: String::new() }], options, budget)
    }
}

impl Key {
    /// Reads a set's `key.csv`, given as its name and its bytes. Any rule in `rules` overrides that of every sheet.
    ///
    /// # Errors
    /// If the key is damaged or from a later release.
    pub fn read((file, bytes): (&str, &[u8]), rules: &Options) -> Result<Self> {
        let question = |KeyRow { line, code, name, puzzle_file }| {
            let place = || Place { source: Some(file.into()), line: Some(line), ..Place::default() };
            let puzzle = Source::file(file, puzzle_file).puzzle(rules).map_err(|error| error.at(place()))?;
            Ok(Question { puzzle, code: Some(code), name })
        };
        let (rows, code_page) = key::read(bytes, file)?;
        Ok(Self { questions: rows.into_iter().map(question).collect::<Result<_>>()?, code_page })
    }

    /// The code and the puzzle of each sheet.
    pub fn sheets(&self) -> impl Iterator<Item = (&str, &Puzzle)> {
        self.questions.iter().filter_map(|question| Some((question.code.as_deref()?, &question.puzzle)))
    }

    /// As [`Puzzle::mark`], matching each person to their own sheet.
    ///
    /// # Errors
    /// If the file cannot be read, it is not clear which columns to use, or its codes are those of another key.
    pub fn mark(&self, responses: (&str, &[u8]), options: &MarkOptions, budget: &Budget) -> Result<Marks> {
        Ok(Marks { key_code_page: self.code_page, ..mark(responses, self.questions.clone(), options, budget)? })
    }
}

impl Marks {
    /// Each person's mark, in the order of their first responses. Anyone who is absent comes last.
    pub fn marks(&self) -> &[Mark] {
        &self.marks
    }

    /// The code of the sheet that one of these marks was given for, if it is in the key.
    pub fn sheet(&self, mark: &Mark) -> Option<&str> {
        self.questions.get(mark.question?)?.code.as_deref()
    }

    /// The puzzle that one of these marks was given for, unless its code is in no key.
    pub fn puzzle(&self, mark: &Mark) -> Option<&Puzzle> {
        Some(&self.questions.get(mark.question?)?.puzzle)
    }

    /// The code of each sheet that no one answered, and the name that the key has for it, which may be empty.
    pub fn unanswered(&self) -> Vec<(&str, &str)> {
        let mut is_answered = vec![false; self.questions.len()];
        let given = self.marks.iter().filter(|mark| !mark.is_absent());
        given.filter_map(|mark| mark.question).for_each(|place| is_answered[place] = true);
        let left = self.questions.iter().zip(is_answered).filter(|(_, is_answered)| !is_answered);
        left.filter_map(|(question, _)| Some((question.code.as_deref()?, question.name.as_str()))).collect()
    }

    pub(crate) fn has_key(&self) -> bool {
        self.questions.iter().any(|question| question.code.is_some())
    }
}

fn mark(
    (name, bytes): (&str, &[u8]),
    questions: Vec<Question>,
    options: &MarkOptions,
    budget: &Budget,
) -> Result<Marks> {
    questions.iter().try_for_each(|question| question.puzzle.refuse_unclear_repair())?;
    let named = Named {
        name: &options.name_columns,
        answer: &options.answer_columns,
        sheet: options.sheet_column.as_deref(),
        decision: options.override_column.as_deref(),
    };
    let sheets = cells::mended_sheets(bytes, name, marking::with_stray_quotes_as_text)?;
    let decided = options.decisions.as_deref().unwrap_or_default();
    let policy = Policy { resubmissions: options.resubmissions, adds_absent: options.absent, decided };
    let (marks, tabs) =
        marking::mark(&sheets, &questions, &named, policy, budget).map_err(|error| error.in_source(name))?;
    // A refused search costs one pupil their verdict, but a bug would cast doubt on everyone's.
    let bug = marks.iter().find_map(|mark| match &mark.judgement.finding {
        Finding::Refused(error) if error.kind() == ErrorKind::Internal => Some(error.clone()),
        _ => None,
    });
    bug.map_or(Ok(Marks { questions, marks, tabs, options: options.clone(), key_code_page: None }), Err)
}
