//! What a level means for the solution that is printed.

use super::{Desk, pages};

#[test]
fn only_an_easy_sheets_solution_is_in_the_plain_style() {
    let desk = Desk::with(&[]);
    let run =
        desk.run("generate --count 8 --level easy,medium --kind find,impossible,misprint,gaps --seed 3 --out set");
    assert_eq!(run.code, 0, "{run:?}");
    let files = desk.files("set");
    let pages = pages(&files["solutions.html"]);
    assert_eq!(pages.iter().filter(|page| page.contains("Level: easy")).count(), 4);
    for page in pages {
        assert_eq!(page.contains("Level: easy"), !page.contains("<math"), "{page}");
    }
}

#[test]
fn a_teachers_table_is_labelled_as_a_new_one_is() {
    let desk = Desk::with(&[]);
    let made = desk
        .run("generate --count 9 --level easy,medium,hard --kind find,misprint,gaps --seed 4 --out set --format json");
    assert_eq!(made.objects().len(), 9);
    for sheet in made.objects() {
        let own =
            desk.run(&format!("generate --table set/puzzles/{}.csv --format json", sheet["sheet"].as_str().unwrap()));
        assert_eq!((&own.json()["level"], &own.json()["steps"]), (&sheet["level"], &sheet["steps"]));
    }
}
