//! What a page needs in order to show puzzles and results inside itself.

use std::str::FromStr;

use super::{Options, Source};
use crate::budget::Budget;
use crate::error::{Error, Result};
use crate::model::{Die, Puzzle, Scale, Solution};
use crate::read::{self};
use crate::report::classroom::sheets;
use crate::report::document::{Block, Document};
use crate::report::{Report, render};

/// The CSS for [`Report::to_html`] and the other fragments of HTML. It has light, dark and printed styles,
/// and touches nothing outside the class `undice`. The markup within that class may change in any release.
pub const STYLESHEET: &str = render::STYLESHEET;

impl Report {
    /// The result as one `<div class="undice">`, for a page that includes [`STYLESHEET`]. Users' text in it
    /// is escaped.
    pub fn to_html(&self) -> String {
        render::html_fragment(&self.document())
    }
}

impl Puzzle {
    /// The puzzle as a worksheet sets it, with no hint of the answer, in the form of [`Report::to_html`].
    pub fn question_html(&self) -> String {
        fragment(sheets::question(self))
    }

    /// A chart of the table and, if `result` shows a pair of dice, the addition grid of its first pair, in the
    /// form of [`Report::to_html`].
    pub fn pictures_html(&self, result: &Report) -> String {
        let titled = |title: &str, picture| Block::Case { label: title.into(), body: vec![picture] };
        let mut blocks = vec![titled("Ways to make each total", Block::Chart(self.table.clone()))];
        if let Some([(_, down), (_, across)]) = first_dice(&result.document().blocks) {
            blocks.push(titled("Addition grid of the first pair", Block::Grid(down.clone(), across.clone())));
        }
        fragment(blocks)
    }
}

fn fragment(blocks: Vec<Block>) -> String {
    render::html_fragment(&Document { blocks, ..Document::default() })
}

fn first_dice(blocks: &[Block]) -> Option<&[(String, Die)]> {
    blocks.iter().find_map(|block| match block {
        Block::Dice(dice) => Some(dice.as_slice()),
        Block::Case { body, .. } => first_dice(body),
        _ => None,
    })
}

/// Reads dice in the usual notation, such as `2d6` or `1,2,2,3 + 1,3,3,5`.
impl FromStr for Solution {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        match read::dice(text)? {
            notation if notation.modifier == 0 => Ok(Self::new(notation.dice)),
            _ => Err(Error::new("the added number is on no face", "list the faces of each die, with + between dice")),
        }
    }
}

/// A source as the fields of a form, for people to edit.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Form {
    /// Each total with its ways as they are typed: `4`, `2..5` or `?`. There are none if such rows would say
    /// less than the source does, as for proportions, whose ways depend on the sides.
    pub rows: Option<Vec<(i64, String)>>,
    /// What the source itself lays down, as names and values for [`Options::set`]. No default is among them.
    pub options: Vec<(&'static str, String)>,
    /// What was assumed in reading the source, one line each.
    pub notes: Vec<String>,
}

impl Source {
    /// The source's one table and its rule lines, to fill in a form.
    ///
    /// ```
    /// let source = undice::Source::file("coins", "# sides: 2\nTotal 0 1 2\nWays 1 2 1");
    /// let form = source.form(&undice::Options::new())?;
    /// assert_eq!(form.rows.unwrap()[1], (1, "2".to_owned()));
    /// assert_eq!(form.options, [("sides", "2".to_owned())]);
    /// # Ok::<(), undice::Error>(())
    /// ```
    ///
    /// # Errors
    /// As [`Self::puzzle`].
    pub fn form(&self, options: &Options) -> Result<Form> {
        let Puzzle { table, scale, notes, .. } = self.puzzle(options)?;
        let (written, like) = self.written(options, &Budget::unlimited())?;
        let is_plain = scale == Scale::Counts && table.running_sums().is_empty() && like.is_empty();
        let rows = is_plain.then(|| table.rows().iter().map(|(total, ways)| (*total, ways.to_string())).collect());
        let open = table.is_open().then(|| ("missing", "unknown".to_owned()));
        let options = written.into_iter().flat_map(|written| written.rules.lines()).chain(open).collect();
        Ok(Form { rows, options, notes })
    }
}

#[cfg(test)]
mod tests {
    use itertools::Itertools;

    use super::*;
    use crate::request::{SolveOptions, solve};

    fn form_of(text: &str) -> Form {
        Source::file("table", text).form(&Options::new()).unwrap()
    }

    #[test]
    fn a_form_filled_from_a_source_gives_the_same_puzzle() {
        let text = "# dice: 2\n# sides: 2,3\n# faces: 0..\n# known: 1,?\n# without: 7,9\n# distinct: yes\n\
                    # except: 1,2 + 1,2,3\n# ask: all\n# missing: unknown\ntotal,ways\n2,1\n3,1..2\n5,?\n";
        let form = form_of(text);
        let rows = form.rows.unwrap().iter().map(|(total, ways)| format!("{total},{ways}")).join("\n");
        let options = form.options.iter().try_fold(Options::new(), |all, (name, value)| all.with(name, value)).unwrap();
        let again = Source::file("table", format!("total,ways\n{rows}")).puzzle(&options).unwrap();
        assert_eq!(again, Source::file("table", text).puzzle(&Options::new()).unwrap());
    }

    #[test]
    fn proportions_are_not_passed_off_as_counts() {
        assert_eq!(form_of("total,share\n2,25%\n3,50%\n4,25%").rows, None);
    }

    #[test]
    fn only_a_pair_of_dice_has_an_addition_grid() {
        let has_grid = |dice: &str| {
            let puzzle = Source::like(dice).puzzle(&Options::new()).unwrap();
            let result = solve(&puzzle, &SolveOptions::default(), &Budget::unlimited()).unwrap();
            puzzle.pictures_html(&result).contains("<table")
        };
        assert!(has_grid("2d4") && !has_grid("3d4"));
    }
}
