//! Up to four points of contact that share a normal.

use std::hint::select_unpredictable;

use serde::{Deserialize, Serialize};

use crate::math::{Quat, Real, Vec3};
use crate::tolerances::{FACE_PREFERENCE, SAME_POINT_DISTANCE};

/// Four points hold any flat face steady.
pub(crate) const MAX_POINTS: usize = 4;

#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
#[repr(C)]
pub(crate) struct Point {
    /// On the surface of the first shape.
    pub position: Vec3,
    /// The gap to the second shape along the normal, in metres; negative where they overlap.
    pub separation: f32,
}

#[derive(Clone, Copy, Debug)]
pub(crate) struct Manifold {
    /// From the second shape to the first.
    pub normal: Vec3,
    /// Whether the normal is that of a flat face of either shape, and not of an edge, a corner or a curved side.
    pub is_face: bool,
    /// That of the triangles, if one shape is a surface; else zero.
    pub material: u16,
    pub(super) points: [Point; MAX_POINTS],
    pub(super) count: usize,
}

impl Manifold {
    /// A manifold of those of one or two points that are within `margin`, if any is.
    #[inline(always)]
    pub fn within<const N: usize>(margin: f32, normal: Vec3, points: [Point; N]) -> Option<Self> {
        let mut manifold = Self::empty(normal);
        points.into_iter().filter(|point| point.separation <= margin).for_each(|point| manifold.push(point));
        (manifold.count > 0).then_some(manifold)
    }

    /// The deepest of `points`, and up to three more that span the largest area with it.
    pub fn reduced(normal: Vec3, points: &[Point]) -> Option<Self> {
        let mut manifold = Self::empty(normal);
        let (a, _) = best(points, |point| -point.separation)?;
        manifold.push(a);

        let (b, span_squared) = best(points, |point| (point.position - a.position).cross(normal).length_squared())?;
        if span_squared < SAME_POINT_DISTANCE * SAME_POINT_DISTANCE {
            return Some(manifold);
        }
        manifold.push(b);

        // Twice the area that a point makes with an edge, positive on its left.
        let area = |from: Point, to: Point| {
            let left = normal.cross(to.position - from.position);
            move |point: &Point| left.dot(point.position - from.position)
        };
        let least_area = SAME_POINT_DISTANCE * span_squared.root();
        let beside = area(a, b);
        let (c, size) = best(points, |point| beside(point).abs())?;
        if size < least_area {
            // Of points in a row, one that sags between the ends is what the shape would rock on.
            let (span, rise) = (b.position - a.position, b.separation - a.separation);
            let share = |point: &Point| (point.position - a.position).dot(span) / span.length_squared();
            let (keel, sag) = best(points, |point| a.separation + rise * share(point) - point.separation)?;
            if sag > FACE_PREFERENCE {
                manifold.push(keel);
            }
            return Some(manifold);
        }
        manifold.push(c);

        let (a, b) = if beside(&c) > 0.0 { (a, b) } else { (b, a) };
        let outside = [area(b, a), area(c, b), area(a, c)];
        let (d, size) = best(points, |point| outside[0](point).greater(outside[1](point)).greater(outside[2](point)))?;
        if size >= least_area {
            manifold.push(d);
        }
        Some(manifold)
    }

    /// The same manifold, marked as having the normal of a flat face.
    #[inline(always)]
    pub(super) fn of_face(self) -> Self {
        Self { is_face: true, ..self }
    }

    #[inline(always)]
    fn empty(normal: Vec3) -> Self {
        Self { normal, is_face: false, material: 0, points: [Point::default(); MAX_POINTS], count: 0 }
    }

    #[inline(always)]
    fn push(&mut self, point: Point) {
        self.points[self.count] = point;
        self.count += 1;
    }

    #[inline(always)]
    pub fn points(&self) -> &[Point] {
        &self.points[..self.count]
    }

    #[inline(always)]
    pub fn least_separation(&self) -> f32 {
        self.points().iter().fold(f32::INFINITY, |least, point| least.lesser(point.separation))
    }

    /// Makes this the manifold of the same shapes in the other order.
    #[inline(always)]
    pub fn flip(&mut self) {
        for point in &mut self.points[..self.count] {
            point.position -= self.normal * point.separation;
        }
        self.normal = -self.normal;
    }

    #[inline(always)]
    pub(super) fn flipped(mut self) -> Self {
        self.flip();
        self
    }

    #[inline(always)]
    pub(super) fn moved(mut self, offset: Vec3) -> Self {
        self.points.iter_mut().for_each(|point| point.position += offset);
        self
    }

    #[inline(always)]
    pub fn transform(&mut self, position: Vec3, rotation: Option<Quat>) {
        if let Some(rotation) = rotation {
            self.normal = rotation * self.normal;
            self.points[..self.count].iter_mut().for_each(|point| point.position = rotation * point.position);
        }
        self.points.iter_mut().for_each(|point| point.position += position);
    }
}

/// The first of the points with the highest score, and that score.
#[inline(always)]
fn best(points: &[Point], score: impl Fn(&Point) -> f32) -> Option<(Point, f32)> {
    let (index, highest) = highest(points.iter().map(score));
    points.get(index).map(|point| (*point, highest))
}

/// Where the first of the highest scores stands, and that score.
#[inline(always)]
pub(super) fn highest(scores: impl IntoIterator<Item = f32>) -> (usize, f32) {
    let mut best = (0, f32::NEG_INFINITY);
    for (index, score) in scores.into_iter().enumerate() {
        best = (select_unpredictable(score > best.1, index, best.0), score.greater(best.1));
    }
    best
}
