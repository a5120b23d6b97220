//! The totals that a solution can have and the numbers that its faces can show, or the reason that nothing bounds them.

use itertools::Itertools;

use crate::budget::Meter;
use crate::error::{Error, IntoError, Openness, SearchFault};
use crate::model::{Assumption, Combine, Die, FaceRange, Puzzle, Rule, Rules, limits};
use crate::solve::halt::Halting;

/// The rules that a search by shapes either prunes by or has little to gain from.
pub(super) const SUITS_SHAPES: &[Rule] = {
    use Rule::{AllDistinct, Dice, Distinct, Except, Faces, Identical, Known, Nonstandard, Sides, Without};
    &[Dice, Sides, Faces, Known, Identical, Distinct, AllDistinct, Without, Nonstandard, Except]
};

pub(super) struct Reach {
    pub totals: (i64, i64),
    /// Bounds on the faces. They are there wherever `numbers` is.
    pub faces: FaceRange,
    /// Every number that a face may show, ascending, where the search is to try them. Sums with enough of a table
    /// need none, as their totals say where each face lies from the lowest.
    pub numbers: Option<Vec<i64>>,
}

impl Reach {
    pub(super) fn of(puzzle: &Puzzle, meter: &mut Meter) -> Halting<Self> {
        let (rules, table) = (&puzzle.rules, &puzzle.table);
        // No ordinary die has more sides than there are ways.
        if rules.ordinary
            && table.is_open()
            && rules.face_limits().max.is_none()
            && let Some(max) = table.all_ways().max.and_then(|ways| u32::try_from(ways).ok())
        {
            let rules = Rules { faces: FaceRange { max: Some(max.into()), ..rules.faces }, ..rules.clone() };
            return Self::of(&Puzzle { rules, ..puzzle.clone() }, meter);
        }
        let is_closed = !table.is_open() || rules.ways() == Some(table.sum().min);
        let closed = is_closed.then(|| table.extremes());
        let faces =
            closed.map_or(FaceRange::default(), |totals| faces_within(totals, rules)).within(rules.face_limits());
        if rules.has_slides() {
            let totals = sums_in_reach(puzzle, closed)?;
            let gaps = table.rows().iter().filter(|(_, cell)| cell.exact().is_none()).count();
            let says_little = !is_closed || 2 * gaps > table.rows().len();
            let is_small = rules.ways().is_none_or(|ways| ways <= limits::WAYS.into());
            let suits_faces = says_little && is_small && !rules.ordinary && rules.first_outside(SUITS_SHAPES).is_some();
            let numbers = faces.bounds().filter(|_| suits_faces).and_then(|range| numbers_in(range, rules));
            return Ok(Self { totals, faces, numbers });
        }
        let is_settled =
            rules.whole_dice().count() == rules.dice() || rules.identical && rules.whole_dice().next().is_some();
        if is_settled || rules.ordinary && rules.ways().is_some() || rules.combine == Combine::Sum && is_closed {
            return Ok(Self { totals: closed.unwrap_or_default(), faces, numbers: None });
        }
        if let Some(totals) = closed.filter(|_| rules.combine == Combine::Product && has_a_product_besides_zero(puzzle))
        {
            return Ok(Self { totals, faces, numbers: Some(divisors(puzzle, faces, meter)?) });
        }
        let Some(range) = faces.bounds() else {
            // The sum of the ways may yet bound ordinary dice.
            let totals = closed.filter(|_| rules.ordinary).ok_or_else(|| unbounded(puzzle, is_closed))?;
            return Ok(Self { totals, faces, numbers: None });
        };
        let of_known = rules.whole_dice().map(|die| (die.lowest(), die.highest()));
        let meeting = rules.draw.map_or(rules.dice(), |drawn| drawn as usize);
        let totals = closed.unwrap_or_else(|| rules.combine.reach(of_known.pad_using(meeting, |_| range)));
        if rules.ordinary {
            return Ok(Self { totals, faces, numbers: None });
        }
        let numbers = numbers_in(range, rules).ok_or_else(|| SearchFault::TooManyNumbers(faces.to_string()).error())?;
        Ok(Self { totals: within_span(totals)?, faces, numbers: Some(numbers) })
    }
}

fn sums_in_reach(puzzle: &Puzzle, closed: Option<(i64, i64)>) -> Result<(i64, i64), Error> {
    let (least, most) = puzzle.rules.reach();
    match closed {
        Some((lowest, highest)) => {
            Ok((least.map_or(lowest, |least| least.max(lowest)), most.map_or(highest, |most| most.min(highest))))
        }
        None => within_span(least.zip(most).ok_or_else(|| unbounded(puzzle, false))?),
    }
}

fn within_span((lowest, highest): (i64, i64)) -> Result<(i64, i64), Error> {
    match highest.saturating_sub(lowest) < limits::SPAN as i64 && lowest > i64::MIN && highest < i64::MAX {
        true => Ok((lowest, highest)),
        false => Err(SearchFault::FacesTooWide { lowest, highest }.error()),
    }
}

fn unbounded(puzzle: &Puzzle, is_closed: bool) -> Error {
    let rules = &puzzle.rules;
    let faces = rules.example_faces(&puzzle.table).to_string();
    let has_groups = puzzle.provenance.assumptions.iter().any(|note| matches!(note, Assumption::Groups(_)));
    let by = if puzzle.table.is_blank() {
        Openness::NoTable
    } else if has_groups {
        Openness::EndlessRow
    } else {
        Openness::MissingRows
    };
    let sides = rules.ways().is_none().then(|| rules.example_sides(&puzzle.table));
    match sides {
        _ if is_closed => SearchFault::FacesAdrift { combine: rules.combine.name(), faces },
        Some(sides) if rules.ordinary => SearchFault::SidesUnbounded(sides),
        sides => SearchFault::FacesUnbounded { sides, faces, by },
    }
    .error()
}

/// The bounds on the faces that follow from there being no totals but these.
pub(super) fn faces_within((lowest, highest): (i64, i64), rules: &Rules) -> FaceRange {
    let (limits, given) = (rules.face_limits(), rules.whole_dice().collect_vec());
    let are_totals = !rules.is_pack() && (rules.dice() == 1 || rules.identical);
    // A face is itself a total if it can meet faces that are all past the table's end.
    let shows_through = |is_past: &dyn Fn(&Die) -> bool| {
        are_totals || !rules.is_pack() && given.len() + 1 == rules.dice() && given.iter().all(|die| is_past(die))
    };
    match rules.combine {
        Combine::Sum if rules.is_pack() => FaceRange::default(),
        Combine::Sum => {
            let others = rules.dice() as i64 - 1;
            FaceRange {
                min: limits.max.map(|max| lowest - others * max),
                max: limits.min.map(|min| highest - others * min),
            }
        }
        Combine::Max => {
            FaceRange { min: shows_through(&|die| die.lowest() < lowest).then_some(lowest), max: Some(highest) }
        }
        Combine::Min => {
            FaceRange { min: Some(lowest), max: shows_through(&|die| die.highest() > highest).then_some(highest) }
        }
        Combine::Product if rules.ordinary => FaceRange { min: None, max: Some(highest) },
        Combine::Product => FaceRange::default(),
        Combine::Difference => {
            // Any two faces lie within the largest difference of some third.
            let known = rules.known_faces().map(|die| FaceRange { min: Some(die.highest()), max: Some(die.lowest()) });
            let one = rules.ordinary.then_some(FaceRange { min: Some(1), max: Some(1) });
            let anchors = known.chain(rules.seats.iter().map(|seat| seat.faces)).chain(one);
            let near = |at: FaceRange| FaceRange {
                min: at.min.map(|min| min - 2 * highest),
                max: at.max.map(|max| max + 2 * highest),
            };
            anchors.map(near).fold(FaceRange::default(), FaceRange::within)
        }
    }
}

/// The numbers of a range that are not banned, unless there are more than the limit.
fn numbers_in((min, max): (i64, i64), rules: &Rules) -> Option<Vec<i64>> {
    if !rules.only.is_empty() && rules.only.is_finite() {
        return Some(rules.only.numbers().filter(|&face| (min..=max).contains(&face) && !rules.bans(face)).collect());
    }
    // A card that is not whole is never banned by its whole part.
    let may_be_part = rules.is_pack() && rules.combine == Combine::Sum;
    (max - min < limits::SPAN as i64).then(|| (min..=max).filter(|&face| may_be_part || !rules.bans(face)).collect())
}

/// If so, every face but 0 meets faces that are not 0, and so divides a total.
fn has_a_product_besides_zero(puzzle: &Puzzle) -> bool {
    let table = &puzzle.table;
    !table.cell(0).may_occur() || table.rows().iter().any(|(total, cell)| *total != 0 && cell.must_occur())
}

fn divisors(puzzle: &Puzzle, faces: FaceRange, meter: &mut Meter) -> Halting<Vec<i64>> {
    let mut found = std::collections::BTreeSet::new();
    for (total, _) in puzzle.table.rows().iter().filter(|(_, cell)| cell.may_occur()) {
        let size = total.abs();
        meter.spend(4 * size.isqrt() as usize + 100)?;
        let small = (1..=size.isqrt()).filter(|divisor| size % divisor == 0);
        found.extend(small.flat_map(|divisor| [divisor, -divisor, size / divisor, -size / divisor]).chain([*total]));
    }
    Ok(found.into_iter().filter(|&face| faces.allows(face) && !puzzle.rules.bans(face)).collect())
}
