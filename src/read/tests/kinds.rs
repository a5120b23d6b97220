//! Examples of what other programs print and people type, beside the near misses that must be refused.

use super::*;
use crate::{Budget, Format, Options, Report, SolveOptions, Solved, Source};

#[test]
fn what_python_prints_is_read() {
    assert_coins(&[
        "Counter({3: 2, 2: 1, 4: 1})",
        "defaultdict(<class 'int'>, {2: 1, 3: 2, 4: 1})",
        "Out[3]: H({2: 1, 3: 2, 4: 1})",
        "ways = {¶    2: 1,  # snake eyes¶    3: 2,¶    4: 1,¶}",
        "(array([2, 3, 4]), array([1, 2, 1], dtype=int64))",
        "{\"total\": [2, 3, 4], \"ways\": [1, 2, 1]}",
        "x**4 + 2*x**3 + x**2",
        "Poly(x**4 + 2*x**3 + x**2, x, domain='ZZ')",
        "f(t) = t² + 2t³ + t⁴",
        "x**2 + 2*x**3 +¶x**4",
        "total¶2    1¶3    2¶4    1¶dtype: int64",
        "| Outcome | Probability |¶|--:|:--|¶| 2 | 1 in 4 |¶| 3 | 1 in 2 |¶| 4 | 1 in 4 |",
    ]);
    assert_read([(
        "Die with denominator 8¶¶| Outcome | Probability |¶|--:|--:|¶| 2 | 13% |¶| 3 | 88% |",
        "",
        "2:1 3:7",
    )]);
    assert_refused(&[
        ("(x + x**2)**2", "", "expand"),
        (" 4      3    2¶x  + 2*x  + x", "", "expand"),
        ("x**2 - 2*x**3 + x**4", "", "negative"),
        ("{2: 1, 3: 2, 4: 1}", "layout=list", "no list|leave out --layout"),
    ]);
}

#[test]
fn what_r_prints_is_read() {
    assert_coins(&[
        "> table(total)¶total¶2 3 4 ¶1 2 1 ",
        "total¶  2   3   4 Sum ¶  1   2   1   4 ",
        "## total¶##    2    3    4 ¶## 0.25 0.50 0.25 ",
        "\"total\" \"Freq\"¶\"1\" \"2\" 1¶\"2\" \"3\" 2¶\"3\" \"4\" 1",
        "[1] 2 3¶[3] 3 4",
        "      [,1] [,2]¶total    2    3¶ways     1    2¶      [,3]¶total    4¶ways     1",
    ]);
    assert_read([
        ("\"total\" \"Freq\"¶\"1\" \"1\" 2¶\"2\" \"2\" 5¶\"3\" \"3\" 3", "", "1:2 2:5 3:3"),
        ("\"\",\"total\",\"Freq\"¶\"1\",\"2\",4¶\"2\",\"3\",6¶\"3\",\"Sum\",10", "", "2:4 3:6"),
        ("  x y¶1 2 3¶2 3 6", "", "2:3 3:6"),
        ("total¶2 3 ¶3 6 ", "", "2:3 3:6"),
    ]);
    assert_refused(&[
        ("total¶3 2 ¶6 3 ", "", "two ways|--layout sideways"),
        ("\"\",\"x\"¶\"1\",1¶\"2\",4¶\"3\",4", "", "two ways|--layout down"),
    ]);
}

#[test]
fn an_abridged_print_is_refused_as_that() {
    let abridged = [
        "    total  ways¶0       3     1¶1       4     3¶..    ...   ...¶57     60     1",
        "total¶3    1¶4    3¶    ..¶60   1¶Name: count, Length: 58, dtype: int64",
        "(array([   2,    3, ..., 2000]), array([1, 2, ..., 1]))",
        "# A tibble: 58 × 2¶  total     n¶  <int> <int>¶1     3     1¶2     4     3¶# ℹ 56 more rows",
        "  total ways¶1     3    1¶2     4    3¶ [ reached 'max' / getOption(\"max.print\") -- omitted 56 rows ]",
        "Total,2,3,…,12¶Ways,1,2,…,1",
        "x^2 + 2x^3 + ... + x^12",
        "{2: 1, 3: 2, ...}",
        "total,ways¶2,1¶3,2¶etc.",
    ];
    assert_refused(&abridged.map(|text| (text, "", "abridged")));
    assert_coins(&["total,ways¶2,1¶3,2¶4,1¶¶Now find the dice ..."]);
}

#[test]
fn running_sums_may_have_drifted_in_their_last_digits() {
    let at_most = "\"output 1\",4,1.15,2,6¶#,%¶2,11.1111111111¶3,33.3333333333¶4,66.6666666666¶5,88.8888888888¶\
                   6,100.00000000004";
    assert_read([(at_most, "", "2:1 3:2 4:3 5:2 6:1"), (at_most, "ways=9", "2:1 3:2 4:3 5:2 6:1")]);
}

#[test]
fn a_tilde_is_a_minus_only_where_the_totals_bear_it_out() {
    assert_read([("Value  % =¶~1  25.0¶0  50.0¶1  2.5E1", "", "-1:1 0:2 1:1")]);
    assert_read([("total,p¶2,2.5E~1¶3,5E~1¶4,2.5E~1", "", COINS)]);
    assert_refused(&[("total,ways¶2,1¶~3,2¶4,1", "", "~3|two ways"), ("total,ways¶2,1¶3,~2¶4,1", "", "~2")]);
}

#[test]
fn percentages_are_taken_as_cut_short_only_where_rounding_does_not_fit() {
    let cut = "total,chance¶2,16.66%¶3,33.33%¶4,33.33%¶5,16.66%";
    assert_read([(cut, "ways=6", "2:1 3:2 4:2 5:1"), ("total,%¶2,33¶3,66", "ways=3 rounding=down", "2:1 3:2")]);
    let said = notes(&scaled(cut, "ways=6").unwrap());
    assert!(said.contains("cut short") && !said.contains("rounded"), "{said}");
    assert!(!notes(&scaled(&cut.replace("66%", "67%"), "ways=6").unwrap()).contains("cut short"));
    assert!(matches!(scaled(cut, "ways=6 rounding=nearest").unwrap().scale, crate::model::Scale::Misfit(_)));
}

#[test]
fn every_column_has_a_role() {
    assert_coins(&[
        ",x,f¶0,2,1¶1,3,2¶2,4,1",
        "Roll,Total,Cumulative¶2,1,1¶3,2,3¶4,1,4",
        "Row Labels,Sum of Total,Count of Total¶2,2,1¶3,6,2¶4,4,1¶Grand Total,12,4",
        "Total,Ways,Total,Ways¶2,1,4,1¶3,2,,",
        "Sum of 2 dice 2 3 4¶Ways 1 2 1",
        "Total¶Ways¶2¶1¶3¶2¶4¶1",
        "Total¶2¶3¶4¶Ways¶1¶2¶1",
        "At least 2,4¶At least 3,3¶At least 4,1",
        "2+,100%¶3+,75%¶4,25%",
        "Up to 2: 1¶Up to 3: 3¶Up to 4: 4",
        "Total¶Ways¶4¶1¶3¶2¶2¶1",
        "Total,Ways,Total (cont.),Frequency¶2,1,4,1¶3,2,,",
        "Total 4 3¶Ways 1 2¶continued¶Total 2¶ways 1",
        "Total,Ways¶2,1¶3,2¶¶Page 2¶Total,Ways¶4,1",
        "Score,Outcomes,Total frequency¶2,1,4¶3,2,4¶4,1,4",
        "Count of dots,Rolls¶2,1¶3,2¶4,1",
        "Row Labels,Count of Total,Sum of Die 1¶2,1,1¶3,2,3¶4,1,2",
        "Zeilenbeschriftungen;Summe von Augen;Anzahl von Augen¶2;2;1¶3;6;2¶4;4;1",
        "Die 1,Die 2,Total,,Row Labels,Count of Total¶1,1,2,,2,1¶1,2,3,,3,2¶2,1,3,,4,1¶2,2,4,,Grand Total,4",
        "Total,COUNTA of Total¶,0¶2,1¶3,2¶4,1¶Grand Total,4",
        "Var1,Var2,s¶1,1,2¶1,2,3¶2,1,3¶2,2,4",
        ",,Red,¶,+,1,2¶Blue,1,2,3¶,2,3,4",
        "2 dice¶Sum¶Ways¶2¶1¶3¶2¶4¶1¶Page 12",
        "Bin,Frequency¶2,1¶3,2¶4,1¶More,0",
        "+,1,2¶1,2,3¶2,3,4¶¶Total,Ways¶2,1¶3,2¶4,1",
        "total |  Freq.  Percent¶    2 |      1    25.00¶    3 |      2    50.00¶    4 |      1    25.00¶Total |      4   100.00",
    ]);
    assert_read([("at least 2,3¶at least 3,2¶at least 4,1", "", "2:1 3:1 4:1")]);
    assert_read([(",x,f¶0,5,1¶1,6,3", "", "5:1 6:3"), ("Roll,Total,Cumulative¶2,4,4¶3,6,10", "", "2:4 3:6")]);
    assert!(notes(&scaled("total,ways,prize¶2,1,50¶3,2,10¶4,1,20", "").unwrap()).ends_with("of the table: column 3."));
    assert_refused(&[
        ("Row Labels,Sum of Total¶2,2¶3,6¶4,4", "", "Sum to Count"),
        ("At least 2,4¶At most 3,3¶At least 4,1", "", "line 2|unlike"),
        ("More than 2: 3¶More than 3: 1¶More than 4: 0", "", "more than|at least 7"),
        ("P(X < 3) = 1/4¶P(X < 4) = 3/4", "", "less than|at most 5"),
        ("Total,Ways to roll over¶2,3¶3,1¶4,0", "", "more than|--cumulative no"),
        ("Total,1 in¶2,4¶3,2¶4,4", "", "odds|1 in 36"),
        ("total\tways¶2\t3 to 1¶3\t1 to 1¶4\t3 to 1", "", "3 to 1"),
        ("total,odds¶2,3 to 1¶3,1 to 1¶4,3 to 1", "", "3 to 1"),
        ("Roll,Total¶3,2¶5,3¶7,1", "", "two ways"),
        ("Roll,Result¶1,7¶2,4¶3,9¶4,7", "", "two ways|--layout list"),
        ("Game,Points¶1,7¶2,4¶3,9¶4,7¶5,11¶6,2¶7,6¶8,8¶9,7¶10,5", "", "two ways|--layout list"),
        ("Sum Ways Sum Ways¶2 1 6 3¶3 7 2¶4 3 8 1¶5 4", "", "may be another total"),
        ("2¶1¶3¶2¶4¶5¶4¶6¶3¶7¶2¶8¶1", "", "run together"),
        ("{\"columns\":[\"total\",\"count\"],\"index\":[0,1,2],\"data\":[[2,1],[3,2],[4,1]]}", "", "no table"),
        ("Total,Ways,,Total¶2,1,,5¶3,2,,6¶4,3,,", "", "`5` may be another total|--column 2"),
        ("Total 2 3 4 5¶6 7¶Ways 1 2 3 3¶2 1", "", "may be another total"),
        ("Puzzle A,,,Puzzle B¶Total,Ways,,Total,Ways¶2,1,,4,1¶3,2,,5,2", "", "new table"),
        ("Total,Ways¶2,1¶3,2¶#REF!,#REF!", "", "line 4|#REF!"),
        ("2¶1¶3¶2¶4¶3¶5¶4¶6¶3¶7¶2¶8¶1¶47", "", "run together|--layout list"),
    ]);
}

#[test]
fn a_remark_is_passed_over_with_a_note_unless_it_is_close_to_a_rule() {
    for name in ["Exported", "Source", "Made by", "Task"] {
        let read = scaled(&format!("# {name}: 2026-01-05¶total,ways¶2,1¶3,2¶4,1"), "").unwrap();
        assert_eq!((shown(&read.table), notes(&read)), (COINS.into(), format!("Passed over as no rule: `# {name}`.")));
    }
    assert_coins(&["# Two dice¶total,ways¶2,1¶3,2¶4,1"]);
    assert_refused(&[
        ("# side: 6¶2,4", "", "call it `sides`"),
        ("# Number of dice: 3¶2,4", "", "call it `dice`"),
        ("# Sides per die: six¶2,4", "", "call it `sides`"),
        ("# idnetical: yes¶2,4", "", "call it `identical`"),
        ("# three dice¶2,4", "", "`# dice: 3`"),
        ("# 6 sides¶2,4", "", "`# sides: 6`"),
        ("# loaded: yes¶2,4", "", "no rule named `loaded`"),
    ]);
}

#[test]
fn a_table_of_something_other_than_sums_names_the_rule_that_it_needs() {
    assert_refused(&[
        ("Difference,Ways¶0,2¶1,2", "", "differences|--combine"),
        ("|a - b|,0,1¶Ways,2,2", "", "differences|--combine"),
        ("Produkt;Anzahl¶1;1¶2;2¶4;1", "", "products|--combine"),
        ("The higher of two dice¶Score,Ways¶1,1¶2,3", "", "higher|--combine"),
        ("x,P(min = x)¶1,3/4¶2,1/4", "", "lower|--combine"),
        ("# Table: products of two dice¶total,ways¶1,1¶2,2¶4,1", "", "products|--combine"),
        ("difference¶0¶1¶1¶0", "", "differences|--combine"),
        (",1,2,3¶1,1,2,3¶2,2,4,6¶3,3,6,9", "", "products|--combine"),
        ("Row Labels,Count of Difference¶0,2¶1,2", "", "`Count of Difference`|--combine"),
        ("Die 1 - Die 2,Ways¶0,2¶1,2", "", "differences"),
        ("Die 1,Die 2,Score¶1,1,0¶1,2,1¶2,1,1¶2,2,0", "", "differences"),
        ("Augendifferenz;Anzahl¶0;2¶1;2", "", "differences"),
        ("Larger minus smaller,Ways¶0,2¶1,2", "", "differences"),
        ("Difference 0: 2¶Difference 1: 2", "", "differences"),
        ("Die 1 × Die 2,Ways¶1,1¶2,2¶4,1", "", "products"),
        ("Multiply the two numbers¶Score,Ways¶4,1¶6,2¶9,1", "", "products"),
        ("\"highest of 2d2\",1.75,0.43,1,2¶#,%¶1,25¶2,75", "", "higher"),
    ]);
    assert_coins(&[
        "Spot the difference¶total,ways¶2,1¶3,2¶4,1",
        "Two dice with a maximum face of 2¶total,ways¶2,1¶3,2¶4,1",
        "Higher tier, question 4¶total,ways¶2,1¶3,2¶4,1",
        "Products of two dice¶Sum,ways¶2,1¶3,2¶4,1",
        "The best of luck¶Score,ways¶2,1¶3,2¶4,1",
        "# Author: Max¶total,ways¶2,1¶3,2¶4,1",
        "Best guess,Ways¶2,1¶3,2¶4,1",
    ]);
    assert_read([
        ("Sum,Ways¶2,1¶3,2¶4,1¶¶Difference,Ways¶0,2¶1,2", "pick=1", COINS),
        ("Set 1¶Sum,Ways¶2,4¶¶Set 2¶Sum,Ways¶2,1¶3,2¶4,1", "pick=2", COINS),
        ("d2 - d2,Ways¶-1,1¶0,2¶1,1", "", "-1:1 0:2 1:1"),
    ]);
}

fn solved(text: &str, options: &[(&str, &str)]) -> String {
    let options = options.iter().try_fold(Options::new(), |all, (name, value)| all.with(name, value)).unwrap();
    let puzzle = Source::file("t", text.replace('¶', "\n")).puzzle(&options).unwrap();
    let solved = Solved::new(&puzzle, &SolveOptions::default(), &Budget::unlimited());
    solved.and_then(|solved| Report::from(solved).render(Format::Text)).unwrap_or_else(|error| error.to_string())
}

#[test]
fn a_none_shows_its_table_unless_that_was_in_the_plain_form() {
    for (text, is_shown) in [
        ("total,ways¶2,2¶3,1¶4,1", false),
        ("# sides: 2¶Total,Ways¶2,2¶3,1¶4,1", false),
        ("2,2¶3,1¶4,1", true),
        ("Total 2 3 4¶Ways 2 1 1", true),
        ("total,ways¶2,2¶3,1¶4,1¶Sum,4", true),
        ("total,ways¶2,50%¶3,25%¶4,25%", true),
        ("total,ways¶2,2¶3,1¶4,1¶five,one", true),
    ] {
        let report = solved(text, &[]);
        assert!(report.contains("No solution"), "{report}");
        assert_eq!(report.contains("as it was read") && report.contains("Ways   2  1  1"), is_shown, "{report}");
    }
    assert!(!solved("2,1¶3,2¶4,1", &[]).contains("as it was read"));
}

#[test]
fn a_none_gives_way_to_a_question_where_another_reading_has_dice() {
    let running = "x,y¶2,1¶3,3¶4,4";
    assert!(solved(running, &[("sides", "2")]).contains("--cumulative at-most"));
    assert!(solved(running, &[("sides", "2"), ("cumulative", "at-most")]).contains("Exactly one solution"));
    assert!(solved(running, &[("sides", "2"), ("cumulative", "no")]).contains("No solution"));
}

#[test]
fn a_slight_sign_of_misreading_is_raised_only_in_place_of_a_none() {
    for (text, expected) in [
        ("Game: higher wins¶Score,Ways¶1,1¶2,3¶3,5", "--combine max"),
        ("Higher tier¶Score,Ways¶0,1¶1,2¶2,1", "Exactly one solution"),
        ("Higher tier¶Score,Ways¶2,2¶3,1¶4,1", "No solution"),
        ("Score,Ways¶0,3¶1,4¶2,2¶¶Table 2: the difference of two dice", "--combine difference"),
        ("\"d3*d2\",3,1.6,1,6¶#,%¶1,25¶2,50¶4,25", "--combine product"),
        ("0,1¶2,1¶3,2¶4,1", "a header that numbers the columns"),
        ("total,ways¶0,1¶2,1¶3,2¶4,1", "No solution"),
        ("0,1¶2,2¶4,1", "Exactly one solution"),
        ("Total,Ways so far¶2,1¶3,3¶4,6¶5,8¶6,9", "--cumulative at-most"),
        ("Roll,Total,Cumulative¶2,1,1¶3,2,3¶4,3,6¶5,4,10", "No solution"),
    ] {
        let report = solved(text, &[]);
        assert!(report.contains(expected), "{text} gave {report}");
    }
}

#[test]
fn no_answer_is_judged_against_a_table_that_may_have_been_misread() {
    let (options, budget) = (Options::new().with("sides", "2").unwrap(), Budget::unlimited());
    let puzzle = |text| Source::file("t", text).puzzle(&options).unwrap();
    let running = puzzle("x,y\n2,1\n3,3\n4,4");
    let responses = ("class", "name,answer\nA,impossible".as_bytes());
    let marked = running.mark(responses, &crate::MarkOptions::default(), &budget).map(drop);
    for error in [running.check(&["impossible"], &budget).unwrap_err(), marked.unwrap_err()] {
        assert!(error.to_string().contains("--cumulative at-most"), "{error}");
    }
    let checked = puzzle("x,y\n2,2\n3,1\n4,1").check(&["impossible"], &budget).unwrap();
    assert!(Report::from(checked).render(Format::Text).unwrap().contains("Ways   2  1  1"));
}

#[test]
fn loaded_dice_with_gaps_are_not_sent_for_the_sides() {
    let source = Source::file("t", "total,p\n2,25%\n3,?\n4,25%");
    let error = source.loaded_puzzles(&Options::new(), &Budget::unlimited()).unwrap_err();
    assert!(error.cause().contains("exact figure") && !error.to_string().contains("--sides"), "{error}");
}

#[test]
fn a_flag_that_is_in_the_way_is_offered_for_leaving_out() {
    let error = scaled("total,at least¶2,4¶3,3¶4,1", "missing=unknown").unwrap_err();
    let fixes = error.fix().fixes().iter().map(|fix| (fix.option(), fix.advice())).collect_vec();
    assert_eq!(fixes, [("missing", crate::Advice::LeaveOut)]);
}
