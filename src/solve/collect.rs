//! What a method finds: passed through the gate, held to the rules, counted and kept.

use std::collections::BTreeMap;
use std::hash::{DefaultHasher, Hash, Hasher};
use std::sync::{Mutex, MutexGuard, PoisonError};

use num_bigint::BigUint;
use num_traits::Zero;

use super::gate::Gate;
use super::lettering::SHORTEST_CUT;
use super::slides::Slides;
use crate::budget::{Meter, Stop};
use crate::model::{Extent, Family, Method, Outcome, Puzzle, Rules, Shapes, Solution, Verifier};
use crate::order::order_by_key;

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

#[derive(Default)]
struct Tally {
    /// By rank, but with the ordinary dice first.
    kept: BTreeMap<(bool, Solution), Family>,
    families: u64,
    count: BigUint,
    fingerprint: u64,
}

pub(super) struct Collector<'a> {
    gate: &'a Gate,
    rules: &'a Rules,
    /// The dice that the table was made from, with their family.
    like: Option<(&'a Solution, Shapes)>,
    verifier: Verifier<'a>,
    listing: Listing,
    limit: Option<u64>,
    is_watched: bool,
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
    pub(super) fn new(
        gate: &'a Gate,
        puzzle: &'a Puzzle,
        SearchOptions { listing, limit, is_watched, .. }: SearchOptions,
    ) -> Self {
        let (rules, verifier) = (&puzzle.rules, Verifier::new(&puzzle.table, puzzle.rules.throw()));
        let like = puzzle.like.as_ref().map(|like| (like, rules.family_of(like)));
        Self { gate, rules, like, verifier, listing, limit, is_watched, tally: Mutex::default() }
    }

    /// Takes a candidate, and stops the search once there are more solutions than the limit.
    pub(super) fn offer(&self, shapes: Shapes, meter: &mut Meter) -> Result<(), Stop> {
        let slides = Slides::new(&shapes, self.rules);
        // A list with room to spare is its own count.
        let room = self.room();
        let members = slides.list(room, meter)?;
        let count = if members.len() < room { members.len().into() } else { slides.count(meter)? };
        if count.is_zero() {
            // The rules leave no slide of it, but a wrong candidate here would still show a bug.
            return self.gate.admit(&self.verifier, &shapes, &mut meter.budget().uncounted().meter()).map(drop);
        }
        if !self.gate.admit(&self.verifier, &shapes, meter)? {
            return Ok(());
        }

        let is_ranked = members.is_empty() || BigUint::from(members.len()) == count.clone().min(RANKED_SLIDES.into());
        let rank =
            if is_ranked { members.first().cloned() } else { slides.list(RANKED_SLIDES, meter)?.into_iter().next() };
        let fingerprint = if meter.budget().counts_work() { hash_of(&shapes) } else { 0 };

        let typed = self.like.as_ref().filter(|like| like.1 == shapes && self.rules.broken_by_faces(like.0).is_none());
        let (typed, is_ordinary) =
            (typed.map(|like| like.0.clone()), rank.as_ref().is_some_and(|set| self.has_ordinary_slide(set)));

        let mut tally = self.tally();
        tally.families += 1;
        tally.count += &count;
        tally.fingerprint = tally.fingerprint.wrapping_add(fingerprint);
        if let Some(rank) = rank {
            if self.is_watched && tally.families <= ANNOUNCED {
                meter.budget().announce(&rank);
            }
            tally.kept.insert((!is_ordinary, rank), Family { members, count, typed });
        }
        if matches!(self.listing, Listing::First(most) if tally.kept.len() > most.max(SHORTEST_CUT)) {
            tally.kept.pop_last();
        }
        let found = u64::try_from(&tally.count).unwrap_or(u64::MAX);
        meter.budget().set_found(found);
        if self.limit.is_some_and(|limit| tally.count > limit.into()) { Err(Stop::Enough) } else { Ok(()) }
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
        let wanted = match self.listing {
            Listing::All => usize::MAX,
            Listing::First(most) => most,
            Listing::Nothing => return 0,
        };
        let Some(limit) = self.limit else { return wanted };
        let left = limit.saturating_sub(u64::try_from(&self.tally().count).unwrap_or(u64::MAX));
        wanted.min(usize::try_from(left).unwrap_or(usize::MAX))
    }

    fn tally(&self) -> MutexGuard<'_, Tally> {
        self.tally.lock().unwrap_or_else(PoisonError::into_inner)
    }

    /// Closes the count of a method that ended with this result.
    pub(super) fn finish(self, method: Method, result: Result<(), Stop>, cases: u64) -> MethodRun {
        let tally = self.tally.into_inner().unwrap_or_else(PoisonError::into_inner);
        let (extent, methods) = match result {
            Ok(()) => (Extent::Complete, vec![method]),
            Err(Stop::Enough) => (Extent::Limited, Vec::new()),
            Err(Stop::Time | Stop::Work) => (Extent::Unfinished, Vec::new()),
        };
        let mut kept: Vec<_> = tally.kept.into_iter().collect();
        if tally.families <= SHORTEST_CUT as u64 {
            order_by_key(&mut kept, |((_, rank), _)| rank.clone());
        }
        if let Listing::First(most) = self.listing {
            kept.truncate(most);
        }
        let outcome = Outcome {
            families: kept.into_iter().map(|(_, family)| family).collect(),
            family_count: tally.families,
            count: self.limit.map(BigUint::from).filter(|limit| *limit < tally.count).unwrap_or(tally.count),
            extent,
            methods,
            cases,
            obstacle: None,
            best: None,
        };
        MethodRun { outcome, stop: result.err(), fingerprint: tally.fingerprint }
    }
}

fn hash_of(shapes: &Shapes) -> u64 {
    let mut hasher = DefaultHasher::new();
    shapes.hash(&mut hasher);
    hasher.finish()
}
