//! The description of a joint that is to be added, and how its frames follow from the bodies' poses.

use serde::{Deserialize, Serialize};

use super::{End, JointKind, JointNature};
use crate::body::check_position;
use crate::error::{check_direction, check_range};
use crate::math::{Position, Quat, Vec3};
use crate::{BodyId, Error};

/// An axis and a normal whose angle has a sine under this do not make a frame.
const LEAST_SINE: f32 = 1e-3;

/// Where a joint holds a body, in that body's own coordinates. The world counts as a body that is at the origin.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Frame {
    /// The anchor.
    pub position: Position,
    /// Takes x to the joint's axis, and y to its normal.
    pub rotation: Quat,
}

impl Frame {
    /// A frame from its fields.
    pub fn new(position: impl Into<Position>, rotation: impl Into<Quat>) -> Self {
        Self { position: position.into(), rotation: rotation.into() }
    }
}

/// A joint to [add](crate::World::add_joint). Its numbers are checked then.
///
/// Anchors and directions are given in the world, as the bodies stand at that moment, and angles and travel count
/// from that pose.
///
/// ```
/// use samestep::BodyId;
/// use samestep::joint::{Distance, JointDef};
///
/// let [beam, lamp] = [1, 2].map(BodyId::from_key);
/// let cord = JointDef::new(Distance::rope(), beam, lamp).anchors([0.0, 3.0, 0.0], [0.0, 2.2, 0.0]).break_force(200.0);
/// ```
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[must_use]
pub struct JointDef {
    pub(crate) nature: JointNature,
    pub(crate) key: Option<u64>,
    anchors: Option<[Position; 2]>,
    axes: Option<[Vec3; 2]>,
    normal: Option<Vec3>,
    frames: Option<[Frame; 2]>,
}

impl JointDef {
    /// A joint that governs the motion of `second`, relative to `first`.
    pub fn new(kind: impl Into<JointKind>, first: BodyId, second: BodyId) -> Self {
        Self::to_world(kind, second).with(|nature| nature.first = Some(first))
    }

    /// A joint whose first body is the world.
    pub fn to_world(kind: impl Into<JointKind>, body: BodyId) -> Self {
        let nature = JointNature::new(kind.into(), body);
        Self { nature, key: None, anchors: None, axes: None, normal: None, frames: None }
    }

    fn with(mut self, change: impl FnOnce(&mut JointNature)) -> Self {
        change(&mut self.nature);
        self
    }

    /// Makes the joint's id [`JointId::from_key(key)`](crate::JointId::from_key), which a misprediction cannot change.
    /// Joints have keys of their own, apart from those of bodies.
    pub fn key(self, key: u64) -> Self {
        Self { key: Some(key), ..self }
    }

    /// Where it holds both bodies. The default is the second body's origin; distance joints, gears and pulleys hold
    /// each body at its own.
    pub fn anchor(self, anchor: impl Into<Position>) -> Self {
        Self { anchors: Some([anchor.into(); 2]), ..self }
    }

    /// Where it holds each body.
    pub fn anchors(self, first: impl Into<Position>, second: impl Into<Position>) -> Self {
        Self { anchors: Some([first.into(), second.into()]), ..self }
    }

    /// The x of both frames, of any length. The default is the world's x, or its y for a parallel joint.
    pub fn axis(self, axis: impl Into<Vec3>) -> Self {
        Self { axes: Some([axis.into(); 2]), ..self }
    }

    /// The x of each frame.
    pub fn axes(self, first: impl Into<Vec3>, second: impl Into<Vec3>) -> Self {
        Self { axes: Some([first.into(), second.into()]), ..self }
    }

    /// The first frame's y is as near to this as its axis allows. The default is up, or -x if the axis is upright.
    pub fn normal(self, normal: impl Into<Vec3>) -> Self {
        Self { normal: Some(normal.into()), ..self }
    }

    /// Gives the frames in the bodies' own coordinates, in place of anchors and directions. The joint is then the same
    /// however the bodies stand, and its angles start within half a turn of zero.
    pub fn frames(self, first: Frame, second: Frame) -> Self {
        Self { frames: Some([first, second]), ..self }
    }

    /// Whether its bodies collide with each other. By default they do not.
    pub fn collides(self, collides: bool) -> Self {
        self.with(|nature| nature.collides = collides)
    }

    /// It breaks if its [force](crate::Joint::force) passes this, in N.
    pub fn break_force(self, force: f32) -> Self {
        self.with(|nature| nature.break_force = force)
    }

    /// It breaks if its [torque](crate::Joint::torque) passes this, in N·m.
    pub fn break_torque(self, torque: f32) -> Self {
        self.with(|nature| nature.break_torque = torque)
    }

    /// Whether it acts. See [`Command::SetJointEnabled`](crate::Command::SetJointEnabled).
    pub fn enabled(self, is_enabled: bool) -> Self {
        self.with(|nature| nature.is_enabled = is_enabled)
    }

    /// A name for people to read, of up to 1,024 bytes. It is part of the state, so peers must agree on it.
    pub fn name(self, name: impl Into<String>) -> Self {
        self.with(|nature| nature.name = name.into())
    }

    /// A number of the game's own. It is part of the state, so peers must agree on it.
    pub fn user_data(self, user_data: u64) -> Self {
        self.with(|nature| nature.user_data = user_data)
    }

    /// The frames on two bodies that stand like this.
    pub(crate) fn frames_on(&self, [first, second]: &[End<'_>; 2]) -> Result<[Frame; 2], Error> {
        if let Some(frames) = self.frames {
            return Ok(frames);
        }
        let kind = self.nature.kind.as_kind();
        let origin = second.origin().unwrap_or_default();
        let anchors = self.anchors.unwrap_or([first.origin().filter(|_| kind.spans()).unwrap_or(origin), origin]);
        let [from, to] = self.axes.unwrap_or([kind.usual_axis(); 2]);
        let (from, to) = (check_direction(AXIS, from)?, check_direction(AXIS, to)?);
        let rotation = orientation(from, self.normal)?;
        Ok([
            first.frame_at(check_position(anchors[0])?, rotation),
            second.frame_at(check_position(anchors[1])?, Quat::from_rotation_arc(from, to) * rotation),
        ])
    }
}

/// The rotation of a frame with this axis and, as near as that allows, this normal.
pub(crate) fn orientation(axis: Vec3, normal: Option<Vec3>) -> Result<Quat, Error> {
    let axis = check_direction(AXIS, axis)?;
    let normal = match normal {
        Some(normal) => check_direction("the length of the normal", normal)?,
        None if axis.cross(Vec3::Y).length() < LEAST_SINE => -Vec3::X,
        None => Vec3::Y,
    };
    let third = axis.cross(normal);
    check_range("the sine of the angle from the axis to the normal", third.length(), LEAST_SINE.into()..=1.01)?;
    Ok(Quat::looking_to(-third, third.cross(axis)))
}

const AXIS: &str = "the length of the axis";
