//! The inputs that several jobs share.

use std::time::Duration;

use serde::Deserialize;
use undice::{Budget, Options, Puzzle, Result, Source};
use wasm_bindgen::prelude::*;

#[wasm_bindgen]
extern "C" {
    /// Defined in `page/worker.ts`.
    #[wasm_bindgen(js_name = reportProgress)]
    fn report_progress(found: f64, fraction: Option<f64>);
}

/// A budget of so many seconds, or with 0 an unlimited one, that tells the page of its progress.
pub(crate) fn budget(seconds: u32) -> Budget {
    let budget = match seconds {
        0 => Budget::unlimited(),
        _ => Budget::with_timeout(Duration::from_secs(seconds.into())),
    };
    budget.on_progress(|progress| report_progress(progress.found as f64, progress.fraction))
}

#[derive(Deserialize)]
pub(crate) struct File {
    pub name: String,
    #[serde(with = "serde_bytes")]
    pub bytes: Vec<u8>,
}

impl File {
    pub(crate) fn parts(&self) -> (&str, &[u8]) {
        (&self.name, &self.bytes)
    }
}

/// The names and values of options, as their flags have them.
#[derive(Deserialize)]
pub(crate) struct Settings(Vec<(String, String)>);

impl Settings {
    pub(crate) fn options(&self) -> Result<Options> {
        self.0.iter().try_fold(Options::new(), |options, (name, value)| options.with(name, value))
    }
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
enum Origin {
    File(File),
    Like(String),
    Uniform(String),
}

/// A table with its rules.
#[derive(Deserialize)]
pub(crate) struct Question {
    source: Origin,
    pub settings: Settings,
}

impl Question {
    pub(crate) fn source(&self) -> Source {
        match &self.source {
            Origin::File(file) => Source::file(&file.name, file.bytes.clone()),
            Origin::Like(dice) => Source::like(dice),
            Origin::Uniform(range) => Source::uniform(range),
        }
    }

    pub(crate) fn puzzle(&self) -> Result<Puzzle> {
        self.source().puzzle(&self.settings.options()?)
    }
}
