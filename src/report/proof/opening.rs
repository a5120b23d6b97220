//! The start of a proof by cases: the names of the dice, the notation, and any slide.

use itertools::Itertools;

use super::notation::{joined, letter, number};

use crate::model::Puzzle;
use crate::proof::argument::{Opening, SidesArgument, StepSource};
use crate::report::document::{Block, Line, line_of};
use crate::report::formula::prose;
use crate::report::render::die_faces;
use crate::report::words::{counted, die_name, listed as list};

/// The most rows for which the sum of all totals is written out in full.
const MOST_ROWS: usize = 16;

/// `Write aₖ and bₖ for the number of faces showing k on dice A and B`.
pub(crate) fn unknowns(opening: &Opening) -> Line {
    let dice = opening.dice.len();
    let names = match opening.copies {
        1 if dice == 1 => "the die, A".to_owned(),
        1 => format!("dice {}", list((0..dice).map(die_name), "and")),
        _ => "A, which stands for each of the identical dice".to_owned(),
    };
    let counts = list((0..dice).map(|die| format!("${}_k$", letter(die))), "and");
    prose(format!("Write {counts} for the number of faces showing $k$ on {names}."))
}

/// The notation, and how a total's equation is made.
pub(super) fn notation(opening: &Opening) -> Block {
    let indices = ['i', 'j', 'k', 'm', 'n', 'p'].into_iter().take(opening.dice.len() * opening.copies).collect_vec();
    if indices.len() == 1 {
        return Block::Paragraph(unknowns(opening));
    }
    let count = |(place, index): (usize, &char)| format!("{}_{index}", letter(place % opening.dice.len()));
    let (product, total) = (indices.iter().enumerate().map(count).join(""), indices.iter().join("+"));
    Block::Paragraph(unknowns(opening).then(prose(format!(
        " The ways of a total $t$ are the sum of the products ${product}$ with ${total} = t$. Each line below puts in \
         the values found so far."
    ))))
}

/// All that is assumed before the first step of one part.
pub(super) fn assumptions(puzzle: &Puzzle, part: &SidesArgument) -> Vec<Block> {
    let opening = &part.opening;
    let range = if opening.slid { slide(puzzle, opening) } else { ranges(puzzle, opening) };
    let sentences = [names(puzzle, opening), range, bans(puzzle, opening), gaps(puzzle, opening)].concat();
    let uses_mean =
        part.argument.all().iter().flat_map(|branch| &branch.steps).any(|step| step.source == StepSource::Mean);
    let paragraph = (!sentences.is_empty()).then(|| Block::Paragraph(sentences.join(" ").into()));
    paragraph.into_iter().chain(uses_mean.then(|| Block::Paragraph(mean(puzzle, opening)))).collect()
}

fn names(puzzle: &Puzzle, opening: &Opening) -> Vec<String> {
    let is_mixed = !opening.dice.iter().map(|die| die.sides).all_equal();
    let each = opening.dice.iter().enumerate().filter_map(|(die, named)| {
        let known = named.known.map(|index| &puzzle.rules.known[index]);
        let (name, sides) = (die_name(die), counted(named.sides, "side"));
        match (known.and_then(|known| known.whole()), known.and_then(|known| known.faces.as_ref())) {
            (Some(whole), _) => Some(format!("{name} be the known die, {}", die_faces(whole))),
            (None, Some(given)) => {
                Some(format!("{name} be the die with {sides} that is known to show {}", die_faces(given)))
            }
            (None, None) => is_mixed.then(|| format!("{name} have {sides}")),
        }
    });
    let each = each.collect_vec();
    Vec::from_iter((!each.is_empty()).then(|| format!("Let {}.", each.join(", and let "))))
}

/// The numbers that each die can show, where the table leaves fewer than the rules do.
fn ranges(puzzle: &Puzzle, opening: &Opening) -> Vec<String> {
    let is_whole = |index: usize| puzzle.rules.known[index].unknown == 0;
    let free = opening.dice.iter().enumerate().filter(|(_, named)| !named.known.is_some_and(is_whole)).collect_vec();
    if free.iter().all(|(_, named)| puzzle.rules.faces.bounds() == Some((named.from, named.to))) {
        return Vec::new();
    }
    let span = |from: i64, to: i64| match from.cmp(&to) {
        std::cmp::Ordering::Less => format!("from {from} to {to}"),
        std::cmp::Ordering::Equal => from.to_string(),
        std::cmp::Ordering::Greater => format!("at least {from} and at most {to}"),
    };
    let limits = match free.iter().map(|(_, named)| (named.from, named.to)).all_equal_value() {
        Ok((from, to)) if free.len() == opening.dice.len() => format!("every face is {}", span(from, to)),
        _ => list(
            free.iter()
                .map(|(die, named)| format!("every face of {} is {}", die_name(*die), span(named.from, named.to))),
            "and",
        ),
    };
    let (lowest, highest) = puzzle.table.extremes();
    vec![format!("No total is below {lowest} or above {highest}, so {limits}.")]
}

fn slide(puzzle: &Puzzle, opening: &Opening) -> Vec<String> {
    let (lowest, highest) = puzzle.table.extremes();
    let starts =
        opening.dice.iter().enumerate().map(|(die, named)| format!("{} starts at {}", die_name(die), named.from));
    let width = opening.dice[0].to - opening.dice[0].from;
    let cause = if width < highest - lowest { "By the rule on faces" } else { "From the range of the totals" };
    vec![
        "Adding a number to every face of one die and taking it from every face of another (a slide) keeps the table."
            .to_owned(),
        format!(
            "The lowest total is {lowest}, so slide the dice until {}. They will be slid back, and held to the rules, at the end.",
            list(starts, "and")
        ),
        format!("{cause}, no face is more than {width} above its die's lowest."),
    ]
}

fn bans(puzzle: &Puzzle, opening: &Opening) -> Vec<String> {
    let rules = &puzzle.rules;
    let repeats =
        rules.forbids_repeats().then(|| "No number is repeated on a die, so every count is 0 or 1.".to_owned());
    let without = (!opening.slid && !rules.without.is_empty())
        .then(|| format!("The rules make every count for {} zero.", list(&rules.without, "and")));
    repeats.into_iter().chain(without).collect()
}

fn gaps(puzzle: &Puzzle, opening: &Opening) -> Vec<String> {
    let lowest = puzzle.table.extremes().0;
    let are_alike = opening.dice.iter().map(|named| (named.from, named.to)).all_equal();
    let dice = opening.dice.iter().enumerate().filter(|&(die, _)| opening.gaps && (die == 0 || !are_alike));
    let each = dice.map(|(die, named)| {
        let whose = if are_alike { "a die".to_owned() } else { die_name(die) };
        let rest = lowest - named.from;
        let open = (named.from..=named.to).filter(|face| puzzle.table.cell(face + rest).may_occur());
        let others = match opening.dice.len() * opening.copies {
            2 => format!("the other die's lowest face, {rest},"),
            _ => format!("the other dice's lowest faces, which add up to {rest},"),
        };
        format!(
            "Each face of {whose}, added to {others} makes a total in the table, so it can only be {}.",
            list(open, "or")
        )
    });
    each.collect()
}

/// Derives the equation of the mean, by adding up the totals of all throws in two ways.
pub(super) fn mean(puzzle: &Puzzle, opening: &Opening) -> Line {
    let rows = puzzle.table.rows().iter().filter_map(|(total, cell)| Some((*total, i64::try_from(&cell.min).ok()?)));
    let rows = rows.filter(|row| row.1 > 0).collect_vec();
    let sum: i64 = rows.iter().map(|(total, ways)| total * ways).sum();
    let signed = |value: i64| if value < 0 { number(value).bracketed() } else { number(value) };
    let products = joined(rows.iter().map(|&(total, ways)| signed(total).then(format!("× {ways}"))), "+");
    let working = if rows.len() <= MOST_ROWS { products.then(format!("= {sum}")) } else { number(sum) };
    let throws = opening.dice.iter().map(|die| i64::from(die.sides)).product::<i64>().pow(opening.copies as u32);
    let weights = opening.dice.iter().map(|die| throws / i64::from(die.sides) * opening.copies as i64).collect_vec();

    let start = line_of![
        format!("The mean will help. By the table, the totals of all {throws} throws add up to "),
        working,
        ". "
    ];
    if !weights.iter().all_equal() {
        let each =
            weights.iter().enumerate().map(|(die, weight)| format!("each face of {} {weight} times", die_name(die)));
        return start.then(format!("That counts {}.", list(each, "and")));
    }
    let whose = if opening.copies > 1 { " of A" } else { "" };
    let so = if sum % weights[0] == 0 {
        format!(", so all the faces{whose} add up to {}", sum / weights[0])
    } else {
        String::new()
    };
    start.then(format!("That counts each face{whose} {} times{so}.", weights[0]))
}
