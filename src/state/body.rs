//! Reading one body, wherever in the state it is.

use std::fmt;
use std::sync::Arc;

use serde::Serialize;

use super::{Attachment, Awake, ColliderView, Record, Resident, Tagged, each_attachment};
use crate::body::{Definition, Motion, Path};
use crate::broad_phase::Bounds;
use crate::character::Stance;
use crate::digest::IfAny;
use crate::math::{Position, Quat, Vec3};
use crate::soft::SoftRecord;
use crate::vehicle::VehicleRecord;
use crate::water::{Water, Wave};
use crate::{BodyId, BodyKind, Digest, Locks};

/// A view of one body in a world or a snapshot.
#[derive(Clone, Copy)]
pub struct Body<'a> {
    pub(crate) definition: &'a Arc<Definition>,
    pub(crate) motion: &'a Motion,
    home: Home<'a>,
}

/// Where a body's attachments are.
#[derive(Clone, Copy)]
enum Home<'a> {
    Awake(&'a Awake),
    Edited(&'a Record),
    Resting(&'a Record),
}

impl<'a> Body<'a> {
    pub(crate) fn awake(definition: &'a Arc<Definition>, motion: &'a Motion, awake: &'a Awake) -> Self {
        Self { definition, motion, home: Home::Awake(awake) }
    }

    pub(crate) fn edited(record: &'a Record) -> Self {
        Self { definition: &record.definition, motion: &record.motion, home: Home::Edited(record) }
    }

    pub(crate) fn resting(resident: &'a Resident) -> Self {
        Self { home: Home::Resting(resident.record()), ..Self::edited(resident.record()) }
    }

    fn is_resting(&self) -> bool {
        matches!(self.home, Home::Resting(_))
    }

    pub(crate) fn stance(&self) -> Option<&'a Stance> {
        match self.home {
            Home::Awake(awake) => Stance::find(&awake.stances, self.definition, self.id()),
            Home::Edited(record) | Home::Resting(record) => record.stance.as_deref(),
        }
    }

    #[inline]
    pub(crate) fn attachment<T: Attachment>(&self) -> Option<&'a T> {
        match self.home {
            Home::Awake(awake) => T::of(T::list(awake), self.id()),
            Home::Edited(record) | Home::Resting(record) => T::held(record),
        }
    }

    /// What a hash covers of its attachments but a stance. None of it is an id of its own.
    pub(super) fn fittings(&self) -> impl Serialize + PartialEq + use<'a> {
        (
            IfAny(self.attachment().map(VehicleRecord::described)),
            IfAny(self.water()),
            IfAny(self.attachment::<Tagged<Wave>>().map(|wave| wave.value)),
            IfAny(self.attachment().map(SoftRecord::described)),
        )
    }

    /// A copy of it, with another motion.
    pub(crate) fn record(&self, motion: Motion) -> Record {
        let mut record = Record::new(Arc::clone(self.definition), motion);
        each_attachment!(Kind => *Kind::held_mut(&mut record) = self.attachment::<Kind>().cloned().map(Box::new));
        record
    }

    /// The box round all that it, its wheels or its particles can touch on a path that takes `tick` seconds.
    #[inline]
    pub(crate) fn reach(&self, path: &Path, tick: f32) -> Bounds {
        let own = path.bounds(self.definition);
        match (self.attachment::<VehicleRecord>(), self.attachment::<SoftRecord>()) {
            (Some(vehicle), _) => own.union(&vehicle.bounds(self.definition, path)),
            (_, Some(soft)) => soft.swept_bounds(path, tick),
            _ => own,
        }
    }

    /// The water that fills its sensors, if it has been [given](crate::World::set_water) any.
    pub fn water(&self) -> Option<Water> {
        self.attachment::<Tagged<Water>>().map(|water| water.value)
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

    /// In kg, or zero for a static or kinematic body.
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

    /// Whether it sleeps, as no static or kinematic body does. A command wakes its body at once, and the rest of the
    /// island at the start of the next step.
    pub fn is_asleep(&self) -> bool {
        self.is_resting() && self.definition.is_mover() && self.is_present()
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

    fn hashed(&self) -> impl Serialize {
        let (id, stance) = (BodyId::default(), self.stance());
        let stance = IfAny(stance.map(|&stance| Stance { id, ..stance }));
        (self.definition.digest, Motion { id, ..*self.motion }, self.is_resting(), stance, self.fittings())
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
