//! Bytes and options in; resolved rules, outcomes, notes and hints out. Defaults live here.

mod classroom;
mod contradictions;
pub(crate) mod defaults;
mod embed;
mod explain;
mod faces;
mod hints;
mod loaded;
mod nearest;
mod solve;
mod source;
mod table;

pub use classroom::*;
pub use embed::*;
pub use explain::*;
pub use faces::*;
pub use loaded::*;
pub use nearest::*;
pub use solve::*;
pub use source::*;
pub use table::*;
