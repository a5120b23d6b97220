//! Sharing one search among threads: each walks the same top of the tree, and claims subtrees by ticket.

use std::ops::Range;
use std::sync::OnceLock;
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

use rayon::prelude::*;

use crate::budget::{Budget, Meter, Stop};

/// A search with fewer nodes than this is over before threads could help.
const NODES_ALONE: u64 = 1 << 12;
/// Nodes spent on counting the subtrees, which only the progress report needs.
const NODES_TO_COUNT: u64 = 1 << 16;

/// Whether a method may use several threads, in which case candidates arrive in any order.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Threads {
    One,
    All,
}

/// Where a node lies in the tree.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Tier {
    /// Every thread visits it.
    Top,
    /// It heads a subtree that one thread claims.
    Claimable,
    Below,
}

impl Tier {
    /// The tier of a node at `depth`, where the subtrees start at `split`. A leaf must have one owner.
    pub(super) fn of(depth: usize, split: usize, is_leaf: bool) -> Self {
        if depth > split {
            Self::Below
        } else if depth == split || is_leaf {
            Self::Claimable
        } else {
            Self::Top
        }
    }
}

struct Tickets {
    next: AtomicU64,
    /// How many subtrees there are, or 0 if there are too many to count.
    subtrees: u64,
    stop: OnceLock<Stop>,
}

enum Role<'a> {
    Alone,
    /// Enters no subtree, and so only counts them.
    Counter,
    /// Works alone until the search proves large, and then only counts the subtrees that are left.
    Scout {
        nodes: u64,
        done: u64,
        counted: u64,
    },
    Worker {
        tickets: &'a Tickets,
        ticket: u64,
        budget: &'a Budget,
    },
}

/// One walker's view of which subtrees are its own.
pub(super) struct Walker<'a> {
    role: Role<'a>,
    /// The subtrees that the walker has come to, its own or not.
    seen: u64,
}

impl Walker<'_> {
    /// Whether to enter a node. Every walker must ask of the same nodes above the subtrees, in order.
    #[inline]
    pub(super) fn enters(&mut self, tier: Tier) -> Result<bool, Stop> {
        let index = self.seen;
        self.seen += u64::from(tier == Tier::Claimable);
        match &mut self.role {
            Role::Alone => Ok(true),
            Role::Counter => Ok(tier == Tier::Top),
            Role::Scout { nodes, done, counted } => {
                if *nodes < NODES_ALONE || tier == Tier::Below {
                    *nodes += 1;
                    *done = self.seen;
                    return Ok(true);
                }
                *counted += 1;
                if *counted > NODES_TO_COUNT { Err(Stop::Enough) } else { Ok(tier == Tier::Top) }
            }
            Role::Worker { tickets, ticket, budget } => {
                if let Some(&stop) = tickets.stop.get() {
                    return Err(stop);
                }
                if tier != Tier::Claimable {
                    return Ok(true);
                }
                if index > *ticket {
                    *ticket = tickets.next.fetch_add(1, Relaxed);
                    budget.set_progress(*ticket, tickets.subtrees);
                }
                Ok(index == *ticket)
            }
        }
    }
}

/// A search, which asks its walker before it enters each node.
pub(super) type Walk<'a> = dyn Fn(&mut Walker, &mut Meter) -> Result<(), Stop> + Sync + 'a;

/// How many subtrees a walk has, for choosing the depth at which to split it.
pub(super) fn count_subtrees(budget: &Budget, walk: &Walk) -> Result<u64, Stop> {
    let mut counter = Walker { role: Role::Counter, seen: 0 };
    walk(&mut counter, &mut budget.meter()).map(|()| counter.seen)
}

/// Runs `walk` as often as it takes for every subtree to be entered exactly once, with threads if the search
/// proves large.
pub(super) fn share_out(threads: Threads, budget: &Budget, walk: &Walk) -> Result<(), Stop> {
    if threads == Threads::One || budget.counts_work() {
        return walk(&mut Walker { role: Role::Alone, seen: 0 }, &mut budget.meter());
    }
    let mut scout = Walker { role: Role::Scout { nodes: 0, done: 0, counted: 0 }, seen: 0 };
    let scouted = walk(&mut scout, &mut budget.meter());
    let (done, subtrees) = match scout.role {
        Role::Scout { done, counted, .. } if counted > NODES_TO_COUNT => (done, 0),
        Role::Scout { done, .. } if scouted.is_ok() && done < scout.seen => (done, scout.seen),
        _ => return scouted,
    };
    deal(done..subtrees, budget, walk)
}

/// Deals subtrees to all threads from the start of the range, for a search that is known to be large. The end of
/// the range serves only to report progress.
pub(super) fn deal(subtrees: Range<u64>, budget: &Budget, walk: &Walk) -> Result<(), Stop> {
    let tickets = Tickets { next: AtomicU64::new(subtrees.start), subtrees: subtrees.end, stop: OnceLock::new() };
    (0..rayon::current_num_threads()).into_par_iter().for_each(|_| {
        let role = Role::Worker { tickets: &tickets, ticket: tickets.next.fetch_add(1, Relaxed), budget };
        if let Err(stop) = walk(&mut Walker { role, seen: 0 }, &mut budget.meter()) {
            tickets.stop.get_or_init(|| stop);
        }
    });
    tickets.stop.into_inner().map_or(Ok(()), Err)
}

#[cfg(test)]
mod tests {
    use std::sync::Mutex;

    use super::*;

    /// Walks a binary tree with leaves at depth 14, each numbered by its path.
    fn walk(node: u32, split: usize, walker: &mut Walker, leaves: &Mutex<Vec<u32>>) -> Result<(), Stop> {
        let depth = node.ilog2() as usize;
        if !walker.enters(Tier::of(depth, split, depth == 14))? {
            return Ok(());
        }
        if depth == 14 {
            leaves.lock().unwrap().push(node);
            return Ok(());
        }
        [2 * node, 2 * node + 1].into_iter().try_for_each(|child| walk(child, split, walker, leaves))
    }

    #[test]
    fn each_way_of_sharing_reaches_every_leaf_once_wherever_the_tree_is_split() {
        for split in [0, 3, 9, 14, 20] {
            let (leaves, budget) = (Mutex::default(), Budget::unlimited());
            let tree: &Walk = &|walker, _| walk(1, split, walker, &leaves);
            assert_eq!(count_subtrees(&budget, tree), Ok(1 << split.min(14)));
            share_out(Threads::All, &budget, tree).unwrap();
            deal(0..0, &budget, tree).unwrap();
            let mut leaves = leaves.into_inner().unwrap();
            leaves.sort_unstable();
            assert!(leaves.into_iter().eq((1 << 14..1 << 15).flat_map(|leaf| [leaf; 2])), "split at {split}");
        }
    }
}
