//! Follows a world through its rollbacks. A tick waits here, as a cheap snapshot, until it is confirmed; only then is
//! it hashed and written. So a tick that is simulated eight times is recorded once.

use std::collections::VecDeque;

use samestep::{Snapshot, Tick};

use super::scribe::Scribe;
use super::{Destination, Frame, Options};
use crate::recording::{Error, NotedQuery};

#[derive(Clone)]
pub(super) struct Tape<D> {
    /// It is gone once it has failed.
    pub destination: Option<D>,
    scribe: Scribe,
    /// The ticks that are not written yet, up to the world's.
    pending: VecDeque<Frame>,
    window: u64,
    /// The last tick that the game has confirmed, if it ever has.
    confirmed: Option<Tick>,
    /// Markers that no restore takes back.
    pub bookmarks: Vec<(Tick, String)>,
    /// Those since the last tick ended.
    pub queries: Vec<NotedQuery>,
    pub tick: Tick,
    /// The first thing that went wrong, unless something worse followed.
    pub error: Option<Error>,
}

impl<D: Destination> Tape<D> {
    pub fn new(destination: D, options: &Options, rate: f32) -> Self {
        let (pending, confirmed, bookmarks, queries, tick, error) = Default::default();
        let (scribe, window) = (Scribe::new(options), options.rollback_window.unwrap_or((rate / 2.0) as u64));
        Self { destination: Some(destination), scribe, pending, window, confirmed, bookmarks, queries, tick, error }
    }

    /// The frame of the world's tick, unless that has been written.
    pub fn present(&mut self) -> Option<&mut Frame> {
        self.pending.back_mut()
    }

    pub fn stepped(&mut self, state: &Snapshot) {
        self.arrive(state);
        self.write_confirmed();
    }

    pub fn restored(&mut self, state: &Snapshot) {
        let tick = state.tick();
        self.queries.clear();
        self.pending.truncate(self.pending.partition_point(|frame| frame.state.tick() <= tick));
        if let Some(frame) = self.present().filter(|frame| frame.state.tick() == tick) {
            // A state that was saved later in the tick must not move the tick's end, or peers' files would differ.
            if state.commands_since(&frame.state).is_none() {
                frame.state = state.clone();
            }
            self.tick = tick;
            return;
        }
        if let Some(written) = self.scribe.last_tick().filter(|&written| written > tick) {
            if self.destination.as_mut().is_some_and(|destination| destination.forget_from(tick)) {
                (self.scribe.last, self.confirmed) = (None, self.confirmed.min(Some(tick)));
            } else {
                self.error.get_or_insert(Error::WentBack { tick, written });
            }
        }
        self.arrive(state);
    }

    pub fn confirm(&mut self, tick: Tick) {
        self.confirmed = self.confirmed.max(Some(tick.min(self.tick)));
        self.write_confirmed();
    }

    /// Writes what is left of the confirmed timeline, and returns its last state.
    pub fn drain(&mut self) -> Option<Snapshot> {
        let is_confirmed = |frame: &Frame| self.confirmed.is_none_or(|confirmed| frame.state.tick() <= confirmed);
        let least = usize::from(self.scribe.last.is_none());
        self.pending.truncate(self.pending.partition_point(is_confirmed).max(least));
        if let Some(last) = self.pending.back() {
            self.bookmarks.iter_mut().for_each(|(tick, _)| *tick = last.state.tick().min(*tick));
        }
        self.write(self.pending.len());
        self.scribe.last.clone()
    }

    /// Ends the recording, and gives up its destination.
    pub fn close(&mut self) -> Result<D, Error> {
        let last = self.drain();
        let (mut destination, last) =
            self.destination.take().zip(last).ok_or(self.error.clone().unwrap_or(Error::Empty))?;
        destination.close(&last)?;
        self.error.clone().map_or(Ok(destination), Err)
    }

    fn arrive(&mut self, state: &Snapshot) {
        self.tick = state.tick();
        let queries = self.queries.drain(..);
        if self.destination.is_some() && self.scribe.last_tick() < Some(self.tick) {
            self.pending.push_back(Frame::new(state).queries(queries));
        }
    }

    /// The world's own tick always waits, since the game may still add to it. So does the last confirmed one, to take
    /// the bookmarks of later ticks if those are never confirmed.
    fn write_confirmed(&mut self) {
        let first_kept =
            Tick(self.tick.0.saturating_sub(self.window)).max(self.confirmed.unwrap_or_default().min(self.tick));
        self.write(self.pending.partition_point(|frame| frame.state.tick() < first_kept));
    }

    fn write(&mut self, count: usize) {
        for _ in 0..count {
            let (Some(destination), Some(mut frame)) = (&mut self.destination, self.pending.pop_front()) else {
                return;
            };
            let tick = frame.state.tick();
            self.bookmarks.extract_if(.., |(due, _)| *due <= tick).for_each(|(_, text)| frame.add_marker(text));
            if let Err(error) = destination.keep(self.scribe.take_down(frame)) {
                (self.destination, self.scribe.last, self.error) = (None, None, Some(error));
                self.pending.clear();
            }
        }
    }
}
