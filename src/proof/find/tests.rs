//! Which proof is found, and for how many puzzles.

use std::collections::BTreeSet;

use itertools::Itertools;
use rand::seq::SliceRandom;
use rand::{RngExt, SeedableRng};
use rand_chacha::ChaCha8Rng;

use super::approach::Approach;
use super::easy::has_easy_proof;
use super::{find, find_by, finish};
use crate::budget::Budget;
use crate::model::{Cell, Die, FaceRange, Known, Puzzle, Solution, Table};
use crate::proof::argument::{Branch, Deduction, End, Proof, Step, StepSource};
use crate::proof::check::check;
use crate::proof::effort::Difficulty;
use crate::proof::rejection::Rejection;
use crate::proof::tests::{CUBE, brute_force, proof_of, puzzle_of, random_cubes, random_puzzle, steps_of};

const NO_CAP: FaceRange = FaceRange { min: Some(1), max: None };

fn random_faces(random: &mut ChaCha8Rng, sides: &[usize], highest: i64) -> Vec<Vec<i64>> {
    sides.iter().map(|&sides| (0..sides).map(|_| random.random_range(1..=highest)).collect()).collect()
}

fn puzzle_for(dice: &[Vec<i64>], faces: FaceRange) -> Puzzle {
    puzzle_of(&dice.iter().map(Vec::as_slice).collect_vec(), faces)
}

fn with_gaps(puzzle: Puzzle, gaps: usize, random: &mut ChaCha8Rng) -> Puzzle {
    let mut rows = puzzle.table.rows().to_vec();
    rows.shuffle(random);
    rows.iter_mut().skip(1).take(gaps).for_each(|row| row.1 = Cell::unknown());
    Puzzle { table: Table::from_cells(rows, false).unwrap(), ..puzzle }
}

/// Cubes of which the first `given` faces of each are known.
fn attempt(random: &mut ChaCha8Rng, given: usize) -> Puzzle {
    let dice = random_faces(random, &[6, 6], 6);
    let mut puzzle = puzzle_for(&dice, CUBE);
    let known = |faces: &Vec<i64>| Known { faces: Die::new(faces[..given].to_vec()).ok(), unknown: 6 - given as u32 };
    puzzle.rules.known.extend(dice.iter().map(known));
    puzzle
}

fn is_accepted(puzzle: &Puzzle, proof: &Proof) -> bool {
    check(puzzle, proof, &Budget::unlimited()).is_ok()
}

fn extended(puzzle: &Puzzle) -> Option<Proof> {
    find_by(puzzle, Approach::Extended, &Budget::unlimited()).unwrap()
}

#[test]
fn an_easy_table_is_walked_in_from_one_end() {
    let proof = proof_of(&puzzle_of(&[&[1, 1, 2, 3, 3, 6], &[4, 5, 5, 6, 6, 6]], CUBE));
    let sources = steps_of(&proof).into_iter().map(|step| step.source).collect_vec();
    assert_eq!(sources, [12, 11, 10, 9, 8].map(StepSource::Total));
    assert!(proof.size().is_easy());
}

#[test]
fn dice_are_not_slid_off_the_board_to_save_a_few_cases() {
    assert!(!proof_of(&puzzle_of(&[&[2, 4, 4, 4, 5, 6], &[3, 3, 3, 4, 4, 6]], CUBE)).size().slid);
}

#[test]
fn two_d4_need_no_trick() {
    let faces = [1, 2, 3, 4];
    assert_eq!(proof_of(&puzzle_of(&[&faces, &faces], NO_CAP)).size().hardest, Difficulty::Plain);
}

#[test]
fn an_easy_proof_is_found_wherever_there_is_one_and_no_step_leaves_the_table() {
    let (mut random, mut easy) = (ChaCha8Rng::seed_from_u64(15), 0);
    for puzzle in (0..150).map(|_| random_cubes(&mut random)) {
        let (proof, (lowest, highest)) = (proof_of(&puzzle), puzzle.table.extremes());
        assert_eq!(has_easy_proof(&puzzle, &Budget::unlimited()), Ok(proof.size().is_easy()), "{:?}", puzzle.table);
        let is_outside =
            |step: &&Step| matches!(step.source, StepSource::Total(total) if total < lowest || total > highest);
        assert_eq!(steps_of(&proof).into_iter().find(is_outside), None);
        assert_eq!(proof.version(), 1);
        easy += usize::from(proof.size().is_easy());
    }
    assert!(easy >= 3, "{easy}");
}

#[test]
fn an_attempt_is_finished_in_place_and_with_less_effort_for_counting_its_faces() {
    let (mut random, mut efforts) = (ChaCha8Rng::seed_from_u64(16), [0, 0]);
    for given in (1..=5).cycle().take(60) {
        let puzzle = attempt(&mut random, given);
        let (as_a_rule, finished) = (proof_of(&puzzle), finish(&puzzle, &Budget::unlimited()).unwrap().unwrap());
        assert_eq!(as_a_rule.version(), 1);
        for (proof, effort) in [as_a_rule, finished].iter().zip(&mut efforts) {
            assert!(is_accepted(&puzzle, proof) && !proof.size().slid, "{puzzle:?}");
            *effort += proof.size().effort;
        }
    }
    assert!(efforts[1] < efforts[0], "{efforts:?}");
}

/// `cargo bench --bench proofs` measures the shares on far more.
#[test]
fn larger_dice_and_tables_with_gaps_get_checked_proofs() {
    let mut random = ChaCha8Rng::seed_from_u64(17);
    let families: [(&[usize], i64, FaceRange, usize); 4] = [
        (&[6, 6], 12, NO_CAP, 0),
        (&[10, 10], 10, FaceRange { min: Some(1), max: Some(10) }, 0),
        (&[6, 6, 6], 6, CUBE, 0),
        (&[6, 6], 6, CUBE, 3),
    ];
    for (sides, highest, faces, gaps) in families.into_iter().cycle().take(12) {
        let puzzle = with_gaps(puzzle_for(&random_faces(&mut random, sides, highest), faces), gaps, &mut random);
        let proof = find(&puzzle, &Budget::unlimited()).unwrap();
        assert!(proof.is_some_and(|proof| is_accepted(&puzzle, &proof)), "{:?}", puzzle.table);
    }
}

#[test]
fn two_d7_have_a_proof_of_version_1() {
    let faces = (1..=7).collect_vec();
    let puzzle = puzzle_of(&[&faces, &faces], NO_CAP);
    let proof = proof_of(&puzzle);
    assert!(is_accepted(&puzzle, &proof) && proof.version() == 1);
}

#[test]
fn the_steps_of_version_2_end_in_just_the_dice_that_brute_force_finds() {
    let (mut random, mut used) = (ChaCha8Rng::seed_from_u64(18), [0; 3]);
    for puzzle in (0..500).map(|_| random_puzzle(&mut random)) {
        let Some(proof) = extended(&puzzle) else { continue };
        assert!(is_accepted(&puzzle, &proof), "{puzzle:?}");
        let part = &proof.parts[0];
        if part.opening.slid || proof.version() == 1 {
            continue;
        }
        let Some(expected) = brute_force(&puzzle) else { continue };
        let ends = part.argument.all().into_iter().filter_map(|branch| match &branch.end {
            End::Dice(dice) => Some(Solution::new(part.opening.thrown(dice))),
            End::Impossible | End::Cases(_) => None,
        });
        let allowed: BTreeSet<_> = ends.filter(|set| puzzle.rules.broken_by(set).is_none()).collect();
        assert_eq!(allowed, expected, "{puzzle:?}");
        for step in steps_of(&proof) {
            let shapes = [step.second.is_some(), step.sure_faces, matches!(step.rule, Deduction::Outermost { .. })];
            used.iter_mut().zip(shapes).for_each(|(count, shape)| *count += usize::from(shape));
        }
    }
    assert!(used.iter().all(|&count| count > 0), "{used:?}");
}

/// How many proofs, of those in which `tamper` finds a step to change, are then refused.
fn refused(proofs: &[(Puzzle, Proof)], tamper: impl Fn(&mut Step) -> Option<()>) -> (usize, usize) {
    fn first(branch: &mut Branch, tamper: &impl Fn(&mut Step) -> Option<()>) -> Option<()> {
        branch.steps.iter_mut().find_map(tamper).or_else(|| match &mut branch.end {
            End::Cases(cases) => cases.iter_mut().find_map(|case| first(case, tamper)),
            End::Impossible | End::Dice(_) => None,
        })
    }
    let verdicts = proofs.iter().cloned().filter_map(|(puzzle, mut proof)| {
        first(&mut proof.parts[0].argument, &tamper).map(|()| !is_accepted(&puzzle, &proof))
    });
    let verdicts = verdicts.collect_vec();
    (verdicts.iter().filter(|&&is_refused| is_refused).count(), verdicts.len())
}

#[test]
fn tampered_steps_of_version_2_are_refused() {
    let mut random = ChaCha8Rng::seed_from_u64(19);
    let puzzles = (0..24).map(|place| with_gaps(random_cubes(&mut random), place % 3, &mut random));
    let proofs = puzzles.filter_map(|puzzle| Some((puzzle.clone(), extended(&puzzle)?))).collect_vec();
    let tamperings: [fn(&mut Step) -> Option<()>; 4] = [
        |step| step.second.as_mut().map(|second| second.times += 1),
        |step| step.second.as_mut().map(|second| second.total += 1),
        |step| step.second.as_mut().map(|second| (second.gives.min, second.gives.max) = (-99, Some(-99))),
        |step| matches!(step.rule, Deduction::Outermost { .. }).then(|| step.source = StepSource::Total(99)),
    ];
    for (place, tamper) in tamperings.into_iter().enumerate() {
        let (refused, tried) = refused(&proofs, tamper);
        assert!(tried > 0 && refused == tried, "{place}: {refused} of {tried}");
    }
    let mut starts = proofs.iter().filter(|(_, proof)| {
        matches!(proof.parts[0].argument.steps.last(), Some(Step { rule: Deduction::Outermost { .. }, .. }))
    });
    let (puzzle, mut proof) = starts.next().unwrap().clone();
    proof.parts[0].argument.steps.last_mut().unwrap().outcomes.pop();
    assert!(
        matches!(check(&puzzle, &proof, &Budget::unlimited()), Err(Rejection::Invalid(why)) if why.contains("left out"))
    );
    // A step may cite the faces left without needing the sure ones among them.
    let attempts = (0..20).map(|_| attempt(&mut random, 4));
    let finished = attempts.map(|puzzle| (puzzle.clone(), finish(&puzzle, &Budget::unlimited()).unwrap().unwrap()));
    assert!(refused(&finished.collect_vec(), |step| std::mem::take(&mut step.sure_faces).then_some(())).0 > 0);
}
