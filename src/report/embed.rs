//! What a page needs in order to show puzzles and results inside itself.

use super::classroom::sheets;
use super::document::Block;
use super::hint::Hint;
use super::output::Report;
use super::render;
use super::words::Nouns;
use crate::model::{Die, Puzzle};

/// The CSS for [`Report::to_html`] and the other fragments of HTML. It has light, dark and printed styles,
/// and touches nothing outside the class `undice`. The markup within that class may change in any release,
/// but for the `data-` attributes that [`Report::to_html`] describes.
pub const STYLESHEET: &str = render::STYLESHEET;

impl Report {
    /// The result as one `<div class="undice">`, for a page that includes [`STYLESHEET`]. Users' text in it
    /// is escaped.
    ///
    /// A page can put its own words or buttons in place of the command's flags. Each [`Setting`](crate::Setting)
    /// is an element with `data-option`, any `data-value`, and a `data-advice` of `set`, `leave-out` or
    /// `mention`. A command that is named has `data-command`, around any setting that goes with it.
    pub fn to_html(&self) -> String {
        render::html_fragment(&self.document().blocks)
    }
}

impl Puzzle {
    /// The puzzle as a worksheet sets it, with no hint of the answer, in the form of [`Report::to_html`].
    pub fn question_html(&self) -> String {
        render::html_fragment(&sheets::question(self))
    }

    /// A chart of the table and, if `result` shows a pair of dice or a pack from which two are drawn, the grid of
    /// the first, in the form of [`Report::to_html`].
    pub fn pictures_html(&self, result: &Report) -> String {
        let titled = |title: &str, picture| Block::Case { label: title.into(), body: vec![picture] };
        let (throw, dice) = (self.rules.throw(), result.0.first_dice().unwrap_or_default());
        let of_chart = format!("Ways to make each {}", Nouns::of(throw).total);
        let chart = (!self.table.rows().is_empty()).then(|| titled(&of_chart, Block::Chart(self.table.clone(), throw)));
        let grid = |title: &str, down: &Die, across: &Die| {
            titled(&format!("{} {title}", render::grid_name(throw)), Block::Grid(down.clone(), across.clone(), throw))
        };
        let grid = match (throw.draw, dice.as_slice()) {
            (None, [down, across]) => Some(grid("of the first pair", down, across)),
            (Some(2), [pack]) => Some(grid("from the first pack", pack, pack)),
            _ => None,
        };
        let blocks = Vec::from_iter(chart.into_iter().chain(grid));
        render::html_fragment(&blocks)
    }
}

impl Hint {
    /// The dice as its answer leaves them, in the form of [`Report::to_html`], if it fills any in.
    pub fn dice_html(&self) -> Option<String> {
        (!self.dice.is_empty()).then(|| render::html_fragment(&[Block::Filling(self.dice.clone())]))
    }
}

#[cfg(test)]
mod tests {
    use crate::{Budget, Options, SolveOptions, Source, solve};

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
