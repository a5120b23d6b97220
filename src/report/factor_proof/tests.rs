use std::collections::BTreeMap;

use itertools::Itertools;
use num_bigint::BigInt;
use num_rational::BigRational;
use num_traits::Zero;

use super::*;
use crate::budget::Budget;
use crate::model::{Cell, Die, Method, Status};
use crate::proof::factor::find;
use crate::proof::factor::tests::random_puzzle;
use crate::report::document::{Document, Inline, Math, Symbol, strong};
use crate::report::formula::formula;
use crate::report::solved::families;
use crate::report::{Depth, Format, render};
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
        ["Φ₂ and f, and the other takes g", "B(x) = xᵇΦ₂f", "a must be 1", "B: 2, 2, 3, 4, 5, 5", "is unique"];
    assert_says(&counts(STEP), &[("faces", "1..6")], &phrases);
}

#[test]
fn each_factor_has_its_reason_or_an_admission() {
    assert_says(
        &counts(STEP),
        &[],
        &["− 5 + 6 = 0, so 1 + x is a factor", "A computer found the factors", "−15 for f", "A computer found that g"],
    );
}

#[test]
fn each_way_of_seeing_a_factor_is_told() {
    let told = [
        ("2d6", "1 + 5, 2 + 4, 3 + 3, 4 + 2, 5 + 1 and 6, which are all 6"),
        ("2d6", "by 1 + x and by 1 + x + x² leaves 1 − x + x²"),
        ("d{1,1,2,2}+d{1,2,2}", "the common factor 2"),
        ("d{1,4}+d{1,1,3}", "which go 2, 0, 1, and then repeat"),
        ("d{1,2,2}+d{1,2,4}", "finds the root −1/2, so 1 + 2x is a factor"),
        ("2d{1,2,4}", "These are all squares"),
        ("5d3", "goes exactly five times"),
    ];
    for (dice, phrase) in told {
        assert_says(&Source::like(dice), &[], &[phrase]);
        assert!(!explained(&puzzle(&Source::like(dice), &[])).unwrap().0.contains("computer"), "{dice}");
    }
}

/// Works out printed formulas at x = 2, with the names that have been defined so far.
struct Calculator(BTreeMap<String, BigRational>);

impl Calculator {
    fn sum(&self, symbols: &mut &[Symbol]) -> Option<BigRational> {
        let mut sum = BigRational::zero();
        while !symbols.is_empty() && symbols.skip(')').is_none() {
            let is_negative = symbols.skip('−').is_some();
            symbols.skip('+');
            let mut term = self.power(symbols)?;
            while symbols.first().is_some_and(|next| !matches!(next, Symbol::Operator('+' | '−' | ')'))) {
                symbols.skip('×');
                term = if symbols.skip('/').is_some() {
                    term / self.power(symbols)?
                } else {
                    term * self.power(symbols)?
                };
            }
            sum += if is_negative { -term } else { term };
        }
        Some(sum)
    }

    fn power(&self, symbols: &mut &[Symbol]) -> Option<BigRational> {
        let whole = *symbols;
        let base = match symbols.split_off_first()? {
            Symbol::Number(digits) => digits.parse().ok()?,
            Symbol::Operator('(') => self.sum(symbols)?,
            _ => {
                let length = 1 + usize::from(matches!(symbols.first(), Some(Symbol::Sub(_))));
                *symbols = &whole[length..];
                self.0.get(&format!("{:?}", &whole[..length]))?.clone()
            }
        };
        let [Symbol::Sup(power), rest @ ..] = *symbols else { return Some(base) };
        *symbols = rest;
        Some(base.pow(self.sum(&mut &power.0[..])?.to_integer().try_into().ok()?))
    }
}

trait Symbols {
    fn skip(&mut self, operator: char) -> Option<()>;
}

impl Symbols for &[Symbol] {
    fn skip(&mut self, operator: char) -> Option<()> {
        self.strip_prefix(&[Symbol::Operator(operator)]).map(|rest| *self = rest)
    }
}

/// The formulas that stand on lines of their own.
fn displayed(block: &Block) -> Vec<&Math> {
    match block {
        Block::Formula(math) => vec![math],
        Block::Case { body, .. } => body.iter().flat_map(displayed).collect(),
        Block::List { items: lines, .. } | Block::Lines(lines) => lines
            .iter()
            .filter_map(|line| if let [Inline::Math(math)] = &line.0[..] { Some(math) } else { None })
            .collect(),
        _ => Vec::new(),
    }
}

#[test]
fn every_equation_that_is_displayed_is_true() {
    let (two, mut compared) = (BigRational::from_integer(2.into()), 0);
    let named = ["2d12", "d4+d6+d10", "d{1,4,7,10}+d{1,3,5}", "2d{1,7}", "d{2,4,6,8,10,12}+d9"];
    for puzzle in (0..120).map(random_puzzle).chain(named.map(|dice| puzzle(&Source::like(dice), &[]))) {
        let Some(proof) = find(&puzzle, &Budget::unlimited()).unwrap() else { continue };
        let outcome = solve(&puzzle, &SearchOptions::default(), &Budget::unlimited()).unwrap();
        let term = |(total, ways): &(i64, Cell)| two.pow(*total as i32) * BigInt::from(ways.min.clone());
        let table: BigRational = puzzle.table.rows().iter().map(term).sum();
        let mut calculator = Calculator([(format!("{:?}", formula("x").0), two.clone())].into());
        for math in blocks(&puzzle, &proof, &outcome).iter().flat_map(displayed) {
            let sides = math.0.split(|symbol| *symbol == Symbol::Operator('=')).collect_vec();
            let value = |mut side: &[Symbol]| {
                if side == formula("P(x)").0 { Some(table.clone()) } else { calculator.sum(&mut side) }
            };
            let values = sides.iter().copied().filter_map(value).collect_vec();
            assert!(values.iter().all_equal(), "{}", text(vec![Block::Formula(math.clone())]));
            compared += values.len().saturating_sub(1);
            calculator.0.extend(values.first().map(|value| (format!("{:?}", sides[0]), value.clone())));
        }
    }
    assert!(compared > 400, "{compared}");
}

#[test]
fn the_dice_of_a_share_have_the_letters_and_the_number_of_their_solution() {
    let mut compared = 0;
    for puzzle in (0..400).map(random_puzzle).filter(|puzzle| puzzle.rules.dice() <= 3 && !puzzle.rules.identical) {
        let Some(proof) = find(&puzzle, &Budget::unlimited()).unwrap() else { continue };
        let Some(sharing) = &proof.sharing else { continue };
        let outcome = solve(&puzzle, &SearchOptions::default(), &Budget::unlimited()).unwrap();
        let listed = families::blocks(&outcome, &puzzle.rules);
        for share in sharing.shares.iter().filter(|share| share.verdict.keeps()) {
            let (story, share) = story::Story::new(&puzzle, &proof, sharing, &outcome).lettered(share);
            let label = story.label(&share).map(strong);
            let dice = listed.iter().find_map(|block| match block {
                Block::Case { label: line, body } => {
                    label.as_ref().is_none_or(|it| it.0[0] == line.0[0]).then(|| &body[0])
                }
                only => Some(only),
            });
            let Some(Block::Dice(dice)) = dice else { panic!("{label:?} is not in {listed:?}") };
            let die = |name: String| &dice.iter().find(|die| die.0 == name).unwrap().1;
            for (place, part) in share.dice.iter().enumerate() {
                assert_eq!(part.die(0), Some(die(story.name(place)).starting_at(0)), "{puzzle:?}");
                compared += 1;
            }
            assert!(story.given.iter().enumerate().all(|(place, known)| die(story.known_name(place)) == *known));
        }
    }
    assert!(compared > 300, "{compared}");
}

#[test]
fn the_text_names_the_computer_just_when_the_proof_leans_on_it() {
    for seed in 0..100 {
        let puzzle = random_puzzle(seed);
        let Some((text, _)) = explained(&puzzle) else { continue };
        let proof = find(&puzzle, &Budget::unlimited()).unwrap().unwrap();
        assert!(text.starts_with("Plan.") && text.find('Φ') == text.find("Φ (phi)"), "seed {seed}: {text}");
        // The shares are not reached if the lowest faces are impossible.
        let is_cut_short = !text.contains("A coefficient counts faces");
        let is_named = text.contains("computer");
        assert!(is_named == proof.by_computer(&puzzle.rules) || is_cut_short && !is_named, "seed {seed}: {text}");
    }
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
    assert_says(&counts("2,1\n3,1\n4,2\n"), &[], &["the value 4, but 4 does not divide 2", "no solution"]);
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
fn only_the_answers_of_hints_show_the_dice_and_the_last_has_them_all() {
    for source in [Source::like("2d6"), counts(STEP), Source::uniform("1..12"), counts("2,2\n3,1\n4,30\n5,3\n")] {
        let puzzle = puzzle(&source, &[("sides", "6")]);
        let explanation = puzzle.explain(Some(Method::Factor), &Budget::unlimited()).unwrap();
        let (_, outcome) = explained(&puzzle).unwrap();
        let dice = outcome.families.iter().flat_map(|it| it.representative(&puzzle.rules).dice().to_vec());
        let written = |die: Die| [die.faces().join(", "), text(vec![Block::Formula(notation::polynomial_of(&die))])];
        let dice = dice.map(written).collect_vec();
        let hints = explanation.hints_at(Depth::Answer, usize::MAX).unwrap();
        assert!(hints.given().len() >= 5);
        for hint in hints.given() {
            let open = format!("{} {}", hint.question(), hint.how().unwrap());
            assert!(hint.question().to_string().ends_with('?') && hint.answer().is_some(), "{open}");
            assert!(!dice.iter().flatten().any(|die| open.contains(die)) && !open.contains("solution"), "{open}");
        }
        let last = hints.given().last().unwrap().answer().unwrap().to_string();
        assert!(dice.iter().all(|[faces, _]| last.contains(faces)), "{last}");
        assert_eq!(last.contains("no solution"), dice.is_empty(), "{last}");
    }
}
