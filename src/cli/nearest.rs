//! `undice nearest`.

use super::flags::{PuzzleFlags, RunFlags};
use super::terminal;
use crate::error::Result;
use crate::report::Ending;
use crate::request::NearestOptions;

#[derive(clap::Args)]
#[command(after_help = "Examples:
  undice nearest misprint.csv --sides 6 --faces 1..6
  undice nearest --uniform 2..12 --sides 6 --known 1,2,3,4,5,6")]
#[command(mut_args = crate::cli::rules::hidden(&["minimise", "maximise"]))]
pub(super) struct Args {
    #[command(flatten)]
    puzzle: PuzzleFlags,
    #[command(flatten)]
    run: RunFlags,
    /// List at most this many ties
    #[arg(long, value_name = "N", default_value_t = NearestOptions::default().limit, help_heading = "Output")]
    limit: usize,
}

pub(super) fn run(args: &Args) -> Result<Ending> {
    let (puzzle, budget) = args.puzzle.load(&args.run)?;
    terminal::show(&puzzle.nearest(&NearestOptions { limit: args.limit }, &budget)?.into(), args.run.format)
}
