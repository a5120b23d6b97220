//! What the parts of a written proof need to know in common.

use itertools::Itertools;
use num_bigint::BigUint;
use num_traits::One;

use crate::model::{Die, Family, Outcome, Puzzle, Rules, Sides, Solution, Table};
use crate::order::{Ordered, order_by_key};
use crate::proof::factor::{DieFactors, Factor, FactorProof, Fate, Share, Sharing};
use crate::report::solved::families;
use crate::report::words::die_name;
use crate::solve::lettering::places_of;

/// With more dice than this, equal ones are counted and none has a name.
pub(super) const NAMED_DICE: usize = 4;

#[derive(Clone)]
pub(super) struct Story<'a> {
    pub table: &'a Table,
    pub rules: &'a Rules,
    pub factors: &'a [Factor],
    pub sharing: &'a Sharing,
    pub outcome: &'a Outcome,
    /// The known dice that are set aside.
    pub given: Vec<&'a Die>,
    /// The sides of the other dice.
    pub sides: Vec<Sides>,
    /// The copies of each factor that are left for them.
    pub pool: Vec<u32>,
    /// What their lowest faces add up to.
    pub lowest_sum: i64,
    pub starts: LowestFaces,
    /// The letter, counted from 0, of each known die and then of each other die.
    letters: Vec<usize>,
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
        let (starts, letters) = (LowestFaces::Open, (0..rules.dice()).collect());
        let mut story =
            Self { table, rules, factors, sharing, outcome, given, sides, pool, lowest_sum, starts, letters };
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
        self.sides.iter().map(|sides| sides.exactly()).all_unique()
            && self.sides.iter().all(|sides| sides.exactly().is_some())
    }

    /// The name of a die in a share.
    pub(super) fn name(&self, die: usize) -> String {
        die_name(self.letters[self.given.len() + die])
    }

    /// The name of a known die.
    pub(super) fn known_name(&self, die: usize) -> String {
        die_name(self.letters[die])
    }

    /// Whether each die has the same letter in every share, as it does if the letters go by the sides.
    pub(super) fn has_fixed_names(&self) -> bool {
        self.has_names() && self.given.is_empty() && self.sides.iter().all(|sides| sides.exactly().is_some())
    }

    /// The story and the share with the dice lettered as `solve` letters them, and in that order.
    pub(super) fn lettered(&self, share: &Share) -> (Self, Share) {
        let known = self.given.len();
        let letters = self.letters_of_solution(share).unwrap_or_else(|| {
            let sides = |part: &DieFactors| part.coefficients.iter().sum::<i128>();
            let sides =
                self.given.iter().map(|die| die.sides().into()).chain(share.dice.iter().map(sides)).collect_vec();
            inverse(&(0..sides.len()).ordered_by_key(|&die| sides[die]).collect_vec())
        });
        let order = (0..share.dice.len()).ordered_by_key(|die| letters[known + die]).collect_vec();
        let letters = letters[..known].iter().copied().chain(order.iter().map(|die| letters[known + die])).collect();
        (Self { letters, ..self.clone() }, reordered(share, &order))
    }

    fn letters_of_solution(&self, share: &Share) -> Option<Vec<usize>> {
        let shown = self.family(share)?.1.representative(self.rules);
        let mut free = shown.dice().iter().enumerate().collect_vec();
        let letter = |known: &&Die| Some(free.remove(free.iter().position(|(_, die)| die == known)?).0);
        let known: Vec<usize> = self.given.iter().map(letter).collect::<Option<_>>()?;
        let others = Solution::new(free.iter().map(|&(_, die)| die.clone()));
        let places = places_of(&others, &self.placed(share, members(share)[0])[known.len()..]);
        Some(known.into_iter().chain(inverse(&places).into_iter().map(|place| free[place].0)).collect())
    }

    /// The letter for its lowest face.
    pub(super) fn unknown(&self, die: usize) -> String {
        self.name(die).to_lowercase()
    }

    /// The whole set, known dice first, with the dice of a share starting at these faces.
    fn placed(&self, share: &Share, lowest: &[i64]) -> Vec<Die> {
        let moved = share.dice.iter().zip(lowest).filter_map(|(part, &lowest)| part.die(lowest));
        self.given.iter().copied().cloned().chain(moved).collect()
    }

    /// The family that a share gives, if it is kept, and how many solutions come before it.
    fn family(&self, share: &Share) -> Option<(BigUint, &'a Family)> {
        let shapes = Solution::new(self.placed(share, members(share).first()?)).shapes();
        let families = &self.outcome.families;
        let place = families.iter().position(|family| family.first().shapes() == shapes)?;
        Some((families[..place].iter().map(|family| &family.count).sum(), &families[place]))
    }

    /// `Solutions 2 and 3`, for a share that gives them, unless there is only one in all.
    pub(super) fn label(&self, share: &Share) -> Option<String> {
        let (before, family) = self.family(share).filter(|_| !self.outcome.count.is_one())?;
        Some(families::label(&before, &family.count, false))
    }
}

/// The place of each number in an order.
fn inverse(order: &[usize]) -> Vec<usize> {
    (0..order.len()).ordered_by_key(|&place| order[place]).collect()
}

/// The share with its dice in this order.
fn reordered(share: &Share, order: &[usize]) -> Share {
    let mut moved = share.clone();
    moved.dice = order.iter().map(|&die| share.dice[die].clone()).collect();
    let reorder = |lowest: &mut Vec<i64>| *lowest = order.iter().map(|&die| lowest[die]).collect();
    match &mut moved.verdict {
        Fate::Negative { die, .. } | Fate::TooWide { die } | Fate::Repeats { die, .. } => *die = inverse(order)[*die],
        Fate::Unfit { .. } => {}
        Fate::Slides { slides } => {
            slides.iter_mut().for_each(|slide| reorder(&mut slide.lowest));
            order_by_key(slides, |slide| slide.lowest.clone());
        }
        Fate::ManySlides { example } => reorder(example),
    }
    moved
}

/// The lowest faces of each solution that the proof gives for a share.
fn members(share: &Share) -> Vec<&[i64]> {
    match &share.verdict {
        Fate::ManySlides { example } => vec![example],
        verdict => {
            verdict.slides().iter().filter(|slide| slide.breaks.is_none()).map(|slide| &slide.lowest[..]).collect()
        }
    }
}
