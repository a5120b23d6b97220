//! `solve --loaded` and `explain --loaded`, as a user runs them.
#![cfg(feature = "cli")]

mod common;

use common::{undice, undice_with};
use serde_json::json;

#[test]
fn decimals_are_taken_as_written_and_give_back_the_weights() {
    // (0.3 + 0.7x)(0.4 + 0.6x)
    let run = undice_with("solve - --loaded --faces 1..2 --format json", "total,p\n2,0.12\n3,0.46\n4,0.42\n");
    assert_eq!(run.json()["solutions"], json!([{"weights": [{"1": 0.3, "2": 0.7}, {"1": 0.4, "2": 0.6}]}]));
}

#[test]
fn counts_that_no_fair_coins_have_can_come_from_irrational_weights() {
    let table = "total,ways\n0,1\n1,3\n2,1\n";
    assert_eq!(undice_with("solve - --faces 0..1", table).code, 1);
    let found = undice_with("solve - --faces 0..1 --loaded --format json", table).json();
    let weight = found["solutions"][0]["weights"][0]["0"].as_f64().unwrap();
    assert!((weight - (5.0 - 5f64.sqrt()) / 10.0).abs() < 1e-15, "{found}");
}

#[test]
fn sides_give_only_the_number_of_dice() {
    let run = undice_with("solve - --loaded --faces 0..1 --format json", "# sides: 5,5,7\n0,1\n1,3\n2,3\n3,1\n");
    assert_eq!((&run.json()["rules"]["dice"], &run.json()["count"]), (&json!(3), &json!(1)));
    assert!(run.stderr.contains("sides do not apply"), "{run:?}");
}

#[test]
fn counting_lists_nothing() {
    let found = undice("solve --like 2d12 --faces 1..12 --loaded --count --format json").json();
    assert_eq!((&found["count"], found.get("solutions")), (&json!(4), None));
}

#[test]
fn what_has_no_meaning_for_loaded_dice_is_refused() {
    let refusals = [
        ("", "--faces 1..6"),
        ("--faces 1..", "--faces 1..6"),
        ("--faces 1..6 --distinct", "--distinct"),
        ("--faces 1..6 --known 1,?", "leaves faces open"),
        ("--faces 1..6 --method cases", "--method factor"),
        ("--faces 1..6 --limit 0", "--limit 0"),
    ];
    for (flags, fix) in refusals {
        let run = undice(&format!("solve --like 2d6 --loaded {flags}"));
        assert!(run.code == 2 && run.stderr.contains(fix), "{run:?}");
    }
    let run = undice_with("solve - --loaded --faces 1..2", "2,1\n3,?\n4,1\n");
    assert!(run.code == 2 && run.stderr.contains("exact figure"), "{run:?}");
}

#[test]
fn equally_likely_totals_are_refuted_by_two_arguments() {
    let question = "explain --uniform 2..12 --faces 1..6 --loaded --format json";
    let (ends, factors) = (undice(question), undice(&format!("{question} --method factor")));
    assert_eq!((ends.code, &ends.json()["proof"]["rule"]), (1, &json!("ends")));
    assert_eq!((factors.code, &factors.json()["proof"]["sharings"]), (1, &json!([])));
}

#[test]
fn the_argument_for_2d10_accounts_for_every_sharing() {
    // Each die takes 1 + x and four of the four pairs of quadratics: 19 ordered ways, of which one is symmetric.
    let found = undice("explain --like 2d10 --faces 1..10 --loaded --format json").json();
    let sharings = found["proof"]["sharings"].as_array().unwrap();
    let refuted =
        sharings.iter().filter(|sharing| sharing["negative"]["coefficient"].as_f64().is_some_and(|c| c < 0.0));
    assert_eq!((sharings.len(), refuted.count(), &found["count"]), (10, 8, &json!(2)));
}

#[test]
fn a_long_search_is_not_passed_off_as_a_proof() {
    let run = undice("explain --like 2d18 --faces 1..18 --loaded");
    assert!(run.code == 0 && run.stdout.contains("computer"), "{run:?}");
}

#[test]
fn hints_give_nothing_away() {
    let run = undice("explain --uniform 2..12 --faces 1..6 --loaded --hints 2 --format json");
    assert_eq!((run.code, run.json()["hints"].as_array().unwrap().len(), run.json().get("status")), (0, 2, None));
}
