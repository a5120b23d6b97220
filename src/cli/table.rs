//! `undice table`.

use super::flags::{self, RunFlags};
use super::terminal;
use crate::commands;
use crate::error::Result;
use crate::model::{RuleOptions, Throw};
use crate::report::Ending;
use crate::request::TableOptions;

#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  undice table 2d6 --grid                      the table, a bar chart and the addition grid
  undice table 1,2,2,3,3,4+1,3,4,5,6,8         dice with any faces
  undice table 2d6 --combine difference        the larger face less the smaller
  undice table 2,3,4,7,10 --draw 2             two cards from a pack
  undice table 4d6kh3                          the highest three of four dice
  undice table 2d6 --throws 200                the tallies of 200 simulated throws
  undice table 3d6+2 --format csv > table.csv  a file that solve reads")]
pub(super) struct Args {
    /// The dice: 2d6, d4+d12, 3d6+2, 4d6kh3, 2d20kl1, d%, 4dF, d{1:4,2,3}, or lists such as 1,2,2,3+1,3,3,5
    #[arg(allow_hyphen_values = true)]
    dice: String,
    /// How the faces make a total [default: sum]
    #[arg(long, value_name = "sum|difference|product|max|min")]
    combine: Option<String>,
    /// Take the one die as a pack, and draw K cards from it together
    #[arg(long, value_name = "K")]
    draw: Option<String>,
    /// Show the grid of two dice, or of two cards drawn
    #[arg(long)]
    grid: bool,
    /// Throw the dice this many times at random, and give the tallies
    #[arg(long, value_name = "N", value_parser = flags::throws, allow_negative_numbers = true)]
    throws: Option<u64>,
    /// A whole number; the same seed gives the same throws [default: chosen and printed]
    #[arg(long, value_name = "S", requires = "throws")]
    seed: Option<u64>,
    #[command(flatten)]
    run: RunFlags,
}

pub(super) fn run(args: &Args) -> Result<Ending> {
    let mut rules = RuleOptions::default();
    for (name, value) in [("combine", &args.combine), ("draw", &args.draw)] {
        value.iter().try_for_each(|value| rules.set(name, value))?;
    }
    let Throw { combine, draw } = rules.throw();
    flags::with_seed(args.seed.or(args.throws.is_none().then_some(0)), |seed| {
        let options = TableOptions { grid: args.grid, combine, draw, throws: args.throws, seed };
        terminal::show(&commands::table(&args.dice, &options, &args.run.budget())?, args.run.format)
    })
}
