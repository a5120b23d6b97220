//! `undice fit`.

use std::path::PathBuf;

use super::flags::RunFlags;
use super::reading::ReadingFlags;
use super::rules::RuleFlags;
use super::{files, terminal};
use crate::commands;
use crate::error::{Error, Result};
use crate::report::Ending;
use crate::request::{FitOptions, Source};

#[derive(clap::Args)]
#[command(after_help = "Examples:
  undice fit throws.csv --against 2d6           could two fair dice have made these?
  undice fit throws.csv                         which ordinary dice were thrown?
  undice fit throws.csv --sides 6 --faces 1..6  which cubes, numbered in any way?
  undice fit --range 6..63                      which rolls run from 6 to 63?")]
#[command(mut_args = crate::cli::rules::hidden(&["minimise", "maximise", "ask"]))]
pub(super) struct Args {
    /// Tallies of totals, or a list of the totals thrown; - for standard input
    file: Option<PathBuf>,
    /// Hold the throws against these dice: 2d6, d20, 4d6kh3, 1,2,2,3+1,3,3,5
    #[arg(long, value_name = "DICE", allow_hyphen_values = true)]
    against: Option<String>,
    /// With no throws, list the rolls that have this lowest and highest total
    #[arg(long, value_name = "LO..HI", allow_hyphen_values = true)]
    range: Option<String>,
    /// The sides that the dice of a roll may have [default: 4,6,8,10,12,20,100]
    #[arg(long, value_name = "SET", allow_hyphen_values = true)]
    from: Option<String>,
    /// How many throws there were, for a table of percentages
    #[arg(long, value_name = "N", value_parser = super::flags::throws, allow_negative_numbers = true)]
    throws: Option<u64>,
    #[command(flatten)]
    rules: RuleFlags,
    #[command(flatten)]
    reading: ReadingFlags,
    #[command(flatten)]
    run: RunFlags,
    /// List at most this many candidates [default: 10, or 1000 for --range]
    #[arg(long, value_name = "N", help_heading = "Output")]
    limit: Option<usize>,
}

pub(super) fn run(args: &Args) -> Result<Ending> {
    let options = args.rules.options_with(&args.reading)?;
    if options.rules.ask.is_some() {
        return Err(Error::new("--ask is a puzzle's question, and has no meaning for real throws", "leave it out"));
    }
    let fit =
        FitOptions { against: args.against.clone(), from: args.from.clone(), throws: args.throws, limit: args.limit };
    let report = match (&args.file, &args.range, args.reading.settings().first()) {
        (Some(path), None, _) => {
            let source = Source::file(files::name(path), files::read(path)?);
            commands::fit(&source, &options, &fit, &args.run.budget())?
        }
        (None, Some(range), None) => commands::fit_range(range, &options, &fit, &args.run.budget())?,
        (None, Some(_), Some((flag, _))) => {
            return Err(Error::new(
                format!("--{flag} says how to read a file, and --range takes none"),
                "leave it out",
            ));
        }
        (None, None, _) => {
            return Err(Error::new(
                "no throws were given",
                "name a file (or - for standard input), or use --range 3..18",
            ));
        }
        (Some(_), Some(_), _) => return Err(Error::new("a file and --range were both given", "leave out one of them")),
    };
    terminal::show(&report, args.run.format)
}
