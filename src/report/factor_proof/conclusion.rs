//! Multiplying back, and the answer.

use itertools::Itertools;
use num_bigint::BigUint;
use num_traits::One;

use super::notation::{paragraph, polynomial_of, table_polynomial, titled};
use super::story::{Story, members};
use crate::model::{Die, Extent};
use crate::proof::factor::Share;
use crate::report::document::{Block, Math, code, command, line_of, strong};
use crate::report::formula::formula;
use crate::report::solved::families;
use crate::report::words::{counted, number};

const TITLE: &str = "Conclusion.";
/// The most sets of dice that are written out.
const SHOWN: usize = 10;
/// How many stand for the rest, where the shares that are kept are more than that.
const SAMPLES: usize = 3;
/// The most sets, and the most terms in one, that are multiplied back in full.
const MULTIPLIED: usize = 4;
const TERMS: usize = 24;

/// `lead` runs on into "no dice have this table".
pub(super) fn none(lead: &str) -> Vec<Block> {
    vec![titled(TITLE, format!("{lead} no dice have this table under these rules: there is no solution."))]
}

pub(super) fn blocks(story: &Story) -> Vec<Block> {
    let kept = (1..).zip(&story.sharing.shares).filter(|(_, share)| share.verdict.keeps()).collect_vec();
    if kept.is_empty() {
        return none(if story.sharing.tried == 1 { "There is no other share, so" } else { "Every share fails, so" });
    }
    let mut blocks = multiplying_back(story, &kept);
    blocks.push(titled(TITLE, answer(story)));
    blocks.extend(solutions(story, &kept));
    blocks
}

fn multiplying_back(story: &Story, kept: &[(usize, &Share)]) -> Vec<Block> {
    let sets = kept.iter().take(MULTIPLIED + 1).map(|(_, share)| story.placed(share, members(share)[0])).collect_vec();
    let is_short = |dice: &Vec<Die>| dice.iter().dedup().map(|die| die.counts().len()).sum::<usize>() <= TERMS;
    let lead = "The dice of a share use every factor exactly once between them, so they multiply to $P(x)$";
    if sets.len() > MULTIPLIED || !sets.iter().all(is_short) || story.rules.dice() == 1 {
        return vec![titled("Multiplying back.", format!("{lead}, and have the table."))];
    }
    let product = if sets.len() == 1 { table_polynomial(story.table) } else { formula("P(x)") };
    let equation = |dice: &Vec<Die>| {
        let powers = dice.iter().dedup_with_count().map(|(count, die)| polynomial_of(die).bracketed().raised_to(count));
        Block::Formula(powers.fold(Math::default(), Math::then).then("=").then(product.clone()))
    };
    std::iter::once(titled("Multiplying back.", format!("{lead}:"))).chain(sets.iter().map(equation)).collect()
}

fn answer(story: &Story) -> String {
    let (outcome, slides) = (story.outcome, if story.rules.faces.is_unbounded() { ", apart from slides" } else { "" });
    let count = match outcome.extent {
        Extent::Complete if outcome.count.is_one() => format!("the solution is unique{slides}"),
        Extent::Complete => {
            format!("there are exactly {} solutions{slides}: the answer is not unique", number(&outcome.count))
        }
        Extent::Limited => format!("there are more than {}", counted(&outcome.count, "solution")),
        Extent::Unfinished => "these are all the solutions".to_owned(),
    };
    format!(
        "No other share is possible, so {count}. We can read off the faces, since a term such as $2x^3$ is two faces showing 3."
    )
}

/// Every solution if they are few, and otherwise one from each share.
fn solutions(story: &Story, kept: &[(usize, &Share)]) -> Vec<Block> {
    let all_fit = kept.iter().map(|(_, share)| members(share).len()).sum::<usize>() <= SHOWN;
    let sets = kept.iter().take(if kept.len() <= SHOWN { SHOWN } else { SAMPLES }).flat_map(|&(place, share)| {
        let shown = members(share).into_iter().take(if all_fit { SHOWN } else { 1 });
        shown.map(move |lowest| (place, share, lowest))
    });
    let sets = sets.collect_vec();
    let is_all = story.outcome.count == BigUint::from(sets.len()) && story.outcome.is_complete();
    if let ([(_, share, lowest)], true) = (&sets[..], is_all) {
        return vec![labelled(story, story.placed(share, lowest))];
    }
    let cases = (1..).zip(sets).map(|(number, (place, share, lowest))| {
        let from = if story.sharing.abridged || story.sharing.tried == 1 {
            String::new()
        } else {
            format!(", from share {place}")
        };
        Block::Case {
            label: strong(format!("Solution {number}{from}.")),
            body: vec![labelled(story, story.placed(share, lowest))],
        }
    });
    let mut blocks = cases.collect_vec();
    if !is_all && kept.len() <= SHOWN {
        blocks.push(paragraph("The other solutions are the other slides of these."));
    } else if !is_all {
        blocks.push(Block::Paragraph(line_of!(
            "These are the first few: ",
            code(command("solve", None)),
            " lists them all."
        )));
    }
    blocks
}

fn labelled(story: &Story, dice: Vec<Die>) -> Block {
    if story.has_names() {
        return families::named(dice);
    }
    Block::Dice(dice.into_iter().dedup_with_count().map(|(count, die)| (counted(count, "die"), die)).collect())
}
