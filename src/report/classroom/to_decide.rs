//! What the summary leaves to the teacher: answers that have no verdict, and sheets that may have been copied.

use itertools::Itertools;

use super::feedback;
use super::mark_labels::{first_few, typed};
use crate::classroom::finding::Finding;
use crate::classroom::marking::{Mark, MarkFlag};
use crate::error::shortened;
use crate::order::Ordered;
use crate::report::document::{Block, Line, code, line_of, strong};
use crate::report::setting::mention;
use crate::report::words::{capitalised, quoted};
use crate::request::Marks;

impl Marks {
    /// Whose one of these marks is, what they wrote, and why it is in doubt, if the teacher should look at it.
    pub fn to_decide(&self, mark: &Mark) -> Option<String> {
        (is_undecided(mark) || is_flagged(mark)).then(|| to_mark(self, mark))
    }
}

fn is_undecided(mark: &Mark) -> bool {
    mark.score().is_none() && !mark.is_absent()
}

fn is_flagged(mark: &Mark) -> bool {
    mark.has(MarkFlag::SharedSheet) || mark.has(MarkFlag::OtherSheet)
}

pub(super) fn blocks(marks: &Marks) -> Vec<Block> {
    let is_asked_here = marks.options.decisions.is_none();
    let undecided = marks.marks().iter().filter(|mark| is_asked_here && is_undecided(mark));
    let sections = [
        ("To mark yourself:", undecided.map(|mark| to_mark(marks, mark).into()).collect_vec()),
        ("Check for copying, since these are scored like any other:", sheets_in_doubt(marks).map(sentence).collect()),
    ];
    let section = |(title, items)| [Block::Paragraph(strong(title)), Block::List { numbered: false, items }];
    let mut blocks = sections.into_iter().filter(|section| !section.1.is_empty()).flat_map(section).collect_vec();
    if is_asked_here && !blocks.is_empty() {
        blocks.push(Block::Paragraph(how_to_decide(marks)));
    }
    blocks
}

fn sentence(text: String) -> Line {
    capitalised(&text).into()
}

/// Nearly all of what was typed, since a change of mind comes at the end.
fn to_mark(marks: &Marks, mark: &Mark) -> String {
    let written = match typed(mark) {
        typed if typed.is_empty() => "no answer".to_owned(),
        typed => format!("\"{}\"", shortened(&typed, 400)),
    };
    let sheet = shortened(marks.shown_code(mark), 20);
    let why = match &mark.judgement.finding {
        Finding::NoCode => Some("There is no sheet code".to_owned()),
        Finding::MistypedCode => Some(format!("The sheet code \"{sheet}\" is mistyped")),
        Finding::ForeignCode => Some(format!("The sheet code {sheet} is from another set")),
        Finding::OutOfTime => Some("The time ran out".to_owned()),
        Finding::Refused(error) => Some(capitalised(error.cause())),
        _ if mark.score().is_some() => {
            Some(format!("It is {}, but may have been copied", mark.judgement.verdict().name()))
        }
        _ => feedback::likely(&mark.judgement, marks.puzzle(mark)).map(|likely| format!("Likeliest verdict: {likely}")),
    };
    let meant = mark.likely_question.and_then(|place| marks.questions[place].code.as_ref());
    let why =
        why.map(|why| format!(" {why}{}.", meant.map(|code| format!("; it is probably {code}")).unwrap_or_default()));
    let on_sheet = marks.sheet(mark).map(|code| format!(", sheet {code}")).unwrap_or_default();
    let (place, name) = (capitalised(&marks.place(mark)), shortened(marks.known_name(mark).unwrap_or("no name"), 60));
    format!("{place}, {name}{on_sheet}: {written}.{}", why.unwrap_or_default())
}

fn how_to_decide(marks: &Marks) -> Line {
    let verdicts = line_of![code("correct"), " or ", code("wrong")];
    match &marks.options.override_column {
        Some(column) => {
            line_of!["To decide, type ", verdicts, format!(" in the column {}, and mark again.", quoted(column))]
        }
        None => line_of![
            "To decide, add a column to the responses, and type ",
            verdicts,
            " in it on those rows. Then mark again, and give its heading to ",
            mention("override-column"),
            "."
        ],
    }
}

/// A sentence for each sheet that several people answered, or that was answered in another name.
pub(super) fn sheets_in_doubt(marks: &Marks) -> impl Iterator<Item = String> {
    let flagged = marks.marks().iter().filter(|mark| is_flagged(mark));
    let flagged = flagged.ordered_by_key(|mark| mark.question).collect_vec();
    let told = |on_sheet: &[&Mark]| {
        let (first, people) = (on_sheet[0], first_few(on_sheet.iter().map(|mark| marks.who(mark))));
        let owner = marks.owner(first).map(|owner| format!(", which the key gives to {},", shortened(owner, 60)));
        format!("sheet {}{} was answered by {people}.", marks.shown_code(first), owner.unwrap_or_default())
    };
    // Once the teacher has given a verdict on a sheet, there is nothing left to check.
    let is_settled = |on_sheet: &[&Mark]| {
        let is_in_doubt = |mark: &Mark| mark.has(MarkFlag::OtherSheet) || marks.owner(mark).is_none();
        on_sheet.iter().any(|mark| is_in_doubt(mark))
            && on_sheet.iter().all(|mark| !is_in_doubt(mark) || mark.has(MarkFlag::Overridden))
    };
    flagged.chunk_by(|a, b| a.question == b.question).filter(|it| !is_settled(it)).map(told).collect_vec().into_iter()
}
