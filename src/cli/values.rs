//! The library's lists of choices as the values of flags. These are here so that the library's types know nothing
//! of clap; they stay implemented on those types because programs of release 1 may use them in flags of their own.

use clap::ValueEnum;
use clap::builder::PossibleValue;

use crate::classroom::generate::{Level, PuzzleKind};
use crate::classroom::marking::Resubmissions;
use crate::report::Format;

macro_rules! values {
    ($type:ty: $($variant:ident $name:literal $help:literal,)*) => {
        impl ValueEnum for $type {
            fn value_variants<'a>() -> &'a [Self] {
                &[$(Self::$variant),*]
            }

            fn to_possible_value(&self) -> Option<PossibleValue> {
                Some(match self {
                    $(Self::$variant => PossibleValue::new($name).help($help),)*
                })
            }
        }
    };
}

values! { Format:
    Text "text" "Plain text for a terminal",
    Json "json" "One JSON object to a line",
    Csv "csv" "Rows for a spreadsheet",
    Markdown "markdown" "Markdown, with TeX for formulas",
    Latex "latex" "A document for pdflatex",
    Html "html" "One self-contained web page",
}

values! { Level:
    Easy "easy" "Plain steps, with no split into cases",
    Medium "medium" "A few cases, or a trick such as parity",
    Hard "hard" "Long work, in many cases",
}

values! { PuzzleKind:
    Find "find" "Find the dice: there is one solution",
    FindAll "find-all" "Find them all: there are several that are not slides of each other",
    Impossible "impossible" "Worded as find is, but there is no solution",
    Misprint "misprint" "One cell is wrong, and there is one way to repair it",
    Gaps "gaps" "Some cells are hidden, and there is still one solution",
}

values! { Resubmissions:
    Last "last" "The last response of each person counts",
    First "first" "The first response of each person counts",
    All "all" "Every row is marked, as if each were a different person",
}
