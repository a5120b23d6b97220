//! The `undice` command.

fn main() -> std::process::ExitCode {
    undice::cli::main()
}
