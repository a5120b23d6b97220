//! Dealing the branches of one search to several threads.
//!
//! Every thread walks the same top of the tree, and enters only the branches whose number it has drawn.

use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

use crate::budget::Budget;

/// One walker's view of the branches at a level.
pub(super) struct Tickets<'a> {
    level: usize,
    /// How many branches it has come to.
    pub seen: u64,
    held: u64,
    /// The next ticket, the number of branches, and where to report progress. With none, it only counts.
    dispenser: Option<(&'a AtomicU64, u64, &'a Budget)>,
}

impl<'a> Tickets<'a> {
    /// Enters every branch.
    pub(super) fn all() -> Self {
        Self::counting(usize::MAX)
    }

    /// Counts the branches at this level, and enters none of them.
    pub(super) fn counting(level: usize) -> Self {
        Self { level, seen: 0, held: u64::MAX, dispenser: None }
    }

    pub(super) fn drawing(level: usize, next: &'a AtomicU64, branches: u64, budget: &'a Budget) -> Self {
        Self { level, seen: 0, held: next.fetch_add(1, Relaxed), dispenser: Some((next, branches, budget)) }
    }

    pub(super) fn enters(&mut self, level: usize) -> bool {
        if level != self.level {
            return true;
        }
        // A new ticket is drawn only once the branch of the last one is behind us.
        if let Some((next, branches, budget)) = self.dispenser.filter(|_| self.held < self.seen) {
            self.held = next.fetch_add(1, Relaxed);
            budget.set_progress(self.seen, branches);
        }
        self.seen += 1;
        self.held == self.seen - 1
    }
}
