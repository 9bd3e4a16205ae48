//! Events, in one flat struct for a world's and a timeline's alike.

use samestep::{BodyId, ColliderId, Event, Tick, Touch};

use crate::prelude::*;
use crate::rollback::SstCertainty;

/// What has happened. Later versions may add kinds, so skip those that you do not know.
#[repr(u32)]
pub enum SstEventKind {
    /// The body of `a` was removed before the step.
    Removed = 0,
    /// It was spawned before the step.
    Spawned = 1,
    /// It has woken.
    Wake = 2,
    /// `a` and `b` have parted, or one of them is gone.
    End = 3,
    /// They have begun to touch.
    Begin = 4,
    /// They have struck each other faster than the hit speed.
    Hit = 5,
    /// `b` has left the sensor `a`, or one of them is gone.
    Exit = 6,
    /// `b` has entered the sensor `a`.
    Enter = 7,
    /// The body of `a` has fallen asleep.
    Sleep = 8,
    /// It has reached the edge of the world.
    Frozen = 9,
    /// The `joint` has broken.
    Broken = 10,
    /// The game emitted it. See `sst_timeline_event_data`.
    Game = 11,
}

/// A change that a step made. The ids that its kind lacks are `SST_NONE`, and the other fields zero.
#[derive(Clone, Copy, Default)]
#[repr(C)]
pub struct SstEvent {
    pub size: u32,
    pub kind: Tag<SstEventKind>,
    /// The first tick whose state shows it.
    pub tick: u64,
    pub a: SstColliderId,
    pub b: SstColliderId,
    /// Of a touch: the centre of pressure, on `a`.
    pub point: SstPosition,
    /// Of a touch, from `b` to `a`.
    pub normal: SstVec3,
    /// Of a touch, on `a` along the normal, in N s.
    pub impulse: f32,
    /// Of a touch: how fast they were closing, in m/s.
    pub speed: f32,
    /// From a timeline: how sure the event is.
    pub certainty: Tag<SstCertainty>,
    /// From a timeline: the same in both of an event's deliveries.
    pub id: u64,
    pub joint: SstJointId,
    /// What broke the joint, in N and N m.
    pub force: SstVec3,
    pub torque: SstVec3,
}

impl SstEvent {
    pub fn bare(kind: SstEventKind, Tick(tick): Tick) -> Self {
        Self { kind: Tag::from_number(kind as u32), tick, joint: SstJointId(SST_NONE), ..Self::default() }
    }

    pub fn new(event: &Event, tick: Tick) -> Self {
        let of_body = |kind, body: BodyId| Self { a: ColliderId::new(body, 0).into(), ..Self::bare(kind, tick) };
        let of_pair = |kind, a: ColliderId, b: ColliderId| Self { a: a.into(), b: b.into(), ..Self::bare(kind, tick) };
        let of_touch = |kind, a, b, Touch { point, normal, impulse, speed, .. }| Self {
            point: point.into(),
            normal: normal.into(),
            impulse,
            speed,
            ..of_pair(kind, a, b)
        };
        match *event {
            Event::Removed { body, .. } => of_body(SstEventKind::Removed, body),
            Event::Spawned { body, .. } => of_body(SstEventKind::Spawned, body),
            Event::Wake { body, .. } => of_body(SstEventKind::Wake, body),
            Event::End { a, b, touch, .. } => of_touch(SstEventKind::End, a, b, touch),
            Event::Begin { a, b, touch, .. } => of_touch(SstEventKind::Begin, a, b, touch),
            Event::Hit { a, b, touch, .. } => of_touch(SstEventKind::Hit, a, b, touch),
            Event::Exit { sensor, other, .. } => of_pair(SstEventKind::Exit, sensor, other),
            Event::Enter { sensor, other, .. } => of_pair(SstEventKind::Enter, sensor, other),
            Event::Sleep { body, .. } => of_body(SstEventKind::Sleep, body),
            Event::Frozen { body, .. } => of_body(SstEventKind::Frozen, body),
            Event::Broken { joint, force, torque, .. } => {
                let (joint, force, torque) = (joint.into(), force.into(), torque.into());
                Self { joint, force, torque, ..Self::bare(SstEventKind::Broken, tick) }
            }
            _ => unreachable!("a test finds an event that is not listed"),
        }
    }
}

/// The events of the last step, in the order of their kinds and then of their ids. They are part of the state.
#[unsafe(no_mangle)]
pub extern "C" fn sst_events(
    view: View,
    events: Out<SstEvent>,
    stride: usize,
    capacity: usize,
    count: Out<usize>,
) -> SstStatus {
    inspect(view, |state| {
        events.fill_records(stride, capacity, count, state.events().iter().map(|it| SstEvent::new(it, state.tick())))
    })
}
