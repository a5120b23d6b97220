//! The `explain` request.

use crate::model::Method;

/// How [`explain`] argues, and how much it gives away.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct ExplainOptions {
    /// The kind of argument. With `None`, the shorter of the two.
    pub method: Option<Method>,
    /// Give only this many hints, as questions, and nothing of the answer.
    pub hints: Option<usize>,
}
