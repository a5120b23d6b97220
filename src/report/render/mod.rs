//! Turning a document into each format.

mod drawings;
mod figures;
mod formula;
mod html;
mod latex;
mod markdown;
mod mathml;
mod plain;
#[cfg(test)]
mod tests;
mod tex;
mod text;

use super::Format;
use super::document::Document;

pub(crate) use figures::{SHOWN_TOTALS, faces as die_faces};
pub(crate) use plain::line as plain_line;

/// The styles of [`html_fragment`]. They touch nothing outside the class `undice`.
pub(crate) const STYLESHEET: &str = include_str!("style.css");

/// JSON and CSV are not made from documents, so they give text.
pub(crate) fn document(document: &Document, format: Format) -> String {
    match format {
        Format::Markdown => markdown::document(document),
        Format::Latex => latex::document(document),
        Format::Html => html::page(&document.title, &html_fragment(document)),
        Format::Text | Format::Json | Format::Csv => text::document(document),
    }
}

/// One `<div class="undice">`, for a page that includes [`STYLESHEET`].
pub(crate) fn html_fragment(document: &Document) -> String {
    html::fragment(&document.blocks).into_string()
}
