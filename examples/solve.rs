//! Finds the dice behind a table of totals.

use undice::{Budget, Puzzle, Rules, SolveOptions, Table};

fn main() -> undice::Result<()> {
    let table = Table::new([(3, 2), (4, 1), (5, 1), (6, 4), (7, 3), (8, 8), (9, 6), (10, 5), (11, 6)])?;
    let puzzle = Puzzle::new(table, &Rules::builder().faces(1..=6).build()?)?;
    let outcome = puzzle.solve(&SolveOptions::default(), &Budget::unlimited())?;
    println!("{:?}", outcome.status());
    for solution in outcome.solutions() {
        println!("{solution}");
    }
    Ok(())
}
