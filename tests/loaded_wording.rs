//! How `explain --loaded` writes its numbers and its hints.
#![cfg(feature = "cli")]

mod common;

use common::undice_with;

fn explained(flags: &str, table: &str) -> String {
    let run = undice_with(&format!("explain --loaded {flags}"), table);
    run.stdout.split_whitespace().collect::<Vec<_>>().join(" ")
}

#[test]
fn exact_numbers_are_written_exactly_and_others_are_marked() {
    let cases = [
        ("--like 2d6 --faces 1..6", "", "the coefficient of x in A is −1 "),
        // 2 cos(π/5) + 2 cos(3π/5) = 1, though neither is a fraction.
        ("--like 2d10 --faces 1..10", "", "q₂²q₄²q₅ the coefficient of x in A is −1 "),
        ("--like 2d10 --faces 1..10", "", "the coefficient of x in A is about −1.23607"),
        ("--like 2d10 --faces 1..10", "", "Decimals are rounded"),
        // The real factors of this palindrome start with exactly 1.
        ("- --faces 1..4", "2,2\n3,1\n4,2\n5,1\n6,2\n", "q₁ ≈ 1 − 0.780776x + x²"),
        ("- --faces 1..2", "2,1\n3,1\n4,4\n", "= 2/3. But the table gives it only 1/6."),
        ("- --faces 1..2", "2,1\n3,1\n4,2\n", "≈ 0.707107. But the table gives it only 1/4 = 0.25."),
    ];
    for (flags, table, phrase) in cases {
        let text = explained(flags, table);
        assert!(text.contains(phrase) && text.contains("Plan.") && !text.contains("1.00000"), "{phrase}: {text}");
    }
}

#[test]
fn the_answers_of_the_hints_reach_the_result_and_nothing_before_them_does() {
    let cases = [
        ("--like 2d6 --faces 1..6", "face 6: A 1/6, B 1/6"),
        ("--like 2d10 --faces 1..10", "exactly 2 solutions"),
        ("--like 2d6 --faces 1..6 --nonstandard", "no solution"),
        ("--like 2d6 --faces 1..5", "no solution"),
        ("--like 2d6 --faces 1..6 --known 1,2,4", "no solution"),
        ("--uniform 2..12 --faces 1..6", "no solution"),
        ("--uniform 3..18 --faces 1..6 --dice 3", "no solution"),
        ("--uniform 2..12 --faces 1..6 --method factor", "no solution"),
    ];
    for (flags, result) in cases {
        let hints = |depth: u8| {
            let json =
                undice_with(&format!("explain --loaded {flags} --hints 20 --depth {depth} --format json"), "").json();
            json["hints"].as_array().unwrap().iter().map(|hint| hint.as_str().unwrap().to_owned()).collect::<Vec<_>>()
        };
        let [questions, hows, answers] = [1, 2, 3].map(hints);
        assert!(answers.last().unwrap().contains(result), "{answers:?}");
        for ((question, how), answer) in questions.iter().zip(&hows).zip(&answers) {
            assert!(
                question.ends_with('?') && question.len() + 10 < how.len() && how.len() + 10 < answer.len(),
                "{answer}"
            );
            assert!(!["solution", "q₁", result].iter().any(|secret| how.contains(secret)), "{how}");
        }
    }
}
