//! Results on standard output; notes, errors and progress on standard error.

use std::io::{self, IsTerminal, Write};
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Mutex, PoisonError};
use std::time::Duration;

use indicatif::{ProgressBar, ProgressStyle};

use crate::budget::{Budget, Progress};
use crate::error::{Error, Result};
use crate::report::words::{number, printable};
use crate::report::{Ending, Format, Report};

/// The progress bar, while one is showing.
static BAR: Mutex<Option<ProgressBar>> = Mutex::new(None);
/// Whether something could not be written on standard error, where there is then no way to say so.
static LOST_A_MESSAGE: AtomicBool = AtomicBool::new(false);
/// While a result is being written there is no search to stop, so Ctrl-C quits at once.
static IS_SHOWING: AtomicBool = AtomicBool::new(false);
/// Held during work that a second Ctrl-C has to wait for.
static UNINTERRUPTED: Mutex<()> = Mutex::new(());

/// Prints a report, and then its notes.
pub(super) fn show(report: &Report, format: Format) -> Result<Ending> {
    let mut refusal = Ok(());
    IS_SHOWING.store(true, Ordering::Relaxed);
    let written = write_out(|out| {
        report.write(format, out).unwrap_or_else(|error| {
            refusal = Err(error);
            Ok(())
        })
    });
    IS_SHOWING.store(false, Ordering::Relaxed);
    refusal.and(written)?;
    if format == Format::Csv
        && let Some(table) = report.beside_csv()
    {
        write_error(table.trim());
    }
    report.notes().iter().for_each(|line| note(line));
    Ok(report.ending())
}

pub(super) fn print(bytes: &[u8]) -> Result<()> {
    write_out(|out| out.write_all(bytes))
}

/// Prints one line on standard error.
pub(super) fn note(line: &str) {
    write_error(&printable(line));
}

/// Prints clap's help, version or complaint, and gives the exit code.
pub(super) fn usage(message: &clap::Error) -> u8 {
    let printed = write_out(|_| message.print());
    if message.use_stderr() { 2 } else { exit_code(printed.map(|()| Ending::Done)) }
}

/// The exit code of a result. An error is printed.
pub(super) fn exit_code(result: Result<Ending>) -> u8 {
    clear_progress();
    if let Err(error) = &result {
        write_error(&format!("error: {error}"));
    }
    match result {
        _ if LOST_A_MESSAGE.load(Ordering::Relaxed) => 2,
        Ok(Ending::Done) => 0,
        Ok(Ending::Negative) => 1,
        Ok(Ending::Unfinished) => 3,
        Err(error) if error.is_out_of_time() => 3,
        Err(_) => 2,
    }
}

fn write_out(write: impl FnOnce(&mut dyn Write) -> io::Result<()>) -> Result<()> {
    clear_progress();
    let mut out = io::stdout().lock();
    unless_unwanted(write(&mut out).and_then(|()| out.flush()))
        .map_err(|error| Error::new(format!("cannot write the result: {error}"), "send it somewhere with room"))
}

fn write_error(text: &str) {
    clear_progress();
    LOST_A_MESSAGE.fetch_or(unless_unwanted(writeln!(io::stderr(), "{text}")).is_err(), Ordering::Relaxed);
}

/// A reader that has seen all it wants, as `head` has, changes neither the rest of the work nor the exit code.
fn unless_unwanted(written: io::Result<()>) -> io::Result<()> {
    written.or_else(|error| if error.kind() == io::ErrorKind::BrokenPipe { Ok(()) } else { Err(error) })
}

/// Does work that must not be left half done. Ctrl-C quits only once it is over.
pub(super) fn uninterrupted<T>(work: impl FnOnce() -> T) -> T {
    let _held = UNINTERRUPTED.lock().unwrap_or_else(PoisonError::into_inner);
    work()
}

/// Lets Ctrl-C end the search, and shows progress if a person is watching.
pub(super) fn attend(budget: Budget) -> Budget {
    let (handle, mut pressed) = (budget.clone(), false);
    // Where no handler can be set, Ctrl-C ends the process as it always does.
    let _ = ctrlc::set_handler(move || {
        if std::mem::replace(&mut pressed, true) || IS_SHOWING.load(Ordering::Relaxed) {
            uninterrupted(|| std::process::exit(130));
        }
        handle.cancel();
    });
    if io::stderr().is_terminal() { budget.on_progress(draw_progress) } else { budget }
}

fn draw_progress(progress: Progress) {
    let Ok(mut bar) = BAR.try_lock() else { return };
    if progress.elapsed < Duration::from_millis(500) {
        return;
    }
    let bar = bar.get_or_insert_with(|| ProgressBar::new(1000));
    let template = if progress.fraction.is_some() { "{spinner} [{bar:30}] {msg}" } else { "{spinner} {msg}" };
    if let Ok(style) = ProgressStyle::with_template(template) {
        bar.set_style(style.progress_chars("=> "));
    }
    bar.set_position((1000.0 * progress.fraction.unwrap_or_default()) as u64);
    bar.set_message(format!("{} s, {} found (Ctrl-C stops)", progress.elapsed.as_secs(), number(progress.found)));
    bar.tick();
}

fn clear_progress() {
    if let Some(bar) = BAR.lock().ok().and_then(|mut bar| bar.take()) {
        bar.finish_and_clear();
    }
}
