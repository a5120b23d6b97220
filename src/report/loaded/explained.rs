//! The worked solution for loaded dice.

use std::io::{self, Write};

use itertools::Itertools;
use serde::Serialize;
use serde_json::{Value, json};

use super::{LoadingsJson, factors, obstacle, weights};
use crate::model::loaded::{NegativeWeight, Real, RealFactor, RealFactoring, TriedSharing};
use crate::report::document::{Block, Document, code, command, line_of};
use crate::report::proof::VERSION;
use crate::report::setting::turn_on;
use crate::report::solved::families::MOST_EXPLAINED;
use crate::report::{Ending, Message, Present, json};
use crate::request::{Basis, LoadedExplanation};

#[derive(Serialize)]
struct ArguedLoadingsJson<'a> {
    #[serde(flatten)]
    loadings: LoadingsJson<'a>,
    steps: u64,
    cases: u64,
    proof: Value,
}

impl LoadedExplanation {
    /// What the search found, with no pretence that it is a proof.
    fn by_computer(&self) -> Vec<Block> {
        let (loadings, found) = (&self.loadings, &self.loadings.found);
        let admission = "No argument was found that is short enough to check by hand. Instead, the ways to share the \
                         table's real factors among the dice were checked by computer.";
        let solve = code(command("solve", Some(turn_on("loaded"))));
        let rest = line_of!["For the rest, run ", solve, " with ", code(turn_on("all")), "."];
        let blocks = loadings.is_complete().then(|| Block::Paragraph(admission.into())).into_iter();
        let blocks = blocks.chain([Block::Paragraph(loadings.verdict())]).chain(weights::blocks(found, MOST_EXPLAINED));
        blocks.chain((found.families.len() > MOST_EXPLAINED).then_some(Block::Paragraph(rest))).collect()
    }

    fn proof(&self) -> Value {
        match (&self.factoring, &self.loadings.found.impossible) {
            (Some(argument), _) => by_factors(argument),
            (None, Some(impossible)) => {
                let reason = obstacle::in_words(impossible, &self.loadings.question);
                json!({"version": VERSION, "method": "obstacle", "rule": obstacle::rule(impossible), "reason": reason})
            }
            (None, None) if self.basis() == Basis::Unfinished => json!({"version": VERSION, "method": "unfinished"}),
            (None, None) => json!({"version": VERSION, "method": "computer"}),
        }
    }
}

fn by_factors(proof: &RealFactoring) -> Value {
    let exact = |real: &Real| real.exact.as_ref().map(ToString::to_string);
    let factor = |factor: &RealFactor| {
        json!({
            "coefficients": factor.coefficients.iter().map(|real| real.rounded).collect_vec(),
            "exact": factor.coefficients.iter().map(exact).collect_vec(),
            "multiplicity": factor.multiplicity,
            "divides": proof.wholes[factor.whole].iter().map(json::signed).collect_vec(),
        })
    };
    let sharing = |sharing: &TriedSharing| match &sharing.outcome {
        Ok(count) => json!({"shares": sharing.shares, "solutions": count}),
        Err(NegativeWeight { die, power, coefficient }) => json!({
            "shares": sharing.shares,
            "negative": {"die": die, "power": power, "coefficient": coefficient.rounded, "exact": exact(coefficient)},
        }),
    };
    json!({
        "version": VERSION,
        "method": "real-factors",
        "stride": proof.stride,
        "factors": proof.factors.iter().map(factor).collect_vec(),
        "sharings": proof.sharings.iter().map(sharing).collect_vec(),
    })
}

impl Present for LoadedExplanation {
    #[cfg(feature = "cli")]
    fn cut(&mut self, allowance: &mut crate::report::solved::cut::Allowance) {
        if allowance.is_for_data() {
            self.loadings.cut(allowance);
        }
    }

    fn document(&self) -> Document {
        let mut document = self.loadings.subject.headed_with_table("Worked solution");
        document.blocks.extend(match (&self.factoring, &self.loadings.found.impossible) {
            (Some(argument), _) => factors::blocks(&self.loadings, argument),
            (None, Some(impossible)) => obstacle::blocks(impossible, &self.loadings.question),
            (None, None) => self.by_computer(),
        });
        document
    }

    fn json(&self, out: &mut dyn Write) -> io::Result<()> {
        let (loadings, steps, cases) = (self.loadings.as_json(), self.steps(), self.cases());
        json::write_line(out, &ArguedLoadingsJson { loadings, steps, cases, proof: self.proof() })
    }

    fn notes(&self) -> Vec<Message> {
        self.loadings.subject.notes()
    }

    fn ending(&self) -> Ending {
        self.loadings.ending()
    }
}
