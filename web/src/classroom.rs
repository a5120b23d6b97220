//! The jobs that set puzzles and judge answers.

use serde::Deserialize;
use serde_json::{Value, json};
use undice::{Ending, Format, GenerateOptions, MarkOptions, Options, Resubmissions, Result, Source};

use crate::fields::{File, Question, Settings, budget};
use crate::{data, shown};

#[derive(Deserialize)]
pub(crate) struct Order {
    settings: Settings,
    seed: u64,
    count: Option<usize>,
    levels: Vec<String>,
    kinds: Vec<String>,
    names: Vec<String>,
}

impl Order {
    fn options(&self) -> Result<GenerateOptions> {
        let mut options = GenerateOptions::default();
        options.seed = self.seed;
        options.count = self.count;
        options.levels = self.levels.iter().map(|level| level.parse()).collect::<Result<_>>()?;
        options.kinds = self.kinds.iter().map(|kind| kind.parse()).collect::<Result<_>>()?;
        options.names.clone_from(&self.names);
        Ok(options)
    }
}

pub(crate) fn puzzle(order: Order) -> Result<Value> {
    let report = undice::generate_puzzle(&order.settings.options()?, &order.options()?, &budget(0))?;
    let (csv, sheet) = (report.render(Format::Csv)?, data(&report)?);
    let html = Source::file("", csv.as_str()).puzzle(&Options::new())?.question_html();
    Ok(json!({ "html": html, "csv": csv, "table": sheet["table"], "sides": sheet["rules"]["sides"] }))
}

pub(crate) fn class_set(order: Order) -> Result<Value> {
    let set = undice::generate_set(&order.settings.options()?, &order.options()?, &budget(0))?;
    Ok(json!({ "summary": shown(&set.report), "files": set.files }))
}

pub(crate) fn names(list: File) -> Result<Value> {
    Ok(undice::class_list(&list.name, &list.bytes)?.into())
}

#[derive(Deserialize)]
pub(crate) struct Answer {
    question: Question,
    answer: String,
}

pub(crate) fn check(Answer { question, answer }: Answer) -> Result<Value> {
    let report = undice::check(&question.puzzle()?, &[&answer], &budget(0))?;
    Ok(json!({ "result": shown(&report), "correct": report.ending() == Ending::Done }))
}

#[derive(Deserialize)]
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
    resubmissions: Counted,
}

pub(crate) fn mark(marking: Marking) -> Result<Value> {
    let mut options = MarkOptions::default();
    options.name_columns = marking.name_columns;
    options.answer_columns = marking.answer_columns;
    options.sheet_column = marking.sheet_column;
    options.resubmissions = match marking.resubmissions {
        Counted::Last => Resubmissions::Last,
        Counted::First => Resubmissions::First,
        Counted::All => Resubmissions::All,
    };
    let (responses, budget) = (marking.responses.parts(), budget(0));
    let report = match &marking.against {
        Against::Key(key) => undice::mark_with_key(responses, key.parts(), &Options::new(), &options, &budget)?,
        Against::Question(question) => undice::mark(responses, &question.puzzle()?, &options, &budget)?,
    };
    Ok(json!({ "summary": shown(&report), "csv": report.render(Format::Csv)?, "slips": report.render(Format::Html)? }))
}
