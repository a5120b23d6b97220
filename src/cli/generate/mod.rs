//! `undice generate`.

mod folder;
mod lock;
mod swap;

use std::path::{Path, PathBuf};

use super::flags::{self, RunFlags};
use super::reading::ReadingFlags;
use super::rules::RuleFlags;
use super::{files, terminal};
use crate::classroom::generate::{Level, PuzzleKind};
use crate::classroom::names::ClassList;
use crate::commands;
use crate::error::{Error, Result};
use crate::report::words::listed;
use crate::report::{Ending, Format};
use crate::request::{GenerateOptions, Options, Source};

const FILES: [&str; 4] = ["worksheets.html", "answers.html", "solutions.html", "key.csv"];

#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  undice generate --level easy > puzzle.csv
  undice generate --count 30 --out class
  undice generate --combine difference --sides 4 --count 30 --out spinners
  undice generate --names 7b.txt --level easy,medium --kind find,impossible --out 7b
  undice generate --names 7b.csv --table book.csv --faces 1..6 --title 'Week 3' --out 7b")]
#[command(mut_args = crate::cli::rules::hidden(&["minimise", "maximise"]))]
pub(super) struct Args {
    /// Write worksheets.html, answers.html, solutions.html, key.csv and puzzles/ in this folder
    #[arg(long, value_name = "DIR")]
    out: Option<PathBuf>,
    /// How many sheets [default: one for each name, or for each table, or 1]
    #[arg(long, value_name = "N")]
    count: Option<usize>,
    /// A class list: one name to a line, or a sheet with a column of names and perhaps of level and kind
    #[arg(long, value_name = "FILE")]
    names: Option<PathBuf>,
    /// The list's column of names, by heading, number or letter (repeatable)
    #[arg(long, value_name = "COLUMN", requires = "names")]
    name_column: Vec<String>,
    /// The heading of every sheet [default: Mystery dice]
    #[arg(long, value_name = "TEXT")]
    title: Option<String>,
    /// Set your own table, in place of new puzzles; several are dealt round the class (repeatable)
    #[arg(long, value_name = "FILE")]
    table: Vec<PathBuf>,
    /// How hard; a list is shuffled across the sheets [default: medium]
    #[arg(long, value_enum, value_delimiter = ',', ignore_case = true, value_name = "LIST")]
    level: Vec<Level>,
    /// What is asked; a list is shuffled across the sheets [default: find]
    #[arg(long, value_enum, value_delimiter = ',', ignore_case = true, value_name = "LIST")]
    kind: Vec<PuzzleKind>,
    /// A whole number; the same seed gives the same puzzles [default: chosen and printed]
    #[arg(long, value_name = "S")]
    seed: Option<u64>,
    /// Also write worksheets.tex, answers.tex and solutions.tex
    #[arg(long, requires = "out")]
    latex: bool,
    /// Replace a set that is in the folder already, whole or not at all
    #[arg(long, requires = "out")]
    force: bool,
    #[command(flatten)]
    rules: RuleFlags,
    #[command(flatten)]
    reading: ReadingFlags,
    #[command(flatten)]
    run: RunFlags,
}

pub(super) fn run(args: &Args) -> Result<Ending> {
    flags::with_seed(args.seed, |seed| generate(args, seed))
}

fn generate(args: &Args, seed: u64) -> Result<Ending> {
    if args.names.iter().chain(&args.table).filter(|path| *path == Path::new("-")).count() > 1 {
        return Err(Error::new("two files cannot both come from standard input", "name one of them"));
    } else if let Some((flag, _)) = args.reading.settings().first().filter(|_| args.table.is_empty()) {
        let cause = format!("--{flag} says how to read a table, and none was given");
        return Err(Error::new(cause, format!("add --table FILE, or leave out --{flag}")));
    }
    let class = |path: &PathBuf| ClassList::read((&files::name(path), &files::read(path)?), &args.name_column);
    let table = |path: &PathBuf| Ok(Source::file(files::name(path), files::read(path)?));
    let options = GenerateOptions {
        seed,
        count: args.count,
        levels: args.level.clone(),
        kinds: args.kind.clone(),
        names: Vec::new(),
        latex: args.latex || args.run.format == Format::Latex,
        title: args.title.clone(),
        class: args.names.as_ref().map(class).transpose()?,
        tables: args.table.iter().map(table).collect::<Result<_>>()?,
    };
    let rules = args.rules.options_with(&args.reading)?;
    match &args.out {
        Some(folder) => write_set(folder, &rules, &options, args),
        None => {
            let format = if args.run.format == Format::Text { Format::Csv } else { args.run.format };
            let ending = terminal::show(&commands::generate_puzzle(&rules, &options, &args.run.budget())?, format)?;
            if args.title.is_some() && matches!(format, Format::Csv | Format::Json) {
                terminal::note("note: --title heads a worksheet. To get one, add --format html or --out FOLDER.");
            }
            Ok(ending)
        }
    }
}

fn write_set(folder: &Path, rules: &Options, options: &GenerateOptions, args: &Args) -> Result<Ending> {
    folder::prepare(folder, FILES, args.force)?;
    folder::spare_inputs(folder, FILES, &args.table)?;
    let set = commands::generate_set(rules, options, &args.run.budget())?;
    let left_over = folder::write(folder, &set.files, args.force)?;
    // The pages are in the folder, so a format for paper does not apply to the summary.
    let format = if matches!(args.run.format, Format::Html | Format::Latex) { Format::Text } else { args.run.format };
    let ending = terminal::show(&set.report, format)?;
    let [worksheets, answers, solutions, key] = FILES.map(|name| files::name(&folder.join(name)));
    terminal::note(&format!("note: print {worksheets}. Keep {answers}, {solutions} and {key} to yourself."));
    if options.count.is_none() && options.class.is_none() {
        terminal::note("hint: for a whole class, add --count 30 or --names FILE.");
    }
    if !left_over.is_empty() {
        let more = (left_over.len() > 3).then(|| format!("{} more", left_over.len() - 3));
        let names = listed(left_over.iter().take(3).map(|path| files::name(path)).chain(more), "and");
        terminal::note(&format!("warning: not part of this set, and left alone: {names}."));
    }
    Ok(ending)
}
