//! For two dice and an exact table: how many faces of each can leave each remainder.
//!
//! Taken modulo m, the faces are two small dice whose sums wrap round, and whose table is the true one wrapped round
//! too. Few pairs of small dice have that table, and the faces that are placed must fit within one of them.
//!
//! Each way to fill the first small die is tried, and the second found by dividing Fourier transforms. The divisor of a
//! true pair is at least [`LEAST_WAVE`] over the sides, so the second die comes out within 10⁻³ of whole numbers, and
//! no pair is lost. A false one would only prune less.

use std::f64::consts::TAU;

use itertools::Itertools;
use rustfft::num_complex::Complex64;

use crate::budget::{Meter, Stop};

/// Each is followed by its doubles, for which only the dice that refine those before need be tried.
const FIRST_MODULI: [usize; 4] = [2, 3, 5, 7];
const LARGEST_MODULUS: usize = 16;
/// The first dice that are tried for one modulus.
const MOST_TRIED: f64 = 2_000_000.0;
const MOST_SIDES: u32 = 100;
const LEAST_WAVE: f64 = 0.01;

/// The count of faces with each remainder, on each die.
type Pair = [Vec<u32>; 2];
/// A set of pairs, by their places in a list.
type Pairs = u128;
type Waves = [Complex64; LARGEST_MODULUS];

pub(super) struct Remainders {
    modulus: usize,
    /// For each die, remainder and count, the pairs that have room for so many faces.
    with_room: [Vec<Vec<Pairs>>; 2],
}

impl Remainders {
    /// What each useful modulus allows. The ways run from the lowest total up, as faces do from the lowest face.
    pub(super) fn of(ways: &[u64], sides: [u32; 2], meter: &mut Meter) -> Result<Vec<Self>, Stop> {
        let mut all = Vec::new();
        for first in FIRST_MODULI.into_iter().filter(|_| sides.iter().all(|&sides| sides <= MOST_SIDES)) {
            let (mut pairs, mut best) = (vec![sides.map(|sides| vec![sides])], None);
            for modulus in std::iter::successors(Some(first), |it| Some(2 * it)).take_while(|&it| it <= LARGEST_MODULUS)
            {
                let Some(finer) = refine(&pairs, ways, modulus, meter)? else { break };
                best = Self::new(&finer, modulus, sides).or(best);
                pairs = finer;
            }
            all.extend(best);
        }
        Ok(all)
    }

    fn new(pairs: &[Pair], modulus: usize, sides: [u32; 2]) -> Option<Self> {
        let with_room = |die: usize, remainder: usize, count| {
            pairs.iter().positions(|pair| pair[die][remainder] >= count).fold(0, |set, place| set | 1 << place)
        };
        let of_die = |die: usize| {
            (0..modulus)
                .map(|remainder| (0..=sides[die]).map(|count| with_room(die, remainder, count)).collect())
                .collect()
        };
        (pairs.len() <= Pairs::BITS as usize).then(|| Self { modulus, with_room: [0, 1].map(of_die) })
    }

    /// Whether some pair has room for these faces, each given as its offset and count.
    pub(super) fn allow(&self, dice: [&[(u32, u32)]; 2]) -> bool {
        let mut left = Pairs::MAX;
        for (shape, with_room) in dice.into_iter().zip(&self.with_room) {
            let mut counts = [0; LARGEST_MODULUS];
            shape.iter().for_each(|&(offset, count)| counts[(offset % self.modulus as u32) as usize] += count as usize);
            left = with_room.iter().zip(counts).fold(left, |left, (pairs, count)| left & pairs[count]);
        }
        left != 0
    }
}

/// The pairs for a multiple of the modulus of these, unless they are too many to try or cannot be found by dividing.
fn refine(pairs: &[Pair], ways: &[u64], modulus: usize, meter: &mut Meter) -> Result<Option<Vec<Pair>>, Stop> {
    let roots = (0..modulus).map(|turn| Complex64::cis(TAU * turn as f64 / modulus as f64)).collect_vec();
    let wave = |k: usize| ways.iter().enumerate().map(|(total, &ways)| roots[k * total % modulus] * ways as f64).sum();
    let table: Vec<Complex64> = (0..modulus).map(wave).collect();
    let splits =
        |count: u32, parts: usize| (1..parts).map(|part| 1.0 + f64::from(count) / part as f64).product::<f64>();
    let tried = |[die, _]: &Pair| die.iter().map(|&count| splits(count, modulus / die.len())).product::<f64>();
    if table.iter().any(|wave| wave.norm() < LEAST_WAVE) || pairs.iter().map(tried).sum::<f64>() > MOST_TRIED {
        return Ok(None);
    }
    let mut filler = Filler { roots, table, die: Vec::new(), found: Vec::new() };
    for [coarse, _] in pairs {
        filler.fill(&mut coarse.clone(), Waves::default(), meter)?;
    }
    Ok(Some(filler.found))
}

struct Filler {
    roots: Vec<Complex64>,
    table: Vec<Complex64>,
    /// The counts of the first die so far.
    die: Vec<u32>,
    found: Vec<Pair>,
}

impl Filler {
    /// `left` has the faces still to place, by the coarser remainder, and `waves` the transform of those placed.
    fn fill(&mut self, left: &mut [u32], mut waves: Waves, meter: &mut Meter) -> Result<(), Stop> {
        let (modulus, remainder) = (self.roots.len(), self.die.len());
        meter.spend(10 * modulus)?;
        if remainder == modulus {
            let other = self.other_die(&waves);
            self.found.extend(other.map(|other| [self.die.clone(), other]));
            return Ok(());
        }
        let class = remainder % left.len();
        let (all, before) = (left[class], waves);
        let turns: Waves = std::array::from_fn(|k| self.roots[k * remainder % modulus]);
        for count in if remainder + left.len() < modulus { 0..=all } else { all..=all } {
            (0..modulus).for_each(|k| waves[k] = before[k] + turns[k] * f64::from(count));
            left[class] = all - count;
            self.die.push(count);
            self.fill(left, waves, meter)?;
            self.die.pop();
        }
        left[class] = all;
        Ok(())
    }

    fn other_die(&self, waves: &Waves) -> Option<Vec<u32>> {
        let modulus = self.roots.len();
        let count = |remainder: usize| {
            let terms = (0..modulus).map(|k| self.table[k] / (waves[k] * self.roots[k * remainder % modulus]));
            let count = terms.map(|term| term.re).sum::<f64>() / modulus as f64;
            (count > -0.5 && (count - count.round()).abs() < 1e-3).then(|| count.round() as u32)
        };
        (0..modulus).map(count).collect()
    }
}

#[cfg(test)]
mod tests {
    use rand::{RngExt, SeedableRng};
    use rand_chacha::ChaCha8Rng;

    use super::*;
    use crate::budget::Budget;
    use crate::model::{Die, Table};

    #[test]
    fn the_true_dice_are_always_allowed_and_most_others_are_not() {
        let (random, mut refused) = (&mut ChaCha8Rng::seed_from_u64(2), 0);
        for _ in 0..30 {
            let sides = [random.random_range(2..7), random.random_range(5..9)];
            let mut die = |sides: u32| Die::new((0..sides).map(|_| random.random_range(0..20))).unwrap();
            let (dice, other) = (sides.map(&mut die), die(sides[0]));
            let ways = Table::of(&dice).unwrap().exact_ways().unwrap();
            let ways = ways.iter().map(|ways| u64::try_from(ways).unwrap()).collect_vec();
            let all = Remainders::of(&ways, sides, &mut Budget::unlimited().meter()).unwrap();
            assert!(all.iter().all(|it| it.allow([dice[0].shape(), dice[1].shape()])), "{dice:?}");
            refused += usize::from(!all.iter().all(|it| it.allow([other.shape(), dice[1].shape()])));
        }
        assert!(refused > 25, "{refused}");
    }
}
