//! Splitting the cyclotomic factors between one die and the rest, from the lowest totals upwards.
//!
//! Choosing the power of 1 − x^d fixes both sides' coefficients below the next order, and one that is
//! negative, or too many faces, ends the branch.

use super::orders::Orders;
use super::series::Series;
use crate::budget::{Meter, Stop};
use crate::model::Die;

/// One side of a split: a die, or the product of all the later ones.
pub(super) struct Side {
    series: Series,
    /// The degree before any cyclotomic factor.
    base_degree: usize,
    max_degree: usize,
    sides: u32,
    max_count: u32,
}

impl Side {
    pub(super) fn new(base: Vec<u32>, max_degree: usize, sides: u32, max_count: u32) -> Self {
        Self { base_degree: base.len() - 1, series: Series::new(base), max_degree, sides, max_count }
    }

    /// The faces below x^`end`, given the `faces` below x^`start`, unless no die begins like this.
    fn faces_below(&mut self, start: usize, end: usize, faces: u32) -> Option<u32> {
        let end = end.min(self.max_degree + 1);
        if start >= end {
            return Some(faces);
        }
        let counts = &self.series.prefix(end)[start..];
        let sum = u64::from(faces) + sum_of(counts)?;
        let capped = self.max_count >= self.sides || counts.iter().all(|&count| count <= self.max_count);
        u32::try_from(sum).ok().filter(|&sum| sum <= self.sides && capped)
    }

    /// The constant term, and the coefficient of x^`power`.
    fn ends(&mut self, power: usize) -> (u32, u32) {
        let prefix = self.series.prefix(power + 1);
        (prefix[0], prefix[power])
    }

    /// The counts of the whole polynomial, if they are those of a die with these sides.
    fn counts(&mut self, cyclotomic_degree: i64) -> Option<Vec<u32>> {
        let length = self.base_degree + cyclotomic_degree as usize + 1;
        // Cyclotomic factors read the same from both ends, so half of their product gives it all.
        let computed = if self.base_degree == 0 { length.div_ceil(2) } else { length };
        let mut counts = Vec::with_capacity(length);
        counts.extend_from_slice(self.series.prefix(computed));
        counts.extend(self.series.prefix(computed)[..length - computed].iter().rev());
        self.series.work += length;
        (sum_of(&counts)? == u64::from(self.sides)).then_some(counts)
    }

    /// The die with these powers of each 1 − x^d, if that is a die with these sides.
    pub(super) fn into_die(mut self, orders: &Orders, powers: &[i64]) -> Option<Die> {
        orders.orders.iter().zip(powers).for_each(|(&d, &power)| self.series.change_power(d, 0, power));
        self.counts(orders.degree(powers)).map(|counts| Die::from_dense(0, &counts))
    }
}

/// Nothing if one of them is negative.
fn sum_of(counts: &[u32]) -> Option<u64> {
    let (bits, sum) = counts.iter().fold((0, 0u32), |(bits, sum), &count| (bits | count, sum.wrapping_add(count)));
    match (u64::from(bits) * counts.len() as u64) >> u32::BITS {
        0 => Some(sum.into()),
        _ => (bits >> 31 == 0).then(|| counts.iter().map(|&count| u64::from(count)).sum()),
    }
}

/// Keeps dice with equal sides in descending order of their choices, so that each set is met once.
#[derive(Clone, Copy)]
pub(super) struct TwinOrder<'a> {
    /// The previous die's powers, while this die's choices have matched its.
    pub previous: Option<&'a [i64]>,
    /// How many equal dice are left, this one included, while its choices have matched their average.
    /// The greatest of them is never below the average.
    pub equals: Option<i64>,
}

/// A finished split.
pub(super) struct Parts<'a> {
    pub die: Die,
    /// The die's copies of each cyclotomic factor, and its power of each 1 − x^d.
    pub copies: &'a [i64],
    pub powers: &'a [i64],
    /// The rest, if it is one die.
    pub last: Option<Die>,
}

/// What a split reports to.
pub(super) trait Watcher {
    /// Whether to search the branch that has just reached this level.
    fn enters(&mut self, level: usize) -> Result<bool, Stop>;
    fn found(&mut self, parts: Parts, meter: &mut Meter) -> Result<(), Stop>;
}

pub(super) struct Split<'a> {
    orders: &'a Orders,
    /// For each level and each of its terms, the range that the form must be in after that level.
    windows: Vec<Vec<(i64, i64)>>,
    /// The powers of the two sides together.
    whole: Vec<i64>,
    powers: Vec<i64>,
    forms: Vec<i64>,
    die: Side,
    /// `None` where the rest has so many faces that residues tell nothing.
    rest: Option<Side>,
    rest_is_a_die: bool,
}

impl<'a> Split<'a> {
    /// A split of `copies` of each factor, in which the die takes these powers of the primes as its value
    /// at 1, and a degree in this range.
    pub(super) fn new(
        orders: &'a Orders,
        copies: &[i64],
        prime_powers: &[i64],
        degrees: (i64, i64),
        (die, rest): (Side, Option<Side>),
        rest_is_a_die: bool,
    ) -> Self {
        let by_copies = copies.iter().map(|&most| (0, most));
        let targets: Vec<(i64, i64)> =
            by_copies.chain(prime_powers.iter().map(|&power| (power, power))).chain([degrees]).collect();
        let window = |term: &super::orders::FormTerm| {
            let ((low, high), (least, most)) = (targets[term.form], term.rest(copies));
            (low - most, high - least)
        };
        Self {
            orders,
            windows: orders.terms.iter().map(|terms| terms.iter().map(window).collect()).collect(),
            whole: orders.powers(copies),
            powers: vec![0; copies.len()],
            forms: vec![0; targets.len()],
            die,
            rest,
            rest_is_a_die,
        }
    }

    pub(super) fn run(&mut self, ties: TwinOrder, watcher: &mut dyn Watcher, meter: &mut Meter) -> Result<(), Stop> {
        meter.spend(1000 + 30 * self.powers.len().pow(2))?;
        match self.faces_below(0, 1, (0, 0)) {
            Some(faces) => self.descend(0, faces, ties, watcher, meter),
            None => Ok(()),
        }
    }

    /// Tries each power at this level. `faces` counts each side's faces below this level's order.
    fn descend(
        &mut self,
        level: usize,
        faces: (u32, u32),
        ties: TwinOrder,
        watcher: &mut dyn Watcher,
        meter: &mut Meter,
    ) -> Result<(), Stop> {
        let work = std::mem::take(&mut self.die.series.work);
        meter.spend(60 + work + self.rest.as_mut().map_or(0, |rest| std::mem::take(&mut rest.series.work)))?;
        if !watcher.enters(level)? {
            return Ok(());
        }
        let Some(&order) = self.orders.orders.get(level) else {
            meter.end_case();
            return self.finish(watcher, meter);
        };
        let (least, most) = self.range(level, ties);
        if least > most {
            meter.end_case();
            return Ok(());
        }
        let next_order = self.orders.orders.get(level + 1).copied().unwrap_or(order);
        let whole = self.whole[level];
        // The factor (1 − x^d)^c takes c times the constant term from the coefficient of x^d.
        let probe = |side: &mut Side, faces: u32| (side.ends(order), side.max_count.min(side.sides - faces));
        let fits = |((constant, count), most): ((u32, u32), u32), power: i64| {
            count.wrapping_sub(constant.wrapping_mul(power as u32)) <= most
        };
        let probes = (least < most)
            .then(|| (probe(&mut self.die, faces.0), self.rest.as_mut().map(|rest| probe(rest, faces.1))));

        let mut applied = (0, 0);
        for power in least..=most {
            if probes
                .is_some_and(|(die, rest)| !fits(die, power) || rest.is_some_and(|rest| !fits(rest, whole - power)))
            {
                meter.end_case();
                continue;
            }
            self.apply(level, applied, (power, whole - power));
            applied = (power, whole - power);
            if let Some(faces) = self.faces_below(order, next_order, faces) {
                self.set_power(level, power);
                let previous = ties.previous.filter(|previous| previous[level] == power);
                let equals = ties.equals.filter(|equals| equals * power == whole);
                self.descend(level + 1, faces, TwinOrder { previous, equals }, watcher, meter)?;
            } else {
                meter.end_case();
            }
        }
        self.apply(level, applied, (0, 0));
        self.set_power(level, 0);
        Ok(())
    }

    /// The powers at this level that keep every form within reach of its target.
    fn range(&self, level: usize, ties: TwinOrder) -> (i64, i64) {
        let mut least = ties.equals.map_or(i64::MIN, |equals| -(-self.whole[level]).div_euclid(equals));
        let mut most = ties.previous.map_or(i64::MAX, |previous| previous[level]);
        for (term, &(low, high)) in self.orders.terms[level].iter().zip(&self.windows[level]) {
            let (low, high) = (low - self.forms[term.form], high - self.forms[term.form]);
            let (low, high) = if term.weight == 1 {
                (low, high)
            } else {
                (-(-low).div_euclid(term.weight), high.div_euclid(term.weight))
            };
            (least, most) = (least.max(low), most.min(high));
        }
        (least, most)
    }

    /// Changes the two sides' powers at this level.
    fn apply(&mut self, level: usize, from: (i64, i64), to: (i64, i64)) {
        let order = self.orders.orders[level];
        self.die.series.change_power(order, from.0, to.0);
        if let Some(rest) = &mut self.rest {
            rest.series.change_power(order, from.1, to.1);
        }
    }

    /// Brings the forms up to the die's power at this level.
    fn set_power(&mut self, level: usize, power: i64) {
        let change = power - std::mem::replace(&mut self.powers[level], power);
        if change != 0 {
            self.orders.terms[level].iter().for_each(|term| self.forms[term.form] += term.weight * change);
        }
    }

    fn faces_below(&mut self, start: usize, end: usize, faces: (u32, u32)) -> Option<(u32, u32)> {
        let die = self.die.faces_below(start, end, faces.0)?;
        Some((die, self.rest.as_mut().map_or(Some(0), |rest| rest.faces_below(start, end, faces.1))?))
    }

    fn finish(&mut self, watcher: &mut dyn Watcher, meter: &mut Meter) -> Result<(), Stop> {
        let degree = self.forms[self.orders.degree_form()];
        let Some(die) = self.die.counts(degree) else { return Ok(()) };
        let last = match self.rest.as_mut().map(|rest| rest.counts(self.orders.degree(&self.whole) - degree)) {
            Some(None) => return Ok(()),
            counts => counts.flatten().filter(|_| self.rest_is_a_die).map(|counts| Die::from_dense(0, &counts)),
        };
        let copies = &self.forms[..self.powers.len()];
        watcher.found(Parts { die: Die::from_dense(0, &die), copies, powers: &self.powers, last }, meter)
    }
}
