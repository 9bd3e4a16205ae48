//! Finding and reading the files of a scene.

use std::fs::File;
use std::io::{self, Read};
use std::path::{Path, PathBuf};

/// The most that a scene or mesh file may hold.
pub const MAX_FILE_BYTES: usize = 256 << 20;

pub(super) type Loader<'a> = &'a mut dyn FnMut(&Path) -> io::Result<Vec<u8>>;

/// Stops one byte past the limit, which is enough to refuse the file.
pub(super) fn read(path: &Path) -> io::Result<Vec<u8>> {
    let mut bytes = Vec::new();
    File::open(path)?.take(MAX_FILE_BYTES as u64 + 1).read_to_end(&mut bytes)?;
    Ok(bytes)
}

/// Where a path written in `scene` leads. A backslash separates folders on every system.
pub(super) fn resolve(scene: &Path, written: &str) -> PathBuf {
    let written = written.replace('\\', "/");
    let folder = scene.parent().unwrap_or(Path::new(""));
    folder.join(written.trim_start_matches("./")).components().collect()
}
