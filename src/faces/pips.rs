//! The spots that stand for a number.

use std::f64::consts::TAU;

/// The largest number that pips can show.
pub(crate) const MOST: i64 = 20;

/// Spots on a square that runs from -1 to 1 across and down.
pub(crate) struct Pips {
    pub centres: Vec<(f64, f64)>,
    pub radius: f64,
}

/// The usual patterns up to 9, and then two rings.
pub(crate) fn of(number: i64) -> Option<Pips> {
    let count = (0..=MOST).contains(&number).then_some(number as usize)?;
    if count > 9 {
        let inner = (count - 1) / 3;
        return Some(Pips { centres: ring(count - inner, 0.85).chain(ring(inner, 0.37)).collect(), radius: 0.14 });
    }
    // Pips come in pairs on either side of the centre, which holds the odd one.
    let pairs = [(0.55, -0.55), (0.55, 0.55), (0.55, 0.0), (0.0, 0.55)].into_iter().take(count / 2);
    let centres = pairs.flat_map(|(x, y)| [(x, y), (-x, -y)]).chain((count % 2 == 1).then_some((0.0, 0.0)));
    Some(Pips { centres: centres.collect(), radius: 0.2 })
}

fn ring(count: usize, radius: f64) -> impl Iterator<Item = (f64, f64)> {
    let angles = (0..count).map(move |place| TAU * place as f64 / count as f64);
    angles.map(move |angle| (radius * angle.sin(), -radius * angle.cos()))
}
