//! undice for the web page: each job maps the page's fields to one request of the library.
//!
//! `page/jobs.ts` describes the same jobs from the other side.

mod classroom;
mod fields;
mod shown;
mod solving;

use serde::de::DeserializeOwned;
use serde_json::{Value, json};
use undice::Result;
use wasm_bindgen::prelude::*;

/// Runs a job, and gives JSON: `{"done": …}`, or `{"fault": …}` for bad input.
#[wasm_bindgen]
pub fn run(job: &str, input: JsValue) -> std::result::Result<String, JsError> {
    match job {
        "stylesheet" => reply(input, |()| Ok(undice::STYLESHEET.into())),
        "rules" => reply(input, |()| Ok(shown::rules())),
        "form" => reply(input, solving::form),
        "solve" => reply(input, solving::solve),
        "solutions" => reply(input, solving::solutions),
        "nearest" => reply(input, solving::nearest),
        "explain" => reply(input, solving::explain),
        "solutionNets" => reply(input, solving::solution_nets),
        "nets" => reply(input, solving::nets),
        "totals" => reply(input, solving::totals),
        "puzzle" => reply(input, classroom::puzzle),
        "check" => reply(input, classroom::check),
        "names" => reply(input, classroom::names),
        "classSet" => reply(input, classroom::class_set),
        "mark" => reply(input, classroom::mark),
        _ => Err(JsError::new(&format!("there is no job called {job}"))),
    }
}

fn reply<T: DeserializeOwned>(input: JsValue, job: fn(T) -> Result<Value>) -> std::result::Result<String, JsError> {
    let reply = match job(serde_wasm_bindgen::from_value(input)?) {
        Ok(done) => json!({ "done": done }),
        Err(fault) => json!({ "fault": shown::fault(&fault) }),
    };
    Ok(reply.to_string())
}
