//! Output files. Each is written under a temporary name and renamed when whole, so a run that fails leaves an
//! earlier file as it was.

use std::fs::{self, File};
use std::io::{self, BufWriter, IsTerminal, Write};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail};
use tempfile::NamedTempFile;

use crate::terminal::{Screen, Stdout, is_stdout};

pub struct Output {
    /// As the user wrote it.
    path: PathBuf,
    stream: BufWriter<Box<dyn Write>>,
    /// The temporary file and the one that it will replace. A pipe or a device has neither.
    draft: Option<(NamedTempFile, PathBuf)>,
}

impl Output {
    pub fn create(path: &Path) -> Result<Self> {
        Self::open(path, ".samestep-").with_context(|| cannot_write(path))
    }

    /// An output that is worth having even if the run never ends. It is written in place unless there is an earlier
    /// file, and else to `NAME.*.part` until it is whole. That is never deleted, and its path is returned.
    pub fn lasting(path: &Path) -> Result<(Self, Option<PathBuf>)> {
        let open = || match Destination::of(path)? {
            Destination::File(target) if !target.exists() && !target.is_symlink() => {
                let stream = BufWriter::new(Box::new(File::create_new(&target)?) as Box<dyn Write>);
                Ok((Self { path: path.to_owned(), stream, draft: None }, Some(path.to_owned())))
            }
            _ => {
                let prefix = format!("{}.", path.file_name().unwrap_or_default().display());
                let mut output = Self::open(path, &prefix)?;
                output.draft.iter_mut().for_each(|(draft, _)| draft.disable_cleanup(true));
                let draft = output.draft.as_ref().map(|(draft, _)| draft.path().to_owned());
                io::Result::Ok((output, draft))
            }
        };
        open().with_context(|| cannot_write(path))
    }

    fn open(path: &Path, draft_prefix: &str) -> io::Result<Self> {
        let (stream, draft): (Box<dyn Write>, _) = match Destination::of(path)? {
            Destination::Stdout if io::stdout().is_terminal() => (Box::new(Screen::new(Stdout)), None),
            Destination::Stdout => (Box::new(Stdout), None),
            Destination::Device => (Box::new(File::options().write(true).open(path)?), None),
            Destination::File(target) => {
                let draft = draft_for(&target, draft_prefix)?;
                (Box::new(draft.as_file().try_clone()?), Some((draft, target)))
            }
        };
        Ok(Self { path: path.to_owned(), stream: BufWriter::new(stream), draft })
    }

    /// Puts the file in place.
    pub fn commit(mut self) -> Result<()> {
        self.flush()?;
        drop(self.stream);
        if let Some((draft, target)) = self.draft {
            // An earlier file goes only once the new one is really on the disk.
            if target.exists() {
                draft.as_file().sync_all().with_context(|| cannot_write(&self.path))?;
            }
            draft.persist(target).map_err(|failure| failure.error).with_context(|| cannot_write(&self.path))?;
        }
        Ok(())
    }

    fn named(&self, error: io::Error) -> io::Error {
        io::Error::new(error.kind(), format!("{}: {error}", cannot_write(&self.path)))
    }
}

impl Write for Output {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.stream.write(bytes).map_err(|error| self.named(error))
    }

    fn flush(&mut self) -> io::Result<()> {
        self.stream.flush().map_err(|error| self.named(error))
    }
}

/// Refuses outputs, each given with its option, that would replace an input or each other.
pub fn check_distinct<'a>(
    inputs: impl IntoIterator<Item = &'a Path>,
    outputs: impl IntoIterator<Item = (&'static str, Option<&'a Path>)>,
) -> Result<()> {
    let inputs = inputs.into_iter().filter_map(|path| fs::canonicalize(path).ok());
    let mut taken: Vec<_> = inputs.map(|path| (Destination::File(path), "an input of this run".to_owned())).collect();
    for (option, path) in outputs.into_iter().filter_map(|(option, path)| Some((option, path?))) {
        let destination = Destination::of(path).with_context(|| cannot_write(path))?;
        if let Some((_, owner)) = taken.iter().find(|(other, _)| *other == destination) {
            bail!("{option} {} would overwrite {owner}", path.display());
        }
        if destination != Destination::Device {
            taken.push((destination, format!("the output of {option}")));
        }
    }
    Ok(())
}

#[derive(PartialEq)]
enum Destination {
    Stdout,
    /// Anything else that cannot be renamed over, such as `/dev/null` or a named pipe.
    Device,
    /// With all links followed.
    File(PathBuf),
}

impl Destination {
    fn of(path: &Path) -> io::Result<Self> {
        if is_stdout(path) {
            return Ok(Self::Stdout);
        }
        let names_a_folder = path.to_string_lossy().ends_with(std::path::is_separator);
        match (fs::metadata(path), path.file_name()) {
            (Ok(metadata), _) if metadata.is_dir() => Err(io::ErrorKind::IsADirectory.into()),
            (Ok(metadata), _) if metadata.is_file() => fs::canonicalize(path).map(Self::File),
            (Ok(_), _) => Ok(Self::Device),
            (Err(error), Some(name)) if error.kind() == io::ErrorKind::NotFound && !names_a_folder => {
                Ok(Self::File(fs::canonicalize(Path::new(".").join(path).with_file_name(""))?.join(name)))
            }
            (Err(error), _) => Err(error),
        }
    }
}

/// A new file beside `target`, with its permissions, or else the usual ones.
fn draft_for(target: &Path, prefix: &str) -> io::Result<NamedTempFile> {
    let permissions = fs::metadata(target).ok().map(|metadata| metadata.permissions());
    if permissions.as_ref().is_some_and(fs::Permissions::readonly) {
        return Err(io::Error::new(io::ErrorKind::PermissionDenied, "the file is read-only"));
    }
    let folder = target.parent().unwrap_or(target);
    let draft =
        tempfile::Builder::new().prefix(prefix).suffix(".part").make_in(folder, |path| File::create_new(path))?;
    if let Some(permissions) = permissions {
        draft.as_file().set_permissions(permissions)?;
    }
    Ok(draft)
}

fn cannot_write(path: &Path) -> String {
    format!("cannot write {}", path.display())
}
