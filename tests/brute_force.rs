//! Both methods, held to brute force under every rule. Nothing here uses the library's own checks.

use std::collections::{BTreeMap, BTreeSet};

use itertools::Itertools;
use proptest::collection::vec;
use proptest::option::weighted;
use proptest::prelude::*;
use proptest::test_runner::{Config, RngSeed};
use rayon::prelude::*;
use undice::{Budget, Method, Options, Outcome, Puzzle, SolveOptions, Table};

type Set = Vec<Vec<i64>>;

fn totals(set: &Set) -> BTreeMap<i64, u64> {
    let throws = set.iter().multi_cartesian_product().map(|throw| throw.into_iter().sum::<i64>());
    throws.counts().into_iter().map(|(total, ways)| (total, ways as u64)).collect()
}

fn in_order(set: impl IntoIterator<Item = Vec<i64>>) -> Set {
    let dice = set.into_iter().map(|die| die.into_iter().sorted().collect_vec());
    dice.sorted_by_key(|die| (die.len(), die.clone())).collect()
}

/// Every set of dice with these sides and faces.
fn all_sets(sides: &[usize], low: i64, high: i64) -> impl Iterator<Item = Set> {
    let dice = |&sides: &usize| (low..=high).combinations_with_replacement(sides).collect_vec();
    sides.iter().map(dice).multi_cartesian_product().map(in_order)
}

/// Every set with these sides and this table, by trying each die whose totals could still fit.
fn sets_with_table(table: &BTreeMap<i64, u64>, sides: &[usize], low: i64, high: i64) -> BTreeSet<Set> {
    let extremes = (*table.keys().next().unwrap(), *table.keys().last().unwrap());
    let ends = |set: &Set| (set.iter().map(|die| die[0]).sum(), set.iter().map(|die| die[die.len() - 1]).sum());
    all_sets(sides, low, high).filter(|set| ends(set) == extremes && totals(set) == *table).collect()
}

fn found(outcome: &Outcome) -> Vec<Set> {
    outcome.solutions().iter().map(|set| set.dice().iter().map(|die| die.faces().collect()).collect()).collect()
}

fn solve(puzzle: &Puzzle, method: Option<Method>, count_only: bool) -> Outcome {
    let mut options = SolveOptions::default();
    (options.method, options.count_only) = (method, count_only);
    let outcome = puzzle.solve(&options, &Budget::unlimited()).unwrap();
    assert!(outcome.is_complete());
    outcome
}

#[derive(Clone, Debug)]
struct Question {
    thrown: Set,
    faces: (i64, i64),
    any_sides: bool,
    /// For some of the dice thrown, which faces are given.
    known: Vec<Option<Vec<bool>>>,
    switches: [bool; 4],
    without: Option<i64>,
    except: Option<usize>,
}

const SWITCHES: [&str; 4] = ["identical", "distinct", "all-distinct", "nonstandard"];

impl Question {
    fn known(&self) -> Vec<Vec<Option<i64>>> {
        let hide = |(die, given): (&Vec<i64>, &Option<Vec<bool>>)| {
            Some(die.iter().zip(given.as_ref()?).map(|(&face, &given)| given.then_some(face)).collect())
        };
        self.thrown.iter().zip(&self.known).filter_map(hide).collect()
    }

    fn sides(&self) -> Vec<Vec<usize>> {
        let thrown = self.thrown.iter().map(Vec::len).collect_vec();
        let ways: usize = thrown.iter().product();
        if !self.any_sides {
            return vec![thrown];
        }
        (2..=ways)
            .combinations_with_replacement(thrown.len())
            .filter(|sides| sides.iter().product::<usize>() == ways)
            .collect()
    }

    fn obeys(&self, set: &Set) -> bool {
        let known = self.known();
        let fits = |known: &Vec<Option<i64>>, die: &Vec<i64>| {
            let enough = |(face, count): (&i64, usize)| die.iter().filter(|shown| *shown == face).count() >= count;
            known.len() == die.len() && known.iter().flatten().counts().into_iter().all(enough)
        };
        let holds = [
            set.iter().all_equal(),
            set.iter().all(|die| die.iter().all_unique()),
            set.iter().flatten().all_unique(),
            !set.iter().all(|die| die.iter().copied().eq(1..=die.len() as i64)),
        ];
        self.switches.iter().zip(holds).all(|(&asked, holds)| !asked || holds)
            && !set.iter().flatten().any(|&face| Some(face) == self.without)
            && set
                .iter()
                .permutations(known.len())
                .any(|dice| known.iter().zip(dice).all(|(known, die)| fits(known, die)))
    }

    fn options(&self, faces: &str, except: Option<&Set>) -> Options {
        let sides = if self.any_sides { "any".to_owned() } else { self.thrown.iter().map(Vec::len).join(",") };
        let mut flags = vec![("dice", self.thrown.len().to_string()), ("sides", sides), ("faces", faces.to_owned())];
        let written = |die: &Vec<Option<i64>>| {
            die.iter().map(|face| face.map_or("?".to_owned(), |face| face.to_string())).join(",")
        };
        flags.extend(self.known().iter().map(|die| ("known", written(die))));
        flags.extend(
            SWITCHES
                .into_iter()
                .zip(self.switches)
                .filter(|switch| switch.1)
                .map(|switch| (switch.0, "yes".to_owned())),
        );
        flags.extend(self.without.map(|face| ("without", face.to_string())));
        flags.extend(
            except.map(|set| ("except", set.iter().map(|die| format!("d{{{}}}", die.iter().join(","))).join("+"))),
        );
        flags.iter().fold(Options::new(), |options, (name, value)| options.with(name, value).unwrap())
    }

    fn answers(&self, low: i64, high: i64) -> Vec<Set> {
        let table = totals(&self.thrown);
        let sets = self.sides().into_iter().flat_map(|sides| sets_with_table(&table, &sides, low, high));
        sets.filter(|set| self.obeys(set)).sorted().collect()
    }

    /// The puzzle, unless its rules contradict each other outright.
    fn puzzle(&self, faces: &str, except: Option<&Set>) -> Option<Puzzle> {
        Puzzle::new(Table::new(totals(&self.thrown)).unwrap(), &self.options(faces, except)).ok()
    }
}

/// Questions about dice with one of these lists of sides, and faces from a range of `spread` numbers.
fn questions(sides: &'static [&'static [usize]], spread: i64) -> impl Strategy<Value = Question> {
    let thrown = (prop::sample::select(sides), -2..=1i64, 1..=spread, prop::bool::weighted(0.2));
    let thrown = thrown.prop_flat_map(move |(sides, low, width, copies)| {
        let die = move |sides: usize| {
            (vec(0..width, sides), 0..=spread - width)
                .prop_map(move |(die, slide)| die.iter().map(|face| low + slide + face).collect_vec())
        };
        let copy_first = move |dice: Set| {
            in_order(dice.iter().map(|die| if copies && die.len() == dice[0].len() { &dice[0] } else { die }.clone()))
        };
        (sides.iter().map(|&sides| die(sides)).collect_vec().prop_map(copy_first), Just((low, low + spread - 1)))
    });
    let known = vec(weighted(0.15, vec(prop::bool::weighted(0.65), 6)), 5);
    let switches = [0.1, 0.15, 0.15, 0.3].map(prop::bool::weighted);
    let rules = (prop::bool::weighted(0.2), known, switches, weighted(0.3, 0..spread), weighted(0.3, 0..100usize));
    (thrown, rules).prop_map(|((thrown, faces), (any_sides, known, switches, without, except))| {
        let small = thrown.iter().map(Vec::len).product::<usize>() <= 16 && thrown[0].len() > 1;
        Question {
            faces,
            any_sides: any_sides && small,
            thrown,
            known,
            switches,
            without: without.map(|face| faces.0 + face),
            except,
        }
    })
}

fn agrees_with_brute_force(question: &Question) {
    let (low, high) = question.faces;
    let mut answers = question.answers(low, high);
    let except = question.except.filter(|_| !answers.is_empty()).map(|place| answers.remove(place % answers.len()));
    let Some(puzzle) = question.puzzle(&format!("{low}..{high}"), except.as_ref()) else {
        assert_eq!(answers, Vec::<Set>::new(), "rules with a solution were refused");
        return;
    };
    for method in [Some(Method::Factor), Some(Method::Cases), None] {
        assert_eq!(found(&solve(&puzzle, method, false)), answers, "{method:?}");
        assert_eq!(solve(&puzzle, method, true).count(), Some(answers.len() as u128), "counted by {method:?}");
    }
}

proptest! {
    #![proptest_config(Config { cases: 400, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Config::default() })]

    #[test]
    fn pairs_of_mixed_sizes_agree_with_brute_force(question in questions(&[&[2, 2], &[2, 4], &[3, 3], &[3, 4], &[4, 4], &[2, 6], &[1, 4], &[5]], 6)) {
        agrees_with_brute_force(&question);
    }

    #[test]
    fn three_and_four_dice_agree_with_brute_force(question in questions(&[&[2, 2, 2], &[2, 2, 3], &[2, 3, 3], &[2, 2, 4], &[2, 2, 2, 2]], 4)) {
        agrees_with_brute_force(&question);
    }

    #[test]
    fn long_slides_are_counted_as_brute_force_counts_them(question in questions(&[&[1, 1, 1], &[1, 1, 2], &[1, 2, 2], &[1, 1, 1, 1], &[1, 1, 1, 2]], 8)) {
        agrees_with_brute_force(&question);
    }

    #[test]
    fn one_bound_on_the_faces_is_enough(question in questions(&[&[1, 2], &[2, 2], &[2, 3]], 4)) {
        prop_assume!(!question.any_sides);
        let (low, high) = question.faces;
        for (faces, answers) in [(format!("{low}.."), question.answers(low, high + 3)), (format!("..{high}"), question.answers(low - 3, high))] {
            let solutions = question.puzzle(&faces, None).map(|puzzle| found(&solve(&puzzle, None, false)));
            prop_assert_eq!(solutions.unwrap_or_default(), answers);
        }
    }

    #[test]
    fn with_no_bounds_each_family_shows_one_member(question in questions(&[&[1, 2], &[2, 2]], 3)) {
        let family = |set: &Set| in_order(set.iter().map(|die| die.iter().map(|face| face - die[0]).collect()));
        let answers = question.answers(question.faces.0 - 5, question.faces.1 + 5);
        let shown = question.puzzle("..", None).map(|puzzle| found(&solve(&puzzle, None, false))).unwrap_or_default();
        prop_assert!(shown.iter().all(|set| answers.contains(set)));
        prop_assert_eq!(shown.iter().map(family).sorted().collect_vec(), answers.iter().map(family).sorted().dedup().collect_vec());
    }
}

fn every_table_of_two_cubes_gives_its_pairs(method: Method) {
    let pairs: BTreeSet<Set> = all_sets(&[6, 6], 1, 6).collect();
    assert_eq!(pairs.len(), 106_953);
    let tables = pairs.into_iter().into_group_map_by(totals);
    assert_eq!(tables.len(), 83_832);
    assert_eq!(tables.values().filter(|pairs| pairs.len() == 1).count(), 65_174);

    let options = Options::new().with("sides", "6").unwrap().with("faces", "1..6").unwrap();
    tables.into_par_iter().for_each(|(table, pairs)| {
        let puzzle = Puzzle::new(Table::new(table).unwrap(), &options).unwrap();
        assert_eq!(found(&solve(&puzzle, Some(method), false)), pairs);
    });
}

#[test]
fn factoring_gives_exactly_the_pairs_of_every_table_of_two_cubes() {
    every_table_of_two_cubes_gives_its_pairs(Method::Factor);
}

#[test]
fn cases_give_exactly_the_pairs_of_every_table_of_two_cubes() {
    every_table_of_two_cubes_gives_its_pairs(Method::Cases);
}
