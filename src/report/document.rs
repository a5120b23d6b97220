//! The document model: what is said, apart from how a format shows it.
//!
//! Every string is plain text, which each renderer escapes.

use crate::model::{Die, Table};

#[derive(Clone, Debug, Default, PartialEq)]
pub(crate) struct Document {
    /// The name of the page or file. It is not shown in the body: use a heading for that.
    pub title: String,
    pub blocks: Vec<Block>,
}

#[derive(Clone, Debug, PartialEq)]
pub(crate) enum Block {
    /// Level 1 heads a page, and level 2 a section.
    Heading(u8, Line),
    Paragraph(Line),
    /// A paragraph in small print.
    Note(Line),
    /// Lines that each start afresh, with no space between them: the steps of a proof.
    Lines(Vec<Line>),
    List {
        numbered: bool,
        items: Vec<Line>,
    },
    /// A formula on a line of its own, broken at operators if it is too long.
    Formula(Math),
    /// Text to copy, never wrapped.
    Verbatim(String),
    /// A labelled part with its body indented: a case of a proof.
    Case {
        label: Line,
        body: Vec<Block>,
    },
    /// Rows under a header. Columns of numbers are aligned on the right.
    Rows {
        header: Vec<Line>,
        rows: Vec<Vec<Line>>,
    },
    /// Totals along the top and ways beneath, as books print them, folded if too wide.
    Sideways(Table),
    /// Dice with their labels, one to a line: drawn in HTML, listed elsewhere, compactly if large.
    Dice(Vec<(String, Die)>),
    /// A bar chart of the ways.
    Chart(Table),
    /// The addition grid of two dice.
    Grid(Die, Die),
    /// An addition grid to fill in, for dice with these sides.
    BlankGrid(u32, u32),
    /// A label and a row of empty boxes for each die, one box for each face.
    BlankDice(Vec<(String, u32)>),
    /// Room to work, taking up the rest of a printed page.
    WorkSpace,
    /// Blocks that start a printed page of their own.
    Page(Vec<Block>),
    /// Blocks in a frame to cut out, never split across pages.
    Slip(Vec<Block>),
    /// A picture that undice drew, as an `<svg>` element. Formats without pictures show the caption.
    Picture {
        svg: String,
        caption: String,
    },
}

/// A run of text and formulas. Build one with [`line_of!`].
#[derive(Clone, Debug, Default, PartialEq)]
pub(crate) struct Line(pub Vec<Inline>);

#[derive(Clone, Debug, PartialEq)]
pub(crate) enum Inline {
    Text(String),
    Strong(Line),
    /// Something to type, such as a flag.
    Code(String),
    Math(Math),
}

/// A formula, as its symbols from left to right.
#[derive(Clone, Debug, Default, PartialEq)]
pub(crate) struct Math(pub Vec<Symbol>);

#[derive(Clone, Debug, PartialEq)]
pub(crate) enum Symbol {
    /// Digits, perhaps with a decimal point or a leading `-`.
    Number(String),
    /// A Latin letter, or one of `Φ π θ ω`.
    Letter(char),
    /// One of `+ − × · / = ≠ < > ≤ ≥ ≈ ± ( ) , …`.
    Operator(char),
    /// Upright text, such as `cos`.
    Word(String),
    /// A subscript on the symbol before.
    Sub(Math),
    /// A superscript on the symbol before, which may be a closing bracket or have a subscript.
    Sup(Math),
    Fraction(Math, Math),
    Root(Math),
}

impl Math {
    pub(crate) fn new() -> Self {
        Self::default()
    }

    pub(crate) fn push(mut self, symbol: Symbol) -> Self {
        self.0.push(symbol);
        self
    }

    pub(crate) fn number(self, number: impl ToString) -> Self {
        self.push(Symbol::Number(number.to_string()))
    }

    pub(crate) fn letter(self, letter: char) -> Self {
        self.push(Symbol::Letter(letter))
    }

    pub(crate) fn op(self, operator: char) -> Self {
        self.push(Symbol::Operator(operator))
    }

    pub(crate) fn sub(self, number: impl ToString) -> Self {
        self.push(Symbol::Sub(Self::new().number(number)))
    }

    pub(crate) fn sup(self, number: impl ToString) -> Self {
        self.push(Symbol::Sup(Self::new().number(number)))
    }

    pub(crate) fn then(mut self, rest: Self) -> Self {
        self.0.extend(rest.0);
        self
    }

    pub(crate) fn bracketed(self) -> Self {
        Self::new().op('(').then(self).op(')')
    }

    /// A polynomial in x from its terms, each a power and a coefficient, in the order given.
    pub(crate) fn polynomial<C: ToString>(terms: impl IntoIterator<Item = (i64, C)>) -> Self {
        let mut math = Self::new();
        for (power, coefficient) in terms {
            let coefficient = coefficient.to_string();
            let size = coefficient.trim_start_matches('-');
            if size == "0" {
                continue;
            }
            if size != coefficient {
                math = math.op('−');
            } else if !math.0.is_empty() {
                math = math.op('+');
            }
            if size != "1" || power == 0 {
                math = math.number(size);
            }
            math = match power {
                0 => math,
                1 => math.letter('x'),
                _ => math.letter('x').sup(power),
            };
        }
        if math.0.is_empty() { math.number(0) } else { math }
    }
}

impl Line {
    pub(crate) fn then(mut self, rest: impl Into<Self>) -> Self {
        self.0.extend(rest.into().0);
        self
    }
}

impl From<Inline> for Line {
    fn from(inline: Inline) -> Self {
        Self(vec![inline])
    }
}

impl From<String> for Line {
    fn from(text: String) -> Self {
        Inline::Text(text).into()
    }
}

impl From<&str> for Line {
    fn from(text: &str) -> Self {
        text.to_owned().into()
    }
}

impl From<Math> for Line {
    fn from(math: Math) -> Self {
        Inline::Math(math).into()
    }
}

pub(crate) fn strong(line: impl Into<Line>) -> Line {
    Inline::Strong(line.into()).into()
}

pub(crate) fn code(text: impl Into<String>) -> Line {
    Inline::Code(text.into()).into()
}

/// Joins strings, formulas and lines into one [`Line`].
macro_rules! line_of {
    ($($part:expr),* $(,)?) => {
        $crate::report::document::Line::default()$(.then($part))*
    };
}
pub(crate) use line_of;
