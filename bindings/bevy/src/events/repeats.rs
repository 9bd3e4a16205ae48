//! Recognises the events of a tick that is simulated again.

use std::mem::{Discriminant, discriminant};

use bevy::platform::collections::HashMap;
use bevy::prelude::Resource;
use samestep::{BodyId, ColliderId, Event, Tick};

/// How many ticks a correction may move an event that is still the same one.
const TOLERANCE: u64 = 2;
/// How many ticks are remembered. It is more than any session predicts.
const MEMORY: u64 = 256;

type Identity = (Discriminant<Event>, ColliderId, ColliderId);

/// What has been told lately. It is not rolled back, and exists only under rollback.
#[derive(Resource, Default)]
pub(crate) struct Repeats {
    /// For each event, the ticks at which it was told, and whether the present run has had it there.
    told: HashMap<Identity, Vec<(u64, bool)>>,
    last: u64,
}

impl Repeats {
    /// Comes before the events of a step.
    pub fn begin(&mut self, Tick(tick): Tick) {
        if tick <= self.last || tick.is_multiple_of(MEMORY) {
            self.told.retain(|_, times| {
                times.retain(|&(time, _)| time.abs_diff(tick) < MEMORY);
                times.iter_mut().for_each(|(time, stands)| *stands &= *time < tick);
                !times.is_empty()
            });
        }
        self.last = tick;
    }

    /// Notes an event, and says whether it stands for one that a rollback took away.
    pub fn is_repeat(&mut self, event: &Event) -> bool {
        let whole = |body| [ColliderId::new(body, 0); 2];
        let [a, b] = match *event {
            Event::Begin { a, b, .. } | Event::End { a, b, .. } | Event::Hit { a, b, .. } => [a, b],
            Event::Enter { sensor, other, .. } | Event::Exit { sensor, other, .. } => [sensor, other],
            Event::Wake { body, .. } | Event::Sleep { body, .. } | Event::Frozen { body, .. } => whole(body),
            Event::Broken { joint, .. } => whole(BodyId::from_bits(joint.to_bits())),
            _ => return false,
        };
        let times = self.told.entry((discriminant(event), a, b)).or_default();
        let undone = times.iter().position(|&(time, stands)| !stands && time.abs_diff(self.last) <= TOLERANCE);
        times.push((self.last, true));
        undone.map(|at| times.remove(at)).is_some()
    }
}
