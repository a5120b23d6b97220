//! The two solving methods, the choice between them, and the searches built on them.

mod cases;
pub(crate) mod loaded;
pub(crate) mod nearest;
mod task;
