//! Running one method, or choosing between the two by counted work.

use num_bigint::BigUint;

use super::collect::{Collector, MethodRun, SearchOptions};
use super::factor::Factored;
use super::gate::Gate;
use super::plan::{Plan, forced_table};
use super::task::{Sink, Task};
use super::threads::Threads;
use super::{cases, obstacle};
use crate::budget::{Budget, Stop};
use crate::error::{Bug, IntoError, Result, SearchFault};
use crate::model::{Extent, Method, Outcome, Puzzle, Table};

// Allowances of work, in units of about a nanosecond.
/// For cases, where factoring has worked and they are only a second opinion.
const SECOND_OPINION: u64 = 2_000_000;
/// A dense table with more totals is past the reach of that.
const MOST_TOTALS_FOR_CASES: usize = 150;
/// For a first try at factoring a sparse table, and a dense one.
const FACTOR_SPARSE: u64 = 3_000_000;
const FACTOR_DENSE: u64 = 20_000_000;
/// For cases, before turning to factoring that is known to be slow.
const CASES_DENSE: u64 = 300_000_000;
const CASES_SPARSE: u64 = 20_000_000_000;
/// Past this degree, factoring that did not finish at once would take hours.
const HOPELESS_DEGREE: u64 = 8_000;

/// Every solution of a puzzle, each multiplied back and checked against the rules. An objective counts only as far as
/// a value is demanded of it.
pub(super) fn find(puzzle: &Puzzle, search: &SearchOptions, budget: &Budget) -> Result<Outcome> {
    let rules = &puzzle.rules;
    if search.method == Some(Method::Factor) && !rules.has_slides() {
        return Err(SearchFault::FactoringOtherThanSums(if rules.is_pack() { "draw" } else { "combine" }).error());
    }
    if search.method == Some(Method::Factor) && !puzzle.table.is_exact() {
        return Err(SearchFault::FactoringGaps.error());
    }
    if let Some(obstacle) = obstacle(puzzle) {
        return Ok(Outcome { obstacle: Some(obstacle), ..Outcome::empty(Extent::Complete) });
    }
    let Ok(plan) = Plan::new(puzzle, &mut budget.meter())? else {
        return Ok(Outcome::empty(Extent::Unfinished));
    };
    Gate::guard(|gate| {
        let solver = Solver { plan, search, gate, budget };
        match search.method {
            Some(Method::Cases) => Ok(solver.by_cases(budget).outcome),
            Some(Method::Factor) => Ok(solver.by_factoring(&puzzle.table)),
            None if !rules.has_slides() || rules.ordinary => Ok(solver.by_cases(budget).outcome),
            None if puzzle.table.is_exact() => solver.auto(&puzzle.table),
            None => solver.auto_with_gaps(),
        }
    })?
}

fn is_sparse(table: &Table) -> bool {
    let (lowest, highest) = table.extremes();
    table.sum().min < BigUint::from(highest.abs_diff(lowest) / 2)
}

struct Solver<'a> {
    plan: Plan<'a>,
    search: &'a SearchOptions,
    gate: &'a Gate,
    budget: &'a Budget,
}

impl Solver<'_> {
    fn auto(&self, table: &Table) -> Result<Outcome> {
        let (lowest, highest) = table.extremes();
        let degree = highest.abs_diff(lowest);
        let sparse = is_sparse(table);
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
        if table.rows().len() > MOST_TOTALS_FOR_CASES
            && matches!(factored, Factored::Factors { .. })
            && !is_sparse(table)
        {
            return Ok(self.by_sharing(table, factored, self.budget).outcome);
        }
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
            return Err(Bug::MethodsDisagree { factoring: shared.outcome.count, cases: cases.outcome.count }.error());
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

    fn by_cases(&self, budget: &Budget) -> MethodRun {
        let search = |task: &Task, threads, sink: &Sink| cases::search(task, threads, budget, sink);
        self.run(Method::Cases, &self.plan.puzzle.table, budget, search)
    }

    fn by_factoring(&self, table: &Table) -> Outcome {
        let factored = Factored::new(table, &self.plan, &mut self.budget.meter());
        factored.map_or(Outcome::empty(Extent::Unfinished), |factored| {
            self.by_sharing(table, &factored, self.budget).outcome
        })
    }

    fn by_sharing(&self, table: &Table, factored: &Factored, budget: &Budget) -> MethodRun {
        self.run(Method::Factor, table, budget, |task, threads, sink| factored.share(task, threads, budget, sink))
    }

    fn run(
        &self,
        method: Method,
        table: &Table,
        budget: &Budget,
        search: impl Fn(&Task, Threads, &Sink) -> std::result::Result<(), Stop>,
    ) -> MethodRun {
        let run_on = |threads| {
            budget.set_found(0);
            let cases_before = budget.cases_ended();
            let collector = Collector::new(self.gate, self.plan.puzzle, *self.search, threads);
            let sink: &Sink = &|shapes, meter| collector.offer(shapes, meter);
            let result = self.plan.tasks(table).try_for_each(|task| search(&task, threads, sink));
            collector.finish(method, result, budget.cases_ended() - cases_before)
        };
        if !budget.counts_work() {
            let run = run_on(Threads::All);
            // Which solutions come before the limit depends on timing, unless one thread finds them all.
            if run.stop != Some(Stop::Enough) || run.outcome.is_full {
                return run;
            }
        }
        run_on(Threads::One)
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::error::ErrorKind;
    use crate::model::{Die, FaceRange, Rules, Shapes, Status};

    /// The outcome for the table of 2d4, from a method that hands in the ordinary dice and then these.
    fn with_planted(dice: [&[i64]; 2]) -> Result<Outcome> {
        let ordinary = [Die::ordinary(4), Die::ordinary(4)];
        let rules = Rules::plain(&[4, 4], FaceRange { min: Some(1), max: None });
        let (puzzle, budget) = (Puzzle::plain(Table::of(&ordinary)?, rules), Budget::unlimited());
        let plan = Plan::new(&puzzle, &mut budget.meter())?.unwrap();
        let method = |_: &Task, _, sink: &Sink| {
            sink(Shapes::new(ordinary.clone(), 2), &mut budget.meter())?;
            sink(Shapes::new(dice.map(|faces| Die::new(faces.to_vec()).unwrap()), 2), &mut budget.meter())
        };
        Gate::guard(|gate| {
            let solver = Solver { plan, search: &SearchOptions::default(), gate, budget: &budget };
            solver.run(Method::Cases, &puzzle.table, &budget, method).outcome
        })
    }

    #[test]
    fn a_planted_wrong_candidate_is_an_internal_error_and_never_a_unique_solution() {
        assert_eq!(with_planted([&[1, 2, 2, 3], &[1, 3, 3, 5]]).unwrap().status(), Status::Several);
        let (one_face_out, wrong_sides) = ([&[1, 2, 2, 3][..], &[1, 3, 4, 5]], [&[1, 2, 3][..], &[1, 3, 3, 5]]);
        for wrong in [one_face_out, wrong_sides] {
            let error = with_planted(wrong).unwrap_err();
            assert_eq!(error.kind(), ErrorKind::Internal);
            assert!(error.cause().contains("do not multiply back"), "{error}");
        }
    }
}
