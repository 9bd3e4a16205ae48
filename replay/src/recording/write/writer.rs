//! Writing a recording from states that were kept.

use std::fs::File;
use std::io::Write;
use std::path::Path;

use samestep::Tick;

use super::scribe::Scribe;
use super::sealed::Keep;
use super::{Frame, Options, Stream};
use crate::recording::Error;

/// Writes confirmed ticks that it is handed, with no world. That serves a desync report, or a thread of its own that
/// takes all the work of recording off the game's.
///
/// ```
/// use samestep::World;
/// use samestep_replay::recording::{Frame, Options, Recording, Writer};
///
/// let mut world = World::new();
/// world.keep_journal(true);
/// let kept: Vec<_> = (0..10).map(|_| world.step().map(|()| world.save())).collect::<Result<_, _>>()?;
///
/// let mut writer = Writer::new(Vec::new(), &Options::default().keyframe_interval(1))?;
/// for state in &kept {
///     writer.write(Frame::new(state))?;
/// }
/// assert_eq!(Recording::from_bytes(writer.finish()?)?.last_tick(), world.tick());
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub struct Writer<W> {
    scribe: Scribe,
    /// Those whose ticks are yet to be written.
    markers: Vec<(Tick, String)>,
    /// After a failed write, nothing more may follow.
    stream: Result<Stream<W>, Error>,
}

opaque_debug!(Writer [W] W);

impl Writer<File> {
    /// Writes to a new file. It refuses to replace a file that exists.
    pub fn create(path: impl AsRef<Path>, options: &Options) -> Result<Self, Error> {
        Self::new(File::create_new(path).map_err(Error::unwritable)?, options)
    }
}

impl<W: Write> Writer<W> {
    /// Writes the header. It needs no buffer.
    pub fn new(out: W, options: &Options) -> Result<Self, Error> {
        Ok(Self { scribe: Scribe::new(options), markers: Vec::new(), stream: Ok(Stream::new(out, &options.header)?) })
    }

    /// Adds a tick.
    ///
    /// # Errors
    /// [`Error::WentBack`] unless the tick is later than the last, which changes nothing. After any other error the
    /// recording has ended, and each call gives that error again.
    pub fn write(&mut self, mut frame: Frame) -> Result<(), Error> {
        let (stream, tick) = (self.stream.as_mut().map_err(|error| error.clone())?, frame.state.tick());
        if let Some(written) = self.scribe.last_tick().filter(|&written| written >= tick) {
            return Err(Error::WentBack { tick, written });
        }
        self.markers.extract_if(.., |(due, _)| *due <= tick).for_each(|(_, text)| frame.add_marker(text));
        stream.keep(self.scribe.take_down(frame)).inspect_err(|error| self.stream = Err(error.clone()))
    }

    /// Marks a tick when that is written. If it is written already, or left out, the next one gets the marker. One
    /// that no written tick follows is dropped, so mark the last tick before writing it.
    pub fn mark(&mut self, tick: Tick, text: impl Into<String>) {
        self.markers.push((tick, text.into()));
    }

    pub(super) fn last_tick(&self) -> Option<Tick> {
        self.scribe.last_tick()
    }

    /// Ends the recording, and gives back what it was written to.
    pub fn finish(self) -> Result<W, Error> {
        let mut stream = self.stream?;
        stream.close(&self.scribe.last.ok_or(Error::Empty)?)?;
        Ok(stream.into_inner())
    }
}
