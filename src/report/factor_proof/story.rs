//! What the parts of a written proof need to know in common.

use itertools::Itertools;
use num_bigint::BigUint;

use crate::model::{Die, Outcome, Puzzle, Rules, Sides, Solution, Table};
use crate::proof::factor::{Factor, FactorProof, Fate, Share, Sharing};
use crate::report::words::die_name;

/// With more dice than this, equal ones are counted and none has a name.
pub(super) const NAMED_DICE: usize = 4;

pub(super) struct Story<'a> {
    pub table: &'a Table,
    pub rules: &'a Rules,
    pub factors: &'a [Factor],
    pub sharing: &'a Sharing,
    pub outcome: &'a Outcome,
    /// The known dice that are set aside. They take the first names.
    pub given: Vec<&'a Die>,
    /// The sides of the other dice.
    pub sides: Vec<Sides>,
    /// The copies of each factor that are left for them.
    pub pool: Vec<u32>,
    /// What their lowest faces add up to.
    pub lowest_sum: i64,
    pub starts: LowestFaces,
}

/// What can be said of the lowest faces before the factors are shared.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum LowestFaces {
    /// Every die that is not known starts at this face.
    At(i64),
    Open,
    Impossible,
}

impl<'a> Story<'a> {
    pub(super) fn new(puzzle: &'a Puzzle, proof: &'a FactorProof, sharing: &'a Sharing, outcome: &'a Outcome) -> Self {
        let (table, rules, factors) = (&puzzle.table, &puzzle.rules, &proof.factors[..]);
        let given = rules.whole_dice().take(sharing.known.len()).collect_vec();
        let taken = |factor: usize| sharing.known.iter().map(|part| part.takes[factor]).sum::<u32>();
        let pool = factors.iter().enumerate().map(|(index, factor)| factor.copies - taken(index)).collect();
        let lowest_sum = proof.lowest - given.iter().map(|die| die.lowest()).sum::<i64>();
        let sides = rules.sides_besides(given.iter().map(|die| die.sides()));
        let mut story =
            Self { table, rules, factors, sharing, outcome, given, sides, pool, lowest_sum, starts: LowestFaces::Open };
        story.starts = story.settle_starts();
        story
    }

    fn settle_starts(&self) -> LowestFaces {
        let (dice, faces) = (self.sides.len() as i64, self.rules.faces);
        if dice == 0 {
            return if self.lowest_sum == 0 { LowestFaces::At(0) } else { LowestFaces::Impossible };
        }
        let too_low = faces.min.is_some_and(|min| self.lowest_sum < dice * min);
        let too_high = faces.max.is_some_and(|max| self.highest_sum() > dice * max);
        if too_low || too_high || (self.rules.identical && self.lowest_sum % dice != 0) {
            LowestFaces::Impossible
        } else if dice == 1 || self.rules.identical || faces.min.map(|min| dice * min) == Some(self.lowest_sum) {
            LowestFaces::At(self.lowest_sum / dice)
        } else {
            LowestFaces::Open
        }
    }

    /// What the highest faces of the dice that are not known add up to.
    pub(super) fn highest_sum(&self) -> i64 {
        let widths =
            self.factors.iter().zip(&self.pool).map(|(factor, &left)| factor.degree() as i64 * i64::from(left));
        self.lowest_sum + widths.sum::<i64>()
    }

    pub(super) fn has_names(&self) -> bool {
        self.rules.dice() <= NAMED_DICE
    }

    /// Whether the sides alone say which die of a share is which.
    pub(super) fn tells_dice_apart(&self) -> bool {
        self.sides.iter().map(|sides| sides.exactly()).all_unique() && !self.sides.contains(&Sides::Any)
    }

    /// The name of a die in a share.
    pub(super) fn name(&self, die: usize) -> String {
        die_name(self.given.len() + die)
    }

    /// The letter for its lowest face.
    pub(super) fn unknown(&self, die: usize) -> String {
        self.name(die).to_lowercase()
    }

    /// The whole set, known dice first, with the dice of a share starting at these faces.
    pub(super) fn placed(&self, share: &Share, lowest: &[i64]) -> Vec<Die> {
        let moved = share.dice.iter().zip(lowest).filter_map(|(part, &lowest)| part.die(lowest));
        self.given.iter().copied().cloned().chain(moved).collect()
    }

    /// How many solutions a share gives, where that is known.
    pub(super) fn count(&self, share: &Share) -> Option<BigUint> {
        let Fate::ManySlides { example } = &share.verdict else { return Some(members(share).len().into()) };
        let shapes = Solution::new(self.placed(share, example)).shapes();
        let family = self.outcome.families.iter().find(|family| family.members[0].shapes() == shapes);
        family.filter(|_| self.outcome.is_complete()).map(|family| family.count.clone())
    }
}

/// The lowest faces of each solution that the proof gives for a share.
pub(super) fn members(share: &Share) -> Vec<&[i64]> {
    match &share.verdict {
        Fate::ManySlides { example } => vec![example],
        verdict => {
            verdict.slides().iter().filter(|slide| slide.breaks.is_none()).map(|slide| &slide.lowest[..]).collect()
        }
    }
}
