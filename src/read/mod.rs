//! Bytes to tables, and text to dice and rules, with errors that point at the fault.
//!
//! A file goes through these stages, each of which refuses what it could read in two ways:
//!
//! | Stage | Modules |
//! |---|---|
//! | Bytes to cells | `grid`, `rule_lines`, `figure` |
//! | Where the tables lie | `layout`, `regions`, `block`, `list`, `margins` |
//! | Which figures are totals and which are ways | `totals_field`, `ways_field`, `heading`, `listing`, `totals`, `strays` |
//! | What the ways mean | `cells`, `marks`, `column`, `meaning`, `sums`, `cumulative`, `proportions` |
//! | Whole ways, once the sides are known | `written`, `scaling`, `denominator` |

mod block;
mod cells;
mod column;
mod cumulative;
mod denominator;
mod figure;
mod file;
pub(crate) mod grid;
mod heading;
mod layout;
mod list;
mod listing;
mod margins;
mod marks;
mod meaning;
mod notation;
mod options;
mod proportions;
mod regions;
mod rule_lines;
mod rules;
mod scaling;
mod scanner;
mod strays;
mod sums;
#[cfg(test)]
mod tests;
mod totals;
mod totals_field;
mod ways_field;
mod written;

pub(crate) use file::tables;
pub(crate) use notation::dice;
pub(crate) use options::ReadOptions;
pub(crate) use rules::range;
pub(crate) use written::Written;
