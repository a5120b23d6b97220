//! Random dice that obey the rules.

use itertools::Itertools;

use super::random::Random;
use crate::budget::Budget;
use crate::error::{GenerateFault, IntoError, Result};
use crate::model::{Die, FaceRange, Known, Puzzle, Rules, Seat, Sides, Solution, Status, Table, limits};
use crate::solve::{self, SearchOptions};

/// The most sides of a die whose sides are left open, and of an ordinary one.
const MOST_OPEN_SIDES: u32 = 6;
const MOST_ORDINARY_SIDES: u32 = 12;
/// The most faces, on all the dice, that a sheet has room for.
const MOST_FACES: usize = 400;
/// The fewest and the most numbers that the faces of a simple die are drawn from.
const FEW_NUMBERS: (usize, usize) = (2, 4);
/// Clues are hard to meet by chance if fewer draws than the first number meet them, out of the second.
const RARELY: (usize, usize) = (10, 1_000);
/// The most sets that are then listed, and the most work for that.
const MOST_LISTED: u64 = 50_000;
const LISTING_WORK: u64 = 2_000_000_000;

/// The fewest and the most sides that a die is drawn with.
pub(crate) fn sides_to_draw(sides: Sides, rules: &Rules) -> (u32, u32) {
    let (least, most) = sides.bounds();
    let least = sides.exactly().unwrap_or(least.max(rules.draw.map_or(0, |drawn| drawn + 1)));
    let usual = if rules.ordinary { MOST_ORDINARY_SIDES.max(2 * least) } else { MOST_OPEN_SIDES.max(least + 3) };
    (least, most.map_or(usual, |most| most.min(usual)).max(least))
}

/// The numbers in this range that a face may show, from its floor up, or else from its cap down. Those that are
/// too far on for any table are left out.
pub(crate) fn allowed_numbers(faces: FaceRange, rules: &Rules) -> impl Iterator<Item = i64> {
    let (start, step) = match (faces.min, faces.max) {
        (None, Some(max)) => (max, -1),
        (min, _) => (min.unwrap_or(1), 1),
    };
    let numbers = (0..limits::SPAN as i64).map(move |index| start + step * index);
    numbers.take_while(move |&face| faces.allows(face)).filter(|&face| !rules.bans(face))
}

pub(super) struct Drawer<'a> {
    rules: &'a Rules,
    /// The numbers to draw faces from, starting at the bound that the rules set. A wide range is cut
    /// short, since its tables would be long rows of 0s and 1s.
    numbers: Vec<i64>,
    /// A draw uses at least this many of them.
    narrowest: usize,
    /// The same for each die that has a range of its own.
    seats: Vec<(Seat, Vec<i64>)>,
    /// Sets to pick from, where few draws would fit the clues.
    listed: Vec<Solution>,
}

impl<'a> Drawer<'a> {
    pub(super) fn new(rules: &'a Rules, budget: &Budget) -> Result<Self> {
        let (least, most): (Vec<usize>, Vec<usize>) = rules
            .sides
            .iter()
            .map(|&sides| sides_to_draw(sides, rules))
            .map(|it| (it.0 as usize, it.1 as usize))
            .unzip();
        if most.iter().sum::<usize>() > MOST_FACES {
            return Err(GenerateFault::TooManyFaces(MOST_FACES).error());
        }
        let needed =
            |sides: &[usize]| if rules.all_distinct { sides.iter().sum() } else { *sides.iter().max().unwrap_or(&1) };
        let (usual, faces) = (needed(&most), rules.face_limits());
        let widest = if faces.bounds().is_some() || rules.forbids_repeats() { 4 * usual } else { usual + usual / 2 };
        let numbers = allowed_numbers(faces, rules).take(widest).collect_vec();
        let fewest = if rules.forbids_repeats() { needed(&least) } else { 1 };
        if numbers.len() < fewest && rules.ordinary {
            return Err(GenerateFault::NotOrdinary.error());
        } else if numbers.len() < fewest {
            let floor = FaceRange { min: faces.min.or(Some(1)), max: None };
            let unbanned = allowed_numbers(floor, rules).take(2 * usual).collect_vec();
            let ample =
                (unbanned.len() >= fewest).then(|| FaceRange { max: unbanned.last().copied().max(faces.max), ..floor });
            let (allowed, ample) = (numbers.len(), ample.map(|ample| ample.to_string()));
            return Err(GenerateFault::TooFewNumbers { needed: fewest, allowed, ample }.error());
        }
        let own_numbers = |seat: &Seat| {
            let range = seat.faces.within(faces);
            let widest = if range.bounds().is_some() { widest } else { widest.min(2 * usual) };
            (*seat, allowed_numbers(range, rules).take(widest).collect())
        };
        let seats = rules.seats.iter().map(own_numbers).collect();
        Self { rules, narrowest: usual.min(numbers.len()), numbers, seats, listed: Vec::new() }.with_a_list(budget)
    }

    fn with_a_list(self, budget: &Budget) -> Result<Self> {
        let mut random = Random::new(0, 0);
        let mut fitting = (0..RARELY.1).filter_map(|_| self.dice(false, &mut random));
        if self.rules.clue.is_empty() || fitting.nth(RARELY.0).is_some() {
            return Ok(self);
        }
        let search = SearchOptions { limit: Some(MOST_LISTED), ..SearchOptions::default() };
        let puzzle = Puzzle::plain(Table::blank(), self.rules.clone());
        let outcome = solve::solve(&puzzle, &search, &budget.limited_to(LISTING_WORK))?;
        if outcome.status() == Status::None {
            return Err(GenerateFault::NoDiceFit.error());
        }
        Ok(Self { listed: outcome.each_solution().collect(), ..self })
    }

    /// Dice that obey the rules, or nothing if this draw does not. Simple dice show only a few different numbers,
    /// and all reach the same end of the range, which makes their tables easier.
    pub(super) fn dice(&self, are_simple: bool, random: &mut Random) -> Option<Solution> {
        if !self.listed.is_empty() {
            return random.pick(&self.listed).cloned();
        }
        let mut seats = self.seats.iter().collect_vec();
        random.shuffle(&mut seats);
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
                _ if self.rules.ordinary => Die::ordinary(blank.sides()),
                _ if !seats.is_empty() => {
                    let (_, own) = seats.swap_remove(seats.iter().position(|seat| seat.0.sides.allows(blank.sides()))?);
                    let is_free =
                        |face: &i64| !self.rules.all_distinct || dice.iter().all(|die| die.count_of(*face) == 0);
                    let own = own.iter().copied().filter(is_free).collect_vec();
                    self.fill(&blank, &own[..random.between(self.narrowest.min(own.len()), own.len())], random)?
                }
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
        let mut open = |sides| {
            let (least, most) = sides_to_draw(sides, self.rules);
            random.between(least as usize, most as usize) as u32
        };
        let unknown = free
            .into_iter()
            .map(|sides| Known { faces: None, unknown: sides.exactly().unwrap_or_else(|| open(sides)) });
        self.rules.known.iter().cloned().chain(unknown).collect()
    }

    fn fill(&self, blank: &Known, numbers: &[i64], random: &mut Random) -> Option<Die> {
        let given = blank.faces.iter().flat_map(Die::faces).collect_vec();
        let count = blank.unknown as usize;
        let numbers = numbers.iter().filter(|face| !(self.rules.distinct && given.contains(face))).collect_vec();
        // Left to chance, most packs would have a number several times over.
        let is_varied = self.rules.is_pack() && count < numbers.len() && random.flip();
        let places = match self.rules.forbids_repeats() || is_varied {
            true => random.subset(count, numbers.len()),
            false => random.multiset(count, numbers.len()),
        };
        Die::new(places.into_iter().map(|place| *numbers[place]).chain(given)).ok()
    }

    /// The dice, slid to one end of the range if they have room to slide, since a slide is another solution.
    fn finished(&self, dice: Vec<Die>, random: &mut Random) -> Option<Solution> {
        let faces = self.rules.face_limits();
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
        let slid = (has_room && self.rules.has_slides() && !self.rules.identical)
            .then(|| Solution::new(dice.iter().map(|die| at_end(die, is_top))));
        slid.into_iter().chain([Solution::new(dice)]).find(|set| self.rules.broken_by(set).is_none())
    }
}
