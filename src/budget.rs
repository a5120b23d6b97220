//! The limits on a search: time, counted work and cancelling, with progress reports.

use std::fmt;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, AtomicU64, Ordering::Relaxed};
use std::time::Duration;

use web_time::Instant;

/// Work between looks at the clock: well under a millisecond.
const BATCH: u64 = 1 << 16;

/// Why a search ended early.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Stop {
    /// The time ran out, or the user cancelled.
    Time,
    /// The counted work ran out. Unlike time, this is the same on every run.
    Work,
    /// The caller has all the results that it wants.
    Enough,
}

/// How far a long search has come.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct Progress {
    /// The time since the budget was made.
    pub elapsed: Duration,
    /// The solutions found so far.
    pub found: u64,
    /// The part of the search that is done, from 0 to 1, where that can be told.
    pub fraction: Option<f64>,
}

type Listener = Arc<dyn Fn(Progress) + Send + Sync>;
type Watcher = Arc<dyn Fn(&str) + Send + Sync>;

#[derive(Default)]
struct Signals {
    cancelled: AtomicBool,
    found: AtomicU64,
    parts_done: AtomicU64,
    parts: AtomicU64,
    last_report_ms: AtomicU64,
}

/// A ceiling on counted work, inside any ceilings set before it.
struct Allowance {
    limit: u64,
    spent: AtomicU64,
    cases_ended: AtomicU64,
    outer: Option<Arc<Allowance>>,
}

/// How long a search may run. Clones share one clock, so a clone can cancel the search.
#[derive(Clone)]
pub struct Budget {
    started: Instant,
    timeout: Option<Duration>,
    signals: Arc<Signals>,
    listener: Option<Listener>,
    watcher: Option<Watcher>,
    allowance: Option<Arc<Allowance>>,
}

impl Budget {
    /// A budget that ends only when it is cancelled.
    pub fn unlimited() -> Self {
        Self {
            started: Instant::now(),
            timeout: None,
            signals: Arc::default(),
            listener: None,
            watcher: None,
            allowance: None,
        }
    }

    /// A budget that ends `timeout` from now.
    pub fn with_timeout(timeout: Duration) -> Self {
        Self { timeout: Some(timeout), ..Self::unlimited() }
    }

    /// Calls `listener` about ten times a second during a long search.
    #[must_use]
    pub fn on_progress(self, listener: impl Fn(Progress) + Send + Sync + 'static) -> Self {
        Self { listener: Some(Arc::new(listener)), ..self }
    }

    /// Calls `watcher` with the first few sets of dice that `solve` verifies, as they are found, for a program that
    /// may have to end a search by force. A set can come twice. None comes where there is an objective.
    #[must_use]
    pub fn on_found(self, watcher: impl Fn(&str) + Send + Sync + 'static) -> Self {
        Self { watcher: Some(Arc::new(watcher)), ..self }
    }

    /// Stops every search that runs on this budget. What was found is returned as unfinished.
    pub fn cancel(&self) {
        self.signals.cancelled.store(true, Relaxed);
    }

    /// The same budget, ending also after `work` units. A unit is about one multiply-add, or a
    /// nanosecond. Searches run on one thread under such a limit, so that they end at the same place
    /// on every run.
    pub(crate) fn limited_to(&self, work: u64) -> Self {
        let allowance = Allowance {
            limit: work,
            spent: AtomicU64::new(0),
            cases_ended: AtomicU64::new(0),
            outer: self.allowance.clone(),
        };
        Self { allowance: Some(Arc::new(allowance)), ..self.clone() }
    }

    /// The same clock, with no limit on work. A check runs on this if it must not change where a search ends.
    pub(crate) fn uncounted(&self) -> Self {
        Self { allowance: None, ..self.clone() }
    }

    /// Whether counted work is limited, which rules out the use of several threads.
    pub(crate) fn counts_work(&self) -> bool {
        self.allowance.is_some()
    }

    /// The cases ended so far under the innermost limit on work. Without one they are not counted, since
    /// several threads would each count the top of the tree.
    pub(crate) fn cases_ended(&self) -> u64 {
        self.allowance.as_ref().map_or(0, |allowance| allowance.cases_ended.load(Relaxed))
    }

    /// A counter of work, for one thread.
    pub(crate) fn meter(&self) -> Meter<'_> {
        Meter { budget: self, unbilled: 0 }
    }

    pub(crate) fn set_found(&self, found: u64) {
        self.signals.found.store(found, Relaxed);
    }

    pub(crate) fn announce(&self, found: &impl ToString) {
        if let Some(watcher) = &self.watcher {
            watcher(&found.to_string());
        }
    }

    pub(crate) fn set_progress(&self, parts_done: u64, parts: u64) {
        self.signals.parts_done.store(parts_done, Relaxed);
        self.signals.parts.store(parts, Relaxed);
    }

    /// What remains, unless there is no end to it.
    #[cfg(feature = "cli")]
    pub(crate) fn time_left(&self) -> Option<Duration> {
        let timeout = if self.signals.cancelled.load(Relaxed) { Some(Duration::ZERO) } else { self.timeout };
        timeout.map(|timeout| timeout.saturating_sub(self.started.elapsed()))
    }

    /// Fails if the time is up or the search was cancelled.
    pub(crate) fn check(&self) -> Result<(), Stop> {
        let elapsed = self.started.elapsed();
        if self.signals.cancelled.load(Relaxed) || self.timeout.is_some_and(|timeout| elapsed >= timeout) {
            return Err(Stop::Time);
        }
        if let Some(listener) = &self.listener {
            self.report(listener, elapsed);
        }
        Ok(())
    }

    fn report(&self, listener: &Listener, elapsed: Duration) {
        let signals = &self.signals;
        let now = u64::try_from(elapsed.as_millis()).unwrap_or(u64::MAX);
        if now.saturating_sub(signals.last_report_ms.load(Relaxed)) < 100 {
            return;
        }
        signals.last_report_ms.store(now, Relaxed);
        let (done, parts) = (signals.parts_done.load(Relaxed), signals.parts.load(Relaxed));
        let fraction = (parts > 0).then(|| (done as f64 / parts as f64).min(1.0));
        listener(Progress { elapsed, found: signals.found.load(Relaxed), fraction });
    }

    /// Records work, and says whether it fits every allowance.
    fn bill(&self, work: u64) -> bool {
        let mut fits = true;
        for allowance in std::iter::successors(self.allowance.as_deref(), |inner| inner.outer.as_deref()) {
            let spent = allowance.spent.load(Relaxed).saturating_add(work);
            allowance.spent.store(spent, Relaxed);
            fits &= spent <= allowance.limit;
        }
        fits
    }
}

impl fmt::Debug for Budget {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Budget").field("timeout", &self.timeout).finish_non_exhaustive()
    }
}

/// Counts one thread's work against a [`Budget`], cheaply enough for inner loops.
pub(crate) struct Meter<'a> {
    budget: &'a Budget,
    unbilled: u64,
}

impl<'a> Meter<'a> {
    #[inline]
    pub(crate) fn spend(&mut self, work: usize) -> Result<(), Stop> {
        self.unbilled = self.unbilled.saturating_add(work as u64);
        if self.unbilled < BATCH { Ok(()) } else { self.settle() }
    }

    /// Records a leaf of a search: a dead end or a candidate.
    pub(crate) fn end_case(&mut self) {
        if let Some(Allowance { cases_ended, .. }) = self.budget.allowance.as_deref() {
            cases_ended.store(cases_ended.load(Relaxed).saturating_add(1), Relaxed);
        }
    }

    pub(crate) fn budget(&self) -> &'a Budget {
        self.budget
    }

    #[cold]
    fn settle(&mut self) -> Result<(), Stop> {
        let fits = self.budget.bill(std::mem::take(&mut self.unbilled));
        self.budget.check()?;
        if fits { Ok(()) } else { Err(Stop::Work) }
    }
}

impl Drop for Meter<'_> {
    fn drop(&mut self) {
        self.budget.bill(self.unbilled);
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn an_inner_allowance_draws_on_the_outer_one() {
        let outer = Budget::unlimited().limited_to(100_000);
        assert_eq!(outer.limited_to(1_000_000).meter().spend(90_000), Ok(()));
        assert_eq!(outer.limited_to(1_000_000).meter().spend(90_000), Err(Stop::Work));
    }

    #[test]
    fn a_clone_cancels_the_original() {
        let budget = Budget::unlimited();
        budget.clone().cancel();
        assert_eq!(budget.limited_to(u64::MAX).meter().spend(1 << 20), Err(Stop::Time));
    }
}
