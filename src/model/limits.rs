//! The largest input that undice takes. Every limit is inclusive.

/// Bytes in a file.
pub(crate) const FILE_BYTES: usize = 16 << 20;
/// The size of a total, or of a face that is typed.
pub(crate) const NUMBER: i64 = 1_000_000_000;
/// Totals from the lowest in a table to the highest.
pub(crate) const SPAN: usize = 100_000;
/// Dice in a set.
pub(crate) const DICE: usize = 100;
/// Sides on a die.
pub(crate) const SIDES: u32 = 100_000;
/// Characters in a clue.
pub(crate) const CLUE_LENGTH: usize = 2_000;
/// Clues in a puzzle.
pub(crate) const CLUES: usize = 100;
/// Ways in all, for anything but the sums of dice.
pub(crate) const WAYS: u64 = 1_000_000_000_000_000_000;
/// Real or simulated throws.
pub(crate) const THROWS: u64 = 1_000_000_000;
/// Sizes of die that rolls are made from.
pub(crate) const SIZES: usize = 1_000;
/// Sets of dice that are tried against real throws.
pub(crate) const SETS: u64 = 100_000_000;
/// The memory for one list of solutions, packed.
pub(crate) const LIST_BYTES: usize = 256 << 20;
