//! The library's results as the page takes them. Words are HTML, in which the page finds each option by its mark.

use serde_json::{Value, json};
use undice::{Ending, Error, Message, Report, Rule, RuleKind, Table, Tone};

pub(crate) fn report(report: &Report) -> Value {
    let ending = match report.ending() {
        Ending::Done => "done",
        Ending::Negative => "negative",
        _ => "unfinished",
    };
    json!({ "html": report.to_html(), "notes": notes(&report.messages()), "ending": ending })
}

pub(crate) fn notes(notes: &[Message]) -> Value {
    notes.iter().map(note).collect()
}

fn note(note: &Message) -> Value {
    let label = match note.tone() {
        Some(Tone::Hint) => "Hint: ",
        Some(Tone::Warning) => "Warning: ",
        _ => "",
    };
    json!({ "label": label, "html": note.to_html() })
}

pub(crate) fn fault(error: &Error) -> Value {
    let place = error.place();
    json!({
        "place": { "source": place.source(), "option": place.option(), "line": place.line(), "column": place.column() },
        "cause": { "html": error.message().to_html() },
        "fix": { "html": error.fix().to_html() },
    })
}

/// Ways are a number where JavaScript can hold them, and otherwise as they are typed.
pub(crate) fn table(table: &Table) -> Value {
    let row = |(total, cell): &(i64, undice::Cell)| {
        let ways = cell.ways().and_then(|ways| u32::try_from(ways.to_u128()?).ok());
        json!({ "total": total, "ways": ways.map_or_else(|| json!(cell.to_string()), Value::from) })
    };
    table.rows().iter().map(row).collect()
}

/// What `bundle.js` needs in order to make a control for each rule.
pub(crate) fn rules() -> Value {
    let control = |rule: &Rule| {
        let shape = match rule.kind() {
            RuleKind::Switch => "switch",
            RuleKind::Known | RuleKind::Sets | RuleKind::Clues => "lines",
            _ if !rule.choices().is_empty() => "choice",
            _ => "text",
        };
        json!({
            "name": rule.name(),
            "label": rule.label(),
            "example": rule.example(),
            "shape": shape,
            "choices": rule.choices(),
        })
    };
    Rule::ALL.iter().map(control).collect()
}
