//! Reads each printed formula back, with arithmetic of its own.

use std::iter::Peekable;
use std::str::Chars;

use super::*;
use crate::faces::Pairings;
use crate::model::Die;

fn sum(text: &mut Peekable<Chars>, x: i64) -> i64 {
    let mut value = product(text, x);
    while let Some(sign) = text.next_if(|&next| "+-".contains(next)) {
        value += product(text, x) * if sign == '+' { 1 } else { -1 };
    }
    value
}

fn product(text: &mut Peekable<Chars>, x: i64) -> i64 {
    let mut value = atom(text, x);
    while let Some(sign) = text.next_if(|&next| "*/%".contains(next)) {
        let right = atom(text, x);
        assert!(sign == '*' || (value >= 0 && right > 0), "{value} {sign} {right}");
        value = match sign {
            '*' => value * right,
            '/' => value / right,
            _ => value % right,
        };
    }
    value
}

fn atom(text: &mut Peekable<Chars>, x: i64) -> i64 {
    match text.next_if(|&next| "x(".contains(next)) {
        Some('x') => x,
        Some(_) => {
            let value = sum(text, x);
            assert_eq!(text.next(), Some(')'));
            value
        }
        None => text.peeking_take_while(char::is_ascii_digit).collect::<String>().parse().unwrap(),
    }
}

/// The formula for a pairing without its spaces, once it has given the right answer for every face.
fn checked(finder: &mut FormulaFinder, pairing: &Pairing) -> String {
    let FoundFormula::Formula(formula) = finder.find(pairing, &Budget::unlimited()) else {
        panic!("none for {pairing}")
    };
    let formula = formula.replace(' ', "");
    for (x, opposite) in pairing.pairs().iter().flat_map(|&(a, b)| [(a, b), (b, a)]) {
        let mut text = formula.chars().peekable();
        assert_eq!((sum(&mut text, x), text.next()), (opposite, None), "{formula} at {x}");
    }
    formula
}

fn formula_for(pairs: impl IntoIterator<Item = (i64, i64)>) -> String {
    checked(&mut FormulaFinder::default(), &Pairing::new(pairs))
}

#[test]
fn each_pairing_of_a_cube_has_a_formula_of_at_most_four_operations() {
    let mut finder = FormulaFinder::default();
    for pairing in Pairings::of(&Die::ordinary(6)) {
        let formula = checked(&mut finder, &pairing);
        assert!(formula.matches(['+', '-', '*', '/', '%']).count() <= 4, "{formula}");
        assert!(formula.len() <= "10553%(x+12)%7".len(), "{formula}");
    }
}

#[test]
fn equal_sums_give_a_subtraction_at_any_size() {
    assert_eq!(formula_for([(1, 6), (2, 5), (3, 4)]), "7-x");
    assert_eq!(formula_for([(1, 4), (2, 3), (2, 3)]), "5-x");
    assert_eq!(formula_for([(-5, 2), (-4, 1), (-3, 0)]), "0-x-3");
    assert_eq!(formula_for((1..=50_000).map(|face| (face, 100_001 - face))), "100001-x");
    assert_eq!(formula_for([(1, 1), (2, 2)]), "x");
}

#[test]
fn a_pattern_is_found_on_a_large_die() {
    assert!(formula_for((1..=50).map(|pair| (2 * pair - 1, 2 * pair))).len() <= "x-1+x%2*2".len());
}

#[test]
fn remainders_give_a_formula_where_there_is_no_pattern() {
    for pairs in [&[(1, 5), (2, 3), (4, 8), (6, 7)][..], &[(-3, 8), (-1, 0), (2, 5)]] {
        let points = Pairing::new(pairs.iter().copied()).opposites();
        let formula = remainders::once(&points, &mut Budget::unlimited().meter()).unwrap().unwrap();
        let text = formula.to_string().replace(' ', "");
        assert!(points.iter().all(|&(x, opposite)| sum(&mut text.chars().peekable(), x) == opposite), "{text}");
    }
}

#[test]
fn a_number_with_two_opposites_has_no_formula() {
    let finding = FormulaFinder::default().find(&Pairing::new([(1, 6), (4, 6), (5, 6)]), &Budget::unlimited());
    assert_eq!(finding, FoundFormula::Ambiguous(6, [1, 4]));
}

#[test]
fn a_cancelled_search_does_not_say_that_it_found_none() {
    let budget = Budget::unlimited();
    budget.cancel();
    assert_eq!(
        FormulaFinder::default().find(&Pairing::new([(1, 3), (2, 4), (5, 6)]), &budget),
        FoundFormula::Unfinished
    );
}
