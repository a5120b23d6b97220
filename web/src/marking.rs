//! The job that marks a class.

use serde::Deserialize;
use serde_json::{Value, json};
use undice::{Format, Key, Mark, MarkOptions, Marks, Options, Report, Resubmissions, Result};

use crate::fields::{File, Question, budget};
use crate::shown;

#[derive(Clone, Copy, Deserialize)]
#[serde(rename_all = "camelCase")]
enum Counted {
    Last,
    First,
    All,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
enum Against {
    Key(File),
    Question(Question),
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
pub(crate) struct Marking {
    responses: File,
    against: Against,
    name_columns: Vec<String>,
    answer_columns: Vec<String>,
    sheet_column: Option<String>,
    override_column: Option<String>,
    resubmissions: Counted,
    absent: bool,
    /// The teacher's verdicts, each by its [`identity`].
    decided: Vec<(String, bool)>,
}

impl Marking {
    fn marks(&self, decisions: Vec<(usize, bool)>) -> Result<Marks> {
        let mut options = MarkOptions::default();
        options.name_columns.clone_from(&self.name_columns);
        options.answer_columns.clone_from(&self.answer_columns);
        options.sheet_column.clone_from(&self.sheet_column);
        options.override_column.clone_from(&self.override_column);
        options.absent = self.absent;
        options.decisions = Some(decisions);
        options.resubmissions = match self.resubmissions {
            Counted::Last => Resubmissions::Last,
            Counted::First => Resubmissions::First,
            Counted::All => Resubmissions::All,
        };
        let (responses, budget) = (self.responses.parts(), budget(0));
        match &self.against {
            Against::Key(key) => Key::read(key.parts(), &Options::new())?.mark(responses, &options, &budget),
            Against::Question(question) => question.puzzle()?.mark(responses, &options, &budget),
        }
    }
}

/// What a verdict is given on. It outlasts a new export with other responses, but not a change to the answer.
fn identity(marks: &Marks, mark: &Mark) -> String {
    json!([mark.name(), marks.sheet(mark), mark.answer()]).to_string()
}

pub(crate) fn mark(marking: Marking) -> Result<Value> {
    let mut marks = marking.marks(Vec::new())?;
    let (mut doubts, mut decisions) = (Vec::new(), Vec::new());
    for (place, mark) in marks.marks().iter().enumerate() {
        let Some(text) = marks.to_decide(mark) else { continue };
        let id = identity(&marks, mark);
        let verdict = marking.decided.iter().find(|decided| decided.0 == id).map(|decided| decided.1);
        decisions.extend(verdict.map(|is_correct| (place, is_correct)));
        doubts.push(json!({ "id": id, "text": text, "isCorrect": verdict }));
    }
    if !decisions.is_empty() {
        marks = marking.marks(decisions)?;
    }
    let report = Report::from(marks);
    let (csv, slips) = (report.render(Format::Csv)?, report.render(Format::Html)?);
    Ok(json!({ "summary": shown::report(&report), "doubts": doubts, "csv": csv, "slips": slips }))
}
