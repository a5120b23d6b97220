//! Wording for the closest table that dice can make.

use std::io::{self, Write};

use itertools::Itertools;
use num_bigint::{BigInt, BigUint};
use num_integer::Integer;
use num_rational::BigRational;
use num_traits::{One, ToPrimitive, Zero};
use serde::Serialize;
use serde_json::{Value, json};

use super::document::{Block, Document, Line, code, line_of, strong};
use super::solved::families;
use super::words::{capitalised, counted, listed, number};
use super::{Ending, Present, csv, json, rules};
use crate::model::{Cell, Die, Puzzle, Scale, Sides, Solution};
use crate::solve::nearest::{Change, Listed, Nearest, Tie, keeps_to_table};

/// Families of slides that a page shows.
const TIES_SHOWN: usize = 10;
/// Up to this many changes are told in a sentence, and more in a table.
const CHANGES_IN_WORDS: usize = 3;
const CHANGES_SHOWN: usize = 60;

pub(crate) struct NearestReport {
    pub puzzle: Puzzle,
    pub nearest: Nearest,
    /// A repair with a total outside the table's range.
    pub beyond_range: Option<Tie>,
}

#[derive(Serialize)]
struct NearestJson<'a> {
    #[serde(flatten)]
    summary: Value,
    solutions: Vec<SolutionJson<'a>>,
}

/// Slides borrow one list of changes, since there may be thousands of both.
#[derive(Serialize)]
struct SolutionJson<'a> {
    dice: &'a [Die],
    changes: &'a Value,
}

/// A repair as a hint: `if total 8 had 8 ways instead of 3, the dice would be …`.
pub(crate) fn what_if(repair: &Tie, has_rivals: bool, sides_to_give: Option<&[Sides]>) -> String {
    let flag = sides_to_give.map_or_else(String::new, |sides| {
        format!(" --sides {}", if sides.iter().all_equal() { &sides[..1] } else { sides }.iter().join(","))
    });
    let lead_in = if has_rivals { "for other repairs, see" } else { "see" };
    format!("{} ({lead_in} undice nearest{flag})", supposing(repair))
}

fn supposing(repair: &Tie) -> String {
    let change = |Change { total, wanted, ways }: &Change| {
        format!("total {total} had {} instead of {wanted}", counted(ways, "way"))
    };
    let result = match &repair.members[..] {
        [only] if only.dice().iter().map(|die| die.sides()).sum::<u32>() <= 24 => format!("the dice would be {only}"),
        members => format!("there would be {}", counted(members.len(), "solution")),
    };
    format!("if {}, {result}", listed(repair.changes.iter().map(change), "and"))
}

impl NearestReport {
    /// Every solution in lexicographic order, with the index of its family among the ties.
    fn solutions(&self) -> impl Iterator<Item = (&Solution, usize)> {
        let ties = self.nearest.ties.iter().enumerate();
        ties.flat_map(|(family, tie)| tie.members.iter().map(move |set| (set, family))).sorted()
    }

    fn count(&self) -> usize {
        self.nearest.ties.iter().map(|tie| tie.members.len()).sum()
    }

    /// Ways that are counted in parts: exactly if they are whole, and otherwise to two places.
    fn amount(&self, in_parts: &BigUint) -> String {
        let parts = &self.nearest.parts;
        if in_parts.is_multiple_of(parts) {
            return (in_parts / parts).to_string();
        }
        let (whole, hundredths) = ((in_parts * 200u32 + parts) / (parts * 2u32)).div_rem(&100u32.into());
        format!("{whole}.{hundredths:02}")
    }

    fn fraction(&self, in_parts: &BigUint) -> BigRational {
        BigRational::new(BigInt::from(in_parts.clone()), BigInt::from(self.nearest.parts.clone()))
    }

    fn amount_json(&self, in_parts: &BigUint) -> Value {
        match in_parts.div_rem(&self.nearest.parts) {
            (whole, rest) if rest.is_zero() => json::integer(&whole),
            (whole, _) if whole.bits() > 53 => self.amount(in_parts).into(),
            _ => self.fraction(in_parts).to_f64().into(),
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
        let Some(distance) = &self.nearest.distance else {
            return vec![strong(match self.nearest.listed {
                Listed::All => "No dice obey these rules.",
                _ => "Unfinished: the time ran out before any dice that obey the rules were found.",
            })];
        };
        let amount = self.amount(distance);
        let ways = if amount.contains('.') { format!("about {amount} ways") } else { counted(amount, "way") };
        let headline = match (distance.is_zero(), self.nearest.proved) {
            (true, _) => "The table needs no change.".to_owned(),
            (false, true) => format!("The nearest table differs by {ways}."),
            (false, false) => format!("Unfinished: the nearest table found in the time differs by {ways}."),
        };
        vec![strong(headline), self.certainty(distance).into()]
    }

    fn certainty(&self, distance: &BigUint) -> String {
        let count = self.count();
        let sets = format!("{} of dice", counted(count, "set"));
        let close = if distance.is_zero() { "with this table" } else { "this close" };
        let ties = match self.nearest.listed {
            _ if !self.nearest.proved => return "There may be a closer one.".to_owned(),
            Listed::All if count == 1 => format!("there is just one set of dice {close}"),
            Listed::All => format!("there are {sets} {close}"),
            Listed::UpToLimit => format!("there are more sets of dice {close} than the limit of {}", number(count)),
            Listed::ThoseFound => format!("the search found {sets} {close}, but cannot rule out more at this size"),
            Listed::UntilTimeRanOut => {
                format!("the search found {sets} {close} before the time ran out, and is unfinished")
            }
        };
        if distance.is_zero() { format!("{}.", capitalised(&ties)) } else { format!("Nothing is closer, and {ties}.") }
    }

    fn tie_blocks(&self, tie: &Tie) -> Vec<Block> {
        let lowest_topped = tie.members.iter().min_by_key(|set| set.dice().iter().map(Die::highest).max());
        let mut blocks = Vec::from_iter(lowest_topped.map(families::dice));
        if tie.members.len() > 1 {
            let slides = counted(tie.members.len() - 1, "slide");
            blocks.push(Block::Note(format!("Also {slides}: add to one die what you take from another.").into()));
        }
        if tie.changes.len() > CHANGES_IN_WORDS {
            let row = |change| self.cells(change).map(Line::from).to_vec();
            let header = ["total", "ways given", "ways of these dice"].map(Line::from).to_vec();
            blocks.push(Block::Rows { header, rows: tie.changes.iter().take(CHANGES_SHOWN).map(row).collect() });
            blocks.extend(left_out(tie.changes.len().saturating_sub(CHANGES_SHOWN), "more change"));
        }
        blocks
    }

    fn label(&self, changes: &[Change]) -> String {
        let each = changes.iter().map(|change| {
            format!("total {} from {} to {}", change.total, self.wanted(&change.wanted), counted(&change.ways, "way"))
        });
        match changes.len() {
            0 => "Change nothing:".to_owned(),
            1..=CHANGES_IN_WORDS => format!("Change {}:", listed(each, "and")),
            cells => format!("Change {}:", counted(cells, "total")),
        }
    }

    fn rules_in_words(&self) -> String {
        let totals = &self.nearest.totals;
        let kept = keeps_to_table(&self.puzzle.rules) && !totals.is_empty();
        let range = kept.then(|| format!("totals within the table's range, {} to {}", totals.start(), totals.end()));
        format!("Rules: {}.", rules::clauses(&self.puzzle.rules).into_iter().chain(range).join("; "))
    }

    /// Counts that add up to far more than the dice can throw are probably tallies.
    fn looks_like_tallies(&self) -> bool {
        let twice = self.puzzle.rules.ways().map(|product| product * 2u32);
        self.puzzle.scale == Scale::Counts
            && twice.is_some_and(|twice| self.puzzle.table.sum().min >= twice)
            && self.nearest.ties.iter().all(|tie| tie.changes.len() > 1)
    }
}

fn left_out(count: usize, noun: &str) -> Option<Block> {
    (count > 0).then(|| {
        Block::Note(line_of![format!("And {}: ", counted(count, noun)), code("--format json"), " lists them all."])
    })
}

impl Present for NearestReport {
    fn document(&self) -> Document {
        let title = format!("Nearest dice for {}", self.puzzle.name);
        let rules = Block::Paragraph(self.rules_in_words().into());
        let mut blocks = vec![Block::Heading(1, title.as_str().into()), rules, Block::Lines(self.verdict())];
        let ties = self.nearest.ties.iter().sorted_by_key(|tie| (tie.changes.len(), &tie.members[0])).collect_vec();
        let (shown, hidden) = ties.split_at(ties.len().min(TIES_SHOWN));
        blocks.extend(
            shown.iter().map(|tie| Block::Case { label: self.label(&tie.changes).into(), body: self.tie_blocks(tie) }),
        );
        blocks.extend(left_out(hidden.iter().map(|tie| tie.members.len()).sum(), "more set"));
        Document { title, blocks }
    }

    fn json(&self, out: &mut dyn Write) -> io::Result<()> {
        let change = |Change { total, wanted, ways }: &Change| {
            let from = wanted.exact().map_or_else(|| json::cell(wanted), |ways| self.amount_json(ways));
            json!({"total": total, "from": from, "to": json::integer(ways)})
        };
        let Nearest { distance, ties, totals, proved, listed, .. } = &self.nearest;
        let changes = ties.iter().map(|tie| tie.changes.iter().map(change).collect::<Value>()).collect_vec();
        let solutions =
            self.solutions().map(|(set, family)| SolutionJson { dice: set.dice(), changes: &changes[family] });
        let summary = json!({
            "distance": distance.as_ref().map(|distance| self.amount_json(distance)),
            "exact_distance": distance.as_ref().map(|distance| self.fraction(distance).to_string()),
            "proved": proved,
            "complete": *listed == Listed::All,
            "count": self.count(),
            "rules": json::rules(&self.puzzle.rules),
            "totals": {"min": totals.start(), "max": totals.end()},
        });
        json::write_line(out, &NearestJson { summary, solutions: solutions.collect() })
    }

    fn csv(&self) -> Option<String> {
        let header = ["solution", "dice", "total", "from", "to", "distance", "proved", "complete"];
        let Nearest { distance, ties, proved, listed, .. } = &self.nearest;
        let distance = distance.as_ref().map(|distance| self.amount(distance)).unwrap_or_default();
        let summary = &[distance, proved.to_string(), (*listed == Listed::All).to_string()];
        let rows = self.solutions().enumerate().flat_map(|(index, (set, family))| {
            let solution = [(index + 1).to_string(), set.notation()];
            let changes = ties[family].changes.iter().map(|change| self.cells(change));
            changes.pad_using(1, |_| Default::default()).map(move |change| [&solution[..], &change, summary].concat())
        });
        Some(csv::rows(std::iter::once(header.map(str::to_owned).to_vec()).chain(rows)))
    }

    fn notes(&self) -> Vec<String> {
        let mut notes = self.puzzle.notes.clone();
        if !self.nearest.parts.is_one() {
            let throws = number(self.puzzle.rules.ways().unwrap_or_default());
            notes.push(format!("the proportions are scaled to {throws} ways and compared exactly, with no rounding"));
        }
        if !self.puzzle.table.running_sums().is_empty() {
            notes.push("the distance is measured total by total, not on the cumulative figures".to_owned());
        }
        if keeps_to_table(&self.puzzle.rules) {
            notes.push(
                "with no cap on the faces, the totals stay within the table's range; --faces LO..HI lifts that"
                    .to_owned(),
            );
        }
        notes.extend(self.beyond_range.iter().map(|repair| format!("hint: beyond that range, {}", supposing(repair))));
        if self.looks_like_tallies() {
            notes.push(
                "hint: the ways add up to far more than these dice have; for tallies of throws, add --relative"
                    .to_owned(),
            );
        }
        match self.nearest.listed {
            Listed::UpToLimit => notes.push("hint: a higher --limit lists more ties".to_owned()),
            Listed::UntilTimeRanOut => {
                notes.push("the search is unfinished; a longer --timeout lets it go on".to_owned())
            }
            Listed::All | Listed::ThoseFound => {}
        }
        notes
    }

    fn ending(&self) -> Ending {
        match (self.nearest.listed, &self.nearest.distance) {
            (Listed::UntilTimeRanOut, _) => Ending::Unfinished,
            (_, None) => Ending::Negative,
            (_, Some(_)) => Ending::Done,
        }
    }
}
