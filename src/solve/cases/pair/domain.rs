//! What is known of one die of a pair: a range for its count of faces at each offset.
//!
//! The loops run over all `N` lanes, whatever the die's width, so that they compile to vector
//! instructions. No count or product of counts exceeds the product of the sides, which fits in 15 bits.

use std::array;

/// A value for each offset on a die.
pub(super) type Lanes<const N: usize> = [i16; N];

/// A value for each total, from the lowest.
pub(super) type PerTotal<T, const N: usize> = [[T; N]; 2];

#[derive(Clone, Copy)]
pub(super) struct Domain<const N: usize> {
    pub least: Lanes<N>,
    pub most: Lanes<N>,
}

impl<const N: usize> Domain<N> {
    /// A die with faces at both ends of this width, and no number on more than `most` faces.
    pub(super) fn new(width: usize, most: i16) -> Self {
        Self {
            least: array::from_fn(|offset| i16::from(offset == 0 || offset == width)),
            most: array::from_fn(|offset| if offset <= width { most } else { 0 }),
        }
    }

    pub(super) fn fix(&mut self, offset: usize, count: i16) {
        (self.least[offset], self.most[offset]) = (count, count);
    }

    /// Narrows each count by what the others leave of the sides. Fails if no counts are left.
    pub(super) fn add_up_to(&mut self, sides: i16) -> Option<()> {
        let sum = |counts: &Lanes<N>| counts.iter().fold(0i16, |sum, &count| sum.saturating_add(count));
        let (to_add, to_drop) = (sides - sum(&self.least), sum(&self.most) - sides);
        let mut holds = to_add >= 0 && to_drop >= 0;
        for (least, most) in self.least.iter_mut().zip(&mut self.most) {
            holds &= *least <= *most;
            (*least, *most) = ((*least).max(most.saturating_sub(to_drop)), (*most).min(least.saturating_add(to_add)));
        }
        holds.then_some(())
    }

    /// Whether some slide of the die could show these faces.
    pub(super) fn could_show(&self, shape: &[(u32, u32)], sides: i16) -> bool {
        let spare = i64::from(sides) - self.least.iter().map(|&count| i64::from(count)).sum::<i64>();
        let faces_to_add = |shift: usize| -> Option<i64> {
            let each = shape.iter().map(|&(offset, count)| {
                let (at, count) = (shift + offset as usize, i64::from(count));
                (count <= i64::from(*self.most.get(at)?)).then(|| (count - i64::from(self.least[at])).max(0))
            });
            each.sum()
        };
        (0..N).filter_map(faces_to_add).any(|faces| faces <= spare)
    }
}

/// The ways of each total, or `i16::MAX` where they are at least that.
pub(super) fn multiply<const N: usize>(first: &Lanes<N>, second: &[i16]) -> PerTotal<i16, N> {
    let mut ways = [[0i16; N]; 2];
    for (offset, &count) in second.iter().enumerate().filter(|&(_, &count)| count > 0) {
        for (ways, other) in ways.as_flattened_mut()[offset..offset + N].iter_mut().zip(first) {
            *ways = ways.saturating_add(other.wrapping_mul(count));
        }
    }
    ways
}

/// For each offset, how many faces there would use up the `play` of some total, beside these counts.
/// Division is by a reciprocal that is rounded up, so the answer is never too small.
pub(super) fn faces_within<const N: usize>(play: &PerTotal<i16, N>, counts: &[i16]) -> Lanes<N> {
    let mut faces = [i16::MAX; N];
    for (offset, &count) in counts.iter().enumerate().filter(|&(_, &count)| count > 0) {
        let reciprocal = RECIPROCALS.get(count as usize).copied().unwrap_or(RECIPROCALS[RECIPROCALS.len() - 1]);
        for (faces, &play) in faces.iter_mut().zip(&play.as_flattened()[offset..offset + N]) {
            *faces = (*faces).min((u32::from((play as u16) << 1).wrapping_mul(reciprocal.into()) >> 16) as i16);
        }
    }
    faces
}

/// 2¹⁵ over each index, rounded up.
const RECIPROCALS: [u16; 256] = {
    let mut reciprocals = [0; 256];
    let mut index = 1;
    while index < reciprocals.len() {
        reciprocals[index] = (1u16 << 15).div_ceil(index as u16);
        index += 1;
    }
    reciprocals
};
