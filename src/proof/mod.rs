//! Proofs as data: their form, the finders, and checkers that cannot import the finders.

pub(crate) mod argument;
mod check;
mod choose;
pub(crate) mod factor;
mod find;
pub(crate) mod loaded;

mod misprint;
mod rejection;
#[cfg(test)]
mod tests;

pub(crate) use argument::Size;
pub(crate) use choose::{Argued, Argument, explain, grade};

pub(crate) use misprint::Misprint;
