//! Counts that others have published, and the two methods held to each other past the reach of brute force.

use undice::{Budget, Method, Options, Outcome, SolveOptions, Source};

/// Pairs of n-sided dice with the totals of 2dn, for n from 2 to 120: OEIS A111588, as continued by two
/// independent programs.
const PAIRS: [u128; 119] = [
    1, 1, 2, 1, 2, 1, 4, 2, 2, 1, 8, 1, 2, 2, 10, 1, 8, 1, 8, 2, 2, 1, 33, 2, 2, 4, 8, 1, 13, 1, 26, 2, 2, 2, 57, 1, 2,
    2, 33, 1, 13, 1, 8, 8, 2, 1, 140, 2, 8, 2, 8, 1, 33, 2, 33, 2, 2, 1, 125, 1, 2, 8, 71, 2, 13, 1, 8, 2, 13, 1, 348,
    1, 2, 8, 8, 2, 13, 1, 140, 10, 2, 1, 122, 2, 2, 2, 33, 1, 118, 2, 8, 2, 2, 2, 583, 1, 8, 8, 59, 1, 13, 1, 33, 13,
    2, 1, 349, 1, 13, 2, 140, 1, 13, 2, 8, 8, 2, 2, 956,
];

fn outcome(source: &Source, rules: &[(&str, &str)], method: Option<Method>, count_only: bool) -> Outcome {
    let options = rules.iter().fold(Options::new(), |options, (name, value)| options.with(name, value).unwrap());
    let mut search = SolveOptions::default();
    (search.method, search.count_only) = (method, count_only);
    let outcome = source.puzzle(&options).unwrap().solve(&search, &Budget::unlimited()).unwrap();
    assert!(outcome.is_complete());
    outcome
}

fn count(source: Source, rules: &[(&str, &str)]) -> u128 {
    outcome(&source, rules, None, true).count().unwrap()
}

#[test]
fn pairs_with_the_totals_of_2dn_are_as_published() {
    for (sides, pairs) in (2..).zip(PAIRS) {
        assert_eq!(count(Source::like(format!("2d{sides}")), &[]), pairs, "2d{sides}");
    }
    assert_eq!(count(Source::like("2d210"), &[]), 290);
    assert_eq!(count(Source::like("2d240"), &[]), 6429);
}

#[test]
fn the_stored_counts_begin_with_the_published_ones() {
    let rows = include_str!("../data/pair-counts.csv").lines().skip(1);
    let stored: Vec<u128> = rows.map(|row| row.split_once(',').unwrap().1.parse().unwrap()).collect();
    assert_eq!((stored.len(), &stored[..PAIRS.len()]), (999, &PAIRS[..]));
}

#[test]
fn dice_with_equally_likely_totals_are_as_published() {
    // OEIS A273013 and A131514.
    assert_eq!(count(Source::uniform("0..143"), &[]), 42);
    assert_eq!(count(Source::uniform("0..575"), &[]), 230);
    assert_eq!(count(Source::uniform("0..215"), &[("dice", "3")]), 71);
    assert_eq!(count(Source::uniform("0..1727"), &[("dice", "3")]), 3660);
}

#[test]
fn slides_by_the_billion_are_counted_by_arithmetic() {
    assert_eq!(count(Source::like("2d6+1000000"), &[]), 500_001 + 1_000_001);
    // Three equal dice share out n as a partition into at most three parts, and three unlike dice in order.
    let n: u128 = 900_000_000;
    assert_eq!(count(Source::like(format!("3d6+{n}")), &[]), ((n + 3).pow(2) + 6) / 12 + (n + 1) * (n + 2) / 2);
}

#[test]
fn the_methods_list_the_same_dice() {
    let puzzles: [(&str, &[(&str, &str)]); 10] = [
        ("d{1,4,7,10}+d{2,5,8,11}+d{0,6}", &[("faces", "0..12")]),
        ("2d24", &[]),
        ("4d6", &[]),
        ("3d8", &[("faces", "0..9")]),
        ("d4+d6+d12", &[]),
        ("2d12", &[("sides", "any")]),
        ("3d4", &[("dice", "2"), ("sides", "16")]),
        ("d{1,1,2,5}+d{1,1,2,5}+d{1,3,4,4}+d4", &[]),
        ("d{1,2,2,7}+2d6", &[("sides", "any")]),
        ("d{1:2,2:2,5:2}+d{1:3,4:3}+d6", &[("known", "1,?,?,?,?,?")]),
    ];
    for (dice, rules) in puzzles {
        let [factor, cases] =
            [Method::Factor, Method::Cases].map(|method| outcome(&Source::like(dice), rules, Some(method), false));
        assert!(!factor.solutions().is_empty(), "{dice}");
        assert_eq!(factor.solutions(), cases.solutions(), "{dice}");
    }
}
