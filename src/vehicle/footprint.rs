//! Where a wheel meets the ground.

use std::f32::consts::FRAC_1_SQRT_2;

use super::running::Patch;
use super::{Cast, VehicleRecord, WheelDef};
use crate::body::{Definition, Motion, Part, Path};
use crate::math::{DVec3, Quat, Real, Vec3, quick};
use crate::proximity::{Closest, Faces, Guest, Landing, Placed, cast_ray, land};
use crate::tolerances::{
    EDGE_RISE_SHARE, FACE_RISE_SHARE, KERB_SPEED, ONE_WAY_COSINE, SLOP, WHEEL_HEADROOM, WHEEL_WALL_COSINE,
};
use crate::{ColliderId, Filter, Material};

/// Lays a cylinder's axis along x.
const ONTO_AXLE: Quat = Quat::from_xyzw(0.0, 0.0, FRAC_1_SQRT_2, FRAC_1_SQRT_2);

/// A body that a wheel may stand on.
#[derive(Clone, Copy)]
pub(crate) struct Ground<'a> {
    pub definition: &'a Definition,
    pub motion: &'a Motion,
}

/// What is under a wheel at the start of a tick, whether or not the wheel reaches it yet.
#[derive(Clone, Copy)]
pub(crate) struct Footprint {
    pub patch: Patch,
    /// How far under the top of its travel the hub is when the wheel touches, in metres.
    pub length: f32,
    /// Of the tyre against the ground.
    pub friction: f32,
    /// The velocity of the ground's surface against its body.
    pub belt: Vec3,
    /// The part of the closing speed that comes from running onto a kerb, and that the tyre swallows, in m/s.
    pub swallowed: f32,
    is_on_face: bool,
}

/// A steered wheel, in the world's orientation and from the chassis's origin.
#[derive(Clone, Copy)]
pub(crate) struct WheelFrame {
    /// The hub at the top of its travel.
    pub top: Vec3,
    pub up: Vec3,
    pub rotation: Quat,
}

impl WheelFrame {
    #[inline]
    pub fn new(wheel: &WheelDef, steering: f32, chassis: Quat) -> Self {
        let rotation = if steering == 0.0 { chassis } else { chassis * quick::rotation(Vec3::Y * -steering) };
        Self { top: chassis * wheel.position, up: chassis * Vec3::Y, rotation }
    }

    pub fn hub(&self, length: f32) -> Vec3 {
        self.top - self.up * length
    }

    /// Where the ground's force acts. On a cylinder that is in the middle of its width: the true point would leap from
    /// rim to rim at the least roll.
    #[inline]
    pub fn tread(&self, wheel: &WheelDef, length: f32, normal: Vec3) -> Vec3 {
        let axle = self.rotation * Vec3::X;
        let inward = match wheel.cast {
            Cast::Ray => self.up,
            Cast::Sphere => normal,
            Cast::Cylinder => (normal - axle * axle.dot(normal)).normalize_or_zero(),
        };
        self.hub(length) - inward * wheel.radius
    }
}

/// A vehicle's wheels, as they feel for the ground.
pub(crate) struct Feelers<'a> {
    vehicle: &'a VehicleRecord,
    chassis: Ground<'a>,
    path: &'a Path,
    filter: Filter,
    tick: f32,
}

/// One wheel's cast.
struct Feeler<'a> {
    wheel: &'a WheelDef,
    frame: WheelFrame,
    shape: Option<Placed<'a>>,
    /// The greatest length that the tick's motion can close.
    range: f32,
}

impl<'a> Feelers<'a> {
    pub fn new(vehicle: &'a VehicleRecord, chassis: Ground<'a>, path: &'a Path, tick: f32) -> Self {
        let own = || chassis.definition.parts.iter().next().map(|part| part.fitting.filter).unwrap_or_default();
        Self { vehicle, chassis, path, filter: vehicle.definition.def.filter.unwrap_or_else(own), tick }
    }

    /// Whether any wheel has this body under it.
    pub fn feel(&self, ground: Ground<'_>) -> bool {
        (0..self.vehicle.running.wheels.len()).any(|index| self.cast(&self.feeler(index), Vec3::ZERO, ground).is_some())
    }

    /// The highest of some bodies under one wheel, with its place among them. It `meets` the place of each that is
    /// there.
    pub fn footprint(
        &self,
        index: usize,
        grounds: &[Ground<'_>],
        mut meets: impl FnMut(usize),
    ) -> Option<(usize, Footprint)> {
        let feeler = self.feeler(index);
        let (place, mut footprint) = self.highest(&feeler, Vec3::ZERO, grounds, &mut meets)?;
        let (up, normal) = (feeler.frame.up, footprint.patch.normal);
        let at = feeler.frame.hub(footprint.length);
        let travel = (self.velocity_at(self.chassis, at) - self.velocity_at(grounds[place], at)) * self.tick;
        let travel = travel - up * up.dot(travel);
        // The solver takes the ground for a plane, which would make a ramp of a kerb and a pit of a slot. So the plane
        // is laid through where the wheel really is after this tick's travel.
        let rise = -normal.dot(travel) / normal.dot(up);
        if rise.abs() > feeler.wheel.radius * if footprint.is_on_face { FACE_RISE_SHARE } else { EDGE_RISE_SHARE } {
            let ahead = self.highest(&feeler, travel, grounds, &mut meets);
            let real = ahead.map_or(rise.lesser(0.0), |(_, ahead)| footprint.length - ahead.length);
            let tilted =
                (normal + travel * ((rise - real) * normal.dot(up) / travel.length_squared())).normalize_or_zero();
            if tilted.dot(up) >= WHEEL_WALL_COSINE {
                footprint.patch.normal = tilted.flushed();
            }
            // Ground that levels off ahead has no run in which to turn the chassis upwards.
            let levels_off =
                ahead.is_none_or(|(_, ahead)| (ahead.patch.normal - normal).dot(travel) > 1e-3 * travel.length());
            if levels_off {
                footprint.swallowed = (-footprint.patch.normal.dot(travel) / self.tick - KERB_SPEED).greater(0.0);
            }
        }
        Some((place, footprint))
    }

    fn velocity_at(&self, Ground { definition, motion }: Ground<'_>, point: Vec3) -> Vec3 {
        if motion.is_still() {
            return Vec3::ZERO;
        }
        let lever = (self.chassis.motion.position - motion.centre(definition)) + point;
        motion.velocity + motion.angular_velocity.cross(lever)
    }

    fn feeler(&self, index: usize) -> Feeler<'a> {
        let (definition, state) = (&*self.vehicle.definition, &self.vehicle.running.wheels[index]);
        let wheel = &definition.def.wheels[index];
        let frame = WheelFrame::new(wheel, state.steering, self.chassis.motion.rotation);
        let lever = frame.top - self.chassis.definition.centre_offset(self.chassis.motion.rotation);
        let descent = -frame.up.dot(self.path.shift + self.path.turn.cross(lever));
        let shape = definition.hubs[index].shape.as_ref().map(|shape| Placed {
            geometry: shape.geometry(),
            position: DVec3::splat(0.0),
            rotation: frame.rotation * ONTO_AXLE,
            reach: wheel.radius + wheel.width,
        });
        Feeler { wheel, frame, shape, range: wheel.suspension.travel + descent.greater(0.0) + SLOP }
    }

    /// The bodies ascend by id, so the lowest wins a tie.
    fn highest(
        &self,
        feeler: &Feeler<'_>,
        travel: Vec3,
        grounds: &[Ground<'_>],
        meets: &mut impl FnMut(usize),
    ) -> Option<(usize, Footprint)> {
        let each = grounds.iter().enumerate();
        let found = each.filter_map(|(place, &ground)| Some((place, self.cast(feeler, travel, ground)?)));
        found
            .inspect(|&(place, _)| meets(place))
            .reduce(|best, next| if next.1.length < best.1.length { next } else { best })
    }

    /// A wheel passes through a character, which nothing could push out from under it.
    fn cast(&self, feeler: &Feeler<'_>, travel: Vec3, Ground { definition, motion }: Ground<'_>) -> Option<Footprint> {
        if definition.is_character() {
            return None;
        }
        let Feeler { wheel, frame, range, .. } = *feeler;
        let headroom = WHEEL_HEADROOM * wheel.radius;
        let origin =
            motion.position.offset_from(self.chassis.motion.position) - (frame.hub(-headroom) + travel).widen();
        let reach = headroom + range + wheel.radius + wheel.width;
        let nearby = definition.parts.near(motion.rotation.widen().inverse() * -origin, reach);
        let parts = nearby.into_iter().filter(|part| part.is_solid() && part.fitting.filter.meets(&self.filter));
        let hits = parts.filter_map(|part| Some((part, feeler.land(part, &part.placed(origin, motion.rotation))?)));
        let (part, Landing { touch: hit, is_on_face }) =
            hits.reduce(|best, next| if next.1.touch.distance < best.1.touch.distance { next } else { best })?;

        let surface = hit.triangle.zip(part.shape.form().as_surface());
        let tag = surface.map(|(triangle, surface)| surface.tag(triangle)).unwrap_or_default();
        let material = part.fitting.material_of(tag.material);
        Some(Footprint {
            patch: Patch {
                collider: ColliderId::new(motion.id, part.index),
                normal: hit.normal.narrow().flushed(),
                tag,
            },
            swallowed: 0.0,
            is_on_face,
            length: (hit.distance - f64::from(headroom)) as f32,
            friction: Material::default().friction_with(wheel.tyre.friction, material, material.friction),
            belt: if part.is_plain {
                Vec3::ZERO
            } else {
                motion.rotation * (part.fitting.rotation * material.surface_velocity)
            },
        })
    }
}

impl Feeler<'_> {
    /// How far the hub goes down from the origin. What is too steep to stand on is passed by, and left to the chassis.
    fn land(&self, part: &Part, base: &Placed<'_>) -> Option<Landing> {
        let (down, radius) = (-self.frame.up.widen(), f64::from(self.wheel.radius));
        let (limit, least_cosine) =
            (f64::from(WHEEL_HEADROOM * self.wheel.radius + self.range), WHEEL_WALL_COSINE.into());
        let hit = match &self.shape {
            Some(shape) => land(&Guest::new(shape)?, down, limit, base, least_cosine)?,
            None => cast_ray(DVec3::splat(0.0), down, limit + radius, base, Faces::Front)
                .filter(|hit| -hit.normal.dot(down) >= least_cosine)
                .map(|hit| Closest { distance: hit.distance.greater(0.0) - radius, ..hit })
                .map(|touch| Landing { touch, is_on_face: true })?,
        };
        let blocks = |way: Vec3| hit.touch.normal.narrow().dot(base.rotation * way) >= ONE_WAY_COSINE;
        part.fitting.one_way.is_none_or(blocks).then_some(hit)
    }
}
