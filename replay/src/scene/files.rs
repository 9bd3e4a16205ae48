//! Finding and reading the files of a scene.

use std::fs::{self, File};
use std::io::{self, Read};
use std::path::{Path, PathBuf};

use super::error::{Cause, SceneError};

/// The most that a scene or mesh file may hold.
pub const MAX_FILE_BYTES: usize = 256 << 20;

pub(super) type Loader<'a> = &'a mut dyn FnMut(&Path) -> io::Result<Vec<u8>>;

/// Reads a file that the caller chose.
pub(super) fn read(path: &Path) -> Result<Vec<u8>, SceneError> {
    read_at_most(path, u64::MAX).map_err(|error| SceneError::of_file(path, Cause::Unreadable(error)))
}

/// Reads a file that another file chose. A pipe or a device could keep it waiting for ever, and so could what only
/// claims to be an empty file.
pub(super) fn read_named(path: &Path) -> io::Result<Vec<u8>> {
    let metadata = fs::metadata(path)?;
    if metadata.is_file() {
        read_at_most(path, metadata.len())
    } else {
        Err(io::Error::other("it is not a plain file"))
    }
}

/// Stops one byte past the limit, which is enough to refuse the file.
fn read_at_most(path: &Path, length: u64) -> io::Result<Vec<u8>> {
    let mut bytes = Vec::new();
    File::open(path)?.take(length.min(MAX_FILE_BYTES as u64 + 1)).read_to_end(&mut bytes)?;
    Ok(bytes)
}

/// What must hold before any file is parsed.
pub(super) fn admit(path: &Path, contents: &[u8]) -> Result<(), SceneError> {
    // Reading a decimal number rounds, so the mode matters before the engine sees anything.
    samestep::check_float_mode().map_err(|error| SceneError::of_file(path, Cause::Refused(error)))?;
    if contents.len() > MAX_FILE_BYTES { Err(SceneError::of_file(path, Cause::TooLarge)) } else { Ok(()) }
}

/// Whether Windows would take a written path for one on another machine.
pub(super) fn names_host(written: &str) -> bool {
    let written = written.replace('\\', "/");
    ["//", "/??/"].iter().any(|start| written.trim_start_matches("./").starts_with(start))
}

/// Where a path written in `scene` leads. A backslash separates folders on every system.
pub(super) fn resolve(scene: &Path, written: &str) -> PathBuf {
    let written = written.replace('\\', "/");
    let folder = scene.parent().unwrap_or(Path::new(""));
    folder.join(written.trim_start_matches("./")).components().collect()
}
