//! The README and the manual, checked: every command is run, and every link is followed.
//!
//! In a `console` block, a line `$ undice ...` or `$ cat FILE` is followed by what it prints: standard
//! output, with or without standard error before or after it. A line `...` stands for any lines. The command
//! must exit with 0, unless `$ echo $?` follows it and shows another code. The commands of a page run in
//! order, in a folder that starts with only a copy of `data/`, and `> FILE` saves standard output there.
#![cfg(feature = "cli")]

mod common;

use std::fs;
use std::path::{Path, PathBuf};

use common::Run;

fn top() -> &'static Path {
    Path::new(env!("CARGO_MANIFEST_DIR"))
}

/// Every file in a folder, at any depth.
fn files_under(folder: &Path) -> Vec<PathBuf> {
    let paths = fs::read_dir(folder).unwrap().map(|entry| entry.unwrap().path());
    paths.flat_map(|path| if path.is_dir() { files_under(&path) } else { vec![path] }).collect()
}

fn manual() -> Vec<PathBuf> {
    let mut pages = files_under(&top().join("docs"));
    pages.retain(|path| path.extension().is_some_and(|kind| kind == "md"));
    pages.sort();
    pages
}

/// Fails with every fault that `check` finds, given the path and the text of each page.
fn assert_no_faults(check: impl Fn(&Path, &str) -> Vec<String>) {
    let mut faults = Vec::new();
    for page in [top().join("README.md"), top().join("data/README.md")].into_iter().chain(manual()) {
        let found = check(&page, &fs::read_to_string(&page).unwrap());
        faults.extend(found.iter().map(|fault| format!("{}: {fault}", page.display())));
    }
    assert!(faults.is_empty(), "\n{}", faults.join("\n"));
}

/// A command on a page, with the lines and the exit code shown for it.
struct Example<'a> {
    command: &'a str,
    lines: Vec<&'a str>,
    code: i32,
}

impl Example<'_> {
    fn run(&self, folder: &Path) -> Run {
        match self.command.split_once(' ') {
            Some(("undice", arguments)) => match arguments.split_once(" > ") {
                None => common::undice_in(folder, arguments, ""),
                Some((arguments, file)) => {
                    let run = common::undice_in(folder, arguments, "");
                    fs::write(folder.join(file), run.stdout).unwrap();
                    Run { stdout: String::new(), ..run }
                }
            },
            Some(("cat", file)) => match fs::read_to_string(folder.join(file)) {
                Ok(stdout) => Run { code: 0, stdout, stderr: String::new() },
                Err(error) => Run { code: 1, stdout: String::new(), stderr: error.to_string() },
            },
            _ => panic!("only undice and cat can be run, not `{}`", self.command),
        }
    }

    /// How running the command differs from what is shown, if it does.
    fn fault(&self, folder: &Path) -> Option<String> {
        let Run { code, stdout, stderr } = self.run(folder);
        let is_shown = |text: &String| matches(&self.lines, &text.lines().map(str::trim_end).collect::<Vec<_>>());
        let difference = if code != self.code {
            format!("exits with {code}, not {}", self.code)
        } else if [format!("{stderr}{stdout}"), format!("{stdout}{stderr}"), stdout.clone()].iter().any(is_shown) {
            return None;
        } else {
            "prints something else".to_owned()
        };
        Some(format!("`{}` {difference}:\n{stderr}{stdout}", self.command))
    }
}

fn examples(page: &str) -> Vec<Example<'_>> {
    let mut examples: Vec<Example> = Vec::new();
    let mut page = page.lines().map(str::trim_end);
    while let Some(fence) = page.find(|line| line.trim_start() == "```console") {
        let indent = fence.len() - fence.trim_start().len();
        let unindented = page.by_ref().map(|line| line.get(indent..).unwrap_or_default());
        let mut block = unindented.take_while(|line| *line != "```");
        while let Some(line) = block.next() {
            match (line.strip_prefix("$ "), examples.last_mut()) {
                (Some("echo $?"), Some(last)) => {
                    last.code = block.next().and_then(|code| code.parse().ok()).expect("an exit code after `echo $?`");
                }
                (Some(command), _) => examples.push(Example { command, lines: Vec::new(), code: 0 }),
                (None, last) => last.expect("a command before its output").lines.push(line),
            }
        }
    }
    examples
}

fn matches(shown: &[&str], printed: &[&str]) -> bool {
    match shown.split_first() {
        None => printed.iter().all(|line| line.is_empty()),
        Some((&"...", rest)) => (0..=printed.len()).any(|skipped| matches(rest, &printed[skipped..])),
        Some((line, rest)) if printed.is_empty() => line.is_empty() && matches(rest, printed),
        Some((line, rest)) => *line == printed[0] && matches(rest, &printed[1..]),
    }
}

fn faulty_examples(page: &str) -> Vec<String> {
    let folder = tempfile::tempdir().unwrap();
    for file in files_under(&top().join("data")) {
        let copy = folder.path().join(file.strip_prefix(top()).unwrap());
        fs::create_dir_all(copy.parent().unwrap()).unwrap();
        fs::copy(file, copy).unwrap();
    }
    examples(page).iter().filter_map(|example| example.fault(folder.path())).collect()
}

/// The lines of a page that are outside its code blocks.
fn prose(page: &str) -> impl Iterator<Item = &str> {
    let mut in_code = false;
    page.lines().filter(move |line| {
        let is_fence = line.trim_start().starts_with("```");
        in_code ^= is_fence;
        !in_code && !is_fence
    })
}

/// The target of each link and picture, except those that lead to other sites.
fn relative_links(page: &str) -> Vec<&str> {
    let outside_backticks = prose(page).flat_map(|line| line.split('`').step_by(2));
    let targets = outside_backticks.flat_map(|text| text.split("](").skip(1)).filter_map(|rest| rest.split(')').next());
    targets.filter(|target| !target.contains("://")).collect()
}

/// The anchor that GitHub gives each heading.
fn anchors(page: &str) -> impl Iterator<Item = String> {
    prose(page).filter_map(|line| line.strip_prefix('#')?.trim_start_matches('#').strip_prefix(' ')).map(|heading| {
        let heading = heading.to_lowercase().replace(' ', "-");
        heading.chars().filter(|&letter| letter.is_alphanumeric() || matches!(letter, '-' | '_')).collect()
    })
}

fn broken_links(path: &Path, page: &str) -> Vec<String> {
    let resolves = |link: &str| match link.split_once('#') {
        None => path.with_file_name(link).exists(),
        Some(("", wanted)) => anchors(page).any(|anchor| anchor == wanted),
        Some((file, wanted)) => fs::read_to_string(path.with_file_name(file))
            .is_ok_and(|other| anchors(&other).any(|anchor| anchor == wanted)),
    };
    let broken = relative_links(page).into_iter().filter(|link| !resolves(link));
    broken.map(|link| format!("{link} leads nowhere")).collect()
}

#[test]
fn every_command_prints_and_exits_as_shown() {
    assert_no_faults(|_, page| faulty_examples(page));
}

#[test]
fn every_link_resolves() {
    assert_no_faults(broken_links);
}

#[test]
fn the_index_lists_every_page_and_no_other() {
    let index = top().join("docs/README.md");
    let text = fs::read_to_string(&index).unwrap();
    let mut listed: Vec<PathBuf> = relative_links(&text).into_iter().map(|link| index.with_file_name(link)).collect();
    listed.retain(|path| path.is_file() && !path.iter().any(|part| part == ".."));
    listed.push(index);
    listed.sort();
    listed.dedup();
    assert_eq!(listed, manual());
}

#[test]
fn an_example_fails_on_the_wrong_exit_code_or_output() {
    let faults = |block: &str| faulty_examples(&format!("```console\n{block}\n```\n")).concat();
    assert_eq!(faults("$ undice solve data/step-1993.csv\n..."), "");
    assert_eq!(faults("$ undice solve data/impossible.csv\n...\n$ echo $?\n1"), "");
    assert!(faults("$ undice solve data/impossible.csv\n...").contains("exits with 1, not 0"));
    assert!(faults("$ undice solve --no-such-flag\n...").contains("exits with 2, not 0"));
    assert!(faults("$ undice solve data/step-1993.csv\n...\n$ echo $?\n1").contains("exits with 0, not 1"));
    assert!(faults("$ cat no-such-file\n...").contains("exits with 1, not 0"));
    assert!(faults("$ undice solve data/step-1993.csv\n...\n2 solutions.\n...").contains("prints something else"));
    assert_eq!(faulty_examples("1. In a list:\n\n   ```console\n   $ undice solve\n   ...\n   ```\n").len(), 1);
}

#[test]
fn a_link_fails_on_a_missing_file_or_heading() {
    let broken = |link| broken_links(&top().join("docs/page.md"), &format!("## What's `new`?\n\nSee [this]({link})."));
    for link in ["../README.md", "../README.md#undice", "#whats-new", "https://example.org/a#b"] {
        assert_eq!(broken(link), [""; 0]);
    }
    for link in ["no-such-page.md", "../README.md#no-such-heading", "#what"] {
        assert_eq!(broken(link), [format!("{link} leads nowhere")]);
    }
}
