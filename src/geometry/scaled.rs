//! Scaling and mirroring. A solid becomes another of its kind; a surface is shared, and scaled as it is read.
//!
//! Mirroring swaps the last two corners of each triangle, so that its front stays on the same side of the surface.

use std::sync::Arc;

use super::digest::Digester;
use super::{Aabb, Form, Geometry, StoredShape, Surface, TriangleTag, limits};
use crate::Digest;
use crate::error::{Error, check_range};
use crate::math::{DVec3, Real, Vec3};

/// Undoing the scale of a box widens it by this share of its coordinates, which covers two roundings.
const ROUNDING: f32 = 4.0 * f32::EPSILON;

#[derive(Debug)]
pub(crate) struct Scaled {
    /// A mesh or a heightfield.
    pub original: Geometry,
    pub scale: Vec3,
    is_mirrored: bool,
    bounds: Aabb,
    digest: Digest,
}

pub(super) fn scale(geometry: &Geometry, factors: Vec3) -> Result<Geometry, Error> {
    factors.abs().to_array().into_iter().try_for_each(|size| check_range("size of a scale", size, limits::SCALE))?;
    match geometry {
        _ if factors == Vec3::splat(1.0) => Ok(geometry.clone()),
        _ if geometry.as_surface().is_some() => Scaled::surface(geometry, factors),
        Geometry::HalfSpace if factors.y < 0.0 => {
            Err(Error::UnsupportedScale { shape: "plane", needs: "a positive scale along y" })
        }
        _ => geometry.as_convex().map_or_else(|| Ok(geometry.clone()), |convex| convex.scaled(factors)),
    }
}

/// The size of a scale that is the same along every axis.
pub(super) fn uniform(shape: &'static str, scale: Vec3) -> Result<f32, Error> {
    let size = scale.abs();
    let refusal = Error::UnsupportedScale { shape, needs: "scales of one size along x, y and z" };
    (size == Vec3::splat(size.x)).then_some(size.x).ok_or(refusal)
}

/// The size of a scale that is the same along x and z.
pub(super) fn round_about_y(shape: &'static str, scale: Vec3) -> Result<f32, Error> {
    let refusal = Error::UnsupportedScale { shape, needs: "scales of one size along x and z" };
    (scale.x.abs() == scale.z.abs()).then_some(scale.x.abs()).ok_or(refusal)
}

impl Scaled {
    fn surface(original: &Geometry, factors: Vec3) -> Result<Geometry, Error> {
        if let Geometry::Scaled(scaled) = original {
            return scale(&scaled.original, scaled.scale.times(factors));
        }
        let bounds = original.bounds().scaled(factors);
        limits::check_coordinates("scaled coordinate", &[bounds.min, bounds.max])?;
        Ok(Geometry::Scaled(Arc::new(Self {
            original: original.clone(),
            scale: factors,
            is_mirrored: factors.x * factors.y * factors.z < 0.0,
            bounds,
            digest: Digester::new("scaled").numbers(&factors.to_array()).part(&original.digest()).finish(),
        })))
    }

    #[inline]
    fn original(&self) -> &dyn Surface {
        self.original.as_surface().expect("only surfaces are scaled as they are read")
    }

    fn unscaled(&self, point: DVec3) -> DVec3 {
        let scale = self.scale.widen();
        DVec3::new(point.x / scale.x, point.y / scale.y, point.z / scale.z)
    }
}

impl Form for Scaled {
    fn bounds(&self) -> Aabb {
        self.bounds
    }

    fn as_surface(&self) -> Option<&dyn Surface> {
        Some(self)
    }

    fn heap_bytes(&self) -> usize {
        size_of::<Self>() + self.original.heap_bytes()
    }

    fn digest(&self) -> Digest {
        self.digest
    }

    fn stored(&self) -> StoredShape {
        let surface = self.original.stored().into_surface().expect("only surfaces are scaled as they are read");
        StoredShape::Scaled { scale: self.scale, surface }
    }
}

impl Surface for Scaled {
    fn triangles_in(&self, bounds: &Aabb, visit: &mut dyn FnMut(u32)) {
        if !bounds.overlaps(&self.bounds) {
            return;
        }
        let ends = [bounds.min.max(self.bounds.min), bounds.max.min(self.bounds.max)];
        let near = Aabb::around(ends.map(|end| self.unscaled(end.widen()).narrow()));
        let slack = (near.min.abs().max(near.max.abs()).max_element() * ROUNDING).greater(f32::MIN_POSITIVE);
        self.original().triangles_in(&near.grown(Vec3::splat(slack)), &mut |triangle| {
            if Aabb::of_triangle(self.corners(triangle)).overlaps(bounds) {
                visit(triangle);
            }
        });
    }

    fn triangles_along(&self, origin: DVec3, travel: DVec3, half: Vec3, visit: &mut dyn FnMut(u32) -> f64) {
        let half = self.unscaled(half.widen()).abs().narrow();
        self.original().triangles_along(self.unscaled(origin), self.unscaled(travel), half, visit);
    }

    fn corners(&self, triangle: u32) -> [Vec3; 3] {
        let [a, b, c] = self.original().corners(triangle);
        let (a, b, c) = (a.times(self.scale), b.times(self.scale), c.times(self.scale));
        if self.is_mirrored { [a, c, b] } else { [a, b, c] }
    }

    fn wing(&self, triangle: u32, edge: usize) -> Option<Vec3> {
        let edge = if self.is_mirrored { 2 - edge } else { edge };
        self.original().wing(triangle, edge).map(|wing| wing.times(self.scale))
    }

    fn all_neighbours(&self, triangle: u32, corner: usize, test: &dyn Fn(Vec3) -> bool) -> bool {
        let corner = if self.is_mirrored { (3 - corner) % 3 } else { corner };
        self.original().all_neighbours(triangle, corner, &|neighbour| test(neighbour.times(self.scale)))
    }

    fn tag(&self, triangle: u32) -> TriangleTag {
        self.original().tag(triangle)
    }

    fn source_index(&self, triangle: u32) -> u32 {
        self.original().source_index(triangle)
    }
}
