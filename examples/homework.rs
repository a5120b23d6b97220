//! Sets a puzzle for each of three pupils, and marks what they hand in.

use undice::{Budget, ClassSet, GenerateOptions, Key, MarkOptions, Options, PuzzleSet};

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let (rules, budget) = (Options::new(), Budget::unlimited());
    let mut wanted = GenerateOptions::default();
    wanted.names = (1..=3).map(|pupil| format!("Pupil {pupil}")).collect();
    let set = PuzzleSet::generate(&rules, &wanted, &budget)?;

    // One pupil is right, one gives up, and one hands in nothing.
    let [first, second, _] = set.sheets() else { return Err("there are three sheets".into()) };
    let (right, codes) = (&first.answers()[0], [first.code(), second.code()]);
    let responses = format!("Name,Sheet,Dice\nPupil 1,{},\"{right}\"\nPupil 2,{},impossible\n", codes[0], codes[1]);

    let files = ClassSet::new(set, false, &budget)?.files;
    let (name, text) = files.iter().find(|file| file.0 == "key.csv").ok_or("a set has a key")?;
    let key = Key::read((name, text.as_bytes()), &rules)?;
    let marks = key.mark(("responses", responses.as_bytes()), &MarkOptions::default(), &budget)?;
    for mark in marks.marks() {
        println!("{}: {}. {}", mark.name(), mark.judgement().verdict().name(), marks.feedback(mark));
    }
    for (code, name) in marks.unanswered() {
        println!("{name} did not hand in sheet {code}.");
    }
    Ok(())
}
