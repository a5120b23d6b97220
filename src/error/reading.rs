//! What can go wrong in reading a table, dice or the value of an option, as its facts.

/// Which way a table runs, and so whether a total has a row or a column.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Layout {
    /// A row for each total.
    Down,
    /// A column for each total.
    Sideways,
    /// Every number is one total, written once for each of its ways.
    List,
}

/// A column of a table that runs down the page, or a row of one that runs sideways.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct FieldName {
    pub layout: Layout,
    pub number: usize,
    pub heading: String,
}

/// Where one total stands with its figures.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum RecordName {
    Line(usize),
    Column(usize),
}

/// Options for reading and their values, which together pick out one reading.
pub(crate) type Choices = Vec<(&'static str, String)>;

/// One of several ways to read a table.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Rival {
    pub layout: Layout,
    /// The first few totals, and where they are unless that takes no saying.
    pub totals: (Vec<String>, Option<FieldName>),
    /// The same of the ways. A list has none.
    pub ways: (Vec<String>, Option<FieldName>),
    pub has_repeats: bool,
    pub choices: Choices,
}

/// What the figures of a table of proportions are called.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Noun {
    Percentages,
    Fractions,
    Probabilities,
    Weights,
}

/// A fault in a file as a whole, in its rule lines, or in finding its table.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum FileFault {
    Limit(ReadLimit),
    OldOffice,
    NotText,
    /// In the words of the crate that reads workbooks.
    Workbook(String),
    /// A zip holds these files.
    SeveralZipped(Vec<String>),
    RunawayQuote,
    Abridged,
    NotExpanded,
    NoTable,
    /// The key of a class set.
    Key,
    NoSuchTable {
        wanted: String,
        count: usize,
        names: Vec<String>,
    },
    /// With the rule that it is most like.
    NoSuchRule {
        name: String,
        nearest: Option<&'static str>,
    },
    RuleWithoutColon {
        name: String,
        value: String,
    },
    RuleGivenTwice {
        name: String,
        line: usize,
    },
    RuleNotAboveTable,
    RuleWithoutTable,
    TwoWays(Vec<Rival>),
    /// The table has no solution as it was read, by the first choices, but has one by the second.
    SolvedOtherwise(Choices, Choices),
    NoSuchField {
        option: &'static str,
        wanted: String,
        matches: usize,
        fields: Vec<FieldName>,
    },
    OneFieldForBoth,
    LoneField(Layout),
    PairsAsList,
    /// Each throw is a way to combine, and any number of cards drawn.
    OtherThrow {
        seems: (&'static str, Option<u32>),
        given: (&'static str, Option<u32>),
        /// The words that say so, unless the figures do.
        words: Option<String>,
    },
    SignedDifferences,
    HalfAGrid,
    PivotOfSums(String),
    /// A line of numbers that may be totals without their ways or, if they repeat, ways without their totals.
    HalfATable {
        has_repeats: bool,
    },
    /// A line of numbers that starts as a table would, one cell after another, but does not go on so.
    BrokenSerial,
    RestOrNewTable,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum ReadLimit {
    FileBytes,
    LineCells,
    Digits,
    Values,
    UnpackedBytes,
    WorkbookCells,
    WorkbookText,
    Sheets,
    Tables,
    RuleLines,
    Groups,
    Records(Layout),
    Fields(Layout),
}

/// A fault at one cell. The error's place has its text, which a variant repeats only to quote it.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum CellFault {
    Formula(String),
    JoinedLabel(String),
    /// With the number of the column of ways.
    AfterTheWays(String, usize),
    BetweenTotalAndWays(String),
    /// With the number of the field of ways.
    SpareTotal(String, usize),
    TotalOrHeader,
    StrictRow,
    UnderOdds(String),
    ShortRow,
    /// With the way that the other cells are made.
    NotInGrid(String, &'static str),
    /// With the row before it.
    Overlap(String, String),
    RunningGroup(String),
    NoTotal,
    DateForTotal(String),
    NotATotal(String),
    UnsureTilde(String),
    /// Some totals say "at least" or the like, and others do not.
    UnlikeOthers(String),
    TotalTooLarge(String),
    RepeatedTotal {
        total: i64,
        first: RecordName,
        may_be_a_list: bool,
    },
    TotalOrSum(i64, RecordName),
    NoTotalBeside(String),
    ThousandsOrDecimals(String),
    Empty(i64),
    EmptyRunningSum(i64),
    Negative(i64, String),
    BackwardRange(String),
    DateForWays(String),
    AgainstDecimalMark(String),
    SpreadsheetError {
        text: String,
        is_workbook: bool,
    },
    /// With the range that may have been meant.
    NotWays(String, Option<String>),
    LostDigits(String),
    NoPercentSign(String),
    DateAsNumber(String),
    MoreThanOne(String),
    RangeAmongProportions(String),
    WrongSum {
        said: String,
        actual: String,
        record: RecordName,
    },
    NeitherTotalNorSum {
        label: String,
        said: String,
        actual: String,
        record: RecordName,
    },
}

/// A fault in the figures of a table, taken together.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum WaysFault {
    MayBeCumulative(Accumulation),
    StrictHeading(String),
    OutOfOrder {
        is_at_least: bool,
        figure: String,
        before: String,
    },
    AtLeastWithMissingTotals,
    AtLeastWithoutFirst,
    CumulativeNotWhole {
        figure: String,
        is_short: bool,
    },
    UnknownWeights,
    TooFine,
    /// With sides that suit the other rules, once those are known.
    NeedsSides {
        lack: Lack,
        example: Option<String>,
    },
    /// With what they come to, as a percentage.
    Incomplete(Noun, String),
    SumAgainstSides {
        sum: String,
        product: String,
    },
}

/// Why figures do not tell how many ways there are.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum Lack {
    Gaps(Noun),
    Groups(Noun),
    TooRough(Noun),
    /// Their sum is given, but totals are missing.
    OpenSum(String),
}

impl Lack {
    pub(crate) fn fault(self) -> WaysFault {
        WaysFault::NeedsSides { lack: self, example: None }
    }
}

/// Why figures may or may not be running sums.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Accumulation {
    Level,
    FarTooMuch,
    Title,
    OrWeights,
}

/// A fault in dice notation, or in the value of an option.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum NotationFault {
    Expected {
        wanted: Wanted,
        may_end: bool,
        found: String,
        syntax: Syntax,
    },
    NumberTooLarge(String),
    AddedTooLarge,
    TooWide,
    TooManyDice,
    TooManyNumbers,
    NumberWithoutDice,
    NoDice,
    NoSides,
    RangeOrSubtraction,
    UnknownFace,
    UnknownNumber,
    BackwardRange(String),
    AddedToNoDie(i64),
    KeptIsNoDie,
    /// With how many are thrown.
    KeptOutOf(usize),
    OtherKeep,
    FaceNotWhole(String),
    UnlikeFractions,
    /// With the names that there are.
    NoSuchOption(Vec<&'static str>),
    EmptyValue,
    NotAChoice(String, Vec<&'static str>),
    TooFewDrawn,
    TooManyDrawn,
    ClueTooLong,
    TooManyClues,
    DivisionByZero,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Wanted {
    Number,
    Digit,
    Plus,
    Comma,
    CommaOr(&'static str),
    Range,
    Sides,
    SidesOrFaces,
    Copies,
    Member,
    Relation,
    Term,
    Bracket,
}

/// What was being read, which tells which examples to give.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Syntax {
    Dice,
    Faces,
    Copies,
    Known,
    Numbers,
    Range,
    HowManyDice,
    HowManyDrawn,
    Sides,
    Clue,
    Objective,
}
