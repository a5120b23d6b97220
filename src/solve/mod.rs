//! The two solving methods, the choice between them, and the searches built on them.

mod cases;
mod clash;
mod collect;
mod factor;
mod gate;
mod halt;
pub(crate) mod lettering;
pub(crate) mod loaded;
pub(crate) mod nearest;
mod obstacle;
mod optimum;
mod plan;
mod reach;
mod search;
mod sizes;
mod slides;
mod task;
#[cfg(test)]
pub(crate) mod tests;
mod threads;

pub(crate) use collect::{Listing, SearchOptions};
pub(crate) use halt::{Halt, Halting};
pub(crate) use obstacle::obstacle;
pub(crate) use optimum::solve;
pub(crate) use slides::Slides;
