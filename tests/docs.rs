//! Every command shown in the README and the docs, run, with its output compared.
//!
//! In a `console` block, a line `$ undice ...` or `$ cat FILE` is followed by what it prints: standard
//! output, with or without standard error before or after it. A line `...` stands for any lines.
#![cfg(feature = "cli")]

mod common;

use std::fs;
use std::path::{Path, PathBuf};

fn copy_folder(from: &Path, to: &Path) {
    fs::create_dir_all(to).unwrap();
    for entry in fs::read_dir(from).unwrap().map(Result::unwrap) {
        if entry.path().is_dir() {
            copy_folder(&entry.path(), &to.join(entry.file_name()));
        } else {
            fs::copy(entry.path(), to.join(entry.file_name())).unwrap();
        }
    }
}

/// Each command on a page, with the lines shown under it.
fn sessions(page: &str) -> Vec<(&str, Vec<&str>)> {
    let mut sessions: Vec<(&str, Vec<&str>)> = Vec::new();
    for block in page.split("```console\n").skip(1) {
        for line in block.lines().take_while(|line| *line != "```") {
            match line.strip_prefix("$ ") {
                Some(command) => sessions.push((command, Vec::new())),
                None => sessions.last_mut().unwrap().1.push(line.trim_end()),
            }
        }
    }
    sessions
}

fn matches(shown: &[&str], printed: &[&str]) -> bool {
    match shown.split_first() {
        None => printed.iter().all(|line| line.is_empty()),
        Some((&"...", rest)) => (0..=printed.len()).any(|skipped| matches(rest, &printed[skipped..])),
        Some((line, rest)) if printed.is_empty() => line.is_empty() && matches(rest, printed),
        Some((line, rest)) => *line == printed[0] && matches(rest, &printed[1..]),
    }
}

/// What the command may be shown to print.
fn outputs(command: &str, folder: &Path) -> Vec<String> {
    if let Some(file) = command.strip_prefix("cat ") {
        return vec![fs::read_to_string(folder.join(file)).unwrap()];
    }
    let run = common::undice_in(folder, command.strip_prefix("undice ").unwrap(), "");
    let both = [format!("{}{}", run.stderr, run.stdout), format!("{}{}", run.stdout, run.stderr)];
    // A refusal may not pass for a command that prints nothing.
    both.into_iter().chain((run.code != 2).then_some(run.stdout)).collect()
}

#[test]
fn every_command_in_the_docs_prints_what_is_shown() {
    let top = Path::new(env!("CARGO_MANIFEST_DIR"));
    let docs = fs::read_dir(top.join("docs")).unwrap().map(|entry| entry.unwrap().path());
    let pages: Vec<PathBuf> = docs.filter(|path| path.extension().is_some_and(|kind| kind == "md")).collect();
    let (mut commands, mut faults) = (0, Vec::new());
    for page in pages.iter().chain([&top.join("README.md")]) {
        let folder = tempfile::tempdir().unwrap();
        copy_folder(&top.join("data"), &folder.path().join("data"));
        for (command, shown) in sessions(&fs::read_to_string(page).unwrap()) {
            commands += 1;
            let outputs = outputs(command, folder.path());
            if !outputs.iter().any(|output| matches(&shown, &output.lines().map(str::trim_end).collect::<Vec<_>>())) {
                faults.push(format!("{}: $ {command}\n{}", page.display(), outputs[0]));
            }
        }
    }
    assert!(commands > 0 && faults.is_empty(), "these print something else:\n\n{}", faults.join("\n"));
}
