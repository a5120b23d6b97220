//! Writing a class set into a folder, whole or not at all.

use std::fs::{self, File};
use std::io::{self, Read};
use std::path::{Path, PathBuf};

use crate::cli::files;
use crate::error::{Error, IntoError, Result};
use crate::order::order_by;
use crate::report::classroom::sheets::puzzle_file_mark;

const PUZZLES: &str = "puzzles";

/// Fails if these files cannot go in the folder, or would replace others without leave.
pub(super) fn refuse_occupied<'a>(folder: &Path, names: impl IntoIterator<Item = &'a str>, force: bool) -> Result<()> {
    let in_the_way =
        |path: &Path, cause| Err(Error::new(cause, "give --out another folder").in_source(files::name(path)));
    for path in [folder.to_owned(), folder.join(PUZZLES)] {
        if path.symlink_metadata().is_ok() && !path.is_dir() {
            return in_the_way(&path, "this is a file, where a folder is needed");
        }
    }
    names.into_iter().map(|name| folder.join(name)).try_for_each(|path| match path.is_dir() {
        true => in_the_way(&path, "this is a folder, where a file is to go"),
        false => files::refuse_existing(&path, force),
    })
}

/// Writes the set, in place of an earlier one if `force` allows. Returns the files that were left alone
/// but could be taken for part of it.
pub(super) fn write(folder: &Path, set: &[(String, String)], force: bool) -> Result<Vec<PathBuf>> {
    refuse_occupied(folder, set.iter().map(|file| file.0.as_str()), force)?;
    let written = if folder.exists() { write_into(folder, set, force) } else { write_afresh(folder, set) };
    written.map_err(|error| files::cannot_write(folder, &error))?;
    let old_latex =
        ["worksheets.tex", "solutions.tex"].into_iter().filter(|name| set.iter().all(|file| file.0 != *name));
    Ok(old_latex.map(|name| folder.join(name)).filter(|path| path.exists()).collect())
}

fn write_files(folder: &Path, set: &[(String, String)]) -> io::Result<()> {
    fs::create_dir_all(folder.join(PUZZLES))?;
    set.iter().try_for_each(|(name, text)| fs::write(folder.join(name), text))
}

/// Writes a draft beside the folder, and gives it the folder's name.
fn write_afresh(folder: &Path, set: &[(String, String)]) -> io::Result<()> {
    let parent = folder.parent().filter(|parent| !parent.as_os_str().is_empty()).unwrap_or(Path::new("."));
    fs::create_dir_all(parent)?;
    let scratch = tempfile::tempdir_in(parent)?;
    let draft = scratch.path().join("draft");
    write_files(&draft, set)?;
    fs::rename(draft, folder)
}

/// Writes a draft within the folder, moves the old files out and the new ones in, and undoes the moves if one fails.
fn write_into(folder: &Path, set: &[(String, String)], force: bool) -> io::Result<()> {
    let scratch = tempfile::tempdir_in(folder)?;
    let draft = scratch.path().join("draft");
    write_files(&draft, set)?;
    fs::create_dir_all(folder.join(PUZZLES))?;
    let mut old: Vec<PathBuf> = if force { own_puzzles(&folder.join(PUZZLES))? } else { Vec::new() };
    old.extend(set.iter().map(|(name, _)| folder.join(name)).filter(|path| path.symlink_metadata().is_ok()));
    order_by(&mut old, &Ord::cmp);
    old.dedup();
    let moves_out = old.into_iter().enumerate().map(|(index, path)| (path, scratch.path().join(index.to_string())));
    let moves: Vec<_> = moves_out.chain(set.iter().map(|(name, _)| (draft.join(name), folder.join(name)))).collect();
    for (done, (from, to)) in moves.iter().enumerate() {
        if let Err(error) = fs::rename(from, to) {
            if moves[..done].iter().rev().try_for_each(|(from, to)| fs::rename(to, from)).is_err() {
                // The old files that could not go back are in here.
                let _ = scratch.keep();
            }
            return Err(error);
        }
    }
    Ok(())
}

/// The puzzle files that undice wrote, each of which starts by naming itself.
fn own_puzzles(folder: &Path) -> io::Result<Vec<PathBuf>> {
    let is_own = |path: &PathBuf| {
        let code = path.file_name().and_then(|name| name.to_str()?.strip_suffix(".csv")).filter(|_| path.is_file());
        code.map(puzzle_file_mark).is_some_and(|mark| {
            let mut start = vec![0; mark.len()];
            File::open(path).and_then(|mut file| file.read_exact(&mut start)).is_ok() && start == mark.as_bytes()
        })
    };
    let paths = fs::read_dir(folder)?.map(|entry| Ok(entry?.path())).collect::<io::Result<Vec<_>>>()?;
    Ok(paths.into_iter().filter(is_own).collect())
}
