//! The hints for loaded dice. Each asks for a part of the worked solution, which is its answer.

use super::{factors, obstacle};
use crate::model::loaded::{Impossible, RealFactoring};
use crate::report::document::{Line, line_of};
use crate::report::formula::prose;
use crate::report::hint::Hint;
use crate::report::run_on::{joined, run_on};
use crate::report::words::{die_name, listed, number, spelt};
use crate::request::{LoadedExplanation, Loadings};
use crate::solve::loaded::LoadedQuestion;

pub(crate) fn hints(explanation: &LoadedExplanation) -> Vec<Hint> {
    let solved = &explanation.loadings;
    match (&explanation.factoring, &solved.found.impossible) {
        (Some(proof), _) => by_factors(solved, proof),
        (None, Some(impossible)) => by_obstacle(solved, impossible),
        (None, None) => Vec::new(),
    }
}

fn hint(question: impl AsRef<str>, how: impl AsRef<str>, answer: Line) -> Hint {
    Hint::new(prose(question), prose(how), answer)
}

fn as_polynomials(solved: &Loadings) -> Hint {
    let (lowest, highest) = (solved.question.lowest_total, solved.question.highest_total());
    hint(
        format!(
            "The probability of a throw is the product of the weights of its faces, and its total is their sum, just \
             as $0.2x × 0.3x^4 = 0.06x^5$. So write each die as a polynomial, with the weight of $k$ as the \
             coefficient of $x^k$. For the totals ${lowest}$ to ${highest}$ of this table, what must the dice \
             multiply to?"
        ),
        "Take the ways of the totals, in order, as the coefficients of $1$, $x$, $x^2$ and so on.",
        line_of![
            "Apart from a constant factor and a power of ",
            prose("$x$, "),
            run_on(&factors::as_polynomials(solved)[1..])
        ],
    )
}

fn by_factors(solved: &Loadings, proof: &RealFactoring) -> Vec<Hint> {
    let LoadedQuestion { lowest_face, highest_face, lowest_total, ways, rules } = &solved.question;
    let known = if rules.known.is_empty() { "" } else { "Divide by the known dice first. " };
    let rows = factors::rows(solved, proof);
    let taken = |row: &Vec<Line>| {
        let each =
            row[..proof.dice].iter().enumerate().map(|(die, share)| line_of![die_name(die), " takes ", share.clone()]);
        joined(each, " and ")
    };
    let is_tried = proof.dice > 0 && !rows.is_empty();
    let listing = if is_tried { joined(rows.iter().map(taken), "; or ").then(".") } else { Line::default() };
    let outcomes = rows.iter().map(|row| line_of!["If ", taken(row), ", then ", row[proof.dice].clone(), "."]);
    let hints = [
        Some(as_polynomials(solved)),
        Some(hint(
            format!("The table's polynomial has degree {}. How does it factorise?", ways.degree()),
            format!(
                "{known}Find the roots, by computer if need be. A real root gives a linear factor, and a pair of \
                 complex roots gives a quadratic."
            ),
            run_on(&factors::factoring(solved, proof)),
        )),
        Some(hint(
            format!(
                "The faces run from ${lowest_face}$ to ${highest_face}$. In which ways, if any, can the dice share \
                 the factors?"
            ),
            "The degree of a die's share is its highest face less its lowest. Give out the factors so that no die's \
             degree is too high.",
            joined([run_on(&[factors::sharing(solved, proof)]), listing], " "),
        )),
        is_tried.then(|| {
            hint(
                "Which sharings, if any, give every face a weight that is possible?",
                "Multiply out the factors of each die, and look for a negative coefficient.",
                joined(outcomes, " "),
            )
        }),
        Some(hint(
            format!("So which loaded dice, if any, have this table, with its totals starting at ${lowest_total}$?"),
            "For each sharing that is left, divide each die by the sum of its coefficients. Then slide the dice until \
             their lowest faces add up to the lowest total, within the rules.",
            run_on(&factors::conclusion(solved, proof)),
        )),
    ];
    hints.into_iter().flatten().collect()
}

fn by_obstacle(solved: &Loadings, impossible: &Impossible) -> Vec<Hint> {
    let question = &solved.question;
    let (low, top, dice) = (question.lowest_face, question.highest_face, question.rules.dice());
    let mut steps = obstacle::steps(impossible, question).into_iter();
    let mut answer = || steps.next().map(|step| run_on(&[step])).unwrap_or_default();
    match impossible {
        Impossible::Reach { .. } => vec![hint(
            format!("The faces run from ${low}$ to ${top}$. Can they make every total in the table?"),
            format!("Find the total when every die shows ${low}$, and when every die shows ${top}$."),
            answer(),
        )],
        Impossible::Known(_) => vec![
            as_polynomials(solved),
            hint(
                format!(
                    "You are given the faces {}. What does that leave?",
                    listed(question.rules.whole_dice().map(|die| die.compact()), "and")
                ),
                "Divide the table's polynomial by that of each known die, and ask whether other dice could multiply to \
                 the quotient.",
                answer(),
            ),
        ],
        Impossible::Ends { total, high, .. } => {
            let sum = number(question.ways.at_one());
            let mut end = |start: &str, total: i64| {
                hint(
                    format!(
                        "{start}Which faces can make the total ${total}$, and what does that say about their weights?"
                    ),
                    format!(
                        "Look at the lowest and highest faces that are allowed. The probability of a total is its ways \
                         divided by {sum}."
                    ),
                    answer(),
                )
                .about(total)
            };
            let first =
                end("The probability of a throw is the product of the weights of its faces. ", question.lowest_total);
            let last = end("", question.highest_total());
            let how = format!(
                "Take the throws with the highest face on {} of the {} dice and the lowest on the rest, and multiply \
                 their probabilities. Numbers with a given product have the least sum when they are equal.",
                spelt(*high),
                spelt(dice)
            );
            let asked = format!("Those same faces can make the total ${total}$. How small can its probability be?");
            vec![first, last, hint(asked, how, answer()).about(*total)]
        }
    }
}
