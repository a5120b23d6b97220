//! `undice solve`.

use std::path::PathBuf;

use super::flags::{Described, MethodFlag, RuleFlags, RunFlags};
use super::reading::Reading;
use super::{files, terminal};
use crate::budget::Budget;
use crate::error::Result;
use crate::report::{Format, Report};
use crate::request::{self, Options, SolveOptions, Source};

/// How many families a document shows before it says how to see the rest.
const SHOWN: usize = 20;

/// Find every set of dice with a table
#[derive(clap::Args)]
#[command(after_help = "Examples:
  undice solve table.csv --faces 1..6
  undice solve --like 2d6 --nonstandard
  undice solve --uniform 1..12 --sides 6 --faces 0..
  undice solve --like 2d360 --count")]
pub(super) struct Args {
    /// Tables of total and ways, or - for standard input
    files: Vec<PathBuf>,
    #[command(flatten)]
    described: Described,
    /// How to solve; auto runs both methods where both are cheap, and they must agree
    #[arg(long, value_enum, default_value_t)]
    method: MethodFlag,
    /// Count the solutions, with no limit, and list none
    #[arg(long)]
    count: bool,
    /// Stop on finding more than this many solutions [default: 1000000]
    #[arg(long, value_name = "N")]
    limit: Option<u64>,
    /// Show every solution, however long the list
    #[arg(long)]
    all: bool,
    #[command(flatten)]
    rules: RuleFlags,
    #[command(flatten)]
    reading: Reading,
    #[command(flatten)]
    run: RunFlags,
}

/// Solves each source, and gives the highest exit code. A bad file does not stop the others.
pub(super) fn run(args: &Args) -> u8 {
    let options = match args.rules.options_with(&args.reading) {
        Ok(options) => options,
        Err(error) => return terminal::exit_code(Err(error)),
    };
    let files: Vec<_> =
        if args.files.is_empty() { vec![None] } else { args.files.iter().map(|file| Some(file.as_path())).collect() };
    let sources: Vec<Result<Source>> = files.into_iter().map(|file| args.described.or_file(file)).collect();
    let budget = args.run.budget();
    let (mut reports, mut code) = (Vec::new(), 0);
    for result in sources.into_iter().flat_map(|source| solve_each(source, args, &options, &budget)) {
        match result {
            Ok(report) => reports.push(report),
            Err(error) => code = code.max(terminal::exit_code(Err(error))),
        }
    }
    if reports.is_empty() {
        code
    } else {
        code.max(terminal::exit_code(terminal::show(&Report::new(reports), args.run.format)))
    }
}

fn solve_each(source: Result<Source>, args: &Args, options: &Options, budget: &Budget) -> Vec<Result<Report>> {
    let search = args.search();
    match source.and_then(|source| source.puzzles_within(options, budget)) {
        Ok(puzzles) => puzzles.iter().map(|puzzle| request::solve(puzzle, &search, budget)).collect(),
        Err(error) => vec![Err(error)],
    }
}

impl Args {
    fn search(&self) -> SolveOptions {
        let is_cut = !self.all && self.limit.is_none() && !matches!(self.run.format, Format::Json | Format::Csv);
        SolveOptions {
            method: self.method.chosen(),
            limit: self.limit.or(SolveOptions::default().limit),
            count_only: self.count,
            first: is_cut.then_some(SHOWN),
        }
    }
}
