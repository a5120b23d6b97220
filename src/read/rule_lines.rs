//! The lines above a table that carry its rules, such as `# sides: 6`, even after a spreadsheet has
//! quoted them, padded them or split them over cells.

use itertools::Itertools;

use super::ReadOptions;
use super::grid::{Sheet, is_invisible};
use crate::error::{Error, IntoError, Place, Result, shortened};
use crate::model::{Rule, RuleOptions};

const MOST_LINES: usize = 1_000;

#[derive(Debug)]
pub(super) struct RuleLine {
    name: String,
    value: String,
    pub line: usize,
}

/// The rule lines of one sheet.
#[derive(Debug)]
pub(super) struct RuleLines {
    source: String,
    pub lines: Vec<RuleLine>,
    /// Remarks on lines that are almost rules.
    pub notes: Vec<String>,
}

impl RuleLines {
    fn new(source: &str) -> Self {
        Self { source: source.to_owned(), lines: Vec::new(), notes: Vec::new() }
    }

    /// The rule lines of a text, and the text with those lines and its comments left blank.
    pub(super) fn from_text(text: &str, source: &str) -> Result<(Self, String)> {
        let (mut found, mut rest) = (Self::new(source), String::with_capacity(text.len()));
        for (number, line) in (1..).zip(text.lines()) {
            if !found.take(line, number)? {
                rest.push_str(line);
            }
            rest.push('\n');
        }
        Ok((found, rest))
    }

    /// The rule lines of a sheet, and the sheet without them and its comments.
    pub(super) fn from_sheet(sheet: &Sheet) -> Result<(Self, Sheet)> {
        let (mut found, mut taken) = (Self::new(&sheet.name), Vec::new());
        for row in sheet.rows().filter(|row| row.is_labelled()) {
            if found.take(&row.cells().join(","), row.line())? {
                taken.push(row.line());
            }
        }
        Ok((found, sheet.without(|row| taken.binary_search(&row.line()).is_ok())))
    }

    /// Whether the line is a rule, which is then kept, or a comment.
    fn take(&mut self, text: &str, line: usize) -> Result<bool> {
        let text = text.trim_matches(is_padding);
        if text.starts_with(|first: char| first.is_ascii_digit()) {
            return Ok(false);
        }
        let body = text.trim_start_matches('#').trim_start_matches(is_invisible);
        let is_marked = body.len() < text.len();
        let Some((word, value)) = body.split_once([':', '=', '：']) else {
            return if is_marked { self.refuse_missing_colon(body, line).map(|()| false) } else { Ok(false) };
        };
        let (name, value) = (canonical(word), value.replace('"', "").replace('\t', ","));
        let is_word = word.starts_with(char::is_alphabetic)
            && word.trim_end().chars().all(|letter| letter.is_alphanumeric() || matches!(letter, '-' | '_'));
        let value = match value.trim_matches(is_padding) {
            "" if name == "decimal" => "comma",
            value => value,
        };
        if !is_marked {
            if self.notes.is_empty() && is_setting(&name, value) {
                self.notes.push(format!("Line {line} has no # before it, so it was not taken as a rule."));
            }
            return Ok(false);
        }
        if !is_word && !is_name(&name) {
            return Ok(false);
        }
        if name != "note" {
            self.keep(RuleLine { name, value: value.to_owned(), line })?;
        }
        Ok(true)
    }

    fn keep(&mut self, rule: RuleLine) -> Result<()> {
        let earlier = self.lines.iter().rfind(|other| other.name == rule.name && other.value != rule.value);
        let error = if !is_name(&rule.name) {
            let names = Rule::ALL
                .iter()
                .map(|rule| rule.name())
                .chain(ReadOptions::NAMES)
                .filter(|name| is_name(name))
                .join(", ");
            let fix = format!("start a comment with `# note:`, or use one of {names}");
            Error::new(format!("there is no rule named `{}`", shortened(&rule.name, 30)), fix)
        } else if self.lines.len() == MOST_LINES {
            Error::new("there are more rule lines than the limit of 1,000", "keep fewer")
        } else if let Some(earlier) = earlier.filter(|_| ReadOptions::NAMES.contains(&&*rule.name)) {
            given_twice(earlier)
        } else {
            self.lines.push(rule);
            return Ok(());
        };
        Err(self.at(&rule, error))
    }

    /// `# sides 6` would otherwise pass for a title, and its rule be lost.
    fn refuse_missing_colon(&self, body: &str, line: usize) -> Result<()> {
        let (word, value) = body.split_once(' ').unwrap_or((body, "yes"));
        let rule = RuleLine { name: canonical(word), value: value.trim().to_owned(), line };
        if !is_setting(&rule.name, &rule.value) {
            return Ok(());
        }
        let fix = format!("write `# {}: {}`", rule.name, shortened(&rule.value, 40));
        let place = Place { source: Some(self.source.as_str().into()), line: Some(line), ..Place::default() };
        Err(Error::new(format!("the rule `{}` has no colon", rule.name), fix).at(place))
    }

    /// Points an error at a rule line.
    pub(super) fn at(&self, rule: &RuleLine, error: Error) -> Error {
        let text = format!("# {}: {}", rule.name, rule.value);
        let fault =
            if is_name(&rule.name) { text.len() - rule.value.len()..text.len() } else { 2..2 + rule.name.len() };
        let (source, line) = (Some(self.source.as_str().into()), Some(rule.line));
        error.at(Place { source, line, column: None, excerpt: Some((text, fault)) })
    }

    /// The options for reading, which hold for the whole sheet.
    pub(super) fn reading(&self) -> Result<ReadOptions> {
        let mut options = ReadOptions::default();
        for rule in self.lines.iter().filter(|rule| ReadOptions::NAMES.contains(&&*rule.name)) {
            options.set(&rule.name, &rule.value).map_err(|error| self.at(rule, error))?;
        }
        Ok(options)
    }

    /// The rules on some of the lines, if there are any.
    pub(super) fn rules_on(&self, lines: std::ops::Range<usize>) -> Result<Option<RuleOptions>> {
        let given = self.lines.iter().filter(|rule| lines.contains(&rule.line));
        let given = given.filter(|rule| Rule::named(&rule.name).is_some()).collect_vec();
        let mut rules = RuleOptions::default();
        for (index, rule) in given.iter().enumerate() {
            let is_repeatable = Rule::named(&rule.name).is_some_and(|rule| rule.kind().is_repeatable());
            let earlier = given[..index].iter().find(|other| other.name == rule.name && other.value != rule.value);
            if let Some(earlier) = earlier.filter(|_| !is_repeatable) {
                return Err(self.at(rule, given_twice(earlier)));
            }
            rules.set(&rule.name, &rule.value).map_err(|error| self.at(rule, error))?;
        }
        Ok((!given.is_empty()).then_some(rules))
    }
}

fn given_twice(earlier: &RuleLine) -> Error {
    Error::new(format!("`{}` is already given on line {}", earlier.name, earlier.line), "keep one of the two lines")
}

fn is_padding(letter: char) -> bool {
    is_invisible(letter) || matches!(letter, ',' | ';' | '"' | '\'' | '|')
}

fn canonical(word: &str) -> String {
    let name = shortened(word.trim_matches(is_invisible).trim_start_matches('-'), 40).to_lowercase();
    name.replace([' ', '_'], "-").replace("non-standard", "nonstandard")
}

/// `pick` is about the whole file, so it is only a flag.
fn is_name(name: &str) -> bool {
    Rule::named(name).is_some() || ReadOptions::NAMES.contains(&name) && name != "pick"
}

/// Whether the name and value look like a rule, going by the way that the value starts.
fn is_setting(name: &str, value: &str) -> bool {
    let is_value = value.starts_with(|first: char| first.is_ascii_digit() || "-.?".contains(first))
        || ["yes", "no", "any", "one", "all", "repair", "zero", "unknown"].contains(&&*value.to_lowercase());
    is_value && (Rule::named(name).is_some() || matches!(name, "missing" | "relative"))
}
