//! The cases method: fix the faces that the extreme totals depend on, and work inwards.
//!
//! It uses no algebra, so it needs no exact table, and it shares no solving code with the factor method.

mod bounds;
mod identical;
mod share;
mod sweep;
#[cfg(test)]
mod tests;

use itertools::Itertools;
use num_bigint::BigUint;

use self::bounds::{Bounds, Ways};
use self::share::share_out;
use super::task::{Sink, Task, Threads};
use crate::budget::{Budget, Stop};
use crate::model::{Die, limits};

/// Hands in each set of shapes that fits every cell of the table, exactly once. Bounds on running sums
/// are left to the caller.
pub(crate) fn search(task: &Task, threads: Threads, budget: &Budget, sink: &Sink) -> Result<(), Stop> {
    let all_sides = task.given.iter().map(Die::sides).chain(task.sides.iter().copied());
    if task.rules.identical && !all_sides.clone().all_equal() {
        return Ok(());
    }
    if task.rules.identical && task.given.is_empty() {
        return identical::search(task, &mut budget.meter(), sink);
    }
    if task.rules.identical && !task.sides.is_empty() {
        let given = vec![task.given[0].clone(); all_sides.count()];
        return search(&Task { given, sides: Vec::new(), ..*task }, threads, budget, sink);
    }
    let product: BigUint = all_sides.map(BigUint::from).product();
    // The bounds of every total are added up, so a machine word needs that much headroom.
    match u64::try_from(&product) {
        Ok(small) if small <= u64::MAX / limits::SPAN as u64 => sweep_with(task, small, threads, budget, sink),
        _ => sweep_with(task, product, threads, budget, sink),
    }
}

fn sweep_with<N: Ways>(task: &Task, product: N, threads: Threads, budget: &Budget, sink: &Sink) -> Result<(), Stop> {
    let Some(bounds) = Bounds::new(task, &product, &mut budget.meter())? else { return Ok(()) };
    share_out(threads, budget, |share, meter| sweep::search(task, &bounds, share, meter, sink))
}
