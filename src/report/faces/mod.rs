//! Opposite faces, formulas for them, and the page of nets.

mod chosen;
mod listed;
mod nets;

use serde::Serialize;

use super::document::Block;
use crate::faces::Pairing;
use crate::faces::formula::Finding;
use crate::model::Die;

pub(crate) use chosen::{Chosen, Unbalanced};
pub(crate) use listed::Listed;
pub(crate) use nets::nets;

/// A pairing in JSON.
#[derive(Serialize)]
struct Entry {
    pairs: Vec<(i64, i64)>,
    sums: Vec<i64>,
    #[serde(skip_serializing_if = "Option::is_none")]
    name: Option<&'static str>,
    /// Left out unless it was asked for, and null if there is none.
    #[serde(skip_serializing_if = "Option::is_none")]
    formula: Option<Option<String>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    reason: Option<String>,
}

impl Entry {
    fn new(pairing: &Pairing, finding: Option<&Finding>) -> Self {
        Self {
            pairs: pairing.pairs().to_vec(),
            sums: pairing.sums().collect(),
            name: pairing.name(),
            formula: finding.map(|finding| finding.formula().map(str::to_owned)),
            reason: finding.and_then(why_no_formula),
        }
    }
}

fn why_no_formula(finding: &Finding) -> Option<String> {
    match finding {
        Finding::Formula(_) => None,
        Finding::Ambiguous(face, [first, second]) => {
            Some(format!("No formula exists: one {face} is opposite {first}, and another is opposite {second}."))
        }
        Finding::NotFound => {
            Some("The search found no formula. It tries only short ones, so there may be a longer one.".into())
        }
        Finding::Unfinished => Some("The time ran out before the search for a formula ended.".into()),
    }
}

const ARITHMETIC: &str = "Here / divides and rounds down, and % gives the remainder.";

fn shown(die: &Die) -> Block {
    Block::Dice(vec![("Die".into(), die.clone())])
}
