//! Finds the other ways to number some dice without changing the chance of any total.

use undice::{Budget, Die, Options, Puzzle, Solution, SolveOptions, Table};

fn main() -> undice::Result<()> {
    let mine = Solution::new([Die::new(1..=4)?, Die::new([1, 1, 2, 2, 3, 3])?]);
    let sides: Vec<String> = mine.dice().iter().map(|die| die.sides().to_string()).collect();
    let puzzle = Puzzle::new(Table::of(mine.dice())?, &Options::new().with("sides", &sides.join(","))?)?;
    let outcome = puzzle.solve(&SolveOptions::default(), &Budget::unlimited())?;
    for solution in outcome.solutions().into_iter().filter(|&solution| *solution != mine) {
        let dice: Vec<Vec<i64>> = solution.dice().iter().map(|die| die.faces().collect()).collect();
        println!("{dice:?}");
    }
    Ok(())
}
