//! Seeded draws that are the same on every platform.
//!
//! Only 64-bit words come from ChaCha, and only this file turns them into choices, so neither the width
//! of `usize` nor a new release of `rand` can change a class set.

use rand_chacha::ChaCha8Rng;
use rand_chacha::rand_core::{Rng, SeedableRng};

pub(super) struct Random(ChaCha8Rng);

impl Random {
    /// Each stream of a seed is independent of the others.
    pub(super) fn new(seed: u64, stream: u64) -> Self {
        let mut key = [0; 32];
        key[..8].copy_from_slice(&seed.to_le_bytes());
        key[8..16].copy_from_slice(&stream.to_le_bytes());
        Self(ChaCha8Rng::from_seed(key))
    }

    /// A stream that depends on a text, by its FNV-1a hash.
    pub(super) fn for_text(seed: u64, text: &str) -> Self {
        let mix = |hash: u64, byte: u8| (hash ^ u64::from(byte)).wrapping_mul(0x100_0000_01b3);
        Self::new(seed, text.bytes().fold(0xcbf2_9ce4_8422_2325, mix))
    }

    pub(super) fn word(&mut self) -> u64 {
        self.0.next_u64()
    }

    /// A number from `low` to `high`, both included. The bias is below one part in 2⁴⁰.
    pub(super) fn between(&mut self, low: usize, high: usize) -> usize {
        low + (self.word() % (high - low + 1) as u64) as usize
    }

    pub(super) fn flip(&mut self) -> bool {
        self.word() & 1 == 1
    }

    pub(super) fn pick<'a, T>(&mut self, items: &'a [T]) -> Option<&'a T> {
        items.get(self.between(0, items.len().checked_sub(1)?))
    }

    pub(super) fn shuffle<T>(&mut self, items: &mut [T]) {
        for last in (1..items.len()).rev() {
            items.swap(last, self.between(0, last));
        }
    }

    /// `count` different numbers below `bound`, ascending, or all of them if there are fewer.
    pub(super) fn subset(&mut self, count: usize, bound: usize) -> Vec<usize> {
        let mut numbers: Vec<usize> = (0..bound).collect();
        self.shuffle(&mut numbers);
        numbers.truncate(count);
        numbers.sort_unstable();
        numbers
    }

    /// `count` numbers below `bound`, ascending, with each multiset as likely as any other.
    pub(super) fn multiset(&mut self, count: usize, bound: usize) -> Vec<usize> {
        let stars = self.subset(count, (bound + count).saturating_sub(1));
        stars.into_iter().enumerate().map(|(before, star)| star - before).collect()
    }
}
