//! The command line: flags, files, the terminal and exit codes. This is not part of the library's API.

mod check;
mod destination;
mod explain;
mod faces;
mod files;
mod fit;
mod flags;
mod generate;
mod manual;
mod mark;
mod nearest;
mod reading;
mod rules;
mod solve;
mod table;
mod terminal;
mod values;

use std::process::ExitCode;

use clap::{Parser, Subcommand};

use crate::report::words::printable;

/// Runs dice backwards: from a table of totals and ways to every set of dice with that table
#[derive(Parser)]
#[command(name = "undice", version, max_term_width = 100, after_help = AFTER_HELP)]
struct Cli {
    #[command(subcommand)]
    command: Command,
}

const AFTER_HELP: &str = "\
Examples:
  undice solve table.csv --faces 1..6     every pair of dice with this table
  undice explain --like 2d6               why there is just one other way to number two cubes
  undice fit throws.csv --against 2d6     whether two fair dice could have made these throws
  undice generate --count 30 --out class  worksheets, solutions and a key

Exit codes:
  0  found, correct or done
  1  proved that there is none, an answer that is not correct, or throws that do not fit
  2  bad input, or a question that undice cannot take
  3  out of time";

// Only the flags of the command that is run are built.
#[derive(Subcommand)]
#[command(defer = true)]
enum Command {
    /// Find every set of dice with a table
    Solve(solve::Args),
    /// Write a worked solution, with a checked proof that there are no other solutions
    Explain(explain::Args),
    /// Find the closest table that dice can make, and the cells to change
    ///
    /// The distance is the sum, over all totals, of the difference in ways. The sides must be given, since a
    /// misprint spoils any guess from the sum of the ways. Your table is never altered.
    Nearest(nearest::Args),
    /// Test real throws against some dice, or find which dice were thrown
    ///
    /// With --against, it says how often those dice would stray as far as the throws did. With --sides, it ranks all the
    /// dice that obey the rules. With neither, it ranks rolls: ordinary dice and an added number, such as 3d6+2.
    Fit(fit::Args),
    /// Work out the table of some dice
    Table(table::Args),
    /// Judge one person's answer
    ///
    /// The answer is multiplied out and the rules are applied, so any right answer is correct. The verdict is
    /// correct, wrong, breaks-rule, incomplete, unreadable, blank or unfinished.
    Check(check::Args),
    /// Mark a whole class from a form or spreadsheet export
    ///
    /// The text format is a summary, html gives feedback slips to print, and --out writes a file for the mark
    /// book. It marks the dice, not the reasoning.
    Mark(mark::Args),
    /// Make new puzzles or set your own, with worksheets, solutions and a key
    ///
    /// Each new puzzle is proved to have just the promised answers. Its rules default to two dice, six sides,
    /// and faces from 1 to the sides, or with --draw to five cards from 1 to 9. A --table is read as solve reads it. Without --out, one puzzle is printed as CSV.
    Generate(generate::Args),
    /// Choose which faces lie opposite each other, and draw a net to cut out
    Faces(faces::Args),
    /// Print a completion script for your shell
    Completions(manual::Completions),
    /// Print the man page, or write one for each command
    Man(manual::Man),
}

/// Runs the command that the process was given.
pub fn main() -> ExitCode {
    let command = match parse() {
        Ok(cli) => cli.command,
        Err(message) => return ExitCode::from(terminal::usage(&message)),
    };
    let result = match command {
        Command::Solve(args) => return ExitCode::from(solve::run(&args)),
        Command::Explain(args) => explain::run(&args),
        Command::Nearest(args) => nearest::run(&args),
        Command::Fit(args) => fit::run(&args),
        Command::Table(args) => table::run(&args),
        Command::Check(args) => check::run(&args),
        Command::Mark(args) => mark::run(&args),
        Command::Generate(args) => generate::run(&args),
        Command::Faces(args) => faces::run(&args),
        Command::Completions(args) => manual::completions::<Cli>(&args),
        Command::Man(args) => manual::man::<Cli>(&args),
    };
    ExitCode::from(terminal::exit_code(result))
}

/// clap quotes a bad argument as it stands, so its complaint is taken from arguments that are safe to print.
fn parse() -> Result<Cli, clap::Error> {
    let safe = || std::env::args_os().map(|argument| printable(&argument.to_string_lossy()));
    Cli::try_parse().map_err(|complaint| Cli::try_parse_from(safe()).err().unwrap_or(complaint))
}
