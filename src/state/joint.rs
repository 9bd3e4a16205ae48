//! Reading one joint, wherever in the state it is.

use std::fmt;
use std::sync::Arc;

use super::{JointRecord, Snapshot};
use crate::joint::{Dof, End, Frame, JointDefinition, JointKind, Measure, Pose, Strain};
use crate::math::{Position, Quat, Vec3};
use crate::{BodyId, Digest, JointId};

/// A view of one joint in a world or a snapshot.
///
/// ```
/// # use samestep::{BodyDef, BodyKind, Shape, World};
/// # let mut world = World::new();
/// use samestep::joint::{Ball, JointDef};
///
/// let lamp = world.spawn(BodyDef::new(BodyKind::Dynamic, Shape::sphere(0.2)?).mass(2.0))?;
/// let hook = world.add_joint(JointDef::to_world(Ball::new(), lamp).anchor([0.0, 1.0, 0.0]))?;
/// (0..20).try_for_each(|_| world.step())?;
/// assert!((world.joint(hook)?.force().length() - 2.0 * 9.81).abs() < 0.1);
/// # Ok::<(), samestep::Error>(())
/// ```
#[derive(Clone, Copy)]
pub struct Joint<'a> {
    state: &'a Snapshot,
    pub(crate) definition: &'a Arc<JointDefinition>,
    pub(crate) strain: &'a Strain,
}

impl<'a> Joint<'a> {
    pub(super) fn new(state: &'a Snapshot, definition: &'a Arc<JointDefinition>, strain: &'a Strain) -> Self {
        Self { state, definition, strain }
    }

    /// The joint's id.
    pub fn id(&self) -> JointId {
        self.strain.id
    }

    /// What it does.
    pub fn kind(&self) -> &'a JointKind {
        &self.definition.nature.kind
    }

    /// Its first body, unless that is the world.
    pub fn first(&self) -> Option<BodyId> {
        self.definition.nature.first
    }

    /// Its second body.
    pub fn second(&self) -> BodyId {
        self.definition.nature.second
    }

    /// Its frames, each in its body's own coordinates.
    pub fn frames(&self) -> [Frame; 2] {
        self.definition.nature.frames
    }

    /// Where its two anchors are now.
    pub fn anchors(&self) -> [Position; 2] {
        let (ends, frames) = (self.ends(), self.frames());
        [0, 1].map(|side| ends[side].anchor(&frames[side])).map(|(place, way)| place + way.narrow())
    }

    /// The rotation of the second frame in the first.
    pub fn rotation(&self) -> Quat {
        let (ends, frames) = (self.ends(), self.frames());
        (ends[0].rotation() * frames[0].rotation).inverse() * (ends[1].rotation() * frames[1].rotation)
    }

    /// How far it has gone along an axis, in metres, or about one, in radians. An angle that the joint leaves free
    /// or rules counts whole turns; those of a ball, or of a drive to a pose, are within half a turn of zero.
    pub fn coordinate(&self, dof: Dof) -> f32 {
        self.read(self.definition.recipe.readings[dof as usize])
    }

    /// Its [`Dof::AboutX`]: a hinge's angle, a twist, or a wheel's spin.
    pub fn angle(&self) -> f32 {
        self.coordinate(Dof::AboutX)
    }

    /// Its [`Dof::X`]: a slider's travel, or the stretch of a distance joint or a pulley.
    pub fn travel(&self) -> f32 {
        self.coordinate(Dof::X)
    }

    /// What it put on its second body in the last step, in N, motors and springs included. Sleep keeps it as it was.
    pub fn force(&self) -> Vec3 {
        self.strain.force
    }

    /// Likewise, about the second anchor, in N·m.
    pub fn torque(&self) -> Vec3 {
        self.strain.torque
    }

    /// The force past which it breaks, in N.
    pub fn break_force(&self) -> f32 {
        self.definition.nature.break_force
    }

    /// The torque past which it breaks, in N·m.
    pub fn break_torque(&self) -> f32 {
        self.definition.nature.break_torque
    }

    /// Whether its bodies collide with each other.
    pub fn collides(&self) -> bool {
        self.definition.nature.collides
    }

    /// Whether it has been neither [switched off](crate::Command::SetJointEnabled) nor broken.
    pub fn is_enabled(&self) -> bool {
        self.definition.is_enabled()
    }

    /// Whether it has [broken](crate::Event::Broken), and has not been enabled since.
    pub fn is_broken(&self) -> bool {
        self.strain.is_broken
    }

    /// The joint's name, which is empty unless it was given one.
    pub fn name(&self) -> &'a str {
        &self.definition.nature.name
    }

    /// The game's own number.
    pub fn user_data(&self) -> u64 {
        self.definition.nature.user_data
    }

    /// A hash of all of this joint.
    pub fn hash(&self) -> Digest {
        Digest::of(&self.record().described())
    }

    pub(crate) fn record(&self) -> JointRecord {
        JointRecord { definition: Arc::clone(self.definition), strain: *self.strain }
    }

    pub(crate) fn ends(&self) -> [End<'a>; 2] {
        self.definition.nature.ends().map(|body| self.state.end(body))
    }

    pub(super) fn pose(&self) -> Pose<f32> {
        self.definition.pose(&self.ends())
    }

    fn read(&self, measure: Measure) -> f32 {
        let (read, _) = self.pose().read(measure);
        measure.memory().map_or(read, |slot| measure.reconcile(read, self.strain.angles[slot]))
    }
}

impl Snapshot {
    /// A body that exists, or else the world.
    pub(crate) fn end(&self, body: Option<BodyId>) -> End<'_> {
        End(body.and_then(|id| self.body(id).ok()).map(|body| (&**body.definition, body.motion)))
    }
}

impl fmt::Debug for Joint<'_> {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut fields = formatter.debug_struct("Joint");
        fields.field("id", &self.id()).field("kind", self.kind());
        fields.field("first", &self.first()).field("second", &self.second());
        fields.field("force", &self.force()).field("torque", &self.torque());
        fields.field("is_enabled", &self.is_enabled()).finish_non_exhaustive()
    }
}
