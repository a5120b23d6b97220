//! What a program with controls of its own, such as the web page, needs of the library.

use std::collections::BTreeSet;
use std::sync::mpsc;

use undice::{
    Budget, ClassList, Combine, Depth, ExplainOptions, FitOptions, Level, MarkOptions, Options, Puzzle, Report,
    SolveOptions, Source, TableOptions,
};

fn options(settings: &[(&str, &str)]) -> Options {
    settings.iter().fold(Options::new(), |options, (name, value)| options.with(name, value).unwrap())
}

fn like(dice: &str, settings: &[(&str, &str)]) -> Puzzle {
    Source::like(dice).puzzle(&options(settings)).unwrap()
}

fn announced(puzzle: &Puzzle) -> BTreeSet<String> {
    let (sender, receiver) = mpsc::channel();
    let budget = Budget::unlimited().on_found(move |dice| sender.send(dice.to_owned()).unwrap());
    undice::solve(puzzle, &SolveOptions::default(), &budget).unwrap();
    receiver.try_iter().collect()
}

#[test]
fn only_solutions_of_the_question_itself_are_announced() {
    // The report also counts the solutions with other sides, and an objective passes worse dice on its way.
    assert_eq!(Vec::from_iter(announced(&like("2d6", &[("nonstandard", "yes")]))), ["1,2,2,3,3,4 + 1,3,4,5,6,8"]);
    assert_eq!(announced(&like("2d6", &[("minimise", "max-face")])), BTreeSet::new());
    assert!((10..=20).contains(&announced(&like("2d36", &[])).len()), "a few of its 57");
}

#[test]
fn hints_as_data_are_those_that_explain_prints() {
    let (puzzle, budget, mut options) = (like("2d4", &[]), Budget::unlimited(), ExplainOptions::default());
    options.depth = Depth::Answer;
    let all = undice::hints(&puzzle, &options, &budget).unwrap();
    options.hints = Some(all.given().len());
    assert!(all.given().len() > 1);
    assert_eq!(Report::from(all).to_html(), undice::explain(&puzzle, &options, &budget).unwrap().to_html());
}

#[test]
fn a_program_can_decide_what_was_handed_back() {
    let responses = ("r.csv", &b"Name,Answer\nOne,1 2 3 4 and 1 2 3 4\nTwo,see my photo\n"[..]);
    let marks = |decisions| {
        let mut options = MarkOptions::default();
        options.decisions = Some(decisions);
        like("2d4", &[]).mark(responses, &options, &Budget::unlimited()).unwrap()
    };
    let open = marks(vec![]);
    assert_eq!(open.to_decide(&open.marks()[0]), None);
    assert!(open.to_decide(&open.marks()[1]).unwrap().contains("see my photo"));
    assert!(!Report::from(open).to_html().contains("To mark yourself"));
    for (is_correct, score) in [(true, 1), (false, 0)] {
        let decided = marks(vec![(1, is_correct)]);
        assert_eq!(Vec::from_iter(decided.marks().iter().map(|mark| mark.score())), [Some(1), Some(score)]);
    }
}

#[test]
fn the_levels_of_a_class_list_can_be_read_and_changed() {
    let mut list = ClassList::read(("list.csv", &b"Name,Level\nOne,hard\nTwo,\nThree,easy\n"[..]), &[]).unwrap();
    list.set_level(1, Some(Level::Medium));
    list.set_level(2, None);
    list.set_level(3, Some(Level::Easy));
    assert_eq!(list.levels().unwrap(), [Some(Level::Hard), Some(Level::Medium), None]);
}

#[test]
fn a_log_of_throws_gives_its_tallies() {
    let log = Source::file("log.txt", b"7 5 7 9 7 5".to_vec());
    let fitted = log.fit(&Options::new(), &FitOptions::default(), &Budget::unlimited()).unwrap();
    let seen = fitted.tallies().into_iter().filter(|row| row.1 > 0);
    assert_eq!(Vec::from_iter(seen), [("5".into(), 2), ("7".into(), 3), ("9".into(), 1)]);
}

#[test]
fn totals_can_be_made_as_a_puzzle_makes_them() {
    let made = TableOptions::from(&options(&[("combine", "product"), ("draw", "2"), ("sides", "5")]));
    assert_eq!((made.combine, made.draw), (Combine::Product, Some(2)));
}

#[test]
fn the_sides_that_are_suggested_suit_the_table() {
    for sides in [4_i32, 8, 12] {
        let ways =
            |total: i32| if total % 5 == 0 { "?".into() } else { (sides - (total - sides - 1).abs()).to_string() };
        let gaps = String::from_iter((2..=2 * sides).map(|total| format!("{total},{}\n", ways(total))));
        let puzzle = Source::file("t.csv", gaps).puzzle(&Options::new()).unwrap();
        let error = puzzle.solve(&SolveOptions::default(), &Budget::unlimited()).unwrap_err();
        assert!(error.to_string().contains(&format!("--sides {sides}")), "{error}");
    }
}

#[test]
fn a_key_is_not_read_as_a_table() {
    let key = Source::file("key.csv", &include_bytes!("fixtures/key-version-1.csv")[..]);
    assert!(key.puzzle(&Options::new()).unwrap_err().cause().contains("is the key"));
}

#[test]
fn a_short_log_of_two_dice_is_not_read_as_tallies() {
    for header in ["Die 1,Die 2", "Red die,Blue die", "dice1,dice2"] {
        let log = Source::file("log.csv", format!("{header}\n3,4\n1,6\n2,2\n5,6\n6,6\n4,1\n"));
        assert!(log.fit(&Options::new(), &FitOptions::default(), &Budget::unlimited()).is_err(), "{header}");
    }
}

#[test]
fn an_objective_left_over_from_smaller_dice_gives_no_solution() {
    let rules = [("sides", "4"), ("faces", "0.."), ("missing", "unknown"), ("minimise", "face-sum")];
    let puzzle = Source::file("t.csv", "2,9\n3,18\n4,9\n").puzzle(&options(&rules)).unwrap();
    assert_eq!(puzzle.solve(&SolveOptions::default(), &Budget::unlimited()).unwrap().status(), undice::Status::None);
}
