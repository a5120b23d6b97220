//! The `check`, `mark` and `generate` requests.

mod check;
mod generate;
mod mark;

pub use check::check;
pub use generate::{ClassSet, GenerateOptions, class_list, generate_puzzle, generate_set};
pub use mark::{MarkOptions, mark, mark_with_key};

pub use crate::classroom::generate::{Level, PuzzleKind};
pub use crate::classroom::marking::Resubmissions;
