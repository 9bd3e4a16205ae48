//! Why the plugin, or the engine under it, refused something.

use bevy::prelude::Entity;

/// Why an entity's components, or a call, were refused.
#[derive(Clone, Debug, PartialEq, thiserror::Error)]
#[non_exhaustive]
pub enum Error {
    /// The engine refused it.
    #[error(transparent)]
    Engine(#[from] samestep::Error),
    /// The entity has no body, or none yet.
    #[error("{0} has no body: it lacks a `RigidBody`, or that was refused, or no tick has seen it yet")]
    NoBody(Entity),
    /// The entity has no joint, or none yet.
    #[error("{0} has no joint: it lacks a `Joint`, or that was refused, or it waits for its bodies")]
    NoJoint(Entity),
    /// The entity has no collider, or none yet.
    #[error("{0} has no collider on any body")]
    NoCollider(Entity),
    /// A [`Wheel`](crate::Wheel) has this index, and its entity's parent has no such wheel.
    #[error("its parent is no `Vehicle` that has a wheel {0}")]
    NoWheel(usize),
    /// A collider has no body to be part of.
    #[error("a `Collider` needs a `RigidBody` on its entity or on an ancestor")]
    StrayCollider,
    /// A body is a descendant of this one, which is not static.
    #[error("a body cannot be a descendant of {0}, whose body moves: use a `Joint`, or only a `Collider`")]
    InsideMovingBody(Entity),
    /// An entity is stretched along other axes than those of a descendant, which would shear that.
    #[error(
        "a parent's uneven scale would shear this: scale the parent evenly, or keep this static or a part, in quarter turns"
    )]
    Sheared,
    /// The scale of a body's ancestors is zero, infinite or NaN.
    #[error("a parent's scale is zero or not finite")]
    Flattened,
    /// A body has 1,024 ancestors or more.
    #[error("it has 1,024 ancestors or more: its parents may form a cycle")]
    TooDeep,
    /// A mesh gives no shape, for this reason.
    #[error("the mesh gives no collider: {0}")]
    Mesh(String),
    /// A collider's mesh has not loaded yet.
    #[error("the collider's mesh has not loaded yet")]
    MeshNotLoaded,
    /// An entity that can change in a match would not be rolled back.
    #[error("it needs `Rollback`: only a static body that stays as it was before the first tick can do without")]
    NotRolledBack,
    /// An entity was edited in a match, but not in a tick.
    #[error("it was changed outside `GgrsSchedule`, so other peers lack the change and a rollback undoes it")]
    OutsideTick,
}
