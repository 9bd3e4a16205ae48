//! The engine's events, in the words of the table that `samestep run --events` writes.

use samestep::{BodyId, ColliderId, Event, Snapshot};

pub struct EventRow {
    pub kind: &'static str,
    pub bodies: [Option<BodyId>; 2],
}

impl EventRow {
    /// Those of the step that led to a state.
    pub fn all(state: &Snapshot) -> impl Iterator<Item = Self> {
        let of_one = |kind, body| Self { kind, bodies: [Some(body), None] };
        let of_two = |kind, pair: [ColliderId; 2]| Self { kind, bodies: pair.map(|collider| Some(collider.body())) };
        state.events().iter().map(move |event| match *event {
            Event::Removed { body, .. } => of_one("removed", body),
            Event::Spawned { body, .. } => of_one("spawned", body),
            Event::Wake { body, .. } => of_one("wake", body),
            Event::Sleep { body, .. } => of_one("sleep", body),
            Event::Frozen { body, .. } => of_one("frozen", body),
            Event::Begin { a, b, .. } => of_two("begin", [a, b]),
            Event::End { a, b, .. } => of_two("end", [a, b]),
            Event::Hit { a, b, .. } => of_two("hit", [a, b]),
            Event::Enter { sensor, other, .. } => of_two("enter", [sensor, other]),
            Event::Exit { sensor, other, .. } => of_two("exit", [sensor, other]),
            Event::Broken { joint, .. } => Self {
                kind: "broken",
                bodies: state.joint(joint).map_or([None; 2], |it| [Some(it.second()), it.first()]),
            },
            _ => Self { kind: "other", bodies: [None; 2] },
        })
    }

    pub fn involves(&self, body: BodyId) -> bool {
        self.bodies.contains(&Some(body))
    }
}
