//! Which faces of a die lie opposite each other.

use std::collections::BTreeMap;
use std::fmt;

use itertools::Itertools;

use crate::error::Mispairing;
use crate::model::Die;

/// The pairings of the ordinary cube that have names.
const NAMED: [(&str, [(i64, i64); 3]); 3] =
    [("sevens", [(1, 6), (2, 5), (3, 4)]), ("primes", [(1, 2), (3, 4), (5, 6)]), ("turned", [(1, 3), (2, 4), (5, 6)])];

/// Pairs of opposite faces, ascending, each with its lower number first. It prints as `1-6, 2-5, 3-4`.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Pairing(Vec<(i64, i64)>);

/// Why equal sums are impossible: the lowest and highest faces fix the sum, and some face has no partner for it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Imbalance {
    pub sum: i64,
    /// A number that is on more faces than `sum - face` is.
    pub face: i64,
}

impl Pairing {
    pub(crate) fn new(pairs: impl IntoIterator<Item = (i64, i64)>) -> Self {
        Self(pairs.into_iter().map(|(a, b)| (a.min(b), a.max(b))).sorted().collect())
    }

    /// The lowest face with the highest, and so on inwards, for a die with an even number of sides.
    ///
    /// Uncrossing any other pairing brings two sums closer, so this has the least range and variance of sums.
    pub(crate) fn balanced(die: &Die) -> Self {
        let faces = die.faces().collect_vec();
        Self::new(faces.iter().copied().zip(faces.iter().rev().copied()).take(faces.len() / 2))
    }

    /// As [`Self::balanced`], if all the sums are the same.
    pub(crate) fn equal(die: &Die) -> Result<Self, Imbalance> {
        let sum = die.lowest() + die.highest();
        match die.counts().find(|&(face, count)| count > die.count_of(sum - face)) {
            Some((face, _)) => Err(Imbalance { sum, face }),
            None => Ok(Self::balanced(die)),
        }
    }

    /// The pairs that a name stands for.
    pub(crate) fn named(name: &str) -> Option<Self> {
        NAMED.iter().find(|entry| entry.0 == name).map(|entry| Self::new(entry.1))
    }

    /// These pairs, if they use each face of the die once.
    pub(crate) fn of(die: &Die, pairs: &[(i64, i64)]) -> Result<Self, Mispairing> {
        let mut unused: BTreeMap<i64, u32> = die.counts().collect();
        for face in pairs.iter().flat_map(|&(a, b)| [a, b]) {
            let left = unused.get_mut(&face).ok_or(Mispairing::NoSuchFace(face))?;
            *left = left.checked_sub(1).ok_or(Mispairing::Overused { face, count: die.count_of(face) })?;
        }
        let missed =
            unused.into_iter().flat_map(|(face, count)| std::iter::repeat_n(face, count as usize)).collect_vec();
        if missed.is_empty() { Ok(Self::new(pairs.iter().copied())) } else { Err(Mispairing::Unpaired(missed)) }
    }

    /// Each pair, ascending, with its lower number first.
    pub fn pairs(&self) -> &[(i64, i64)] {
        &self.0
    }

    pub(crate) fn sums(&self) -> impl Iterator<Item = i64> + '_ {
        self.0.iter().map(|(low, high)| low + high)
    }

    /// `sevens`, `primes` or `turned`, for those pairings of the ordinary cube.
    pub fn name(&self) -> Option<&'static str> {
        NAMED.iter().find(|entry| entry.1[..] == self.0).map(|entry| entry.0)
    }

    /// Each number and a number opposite it, ascending, without repeats.
    pub(crate) fn opposites(&self) -> Vec<(i64, i64)> {
        self.0.iter().flat_map(|&(low, high)| [(low, high), (high, low)]).sorted().dedup().collect()
    }

    /// The numbers opposite a number. There can be several if it is on several faces.
    pub fn opposite(&self, face: i64) -> Vec<i64> {
        self.opposites().into_iter().filter(|pair| pair.0 == face).map(|pair| pair.1).collect()
    }
}

impl fmt::Display for Pairing {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let face = |face: i64| if face < 0 { format!("({face})") } else { face.to_string() };
        write!(f, "{}", self.0.iter().map(|&(low, high)| format!("{}-{}", face(low), face(high))).format(", "))
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::faces::Pairings;

    #[test]
    fn no_pairing_has_closer_sums_than_the_balanced_one() {
        let spread = |pairing: &Pairing| {
            let range = pairing.sums().max().unwrap() - pairing.sums().min().unwrap();
            (range, pairing.sums().map(|sum| sum * sum).sum::<i64>())
        };
        for faces in (-2..=5).combinations_with_replacement(6) {
            let die = Die::new(faces).unwrap();
            let best = spread(&Pairing::balanced(&die));
            assert!(Pairings::of(&die).map(|other| spread(&other)).all(|other| best.0 <= other.0 && best.1 <= other.1));
            assert_eq!(Pairing::equal(&die).is_ok(), best.0 == 0, "{die}");
        }
    }
}
