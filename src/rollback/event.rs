//! Events as a game receives them from a timeline.

use serde::{Deserialize, Serialize};

use crate::{Event, Tick};

/// News of one event. Each event is delivered once as predicted, and later once as confirmed or as cancelled.
///
/// ```
/// use samestep::Event;
/// use samestep::rollback::{Delivery, Happening, Status};
///
/// fn hear(delivery: &Delivery<()>) {
///     match (delivery.status, &delivery.event) {
///         (Status::Predicted, Happening::Physics(Event::Hit { touch, .. })) => println!("thud: {}", touch.speed),
///         (Status::Cancelled, _) => println!("fade out {:?}", delivery.id),
///         _ => {}
///     }
/// }
/// ```
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Delivery<E> {
    /// The same in both of an event's deliveries.
    pub id: EventId,
    /// How sure the event is.
    pub status: Status,
    /// The first tick whose state shows it. A correction may have moved it since it was predicted.
    pub tick: Tick,
    /// The event, as the latest run that had it gave it.
    pub event: Happening<E>,
}

/// Ties an event's second delivery to its first. A timeline never uses one twice, and other peers have other ids.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct EventId(pub(super) u64);

impl EventId {
    /// The id as a number, in the same order.
    pub const fn to_bits(self) -> u64 {
        self.0
    }
}

/// How sure an event is.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Status {
    /// It has just been seen for the first time: start its sound.
    Predicted,
    /// It happened, on every peer: award the trophy.
    Confirmed,
    /// It did not happen, and no correction can bring it back: fade its sound out.
    Cancelled,
}

/// An event of the world, or of the game.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum Happening<E> {
    /// One of [`World::events`](crate::World::events).
    Physics(Event),
    /// One that the game [emitted](super::Turn::emit).
    Game(E),
}
