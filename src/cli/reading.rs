//! The flags that settle how a table is read.

#[derive(clap::Args)]
#[command(next_help_heading = "Reading the table")]
pub(super) struct ReadingFlags {
    /// What an empty cell means; `unknown` also covers the totals with no row
    #[arg(long, value_name = "zero|unknown")]
    missing: Option<String>,
    /// Take the counts as proportions, to be scaled to the sides
    #[arg(long)]
    relative: bool,
    /// The column (or sideways row) of ways, by heading or number
    #[arg(long, value_name = "COLUMN")]
    column: Option<String>,
    /// The column (or sideways row) of totals, by heading or number
    #[arg(long, value_name = "COLUMN")]
    total_column: Option<String>,
    /// A row for each total, a column for each, or a list of totals with repeats
    #[arg(long, value_name = "down|sideways|list")]
    layout: Option<String>,
    /// Whether the figures are running sums
    #[arg(long, value_name = "at-least|at-most|yes|no", num_args = 0..=1, default_missing_value = "yes")]
    cumulative: Option<String>,
    /// The decimal mark, for figures such as 1,250
    #[arg(long, value_name = "point|comma")]
    decimal: Option<String>,
    /// Whether decimals were rounded, or cut short as in 2.77% for 1/36
    #[arg(long, value_name = "nearest|down")]
    rounding: Option<String>,
    /// The one table to take from a file of several, by name or number
    #[arg(long, value_name = "TABLE")]
    pick: Option<String>,
}

impl ReadingFlags {
    /// The name and value of each flag that was given.
    pub(super) fn settings(&self) -> Vec<(&'static str, String)> {
        let flags = [
            ("missing", self.missing.clone()),
            ("relative", self.relative.then(|| "yes".to_owned())),
            ("column", self.column.clone()),
            ("total-column", self.total_column.clone()),
            ("layout", self.layout.clone()),
            ("cumulative", self.cumulative.clone()),
            ("decimal", self.decimal.clone()),
            ("rounding", self.rounding.clone()),
            ("pick", self.pick.clone()),
        ];
        flags.into_iter().filter_map(|(name, value)| Some((name, value?))).collect()
    }
}
