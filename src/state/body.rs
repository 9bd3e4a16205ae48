//! Reading one body, wherever in the state it is.

use std::fmt;
use std::sync::Arc;

use serde::Serialize;

use super::{Attachment, Awake, Collider, Record, Resident, Tagged, each_attachment};
use crate::body::{Definition, Motion, Path};
use crate::broad_phase::Bounds;
use crate::character::Stance;
use crate::digest::IfAny;
use crate::math::{Pose, Position, Quat, Vec3};
use crate::soft::SoftRecord;
use crate::vehicle::VehicleRecord;
use crate::water::{Water, Wave};
use crate::{BodyId, BodyKind, Digest, Locks};

/// A view of one body in a world or a snapshot.
///
/// ```
/// # use samestep::{BodyDef, BodyKind, Shape, World};
/// # let mut world = World::new();
/// let def = BodyDef::new(BodyKind::Dynamic, Shape::cuboid([1.0; 3])?).damping(0.1, 0.5).gravity_scale(2.0).debris(true);
/// let id = world.spawn(def)?;
/// let body = world.body(id)?;
/// assert_eq!((body.mass(), body.gravity_scale()), (1000.0, 2.0));
/// assert_eq!((body.linear_damping(), body.angular_damping()), (0.1, 0.5));
/// assert!(body.can_sleep() && body.is_debris());
/// # Ok::<(), samestep::Error>(())
/// ```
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

    pub(crate) fn of_record(record: &'a Record) -> Self {
        Self { definition: &record.definition, motion: &record.motion, home: Home::Edited(record) }
    }

    pub(crate) fn resting(resident: &'a Resident) -> Self {
        Self { home: Home::Resting(resident.record()), ..Self::of_record(resident.record()) }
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
    pub(super) fn described_attachments(&self) -> impl Serialize + PartialEq + use<'a> {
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

    /// Both of those.
    pub fn pose(&self) -> Pose {
        Pose { position: self.position(), rotation: self.rotation() }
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
    pub fn colliders(&self) -> impl Iterator<Item = Collider<'a>> + use<'a> {
        let body = *self;
        body.definition.parts.iter().map(move |part| Collider { body, part })
    }

    /// The axes on which the body cannot move.
    pub fn locks(&self) -> Locks {
        self.definition.nature.locks
    }

    /// How fast its velocity dies away, in 1/s.
    pub fn linear_damping(&self) -> f32 {
        self.definition.nature.linear_damping
    }

    /// How fast its angular velocity dies away, in 1/s.
    pub fn angular_damping(&self) -> f32 {
        self.definition.nature.angular_damping
    }

    /// How many times the world's gravity it feels.
    pub fn gravity_scale(&self) -> f32 {
        self.definition.nature.gravity_scale
    }

    /// Whether it may fall asleep.
    pub fn can_sleep(&self) -> bool {
        self.definition.nature.can_sleep
    }

    /// Whether it is [spared sweeps](crate::BodyDef::debris).
    pub fn is_debris(&self) -> bool {
        self.definition.nature.is_debris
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
    pub fn hash(&self) -> Digest {
        Digest::of(&self.hashed())
    }

    /// A 64-bit hash of all that [`Self::hash`] covers, in a fraction of the time.
    pub fn checksum(&self) -> u64 {
        crate::inspect::checksum(&self.hashed())
    }

    fn hashed(&self) -> impl Serialize {
        let (id, stance) = (BodyId::default(), self.stance());
        let stance = IfAny(stance.map(|&stance| Stance { id, ..stance }));
        (self.definition.digest, Motion { id, ..*self.motion }, self.is_resting(), stance, self.described_attachments())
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
