//! Prints, as Markdown, why Sicherman's is the only other way to number two cubes.

use std::time::Duration;

use undice::{Budget, Format, Options, Report, Source};

fn main() -> undice::Result<()> {
    let puzzle = Source::like("2d6").puzzle(&Options::new())?;
    let explanation = puzzle.explain(None, &Budget::with_timeout(Duration::from_secs(10)))?;
    println!("The proof takes {} steps, in {} cases.\n", explanation.steps(), explanation.cases());
    print!("{}", Report::from(explanation).render(Format::Markdown)?);
    Ok(())
}
