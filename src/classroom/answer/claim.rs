//! The answer that there are no such dice.

use super::tokens::{Token, near};

/// What an answer says in words about whether the dice exist.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Claim {
    Nothing,
    Impossible,
    /// It speaks of impossibility, but may mean something else.
    Unclear,
}

pub(super) const ORDINARY: &[&str] = &["ordinary", "standard", "normal", "regular", "usual"];
const NEGATIONS: &[&str] =
    &["not", "isnt", "arent", "cant", "cannot", "dont", "doesnt", "wont", "never", "couldnt", "wasnt", "didnt"];
const SOUGHT: &[&str] = &[
    "solution",
    "solutions",
    "soln",
    "solns",
    "dice",
    "die",
    "pair",
    "pairs",
    "set",
    "sets",
    "combination",
    "combinations",
    "numbering",
    "numbers",
];
const QUALIFIERS: &[&str] = &["such", "valid", "possible", "real", "two", "correct", "suitable", "matching"];
const HELPERS: &[&str] = &["be", "think", "believe", "it", "its", "is", "this", "that", "are", "even", "actually"];
const FEASIBLE: &[&str] = &["possible", "solvable", "doable", "exist", "exists", "done", "made", "solved"];

pub(super) fn claim(tokens: &[Token]) -> Claim {
    let words: Vec<&str> = (0..tokens.len()).filter_map(|index| word(tokens, index)).collect();
    let only_marks = words.is_empty() && !tokens.iter().any(|token| token.is_digits());
    if only_marks && tokens.iter().any(|token| token.is("∅")) || is_bare_none(&words) {
        return Claim::Impossible;
    }
    let Some((start, end)) = (0..words.len()).find_map(|start| Some((start, start + phrase(&words[start..])?))) else {
        return Claim::Nothing;
    };
    let (before, after) = (&words[start.saturating_sub(4)..start], &words[end..words.len().min(end + 2)]);
    let any = |words: &[&str], among: &[&str]| words.iter().any(|word| among.contains(word));
    if any(
        &words[start.saturating_sub(4)..end + after.len()],
        &["other", "others", "else", "otherwise", "rest", "remaining"],
    ) {
        return Claim::Nothing;
    }
    let is_denied = any(before, NEGATIONS) && !any(before, &["sure", "so", "therefore", "hence", "but"]);
    if is_denied || any(before, &["thought"]) {
        return Claim::Nothing;
    }
    let is_complaint = any(after, &["me", "yet", "read", "tell", "know", "say", "understand", "type", "see", "sorry"]);
    let is_hedged = any(before, &["or", "nearly", "almost", "if", "whether"]) || after.first() == Some(&"or");
    let is_own_lack = words[start] == "no" && matches!(before, [.., "i" | "ive", "have" | "had" | "got"] | [.., "ive"]);
    if is_complaint || is_hedged || is_own_lack || gives_up(&words) { Claim::Unclear } else { Claim::Impossible }
}

/// The word at this place, with `0 solutions` as `no solutions`.
fn word<'a>(tokens: &[Token<'a>], index: usize) -> Option<&'a str> {
    let (before, token, after) = (near(tokens, index, -1), tokens[index], near(tokens, index, 1));
    let is_in_list = before.is_digits() || before.is(",.-") && near(tokens, index, -2).is_digits();
    let counts_none = ["0", "zero"].contains(&token.text) && after.says(&["solutions", "solns", "pairs", "sets"]);
    if counts_none && !is_in_list { Some("no") } else { token.is_word().then_some(token.text) }
}

/// Whether the writer says that they stopped, or could not start.
fn gives_up(words: &[&str]) -> bool {
    words.iter().any(|word| ["stuck", "forgot", "idk", "dunno"].contains(word))
        || words.windows(2).any(|pair| {
            matches!(pair, ["give" | "gave" | "given" | "giving", "up"] | ["at", "home"] | ["of" | "no", "time"])
        })
}

fn is_bare_none(words: &[&str]) -> bool {
    let means_none = |word: &&str| ["none", "dne", "arent", "isnt"].contains(word);
    let is_padding =
        |word: &&str| ["there", "theres", "are", "is", "any", "exist", "work", "i", "think"].contains(word);
    words.iter().filter(|word| means_none(word)).count() == 1
        && words.iter().all(|word| means_none(word) || is_padding(word))
}

/// The length of the phrase for "impossible" that these words start with.
fn phrase(words: &[&str]) -> Option<usize> {
    let (&first, rest) = words.split_first()?;
    let ending = |skipped: &[&str], last: &[&str]| {
        let place = rest.iter().take(6).position(|word| !skipped.contains(word))?;
        last.contains(&rest[place]).then_some(place + 2)
    };
    if is_impossible(first) {
        Some(1)
    } else if first == "no" {
        // `No answer` alone may mean that the writer has none.
        ending(QUALIFIERS, SOUGHT).or_else(|| ending(QUALIFIERS, &["answer", "answers"]).filter(|&length| length > 2))
    } else if ["is", "are", "theres"].contains(&first) && matches!(rest, ["no", "answer" | "answers", ..]) {
        Some(3)
    } else if NEGATIONS.contains(&first) {
        let denies_any = matches!(rest, ["any" | "a", sought, ..] if SOUGHT.contains(sought) && first.ends_with("nt"));
        ending(HELPERS, FEASIBLE).or(denies_any.then_some(3))
    } else {
        None
    }
}

/// `Impossible` and its synonyms, however they are spelt.
fn is_impossible(word: &str) -> bool {
    let mut letters: Vec<char> = word.chars().collect();
    letters.dedup();
    let word: String = letters.into_iter().collect();
    ["impos", "inpos", "unpos", "unsolv", "unsolub", "insolub", "infeas"].iter().any(|start| word.starts_with(start))
        && word.contains(['b', 'l'])
}

/// Whether the answer gives a reason, so that dice beside "impossible" are part of an argument.
pub(super) fn is_argued(tokens: &[Token]) -> bool {
    let reasons = ["because", "since", "as", "so", "closest", "nearest", "tried", "would", "therefore", "hence"];
    tokens.iter().any(|token| token.says(&reasons))
}

/// Whether the answer denies a list of numbers: `it is not 1,2,3`.
pub(super) fn denies_a_list(tokens: &[Token]) -> bool {
    tokens.iter().enumerate().filter(|(_, token)| token.says(NEGATIONS)).any(|(index, _)| {
        let mut rest = tokens[index + 1..].iter().take(12).skip_while(|token| token.says(&["be"]) || token.is("([{"));
        rest.next().is_some_and(|token| token.is_digits())
            && rest.take_while(|token| token.is_digits() || token.is(",-")).filter(|token| token.is_digits()).count()
                > 1
    })
}

/// Whether the answer names ordinary dice in words.
pub(super) fn names_ordinary_dice(tokens: &[Token]) -> bool {
    tokens.iter().any(|token| token.says(ORDINARY))
        && !tokens.iter().any(|token| token.says(NEGATIONS) || token.says(&["non", "no"]))
}

/// Whether the answer says that its one die stands for them all.
pub(super) fn repeats_its_die(tokens: &[Token]) -> bool {
    let is_doubled =
        |pair: [&Token; 2]| pair.iter().any(|token| token.says(&["x"])) && pair.iter().any(|token| token.text == "2");
    tokens.iter().any(|token| token.says(&["both", "twice", "same", "identical", "each", "ditto"]))
        || [tokens.first_chunk::<2>(), tokens.last_chunk()]
            .into_iter()
            .flatten()
            .any(|pair| is_doubled(pair.each_ref()))
}
