//! Cells of the table within an answer: `8=8`, `total 8 should be 8`.

use num_bigint::BigUint;

use super::tokens::{Token, is_minus, near};

/// A claim about the ways of one total.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct StatedCell {
    pub total: i64,
    pub ways: BigUint,
    /// False for `3 should be 8`, where the 3 may be a total or the ways that were printed.
    pub is_certain: bool,
    pub manner: Manner,
}

/// How a cell was put.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Manner {
    /// `8=3`, which may only quote the table.
    Plain,
    /// `total 8 should be 8`, `8 -> 8`.
    Correction,
    /// `total 8 is 5 too small`.
    Difference,
}

const TOTAL: &[&str] = &["total", "sum", "score", "for", "row", "p", "t"];
const VERBS: &[&str] = &[
    "is", "be", "has", "have", "gives", "makes", "occurs", "appears", "happens", "becomes", "needs", "equals", "to",
    "read", "say", "in",
];
const FILLERS: &[&str] =
    &["should", "must", "ought", "can", "really", "actually", "made", "a", "an", "wrong", "misprinted", "it", "occur"];

/// After these, the number before them was not the ways: `total 8 is 5 too small`.
const DIFFERENCES: &[&str] = &["too", "more", "less", "fewer", "extra", "short", "higher", "lower", "out", "off"];
const DEMANDS: &[&str] = &["should", "must", "ought", "becomes", "needs"];

/// Takes the cells out of an answer.
pub(super) fn take_cells<'a>(tokens: &[Token<'a>]) -> (Vec<Token<'a>>, Vec<StatedCell>) {
    let (mut rest, mut cells) = (Vec::new(), Vec::new());
    let mut index = 0;
    while index < tokens.len() {
        let (token, next) = match ways_first_at(tokens, index).or_else(|| amended_cell_at(tokens, index)) {
            Some((cell, end)) => {
                cells.push(cell);
                (Token::LABEL, end)
            }
            None => (tokens[index], index + 1),
        };
        rest.push(token);
        index = next;
    }
    (rest, cells)
}

/// `8 ways for total 8`, and the place after it.
fn ways_first_at(tokens: &[Token], start: usize) -> Option<(StatedCell, usize)> {
    const NOUNS: &[&str] = &["total", "sum", "score", "make", "making", "get", "getting"];
    const JOINTS: &[&str] = &["for", "to", "of", "a", "an", "the"];
    let ways = tokens[start].value()?.try_into().ok()?;
    let rest = tokens.get(start + 2..).filter(|_| tokens[start + 1].says(&["ways", "way"]))?;
    let link = &rest[..rest.iter().take(7).position(|token| !token.says(NOUNS) && !token.says(JOINTS))?];
    let place = start + 2 + link.len();
    let is_linked = link.first()?.says(JOINTS) && link.iter().any(|token| token.says(NOUNS));
    let total = tokens[place].value().filter(|_| is_linked)?;
    Some((StatedCell { total, ways, is_certain: true, manner: Manner::Plain }, place + 1))
}

/// As `cell_at`, but in `total 8 = 3 → 8` the last number is the ways.
fn amended_cell_at(tokens: &[Token], start: usize) -> Option<(StatedCell, usize)> {
    let (cell, end) = cell_at(tokens, start)?;
    Some(match cell_at(tokens, end - 1).filter(|_| is_demand(near(tokens, end, 0))) {
        Some((amended, end)) => (StatedCell { total: cell.total, is_certain: false, ..amended }, end),
        None => (cell, end),
    })
}

fn is_demand(token: Token) -> bool {
    token.says(DEMANDS) || token.is("→")
}

/// The cell that starts here, and the place after it.
fn cell_at(tokens: &[Token], start: usize) -> Option<(StatedCell, usize)> {
    let negative = is_minus(tokens, start);
    let place = start + usize::from(negative);
    let total = near(tokens, place, 0).value()?;
    let before = near(tokens, start, -1);
    if before.is("*^/") || before.says(&["x"]) {
        return None;
    }
    let link = &tokens[place + 1..];
    let link = &link[..link.iter().take(9).position(|token| token.is_digits())?];
    let last = place + 1 + link.len();
    let by_sign =
        matches!(link, [sign] if sign.is("=→:")) || matches!(link, [close, sign] if close.is(")") && sign.is("="));
    let by_words = link.last().is_some_and(|token| !token.is(","))
        && link.first().is_some_and(|token| token.is_word())
        && link.iter().any(|token| token.says(VERBS))
        && link.iter().all(|token| token.says(VERBS) || token.says(FILLERS) || token.is(",:="));
    if !(by_sign || by_words) {
        return None;
    }
    let end = after_remarks(tokens, last + 1);
    let manner = if near(tokens, last, 1).says(DIFFERENCES) || near(tokens, end, 0).says(DIFFERENCES) {
        Manner::Difference
    } else if link.iter().copied().any(is_demand) {
        Manner::Correction
    } else {
        Manner::Plain
    };
    let is_named = (1..=2).any(|back| near(tokens, start, -back).says(TOTAL));
    let goes_on = manner == Manner::Difference || is_demand(near(tokens, last, 1));
    let is_certain =
        !goes_on && (is_named || link.iter().any(|token| token.is("=")) || tokens[end - 1].says(&["ways"]));
    let ways = tokens[last].value()?.try_into().ok()?;
    Some((StatedCell { total: if negative { -total } else { total }, ways, is_certain, manner }, end))
}

/// Skips what may follow the ways: `/36`, `ways`, `not 3`, `instead of 3`.
fn after_remarks(tokens: &[Token], mut index: usize) -> usize {
    loop {
        let [first, second, third] = [0, 1, 2].map(|step| near(tokens, index, step));
        index += if first.says(&["ways", "way", "times"]) {
            1
        } else if (first.is("/") && first.is_glued() || first.says(&["not"])) && second.is_digits() {
            2
        } else if second.says(&["not", "of", "than"]) && third.is_digits() && !first.is_digits() {
            3
        } else {
            return index;
        };
    }
}
