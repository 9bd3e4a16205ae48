//! A soft body and one rigid body in one tick: the planes that keep them apart.
//!
//! Planes are found afresh in each tick, out to where each particle is going. A convex collider that is sharp enough to
//! go between particles meets their faces too.

use super::SoftRecord;
use super::field::Gap;
use super::view::View;
use crate::body::{Definition, Traveller};
use crate::math::{DVec3, Position, Real, Vec3};
use crate::tolerances::{ONE_WAY_COSINE, SAME_SIDE_COSINE, SPECULATIVE_DISTANCE};
use crate::{Filter, Material};

/// A collider's reach is taken as this many times as far, to cover the rounding of its place.
const REACH_ROUNDING: f32 = 1.0001;
/// Of twice a triangle's area, in m⁴. One with less is a segment or a point.
const LEAST_SQUARE: f64 = 1e-24;

#[derive(Clone, Copy)]
pub(crate) struct Plane {
    /// Out of the rigid body.
    pub normal: Vec3,
    /// Where on the rigid body it is touched, as that stands at the start of the tick.
    pub point: Vec3,
    /// At the start of the tick, beyond the particles' radius.
    pub gap: f32,
    pub friction: f32,
    /// How far the rigid body is expected to go there in the tick, and how much further its surface goes as a belt.
    pub carry: Vec3,
    pub belt: Vec3,
}

/// A point among three particles, against a plane. For one particle alone, all three are that one.
#[derive(Clone, Copy)]
pub(crate) struct Touch {
    pub particles: [u32; 3],
    pub weights: [f32; 3],
    pub plane: Plane,
}

pub(crate) struct Meeting<'a> {
    pub(super) soft: &'a SoftRecord,
    origin: Position,
    filter: Filter,
    pub(super) tick: f32,
    /// What gravity adds to each particle's travel.
    fall: Vec3,
    /// How far a particle may be thrown in any direction, in metres.
    pub stir: f32,
}

impl<'a> Meeting<'a> {
    /// `body` and `position` are the soft body's own.
    pub fn new(soft: &'a SoftRecord, body: &Definition, position: Position, gravity: Vec3, tick: f32) -> Self {
        let filter =
            body.parts.iter().find(|part| part.is_solid()).map_or(Filter::new(0, 0), |part| part.fitting.filter);
        Self {
            soft,
            origin: soft.origin(position),
            filter,
            tick,
            fall: gravity * (body.nature.gravity_scale * tick * tick),
            stir: 0.0,
        }
    }

    /// Finds all touches, collider by collider. `seen` is room for a normal for each particle.
    pub fn find(&self, obstacle: Traveller<'_>, seen: &mut Vec<Vec3>, mut found: impl FnMut(Touch)) {
        let (definition, particles) = (&*self.soft.definition, &*self.soft.state.particles);
        let travel = |particle: usize| particles.velocities[particle] * self.tick + self.fall;
        let longest = self.soft.top_speed() * self.tick + self.fall.length();
        for (view, may_reach) in self.views(obstacle, longest) {
            let form = view.part.shape.form();
            // A blow can stretch the weave past any size.
            let is_sharp = form.as_convex().is_some()
                && (form.rounding() < definition.spacing || obstacle.definition.is_dynamic());
            seen.clear();
            seen.resize(if is_sharp { particles.positions.len() } else { 0 }, Vec3::ZERO);
            for (particle, &place) in
                particles.positions.iter().enumerate().filter(|(_, place)| may_reach(**place, 0.0))
            {
                let gaps = view
                    .field
                    .planes(view.start.point_in(place), view.start.direction_in(travel(particle) - view.carry(place)));
                for plane in gaps.into_iter().filter_map(|gap| self.plane(&view, gap, place)) {
                    seen.get_mut(particle).into_iter().for_each(|seen| *seen = plane.normal);
                    found(Touch { particles: [particle as u32; 3], weights: [1.0, 0.0, 0.0], plane });
                }
            }
            for &face in definition.faces.iter().chain(&definition.sides).filter(|_| is_sharp) {
                let [a, b, c] = face.map(|corner| corner as usize);
                let places = [a, b, c].map(|corner| particles.positions[corner]);
                let size = || {
                    (places[1] - places[0]).length_squared().greater((places[2] - places[0]).length_squared()).root()
                };
                // A face whose corners all rest on one side needs nothing more.
                let is_carried = seen[a].dot(seen[b]).lesser(seen[a].dot(seen[c])) > SAME_SIDE_COSINE;
                if !is_carried && may_reach(places[0], size()) {
                    self.touch_of_face(&view, face, places, (travel(a) + travel(b) + travel(c)) / 3.0).map(&mut found);
                }
            }
        }
    }

    fn touch_of_face(&self, view: &View<'_>, face: [u32; 3], places: [Vec3; 3], travel: Vec3) -> Option<Touch> {
        let (corners, travel) =
            (places.map(|place| view.start.point_in(place)), view.start.direction_in(travel - view.carry(places[0])));
        let middle = (corners[0] + corners[1] + corners[2]) / 3.0;
        let Gap { distance, normal, .. } = view.field.gap(middle)?;
        let lowest = corners.iter().fold(0.0, |lowest, &corner| normal.dot(corner - middle).lesser(lowest));
        let range = f64::from(self.soft.definition.def.radius + SPECULATIVE_DISTANCE);
        if distance + lowest + normal.dot(travel).lesser(0.0) > range {
            return None;
        }
        let (gap, nearest) = view.field.plane_of_face(corners, travel)?;
        let weights = weights(corners, nearest);
        // A face's border is another face, or a particle. Two touches in one place would take turns to rock what
        // rests there, but a blow must not find a gap.
        let is_gentle = gap.distance > 0.0 && travel.length_squared() < range * range;
        if is_gentle && weights[..if face[1] == face[2] { 2 } else { 3 }].iter().any(|&weight| weight < 1e-3) {
            return None;
        }
        let place = places[0] * weights[0] + places[1] * weights[1] + places[2] * weights[2];
        Some(Touch { particles: face, weights, plane: self.plane(view, gap, place)? })
    }

    fn plane(&self, view: &View<'_>, gap: Gap, place: Vec3) -> Option<Plane> {
        let (def, fitting) = (&self.soft.definition.def, &view.part.fitting);
        if fitting.one_way.is_some_and(|way| gap.distance < 0.0 || gap.normal.narrow().dot(way) < ONE_WAY_COSINE) {
            return None;
        }
        let material = fitting.material_of(gap.material);
        Some(Plane {
            normal: (view.start.axes * gap.normal).narrow(),
            point: place + (view.start.axes * gap.way).narrow(),
            gap: gap.distance as f32 - def.radius,
            friction: Material::default().friction_with(def.friction, material, material.friction),
            carry: view.carry(place),
            belt: if view.part.is_plain {
                Vec3::ZERO
            } else {
                (view.start.axes * material.surface_velocity.widen()).narrow() * self.tick
            },
        })
    }

    /// The colliders that it meets, each with a test of whether a point or a ball that goes no further than `longest`
    /// may.
    pub(super) fn views<'o>(
        &self,
        obstacle: Traveller<'o>,
        longest: f32,
    ) -> impl Iterator<Item = (View<'o>, impl Fn(Vec3, f32) -> bool)> {
        let (Traveller { definition, path }, def, filter) = (obstacle, &self.soft.definition.def, self.filter);
        let (offset, radius) = (path.position.offset_from(self.origin), def.radius);
        let stir = self.stir;
        let margin = longest.greater(stir) + path.shift.length() + path.swing + radius + SPECULATIVE_DISTANCE;
        let (min, max) = self.soft.bounds(self.origin + self.soft.state.centre).corners();
        let (middle, half) = (min.offset_from(self.origin) + max.offset_from(min) * 0.5, 0.5 * (max - min).length());
        let near = definition.parts.near(path.rotation.widen().inverse() * (middle - offset), half + margin);
        near.into_iter().filter(move |part| part.is_solid() && part.fitting.filter.meets(&filter)).map(move |part| {
            let view = View::new(part, obstacle, offset, [radius, stir]);
            let (position, reach) = (view.start.position.narrow(), REACH_ROUNDING * part.reach + margin);
            (view, move |place: Vec3, size: f32| (place - position).length_squared() <= (reach + size) * (reach + size))
        })
    }
}

/// Of a triangle's corners, for a point in it. One that is a segment or a point leaves its repeats with none.
fn weights([a, b, c]: [DVec3; 3], point: DVec3) -> [f32; 3] {
    let (normal, arm) = ((b - a).cross(c - a), point - a);
    let [second, third] = match normal.length_squared() {
        square if square > LEAST_SQUARE => [arm.cross(c - a), (b - a).cross(arm)].map(|part| part.dot(normal) / square),
        _ => [arm.dot(b - a) * (b - a).length_squared().inverse_or_zero(), 0.0],
    };
    let second = second.within(0.0, 1.0);
    let third = third.within(0.0, 1.0 - second);
    [1.0 - second - third, second, third].map(|weight| weight as f32)
}
