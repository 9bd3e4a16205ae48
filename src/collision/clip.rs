//! The manifold of two faces: the incident one, cut to the sides of the reference one (Sutherland and Hodgman).

use super::manifold::highest;
use super::solid::{Circle, Feature};
use super::{Manifold, Point};
use crate::geometry::{Plane, Polytope};
use crate::math::{Real, Vec3};
use crate::tolerances::BEND_COSINE;

#[derive(Default)]
pub(super) struct Clipper {
    polygon: Vec<Vec3>,
    spare: Vec<Vec3>,
    points: Vec<Point>,
}

impl Clipper {
    /// The manifold of `incident` on a face of `reference`. Points lie on `incident`.
    pub fn on_face(
        &mut self,
        incident: &Polytope<'_>,
        reference: &Polytope<'_>,
        face: usize,
        margin: f32,
    ) -> Option<Manifold> {
        let plane = &reference.planes[face];
        self.clip(corners(incident, incident_face(incident, plane.normal)), plane, sides(reference, face), margin)
    }

    /// The manifold of `incident` on the flat feature `reference`, whose plane is `face`. Points lie on `incident`.
    pub fn on_feature(
        &mut self,
        incident: &Feature,
        reference: &Feature,
        face: &Plane,
        margin: f32,
    ) -> Option<Manifold> {
        let Some(rim) = reference.rim else {
            let sides = reference.edges().map(|(from, to)| ((to - from).cross(face.normal), to));
            return self.clip(incident.corners.iter().copied(), face, sides, margin);
        };
        // The overlap with a disc is bounded by what it leaves of the edges, and by its rim between them.
        self.polygon.clear();
        self.polygon.extend(incident.edges().filter_map(|edge| over_disc(edge, &rim, face.normal)).flatten());
        if let Some(lid) = incident.face.filter(|lid| lid.normal.dot(face.normal) < -BEND_COSINE) {
            let is_covered = |&&point: &&Vec3| {
                incident.edges().all(|(from, to)| (to - from).cross(face.normal).dot(point - to) > 0.0)
            };
            let lifted = |&point: &Vec3| point - face.normal * (lid.distance(point) / lid.normal.dot(face.normal));
            self.polygon.extend(reference.corners.iter().filter(is_covered).map(lifted));
        }
        self.manifold(face, margin)
    }

    /// The manifold of a polygon on the part of `plane` that is behind all of `sides`. Points lie on the polygon.
    #[inline(always)]
    pub fn clip(
        &mut self,
        polygon: impl IntoIterator<Item = Vec3>,
        plane: &Plane,
        sides: impl IntoIterator<Item = (Vec3, Vec3)>,
        margin: f32,
    ) -> Option<Manifold> {
        self.polygon.clear();
        self.polygon.extend(polygon);
        for (outward, point) in sides {
            self.cut(|corner| outward.dot(corner - point));
        }
        self.manifold(plane, margin)
    }

    #[inline(always)]
    fn manifold(&mut self, plane: &Plane, margin: f32) -> Option<Manifold> {
        self.points.resize(self.polygon.len(), Point::default());
        let (points, mut count) = (&mut self.points[..], 0);
        for &position in &self.polygon {
            let separation = plane.distance(position);
            points[count] = Point { position, separation };
            count += usize::from(separation <= margin);
        }
        Manifold::reduced(plane.normal, &points[..count]).map(Manifold::of_face)
    }

    /// Keeps the part of the polygon where `height` is not positive.
    #[inline(always)]
    fn cut(&mut self, height: impl Fn(Vec3) -> f32) {
        if !self.polygon.iter().fold(false, |any, &corner| any | (height(corner) > 0.0)) {
            return;
        }
        self.spare.resize(2 * self.polygon.len(), Vec3::ZERO);
        let (last, kept, mut count) = (self.polygon[self.polygon.len() - 1], &mut self.spare[..], 0);
        let mut from = (last, height(last));
        // Which points stay is as good as random, so each is written, and then either counted or overwritten.
        for &corner in &self.polygon {
            let to = (corner, height(corner));
            kept[count] = from.0.lerp(to.0, from.1 / (from.1 - to.1));
            count += usize::from((from.1 > 0.0) != (to.1 > 0.0));
            kept[count] = corner;
            count += usize::from(to.1 <= 0.0);
            from = to;
        }
        self.spare.truncate(count);
        std::mem::swap(&mut self.polygon, &mut self.spare);
    }
}

/// The ends of the part of an edge that is over a disc. It is found in `f64`, since the edge may be kilometres long.
fn over_disc((from, to): (Vec3, Vec3), disc: &Circle, normal: Vec3) -> Option<[Vec3; 2]> {
    let (from, span, radius) = (from.widen(), to.widen() - from.widen(), f64::from(disc.radius));
    let (start, step) = ((from - disc.centre.widen()).cross(normal.widen()), span.cross(normal.widen()));
    let inverse = step.length_squared().inverse_or_zero();
    let middle = -start.dot(step) * inverse;
    let room = radius * radius - (start + step * middle).length_squared();
    let half = (room.greater(0.0) * inverse).root();
    let (first, last) = ((middle - half).greater(0.0), (middle + half).lesser(1.0));
    (room >= 0.0 && first <= last).then(|| [(from + span * first).narrow(), (from + span * last).narrow()])
}

/// Of the faces at the vertex that is lowest along `normal`, the one that looks most against it.
pub(super) fn incident_face(polytope: &Polytope<'_>, normal: Vec3) -> usize {
    let (lowest, _) = highest(polytope.vertices.iter().map(|&vertex| -normal.dot(vertex)));
    face_against(polytope, lowest, normal)
}

/// Of the faces at a vertex, the one that looks most against `normal`.
#[inline(always)]
pub(super) fn face_against(polytope: &Polytope<'_>, vertex: usize, normal: Vec3) -> usize {
    // The face that looks most against it of all is nearly always at the vertex, and is found without a branch.
    let (likeliest, _) = highest(polytope.planes.iter().map(|plane| -plane.normal.dot(normal)));
    if polytope.outline(likeliest).iter().fold(false, |any, &corner| any | (usize::from(corner) == vertex)) {
        return likeliest;
    }
    let mut best = (0, f32::INFINITY);
    for (face, plane) in polytope.planes.iter().enumerate() {
        let facing = plane.normal.dot(normal);
        if facing < best.1 && polytope.outline(face).contains(&(vertex as u16)) {
            best = (face, facing);
        }
    }
    best.0
}

#[inline(always)]
pub(super) fn corners<'a>(polytope: &Polytope<'a>, face: usize) -> impl Iterator<Item = Vec3> + use<'a> {
    let vertices = polytope.vertices;
    polytope.outline(face).iter().map(move |&vertex| vertices[usize::from(vertex)])
}

/// The planes that stand upright on a face's edges, each as an outward direction and a point.
#[inline(always)]
pub(super) fn sides<'a>(polytope: &Polytope<'a>, face: usize) -> impl Iterator<Item = (Vec3, Vec3)> + use<'a> {
    let (normal, outline) = (polytope.planes[face].normal, polytope.outline(face));
    let mut from = polytope.vertices[usize::from(outline[outline.len() - 1])];
    corners(polytope, face).map(move |to| ((to - std::mem::replace(&mut from, to)).cross(normal), to))
}
