//! The events that have been delivered as predicted, and still await their verdict.
//!
//! A rollback makes *orphans* of the events that it undoes, and the next run's events claim them. An orphan is cancelled
//! only once every tick at which it could come back is confirmed. Cancelling sooner would stop a false sound a little
//! earlier, but a second correction could then start it again.

use std::collections::VecDeque;

use super::{Delivery, EventId, Happening, Status};
use crate::Tick;

pub(super) struct Ledger<E> {
    /// The current run's events after `settled`, in its order.
    predicted: VecDeque<Entry<E>>,
    /// Sorted by subject. Those that are claimed stay until the next sweep.
    orphans: Vec<Entry<E>>,
    /// Events up to this tick have had their verdicts, and get no more if the tick is played again.
    settled: Tick,
    tolerance: u64,
    count: u64,
    outbox: Vec<Delivery<E>>,
}

struct Entry<E> {
    id: EventId,
    tick: Tick,
    /// The first and the last tick at which any run has had it.
    seen: [Tick; 2],
    event: Happening<E>,
    is_claimed: bool,
}

/// A physics event's kind and ids, without its numbers. All of a game's events have one subject, and the game tells them
/// apart.
fn subject<E>(event: &Happening<E>) -> Option<impl Ord + use<E>> {
    match event {
        Happening::Physics(event) => Some(event.order()),
        Happening::Game(_) => None,
    }
}

impl<E: Clone> Ledger<E> {
    pub fn new(start: Tick, tolerance: u32) -> Self {
        let (predicted, orphans, outbox) = Default::default();
        Self { predicted, orphans, settled: start, tolerance: tolerance.into(), count: 0, outbox }
    }

    /// Undoes the events after a tick.
    pub fn rewind(&mut self, tick: Tick) {
        let kept = self.predicted.partition_point(|entry| entry.tick <= tick);
        self.orphans.retain(|orphan| !orphan.is_claimed);
        self.orphans.extend(self.predicted.drain(kept..));
        self.orphans.sort_by_key(|orphan| subject(&orphan.event));
    }

    /// Takes the current run's next event.
    pub fn record(&mut self, tick: Tick, event: Happening<E>, is_same: impl Fn(&E, &E) -> bool) {
        if tick <= self.settled {
            return;
        }
        let (id, [first, last]) = self.claim(tick, &event, is_same).unwrap_or_else(|| {
            let id = EventId(self.count);
            self.count += 1;
            self.outbox.push(Delivery { id, status: Status::Predicted, tick, event: event.clone() });
            (id, [tick; 2])
        });
        self.predicted.push_back(Entry { id, tick, seen: [first.min(tick), last.max(tick)], event, is_claimed: false });
    }

    /// The orphan that this event is, if any: of several, the nearest in time and then the oldest.
    fn claim(
        &mut self,
        tick: Tick,
        event: &Happening<E>,
        is_same: impl Fn(&E, &E) -> bool,
    ) -> Option<(EventId, [Tick; 2])> {
        let (wanted, tolerance) = (subject(event), self.tolerance);
        let start = self.orphans.partition_point(|orphan| subject(&orphan.event) < wanted);
        let orphan = self.orphans[start..]
            .iter_mut()
            .take_while(|orphan| subject(&orphan.event) == wanted)
            .filter(|orphan| !orphan.is_claimed)
            .filter(|Entry { seen: [first, last], .. }| first.0 <= tick.0 + tolerance && tick.0 <= last.0 + tolerance)
            .filter(|orphan| match (&orphan.event, event) {
                (Happening::Game(predicted), Happening::Game(corrected)) => is_same(predicted, corrected),
                _ => true,
            })
            .min_by_key(|orphan| (orphan.tick.0.abs_diff(tick.0), orphan.tick, orphan.id))?;
        orphan.is_claimed = true;
        Some((orphan.id, orphan.seen))
    }

    /// Gives the verdicts that follow from the current run being true up to a tick.
    pub fn confirm(&mut self, tick: Tick) {
        self.settled = self.settled.max(tick);
        let count = self.predicted.partition_point(|entry| entry.tick <= tick);
        self.outbox.extend(self.predicted.drain(..count).map(|entry| entry.verdict(Status::Confirmed)));
        let tolerance = self.tolerance;
        self.cancel(|orphan| orphan.seen[1].0 + tolerance <= tick.0);
    }

    /// Cancels all that is not confirmed, for a run that ends at this tick or starts afresh from it.
    pub fn close(&mut self, tick: Tick) {
        self.orphans.extend(self.predicted.drain(..));
        self.cancel(|_| true);
        self.settled = tick;
    }

    fn cancel(&mut self, is_due: impl Fn(&Entry<E>) -> bool) {
        let first = self.outbox.len();
        let gone = self.orphans.extract_if(.., |orphan| orphan.is_claimed || is_due(orphan));
        self.outbox.extend(gone.filter(|orphan| !orphan.is_claimed).map(|orphan| orphan.verdict(Status::Cancelled)));
        self.outbox[first..].sort_unstable_by_key(|delivery| delivery.id);
    }

    /// The deliveries since the last call.
    pub fn take(&mut self) -> Vec<Delivery<E>> {
        std::mem::take(&mut self.outbox)
    }
}

impl<E> Entry<E> {
    fn verdict(self, status: Status) -> Delivery<E> {
        Delivery { id: self.id, status, tick: self.tick, event: self.event }
    }
}
