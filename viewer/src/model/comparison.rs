//! Finds the first difference between two files, as `samestep diff` does. A scene is compared as its recording.

use std::error::Error;
use std::io::{self, Write};

use samestep::Tick;
use samestep_replay::PlayOptions;
use samestep_replay::diff::{self, Report};

use super::script::Script;
use super::source::{Content, Recorded, Source};

/// A scene is played as far as `last`, and only while the answer `is_wanted`.
pub fn compare(
    [a, b]: &[Source; 2],
    last: Tick,
    options: &PlayOptions,
    is_wanted: &dyn Fn() -> bool,
) -> Result<Report, Box<dyn Error>> {
    let open = |source: &Source| -> Result<_, Box<dyn Error>> {
        Ok(match &source.content {
            Content::Scene(scene) => {
                let buffer = Script::default().record(scene, last, options, Buffer { bytes: Vec::new(), is_wanted })?;
                diff::Source::from_bytes(&source.name, buffer.bytes, options)?
            }
            Content::Recorded(Recorded::Bytes(bytes)) => {
                diff::Source::from_bytes(&source.name, bytes.clone(), options)?
            }
            Content::Recorded(Recorded::File(path)) => diff::Source::open(path, options)?,
        })
    };
    Ok(diff::compare([open(a)?, open(b)?], &Default::default(), |_| ())?)
}

/// It fails once it is not wanted, which ends the recording.
struct Buffer<'a> {
    bytes: Vec<u8>,
    is_wanted: &'a dyn Fn() -> bool,
}

impl Write for Buffer<'_> {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        if (self.is_wanted)() { self.bytes.write(bytes) } else { Err(io::ErrorKind::BrokenPipe.into()) }
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}
