//! The jobs that go from a table to dice, and back.

use serde::Deserialize;
use serde_json::{Value, json};
use undice::{Format, NearestOptions, Report, Result, SolveOptions, Solved, Status, TableOptions, Totals};

use crate::fields::{Question, budget};
use crate::shown;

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
    let solved = Solved::new(&puzzle, &options, &budget(search.seconds))?;
    let ending = match solved.outcome().status() {
        Status::Unique | Status::Several => "found",
        Status::None => "none",
        _ => "unfinished",
    };
    let report = Report::from(solved);
    Ok(json!({ "result": shown::report(&report), "pictures": puzzle.pictures_html(&report), "ending": ending }))
}

/// Every solution, as CSV.
pub(crate) fn solutions(search: Search) -> Result<Value> {
    let report = undice::solve(&search.question.puzzle()?, &search.options(None), &budget(search.seconds))?;
    Ok(report.render(Format::Csv)?.into())
}

pub(crate) fn nearest(search: Search) -> Result<Value> {
    let nearest = search.question.puzzle()?.nearest(&NearestOptions::default(), &budget(search.seconds))?;
    Ok(shown::report(&nearest.into()))
}

#[derive(Deserialize)]
pub(crate) struct Explain {
    question: Question,
    seconds: u32,
    hints: Option<usize>,
}

pub(crate) fn explain(Explain { question, seconds, hints }: Explain) -> Result<Value> {
    let explanation = question.puzzle()?.explain(None, &budget(seconds))?;
    if let Some(wanted) = hints {
        let hints = explanation.hints(wanted)?;
        return Ok(json!({ "hints": hints.given().len(), "html": Report::from(hints).to_html() }));
    }
    let report = Report::from(explanation);
    Ok(json!({ "html": report.to_html(), "page": report.render(Format::Html)? }))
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
    let totals = Totals::of(&dice, &TableOptions::default(), &budget(0))?;
    Ok(json!({ "table": totals.table().map(shown::table) }))
}
