//! New puzzles: draw dice, make a puzzle of them, prove it, grade it, and keep it if it is wanted.

mod draw;
mod example;
mod kinds;
mod level;
mod plan;
mod random;
mod sheet;
#[cfg(test)]
mod tests;

use std::collections::HashSet;

use itertools::Itertools;

use self::draw::Drawer;
pub(crate) use self::draw::MOST_OPEN_SIDES;
pub(crate) use self::example::example;
use self::kinds::Draft;
pub use self::level::Level;
pub use self::plan::PuzzleKind;
use self::random::Random;
pub use self::sheet::Sheet;
use super::{code, key};
use crate::budget::{Budget, Stop};
use crate::error::{Activity, GenerateFault, IntoError, Result};
use crate::model::{Cell, Rules, Table};
use crate::order::Ordered;
use crate::proof::{self, Size};

/// The work after which the search for one more puzzle gives up, and the most that one draft may take.
const PATIENCE: u64 = 2_000_000_000;
const DRAFT_WORK: u64 = 1_000_000_000;
/// The work that each draw is charged, so that patience runs out even if every draw is refused at once.
const DRAW_WORK: usize = 10_000;
/// After this many draws in a row with nothing new, the rules are taken to have no more puzzles.
const STALE_DRAWS: u32 = 5_000;

/// What to make.
pub(crate) struct Order<'a> {
    pub rules: &'a Rules,
    /// There is at least one.
    pub kinds: &'a [PuzzleKind],
    /// With none, the puzzles are medium if the rules allow that.
    pub levels: &'a [Level],
    pub count: usize,
    pub seed: u64,
}

/// The levels that a search will take.
#[derive(Clone, Copy)]
enum Wanted<'a> {
    OneOf(&'a [Level]),
    MediumIfCommon,
    Any,
}

impl Wanted<'_> {
    fn level(self, size: Option<Size>) -> Option<Level> {
        match self {
            Self::OneOf(levels) => size.and_then(Level::of).filter(|level| levels.contains(level)),
            Self::MediumIfCommon => Self::OneOf(&[Level::Medium]).level(size),
            Self::Any => Some(Level::nearest(size)),
        }
    }

    /// The work, and the number of sound puzzles of other levels, after which a search gives up.
    fn patience(self) -> (u64, u32) {
        if matches!(self, Self::MediumIfCommon) { (PATIENCE / 3, 40) } else { (PATIENCE, 1_000) }
    }
}

pub(crate) fn generate(order: &Order, budget: &Budget) -> Result<Vec<Sheet>> {
    let slots = plan::slots(order.kinds, order.levels, order.count, &mut Random::new(order.seed, 0))?;
    let drawer = Drawer::new(order.rules)?;
    let mut maker = Maker {
        order,
        drawer,
        budget,
        random: Random::new(order.seed, 1),
        outlines: HashSet::new(),
        codes: HashSet::new(),
        tried: HashSet::new(),
    };
    let mut sheets: Vec<Option<Sheet>> = vec![None; slots.len()];
    for kind in slots.iter().map(|slot| slot.0).ordered().dedup() {
        let mut open = (0..slots.len()).filter(|&place| slots[place].0 == kind).collect_vec();
        let (asked, mut prefers_medium) = (open.len(), order.levels.is_empty());
        maker.tried.clear();
        while !open.is_empty() {
            let levels = open.iter().filter_map(|&place| slots[place].1).ordered().dedup().collect_vec();
            let found = match (levels.is_empty(), prefers_medium) {
                (false, _) => maker.next(kind, Wanted::OneOf(&levels))?,
                (true, true) => maker.next(kind, Wanted::MediumIfCommon)?,
                (true, false) => maker.next(kind, Wanted::Any)?,
            };
            let Some(sheet) = found else {
                if std::mem::take(&mut prefers_medium) {
                    maker.tried.clear();
                    continue;
                }
                let (kind, levels) = (kind.to_string(), levels.iter().map(Level::to_string).collect());
                return Err(GenerateFault::Shortfall { kind, levels, made: asked - open.len(), asked }.error());
            };
            let first = open.iter().position(|&place| slots[place].1 == Some(sheet.level)).unwrap_or(0);
            sheets[open.remove(first)] = Some(sheet);
            budget.set_found(maker.codes.len() as u64);
            budget.set_progress(maker.codes.len() as u64, order.count as u64);
        }
    }
    Ok(sheets.into_iter().flatten().collect())
}

struct Maker<'a> {
    order: &'a Order<'a>,
    drawer: Drawer<'a>,
    budget: &'a Budget,
    random: Random,
    /// Those of the puzzles so far, which no later one may share.
    outlines: HashSet<Vec<(i64, Cell)>>,
    codes: HashSet<String>,
    /// The drafts that have been looked at for the present kind, each as printed and as its dice have it.
    tried: HashSet<[Table; 2]>,
}

impl Maker<'_> {
    /// One more puzzle, unless patience runs out first.
    fn next(&mut self, kind: PuzzleKind, wanted: Wanted) -> Result<Option<Sheet>> {
        let (work, most_misses) = wanted.patience();
        let patience = self.budget.limited_to(work);
        let out_of_time = || Activity::Puzzles.error();
        let mut meter = patience.meter();
        let (mut stale_draws, mut misses) = (0, 0);
        while stale_draws < STALE_DRAWS && misses < most_misses {
            match meter.spend(DRAW_WORK) {
                Ok(()) => stale_draws += 1,
                Err(Stop::Time) => return Err(out_of_time()),
                Err(_) => break,
            }
            let budget = patience.limited_to(DRAFT_WORK);
            let Some(draft) = self.draft(kind, &budget)? else { continue };
            stale_draws = 0;
            let Some(answers) = kinds::answers(kind, &draft, &budget)? else { continue };
            let Ok(size) = proof::grade(&kinds::graded_puzzle(&draft), &budget) else { continue };
            let Some(level) = wanted.level(size) else {
                misses += 1;
                continue;
            };
            if kind != PuzzleKind::Misprint || kinds::has_one_repair(&draft.puzzle, &budget)? {
                let (code, Draft { puzzle, source }) = (self.admit(&draft), draft);
                return Ok(Some(Sheet { code, name: None, kind, level, size, puzzle, answers, source }));
            }
        }
        self.budget.check().map_err(|_| out_of_time())?;
        Ok(None)
    }

    /// A draft that has not been tried, and is like no puzzle of the set.
    fn draft(&mut self, kind: PuzzleKind, budget: &Budget) -> Result<Option<Draft>> {
        let dice = match kind == PuzzleKind::FindAll && self.random.flip() {
            true => self.drawer.compound_dice(&mut self.random),
            false => self.drawer.dice(&mut self.random),
        };
        let Some(dice) = dice else { return Ok(None) };
        let Ok(table) = Table::of_within(dice.dice(), budget)? else { return Ok(None) };
        let draft = kinds::draft(kind, &table, self.order.rules, &mut self.random);
        let is_new = |table: &Table| !self.outlines.contains(&kinds::outlines(table)[0]);
        let draft = draft.filter(|draft| is_new(&draft.source) && is_new(&draft.puzzle.table));
        Ok(draft.filter(|draft| self.tried.insert([draft.puzzle.table.clone(), draft.source.clone()])))
    }

    /// Keeps the like of this puzzle out of the rest of the set, and gives it a code. That depends on the
    /// table as printed, so that two sets from one seed do not share their codes.
    fn admit(&mut self, draft: &Draft) -> String {
        self.outlines.extend([&draft.source, &draft.puzzle.table].into_iter().flat_map(kinds::outlines));
        let mut random = Random::for_text(self.order.seed, &key::table_cell(&draft.puzzle.table));
        loop {
            let code = code::from_number(random.word());
            if self.codes.insert(code.clone()) {
                return code;
            }
        }
    }
}
