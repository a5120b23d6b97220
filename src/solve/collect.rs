//! What a method finds: passed through the gate, held to the rules, counted and kept.

use std::hash::{DefaultHasher, Hash, Hasher};
use std::ops::ControlFlow::{Break, Continue};
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};
use std::sync::{Mutex, MutexGuard, PoisonError};

use num_bigint::BigUint;
use num_traits::Zero;

use super::gate::Gate;
use super::lettering::SHORTEST_CUT;
use super::slides::Slides;
use super::threads::Threads;
use crate::budget::{Meter, Stop};
use crate::model::{Extent, Family, Method, Outcome, Packed, Puzzle, Rules, Shapes, Solution, Verifier, limits};

/// Which of the solutions that are found are kept.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) enum Listing {
    #[default]
    All,
    /// The first so many families in the order of their numbers, with at most so many members of each.
    First(usize),
    Nothing,
}

/// What to search for, and how.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct SearchOptions {
    /// `None` runs both where both are cheap, and otherwise the one that suits the table.
    pub method: Option<Method>,
    /// Stop on finding one solution more than this.
    pub limit: Option<u64>,
    pub listing: Listing,
    /// Whether its solutions answer the user's own question, and so go to [`Budget::on_found`].
    pub is_watched: bool,
}

/// Families are ordered by the least of their first so many slides, so that a solution has the same number
/// however many slides are listed.
const RANKED_SLIDES: usize = 20;
/// How many families are announced as they are found.
const ANNOUNCED: u64 = 10;

/// So many members are listed before the rest are counted, since a list with room to spare is its own count.
const LISTED_AT_FIRST: usize = 256;
/// A family is large if so many like it would pass the limit.
const LARGE_FAMILIES: u32 = 1000;
/// The memory for a family, apart from its members.
const FAMILY_BYTES: usize = 180;

struct Kept {
    is_ordinary: bool,
    /// The least of its first slides, if that is not its first member.
    rank: Option<Packed>,
    family: Family,
}

impl Kept {
    fn rank(&self) -> &Packed {
        self.rank.as_ref().unwrap_or(&self.family.members[0])
    }
}

#[derive(Default)]
struct Tally {
    kept: Vec<Kept>,
    families: u64,
    count: BigUint,
    fingerprint: u64,
    is_full: bool,
}

impl Tally {
    /// Sorts by rank, but in a long list with the ordinary dice first, and keeps so many.
    fn keep_first(&mut self, most: usize) {
        let is_long = self.families > SHORTEST_CUT as u64;
        self.kept
            .sort_unstable_by(|a, b| (is_long && !a.is_ordinary, a.rank()).cmp(&(is_long && !b.is_ordinary, b.rank())));
        self.kept.truncate(most);
    }
}

pub(super) struct Collector<'a> {
    gate: &'a Gate,
    rules: &'a Rules,
    /// The dice that the table was made from, with their family.
    like: Option<(&'a Solution, Shapes)>,
    verifier: Verifier<'a>,
    search: SearchOptions,
    threads: Threads,
    /// What a list of all the solutions has taken, and may take.
    bytes: AtomicUsize,
    most_bytes: usize,
    tally: Mutex<Tally>,
}

/// What one method found.
pub(super) struct MethodRun {
    pub outcome: Outcome,
    /// Why it ended early, if it did.
    pub stop: Option<Stop>,
    /// Of the families, in any order. Only runs under a limit on work have one, as only they are compared.
    pub fingerprint: u64,
}

impl<'a> Collector<'a> {
    pub(super) fn new(gate: &'a Gate, puzzle: &'a Puzzle, search: SearchOptions, threads: Threads) -> Self {
        let (rules, verifier) = (&puzzle.rules, Verifier::new(&puzzle.table, puzzle.rules.throw()));
        let like = puzzle.like.as_ref().map(|like| (like, rules.family_of(like)));
        let (bytes, most_bytes, tally) = (AtomicUsize::new(0), limits::LIST_BYTES, Mutex::default());
        Self { gate, rules, like, verifier, search, threads, bytes, most_bytes, tally }
    }

    /// Takes a candidate, and stops the search once there are more solutions than the limit, or than the list can hold.
    pub(super) fn offer(&self, shapes: Shapes, meter: &mut Meter) -> Result<(), Stop> {
        let (slides, room) = (Slides::new(&shapes, self.rules), self.room());
        let few = slides.list(room.min(LISTED_AT_FIRST), meter)?;
        let count = if few.len() < room.min(LISTED_AT_FIRST) { few.len().into() } else { slides.count(meter)? };
        if count.is_zero() {
            // The rules leave no slide of it, but a wrong candidate here would still show a bug.
            return self.gate.admit(&self.verifier, &shapes, &mut meter.budget().uncounted().meter()).map(drop);
        }
        if !self.gate.admit(&self.verifier, &shapes, meter)? {
            return Ok(());
        }

        // Threads that pass the limit are run again as one. A family this large warns of that, before it takes up memory.
        let is_large = self.search.listing == Listing::All && self.is_past_limit(&(&count * LARGE_FAMILIES));
        if is_large && few.len() == LISTED_AT_FIRST && self.threads == Threads::All {
            return Err(Stop::Enough);
        }

        let is_ranked = few.is_empty() || BigUint::from(few.len()) == count.clone().min(RANKED_SLIDES.into());
        let rank = if is_ranked { few.first().cloned() } else { slides.list(RANKED_SLIDES, meter)?.into_iter().next() };
        let (members, listed) = self.pack(&slides, few, room, meter);
        let is_full = listed == Err(Stop::Enough);
        let count = if is_full { members.len().into() } else { count };
        let kept = rank.as_ref().filter(|_| !members.is_empty()).map(|rank| {
            let typed =
                self.like.as_ref().filter(|like| like.1 == shapes && self.rules.broken_by_faces(like.0).is_none());
            let faces = shapes.dice.iter().map(|die| u64::from(die.sides())).sum();
            Kept {
                is_ordinary: self.has_ordinary_slide(rank),
                rank: (!is_ranked || is_full).then(|| Packed::new(rank)),
                family: Family { members, faces, count: count.clone(), typed: typed.map(|like| like.0.clone()) },
            }
        });

        let mut tally = self.tally();
        tally.is_full |= is_full;
        tally.families += u64::from(!count.is_zero());
        tally.count += count;
        if meter.budget().counts_work() {
            tally.fingerprint = tally.fingerprint.wrapping_add(hash_of(&shapes));
        }
        if let Some(rank) = rank.filter(|_| self.search.is_watched && tally.families <= ANNOUNCED) {
            meter.budget().announce(&rank);
        }
        tally.kept.extend(kept);
        if let Listing::First(most) = self.search.listing
            && tally.kept.len() / 2 > most.max(SHORTEST_CUT)
        {
            tally.keep_first(most);
        }
        meter.budget().set_found(u64::try_from(&tally.count).unwrap_or(u64::MAX));
        listed.and(if self.is_past_limit(&tally.count) { Err(Stop::Enough) } else { Ok(()) })
    }

    /// The members to keep, in order, and why they are too few if they are: `Enough` says that the list is full.
    fn pack(
        &self,
        slides: &Slides,
        few: Vec<Solution>,
        room: usize,
        meter: &mut Meter,
    ) -> (Vec<Packed>, Result<(), Stop>) {
        let (mut members, mut is_full) = (Vec::with_capacity(few.len()), false);
        let mut take = |member: Solution| {
            let member = Packed::new(&member);
            let bytes = member.size() + if members.is_empty() { FAMILY_BYTES } else { 0 };
            is_full = self.search.listing == Listing::All && self.bytes.fetch_add(bytes, Relaxed) > self.most_bytes;
            members.extend((!is_full).then_some(member));
            if is_full { Break(()) } else { Continue(()) }
        };
        let listed = if few.len() == LISTED_AT_FIRST {
            slides.offer(room, meter, &mut take)
        } else {
            let _ = few.into_iter().try_for_each(take);
            Ok(())
        };
        members.sort();
        (members, if is_full { Err(Stop::Enough) } else { listed })
    }

    fn is_past_limit(&self, count: &BigUint) -> bool {
        self.search.limit.is_some_and(|limit| *count > limit.into())
    }

    fn has_ordinary_slide(&self, set: &Solution) -> bool {
        let from_one = || set.dice().iter().map(|die| die.starting_at(1));
        let can_slide = self.rules.has_slides() && set.lowest_total() == set.dice().len() as i64;
        set.is_ordinary()
            || can_slide
                && from_one().all(|die| die.is_ordinary())
                && self.rules.broken_by_faces(&Solution::new(from_one())).is_none()
    }

    /// How many members of the next family to list.
    fn room(&self) -> usize {
        let wanted = match self.search.listing {
            Listing::All => usize::MAX,
            Listing::First(most) => most,
            Listing::Nothing => return 0,
        };
        let Some(limit) = self.search.limit else { return wanted };
        let left = limit.saturating_sub(u64::try_from(&self.tally().count).unwrap_or(u64::MAX));
        wanted.min(usize::try_from(left).unwrap_or(usize::MAX))
    }

    fn tally(&self) -> MutexGuard<'_, Tally> {
        self.tally.lock().unwrap_or_else(PoisonError::into_inner)
    }

    /// Closes the count of a method that ended with this result.
    pub(super) fn finish(self, method: Method, result: Result<(), Stop>, cases: u64) -> MethodRun {
        let mut tally = self.tally.into_inner().unwrap_or_else(PoisonError::into_inner);
        let (extent, methods) = match result {
            Ok(()) => (Extent::Complete, vec![method]),
            Err(Stop::Enough) => (Extent::Limited, Vec::new()),
            Err(Stop::Time | Stop::Work) => (Extent::Unfinished, Vec::new()),
        };
        tally.keep_first(if let Listing::First(most) = self.search.listing { most } else { usize::MAX });
        let outcome = Outcome {
            families: tally.kept.into_iter().map(|kept| kept.family).collect(),
            family_count: tally.families,
            count: self.search.limit.map(BigUint::from).filter(|limit| *limit < tally.count).unwrap_or(tally.count),
            methods,
            cases,
            is_full: tally.is_full && extent == Extent::Limited,
            ..Outcome::empty(extent)
        };
        MethodRun { outcome, stop: result.err(), fingerprint: tally.fingerprint }
    }
}

fn hash_of(shapes: &Shapes) -> u64 {
    let mut hasher = DefaultHasher::new();
    shapes.hash(&mut hasher);
    hasher.finish()
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::budget::Budget;
    use crate::model::{Die, FaceRange, Status, Table};

    #[test]
    fn a_full_list_stops_the_search_and_counts_only_what_it_holds() {
        let dice = [Die::ordinary(2), Die::ordinary(3)];
        let rules = Rules::plain(&[2, 3], FaceRange { min: Some(-1000), max: None });
        let (puzzle, budget) = (Puzzle::plain(Table::of(&dice).unwrap(), rules), Budget::unlimited());
        for (most_bytes, is_full) in [(1000, true), (30_000, true), (1 << 20, false)] {
            let collect = |gate: &Gate| {
                let collector =
                    Collector { most_bytes, ..Collector::new(gate, &puzzle, SearchOptions::default(), Threads::One) };
                let result = collector.offer(Shapes::new(dice.clone(), 2), &mut budget.meter());
                collector.finish(Method::Cases, result, 0).outcome
            };
            let outcome = Gate::guard(collect).unwrap();
            assert_eq!(
                (outcome.is_full, outcome.is_complete(), outcome.status()),
                (is_full, !is_full, Status::Several)
            );
            assert_eq!(outcome.count, outcome.length().into());
            assert_eq!(outcome.length() < 2003, is_full);
        }
    }
}
