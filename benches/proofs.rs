//! Steps, cases and time of the proofs for every table that just one pair of cubes has (faces 1 to 6), and then
//! the share of harder random puzzles that get a proof by cases.
//!
//! `cargo bench --bench proofs` does all 65,174 tables and 300 puzzles of each family;
//! `cargo bench --bench proofs -- 100` does a seeded sample of at most that many of each.
//! The time is that of the whole request: solving, finding the proof and checking it.

use std::collections::BTreeMap;
use std::error::Error;
use std::time::Instant;

use itertools::Itertools;
use rand::seq::SliceRandom;
use rand::{RngExt, SeedableRng};
use rand_chacha::ChaCha8Rng;
use undice::{Basis, Budget, Method, Puzzle, Rules, Source, Status};

const PUZZLES: usize = 300;

/// Random dice with faces from 1 to `highest`, and some of their totals' ways hidden.
struct Family {
    name: &'static str,
    sides: &'static [u32],
    highest: i64,
    /// Whether the rules say that no face is higher.
    is_capped: bool,
    gaps: usize,
}

const FAMILIES: [Family; 7] = [
    Family { name: "two cubes to 6, no cap", sides: &[6, 6], highest: 6, is_capped: false, gaps: 0 },
    Family { name: "two cubes to 9, no cap", sides: &[6, 6], highest: 9, is_capped: false, gaps: 0 },
    Family { name: "two cubes to 12, no cap", sides: &[6, 6], highest: 12, is_capped: false, gaps: 0 },
    Family { name: "two d10", sides: &[10, 10], highest: 10, is_capped: true, gaps: 0 },
    Family { name: "three cubes", sides: &[6, 6, 6], highest: 6, is_capped: true, gaps: 0 },
    Family { name: "two cubes, three gaps", sides: &[6, 6], highest: 6, is_capped: true, gaps: 3 },
    Family { name: "two cubes, five gaps", sides: &[6, 6], highest: 6, is_capped: true, gaps: 5 },
];

impl Family {
    fn draw(&self, random: &mut ChaCha8Rng) -> Result<Puzzle, Box<dyn Error>> {
        let die = |&sides: &u32| (0..sides).map(|_| random.random_range(1..=self.highest)).collect_vec();
        let ways = self.sides.iter().map(die).multi_cartesian_product().map(|throw| throw.iter().sum::<i64>()).counts();
        let (&lowest, &highest) = ways.keys().minmax().into_option().ok_or("there are no totals")?;
        let mut totals = (lowest..=highest).collect_vec();
        totals.shuffle(random);
        let hidden = &totals[..self.gaps.min(totals.len() - 1)];
        let cell =
            |total| if hidden.contains(&total) { "?".to_owned() } else { ways.get(&total).unwrap_or(&0).to_string() };
        let text = (lowest..=highest).map(|total| format!("{total},{}\n", cell(total))).join("");
        let rules = Rules::builder().sides(self.sides.iter().copied());
        let rules = if self.is_capped { rules.faces(1..=self.highest) } else { rules.faces(1..) };
        Ok(Source::file("table.csv", format!("total,ways\n{text}")).puzzle(&rules.build()?)?)
    }

    fn report(&self, puzzles: usize) -> Result<(), Box<dyn Error>> {
        let mut random = ChaCha8Rng::seed_from_u64(15);
        let (mut steps, mut short, mut times) = (Vec::new(), 0, Vec::new());
        for _ in 0..puzzles {
            let puzzle = self.draw(&mut random)?;
            let started = Instant::now();
            let explanation = puzzle.explain(Some(Method::Cases), &Budget::unlimited())?;
            times.push(started.elapsed().as_millis());
            if explanation.basis() == Basis::Cases {
                steps.push(explanation.steps());
                short += usize::from(explanation.steps() <= 60 && explanation.cases() <= 30);
            }
        }
        steps.sort_unstable();
        times.sort_unstable();
        let (proved, median) = (steps.len(), steps.get(steps.len() / 2).unwrap_or(&0));
        println!("{:24}{proved:8}{short:8}{median:8}{:10}{:10}", self.name, times[puzzles / 2], times[puzzles - 1]);
        Ok(())
    }
}

/// Each uniquely solvable table, as its dice in the usual notation.
fn unique_pairs() -> Vec<String> {
    let cubes = (1..=6usize).combinations_with_replacement(6).collect_vec();
    let mut by_table: BTreeMap<[u8; 13], Vec<String>> = BTreeMap::new();
    for pair in cubes.iter().combinations_with_replacement(2) {
        let mut ways = [0; 13];
        pair[0].iter().cartesian_product(pair[1]).for_each(|(a, b)| ways[a + b] += 1);
        by_table.entry(ways).or_default().push(pair.iter().map(|die| die.iter().join(",")).join("+"));
    }
    by_table.into_values().filter_map(|pairs| pairs.into_iter().exactly_one().ok()).collect()
}

/// The steps, cases and milliseconds of one proof.
fn measure(dice: &str) -> Result<[f64; 3], Box<dyn Error>> {
    let puzzle = Source::like(dice).puzzle(&Rules::builder().faces(1..=6).build()?)?;

    let started = Instant::now();
    let explanation = puzzle.explain(Some(Method::Cases), &Budget::unlimited())?;
    let time = started.elapsed();
    if explanation.outcome().status() != Status::Unique || explanation.basis() != Basis::Cases {
        return Err("there is no proof that it is unique".into());
    }
    Ok([explanation.steps() as f64, explanation.cases() as f64, 1000.0 * time.as_secs_f64()])
}

fn main() -> Result<(), Box<dyn Error>> {
    let mut pairs = unique_pairs();
    let all = pairs.len();
    pairs.shuffle(&mut ChaCha8Rng::seed_from_u64(1993));
    let sample = std::env::args().find_map(|argument| argument.parse().ok()).unwrap_or(all).max(1);
    pairs.truncate(sample);
    let results = pairs.iter().map(|dice| measure(dice).map_err(|error| format!("{dice}: {error}")));
    let results: Vec<[f64; 3]> = results.try_collect()?;
    println!("{} of {all} tables; every proof passed the checker", pairs.len());
    println!("{:8}{:>8}{:>8}{:>8}{:>8}  worst table", "", "median", "mean", "99%", "worst");
    for (column, name) in ["steps", "cases", "ms"].into_iter().enumerate() {
        let sorted =
            results.iter().map(|row| row[column]).zip(&pairs).sorted_by(|a, b| a.0.total_cmp(&b.0)).collect_vec();
        let [median, high, worst] = [50, 99, 100].map(|percent| sorted[(sorted.len() * percent).div_ceil(100) - 1]);
        let mean = sorted.iter().map(|entry| entry.0).sum::<f64>() / sorted.len() as f64;
        println!("{name:8}{:8.1}{mean:8.1}{:8.1}{:8.1}  {}", median.0, high.0, worst.0, worst.1);
    }
    let puzzles = sample.min(PUZZLES);
    println!("\n{puzzles} random puzzles of each family; a short proof has at most 60 steps and 30 cases");
    println!("{:24}{:>8}{:>8}{:>8}{:>10}{:>10}", "", "proved", "short", "steps", "median ms", "worst ms");
    FAMILIES.iter().try_for_each(|family| family.report(puzzles))
}
