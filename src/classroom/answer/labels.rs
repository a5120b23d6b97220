//! The numbers in an answer that are not faces: `Die 1:`, `2)`, `1st`, `6-sided`.

use super::claim::ORDINARY;
use super::tokens::{Kind, PART, Token, near, spelt_number};

const NAMED_BY_NUMBER: &[&str] = &[
    "die", "dice", "dye", "cube", "spinner", "solution", "sol", "set", "pair", "answer", "ans", "option", "question",
    "case", "no", "number", "dé", "dado", "würfel",
];
const COUNTED: &[&str] =
    &["die", "dice", "cubes", "sides", "faces", "solutions", "pairs", "sets", "answers", "ways", "outcomes", "options"];

fn without<'a>(tokens: &[Token<'a>], is_label: fn(&[Token], usize) -> bool) -> Vec<Token<'a>> {
    (0..tokens.len()).map(|index| if is_label(tokens, index) { Token::LABEL } else { tokens[index] }).collect()
}

pub(super) fn without_counts<'a>(tokens: &[Token<'a>]) -> Vec<Token<'a>> {
    without(tokens, is_count)
}

/// The tokens without the numbers that are certainly labels.
pub(super) fn without_labels<'a>(tokens: &[Token<'a>]) -> Vec<Token<'a>> {
    let mut result = without(tokens, is_named_label);
    for index in numbered_items(&result) {
        result[index] = Token::LABEL;
        result[index + 1] = Token::LABEL;
    }
    result
}

/// The tokens without the numbers that may be labels, as in `Die 1 1 4 5`, and whether those count up
/// from 1 as labels do. There is nothing if the answer has no such number.
pub(super) fn without_possible_labels<'a>(tokens: &[Token<'a>]) -> Option<(Vec<Token<'a>>, bool)> {
    let starts_tight_list = |index| near(tokens, index, 1).is(",") && near(tokens, index, 2).is_glued();
    let places: Vec<usize> =
        (0..tokens.len()).filter(|&index| follows_label_word(tokens, index) && !starts_tight_list(index)).collect();
    let counts_up = places.len() > 1 && places.iter().zip(1..).all(|(&index, nth)| tokens[index].value() == Some(nth));
    let mut result = tokens.to_vec();
    for &index in &places {
        result[index] = Token::LABEL;
    }
    (!places.is_empty()).then_some((result, counts_up))
}

fn is_short_number(token: Token) -> bool {
    token.is_digits() && token.text.len() <= 2 || spelt_number(token).is_some()
}

fn follows_label_word(tokens: &[Token], index: usize) -> bool {
    let (before, token) = (near(tokens, index, -1), tokens[index]);
    let glued_to_word = before.is_word() && token.is_glued() && !before.says(&["x", "and"]);
    let after_stop = before.is("._") && near(tokens, index, -2).says(NAMED_BY_NUMBER);
    is_short_number(token) && (glued_to_word || after_stop || before.is("#№") || before.says(NAMED_BY_NUMBER))
}

fn is_named_label(tokens: &[Token], index: usize) -> bool {
    let after = near(tokens, index, 1);
    let closes = after.is(":=→()[{\n") || after.is_word() && !after.says(&["x", "s"]);
    follows_label_word(tokens, index) && (closes || tokens[index].is_word())
}

/// `1st`, `6-sided`, `the 2 dice`, `2 normal dice`, but not the 6 of `5, 6 die B`.
fn is_count(tokens: &[Token], index: usize) -> bool {
    if !is_short_number(tokens[index]) {
        return false;
    }
    let (before, after) = (near(tokens, index, -1), near(tokens, index, 1));
    let noun = if after.is("-") { near(tokens, index, 2) } else { after };
    let starts_phrase = before.is_word() && !before.says(&["and"]) || before.ends_line() || before.is("(.");
    let is_face_on_a_line = before.is("\n") && near(tokens, index, -2).is_digits() && noun.says(&["die", "dice"]);
    after.is_glued() && after.says(&["st", "nd", "rd", "th"])
        || noun.says(&["sided", "faced"])
        || after.says(ORDINARY) && starts_phrase && !near(tokens, index, -2).is_digits()
        || noun.says(COUNTED) && starts_phrase && !is_face_on_a_line
}

/// The places of the numbers in `1) … 2) …`, `(1) … (2) …`, `1. … 2. …` or `1: … 2: …`.
fn numbered_items(tokens: &[Token]) -> Vec<usize> {
    let mut places: Vec<usize> = Vec::new();
    let (mut last, mut depth) = (0, 0usize);
    for (index, token) in tokens.iter().enumerate() {
        let (before, after) = (near(tokens, index, -1), near(tokens, index, 1));
        let starts = before.ends_line() || before.is_word() || before.is(":(") || before.kind == Kind::Label;
        let in_order = token.value().is_some_and(|value| {
            value == 1 && starts || value == last + 1 && last > 0 && !(before.is(",") && token.is_glued())
        });
        let closes_a_list = after.is(")") && depth > 0 && !before.is("(");
        if in_order && !closes_a_list && heads_an_item(tokens, index) {
            last = token.value().unwrap_or_default();
            places.push(index);
        }
        depth = if token.is("(") { depth + 1 } else { depth.saturating_sub(token.is(")").into()) };
    }
    // One `1=` or `1 is` alone is more likely a cell of the table.
    if places.len() == 1 && !tokens[places[0] + 1].is("):.") { Vec::new() } else { places }
}

fn heads_an_item(tokens: &[Token], index: usize) -> bool {
    let [mark, first, second] = [1, 2, 3].map(|step| near(tokens, index, step));
    let is_mark = mark.is("):=")
        || mark.says(&["is", "has"])
        || mark.is(".") && !(first.is_glued() && first.is_digits()) && !first.is(".");
    let mark_separates_faces = first.is_digits() && first.text.len() <= 2 && second.kind == mark.kind;
    let ways_follow = mark.is(":=") && (second.ends_line() || near(tokens, index, 5).kind == mark.kind);
    let is_cell = first.is_digits() && first.text.len() <= 2 && ways_follow;
    let each_face_is_bracketed = first.is("(") && near(tokens, index, 4).is(")");
    is_mark && !mark_separates_faces && !is_cell && !each_face_is_bracketed && index + 2 < tokens.len()
}

/// The tokens with a `d6` or a `2d6` that stands alone written as `(1..6)`, once for each die.
pub(super) fn with_ordinary_dice_spelt_out<'a>(tokens: &[Token<'a>]) -> Vec<Token<'a>> {
    let mut result = Vec::with_capacity(tokens.len());
    let mut index = 0;
    while index < tokens.len() {
        let count = tokens[index].value().filter(|count| (1..=9).contains(count) && near(tokens, index, 1).is_glued());
        let [d, sides, after] = [0, 1, 2].map(|step| near(tokens, index + usize::from(count.is_some()), step));
        let is_sides = sides.is_glued() && sides.value().is_some_and(|sides| sides > 2 && sides <= 100);
        // Without a count, a `d6` at the end of a line may head the list on the next.
        let ends = after.is("+&;")
            || after.says(&["and", "with", "or"])
            || after.kind == Kind::Mark(PART)
            || count.is_some() && after.is(",\n");
        if d.says(&["d"]) && is_sides && ends {
            let die =
                [Token::mark('('), Token::digits("1"), Token::mark('.'), Token::mark('.'), sides, Token::mark(')')];
            result.extend((0..count.unwrap_or(1)).flat_map(|_| die));
            index += 2 + usize::from(count.is_some());
        } else {
            result.push(tokens[index]);
            index += 1;
        }
    }
    result
}
