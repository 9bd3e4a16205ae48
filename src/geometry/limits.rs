//! The limits and tolerances of shapes, each with its reason. Lengths are in metres.
//!
//! Changing a tolerance changes which hull or mesh an input gives, and so the simulation version.

use std::ops::RangeInclusive;

use crate::error::{Error, check_range};
use crate::math::Vec3;

/// Edge lengths and heights. Under a millimetre a shape is lost in the contact tolerances; at 100 km an `f32` has
/// steps of 8 mm.
pub(crate) const SIZE: RangeInclusive<f64> = 1e-3..=1e5;
/// Radii. The smallest sphere is as wide as the smallest cuboid.
pub(crate) const RADIUS: RangeInclusive<f64> = 5e-4..=1e5;
/// Coordinates of hull points and mesh vertices, for the same reason as the largest size.
pub(crate) const COORDINATE: RangeInclusive<f64> = -1e5..=1e5;
/// The size of a scale along one axis: enough to turn millimetres into metres and back. The scaled shape must keep to
/// the other limits too.
pub(crate) const SCALE: RangeInclusive<f64> = 1e-3..=1e3;
/// Samples along each side of a heightfield. Such a field takes 1.4 gigabytes, and a triangle's number still fits in
/// a `u32`. It is one more than a power of two.
pub(crate) const MAX_HEIGHTFIELD_SIDE: u32 = 16_385;

/// Points given for one hull. Building from this many takes a few seconds.
pub(crate) const MAX_HULL_POINTS: u32 = 1_000_000;
/// Vertices that a hull keeps. Testing two hulls costs the product of their edge counts.
pub(crate) const MAX_HULL_VERTICES: usize = 256;
/// Faces of a hull: by Euler's formula, as many as it has when all are triangles.
pub(crate) const MAX_HULL_FACES: usize = 2 * MAX_HULL_VERTICES - 4;
/// A thinner hull is taken for a polygon with rounding errors. It is a tenth of the least size, because a hull may
/// taper.
pub(crate) const MIN_HULL_THICKNESS: f32 = 1e-4;
/// Bumps on a hull under this are noise. Rounding to four decimals, as modelling tools do, can part two points of a
/// plane by √3 × 10⁻⁴.
pub(crate) const HULL_NOISE: f64 = 2.5e-4;
/// Noise as a share of the largest coordinate, which takes over far from the origin: two to four steps of an `f32`.
pub(crate) const HULL_RELATIVE_NOISE: f64 = 2.0 * f32::EPSILON as f64;
/// The most noise as a share of a hull's thickness, so that small hulls keep their detail: a 32-gon of any size
/// keeps its corners, which stand out by 1/104 of its width.
pub(crate) const HULL_NOISE_PER_THICKNESS: f64 = 1.0 / 128.0;

/// Vertices given for one mesh, and likewise triangles. Such a mesh takes two gigabytes, and an edge's number still
/// fits in a `u32`.
pub(crate) const MAX_MESH_ELEMENTS: u32 = 16_000_000;
/// A triangle no higher than this over its longest edge is degenerate. It is far under any contact tolerance, so
/// nothing falls through the gap.
pub(crate) const MIN_TRIANGLE_HEIGHT: f64 = 1e-6;
/// The same, as a share of that edge: in `f32` such a triangle cannot be told from a line.
pub(crate) const MIN_TRIANGLE_ASPECT: f64 = f32::EPSILON as f64;
/// cos 0.5°. Triangles that bend by less were meant to be coplanar.
pub(crate) const FLAT_CREASE_COSINE: f64 = 0.999_961_923_064_171_3;
/// cos 35°. Ridges that bend by less stand for a curved surface; a 45° chamfer is a real edge.
pub(crate) const GENTLE_CREASE_COSINE: f64 = 0.819_152_044_288_991_8;

/// Collects a list, reading no further than it takes to find it too long.
pub(super) fn collect_at_most<T>(
    what: &'static str,
    items: impl IntoIterator<Item = T>,
    limit: u32,
) -> Result<Vec<T>, Error> {
    let items: Vec<T> = items.into_iter().take(limit as usize + 1).collect();
    if items.len() > limit as usize { Err(Error::TooMany { what, limit }) } else { Ok(items) }
}

pub(super) fn check_coordinates(field: &'static str, points: &[Vec3]) -> Result<(), Error> {
    points.iter().flat_map(|point| point.to_array()).try_for_each(|value| check_range(field, value, COORDINATE))
}
