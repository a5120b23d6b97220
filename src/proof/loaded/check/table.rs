//! The question, read afresh from the puzzle.

use itertools::Itertools;
use num_bigint::BigInt;
use num_integer::Integer;

use crate::budget::Meter;
use crate::model::{Die, Puzzle, Rules};
use crate::proof::factor::check::algebra::quotient;
use crate::proof::rejection::{Replayed, invalid};

pub(super) struct Question<'a> {
    pub rules: &'a Rules,
    /// From the lowest total to the highest.
    pub ways: Vec<BigInt>,
    pub totals: (i64, i64),
    pub faces: (i64, i64),
    /// With identical dice, one that is known stands for them all.
    pub known: Vec<&'a Die>,
}

impl<'a> Question<'a> {
    pub(super) fn of(Puzzle { table, rules, .. }: &'a Puzzle) -> Replayed<Self> {
        let ways = table.exact_ways().ok_or_else(|| invalid("the table is not exact"))?;
        let faces = rules.faces.bounds().ok_or_else(|| invalid("the faces are not bounded"))?;
        let mut known = rules.whole_dice().collect_vec();
        if let Some(&first) = known.first().filter(|_| rules.identical) {
            known.resize(rules.dice(), first);
        }
        Ok(Self { rules, ways: ways.into_iter().map(BigInt::from).collect(), totals: table.extremes(), faces, known })
    }

    pub(super) fn width(&self) -> usize {
        self.faces.1.abs_diff(self.faces.0) as usize
    }

    pub(super) fn free_dice(&self) -> usize {
        self.rules.dice() - self.known.len()
    }

    /// What the lowest faces of the dice that are not known add up to.
    pub(super) fn lowest_sum(&self) -> i64 {
        self.totals.0 - self.known.iter().map(|die| die.lowest()).sum::<i64>()
    }

    /// The table divided by the known dice, unless there is a remainder. By Gauss's lemma, a quotient of polynomials
    /// with no common divisor needs no fractions.
    pub(super) fn less_known(&self, meter: &mut Meter) -> Replayed<Option<Vec<BigInt>>> {
        let mut rest = reduced(self.ways.clone());
        for die in &self.known {
            if die.width() >= rest.len() {
                return Ok(None);
            }
            let counts = reduced(die.dense_counts().map(BigInt::from).collect());
            let Some(left) = quotient(rest, &counts, meter)? else { return Ok(None) };
            rest = left;
        }
        Ok(Some(rest))
    }
}

fn reduced(numbers: Vec<BigInt>) -> Vec<BigInt> {
    let common = numbers.iter().fold(BigInt::ZERO, |common, number| common.gcd(number));
    numbers.into_iter().map(|number| number / &common).collect()
}
