//! A worked solution, and hints towards one.

use crate::budget::Budget;
use crate::error::Result;
use crate::model::{Ask, Extent, Method, Outcome, Puzzle};
use crate::proof::{self, Argued, Argument, Misprint};
use crate::solve::nearest::Repair;

/// What an explanation rests on.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Basis {
    /// A short reason that there is no solution, such as a wrong sum.
    Obstacle,
    /// A proof by cases.
    Cases,
    /// A proof by factoring.
    Factor,
    /// Trying each cell that could be the misprint.
    Repair,
    /// Only a search by computer, as no argument was found that is short enough to follow.
    Computer,
    /// Nothing, as the budget ended first.
    Unfinished,
}

/// How a proof by cases is told.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum ProofStyle {
    /// In words, with no unknowns, subscripts or polynomials.
    Plain,
    /// In equations.
    #[default]
    Algebra,
}

/// A puzzle's solutions, with an argument that there are no others.
#[derive(Debug)]
pub struct Explanation(pub(crate) Explained);

#[derive(Debug)]
pub(crate) enum Explained {
    AsItStands(Box<Argued>),
    Misprint(Box<Misprint>),
}

impl Puzzle {
    /// Solves the puzzle and argues for the result, by this method or with `None` by the easier. A checker has
    /// replayed any proof, and found that it ends in just the solutions of the search.
    ///
    /// # Errors
    /// As [`Puzzle::solve`].
    pub fn explain(&self, method: Option<Method>, budget: &Budget) -> Result<Explanation> {
        let explained = match self.ask {
            Ask::One | Ask::All => proof::explain(self, method, budget).map(Box::new).map(Explained::AsItStands),
            Ask::Repair => Misprint::explain(self, method, budget).map(Box::new).map(Explained::Misprint),
        };
        let explanation = explained.map(Explanation).map_err(|error| self.blame(error))?;
        self.refuse_doubtful_none(explanation.outcome().status(), budget).map(|()| explanation)
    }
}

impl Explanation {
    /// The solutions. For a misprint, they are those of all the repaired tables.
    pub fn outcome(&self) -> &Outcome {
        match &self.0 {
            Explained::AsItStands(argued) => &argued.outcome,
            Explained::Misprint(misprint) => &misprint.outcome,
        }
    }

    /// What it rests on.
    pub fn basis(&self) -> Basis {
        match &self.0 {
            _ if self.outcome().extent == Extent::Unfinished => Basis::Unfinished,
            Explained::Misprint(_) => Basis::Repair,
            Explained::AsItStands(argued) => match argued.argument {
                Argument::Obstacle(_) => Basis::Obstacle,
                Argument::Cases(_) => Basis::Cases,
                Argument::Factor(_) => Basis::Factor,
                Argument::Computer => Basis::Computer,
            },
        }
    }

    /// How many steps the argument takes. A search by computer has none.
    pub fn steps(&self) -> u64 {
        self.length().0
    }

    /// How many cases it ends in, so 1 if nothing is split.
    pub fn cases(&self) -> u64 {
        self.length().1
    }

    /// For a misprint, each change to one cell that gives the table a solution.
    pub fn repairs(&self) -> &[Repair] {
        if let Explained::Misprint(misprint) = &self.0 { &misprint.repairs } else { &[] }
    }

    fn length(&self) -> (u64, u64) {
        match &self.0 {
            Explained::AsItStands(argued) => argued.length(),
            Explained::Misprint(misprint) => misprint.length(),
        }
    }
}
