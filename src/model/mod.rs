//! Dice, tables, rules and outcomes, with the checks that depend on no solving method.

mod die;
pub(crate) mod limits;
mod obstacle;
mod outcome;
mod puzzle;
mod rules;
mod solution;
mod spectrum;
mod table;
mod totals;
mod verify;

pub use die::Die;
pub(crate) use obstacle::Obstacle;
pub(crate) use outcome::{Extent, Family};
pub use outcome::{Method, Outcome, Status};
pub use puzzle::Puzzle;
pub(crate) use puzzle::{Defaulted, Scale};
pub use rules::{Ask, Rule, RuleKind, Rules, RulesBuilder, Sides};
pub(crate) use rules::{Broken, FaceRange, Known, RuleOptions, Value, each_fits_its_own_die};
pub(crate) use solution::Shapes;
pub use solution::Solution;
pub use table::Table;
pub(crate) use table::{Cell, check_span};
pub(crate) use totals::ways_of;
pub(crate) use verify::Verifier;
