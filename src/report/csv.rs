//! Writing CSV that is safe to open in a spreadsheet.

/// Users' text, with an apostrophe before anything that a spreadsheet would run as a formula.
pub(crate) fn inert(text: &str) -> String {
    let runs = text.starts_with(['\t', '\r']) || text.trim_start().starts_with(['=', '+', '-', '@']);
    if runs { format!("'{text}") } else { text.to_owned() }
}

/// Rows as CSV, quoted where needed.
pub(crate) fn rows<Row: IntoIterator<Item: AsRef<[u8]>>>(rows: impl IntoIterator<Item = Row>) -> String {
    let mut writer = csv::WriterBuilder::new().flexible(true).from_writer(Vec::new());
    // Writing to memory cannot fail.
    let _ = rows.into_iter().try_for_each(|row| writer.write_record(row));
    String::from_utf8_lossy(&writer.into_inner().unwrap_or_default()).into_owned()
}
