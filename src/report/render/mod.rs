//! Turning a document into each format.

mod figures;
mod formula;
mod plain;
mod text;

use super::Format;
use super::document::Document;

pub(crate) use figures::faces as die_faces;
pub(crate) use plain::line as plain_line;

pub(crate) fn document(document: &Document, _format: Format) -> String {
    text::document(document)
}
