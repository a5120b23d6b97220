//! Values to suggest for a rule that is missing or too narrow. Each goes with the other rules.

use itertools::Itertools;
use num_integer::Roots;

use super::list::Rules;
use super::values::FaceRange;
use crate::model::{Combine, Die, Table, limits};

const CUBE: u32 = 6;
const MOST_SUGGESTED: u32 = 1_000;

impl Rules {
    /// Sides that suit a table of counts, as typed: `8`, or `2,6` beside a known coin.
    pub(crate) fn example_sides(&self, table: &Table) -> String {
        let (sum, ways) = (table.all_ways(), |each| self.throw().ways(&self.sides_with(each)));
        let fewest = self.draw.map_or(1, |drawn| drawn + 1);
        let first = |is_enough: &dyn Fn(u32) -> bool| (fewest..=MOST_SUGGESTED).find(|&each| is_enough(each));
        let each = match sum.exact() {
            Some(sum) => first(&|each| ways(each) + ways(each + 1) >= sum * 2u8),
            None => first(&|each| each >= self.sides_for_totals(table) && ways(each) >= sum.min),
        };
        self.typed_sides(each.unwrap_or_else(|| self.sides_for_totals(table)))
    }

    /// The same for proportions, of which only the totals tell anything.
    pub(crate) fn example_sides_for_shares(&self, table: &Table) -> String {
        self.typed_sides(self.sides_for_totals(table))
    }

    fn typed_sides(&self, each: u32) -> String {
        let sides = self.sides_with(each);
        sides.iter().all_equal_value().map_or_else(|_| sides.iter().join(","), u32::to_string)
    }

    /// The sides with which ordinary dice would span all the rows of a table.
    fn sides_for_totals(&self, table: &Table) -> u32 {
        let ends = table.rows().first().zip(table.rows().last()).filter(|_| !table.is_open() && !self.is_pack());
        let Some((&(lowest, _), &(highest, _))) = ends else { return self.usual_sides() };
        let open = (self.dice() - self.stated_sides().count()).max(1) as u64;
        let stated: u64 = self.stated_sides().map(|sides| u64::from(sides) - 1).sum();
        // The lowest totals are often left out, where dice that start at 1 cannot make them.
        let from = if (0..=2).contains(&(lowest - self.dice() as i64)) { self.dice() as i64 } else { lowest };
        let sides = match self.combine {
            Combine::Sum => highest.abs_diff(from).saturating_sub(stated).div_ceil(open) + 1,
            Combine::Difference => highest.unsigned_abs() + 1,
            Combine::Product => highest.unsigned_abs().nth_root(self.dice() as u32),
            Combine::Max | Combine::Min => highest.unsigned_abs(),
        };
        u32::try_from(sides).ok().filter(|sides| (2..=MOST_SUGGESTED).contains(sides)).unwrap_or(CUBE)
    }

    /// The usual faces, stretched to reach the known dice and the table's totals. A bound that was given stays.
    pub(crate) fn example_faces(&self, table: &Table) -> FaceRange {
        let ((lowest, highest), dice) = (table.extremes(), self.dice() as i64);
        let dice = self.draw.map_or(dice, i64::from);
        let needed = match self.combine {
            _ if table.is_blank() => [1, 1, 1],
            Combine::Sum => [1, lowest.div_euclid(dice), (highest + dice - 1).div_euclid(dice)],
            Combine::Difference => [1, 1, self.faces.min.unwrap_or(1) + highest],
            Combine::Product => [1, lowest.min(1), highest.max(0).isqrt()],
            Combine::Max | Combine::Min => [1, lowest, highest],
        };
        let known = self.known_faces().flat_map(|die| [die.lowest(), die.highest()]);
        let usual = self.sides_with(self.usual_sides()).into_iter().map(i64::from);
        let faces = known.chain(usual).chain(needed).chain(self.faces.min).chain(self.faces.max).collect_vec();
        let typable = |face: &i64| *face.clamp(&-limits::NUMBER, &limits::NUMBER);
        let (min, max) = (faces.iter().min().map(typable), faces.iter().max().map(typable));
        FaceRange { min: self.faces.min.or(min), max: self.faces.max.or(max) }
    }

    /// The rule on faces, with each bound moved just far enough to let in the known dice.
    pub(crate) fn faces_widened_to_known(&self) -> FaceRange {
        let min = self.faces.min.map(|min| self.known_faces().map(Die::lowest).fold(min, i64::min));
        let max = self.faces.max.map(|max| self.known_faces().map(Die::highest).fold(max, i64::max));
        FaceRange { min, max }
    }

    fn usual_sides(&self) -> u32 {
        CUBE.max(self.draw.map_or(0, |drawn| drawn + 1))
    }

    /// The sides of every die, with as near to so many as the rules allow on each that is open.
    fn sides_with(&self, each: u32) -> Vec<u32> {
        let usual = self.stated_sides().next().filter(|_| self.identical).unwrap_or(each);
        self.sides
            .iter()
            .map(|sides| sides.exactly().unwrap_or(usual.clamp(sides.bounds().0, sides.bounds().1.unwrap_or(u32::MAX))))
            .collect()
    }
}
