//! Copying a range of ticks into a recording of its own.

use std::io::Write;
use std::ops::RangeInclusive;

use samestep::Tick;

use super::Playback;
use crate::recording::write::Record;
use crate::recording::{Error, Stream};

impl Playback {
    /// Writes a range of ticks as a new recording, with their markers, their game data and only the geometry that they
    /// need. It moves the playback.
    ///
    /// If the first tick's state cannot be simulated here, as under another simulation version, the new recording
    /// starts at the keyframe before it. The tick at which it starts is returned with `out`.
    pub fn cut<W: Write>(&mut self, ticks: RangeInclusive<Tick>, out: W) -> Result<(W, Tick), Error> {
        let (first, last) = Some(ticks).filter(|ticks| !ticks.is_empty()).ok_or(Error::Empty)?.into_inner();
        [first, last].into_iter().try_for_each(|tick| self.recording_mut().entry(tick).map(drop))?;
        let start = match self.known_state(first)? {
            Some(state) => state,
            None => self.recording_mut().keyframe_at_or_before(first)?,
        };
        let (first, end, recording) = (start.tick(), self.known_state(last)?, self.recording_mut());

        let mut stream = Stream::new(out, &recording.layout.header)?;
        stream.start(&Record { entry: recording.entry(first)?, shapes: Default::default(), keyframe: Some(start) })?;
        let mut tick = first;
        while let Some(entry) = (tick < last).then(|| recording.entry_at_or_after(tick + 1)).transpose()?.flatten() {
            tick = entry.tick;
            let keyframe = recording.keyframe_at(tick)?;
            stream.add(&Record { shapes: recording.shapes(&entry.shapes)?, entry, keyframe })?;
        }
        stream.end(last, end.as_ref())?;
        Ok((stream.into_inner(), first))
    }
}
