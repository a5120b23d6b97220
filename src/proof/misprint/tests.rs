use std::collections::{BTreeMap, BTreeSet};

use itertools::Itertools;
use num_bigint::BigUint;
use rand::{RngExt, SeedableRng};
use rand_chacha::ChaCha8Rng;

use super::suspects::Change;
use super::*;
use crate::model::{FaceRange, Rules, Table};
use crate::proof::Argument;

type Ways = BTreeMap<i64, u64>;

fn puzzle(rows: &[(i64, u64)], sides: &[u32], min: Option<i64>, max: Option<i64>) -> Puzzle {
    Puzzle::plain(Table::new(rows.iter().copied()).unwrap(), Rules::plain(sides, FaceRange { min, max }))
}

fn cubes(ways: [u64; 11]) -> Puzzle {
    puzzle(&(2..).zip(ways).collect_vec(), &[6, 6], Some(1), Some(6))
}

fn explained(puzzle: &Puzzle) -> Misprint {
    Misprint::explain(puzzle, None, &Budget::unlimited()).unwrap()
}

fn tried(misprint: &Misprint) -> Vec<Change> {
    let repairs = misprint.repairs.iter().map(|repair| (repair.total, Cell::exactly(repair.ways.clone())));
    repairs.chain(misprint.rivals.changes().cloned()).collect()
}

/// The table of every set of dice with these sides and faces.
fn every_table(sides: &[u32], faces: std::ops::RangeInclusive<i64>) -> Vec<Ways> {
    let dice = sides.iter().map(|&sides| faces.clone().combinations_with_replacement(sides as usize).collect_vec());
    let ways = |set: Vec<Vec<i64>>| {
        let totals = set.into_iter().multi_cartesian_product().map(|throw| throw.iter().sum::<i64>());
        totals.counts().into_iter().map(|(total, ways)| (total, ways as u64)).collect::<Ways>()
    };
    dice.multi_cartesian_product().map(ways).collect::<BTreeSet<_>>().into_iter().collect()
}

/// Each total, with its true ways, at which alone one of these tables differs.
fn brute_repairs(printed: &Table, tables: &[Ways]) -> BTreeSet<(i64, BigUint)> {
    let only_difference = |ways: &Ways| {
        let totals = printed.rows().iter().map(|row| row.0).merge(ways.keys().copied()).dedup();
        let cells = totals.map(|total| (total, BigUint::from(ways.get(&total).copied().unwrap_or(0))));
        cells.filter(|(total, ways)| !printed.cell(*total).allows(ways)).exactly_one().ok()
    };
    tables.iter().filter_map(only_difference).collect()
}

#[test]
fn brute_force_finds_no_repair_outside_the_suspects_or_among_the_rivals() {
    let (mut random, mut reasons) = (ChaCha8Rng::seed_from_u64(1), BTreeSet::new());
    // With no cap, brute force goes well past the edge that is claimed.
    for (sides, cap, brute_cap) in
        [(&[3, 3][..], Some(4), 4), (&[2, 4], Some(4), 4), (&[2, 2, 2], Some(3), 3), (&[2, 2], None, 18)]
    {
        let (true_tables, tables) = (every_table(sides, 1..=cap.unwrap_or(3)), every_table(sides, 1..=brute_cap));
        for round in 0..60 {
            let mut ways = true_tables[random.random_range(0..true_tables.len())].clone();
            ways.insert(random.random_range(1..=9), random.random_range(0..=4));
            ways.entry(4).and_modify(|ways| *ways = 1.max(*ways)).or_insert(1);
            let mut puzzle = puzzle(&ways.into_iter().collect_vec(), sides, Some(1), cap);
            if round % 4 == 0 {
                puzzle.table = puzzle.table.with_cell(random.random_range(3..=6), Cell::unknown()).unwrap();
            }
            let misprint = explained(&puzzle);
            let mut expected = brute_repairs(&puzzle.table, &tables);
            if let Pool::Within(_, Edge { total, beyond }) = misprint.suspects.pool {
                expected.retain(|repair| beyond != Beyond::OnlyDull || repair.0 <= total);
                reasons.insert(format!("{beyond:?}"));
            }
            reasons.insert(format!("{:?}", misprint.suspects.pool).chars().take(5).collect());
            let found: BTreeSet<_> = misprint.repairs.iter().map(|it| (it.total, it.ways.clone())).collect();
            assert_eq!(found, expected, "{puzzle:?}");
            for (total, ways) in &expected {
                assert!(misprint.suspects.totals.contains(total), "{puzzle:?}");
                assert!(
                    !misprint.rivals.changes().any(|rival| rival.0 == *total && rival.1.allows(ways)),
                    "{puzzle:?}"
                );
            }
        }
    }
    let all = ["OnlyDull", "OutOfReach", "Spare", "Stray", "SumIs", "TooFar", "Withi"];
    assert_eq!(reasons.iter().collect_vec(), all);
}

#[test]
fn the_checker_refuses_a_spoilt_argument() {
    let too_small = cubes([0, 2, 1, 1, 4, 3, 3, 6, 5, 6, 0]);
    let too_big = cubes([6, 0, 6, 5, 7, 4, 4, 5, 2, 0, 0]);
    let uncapped = puzzle(&[(2, 1), (3, 2), (4, 3), (5, 2)], &[3, 3], Some(1), None);
    let dull = puzzle(&[(2, 3), (3, 3)], &[3, 3], Some(1), None);
    let stray = puzzle(&[(2, 1), (3, 2), (4, 1), (9, 1)], &[2, 2], Some(1), Some(4));
    fn last_edge(suspects: &mut Suspects) -> &mut Edge {
        let Pool::Within(_, last) = &mut suspects.pool else { panic!("no edges") };
        last
    }
    type Spoil = fn(&mut Suspects);
    let spoilt: [(&Puzzle, Spoil); 14] = [
        (&too_small, |it| it.totals.truncate(1)),
        (&too_small, |it| it.totals.push(9)),
        (&too_small, |it| it.remainder = None),
        (&too_small, |it| it.error = Some(11.into())),
        (&too_small, |it| it.remainder.as_mut().unwrap().sum += 6),
        (&too_small, |it| (it.remainder.as_mut().unwrap().modulus, it.totals) = (12.into(), vec![2])),
        (&too_small, |it| last_edge(it).total = 11),
        (&too_small, |it| last_edge(it).beyond = Beyond::PastLimits),
        (&too_small, |it| (it.pool, it.totals) = (Pool::SumIsRight, Vec::new())),
        (&too_small, |it| (it.pool, it.totals) = (Pool::Stray { total: 8, reach: 12 }, vec![8])),
        (&too_big, |it| (it.pool, it.totals) = (Pool::Spare(vec![2, 4]), vec![2, 4])),
        (&uncapped, |it| last_edge(it).total -= 1),
        (&dull, |it| (*last_edge(it), it.totals) = (Edge { total: 4, beyond: Beyond::TooFar }, vec![2, 3, 4])),
        (&stray, |it| it.pool = Pool::Stray { total: 9, reach: 7 }),
    ];
    for (place, (puzzle, spoil)) in spoilt.into_iter().enumerate() {
        let misprint = explained(puzzle);
        let (mut suspects, mut tried) = (misprint.suspects.clone(), tried(&misprint));
        assert_eq!(check_suspects(puzzle, &suspects, &tried), Ok(()));
        spoil(&mut suspects);
        // The spoilt list is tried in full, so that only its reasons are at fault.
        tried.retain(|change| suspects.totals.contains(&change.0));
        tried.extend(suspects.totals.iter().map(|&total| (total, Cell::unknown())));
        assert!(check_suspects(puzzle, &suspects, &tried).is_err(), "{place}: {suspects:?}");
    }
}

#[test]
fn the_checker_refuses_to_leave_a_change_untried() {
    let mut gapped = puzzle(&[(2, 1), (3, 2), (4, 3), (5, 2), (6, 1)], &[3, 3], Some(1), Some(3));
    gapped.table = gapped.table.with_cell(3, Cell::unknown()).unwrap();
    for puzzle in [gapped, cubes([6, 0, 6, 5, 7, 4, 4, 5, 2, 0, 0])] {
        let misprint = explained(&puzzle);
        let all = tried(&misprint);
        assert!(all.len() >= 4);
        for place in 0..all.len() {
            let mut fewer = all.clone();
            fewer.remove(place);
            assert!(check_suspects(&puzzle, &misprint.suspects, &fewer).is_err(), "{:?}", all[place]);
        }
    }
}

#[test]
fn the_rivals_of_a_misprint_in_cubes_are_all_ruled_out_in_writing() {
    let (mut random, mut shared) = (ChaCha8Rng::seed_from_u64(2), 0);
    for _ in 0..25 {
        let [a, b] = [(); 2].map(|()| [(); 6].map(|()| random.random_range(0..6usize)));
        let mut ways = [0; 11];
        a.iter().cartesian_product(b).for_each(|(a, b)| ways[a + b] += 1);
        ways[random.random_range(0..11usize)] += random.random_range(1..=3);
        let Misprint { rivals, puzzle, .. } = explained(&cubes(ways));
        assert_eq!(rivals.by_computer, [], "{ways:?}");
        for Refutation { changes, argued } in &rivals.refutations {
            let Argument::Cases(proof) = &argued.argument else { continue };
            for change in changes {
                let table = rivals::changed(&puzzle, change).unwrap();
                assert_eq!(crate::proof::check::check(&table, proof, &Budget::unlimited()), Ok(BTreeSet::new()));
            }
            shared += changes.len() - 1;
        }
    }
    assert!(shared > 0);
}
