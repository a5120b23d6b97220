//! `undice explain`.

use super::flags::{MethodFlag, PuzzleFlags, RunFlags};
use super::terminal;
use crate::commands::{self, ExplainOptions};
use crate::error::Result;
use crate::report::{Ending, Report};

/// Write a worked solution, with a checked proof that there are no other solutions
#[derive(clap::Args)]
#[command(after_help = "Examples:
  undice explain table.csv --faces 1..6
  undice explain table.csv --faces 1..6 --hints 2
  undice explain --like 2d6 --method factor --format html > sicherman.html
  undice explain misprint.csv --sides 6 --faces 1..6 --ask repair")]
pub(super) struct Args {
    /// How to argue; auto gives the shorter proof
    #[arg(long, value_enum, default_value_t)]
    method: MethodFlag,
    /// Give only the first N hints, and nothing of the answer
    #[arg(long, value_name = "N")]
    hints: Option<usize>,
    /// Give each number in --faces any real weight, instead of finding fair dice
    #[arg(long)]
    loaded: bool,
    #[command(flatten)]
    puzzle: PuzzleFlags,
    #[command(flatten)]
    run: RunFlags,
}

pub(super) fn run(args: &Args) -> Result<Ending> {
    let options = ExplainOptions { method: args.method.chosen(), hints: args.hints };
    if args.loaded {
        let (rules, source) = (args.puzzle.options()?, args.puzzle.source()?);
        let reports = commands::explain_loaded(&source, &rules, &options, &args.run.budget())?;
        return terminal::show(&Report::new(reports), args.run.format);
    }
    let (puzzle, budget) = args.puzzle.load(&args.run)?;
    terminal::show(&commands::explain(&puzzle, &options, &budget)?, args.run.format)
}
