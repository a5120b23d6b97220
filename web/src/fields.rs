//! The inputs that several jobs share.

use std::time::Duration;

use serde::Deserialize;
use undice::{Budget, LoadedPuzzle, Options, Puzzle, Result, Source};
use wasm_bindgen::prelude::*;

#[wasm_bindgen]
extern "C" {
    /// These are defined in `page/worker.ts`.
    #[wasm_bindgen(js_name = reportProgress)]
    fn report_progress(found: f64, fraction: Option<f64>);
    #[wasm_bindgen(js_name = reportDice)]
    fn report_dice(dice: &str);
}

/// A budget of so many seconds, or with 0 an unlimited one, that tells the page of its progress.
pub(crate) fn budget(seconds: u32) -> Budget {
    let budget = match seconds {
        0 => Budget::unlimited(),
        _ => Budget::with_timeout(Duration::from_secs(seconds.into())),
    };
    budget.on_progress(|progress| report_progress(progress.found as f64, progress.fraction)).on_found(report_dice)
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
    Clues,
}

/// A table with its rules.
#[derive(Deserialize)]
pub(crate) struct Question {
    source: Origin,
    pub settings: Settings,
    #[serde(default)]
    pub loaded: bool,
}

impl Question {
    pub(crate) fn source(&self) -> Source {
        match &self.source {
            Origin::File(file) => Source::file(&file.name, file.bytes.clone()),
            Origin::Like(dice) => Source::like(dice),
            Origin::Uniform(range) => Source::uniform(range),
            Origin::Clues => Source::clues(),
        }
    }

    pub(crate) fn puzzle(&self) -> Result<Puzzle> {
        self.source().puzzle(&self.settings.options()?)
    }

    pub(crate) fn loaded_puzzle(&self, budget: &Budget) -> Result<LoadedPuzzle> {
        match <[LoadedPuzzle; 1]>::try_from(self.source().loaded_puzzles(&self.settings.options()?, budget)?) {
            Ok([only]) => Ok(only),
            // Only the library can word the question of which to pick.
            Err(mut several) => self.puzzle().map(|_| several.swap_remove(0)),
        }
    }
}
