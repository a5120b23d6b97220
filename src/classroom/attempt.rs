//! Whether dice with some faces left as `?` can be finished.

use itertools::Itertools;

use crate::model::{Die, Known, Rules, Sides};

/// Rules of which a set obeys at least one just if it obeys `rules` and has the faces of the attempt. There is one
/// for each way to tell which die of the attempt each known die is.
pub(crate) fn narrowed<'a>(rules: &'a Rules, attempt: &[Known]) -> impl Iterator<Item = Rules> + 'a {
    let free = rules.sides_besides(attempt.iter().map(Known::sides));
    let open = free.len().saturating_sub(rules.dice().saturating_sub(attempt.len()));
    let sides = attempt.iter().map(|die| Sides::Exactly(die.sides())).chain(free[..free.len() - open].iter().copied());
    let sides = sides.sorted().collect_vec();
    let places = attempt.iter().cloned().map(Some).pad_using(rules.dice(), |_| None).collect_vec();
    (0..places.len()).permutations(rules.known.len()).filter_map(move |seats| {
        let mut places = places.clone();
        for (known, seat) in rules.known.iter().zip(seats) {
            places[seat] = Some(places[seat].as_ref().map_or(Some(known.clone()), |typed| merged(typed, known))?);
        }
        let mut known = places.into_iter().flatten().collect_vec();
        if rules.identical {
            known = vec![known.iter().try_fold(known.first()?.clone(), |all, die| merged(&all, die))?];
        }
        let narrowed = Rules { known, sides: sides.clone(), ..rules.clone() };
        allows_its_known_faces(&narrowed).then_some(narrowed)
    })
}

/// What is known of a die that fits both, unless none could.
fn merged(first: &Known, second: &Known) -> Option<Known> {
    let counts = [first, second].into_iter().flat_map(|known| &known.faces).flat_map(Die::counts);
    let faces = Die::from_counts(counts.into_grouping_map().max()).ok();
    let unknown = first.sides().checked_sub(faces.as_ref().map_or(0, Die::sides))?;
    (first.sides() == second.sides()).then_some(Known { faces, unknown })
}

/// The searches take it for granted that known faces break no rule.
fn allows_its_known_faces(rules: &Rules) -> bool {
    let faces = || rules.known_faces().flat_map(Die::faces);
    faces().all(|face| rules.faces.allows(face) && !rules.bans(face))
        && !(rules.distinct && rules.known_faces().any(Die::has_repeats))
        && (!rules.all_distinct || faces().all_unique())
}
