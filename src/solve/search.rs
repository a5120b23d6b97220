//! Running one method, or choosing between the two by counted work.

use num_bigint::BigUint;

use super::collect::{Collector, Listing, Run};
use super::factor::Factored;
use super::plan::{Plan, forced_table};
use super::task::{Sink, Task, Threads};
use super::{cases, obstacle};
use crate::budget::{Budget, Stop};
use crate::error::{Error, Result};
use crate::model::{Extent, Method, Outcome, Puzzle, Table};

// Allowances of work, in units of about a nanosecond.
/// For cases, where factoring has worked and they are only a second opinion.
const SECOND_OPINION: u64 = 2_000_000;
/// For a first try at factoring a sparse table, and a dense one.
const FACTOR_SPARSE: u64 = 3_000_000;
const FACTOR_DENSE: u64 = 20_000_000;
/// For cases, before turning to factoring that is known to be slow.
const CASES_DENSE: u64 = 300_000_000;
const CASES_SPARSE: u64 = 20_000_000_000;
/// Past this degree, factoring that did not finish at once would take hours.
const HOPELESS_DEGREE: u64 = 8_000;

/// What to search for, and how.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Search {
    /// `None` runs both where both are cheap, and otherwise the one that suits the table.
    pub method: Option<Method>,
    /// Stop on finding one solution more than this.
    pub limit: Option<u64>,
    pub listing: Listing,
}

/// Every solution of a puzzle, each multiplied back and checked against the rules.
pub(crate) fn solve(puzzle: &Puzzle, search: &Search, budget: &Budget) -> Result<Outcome> {
    if search.method == Some(Method::Factor) && !puzzle.table.is_exact() {
        return Err(Error::new(
            "factoring needs an exact table, and this one has unknown cells or ranges",
            "use --method cases, or leave out --method",
        ));
    }
    if let Some(obstacle) = obstacle(puzzle) {
        return Ok(Outcome { obstacle: Some(obstacle), ..Outcome::empty(Extent::Complete) });
    }
    let Ok(plan) = Plan::new(puzzle, &mut budget.meter())? else {
        return Ok(Outcome::empty(Extent::Unfinished));
    };
    let solver = Solver { plan, search, budget };
    Ok(match search.method {
        Some(Method::Cases) => solver.by_cases(budget).outcome,
        Some(Method::Factor) => solver.by_factoring(&puzzle.table),
        None if puzzle.table.is_exact() => solver.auto(&puzzle.table)?,
        None => solver.auto_with_gaps()?,
    })
}

struct Solver<'a> {
    plan: Plan<'a>,
    search: &'a Search,
    budget: &'a Budget,
}

impl Solver<'_> {
    fn auto(&self, table: &Table) -> Result<Outcome> {
        let (lowest, highest) = table.extremes();
        let degree = highest.abs_diff(lowest);
        let sparse = table.sum().min < BigUint::from(degree / 2);
        let trial = self.budget.limited_to(if sparse { FACTOR_SPARSE } else { FACTOR_DENSE });
        if let Ok(factored) = Factored::new(table, &self.plan, &mut trial.meter()) {
            return self.with_second_opinion(table, &factored);
        }
        if sparse && degree > HOPELESS_DEGREE {
            return Ok(self.by_cases(self.budget).outcome);
        }
        // Factoring takes longer than the square of the degree, so this trial adds little to it.
        let allowance = if sparse { CASES_SPARSE } else { CASES_DENSE.min(10 * degree * degree) };
        let cases = self.by_cases(&self.budget.limited_to(allowance));
        Ok(if cases.stop == Some(Stop::Work) { self.by_factoring(table) } else { cases.outcome })
    }

    /// Shares out the factors, and where cases are cheap too, insists that they agree.
    fn with_second_opinion(&self, table: &Table, factored: &Factored) -> Result<Outcome> {
        let cases = self.by_cases(&self.budget.limited_to(SECOND_OPINION));
        match cases.stop {
            Some(Stop::Work) => return Ok(self.by_sharing(table, factored, self.budget).outcome),
            Some(Stop::Time | Stop::Enough) => return Ok(cases.outcome),
            None => {}
        }
        let shared = self.by_sharing(table, factored, &self.budget.limited_to(10 * SECOND_OPINION));
        if matches!(shared.stop, Some(Stop::Time | Stop::Work)) {
            return Ok(cases.outcome);
        }
        if shared.stop.is_some()
            || shared.outcome.count != cases.outcome.count
            || shared.fingerprint != cases.fingerprint
        {
            return Err(Error::internal(format!(
                "the two methods disagree: factoring found {} and cases found {}",
                shared.outcome.count, cases.outcome.count
            )));
        }
        Ok(Outcome { methods: vec![Method::Factor, Method::Cases], ..shared.outcome })
    }

    /// Cases, unless they are slow and the sum of the ways fills in the gaps, which allows factoring.
    fn auto_with_gaps(&self) -> Result<Outcome> {
        let Puzzle { table, rules, .. } = self.plan.puzzle;
        let Some(exact) = rules.ways().and_then(|product| forced_table(table, &product)) else {
            return Ok(self.by_cases(self.budget).outcome);
        };
        let cases = self.by_cases(&self.budget.limited_to(10 * SECOND_OPINION));
        if cases.stop == Some(Stop::Work) { self.auto(&exact) } else { Ok(cases.outcome) }
    }

    fn by_cases(&self, budget: &Budget) -> Run {
        let search = |task: &Task, threads, sink: &Sink| cases::search(task, threads, budget, sink);
        self.run(Method::Cases, &self.plan.puzzle.table, budget, search)
    }

    fn by_factoring(&self, table: &Table) -> Outcome {
        let factored = Factored::new(table, &self.plan, &mut self.budget.meter());
        factored.map_or(Outcome::empty(Extent::Unfinished), |factored| {
            self.by_sharing(table, &factored, self.budget).outcome
        })
    }

    fn by_sharing(&self, table: &Table, factored: &Factored, budget: &Budget) -> Run {
        self.run(Method::Factor, table, budget, |task, threads, sink| factored.share(task, threads, budget, sink))
    }

    fn run(
        &self,
        method: Method,
        table: &Table,
        budget: &Budget,
        search: impl Fn(&Task, Threads, &Sink) -> std::result::Result<(), Stop>,
    ) -> Run {
        let run_on = |threads| {
            budget.set_found(0);
            let cases_before = budget.cases_ended();
            let collector = Collector::new(self.plan.puzzle, self.search.listing, self.search.limit);
            let sink: &Sink = &|shapes, meter| collector.offer(shapes, meter);
            let result = self.plan.tasks(table).try_for_each(|task| search(&task, threads, sink));
            collector.finish(method, result, budget.cases_ended() - cases_before)
        };
        if !budget.counts_work() {
            let run = run_on(Threads::All);
            // Which solutions come before the limit depends on timing, unless one thread finds them all.
            if run.stop != Some(Stop::Enough) {
                return run;
            }
        }
        run_on(Threads::One)
    }
}
