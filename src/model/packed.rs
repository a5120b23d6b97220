//! A set of dice in about a byte for each different number on a die, for lists of millions.
//!
//! The bytes compare as the sets do, so a list is sorted without unpacking it. Each die is its lowest face and then its
//! runs of equal faces. Of two lists of faces that agree so far, one that ends comes first, then one whose run is longer,
//! and then one whose next face is nearer.

use super::{Die, Solution};

/// The last run of a die, followed by its count.
const LAST: u8 = 0;
/// A run that is too long for one byte, followed by its count, negated, and the gap after it.
const LONG: u8 = 1;
/// Otherwise a run has its count in the upper four bits and its gap in the lower, where 15 says that the gap follows.
const MOST_IN_A_BYTE: u32 = 14;
/// Cards that are not whole, followed by their fraction.
const FRACTION: u8 = 0xF0;

#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Packed(Box<[u8]>);

impl Packed {
    pub(crate) fn new(set: &Solution) -> Self {
        let mut bytes = Vec::with_capacity(set.dice().iter().map(|die| die.shape().len() + 16).sum());
        set.dice().iter().for_each(|die| put_die(&mut bytes, die));
        Self(bytes.as_slice().into())
    }

    pub(crate) fn unpacked(&self) -> Solution {
        let mut rest = Reader(&self.0);
        Solution::in_order(std::iter::from_fn(|| (!rest.0.is_empty()).then(|| rest.die())).collect())
    }

    /// The memory that it takes in a list, with what an allocator adds.
    pub(crate) fn size(&self) -> usize {
        self.0.len() + 2 * size_of::<Self>()
    }
}

fn put_die(bytes: &mut Vec<u8>, die: &Die) {
    put(bytes, die.lowest());
    if let Some((top, bottom)) = die.fraction().map(|(top, bottom)| (i64::from(top), i64::from(bottom))) {
        bytes.push(FRACTION);
        [(top << 32) / bottom, top, bottom].into_iter().for_each(|number| put(bytes, number));
    }
    for pair in die.shape().windows(2) {
        let (count, gap) = (pair[0].1, pair[1].0 - pair[0].0);
        if count > MOST_IN_A_BYTE {
            bytes.push(LONG);
            put(bytes, -i64::from(count));
        } else {
            bytes.push((((MOST_IN_A_BYTE + 1 - count) << 4) | (gap - 1).min(15)) as u8);
        }
        if count > MOST_IN_A_BYTE || gap > 15 {
            put(bytes, gap.into());
        }
    }
    bytes.push(LAST);
    put(bytes, die.shape().last().map_or(0, |run| run.1.into()));
}

/// A small number is one byte from 8 to 247. The bytes below and above those say how many more hold a larger one.
fn put(bytes: &mut Vec<u8>, number: i64) {
    if (-56..184).contains(&number) {
        return bytes.push((number + 64) as u8);
    }
    let length = (i64::BITS - number.max(!number).leading_zeros()).div_ceil(8) as u8;
    bytes.push(if number < 0 { 8 - length } else { 247 + length });
    bytes.extend(&number.to_be_bytes()[usize::from(8 - length)..]);
}

struct Reader<'a>(&'a [u8]);

impl Reader<'_> {
    fn byte(&mut self) -> u8 {
        self.0.split_off_first().copied().unwrap_or(LAST)
    }

    fn number(&mut self) -> i64 {
        let (length, sign) = match self.byte() {
            tag @ ..8 => (8 - tag, -1),
            tag @ 248.. => (tag - 247, 0),
            small => return i64::from(small) - 64,
        };
        (0..length).fold(sign, |number, _| number << 8 | i64::from(self.byte()))
    }

    fn die(&mut self) -> Die {
        let (lowest, mut shape, mut offset) = (self.number(), Vec::with_capacity(self.0.len().min(64)), 0);
        let (mut top, mut bottom) = (0, 1);
        loop {
            let (count, gap) = match self.byte() {
                LAST => break shape.push((offset, self.number() as u32)),
                LONG => (-self.number() as u32, self.number() as u32),
                FRACTION => {
                    [_, top, bottom] = [(); 3].map(|()| self.number() as u32);
                    continue;
                }
                run => {
                    let gap = if run & 15 == 15 { self.number() as u32 } else { u32::from(run & 15) + 1 };
                    (MOST_IN_A_BYTE + 1 - u32::from(run >> 4), gap)
                }
            };
            shape.push((offset, count));
            offset += gap;
        }
        Die::from_shape(lowest, shape).plus_fraction(top, bottom)
    }
}

#[cfg(test)]
mod tests {
    use itertools::Itertools;
    use rand::seq::IndexedRandom;
    use rand::{RngExt, SeedableRng};
    use rand_chacha::ChaCha8Rng;

    use super::*;

    #[test]
    fn sets_unpack_as_they_were_and_compare_as_they_did() {
        const FACES: [i64; 14] = [-1_000_000_000, -257, -256, -57, -56, 0, 1, 15, 16, 17, 183, 184, 256, 70_000];
        const COUNTS: [u32; 8] = [1, 2, 14, 15, 56, 57, 184, 300];
        let random = &mut ChaCha8Rng::seed_from_u64(1);
        let mut die = || {
            // Few choices at a time, so that many sets start alike.
            let (from, runs) = (random.random_range(0..4) * 3, random.random_range(1..4));
            let run = |_| (*FACES[from..from + 5].choose(random).unwrap(), *COUNTS.choose(random).unwrap());
            let die = Die::from_counts((0..runs).map(run).collect_vec()).unwrap();
            let (top, bottom) = *[(0, 1), (0, 1), (0, 1), (1, 2), (1, 3), (2, 3)].choose(random).unwrap();
            die.plus_fraction(top, bottom)
        };
        let dice = (0..600).map(|_| die()).collect_vec();
        let pairs = dice[..20].iter().cloned().array_combinations::<2>().map(Solution::new);
        let sets = dice.iter().map(|die| Solution::new([die.clone()])).chain(pairs).collect_vec();
        let packed = sets.iter().map(|set| (set, Packed::new(set))).collect_vec();
        for (set, bytes) in &packed {
            assert_eq!(bytes.unpacked(), **set);
            packed.iter().for_each(|other| assert_eq!(bytes.cmp(&other.1), set.cmp(&other.0), "{set}; {}", other.0));
        }
    }
}
