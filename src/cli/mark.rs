//! `undice mark`.

use std::path::{Path, PathBuf};

use super::destination::Destination;
use super::flags::{Described, RunFlags};
use super::reading::ReadingFlags;
use super::rules::RuleFlags;
use super::{files, terminal};
use crate::classroom::marking::Resubmissions;
use crate::commands;
use crate::error::{Error, IntoError, Result};
use crate::report::{Ending, Format};
use crate::request::MarkOptions;

/// Without it, Excel takes the file for its local code page and garbles accents.
const BYTE_ORDER_MARK: char = '\u{feff}';
/// CSV under one of these names would open in the wrong program, or not at all.
const OTHER_EXTENSIONS: [&str; 13] =
    ["xlsx", "xlsm", "xlsb", "xls", "ods", "numbers", "tsv", "json", "html", "htm", "md", "tex", "pdf"];

#[derive(clap::Args)]
#[command(
    group = clap::ArgGroup::new("question").required(true).args(["key", "table", "like", "uniform"]),
    after_help = "\
Examples:
  undice mark responses.xlsx --key class/key.csv
  undice mark responses.csv --table table.csv --faces 1..6 --out marks.csv
  undice mark responses.csv --key class/key.csv --override-column Decision --absent
  undice mark responses.csv --key class/key.csv --format html > slips.html"
)]
pub(super) struct Args {
    /// The responses, as CSV, zipped CSV or xlsx, or - for standard input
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
    /// A column of your own verdicts: where it says correct or wrong, that counts
    #[arg(long, value_name = "COLUMN")]
    override_column: Option<String>,
    /// Add a row for each name in the key that has no response
    #[arg(long)]
    absent: bool,
    #[command(flatten)]
    rules: RuleFlags,
    #[command(flatten)]
    reading: ReadingFlags,
    #[command(flatten)]
    run: RunFlags,
    /// Also write the marks to this file, as CSV that keeps its accents in Excel
    #[arg(long, value_name = "FILE.csv", help_heading = "Output")]
    out: Option<PathBuf>,
    /// Replace that file if it exists
    #[arg(long, requires = "out", help_heading = "Output")]
    force: bool,
}

pub(super) fn run(args: &Args) -> Result<Ending> {
    let is_piped = |path: &PathBuf| path == Path::new("-");
    if is_piped(&args.responses) && args.key.iter().chain(&args.table).any(is_piped) {
        return Err(Error::new("two files cannot both come from standard input", "name one of them"));
    }
    let mark_book = args.out.as_deref().map(|path| mark_book(path, args)).transpose()?;
    let rules = args.rules.options_with(&args.reading)?;
    let options = MarkOptions {
        name_columns: args.name_column.clone(),
        answer_columns: args.answer_column.clone(),
        sheet_column: args.sheet_column.clone(),
        resubmissions: args.resubmissions,
        override_column: args.override_column.clone(),
        absent: args.absent,
        decisions: None,
    };
    let (name, bytes) = (files::name(&args.responses), files::read(&args.responses)?);
    let report = if let Some(path) = &args.key {
        let key = files::read(path)?;
        commands::mark_with_key((&name, &bytes), (&files::name(path), &key), &rules, &options, &args.run.budget())?
    } else {
        let source = args.described.or_file(args.table.as_deref(), &args.rules)?;
        let budget = args.run.budget();
        commands::mark((&name, &bytes), &source.puzzle_within(&rules, &budget)?, &options, &budget)?
    };
    let Some(file) = mark_book else { return terminal::show(&report, args.run.format) };
    file.write(format!("{BYTE_ORDER_MARK}{}", report.render(Format::Csv)?).as_bytes())?;
    let ending = terminal::show(&report, args.run.format)?;
    terminal::note(&format!("Wrote the marks to {}.", file.name()));
    Ok(ending)
}

fn mark_book(path: &Path, args: &Args) -> Result<Destination> {
    if path == Path::new("-") {
        return Err(Error::new("--out needs the name of a file", "for standard output, use --format csv in its place"));
    }
    if path.extension().is_some_and(|given| OTHER_EXTENSIONS.iter().any(|other| given.eq_ignore_ascii_case(other))) {
        let fix = "give --out a file name that ends in .csv; other formats go to standard output";
        return Err(Error::new("the marks are written as CSV", fix).in_source(files::name(path)));
    }
    let inputs = std::iter::once(&args.responses).chain(&args.key).chain(&args.table);
    Destination::new(path, args.force, &inputs.map(PathBuf::as_path).collect::<Vec<_>>())
}
