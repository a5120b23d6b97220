//! The ways in which a list of numbers may fall into dice.

use itertools::Itertools;

use super::lists::{Entry, Gap, Link, Rank};
use crate::model::{Rules, Sides};

/// The faces of each die, in the order typed.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) struct Grouping {
    pub dice: Vec<Vec<i64>>,
    /// Whether the writer marked these breaks, and nothing was left out.
    pub is_marked: bool,
}

/// Every likely grouping, the likeliest first.
pub(super) fn groupings(entries: &[Entry], rules: &Rules, has_remarks: bool) -> Vec<Grouping> {
    let mut found = marked_groupings(entries, rules);
    found.extend(counted_groupings(entries, rules));
    found.extend(by_columns(entries, rules.dice()));
    found.extend(has_remarks.then(|| without_strays(entries, rules)).flatten());
    found.extend(found.first().and_then(|grouping| as_counts(grouping, rules)));
    found.dedup();
    found
}

/// Breaks at the firmer separators, or at all but the commonest.
fn marked_groupings(entries: &[Entry], rules: &Rules) -> Vec<Grouping> {
    let gaps = || entries.iter().skip(1).map(|entry| entry.gap);
    let ranks = gaps().map(|gap| gap.rank).sorted().dedup().collect_vec();
    let mut found = Vec::new();
    for &rank in &ranks {
        let passes_no_break = rank <= Rank::Soft || rank == ranks[0];
        let grouping = split(entries, rules, |gap| gap.rank > rank);
        found.extend(grouping.map(|found| Grouping { is_marked: found.is_marked && passes_no_break, ..found }));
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

/// The entries broken at these gaps, but not at the `and` of `4, 5 and 6`.
fn lists<'e, 'a>(entries: &'e [Entry<'a>], rules: &Rules, breaks: impl Fn(Gap) -> bool) -> Vec<&'e [Entry<'a>]> {
    let has_one_sided_die = rules.sides.contains(&Sides::Exactly(1));
    let is_last_face = |place: usize| {
        let stands_alone = entries.get(place + 1).is_none_or(|next| breaks(next.gap));
        entries[place].gap.rank == Rank::And && stands_alone && !has_one_sided_die
    };
    let starts = (0..entries.len()).filter(|&place| place == 0 || breaks(entries[place].gap) && !is_last_face(place));
    starts.chain([entries.len()]).tuple_windows().map(|(start, end)| &entries[start..end]).collect()
}

fn values(entries: &[Entry]) -> Option<Vec<i64>> {
    entries.iter().map(|entry| entry.value).collect()
}

fn split(entries: &[Entry], rules: &Rules, breaks: impl Fn(Gap) -> bool) -> Option<Grouping> {
    let dice = lists(entries, rules, breaks).into_iter().map(values).collect::<Option<_>>()?;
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

    let within = runs.iter().flat_map(|run| run.iter().skip(1)).map(|entry| entry.gap.rank);
    let firmest_within = within.max().unwrap_or_default();
    let weakest_between = runs.iter().skip(1).map(|run| run[0].gap.rank).min().unwrap_or(Rank::Hard);
    if firmest_within > weakest_between {
        return None;
    }
    let dice: Vec<Vec<i64>> = runs.into_iter().map(values).collect::<Option<_>>()?;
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

/// The lists that could be dice, without the numbers of a remark such as `because 6 × 6 = 36`.
fn without_strays(entries: &[Entry], rules: &Rules) -> Option<Grouping> {
    let is_like_a_die = |length: usize| {
        let is_near = |sides: u32| length == sides as usize || length > 2 && length.abs_diff(sides as usize) <= 2;
        rules.sides.iter().any(|sides| sides.exactly().map_or(length > 1, is_near))
    };
    let is_run_together =
        |entry: &Entry| entry.digits.len() > 3 && is_like_a_die(entry.digits.len()) && entry.digits.bytes().is_sorted();
    let mut dice: Vec<Vec<i64>> = Vec::new();
    let mut follows_a_die = false;
    for list in lists(entries, rules, |gap| gap.rank > Rank::Soft) {
        // In `1,2,3 + 1` the last number is no remark.
        follows_a_die = is_like_a_die(list.len()) || follows_a_die && list[0].gap.link == Link::Plus;
        if follows_a_die {
            dice.push(values(list)?);
        } else if list.iter().any(is_run_together) {
            return None;
        }
    }
    Some(Grouping { dice, is_marked: false })
}

/// Lists that may give how many faces show each number in turn, as `1,0,0,1,1,3` does, with those faces.
fn as_counts(grouping: &Grouping, rules: &Rules) -> Option<Grouping> {
    let faces = |counts: &Vec<i64>| {
        let sides = counts.iter().try_fold(0u32, |sides, &count| sides.checked_add(count.try_into().ok()?))?;
        let numbers = (rules.faces.min.unwrap_or(1)..).zip(counts);
        let faces = numbers.flat_map(|(face, &count)| std::iter::repeat_n(face, count as usize));
        rules.sides.contains(&Sides::Exactly(sides)).then(|| faces.collect())
    };
    let cannot_be_faces = grouping.dice.iter().flatten().any(|&count| !rules.faces.allows(count));
    let dice = grouping.dice.iter().map(faces).collect::<Option<_>>().filter(|_| cannot_be_faces)?;
    Some(Grouping { dice, is_marked: false })
}
