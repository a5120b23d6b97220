//! The worked solution and the hints for a table with one wrong cell.
#![cfg(feature = "cli")]

mod common;

use common::{Run, undice, undice_with};
use itertools::Itertools;
use serde_json::json;

const SAMPLE: &str = "explain data/samples/misprint.csv --ask repair";

fn repaired(table: &str, flags: &str) -> Run {
    undice_with(&format!("explain - --ask repair {flags}"), table.replace(' ', "\n").replace(':', ","))
}

fn unwrapped(run: &Run) -> String {
    run.stdout.split_whitespace().join(" ")
}

#[test]
fn a_rival_cell_is_ruled_out_before_the_repair_in_either_style() {
    for style in ["plain", "algebra"] {
        let text = unwrapped(&undice(&format!("{SAMPLE} --style {style}")));
        let marks = [
            "5 too small",
            "= 254",
            "totals 2 and 8",
            "Suppose that total 2 has 5 ways",
            "no dice have this table",
            "8 ways for total 8",
            "exactly one solution",
        ];
        let places = marks.map(|mark| text.find(mark).unwrap_or_else(|| panic!("{mark}: {text}")));
        assert!(places.is_sorted() && !text.contains("computer") && !text.contains("no solution"), "{text}");
        assert_eq!(text.contains("total t,") || text.contains(['₁', '²']), style == "algebra", "{text}");
    }
}

#[test]
fn the_json_gives_each_reason() {
    let proof = &undice(&format!("{SAMPLE} --format json")).json()["proof"];
    assert_eq!((&proof["version"], &proof["error"], &proof["suspects"]), (&json!(1), &json!(5), &json!([2, 8])));
    assert_eq!(proof["remainder"], json!({"sum": 254, "modulus": 6}));
    assert_eq!(proof["pool"]["highest"], json!({"total": 12, "beyond": "out-of-reach"}));
    assert_eq!(proof["rivals"][0]["changes"], json!([{"total": 2, "ways": 5}]));
    assert_eq!(proof["rivals"][0]["proof"]["method"], "cases");
}

#[test]
fn a_total_out_of_reach_is_the_misprint_at_once() {
    let proof = &repaired("2:1 3:2 4:1 9:1", "--sides 2 --faces 1..4 --format json").json()["proof"];
    assert_eq!(
        (&proof["pool"]["rule"], &proof["suspects"], &proof["rivals"]),
        (&json!("stray"), &json!([9]), &json!([]))
    );
}

#[test]
fn with_no_cap_far_totals_are_ruled_out_or_said_to_be_untried() {
    let ruled_out = unwrapped(&repaired("2:1 3:2 4:3 5:2", "--sides 3"));
    assert!(ruled_out.contains("a total from 2 to 8") && !ruled_out.contains("were tried"), "{ruled_out}");
    // 1,1,1 + 1,2,k has this table but for one cell, however large k is.
    let untried = unwrapped(&repaired("2:3 3:3", "--sides 3"));
    assert!(untried.contains("further out may give dice too") && untried.contains("were tried"), "{untried}");
}

#[test]
fn a_zero_at_the_end_of_an_open_table_still_counts() {
    let run = repaired("2:1 3:1 4:3 5:5 6:0 7:6", "--sides 4 --faces 1..4 --missing unknown");
    assert!(run.code == 1 && unwrapped(&run).contains("no change to one cell gives dice"), "{run:?}");
}

#[test]
fn far_too_many_rivals_are_left_to_the_computer_and_said_to_be() {
    let run = repaired("2:1 3:1 4:1 40:1 41:1", "--sides 2,3 --faces 1..39");
    assert!(unwrapped(&run).contains("A search by computer found no dice for"), "{run:?}");
}

#[test]
fn the_hints_lead_through_the_rival_to_the_dice() {
    let hints = |depth: u8| {
        let run = undice(&format!("{SAMPLE} --hints 99 --depth {depth} --format json"));
        run.json()["hints"].as_array().unwrap().iter().map(|hint| hint.as_str().unwrap().to_owned()).collect_vec()
    };
    let [questions, hows, answers] = [1, 2, 3].map(hints);
    for ((question, how), answer) in questions.iter().zip_eq(&hows).zip_eq(&answers) {
        assert!(how.starts_with(question) && answer.starts_with(how) && question != how && how != answer, "{answer}");
    }
    assert!(!hows.concat().contains("8 ways for total 8"));
    let marks = ["5 too small", "Suppose that total 2 has 5 ways", "8 ways for total 8", "1,4,5,6,6,6"];
    let places =
        marks.map(|mark| answers.iter().position(|hint| hint.contains(mark)).unwrap_or_else(|| panic!("{mark}")));
    assert!(places.is_sorted(), "{answers:?}");
}
