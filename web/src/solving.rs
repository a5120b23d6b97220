//! The jobs that go from a table to dice, and back.

use serde::Deserialize;
use serde_json::{Value, json};
use undice::{Ending, ExplainOptions, Format, NearestOptions, Result, SolveOptions, TableOptions};

use crate::fields::{Question, budget};
use crate::{data, shown};

/// The families of solutions that the page lists, at first and on request. Drawing more would freeze it.
const SHOWN: usize = 20;
const MOST_SHOWN: usize = 300;

#[derive(Deserialize)]
pub(crate) struct Search {
    question: Question,
    seconds: u32,
    all: bool,
    count: bool,
    limit: Option<u32>,
}

impl Search {
    fn options(&self, first: Option<usize>) -> SolveOptions {
        let mut options = SolveOptions::default();
        options.limit = self.limit.map(u64::from).or(options.limit);
        options.count_only = self.count;
        options.first = first;
        options
    }
}

pub(crate) fn form(question: Question) -> Result<Value> {
    let form = question.source().form(&question.settings.options()?)?;
    Ok(json!({ "rows": form.rows, "settings": form.options, "notes": form.notes }))
}

pub(crate) fn solve(search: Search) -> Result<Value> {
    let puzzle = search.question.puzzle()?;
    let options = search.options(Some(if search.all { MOST_SHOWN } else { SHOWN }));
    let report = undice::solve(&puzzle, &options, &budget(search.seconds))?;
    let ending = match report.ending() {
        Ending::Done => "found",
        Ending::Negative => "none",
        _ => "unfinished",
    };
    Ok(json!({ "result": shown(&report), "pictures": puzzle.pictures_html(&report), "ending": ending }))
}

/// Every solution, as CSV.
pub(crate) fn solutions(search: Search) -> Result<Value> {
    let report = undice::solve(&search.question.puzzle()?, &search.options(None), &budget(search.seconds))?;
    Ok(report.render(Format::Csv)?.into())
}

pub(crate) fn nearest(search: Search) -> Result<Value> {
    Ok(shown(&undice::nearest(&search.question.puzzle()?, &NearestOptions::default(), &budget(search.seconds))?))
}

#[derive(Deserialize)]
pub(crate) struct Explain {
    question: Question,
    seconds: u32,
    hints: Option<usize>,
}

pub(crate) fn explain(Explain { question, seconds, hints }: Explain) -> Result<Value> {
    let mut options = ExplainOptions::default();
    options.hints = hints;
    let report = undice::explain(&question.puzzle()?, &options, &budget(seconds))?;
    Ok(match hints {
        Some(_) => json!({ "html": report.to_html(), "hints": data(&report)?["hints"].as_array().map(Vec::len) }),
        None => json!({ "html": report.to_html(), "page": report.render(Format::Html)? }),
    })
}

pub(crate) fn solution_nets(search: Search) -> Result<Value> {
    let mut options = search.options(None);
    options.count_only = false;
    let outcome = search.question.puzzle()?.solve(&options, &budget(search.seconds))?;
    Ok(undice::nets(&outcome.solutions())?.into())
}

/// The nets of dice as they were typed.
pub(crate) fn nets(dice: String) -> Result<Value> {
    Ok(undice::nets(&[&dice.parse()?])?.into())
}

pub(crate) fn totals(dice: String) -> Result<Value> {
    data(&undice::table(&dice, &TableOptions::default(), &budget(0))?)
}
