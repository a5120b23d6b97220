//! How long `nearest` takes on misprints and how well it fits tallies, and how long `solve` takes on
//! tables with gaps. Run it with `cargo bench --bench nearest`; a word after `--` picks the rows that hold it.

use std::time::{Duration, Instant};

use rand::seq::SliceRandom;
use rand::{RngExt, SeedableRng};
use rand_chacha::ChaCha8Rng;
use serde_json::Value;
use undice::{Budget, Format, NearestOptions, Options, Puzzle, SolveOptions, Source};

const TIMEOUT: Duration = Duration::from_secs(60);
const THROWS: usize = 10_000;

/// A name, a number of runs, and one run, which says whether its answer was right.
type Row = (&'static str, u64, fn(&mut ChaCha8Rng) -> bool);

const ROWS: [Row; 8] = [
    ("two d6, one misprint: all ties", 100, |random| misprints(random, 6, 1)),
    ("two d6, four misprints: all ties", 100, |random| misprints(random, 6, 4)),
    ("two d12, two misprints: all ties", 10, |random| misprints(random, 12, 2)),
    ("two d100, one misprint: repaired", 10, |random| repaired(random, 100)),
    ("two d12, 10,000 throws: as close as the true dice", 10, |random| tallies(random, 12)),
    ("three d6, a third hidden: solved", 40, |random| gaps(random, 3, 6)),
    ("two d12, a third hidden: solved", 40, |random| gaps(random, 2, 12)),
    ("two d20, a third hidden: solved", 20, |random| gaps(random, 2, 20)),
];

fn main() {
    let filter = std::env::args().skip(1).find(|word| !word.starts_with('-')).unwrap_or_default();
    println!("{:<52} {:>9} {:>10} {:>10}", "", "right", "median", "worst");
    for (name, runs, run) in ROWS.into_iter().filter(|row| row.0.contains(&filter)) {
        let (mut times, mut right) = (Vec::new(), 0);
        for seed in 0..runs {
            let started = Instant::now();
            right += u64::from(run(&mut ChaCha8Rng::seed_from_u64(seed)));
            times.push(started.elapsed());
        }
        times.sort();
        let (median, worst) = (times[times.len() / 2], times[times.len() - 1]);
        println!("{name:<52} {:>9} {median:>10.1?} {worst:>10.1?}", format!("{right}/{runs}"));
    }
}

/// The ways of each total, from the lowest possible, of random dice with faces from 1 to their sides.
fn random_ways(random: &mut ChaCha8Rng, dice: usize, sides: usize) -> Vec<u64> {
    (0..dice).fold(vec![1], |ways, _| {
        let mut next = vec![0; ways.len() + sides - 1];
        for _ in 0..sides {
            let face = random.random_range(0..sides as u32) as usize;
            next[face..].iter_mut().zip(&ways).for_each(|(sum, ways)| *sum += ways);
        }
        next
    })
}

fn puzzle(cells: &[impl ToString], dice: usize, sides: usize, options: &Options) -> Puzzle {
    let rows: String = (dice..).zip(cells).map(|(total, cell)| format!("{total},{}\n", cell.to_string())).collect();
    let file = format!("# dice: {dice}\n# sides: {sides}\n# faces: 1..{sides}\ntotal,ways\n{rows}");
    Source::file("bench", file).puzzle(options).expect("the table is well formed")
}

fn nearest(puzzle: &Puzzle) -> Value {
    let report = undice::nearest(puzzle, &NearestOptions::default(), &Budget::with_timeout(TIMEOUT));
    let json = report.and_then(|report| report.render(Format::Json)).expect("the sides are given");
    serde_json::from_str(&json).expect("the report is JSON")
}

/// The answer for a table with this many cells changed, and its distance from the true table.
fn spoilt(random: &mut ChaCha8Rng, sides: usize, cells: usize) -> (Value, u64) {
    let ways = random_ways(random, 2, sides);
    let mut printed = ways.clone();
    for _ in 0..cells {
        let (cell, error) = (random.random_range(0..ways.len() as u32) as usize, random.random_range(1..=9));
        let lower = ways[cell].checked_sub(error).filter(|_| random.random());
        printed[cell] = lower.unwrap_or(ways[cell] + error);
    }
    let distance = ways.iter().zip(&printed).map(|(ways, printed)| ways.abs_diff(*printed)).sum();
    (nearest(&puzzle(&printed, 2, sides, &Options::new())), distance)
}

fn misprints(random: &mut ChaCha8Rng, sides: usize, cells: usize) -> bool {
    let (answer, distance) = spoilt(random, sides, cells);
    answer["complete"] == true && answer["distance"].as_u64().is_some_and(|found| found <= distance)
}

fn repaired(random: &mut ChaCha8Rng, sides: usize) -> bool {
    let (answer, distance) = spoilt(random, sides, 1);
    answer["proved"] == true && answer["distance"] == distance
}

fn tallies(random: &mut ChaCha8Rng, sides: usize) -> bool {
    let ways = random_ways(random, 2, sides);
    let throws: Vec<usize> = ways.iter().enumerate().flat_map(|(total, &ways)| vec![total; ways as usize]).collect();
    let mut tallies = vec![0u32; ways.len()];
    for _ in 0..THROWS {
        tallies[throws[random.random_range(0..throws.len() as u32) as usize]] += 1;
    }
    let scale = throws.len() as f64 / THROWS as f64;
    let distance: f64 =
        ways.iter().zip(&tallies).map(|(&ways, &tally)| (ways as f64 - f64::from(tally) * scale).abs()).sum();
    let relative = Options::new().with("relative", "yes").expect("this is an option");
    nearest(&puzzle(&tallies, 2, sides, &relative))["distance"].as_f64().is_some_and(|found| found <= distance + 1e-9)
}

fn gaps(random: &mut ChaCha8Rng, dice: usize, sides: usize) -> bool {
    let mut cells: Vec<String> = random_ways(random, dice, sides).iter().map(u64::to_string).collect();
    let mut hidden: Vec<usize> = (0..cells.len()).collect();
    hidden.shuffle(random);
    hidden.iter().take(hidden.len() / 3).for_each(|&cell| cells[cell] = "?".to_owned());
    let outcome =
        puzzle(&cells, dice, sides, &Options::new()).solve(&SolveOptions::default(), &Budget::with_timeout(TIMEOUT));
    outcome.is_ok_and(|outcome| outcome.is_complete() && !outcome.solutions().is_empty())
}
