//! The dice that show, on a worksheet, how to type an answer.

use std::collections::HashSet;

use itertools::Itertools;

use super::random::Random;
use super::sheet::Sheet;
use crate::budget::Budget;
use crate::classroom::judge::Judge;
use crate::error::{Activity, Bug, IntoError, Result};
use crate::model::{Die, Solution};

/// Dice with the sheets' sides that have the table of no sheet, and of which none is in any answer.
pub(crate) fn example(sheets: &[Sheet], budget: &Budget) -> Result<Solution> {
    let sides = sheets.iter().take(1).flat_map(|sheet| &sheet.puzzle.rules.sides);
    let sides = sides.map(|sides| sides.exactly().unwrap_or(4) as usize).collect_vec();
    let answers: HashSet<&Die> = sheets.iter().flat_map(|sheet| &sheet.answers).flat_map(Solution::dice).collect();
    let is_fit_to_show = |die: &Die| !answers.contains(die) && 3 * die.shape().len() >= die.sides().min(6) as usize * 2;
    let mut random = Random::new(0, 0);
    // The faces go no higher than the sides, unless all such dice are taken.
    for spare in (0..1_000).flat_map(|spare| std::iter::repeat_n(spare, 50)) {
        let die =
            |&sides: &usize| Die::new(random.multiset(sides, sides + spare).into_iter().map(|place| place as i64 + 1));
        let set = Solution::new(sides.iter().map(die).collect::<Result<Vec<_>>>()?);
        if set.dice().iter().all(is_fit_to_show) && !answers_a_sheet(&set, sheets, budget)? {
            return Ok(set);
        }
    }
    Err(Bug::NoExample.error())
}

fn answers_a_sheet(set: &Solution, sheets: &[Sheet], budget: &Budget) -> Result<bool> {
    let each = sheets.iter().map(|sheet| Judge::new(&sheet.puzzle, budget).has_table(set));
    each.process_results(|mut each| each.any(|answers| answers)).map_err(|_| Activity::Worksheets.error())
}
