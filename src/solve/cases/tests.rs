use std::collections::BTreeSet;
use std::sync::Mutex;

use itertools::Itertools;
use rand::{RngExt, SeedableRng};
use rand_chacha::ChaCha8Rng;

use super::*;
use crate::budget::Meter;
use crate::model::{Cell, FaceRange, Known, Rules, Shapes, Solution, Table, Verifier};
use crate::solve::tests::{all_dice, random_die};
use crate::solve::threads::Walker;

fn rules_for(sides: &[u32], lowest: i64, highest: i64) -> Rules {
    Rules::plain(sides, FaceRange { min: Some(lowest), max: Some(highest) })
}

/// Everything that the search hands in, in order, with any repeats.
fn found(table: &Table, rules: &Rules, given: &[Die], threads: Threads) -> Vec<Shapes> {
    found_by(table, rules, given, |task, sink| search(task, threads, &Budget::unlimited(), sink))
}

fn found_by(
    table: &Table,
    rules: &Rules,
    given: &[Die],
    search: impl Fn(&Task, &Sink) -> Result<(), Stop>,
) -> Vec<Shapes> {
    let (lowest, highest) = rules.faces.bounds().unwrap();
    let mut sides = rules.fixed_sides().unwrap();
    for die in given {
        sides.remove(sides.iter().position(|&sides| sides == die.sides()).unwrap());
    }
    let dice = rules.dice() as i64;
    let (lowest_total, highest_total) = (dice * lowest, dice * highest);
    let max_width = (highest - lowest) as usize;
    let task =
        Task { numbers: None, table, rules, given: given.to_vec(), sides, lowest_total, highest_total, max_width };
    let found = Mutex::new(Vec::new());
    let keep: &Sink = &|shapes, _| {
        found.lock().unwrap().push(shapes);
        Ok(())
    };
    search(&task, keep).unwrap();
    found.into_inner().unwrap().into_iter().sorted().collect()
}

fn has_table(table: &Table, dice: &[Die], lowest_total: i64) -> bool {
    Verifier::new(table, crate::model::Throw::SUM)
        .accepts(dice, lowest_total, &mut Budget::unlimited().meter())
        .unwrap()
}

fn brute_force(table: &Table, rules: &Rules, given: &[Die]) -> BTreeSet<Shapes> {
    let (lowest, highest) = rules.faces.bounds().unwrap();
    all_dice(rules.fixed_sides().unwrap(), lowest..=highest)
        .map(Solution::new)
        .filter(|set| rules.broken_by(set).is_none() && given.iter().all(|die| set.dice().contains(die)))
        .filter(|set| has_table(table, set.dice(), set.lowest_total()))
        .map(|set| set.shapes())
        .collect()
}

/// The table of these dice, in which each cell is blurred with this chance.
fn blurred(random: &mut ChaCha8Rng, dice: &[Die], rules: &Rules, chance: f64) -> Table {
    let exact = Table::of(dice).unwrap();
    let (lowest, highest) = rules.faces.bounds().unwrap();
    let open = random.random_bool(chance);
    let rows = (lowest * dice.len() as i64..=highest * dice.len() as i64).filter_map(|total| {
        let ways = u32::try_from(&exact.cell(total).min).unwrap();
        let cell = match random.random_bool(chance).then(|| random.random_range(0..5)) {
            None => Cell::exactly(ways),
            Some(0) if ways == 0 => return None,
            Some(1) => Cell { min: ways.min(1).into(), max: None },
            Some(2) => Cell { min: ways.saturating_sub(1).into(), max: Some((ways + 2).into()) },
            Some(_) => Cell::unknown(),
        };
        Some((total, cell))
    });
    Table::from_cells(rows.collect(), open).unwrap()
}

fn partly_known(random: &mut ChaCha8Rng, die: &Die) -> Known {
    let faces = Die::new(die.faces().skip(1).filter(|_| random.random_bool(0.6))).ok();
    Known { unknown: die.sides() - faces.as_ref().map_or(0, Die::sides), faces }
}

#[test]
fn the_search_agrees_with_brute_force_on_tables_with_gaps() {
    let mut random = ChaCha8Rng::seed_from_u64(1);
    let sizes: [&[u32]; 9] = [&[4], &[1, 3], &[3, 3], &[4, 4], &[2, 5], &[3, 4], &[2, 2, 2], &[2, 3, 3], &[2; 4]];
    let mut several = 0;
    for sides in sizes.iter().cycle().take(540) {
        let lowest = random.random_range(-2..=1);
        let highest = lowest + if sides.len() > 2 { 2 } else { random.random_range(2..=4) };
        let mut rules = rules_for(sides, lowest, highest);
        rules.identical = sides.iter().all_equal() && random.random_bool(0.25);
        rules.distinct = random.random_bool(0.1);
        let mut dice = sides.iter().map(|&sides| random_die(&mut random, sides, lowest..=highest)).collect_vec();
        if rules.identical {
            dice = vec![dice[0].clone(); dice.len()];
        }
        let given = &dice[..usize::from(random.random_bool(if rules.identical { 0.5 } else { 0.2 }))];
        if given.len() < dice.len() && random.random_bool(0.3) {
            rules.known.push(partly_known(&mut random, &dice[dice.len() - 1]));
        }
        let chance = [0.0, 0.3, 0.6, 0.9][random.random_range(0..4)];
        let table = blurred(&mut random, &dice, &rules, chance);
        let found = found(&table, &rules, given, Threads::One);
        assert!(found.iter().all_unique(), "{table:?} {rules:?}");
        assert!(found.iter().all(|shapes| has_table(&table, &shapes.dice, shapes.lowest_total)), "{table:?} {rules:?}");
        let expected = brute_force(&table, &rules, given);
        assert!(expected.iter().all(|shapes| found.contains(shapes)), "{table:?} {rules:?} {given:?}");
        several += usize::from(expected.len() > 1);
    }
    assert!(several > 100, "only {several} tables had several solutions");
}

#[test]
fn the_search_for_two_dice_agrees_with_the_sweep() {
    type SearchFn = fn(&Task, &Bounds<u64>, &mut Walker, &mut Meter, &Sink) -> Result<(), Stop>;
    let mut random = ChaCha8Rng::seed_from_u64(3);
    let sizes =
        [([1, 4], 5), ([4, 4], 4), ([6, 6], 6), ([5, 9], 8), ([9, 9], 9), ([3, 4], 30), ([4, 4], 70), ([150, 150], 3)];
    let mut several = 0;
    for (sides, highest) in sizes.into_iter().cycle().take(400) {
        let mut rules = rules_for(&sides, 1, highest);
        let dice = sides.map(|sides| random_die(&mut random, sides, 1..=highest));
        rules.distinct = random.random_bool(0.1);
        if random.random_bool(0.2) {
            rules.known.push(partly_known(&mut random, &dice[1]));
        }
        let chance = if highest > 9 || sides[0] > 9 { 0.1 } else { random.random_range(0.0..0.5) };
        let table = blurred(&mut random, &dice, &rules, chance);
        let sweep: SearchFn = |task, bounds, walker, meter, sink| sweep::search(task, bounds, &[], walker, meter, sink);
        let [by_pair, by_sweep] = [pair::search, sweep].map(|walk| {
            found_by(&table, &rules, &[], |task, sink| {
                let budget = Budget::unlimited();
                let bounds = Bounds::new(task, &u64::from(sides[0] * sides[1]), &mut budget.meter())?.unwrap();
                share_out(Threads::One, &budget, &|walker, meter| walk(task, &bounds, walker, meter, sink))
            })
        });
        assert_eq!(by_pair, by_sweep, "{table:?} {rules:?}");
        several += usize::from(by_pair.len() > 1);
    }
    assert!(several > 30, "only {several} tables had several solutions");
}

#[test]
fn remainders_lose_nothing_that_the_sweep_finds() {
    let (mut random, mut several) = (ChaCha8Rng::seed_from_u64(4), 0);
    for sides in [[4, 4], [4, 6], [6, 6], [4, 9], [9, 9]].into_iter().cycle().take(30) {
        // Dice that are themselves sums of smaller ones have several solutions.
        let mut composite = |sides: u32| {
            let first = if sides == 9 { 3 } else { 2 };
            let [a, b] = [first, sides / first].map(|sides| random_die(&mut random, sides, 0..=5));
            Die::new(a.faces().flat_map(|face| b.faces().map(move |other| face + other))).unwrap()
        };
        let (table, rules) = (Table::of(&sides.map(&mut composite)).unwrap(), rules_for(&sides, 0, 20));
        let by_remainders = found_by(&table, &rules, &[], |task, sink| {
            let budget = Budget::unlimited();
            let bounds = Bounds::new(task, &u64::from(sides[0] * sides[1]), &mut budget.meter())?.unwrap();
            let all = Remainders::of(&bounds.min[bounds.required[0]..], sides, &mut budget.meter())?;
            share_out(Threads::One, &budget, &|walker, meter| sweep::search(task, &bounds, &all, walker, meter, sink))
        });
        assert_eq!(by_remainders, found(&table, &rules, &[], Threads::One), "{table:?}");
        several += usize::from(by_remainders.len() > 1);
    }
    assert!(several > 15, "only {several} tables had several solutions");
}

#[test]
fn threads_share_a_large_search_without_loss_or_repeats() {
    let open = Table::from_cells(vec![(7, Cell::unknown())], true).unwrap();
    for (sides, highest) in [(&[5, 5][..], 6), (&[3, 3, 4], 6), (&[7, 8], 5)] {
        let rules = rules_for(sides, 1, highest);
        let alone = found(&open, &rules, &[], Threads::One);
        assert!(alone.len() > 10_000);
        assert_eq!(found(&open, &rules, &[], Threads::All), alone);
    }
}

#[test]
fn uniform_totals_have_the_published_number_of_sets() {
    // OEIS A273013 and A131514.
    for (sides, count) in [(&[24, 24][..], 230), (&[12, 12, 12], 3660)] {
        let ways = i64::from(sides.iter().product::<u32>());
        let table = Table::new((0..ways).map(|total| (total, 1))).unwrap();
        assert_eq!(found(&table, &rules_for(sides, 0, ways), &[], Threads::All).len(), count);
    }
}

#[test]
fn a_partly_known_die_may_be_a_copy_of_a_given_one() {
    let dice = vec![Die::new([2, 2, 2, 5]).unwrap(); 2];
    let known = vec![Known { faces: Die::new([2, 2]).ok(), unknown: 2 }];
    let rules = Rules { identical: true, known, ..rules_for(&[4, 4], 1, 7) };
    assert_eq!(found(&Table::of(&dice).unwrap(), &rules, &dice[..1], Threads::One), [Solution::new(dice).shapes()]);
}

#[test]
fn forty_identical_dice_are_found_past_64_bits() {
    let dice = vec![Die::new([1, 1, 2, 4, 6, 6]).unwrap(); 40];
    let rules = Rules { identical: true, ..rules_for(&[6; 40], 1, 6) };
    assert_eq!(found(&Table::of(&dice).unwrap(), &rules, &[], Threads::One), [Solution::new(dice).shapes()]);
}

#[test]
fn the_last_of_thirty_dice_is_found_past_64_bits() {
    let dice = [vec![Die::ordinary(6); 29], vec![Die::new([1, 1, 2, 4, 6, 6]).unwrap()]].concat();
    let found = found(&Table::of(&dice).unwrap(), &rules_for(&[6; 30], 1, 6), &dice[..29], Threads::One);
    assert_eq!(found, [Solution::new(dice).shapes()]);
}

#[test]
fn the_largest_die_does_not_overflow_the_stack() {
    let die = Die::ordinary(limits::SIDES);
    let table = Table::of(std::slice::from_ref(&die)).unwrap();
    let rules = rules_for(&[limits::SIDES], 1, limits::SIDES.into());
    assert_eq!(found(&table, &rules, &[], Threads::One), [Solution::new([die]).shapes()]);
}

#[test]
fn sparse_dice_are_recovered() {
    let mut random = ChaCha8Rng::seed_from_u64(2);
    let dice = [20, 20].map(|sides| random_die(&mut random, sides, 1..=40_000));
    let found = found(&Table::of(&dice).unwrap(), &rules_for(&[20, 20], 1, 40_000), &[], Threads::One);
    assert_eq!(found, [Solution::new(dice).shapes()]);
}
