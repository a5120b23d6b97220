//! Stable sorts that share one copy of the algorithm.
//!
//! The standard ones are compiled again for each type and each closure, which slows the build. They run faster, so
//! inner loops and long lists keep them.

use std::cmp::Ordering;
use std::vec::IntoIter;

pub(crate) trait Ordered: Iterator + Sized {
    fn ordered(self) -> IntoIter<Self::Item>
    where
        Self::Item: Ord,
    {
        self.ordered_by(Ord::cmp)
    }

    fn ordered_by_key<K: Ord>(self, key: impl Fn(&Self::Item) -> K) -> IntoIter<Self::Item> {
        self.ordered_by(|a, b| key(a).cmp(&key(b)))
    }

    fn ordered_by(self, compare: impl Fn(&Self::Item, &Self::Item) -> Ordering) -> IntoIter<Self::Item> {
        let mut items: Vec<_> = self.collect();
        order_by(&mut items, &compare);
        items.into_iter()
    }
}

impl<I: Iterator> Ordered for I {}

pub(crate) fn order_by_key<T, K: Ord>(items: &mut [T], key: impl Fn(&T) -> K) {
    order_by(items, &|a, b| key(a).cmp(&key(b)));
}

#[inline(never)]
pub(crate) fn order_by<T>(items: &mut [T], compare: &dyn Fn(&T, &T) -> Ordering) {
    for (a, b) in swaps(items.len(), &|a, b| compare(&items[a], &items[b])) {
        items.swap(a, b);
    }
}

/// The swaps that sort a list, found by following each cycle of its sorted places.
#[inline(never)]
fn swaps(length: usize, compare: &dyn Fn(usize, usize) -> Ordering) -> Vec<(usize, usize)> {
    let (mut sources, mut swaps) = (Vec::from_iter(0..length), Vec::new());
    sources.sort_by(|&a, &b| compare(a, b));
    for start in 0..length {
        let mut place = start;
        loop {
            let source = std::mem::replace(&mut sources[place], place);
            if source == start {
                break;
            }
            swaps.push((place, source));
            place = source;
        }
    }
    swaps
}

#[cfg(test)]
mod tests {
    use itertools::Itertools;

    use super::*;

    #[test]
    fn every_short_list_is_sorted_as_the_standard_stable_sort_does() {
        for keys in (1..=6).flat_map(|length| itertools::repeat_n(0..4, length).multi_cartesian_product()) {
            let items = keys.iter().zip(0..);
            assert!(items.clone().ordered_by_key(|item| item.0).eq(items.sorted_by_key(|item| item.0)), "{keys:?}");
        }
    }
}
