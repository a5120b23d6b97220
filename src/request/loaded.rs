//! Solving and explaining for loaded dice.

use num_bigint::BigInt;

use super::explain::Basis;
use super::loaded_puzzle::LoadedPuzzle;
use super::solve::SolveOptions;
use crate::budget::Budget;
use crate::error::{IntoError, Result, SearchFault};
use crate::model::loaded::{Impossible, RealFactoring};
use crate::model::{Extent, Method, Roll, Status, limits};
use crate::proof::loaded::argue;
use crate::solve::loaded::{self, Found, LoadedDie, LoadedQuestion, Quota};

/// The ways to load some dice so that their totals have a table's probabilities.
#[derive(Clone, Debug)]
pub struct Loadings {
    pub(crate) subject: LoadedPuzzle,
    pub(crate) question: LoadedQuestion,
    pub(crate) found: Found,
    pub(crate) count_only: bool,
    /// The most families that a document shows.
    pub(crate) shown: usize,
    pub(crate) ordinary: Option<Roll>,
}

/// The loadings for a table, with an argument that there are no others.
pub struct LoadedExplanation {
    pub(crate) loadings: Loadings,
    /// The argument by factoring, if that is the one to give.
    pub(crate) factoring: Option<RealFactoring>,
}

impl LoadedPuzzle {
    /// Every way to give the allowed faces real weights so that the totals have the table's probabilities.
    ///
    /// # Errors
    /// If a cell is not exact, the faces lack a bound, or the method is by cases.
    pub fn solve(&self, options: &SolveOptions, budget: &Budget) -> Result<Loadings> {
        if options.method == Some(Method::Cases) {
            return Err(SearchFault::LoadedByCases.in_option("loaded"));
        }
        let shown = options.first.unwrap_or(usize::MAX);
        let room = options.first.is_none().then(|| (limits::LIST_BYTES / (80 + 24 * self.puzzle.rules.dice())) as u64);
        let quota = match (options.count_only, options.limit) {
            (true, _) => Quota { limit: None, members: 0 },
            (false, Some(0)) => return Err(SearchFault::NoRoomForLoadings.error()),
            (false, limit) => Quota { limit: limit.into_iter().chain(room).min(), members: shown },
        };
        let (question, ordinary) = (self.question()?, self.puzzle.ordinary(budget));
        let found = loaded::solve(&question, quota, budget)?;
        self.puzzle.refuse_doubtful_none(found.status(), budget)?;
        Ok(Loadings { subject: self.clone(), question, found, count_only: options.count_only, shown, ordinary })
    }

    /// Solves the puzzle and argues for the result: by factoring, or with `None` more simply if that can be done. A
    /// checker has replayed the argument, and found that it ends in just the loadings of the search.
    ///
    /// # Errors
    /// As [`Self::solve`]; or if the budget ends between the search and the argument.
    pub fn explain(&self, method: Option<Method>, budget: &Budget) -> Result<LoadedExplanation> {
        let loadings = self.solve(&SolveOptions { method, ..SolveOptions::default() }, budget)?;
        let factoring = argue(&self.puzzle, &loadings.question, &loadings.found, method, budget)?;
        Ok(LoadedExplanation { loadings, factoring })
    }

    fn question(&self) -> Result<LoadedQuestion> {
        let puzzle = &self.puzzle;
        let ways = puzzle.table.exact_ways().ok_or_else(|| SearchFault::LoadedGaps.in_source(puzzle.name.clone()))?;
        let bounds = puzzle.rules.faces.bounds().filter(|_| !puzzle.defaulted.faces);
        let example = || puzzle.rules.example_faces(&puzzle.table).to_string();
        let (lowest_face, highest_face) =
            bounds.ok_or_else(|| SearchFault::LoadedNeedsFaces(example()).in_option("loaded"))?;
        let (ways, lowest_total) = (ways.into_iter().map(BigInt::from).collect(), puzzle.table.extremes().0);
        Ok(LoadedQuestion { ways, lowest_total, lowest_face, highest_face, rules: puzzle.rules.clone() })
    }
}

impl Loadings {
    /// The answer in one word. It is `Unique` or `None` only after a search that finished.
    pub fn status(&self) -> Status {
        self.found.status()
    }

    /// How many solutions were found.
    pub fn count(&self) -> u64 {
        self.found.count
    }

    /// Whether the solutions found are all that there are.
    pub fn is_complete(&self) -> bool {
        self.found.extent == Extent::Complete
    }

    /// The dice of each solution, in lexicographic order. There are none here if they were only counted.
    pub fn solutions(&self) -> Vec<Vec<LoadedDie>> {
        self.found.solutions()
    }
}

impl LoadedExplanation {
    /// The solutions.
    pub fn loadings(&self) -> &Loadings {
        &self.loadings
    }

    /// What it rests on.
    pub fn basis(&self) -> Basis {
        match (&self.factoring, &self.loadings.found.impossible) {
            (Some(_), _) => Basis::Factor,
            (None, Some(_)) => Basis::Obstacle,
            (None, None) if self.loadings.status() == Status::Unfinished => Basis::Unfinished,
            (None, None) => Basis::Computer,
        }
    }

    /// How many steps the argument takes. A search by computer has none.
    pub fn steps(&self) -> u64 {
        match (&self.factoring, &self.loadings.found.impossible) {
            (Some(factoring), _) => 3 + u64::from(!factoring.sharings.is_empty()),
            (None, Some(Impossible::Ends { .. })) => 3,
            (None, Some(_)) => 1,
            (None, None) => 0,
        }
    }

    /// How many sharings of the factors it tries, or 1 for a simpler argument.
    pub fn cases(&self) -> u64 {
        self.factoring.as_ref().map_or(0, |factoring| factoring.sharings.len() as u64).max(self.steps().min(1))
    }
}

impl std::fmt::Debug for LoadedExplanation {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.debug_struct("LoadedExplanation").field("loadings", &self.loadings).finish_non_exhaustive()
    }
}
