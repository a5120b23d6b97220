//! Wording for the closest table that dice can make.

use std::io::{self, Write};

use itertools::Itertools;
use num_bigint::BigUint;
use num_integer::Integer;
use num_traits::{One, Zero};
use serde::Serialize;
use serde_json::{Value, json};

use super::document::{Block, Document, Line, code, line_of, strong};
use super::solved::advice::{supposing, try_fit};
use super::solved::families;
use super::words::{Nouns, capitalised, counted, listed, number};
use super::{Ending, Present, csv, json, rules};
use crate::model::{Cell, Die, Fraction, Solution};
use crate::order::Ordered;
use crate::report::Message;
use crate::report::rule_notes::no_floor_for;
use crate::report::setting::{choose, set};
use crate::request::{Among, Nearest};
use crate::solve::lettering::plainest;
use crate::solve::nearest::{Change, Closest, Tie, TiesListed, keeps_to_table};

/// Families of slides that a page shows.
const TIES_SHOWN: usize = 10;
/// Up to this many changes are told in a sentence, and more in a table.
const CHANGES_IN_WORDS: usize = 3;
const CHANGES_SHOWN: usize = 60;

#[derive(Serialize)]
struct NearestJson<'a> {
    #[serde(flatten)]
    summary: Value,
    solutions: Vec<SolutionJson<'a>>,
}

/// Slides borrow one list of changes, since there may be thousands of both.
#[derive(Serialize)]
struct SolutionJson<'a> {
    #[serde(flatten)]
    set: json::SetJson<'a>,
    changes: &'a Value,
}

impl Nearest {
    fn nouns(&self) -> Nouns {
        Nouns::of(self.puzzle.rules.throw())
    }

    /// What one tie is called, in short and in full.
    fn set_nouns(&self) -> (&'static str, &'static str) {
        if self.puzzle.rules.is_pack() { ("pack", "") } else { ("set", " of dice") }
    }

    /// The slide that stands for a tie: the dice that the table was made from, or else the plainest.
    fn representative<'a>(&self, tie: &'a Tie) -> Option<&'a Solution> {
        tie.members.iter().find(|&set| self.puzzle.like.as_ref() == Some(set)).or_else(|| plainest(&tie.members))
    }

    /// Every solution in lexicographic order, with the index of its family among the ties.
    fn solutions(&self) -> impl Iterator<Item = (&Solution, usize)> {
        let ties = self.closest.ties.iter().enumerate();
        ties.flat_map(|(family, tie)| tie.members.iter().map(move |set| (set, family))).ordered()
    }

    /// By the cells that they change, but never with the ordinary dice past the cut.
    fn simplest_first(&self) -> Vec<&Tie> {
        let Closest { ties, .. } = &self.closest;
        let is_kept_in_view = |tie: &Tie| ties.len() > TIES_SHOWN && tie.members.iter().any(Solution::is_ordinary);
        ties.iter().ordered_by_key(|tie| (!is_kept_in_view(tie), tie.changes.len(), &tie.members[0])).collect()
    }

    fn count(&self) -> usize {
        self.closest.ties.iter().map(|tie| tie.members.len()).sum()
    }

    /// Ways that are counted in parts: exactly if they are whole, and otherwise to two places.
    fn amount(&self, in_parts: &BigUint) -> String {
        let parts = &self.closest.parts;
        if in_parts.is_multiple_of(parts) {
            return (in_parts / parts).to_string();
        }
        let (whole, hundredths) = ((in_parts * 200u32 + parts) / (parts * 2u32)).div_rem(&100u32.into());
        format!("{whole}.{hundredths:02}")
    }

    fn amount_json(&self, in_parts: &BigUint) -> Value {
        match in_parts.div_rem(&self.closest.parts) {
            (whole, rest) if rest.is_zero() => json::integer(&whole),
            (whole, _) if whole.bits() > 53 => self.amount(in_parts).into(),
            _ => Fraction::new(in_parts, &self.closest.parts).to_f64().into(),
        }
    }

    fn wanted(&self, cell: &Cell) -> String {
        cell.exact().map_or_else(|| cell.to_string(), |ways| self.amount(ways))
    }

    /// The total, the ways given and the ways of the dice.
    fn cells(&self, change: &Change) -> [String; 3] {
        [change.total.to_string(), self.wanted(&change.wanted), change.ways.to_string()]
    }

    fn verdict(&self) -> Vec<Line> {
        let Some(distance) = &self.closest.distance else {
            let dice = self.nouns().dice;
            return vec![strong(match self.closest.listed {
                TiesListed::All => format!("No {dice} obey these rules."),
                _ => format!("Unfinished: the time ran out before any {dice} that obey the rules were found."),
            })];
        };
        let amount = self.amount(distance);
        let ways = if amount.contains('.') { format!("about {amount} ways") } else { counted(amount, "way") };
        let ways = match self.share() {
            Some(..0.0005) => format!("{ways}, which is under 0.1% of the throws"),
            Some(share) => format!("{ways}, which is {:.1}% of the throws", 100.0 * share),
            None => ways,
        };
        let headline = match (distance.is_zero(), self.closest.proved) {
            (true, _) => "The table needs no change.".to_owned(),
            (false, true) => format!("The nearest table differs by {ways}."),
            (false, false) => format!("Unfinished: the nearest table found in the time differs by {ways}."),
        };
        vec![strong(headline), self.certainty(distance).into()]
    }

    fn certainty(&self, distance: &BigUint) -> String {
        let count = self.count();
        let (set, of_dice) = self.set_nouns();
        let sets = counted(count, set) + of_dice;
        let close = if distance.is_zero() { "with this table" } else { "this close" };
        let ties = match self.closest.listed {
            _ if !self.closest.proved => return "There may be a closer one.".to_owned(),
            TiesListed::All if count == 1 => format!("there is just one {set}{of_dice} {close}"),
            TiesListed::All => format!("there are {sets} {close}"),
            TiesListed::UpToLimit => {
                format!("there are more {set}s{of_dice} {close} than the limit of {}", number(count))
            }
            TiesListed::ThoseFound => format!("the search found {sets} {close}, but cannot rule out more at this size"),
            TiesListed::UntilTimeRanOut => {
                format!("the search found {sets} {close} before the time ran out, and is unfinished")
            }
        };
        if distance.is_zero() { format!("{}.", capitalised(&ties)) } else { format!("Nothing is closer, and {ties}.") }
    }

    fn tie_blocks(&self, tie: &Tie) -> Vec<Block> {
        let mut blocks = Vec::from_iter(self.representative(tie).map(|set| families::thrown(set, &self.puzzle.rules)));
        if tie.members.len() > 1 {
            let slides = counted(tie.members.len() - 1, "slide");
            blocks.push(Block::Note(format!("Also {slides}: add to one die what you take from another.").into()));
        }
        if tie.changes.len() > CHANGES_IN_WORDS {
            let row = |change| self.cells(change).map(Line::from).to_vec();
            let Nouns { total, dice, .. } = self.nouns();
            let header = [total, "ways given", &format!("ways of these {dice}")].map(Line::from).to_vec();
            blocks.push(Block::Rows { header, rows: tie.changes.iter().take(CHANGES_SHOWN).map(row).collect() });
            blocks.extend(left_out(tie.changes.len().saturating_sub(CHANGES_SHOWN), "more change"));
        }
        blocks
    }

    fn label(&self, changes: &[Change]) -> String {
        let total = self.nouns().total;
        let each = changes.iter().map(|change| {
            format!("{total} {} from {} to {}", change.total, self.wanted(&change.wanted), counted(&change.ways, "way"))
        });
        match changes.len() {
            0 => "Change nothing:".to_owned(),
            1..=CHANGES_IN_WORDS => format!("Change {}:", listed(each, "and")),
            cells => format!("Change {}:", counted(cells, total)),
        }
    }

    fn rules_in_words(&self) -> String {
        let totals = &self.closest.totals;
        let kept = keeps_to_table(&self.puzzle.rules) && !totals.is_empty();
        let range = kept.then(|| {
            format!("{}s within the table's range, {} to {}", self.nouns().total, totals.start(), totals.end())
        });
        format!("Rules: {}.", rules::clauses(&self.puzzle.rules).into_iter().chain(range).join("; "))
    }

    fn may_be_throws(&self) -> bool {
        self.puzzle.looks_like_tallies() && self.closest.ties.iter().all(|tie| tie.changes.len() > 1)
    }

    /// For proportions, the distance as a part of all the ways.
    fn share(&self) -> Option<f64> {
        let ways = self.puzzle.rules.ways().filter(|_| self.puzzle.is_of_probabilities())?;
        Some(Fraction::new(self.closest.distance.as_ref()?, &(ways * &self.closest.parts)).to_f64())
    }
}

fn left_out(count: usize, noun: &str) -> Option<Block> {
    (count > 0).then(|| {
        Block::Note(line_of![
            format!("And {}: ", counted(count, noun)),
            code(set("format", "json")),
            " lists them all."
        ])
    })
}

impl Present for Nearest {
    fn document(&self) -> Document {
        let title = format!("Nearest {} for {}", self.nouns().dice, self.puzzle.name);
        let rules = Block::Paragraph(self.rules_in_words().into());
        let mut blocks = vec![Block::Heading(1, title.as_str().into()), rules, Block::Lines(self.verdict())];
        let ties = self.simplest_first();
        let (shown, hidden) = ties.split_at(ties.len().min(TIES_SHOWN));
        blocks.extend(
            shown.iter().map(|tie| Block::Case { label: self.label(&tie.changes).into(), body: self.tie_blocks(tie) }),
        );
        blocks.extend(left_out(
            hidden.iter().map(|tie| tie.members.len()).sum(),
            &format!("more {}", self.set_nouns().0),
        ));
        Document { title, blocks }
    }

    fn json(&self, out: &mut dyn Write) -> io::Result<()> {
        let change = |Change { total, wanted, ways }: &Change| {
            let from = wanted.exact().map_or_else(|| json::cell(wanted), |ways| self.amount_json(ways));
            json!({"total": total, "from": from, "to": json::integer(ways)})
        };
        let Closest { distance, ties, totals, proved, listed, .. } = &self.closest;
        let changes = ties.iter().map(|tie| tie.changes.iter().map(change).collect::<Value>()).collect_vec();
        let solutions = self.solutions().map(|(set, family)| SolutionJson {
            set: json::solution(set, &self.puzzle.rules),
            changes: &changes[family],
        });
        let summary = json!({
            "distance": distance.as_ref().map(|distance| self.amount_json(distance)),
            "exact_distance": self.distance().map(|distance| distance.to_string()),
            "share": self.share(),
            "proved": proved,
            "complete": *listed == TiesListed::All,
            "count": self.count(),
            "rules": json::rules(&self.puzzle),
            "totals": {"min": totals.start(), "max": totals.end()},
        });
        json::write_line(out, &NearestJson { summary, solutions: solutions.collect() })
    }

    fn csv(&self) -> Option<String> {
        let header = ["solution", self.nouns().dice, "total", "from", "to", "distance", "proved", "complete"];
        let Closest { distance, ties, proved, listed, .. } = &self.closest;
        let distance = distance.as_ref().map(|distance| self.amount(distance)).unwrap_or_default();
        let summary = &[distance, proved.to_string(), (*listed == TiesListed::All).to_string()];
        let rows = self.solutions().enumerate().flat_map(|(index, (set, family))| {
            let solution = [(index + 1).to_string(), set.notation()];
            let changes = ties[family].changes.iter().map(|change| self.cells(change));
            changes.pad_using(1, |_| Default::default()).map(move |change| [&solution[..], &change, summary].concat())
        });
        Some(csv::rows(std::iter::once(header.map(str::to_owned).to_vec()).chain(rows)))
    }

    fn notes(&self) -> Vec<Message> {
        let (rules, listed) = (&self.puzzle.rules, self.closest.listed);
        let throws = number(rules.ways().unwrap_or_default());
        let scaled = format!("the proportions are scaled to {throws} ways and compared exactly, with no rounding");
        let Nouns { total, face, .. } = self.nouns();
        let by_total = format!("the distance is measured {total} by {total}, not on the cumulative figures");
        let kept = format!("with no cap on the {face}s, the {total}s stay within the table's range; ");

        let unfinished = line_of!["the search is unfinished; a longer ", choose("timeout"), " lets it go on"];
        let notes = [
            no_floor_for(rules, self.ties().iter().flat_map(|tie| tie.solutions())),
            (!self.closest.parts.is_one()).then(|| Message::plain(scaled)),
            (!self.puzzle.table.running_sums().is_empty()).then(|| Message::plain(by_total)),
            keeps_to_table(rules)
                .then(|| Message::plain(line_of![kept, choose("faces"), " with both its ends lifts that"])),
            self.beyond_range
                .as_ref()
                .map(|tie| Message::hint(format!("beyond that range, {}", supposing(tie, rules)))),
            self.may_be_throws().then(|| try_fit(None)),
            (listed == TiesListed::UpToLimit)
                .then(|| Message::hint(line_of!["a higher ", choose("limit"), " lists more ties"])),
            (listed == TiesListed::UntilTimeRanOut).then(|| Message::plain(unfinished)),
        ];
        self.puzzle.notes_among(Among::AnyTable).into_iter().chain(notes.into_iter().flatten()).collect()
    }

    fn first_dice(&self) -> Option<Vec<Die>> {
        Some(self.representative(self.simplest_first().first()?)?.dice().to_vec())
    }

    fn ending(&self) -> Ending {
        match (self.closest.listed, &self.closest.distance) {
            (TiesListed::UntilTimeRanOut, _) => Ending::Unfinished,
            (_, None) => Ending::Negative,
            (_, Some(_)) => Ending::Done,
        }
    }
}
