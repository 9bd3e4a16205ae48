//! The description of one bone of a ragdoll.

use crate::joint::{ConeTwist, JointKind};
use crate::math::{Quat, Vec3};
use crate::{ColliderDef, Error, Shape};

/// One rigid part of a [`Ragdoll`](super::Ragdoll). Its places and directions are those of the whole figure at rest.
///
/// ```
/// use samestep::joint::{Axis, Hinge};
/// use samestep::ragdoll::{Bone, Ragdoll};
///
/// let thigh = Bone::capsule("thigh", [0.0, 0.9, 0.0], [0.0, 0.5, 0.0], 0.07)?;
/// let shin = Bone::capsule("shin", [0.0, 0.5, 0.0], [0.0, 0.1, 0.0], 0.05)?.parent("thigh");
/// let knee = Hinge::new(Axis::FREE.limits(0.0..=2.4));
/// let leg = Ragdoll::new([thigh, shin.joint(knee).axis([1.0, 0.0, 0.0]).torque(200.0)], 10.0)?;
/// # Ok::<(), samestep::Error>(())
/// ```
#[derive(Clone, Debug)]
#[must_use]
pub struct Bone {
    pub(super) name: String,
    pub(super) parent: Option<String>,
    pub(super) pivot: Vec3,
    pub(super) collider: ColliderDef,
    pub(super) joint: JointKind,
    pub(super) axis: Option<Vec3>,
    pub(super) normal: Option<Vec3>,
    pub(super) torque: Option<f32>,
    pub(super) mass: Option<f32>,
}

impl Bone {
    /// A bone that turns about `pivot`. The collider's position is in the figure, as the pivot is.
    pub fn new(name: impl Into<String>, pivot: impl Into<Vec3>, collider: impl Into<ColliderDef>) -> Self {
        Self {
            name: name.into(),
            parent: None,
            pivot: pivot.into(),
            collider: collider.into(),
            joint: ConeTwist::new(0.8, 0.8).twist(-0.5..=0.5).into(),
            axis: None,
            normal: None,
            torque: None,
            mass: None,
        }
    }

    /// A bone that is a capsule, with its tips at `pivot` and `end`.
    ///
    /// # Errors
    /// As for [`Shape::capsule`].
    pub fn capsule(
        name: impl Into<String>,
        pivot: impl Into<Vec3>,
        end: impl Into<Vec3>,
        radius: f32,
    ) -> Result<Self, Error> {
        let pivot = pivot.into();
        Ok(Self::new(name, pivot, capsule_between(pivot, end.into(), radius)?))
    }

    /// Names the bone that it hangs on. Every bone but the first has one.
    pub fn parent(self, parent: impl Into<String>) -> Self {
        Self { parent: Some(parent.into()), ..self }
    }

    /// What holds it to its parent. The default is a cone of 0.8 rad, with 0.5 rad of twist each way. Hinges, balls and
    /// cones can be [driven](super::Ragdoll::drive).
    pub fn joint(self, joint: impl Into<JointKind>) -> Self {
        Self { joint: joint.into(), ..self }
    }

    /// The joint's [axis](crate::joint::JointDef::axis). The default points from the pivot to the centre of mass.
    pub fn axis(self, axis: impl Into<Vec3>) -> Self {
        Self { axis: Some(axis.into()), ..self }
    }

    /// The joint's [normal](crate::joint::JointDef::normal).
    pub fn normal(self, normal: impl Into<Vec3>) -> Self {
        Self { normal: Some(normal.into()), ..self }
    }

    /// The most that its drive gives at a strength of 1, in N·m. The default is five times what it takes to hold out
    /// the bone and all that hangs on it, on Earth. A leg that is to carry the figure needs more.
    pub fn torque(self, torque: f32) -> Self {
        Self { torque: Some(torque), ..self }
    }

    /// Its mass before the figure's are evened out and scaled, in kg. The default is that of its collider.
    pub fn mass(self, mass: f32) -> Self {
        Self { mass: Some(mass), ..self }
    }

    /// Changes its collider: to give it a material or a filter, say.
    pub fn with_collider(self, change: impl FnOnce(ColliderDef) -> ColliderDef) -> Self {
        Self { collider: change(self.collider), ..self }
    }
}

pub(super) fn capsule_between(from: Vec3, to: Vec3, radius: f32) -> Result<ColliderDef, Error> {
    let length = (to - from).length();
    let capsule = ColliderDef::new(Shape::capsule(radius, length)?);
    Ok(capsule.position((from + to) * 0.5).rotation(Quat::from_rotation_arc(Vec3::Y, (to - from) / length)))
}
