//! All wording: each result as one document, which small renderers turn into each format.

pub(crate) mod classroom;
pub(crate) mod csv;
pub(crate) mod document;
pub(crate) mod faces;
pub(crate) mod factor_proof;
pub(crate) mod json;
pub(crate) mod loaded;
pub(crate) mod nearest;
pub(crate) mod obstacle;
mod output;
pub(crate) mod proof;
pub(crate) mod render;
pub(crate) mod rules;
pub(crate) mod solved;
pub(crate) mod table;
pub(crate) mod words;

pub(crate) use output::Present;
pub use output::{Ending, Format, Report};
