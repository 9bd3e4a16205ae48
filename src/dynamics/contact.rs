//! A manifold that lasts from tick to tick, with the impulses that warm-start the solver.
//!
//! The solver leaves each point's separation as it is at the end of the tick, and adds the bodies' movement to `drift`.
//! Until that passes a limit, the next tick uses the contact as it stands: Erin Catto's contact recycling, with no
//! reference pose to store.

use serde::{Deserialize, Serialize};

use super::Touch;
use crate::collision::{MAX_POINTS, Point};
use crate::math::{Position, Real, Vec3};
use crate::settings::Timing;
use crate::tolerances::{SEAM_SPEED, WARM_START_COSINE};
use crate::{BodyId, ColliderId, limits};

/// A pair of colliders. The first is on the body that *owns* the contact: the dynamic one with the lower id.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub(crate) struct ContactKey {
    pub bodies: [BodyId; 2],
    pub colliders: [u32; 2],
}

impl ContactKey {
    pub fn collider_ids(&self) -> [ColliderId; 2] {
        [0, 1].map(|side| ColliderId::new(self.bodies[side], self.colliders[side]))
    }
}

/// Contacts are kept sorted by key. A pair with a mesh has one for each patch that it touches.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
#[repr(C)]
pub(crate) struct Contact {
    pub key: ContactKey,
    /// From the second body to the first.
    pub normal: Vec3,
    pub friction: f32,
    /// On the first body in the last substep, in N·s.
    pub friction_impulse: Vec3,
    pub restitution: f32,
    /// Against twisting and rolling, on the first body in the last substep, in N·m·s.
    pub couple_impulse: Vec3,
    /// The most that the bodies have moved against each other since the manifold was found, in metres.
    pub drift: f32,
    /// At each point along the normal in the last substep, in N·s.
    pub impulses: [f32; MAX_POINTS],
    /// From the first body's centre, in the world's orientation. Unused ones are zero.
    pub points: [Point; MAX_POINTS],
    /// At each point along the normal over the whole of the last tick, in N·s.
    pub total_impulses: [f32; MAX_POINTS],
    /// The index of the triangles' material, if one collider is a surface.
    pub material: u16,
    pub point_count: u8,
    /// Whether the pair has had its begin event.
    pub is_touching: bool,
    /// Whether the normal is that of a flat face.
    pub is_face: bool,
    /// Whether one body is let through the other, by a one-way surface or by the hook.
    pub is_passing: bool,
}

impl Contact {
    /// The drift of a contact that holds for this tick alone.
    pub const STALE: f32 = 1.0;

    /// The part of some sorted contacts that a body owns.
    pub fn owned_by(contacts: &[Self], owner: BodyId) -> &[Self] {
        let rest = &contacts[contacts.partition_point(|contact| contact.key.bodies[0] < owner)..];
        &rest[..rest.iter().take_while(|contact| contact.key.bodies[0] == owner).count()]
    }

    pub fn total_impulse(&self) -> f32 {
        self.total_impulses.iter().fold(0.0, |sum, impulse| sum + impulse)
    }

    #[inline(always)]
    pub fn least_separation(&self) -> f32 {
        self.points().iter().fold(f32::INFINITY, |least, point| point.separation.lesser(least))
    }

    /// Whether the contact carries no load, but will within the tick if it goes on closing at this speed.
    #[inline(always)]
    pub fn is_arriving(&self, closing_speed: f32, timing: &Timing) -> bool {
        closing_speed > SEAM_SPEED
            && self.impulses == [0.0; MAX_POINTS]
            && self.least_separation() < 2.0 * closing_speed * timing.tick
    }

    /// The centre of pressure, or the deepest point if there is no pressure, from the first body's centre.
    pub fn centre(&self) -> Vec3 {
        let (total, least) = (self.total_impulse(), self.least_separation());
        if total > 0.0 {
            let weighted =
                self.points.iter().zip(self.total_impulses).map(|(point, impulse)| point.position * (impulse / total));
            return weighted.fold(Vec3::ZERO, |sum, part| sum + part);
        }
        self.points().iter().find(|point| point.separation == least).map_or(Vec3::ZERO, |point| point.position)
    }

    /// The touch of a pair's contacts, at the one that pressed hardest. `centre` is the first body's.
    pub fn touch(patches: &[Self], centre: Position, speed: f32) -> Touch {
        let harder = |best: usize, next: usize| {
            if patches[next].total_impulse() > patches[best].total_impulse() { next } else { best }
        };
        let hardest = &patches[(1..patches.len()).fold(0, harder)];
        let impulse = patches.iter().fold(0.0, |sum, patch| sum + patch.total_impulse()).flushed();
        Touch { point: centre + hardest.centre().flushed(), normal: hardest.normal, impulse, speed: speed.flushed() }
    }

    #[inline(always)]
    pub fn points(&self) -> &[Point] {
        &self.points[..self.point_count.into()]
    }

    /// Takes over the impulses of an earlier contact of the same pair, each at the nearest point within `range`.
    ///
    /// Matching by place needs no feature ids, and so works alike for every shape and across a mesh's triangles.
    #[inline(always)]
    pub fn inherit(&mut self, earlier: &Self, range: f32) {
        if self.normal.dot(earlier.normal) < WARM_START_COSINE {
            return;
        }
        (self.friction_impulse, self.couple_impulse) = (earlier.friction_impulse, earlier.couple_impulse);
        for (old, impulse) in earlier.points().iter().zip(earlier.impulses) {
            let mut nearest = (range * range, None);
            for (index, new) in self.points().iter().enumerate() {
                let distance_squared = (new.position - old.position).length_squared();
                if distance_squared < nearest.0 {
                    nearest = (distance_squared, Some(index));
                }
            }
            if let Some(index) = nearest.1 {
                self.impulses[index] += impulse;
            }
        }
    }

    /// Whether a step could have left this contact.
    pub fn is_sound(&self) -> bool {
        let numbers = self.couple_impulse.extend(self.drift).into_iter().chain(self.friction_impulse.to_array());
        let points = self.points.iter().flat_map(|point| point.position.extend(point.separation));
        let is_blank =
            |index: usize| (self.points[index], self.impulses[index], self.total_impulses[index]) == Default::default();
        (1..=MAX_POINTS).contains(&usize::from(self.point_count))
            && (self.point_count.into()..MAX_POINTS).all(is_blank)
            && (self.normal.length_squared() - 1.0).abs() < 0.01
            && limits::FRICTION.contains(&f64::from(self.friction))
            && limits::RESTITUTION.contains(&f64::from(self.restitution))
            && self.impulses.iter().chain(&self.total_impulses).all(|&impulse| impulse >= 0.0)
            && numbers.chain(self.impulses).chain(self.total_impulses).chain(points).all(f32::is_finite)
    }
}
