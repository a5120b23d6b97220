//! The jobs that go from a table to dice, and back.

use std::collections::BTreeMap;

use serde::Deserialize;
use serde_json::{Value, json};
use undice::{Format, Natural, NearestOptions, Report, Result, Solution, SolveOptions, Table, Tie, Totals};

use crate::fields::{Question, Settings, budget};
use crate::shown;

/// The families of solutions that the page lists, at first and on request. Drawing more would freeze it.
const SHOWN: usize = 20;
const MOST_SHOWN: usize = 300;
/// How many repairs get a button.
const REPAIRS: usize = 4;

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

/// What can be shown of a question without answering it.
pub(crate) fn rules_of(question: Question) -> Result<Value> {
    let notes = if question.loaded { question.loaded_puzzle(&budget(0))?.notes() } else { question.puzzle()?.notes() };
    Ok(shown::notes(&notes))
}

pub(crate) fn solve(search: Search) -> Result<Value> {
    let (options, budget) = (search.options(Some(if search.all { MOST_SHOWN } else { SHOWN })), budget(search.seconds));
    let (report, pictures) = if search.question.loaded {
        (Report::from(search.question.loaded_puzzle(&budget)?.solve(&options, &budget)?), String::new())
    } else {
        let puzzle = search.question.puzzle()?;
        let report = undice::solve(&puzzle, &options, &budget)?;
        let pictures = puzzle.pictures_html(&report);
        (report, pictures)
    };
    Ok(json!({ "result": shown::report(&report), "pictures": pictures }))
}

/// Every solution, as CSV.
pub(crate) fn solutions(search: Search) -> Result<Value> {
    let (options, budget) = (search.options(None), budget(search.seconds));
    let report = match search.question.loaded {
        true => search.question.loaded_puzzle(&budget)?.solve(&options, &budget)?.into(),
        false => undice::solve(&search.question.puzzle()?, &options, &budget)?,
    };
    Ok(report.render(Format::Csv)?.into())
}

/// The nearest tables, with the rows that the simplest few would leave.
pub(crate) fn nearest(Search { question, seconds, .. }: Search) -> Result<Value> {
    let nearest = question.puzzle()?.nearest(&NearestOptions::default(), &budget(seconds))?;
    let mut ties: Vec<&Tie> = nearest.ties().iter().collect();
    ties.sort_by_key(|tie| (tie.changes().len(), &tie.solutions()[0]));
    let mut changes: Vec<_> = ties.into_iter().map(|tie| (tie.changes(), &tie.solutions()[0])).collect();
    changes.dedup_by(|a, b| a.0 == b.0);
    let typed = question.source().form(&question.settings.options()?)?.rows;
    let repair = |(changes, dice): &(Vec<(i64, Natural)>, &Solution)| {
        let changes: Vec<_> = changes.iter().map(|(total, ways)| (*total, ways.to_string())).collect();
        // Proportions have no cells of ways to change, so they give way to the table of the dice.
        let rows: BTreeMap<i64, String> = match &typed {
            Some(rows) => rows.iter().chain(&changes).cloned().collect(),
            None => {
                let totals = Totals::of(&dice.to_string(), &(&question.settings.options()?).into(), &budget(0))?;
                let rows = totals.table().into_iter().flat_map(Table::rows);
                rows.map(|(total, ways)| (*total, ways.to_string())).collect()
            }
        };
        Ok(json!({ "changes": changes, "dice": dice.to_string(), "rows": Vec::from_iter(rows) }))
    };
    // A pack of fractions has no table of its own, and is left out.
    let repairs: Vec<Value> = changes.iter().take(REPAIRS).map(repair).filter_map(Result::ok).collect();
    let report = Report::from(nearest);
    Ok(json!({ "result": shown::report(&report), "repairs": repairs, "csv": report.render(Format::Csv)? }))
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

pub(crate) fn totals((dice, settings): (String, Settings)) -> Result<Value> {
    let totals = Totals::of(&dice, &(&settings.options()?).into(), &budget(0))?;
    Ok(totals.table().map_or_else(|| json!([]), shown::table))
}
