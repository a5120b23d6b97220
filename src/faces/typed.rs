//! Pairs as people type them.

use regex_lite::Regex;

use crate::error::{Error, Place, Result, shortened};

/// Reads `1-3,2-5,4-6`. Spaces or semicolons may part the pairs, and a negative number may have brackets.
pub(crate) fn pairs(text: &str) -> Result<Vec<(i64, i64)>> {
    let face = r"\(?([-−]?[0-9]{1,10})\)?";
    let pair = Regex::new(&format!(r"^{face}\s*[-−–—:/]\s*{face}([,;\s]+|$)")).map_err(Error::internal)?;
    let (mut pairs, mut rest) = (Vec::new(), text.trim_start());
    while pairs.is_empty() || !rest.is_empty() {
        let parts = pair.captures(rest).ok_or_else(|| unreadable(text, text.len() - rest.len()))?;
        let number = |group: usize| parts[group].replace('−', "-").parse().map_err(Error::internal);
        pairs.push((number(1)?, number(2)?));
        rest = &rest[parts[0].len()..];
    }
    Ok(pairs)
}

fn unreadable(text: &str, start: usize) -> Error {
    let fault = text[start..].split([',', ';']).next().unwrap_or_default();
    let error = Error::new(
        format!("\"{}\" is not a pair of faces or the name of a pairing", shortened(fault, 30)),
        "give sevens, primes, turned, equal, or pairs such as 1-3,2-5,4-6",
    );
    error.at(Place { excerpt: Some((text.to_owned(), start..start + fault.len())), ..Place::default() })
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
