//! `undice generate`.

use crate::error::{Error, Result};
use crate::report::Ending;

#[derive(clap::Args)]
pub(super) struct Args {}

pub(super) fn run(_: &Args) -> Result<Ending> {
    Err(Error::new("this command is not built yet", "use solve"))
}
