//! `undice table`, as a user runs it.
#![cfg(feature = "cli")]

mod common;

use common::{undice, undice_with};
use serde_json::json;

#[test]
fn the_table_counts_every_throw_and_the_modifier() {
    let throws = || itertools::iproduct!(1..=4, [-1, 0, 0, 30], 1..=6).map(|(a, b, c)| a + b + c - 2);
    let rows = (-5..50).map(|total| (total, throws().filter(|&throw| throw == total).count()));
    let rows: Vec<_> =
        rows.filter(|row| row.1 > 0).map(|(total, ways)| json!({"total": total, "ways": ways})).collect();
    assert_eq!(undice("table d4+d{-1,0,0,30}+d6-2 --format json").json()["table"], json!(rows));
}

#[test]
fn ways_past_two_to_the_53_are_strings() {
    let table = &undice("table 60d2 --format json").json()["table"];
    assert_eq!((&table[1]["ways"], &table[30]["ways"]), (&json!(60), &json!("118264581564861424")));
}

#[test]
fn solve_reads_the_csv() {
    let csv = undice("table 1,4,5,6,6,6+2,2,3,4,5,5 --format csv").stdout;
    assert!(csv.starts_with("total,ways\n3,2\n"));
    let solutions = &undice_with("solve - --faces 1..6 --format json", csv).json()["solutions"];
    assert_eq!(solutions[0]["dice"], json!([[1, 4, 5, 6, 6, 6], [2, 2, 3, 4, 5, 5]]));
}

#[test]
fn the_grid_holds_the_totals() {
    assert_eq!(undice("table -1,1+d3+10 --grid --format json").json()["grid"], json!([[10, 11, 12], [12, 13, 14]]));
    for format in ["text", "markdown", "latex", "html"] {
        let has_grid = |flag| undice(&format!("table 2d6 {flag} --format {format}")).stdout.contains("Addition grid");
        assert!(has_grid("--grid") && !has_grid(""), "{format}");
    }
}

#[test]
fn the_longest_table_is_abridged_only_for_reading() {
    assert_eq!(undice("table d100000 --format csv").stdout.lines().count(), 100_001);
    let text = undice("table d100000").stdout;
    assert!(text.lines().count() < 200 && text.contains("--format csv"));
}

#[test]
fn bad_input_is_refused_with_its_cause() {
    let refusals = [("3d6 --grid", "two dice"), ("2d2000 --grid", "limit"), ("2d100000", "limit"), ("2d", "fix")];
    for (arguments, cause) in refusals {
        let run = undice(&format!("table {arguments}"));
        assert!(run.code == 2 && run.stdout.is_empty() && run.stderr.contains(cause), "{run:?}");
    }
}

#[test]
fn running_out_of_time_gives_no_table() {
    let run = undice("table 100d1000 --timeout 0.000001 --format json");
    assert_eq!((run.code, run.json()), (3, json!({"table": null, "complete": false})));
}
