//! A joint between the bodies of two entities.

use bevy::ecs::entity::MapEntities;
use bevy::prelude::*;
use samestep::BodyId;
use samestep::joint::{Frame, JointDef, JointKind};

use super::Born;
use crate::ToEngine;

/// Joins the bodies of two entities, for as long as both have one. It can be on any entity: on a child of one of the
/// two, it is despawned with that.
///
/// Editing a field edits the joint. Other bodies, anchors or axes make it anew.
#[derive(Component, Clone, Debug, PartialEq, MapEntities)]
#[require(Born)]
#[must_use]
#[non_exhaustive]
pub struct Joint {
    /// What it does, with its limits, springs and motors.
    pub kind: JointKind,
    /// The first body, unless that is the world.
    #[entities]
    pub first: Option<Entity>,
    /// The second body.
    #[entities]
    pub second: Entity,
    /// Its frames in the two bodies' own coordinates, unscaled. They override any anchors and axes.
    pub frames: Option<[Isometry3d; 2]>,
    /// Whether its bodies collide with each other.
    pub collides: bool,
    /// The force that breaks it, in N.
    pub break_force: f32,
    /// The torque that breaks it, in N·m.
    pub break_torque: f32,
    /// Whether it acts. Breaking clears this, and setting it mends the joint.
    pub is_enabled: bool,
    site: Site,
}

/// Where a joint is in the world, as its bodies stand when it is made.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
struct Site {
    anchors: Option<[Vec3; 2]>,
    axes: Option<[Vec3; 2]>,
    normal: Option<Vec3>,
}

impl Joint {
    /// A joint of any of the [kinds](samestep::joint), by default at the second body's origin.
    pub fn new(kind: impl Into<JointKind>, first: Entity, second: Entity) -> Self {
        Self { first: Some(first), ..Self::to_world(kind, second) }
    }

    /// A joint between the world and a body.
    pub fn to_world(kind: impl Into<JointKind>, body: Entity) -> Self {
        Self {
            kind: kind.into(),
            first: None,
            second: body,
            frames: None,
            collides: false,
            break_force: f32::INFINITY,
            break_torque: f32::INFINITY,
            is_enabled: true,
            site: Site::default(),
        }
    }

    setters! {
        /// Puts both anchors at a point of the world, as the bodies stand when the joint is made.
        anchor(anchor: Vec3) => site.anchors = Some([anchor; 2]);
        /// Sets its axis, in the world.
        axis(axis: Vec3) => site.axes = Some([axis; 2]);
        /// Sets its normal, in the world.
        normal(normal: Vec3) => site.normal = Some(normal);
        /// Sets whether its bodies collide with each other.
        collides(collides: bool) => collides = collides;
        /// Sets the force that breaks it, in N.
        break_force(force: f32) => break_force = force;
        /// Sets the torque that breaks it, in N·m.
        break_torque(torque: f32) => break_torque = torque;
        /// Sets whether it acts.
        enabled(is_enabled: bool) => is_enabled = is_enabled;
    }

    /// Gives each body an anchor of its own, in the world.
    pub fn anchors(self, first: Vec3, second: Vec3) -> Self {
        Self { site: Site { anchors: Some([first, second]), ..self.site }, ..self }
    }

    /// Gives each body an axis of its own, in the world.
    pub fn axes(self, first: Vec3, second: Vec3) -> Self {
        Self { site: Site { axes: Some([first, second]), ..self.site }, ..self }
    }

    /// Sets its frames, each in its body's own coordinates. A frame's x is the axis, and its y the normal.
    pub fn frames(self, first: impl Into<Isometry3d>, second: impl Into<Isometry3d>) -> Self {
        Self { frames: Some([first.into(), second.into()]), ..self }
    }

    /// Whether commands can turn this joint into the other, so that it need not be made anew.
    pub(crate) fn can_become(&self, other: &Self) -> bool {
        let keeps_place = other.frames.is_some() || (self.frames.is_none() && self.site == other.site);
        (self.first, self.second) == (other.first, other.second) && keeps_place
    }

    pub(crate) fn engine_frames(&self) -> Option<[Frame; 2]> {
        let frame = |frame: Isometry3d| Frame::new(frame.translation.to_array(), frame.rotation.to_engine());
        self.frames.map(|frames| frames.map(frame))
    }

    pub(crate) fn between(&self, first: Option<BodyId>, second: BodyId) -> JointDef {
        let mut joint = match first {
            Some(first) => JointDef::new(self.kind.clone(), first, second),
            None => JointDef::to_world(self.kind.clone(), second),
        };
        if let Some([first, second]) = self.site.anchors {
            joint = joint.anchors(first.to_array(), second.to_array());
        }
        if let Some([first, second]) = self.site.axes {
            joint = joint.axes(first.to_engine(), second.to_engine());
        }
        if let Some(normal) = self.site.normal {
            joint = joint.normal(normal.to_engine());
        }
        if let Some([first, second]) = self.engine_frames() {
            joint = joint.frames(first, second);
        }
        joint
            .collides(self.collides)
            .break_force(self.break_force)
            .break_torque(self.break_torque)
            .enabled(self.is_enabled)
    }
}
