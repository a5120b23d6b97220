//! What a Rust caller can read from each result, without rendering it.

use undice::{
    Advice, Ask, Basis, Budget, Die, ErrorKind, FacesOptions, Format, Fraction, GenerateOptions, Key, Level,
    MarkOptions, Method, Natural, NearestOptions, Options, Puzzle, PuzzleKind, PuzzleSet, Report, Rule, Rules, Setting,
    Sides, Solution, SolveOptions, Solved, Source, Status, Table, TableOptions, Tone, Totals, Verdict,
};

const STEP: [(i64, u64); 9] = [(3, 2), (4, 1), (5, 1), (6, 4), (7, 3), (8, 8), (9, 6), (10, 5), (11, 6)];
const ANSWER: &str = "1,4,5,6,6,6 + 2,2,3,4,5,5";

fn ample() -> Budget {
    Budget::unlimited()
}

fn spent() -> Budget {
    Budget::with_timeout(std::time::Duration::ZERO)
}

fn cubes(rows: impl IntoIterator<Item = (i64, u64)>, ask: Ask) -> Puzzle {
    Puzzle::new(Table::new(rows).unwrap(), &Rules::builder().sides([6]).faces(1..7).ask(ask).build().unwrap()).unwrap()
}

/// The STEP table with 3 ways printed for total 8.
fn misprinted(ask: Ask) -> Puzzle {
    cubes(STEP.map(|(total, ways)| (total, if total == 8 { 3 } else { ways })), ask)
}

fn answer() -> Solution {
    ANSWER.parse().unwrap()
}

fn parts(setting: &Setting) -> (&str, Option<&str>, Advice) {
    (setting.option(), setting.value(), setting.advice())
}

#[test]
fn typed_rules_give_the_puzzle_that_their_strings_do() {
    let typed = Rules::builder()
        .dice(2)
        .sides([Sides::Exactly(6), Sides::Any])
        .faces(..=20)
        .known(Die::new([8]).unwrap(), 5)
        .identical(false)
        .distinct(true)
        .all_distinct(true)
        .without([19])
        .without(15..17)
        .nonstandard(true)
        .except("d4+d9".parse().unwrap())
        .ask(Ask::All);
    let puzzle = Source::like("2d6").puzzle(&typed.build().unwrap()).unwrap();
    let written: Vec<String> = puzzle.settings().iter().map(|(name, value)| format!("{name}={value}")).collect();
    assert_eq!(
        written.join(" "),
        "dice=2 sides=6,any faces=..20 known=8,?,?,?,?,? distinct=yes all-distinct=yes nonstandard=yes without=15,16,19 \
         except=d{1,2,3,4}+d{1,2,3,4,5,6,7,8,9} ask=all"
    );
    let strings = puzzle.settings().iter().try_fold(Options::new(), |all, (name, value)| all.with(name, value));
    assert_eq!(Source::like("2d6").puzzle(&strings.unwrap()).unwrap(), puzzle);
    assert_eq!(puzzle.rules().first_broken(&"2d6".parse().unwrap()), Some(Rule::AllDistinct));
}

#[test]
fn typed_rules_are_held_to_the_limits() {
    let rules = Rules::builder;
    let wrong = [
        (rules().dice(0), "dice"),
        (rules().dice(usize::MAX), "dice"),
        (rules().sides([0]), "sides"),
        (rules().sides([6; 0]), "sides"),
        (rules().faces(1..1), "faces"),
        (rules().faces(..i64::MIN), "faces"),
        (rules().known(Die::new([1]).unwrap(), u32::MAX), "known"),
        (rules().without([i64::MAX]), "without"),
        (rules().except(Solution::new([])), "except"),
    ];
    for (builder, option) in wrong {
        assert_eq!(builder.build().unwrap_err().place().option(), Some(option));
    }
}

#[test]
fn a_table_gives_its_cells_at_any_size() {
    let puzzle = Source::file("gaps", "total,ways\n2,1\n3,1..2\n5,?\n").puzzle(&Options::new()).unwrap();
    let table = puzzle.table();
    assert_eq!((table.rows().len(), table.extremes(), table.is_exact(), table.is_open()), (3, (2, 5), false, false));
    assert_eq!([2, 3, 4].map(|total| table.cell(total).ways()), [Some(1.into()), None, Some(0.into())]);
    assert_eq!((table.cell(3).bounds(), table.sum().bounds()), ((1.into(), Some(2.into())), (2.into(), None)));

    let totals = Totals::of("50d10-7", &TableOptions::default(), &ample()).unwrap();
    let throws = totals.table().unwrap().sum().ways().unwrap();
    assert_eq!((totals.dice().len(), totals.added(), throws.to_u128()), (50, -7, None));
    assert_eq!(throws.to_string(), format!("1{}", "0".repeat(50)));
}

#[test]
fn an_error_gives_its_kind_its_place_and_a_fix_that_works() {
    let file = Source::file("book.csv", "total,ways\n2,1\n3,\n4,1\n");
    let error = file.puzzle(&Options::new()).unwrap_err();
    let place = error.place();
    assert_eq!(
        (error.kind(), place.source(), place.line(), place.column()),
        (ErrorKind::Undetermined, Some("book.csv"), Some(3), Some(2))
    );
    let fixes = error.fix().fixes();
    assert_eq!(fixes.iter().map(|fix| fix.value()).collect::<Vec<_>>(), [Some("zero"), Some("unknown")]);
    for fix in fixes {
        assert!(file.puzzle(&Options::new().with(fix.option(), fix.value().unwrap()).unwrap()).is_ok());
    }

    let gaps = Source::file("gaps", "total,ways\n2,1\n3,?\n").puzzle(&Options::new()).unwrap();
    let error = gaps.solve(&SolveOptions::default(), &ample()).unwrap_err();
    assert_eq!(
        (error.kind(), parts(&error.fix().fixes()[0])),
        (ErrorKind::Undetermined, ("sides", Some("2"), Advice::Set))
    );
    assert_eq!(error.fix().worded(|it| format!("[{}]", it.option())), "give the sides, as in [sides]");
    assert_eq!(
        serde_json::to_string(&error).unwrap(),
        r#"{"place":{"source":"gaps","line":null,"column":null},"cause":"the table has unknown cells, so it does not tell how many sides the dice have","fix":"give the sides, as in --sides 2"}"#
    );
    assert_eq!(Die::new([i64::MAX]).unwrap_err().kind(), ErrorKind::Limit);
}

#[test]
fn a_hint_names_an_option_and_a_value_that_bear_it_out() {
    let count = |options: &Options| {
        let solved =
            Solved::new(&Source::like("2d6").puzzle(options).unwrap(), &SolveOptions::default(), &ample()).unwrap();
        (solved.outcome().count().unwrap(), Report::from(solved).messages())
    };
    let (found, messages) = count(&Options::new());
    let (hint, fix) = (&messages[0], &messages[0].fixes()[0]);
    assert_eq!((hint.tone(), parts(fix)), (Some(Tone::Hint), ("sides", Some("any"), Advice::Set)));
    let more = count(&Options::new().with("sides", "any").unwrap()).0 - found;
    assert_eq!(hint.to_string(), format!("hint: {more} more with --sides any"));
    assert!(hint.to_html().contains(r#"data-option="sides" data-value="any" data-advice="set""#));
}

#[test]
fn an_explanation_gives_its_basis_its_length_and_its_hints() {
    let explanation = cubes(STEP, Ask::One).explain(Some(Method::Cases), &ample()).unwrap();
    assert_eq!((explanation.basis(), explanation.outcome().solutions()), (Basis::Cases, vec![&answer()]));
    assert_eq!((explanation.steps(), explanation.cases()), (10, 2));
    let hints = explanation.hints(2).unwrap();
    assert!(hints.given().len() == 2 && hints.available() > 2);
    for hint in hints.given() {
        assert!(hint.question().to_string().contains(&hint.total().unwrap().to_string()), "{hint:?}");
    }
    assert_eq!(misprinted(Ask::One).explain(None, &ample()).unwrap().basis(), Basis::Obstacle);

    let repaired = misprinted(Ask::Repair).explain(None, &ample()).unwrap();
    let [repair] = repaired.repairs() else { panic!("{repaired:?}") };
    assert_eq!((repaired.basis(), repair.change()), (Basis::Repair, (8, 8.into())));
    assert_eq!(repair.outcome().solutions(), [&answer()]);
}

#[test]
fn an_explanation_that_ran_out_of_time_says_so_and_gives_no_hints() {
    let explanation = Source::like("2d60").puzzle(&Options::new()).unwrap().explain(None, &spent()).unwrap();
    assert_eq!((explanation.basis(), explanation.outcome().status()), (Basis::Unfinished, Status::Unfinished));
    assert_eq!(explanation.hints(1).unwrap_err().kind(), ErrorKind::OutOfTime);
}

#[test]
fn the_nearest_dice_come_with_an_exact_distance_and_their_changes() {
    let nearest = misprinted(Ask::One).nearest(&NearestOptions::default(), &ample()).unwrap();
    assert_eq!((nearest.distance(), nearest.is_proved(), nearest.is_complete()), (Some(5.into()), true, true));
    let mended = nearest.ties().iter().find(|tie| tie.solutions() == [answer()]).unwrap();
    assert_eq!(mended.changes(), [(8, Natural::from(8))]);

    // Three equal shares of four throws are 4/3 each, and two coins make 1, 2, 1.
    let coins = Source::uniform("2..4").puzzle(&Rules::builder().sides([2]).faces(1..=2).build().unwrap()).unwrap();
    let distance = coins.nearest(&NearestOptions::default(), &ample()).unwrap().distance().unwrap();
    assert_eq!((distance.numerator(), distance.denominator(), distance.to_f64()), (4.into(), 3.into(), 4.0 / 3.0));
}

#[test]
fn loaded_dice_come_with_their_weights() {
    let loaded = |source: Source, highest: i64| {
        source.loaded_puzzles(&Rules::builder().faces(1..=highest).build().unwrap(), &ample()).unwrap().remove(0)
    };
    let coins = loaded(Source::like("d{1,2,2}+d{1,1,1,2}"), 2).solve(&SolveOptions::default(), &ample()).unwrap();
    assert_eq!((coins.status(), coins.count(), coins.is_complete()), (Status::Unique, 1, true));
    let dice = coins.solutions().remove(0);
    let exact: Vec<Fraction> = dice.iter().flat_map(|die| die.exact_weights().unwrap()).map(|it| it.1).collect();
    assert_eq!(exact.iter().map(Fraction::to_string).collect::<Vec<_>>(), ["1/3", "2/3", "3/4", "1/4"]);
    assert_eq!(dice[1].weights().collect::<Vec<_>>(), [(1, 0.75), (2, 0.25)]);

    let level = loaded(Source::uniform("2..12"), 6).explain(None, &ample()).unwrap();
    assert_eq!(
        (level.basis(), level.loadings().status(), level.steps(), level.cases()),
        (Basis::Obstacle, Status::None, 3, 1)
    );
    let totals: Vec<_> = level.hints(9).unwrap().given().iter().map(|hint| hint.total()).collect();
    assert_eq!(totals, [Some(2), Some(12), Some(7)]);
}

#[test]
fn a_judgement_gives_what_was_read_and_what_is_wrong_with_it() {
    let check = |answer| cubes(STEP, Ask::One).check(&[answer], &ample()).unwrap();
    let (right, ordinary, slid) = (check(ANSWER), check("123456 123456"), check("2,5,6,7,7,7 + 1,1,2,3,4,4"));
    assert_eq!((right.judgement().verdict(), right.judgement().sets()), (Verdict::Correct, &[answer()][..]));
    assert_eq!(
        (ordinary.judgement().verdict(), ordinary.judgement().mismatch()),
        (Verdict::Wrong, Some((2, 1.into())))
    );
    assert_eq!(ordinary.feedback(), "Your dice make 2 in 1 way; the table says 0.");
    assert_eq!((slid.judgement().verdict(), slid.judgement().broken_rule()), (Verdict::BreaksRule, Some(Rule::Faces)));
    assert!(check("impossible").judgement().says_impossible() && !right.judgement().says_impossible());
}

#[test]
fn a_set_is_made_and_marked_without_reading_any_report() {
    let mut wanted = GenerateOptions::default();
    (wanted.names, wanted.levels) = (vec!["Pupil 1".into(), "Pupil 2".into()], vec![Level::Easy]);
    let set = PuzzleSet::generate(&Options::new(), &wanted, &ample()).unwrap();
    let [first, second] = set.sheets() else { panic!("{set:?}") };
    assert_eq!((first.name(), first.kind(), first.level()), (Some("Pupil 1"), PuzzleKind::Find, Level::Easy));
    let explained = set.explanations(&ample()).unwrap();
    assert_eq!(explained[1].outcome().solutions(), [&second.answers()[0]]);

    let files = undice::ClassSet::new(set.clone(), false, &ample()).unwrap().files;
    let key = Key::read(("key", files.iter().find(|file| file.0 == "key.csv").unwrap().1.as_bytes()), &Options::new())
        .unwrap();
    assert!(
        key.sheets()
            .map(|(code, puzzle)| (code, puzzle.table()))
            .eq(set.sheets().iter().map(|it| (it.code(), it.puzzle().table())))
    );

    let (code, dice) = (first.code(), &first.answers()[0]);
    let responses = format!("Name,Sheet,Dice\nPupil 1,{code},impossible\nPupil 1,{code},\"{dice}\"\n");
    let marks = key.mark(("responses", responses.as_bytes()), &MarkOptions::default(), &ample()).unwrap();
    let [mark] = marks.marks() else { panic!("{marks:?}") };
    assert_eq!((mark.name(), mark.line(), mark.other_lines()), ("Pupil 1", 3, &[2][..]));
    assert_eq!((mark.judgement().verdict(), marks.sheet(mark)), (Verdict::Correct, Some(code)));
    assert_eq!(marks.unanswered(), [(second.code(), "Pupil 2")]);
    assert_eq!(Report::from(set).render(Format::Csv).unwrap().lines().count(), 3);
}

#[test]
fn opposite_faces_come_as_pairs() {
    let opposites = |die: &str, change: fn(&mut FacesOptions)| {
        let mut options = FacesOptions::default();
        change(&mut options);
        die.parse::<Die>().unwrap().opposites(&options, &ample()).unwrap()
    };
    let usual = opposites("d6", |options| options.formula = true);
    let (pairing, formula) = usual.pairings().next().unwrap();
    assert_eq!(
        (pairing.pairs(), pairing.name(), formula),
        (&[(1, 6), (2, 5), (3, 4)][..], Some("sevens"), Some("7 - x"))
    );
    let (all, some) =
        (opposites("d6", |it| it.list = true), opposites("d6", |it| (it.list, it.limit) = (true, Some(4))));
    assert_eq!([all, some].map(|list| (list.pairings().count(), list.is_complete())), [(15, true), (4, false)]);
    assert_eq!(opposites("1,2,3,5", |it| it.opposite = Some("equal".into())).pairings().count(), 0);
}
