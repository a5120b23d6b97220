//! Sharing one search among threads: each walks the same top of the tree, and claims subtrees by ticket.

use std::sync::OnceLock;
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

use rayon::prelude::*;

use crate::budget::{Budget, Meter, Stop};
use crate::solve::task::Threads;

/// A search with fewer nodes than this is over before threads could help.
const NODES_ALONE: u64 = 1 << 12;
/// Nodes spent on counting the subtrees, which only the progress report needs.
const NODES_TO_COUNT: u64 = 1 << 16;

/// Where a node lies in the tree.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Level {
    /// Every thread visits it.
    Top,
    /// It heads a subtree that one thread claims.
    Claimable,
    Below,
}

impl Level {
    /// The level of a node at `depth`, where the subtrees start at `split`. A leaf must have one owner.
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
pub(super) struct Share<'a> {
    role: Role<'a>,
    /// The subtrees that the walker has come to, its own or not.
    seen: u64,
}

impl Share<'_> {
    /// Whether to enter a node. Every walker must ask of the same nodes above the subtrees, in order.
    #[inline]
    pub(super) fn enters(&mut self, level: Level) -> Result<bool, Stop> {
        let index = self.seen;
        self.seen += u64::from(level == Level::Claimable);
        match &mut self.role {
            Role::Alone => Ok(true),
            Role::Scout { nodes, done, counted } => {
                if *nodes < NODES_ALONE || level == Level::Below {
                    *nodes += 1;
                    *done = self.seen;
                    return Ok(true);
                }
                *counted += 1;
                if *counted > NODES_TO_COUNT { Err(Stop::Enough) } else { Ok(level == Level::Top) }
            }
            Role::Worker { tickets, ticket, budget } => {
                if let Some(&stop) = tickets.stop.get() {
                    return Err(stop);
                }
                if level != Level::Claimable {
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

/// Runs `walk` as often as it takes for every subtree to be entered exactly once.
pub(super) fn share_out(
    threads: Threads,
    budget: &Budget,
    walk: impl Fn(&mut Share, &mut Meter) -> Result<(), Stop> + Sync,
) -> Result<(), Stop> {
    if threads == Threads::One || budget.counts_work() {
        return walk(&mut Share { role: Role::Alone, seen: 0 }, &mut budget.meter());
    }
    let mut scout = Share { role: Role::Scout { nodes: 0, done: 0, counted: 0 }, seen: 0 };
    let scouted = walk(&mut scout, &mut budget.meter());
    let (done, subtrees) = match scout.role {
        Role::Scout { done, counted, .. } if counted > NODES_TO_COUNT => (done, 0),
        Role::Scout { done, .. } if scouted.is_ok() && done < scout.seen => (done, scout.seen),
        _ => return scouted,
    };
    let tickets = Tickets { next: AtomicU64::new(done), subtrees, stop: OnceLock::new() };
    (0..rayon::current_num_threads()).into_par_iter().for_each(|_| {
        let role = Role::Worker { tickets: &tickets, ticket: tickets.next.fetch_add(1, Relaxed), budget };
        if let Err(stop) = walk(&mut Share { role, seen: 0 }, &mut budget.meter()) {
            tickets.stop.get_or_init(|| stop);
        }
    });
    tickets.stop.into_inner().map_or(Ok(()), Err)
}
