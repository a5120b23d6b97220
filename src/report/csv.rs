//! Writing CSV that is safe to open in a spreadsheet.

use std::io::{self, Write};

use super::words::printable;
use crate::classroom::apostrophe;

/// Users' text, as a cell that neither a spreadsheet nor a terminal will act on.
pub(crate) fn inert(text: &str) -> String {
    apostrophe::added(&printable(text))
}

/// Writes rows as CSV, quoted where needed.
pub(crate) fn write<Row: IntoIterator<Item: AsRef<[u8]>>>(
    out: &mut dyn Write,
    rows: impl IntoIterator<Item = Row>,
) -> io::Result<()> {
    let mut writer = csv::WriterBuilder::new().flexible(true).buffer_capacity(1 << 16).from_writer(out);
    // A reader that has stopped reading is told from other faults by the kind of error.
    let as_io = |error: csv::Error| match error.into_kind() {
        csv::ErrorKind::Io(error) => error,
        other => io::Error::other(format!("{other:?}")),
    };
    rows.into_iter().try_for_each(|row| writer.write_record(row)).map_err(as_io)?;
    writer.flush()
}

pub(crate) fn rows<Row: IntoIterator<Item: AsRef<[u8]>>>(rows: impl IntoIterator<Item = Row>) -> String {
    let mut bytes = Vec::new();
    // Writing to memory cannot fail.
    let _ = write(&mut bytes, rows);
    String::from_utf8_lossy(&bytes).into_owned()
}
