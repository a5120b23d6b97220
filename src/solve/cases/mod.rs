//! The cases method: fix the faces that the extreme totals depend on, and work inwards.
//!
//! It uses no algebra, so it needs no exact table, and it shares no solving code with the factor method.

mod bounds;
mod identical;
mod pair;

mod sweep;
#[cfg(test)]
mod tests;

use itertools::Itertools;
use num_bigint::BigUint;

use self::bounds::Bounds;

use super::task::{Sink, Task};
use super::threads::{Threads, share_out};
use crate::budget::{Budget, Stop};
use crate::model::{Die, limits};

/// Hands in each set of shapes that fits every cell of the table, exactly once. It does not read the bounds
/// on running sums.
pub(super) fn search(task: &Task, threads: Threads, budget: &Budget, sink: &Sink) -> Result<(), Stop> {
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
    let Some(small) = u64::try_from(&product).ok().filter(|&small| small <= u64::MAX / limits::SPAN as u64) else {
        let Some(bounds) = Bounds::new(task, &product, &mut budget.meter())? else { return Ok(()) };
        return share_out(threads, budget, &|walker, meter| sweep::search(task, &bounds, walker, meter, sink));
    };
    let Some(bounds) = Bounds::new(task, &small, &mut budget.meter())? else { return Ok(()) };
    let walk = if pair::suits(task, &bounds) { pair::search } else { sweep::search };
    share_out(threads, budget, &|walker, meter| walk(task, &bounds, walker, meter, sink))
}
