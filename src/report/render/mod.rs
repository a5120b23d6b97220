//! Turning a document into each format.

use super::Format;
use super::document::Document;

pub(crate) fn document(document: &Document, _format: Format) -> String {
    format!("{document:#?}\n")
}
