//! Filling in the rules that were not given, and refusing those that contradict each other.

use itertools::Itertools;

use num_traits::{One, Zero};

use crate::error::{IntoError, Origin, Result, RulesFault};
use crate::model::{
    Combine, Defaulted, Die, FaceRange, Known, Puzzle, RuleOptions, Rules, Seat, Sides, Solution, Table, Throw, limits,
};
use crate::order::Ordered;
use crate::read::Written;

/// One table of a source, as it was written.
pub(super) struct Given {
    pub name: Origin,
    pub written: Written,
    /// The dice that it was made from, if any.
    pub like: Vec<Die>,
}

pub(super) fn puzzle(Given { name, written, like }: &Given, flags: &RuleOptions) -> Result<Puzzle> {
    let options = flags.clone().or(written.rules.clone());
    let sides = stated_sides(&options, like)?;
    let fixed =
        sides.as_ref().and_then(|sides| sides.iter().map(|sides| sides.exactly()).collect::<Option<Vec<u32>>>());
    // A pack that is too small has no ways, and is refused below.
    let product = fixed.map(|sides| options.throw().ways(&sides)).filter(|ways| !ways.is_zero());
    let example =
        || Some(resolve(&options).ok()?.example_sides_for_shares(&written.totals().unwrap_or_else(Table::blank)));
    let scaled = written.scale(product.as_ref()).map_err(|error| error.suggesting_sides(example))?;
    let mut puzzle = complete(scaled.table, &options, sides, like)?;
    written.spread(&mut puzzle.table, &mut puzzle.rules)?;
    Ok(Puzzle {
        scale: scaled.scale,
        shares: scaled.shares,
        name: name.clone(),
        provenance: scaled.provenance,
        like: (!like.is_empty()).then(|| Solution::new(like.iter().cloned())),
        ..puzzle
    })
}

pub(super) fn puzzle_of_counts(table: Table, options: &RuleOptions) -> Result<Puzzle> {
    complete(table, options, stated_sides(options, &[])?, &[])
}

/// The rules where there is no table to take defaults from: sides and faces that are not given are
/// left open.
pub(super) fn resolve(options: &RuleOptions) -> Result<Rules> {
    let sides = match stated_sides(options, &[])? {
        Some(sides) => sides,
        None => open_sides(dice_count(options, &[])?, options.known()),
    };
    rules(options, sides, options.faces.unwrap_or_default(), &[])
}

fn complete(table: Table, options: &RuleOptions, stated: Option<Vec<Sides>>, like: &[Die]) -> Result<Puzzle> {
    let dice = dice_count(options, like)?;
    let defaulted = Defaulted {
        dice: options.dice.is_none()
            && like.is_empty()
            && options.ranges.is_empty()
            && options.sides.as_ref().is_none_or(|sides| sides.len() < 2),
        sides_from_sum: stated.is_none(),
        sides_from_like: options.sides.is_none() && like.len() == dice,
        faces: options.faces.is_none(),
    };
    let sides = match stated {
        Some(sides) => sides,
        None if options.throw().draw.is_some() => vec![pack_from_sum(&table, options.throw())],
        None => sides_from_sum(&table, dice, options.known())?,
    };
    let faces = options.faces.unwrap_or_else(|| default_faces(&table, dice, options, like));
    let rules = rules(options, sides, faces, like)?;
    Ok(Puzzle { ask: options.ask.unwrap_or_default(), defaulted, ..Puzzle::plain(table, rules) })
}

fn rules(options: &RuleOptions, sides: Vec<Sides>, faces: FaceRange, like: &[Die]) -> Result<Rules> {
    let mut rules = Rules { sides: sides.into_iter().ordered().collect(), faces, ..options.clone().or_default() };
    rules.seats = seats(options, &rules, like);
    rules.except = rules.except.into_iter().unique().collect();
    super::contradictions::refuse(&rules).map_err(IntoError::error)?;
    Ok(rules)
}

/// Each range with the sides that go with it, unless one range serves for all.
fn seats(options: &RuleOptions, rules: &Rules, like: &[Die]) -> Vec<Seat> {
    let of_like = like.iter().map(|die| Sides::Exactly(die.sides())).collect_vec();
    let typed = match &options.sides {
        Some(sides) if sides.len() > 1 => sides,
        None if of_like.iter().copied().ordered().eq(rules.sides.iter().copied()) => &of_like,
        _ => &Vec::new(),
    };
    // Without an order of the sides, any die may take any range.
    let loosest = rules.sides.iter().all_equal_value().map_or(Sides::Between(1, None), |sides| *sides);
    let sides = typed.iter().copied().chain(std::iter::repeat(loosest));
    let seats = options.ranges.iter().zip(sides).map(|(&faces, sides)| Seat { sides, faces });
    if options.ranges.iter().all_equal() { Vec::new() } else { seats.collect() }
}

pub(super) fn dice_count(options: &RuleOptions, like: &[Die]) -> Result<usize> {
    let listed = options.sides.as_ref().map(Vec::len).filter(|&listed| listed >= 2);
    if let Some((dice, listed)) = options.dice.zip(listed).filter(|(dice, listed)| dice != listed) {
        return Err(RulesFault::DiceAgainstSides { dice, listed }.error());
    }
    let ranges = Some(options.ranges.len()).filter(|&ranges| ranges > 0);
    let dice = match options.throw().draw {
        None if options.says_cards => return Err(RulesFault::CardsWithoutDraw.error()),
        None => options.dice.or(listed).or(ranges).unwrap_or(if like.is_empty() { 2 } else { like.len() }),
        Some(_) => {
            let is_identical = options.identical == Some(true);
            let of_dice = [
                ("dice", options.dice.is_some()),
                ("identical", is_identical),
                ("sides", listed.is_some()),
                ("faces", ranges.is_some()),
                ("known", options.known().len() > 1),
            ];
            of_dice.iter().find(|rule| rule.1).map_or(Ok(1), |rule| Err(RulesFault::NotForAPack(rule.0).error()))?
        }
    };
    if let Some(ranges) = ranges.filter(|&ranges| ranges != dice) {
        return Err(RulesFault::DiceAgainstRanges { dice, ranges }.error());
    }
    if options.known().len() > dice {
        return Err(RulesFault::TooManyKnown { known: options.known().len(), dice }.error());
    }
    Ok(dice)
}

/// The sides, where they do not depend on the table: given outright, by the dice that it is like, or by every die being known.
fn stated_sides(options: &RuleOptions, like: &[Die]) -> Result<Option<Vec<Sides>>> {
    let dice = dice_count(options, like)?;
    if let Some(given) = &options.sides {
        let sides = given.iter().copied().cycle().take(dice).collect();
        return seat_known(sides, options.known()).map(Some).map_err(|known| {
            let (faces, sides) = (known.sides(), given.iter().join(","));
            RulesFault::KnownFitsNoSides { known: known.to_string(), faces, sides }.in_option("known")
        });
    }
    if options.ordinary == Some(true) && options.throw().draw.is_none() {
        return Ok(Some(open_sides(dice, options.known())));
    }
    if like.len() == dice {
        let sides = like.iter().map(|die| Sides::Exactly(die.sides())).collect_vec();
        let suits_identical = options.identical != Some(true) || sides.iter().all_equal();
        let seated = seat_known(sides, options.known()).ok().filter(|_| suits_identical);
        return Ok(Some(seated.unwrap_or_else(|| open_sides(dice, options.known()))));
    }
    Ok((options.known().len() == dice).then(|| open_sides(dice, options.known())))
}

/// Gives each known die a place of its own among the sides, or returns the one that has none.
fn seat_known(mut free: Vec<Sides>, known: &[Known]) -> std::result::Result<Vec<Sides>, &Known> {
    let mut seated = Vec::new();
    for die in known.iter().ordered_by_key(|die| die.sides()) {
        let wanted = Sides::Exactly(die.sides());
        // Taken from the fewest sides up, each into the range that ends soonest, none is left out that could fit.
        let places = free.iter().positions(|sides| sides.allows(die.sides()));
        let place = places.min_by_key(|&place| (free[place].bounds().1.unwrap_or(u32::MAX), free[place] != wanted));
        free.swap_remove(place.ok_or(die)?);
        seated.push(wanted);
    }
    seated.append(&mut free);
    Ok(seated)
}

/// Any sides, except on the dice that are known.
pub(super) fn open_sides(dice: usize, known: &[Known]) -> Vec<Sides> {
    known.iter().map(|die| Sides::Exactly(die.sides())).pad_using(dice, |_| Sides::Any).ordered().collect()
}

/// Equal sides if the ways add up to a power that allows them, and otherwise any.
fn sides_from_sum(table: &Table, dice: usize, known: &[Known]) -> Result<Vec<Sides>> {
    let sum = table.sum();
    let root = sum.exact().map(|sum| (sum.nth_root(dice as u32), sum));
    let Some((root, sum)) = root.filter(|(root, sum)| !root.is_one() && root.pow(dice as u32) == **sum) else {
        return Ok(open_sides(dice, known));
    };
    match u32::try_from(&root) {
        Ok(sides) if sides <= limits::SIDES => {
            Ok(seat_known(vec![Sides::Exactly(sides); dice], known).unwrap_or_else(|_| open_sides(dice, known)))
        }
        _ if !known.is_empty() => Ok(open_sides(dice, known)),
        _ => Err(RulesFault::SumNeedsTooManySides { sum: sum.clone(), dice }.error()),
    }
}

/// The size of pack that has as many ways as the table, and otherwise any.
fn pack_from_sum(table: &Table, throw: Throw) -> Sides {
    let (sum, sizes) = (table.sum(), (throw.draw.unwrap_or_default() + 1..=limits::SIDES).collect_vec());
    let place = sum.exact().and_then(|sum| sizes.binary_search_by(|&size| throw.ways(&[size]).cmp(sum)).ok());
    place.map_or(Sides::Any, |place| Sides::Exactly(sizes[place]))
}

/// From 1, or lower where the numbers at hand need it, or the lowest sum does. Cards that are added have no floor.
fn default_faces(table: &Table, dice: usize, options: &RuleOptions, like: &[Die]) -> FaceRange {
    let throw = options.throw();
    let seen = like.iter().chain(options.known().iter().filter_map(|die| die.faces.as_ref())).map(Die::lowest);
    let listed = options.only.iter().flat_map(|only| only.written());
    let needed = (throw.is_sum_of_dice() && !table.is_blank()).then(|| table.extremes().0.div_euclid(dice as i64));
    let has_floor = throw.draw.is_none() || throw.combine != Combine::Sum;
    FaceRange { min: seen.chain(listed).chain(needed).chain([1]).min().filter(|_| has_floor), max: None }
}
