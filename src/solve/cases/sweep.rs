//! The general search, for any number of dice: faces are placed from the lowest up.
//!
//! The faces placed so far make a table that can only grow, so it must stay under every maximum. A face
//! cannot affect a total below its own offset, so none may be placed past a total that is still short.

use super::bounds::{Bounds, Ways};
use super::remainders::Remainders;
use crate::budget::{Meter, Stop};
use crate::model::{Die, Shapes};
use crate::solve::task::{Sink, Task};
use crate::solve::threads::{Tier, Walker};

/// The batches placed, for each die that is free, above the subtrees that threads claim.
const SPLIT_DEPTH_PER_DIE: usize = 4;
/// Past this many sides, matching known faces at every node costs more than it saves.
const SIDES_TO_MATCH: u32 = 100;

pub(super) fn search<N: Ways>(
    task: &Task,
    bounds: &Bounds<N>,
    remainders: &[Remainders],
    walker: &mut Walker,
    meter: &mut Meter,
    sink: &Sink,
) -> Result<(), Stop> {
    let mut sweep = Sweep::new(task, bounds, remainders);
    for start in bounds.starts() {
        sweep.start = start;
        sweep.multiply_all_but(None, meter)?;
        if sweep.most_that_fit(0, 1, meter)? == 1 {
            sweep.use_room(0, 1, N::sub_assign);
            sweep.explore(walker, meter, sink)?;
            sweep.multiply_all_but(None, meter)?;
            sweep.use_room(0, 1, N::add_assign);
        } else {
            meter.end_case();
        }
    }
    Ok(())
}

/// A die whose lowest faces are placed.
struct PartialDie {
    shape: Vec<(u32, u32)>,
    left: u32,
    /// Whether it is free and has the sides of the free die before it, so that the two could swap.
    has_twin: bool,
}

impl PartialDie {
    fn width(&self) -> usize {
        self.shape[self.shape.len() - 1].0 as usize
    }

    fn add(&mut self, offset: usize, count: u32) {
        self.left -= count;
        match self.shape.last_mut() {
            Some(run) if run.0 as usize == offset => run.1 += count,
            _ => self.shape.push((offset as u32, count)),
        }
    }

    /// Whether some slide of the die could show these faces, with none added below `from`.
    fn could_show(&self, shape: &[(u32, u32)], from: usize) -> bool {
        let placed = |at: u32| self.shape.binary_search_by_key(&at, |run| run.0).map_or(0, |run| self.shape[run].1);
        let faces_to_add = |shift: u32| -> Option<u32> {
            let each = shape.iter().map(|&(offset, count)| {
                let missing = count.saturating_sub(placed(shift + offset));
                (missing == 0 || (shift + offset) as usize >= from).then_some(missing)
            });
            each.sum()
        };
        let shifts = self.shape.iter().map(|run| run.0).chain([from as u32 + 1]);
        shifts.filter_map(faces_to_add).any(|faces| faces <= self.left)
    }

    fn remove_highest(&mut self, count: u32) {
        self.left += count;
        let last = self.shape.len() - 1;
        self.shape[last].1 -= count;
        self.shape.pop_if(|run| run.1 == 0);
    }
}

/// The first place where faces may still go. Places are ordered by offset and then by die.
#[derive(Clone, Copy)]
struct Frontier {
    offset: usize,
    die: usize,
    /// How many of the required totals have all the ways that they need, counting from the lowest.
    met: usize,
}

/// Faces with one number, placed on one die. Each count down to `least` is a case.
#[derive(Clone, Copy)]
struct Batch {
    place: Frontier,
    count: u32,
    least: u32,
}

struct Sweep<'a, N> {
    task: &'a Task<'a>,
    bounds: &'a Bounds<N>,
    /// There are some only for two dice.
    remainders: &'a [Remainders],
    /// The index of the lowest total.
    start: usize,
    /// The given dice and then the free ones.
    dice: Vec<PartialDie>,
    /// The sides and known faces of the small dice that are partly known.
    partly_known: Vec<(u32, &'a Die)>,
    /// How many more ways each total may have.
    room: Vec<N>,
    /// The indices of the totals whose ways are not exact.
    loose: Vec<usize>,
    /// The table of all the dice but `left_out`: the ways that one face on that die adds.
    others: Vec<(usize, N)>,
    left_out: Option<usize>,
    /// All zeros between uses.
    scratch: Vec<N>,
    reached: Vec<usize>,
}

impl<'a, N: Ways> Sweep<'a, N> {
    fn new(task: &'a Task<'a>, bounds: &'a Bounds<N>, remainders: &'a [Remainders]) -> Self {
        let given = task.given.iter().map(|die| PartialDie { shape: die.shape().to_vec(), left: 0, has_twin: false });
        let free = task.sides.iter().enumerate().map(|(index, &sides)| PartialDie {
            shape: vec![(0, 1)],
            left: sides - 1,
            has_twin: task.sides[..index].last() == Some(&sides),
        });
        // Among identical dice, a partly known one is a copy of a given one, and is not free.
        let partly_known = task.rules.known.iter().filter(|known| known.unknown > 0 && !task.rules.identical);
        let small = partly_known.filter(|known| known.sides() <= SIDES_TO_MATCH);
        Self {
            task,
            bounds,
            remainders,
            start: 0,
            dice: given.chain(free).collect(),
            partly_known: small.filter_map(|known| Some((known.sides(), known.faces.as_ref()?))).collect(),
            room: bounds.max.clone(),
            loose: (0..bounds.max.len()).filter(|&index| bounds.min[index] != bounds.max[index]).collect(),
            others: Vec::new(),
            left_out: None,
            scratch: Vec::new(),
            reached: Vec::new(),
        }
    }

    /// Tries every way to finish dice that have one face each, and leaves them as they were.
    fn explore(&mut self, walker: &mut Walker, meter: &mut Meter, sink: &Sink) -> Result<(), Stop> {
        let split = SPLIT_DEPTH_PER_DIE * self.task.sides.len();
        let mut path: Vec<Batch> = Vec::new();
        loop {
            let after = path.last().map_or(Frontier { offset: 0, die: 0, met: 0 }, |batch| batch.place.next_die());
            let place = self.skip_met_totals(after, meter)?;
            let complete = self.dice.iter().all(|die| die.left == 0);
            let mut next = None;
            if self.could_finish(place) && walker.enters(Tier::of(path.len(), split, complete))? {
                if !complete {
                    next = self.place_next_batch(place, meter)?;
                } else if place.met == self.bounds.required.len() {
                    let dice = self.dice.iter().map(|die| Die::from_shape(0, die.shape.clone()));
                    sink(Shapes::new(dice, self.bounds.lowest + self.start as i64), meter)?;
                }
            }
            if next.is_none() {
                meter.end_case();
            }
            while next.is_none() {
                let Some(batch) = path.pop() else { return Ok(()) };
                next = self.replace(batch, meter)?;
            }
            path.extend(next);
        }
    }

    fn skip_met_totals(&self, place: Frontier, meter: &mut Meter) -> Result<Frontier, Stop> {
        let unmet = &self.bounds.required[place.met..];
        let newly_met = unmet.iter().take_while(|&&index| self.ways(index) >= self.bounds.min[index]).count();
        meter.spend(N::COST * (newly_met + 10) + 4 * self.dice.len() + 500 * self.partly_known.len())?;
        Ok(Frontier { met: place.met + newly_met, ..place })
    }

    fn ways(&self, index: usize) -> N {
        self.bounds.max[index].clone() - &self.room[index]
    }

    /// Quick tests on the lowest and highest totals, on remainders, and on dice that are partly known.
    fn could_finish(&self, place: Frontier) -> bool {
        let (min, max) = (&self.bounds.min[self.start], &self.bounds.max[self.start]);
        // More lowest faces can only multiply the ways of the lowest total.
        if place.offset == 0 && min == max && !max.is_multiple_of(&self.ways(self.start)) {
            return false;
        }
        self.bounds.required.last().is_none_or(|&last| self.highest_total(self.task.max_width) >= last)
            && self.remainders.iter().all(|it| it.allow([&self.dice[0].shape, &self.dice[1].shape]))
            && self.partly_known.iter().all(|&(sides, faces)| {
                let mut free = self.dice[self.task.given.len()..].iter().zip(&self.task.sides);
                free.any(|(die, &has)| has == sides && die.could_show(faces.shape(), place.offset))
            })
    }

    /// The index of the highest total, if every unfinished die ends at this offset.
    fn highest_total(&self, offset: usize) -> usize {
        let widths = self.dice.iter().map(|die| if die.left == 0 { die.width() } else { offset });
        widths.fold(self.start, usize::saturating_add)
    }

    /// Places as many faces as fit, at the first place from this one that has room for any.
    fn place_next_batch(&mut self, from: Frontier, meter: &mut Meter) -> Result<Option<Batch>, Stop> {
        let short = self.bounds.required.get(from.met).map_or(usize::MAX, |index| index - self.start);
        let mut place = from;
        while place.offset <= self.task.max_width && self.highest_total(place.offset) < self.room.len() {
            meter.spend(20 + 4 * self.dice.len())?;
            while place.die < self.dice.len() && !self.room[self.start + place.offset].is_zero() {
                if let Some(batch) = self.batch_at(place, place.offset == short, meter)? {
                    self.use_room(place.offset, batch.count, N::sub_assign);
                    self.dice[place.die].add(place.offset, batch.count);
                    return Ok(Some(batch));
                }
                place = place.next_die();
            }
            if place.offset == short {
                break;
            }
            let later = &self.loose[self.loose.partition_point(|&index| index <= self.start + place.offset)..];
            let offset = later.first().map_or(short, |index| short.min(index - self.start));
            place = Frontier { offset, die: 0, ..place };
        }
        Ok(None)
    }

    /// The counts that could go in this place. It leaves `others` ready for placing them.
    fn batch_at(&mut self, place: Frontier, is_short: bool, meter: &mut Meter) -> Result<Option<Batch>, Stop> {
        let allowed = self.most_allowed(place);
        if allowed == 0 {
            return Ok(None);
        }
        self.multiply_all_but(Some(place.die), meter)?;
        let count = self.most_that_fit(place.offset, allowed, meter)?;
        let mut least = 1;
        if is_short && self.dice[place.die + 1..].iter().all(|die| die.left == 0) {
            let index = self.start + place.offset;
            let shortfall = self.bounds.min[index].clone() - self.ways(index);
            least = shortfall.div_ceil(&self.others[0].1).to_u32().unwrap_or(u32::MAX);
        }
        Ok((least <= count).then_some(Batch { place, count, least }))
    }

    /// The most faces that the rules allow in this place. Of two dice that could swap, the first has
    /// more faces at the first offset where they differ, so that each set is found once.
    fn most_allowed(&self, place: Frontier) -> u32 {
        let die = &self.dice[place.die];
        let already = u32::from(place.offset == 0);
        let most = if self.task.rules.forbids_repeats() { die.left.min(1 - already) } else { die.left };
        if !die.has_twin {
            return most;
        }
        let twin = &self.dice[place.die - 1].shape;
        match twin.split_last() {
            _ if place.offset == 0 => most.min(twin[0].1 - 1),
            Some((&(offset, count), below)) if offset as usize == place.offset && below == die.shape => most.min(count),
            _ if *twin == die.shape => 0,
            _ => most,
        }
    }

    /// Swaps a batch for the next case: one face fewer, or else faces in a later place.
    fn replace(&mut self, batch: Batch, meter: &mut Meter) -> Result<Option<Batch>, Stop> {
        let Batch { place, count, least } = batch;
        let removed = if count > least { 1 } else { count };
        self.multiply_all_but(Some(place.die), meter)?;
        meter.spend(N::COST * self.others.len())?;
        self.use_room(place.offset, removed, N::add_assign);
        self.dice[place.die].remove_highest(removed);
        if count > least {
            return Ok(Some(Batch { count: count - 1, ..batch }));
        }
        self.place_next_batch(place.next_die(), meter)
    }

    /// How many times, up to `most`, the table of the other dice fits into the room at this offset.
    fn most_that_fit(&self, offset: usize, most: u32, meter: &mut Meter) -> Result<u32, Stop> {
        meter.spend(2 * N::COST * self.others.len())?;
        let mut most = N::from(most);
        for (total, ways) in &self.others {
            match self.room.get(self.start + offset + total) {
                Some(room) if room < ways => return Ok(0),
                Some(room) if *room < most.clone() * ways => most = room.clone() / ways,
                Some(_) => {}
                None => return Ok(0),
            }
        }
        Ok(most.to_u32().unwrap_or(0))
    }

    /// Takes or gives back the room that `count` faces at this offset need.
    fn use_room(&mut self, offset: usize, count: u32, apply: impl Fn(&mut N, N)) {
        let room = &mut self.room[self.start + offset..];
        for (total, ways) in &self.others {
            apply(&mut room[*total], N::from(count) * ways);
        }
    }

    /// Makes `others` the table of all the dice but this one, with its lowest total first. A die changes
    /// only while it is the one left out, so the last table can often be kept.
    fn multiply_all_but(&mut self, left_out: Option<usize>, meter: &mut Meter) -> Result<(), Stop> {
        if left_out == self.left_out && !self.others.is_empty() {
            return Ok(());
        }
        self.left_out = left_out;
        let mut dice = self.dice.iter().enumerate().filter(|&(index, _)| Some(index) != left_out);
        let first = dice.next().map_or(&[(0, 1)][..], |(_, die)| &die.shape);
        self.others.clear();
        self.others.extend(first.iter().map(|&(offset, count)| (offset as usize, N::from(count))));
        let mut span = self.others[first.len() - 1].0 + 1;
        for (_, die) in dice {
            span += die.width();
            if self.scratch.len() < span {
                self.scratch.resize(span, N::zero());
            }
            for &(offset, count) in &die.shape {
                meter.spend(2 * N::COST * self.others.len() + 10)?;
                for (total, ways) in &self.others {
                    let slot = &mut self.scratch[total + offset as usize];
                    if slot.is_zero() {
                        self.reached.push(total + offset as usize);
                    }
                    *slot += N::from(count) * ways;
                }
            }
            self.others.clear();
            let take = |total: usize| (total, std::mem::replace(&mut self.scratch[total], N::zero()));
            self.others.extend(self.reached.drain(..).map(take));
        }
        Ok(())
    }
}

impl Frontier {
    fn next_die(self) -> Self {
        Self { die: self.die + 1, ..self }
    }
}
