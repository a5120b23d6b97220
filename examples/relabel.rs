//! Finds the other ways to number some dice without changing the chance of any total.

use undice::{Budget, Die, Puzzle, Rules, Solution, SolveOptions, Table};

fn main() -> undice::Result<()> {
    let mine = Solution::new([Die::new(1..=4)?, Die::new([1, 1, 2, 2, 3, 3])?]);
    let rules = Rules::builder().sides(mine.dice().iter().map(Die::sides)).build()?;
    let puzzle = Puzzle::new(Table::of(mine.dice())?, &rules)?;
    let outcome = puzzle.solve(&SolveOptions::default(), &Budget::unlimited())?;
    for solution in outcome.solutions().into_iter().filter(|&solution| *solution != mine) {
        let dice: Vec<Vec<i64>> = solution.dice().iter().map(|die| die.faces().collect()).collect();
        println!("{dice:?}");
    }
    Ok(())
}
