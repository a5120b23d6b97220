//! Dice, tables, rules and outcomes, with the checks that depend on no solving method.

mod die;
pub(crate) mod limits;
pub(crate) mod loaded;
mod number;
mod obstacle;
mod outcome;
mod provenance;
mod puzzle;
mod rules;
mod solution;
mod spectrum;
mod table;
mod totals;
mod verify;

pub use die::Die;
pub use number::{Fraction, Natural};
pub(crate) use obstacle::Obstacle;
pub(crate) use outcome::{Extent, Family};
pub use outcome::{Method, Outcome, Status};
pub(crate) use provenance::{Assumption, OtherReading, Provenance};
pub use puzzle::Puzzle;
pub(crate) use puzzle::{Defaulted, Scale};
pub use rules::{Ask, Rule, RuleKind, Rules, RulesBuilder, Sides};
pub(crate) use rules::{Broken, FaceRange, Known, RuleOptions, Value, each_fits_its_own_die};
pub(crate) use solution::Shapes;
pub use solution::Solution;
pub(crate) use table::check_span;
pub use table::{Cell, Table};
pub(crate) use totals::ways_of;
pub(crate) use verify::{Fit, Verifier};
