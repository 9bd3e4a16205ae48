//! What happened in a step.

use serde::{Deserialize, Serialize};

use crate::math::{Position, Vec3};
use crate::{BodyId, ColliderId, JointId};

/// A change that the last step made. Events are part of the state: a snapshot restores them and the hash covers them.
///
/// They come in the order of this list, and within a kind in the order of their ids. In a pair that touches, `a` is on
/// a dynamic body, and on the one with the lower id if both are.
///
/// ```
/// # use samestep::{BodyDef, BodyKind, Shape, World};
/// # let mut world = World::new();
/// world.spawn(BodyDef::new(BodyKind::Static, Shape::plane()))?;
/// world.spawn(BodyDef::new(BodyKind::Dynamic, Shape::sphere(0.5)?).position([0.0, 0.5, 0.0]))?;
/// world.step()?;
/// assert!(world.events().iter().any(|event| matches!(event, samestep::Event::Begin { .. })));
/// # Ok::<(), samestep::Error>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub enum Event {
    /// A body was removed before the step.
    #[non_exhaustive]
    Removed {
        /// The body.
        body: BodyId,
    },
    /// A body was spawned before the step.
    #[non_exhaustive]
    Spawned {
        /// The body.
        body: BodyId,
    },
    /// A body has woken.
    #[non_exhaustive]
    Wake {
        /// The body.
        body: BodyId,
    },
    /// Two colliders that had begun to touch have parted by 2 cm, or one of them is gone. Sleep ends no contact.
    #[non_exhaustive]
    End {
        /// The first collider.
        a: ColliderId,
        /// The second collider.
        b: ColliderId,
        /// As it was in the last tick of the contact.
        touch: Touch,
    },
    /// Two colliders have pressed on each other, or lie within 5 mm.
    #[non_exhaustive]
    Begin {
        /// The first collider.
        a: ColliderId,
        /// The second collider.
        b: ColliderId,
        /// Where and how hard.
        touch: Touch,
    },
    /// Two colliders have struck each other faster than the [hit speed](crate::Settings::hit_speed), whether or not
    /// they touched before.
    #[non_exhaustive]
    Hit {
        /// The first collider.
        a: ColliderId,
        /// The second collider.
        b: ColliderId,
        /// Where and how hard.
        touch: Touch,
    },
    /// A collider has left a sensor, or one of the two is gone.
    #[non_exhaustive]
    Exit {
        /// The sensor.
        sensor: ColliderId,
        /// What left it.
        other: ColliderId,
    },
    /// A collider has entered a sensor. If it passed right through, it exits in the next step.
    #[non_exhaustive]
    Enter {
        /// The sensor.
        sensor: ColliderId,
        /// What entered it.
        other: ColliderId,
    },
    /// A body has fallen asleep.
    #[non_exhaustive]
    Sleep {
        /// The body.
        body: BodyId,
    },
    /// A body has reached the edge of the world. It stays there, touching nothing, until it is teleported.
    #[non_exhaustive]
    Frozen {
        /// The body.
        body: BodyId,
    },
    /// A joint has carried more than it can. It held for this step, and is now disabled.
    #[non_exhaustive]
    Broken {
        /// The joint.
        joint: JointId,
        /// Its [force](crate::Joint::force) in this step, in N.
        force: Vec3,
        /// Its [torque](crate::Joint::torque), in N·m.
        torque: Vec3,
    },
}

/// Where and how hard two colliders touch.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Touch {
    /// The centre of pressure, on the first collider.
    pub point: Position,
    /// From the second collider to the first.
    pub normal: Vec3,
    /// On the first collider along the normal, over the whole tick, in N·s.
    pub impulse: f32,
    /// How fast they were closing at the start of the tick, in m/s. It is zero for an end.
    pub speed: f32,
}

impl Event {
    /// The key that sorts a step's events. No two of them have the same.
    pub(crate) fn order(&self) -> (u8, ColliderId, Option<ColliderId>) {
        let whole = |body: BodyId| ColliderId::new(body, 0);
        match *self {
            Self::Removed { body } => (0, whole(body), None),
            Self::Spawned { body } => (1, whole(body), None),
            Self::Wake { body } => (2, whole(body), None),
            Self::End { a, b, .. } => (3, a, Some(b)),
            Self::Begin { a, b, .. } => (4, a, Some(b)),
            Self::Hit { a, b, .. } => (5, a, Some(b)),
            Self::Exit { sensor, other } => (6, sensor, Some(other)),
            Self::Enter { sensor, other } => (7, sensor, Some(other)),
            Self::Sleep { body } => (8, whole(body), None),
            Self::Frozen { body } => (9, whole(body), None),
            Self::Broken { joint, .. } => (10, whole(BodyId::from_bits(joint.to_bits())), None),
        }
    }

    /// The body that owns the contact, if the event is about one.
    pub(crate) fn owner(&self) -> Option<BodyId> {
        match self {
            Self::End { a, .. } | Self::Begin { a, .. } | Self::Hit { a, .. } => Some(a.body()),
            _ => None,
        }
    }

    /// The body that has frozen, if the event is about one.
    pub(crate) fn frozen(&self) -> Option<BodyId> {
        if let Self::Frozen { body } = *self { Some(body) } else { None }
    }

    pub(crate) fn touch_mut(&mut self) -> Option<&mut Touch> {
        match self {
            Self::End { touch, .. } | Self::Begin { touch, .. } | Self::Hit { touch, .. } => Some(touch),
            _ => None,
        }
    }
}
