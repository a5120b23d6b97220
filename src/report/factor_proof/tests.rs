use itertools::Itertools;

use super::*;
use crate::budget::Budget;
use crate::model::{Die, Method, Status};
use crate::proof::factor::find;
use crate::proof::factor::tests::random_puzzle;
use crate::report::document::Document;
use crate::report::{Format, render};
use crate::request::{Options, Source};
use crate::solve::{SearchOptions, solve};

const STEP: &str = "3,2\n4,1\n5,1\n6,4\n7,3\n8,8\n9,6\n10,5\n11,6\n";

/// The blocks as text on one line.
fn text(blocks: Vec<Block>) -> String {
    render::document(&Document { title: String::new(), blocks }, Format::Text).split_whitespace().join(" ")
}

fn explained(puzzle: &Puzzle) -> Option<(String, Outcome)> {
    let proof = find(puzzle, &Budget::unlimited()).unwrap()?;
    let outcome = solve(puzzle, &SearchOptions::default(), &Budget::unlimited()).unwrap();
    Some((text(blocks(puzzle, &proof, &outcome)), outcome))
}

fn puzzle(source: &Source, rules: &[(&str, &str)]) -> Puzzle {
    let options = rules.iter().try_fold(Options::new(), |options, (name, value)| options.with(name, value));
    source.puzzle(&options.unwrap()).unwrap()
}

fn counts(rows: &str) -> Source {
    Source::file("table.csv", format!("total,ways\n{rows}"))
}

#[track_caller]
fn assert_says(source: &Source, rules: &[(&str, &str)], phrases: &[&str]) {
    let (text, _) = explained(&puzzle(source, rules)).expect("a proof");
    for phrase in phrases {
        assert!(text.contains(phrase), "{phrase:?} is not in: {text}");
    }
}

#[test]
fn three_cubes_lose_a_share_to_a_negative_coefficient() {
    let phrases = ["P(x) = x³Φ₂³Φ₃³Φ₆³", "each die takes Φ₂ and Φ₃", "The term −x² would need", "exactly 2 solutions"];
    assert_says(&Source::like("3d6"), &[], &phrases);
}

#[test]
fn the_dice_keep_their_names_from_the_split_to_the_answer() {
    let phrases =
        ["A takes Φ₂ and f, and B takes g", "A(x) = xᵃΦ₂f", "a must be 2", "A: 2, 2, 3, 4, 5, 5", "is unique"];
    assert_says(&counts(STEP), &[("faces", "1..6")], &phrases);
}

#[test]
fn each_factor_has_its_reason_or_an_admission() {
    assert_says(
        &counts(STEP),
        &[],
        &["its discriminant, −15, is negative", "g was found to be irreducible by computer"],
    );
}

#[test]
fn proportions_are_told_by_probability_generating_functions() {
    let phrases = ["probability generating function of the total", "P(x)/36", "The prime 3 is shared", "a + b = 1"];
    assert_says(&Source::uniform("1..12"), &[("sides", "6")], &phrases);
}

#[test]
fn shares_that_are_not_printed_are_counted() {
    assert_says(&Source::like("2d24"), &[], &["95 ways to share", "checked by computer"]);
}

#[test]
fn each_rule_gives_its_own_reason() {
    let reasons = [
        ("faces", "1..7", "B would have a face of 8"),
        ("distinct", "yes", "The term 2x² puts one number on two faces"),
        ("without", "8", "a face shows 8"),
        ("nonstandard", "yes", "these are the ordinary dice"),
        ("known", "8,?,?,?,?,?", "no die shows 8"),
        ("known", "1,2,2,3,3,4", "leaves xΦ₂Φ₃Φ₆² for the other die"),
        ("known", "1,2,3,4,5,7", "does not divide P(x)"),
        ("identical", "yes", "A(x)² = P(x)"),
        ("faces", "..", "exactly 2 solutions, apart from slides"),
        ("faces", "-20..", "a can be anything from −20 to 22"),
    ];
    for (name, value, reason) in reasons {
        assert_says(&Source::like("2d6"), &[(name, value)], &[reason]);
    }
}

#[test]
fn an_impossible_table_ends_at_its_first_obstacle() {
    assert_says(&counts("2,1\n3,1\n4,2\n"), &[], &["worth 4, but 4 does not divide 2", "no solution"]);
    assert_says(&Source::like("d4+d9"), &[("sides", "6"), ("identical", "yes")], &["2 does not divide 1"]);
    // (1 + x)(2 − x + 2x²)
    assert_says(&counts("2,2\n3,1\n4,1\n5,2\n"), &[("sides", "2,3")], &["The term −x² would need", "no solution"]);
}

#[test]
fn every_proof_ends_as_the_solver_does() {
    for seed in 0..300 {
        let Some((text, outcome)) = explained(&random_puzzle(seed)) else { continue };
        let ending = match outcome.status() {
            Status::None => "there is no solution".to_owned(),
            Status::Unique => "the solution is unique".to_owned(),
            _ => format!("exactly {} solutions", crate::report::words::number(&outcome.count)),
        };
        assert!(text.contains(&ending) && !text.contains(['$', '#']), "seed {seed}: {text}");
        let is_kept = text.contains("Kept") || text.contains("too many to print");
        assert!(is_kept || outcome.status() == Status::None, "seed {seed}: {text}");
    }
}

#[test]
fn hints_are_questions_that_show_no_die() {
    for source in [Source::like("2d6"), counts(STEP), Source::uniform("1..12")] {
        let puzzle = puzzle(&source, &[("sides", "6")]);
        let explanation = puzzle.explain(Some(Method::Factor), &Budget::unlimited()).unwrap();
        let (_, outcome) = explained(&puzzle).unwrap();
        let dice = outcome.solutions().into_iter().flat_map(|solution| solution.dice());
        let written = |die: &Die| [die.faces().join(", "), text(vec![Block::Formula(notation::polynomial_of(die))])];
        let answers = dice.flat_map(written).collect_vec();
        let hints =
            explanation.hints(usize::MAX).unwrap().given().iter().map(|hint| hint.question().to_string()).collect_vec();
        assert!(hints.len() >= 4);
        assert!(hints.iter().all(|hint| hint.ends_with('?') && !answers.iter().any(|answer| hint.contains(answer))));
    }
}
