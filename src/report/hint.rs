//! One hint, at its three depths.

use super::Message;
use super::document::{Filling, Line, line_of};

/// How much each hint gives away.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
#[non_exhaustive]
pub enum Depth {
    /// A question.
    #[default]
    Question,
    /// The question, and how to answer it.
    How,
    /// Those, and the answer.
    Answer,
}

/// One question that leads towards a solution.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Hint {
    pub(super) total: Option<i64>,
    /// Paragraphs that come before the question, and hold for later ones too.
    pub(super) preface: Vec<Line>,
    pub(super) question: Line,
    pub(super) how: Option<Line>,
    pub(super) answer: Option<Line>,
    /// The dice as the answer leaves them, if it fills any in.
    pub(super) dice: Vec<Filling>,
}

impl Hint {
    /// Neither `question` nor `how` may give the answer away.
    pub(super) fn new(question: impl Into<Line>, how: impl Into<Line>, answer: impl Into<Line>) -> Self {
        let (question, how, answer) = (question.into(), Some(how.into()), Some(answer.into()));
        Self { total: None, preface: Vec::new(), question, how, answer, dice: Vec::new() }
    }

    pub(super) fn about(self, total: i64) -> Self {
        Self { total: Some(total), ..self }
    }

    pub(super) fn showing(self, dice: Vec<Filling>) -> Self {
        Self { dice, ..self }
    }

    pub(super) fn prefaced(self, paragraphs: Vec<Line>) -> Self {
        Self { preface: [paragraphs, self.preface].concat(), ..self }
    }

    /// The hints, with a paragraph before the first.
    pub(super) fn all_prefaced(mut hints: Vec<Self>, paragraph: impl Into<Line>) -> Vec<Self> {
        if let Some(first) = hints.first_mut() {
            first.preface.insert(0, paragraph.into());
        }
        hints
    }

    /// The same with these sentences before its question.
    pub(super) fn after(self, premises: &[Line]) -> Self {
        Self {
            question: premises.iter().rfold(self.question, |line, premise| line_of![premise.clone(), " ", line]),
            ..self
        }
    }

    /// The same with nothing deeper, so that no format can leak it.
    pub(super) fn cut_to(self, depth: Depth) -> Self {
        Self {
            how: self.how.filter(|_| depth >= Depth::How),
            answer: self.answer.filter(|_| depth >= Depth::Answer),
            dice: if depth >= Depth::Answer { self.dice } else { Vec::new() },
            ..self
        }
    }

    /// The total of the table that it asks about, if it asks about just one.
    pub fn total(&self) -> Option<i64> {
        self.total
    }

    /// The hint in words.
    pub fn question(&self) -> Message {
        Message::plain(self.clone().after(&self.preface).question)
    }

    /// How to answer it, from [`Depth::How`].
    pub fn how(&self) -> Option<Message> {
        self.how.clone().map(Message::plain)
    }

    /// Its answer, at [`Depth::Answer`].
    pub fn answer(&self) -> Option<Message> {
        self.answer.clone().map(Message::plain)
    }
}
