//! A cursor over one line of notation, which skips spaces and points at faults.

use crate::error::{Error, IntoError, Place, Result, shortened};
use crate::model::limits;

/// The hyphen, and what word processors and typesetters make of it.
pub(super) const MINUS_SIGNS: [char; 8] = ['-', '−', '–', '—', '‐', '‑', '‒', '－'];

#[derive(Clone, Copy)]
pub(super) struct Scanner<'a> {
    text: &'a str,
    /// The end of what has been read.
    at: usize,
}

impl<'a> Scanner<'a> {
    pub(super) fn new(text: &'a str) -> Self {
        Self { text, at: 0 }
    }

    fn rest(&self) -> &'a str {
        self.text[self.at..].trim_start()
    }

    fn leave(&mut self, rest: Option<&str>) -> bool {
        rest.inspect(|rest| self.at = self.text.len() - rest.len()).is_some()
    }

    /// Where the next thing starts.
    pub(super) fn mark(&self) -> usize {
        self.text.len() - self.rest().len()
    }

    /// Steps over `word`, in either case, if it is next.
    pub(super) fn eat(&mut self, word: &str) -> bool {
        let split = self.rest().split_at_checked(word.len());
        self.leave(split.filter(|(start, _)| start.eq_ignore_ascii_case(word)).map(|(_, rest)| rest))
    }

    pub(super) fn eat_minus(&mut self) -> bool {
        self.leave(self.rest().strip_prefix(MINUS_SIGNS))
    }

    pub(super) fn eat_minus_before_die(&mut self) -> bool {
        let mut ahead = *self;
        ahead.eat_minus() && ahead.at_die() && self.eat_minus()
    }

    pub(super) fn eat_dots(&mut self) -> bool {
        ["..=", "...", "..", "…"].into_iter().any(|dots| self.eat(dots))
    }

    /// Steps over an opening bracket, and gives the one that closes it.
    pub(super) fn eat_bracket(&mut self) -> Option<&'static str> {
        [("{", "}"), ("[", "]"), ("(", ")")].into_iter().find(|(opener, _)| self.eat(opener)).map(|pair| pair.1)
    }

    pub(super) fn at_bracket(mut self) -> bool {
        self.eat_bracket().is_some()
    }

    pub(super) fn at_letter_d(mut self) -> bool {
        self.eat("d")
    }

    /// Whether `d` or `3d` is next.
    pub(super) fn at_die(mut self) -> bool {
        self.count();
        self.at_letter_d()
    }

    /// Whether a space and then a face is next. Only where `signed` may that be a negative one.
    pub(super) fn at_spaced_face(self, signed: bool) -> bool {
        let rest = self.rest();
        let rest = rest.strip_prefix(MINUS_SIGNS).filter(|_| signed).unwrap_or(rest);
        self.mark() > self.at && rest.starts_with(|next: char| next.is_ascii_digit() || next == '?')
    }

    pub(super) fn touches_minus(self) -> bool {
        self.text[self.at..].starts_with(MINUS_SIGNS)
    }

    /// Digits with no sign. A number too large to hold is given as the largest that is not.
    pub(super) fn count(&mut self) -> Option<u64> {
        let rest = self.rest();
        let (digits, rest) = rest.split_at(rest.bytes().take_while(u8::is_ascii_digit).count());
        (!digits.is_empty() && self.leave(Some(rest))).then(|| digits.parse().unwrap_or(u64::MAX))
    }

    /// A whole number with any sign, if one is next.
    pub(super) fn number(&mut self) -> Result<Option<i64>> {
        let (before, start) = (*self, self.mark());
        let negative = !self.eat("+") && self.eat_minus();
        match self.count() {
            Some(size) if size > limits::NUMBER as u64 => {
                let cause =
                    format!("{} is past the limit of ±1,000,000,000", shortened(&self.text[start..self.at], 30));
                Err(self.since(start, Error::new(cause, "use smaller numbers")))
            }
            Some(size) => Ok(Some(if negative { -(size as i64) } else { size as i64 })),
            None => {
                *self = before;
                Ok(None)
            }
        }
    }

    /// Refuses anything left over.
    pub(super) fn finish(&self, wanted: &str, fix: &str) -> Result<()> {
        if self.rest().is_empty() { Ok(()) } else { Err(self.expected(&format!("{wanted} or the end"), fix)) }
    }

    pub(super) fn expected(&self, wanted: &str, fix: &str) -> Error {
        let found = match self.rest() {
            "" => "nothing".to_owned(),
            rest => format!("`{}`", shortened(rest, 20)),
        };
        self.here(Error::new(format!("expected {wanted}, but found {found}"), fix))
    }

    /// Points the error at the next character.
    pub(super) fn here(&self, error: Error) -> Error {
        self.point(self.mark(), self.mark() + self.rest().chars().next().map_or(0, char::len_utf8), error)
    }

    /// Points the error at what has been read since a mark.
    pub(super) fn since(&self, start: usize, error: Error) -> Error {
        self.point(start, self.at.max(start), error)
    }

    fn point(&self, start: usize, end: usize, error: Error) -> Error {
        error.at(Place { excerpt: Some((self.text.to_owned(), start..end)), ..Place::default() })
    }
}
