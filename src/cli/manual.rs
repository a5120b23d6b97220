//! Shell completions and man pages, made from the flags themselves.

use std::path::PathBuf;

use clap::CommandFactory;
use clap_complete::Shell;

use super::destination::{Destination, cannot_write};
use super::terminal;
use crate::error::{Error, Result};
use crate::report::Ending;

#[derive(clap::Args)]
#[command(after_help = "Examples:
  undice completions bash > ~/.local/share/bash-completion/completions/undice
  undice completions fish > ~/.config/fish/completions/undice.fish")]
pub(super) struct Completions {
    /// The shell to complete for
    shell: Shell,
}

#[derive(clap::Args)]
#[command(after_help = "Examples:
  undice man | man -l -
  undice man --out ~/.local/share/man/man1")]
pub(super) struct Man {
    /// Write undice.1, undice-solve.1 and the rest into this folder
    #[arg(long, value_name = "DIR")]
    out: Option<PathBuf>,
    /// Replace pages that are there already
    #[arg(long, requires = "out")]
    force: bool,
}

pub(super) fn completions<Cli: CommandFactory>(args: &Completions) -> Result<Ending> {
    let mut script = Vec::new();
    clap_complete::generate(args.shell, &mut Cli::command(), "undice", &mut script);
    terminal::print(&script).map(|()| Ending::Done)
}

pub(super) fn man<Cli: CommandFactory>(args: &Man) -> Result<Ending> {
    let mut top = Cli::command().disable_help_subcommand(true);
    top.build();
    let Some(folder) = &args.out else {
        return terminal::print(&page(&top)?.1).map(|()| Ending::Done);
    };
    std::fs::create_dir_all(folder).map_err(|error| cannot_write(folder, &error))?;
    let mut pages = Vec::new();
    for command in std::iter::once(&top).chain(top.get_subcommands()) {
        let (name, roff) = page(command)?;
        pages.push((Destination::new(&folder.join(name), args.force, &[])?, roff));
    }
    pages.iter().try_for_each(|(file, roff)| file.write(roff))?;
    Ok(Ending::Done)
}

fn page(command: &clap::Command) -> Result<(String, Vec<u8>)> {
    let page = clap_mangen::Man::new(command.clone());
    let mut roff = Vec::new();
    page.render(&mut roff).map_err(Error::foreign)?;
    Ok((page.get_filename(), roff))
}
