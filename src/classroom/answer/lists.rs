//! The numbers of an answer in order, each with what separates it from the one before.

use std::hash::{DefaultHasher, Hash, Hasher};

use itertools::Itertools;

use super::tokens::{Kind, PART, Token, is_minus, near};

/// Ranges and repeats are not written out past this many numbers.
const MOST_NUMBERS: usize = 300_000;

/// How firmly something separates two numbers, the weakest first.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Rank {
    /// Nothing at all: the digits of `145666`.
    #[default]
    Joined,
    /// A space, a comma or a dash.
    Soft,
    And,
    /// `+`, `/`, `;` and the like.
    Mark,
    /// A new line or sentence.
    Line,
    /// A bracket, a word or a new part.
    Hard,
}

/// What a separator may mean besides separating.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(super) enum Link {
    #[default]
    Nothing,
    /// `1..6`, `1 to 6`.
    Range,
    /// `1-6`.
    Dash,
    /// `6x3`, `6:3`.
    Times,
    Plus,
    /// `1.5`.
    Point,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(super) struct Gap {
    pub rank: Rank,
    pub link: Link,
    /// Equal for gaps that have the same marks.
    pub marks: u64,
    pub spaces: u8,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Entry<'a> {
    /// Nothing for a number that is too long to be a face.
    pub value: Option<i64>,
    /// As typed. It is empty for a number that was only implied.
    pub digits: &'a str,
    pub gap: Gap,
}

impl Entry<'_> {
    pub(super) fn implied(value: i64, gap: Gap) -> Self {
        Self { value: Some(value), digits: "", gap }
    }
}

/// The places of the dashes that may be either a minus or punctuation: `A -1,4,5`, a bullet, or where no
/// face may be negative, `1 -4 -5 -6` and `5,6 -2,2`.
pub(super) fn doubtful_dashes(tokens: &[Token], may_be_negative: bool) -> Vec<usize> {
    let minuses = (0..tokens.len()).filter(|&index| is_minus(tokens, index)).collect_vec();
    let is_bulleted = has_bullets(tokens);
    let is_doubtful = |&index: &usize| {
        let before = near(tokens, index, -1);
        let follows_label =
            before.kind == Kind::Label || before.is_word() && !before.says(&["and", "is", "are", "with"]);
        let separates = before.is_digits() && (minuses.len() > 3 || near(tokens, index, 2).is(","));
        follows_label || before.ends_line() && is_bulleted || separates && !may_be_negative
    };
    minuses.iter().copied().filter(is_doubtful).collect()
}

/// Whether the answer has several lines, all of which start with a dash.
fn has_bullets(tokens: &[Token]) -> bool {
    let mut lines = tokens.split(|token| token.is("\n")).filter_map(<[Token]>::first);
    lines.clone().count() > 1 && lines.all(|first| first.is("-"))
}

/// The numbers, with ranges written out, and with no minus at the places in `punctuation`. There is
/// nothing if they are too many.
pub(super) fn entries<'a>(tokens: &[Token<'a>], punctuation: &[usize]) -> Option<Vec<Entry<'a>>> {
    let mut entries: Vec<Entry> = Vec::new();
    let mut gap_start = 0;
    // In `-1,0,+1` the plus is a sign, and does not part two dice.
    let has_signs = (0..tokens.len()).any(|index| is_minus(tokens, index));
    for (index, token) in tokens.iter().enumerate().filter(|(_, token)| token.is_digits()) {
        let negative = index > 0 && is_minus(tokens, index - 1) && punctuation.binary_search(&(index - 1)).is_err();
        let positive =
            has_signs && token.is_glued() && near(tokens, index, -1).is("+") && near(tokens, index, -2).is(",");
        let first = index - usize::from(negative || positive);
        let gap = gap(&tokens[gap_start..first], tokens[first].spaces);
        gap_start = index + 1;
        let ends_number = !(near(tokens, index, 1).is(".") && near(tokens, index, 2).is_glued());
        let is_zero_decimal = gap.link == Link::Point && token.value() == Some(0) && ends_number;
        if is_zero_decimal && entries.last().is_some_and(|last| last.gap.link != Link::Point) {
            continue;
        }
        let value = token.value().map(|value| if negative { -value } else { value });
        entries.push(Entry { value, digits: if negative { "" } else { token.text }, gap });
    }
    if entries.iter().any(|entry| entry.gap.link == Link::Range) {
        with_ranges(&entries, Link::Range)
    } else {
        Some(entries)
    }
}

fn gap(between: &[Token], spaces_after: u8) -> Gap {
    let spaces = between.iter().map(|token| token.spaces).fold(spaces_after, u8::max);
    let dots = between.iter().filter(|token| token.is(".")).count();
    let link = match between {
        [only] if only.says(&["to", "through"]) => Link::Range,
        [only] if only.is("-") => Link::Dash,
        [only] if only.is("*:") || only.says(&["x"]) => Link::Times,
        [only] if only.is("+") => Link::Plus,
        [only] if only.is(".") && spaces == 0 => Link::Point,
        [open, times] if open.is("(") && (times.is("*") || times.says(&["x"])) => Link::Times,
        _ if dots > 1 && between.iter().all(|token| token.is(".,")) => Link::Range,
        _ => Link::Nothing,
    };
    let mut marks = DefaultHasher::new();
    for token in between {
        (if let Kind::Mark(mark) = token.kind { mark } else { 'a' }).hash(&mut marks);
    }
    let has_blank_line = between.iter().filter(|token| token.is("\n")).count() > 1;
    let rank = match between.iter().map(|&token| rank(token)).max() {
        _ if has_blank_line => Rank::Hard,
        Some(rank) if link != Link::Point => rank,
        _ => Rank::Soft,
    };
    Gap { rank, link, marks: marks.finish(), spaces }
}

fn rank(token: Token) -> Rank {
    match token.kind {
        Kind::Mark(',' | '-') => Rank::Soft,
        Kind::Mark('&') => Rank::And,
        Kind::Word if token.says(&["and", "n", "et", "und", "y"]) => Rank::And,
        Kind::Mark('\n' | '.' | '!' | '?') => Rank::Line,
        Kind::Mark('(' | ')' | '[' | ']' | '{' | '}' | '<' | '>' | PART) | Kind::Word | Kind::Label => Rank::Hard,
        Kind::Mark(_) | Kind::Digits => Rank::Mark,
    }
}

/// The entries with each ascending pair that has this link written out as a range.
pub(super) fn with_ranges<'a>(entries: &[Entry<'a>], link: Link) -> Option<Vec<Entry<'a>>> {
    let mut result: Vec<Entry> = Vec::new();
    for (index, entry) in entries.iter().enumerate() {
        let is_chained = entries.get(index + 1).is_some_and(|next| next.gap.link == link)
            || index > 1 && entries[index - 1].gap.link == link;
        match (result.last().and_then(|last| last.value), entry.value) {
            (Some(from), Some(to)) if entry.gap.link == link && from < to && !is_chained => {
                if to.abs_diff(from) > MOST_NUMBERS.saturating_sub(result.len()) as u64 {
                    return None;
                }
                result.extend((from + 1..=to).map(|value| Entry::implied(value, Gap::default())));
            }
            _ => result.push(*entry),
        }
    }
    Some(result)
}

/// The entries with `6x3` as three 6s, or as six 3s if the count comes first.
pub(super) fn with_repeats<'a>(entries: &[Entry<'a>], count_first: bool) -> Option<Vec<Entry<'a>>> {
    let mut result: Vec<Entry> = Vec::new();
    let mut is_bracketed = false;
    for entry in entries {
        if entry.gap.link == Link::Times {
            let before = result.pop()?;
            let (face, count) = if count_first { (entry.value?, before.value?) } else { (before.value?, entry.value?) };
            let count = usize::try_from(count).ok().filter(|&count| count <= 100 && result.len() < MOST_NUMBERS)?;
            result.push(Entry::implied(face, before.gap));
            result.extend((1..count).map(|_| Entry::implied(face, Gap::default())));
            is_bracketed = true;
        } else if std::mem::take(&mut is_bracketed) {
            // The bracket that closes `6 (x3)` may not end the die, so only the count of faces can tell.
            result.push(Entry { gap: Gap { rank: Rank::Soft, ..entry.gap }, ..*entry });
        } else {
            result.push(*entry);
        }
    }
    Some(result)
}

/// The entries with each number as typed replaced by the faces that `split` finds in it.
pub(super) fn with_digits_split<'a>(entries: &[Entry<'a>], split: impl Fn(&str) -> Option<Vec<i64>>) -> Vec<Entry<'a>> {
    let faces = |entry: &Entry<'a>| match split(entry.digits) {
        Some(faces) => {
            let gaps = std::iter::once(entry.gap).chain(std::iter::repeat(Gap::default()));
            faces.into_iter().zip(gaps).map(|(face, gap)| Entry::implied(face, gap)).collect()
        }
        None => vec![*entry],
    };
    entries.iter().flat_map(faces).collect()
}

pub(super) fn single_digits(digits: &str) -> Vec<i64> {
    digits.bytes().map(|digit| i64::from(digit - b'0')).collect()
}

/// The one way to cut these digits into `sides` allowed faces of one or two digits, if there is just one.
pub(super) fn only_split(digits: &str, sides: usize, allows: &dyn Fn(i64) -> bool) -> Option<Vec<i64>> {
    let long_faces = digits.len().checked_sub(sides).filter(|&long| long <= sides && digits.len() <= 16)?;
    let digits = single_digits(digits);
    let split = |long: Vec<usize>| {
        let mut rest = digits.iter().copied();
        let faces = (0..sides).map(|place| {
            let first = rest.next()?;
            let face = if long.contains(&place) { (first > 0).then_some(10 * first + rest.next()?)? } else { first };
            allows(face).then_some(face)
        });
        faces.collect::<Option<Vec<i64>>>().map(|faces| faces.into_iter().sorted().collect_vec())
    };
    (0..sides).combinations(long_faces).filter_map(split).dedup().exactly_one().ok()
}
