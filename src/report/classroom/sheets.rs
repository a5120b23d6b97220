//! The pages of a class set: worksheets, which hold no answer, and solutions.

use itertools::Itertools;

use crate::classroom::generate::{PuzzleKind, Sheet};
use crate::classroom::key;
use crate::model::{Ask, Die, Puzzle, Rules, Solution};
use crate::report::document::{Block, Document, Line, code, line_of, strong};
use crate::report::words::{capitalised, counted, die_name, listed, spelt};
use crate::report::{csv, rules};

/// The most sides for which an addition grid, and the most faces for which boxes, fit on a sheet.
const GRID_SIDES: u32 = 10;
const BOXED_FACES: u32 = 48;
/// Each further line of the table takes the room of two rows of the grid.
const TOTALS_TO_A_LINE: usize = 20;

/// The first line of each puzzle file of a set, by which undice knows the file for its own.
pub(crate) fn puzzle_file_mark(code: &str) -> String {
    format!("# note: undice sheet {code}\n")
}

/// The puzzle as CSV, with every rule written out.
pub(crate) fn puzzle_file(puzzle: &Puzzle) -> String {
    let lines = puzzle.settings().into_iter().map(|(name, value)| format!("# {name}: {value}\n"));
    let rows = puzzle.table.rows().iter().map(|(total, ways)| format!("{total},{ways}\n"));
    lines.chain(["total,ways\n".to_owned()]).chain(rows).collect()
}

/// One page for each sheet. What a page says depends on the puzzle alone, never on its kind.
pub(crate) fn worksheets(sheets: &[Sheet], example: &Solution) -> Document {
    let pages = sheets.iter().map(|sheet| worksheet(sheet, example));
    Document { title: "Mystery dice: worksheets".to_owned(), blocks: pages.collect() }
}

fn worksheet(Sheet { puzzle, code: sheet, name, .. }: &Sheet, example: &Solution) -> Block {
    let name = name.clone().unwrap_or_else(|| "_".repeat(32));
    let mut blocks = vec![
        Block::Heading(1, format!("Mystery dice: sheet {sheet}").into()),
        Block::Paragraph(line_of![strong("Name: "), name]),
    ];
    blocks.extend(question(puzzle));
    let sides = puzzle.rules.fixed_sides().unwrap_or_default();
    if let [first, second] = sides[..]
        && second <= GRID_SIDES
        && first as usize + 2 * (puzzle.table.rows().len() / TOTALS_TO_A_LINE) <= GRID_SIDES as usize
    {
        let use_of_grid = "The grid may help: put one die down the side and the other along the top, and add.";
        blocks.extend([Block::Note(use_of_grid.into()), Block::BlankGrid(first, second)]);
    }
    blocks.push(Block::WorkSpace);
    if !sides.is_empty() && sides.iter().sum::<u32>() <= BOXED_FACES && puzzle.ask != Ask::All {
        blocks.push(Block::BlankDice(
            sides.into_iter().enumerate().map(|(place, sides)| (die_label(place), sides)).collect(),
        ));
    }
    blocks.push(Block::Note(handing_in(puzzle, sheet, example)));
    Block::Page(blocks)
}

/// The puzzle as it is put to a pupil.
pub(crate) fn question(puzzle: &Puzzle) -> Vec<Block> {
    vec![
        Block::Paragraph(setting(puzzle).into()),
        Block::Sideways(puzzle.table.clone()),
        Block::Paragraph(line_of![strong("Rules. "), rules_in_sentences(&puzzle.rules)]),
        Block::Paragraph(line_of![strong("Your task. "), task(puzzle)]),
    ]
}

fn die_label(place: usize) -> String {
    format!("Die {}", die_name(place))
}

fn setting(puzzle: &Puzzle) -> String {
    let dice = capitalised(&rules::dice_in_words(&puzzle.rules.sides));
    let thrown = match puzzle.rules.dice() {
        1 => format!("{dice} is thrown."),
        _ if dice.contains(',') => format!("{dice}, are thrown, and the numbers that they show are added."),
        _ => format!("{dice} are thrown, and the numbers that they show are added."),
    };
    let outcomes = puzzle
        .rules
        .ways()
        .map(|ways| format!(" of the {}", counted(ways, "outcome")))
        .unwrap_or_else(|| " outcomes".to_owned());
    let allowed = puzzle.rules.faces.bounds().map(|(min, max)| puzzle.rules.dice() as i64 * (max - min) + 1);
    let skips_totals = allowed != Some(puzzle.table.rows().len() as i64);
    let others = if skips_totals { " A total that is not shown cannot be made." } else { "" };
    format!("{thrown} The table shows how many{outcomes} give each total.{others}")
}

fn rules_in_sentences(rules: &Rules) -> String {
    let faces = match (rules.faces.min, rules.faces.max) {
        (Some(min), Some(max)) => format!(" from {min} to {max}"),
        (Some(min), None) => format!(", {min} or more"),
        (None, Some(max)) => format!(", {max} or less"),
        (None, None) => ", which may be zero or negative".to_owned(),
    };
    let repeats = if rules.forbids_repeats() { "" } else { " A number may be used more than once." };
    let others = rules::clauses(rules).into_iter().skip(2).map(|clause| format!(" {}.", capitalised(&clause))).join("");
    format!("Each face shows a whole number{faces}.{repeats}{others}")
}

fn task(puzzle: &Puzzle) -> &'static str {
    match puzzle.ask {
        Ask::One if puzzle.table.is_exact() => {
            "Find the numbers on the faces of each die, or show that there are no such dice."
        }
        Ask::One => "The cells marked ? have been hidden. Find the numbers on the faces of each die.",
        Ask::All => {
            "Find every set of dice with this table. Swapping the dice does not make a new set, and nor does adding \
             a number to every face of one die and taking it from every face of another."
        }
        Ask::Repair => {
            "Exactly one of the numbers of ways is a misprint. Find it, correct it, and find the numbers on the \
             faces of each die."
        }
    }
}

fn handing_in(puzzle: &Puzzle, sheet: &str, example: &Solution) -> Line {
    let die = |die: &Die| match die.sides() {
        ..=12 => die.to_string(),
        _ => format!("{},…", die.faces().take(6).join(",")),
    };
    let typed =
        example.dice().iter().take(4).map(die).chain((example.dice().len() > 4).then(|| "…".to_owned())).join(" + ");
    let ending = match puzzle.ask {
        Ask::One if puzzle.table.is_exact() => line_of![" If there are no such dice, type ", code("impossible"), "."],
        Ask::All => line_of![" Put a semicolon or a new line between one set and the next."],
        _ => Line::default(),
    };
    let start = line_of![
        strong("Handing in. "),
        "Give your sheet code, ",
        strong(sheet),
        ", and type your dice in this form: "
    ];
    line_of![start, code(typed), " (these are not your dice).", ending]
}

/// A page for each sheet: the answer, and then the blocks of its worked solution.
pub(crate) fn solutions(sheets: &[Sheet], worked: Vec<Vec<Block>>) -> Document {
    let page = |(sheet, worked): (&Sheet, Vec<Block>)| {
        let whose = sheet.name().map(|name| format!(" ({name})")).unwrap_or_default();
        let size = sheet
            .size
            .map(|size| format!(" Graded on {} and {}.", counted(size.steps, "step"), counted(size.cases, "case")));
        let head = [
            Block::Heading(1, format!("Solution to sheet {}{whose}", sheet.code).into()),
            Block::Paragraph(line_of![strong("Answer: "), format!("{}.", answer(sheet))]),
            Block::Note(format!("Kind: {}. Level: {}.{}", sheet.kind, sheet.level, size.unwrap_or_default()).into()),
        ];
        let body = worked.into_iter().filter(|block| !matches!(block, Block::Heading(1, _)));
        Block::Page(head.into_iter().chain(body).collect())
    };
    Document { title: "Mystery dice: solutions".to_owned(), blocks: sheets.iter().zip(worked).map(page).collect() }
}

fn answer(sheet: &Sheet) -> String {
    let sets = sheet.answers.iter().map(Solution::compact).join("; ");
    let changed = sheet.puzzle.table.rows().iter().filter(|(total, cell)| sheet.source.cell(*total) != cell);
    let cells = listed(
        changed.map(|(total, _)| format!("total {total} has {}", counted(sheet.source.cell(*total), "way"))),
        "and",
    );
    match sheet.kind {
        PuzzleKind::Impossible => "impossible".to_owned(),
        PuzzleKind::Find => format!("the dice are {sets}"),
        PuzzleKind::FindAll => format!("{} solutions: {sets}", spelt(sheet.answers.len())),
        PuzzleKind::Misprint | PuzzleKind::Gaps => format!("the dice are {sets}; {cells}"),
    }
}

pub(crate) fn key_file(sheets: &[Sheet], seed: u64) -> String {
    let row = |sheet: &Sheet| {
        [
            key::VERSION.to_string(),
            sheet.code.clone(),
            csv::inert(sheet.name().unwrap_or_default()),
            sheet.kind.to_string(),
            sheet.level.to_string(),
            key::rules_cell(&sheet.puzzle.settings()),
            key::table_cell(&sheet.puzzle.table),
            answer(sheet),
            format!("seed {seed}"),
        ]
    };
    csv::rows(std::iter::once(key::HEADINGS.map(String::from)).chain(sheets.iter().map(row)))
}
