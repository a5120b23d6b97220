//! Proofs as data: their form, the finders, and checkers that cannot import the finders.

pub(crate) mod argument;
mod check;
mod choose;
pub(crate) mod factor;
mod find;
mod misprint;
#[cfg(test)]
mod tests;

pub(crate) use argument::Size;
pub(crate) use choose::{Argument, Explanation, explain, grade};
pub(crate) use misprint::Misprint;
