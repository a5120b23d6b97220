//! `undice faces`.

use std::path::{Path, PathBuf};

use super::destination::Destination;
use super::flags::RunFlags;
use super::{files, terminal};
use crate::commands;
use crate::error::{Error, IntoError, Result};
use crate::report::Ending;
use crate::request::FacesOptions;

#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  undice faces 1,3,4,5,6,8 --opposite equal  opposite faces with the same sum
  undice faces --opposite turned --formula   a formula for the opposite face
  undice faces --list                        the 15 pairings of a cube
  undice faces 1,2,2,3,3,4 --net die.svg     a net to print, cut and glue")]
pub(super) struct Args {
    /// One die: d8, or its faces, such as 1,2,2,3,3,4
    #[arg(default_value = "d6", allow_hyphen_values = true)]
    die: String,
    /// sevens, primes, turned, equal, or pairs such as 1-3,2-5,4-6 [default: sums as equal as can be]
    #[arg(long, value_name = "PAIRING", allow_hyphen_values = true)]
    opposite: Option<String>,
    /// Say what lies opposite this number
    #[arg(long, value_name = "N", allow_negative_numbers = true)]
    face: Option<i64>,
    /// Look for a short formula for the opposite face
    #[arg(long)]
    formula: bool,
    /// Give every distinct pairing
    #[arg(long, conflicts_with = "net")]
    list: bool,
    /// The most pairings to list [default: 1000000]
    #[arg(long, value_name = "N", requires = "list", value_parser = clap::value_parser!(u64).range(1..))]
    limit: Option<u64>,
    /// Write a net at true size, for a die with 4, 6, 8, 12 or 20 sides
    #[arg(long, value_name = "FILE.svg", help_heading = "Net")]
    net: Option<PathBuf>,
    /// Draw pips, not numerals
    #[arg(long, requires = "net", help_heading = "Net")]
    pips: bool,
    /// Draw the die's mirror image: a left-handed cube
    #[arg(long, requires = "net", help_heading = "Net")]
    mirror: bool,
    /// The length of an edge, from 10 to 100 [default: two nets fit a page]
    #[arg(long, value_name = "MM", requires = "net", help_heading = "Net")]
    edge: Option<u32>,
    /// Replace the file if it exists
    #[arg(long, help_heading = "Net")]
    force: bool,
    #[command(flatten)]
    run: RunFlags,
}

pub(super) fn run(args: &Args) -> Result<Ending> {
    let options = FacesOptions {
        opposite: args.opposite.clone(),
        face: args.face,
        formula: args.formula,
        list: args.list,
        limit: args.limit,
        pips: args.pips,
        mirror: args.mirror,
        edge: args.edge,
    };
    let mut net = None;
    if let Some(path) = &args.net {
        check_name(path)?;
        let file = Destination::new(path, args.force, &[])?;
        net = commands::net(&args.die, &options)?.map(|svg| (file, svg));
    }
    let report = commands::faces(&args.die, &options, &args.run.budget())?;
    if let Some((file, svg)) = net {
        file.write(svg.as_bytes())?;
        terminal::note(&format!("Wrote the net to {}. Print it at 100%.", file.name()));
    }
    terminal::show(&report, args.run.format)
}

/// A drawing under another extension would not open, and `--net d8` is a die in the wrong place.
fn check_name(path: &Path) -> Result<()> {
    if path.extension().is_some_and(|extension| extension.eq_ignore_ascii_case("svg")) {
        return Ok(());
    }
    Err(Error::new("a net is written as SVG", "give --net a file name that ends in .svg").in_source(files::name(path)))
}
