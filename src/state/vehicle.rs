//! Reading one vehicle, wherever in the state it is.

use std::fmt;

use super::{Body, Snapshot};
use crate::math::{Position, Quat, Vec3};
use crate::vehicle::{Controls, RPM, VehicleDef, VehicleRecord, WheelDef, WheelFrame, WheelState};
use crate::{BodyId, ColliderId, Error, TriangleTag};

/// A view of one [vehicle](crate::vehicle) in a world or a snapshot.
///
/// ```
/// # use samestep::{BodyDef, BodyKind, Shape, World};
/// # let mut world = World::new();
/// let preset = samestep::vehicle::Preset::car([1.8, 0.8, 4.2], 1500.0)?;
/// let car = world.spawn(preset.chassis())?;
/// world.set_vehicle(car, preset.vehicle)?;
/// let car = world.vehicle(car)?;
/// assert_eq!((car.wheels().count(), car.gear(), car.speed()), (4, 0, 0.0));
/// # Ok::<(), samestep::Error>(())
/// ```
#[derive(Clone, Copy)]
pub struct Vehicle<'a> {
    body: Body<'a>,
    pub(crate) record: &'a VehicleRecord,
}

/// A view of one wheel of a [`Vehicle`], as its last step left it.
#[derive(Clone, Copy)]
pub struct Wheel<'a> {
    chassis: Body<'a>,
    wheel: &'a WheelDef,
    state: &'a WheelState,
}

/// Where a wheel touches the ground.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct WheelContact {
    /// What it stands on. That may have been removed since the step.
    pub collider: ColliderId,
    /// On the tread.
    pub point: Position,
    /// Of unit length, out of the ground.
    pub normal: Vec3,
    /// That of the triangle, if the collider is a mesh or a heightfield, and else the default.
    pub tag: TriangleTag,
}

impl Snapshot {
    /// The vehicle whose chassis has this id.
    ///
    /// # Errors
    /// [`Error::NoSuchBody`] if it was removed or never spawned, and [`Error::NotAVehicle`] for any other body.
    pub fn vehicle(&self, id: BodyId) -> Result<Vehicle<'_>, Error> {
        self.body(id)?.vehicle().ok_or(Error::NotAVehicle { body: id })
    }
}

impl<'a> Body<'a> {
    /// The vehicle, if this is its chassis.
    pub fn vehicle(&self) -> Option<Vehicle<'a>> {
        self.attachment().map(|record| Vehicle { body: *self, record })
    }
}

impl<'a> Vehicle<'a> {
    /// Its chassis.
    pub fn body(&self) -> Body<'a> {
        self.body
    }

    /// What it was made from. To tune it, change a clone and [set](crate::World::set_vehicle) that.
    pub fn def(&self) -> &'a VehicleDef {
        &self.record.definition.def
    }

    /// What it was last [told](crate::World::drive).
    pub fn controls(&self) -> Controls {
        self.record.running.controls
    }

    /// Forwards over what its wheels stand on, in m/s. In the air it stays as it was.
    pub fn speed(&self) -> f32 {
        self.record.running.speed
    }

    /// Of the engine.
    pub fn rpm(&self) -> f32 {
        self.record.running.engine_speed / RPM
    }

    /// The gear that it is in or is changing to. Reverse is -1, and neutral 0.
    pub fn gear(&self) -> i32 {
        self.record.running.gear
    }

    /// Whether a change of gear has interrupted the drive.
    pub fn is_shifting(&self) -> bool {
        self.record.running.shifting > 0.0
    }

    /// In the order of its [description](Self::def).
    pub fn wheels(&self) -> impl ExactSizeIterator<Item = Wheel<'a>> + use<'a> {
        let (chassis, both) = (self.body, self.def().wheels.iter().zip(&self.record.running.wheels));
        both.map(move |(wheel, state)| Wheel { chassis, wheel, state })
    }
}

impl<'a> Wheel<'a> {
    /// What it was made from.
    pub fn def(&self) -> &'a WheelDef {
        self.wheel
    }

    /// Where its hub is.
    pub fn position(&self) -> Position {
        self.chassis.position() + self.chassis.rotation() * self.local_position()
    }

    /// How it is steered and rolled. Its axle is its own x axis.
    pub fn rotation(&self) -> Quat {
        self.chassis.rotation() * self.local_rotation()
    }

    /// Where its hub is in the chassis, for drawing it with a chassis that is interpolated.
    pub fn local_position(&self) -> Vec3 {
        self.wheel.position - Vec3::Y * self.state.length
    }

    /// How it is turned in the chassis.
    pub fn local_rotation(&self) -> Quat {
        Quat::from_axis_angle(Vec3::Y, -self.state.steering) * Quat::from_axis_angle(Vec3::X, -self.state.roll)
    }

    /// How far its spring is compressed, in metres: from 0 to its travel.
    pub fn compression(&self) -> f32 {
        self.wheel.suspension.travel - self.state.length
    }

    /// To the right, in radians.
    pub fn steering(&self) -> f32 {
        self.state.steering
    }

    /// Forwards, in rad/s.
    pub fn spin(&self) -> f32 {
        self.state.speed / self.wheel.radius
    }

    /// Unless it is in the air.
    pub fn contact(&self) -> Option<WheelContact> {
        let (patch, frame) =
            (self.state.patch?, WheelFrame::new(self.wheel, self.state.steering, self.chassis.rotation()));
        let point = self.chassis.position() + frame.tread(self.wheel, self.state.length, patch.normal);
        Some(WheelContact { collider: patch.collider, point, normal: patch.normal, tag: patch.tag })
    }

    /// The mean force along the ground's normal in the last step, in N.
    pub fn load(&self) -> f32 {
        self.state.load
    }

    /// How much faster than the ground its tread goes forwards, as a share of the ground's speed or of 1 m/s if that is
    /// more. A wheel that is locked on its way forwards has -1.
    pub fn slip_ratio(&self) -> f32 {
        self.state.slip_ratio
    }

    /// How far to the right of its own line it is going, in radians.
    pub fn slip_angle(&self) -> f32 {
        self.state.slip_angle
    }

    /// Its rim, one spoke, and its travel.
    pub(super) fn lines(&self, line: &mut impl FnMut(Vec3, Vec3)) {
        const SIDES: u8 = 16;
        let (hub, rotation) = (self.local_position(), self.local_rotation());
        let rim = |side: u8| {
            let (sine, cosine) = crate::math::sin_cos(f32::from(side) * (std::f32::consts::TAU / f32::from(SIDES)));
            hub + rotation * Vec3::new(0.0, cosine, sine) * self.wheel.radius
        };
        (0..SIDES).for_each(|side| line(rim(side), rim(side + 1)));
        line(hub, rim(0));
        line(self.wheel.position, self.wheel.position - Vec3::Y * self.wheel.suspension.travel);
    }
}

impl fmt::Debug for Vehicle<'_> {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut fields = formatter.debug_struct("Vehicle");
        fields.field("body", &self.body).field("speed", &self.speed());
        fields.field("gear", &self.gear()).field("rpm", &self.rpm()).finish_non_exhaustive()
    }
}

impl fmt::Debug for Wheel<'_> {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut fields = formatter.debug_struct("WheelView");
        fields.field("compression", &self.compression()).field("spin", &self.spin()).field("load", &self.load());
        fields.field("slip_ratio", &self.slip_ratio()).field("slip_angle", &self.slip_angle()).finish_non_exhaustive()
    }
}
