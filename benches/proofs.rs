//! Steps, cases and time of the proofs for every table that just one pair of cubes has (faces 1 to 6).
//!
//! `cargo bench --bench proofs` does all 65,174; `cargo bench --bench proofs -- 2000` does a seeded sample.
//! The time is that of the whole request: solving, finding the proof and checking it.

use std::collections::BTreeMap;
use std::error::Error;
use std::time::Instant;

use itertools::Itertools;
use rand::SeedableRng;
use rand::seq::SliceRandom;
use rand_chacha::ChaCha8Rng;
use undice::{Basis, Budget, Method, Rules, Source, Status};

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
    pairs.truncate(std::env::args().find_map(|argument| argument.parse().ok()).unwrap_or(all).max(1));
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
    Ok(())
}
