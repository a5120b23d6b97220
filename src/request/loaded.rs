//! Loaded dice: `solve --loaded` and `explain --loaded`.

use num_bigint::BigInt;

use super::{ExplainOptions, Options, SolveOptions, Source, defaults};
use crate::budget::Budget;
use crate::error::{Error, Result};
use crate::model::{Ask, Die, Extent, Method, Puzzle, RuleOptions, Sides};
use crate::read::Written;
use crate::report::Report;
use crate::report::loaded::{Explained, Hints, Solved};
use crate::solve::loaded::{self, Argument, Impossible, Question, Wanted};

/// What `undice solve --loaded` prints for each table in the source: every way to give the allowed faces
/// real weights so that the totals have the table's probabilities.
///
/// ```
/// use undice::{Budget, Ending, Options, SolveOptions, Source};
///
/// let (source, options) = (Source::uniform("2..12"), Options::new().with("faces", "1..6")?);
/// let reports = undice::solve_loaded(&source, &options, &SolveOptions::default(), &Budget::unlimited())?;
/// assert_eq!(reports[0].ending(), Ending::Negative);
/// # Ok::<(), undice::Error>(())
/// ```
///
/// # Errors
/// If the source cannot be read, a cell is not exact, the faces lack a bound, or a rule or the method has no
/// meaning for loaded dice.
pub fn solve_loaded(source: &Source, options: &Options, search: &SolveOptions, budget: &Budget) -> Result<Vec<Report>> {
    let reports = puzzles(source, options, budget)?.into_iter().map(|puzzle| solved(puzzle, search, budget));
    reports.map(|solved| solved.map(Report::new)).collect()
}

/// What `undice explain --loaded` prints for each table in the source: the argument for what
/// [`solve_loaded`] finds, or hints towards it.
///
/// # Errors
/// As [`solve_loaded`]; or if the budget ends before any hints are ready.
pub fn explain_loaded(
    source: &Source,
    options: &Options,
    explain: &ExplainOptions,
    budget: &Budget,
) -> Result<Vec<Report>> {
    let search = SolveOptions { method: explain.method, ..SolveOptions::default() };
    let report = |puzzle| {
        let solved = solved(puzzle, &search, budget)?;
        let argument = argument(&solved, explain.method, budget)?;
        let explained = Explained { solved, argument };
        match explain.hints {
            None => Ok(Report::new(explained)),
            Some(_) if explained.solved.found.extent == Extent::Unfinished => {
                Err(Error::out_of_time("working out the hints"))
            }
            Some(wanted) => Ok(Report::new(Hints { explained, wanted })),
        }
    };
    puzzles(source, options, budget)?.into_iter().map(report).collect()
}

fn puzzles(source: &Source, options: &Options, budget: &Budget) -> Result<Vec<Puzzle>> {
    let (tables, like) = source.written(options, budget)?;
    tables.iter().map(|written| puzzle(written, &options.rules, &like)).collect()
}

/// The table as it stands, with no sides to scale it to.
fn puzzle(written: &Written, flags: &RuleOptions, like: &[Die]) -> Result<Puzzle> {
    let given = flags.clone().or(written.rules.clone());
    let mut scaled = written.exact()?;
    if given.sides.is_some() {
        scaled
            .notes
            .push("sides do not apply to loaded dice, so only the number of dice was taken from them".to_owned());
    }
    let rules = RuleOptions { dice: Some(defaults::dice_count(&given, like)?), sides: Some(vec![Sides::Any]), ..given };
    let puzzle = defaults::puzzle_of_counts(scaled.table, &rules)?;
    let puzzle = Puzzle { name: written.name.clone(), notes: scaled.notes, ..puzzle };
    refuse_fair_rules(&puzzle).map_err(|error| error.in_source("--loaded"))?;
    Ok(puzzle)
}

fn refuse_fair_rules(puzzle: &Puzzle) -> Result<()> {
    let rules = &puzzle.rules;
    if rules.forbids_repeats() {
        let flag = if rules.all_distinct { "--all-distinct" } else { "--distinct" };
        return Err(Error::new(
            format!("{flag} counts repeated faces, but a loaded die has a weight for each number instead"),
            format!("leave out {flag} or --loaded"),
        ));
    }
    if let Some(known) = rules.known.iter().find(|known| known.whole().is_none()) {
        return Err(Error::new(
            format!("--known {known} leaves faces open, so it does not give the weights of a loaded die"),
            "give every face of the known die, repeating those that are more likely",
        ));
    }
    if puzzle.ask == Ask::Repair {
        return Err(Error::new("repairs are for fair dice only", "leave out --ask repair or --loaded"));
    }
    Ok(())
}

fn question(puzzle: &Puzzle) -> Result<Question> {
    let Some(ways) = puzzle.table.exact_ways() else {
        let error = Error::new("loaded dice need an exact figure for every total", "fill in each ? and each range");
        return Err(error.in_source(&puzzle.name));
    };
    let Some((lowest_face, highest_face)) = puzzle.rules.faces.bounds().filter(|_| !puzzle.defaulted.faces) else {
        let error = Error::new("loaded dice need a lowest and a highest face", "give both, as in --faces 1..6");
        return Err(error.in_source("--loaded"));
    };
    let (ways, lowest_total) = (ways.into_iter().map(BigInt::from).collect(), puzzle.table.extremes().0);
    Ok(Question { ways, lowest_total, lowest_face, highest_face, rules: puzzle.rules.clone() })
}

fn solved(puzzle: Puzzle, search: &SolveOptions, budget: &Budget) -> Result<Solved> {
    if search.method == Some(Method::Cases) {
        let error = Error::new("real weights cannot be split into cases", "leave out --method, or use --method factor");
        return Err(error.in_source("--loaded"));
    }
    let wanted = match (search.count_only, search.limit) {
        (true, _) => Wanted { limit: None, members: 0 },
        (false, Some(0)) => {
            return Err(Error::new("with --limit 0 no loading can be shown", "use 1 or more, or --count"));
        }
        (false, limit) => Wanted { limit, members: search.first.unwrap_or(usize::MAX) },
    };
    let question = question(&puzzle)?;
    let found = loaded::solve(&question, wanted, budget)?;
    Ok(Solved { puzzle, question, found, count_only: search.count_only, shown: search.first.unwrap_or(usize::MAX) })
}

/// The argument by factoring, unless there is a simpler one or no answer to argue for.
fn argument(solved: &Solved, method: Option<Method>, budget: &Budget) -> Result<Option<Argument>> {
    let found = &solved.found;
    let wants_factors = match found.impossible {
        None => found.extent == Extent::Complete,
        Some(Impossible::Ends { .. }) => method == Some(Method::Factor),
        Some(_) => false,
    };
    if !wants_factors {
        return Ok(None);
    }
    let argument = loaded::argument(&solved.question, &mut budget.meter());
    let argument = argument.map_err(|_| Error::out_of_time("writing out the argument"))?;
    let counted = |argument: &Argument| argument.cases.iter().filter_map(|case| case.outcome.ok()).sum::<u64>();
    if argument.as_ref().is_some_and(|argument| counted(argument) != found.count) {
        return Err(Error::internal("the argument and the search give different loadings"));
    }
    Ok(argument)
}
