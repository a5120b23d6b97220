//! The two solving methods, the choice between them, and the searches built on them.

mod cases;
mod collect;
mod factor;
pub(crate) mod loaded;
pub(crate) mod nearest;
mod obstacle;
mod plan;
mod search;
mod sizes;
mod slides;
mod task;

pub(crate) use collect::Listing;
pub(crate) use obstacle::obstacle;
pub(crate) use search::{Search, solve};
pub(crate) use slides::Slides;
