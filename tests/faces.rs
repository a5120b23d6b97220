//! `undice faces` and the nets of solutions, as a user runs them.
#![cfg(feature = "cli")]

mod common;

use std::fs;

use common::{undice, undice_in};
use serde_json::{Value, json};
use undice::{Die, Solution};

fn faces(arguments: &str) -> Value {
    undice(&format!("faces {arguments} --format json")).json()
}

#[test]
fn named_pairings_are_named_back_when_typed_out() {
    for (name, typed) in [("sevens", "4-3,1-6,5-2"), ("primes", "'1-2, 3-4, 5-6'"), ("turned", "6-5,2-4,3-1")] {
        assert_eq!(faces(&format!("--opposite {name}")), faces(&format!("--opposite {typed}")));
        assert_eq!(faces(&format!("--opposite {typed}"))["name"], name);
    }
    assert_eq!(faces("--opposite 1-3,2-5,4-6"), json!({"pairs": [[1, 3], [2, 5], [4, 6]], "sums": [4, 7, 10]}));
}

#[test]
fn equal_sums_are_found_or_refuted() {
    assert_eq!(faces("1,3,4,5,6,8 --opposite equal")["sums"], json!([9, 9, 9]));
    assert_eq!(faces("-2,-1,0,1 --opposite equal")["pairs"], json!([[-2, 1], [-1, 0]]));
    let run = undice("faces 1,4,5,6,6,6 --opposite equal");
    assert!(run.code == 1 && run.stdout.contains("No pairing has equal sums"), "{run:?}");
    assert_eq!(faces("1,4,5,6,6,6")["sums"], json!([7, 10, 11]));
}

#[test]
fn a_repeated_number_may_have_several_opposites_and_then_no_formula() {
    assert_eq!(faces("--face 2")["opposite"], json!([5]));
    assert_eq!(faces("1,4,5,6,6,6 --face 6")["opposite"], json!([1, 4, 5]));
    assert_eq!(faces("1,2,2,3,3,4 --formula")["formula"], "5 - x");
    let run = undice("faces 1,4,5,6,6,6 --formula");
    assert!(run.code == 1 && run.stdout.contains("No formula exists"), "{run:?}");
}

#[test]
fn a_list_is_complete_unless_it_passes_the_limit() {
    let lists = [("", 15, true), ("--limit 15", 15, true), ("--limit 14", 14, false), ("1,1,1,2,2,2", 2, true)];
    for (arguments, count, complete) in lists {
        let list = faces(&format!("--list {arguments}"));
        assert_eq!((&list["count"], &list["complete"]), (&json!(count), &json!(complete)));
        assert_eq!(list["pairings"].as_array().unwrap().len(), count);
    }
}

#[test]
fn bad_input_is_refused_with_its_cause() {
    let refusals = [
        ("--opposite 1-2,2-3,4-5", "face 2 is used twice"),
        ("--opposite 1-2,3-4,5-7", "no face 7"),
        ("--opposite 1-2,3-4", "5, 6 are in no pair"),
        ("--opposite sevn", "sevn"),
        ("d8 --opposite primes", "7, 8 are in no pair"),
        ("--face 9", "no face 9"),
        ("d5", "5 sides"),
        ("2d6", "2 dice"),
        ("d10 --net a.svg", "10 sides"),
        ("d4 --opposite 1-4,2-3 --net a.svg", "tetrahedron"),
        ("-1..4 --pips --net a.svg", "not -1"),
        ("--edge 2 --net a.svg", "2 mm"),
        ("--net a.pdf", ".svg"),
    ];
    let folder = tempfile::tempdir().unwrap();
    for (arguments, cause) in refusals {
        let run = undice_in(folder.path(), &format!("faces {arguments}"), "");
        assert!(run.code == 2 && run.stdout.is_empty() && run.stderr.contains(cause), "{run:?}");
    }
    assert_eq!(undice_in(folder.path(), "faces 1,4,5,6,6,6 --opposite equal --net a.svg", "").code, 1);
    assert_eq!(fs::read_dir(&folder).unwrap().count(), 0);
}

#[test]
fn a_net_replaces_a_file_only_with_force() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("die.svg");
    fs::write(&path, "mine").unwrap();
    assert_eq!(undice_in(folder.path(), "faces --net die.svg", "").code, 2);
    assert_eq!(fs::read_to_string(&path).unwrap(), "mine");
    assert_eq!(undice_in(folder.path(), "faces --net die.svg --force", "").code, 0);
    assert!(
        roxmltree::Document::parse(&fs::read_to_string(&path).unwrap()).unwrap().root_element().has_tag_name("svg")
    );
}

#[test]
fn solve_prints_a_net_for_each_die_of_each_solution() {
    let folder = tempfile::tempdir().unwrap();
    assert_eq!(undice_in(folder.path(), "solve --like 2d6 --nets dice.html", "").code, 0);
    let page = fs::read_to_string(folder.path().join("dice.html")).unwrap();
    assert_eq!(page.matches("<svg").count(), 4);
    assert!(page.contains("The net of a die with the faces 1, 3, 4, 5, 6, 8"));
}

#[test]
fn the_page_of_nets_says_which_dice_have_none() {
    let set = |sides: [i64; 2]| Solution::new(sides.map(|sides| Die::new(1..=sides).unwrap()));
    let page = undice::nets(&[&set([2, 8])]).unwrap();
    assert!(page.matches("<svg").count() == 1 && page.contains("no regular solid has 2 sides"));
    assert!(undice::nets(&[&set([2, 10])]).unwrap_err().cause().contains("2 or 10 sides"));
}
