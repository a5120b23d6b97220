//! The result of `explain`, in either style.

use super::Report;
use super::proof::Styled;
use crate::request::{Explained, Explanation, ProofStyle};

impl Explanation {
    pub(crate) fn told(self, style: ProofStyle) -> Report {
        match self.0 {
            Explained::AsItStands(argued) => Report::new(Styled(*argued, style)),
            Explained::Misprint(misprint) => Report::new(Styled(*misprint, style)),
        }
    }
}

impl From<Explanation> for Report {
    fn from(explanation: Explanation) -> Self {
        explanation.told(ProofStyle::Algebra)
    }
}
