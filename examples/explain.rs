//! Prints, as Markdown, why Sicherman's is the only other way to number two cubes.

use std::time::Duration;

use undice::{Budget, ExplainOptions, Format, Options, Source};

fn main() -> undice::Result<()> {
    let puzzle = Source::like("2d6").puzzle(&Options::new())?;
    let report = undice::explain(&puzzle, &ExplainOptions::default(), &Budget::with_timeout(Duration::from_secs(10)))?;
    print!("{}", report.render(Format::Markdown)?);
    Ok(())
}
