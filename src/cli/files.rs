//! Reading and writing files.

use std::fs::File;
use std::io::{self, Read, Write};
use std::path::Path;

use crate::error::{Error, IntoError, Result};
use crate::model::limits;

/// The name of a file in messages.
pub(super) fn name(path: &Path) -> String {
    if path == Path::new("-") { "standard input".to_owned() } else { path.display().to_string() }
}

/// The bytes of a file, or of standard input for `-`, refused as soon as they pass the limit.
pub(super) fn read(path: &Path) -> Result<Vec<u8>> {
    let most = limits::FILE_BYTES as u64 + 1;
    let mut bytes = Vec::new();
    let read = if path == Path::new("-") {
        io::stdin().lock().take(most).read_to_end(&mut bytes)
    } else {
        File::open(path).and_then(|file| file.take(most).read_to_end(&mut bytes))
    };
    let error = match read {
        Ok(length) if length <= limits::FILE_BYTES => return Ok(bytes),
        Ok(_) => Error::new("the file is past the limit of 16 MiB", "save just the rows and columns that are needed"),
        Err(error) if error.kind() == io::ErrorKind::NotFound => {
            Error::new("there is no such file", "check the name and the folder (for dice such as 2d6, use --like)")
        }
        Err(error) => Error::new(format!("cannot read it: {error}"), "give a file that you are allowed to read"),
    };
    Err(error.in_source(name(path)))
}

/// Fails if writing here would replace a file without leave. Call it before long work.
pub(super) fn refuse_existing(path: &Path, force: bool) -> Result<()> {
    if force || path.symlink_metadata().is_err() {
        return Ok(());
    }
    Err(Error::new("the file exists already", "choose another name, or add --force to replace it")
        .in_source(name(path)))
}

/// Writes a file whole or not at all, and replaces one only with `force`.
pub(super) fn write_new(path: &Path, bytes: &[u8], force: bool) -> Result<()> {
    refuse_existing(path, force)?;
    let folder = path.parent().filter(|folder| !folder.as_os_str().is_empty()).unwrap_or(Path::new("."));
    let write = || -> io::Result<()> {
        // Opened as an ordinary file is, so that it gets the usual permissions and not private ones.
        let mut draft = tempfile::Builder::new().make_in(folder, |draft| File::create_new(draft))?;
        draft.write_all(bytes)?;
        if force { draft.persist(path) } else { draft.persist_noclobber(path) }?;
        Ok(())
    };
    write().map_err(|error| cannot_write(path, &error))
}

pub(super) fn cannot_write(path: &Path, error: &io::Error) -> Error {
    Error::new(format!("cannot write here: {}", error.kind()), "choose a folder that exists and that you can write to")
        .in_source(name(path))
}
