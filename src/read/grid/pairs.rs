//! A table written as pairs, several to a line: `2:1, 3:2, 4:1`, `2,1 3,2 4,1` or `{2: 1, 3: 2, 4: 1}`.

use itertools::Itertools;

use super::{Separator, Sheet};
use crate::model::limits;
use crate::read::figure::Kind;

const BRACKETS: [char; 6] = ['(', ')', '[', ']', '{', '}'];

fn is_punctuation(letter: char) -> bool {
    letter.is_whitespace() || BRACKETS.contains(&letter) || matches!(letter, ',' | ';' | ':' | '=')
}

/// A row for each pair, if the text is nothing but pairs and some line has more than one.
pub(super) fn sheet(text: &str, name: &str) -> Option<Sheet> {
    let words = (1..).zip(text.lines()).flat_map(|(number, line)| {
        line.split(is_punctuation).filter(|word| !word.is_empty()).map(move |word| (number, word))
    });
    let figure = |(line, word)| Kind::of(word).is_figure().then_some((line, word));
    let words: Vec<(usize, &str)> = words.take(2 * limits::SPAN + 1).map(figure).collect::<Option<_>>()?;
    let start_of = |word: &str| word.as_ptr().addr() - text.as_ptr().addr();
    let links = words.iter().tuple_windows().map(|(a, b)| &text[start_of(a.1) + a.1.len()..start_of(b.1)]);
    let within = links.clone().step_by(2).map(str::trim).dedup().exactly_one().ok()?;
    let is_one_line = words[0].0 == words[words.len() - 1].0;
    // Over several lines, bare commas are more likely decimal marks.
    let is_link = matches!(within, ":" | "=") || within == "," && (is_one_line || text.contains(BRACKETS));
    let are_pairs = is_link
        && words.len().is_multiple_of(2)
        && links.skip(1).step_by(2).all(|between| between.trim() != within)
        && words.iter().tuple_windows().any(|(first, _, third)| first.0 == third.0);
    are_pairs.then(|| {
        let mut sheet = Sheet::new(name, if within == "," { Separator::Comma } else { Separator::Colon });
        sheet.push(words[0].0, ["total", "ways"]);
        words.iter().tuples().for_each(|(total, ways)| sheet.push(total.0, [total.1, ways.1]));
        sheet
    })
}
