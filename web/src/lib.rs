//! undice for the web page: each job maps the page's fields to one request of the library.
//!
//! `page/jobs.ts` describes the same jobs from the other side.

mod classroom;
mod explaining;
mod fields;
mod marking;
mod shown;
mod solving;
mod throws;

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
        "rulesOf" => reply(input, solving::rules_of),
        "hints" => reply(input, explaining::hints),
        "worked" => reply(input, explaining::worked),
        "fit" => reply(input, throws::fit),
        "rolls" => reply(input, throws::rolls),
        "solutionNets" => reply(input, solving::solution_nets),
        "nets" => reply(input, solving::nets),
        "totals" => reply(input, solving::totals),
        "puzzle" => reply(input, classroom::puzzle),
        "board" => reply(input, classroom::board),
        "questions" => reply(input, classroom::questions),
        "check" => reply(input, classroom::check),
        "pupils" => reply(input, classroom::pupils),
        "classSet" => reply(input, classroom::class_set),
        "mark" => reply(input, marking::mark),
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
