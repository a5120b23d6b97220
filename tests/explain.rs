//! `undice explain`, as a user runs it.
#![cfg(feature = "cli")]

mod common;

use common::{undice, undice_with};
use serde_json::json;

const STEP: &str = "explain data/step-1993.csv";
const MISPRINT: &str = "total,ways\n3,2\n4,1\n5,1\n6,4\n7,4\n8,8\n9,6\n10,5\n11,6\n";

/// The text with its lines joined, since the terminal wraps them.
fn unwrapped(text: &str) -> String {
    text.split_whitespace().collect::<Vec<_>>().join(" ")
}

#[test]
fn the_step_question_is_argued_by_cases_and_multiplied_back() {
    let json = undice(&format!("{STEP} --format json")).json();
    assert_eq!(json["solutions"], json!([{"dice": [[1, 4, 5, 6, 6, 6], [2, 2, 3, 4, 5, 5]]}]));
    assert_eq!(
        (&json["proof"]["version"], &json["proof"]["method"], &json["cases"]),
        (&json!(1), &json!("cases"), &json!(2))
    );
    let text = unwrapped(&undice(STEP).stdout);
    assert!(text.contains("(x + x⁴ + x⁵ + 3x⁶)(2x² + x³ + x⁴ + 2x⁵) = 2x³ +"), "{text}");
    assert!(text.contains("exactly one solution"), "{text}");
}

#[test]
fn the_steps_counted_are_the_lines_printed() {
    let lines = undice(STEP)
        .stdout
        .lines()
        .filter(|line| line.trim_start().starts_with("Total ") && line.contains('.'))
        .count();
    assert_eq!(undice(&format!("{STEP} --format json")).json()["steps"], lines);
}

#[test]
fn with_no_method_the_shorter_proof_is_given() {
    for dice in ["2d4", "2d6", "d2+d8", "2d6 --known 1,3,4,5,6,8"] {
        let steps =
            |method| undice(&format!("explain --like {dice} --method {method} --format json")).json()["steps"].as_u64();
        assert_eq!(steps("auto"), steps("cases").min(steps("factor")), "{dice}");
    }
}

#[test]
fn an_impossible_table_gets_the_simplest_reason() {
    let run = undice("explain --uniform 2..12 --sides 6");
    assert_eq!(run.code, 1);
    assert!(unwrapped(&run.stdout).contains("11 does not divide 36"), "{run:?}");
}

#[test]
fn a_long_search_is_reported_and_never_called_a_proof() {
    let run = undice("explain --like 2d20 --method cases");
    assert!(unwrapped(&run.stdout).contains("checked by computer") && !run.stdout.contains("proof"), "{run:?}");
    assert!(run.stdout.lines().count() < 70, "{run:?}");
    let json = undice("explain --like 2d20 --method cases --format json").json();
    assert_eq!((&json["proof"]["method"], &json["steps"]), (&json!("computer"), &json!(0)));
    assert!(json["cases"].as_u64() > json["count"].as_u64(), "{json}");
}

#[test]
fn hints_are_questions_that_give_nothing_away_in_any_format() {
    let json = undice(&format!("{STEP} --hints 3 --format json")).json();
    assert_eq!(json.as_object().unwrap().keys().collect::<Vec<_>>(), ["hints", "rules"]);
    let hints = json["hints"].as_array().unwrap();
    assert!(hints.len() == 3 && hints.iter().all(|hint| hint.as_str().unwrap().ends_with('?')), "{json}");
    for format in ["text", "markdown", "latex", "json"] {
        let text = undice(&format!("{STEP} --hints 99 --format {format}")).stdout.replace(' ', "");
        assert!(!text.contains("6,6,6") && !text.contains("onesolution") && !text.contains("Impossible"), "{text}");
    }
    assert_eq!(undice("explain --uniform 2..12 --sides 6 --hints 1").code, 0);
}

#[test]
fn a_misprint_is_sized_by_the_sum_and_then_the_repaired_table_is_argued() {
    let command = "explain - --sides 6 --faces 1..6 --ask repair";
    let text = unwrapped(&undice_with(command, MISPRINT).stdout);
    assert!(text.contains("1 too big") && text.contains("3 ways for total 7"), "{text}");
    let json = undice_with(&format!("{command} --format json"), MISPRINT).json();
    assert_eq!(json["solutions"], undice(&format!("{STEP} --format json")).json()["solutions"]);
    assert_eq!(json["proof"]["repairs"][0]["proof"]["method"], "cases");
    assert_eq!(undice(&format!("{STEP} --ask repair")).code, 1);
}

#[test]
fn the_solutions_are_those_of_solve() {
    let questions = [
        "--like 2d6 --faces 0..",
        "--like 2d6 --faces ..",
        "--like 2d4 --sides any",
        "--like 4dF --identical",
        "--like 2d6 --nonstandard",
        "--uniform 8..11 --known 7,? --known 4,?",
        "--like 3d3",
    ];
    for question in questions {
        let [explained, solved] =
            ["explain --method cases", "solve"].map(|command| undice(&format!("{command} {question} --format json")));
        assert_eq!(explained.json()["proof"]["method"], "cases", "{question}");
        assert_eq!(
            (explained.code, &explained.json()["solutions"]),
            (solved.code, &solved.json()["solutions"]),
            "{question}"
        );
    }
}

#[test]
fn bad_input_and_lack_of_time_exit_as_solve_does() {
    assert_eq!(undice_with("explain -", "total,ways\n2,x\n").code, 2);
    assert_eq!(undice_with("explain - --sides 2 --method factor", "2,1\n3,?\n4,1\n").code, 2);
    assert_eq!(undice(&format!("{STEP} --format csv")).code, 2);
    let run = undice("explain --like 8d720 --timeout 0.05 --format json");
    assert_eq!((run.code, &run.json()["status"]), (3, &json!("unfinished")));
}

#[test]
fn a_cell_with_no_upper_bound_is_argued_from_the_faces_left() {
    let run = undice_with("explain - --sides 3,4 --faces 0..2", "total,ways\n1,1..\n2,4..\n3,4..\n4,3\n");
    assert_eq!(run.code, 0, "{run:?}");
    let run = undice_with("explain - --sides 3,4 --all-distinct --faces ..3", "total,ways\n2,2\n3,?\n4,?\n6,3..\n");
    assert_eq!(run.code, 1, "{run:?}");
}
