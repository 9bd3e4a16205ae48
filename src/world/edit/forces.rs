//! Commands that push a dynamic body: at once, through the next step, or from a blast.

use std::sync::Arc;

use crate::body::check_position;
use crate::broad_phase::Bounds;
use crate::dynamics::Load;
use crate::error::{check_range, check_vector};
use crate::math::{DVec3, Position, Vec3};
use crate::proximity::closest_to_point;
use crate::{Body, BodyId, Error, Snapshot, limits};

impl Snapshot {
    /// A force and a torque at `point`, or their impulses, moved to the centre of mass.
    fn at_centre(&self, id: BodyId, load: Load, point: Option<Position>, field: &'static str) -> Result<Load, Error> {
        let body = self.body(id)?;
        if !body.definition.is_dynamic() {
            return Err(Error::WrongKind {
                kind: body.kind(),
                refused: if body.definition.is_soft() { "force, or impulse but at its centre" } else { field },
            });
        }
        if body.is_frozen() {
            return Err(Error::Frozen { body: id });
        }
        check_vector(field, load.force, limits::IMPULSE)?;
        check_vector(field, load.torque, limits::IMPULSE)?;
        let arm = point.map(check_position).transpose()?.map_or(Vec3::ZERO, |point| point - body.centre_of_mass());
        Ok(Load { force: load.force, torque: load.torque + arm.cross(load.force) })
    }

    pub(super) fn strike(&mut self, id: BodyId, impulse: Load, point: Option<Position>) -> Result<(), Error> {
        let Load { force, torque } = self.at_centre(id, impulse, point, "impulse")?;
        self.edit(id, |definition, motion| {
            let velocity = motion.velocity.widen() + force.widen() / f64::from(definition.mass);
            let spin =
                motion.angular_velocity.widen() + definition.inverse_inertia(motion.rotation).widen() * torque.widen();
            motion.set_velocity(definition, velocity.clamp_length(limits::SPEED.into()).narrow())?;
            motion.set_angular_velocity(definition, spin.clamp_length(limits::ANGULAR_SPEED.into()).narrow())
        })
    }

    pub(super) fn push(&mut self, id: BodyId, load: Load, point: Option<Position>) -> Result<(), Error> {
        let load = self.at_centre(id, load, point, "force or torque")?;
        let before = self.edits.inputs.loads.get(&id).copied().unwrap_or_default();
        let sum =
            Load { force: (before.force + load.force).flushed(), torque: (before.torque + load.torque).flushed() };
        sum.check()?;
        self.edit(id, |_, _| Ok(()))?;
        Arc::make_mut(&mut self.edits).inputs.loads.insert(id, sum);
        Ok(())
    }

    pub(super) fn explode(&mut self, centre: Position, radius: f32, impulse: f32, mask: u64) -> Result<(), Error> {
        check_position(centre)?;
        check_range("the radius of the blast", radius, limits::BLAST_RADIUS)?;
        check_range("impulse", impulse, -limits::IMPULSE / 2.0..=limits::IMPULSE / 2.0)?;
        let mut blows = Vec::new();
        let bounds = Bounds::new(centre, Vec3::splat(-radius), Vec3::splat(radius));
        self.bodies_near(&bounds, |body| blows.extend(blow(body, centre, radius, mask).map(|blow| (body.id(), blow))));
        // Each of these bodies is dynamic and present, and each blow is within the limits, so none is refused.
        blows.into_iter().try_for_each(|(id, blow)| {
            let torque = (blow.torque.widen() * f64::from(impulse)).clamp_length(limits::IMPULSE / 2.0);
            self.strike(id, Load { force: blow.force * impulse, torque: torque.narrow() }, None)
        })
    }
}

/// What a blast of unit impulse gives a body, about its centre of mass.
fn blow(body: Body<'_>, centre: Position, radius: f32, mask: u64) -> Option<Load> {
    let (definition, offset) = (body.definition, body.position().offset_from(centre));
    if !definition.is_dynamic() || !body.is_present() {
        return None;
    }
    let parts = definition.parts.near(body.rotation().widen().inverse() * -offset, radius);
    let reached = parts.into_iter().filter(|part| part.is_solid() && part.fitting.filter.layers() & mask != 0);
    let nearest = reached
        .filter_map(|part| closest_to_point(DVec3::splat(0.0), &part.placed(offset, body.rotation()), radius))
        .reduce(|best, next| if next.distance < best.distance { next } else { best })?;
    let to_centre = body.centre_of_mass() - centre;
    if nearest.distance <= 0.0 {
        return Some(Load { force: to_centre.normalize_or_zero(), torque: Vec3::ZERO });
    }
    let force = -nearest.normal.narrow() * (1.0 - nearest.distance as f32 / radius);
    Some(Load { force, torque: (nearest.on_b.narrow() - to_centre).cross(force) })
}
