//! Finding and reading the files of a scene.

use std::ffi::OsStr;
use std::fs::{self, File};
use std::io::{self, Read};
use std::path::{Component, Path, PathBuf};

use super::error::{Cause, SceneError};

/// The most that a scene or mesh file may hold.
pub const MAX_FILE_BYTES: usize = 256 << 20;

pub(super) type Loader<'a> = &'a mut dyn FnMut(&Path) -> io::Result<Vec<u8>>;

/// Reads a file that the caller chose.
pub(super) fn read(path: &Path) -> Result<Vec<u8>, SceneError> {
    read_at_most(path, u64::MAX).map_err(|error| {
        let is_too_large = error.kind() == io::ErrorKind::FileTooLarge;
        SceneError::of_file(path, if is_too_large { Cause::TooLarge } else { Cause::Unreadable(error) })
    })
}

/// Reads a file that the file `by` chose. A pipe or a device could keep it waiting for ever, and so could what only
/// claims to be an empty file.
pub(super) fn read_named(by: &Path, path: &Path) -> io::Result<Vec<u8>> {
    let folder = by.parent().unwrap_or(Path::new(""));
    let depth = fs::canonicalize(folder.join(".")).map_or(0, |folder| folder.components().count() - 1);
    if enters_automount(depth, path.strip_prefix(folder).unwrap_or(path)) {
        return Err(io::Error::other("it leads to another machine"));
    }
    let metadata = fs::metadata(path)?;
    if metadata.is_file() {
        read_at_most(path, metadata.len())
    } else {
        Err(io::Error::other("it is not a plain file"))
    }
}

/// Whether a way from a folder so deep leads into one where Unix systems mount whichever host is named.
fn enters_automount(mut depth: usize, way: &Path) -> bool {
    way.components().any(|component| {
        let is_mount = |name: &OsStr| ["net", "afs"].iter().any(|mount| name.eq_ignore_ascii_case(mount));
        let enters = depth == 0 && is_mount(component.as_os_str());
        depth = match component {
            Component::Normal(_) => depth + 1,
            Component::ParentDir => depth.saturating_sub(1),
            Component::CurDir => depth,
            Component::Prefix(_) | Component::RootDir => 0,
        };
        enters
    })
}

/// A pipe tells no length, so it is read to one byte past the limit, which is enough to refuse it.
fn read_at_most(path: &Path, length: u64) -> io::Result<Vec<u8>> {
    let (file, mut bytes) = (File::open(path)?, Vec::new());
    if file.metadata()?.len() > MAX_FILE_BYTES as u64 {
        return Err(too_large());
    }
    file.take(length.min(MAX_FILE_BYTES as u64 + 1)).read_to_end(&mut bytes)?;
    Ok(bytes)
}

pub(super) fn too_large() -> io::Error {
    io::Error::new(io::ErrorKind::FileTooLarge, Cause::TooLarge.to_string())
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

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_the_mount_points_at_the_root_are_refused() {
        let enters = |way: &str| enters_automount(2, Path::new(way));
        assert!(["../../net/host/a", "../../../../afs/a", "/net/a", "b/../../../net/a"].into_iter().all(enters));
        assert!(!["net/a", "../net/a", "../../art/net/a", "/art/a"].into_iter().any(enters));
    }
}
