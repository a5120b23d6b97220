//! Pairs as people type them.

use crate::error::{Error, FacesFault, IntoError, Place, Result};

/// Reads `1-3,2-5,4-6`. Spaces or semicolons may part the pairs, and a negative number may have brackets.
pub(crate) fn pairs(text: &str) -> Result<Vec<(i64, i64)>> {
    let (mut pairs, mut rest) = (Vec::new(), text.trim_start());
    while pairs.is_empty() || !rest.is_empty() {
        let (next, after) = pair(rest).ok_or_else(|| unreadable(text, text.len() - rest.len()))?;
        pairs.push(next);
        rest = after;
    }
    Ok(pairs)
}

/// The pair that a text starts with, and what follows its punctuation.
fn pair(text: &str) -> Option<((i64, i64), &str)> {
    let (first, rest) = face(text)?;
    let (second, rest) =
        face(rest.trim_ascii_start().strip_prefix(['-', '−', '–', '—', ':', '/'])?.trim_ascii_start())?;
    let after = rest.trim_start_matches(|mark: char| mark.is_ascii_whitespace() || mark == ',' || mark == ';');
    (rest.is_empty() || after.len() < rest.len()).then_some(((first, second), after))
}

fn face(text: &str) -> Option<(i64, &str)> {
    let text = text.strip_prefix('(').unwrap_or(text);
    let (sign, text) = text.strip_prefix(['-', '−']).map_or((1, text), |digits| (-1, digits));
    let (digits, rest) = text.split_at(text.bytes().take_while(u8::is_ascii_digit).count());
    let size: i64 = digits.parse().ok().filter(|_| digits.len() <= 10)?;
    Some((sign * size, rest.strip_prefix(')').unwrap_or(rest)))
}

fn unreadable(text: &str, start: usize) -> Error {
    let fault = text[start..].split([',', ';']).next().unwrap_or_default();
    FacesFault::NotAPair(fault.to_owned())
        .at(Place { excerpt: Some((text.to_owned(), start..start + fault.len())), ..Place::default() })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn pairs_are_read_with_any_usual_punctuation() {
        for text in ["-2--1,0-10", " (-2)-(-1), 0 – 10 ", "−2:−1; 0/10", "-2 - -1 0-10,"] {
            assert_eq!(pairs(text).unwrap(), [(-2, -1), (0, 10)], "{text}");
        }
    }

    #[test]
    fn the_first_thing_that_is_not_a_pair_is_named() {
        for (text, fault) in [("1-6,2,3-4", "\"2\""), ("1-2-3", "\"1-2-3\""), ("seven", "\"seven\""), ("", "\"\"")] {
            assert!(pairs(text).unwrap_err().cause().starts_with(fault), "{text}");
        }
    }
}
