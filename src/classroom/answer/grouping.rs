//! The ways in which a list of numbers may fall into dice.

use itertools::Itertools;

use super::lists::{Entry, Gap, Link, Rank};
use crate::model::Rules;

/// The faces of each die, in the order typed.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) struct Grouping {
    pub dice: Vec<Vec<i64>>,
    /// Whether the writer marked these breaks, and nothing was left out.
    pub is_marked: bool,
}

/// Every likely grouping, the likeliest first.
pub(super) fn groupings(entries: &[Entry], rules: &Rules, has_words: bool) -> Vec<Grouping> {
    let mut found = marked_groupings(entries, rules);
    found.extend(counted_groupings(entries, rules));
    found.extend(by_columns(entries, rules.dice()));
    if has_words && let Some(kept) = without_strays(entries, rules) {
        let rest = marked_groupings(&kept, rules).into_iter();
        found.extend(rest.map(|grouping| Grouping { is_marked: false, ..grouping }));
    }
    found.dedup();
    found
}

/// Breaks at the firmer separators, or at all but the commonest.
fn marked_groupings(entries: &[Entry], rules: &Rules) -> Vec<Grouping> {
    let gaps = || entries.iter().skip(1).map(|entry| entry.gap);
    let ranks = gaps().map(|gap| gap.rank).sorted().dedup().collect_vec();
    let mut found = Vec::new();
    for &rank in &ranks {
        found.extend(split(entries, rules, |gap| gap.rank > rank));
        if rank == ranks[0] {
            found.extend(off_the_commonest(entries, rules, |gap| (gap.marks, 0)));
            found.extend(off_the_commonest(entries, rules, |gap| (gap.marks, gap.spaces)));
        }
    }
    if entries.len() <= rules.dice() {
        found.extend(split(entries, rules, |_| true));
    }
    found
}

fn off_the_commonest(entries: &[Entry], rules: &Rules, look: fn(Gap) -> (u64, u8)) -> Option<Grouping> {
    let looks = entries.iter().skip(1).map(|entry| look(entry.gap)).sorted().dedup_with_count();
    let (_, commonest) = looks.max()?;
    split(entries, rules, |gap| look(gap) != commonest && gap.rank != Rank::Joined)
}

/// Breaks the list at these gaps, but not at the `and` of `4, 5 and 6`.
fn split(entries: &[Entry], rules: &Rules, breaks: impl Fn(Gap) -> bool) -> Option<Grouping> {
    let has_one_sided_die = rules.sides.iter().any(|sides| sides.exactly() == Some(1));
    let mut dice: Vec<Vec<i64>> = Vec::new();
    for run in entries.chunk_by(|_, next| !breaks(next.gap)) {
        let faces: Vec<i64> = run.iter().map(|entry| entry.value).collect::<Option<_>>()?;
        match dice.last_mut() {
            Some(last) if run.len() == 1 && run[0].gap.rank == Rank::And && !has_one_sided_die => last.extend(faces),
            _ => dice.push(faces),
        }
    }
    let is_point = |entry: &Entry| entry.gap.link == Link::Point;
    let has_decimals =
        entries.iter().any(is_point) && !entries.iter().tuple_windows().any(|(a, b)| is_point(a) && is_point(b));
    Some(Grouping { dice, is_marked: !has_decimals })
}

/// Breaks where the count of faces says, so long as no firmer separator lies within a die.
fn counted_groupings(entries: &[Entry], rules: &Rules) -> Vec<Grouping> {
    let Some(sides) = rules.fixed_sides() else { return Vec::new() };
    if !entries.len().is_multiple_of(sides.iter().map(|&sides| sides as usize).sum()) {
        return Vec::new();
    }
    let are_equal = sides.iter().all_equal();
    let orders = match sides.len() {
        2..=4 if !are_equal => sides.iter().copied().permutations(sides.len()).sorted().dedup().collect(),
        _ => vec![sides],
    };
    orders.iter().filter_map(|order| cut_by_count(entries, order, are_equal)).collect()
}

fn cut_by_count(entries: &[Entry], order: &[u32], are_equal: bool) -> Option<Grouping> {
    let mut rest = entries;
    let runs = order.iter().cycle().map_while(|&sides| rest.split_off(..sides as usize)).collect_vec();
    // An `and` may come before the last face of a die, or of any list within it.
    let within = runs.iter().flat_map(|run| run.iter().skip(1)).map(|entry| entry.gap.rank);
    let firmest_within = within.max().unwrap_or_default();
    let weakest_between = runs.iter().skip(1).map(|run| run[0].gap.rank).min().unwrap_or(Rank::Hard);
    if firmest_within > weakest_between {
        return None;
    }
    let dice: Vec<Vec<i64>> =
        runs.iter().map(|run| run.iter().map(|entry| entry.value).collect()).collect::<Option<_>>()?;
    let has_one_separator = entries.iter().skip(1).map(|entry| (entry.gap.marks, entry.gap.link)).all_equal();
    let break_shows = dice.iter().all(|faces| faces.is_sorted()) && !dice.concat().is_sorted();
    let is_cell_for_each_face = are_equal && firmest_within == Rank::Hard;
    Some(Grouping { is_marked: has_one_separator && (break_shows || is_cell_for_each_face), dice })
}

/// The dice side by side, a face of each on every line.
fn by_columns(entries: &[Entry], dice: usize) -> Option<Grouping> {
    let lines = entries.chunk_by(|_, next| next.gap.rank < Rank::Line).collect_vec();
    if lines.len() < 3 || lines.iter().any(|line| line.len() != dice) {
        return None;
    }
    let dice = (0..dice).map(|column| lines.iter().map(|line| line[column].value).collect()).collect::<Option<_>>()?;
    Some(Grouping { dice, is_marked: false })
}

/// The entries without the few numbers of a remark, such as `because 6 × 6 = 36`.
fn without_strays<'a>(entries: &[Entry<'a>], rules: &Rules) -> Option<Vec<Entry<'a>>> {
    let fewest = rules.sides.iter().map(|sides| sides.exactly().unwrap_or(2)).min()?.min(3) as usize;
    let holds_a_list =
        |phrase: &&[Entry]| phrase.chunk_by(|_, next| next.gap.rank <= Rank::And).any(|list| list.len() >= fewest);
    let phrases = entries.chunk_by(|_, next| next.gap.rank < Rank::Line);
    let kept = phrases.filter(holds_a_list).flatten().copied().collect_vec();
    (kept.len() < entries.len() && !kept.is_empty()).then_some(kept)
}
