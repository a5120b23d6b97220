//! The jobs for real throws.

use serde::Deserialize;
use serde_json::{Value, json};
use undice::{FitOptions, Format, Report, Result};

use crate::fields::{Question, Settings, budget};
use crate::shown;

const SECONDS: u32 = 60;
/// How many rolls with a range are listed.
const ROLLS: usize = 50;

#[derive(Deserialize)]
pub(crate) struct Experiment {
    question: Question,
    against: Option<String>,
    from: Option<String>,
    throws: Option<u32>,
}

pub(crate) fn fit(Experiment { question, against, from, throws }: Experiment) -> Result<Value> {
    let mut options = FitOptions::default();
    (options.against, options.from, options.throws) = (against, from, throws.map(u64::from));
    let fitted = question.source().fit(&question.settings.options()?, &options, &budget(SECONDS))?;
    let (tallies, report) = (fitted.tallies(), Report::from(fitted));
    Ok(json!({ "result": shown::report(&report), "tallies": tallies, "page": report.render(Format::Html)? }))
}

#[derive(Deserialize)]
pub(crate) struct Range {
    range: String,
    from: Option<String>,
    settings: Settings,
}

pub(crate) fn rolls(Range { range, from, settings }: Range) -> Result<Value> {
    let mut options = FitOptions::default();
    (options.from, options.limit) = (from, Some(ROLLS));
    Ok(shown::report(&undice::fit_range(&range, &settings.options()?, &options, &budget(SECONDS))?))
}
