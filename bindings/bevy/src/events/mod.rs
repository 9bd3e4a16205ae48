//! What happened in a step, as Bevy's messages and as events for observers.
//!
//! Each is written once as a message, in the engine's order. Observers hear of a pair twice, once from each side.

#![allow(non_snake_case, reason = "each writer is named for its message")]

mod deliver;
mod repeats;

use bevy::ecs::event::EntityTrigger;
use bevy::ecs::system::SystemParam;
use bevy::prelude::*;
pub(crate) use deliver::deliver;
#[cfg(feature = "ggrs")]
pub(crate) use repeats::Repeats;

/// The entities of one collider.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Part {
    /// The one with the [`RigidBody`](crate::RigidBody).
    pub body: Entity,
    /// The one with the [`Collider`](crate::Collider), which may be the same.
    pub collider: Entity,
}

/// Any of the events.
trait Notice: EntityEvent + for<'a> Event<Trigger<'a> = EntityTrigger> {
    fn write(self, writers: &mut Writers);
}

macro_rules! events {
    ($($(#[$doc:meta])* $name:ident { $(#[$field_doc:meta] $field:ident: $type:ty,)* })*) => {
        $(
            $(#[$doc])*
            #[derive(Message, EntityEvent, Clone, Copy, Debug, PartialEq)]
            #[non_exhaustive]
            pub struct $name {
                /// The entity of the body or joint, whose observers hear of it. It may have been despawned.
                pub entity: Entity,
                $(#[$field_doc] pub $field: $type,)*
                /// Whether it was told before, in a run that a rollback has undone. Game logic must not look at this;
                /// sounds and particles should.
                pub is_repeat: bool,
            }

            impl Notice for $name {
                fn write(self, writers: &mut Writers) {
                    writers.$name.write(self);
                }
            }
        )*

        #[derive(SystemParam)]
        struct Writers<'w> {
            $($name: MessageWriter<'w, $name>,)*
        }

        /// An event has no key until it has had an observer.
        fn has_observers(world: &World) -> bool {
            $(world.event_key::<$name>().is_some())||*
        }

        pub(crate) fn plugin(app: &mut App) {
            app$(.add_message::<$name>())*;
        }
    };
}

macro_rules! with_pairs {
    ([$($(#[$doc:meta])* $touch:ident)*] [$($(#[$sensed_doc:meta])* $sensed:ident)*] $($rest:tt)*) => {
        events! {
            $($(#[$doc])* $touch {
                /// The entity of the body's collider.
                collider: Entity,
                /// What it touches, unless that was spawned straight into the world.
                other: Option<Part>,
                /// The centre of pressure.
                point: Vec3,
                /// From the other collider to this one.
                normal: Vec3,
                /// Along the normal, over the whole tick, in N·s.
                impulse: f32,
                /// How fast they were closing, in m/s.
                speed: f32,
            })*
            $($(#[$sensed_doc])* $sensed {
                /// The sensor, unless it was spawned straight into the world.
                sensor: Option<Part>,
                /// What came or went, unless it was spawned straight into the world.
                visitor: Option<Part>,
            })*
            $($rest)*
        }
    };
}

with_pairs! {
    [
        /// Two colliders have pressed on each other, or lie within 5 mm.
        ContactBegan
        /// Two colliders have parted by 2 cm, or one of them is gone. Sleep ends no contact.
        ContactEnded
        /// Two colliders have struck each other faster than the [hit speed](samestep::Settings::hit_speed).
        Impact
    ]
    [
        /// A collider has entered a sensor.
        SensorEntered
        /// A collider has left a sensor, or one of the two is gone.
        SensorExited
    ]
    /// A body has woken.
    Woke {}
    /// A body has fallen asleep.
    FellAsleep {}
    /// A body has reached the edge of the world, and stays there until it is teleported.
    Frozen {}
    /// A joint has carried more than it can, and is no longer [enabled](crate::Joint::is_enabled).
    JointBroke {
        /// In that step, in N.
        force: Vec3,
        /// In that step, in N·m.
        torque: Vec3,
    }
}
