//! Hints and the plain style, read as a pupil would read them: by their words alone.
#![cfg(feature = "cli")]

mod common;

use std::collections::{BTreeMap, BTreeSet};

use common::{undice, undice_with};
use itertools::Itertools;
use rand::{RngExt, SeedableRng};
use rand_chacha::ChaCha8Rng;
use undice::{Budget, Depth, Hint, Method, Puzzle, Rules, Source};

const STEP: &str = "explain data/step-1993.csv";
const MODEL: &str = "total,ways\n5,2\n6,5\n7,10\n8,7\n9,6\n10,1\n11,2\n12,3\n";
const NUMBERS: [&str; 9] = ["no", "one", "two", "three", "four", "five", "six", "seven", "eight"];

fn unwrapped(text: &str) -> String {
    text.split_whitespace().join(" ")
}

fn hints_of(arguments: &str, table: &str) -> Vec<String> {
    let json = undice_with(&format!("{arguments} --format json"), table).json();
    json["hints"].as_array().unwrap().iter().map(|hint| hint.as_str().unwrap().to_owned()).collect()
}

fn random_puzzle(random: &mut ChaCha8Rng, sides: usize) -> Puzzle {
    let mut die = || (0..sides).map(|_| random.random_range(1..=sides)).join(",");
    let rules = Rules::builder().faces(1..=sides as i64).build().unwrap();
    Source::like(format!("{}+{}", die(), die())).puzzle(&rules).unwrap()
}

/// How many faces of each die show each number, as far as a reader has been told.
#[derive(Clone, Default, Debug)]
struct Notes([BTreeMap<i64, usize>; 2]);

impl Notes {
    /// Takes in a sentence such as `A has two 1s and no 2 or 3, and B has one 4`.
    fn take_in(&mut self, sentence: &str) {
        if sentence.contains("est face is") {
            let faces = sentence.split(' ').filter_map(|word| word.parse::<i64>().ok()).collect_vec();
            // An end face appears at least once, and a later hint says if it is more.
            for (counts, face) in self.0.iter_mut().zip(faces.into_iter().cycle()) {
                counts.entry(face).or_insert(1);
            }
            return;
        }
        let (mut die, mut amount) = (0, None);
        for word in sentence.split([' ', ',']) {
            match (word, NUMBERS.iter().position(|number| *number == word), word.trim_end_matches('s').parse()) {
                ("A" | "B", ..) => (die, amount) = (usize::from(word == "B"), None),
                (_, Some(number), _) => amount = Some(number),
                (_, _, Ok(face)) => self.0[die].extend(amount.map(|amount| (face, amount))),
                _ => {}
            }
        }
    }

    fn dice(&self) -> [Vec<i64>; 2] {
        self.0.each_ref().map(|counts| counts.iter().flat_map(|(&face, &count)| vec![face; count]).collect())
    }
}

/// The sets of dice that a reader ends with who does no thinking, and only writes down what the hints state.
fn follow(hints: &[Hint], sides: usize) -> BTreeSet<Vec<Vec<i64>>> {
    let (mut notes, mut at_split, mut found) = (Notes::default(), BTreeMap::new(), BTreeSet::new());
    let (mut label, mut ended) = (String::new(), Vec::new());
    let mut is_alive = true;
    for hint in hints {
        let (question, answer) =
            (unwrapped(&hint.question().to_string()), unwrapped(&hint.answer().unwrap().to_string()));
        if let Some((case, rest)) = question.strip_prefix("Case ").and_then(|rest| rest.split_once(':')) {
            let parent = case.rsplit_once('.').map_or("", |halves| halves.0);
            if parent == label {
                at_split.insert(label.clone(), notes.clone());
            } else if is_alive {
                ended.push(notes.dice());
            }
            (notes, label, is_alive) = (at_split[parent].clone(), case.to_owned(), true);
            notes.take_in(rest.split_once("suppose that ").unwrap().1.split_once('.').unwrap().0);
        }
        for sentence in answer.split(". ").map(|sentence| sentence.trim_end_matches('.')) {
            match sentence.split(' ').collect_vec().as_slice() {
                ["So", "this", "is", "impossible"] | [.., "do", "not", "count"] => is_alive = false,
                ["So" | "And", ..] if !sentence.contains("at most") => notes.take_in(sentence),
                ["Only", _, "is", "still", "possible", "for", "the", "rest", "of", rest @ ..] => {
                    notes.take_in(&rest.join(" "))
                }
                [
                    "To",
                    "keep",
                    "to",
                    "faces",
                    "from",
                    _,
                    "to",
                    _,
                    "A's",
                    "lowest",
                    "face",
                    "must",
                    "be",
                    starts @ ..,
                ] => {
                    let ([a, b], starts) = (notes.dice(), starts.iter().filter_map(|word| word.parse::<i64>().ok()));
                    let (least, most) = starts.minmax().into_option().unwrap();
                    let slid = |die: &[i64], by: i64| die.iter().map(|face| face + by).collect();
                    ended.extend((least..=most).map(|start| [slid(&a, start - a[0]), slid(&b, a[0] - start)]));
                    is_alive = false;
                }
                _ => {}
            }
        }
    }
    for dice in ended.into_iter().chain(is_alive.then(|| notes.dice())) {
        assert!(
            dice.iter().all(|die| die.len() == sides),
            "{dice:?} from {:#?}",
            hints.iter().map(|hint| hint.answer().unwrap().to_string()).collect_vec()
        );
        found.insert(dice.into_iter().sorted().collect());
    }
    found
}

#[test]
fn following_only_the_answers_ends_at_the_solutions_by_totals_of_the_table() {
    let mut random = ChaCha8Rng::seed_from_u64(15);
    let mut with_cases = 0;
    for sides in [[4; 60], [6; 60], [6; 60]].concat().into_iter().chain([8; 12]) {
        let puzzle = random_puzzle(&mut random, sides);
        let explanation = puzzle.explain(Some(Method::Cases), &Budget::unlimited()).unwrap();
        let hints = explanation.hints_at(Depth::Answer, usize::MAX).unwrap();
        let solutions = explanation.outcome().solutions().into_iter();
        let solutions = solutions.map(|set| set.dice().iter().map(|die| die.faces().collect()).sorted().collect());
        assert_eq!(follow(hints.given(), sides), solutions.collect(), "{:?}", puzzle.table());

        let (lowest, highest) = puzzle.table().extremes();
        for hint in hints.given() {
            let question = hint.question().to_string();
            let named = question.split("the total ").skip(1).filter_map(|rest| rest.split('.').next()?.parse().ok());
            assert!(named.chain(hint.total()).all(|total| (lowest..=highest).contains(&total)), "{question}");
        }
        with_cases += usize::from(explanation.cases() > 1);
    }
    assert!((50..180).contains(&with_cases), "{with_cases}");
}

#[test]
fn each_depth_adds_to_the_one_before() {
    let [questions, hows, answers] =
        [1, 2, 3].map(|depth| hints_of(&format!("explain - --faces 1..6 --hints 9 --depth {depth}"), MODEL));
    assert!(questions[0].contains("2 × 3 = 6 ways"), "{questions:?}");
    assert!(
        questions[1].ends_with("Look at the total 11. Could A have a 5? How many 5s must B have?"),
        "{questions:?}"
    );
    assert!(hows[1].contains("one 5 on A would make with B's 6s") && !hows[1].contains("two 5s"), "{hows:?}");
    assert!(answers[1].contains("So A has no 5.") && answers[1].contains("So B has two 5s."), "{answers:?}");
    for ((question, how), answer) in questions.iter().zip(&hows).zip(&answers) {
        assert!(how.starts_with(question) && answer.starts_with(how) && answer.len() > how.len(), "{answer}");
    }
    let totals = questions.iter().filter_map(|hint| hint.split_once("Look at the total ")?.1.split('.').next());
    assert_eq!(totals.collect_vec(), ["12", "11", "10", "9", "8"]);
}

#[test]
fn every_kind_of_argument_answers_all_its_hints() {
    let questions = [
        "--like 2d6 --method factor",
        "--like 2d6 --faces 1..6 --loaded",
        "--uniform 2..12 --faces 1..6 --loaded",
        "--uniform 2..12 --sides 6",
        "--like 2d20 --method cases",
        "--like 2d4 --sides any --method cases",
        "--like 3d3 --identical --method cases",
        "data/step-1993.csv --ask repair",
    ];
    for question in questions {
        let [asked, told, answered] =
            [1, 2, 3].map(|depth| hints_of(&format!("explain {question} --hints 99 --depth {depth}"), ""));
        let grows = asked.iter().zip(&told).zip(&answered).all(|((a, b), c)| a.len() < b.len() && b.len() < c.len());
        assert!(!asked.is_empty() && grows, "{question}: {answered:?}");
    }
}

#[test]
fn the_plain_style_has_no_algebra_and_ends_on_the_grid() {
    let text = undice_with("explain - --faces 1..6 --style plain", MODEL).stdout;
    let wanted = [
        "12 has 3 ways.",
        "A: ? ? ? ? ? 6",
        "B: ? ? ? 6 6 6",
        "Even one 5 on A would make 3 ways",
        "6 │ 10 11 11 12 12 12",
    ];
    assert!(wanted.iter().all(|part| unwrapped(&text).contains(part)), "{text}");
    let questions = [
        "--like 2d4",
        "--like 2d4 --faces 0..",
        "--like 3d3",
        "--like 2d4 --sides any",
        "--like 4dF --identical",
        "--like 2d6 --faces ..",
    ];
    for question in questions.into_iter().chain(["data/step-1993.csv", "data/step-1993.csv --ask repair"]) {
        let html = undice(&format!("explain {question} --style plain --format html")).stdout;
        assert!(html.contains("</main>") && !html.contains("<math"), "{question}");
    }
    let html = undice(&format!("{STEP} --style plain --format html")).stdout;
    assert!(html.contains("aria-label=\"1 ? ? ? ? ?\"><svg") && html.contains("Addition grid"), "{html}");
}

#[test]
fn both_styles_tell_one_proof() {
    let [plain, algebra] =
        ["plain", "algebra"].map(|style| undice(&format!("{STEP} --style {style} --format json")).json());
    assert_eq!((&plain["proof"]["method"], &plain), (&"cases".into(), &algebra));
}

#[test]
fn what_needs_polynomials_is_refused_in_plain_and_from_an_attempt() {
    for asked in ["--style plain", "--hints 1 --so-far 1,?,?,?,?,?"] {
        for other in ["--method factor", "--loaded"] {
            let run = undice(&format!("{STEP} {asked} {other}"));
            assert!(run.code == 2 && run.stderr.contains(other), "{run:?}");
        }
    }
    for alone in ["--so-far 1,?,?,?,?,?", "--depth 2"] {
        let run = undice(&format!("{STEP} {alone}"));
        assert!(run.code == 2 && run.stderr.contains("--hints"), "{run:?}");
    }
}

#[test]
fn an_attempt_that_cannot_be_finished_is_told_why_first() {
    let told = [
        (
            "1,1,?,?,?,? + 2,2,?,?,?,?",
            "at the total 3. If A is 1,1,?,?,?,? and B is 2,2,?,?,?,?, your faces make that in 4 ways",
        ),
        ("1,4,5,6,6,6 + 2,2,3,4,4,5", "at the total 5."),
        ("6,?,?,?,?,? + 6,?,?,?,?,?", "no total is above 11"),
        ("7,?,?,?,?,? + ?,?,?,?,?,?", "a face shows 7"),
        ("1,1,?,?,?,? + 2,?,?,?,?,?", "at the total "),
    ];
    for (attempt, why) in told {
        let first = &hints_of(&format!("{STEP} --hints 1 --so-far '{attempt}'"), "")[0];
        assert!(first.starts_with("Your attempt cannot be finished.") && first.contains(why), "{first}");
    }
    for unclear in ["1,?,? + 2,?", "six"] {
        let run = undice(&format!("{STEP} --hints 1 --so-far '{unclear}'"));
        assert!(run.code == 2 && run.stderr.contains("?,?,?,?,?,? + ?,?,?,?,?,?"), "{run:?}");
    }
}

#[test]
fn hints_carry_on_from_an_attempt_under_its_own_names() {
    for (attempt, next) in
        [("1,?,?,?,?,? + 2,2,?,?,?,?", "Could A have a 2?"), ("2 2 ? ? ? ? and 1 ? ? ? ? ?", "Could B have a 2?")]
    {
        let hints = hints_of(&format!("{STEP} --hints 99 --depth 3 --so-far '{attempt}'"), "");
        assert!(hints[0].contains(next) && !hints.concat().contains("Case"), "{hints:?}");
        assert!(hints[hints.len() - 1].contains("1,4,5,6,6,6 + 2,2,3,4,5,5"), "{hints:?}");
    }
    let done = hints_of(&format!("{STEP} --hints 3 --so-far '1,4,5,6,6,6 + 2,2,3,4,5,5'"), "");
    assert!(done.len() == 1 && done[0].contains("they are a solution"), "{done:?}");
}

#[test]
fn an_attempt_is_called_unfinishable_just_if_no_solution_has_its_faces() {
    let mut random = ChaCha8Rng::seed_from_u64(16);
    let mut verdicts = [0, 0];
    for _ in 0..150 {
        let puzzle = random_puzzle(&mut random, 4);
        let solved = puzzle.explain(None, &Budget::unlimited()).unwrap();
        let mut typed = |_| (0..random.random_range(0..=3)).map(|_| random.random_range(1..=4)).collect_vec();
        let attempt: [Vec<i64>; 2] = std::array::from_fn(&mut typed);
        let has = |die: &undice::Die, faces: &[i64]| {
            faces
                .iter()
                .counts()
                .into_iter()
                .all(|(&face, count)| die.faces().filter(|&own| own == face).count() >= count)
        };
        let extends = solved.outcome().solutions().iter().any(|set| {
            set.dice().iter().permutations(2).any(|dice| dice.iter().zip(&attempt).all(|(die, faces)| has(die, faces)))
        });
        let mut options = undice::ExplainOptions::default();
        let die = |faces: &Vec<i64>| faces.iter().map(i64::to_string).pad_using(4, |_| "?".to_owned()).join(",");
        (options.hints, options.so_far) = (Some(1), Some(attempt.iter().map(die).join(" + ")));
        let text =
            undice::explain(&puzzle, &options, &Budget::unlimited()).unwrap().render(undice::Format::Json).unwrap();
        assert_eq!(text.contains("cannot be finished"), !extends, "{options:?}: {text}");
        verdicts[usize::from(extends)] += 1;
    }
    assert!(verdicts.iter().all(|&count| count > 25), "{verdicts:?}");
}

#[test]
fn a_proof_by_cases_names_its_dice_as_solve_does() {
    let mut random = ChaCha8Rng::seed_from_u64(17);
    for _ in 0..100 {
        let explanation = random_puzzle(&mut random, 5).explain(Some(Method::Cases), &Budget::unlimited()).unwrap();
        let [only] = explanation.outcome().solutions()[..] else { continue };
        let [a, b] = [0, 1].map(|die| only.dice()[die].faces().join(", "));
        let text = unwrapped(&undice::Report::from(explanation).render(undice::Format::Text).unwrap());
        assert!(
            text.contains(&format!("A is {a} and B is {b}.")) && text.ends_with(&format!("A: {a} B: {b}")),
            "{text}"
        );
    }
}

#[test]
fn the_algebra_gives_its_plan_each_equation_and_each_premise_before_they_are_used() {
    let table = "total,ways\n2,12\n4,4\n5,4\n6,4\n7,6\n9,2\n10,2\n11,2\n";
    let text = undice_with("explain - --method cases", table).stdout;
    assert!(text.find("The plan") < text.find("aₖ"), "{text}");
    assert!(unwrapped(&text).contains("Total 4: a₁b₃ + a₂b₂ + a₃b₁ = 4. With the values so far"), "{text}");
    let steps =
        text.lines().filter_map(|line| line.trim_start().strip_prefix("Total ")?.split(':').next()?.parse().ok());
    assert!(steps.tuple_windows().all(|(last, next): (i64, i64)| (last - next).abs() <= 2), "it jumps: {text}");
    for step in unwrapped(&text).split("Total ") {
        assert!(step.find("We know").zip(step.find("too big")).is_none_or(|(premise, used)| premise < used), "{step}");
    }
    let text = unwrapped(&undice("explain --like 2d4 --nonstandard --method cases").stdout);
    assert!(text.contains("B is 1, 2, 3, 4. But these dice break a rule") && !text.contains("Subtracting"), "{text}");
}

#[test]
fn an_attempt_at_a_misprint_may_suit_any_of_its_repairs() {
    let told = |attempt: &str| {
        let command = format!("explain - --sides 3 --faces 1..3 --ask repair --hints 99 --so-far '{attempt}'");
        hints_of(&command, "total,ways\n2,2\n3,?\n4,2\n5,?\n6,2\n").concat()
    };
    let third = told("1,1,2 + 1,2,?");
    assert!(third.contains("total 6 to be 0") && !third.contains("cannot be finished"), "{third}");
    assert!(told("1,1,1 + 1,1,?").contains("cannot be finished"));
}
