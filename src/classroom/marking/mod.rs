//! Marking a class: each person's response against their own question.
//!
//! `header`, `sample`, `columns` and `answer_columns` find what is where. `responses` reads the rows, `people` groups
//! them, and `register` looks at the class as a whole.

mod answer_columns;
mod class;
mod columns;
mod decisions;
mod header;
mod headings;
mod looks;
mod people;
mod questions;
mod quotes;
mod register;
mod responses;
mod result;
mod sample;
mod spelling;
mod times;
mod vocabulary;

pub(crate) use class::{Policy, Tab, mark};
pub(crate) use columns::{Columns, Named};
pub(crate) use decisions::decision;
pub(crate) use headings::Heading;
pub use people::Resubmissions;
pub(crate) use questions::Question;
pub(crate) use quotes::with_stray_quotes_as_text;
pub use result::{Mark, MarkFlag};
pub(crate) use sample::by_place;
