//! Opposite faces, formulas for them, and the page of nets.

mod chosen;
mod drawing;
mod listed;
mod nets;

use serde::Serialize;

use super::Report;
use super::document::Block;
use crate::faces::Pairing;
use crate::faces::formula::FoundFormula;
use crate::model::Die;

use crate::request::{Opposites, Paired};

pub(crate) use drawing::draw;
pub(crate) use nets::nets;
#[cfg(feature = "cli")]
pub(crate) use nets::nets_of_tables;

impl From<Opposites> for Report {
    fn from(opposites: Opposites) -> Self {
        match opposites.0 {
            Paired::Chosen(chosen) => Self::new(chosen),
            Paired::Unbalanced(unbalanced) => Self::new(unbalanced),
            Paired::Listed(listed) => Self::new(listed),
        }
    }
}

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
    fn new(pairing: &Pairing, finding: Option<&FoundFormula>) -> Self {
        Self {
            pairs: pairing.pairs().to_vec(),
            sums: pairing.sums().collect(),
            name: pairing.name(),
            formula: finding.map(|finding| finding.formula().map(str::to_owned)),
            reason: finding.and_then(why_no_formula),
        }
    }
}

fn why_no_formula(finding: &FoundFormula) -> Option<String> {
    match finding {
        FoundFormula::Formula(_) => None,
        FoundFormula::Ambiguous(face, [first, second]) => {
            Some(format!("No formula exists: one {face} is opposite {first}, and another is opposite {second}."))
        }
        FoundFormula::NotFound => {
            Some("The search found no formula. It tries only short ones, so there may be a longer one.".into())
        }
        FoundFormula::Unfinished => Some("The time ran out before the search for a formula ended.".into()),
    }
}

const ARITHMETIC: &str = "Here / divides and rounds down, and % gives the remainder.";

fn shown(die: &Die) -> Block {
    Block::Dice(vec![("Die".into(), die.clone())])
}
