//! Counts the pairs of n-sided dice with the totals of 2dn, for each n up to the argument, as CSV.

use undice::{Budget, Options, SolveOptions, Source};

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let most: u32 = std::env::args().nth(1).map_or(Ok(60), |most| most.parse())?;
    let mut counting = SolveOptions::default();
    counting.count_only = true;
    println!("sides,pairs");
    for sides in 2..=most {
        let puzzle = Source::like(format!("2d{sides}")).puzzle(&Options::new())?;
        let pairs = puzzle.solve(&counting, &Budget::unlimited())?.count().ok_or("too many to count")?;
        println!("{sides},{pairs}");
    }
    Ok(())
}
