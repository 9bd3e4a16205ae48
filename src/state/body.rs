//! Reading one body, wherever in the state it is.

use std::fmt;
use std::sync::Arc;

use super::{ColliderView, Record, Resident};
use crate::body::{Definition, Motion};
use crate::character::Stance;
use crate::digest::IfAny;
use crate::math::{Position, Quat, Vec3};
use crate::{BodyId, BodyKind, Digest, Locks};

/// A view of one body in a world or a snapshot.
#[derive(Clone, Copy)]
pub struct Body<'a> {
    pub(crate) definition: &'a Arc<Definition>,
    pub(crate) motion: &'a Motion,
    /// Sorted by id. If it is a character, its own is among them.
    stances: &'a [Stance],
    is_resting: bool,
}

impl<'a> Body<'a> {
    pub(super) fn awake(definition: &'a Arc<Definition>, motion: &'a Motion, stances: &'a [Stance]) -> Self {
        Self { definition, motion, stances, is_resting: false }
    }

    pub(super) fn edited(record: &'a Record) -> Self {
        Self::awake(&record.definition, &record.motion, record.stance.as_deref().map_or(&[], std::slice::from_ref))
    }

    pub(crate) fn resting(resident: &'a Resident) -> Self {
        Self { is_resting: true, ..Self::edited(resident.record()) }
    }

    pub(crate) fn stance(&self) -> Option<&'a Stance> {
        Stance::find(self.stances, self.definition, self.id())
    }

    /// A copy of it, with another motion.
    pub(crate) fn record(&self, motion: Motion) -> Record {
        Record { definition: Arc::clone(self.definition), motion, stance: self.stance().copied().map(Box::new) }
    }

    /// The body's id.
    pub fn id(&self) -> BodyId {
        self.motion.id
    }

    /// What moves the body.
    pub fn kind(&self) -> BodyKind {
        self.definition.nature.kind
    }

    /// Where the body's origin is.
    pub fn position(&self) -> Position {
        self.motion.position
    }

    /// How the body is turned.
    pub fn rotation(&self) -> Quat {
        self.motion.rotation
    }

    /// Of the centre of mass, in m/s.
    pub fn velocity(&self) -> Vec3 {
        self.motion.velocity
    }

    /// About the world's axes, in rad/s.
    pub fn angular_velocity(&self) -> Vec3 {
        self.motion.angular_velocity
    }

    /// In kg, or zero unless the body is dynamic or a character.
    pub fn mass(&self) -> f32 {
        self.definition.mass
    }

    /// Where the centre of mass is. A body that is not dynamic turns about its origin, and gives that.
    pub fn centre_of_mass(&self) -> Position {
        self.motion.centre(self.definition)
    }

    /// The velocity of the point of the body that is at `point`, in m/s.
    pub fn velocity_at(&self, point: impl Into<Position>) -> Vec3 {
        self.velocity() + self.angular_velocity().cross(point.into() - self.centre_of_mass())
    }

    /// The body's colliders, in id order.
    pub fn colliders(&self) -> impl Iterator<Item = ColliderView<'a>> + use<'a> {
        let body = *self;
        body.definition.parts.iter().map(move |part| ColliderView { body, part })
    }

    /// The axes on which the body cannot move.
    pub fn locks(&self) -> Locks {
        self.definition.nature.locks
    }

    /// The body's name, which is empty unless it was given one.
    pub fn name(&self) -> &'a str {
        &self.definition.nature.name
    }

    /// The game's own number.
    pub fn user_data(&self) -> u64 {
        self.definition.nature.user_data
    }

    /// Whether the body has not been [taken out](crate::Command::SetEnabled) of the simulation.
    pub fn is_enabled(&self) -> bool {
        self.definition.nature.is_enabled
    }

    /// Whether contacts, sensors and queries meet the body.
    pub(crate) fn is_present(&self) -> bool {
        self.is_enabled() && !self.is_frozen()
    }

    /// Whether this is a character that stands on the ground. [`Character`](crate::Character) tells more.
    pub fn is_grounded(&self) -> bool {
        self.stance().is_some_and(|stance| stance.support().is_some())
    }

    /// Whether this is a dynamic body or a character that sleeps. A command wakes its body at once, and the rest of the island at the
    /// start of the next step.
    pub fn is_asleep(&self) -> bool {
        self.is_resting && self.definition.is_mover() && self.is_present()
    }

    /// Whether the body has stopped at the edge of the world. See [`Event::Frozen`](crate::Event::Frozen).
    pub fn is_frozen(&self) -> bool {
        self.motion.is_frozen
    }

    /// A hash of all of this body but its id and its contacts.
    pub fn digest(&self) -> Digest {
        Digest::of(&self.hashed())
    }

    /// A 64-bit hash of all that [`Self::digest`] covers, in a fraction of the time.
    pub fn checksum(&self) -> u64 {
        crate::inspect::checksum(&self.hashed())
    }

    fn hashed(&self) -> (Digest, Motion, bool, IfAny<Stance>) {
        let (id, stance) = (BodyId::default(), self.stance());
        let stance = IfAny(stance.map(|&stance| Stance { id, ..stance }));
        (self.definition.digest, Motion { id, ..*self.motion }, self.is_resting, stance)
    }
}

impl fmt::Debug for Body<'_> {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut fields = formatter.debug_struct("Body");
        fields.field("id", &self.id()).field("kind", &self.kind());
        fields.field("position", &self.position()).field("rotation", &self.rotation());
        fields.field("velocity", &self.velocity()).field("angular_velocity", &self.angular_velocity());
        fields.field("is_asleep", &self.is_asleep()).finish_non_exhaustive()
    }
}
