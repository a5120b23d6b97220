//! `undice table`.

use super::flags::RunFlags;
use super::terminal;
use crate::commands;
use crate::error::Result;
use crate::report::Ending;
use crate::request::TableOptions;

/// Work out the table of some dice
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  undice table 2d6 --grid                      the table, a bar chart and the addition grid
  undice table 1,2,2,3,3,4+1,3,4,5,6,8         dice with any faces
  undice table 3d6+2 --format csv > table.csv  a file that solve reads")]
pub(super) struct Args {
    /// The dice: 2d6, d4+d12, 3d6+2, d%, 4dF, d{1:4,2,3}, or lists such as 1,2,2,3+1,3,3,5
    #[arg(allow_hyphen_values = true)]
    dice: String,
    /// Show the addition grid of two dice
    #[arg(long)]
    grid: bool,
    #[command(flatten)]
    run: RunFlags,
}

pub(super) fn run(args: &Args) -> Result<Ending> {
    let report = commands::table(&args.dice, &TableOptions { grid: args.grid }, &args.run.budget())?;
    terminal::show(&report, args.run.format)
}
