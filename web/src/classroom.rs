//! The jobs that set puzzles and judge answers.

use serde::Deserialize;
use serde_json::{Value, json};
use undice::{
    Format, GenerateOptions, Key, MarkOptions, Options, PuzzleSet, Report, Resubmissions, Result, Sides, Verdict,
};

use crate::fields::{File, Question, Settings, budget};
use crate::shown;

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
    let set = PuzzleSet::generate(&order.settings.options()?, &order.options()?, &budget(0))?;
    let puzzle = set.sheets()[0].puzzle();
    let fixed = |sides: &Sides| if let Sides::Exactly(sides) = sides { Some(*sides) } else { None };
    let sides: Vec<u32> = puzzle.rules().sides().iter().filter_map(fixed).collect();
    let (html, table) = (puzzle.question_html(), shown::table(puzzle.table()));
    Ok(json!({ "html": html, "table": table, "sides": sides, "csv": Report::from(set).render(Format::Csv)? }))
}

pub(crate) fn class_set(order: Order) -> Result<Value> {
    let set = undice::generate_set(&order.settings.options()?, &order.options()?, &budget(0))?;
    Ok(json!({ "summary": shown::report(&set.report), "files": set.files }))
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
    let checked = question.puzzle()?.check(&[&answer], &budget(0))?;
    let is_correct = checked.judgement().verdict() == Verdict::Correct;
    Ok(json!({ "result": shown::report(&checked.into()), "correct": is_correct }))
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
    let report = Report::from(match &marking.against {
        Against::Key(key) => Key::read(key.parts(), &Options::new())?.mark(responses, &options, &budget)?,
        Against::Question(question) => question.puzzle()?.mark(responses, &options, &budget)?,
    });
    let (csv, slips) = (report.render(Format::Csv)?, report.render(Format::Html)?);
    Ok(json!({ "summary": shown::report(&report), "csv": csv, "slips": slips }))
}
