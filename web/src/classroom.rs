//! The jobs that set puzzles and judge answers.

use serde::Deserialize;
use serde_json::{Value, json};
use undice::{ClassList, ClassSet, GenerateOptions, Puzzle, PuzzleSet, Result, Sides};

use crate::fields::{File, Question, Settings, budget};
use crate::shown;

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
pub(crate) struct List {
    file: File,
    name_columns: Vec<String>,
    /// Levels that were chosen on the page, by name. An empty one is left to be dealt.
    levels: Vec<(String, String)>,
}

impl List {
    fn read(&self) -> Result<ClassList> {
        let mut list = ClassList::read(self.file.parts(), &self.name_columns)?;
        let chosen = |name: &&str| self.levels.iter().find(|chosen| chosen.0 == *name).map(|chosen| chosen.1.as_str());
        for (place, level) in list.names().iter().map(chosen).collect::<Vec<_>>().into_iter().enumerate() {
            if let Some(level) = level {
                list.set_level(place, (!level.is_empty()).then(|| level.parse()).transpose()?);
            }
        }
        Ok(list)
    }
}

#[derive(Deserialize)]
pub(crate) struct Order {
    settings: Settings,
    seed: u64,
    count: Option<usize>,
    levels: Vec<String>,
    kinds: Vec<String>,
    title: Option<String>,
    list: Option<List>,
    /// The teacher's own tables, whose rules are then the only ones.
    own: Option<Question>,
}

impl Order {
    fn generate(&self) -> Result<PuzzleSet> {
        let mut options = GenerateOptions::default();
        options.seed = self.seed;
        options.count = self.count;
        options.levels = self.levels.iter().map(|level| level.parse()).collect::<Result<_>>()?;
        options.kinds = self.kinds.iter().map(|kind| kind.parse()).collect::<Result<_>>()?;
        options.title.clone_from(&self.title);
        options.class = self.list.as_ref().map(List::read).transpose()?;
        options.tables.extend(self.own.as_ref().map(Question::source));
        let settings = self.own.as_ref().map_or(&self.settings, |own| &own.settings);
        PuzzleSet::generate(&settings.options()?, &options, &budget(0))
    }
}

/// A new puzzle, as no more than a pupil may know of it.
pub(crate) fn puzzle(order: Order) -> Result<Value> {
    let set = order.generate()?;
    let puzzle = set.sheets()[0].puzzle();
    let rows: Vec<_> = puzzle.table().rows().iter().map(|(total, ways)| (total, ways.to_string())).collect();
    Ok(json!({ "rows": rows, "settings": puzzle.settings() }))
}

/// What a player needs: the question, and the dice to fill in. There are no sides unless every die has its own.
pub(crate) fn board(question: Question) -> Result<Value> {
    let puzzle = question.puzzle()?;
    let fixed = |sides: &Sides| if let Sides::Exactly(sides) = sides { Some(*sides) } else { None };
    let is_pack = puzzle.settings().iter().any(|setting| setting.0 == "draw");
    let sides: Option<Vec<u32>> = puzzle.rules().sides().iter().map(fixed).collect();
    let ((min, max), html) = (puzzle.rules().face_bounds(), puzzle.question_html());
    Ok(json!({
        "html": html,
        "table": shown::table(puzzle.table()),
        "sides": sides.filter(|_| !is_pack),
        "faces": { "min": min, "max": max },
        "ask": puzzle.settings().into_iter().find(|setting| setting.0 == "ask").map(|setting| setting.1),
    }))
}

/// Each puzzle of a source, as a sheet would put it.
pub(crate) fn questions(question: Question) -> Result<Value> {
    let puzzles = question.source().puzzles(&question.settings.options()?)?;
    let shown = |puzzle: &Puzzle| json!({ "html": puzzle.question_html(), "notes": shown::notes(&puzzle.notes()) });
    Ok(puzzles.iter().map(shown).collect())
}

pub(crate) fn class_set(order: Order) -> Result<Value> {
    let set = ClassSet::new(order.generate()?, false, &budget(0))?;
    Ok(json!({ "summary": shown::report(&set.report), "files": set.files }))
}

pub(crate) fn pupils(list: List) -> Result<Value> {
    let list = list.read()?;
    let levels = list.levels()?.into_iter().map(|level| level.map(|level| level.to_string()).unwrap_or_default());
    Ok(list.names().into_iter().zip(levels).map(|(name, level)| json!({ "name": name, "level": level })).collect())
}

#[derive(Deserialize)]
pub(crate) struct Answer {
    question: Question,
    parts: Vec<String>,
}

pub(crate) fn check(Answer { question, parts }: Answer) -> Result<Value> {
    let parts: Vec<&str> = parts.iter().map(String::as_str).collect();
    Ok(shown::report(&undice::check(&question.puzzle()?, &parts, &budget(0))?))
}
