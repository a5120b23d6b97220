//! The jobs that give hints and worked solutions.

use serde::Deserialize;
use serde_json::{Value, json};
use undice::{Depth, ExplainOptions, Format, Hint, ProofStyle, Report, Result};

use crate::fields::{Question, budget};
use crate::shown;

#[derive(Deserialize)]
pub(crate) struct Lesson {
    question: Question,
    seconds: u32,
    plain: bool,
    attempt: Option<String>,
}

impl Lesson {
    fn options(&self) -> ExplainOptions {
        let mut options = ExplainOptions::default();
        options.style = if self.plain { ProofStyle::Plain } else { ProofStyle::Algebra };
        options
    }
}

/// Every hint at its full depth. The page shows them a part at a time.
pub(crate) fn hints(lesson: Lesson) -> Result<Value> {
    let (mut options, budget) = (lesson.options(), budget(lesson.seconds));
    (options.depth, options.so_far) = (Depth::Answer, lesson.attempt);
    let hints = match lesson.question.loaded {
        true => lesson.question.loaded_puzzle(&budget)?.explain(None, &budget)?.hints_at(Depth::Answer, usize::MAX)?,
        false => undice::hints(&lesson.question.puzzle()?, &options, &budget)?,
    };
    let parts = |hint: &Hint| {
        let parts = [Some(hint.question()), hint.how(), hint.answer()];
        json!({ "parts": Vec::from_iter(parts.iter().flatten().map(|part| part.to_html())), "dice": hint.dice_html() })
    };
    Ok(hints.given().iter().map(parts).collect())
}

pub(crate) fn worked(lesson: Lesson) -> Result<Value> {
    let budget = budget(lesson.seconds);
    let report = match lesson.question.loaded {
        true => Report::from(lesson.question.loaded_puzzle(&budget)?.explain(None, &budget)?),
        false => undice::explain(&lesson.question.puzzle()?, &lesson.options(), &budget)?,
    };
    Ok(json!({ "result": shown::report(&report), "page": report.render(Format::Html)? }))
}
