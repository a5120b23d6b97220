//! The `generate` request.

use itertools::Itertools;
use rayon::prelude::*;

use crate::budget::Budget;
use crate::classroom::generate::{self, Level, MOST_OPEN_SIDES, Order, PuzzleKind, Sheet};
use crate::classroom::names;
use crate::error::{Error, Result};
use crate::model::{Die, FaceRange, Method, RuleOptions, Rules, Sides};
use crate::report::classroom::generated::{Generated, OnePuzzle, Summary};
use crate::report::classroom::sheets;
use crate::report::document::Block;
use crate::report::words::counted;
use crate::report::{Ending, Format, Report, render};
use crate::request::{ExplainOptions, Options, defaults, explain};

const MOST_SHEETS: usize = 2_000;
const USUAL_SIDES: u32 = 6;

/// What to generate. The same options, rules and release give the same bytes on every platform.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct GenerateOptions {
    /// The seed of every random choice.
    pub seed: u64,
    /// How many sheets, up to 2,000. With `None`, one for each name, or else one.
    pub count: Option<usize>,
    /// The levels to share among the sheets. With none, medium if the rules allow that.
    pub levels: Vec<Level>,
    /// The kinds to share among the sheets. With none, the kind that suits the rule `ask`.
    pub kinds: Vec<PuzzleKind>,
    /// The names to print on the sheets, in order.
    pub names: Vec<String>,
    /// Whether a set also has its worksheets and solutions in LaTeX.
    pub latex: bool,
}

/// A class set: its files, and a summary of them.
#[derive(Debug)]
#[non_exhaustive]
pub struct ClassSet {
    /// The path and the text of `worksheets.html`, `solutions.html`, `key.csv`, any LaTeX files, and
    /// `puzzles/CODE.csv` for each sheet.
    pub files: Vec<(String, String)>,
    /// What was made. As JSON it has an object for each sheet.
    pub report: Report,
}

/// The names in a class list: one to a line, or a CSV file or workbook with a column of names.
///
/// # Errors
/// If the file has no names.
pub fn class_list(file: &str, bytes: &[u8]) -> Result<Vec<String>> {
    names::read(bytes, file)
}

/// One new puzzle. As CSV the report is a file that [`Source::file`](crate::Source::file) reads, with
/// every rule written out, and as HTML or LaTeX a worksheet. As JSON it also tells the kind.
///
/// The rules default to two dice, six sides, and faces from 1 to the sides.
///
/// ```
/// use undice::{Budget, Format, GenerateOptions, Options};
///
/// let report = undice::generate_puzzle(&Options::new(), &GenerateOptions::default(), &Budget::unlimited())?;
/// assert!(report.render(Format::Csv)?.contains("# faces: 1..6"));
/// # Ok::<(), undice::Error>(())
/// ```
///
/// # Errors
/// If more than one is asked for, no such puzzle is found, or the time runs out.
pub fn generate_puzzle(rules: &Options, options: &GenerateOptions, budget: &Budget) -> Result<Report> {
    if count(options)? > 1 {
        return Err(Error::new("several sheets need a folder to go in", "add --out FOLDER"));
    }
    Ok(Report::new(OnePuzzle(generated(&rules.rules, options, budget)?)))
}

/// A class set of new puzzles, no two alike, with rules as for [`generate_puzzle`].
///
/// # Errors
/// If too few such puzzles are found, or the time runs out.
pub fn generate_set(rules: &Options, options: &GenerateOptions, budget: &Budget) -> Result<ClassSet> {
    let set = generated(&rules.rules, options, budget)?;
    let worked = set.sheets.par_iter().map(|sheet| worked_solution(sheet, budget)).collect::<Result<_>>()?;
    let booklets =
        [("worksheets", set.worksheets()), ("solutions", sheets::solutions(&set.sheets, &set.names, worked))];
    let rendered = |extension: &str, format| {
        booklets.each_ref().map(|(name, document)| (format!("{name}.{extension}"), render::document(document, format)))
    };
    let mut files = rendered("html", Format::Html).to_vec();
    files.push(("key.csv".to_owned(), sheets::key_file(&set.sheets, &set.names, set.seed)));
    if options.latex {
        files.extend(rendered("tex", Format::Latex));
    }
    files.extend(set.sheets.iter().map(|Sheet { code, puzzle, .. }| {
        (format!("puzzles/{code}.csv"), sheets::puzzle_file_mark(code) + &sheets::puzzle_file(puzzle))
    }));
    Ok(ClassSet { files, report: Report::new(Summary(set)) })
}

fn worked_solution(sheet: &Sheet, budget: &Budget) -> Result<Vec<Block>> {
    // The level was set by the solution by cases, so that is the one to show, where there is one.
    let options = ExplainOptions { method: sheet.size.map(|_| Method::Cases), hints: None };
    let report = explain(&sheet.puzzle, &options, budget)?;
    match report.ending() {
        Ending::Unfinished => Err(Error::out_of_time("writing the solutions")),
        _ => Ok(report.document().blocks),
    }
}

fn generated(given: &RuleOptions, options: &GenerateOptions, budget: &Budget) -> Result<Generated> {
    let GenerateOptions { seed, levels, names, .. } = options.clone();
    let order =
        Order { rules: &rules(given)?, kinds: &kinds(given, options)?, levels: &levels, count: count(options)?, seed };
    let sheets = generate::generate(&order, budget)?;
    Ok(Generated { example: generate::example(&sheets, budget)?, sheets, names, seed, levels })
}

fn count(options: &GenerateOptions) -> Result<usize> {
    let named = options.names.len();
    match options.count.unwrap_or(named.max(1)) {
        0 => Err(Error::new("no sheets were asked for", "give --count a number from 1 up")),
        count if count > MOST_SHEETS => {
            Err(Error::new("a set is limited to 2,000 sheets", "make several smaller sets"))
        }
        count if count < named => {
            let cause = format!("there are {named} names, but only {}", counted(count, "sheet"));
            Err(Error::new(cause, "leave out --count, to get a sheet for each name"))
        }
        count => Ok(count),
    }
}

fn kinds(given: &RuleOptions, options: &GenerateOptions) -> Result<Vec<PuzzleKind>> {
    if let Some((ask, kind)) =
        given.ask.iter().cartesian_product(&options.kinds).find(|(ask, kind)| kind.ask() != **ask)
    {
        let cause = format!("a {kind} puzzle does not go with --ask {}", ask.name());
        return Err(Error::new(cause, "leave out --ask, since each kind sets its own question"));
    }
    Ok(if options.kinds.is_empty() {
        vec![PuzzleKind::asking(given.ask.unwrap_or_default())]
    } else {
        options.kinds.clone()
    })
}

/// Six sides, and faces from 1 to the sides, stretched to take in the dice that are known.
fn rules(given: &RuleOptions) -> Result<Rules> {
    let mut options = given.clone();
    if options.sides.is_none() {
        let known = given.known().iter().map(|known| known.sides());
        let usual = known.clone().next().filter(|_| given.identical == Some(true)).unwrap_or(USUAL_SIDES);
        let dice = given.dice.unwrap_or(2);
        options.sides = Some(known.pad_using(dice, |_| usual).take(dice).map(Sides::Exactly).collect());
        options.dice = Some(dice);
    }
    if options.faces.is_none() {
        let sides = options.sides.iter().flatten().map(|sides| i64::from(sides.exactly().unwrap_or(MOST_OPEN_SIDES)));
        let known = || given.known().iter().flat_map(|known| &known.faces);
        let (min, max) = (known().map(Die::lowest).chain([1]).min(), known().map(Die::highest).chain(sides).max());
        options.faces = Some(FaceRange { min, max });
    }
    defaults::resolve(&options)
}
