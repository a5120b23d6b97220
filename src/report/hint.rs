//! One hint, at its three depths.

use super::Message;
use super::document::Line;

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
    pub(super) question: Line,
    pub(super) how: Option<Line>,
    pub(super) answer: Option<Line>,
}

impl Hint {
    /// Neither `question` nor `how` may give the answer away.
    pub(super) fn new(question: impl Into<Line>, how: impl Into<Line>, answer: impl Into<Line>) -> Self {
        Self { how: Some(how.into()), answer: Some(answer.into()), ..Self::asking(question) }
    }

    pub(super) fn asking(question: impl Into<Line>) -> Self {
        Self { total: None, question: question.into(), how: None, answer: None }
    }

    pub(super) fn about(self, total: i64) -> Self {
        Self { total: Some(total), ..self }
    }

    /// The same with nothing deeper, so that no format can leak it.
    pub(super) fn cut_to(self, depth: Depth) -> Self {
        Self {
            how: self.how.filter(|_| depth >= Depth::How),
            answer: self.answer.filter(|_| depth >= Depth::Answer),
            ..self
        }
    }

    /// The total of the table that it asks about, if it asks about just one.
    pub fn total(&self) -> Option<i64> {
        self.total
    }

    /// The hint in words.
    pub fn question(&self) -> Message {
        Message::plain(self.question.clone())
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
