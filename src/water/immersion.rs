//! What water does to one body through a tick, as a linear law about its centre of mass:
//! `load = lift − stiffness · displacement − damping · velocity`.
//!
//! The solver takes that implicitly. A light body on water is a stiffer spring than any step could take otherwise.

use super::Water;
use super::displacement::{Displacement, Under};
use crate::body::{Definition, Motion, Part};
use crate::geometry::Aabb;
use crate::math::{DVec3, Matrix, Real, Vec3};
use crate::proximity::{Placed, closest_to_point};
use crate::settings::Timing;
use crate::tolerances::{CREEPING_SPEED, WAVE_DAMPING};

/// In m³: a cube of 10 µm. The centre of less is rounding.
const LEAST_VOLUME: f64 = 1e-15;
/// In metres, so that a centre which lies on a basin's wall is in it.
const BASIN_MARGIN: f32 = 1e-4;

/// Over a force and a torque, or a shift and a turn.
pub(crate) type Square = [[f64; 6]; 6];

/// Some water near a body, from that body's centre of mass.
pub(crate) struct Flood<'a> {
    pub water: Water,
    pub point: DVec3,
    pub normal: DVec3,
    /// The sensor that holds it, unless it has no end.
    pub basin: Option<(&'a Part, Placed<'a>)>,
}

#[derive(Clone, Copy, Default)]
pub(crate) struct Immersion {
    /// With the drag of the current on a body that stood still.
    pub lift: [f64; 6],
    pub stiffness: Square,
    pub damping: Square,
    /// The lift alone, in N, and how much of it each part of a displacement takes away.
    pub buoyancy: f64,
    pub loss: [f64; 6],
}

/// One collider in one flood.
struct Dip<'a> {
    flood: &'a Flood<'a>,
    displaced: Displacement,
    centre: DVec3,
}

impl Immersion {
    /// Each solid collider is in the flood that lifts it most, among those that hold the centre of what it displaces.
    /// So waters may abut or overlap. The body `wets` the place of each such flood.
    pub fn new(
        (definition, motion): (&Definition, &Motion),
        floods: &[Flood<'_>],
        timing: &Timing,
        mut wets: impl FnMut(usize),
    ) -> Option<Self> {
        let (origin, mut sum) = (-definition.centre_offset(motion.rotation).widen(), None);
        let solids = || definition.parts.iter().filter(|part| part.is_solid());
        let mut whole = None;
        for part in solids() {
            let placed = part.placed(origin, motion.rotation);
            let dips =
                floods.iter().enumerate().filter_map(|(place, flood)| Some((place, Dip::new(flood, part, &placed)?)));
            if let Some((place, dip)) =
                dips.reduce(|best, next| if next.1.mass() > best.1.mass() { next } else { best })
            {
                let sum: &mut Self = sum.get_or_insert_default();
                let fall = (timing.gravity * definition.nature.gravity_scale).widen();
                sum.add_lift(&dip, &placed, fall);
                let whole = *whole
                    .get_or_insert_with(|| solids().fold(Aabb::EMPTY, |all, part| all.union(&part.whole_box())).size());
                let surplus = (dip.mass() - f64::from(definition.mass)).greater(0.0) * fall.length();
                sum.add_drag(
                    &dip,
                    (part, &placed),
                    (motion, whole),
                    [surplus, f64::from(definition.inverse_mass * timing.tick)],
                );
                wets(place);
            }
        }
        sum
    }

    fn add_lift(&mut self, dip: &Dip<'_>, placed: &Placed<'_>, fall: DVec3) {
        let (gravity, normal, density) = (fall.length(), dip.flood.normal, f64::from(dip.flood.water.density));
        let weight = dip.mass() * gravity;
        add(&mut self.lift, line(dip.centre, -fall), dip.mass());
        self.buoyancy += weight;
        // A lift away from the centre of mass swings the body like a pendulum, but never more stiffly than this.
        (3..6).for_each(|axis| self.stiffness[axis][axis] += weight * dip.centre.length());

        // Bobbing makes waves, which take its energy away whatever the drag.
        let area = dip.displaced.waterline.iter().fold(0.0, |sum, (_, area)| sum + area);
        let lag = f64::from(WAVE_DAMPING) * (area.greater(0.0).root() * gravity.inverse_or_zero()).root();
        for &(point, area) in &dip.displaced.waterline {
            let (row, stiffness) =
                (line(placed.position + placed.rotation.widen() * point, normal), density * gravity * area);
            add(&mut self.loss, row, stiffness);
            add_outer(&mut self.stiffness, row, stiffness);
            add_outer(&mut self.damping, row, stiffness * lag);
        }
    }

    /// Along and about each axis of the collider's box, on the share of that box which is wet. `surplus` is the force
    /// by which the body is too light, and `ease` the speed that each newton of it adds in a tick.
    fn add_drag(
        &mut self,
        dip: &Dip<'_>,
        (part, placed): (&Part, &Placed<'_>),
        (motion, whole): (&Motion, Vec3),
        [surplus, ease]: [f64; 2],
    ) {
        let (water, size) = (&dip.flood.water, part.shape.form().bounds().size().widen());
        let (current, spin) = (water.current.widen(), motion.angular_velocity.widen());
        let flow = (motion.velocity.widen() + spin.cross(dip.centre) - current).length();
        for (axis, direction) in Matrix::from_rotation(placed.rotation.widen()).0.into_iter().enumerate() {
            // Colliders in a row shelter each other, so the length in the flow is the whole body's.
            let length = (motion.rotation.inverse() * direction.narrow()).abs().dot(whole);
            let length = if whole == part.whole_box().size() { size[axis] } else { length.into() };
            let drag = 0.5 * dip.mass() / length * f64::from(water.linear_drag);
            // A cork gets to its top speed within the tick, and must meet the drag of that speed.
            let creep = 0.5 * f64::from(CREEPING_SPEED);
            let top = (creep * creep + surplus * drag.inverse_or_zero()).root() - creep;
            let speed = (flow + surplus * ease).lesser(top).greater(flow);
            let (row, damping) = (line(dip.centre, direction), drag * (speed + f64::from(CREEPING_SPEED)));
            add_outer(&mut self.damping, row, damping);
            add(&mut self.lift, row, damping * direction.dot(current));

            let [a, b] = [size[(axis + 1) % 3], size[(axis + 2) % 3]];
            let moment = 0.5 * dip.mass() * (a * a / b + b * b / a) / 12.0 * f64::from(water.angular_drag);
            let rim = 0.375 * a.greater(b) * spin.dot(direction).abs() + f64::from(CREEPING_SPEED);
            add_outer(&mut self.damping, [0.0, 0.0, 0.0, direction.x, direction.y, direction.z], moment * rim);
        }
    }
}

impl<'a> Dip<'a> {
    fn new(flood: &'a Flood<'a>, part: &Part, placed: &Placed<'_>) -> Option<Self> {
        let (height, reach) = (flood.normal.dot(flood.point - placed.position), f64::from(placed.reach));
        if height <= -reach || flood.basin.is_some_and(|(basin, _)| !basin.fitting.filter.meets(&part.fitting.filter)) {
            return None;
        }
        // Far under the surface, a nearer plane gives the same with less rounding.
        let under =
            Under { normal: placed.rotation.widen().inverse() * flood.normal, height: height.lesser(1.5 * reach) };
        let displaced =
            Some(Displacement::of(placed.geometry, under)).filter(|displaced| displaced.volume > LEAST_VOLUME)?;
        let centre = placed.position + placed.rotation.widen() * (displaced.moment / displaced.volume);
        let is_held = flood.basin.is_none_or(|(_, basin)| closest_to_point(centre, &basin, BASIN_MARGIN).is_some());
        is_held.then_some(Self { flood, displaced, centre })
    }

    /// Of the water that it displaces, in kg.
    fn mass(&self) -> f64 {
        self.displaced.volume * f64::from(self.flood.water.density)
    }
}

/// A force through a point, with its torque.
fn line(point: DVec3, direction: DVec3) -> [f64; 6] {
    let arm = point.cross(direction);
    [direction.x, direction.y, direction.z, arm.x, arm.y, arm.z]
}

fn add(sum: &mut [f64; 6], row: [f64; 6], scale: f64) {
    sum.iter_mut().zip(row).for_each(|(sum, element)| *sum += element * scale);
}

fn add_outer(sum: &mut Square, row: [f64; 6], scale: f64) {
    sum.iter_mut().zip(row).for_each(|(sum, element)| add(sum, row, element * scale));
}
