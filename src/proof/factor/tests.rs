use itertools::Itertools;
use rand::{RngExt, SeedableRng};
use rand_chacha::ChaCha8Rng;

use super::*;
use crate::model::{Broken, Cell, Die, FaceRange, Known, Method, Rules, Shapes, Sides, Solution, Table};
use crate::proof::Argument;
use crate::solve::tests::puzzle_of_dice;
use crate::solve::{SearchOptions, solve};

const FROM_ONE: FaceRange = FaceRange { min: Some(1), max: None };

fn ordinary(sides: &[u32]) -> Puzzle {
    puzzle_of_dice(&sides.iter().copied().map(Die::ordinary).collect_vec(), FROM_ONE)
}

fn step() -> Puzzle {
    let dice = [[1, 4, 5, 6, 6, 6], [2, 2, 3, 4, 5, 5]].map(|faces| Die::new(faces).unwrap());
    puzzle_of_dice(&dice, FROM_ONE)
}

fn proof_of(puzzle: &Puzzle) -> FactorProof {
    find(puzzle, &Budget::unlimited()).unwrap().expect("a proof")
}

fn families(puzzle: &Puzzle, proof: &FactorProof) -> Result<Vec<Shapes>, Rejection> {
    check(puzzle, proof, &Budget::unlimited())
}

/// Why the checker refuses a sound proof once it has been changed.
fn refusal(puzzle: &Puzzle, tamper: impl FnOnce(&mut FactorProof)) -> String {
    let mut proof = proof_of(puzzle);
    assert!(families(puzzle, &proof).is_ok());
    tamper(&mut proof);
    format!("{:?}", families(puzzle, &proof).expect_err("a tampered proof was accepted"))
}

fn sharing(proof: &mut FactorProof) -> &mut Sharing {
    proof.sharing.as_mut().unwrap()
}

fn slides(proof: &mut FactorProof) -> &mut Vec<Slide> {
    match &mut sharing(proof).shares[0].verdict {
        Fate::Slides { slides } => slides,
        other => panic!("{other:?}"),
    }
}

#[track_caller]
fn assert_says(refusal: &str, reason: &str) {
    assert!(refusal.contains(reason), "{refusal}");
}

#[test]
fn ordinary_pairs_have_the_published_numbers_of_relabellings() {
    // Gallian and Rusin's counts for two dice: 2 for pq sides and for p², 4 for p³, 8 for p²q, 1 for p.
    for (sides, solutions) in [(4, 2), (6, 2), (7, 1), (8, 4), (9, 2), (12, 8), (35, 2)] {
        let puzzle = ordinary(&[sides, sides]);
        let proof = proof_of(&puzzle);
        assert_eq!(families(&puzzle, &proof).unwrap().len(), solutions, "2d{sides}");
        assert!(!proof.by_computer(&puzzle.rules));
    }
}

#[test]
fn the_sicherman_proof_tries_two_shares() {
    let proof = proof_of(&ordinary(&[6, 6]));
    assert_eq!((proof.steps(), proof.cases()), (9, 2));
}

#[test]
fn a_factor_with_no_short_reason_is_flagged() {
    let proof = proof_of(&step());
    assert!(proof.by_computer(&step().rules) && !proof.hides_shares());
}

#[test]
fn many_shares_are_abridged_and_far_too_many_give_no_proof() {
    let proof = proof_of(&ordinary(&[24, 24]));
    assert!(proof.hides_shares());
    assert_eq!(proof.cases(), (7 * 27usize).div_ceil(2));
    assert_eq!(find(&ordinary(&[360, 360]), &Budget::unlimited()), Ok(None));
}

#[test]
fn a_table_with_a_gap_has_no_proof() {
    let mut puzzle = ordinary(&[6, 6]);
    puzzle.table = puzzle.table.with_cell(7, Cell::unknown()).unwrap();
    assert_eq!(find(&puzzle, &Budget::unlimited()), Ok(None));
}

#[test]
fn coefficients_past_two_to_the_53_are_strings() {
    let part = DieFactors { takes: vec![1], coefficients: vec![1 << 53, -(1 << 53) - 1] };
    assert_eq!(
        serde_json::to_string(&part).unwrap(),
        r#"{"takes":[1],"coefficients":[9007199254740992,"-9007199254740993"]}"#
    );
}

#[test]
fn a_wrong_factor_is_refused() {
    let puzzle = ordinary(&[6, 6]);
    assert_says(&refusal(&puzzle, |proof| proof.factors[2].coefficients = vec![1, -2, 2]), "not seen");
    assert_says(&refusal(&puzzle, |proof| proof.factors[2].copies = 1), "do not multiply");
    assert_says(&refusal(&puzzle, |proof| proof.factors[2].kind = Kind::Cyclotomic { order: 4 }), "not the cyclotomic");
    assert_says(&refusal(&puzzle, |proof| proof.factors[0].value = 3), "value of a factor");
    assert_says(&refusal(&puzzle, |proof| proof.lowest = 3), "lowest total");
}

#[test]
fn a_false_account_of_how_a_factor_is_seen_is_refused() {
    let block =
        |terms, gap, sums: &[i32]| Seen::Block { terms, gap, sums: sums.iter().map(|&sum| sum.into()).collect() };
    assert_eq!(proof_of(&ordinary(&[6, 6])).working[0].seen, block(6, 1, &[6; 6]));
    let others = [Seen::CommonFactor, Seen::Root, Seen::Power, Seen::LeftOver, Seen::Computer];
    for seen in others.into_iter().chain([block(6, 1, &[5; 6]), block(3, 2, &[6; 6]), block(2, 1, &[18; 2])]) {
        assert_says(&refusal(&ordinary(&[6, 6]), |proof| proof.working[0].seen = seen), "not seen");
    }
    assert_says(&refusal(&step(), |proof| proof.working[0].quotient[1] += 1), "a quotient");
    assert_says(&refusal(&step(), |proof| drop(proof.working.remove(0))), "the table");
    assert_says(&refusal(&step(), |proof| proof.working[1].seen = Seen::LeftOver), "not seen");
}

#[test]
fn a_proof_by_cases_is_chosen_over_one_that_leans_on_the_computer() {
    let (budget, mut passed_over) = (Budget::unlimited(), 0);
    for seed in 0..60 {
        let random = &mut ChaCha8Rng::seed_from_u64(seed);
        let dice = [4, 4].map(|sides| Die::new((0..sides).map(|_| random.random_range(1..=6))).unwrap());
        let puzzle = puzzle_of_dice(&dice, FROM_ONE);
        let argument = |method| crate::proof::explain(&puzzle, method, &budget).unwrap().argument;
        if proof_of(&puzzle).by_computer(&puzzle.rules) && matches!(argument(Some(Method::Cases)), Argument::Cases(_)) {
            assert!(matches!(argument(None), Argument::Cases(_)), "{dice:?}");
            passed_over += 1;
        }
    }
    assert!(passed_over > 10);
}

#[test]
fn a_reducible_factor_is_refused() {
    let merge = |kind, coefficients: &[i128], copies, value| {
        let factor = Factor { kind, coefficients: coefficients.to_vec(), copies, value };
        move |proof: &mut FactorProof| {
            proof.factors.splice(..2, [factor]);
            let takes = proof.factors.iter().map(|factor| factor.copies).collect();
            proof.working = vec![Division { seen: Seen::Computer, takes, times: 1, quotient: vec![1.into()] }];
        }
    };
    // Φ₂Φ₃ as one factor would leave the Sicherman proof otherwise intact.
    assert_says(&refusal(&ordinary(&[6, 6]), merge(Kind::Other, &[1, 2, 2, 1], 2, 6)), "Unsettled");
    let sixes = puzzle_of_dice(&[Die::new([1; 6]).unwrap(), Die::new([1; 6]).unwrap()], FROM_ONE);
    assert_says(&refusal(&sixes, merge(Kind::Prime, &[6], 2, 6)), "not prime");
    let doubled = puzzle_of_dice(&[Die::new([1, 1]).unwrap(), Die::new([1, 2]).unwrap()], FROM_ONE);
    assert_says(&refusal(&doubled, merge(Kind::Other, &[2, 2], 1, 4)), "constant factor of its own");
}

#[test]
fn a_dropped_or_repeated_share_is_refused() {
    let puzzle = ordinary(&[8, 8]);
    assert_says(&refusal(&puzzle, |proof| drop(sharing(proof).shares.pop())), "missing");
    assert_says(&refusal(&puzzle, |proof| sharing(proof).tried -= 1), "number of shares");
    assert_says(&refusal(&puzzle, |proof| sharing(proof).shares[1] = sharing(proof).shares[0].clone()), "listed twice");
    assert_says(&refusal(&puzzle, |proof| sharing(proof).splits.clear()), "do not split");
    assert_says(&refusal(&ordinary(&[24, 24]), |proof| drop(sharing(proof).shares.pop())), "left out gives real dice");
}

#[test]
fn a_wrong_expansion_is_refused() {
    let tamper = |proof: &mut FactorProof| sharing(proof).shares[1].dice[0].coefficients.swap(0, 1);
    assert_says(&refusal(&ordinary(&[6, 6]), tamper), "expansion is wrong");
}

#[test]
fn a_wrong_verdict_is_refused() {
    let wrong = [
        Fate::Negative { die: 0, power: 1 },
        Fate::TooWide { die: 1 },
        Fate::Repeats { die: 0, power: 1 },
        Fate::Unfit { known: 0 },
        Fate::Slides { slides: Vec::new() },
        Fate::ManySlides { example: vec![0, 2] },
        Fate::ManySlides { example: vec![1, 2] },
    ];
    for verdict in wrong {
        assert_says(&refusal(&ordinary(&[6, 6]), |proof| sharing(proof).shares[1].verdict = verdict), "verdict");
    }
    let kept = Fate::ManySlides { example: vec![1, 1, 1] };
    assert_says(&refusal(&ordinary(&[6, 6, 6]), |proof| sharing(proof).shares[2].verdict = kept), "negative");
}

#[test]
fn a_dropped_or_misjudged_slide_is_refused() {
    assert_says(&refusal(&step(), |proof| drop(slides(proof).pop())), "verdict");
    assert_says(&refusal(&step(), |proof| slides(proof)[0] = slides(proof)[1].clone()), "verdict");
    assert_says(
        &refusal(&step(), |proof| {
            slides(proof)[0].breaks = Some(Broken { rule: crate::model::Rule::Except, face: None })
        }),
        "verdict",
    );
}

#[test]
fn a_false_claim_about_a_known_die_is_refused() {
    let mut puzzle = ordinary(&[6, 6]);
    puzzle.rules.known = vec![Known { faces: Some(Die::ordinary(6)), unknown: 0 }];
    assert_says(&refusal(&puzzle, |proof| proof.sharing = None), "do divide");
    let other = DieFactors { takes: vec![1, 1, 0], coefficients: vec![1, 2, 2, 1] };
    assert_says(&refusal(&puzzle, |proof| sharing(proof).known[0] = other), "known die");
}

fn random_die(random: &mut ChaCha8Rng) -> Die {
    let (sides, lowest) = (random.random_range(1..=6), random.random_range(-1..=3));
    match random.random_range(0..3) {
        0 => Die::ordinary(sides + 2).starting_at(lowest),
        _ => Die::new((0..sides).map(|_| lowest + random.random_range(0..5))).unwrap(),
    }
}

fn random_rules(dice: &[Die], random: &mut ChaCha8Rng) -> Rules {
    let min = random.random_bool(0.8).then(|| random.random_range(-3..=1));
    let max = random.random_bool(0.4).then(|| random.random_range(5..=10));
    let mut rules = Rules { faces: FaceRange { min, max }, ..Rules::default() };
    for die in dice {
        let shown = match random.random_range(0..12) {
            0 => Some(die.clone()),
            1 => Die::new(die.faces().take(random.random_range(1..=2))).ok(),
            2 if random.random_bool(0.3) => Die::new(die.faces().map(|face| face * 2)).ok(),
            _ => None,
        };
        let is_open = shown.is_none() && random.random_bool(0.2);
        rules.sides.push(if is_open { Sides::Any } else { Sides::Exactly(die.sides()) });
        rules.known.extend(shown.map(|faces| Known { unknown: die.sides() - faces.sides(), faces: Some(faces) }));
    }
    rules.sides.sort();
    let mut sometimes = || random.random_bool(0.08);
    (rules.distinct, rules.all_distinct, rules.nonstandard) = (sometimes(), sometimes(), sometimes());
    rules.identical = sometimes() || (dice.iter().all_equal() && !sometimes());
    rules.except.extend(sometimes().then(|| Solution::new(dice.to_vec())));
    rules.without = random.random_bool(0.15).then(|| random.random_range(0..6)).into_iter().collect();
    rules
}

/// A table of a few small dice, now and then with one way moved, under any mixture of rules.
pub(crate) fn random_puzzle(seed: u64) -> Puzzle {
    let random = &mut ChaCha8Rng::seed_from_u64(seed);
    let count = [1, 2, 2, 2, 2, 2, 3, 3, 3, 5][random.random_range(0..10)];
    let mut dice = (0..count).map(|_| random_die(random)).collect_vec();
    if count == 5 || random.random_bool(0.1) {
        dice = (0..count).map(|index| dice[0].starting_at(dice[0].lowest() + i64::from(index == 4))).collect();
    }
    let mut table = Table::of(&dice).unwrap();
    if random.random_bool(0.1) {
        let (total, ways) = table.rows()[0].clone();
        let moved = table.with_cell(total - 1, ways).unwrap();
        table = moved.with_cell(total, Cell::exactly(0u32)).unwrap();
    }
    Puzzle::plain(table, random_rules(&dice, random))
}

#[test]
fn the_families_are_those_that_the_solver_finds() {
    let (mut unproved, mut solved) = (0, 0);
    for seed in 0..800 {
        let puzzle = random_puzzle(seed);
        let Some(proof) = find(&puzzle, &Budget::unlimited()).unwrap() else {
            unproved += 1;
            continue;
        };
        let outcome = solve(&puzzle, &SearchOptions::default(), &Budget::unlimited());
        let outcome = outcome.unwrap_or_else(|error| panic!("seed {seed}: {error}: {puzzle:?}"));
        let expected = outcome.families.iter().map(|family| family.first().shapes()).sorted().collect_vec();
        solved += usize::from(!expected.is_empty());
        assert_eq!(families(&puzzle, &proof), Ok(expected), "seed {seed}: {:?}", puzzle.rules);
    }
    assert!(unproved < 8 && solved > 300, "{unproved} had no proof, and {solved} a solution");
}
