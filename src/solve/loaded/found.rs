//! The loadings that a search found.

use std::cmp::Ordering;
use std::sync::Arc;

use itertools::Itertools;

use super::signs::Shape;
use crate::model::loaded::Impossible;
use crate::model::{Extent, Fraction, Status};
use crate::order::order_by;

/// A die whose faces have real weights that add up to 1.
#[derive(Clone, Debug)]
pub struct LoadedDie {
    pub(crate) shape: Arc<Shape>,
    /// The lowest face that has weight.
    pub(crate) start: i64,
}

impl LoadedDie {
    /// Each face that has weight, ascending, with its weight rounded. That it is not 0 is exact.
    pub fn weights(&self) -> impl Iterator<Item = (i64, f64)> + '_ {
        self.shape.weights.iter().map(|&(offset, weight)| (self.start + offset as i64, weight))
    }

    /// The same, exactly, if the weights are known to be fractions.
    pub fn exact_weights(&self) -> Option<Vec<(i64, Fraction)>> {
        let counts = self.shape.exact.as_ref()?;
        let sum = counts.at_one();
        let exact = |&(offset, _): &(usize, f64)| {
            (self.start + offset as i64, Fraction::new(counts.coefficients()[offset].magnitude(), sum.magnitude()))
        };
        Some(self.shape.weights.iter().map(exact).collect())
    }

    fn compare(&self, other: &Self) -> Ordering {
        self.weights().partial_cmp(other.weights()).unwrap_or(Ordering::Equal)
    }
}

/// The solutions that are slides of each other.
#[derive(Clone, Debug)]
pub(crate) struct LoadedFamily {
    pub shapes: Vec<Arc<Shape>>,
    /// For each member that was kept, the lowest face of each die.
    pub members: Vec<Vec<i64>>,
    pub count: u64,
}

impl LoadedFamily {
    pub(crate) fn member(&self, starts: &[i64]) -> Vec<LoadedDie> {
        self.shapes.iter().cloned().zip(starts).map(|(shape, &start)| LoadedDie { shape, start }).collect()
    }
}

/// What a search found.
#[derive(Clone, Debug)]
pub(crate) struct Found {
    /// Those with a member that was kept.
    pub families: Vec<LoadedFamily>,
    pub count: u64,
    pub extent: Extent,
    /// Whether the sign of some weight could not be settled.
    pub undecided: bool,
    pub impossible: Option<Impossible>,
}

impl Found {
    pub(super) fn empty() -> Self {
        Self { families: Vec::new(), count: 0, extent: Extent::Complete, undecided: false, impossible: None }
    }

    /// The solutions that were kept. Dice and solutions are in lexicographic order of their faces and weights.
    pub(crate) fn solutions(&self) -> Vec<Vec<LoadedDie>> {
        let members = self.families.iter().flat_map(|family| family.members.iter().map(|starts| family.member(starts)));
        let mut solutions = members.update(|dice| order_by(dice, &LoadedDie::compare)).collect_vec();
        order_by(&mut solutions, &|a, b| {
            a.iter().zip(b).fold(Ordering::Equal, |order, (a, b)| order.then_with(|| a.compare(b)))
        });
        solutions
    }

    pub(crate) fn status(&self) -> Status {
        match (self.extent, self.count) {
            (Extent::Unfinished, _) => Status::Unfinished,
            (Extent::Complete, 0) => Status::None,
            (Extent::Complete, 1) => Status::Unique,
            _ => Status::Several,
        }
    }
}
