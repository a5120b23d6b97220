//! The options that make a puzzle of a table.

use crate::error::Result;
use crate::model::{RuleOptions, RulesBuilder};
use crate::read::ReadOptions;

/// The rules, and how to read a table, each named and written as its command-line flag is.
/// [`Rules::builder`](crate::Rules::builder) makes them from typed values.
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
        if ReadOptions::NAMES.contains(&name) { self.reading.set(name, value) } else { self.rules.set(name, value) }
    }

    /// As [`Self::set`], for chaining.
    ///
    /// # Errors
    /// If there is no such option, or the value does not suit it.
    pub fn with(mut self, name: &str, value: &str) -> Result<Self> {
        self.set(name, value).map(|()| self)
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
