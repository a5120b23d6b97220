//! A proof by cases, as data. The finder writes it, the checker replays it, and the report words it.
//!
//! The unknowns are *counts*: how many faces of one die show one number. Dice are numbered from 0.

use serde::Serialize;

use crate::model::Die;

/// A proof by cases of what the solutions of a table are.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
pub(crate) struct Proof {
    /// One for each way to choose the sides, so just one unless the rules leave them open.
    pub parts: Vec<SidesArgument>,
}

/// The argument for one choice of sides.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
pub(crate) struct SidesArgument {
    pub opening: Opening,
    pub argument: Branch,
}

/// The names of the dice, and the numbers that each may show.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
pub(crate) struct Opening {
    pub dice: Vec<NamedDie>,
    /// How many times each die is thrown: 1, but for identical dice, which are named once.
    pub copies: usize,
    /// Whether each die has been slid so that its lowest face is its `from`.
    pub slid: bool,
    /// Whether numbers are struck out that would make a missing total with the others' `from`.
    pub gaps: bool,
}

impl Opening {
    /// The named dice, each as often as it is thrown.
    pub(crate) fn thrown(&self, dice: &[Die]) -> Vec<Die> {
        (0..self.copies).flat_map(|_| dice.iter().cloned()).collect()
    }
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
pub(crate) struct NamedDie {
    pub sides: u32,
    pub from: i64,
    pub to: i64,
    /// Which of the rules' known dice this is.
    pub known: Option<usize>,
}

/// Steps with one outcome each, and then an end.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
pub(crate) struct Branch {
    pub steps: Vec<Step>,
    pub end: End,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "lowercase")]
pub(crate) enum End {
    /// The last step has no outcome.
    Impossible,
    /// The last step has several outcomes, and each has its branch.
    Cases(Vec<Branch>),
    /// Every count is known, and these dice have the table.
    Dice(Vec<Die>),
}

/// One rule applied to one source. Whatever the dice are, one of the outcomes holds.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
pub(crate) struct Step {
    #[serde(flatten)]
    pub rule: Deduction,
    pub source: StepSource,
    /// What the source says, with the known counts put in. Rules about the ends need none.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub equation: Option<Equation>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub second: Option<SecondTotal>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub subtraction: Option<Subtraction>,
    /// The lower bounds on counts that the rule relies on.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub at_least: Vec<(Count, u32)>,
    /// The dice whose faces left, or ban on repeats, the rule relies on, with their faces left.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub limits: Vec<(usize, i64)>,
    /// Whether the faces that those dice are sure to have count against their faces left.
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    pub sure_faces: bool,
    /// Whether outcomes are left out that only swap the names of dice that are alike so far.
    pub symmetry: bool,
    pub outcomes: Vec<Consequence>,
}

/// The named rules. Each is an idea that a reader can check in their head.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(tag = "rule", rename_all = "kebab-case")]
pub(crate) enum Deduction {
    /// Nothing is unknown, and the two sides differ.
    Compare,
    /// The left side is at least `least`, which is too much.
    TooMany { least: i64 },
    /// The left side is at most `most`, which is too little.
    TooFew { most: i64 },
    /// There is one unknown, so solve for it.
    OneUnknown,
    /// Terms that would be too big unless they were 0 are 0. If one term remains, it is the rest.
    TooBig,
    /// All terms, or all but the `odd_one`, are multiples of `modulus`.
    Divisibility { modulus: i64, odd_one: Option<Count> },
    /// A single product has a known value, so try its factors.
    Factors,
    /// The counts meet the total only at their least, or only at their most.
    Bounds,
    /// List the values that the equation allows, as cases.
    List,
    /// The lowest faces add up to the lowest total, and the highest to the highest.
    Ends { end: Extreme },
    /// Where the table ends in a gap, the end faces add up to the outermost total that must occur, or to one past it.
    Outermost { end: Extreme },
    /// A face further out than the outcome says would make a total past the table's end.
    Beyond { end: Extreme },
    /// All the totals add up to `sum`, which must be a multiple of `modulus` and is not.
    WholeMean { sum: i64, modulus: i64 },
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize)]
#[serde(rename_all = "lowercase")]
pub(crate) enum Extreme {
    Lowest,
    Highest,
}

impl Extreme {
    /// Whether `face` lies strictly further out than `edge`.
    pub(crate) fn is_past(self, face: i64, edge: i64) -> bool {
        match self {
            Self::Lowest => face < edge,
            Self::Highest => face > edge,
        }
    }
}

/// Where an equation comes from.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize)]
#[serde(rename_all = "lowercase")]
pub(crate) enum StepSource {
    /// The ways of this total.
    Total(i64),
    /// The counts of this die add up to its sides.
    Sides(usize),
    /// The mean total is the sum of the dice's means.
    Mean,
}

/// How many faces of a die show a number.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize)]
pub(crate) struct Count {
    pub die: usize,
    pub face: i64,
}

/// `min ≤ terms + known ≤ max`.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
pub(crate) struct Equation {
    pub terms: Vec<CountTerm>,
    /// The products in which nothing is unknown, but for those that are 0.
    pub known: Vec<KnownProduct>,
    pub min: i64,
    pub max: Option<i64>,
}

impl Equation {
    pub(crate) fn constant(&self) -> i64 {
        self.known.iter().map(|known| known.term.times * known.values.iter().product::<i64>()).sum()
    }
}

/// A term, and the value of each of its counts.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
pub(crate) struct KnownProduct {
    #[serde(flatten)]
    pub term: CountTerm,
    pub values: Vec<i64>,
}

/// A number times a product of counts.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
pub(crate) struct CountTerm {
    pub times: i64,
    pub counts: Vec<Count>,
}

/// A multiple of another total's equation, added to a step's own before any subtraction.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
pub(crate) struct SecondTotal {
    pub total: i64,
    pub equation: Equation,
    /// It is negative if the equation is taken away.
    pub times: i64,
    /// The result, which has no known part.
    pub gives: Equation,
}

/// Multiples of "the unknown counts add up to the faces left", taken from a step's equation.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
pub(crate) struct Subtraction {
    pub dice: Vec<FacesLeft>,
    /// Whether the step's equation is taken from them instead.
    pub reversed: bool,
    /// The difference, to which the rule applies.
    pub gives: Equation,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
pub(crate) struct FacesLeft {
    pub die: usize,
    /// The numbers whose counts are unknown.
    pub faces: Vec<i64>,
    pub left: i64,
    pub times: i64,
}

/// One outcome of a step.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
pub(crate) struct Consequence {
    pub facts: Vec<CountFact>,
    /// The dice that these facts settle.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub completes: Vec<Completion>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize)]
pub(crate) struct CountFact {
    #[serde(flatten)]
    pub count: Count,
    #[serde(flatten)]
    pub claim: Claim,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize)]
#[serde(rename_all = "snake_case")]
pub(crate) enum Claim {
    /// The count has this value.
    Is(u32),
    /// The number is the die's lowest or highest face.
    #[serde(rename = "extreme")]
    Face(Extreme),
    /// The die has no face further out than the number.
    Limit(Extreme),
}

/// A die with no faces left, or with only one number that they can show.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
pub(crate) struct Completion {
    pub die: usize,
    pub left: u32,
    /// The number on the faces left, if there are any.
    pub face: Option<i64>,
}

impl Proof {
    /// The version of the JSON form that it needs.
    pub(crate) fn version(&self) -> u32 {
        let is_new =
            |step: &Step| step.second.is_some() || step.sure_faces || matches!(step.rule, Deduction::Outermost { .. });
        let branches = self.parts.iter().flat_map(|part| part.argument.all());
        if branches.flat_map(|branch| &branch.steps).any(is_new) { 2 } else { 1 }
    }
}

impl Branch {
    pub(crate) fn cases(&self) -> &[Self] {
        match &self.end {
            End::Cases(cases) => cases,
            End::Impossible | End::Dice(_) => &[],
        }
    }

    /// This branch and all those inside it, in the order that they are read.
    pub(crate) fn all(&self) -> Vec<&Self> {
        std::iter::once(self).chain(self.cases().iter().flat_map(Self::all)).collect()
    }
}
