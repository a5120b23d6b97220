//! What was found in an answer, and the verdict that follows from it.

use super::answer::{Doubt, Reading};
use super::compare::{Fact, Mismatch, NearMiss};
use crate::error::Error;
use crate::model::Broken;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Verdict {
    Correct,
    Incomplete,
    BreaksRule,
    Wrong,
    Unreadable,
    Blank,
    NoSheet,
    /// The verdict needs a search that did not finish.
    Unfinished,
}

impl Verdict {
    pub(crate) fn name(self) -> &'static str {
        match self {
            Self::Correct => "correct",
            Self::Incomplete => "incomplete",
            Self::BreaksRule => "breaks-rule",
            Self::Wrong => "wrong",
            Self::Unreadable => "unreadable",
            Self::Blank => "blank",
            Self::NoSheet => "no-sheet",
            Self::Unfinished => "unfinished",
        }
    }
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum Finding {
    Fits,
    /// The dice stand for all of this many slide families.
    FitsAll(u64),
    Repairs(Mismatch),
    RightlyImpossible,
    /// The dice stand for `given` slide families out of `of`, or out of at least that many.
    Partial {
        given: u64,
        of: u64,
        is_exact: bool,
    },
    TooFewDice(usize),
    CellsOnly,
    ImpossibleAsPrinted,
    /// The set at this place in the answer has the right table under a broken rule.
    Breaks(usize, Broken),
    /// The set at this place in the answer has another table.
    OtherTable(usize, Fact, Option<NearMiss>),
    WronglyImpossible,
    /// The dice are right, but make this total in other ways than the answer says.
    CellAgainstDice(Mismatch),
    WrongCells,
    Unreadable(Doubt),
    /// One answer was asked for, and these many sets are not all right or all wrong.
    SeveralAnswers(usize),
    /// A cell that is wrong as read, but may have been meant another way.
    UnclearCell,
    Blank,
    NoCode,
    /// The code fails its check letter.
    MistypedCode,
    /// The code is sound, but not in the key.
    ForeignCode,
    OutOfTime,
    /// The search that the verdict needs was refused.
    Refused(Error),
}

impl Finding {
    pub(crate) fn verdict(&self) -> Verdict {
        match self {
            Self::Fits | Self::FitsAll(_) | Self::Repairs(_) | Self::RightlyImpossible => Verdict::Correct,
            Self::Partial { .. } | Self::TooFewDice(_) | Self::CellsOnly | Self::ImpossibleAsPrinted => {
                Verdict::Incomplete
            }
            Self::Breaks(..) => Verdict::BreaksRule,
            Self::OtherTable(..) | Self::WronglyImpossible | Self::CellAgainstDice(_) | Self::WrongCells => {
                Verdict::Wrong
            }
            Self::Unreadable(_) | Self::SeveralAnswers(_) | Self::UnclearCell => Verdict::Unreadable,
            Self::Blank => Verdict::Blank,
            Self::NoCode | Self::MistypedCode | Self::ForeignCode => Verdict::NoSheet,
            Self::OutOfTime | Self::Refused(_) => Verdict::Unfinished,
        }
    }
}

/// How one answer was read, and what was found in it.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Judgement {
    /// Nothing if there was no puzzle to read it against.
    pub reading: Option<Reading>,
    pub finding: Finding,
}
