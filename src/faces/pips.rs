//! The spots that stand for a number.

/// Where the pips of a number from 0 to 9 lie, on a grid from -1 to 1 across and down.
pub(crate) fn places(number: i64) -> Option<Vec<(i32, i32)>> {
    // Pips come in pairs on either side of the centre, which holds the odd one.
    const PAIRS: [(i32, i32); 4] = [(1, -1), (1, 1), (1, 0), (0, 1)];
    let number = usize::try_from(number).ok().filter(|&number| number <= 9)?;
    let pairs = PAIRS[..number / 2].iter().flat_map(|&(x, y)| [(x, y), (-x, -y)]);
    Some(pairs.chain((number % 2 == 1).then_some((0, 0))).collect())
}
