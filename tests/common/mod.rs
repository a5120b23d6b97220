//! Runs the binary as a user would.
#![allow(dead_code, reason = "each test file uses its own part of this")]

use std::io::Write;
use std::path::Path;
use std::process::{Command, Stdio};

use serde_json::Value;

#[derive(Debug)]
pub struct Run {
    pub code: i32,
    pub stdout: String,
    pub stderr: String,
}

impl Run {
    /// Each line of standard output, as JSON.
    pub fn objects(&self) -> Vec<Value> {
        self.stdout.lines().map(|line| serde_json::from_str(line).unwrap()).collect()
    }

    /// The one line of standard output, as JSON.
    pub fn json(&self) -> Value {
        serde_json::from_str(&self.stdout).unwrap_or_else(|error| panic!("{error}: {self:?}"))
    }
}

/// Runs `undice` at the top of the repository, with arguments quoted as in a shell.
pub fn undice(arguments: &str) -> Run {
    undice_with(arguments, "")
}

pub fn undice_with(arguments: &str, stdin: impl AsRef<[u8]>) -> Run {
    undice_in(Path::new(env!("CARGO_MANIFEST_DIR")), arguments, stdin)
}

pub fn undice_in(folder: &Path, arguments: &str, stdin: impl AsRef<[u8]>) -> Run {
    let mut child = Command::new(env!("CARGO_BIN_EXE_undice"))
        .args(shlex::split(arguments).unwrap())
        .current_dir(folder)
        .stdin(Stdio::piped())
        .stdout(Stdio::piped())
        .stderr(Stdio::piped())
        .spawn()
        .unwrap();
    // The program may refuse its arguments, and exit, before it reads.
    let _ = child.stdin.take().unwrap().write_all(stdin.as_ref());
    let output = child.wait_with_output().unwrap();
    let text = |bytes| String::from_utf8(bytes).unwrap();
    Run { code: output.status.code().unwrap(), stdout: text(output.stdout), stderr: text(output.stderr) }
}
