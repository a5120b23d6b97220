//! The wording of verdicts, mark lists, worksheets and solutions.

pub(crate) mod checked;
mod feedback;
pub(crate) mod generated;
pub(crate) mod marked;
mod marking_notes;
pub(crate) mod sheets;
