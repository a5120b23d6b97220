//! Where a table comes from, and the options that make a puzzle of it.

use super::defaults;
use crate::budget::Budget;
use crate::error::{Error, Result, shortened};
use crate::model::{Cell, Die, Puzzle, RuleOptions, RulesBuilder, Table, check_span};
use crate::read::{self, ReadOptions, Written};

/// The rules, and how to read a table, each named and written as its command-line flag is.
///
/// ```
/// let options = undice::Options::new().with("sides", "6")?.with("faces", "1..6")?.with("identical", "yes")?;
/// # Ok::<(), undice::Error>(())
/// ```
#[derive(Clone, Debug, Default)]
pub struct Options {
    pub(crate) rules: RuleOptions,
    pub(crate) reading: ReadOptions,
}

impl Options {
    /// No options: every rule takes its default, or the value on a file's rule line.
    pub fn new() -> Self {
        Self::default()
    }

    /// Sets one option. `known`, `without` and `except` add to those set before.
    ///
    /// # Errors
    /// If there is no such option, or the value does not suit it.
    pub fn set(&mut self, name: &str, value: &str) -> Result<()> {
        let set = if ReadOptions::NAMES.contains(&name) {
            self.reading.set(name, value)
        } else {
            self.rules.set(name, value)
        };
        set.map_err(|error| error.in_source(format!("--{}", shortened(name, 40))))
    }

    /// As [`Self::set`], for chaining.
    ///
    /// # Errors
    /// If there is no such option, or the value does not suit it.
    pub fn with(mut self, name: &str, value: &str) -> Result<Self> {
        self.set(name, value).map(|()| self)
    }
}

/// Something that holds or describes tables.
#[derive(Clone, Debug)]
pub struct Source(Kind);

#[derive(Clone, Debug)]
enum Kind {
    File { name: String, bytes: Vec<u8> },
    Like(String),
    Uniform(String),
}

impl Source {
    /// The contents of a text file or a workbook. The name is used in messages.
    pub fn file(name: impl Into<String>, bytes: impl Into<Vec<u8>>) -> Self {
        Self(Kind::File { name: name.into(), bytes: bytes.into() })
    }

    /// The totals of some dice, such as `2d6` or `1,2,2,3 + 1,3,3,5`.
    pub fn like(dice: impl Into<String>) -> Self {
        Self(Kind::Like(dice.into()))
    }

    /// Every total in a range such as `1..12` equally likely.
    pub fn uniform(range: impl Into<String>) -> Self {
        Self(Kind::Uniform(range.into()))
    }

    /// A puzzle for each table in the source, with every default filled in.
    ///
    /// # Errors
    /// If the source cannot be read in just one way, is past a limit, or the rules contradict each other.
    pub fn puzzles(&self, options: &Options) -> Result<Vec<Puzzle>> {
        self.puzzles_within(options, &Budget::unlimited())
    }

    /// The puzzle of a source that holds one table.
    ///
    /// # Errors
    /// As [`Self::puzzles`], and if the source holds several tables.
    pub fn puzzle(&self, options: &Options) -> Result<Puzzle> {
        self.puzzle_within(options, &Budget::unlimited())
    }

    /// As [`Self::puzzles`], under a budget, since multiplying out huge dice can take long.
    pub(crate) fn puzzles_within(&self, options: &Options, budget: &Budget) -> Result<Vec<Puzzle>> {
        let (tables, like) = self.written(options, budget)?;
        tables.iter().map(|written| defaults::puzzle(written, &options.rules, &like)).collect()
    }

    /// The tables as they were written, and the dice that they were made from, if any.
    pub(super) fn written(&self, options: &Options, budget: &Budget) -> Result<(Vec<Written>, Vec<Die>)> {
        Ok(match &self.0 {
            Kind::File { name, bytes } => (read::tables(bytes, name, &options.reading)?, Vec::new()),
            Kind::Like(text) => {
                let (table, dice) = table_like(text, budget).map_err(|error| error.in_source("--like"))?;
                (vec![Written::proportions(shortened(text.trim(), 60), table)], dice)
            }
            Kind::Uniform(text) => {
                let table = uniform_table(text).map_err(|error| error.in_source("--uniform"))?;
                let (lowest, highest) = table.extremes();
                (vec![Written::proportions(format!("totals {lowest} to {highest}, equally likely"), table)], Vec::new())
            }
        })
    }

    pub(crate) fn puzzle_within(&self, options: &Options, budget: &Budget) -> Result<Puzzle> {
        let [puzzle] = <[Puzzle; 1]>::try_from(self.puzzles_within(options, budget)?).map_err(|puzzles| {
            let names = puzzles.iter().take(5).map(|puzzle| shortened(&puzzle.name, 60)).collect::<Vec<_>>();
            Error::new(
                format!("there are {} tables here ({}), and this command takes one", puzzles.len(), names.join("; ")),
                "choose one with --pick, by name or number",
            )
        })?;
        Ok(puzzle)
    }
}

impl RulesBuilder {
    /// The options that hold these rules.
    ///
    /// # Errors
    /// If a value is past a limit or is empty, as for [`Options::set`].
    pub fn build(self) -> Result<Options> {
        // Typed values go the way of all others, so that one set of limits holds for both.
        self.0.lines().into_iter().try_fold(Options::new(), |options, (name, value)| options.with(name, &value))
    }
}

impl Puzzle {
    /// The puzzle of a table of counts, with every default filled in.
    ///
    /// # Errors
    /// If the rules contradict each other.
    pub fn new(table: Table, options: &Options) -> Result<Self> {
        defaults::puzzle_of_counts(table, &options.rules)
    }
}

fn table_like(text: &str, budget: &Budget) -> Result<(Table, Vec<Die>)> {
    let notation = read::dice(text)?;
    let mut thrown = notation.dice.clone();
    if let Some(first) = thrown.first_mut() {
        *first = first.starting_at(first.lowest() + notation.modifier);
    }
    let table = Table::of_within(&thrown, budget)?.map_err(|_| Error::out_of_time("multiplying out these dice"))?;
    Ok((table, notation.dice))
}

fn uniform_table(text: &str) -> Result<Table> {
    let Some((lowest, highest)) = read::range(text)?.bounds() else {
        return Err(Error::new("the range of totals needs both ends", "write it as 2..12"));
    };
    check_span(lowest, highest)?;
    Table::from_cells((lowest..=highest).map(|total| (total, Cell::exactly(1u32))).collect(), false)
}
