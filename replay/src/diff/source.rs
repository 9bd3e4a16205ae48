//! What each file can tell about a tick. No answer here is a guess.

use std::collections::BTreeMap;
use std::io::Read;

use samestep::{BodyId, Snapshot, Tick};

use super::{Error, File, FileError, Kind, Origin};
use crate::BodyState;
use crate::recording::{Detail, Entry, Playback, Row, Table};
use crate::trace::{self, Fingerprint, shorten};

/// A recording, a trace or a snapshot, open for [comparing](super::compare).
pub struct Source {
    pub(super) file: File,
    pub(super) content: Content,
}

opaque_debug!(Source);

pub(super) enum Content {
    Recording(Box<Playback>),
    /// With the last tick that was read, since a trace cannot go back.
    Trace(Box<trace::Reader<Box<dyn Read + Send>>>, Option<Moment>),
}

/// One tick of one file.
#[derive(Clone)]
pub(super) struct Moment {
    pub tick: Tick,
    pub hash: u64,
    pub entry: Option<Box<Entry>>,
    fingerprint: Option<Fingerprint>,
}

pub(super) type Rows = BTreeMap<BodyId, Row>;
pub(super) type States = BTreeMap<BodyId, BodyState>;
type Known<T> = Result<Option<T>, FileError>;

impl Source {
    /// Its first and last ticks, unless it is a trace, which does not say beforehand where it ends.
    pub fn ticks(&self) -> Option<[Tick; 2]> {
        Some(self.file.ticks).filter(|_| self.file.kind != Kind::Trace)
    }

    /// Says what the file is. That reads a trace to its end.
    pub fn describe(mut self) -> Result<File, Error> {
        if self.file.kind == Kind::Trace {
            self.ask(|source| source.moment(Tick(u64::MAX)))?;
        }
        Ok(self.file)
    }

    pub(super) fn ask<T>(&mut self, question: impl FnOnce(&mut Self) -> Result<T, FileError>) -> Result<T, Error> {
        question(self).map_err(|cause| Error::File(self.file.name.clone(), cause))
    }

    /// As [`Self::ask`], but what needs a damaged block is unknown, and the damage becomes the file's flaw.
    pub(super) fn ask_if_sound<T>(&mut self, question: impl FnOnce(&mut Self) -> Known<T>) -> Result<Option<T>, Error> {
        self.ask(|source| match question(source) {
            Err(FileError::Recording(flaw)) if flaw.is_flaw() => {
                source.file.flaw.get_or_insert_with(|| flaw.to_string());
                Ok(None)
            }
            answer => answer,
        })
    }

    /// A comparison reads only the blocks that it needs, so the others are checked here.
    fn finish(mut self) -> Result<File, Error> {
        self.ask_if_sound(|source| {
            Ok(source.playback().map(|playback| playback.recording_mut().check_blocks()).transpose()?)
        })?;
        self.describe()
    }

    pub(super) fn playback(&mut self) -> Option<&mut Playback> {
        if let Content::Recording(playback) = &mut self.content { Some(playback) } else { None }
    }

    /// The first tick that is not before `from`. The file ends at a flaw.
    fn moment(&mut self, from: Tick) -> Known<Moment> {
        let flaw = match &mut self.content {
            Content::Recording(playback) => match playback.recording_mut().entry_at_or_after(from) {
                Err(flaw) if flaw.is_flaw() => {
                    self.file.ticks[1] = self.file.ticks[0].max(Tick(from.0.saturating_sub(1)));
                    flaw.to_string()
                }
                entry => {
                    let moment = |entry: Entry| Moment {
                        tick: entry.tick,
                        hash: entry.checksum,
                        entry: Some(entry.into()),
                        fingerprint: None,
                    };
                    return Ok(entry?.map(moment));
                }
            },
            Content::Trace(..) if self.file.flaw.is_some() => return Ok(None),
            Content::Trace(reader, last) => loop {
                let tick = match last {
                    Some(moment) if moment.tick >= from => return Ok(last.clone()),
                    _ => last.as_ref().map_or(Tick(0), |moment| moment.tick + 1),
                };
                let fingerprint = match reader.next_tick() {
                    Err(flaw @ (trace::Error::Cut(_) | trace::Error::Damaged(_) | trace::Error::Trailing(_)))
                        if last.is_some() =>
                    {
                        break flaw.to_string();
                    }
                    next => next?.cloned(),
                };
                let Some(hash) = fingerprint.as_ref().map(|print| u64::from_le_bytes(print.world())) else {
                    return Ok(None);
                };
                (*last, self.file.ticks[1]) = (Some(Moment { tick, hash, entry: None, fingerprint }), tick);
            },
        };
        self.file.flaw = Some(flaw);
        Ok(None)
    }

    /// The whole state.
    pub(super) fn state(&mut self, tick: Tick) -> Known<(Snapshot, Origin)> {
        let Some(playback) = self.playback() else { return Ok(None) };
        let Some(state) = playback.known_state(tick)? else { return Ok(None) };
        let is_stored = playback.recording_mut().keyframe_tick_at_or_before(tick)? == tick;
        Ok(Some((state, if is_stored { Origin::Stored } else { Origin::Reproduced })))
    }

    /// Every body's pose and velocity.
    pub(super) fn states(&mut self, tick: Tick) -> Known<(States, Origin)> {
        if let Some(playback) = self.file.detail.filter(|&detail| detail >= Detail::States).and(self.playback()) {
            let rows = playback.recording_mut().table(tick)?.rows.iter();
            return Ok(Some((rows.filter_map(|(&id, row)| Some((id, row.state?))).collect(), Origin::Stored)));
        }
        let states = |state: Snapshot| state.bodies().map(|body| (body.id(), BodyState::of(&body))).collect();
        Ok(self.state(tick)?.map(|(state, origin)| (states(state), origin)))
    }

    /// Every body's hash.
    fn rows(&mut self, moment: &Moment, as_in_traces: bool) -> Known<Rows> {
        let row = |checksum| Row { checksum, ..Row::default() };
        if let Some(fingerprint) = &moment.fingerprint {
            return Ok(Some(fingerprint.bodies().map(|(key, hash)| (BodyId::from_key(key), row(hash))).collect()));
        }
        if let Some(playback) =
            self.file.detail.filter(|&detail| detail >= Detail::Bodies && !as_in_traces).and(self.playback())
        {
            return Ok(Some(playback.recording_mut().table(moment.tick)?.rows.clone()));
        }
        Ok(self.state(moment.tick)?.map(|(state, _)| match as_in_traces {
            true => state.bodies().map(|body| (body.id(), row(shorten(body.hash())))).collect(),
            false => Table::of(&state).rows,
        }))
    }
}

/// Both sources, kept in step.
pub(super) struct Pair {
    pub sources: [Source; 2],
    /// A trace has other hashes than a recording. To be compared with one, a recording must give its whole state.
    has_trace: bool,
    /// How many ticks that both hold were passed over for lack of that state.
    pub ticks_skipped: u64,
}

impl Pair {
    pub fn new(sources: [Source; 2]) -> Self {
        Self { has_trace: sources.iter().any(|source| source.file.kind == Kind::Trace), sources, ticks_skipped: 0 }
    }

    /// Asks each side in turn, and answers only if both know.
    pub fn both<T>(&mut self, question: impl Fn(&mut Source, usize) -> Known<T>) -> Result<Option<[T; 2]>, Error> {
        let Some(a) = self.sources[0].ask_if_sound(|source| question(source, 0))? else { return Ok(None) };
        Ok(self.sources[1].ask_if_sound(|source| question(source, 1))?.map(|b| [a, b]))
    }

    /// The next tick at which both can be compared.
    pub fn after(&mut self, last: Option<&[Moment; 2]>) -> Result<Option<[Moment; 2]>, Error> {
        let are_snapshots = self.sources.iter().all(|source| source.file.kind == Kind::Snapshot);
        let mut from = last.map_or(Tick(0), |[a, b]| Tick(a.tick.max(b.tick).0 + 1));
        while let Some([a, b]) = self.both(|source, _| source.moment(from))? {
            from = a.tick.max(b.tick);
            if a.tick == b.tick || are_snapshots {
                if let Some(moments) = self.with_like_hashes([a, b])? {
                    return Ok(Some(moments));
                }
                self.ticks_skipped += 1;
                from.0 += 1;
            }
        }
        Ok(None)
    }

    /// The bodies that differ in any bit, or that only one side has.
    pub fn differing_bodies(&mut self, moments: &[Moment; 2]) -> Result<Option<Vec<BodyId>>, Error> {
        let has_trace = self.has_trace;
        let rows = self.both(|source, side| source.rows(&moments[side], has_trace))?;
        let differs = |(id, both): (BodyId, [Option<&Row>; 2])| {
            (!matches!(both, [Some(a), Some(b)] if a.agrees_with(b))).then_some(id)
        };
        Ok(rows.map(|[a, b]| side_by_side([&a, &b]).filter_map(differs).collect()))
    }

    pub fn finish(self) -> Result<[File; 2], Error> {
        let [a, b] = self.sources.map(Source::finish);
        Ok([a?, b?])
    }

    fn with_like_hashes(&mut self, moments: [Moment; 2]) -> Result<Option<[Moment; 2]>, Error> {
        if !self.has_trace {
            return Ok(Some(moments));
        }
        self.both(|source, side| {
            let moment = moments[side].clone();
            let hash = match moment.fingerprint {
                Some(_) => Some(moment.hash),
                None => source.state(moment.tick)?.map(|(state, _)| u64::from_le_bytes(shorten(state.hash()))),
            };
            Ok(hash.map(|hash| Moment { hash, ..moment }))
        })
    }
}

/// Every body that either side has, in id order.
pub(super) fn side_by_side<T>(both: [&BTreeMap<BodyId, T>; 2]) -> impl Iterator<Item = (BodyId, [Option<&T>; 2])> {
    let mut sides = both.map(|bodies| bodies.iter().peekable());
    std::iter::from_fn(move || {
        let id = sides.iter_mut().filter_map(|side| Some(*side.peek()?.0)).min()?;
        Some((id, sides.each_mut().map(|side| side.next_if(|(next, _)| **next == id).map(|(_, body)| body))))
    })
}
