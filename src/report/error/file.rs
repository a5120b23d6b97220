//! The cause and the fix of each fault in a file as a whole, in its rule lines, or in finding its table.

use itertools::Itertools;

use crate::error::{Choices, FieldName, FileFault, Layout, ReadLimit, Rival, shortened};
use crate::report::document::{Line, code, line_of, two_lines};
use crate::report::reading::{field_name, field_word, joined};
use crate::report::setting::{choose, leave_out, mention, set};
use crate::report::words::listed;

pub(super) fn file(fault: &FileFault) -> (Line, Line) {
    use FileFault::*;
    const SAVE: &str = "save it as CSV in UTF-8, as xlsx or as ods";
    let (quoted, as_list) = (|text: &String| code(text.as_str()), || set("layout", "list"));
    match fault {
        Limit(passed) => limit(*passed),
        OldOffice => two_lines!("this is an old Office file (such as .xls), or one with a password"; SAVE),
        NotText => two_lines!("this is not plain text, or it is UTF-16 with no byte order mark"; SAVE),
        Workbook(reason) => {
            two_lines!(format!("this is not an xlsx or ods workbook that can be read ({reason})"); "save the table as CSV")
        }
        SeveralZipped(names) => two_lines!(
            format!("this zip holds several files: {}", listed(names.iter().take(5).map(|name| shortened(name, 40)), "and"));
            "unzip it, and give one of them"
        ),
        RunawayQuote => two_lines!(
            "a quotation mark opens a cell that runs on into the rows below";
            "close the quotation, or remove the mark"
        ),
        Abridged => two_lines!(
            "this table is abridged: some of its totals are left out here";
            "give every total; from a program, save the table as CSV instead of printing it"
        ),
        NotExpanded => two_lines!(
            "this polynomial is not written out as a sum of different powers";
            "expand it, and write it as in x^2 + 2*x^3 + x^4"
        ),
        Key => two_lines!(
            "this is the key of a set of sheets, and not a table of totals";
            "give one of the set's puzzle files; a key is for marking"
        ),
        NoTable => two_lines!(
            "there is no table of totals and ways here";
            "give a row for each total, with its number of ways, under the header total,ways"
        ),
        NoSuchTable { wanted, count, names } => two_lines!(
            "there is no table ", quoted(wanted);
            "give ", choose("pick"), format!(" a number from 1 to {count}"),
            joined(names.iter().map(|name| line_of![", or ", quoted(name)]), "")
        ),
        NoSuchRule { name, nearest: Some(rule) } => two_lines!(
            "there is no rule named ", quoted(name);
            "if this is a rule, call it ", code(*rule), "; if it is a comment, start it with ", code("# note:")
        ),
        NoSuchRule { name, nearest: None } => two_lines!(
            "there is no rule named ", quoted(name);
            "use a rule such as ", code("dice"), ", ", code("sides"), " or ", code("faces"),
            "; if this is a comment, start it with ", code("# note:")
        ),
        RuleWithoutColon { name, value } => {
            two_lines!("the rule ", quoted(name), " has no colon"; "write ", code(format!("# {name}: {value}")))
        }
        RuleGivenTwice { name, line } => {
            two_lines!(quoted(name), format!(" is already given on line {line}"); "keep one of the two lines")
        }
        RuleNotAboveTable => two_lines!("this rule is not above a table"; "move it to the top of the file"),
        RuleWithoutTable => two_lines!("this rule is on a sheet with no table"; "move it above its table"),
        TwoWays(rivals) => two_ways(rivals),
        SolvedOtherwise(taken, instead) => two_lines!(
            "the table reads two ways: it has no solution as it was read, but has one ", reading(instead);
            "give ", choices(instead), " for that, or ", choices(taken), " to keep the first reading"
        ),
        NoSuchField { option, wanted, matches, fields } => {
            let word = field_word(fields.first().map_or(Layout::Down, |field| field.layout));
            let fault = if *matches > 1 {
                format!(" fits more than one {word}")
            } else {
                format!(" names no {word} of figures")
            };
            two_lines!(
                mention(option), " ", quoted(wanted), fault;
                "give the number or the heading of ", joined(fields.iter().map(field_name), " or ")
            )
        }
        OneFieldForBoth => two_lines!(
            mention("column"), " and ", mention("total-column"), " name the same figures";
            "change one of them, or leave out ", leave_out("column")
        ),
        LoneField(layout) => two_lines!(
            format!("the table needs a {0} of totals and a {0} of ways", field_word(*layout));
            "add the one that is missing; for a list of totals with repeats, give ", as_list()
        ),
        PairsAsList => two_lines!(
            "each total here has its ways with it, so this is no list of totals";
            "leave out ", leave_out("layout")
        ),
        OtherThrow { seems, given, words } => other_throw(*seems, *given, words.as_deref()),
        SignedDifferences => two_lines!(
            "some of these differences are negative, and ", mention("combine").of("difference"), " takes the smaller number from the larger";
            "one die less another is a sum in which the second die is negated: leave out any ", leave_out("combine"),
            ", and give the totals and their ways under the header ", code("sum,ways")
        ),
        HalfAGrid => two_lines!(
            "this grid is a triangle with its diagonal, which is neither two dice nor two cards from a pack";
            "fill in the other half for dice, or empty the diagonal for cards"
        ),
        PivotOfSums(heading) => two_lines!(
            quoted(heading), " seems to add up each total's throws, where the ways would count them";
            "change the pivot table's field from Sum to Count; if these are the ways, head them ", code("ways")
        ),
        HalfATable { has_repeats } => two_lines!(
            "these numbers read two ways: as a list of totals",
            if *has_repeats { ", or as ways whose totals are missing" } else { " with one way each, or as totals whose ways are missing" };
            "give each total with its ways, or give ", as_list()
        ),
        BrokenSerial => two_lines!(
            "these numbers read two ways: as a list of totals, or as a table whose rows have run together";
            "put each total and its ways on a line of their own, or give ", as_list()
        ),
        RestOrNewTable => two_lines!(
            "these totals read two ways: as the rest of the table before them, or as a new table";
            "put the parts one below the other: under one header to join them, or each under a title to part them"
        ),
    }
}

fn limit(limit: ReadLimit) -> (Line, Line) {
    use ReadLimit::*;
    let unpacks = |limit| two_lines!(format!("the workbook unpacks to more than the limit of {limit}"); "copy the table alone to a new file");
    match limit {
        FileBytes => two_lines!("the file is larger than the limit of 16 MiB"; "keep only the table"),
        LineCells => two_lines!("a line has more cells than the limit of 2,000,000"; "keep only the table"),
        Digits => two_lines!("a number has more digits than the limit of 100,000"; "check the cell"),
        Values => two_lines!("there are more values in brackets than the limit of 600,000"; "save the table as CSV"),
        UnpackedBytes => unpacks("64 MiB"),
        WorkbookCells => unpacks("2,000,000 cells"),
        WorkbookText => unpacks("16 MiB of text"),
        Sheets => unpacks("1,000 sheets"),
        Tables => two_lines!("there are more tables than the limit of 1,000"; "split the file"),
        RuleLines => two_lines!("there are more rule lines than the limit of 1,000"; "keep fewer"),
        Groups => {
            two_lines!("with the rows for several totals, there are more clues than the limit of 100"; "use fewer")
        }
        Records(layout) => two_lines!(
            format!("there are more {}s than the limit of 100,000 totals", if layout == Layout::Down { "row" } else { "column" });
            "use a smaller table; to count repeats, give ", set("layout", "list")
        ),
        Fields(layout) => two_lines!(
            format!("the table has too many {}s of figures to choose among", field_word(layout));
            "keep only the totals and their ways; if every number is one total, give ", set("layout", "list")
        ),
    }
}

fn other_throw(seems: (&str, Option<u32>), given: (&str, Option<u32>), words: Option<&str>) -> (Line, Line) {
    let (differs, draws_otherwise) = (seems.0 != given.0, seems.1 != given.1);
    let described = |(combine, draw): (&str, Option<u32>)| {
        let made = match combine {
            "max" => "the higher score".to_owned(),
            "min" => "the lower score".to_owned(),
            _ => format!("{combine}s"),
        };
        let thrown = draw.map_or_else(|| "dice".to_owned(), |drawn| format!("{drawn} cards drawn from one pack"));
        differs.then_some(made).into_iter().chain(draws_otherwise.then_some(thrown)).join(" of ")
    };
    let to_draw = || match seems.1 {
        Some(drawn) => line_of!["give ", set("draw", drawn)],
        None => line_of!["leave out ", leave_out("draw")],
    };
    let to_combine = differs.then(|| line_of!["give ", set("combine", seems.0)]);
    let fix = joined(to_combine.into_iter().chain(draws_otherwise.then(to_draw)), " and ");
    let cause = format!("this seems to be a table of {}, but the rules are for {}", described(seems), described(given));
    let heading = if differs { line_of![", or head the totals ", code(given.0)] } else { Line::default() };
    match words {
        Some(words) => two_lines!(
            "going by ", code(words), ", ", cause;
            fix, "; if the rules are as you meant them, take out those words", heading
        ),
        None => two_lines!(cause; fix),
    }
}

/// Each reading by its first few figures, with the options that pick it.
fn two_ways(rivals: &[Rival]) -> (Line, Line) {
    let figures = |what: &str, (cells, field): &(Vec<String>, Option<FieldName>)| {
        let place = field.as_ref().map_or_else(Line::default, |field| line_of![" in ", field_name(field)]);
        line_of![format!("{what} {}", cells.join(", ")), place]
    };
    let are_alike = rivals.iter().map(|rival| rival.layout).all_equal();
    let described = |(letter, rival): (char, &Rival)| {
        let start = match rival.layout {
            Layout::List => return line_of![format!("({letter}) "), figures("a list of the totals", &rival.totals)],
            _ if are_alike || rival.totals.1.is_none() => "",
            Layout::Down => "down the page, ",
            Layout::Sideways => "sideways, ",
        };
        let twice = if rival.has_repeats { ", where one is repeated," } else { "" };
        line_of![
            format!("({letter}) {start}"),
            figures("totals", &rival.totals),
            twice,
            figures(" with ways", &rival.ways)
        ]
    };
    let lettered = || ('a'..).zip(rivals);
    let fixes = lettered().map(|(letter, rival)| line_of![choices(&rival.choices), format!(" for ({letter})")]);
    two_lines!(
        format!("the table reads {} ways: ", if rivals.len() == 2 { "two" } else { "more than two" }),
        joined(lettered().map(described), "; or ");
        "give ", joined(fixes, ", or ")
    )
}

fn choices(choices: &Choices) -> Line {
    joined(choices.iter().map(|(option, value)| set(option, value).into()), " ")
}

fn reading(choices: &Choices) -> &'static str {
    match choices.first().map(|choice| choice.0) {
        Some("cumulative") => "if the figures are running sums",
        Some("layout") => "if every number is one total",
        Some("rounding") => "if the decimals were cut short",
        _ => "if the totals and the ways change places",
    }
}
