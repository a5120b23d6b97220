//! Every distinct pairing of a die's faces.

use std::collections::BTreeMap;
use std::iter::repeat_n;

use itertools::Itertools;

use super::Pairing;
use crate::model::Die;

/// The pairings in lexicographic order. Faces that show the same number are not told apart.
pub(crate) struct Pairings {
    next: Option<Vec<(i64, i64)>>,
}

/// Faces that are in no pair yet: each number, and how many show it.
type Unpaired = BTreeMap<i64, usize>;

impl Pairings {
    /// The die has an even number of sides.
    pub(crate) fn of(die: &Die) -> Self {
        Self { next: Some(die.faces().tuples().collect()) }
    }
}

impl Iterator for Pairings {
    type Item = Pairing;

    fn next(&mut self) -> Option<Pairing> {
        let current = self.next.take()?;
        self.next = successor(&current);
        Some(Pairing::new(current))
    }
}

/// Undoes pairs from the end until one can take a higher partner, then pairs the rest in the first way.
fn successor(pairs: &[(i64, i64)]) -> Option<Vec<(i64, i64)>> {
    let mut pool = Unpaired::new();
    for (index, &(low, high)) in pairs.iter().enumerate().rev() {
        *pool.entry(low).or_default() += 1;
        *pool.entry(high).or_default() += 1;
        // The pairs ascend, so every `low` that is left needs a partner above `high` too.
        let needed = pool[&low];
        if pool.range(high + 1..).take(needed).map(|(_, count)| count).sum::<usize>() >= needed {
            let others = pool.range(low + 1..).flat_map(|(&face, &count)| repeat_n(face, count));
            let mut others = others.collect_vec();
            let start = others.partition_point(|&face| face <= high);
            let mut next = pairs[..index].to_vec();
            next.extend(others.drain(start..start + needed).map(|partner| (low, partner)));
            next.extend(others.into_iter().tuples::<(_, _)>());
            return Some(next);
        }
    }
    None
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_pairings_are_those_of_every_order_of_the_faces() {
        for faces in (1..=5).combinations_with_replacement(6) {
            let pairs = |order: Vec<i64>| Pairing::new(order.into_iter().tuples()).pairs().to_vec();
            let expected = faces.iter().copied().permutations(6).map(pairs).sorted().dedup().collect_vec();
            let listed = Pairings::of(&Die::new(faces).unwrap()).map(|pairing| pairing.pairs().to_vec());
            assert_eq!(listed.collect_vec(), expected);
        }
    }

    #[test]
    fn different_numbers_pair_in_a_double_factorial_of_ways() {
        let counts = [2, 4, 6, 8, 12].map(|sides| Pairings::of(&Die::ordinary(sides)).count());
        assert_eq!(counts, [1, 3, 15, 105, 10_395]);
    }
}
