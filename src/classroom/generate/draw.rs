//! Random dice that obey the rules.

use itertools::Itertools;

use super::random::Random;
use crate::error::{GenerateFault, IntoError, Result};
use crate::model::{Die, FaceRange, Known, Rules, Solution};

/// The most sides of a die whose sides are left open.
pub(crate) const MOST_OPEN_SIDES: u32 = 6;
/// The most faces, on all the dice, that a sheet has room for.
const MOST_FACES: usize = 400;
/// The fewest and the most numbers that the faces of a simple die are drawn from.
const FEW_NUMBERS: (usize, usize) = (2, 4);

pub(super) struct Drawer<'a> {
    rules: &'a Rules,
    /// The numbers to draw faces from, starting at the bound that the rules set. A wide range is cut
    /// short, since its tables would be long rows of 0s and 1s.
    numbers: Vec<i64>,
    /// A draw uses at least this many of them.
    narrowest: usize,
}

impl<'a> Drawer<'a> {
    pub(super) fn new(rules: &'a Rules) -> Result<Self> {
        let sides = |open: u32| rules.sides.iter().map(move |sides| sides.exactly().unwrap_or(open) as usize);
        if sides(MOST_OPEN_SIDES).sum::<usize>() > MOST_FACES {
            return Err(GenerateFault::TooManyFaces(MOST_FACES).error());
        }
        let needed = |open| if rules.all_distinct { sides(open).sum() } else { sides(open).max().unwrap_or(1) };
        let usual = needed(MOST_OPEN_SIDES);
        let widest =
            if rules.faces.bounds().is_some() || rules.forbids_repeats() { 4 * usual } else { usual + usual / 2 };
        let (start, step) = match (rules.faces.min, rules.faces.max) {
            (None, Some(max)) => (max, -1),
            (min, _) => (min.unwrap_or(1), 1),
        };
        let in_range = (0..).map(|index| start + step * index).take_while(|&face| rules.faces.allows(face));
        let numbers = in_range.filter(|&face| !rules.bans(face)).take(widest).collect_vec();
        let fewest = if rules.forbids_repeats() { needed(2) } else { 1 };
        if numbers.len() < fewest {
            let unbanned = (start..).filter(|&face| !rules.bans(face));
            let ample = FaceRange { min: Some(start), max: unbanned.take(2 * usual).last().max(rules.faces.max) };
            let (allowed, ample) = (numbers.len(), ample.to_string());
            return Err(GenerateFault::TooFewNumbers { needed: fewest, allowed, ample }.error());
        }
        Ok(Self { rules, narrowest: usual.min(numbers.len()), numbers })
    }

    /// Dice that obey the rules, or nothing if this draw does not. Simple dice show only a few different numbers,
    /// and all reach the same end of the range, which makes their tables easier.
    pub(super) fn dice(&self, are_simple: bool, random: &mut Random) -> Option<Solution> {
        let mut numbers = self.numbers[..random.between(self.narrowest, self.numbers.len())].to_vec();
        let mut dice: Vec<Die> = Vec::new();
        if self.rules.all_distinct {
            numbers.retain(|&face| self.rules.known_faces().all(|die| die.count_of(face) == 0));
        }
        let is_top = are_simple && self.rules.faces.bounds().is_some() && random.flip();
        let end = if is_top { numbers.last() } else { numbers.first() }.copied();
        for blank in self.blanks(random) {
            let die = match dice.first() {
                Some(first) if self.rules.identical => first.clone(),
                _ if are_simple && blank.faces.is_none() && !self.rules.forbids_repeats() => {
                    let few = random.between(FEW_NUMBERS.0, FEW_NUMBERS.1).min(numbers.len());
                    let few = random.subset(few, numbers.len()).into_iter().map(|place| numbers[place]).collect_vec();
                    let started = Known { faces: Die::new(end).ok(), unknown: blank.unknown.saturating_sub(1) };
                    self.fill(&started, &few, random)?
                }
                _ => self.fill(&blank, &numbers, random)?,
            };
            if self.rules.all_distinct {
                numbers.retain(|&face| die.count_of(face) == 0);
            }
            dice.push(die);
        }
        self.finished(dice, random)
    }

    /// Dice that are each the sum of two smaller ones, so that swapping those gives other dice with the
    /// same table. Among larger dice, chance alone hardly ever gives a table with several solutions.
    pub(super) fn compound_dice(&self, random: &mut Random) -> Option<Solution> {
        let sides = self.blanks(random).iter().map(Known::sides).map(|sides| sides as usize).collect_vec();
        let width = random.between(self.narrowest, self.numbers.len()) - 1;
        let (start, step) =
            (self.numbers[0], if self.rules.faces.min.is_none() && self.rules.faces.max.is_some() { -1 } else { 1 });
        let dice = sides.into_iter().map(|sides| {
            let part = *random.pick(&(2..sides).filter(|&part| sides.is_multiple_of(part)).collect_vec())?;
            let part_width = random.between(0, width);
            let first = random.multiset(part, part_width + 1);
            let second = random.multiset(sides / part, width - part_width + 1);
            Die::new(first.iter().cartesian_product(&second).map(|(a, b)| start + step * (a + b) as i64)).ok()
        });
        let dice = dice.collect::<Option<_>>()?;
        self.finished(dice, random)
    }

    /// What is given of each die, the known dice first.
    fn blanks(&self, random: &mut Random) -> Vec<Known> {
        let free = self.rules.sides_besides(self.rules.known.iter().map(Known::sides));
        let mut open = || random.between(2, MOST_OPEN_SIDES as usize) as u32;
        let unknown =
            free.into_iter().map(|sides| Known { faces: None, unknown: sides.exactly().unwrap_or_else(&mut open) });
        self.rules.known.iter().cloned().chain(unknown).collect()
    }

    fn fill(&self, blank: &Known, numbers: &[i64], random: &mut Random) -> Option<Die> {
        let given = blank.faces.iter().flat_map(Die::faces).collect_vec();
        let count = blank.unknown as usize;
        let numbers = numbers.iter().filter(|face| !(self.rules.distinct && given.contains(face))).collect_vec();
        let places = match self.rules.forbids_repeats() {
            true => random.subset(count, numbers.len()),
            false => random.multiset(count, numbers.len()),
        };
        Die::new(places.into_iter().map(|place| *numbers[place]).chain(given)).ok()
    }

    /// The dice, slid to one end of the range if they have room to slide, since a slide is another solution.
    fn finished(&self, dice: Vec<Die>, random: &mut Random) -> Option<Solution> {
        let faces = self.rules.faces;
        let has_room = dice
            .iter()
            .array_combinations()
            .flat_map(|[a, b]| [(a, b), (b, a)])
            .any(|(down, up)| faces.allows(down.lowest() - 1) && faces.allows(up.highest() + 1));
        let at_end = |die: &Die, is_top: bool| match (faces.min, faces.max) {
            (_, Some(max)) if is_top => die.starting_at(max - die.width() as i64),
            (min, _) => die.starting_at(min.unwrap_or(1)),
        };
        let is_top = faces.min.is_none() || random.flip();
        let slid =
            (has_room && !self.rules.identical).then(|| Solution::new(dice.iter().map(|die| at_end(die, is_top))));
        slid.into_iter().chain([Solution::new(dice)]).find(|set| self.rules.broken_by(set).is_none())
    }
}
