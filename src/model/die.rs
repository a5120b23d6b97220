//! One die: a multiset of faces.

use std::cmp::Ordering;
use std::fmt;
use std::sync::Arc;

use itertools::Itertools;
use num_rational::BigRational;
use serde::ser::SerializeSeq;
use serde::{Serialize, Serializer};

use super::limits;
use crate::error::{IntoError, Result, TableFault};

/// A fair die with a whole number on each face.
///
/// Dice are ordered by sides and then by faces. One prints as its faces, `1,2,2,3`, and serialises as
/// a list of them.
///
/// A pack of cards is a die too. Its cards differ by whole numbers, but may all have the same [fraction](Self::fraction).
#[derive(Clone, PartialEq, Eq, Hash)]
pub struct Die {
    lowest: i64,
    sides: u32,
    /// A numerator and a larger denominator, in lowest terms, or else two zeros.
    fraction: (u16, u16),
    /// Each number's distance above the lowest, and how many faces show it. Slides share this.
    shape: Arc<[(u32, u32)]>,
}

impl Die {
    /// A die with these faces, in any order.
    ///
    /// # Errors
    /// If there are no faces or more than 100,000, or one lies outside ±10⁹.
    pub fn new(faces: impl IntoIterator<Item = i64>) -> Result<Self> {
        let faces = faces.into_iter().take(limits::SIDES as usize + 1);
        Self::from_counts(faces.map(|face| (face, 1)))
    }

    /// A die from pairs of a number and how many faces show it, in any order and with any repeats.
    pub(crate) fn from_counts(counts: impl IntoIterator<Item = (i64, u32)>) -> Result<Self> {
        let counts: Vec<(i64, u32)> = counts.into_iter().filter(|&(_, count)| count > 0).sorted().collect();
        let Some(&(lowest, _)) = counts.first() else {
            return Err(TableFault::NoFaces.error());
        };
        if counts.iter().map(|&(_, count)| u64::from(count)).sum::<u64>() > u64::from(limits::SIDES) {
            return Err(TableFault::TooManySides.error());
        }
        if let Some((face, _)) = counts.iter().find(|(face, _)| !(-limits::NUMBER..=limits::NUMBER).contains(face)) {
            return Err(TableFault::FaceTooLarge(*face).error());
        }
        let shape = counts
            .into_iter()
            .map(|(face, count)| ((face - lowest) as u32, count))
            .coalesce(|a, b| if a.0 == b.0 { Ok((a.0, a.1 + b.1)) } else { Err((a, b)) });
        Ok(Self::from_shape(lowest, shape.collect()))
    }

    /// A die on which `counts[k]` faces show `first + k`. At least one count must be positive.
    pub(crate) fn from_dense(first: i64, counts: &[u32]) -> Self {
        let skipped = counts.iter().take_while(|&&count| count == 0).count();
        // Every entry is written, and kept only if it counts: a branch here would often be mispredicted.
        let (mut shape, mut kept) = (vec![(0, 0); counts.len() - skipped], 0usize);
        for (offset, &count) in counts[skipped..].iter().enumerate() {
            shape[kept] = (offset as u32, count);
            kept = kept.wrapping_add(usize::from(count > 0));
        }
        shape.truncate(kept);
        Self::from_shape(first + skipped as i64, shape)
    }

    /// A die from ascending distances above its lowest face, starting at 0, with positive counts.
    pub(crate) fn from_shape(lowest: i64, shape: Vec<(u32, u32)>) -> Self {
        debug_assert!(shape.first().is_some_and(|run| run.0 == 0) && shape.is_sorted_by(|a, b| a.0 < b.0));
        let sides = shape.iter().fold(0u64, |sides, run| sides.wrapping_add(run.1.into()));
        Self { lowest, sides: u32::try_from(sides).unwrap_or(u32::MAX), fraction: (0, 0), shape: shape.into() }
    }

    /// The ordinary die, numbered from 1 to `sides`.
    pub(crate) fn ordinary(sides: u32) -> Self {
        Self::from_shape(1, (0..sides).map(|offset| (offset, 1)).collect())
    }

    /// How many faces the die has.
    pub fn sides(&self) -> u32 {
        self.sides
    }

    /// What every card of a pack has above a whole number, if anything: `(1, 2)` for cards such as 7/2 and −1/2.
    pub fn fraction(&self) -> Option<(u32, u32)> {
        (self.fraction.0 > 0).then(|| (self.fraction.0.into(), self.fraction.1.into()))
    }

    /// The pack with a fraction below 1 added to the whole part of each card. The denominator is at most the limit on dice.
    pub(crate) fn plus_fraction(self, top: u32, bottom: u32) -> Self {
        let lowest_terms = |shared: u32| ((top / shared) as u16, (bottom / shared) as u16);
        let fraction = if top == 0 { (0, 0) } else { lowest_terms(num_integer::gcd(top, bottom)) };
        Self { fraction, ..self }
    }

    /// The number on a face that has this whole part, as it is typed.
    pub(crate) fn label(&self, face: i64) -> String {
        match self.fraction() {
            Some((top, bottom)) => format!("{}/{bottom}", face * i64::from(bottom) + i64::from(top)),
            None => face.to_string(),
        }
    }

    /// The same as a number.
    pub(crate) fn value_of(&self, face: i64) -> BigRational {
        let (top, bottom) = self.fraction().unwrap_or((0, 1));
        BigRational::new_raw((face * i64::from(bottom) + i64::from(top)).into(), bottom.into())
    }

    /// The faces, ascending, with repeats. Cards that are not whole are rounded down.
    pub fn faces(&self) -> impl Iterator<Item = i64> + '_ {
        self.counts().flat_map(|(face, count)| std::iter::repeat_n(face, count as usize))
    }

    /// Each number on the die, ascending, and how many faces show it.
    pub(crate) fn counts(&self) -> impl DoubleEndedIterator<Item = (i64, u32)> + ExactSizeIterator + Clone + '_ {
        self.shape.iter().map(|&(offset, count)| (self.lowest + i64::from(offset), count))
    }

    /// How many faces show each number from the lowest to the highest, zeros included: the die as a polynomial.
    pub(crate) fn dense_counts(&self) -> impl Iterator<Item = u32> + '_ {
        (self.lowest..=self.highest()).map(|face| self.count_of(face))
    }

    /// As [`Self::counts`], measured from the lowest face. Slides of a die have the same shape.
    pub(crate) fn shape(&self) -> &[(u32, u32)] {
        &self.shape
    }

    pub(crate) fn count_of(&self, face: i64) -> u32 {
        let Ok(offset) = u32::try_from(face - self.lowest) else { return 0 };
        self.shape.binary_search_by_key(&offset, |run| run.0).map_or(0, |index| self.shape[index].1)
    }

    pub(crate) fn lowest(&self) -> i64 {
        self.lowest
    }

    pub(crate) fn highest(&self) -> i64 {
        self.lowest + self.width() as i64
    }

    /// The highest face less the lowest.
    pub(crate) fn width(&self) -> usize {
        self.shape.last().map_or(0, |run| run.0 as usize)
    }

    /// The die slid so that its lowest face is `lowest`.
    pub(crate) fn starting_at(&self, lowest: i64) -> Self {
        Self { lowest, ..self.clone() }
    }

    pub(crate) fn has_repeats(&self) -> bool {
        self.shape.len() < self.sides as usize
    }

    pub(crate) fn is_ordinary(&self) -> bool {
        self.lowest == 1 && self.fraction().is_none() && !self.has_repeats() && self.width() + 1 == self.shape.len()
    }

    /// The faces as text. Past twenty sides, runs are written `1..60` and repeats `4:3`, as in `d{...}`.
    pub(crate) fn compact(&self) -> String {
        if self.sides() <= 20 || self.fraction().is_some() {
            return self.to_string();
        }
        let runs = self.counts().map(|(face, count)| (face, face, count));
        runs.coalesce(|a, b| if a.2 == 1 && b.2 == 1 && a.1 + 1 == b.0 { Ok((a.0, b.1, 1)) } else { Err((a, b)) })
            .map(|(first, last, count)| match (last - first, count) {
                (0, 1) => first.to_string(),
                (0, _) => format!("{first}:{count}"),
                (1, _) => format!("{first},{last}"),
                _ => format!("{first}..{last}"),
            })
            .join(",")
    }

    /// Compares the lists of faces as a dictionary would, whatever their lengths.
    pub(crate) fn cmp_faces(&self, other: &Self) -> Ordering {
        if self.fraction != other.fraction {
            return self.value_of(self.lowest).cmp(&other.value_of(other.lowest));
        }
        let (mut mine, mut theirs) = (self.counts(), other.counts());
        loop {
            match (mine.next(), theirs.next()) {
                (Some(a), Some(b)) if a == b => {}
                (Some(a), Some(b)) if a.0 != b.0 => return a.0.cmp(&b.0),
                // The shorter run ends its list, and comes first, or goes on to a higher face.
                (Some(a), Some(b)) if a.1 < b.1 => {
                    return if mine.len() == 0 { Ordering::Less } else { Ordering::Greater };
                }
                (Some(_), Some(_)) => return if theirs.len() == 0 { Ordering::Greater } else { Ordering::Less },
                (a, b) => return a.is_some().cmp(&b.is_some()),
            }
        }
    }
}

impl Ord for Die {
    fn cmp(&self, other: &Self) -> Ordering {
        self.sides.cmp(&other.sides).then_with(|| self.cmp_faces(other))
    }
}

impl PartialOrd for Die {
    fn partial_cmp(&self, other: &Self) -> Option<Ordering> {
        Some(self.cmp(other))
    }
}

impl fmt::Display for Die {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.fraction() {
            Some(_) => write!(f, "{}", self.faces().map(|face| self.label(face)).format(",")),
            None => write!(f, "{}", self.faces().format(",")),
        }
    }
}

impl fmt::Debug for Die {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "d{{{self}}}")
    }
}

impl Serialize for Die {
    fn serialize<S: Serializer>(&self, serializer: S) -> std::result::Result<S::Ok, S::Error> {
        match self.fraction() {
            Some(_) => serializer.collect_seq(self.faces().map(|face| self.label(face))),
            None => {
                let mut list = serializer.serialize_seq(Some(self.sides as usize))?;
                for (face, count) in self.counts() {
                    (0..count).try_for_each(|_| list.serialize_element(&face))?;
                }
                list.end()
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn dice_compare_as_their_lists_of_faces() {
        let lists: Vec<Vec<i64>> = (1..=4).flat_map(|sides| (0..3).combinations_with_replacement(sides)).collect();
        for (a, b) in lists.iter().cartesian_product(&lists) {
            let (first, second) = (Die::new(a.clone()).unwrap(), Die::new(b.clone()).unwrap());
            assert_eq!(first.cmp_faces(&second), a.cmp(b), "{a:?} and {b:?}");
        }
    }
}
