//! The cases method: fix the faces that the extreme totals depend on, and work inwards.
//!
//! It uses no algebra, so it needs no exact table, and it shares no solving code with the factor method.

mod bounds;
mod faces;
mod identical;
mod pair;
mod remainders;
mod sweep;
#[cfg(test)]
mod tests;

use itertools::Itertools;

use self::bounds::Bounds;
pub(super) use self::faces::contradict;
use self::remainders::Remainders;

use super::task::{Sink, Task};
use super::threads::{Threads, Walk, share_out};
use crate::budget::{Budget, Stop};
use crate::model::{Die, Solution, Verifier, limits};

/// Work in which a sweep that needs no help ends.
const SHORT_SWEEP: u64 = 50_000_000;

/// Hands in each set of shapes that fits every cell of the table, exactly once. It does not read the bounds
/// on running sums.
pub(super) fn search(task: &Task, threads: Threads, budget: &Budget, sink: &Sink) -> Result<(), Stop> {
    let all_sides = task.given.iter().map(Die::sides).chain(task.sides.iter().copied());
    if task.rules.identical && !all_sides.clone().all_equal() {
        return Ok(());
    }
    if task.rules.ordinary || task.sides.is_empty() && !task.rules.has_slides() {
        let dice = task.given.iter().cloned().chain(task.sides.iter().map(|&sides| Die::ordinary(sides)));
        return try_only(task, &Solution::new(dice), budget, sink);
    }
    let product = task.rules.throw().ways(&all_sides.clone().collect_vec());
    let places_faces = task.numbers.is_some() || !task.rules.has_slides();
    let small = u64::try_from(&product).ok().filter(|&ways| ways <= limits::WAYS);
    if let Some(all_ways) = small.filter(|_| places_faces && (task.given.is_empty() || !task.rules.identical)) {
        return faces::search(task, all_ways, threads, budget, sink);
    }
    if task.rules.identical && task.given.is_empty() {
        return identical::search(task, &mut budget.meter(), sink);
    }
    if task.rules.identical && !task.sides.is_empty() {
        let given = vec![task.given[0].clone(); all_sides.count()];
        return search(&Task { given, sides: Vec::new(), ..*task }, threads, budget, sink);
    }

    // The bounds of every total are added up, so a machine word needs that much headroom.
    let Some(small) = small.filter(|&small| small <= u64::MAX / limits::SPAN as u64) else {
        let Some(bounds) = Bounds::new(task, &product, &mut budget.meter())? else { return Ok(()) };
        return share_out(threads, budget, &|walker, meter| sweep::search(task, &bounds, &[], walker, meter, sink));
    };
    let Some(bounds) = Bounds::new(task, &small, &mut budget.meter())? else { return Ok(()) };
    if pair::suits(task, &bounds) {
        return share_out(threads, budget, &|walker, meter| pair::search(task, &bounds, walker, meter, sink));
    }
    let remainders = remainders_worth_knowing(task, &bounds, budget)?;
    share_out(threads, budget, &|walker, meter| sweep::search(task, &bounds, &remainders, walker, meter, sink))
}

/// They take a while to find, so they are wanted only where a trial shows that the sweep would be long.
fn remainders_worth_knowing(task: &Task, bounds: &Bounds<u64>, budget: &Budget) -> Result<Vec<Remainders>, Stop> {
    let is_exact = task.given.is_empty() && bounds.min == bounds.max && !budget.counts_work();
    let (&[first, second], Some(&start), true) = (&task.sides[..], bounds.required.first(), is_exact) else {
        return Ok(Vec::new());
    };
    let trial: &Walk = &|walker, meter| sweep::search(task, bounds, &[], walker, meter, &|_, _| Ok(()));
    match share_out(Threads::One, &budget.limited_to(SHORT_SWEEP), trial) {
        Err(Stop::Work) => Remainders::of(&bounds.min[start..], [first, second], &mut budget.meter()),
        ended => ended.map(|()| Vec::new()),
    }
}

/// The rules leave just this set, which may or may not have the table.
fn try_only(task: &Task, set: &Solution, budget: &Budget, sink: &Sink) -> Result<(), Stop> {
    let meter = &mut budget.meter();
    meter.end_case();
    let has_table = Verifier::new(task.table, task.rules.throw()).has(set.dice(), meter)?;
    if has_table { sink(task.rules.family_of(set), meter) } else { Ok(()) }
}
