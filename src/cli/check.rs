//! `undice check`.

use super::flags::{PuzzleFlags, RunFlags};
use super::terminal;
use crate::commands;
use crate::error::Result;
use crate::report::Ending;

#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  undice check table.csv --faces 1..6 --answer '1,4,5,6,6,6 + 2,2,3,4,5,5'
  undice check --uniform 2..12 --sides 6 --answer impossible
  undice check --like 2d4 --ask all --answer '1234 1234' --answer '1223 1335'")]
pub(super) struct Args {
    /// The answer as it was typed; repeat it for each die or each set
    #[arg(long, value_name = "TEXT", required = true, allow_hyphen_values = true)]
    answer: Vec<String>,
    #[command(flatten)]
    puzzle: PuzzleFlags,
    #[command(flatten)]
    run: RunFlags,
}

pub(super) fn run(args: &Args) -> Result<Ending> {
    let (puzzle, budget) = args.puzzle.load(&args.run)?;
    let parts: Vec<&str> = args.answer.iter().map(String::as_str).collect();
    terminal::show(&commands::check(&puzzle, &parts, &budget)?, args.run.format)
}
