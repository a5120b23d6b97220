//! Each command of the `undice` program as one function: a request, and the report of its result.

use crate::budget::Budget;
use crate::error::{GenerateFault, IntoError, Result, SearchFault};
use crate::model::{Die, Method, Puzzle, Solution};
use crate::report::{self, ClassSet, Depth, Hints, Report};
use crate::request::{
    self, FacesOptions, FitOptions, GenerateOptions, Key, LoadedPuzzle, MarkOptions, NearestOptions, Options,
    ProofStyle, PuzzleSet, Rolls, SolveOptions, Solved, Source, TableOptions, Totals,
};

/// How [`explain`] argues, and how much it gives away.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct ExplainOptions {
    /// The kind of argument. With `None`, the one that is easier to follow.
    pub method: Option<Method>,
    /// How a worked solution is told.
    pub style: ProofStyle,
    /// Give only this many hints, in place of the worked solution.
    pub hints: Option<usize>,
    /// How much each hint gives away.
    pub depth: Depth,
    /// An attempt for the hints to start from, such as `1,?,?,?,?,? + 2,2,?,?,?,?`.
    pub so_far: Option<String>,
}

impl ExplainOptions {
    /// The method to argue by. Only a proof by cases can be told plainly, or carry on from an attempt.
    fn chosen_method(&self, is_loaded: bool) -> Result<Option<Method>> {
        let is_style = self.style == ProofStyle::Plain;
        match (is_style || self.so_far.is_some(), is_loaded || self.method == Some(Method::Factor)) {
            _ if self.so_far.is_some() && self.hints.is_none() => Err(SearchFault::AttemptWithoutHints.error()),
            (true, true) => Err(SearchFault::NeedsCases { is_style, is_loaded }.error()),
            (true, false) => Ok(Some(Method::Cases)),
            (false, _) => Ok(self.method),
        }
    }
}

/// What `undice solve` prints: the report of [`Solved::new`].
///
/// # Errors
/// As [`Puzzle::solve`].
pub fn solve(puzzle: &Puzzle, options: &SolveOptions, budget: &Budget) -> Result<Report> {
    Solved::new(puzzle, options, budget).map(Report::from)
}

/// What `undice explain` prints: the report of [`Puzzle::explain`], or of its first hints.
///
/// # Errors
/// As [`Puzzle::solve`]; if the options do not go together, or the attempt cannot be read; or if the budget ends before
/// any hints are ready.
pub fn explain(puzzle: &Puzzle, options: &ExplainOptions, budget: &Budget) -> Result<Report> {
    match options.hints {
        None => Ok(puzzle.explain(options.chosen_method(false)?, budget)?.told(options.style)),
        Some(_) => hints(puzzle, options, budget).map(Report::from),
    }
}

/// The hints that [`explain`] gives, as data. With no number of them in the options, it gives them all.
///
/// # Errors
/// As that.
pub fn hints(puzzle: &Puzzle, options: &ExplainOptions, budget: &Budget) -> Result<Hints> {
    let wanted = options.hints.unwrap_or(usize::MAX);
    let method = ExplainOptions { hints: Some(wanted), ..options.clone() }.chosen_method(false)?;
    let attempt = options.so_far.as_ref().map(|typed| puzzle.read_attempt(typed, budget)).transpose()?;
    let explanation = puzzle.explain(method, budget)?;
    match attempt {
        None => explanation.hints_at(options.depth, wanted),
        Some(dice) => explanation.hints_from(&dice, options.depth, wanted, budget),
    }
}

/// What `undice solve --loaded` prints for each table in the source: the report of [`LoadedPuzzle::solve`].
///
/// # Errors
/// As that and [`Source::loaded_puzzles`].
pub fn solve_loaded(source: &Source, options: &Options, search: &SolveOptions, budget: &Budget) -> Result<Vec<Report>> {
    source
        .loaded_puzzles(options, budget)?
        .iter()
        .map(|puzzle| puzzle.solve(search, budget).map(Report::from))
        .collect()
}

/// What `undice explain --loaded` prints for each table in the source: the report of [`LoadedPuzzle::explain`],
/// or of its first hints.
///
/// # Errors
/// As [`solve_loaded`]; or if the budget ends before any hints are ready.
pub fn explain_loaded(
    source: &Source,
    options: &Options,
    explain: &ExplainOptions,
    budget: &Budget,
) -> Result<Vec<Report>> {
    let method = explain.chosen_method(true)?;
    let report = |puzzle: &LoadedPuzzle| {
        let explanation = puzzle.explain(method, budget)?;
        match explain.hints {
            None => Ok(explanation.into()),
            Some(wanted) => explanation.hints_at(explain.depth, wanted).map(Report::from),
        }
    };
    source.loaded_puzzles(options, budget)?.iter().map(report).collect()
}

/// What `undice nearest` prints: the report of [`Puzzle::nearest`].
///
/// # Errors
/// As that.
pub fn nearest(puzzle: &Puzzle, options: &NearestOptions, budget: &Budget) -> Result<Report> {
    puzzle.nearest(options, budget).map(Report::from)
}

/// What `undice fit` prints: the report of [`Source::fit`], which ends [`Done`](crate::Ending::Done) only if some dice
/// that it lists fit.
///
/// # Errors
/// As that.
pub fn fit(throws: &Source, rules: &Options, options: &FitOptions, budget: &Budget) -> Result<Report> {
    throws.fit(rules, options, budget).map(Report::from)
}

/// What `undice fit --range` prints: the report of [`Rolls::in_range`].
///
/// # Errors
/// As that.
pub fn fit_range(range: &str, rules: &Options, options: &FitOptions, budget: &Budget) -> Result<Report> {
    Rolls::in_range(range, rules, options, budget).map(Report::from)
}

/// What `undice table` prints: the report of [`Totals::of`].
///
/// ```
/// use undice::{Budget, Format, TableOptions};
///
/// let report = undice::table("2d2+1", &TableOptions::default(), &Budget::unlimited())?;
/// assert_eq!(report.render(Format::Csv)?, "total,ways\n3,1\n4,2\n5,1\n");
/// # Ok::<(), undice::Error>(())
/// ```
///
/// # Errors
/// As that.
pub fn table(dice: &str, options: &TableOptions, budget: &Budget) -> Result<Report> {
    Totals::of(dice, options, budget).map(Report::from)
}

/// What `undice check` prints: the report of [`Puzzle::check`], which ends [`Done`](crate::Ending::Done) only if
/// the answer is correct.
///
/// # Errors
/// As that.
pub fn check(puzzle: &Puzzle, answer: &[&str], budget: &Budget) -> Result<Report> {
    puzzle.check(answer, budget).map(Report::from)
}

/// What `undice mark` prints: the report of [`Puzzle::mark`]. As text it is a summary, as CSV and JSON a row for
/// each person, and as HTML and LaTeX slips to hand back.
///
/// # Errors
/// As that.
pub fn mark(responses: (&str, &[u8]), puzzle: &Puzzle, options: &MarkOptions, budget: &Budget) -> Result<Report> {
    puzzle.mark(responses, options, budget).map(Report::from)
}

/// What `undice mark --key` prints: the report of [`Key::mark`].
///
/// # Errors
/// As that and [`Key::read`].
pub fn mark_with_key(
    responses: (&str, &[u8]),
    key: (&str, &[u8]),
    rules: &Options,
    options: &MarkOptions,
    budget: &Budget,
) -> Result<Report> {
    Key::read(key, rules)?.mark(responses, options, budget).map(Report::from)
}

/// What `undice generate` prints: the report of a [`PuzzleSet`] of one. As CSV it is a file that [`Source::file`]
/// reads, with every rule written out, and as HTML or LaTeX a worksheet. As JSON it also tells the kind.
///
/// # Errors
/// As [`PuzzleSet::generate`], and if more than one is asked for.
pub fn generate_puzzle(rules: &Options, options: &GenerateOptions, budget: &Budget) -> Result<Report> {
    // How many tables a workbook holds is known only once it has been read.
    let set = (options.sheets(options.tables.len().max(1))? == 1).then(|| PuzzleSet::generate(rules, options, budget));
    let one = set.transpose()?.filter(|set| set.sheets().len() == 1);
    one.map(Report::from).ok_or_else(|| GenerateFault::SeveralSheets.error())
}

/// What `undice generate --out` writes: the [`ClassSet`] of [`PuzzleSet::generate`].
///
/// # Errors
/// As that.
pub fn generate_set(rules: &Options, options: &GenerateOptions, budget: &Budget) -> Result<ClassSet> {
    ClassSet::new(PuzzleSet::generate(rules, options, budget)?, options.latex, budget)
}

/// What `undice faces` prints: the report of [`Die::opposites`]. The die is written as `d6` or `1,2,2,3,3,4`.
///
/// # Errors
/// As that, and if the die cannot be read.
pub fn faces(die: &str, options: &FacesOptions, budget: &Budget) -> Result<Report> {
    die.parse::<Die>()?.opposites(options, budget).map(Report::from)
}

/// The net of a die as an SVG file at true size, with the opposite faces that [`faces`] gives.
///
/// There is none if equal sums were asked for and are impossible: [`faces`] says why.
///
/// # Errors
/// As for [`faces`], and if the die does not have 4, 6, 8, 12 or 20 sides or the drawing options do not suit it.
pub fn net(die: &str, options: &FacesOptions) -> Result<Option<String>> {
    let net = request::net(&die.parse()?, options)?;
    Ok(net.map(|(solid, pairing, style)| report::faces::draw(solid, &pairing, style) + "\n"))
}

/// One HTML file to print, with the nets of each solution on a sheet of its own.
///
/// # Errors
/// If there are no solutions or more than 200, or none of their dice has 4, 6, 8, 12 or 20 sides.
pub fn nets(solutions: &[&Solution]) -> Result<String> {
    request::check_printable(solutions).map(|()| report::faces::nets(solutions))
}
