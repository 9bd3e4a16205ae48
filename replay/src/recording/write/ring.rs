//! The last seconds of a match, in memory. Its keyframes are snapshots, so nothing is laid out as bytes until it is
//! saved.

use std::collections::VecDeque;
use std::io::Write;
use std::sync::Arc;
use std::time::Duration;

use samestep::{Tick, World};

use super::sealed::Keep;
use super::{Options, Record, Recorder, Stream};
use crate::recording::Error;
use crate::recording::format::Header;

/// The [destination](super::Destination) that keeps only the latest ticks. See [`Recorder::ring`].
#[derive(Clone)]
pub struct Ring {
    header: Arc<Header>,
    ticks: u64,
    /// The first has a keyframe.
    records: VecDeque<Arc<Record>>,
    keyframes: VecDeque<Tick>,
}

opaque_debug!(Ring);

impl Keep for Ring {
    fn keep(&mut self, record: Record) -> Result<(), Error> {
        let tick = record.entry.tick;
        self.keyframes.extend(record.keyframe.is_some().then_some(tick));
        self.records.push_back(Arc::new(record));
        while let Some(&second) = self.keyframes.get(1).filter(|second| tick.0 - second.0 >= self.ticks) {
            self.keyframes.pop_front();
            self.records.drain(..self.records.partition_point(|record| record.entry.tick < second));
        }
        Ok(())
    }

    fn forget_from(&mut self, tick: Tick) -> bool {
        self.keyframes.retain(|&keyframe| keyframe < tick);
        self.records.retain(|record| record.entry.tick < tick);
        true
    }
}

impl Recorder<Ring> {
    /// Keeps the last `length` of the match in memory, and back from there to a keyframe, for a kill cam or a bug
    /// report. The world may roll back by any amount.
    ///
    /// ```
    /// use std::time::Duration;
    /// use samestep_replay::recording::{Recorder, Recording};
    ///
    /// let mut world = samestep::World::new();
    /// let ring = Recorder::ring(&mut world, Duration::from_secs(5), &Default::default());
    /// for _ in 0..1000 {
    ///     world.step()?;
    /// }
    /// let replay = Recording::from_bytes(ring.save(Vec::new())?)?;
    /// assert_eq!((replay.first_tick().0, replay.last_tick().0), (540, 1000));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn ring(world: &mut World, length: Duration, options: &Options) -> Self {
        let ticks = (length.as_secs_f64() * f64::from(world.settings().rate)).ceil() as u64;
        let (records, keyframes) = Default::default();
        let ring = Ring { header: Arc::new(options.header.clone()), ticks, records, keyframes };
        // Without keyframes, a ring could never let go of its first tick.
        let interval = if options.keyframe_interval == 0 { ticks.max(1) } else { options.keyframe_interval };
        Self::new(world, ring, &Options { keyframe_interval: interval, ..options.clone() })
    }

    /// Writes what the ring holds as a recording, and goes on recording. Another thread may do this while the world
    /// steps.
    pub fn save<W: Write>(&self, out: W) -> Result<W, Error> {
        let mut tape = self.tape().clone();
        let (last, ring) = tape.drain().zip(tape.destination).ok_or(Error::Empty)?;
        let mut stream = Stream::new(out, &ring.header)?;
        let mut records = ring.records.iter();
        stream.start(records.next().ok_or(Error::Empty)?)?;
        records.try_for_each(|record| stream.add(record))?;
        stream.close(&last)?;
        Ok(stream.into_inner())
    }
}
