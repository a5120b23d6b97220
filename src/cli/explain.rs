//! `undice explain`.

use super::flags::{MethodFlag, PuzzleFlags, RunFlags};
use super::terminal;
use crate::commands::{self, ExplainOptions};
use crate::error::Result;
use crate::report::{Depth, Ending, Report};
use crate::request::ProofStyle;

#[derive(clap::Args)]
#[command(after_help = "Examples:
  undice explain table.csv --faces 1..6
  undice explain table.csv --faces 1..6 --style plain
  undice explain table.csv --faces 1..6 --hints 2 --depth 3
  undice explain table.csv --faces 1..6 --hints 1 --so-far '1,?,?,?,?,? + 2,2,?,?,?,?'
  undice explain --like 2d6 --method factor --format html > sicherman.html
  undice explain misprint.csv --sides 6 --faces 1..6 --ask repair")]
pub(super) struct Args {
    /// How to argue; auto gives the proof that is easier to follow
    #[arg(long, value_enum, default_value_t)]
    method: MethodFlag,
    /// How to tell the solution: plain is in words, with no unknowns or polynomials
    #[arg(long, value_enum, default_value_t)]
    style: StyleFlag,
    /// Give only the first N hints, in place of the solution
    #[arg(long, value_name = "N")]
    hints: Option<usize>,
    /// How much each hint gives: 1 is a question, 2 adds how to answer it, and 3 adds the answer [default: 1]
    #[arg(long, value_name = "1|2|3", requires = "hints", value_parser = clap::value_parser!(u8).range(1..=3))]
    depth: Option<u8>,
    /// Start the hints from this attempt, with ? for each face not found: '1,?,?,?,?,? + 2,2,?,?,?,?'
    #[arg(long, value_name = "DICE", allow_hyphen_values = true)]
    so_far: Option<String>,
    /// Give each number in --faces any real weight, instead of finding fair dice
    #[arg(long)]
    loaded: bool,
    #[command(flatten)]
    puzzle: PuzzleFlags,
    #[command(flatten)]
    run: RunFlags,
}

#[derive(Clone, Copy, Default, clap::ValueEnum)]
enum StyleFlag {
    Plain,
    #[default]
    Algebra,
}

pub(super) fn run(args: &Args) -> Result<Ending> {
    let style = match args.style {
        StyleFlag::Plain => ProofStyle::Plain,
        StyleFlag::Algebra => ProofStyle::Algebra,
    };
    let depth = match args.depth {
        Some(2) => Depth::How,
        Some(3) => Depth::Answer,
        _ => Depth::Question,
    };
    let options =
        ExplainOptions { method: args.method.chosen(), style, hints: args.hints, depth, so_far: args.so_far.clone() };
    let show = |report: Report, budget: &_| terminal::show(&report.cut(args.run.format, budget), args.run.format);
    if args.loaded {
        let (rules, source) = (args.puzzle.options()?, args.puzzle.source()?);
        let budget = args.run.budget();
        return show(Report::new(commands::explain_loaded(&source, &rules, &options, &budget)?), &budget);
    }
    let (puzzle, budget) = args.puzzle.load(&args.run)?;
    show(commands::explain(&puzzle, &options, &budget)?, &budget)
}
