//! Two dice on a dense table with gaps.
//!
//! Once the width of each die is fixed, both ends of the table bear on just a few counts of faces. Every
//! total bounds every count in it, and the search splits on the count that the known totals hold most
//! tightly, which takes it inwards from whichever end has fewer gaps.

mod domain;

use std::array;

use self::domain::{Domain, Lanes, PerTotal, faces_within, multiply};
use super::bounds::Bounds;
use crate::budget::{Meter, Stop};
use crate::model::{Die, Shapes};
use crate::solve::task::{Sink, Task};
use crate::solve::threads::{Tier, Walker};

/// The splits above the subtrees that threads claim.
const SPLIT_DEPTH: usize = 6;
/// A die must fit in this many lanes.
const MOST_LANES: usize = 128;
/// With fewer sides than this on a die, the sweep ends sooner.
const LEAST_SIDES: u32 = 7;
/// With fewer gaps than this, wrong cases die so soon that working from one end is quicker than from two.
const LEAST_GAPS: usize = 4;

/// Whether this search can take the task, and is likely to beat the sweep.
pub(super) fn suits(task: &Task, bounds: &Bounds<u64>) -> bool {
    let &[fewer, more] = &task.sides[..] else { return false };
    let (ways, span) = (u64::from(fewer) * u64::from(more), bounds.max.len());
    let fits = task.given.is_empty() && ways <= i16::MAX as u64 && task.max_width.min(span - 1) < MOST_LANES;
    let gaps = bounds.min.iter().zip(&bounds.max).filter(|(min, max)| min != max).count();
    fits && fewer >= LEAST_SIDES && gaps >= LEAST_GAPS && span <= 2 * MOST_LANES && ways >= 2 * span as u64
}

pub(super) fn search(
    task: &Task,
    bounds: &Bounds<u64>,
    walker: &mut Walker,
    meter: &mut Meter,
    sink: &Sink,
) -> Result<(), Stop> {
    for start in bounds.starts() {
        let ends = bounds.required.last().copied().unwrap_or(start)..bounds.max.len();
        for span in ends.filter(|&end| bounds.max[end] > 0).map(|end| end - start) {
            // Dice with the same sides are taken with the narrower first.
            let widest_first = if task.sides[0] == task.sides[1] { span / 2 } else { span };
            for first in span.saturating_sub(task.max_width)..=widest_first.min(task.max_width) {
                let widths = [first, span - first];
                let search = match first.max(span - first) {
                    0..16 => Pair::<16>::search,
                    16..24 => Pair::<24>::search,
                    24..32 => Pair::<32>::search,
                    32..40 => Pair::<40>::search,
                    40..64 => Pair::<64>::search,
                    _ => Pair::<MOST_LANES>::search,
                };
                search(Outline { task, bounds, start, widths }, walker, meter, sink)?;
            }
        }
    }
    Ok(())
}

/// One choice of the lowest total and of each die's width.
struct Outline<'a> {
    task: &'a Task<'a>,
    bounds: &'a Bounds<u64>,
    start: usize,
    widths: [usize; 2],
}

type Dice<const N: usize> = [Domain<N>; 2];

struct Pair<'a, const N: usize> {
    case: Outline<'a>,
    sides: [i16; 2],
    min: PerTotal<i16, N>,
    max: PerTotal<i16, N>,
    /// The ways that the gaps hold between them, above their minimums.
    hidden: i16,
    sink: &'a Sink<'a>,
}

impl<const N: usize> Pair<'_, N> {
    fn search(case: Outline, walker: &mut Walker, meter: &mut Meter, sink: &Sink) -> Result<(), Stop> {
        let Outline { task, bounds, start, widths } = case;
        let window = |ways: &[u64]| {
            let mut window = [[0; N]; 2];
            for (slot, &ways) in window.as_flattened_mut().iter_mut().zip(&ways[start..=start + widths[0] + widths[1]])
            {
                *slot = ways as i16;
            }
            window
        };
        let (min, max) = (window(&bounds.min), window(&bounds.max));
        let sides = [0, 1].map(|die| task.sides[die] as i16);
        let hidden = sides[0] * sides[1] - min.as_flattened().iter().sum::<i16>();
        let dice = [0, 1].map(|die| Domain::new(widths[die], task.rules.most_alike(task.sides[die]) as i16));
        let alike = sides[0] == sides[1] && widths[0] == widths[1];
        Pair::<N> { case, sides, min, max, hidden, sink }.explore(dice, alike, 0, walker, meter)
    }

    /// While the dice are `alike`, they could swap, so the first to differ is made the smaller on die 0.
    /// Each level fixes a count, so the depth is at most the number of lanes on both dice.
    fn explore(
        &self,
        mut dice: Dice<N>,
        alike: bool,
        depth: usize,
        walker: &mut Walker,
        meter: &mut Meter,
    ) -> Result<(), Stop> {
        meter.spend(500 + 2 * N * (self.case.widths[0] + self.case.widths[1]))?;
        if self.narrow(&mut dice).is_none() || !self.could_show_known_faces(&dice) {
            meter.end_case();
            return Ok(());
        }
        let tightest = self.tightest_count(&dice);
        if !walker.enters(Tier::of(depth, SPLIT_DEPTH, tightest.is_none()))? {
            return Ok(());
        }
        let Some((die, offset)) = tightest else {
            meter.end_case();
            return (self.sink)(self.shapes(&dice), meter);
        };
        let die = if alike { 0 } else { die };
        for count in dice[die].least[offset]..=dice[die].most[offset] {
            let mut case = dice;
            case[die].fix(offset, count);
            if alike {
                let mut same = case;
                same[1].fix(offset, count);
                self.explore(same, true, depth + 1, walker, meter)?;
                case[1].least[offset] = case[1].least[offset].max(count + 1);
            }
            self.explore(case, false, depth + 1, walker, meter)?;
        }
        Ok(())
    }

    /// Narrows the counts until their minimums stop rising. Fails if some total cannot be met.
    fn narrow(&self, dice: &mut Dice<N>) -> Option<()> {
        loop {
            let before = [dice[0].least, dice[1].least];
            self.add_up(dice)?;
            self.lower_maximums(dice)?;
            self.raise_minimums(dice)?;
            self.add_up(dice)?;
            if before == [dice[0].least, dice[1].least] {
                return Some(());
            }
        }
    }

    fn add_up(&self, dice: &mut Dice<N>) -> Option<()> {
        dice[0].add_up_to(self.sides[0])?;
        dice[1].add_up_to(self.sides[1])
    }

    /// The faces that are certain leave only so much room in each total, and in the gaps as a whole.
    /// For finished dice, which make all the ways, the last test shows that no total is short.
    fn lower_maximums(&self, dice: &mut Dice<N>) -> Option<()> {
        let mut room = multiply(&dice[0].least, self.within(1, &dice[1].least));
        let (mut fits, mut in_gaps) = (true, 0i16);
        let cells = self.min.as_flattened().iter().zip(self.max.as_flattened());
        for (ways, (min, max)) in room.as_flattened_mut().iter_mut().zip(cells) {
            in_gaps = in_gaps.wrapping_add(ways.wrapping_sub(*min).max(0));
            *ways = max.wrapping_sub(*ways);
            fits &= *ways >= 0;
        }
        (fits && in_gaps <= self.hidden).then_some(())?;
        for die in 0..2 {
            let more = faces_within(&room, self.within(1 - die, &dice[1 - die].least));
            let Domain { least, most } = &mut dice[die];
            *most = array::from_fn(|offset| most[offset].min(least[offset].saturating_add(more[offset])));
        }
        Some(())
    }

    /// The faces that are possible have only so many ways to spare in each total.
    fn raise_minimums(&self, dice: &mut Dice<N>) -> Option<()> {
        let mut spare = multiply(&dice[0].most, self.within(1, &dice[1].most));
        let mut suffices = true;
        for (ways, min) in spare.as_flattened_mut().iter_mut().zip(self.min.as_flattened()) {
            *ways = if *ways == i16::MAX { i16::MAX } else { ways.wrapping_sub(*min) };
            suffices &= *ways >= 0;
        }
        suffices.then_some(())?;
        for die in 0..2 {
            let fewer = faces_within(&spare, self.within(1 - die, &dice[1 - die].most));
            let Domain { least, most } = &mut dice[die];
            *least = array::from_fn(|offset| least[offset].max(most[offset].wrapping_sub(fewer[offset])));
        }
        Some(())
    }

    fn within<'l>(&self, die: usize, lanes: &'l Lanes<N>) -> &'l [i16] {
        &lanes[..=self.case.widths[die]]
    }

    fn could_show_known_faces(&self, dice: &Dice<N>) -> bool {
        self.case.task.rules.known.iter().all(|known| {
            let shape = known.faces.as_ref().map_or(&[][..], Die::shape);
            (0..2).any(|die| self.case.task.sides[die] == known.sides() && dice[die].could_show(shape, self.sides[die]))
        })
    }

    /// The die and offset of the open count that has most bearing on totals with few open counts.
    fn tightest_count(&self, dice: &Dice<N>) -> Option<(usize, usize)> {
        let open: [Lanes<N>; 2] = dice.each_ref().map(|die| array::from_fn(|at| (die.least[at] < die.most[at]).into()));
        let possible: [Lanes<N>; 2] = dice.each_ref().map(|die| die.most.map(|most| most.min(1)));
        let open_in = [0, 1].map(|die| multiply(&possible[1 - die], self.within(die, &open[die])));
        let weights: PerTotal<f32, N> = array::from_fn(|half| {
            array::from_fn(|at| {
                let open = f32::from(open_in[0][half][at].wrapping_add(open_in[1][half][at]));
                let play = f32::from(self.max[half][at].wrapping_sub(self.min[half][at]));
                1.0 / (open * open * (1.0 + play * play)).max(1.0)
            })
        });
        let mut tightest = (None, 0.0);
        for die in 0..2 {
            let mut bearing = [0.0f32; N];
            for offset in (0..=self.case.widths[1 - die]).filter(|&offset| possible[1 - die][offset] > 0) {
                let weights = &weights.as_flattened()[offset..offset + N];
                bearing.iter_mut().zip(weights).for_each(|(bearing, weight)| *bearing += weight);
            }
            for (offset, bearing) in bearing.into_iter().enumerate() {
                if open[die][offset] > 0 && bearing > tightest.1 {
                    tightest = (Some((die, offset)), bearing);
                }
            }
        }
        tightest.0
    }

    fn shapes(&self, dice: &Dice<N>) -> Shapes {
        let dice = dice.iter().map(|die| Die::from_dense(0, &die.least.map(|count| count as u32)));
        Shapes::new(dice, self.case.bounds.lowest + self.case.start as i64)
    }
}
