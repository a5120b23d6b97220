//! `undice mark`.

use std::path::{Path, PathBuf};

use super::flags::{Described, RunFlags};
use super::reading::ReadingFlags;
use super::rules::RuleFlags;
use super::{files, terminal};
use crate::classroom::marking::Resubmissions;
use crate::commands;
use crate::error::{Error, Result};
use crate::report::Ending;
use crate::request::MarkOptions;

/// Mark a whole class from a form or spreadsheet export
///
/// The text format is a summary, csv is for the mark book, and html gives feedback slips to print. It
/// marks the dice, not the reasoning.
#[derive(clap::Args)]
#[command(
    group = clap::ArgGroup::new("question").required(true).args(["key", "table", "like", "uniform"]),
    after_help = "\
Examples:
  undice mark responses.xlsx --key class/key.csv
  undice mark responses.csv --table table.csv --faces 1..6 --format csv > marks.csv
  undice mark responses.csv --key class/key.csv --format html > slips.html"
)]
pub(super) struct Args {
    /// The responses, as CSV or xlsx, or - for standard input
    responses: PathBuf,
    /// The key.csv of a generated set: each person is marked on their own sheet
    #[arg(long, value_name = "FILE")]
    key: Option<PathBuf>,
    /// The table of the one question that everyone answered
    #[arg(long, value_name = "FILE")]
    table: Option<PathBuf>,
    #[command(flatten)]
    described: Described,
    /// The column of names, by heading, number or letter (repeatable)
    #[arg(long, value_name = "COLUMN")]
    name_column: Vec<String>,
    /// A column of answers (repeatable)
    #[arg(long, value_name = "COLUMN")]
    answer_column: Vec<String>,
    /// The column of sheet codes
    #[arg(long, value_name = "COLUMN")]
    sheet_column: Option<String>,
    /// Which of one person's responses counts
    #[arg(long, value_enum, default_value_t, value_name = "WHICH")]
    resubmissions: Resubmissions,
    #[command(flatten)]
    rules: RuleFlags,
    #[command(flatten)]
    reading: ReadingFlags,
    #[command(flatten)]
    run: RunFlags,
}

pub(super) fn run(args: &Args) -> Result<Ending> {
    let is_piped = |path: &PathBuf| path == Path::new("-");
    if is_piped(&args.responses) && args.key.iter().chain(&args.table).any(is_piped) {
        return Err(Error::new("two files cannot both come from standard input", "name one of them"));
    }
    let rules = args.rules.options_with(&args.reading)?;
    let options = MarkOptions {
        name_columns: args.name_column.clone(),
        answer_columns: args.answer_column.clone(),
        sheet_column: args.sheet_column.clone(),
        resubmissions: args.resubmissions,
    };
    let (name, bytes) = (files::name(&args.responses), files::read(&args.responses)?);
    let report = if let Some(path) = &args.key {
        let key = files::read(path)?;
        commands::mark_with_key((&name, &bytes), (&files::name(path), &key), &rules, &options, &args.run.budget())?
    } else {
        let source = args.described.or_file(args.table.as_deref())?;
        let budget = args.run.budget();
        commands::mark((&name, &bytes), &source.puzzle_within(&rules, &budget)?, &options, &budget)?
    };
    terminal::show(&report, args.run.format)
}
