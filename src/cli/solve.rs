//! `undice solve`.

use std::mem::ManuallyDrop;
use std::path::PathBuf;

use itertools::Itertools;

use super::destination::Destination;
use super::flags::{Described, MethodFlag, RunFlags};
use super::reading::ReadingFlags;
use super::rules::RuleFlags;
use super::terminal;
use crate::budget::Budget;
use crate::commands;
use crate::error::{Error, FacesFault, IntoError, Result};
use crate::model::{Die, Puzzle, Solution};
use crate::report::faces::nets_of_tables;
use crate::report::{Ending, Format, Report};
use crate::request::{Options, SolveOptions, Solved, Source, check_net_count, check_printable};

/// How many families a document shows before it says how to see the rest.
const SHOWN: usize = 20;

/// The name of a table, and its solutions.
type Foldable = (String, Vec<Vec<Die>>);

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
    /// Give each number in --faces any real weight, instead of finding fair dice
    #[arg(long, conflicts_with = "nets")]
    loaded: bool,
    /// Also write a page of nets to print, cut out and fold
    #[arg(long, value_name = "FILE.html", conflicts_with = "count")]
    nets: Option<PathBuf>,
    /// Replace the page of nets if it exists
    #[arg(long, requires = "nets")]
    force: bool,
    #[command(flatten)]
    rules: RuleFlags,
    #[command(flatten)]
    reading: ReadingFlags,
    #[command(flatten)]
    run: RunFlags,
}

/// Solves each source, and gives the highest exit code. A bad file does not stop the others.
pub(super) fn run(args: &Args) -> u8 {
    let inputs = args.files.iter().map(PathBuf::as_path).collect_vec();
    let page = args.nets.as_ref().map(|page| Destination::new(page, args.force, &inputs)).transpose();
    let (page, options) = match page.and_then(|page| Ok((page, args.rules.options_with(&args.reading)?))) {
        Ok(both) => both,
        Err(error) => return terminal::exit_code(Err(error)),
    };
    let files = inputs.into_iter().map(Some).pad_using(1, |_| None);
    let sources = files.map(|file| args.described.or_file(file, &args.rules)).collect_vec();
    let budget = args.run.budget();
    let mut to_fold = Vec::new();
    let results = sources.into_iter().map(|source| solve_each(&source?, args, &options, &budget, &mut to_fold));
    let (reports, errors): (Vec<Report>, Vec<Error>) = results.flatten_ok().map(Result::flatten).partition_result();

    let page = page.filter(|_| !reports.is_empty());
    // Freeing a long list would only delay the exit.
    let report = (!reports.is_empty()).then(|| ManuallyDrop::new(Report::new(reports).cut(args.run.format, &budget)));
    let shown = report.map(|report| terminal::show(&report, args.run.format));
    let folded = page.map(|page| write_nets(&page, &to_fold.into_iter().collect::<Result<Vec<_>>>()?));
    shown.into_iter().chain(folded).chain(errors.into_iter().map(Err)).map(terminal::exit_code).max().unwrap_or(0)
}

/// A result for each table in the source. With `--nets`, its solutions are added to `to_fold`.
fn solve_each(
    source: &Source,
    args: &Args,
    options: &Options,
    budget: &Budget,
    to_fold: &mut Vec<Result<Foldable>>,
) -> Result<Vec<Result<Report>>> {
    let search = args.search();
    if args.loaded {
        return Ok(commands::solve_loaded(source, options, &search, budget)?.into_iter().map(Ok).collect());
    }
    let solve = |puzzle: &Puzzle| {
        if args.nets.is_some() && puzzle.rules.is_pack() {
            return Err(FacesFault::NetsOfCards.in_option("nets"));
        }
        let solved = Solved::new(puzzle, &search, budget)?;
        if args.nets.is_some() {
            let numbered =
                || solved.outcome.families.iter().flat_map(|family| family.numbered(&puzzle.rules)).collect();
            to_fold.push(check_net_count(solved.outcome.length()).map(|()| (puzzle.name.to_string(), numbered())));
        }
        Ok(solved.into())
    };
    Ok(source.puzzles_within(options, budget)?.iter().map(solve).collect())
}

fn write_nets(page: &Destination, tables: &[Foldable]) -> Result<Ending> {
    let solutions = tables.iter().flat_map(|table| table.1.iter().cloned().map(Solution::new)).collect_vec();
    if solutions.is_empty() {
        terminal::note("No nets were written, as no solution was found.");
    } else {
        check_printable(&solutions.iter().collect_vec())?;
        page.write(nets_of_tables(tables).as_bytes())?;
        terminal::note(&format!("Wrote the nets to {}.", page.name()));
    }
    Ok(Ending::Done)
}

impl Args {
    fn search(&self) -> SolveOptions {
        let is_cut = !self.all
            && self.nets.is_none()
            && self.limit.is_none()
            && !matches!(self.run.format, Format::Json | Format::Csv);
        SolveOptions {
            method: self.method.chosen(),
            limit: self.limit.or(SolveOptions::default().limit),
            count_only: self.count,
            first: is_cut.then_some(SHOWN),
        }
    }
}
