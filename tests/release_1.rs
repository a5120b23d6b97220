//! What release 1 offered and stored must go on working. `fixtures/release-1/` is as that release wrote it.
//!
//! Nothing here may be changed to suit a later release. `.ci/api.py` holds the rest of the public API.
#![cfg(feature = "cli")]

mod common;

use std::fs;

use common::{undice, undice_with};
use serde_json::Value;

const STORED: &str = "tests/fixtures/release-1";
/// Wording and the choice of proof may improve, so these keys have only to be there.
const FREE_TO_CHANGE: [&str; 8] = ["reason", "feedback", "read_as", "methods", "steps", "cases", "hints", "proof"];

fn stored(path: &str) -> String {
    fs::read_to_string(format!("{STORED}/{path}")).unwrap()
}

/// Whether `now` has all that `then` had. A seed fixes its puzzle only within a release, so that has no values.
fn keeps(now: &Value, then: &Value, with_values: bool) -> bool {
    match (now, then) {
        (Value::Object(now), Value::Object(then)) => then.iter().all(|(key, then)| {
            now.get(key).is_some_and(|now| FREE_TO_CHANGE.contains(&key.as_str()) || keeps(now, then, with_values))
        }),
        (Value::Array(now), Value::Array(then)) => {
            now.len() == then.len() && now.iter().zip(then).all(|(now, then)| keeps(now, then, with_values))
        }
        _ => !with_values || now == then,
    }
}

#[test]
fn puzzle_files_and_commands_give_the_same_exit_codes_and_json() {
    let runs: Vec<Value> = stored("printed.jsonl").lines().map(|line| serde_json::from_str(line).unwrap()).collect();
    assert_eq!(runs.len(), 20);
    for then in runs {
        let command = then["command"].as_str().unwrap();
        let now = undice(&format!("{command} --format json"));
        assert_eq!(now.code, then["exit"], "{command}");
        assert!(keeps(&now.objects().into(), &then["printed"], !command.starts_with("generate")), "{command}: {now:?}");
    }
}

#[test]
fn a_lost_key_or_a_changed_value_is_noticed() {
    let then = serde_json::json!([{"count": 1, "rules": {"dice": 2}, "reason": "old"}]);
    let keeps = |now: &str| keeps(&serde_json::from_str(now).unwrap(), &then, true);
    assert!(keeps(r#"[{"count": 1, "rules": {"dice": 2, "draw": null}, "reason": "new"}]"#));
    assert!(!keeps(r#"[{"count": 2, "rules": {"dice": 2}, "reason": "old"}]"#));
    assert!(!keeps(r#"[{"count": 1, "rules": {}, "reason": "old"}]"#));
    assert!(!keeps(r#"[{"count": 1, "rules": {"dice": 2}}]"#));
}

#[test]
fn every_key_marks_its_own_answers_correct_under_its_own_rules() {
    for set in ["kinds", "rules", "identical", "all-distinct"] {
        let sheets: Vec<_> =
            csv::Reader::from_reader(stored(&format!("{set}/key.csv")).as_bytes()).records().flatten().collect();
        let responses: String = sheets.iter().map(|row| format!("Pupil {0}\t{0}\t{1}\n", &row[1], &row[7])).collect();
        let run = undice_with(
            &format!("mark - --key {STORED}/{set}/key.csv --format json"),
            format!("Name\tSheet\tAnswer\n{responses}"),
        );
        assert!(!sheets.is_empty() && run.objects().len() == sheets.len(), "{run:?}");
        for (mark, sheet) in run.objects().iter().zip(&sheets) {
            let file = undice(&format!("solve {STORED}/{set}/puzzles/{}.csv --format json", &sheet[1]));
            assert_eq!((&mark["verdict"], &mark["rules"]), (&"correct".into(), &file.json()["rules"]), "{set}: {mark}");
        }
    }
}

#[test]
fn every_flag_is_still_offered() {
    for line in stored("flags.txt").lines() {
        let (command, flags) = line.split_once(' ').unwrap();
        let help = undice(&format!("{command} -h")).stdout;
        let offered: Vec<&str> = help.split([' ', '[', '\n']).collect();
        assert_eq!(flags.split(' ').find(|flag| !offered.contains(flag)), None, "{command}");
    }
}

/// A program written against release 1, in the ways that a change could break without touching a signature.
mod client {
    use clap::ValueEnum;
    use undice::*;

    fn crosses_threads<T: Send + Sync + Unpin + 'static>(_: &T) {}

    #[test]
    fn a_teachers_script_still_runs() -> Result<()> {
        let (budget, mut rules) = (Budget::unlimited(), Options::new());
        rules.set("faces", "1..8")?;
        let puzzle = Source::like("2d6").puzzle(&rules.clone().with("nonstandard", "yes")?)?;
        let outcome = puzzle.solve(&SolveOptions::default(), &budget)?;
        let sicherman: Solution = "1,2,2,3,3,4 + 1,3,4,5,6,8".parse()?;
        assert_eq!((outcome.status(), outcome.solutions()), (Status::Unique, vec![&sicherman]));

        let mut how = ExplainOptions::default();
        how.hints = Some(1);
        let mut wanted = GenerateOptions::default();
        wanted.names = class_list("names", b"Pupil 1\nPupil 2\n")?;
        let set = generate_set(&Options::new(), &wanted, &budget)?;
        let reports = [
            solve(&puzzle, &SolveOptions::default(), &budget)?,
            explain(&puzzle, &how, &budget)?,
            nearest(&puzzle, &NearestOptions::default(), &budget)?,
            check(&puzzle, &[&sicherman.to_string()], &budget)?,
            mark(("responses", b"Name,Dice\nPupil 1,impossible\n"), &puzzle, &MarkOptions::default(), &budget)?,
            table("2d6", &TableOptions::default(), &budget)?,
            faces("d6", &FacesOptions::default(), &budget)?,
            solve_loaded(&Source::like("2d2"), &rules, &SolveOptions::default(), &budget)?.remove(0),
            set.report,
        ];
        // The error type of this closure is inferred only while nothing else converts into an `Error`.
        reports.iter().try_for_each(|report| {
            assert!(report.ending() == Ending::Done && report.render("json".parse()?)?.starts_with('{'));
            crosses_threads(report);
            Ok(())
        })?;
        assert!(puzzle.pictures_html(&reports[0]).contains("<table") && reports[0].to_html().starts_with("<div"));
        assert!(nets(&outcome.solutions())?.contains("<svg") && set.files.iter().any(|file| file.0 == "key.csv"));
        Ok(())
    }

    #[test]
    fn an_error_prints_compares_and_serialises_as_it_did() {
        let error = Options::new().with("dice", "0").unwrap_err();
        let unread = error.clone();
        assert_eq!(error.to_string(), format!("--dice: {}\n  fix: give a number of dice from 1 to 100", error.cause()));
        assert!(error == unread && !error.is_out_of_time());
        let place = serde_json::json!({"source": "--dice", "line": null, "column": null});
        assert_eq!(serde_json::to_value(&error).unwrap()["place"], place);
        crosses_threads(&error);
    }

    #[test]
    fn lists_of_choices_still_serve_as_a_programs_own_flags() {
        assert_eq!(<Format as ValueEnum>::from_str("latex", false), Ok(Format::Latex));
        assert_eq!(<Level as ValueEnum>::from_str("HARD", true), Ok(Level::Hard));
        assert_eq!(<PuzzleKind as ValueEnum>::from_str("find-all", false), Ok(PuzzleKind::FindAll));
        assert_eq!(<Resubmissions as ValueEnum>::from_str("first", false), Ok(Resubmissions::First));
    }
}
