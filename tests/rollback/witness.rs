//! Watches one peer as a game would, and holds it to the contract of deliveries and to a plain run.

use std::collections::BTreeSet;

use samestep::rollback::{Delivery, EventId, Happening, Status, Timeline};
use samestep::{Digest, Tick};

use crate::brawl::{Brawl, Cue, PlainRun, Score};

#[derive(Default)]
pub struct Witness {
    /// Each confirmed tick, as it was when it was first confirmed.
    pub states: Vec<(Tick, Digest, Score)>,
    pub confirmed: Vec<(Tick, Happening<Cue>)>,
    pub cancelled: usize,
    pending: BTreeSet<EventId>,
    seen: BTreeSet<EventId>,
}

impl Witness {
    pub fn watch(&mut self, timeline: &Timeline<Brawl>, deliveries: Vec<Delivery<Cue>>) {
        for Delivery { id, status, tick, event, .. } in deliveries {
            match status {
                Status::Predicted => assert!(self.seen.insert(id) && self.pending.insert(id), "predicted twice"),
                _ => assert!(self.pending.remove(&id), "a verdict with no prediction, or a second one"),
            }
            self.cancelled += usize::from(status == Status::Cancelled);
            self.confirmed.extend((status == Status::Confirmed).then_some((tick, event)));
        }
        let last = self.states.last().map(|&(tick, ..)| tick);
        let new: Vec<_> = timeline.confirmed_moments().rev().take_while(|moment| Some(moment.tick()) > last).collect();
        self.states
            .extend(new.iter().rev().map(|moment| (moment.tick(), moment.world().hash(), moment.game_state().clone())));
    }

    /// Every state that was confirmed is the plain run's.
    #[track_caller]
    pub fn assert_states(&self, plain: &PlainRun) {
        for (tick, hash, score) in &self.states {
            assert_eq!((*hash, score.clone()), plain.states[tick.0 as usize], "at tick {tick}");
        }
    }

    /// From a tick to the plain run's end, the confirmed events are its own, and none still awaits a verdict.
    #[track_caller]
    pub fn assert_events(&self, plain: &PlainRun, from: Tick) {
        let expected = &plain.events[plain.events.partition_point(|&(tick, _)| tick <= from)..];
        let wrong = self.confirmed.iter().zip(expected).find(|(confirmed, expected)| confirmed != expected);
        assert_eq!((wrong, self.confirmed.len(), self.pending.len()), (None, expected.len(), 0));
    }

    /// Both of the above, with no tick left out.
    #[track_caller]
    pub fn assert_saw(&self, plain: &PlainRun, from: Tick) {
        assert!(self.states.iter().map(|(tick, ..)| tick.0).eq(from.0..plain.states.len() as u64), "ticks are missing");
        self.assert_states(plain);
        self.assert_events(plain, from);
    }
}
