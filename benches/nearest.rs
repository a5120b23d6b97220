//! How long `nearest` takes on misprints and how well it fits tallies, and how long `solve` takes on
//! tables with gaps. Run it with `cargo bench --bench nearest`; a word after `--` picks the rows that hold it.

use std::collections::BTreeSet;
use std::time::{Duration, Instant};

use itertools::Itertools;
use rand::seq::SliceRandom;
use rand::{RngExt, SeedableRng};
use rand_chacha::ChaCha8Rng;
use undice::{Budget, Die, Fraction, Nearest, NearestOptions, Options, Puzzle, Solution, SolveOptions, Source};

const TIMEOUT: Duration = Duration::from_secs(60);
const THROWS: usize = 10_000;

/// Whether an answer was right, and the time that undice took over it.
type Trial = (bool, Duration);
/// A name, a number of runs, and one run.
type Row = (&'static str, u64, fn(&mut ChaCha8Rng) -> Trial);
/// The faces of each die, ascending, and the dice in order.
type Dice = Vec<Vec<i64>>;

const ROWS: [Row; 8] = [
    ("two d6, one misprint: all ties", 100, |random| all_ties(random, 6, 1)),
    ("two d6, four misprints: all ties", 100, |random| all_ties(random, 6, 4)),
    ("two d12, two misprints: as close as the true dice", 10, |random| no_further(random, 12, 2)),
    ("two d100, one misprint: as close as the true dice", 10, |random| no_further(random, 100, 1)),
    ("two d12, 10,000 throws: as close as the true dice", 10, |random| tallies(random, 12)),
    ("three d6, a third hidden: solved", 40, |random| gaps(random, 3, 6)),
    ("two d12, a third hidden: solved", 40, |random| gaps(random, 2, 12)),
    ("two d20, a third hidden: solved", 20, |random| gaps(random, 2, 20)),
];

fn main() {
    let filter = std::env::args().skip(1).find(|word| !word.starts_with('-')).unwrap_or_default();
    println!("{:<54} {:>9} {:>10} {:>10}", "", "right", "median", "worst");
    for (name, runs, run) in ROWS.into_iter().filter(|row| row.0.contains(&filter)) {
        let (verdicts, mut times): (Vec<bool>, Vec<Duration>) =
            (0..runs).map(|seed| run(&mut ChaCha8Rng::seed_from_u64(seed))).unzip();
        let right = verdicts.into_iter().filter(|&is_right| is_right).count();
        times.sort();
        let (median, worst) = (times[times.len() / 2], times[times.len() - 1]);
        println!("{name:<54} {:>9} {median:>10.1?} {worst:>10.1?}", format!("{right}/{runs}"));
    }
}

/// Dice with faces from 1 to their sides.
fn random_dice(random: &mut ChaCha8Rng, dice: usize, sides: usize) -> Dice {
    let mut die = || (0..sides).map(|_| i64::from(random.random_range(0..sides as u32)) + 1).sorted().collect();
    (0..dice).map(|_| die()).sorted().collect()
}

/// The ways of each total that faces from 1 to the sides can make, by listing the throws.
fn ways_of(dice: &[Vec<i64>]) -> Vec<u64> {
    let mut ways = vec![0; dice.len() * (dice[0].len() - 1) + 1];
    for throw in dice.iter().multi_cartesian_product() {
        ways[throw.into_iter().sum::<i64>() as usize - dice.len()] += 1;
    }
    ways
}

fn distance(ways: &[u64], printed: &[u64]) -> u64 {
    ways.iter().zip(printed).map(|(ways, printed)| ways.abs_diff(*printed)).sum()
}

fn puzzle(cells: &[impl ToString], dice: usize, sides: usize, options: &Options) -> Puzzle {
    let rows: String = (dice..).zip(cells).map(|(total, cell)| format!("{total},{}\n", cell.to_string())).collect();
    let file = format!("# dice: {dice}\n# sides: {sides}\n# faces: 1..{sides}\ntotal,ways\n{rows}");
    Source::file("bench", file).puzzle(options).expect("the table is well formed")
}

fn timed<T>(job: impl FnOnce(&Budget) -> T) -> (T, Duration) {
    let started = Instant::now();
    (job(&Budget::with_timeout(TIMEOUT)), started.elapsed())
}

fn nearest(puzzle: &Puzzle) -> (Nearest, Duration) {
    timed(|budget| puzzle.nearest(&NearestOptions::default(), budget).expect("the sides are given"))
}

fn listed(nearest: &Nearest) -> BTreeSet<Dice> {
    let sets = nearest.ties().iter().flat_map(|tie| tie.solutions());
    sets.map(|set| set.dice().iter().map(|die| die.faces().collect()).collect()).collect()
}

/// Two random dice, and their table with this many cells changed.
fn spoilt(random: &mut ChaCha8Rng, sides: usize, cells: usize) -> (Dice, Vec<u64>) {
    let dice = random_dice(random, 2, sides);
    let ways = ways_of(&dice);
    let mut printed = ways.clone();
    for _ in 0..cells {
        let (cell, error) = (random.random_range(0..ways.len() as u32) as usize, random.random_range(1..=9));
        let lower = ways[cell].checked_sub(error).filter(|_| random.random());
        printed[cell] = lower.unwrap_or(ways[cell] + error);
    }
    (dice, printed)
}

/// Right if the distance and the ties are just those that trying every pair of dice gives.
fn all_ties(random: &mut ChaCha8Rng, sides: usize, cells: usize) -> Trial {
    let (_, printed) = spoilt(random, sides, cells);
    let (answer, time) = nearest(&puzzle(&printed, 2, sides, &Options::new()));
    let pairs = (1..=sides as i64).combinations_with_replacement(sides).combinations_with_replacement(2);
    let closest = pairs.map(|pair| (distance(&ways_of(&pair), &printed), pair)).min_set_by_key(|pair| pair.0);
    let has_distance = answer.distance() == Some(closest[0].0.into());
    (has_distance && answer.is_complete() && listed(&answer).into_iter().eq(closest.into_iter().map(|it| it.1)), time)
}

/// For dice too large to try them all. Right if each set listed is as far as is said, which is no further than the
/// true dice, and if those are listed whenever they tie. Other ties that are missing would go unseen.
fn no_further(random: &mut ChaCha8Rng, sides: usize, cells: usize) -> Trial {
    let (dice, printed) = spoilt(random, sides, cells);
    let (answer, time) = nearest(&puzzle(&printed, 2, sides, &Options::new()));
    let (listed, off) = (listed(&answer), |dice: &Dice| Some(Fraction::from(distance(&ways_of(dice), &printed))));
    let are_as_said = !listed.is_empty() && listed.iter().all(|set| off(set) == answer.distance());
    (are_as_said && (answer.distance() < off(&dice) || listed.contains(&dice)), time)
}

fn tallies(random: &mut ChaCha8Rng, sides: usize) -> Trial {
    let dice = random_dice(random, 2, sides);
    let ways = ways_of(&dice);
    let throws: Vec<usize> = ways.iter().enumerate().flat_map(|(total, &ways)| vec![total; ways as usize]).collect();
    let mut tallies = vec![0u64; ways.len()];
    for _ in 0..THROWS {
        tallies[throws[random.random_range(0..throws.len() as u32) as usize]] += 1;
    }
    let times = |table: &[u64], scale: usize| table.iter().map(|ways| ways * scale as u64).collect_vec();
    let off = |dice: &Dice| distance(&times(&ways_of(dice), THROWS), &times(&tallies, throws.len()));
    let relative = Options::new().with("relative", "yes").expect("this is an option");
    let (answer, time) = nearest(&puzzle(&tallies, 2, sides, &relative));
    (listed(&answer).first().is_some_and(|found| off(found) <= off(&dice)), time)
}

/// Right if the search finishes, with the true dice among its solutions.
fn gaps(random: &mut ChaCha8Rng, count: usize, sides: usize) -> Trial {
    let dice = random_dice(random, count, sides);
    let mut cells: Vec<String> = ways_of(&dice).iter().map(u64::to_string).collect();
    let mut hidden: Vec<usize> = (0..cells.len()).collect();
    hidden.shuffle(random);
    hidden.iter().take(hidden.len() / 3).for_each(|&cell| cells[cell] = "?".to_owned());
    let puzzle = puzzle(&cells, count, sides, &Options::new());
    let (outcome, time) =
        timed(|budget| puzzle.solve(&SolveOptions::default(), budget).expect("the search is bounded"));
    let truth = Solution::new(dice.into_iter().flat_map(Die::new));
    (outcome.is_complete() && outcome.solutions().contains(&&truth), time)
}
