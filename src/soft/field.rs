//! How far points and faces are from one collider, in the collider's own frame.

use arrayvec::ArrayVec;

use crate::geometry::{Aabb, Geometry, Surface};
use crate::math::{DVec3, Quat, Real};
use crate::proximity::{Faces, Placed, cast_ray, closest_to_point, penetration};
use crate::tolerances::{SAME_PATCH_COSINE, SPECULATIVE_DISTANCE};

const UP: DVec3 = DVec3::new(0.0, 1.0, 0.0);
/// Of conservative advancement. The last plane is a safe one, wherever it got to.
const ROUNDS: usize = 4;

/// A plane that has the collider behind it, and how far a point is in front of it.
#[derive(Clone, Copy)]
pub(super) struct Gap {
    pub distance: f64,
    pub normal: DVec3,
    /// From the point to where it is to touch the collider.
    pub way: DVec3,
    /// That of the triangle, on a surface.
    pub material: u16,
}

pub(super) struct Field<'a> {
    /// At the origin, and not turned.
    shape: Placed<'a>,
    /// What is nearer than this, in metres, has a contact.
    range: f64,
    /// So has a point within this, in case it is turned round in the tick, if its plane is not in its expected way.
    net: f64,
}

impl Gap {
    #[inline]
    fn outside(offset: DVec3, radius: f32) -> Self {
        let length = offset.length();
        Self::new(length - f64::from(radius), if length > 0.0 { offset / length } else { UP })
    }

    #[inline]
    fn new(distance: f64, normal: DVec3) -> Self {
        Self { distance, normal, way: normal * -distance, material: 0 }
    }
}

impl<'a> Field<'a> {
    pub fn new(shape: &Placed<'a>, radius: f32, stir: f32) -> Self {
        let shape = Placed { position: DVec3::splat(0.0), rotation: Quat::IDENTITY, ..*shape };
        let range = f64::from(radius + SPECULATIVE_DISTANCE);
        Self { shape, range, net: range + f64::from(stir) }
    }

    /// Of a shape that is not a surface.
    #[inline]
    pub fn gap(&self, point: DVec3) -> Option<Gap> {
        Some(match self.shape.geometry {
            Geometry::Sphere(sphere) => Gap::outside(point, sphere.radius),
            Geometry::Capsule(capsule) => {
                let half = f64::from(capsule.half_height);
                Gap::outside(point - UP * point.y.within(-half, half), capsule.radius)
            }
            Geometry::HalfSpace => Gap::new(point.y, UP),
            Geometry::Cuboid(cuboid) if (point.abs() - cuboid.half.widen()).max_element() > 0.0 => {
                Gap::outside(point - point.max(-cuboid.half.widen()).min(cuboid.half.widen()), 0.0)
            }
            _ => {
                let closest = closest_to_point(point, &self.shape, f32::INFINITY)?;
                Gap::new(closest.distance, closest.normal)
            }
        })
    }

    /// The planes that a point must stay in front of, if it is to go about this far.
    #[inline]
    pub fn planes(&self, point: DVec3, travel: DVec3) -> ArrayVec<Gap, 4> {
        match self.shape.geometry {
            Geometry::Mesh(_) | Geometry::Heightfield(_) | Geometry::Scaled(_) => self
                .shape
                .geometry
                .as_surface()
                .map(|surface| self.surface_planes(surface, point, travel))
                .unwrap_or_default(),
            _ => {
                let first = self.gap(point);
                let met = || {
                    self.approach(
                        travel,
                        |moved| if moved == DVec3::splat(0.0) { first } else { self.gap(point + moved) },
                    )
                };
                first.filter(|gap| self.is_near(gap, travel)).or_else(met).into_iter().collect()
            }
        }
    }

    #[inline]
    fn is_near(&self, gap: &Gap, travel: DVec3) -> bool {
        gap.distance <= self.range || (gap.distance <= self.net && gap.distance + gap.normal.dot(travel) > self.range)
    }

    /// The plane for a whole triangle against a convex shape, and the triangle's point that is nearest to it.
    pub fn plane_of_face(&self, corners: [DVec3; 3], travel: DVec3) -> Option<(Gap, DVec3)> {
        let (convex, mut nearest) = (self.shape.geometry.as_convex()?, corners[0]);
        let core = |way: DVec3| convex.support(way.narrow()).widen();
        let gap = self.approach(travel, |moved| {
            let further = |way: DVec3, a: DVec3, b: DVec3| if b.dot(way) > a.dot(way) { b } else { a };
            let face = |way| further(way, further(way, corners[0], corners[1]), corners[2]) + moved;
            let closest = penetration(&face, &core, f64::INFINITY)?;
            nearest = closest.on_a - moved;
            Some(Gap::new(closest.distance - f64::from(convex.rounding()), closest.normal))
        })?;
        Some((gap, nearest))
    }

    /// Goes along until it is within range, so that the plane is that of the impact and not of a near miss.
    #[inline]
    fn approach(&self, travel: DVec3, mut measure: impl FnMut(DVec3) -> Option<Gap>) -> Option<Gap> {
        let mut share = 0.0;
        for round in 1..=ROUNDS {
            let gap = measure(travel * share)?;
            let (closing, beyond) = (-gap.normal.dot(travel), gap.distance - self.range);
            if beyond > (closing * (1.0 - share)).greater(0.0) {
                return None;
            }
            if beyond <= 0.0 || round == ROUNDS {
                let distance = gap.distance + closing * share;
                return (closing >= 0.0 || distance >= gap.distance.lesser(0.0)).then_some(Gap {
                    distance,
                    way: gap.way + travel * share,
                    ..gap
                });
            }
            share += (beyond + 0.5 * f64::from(SPECULATIVE_DISTANCE)) / closing;
        }
        None
    }

    /// The nearest triangle, other faces that the point is over, and the one in its way. An edge that is not the
    /// nearest thing would catch what slides past it. A triangle is solid from both sides.
    fn surface_planes(&self, surface: &dyn Surface, point: DVec3, travel: DVec3) -> ArrayVec<Gap, 4> {
        let (mut near, reach) = (smallvec::SmallVec::<[(Gap, bool, u32); 8]>::new(), DVec3::splat(self.net));
        surface.triangles_in(&Aabb { min: (point - reach).narrow(), max: (point + reach).narrow() }, &mut |triangle| {
            let (gap, is_face) = to_triangle(point, surface.corners(triangle).map(|corner| corner.widen()));
            near.extend(self.is_near(&gap, travel).then_some((gap, is_face, triangle)));
        });
        near.sort_unstable_by(|a, b| a.0.distance.total_cmp(&b.0.distance).then(a.2.cmp(&b.2)));
        let beside = near.iter().enumerate().filter(|&(rank, &(_, is_face, _))| rank == 0 || is_face);
        let is_fast = travel.length() > 0.5 * f64::from(SPECULATIVE_DISTANCE);
        let ahead = is_fast.then(|| self.crossing(point, travel * (1.0 + self.range / travel.length()))).flatten();
        let ahead = ahead.map(|(distance, normal, triangle)| {
            let way = travel.normalize_or_zero() * distance;
            (Gap { way, ..Gap::new(-normal.dot(way), normal) }, triangle.unwrap_or(0))
        });
        let mut planes = ArrayVec::<Gap, 4>::new();
        for (gap, triangle) in beside.map(|(_, &(gap, _, triangle))| (gap, triangle)).take(3).chain(ahead) {
            if planes.iter().all(|known| known.normal.dot(gap.normal) < f64::from(SAME_PATCH_COSINE)) {
                planes.push(Gap { material: surface.tag(triangle).material, ..gap });
            }
        }
        planes
    }

    /// Whether a point is sure not to go in, which is quicker to tell than where it would.
    #[inline]
    pub fn is_clear(&self, point: DVec3, travel: DVec3) -> bool {
        let stays_out = |gap: Gap| gap.distance + gap.normal.dot(travel).lesser(0.0) > 0.0;
        let is_surface =
            matches!(self.shape.geometry, Geometry::Mesh(_) | Geometry::Heightfield(_) | Geometry::Scaled(_));
        !is_surface && self.gap(point).is_none_or(stays_out)
    }

    /// After how many metres a point that starts outside goes in, with the normal and the triangle there.
    pub fn crossing(&self, point: DVec3, travel: DVec3) -> Option<(f64, DVec3, Option<u32>)> {
        let hit = cast_ray(point, travel.normalize_or_zero(), travel.length(), &self.shape, Faces::Both)?;
        (hit.distance > 0.0).then_some((hit.distance, hit.normal, hit.triangle))
    }
}

/// And whether the point is over the face.
fn to_triangle(point: DVec3, [a, b, c]: [DVec3; 3]) -> (Gap, bool) {
    let (normal, sides) = ((b - a).cross(c - a).normalize_or_zero(), [[a, b], [b, c], [c, a]]);
    if normal != DVec3::splat(0.0) && sides.iter().all(|&[from, to]| (to - from).cross(point - from).dot(normal) >= 0.0)
    {
        let height = normal.dot(point - a);
        return (Gap::new(height.abs(), if height < 0.0 { -normal } else { normal }), true);
    }
    let offsets = sides.map(|[from, to]| {
        let share = (point - from).dot(to - from) * (to - from).length_squared().inverse_or_zero();
        point - from.lerp(to, share.within(0.0, 1.0))
    });
    let shorter = |a: DVec3, b: DVec3| if b.length_squared() < a.length_squared() { b } else { a };
    (Gap::outside(shorter(shorter(offsets[0], offsets[1]), offsets[2]), 0.0), false)
}
