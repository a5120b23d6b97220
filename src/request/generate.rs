//! Making new puzzles.

use itertools::Itertools;
use rayon::prelude::*;

use super::defaults;
use super::explain::{Basis, Explanation};
use super::options::Options;
use crate::budget::Budget;
use crate::classroom::generate::{self, Level, MOST_OPEN_SIDES, Order, PuzzleKind, Sheet};
use crate::classroom::names;
use crate::error::{Activity, GenerateFault, IntoError, Result};
use crate::model::{Die, FaceRange, Method, RuleOptions, Rules, Sides, Solution};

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

/// New puzzles, no two alike, each proved to have just the promised answers.
#[derive(Clone, Debug)]
pub struct PuzzleSet {
    /// There is at least one.
    pub(crate) sheets: Vec<Sheet>,
    /// The dice that show, on a worksheet, how to type an answer.
    pub(crate) example: Solution,
    pub(crate) seed: u64,
    /// The levels that were asked for.
    pub(crate) levels: Vec<Level>,
}

impl PuzzleSet {
    /// Makes the puzzles. The rules default to two dice, six sides, and faces from 1 to the sides.
    ///
    /// # Errors
    /// If too few such puzzles are found, or the time runs out.
    pub fn generate(options: &Options, wanted: &GenerateOptions, budget: &Budget) -> Result<Self> {
        let GenerateOptions { seed, levels, names, .. } = wanted.clone();
        let (rules, kinds) = (&rules(&options.rules)?, &kinds(&options.rules, wanted)?);
        let mut sheets =
            generate::generate(&Order { rules, kinds, levels: &levels, count: wanted.sheets()?, seed }, budget)?;
        sheets.iter_mut().zip(names).for_each(|(sheet, name)| sheet.name = Some(name));
        Ok(Self { example: generate::example(&sheets, budget)?, sheets, seed, levels })
    }

    /// The sheets, of which there is at least one.
    pub fn sheets(&self) -> &[Sheet] {
        &self.sheets
    }

    /// The worked solution of each sheet.
    ///
    /// # Errors
    /// If the time runs out.
    pub fn explanations(&self, budget: &Budget) -> Result<Vec<Explanation>> {
        let explain = |sheet: &Sheet| {
            // The level was set by the solution by cases, so that is the one to show, where there is one.
            let explanation = sheet.puzzle.explain(sheet.size.map(|_| Method::Cases), budget)?;
            if explanation.basis() == Basis::Unfinished { Err(Activity::Solutions.error()) } else { Ok(explanation) }
        };
        self.sheets.par_iter().map(explain).collect()
    }
}

/// The names in a class list: one to a line, or a CSV file or workbook with a column of names.
///
/// # Errors
/// If the file has no names.
pub fn class_list(file: &str, bytes: &[u8]) -> Result<Vec<String>> {
    names::read(bytes, file)
}

impl GenerateOptions {
    pub(crate) fn sheets(&self) -> Result<usize> {
        let names = self.names.len();
        match self.count.unwrap_or(names.max(1)) {
            0 => Err(GenerateFault::NoSheets.error()),
            sheets if sheets > MOST_SHEETS => Err(GenerateFault::TooManySheets.error()),
            sheets if sheets < names => Err(GenerateFault::TooFewSheets { names, sheets }.error()),
            sheets => Ok(sheets),
        }
    }
}

fn kinds(given: &RuleOptions, options: &GenerateOptions) -> Result<Vec<PuzzleKind>> {
    if let Some((ask, kind)) =
        given.ask.iter().cartesian_product(&options.kinds).find(|(ask, kind)| kind.ask() != **ask)
    {
        return Err(GenerateFault::KindAgainstAsk { kind: kind.to_string(), ask: ask.name() }.error());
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
