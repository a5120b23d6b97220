//! Dice from the notation in which people write them.

use std::str::FromStr;

use crate::error::{Error, FacesFault, IntoError, Result, TableFault};
use crate::model::{Die, Solution};
use crate::read;

/// Reads dice in the usual notation, such as `2d6` or `1,2,2,3 + 1,3,3,5`.
impl FromStr for Solution {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        match read::dice(text)? {
            notation if notation.modifier == 0 => Ok(Self::new(notation.dice)),
            _ => Err(TableFault::AddedNumber.error()),
        }
    }
}

/// Reads one die, such as `d6` or `1,2,2,3,3,4`.
impl FromStr for Die {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        let notation = read::dice(text)?;
        match notation.dice.as_slice() {
            [die] if notation.modifier == 0 => Ok(die.clone()),
            [_] => Err(FacesFault::AddedNumber.error()),
            dice => Err(FacesFault::SeveralDice(dice.len()).error()),
        }
    }
}
