//! Two convex polyhedra, by the separating-axis test with Dirk Gregorius's pruning of edge pairs on the Gauss map.

use arrayvec::ArrayVec;

use super::clip::{Clipper, corners, incident_face};
use super::manifold::highest;
use super::solid::{Boundary, Feature};
use super::{Manifold, Point, Segment};
use crate::geometry::{Block, Edge, MAX_HULL_FACES, Plane, Polytope};
use crate::math::{DVec3, Matrix, Quat, Real, Vec3};
use crate::tolerances::{EDGE_PREFERENCE, FACE_PREFERENCE, PARALLEL_SINE};

/// Room for a polytope in another frame.
pub(super) struct Moved {
    block: Block,
    vertices: Vec<Vec3>,
    planes: Vec<Plane>,
}

impl Default for Moved {
    fn default() -> Self {
        Self { block: Block::new(Vec3::ZERO, Vec3::ZERO), vertices: Vec::new(), planes: Vec::new() }
    }
}

impl Moved {
    #[inline(always)]
    pub fn cuboid(&mut self, half: Vec3, position: Vec3, rotation: Quat) -> Polytope<'_> {
        self.block = Block::new(-half, half);
        transform(self.block.polytope(), position, rotation, &mut self.vertices, &mut self.planes)
    }

    #[inline(always)]
    pub fn polytope<'a>(&'a mut self, polytope: Polytope<'a>, position: Vec3, rotation: Quat) -> Polytope<'a> {
        transform(polytope, position, rotation, &mut self.vertices, &mut self.planes)
    }
}

#[inline(always)]
fn transform<'a>(
    polytope: Polytope<'a>,
    position: Vec3,
    rotation: Quat,
    vertices: &'a mut Vec<Vec3>,
    planes: &'a mut Vec<Plane>,
) -> Polytope<'a> {
    let rotation = Matrix::from_rotation(rotation);
    vertices.clear();
    vertices.extend(polytope.vertices.iter().map(|&vertex| position + rotation * vertex));
    planes.clear();
    planes.extend(polytope.planes.iter().map(|plane| {
        let normal = rotation * plane.normal;
        Plane { normal, offset: plane.offset + normal.dot(position) }
    }));
    Polytope { vertices, planes, ..polytope }
}

impl Boundary for Polytope<'_> {
    fn support(&self, direction: DVec3) -> DVec3 {
        let further = |best: DVec3, next: DVec3| if (next - best).dot(direction) > 0.0 { next } else { best };
        self.vertices.iter().map(|vertex| vertex.widen()).reduce(further).unwrap_or_default()
    }

    fn centre(&self) -> Vec3 {
        self.vertices.iter().fold(Vec3::ZERO, |sum, &vertex| sum + vertex) / self.vertices.len() as f32
    }

    fn feature(&self, direction: Vec3, feature: &mut Feature) {
        let face = incident_face(self, -direction);
        feature.set(corners(self, face), Some(self.planes[face]), None);
    }

    fn nearest_face(&self, point: Vec3) -> Option<Plane> {
        let (face, height) = highest(self.planes.iter().map(|plane| plane.distance(point)));
        let foot = point - self.planes[face].normal * height;
        let mut planes = self.planes.iter().enumerate();
        planes.all(|(other, plane)| other == face || plane.distance(foot) < 0.0).then_some(self.planes[face])
    }
}

/// An axis at right angles to an edge of a polytope and to some segment.
#[derive(Clone, Copy)]
pub(super) struct EdgeAxis {
    /// Out of the polytope.
    pub normal: Vec3,
    pub separation: f32,
    pub edge: Segment,
}

pub(super) fn collide(
    guest: &Polytope<'_>,
    base: &Polytope<'_>,
    margin: f32,
    clipper: &mut Clipper,
) -> Option<Manifold> {
    let (base_face, over_base) = face_axis(base, guest.vertices, margin);
    if over_base > margin {
        return None;
    }
    if is_squarely_over(guest, base, base_face) {
        return clipper.on_face(guest, base, base_face, margin);
    }
    let (guest_face, over_guest) = face_axis(guest, base.vertices, margin);
    if over_guest > margin {
        return None;
    }
    let crossing = edges_axis(guest, base);
    if crossing.is_some_and(|(axis, _)| axis.separation > margin) {
        return None;
    }
    let on_edges = || crossing.and_then(|(axis, segment)| on_edges(&axis, &segment, margin));
    if crossing.is_some_and(|(axis, _)| axis.separation > over_base.greater(over_guest) + EDGE_PREFERENCE) {
        on_edges()
    } else if over_guest > over_base + FACE_PREFERENCE {
        clipper.on_face(base, guest, guest_face, margin).map(Manifold::flipped).or_else(on_edges)
    } else {
        clipper.on_face(guest, base, base_face, margin).or_else(on_edges)
    }
}

/// The face that `points` are furthest in front of, and how far; or the first that they are beyond `margin` of.
#[inline(always)]
pub(super) fn face_axis(polytope: &Polytope<'_>, points: &[Vec3], margin: f32) -> (usize, f32) {
    let mut best = (0, f32::NEG_INFINITY);
    for (face, plane) in polytope.planes.iter().enumerate() {
        let mut lowest = f32::INFINITY;
        for &point in points {
            lowest = plane.distance(point).lesser(lowest);
        }
        if lowest > margin {
            return (face, lowest);
        } else if lowest > best.1 {
            best = (face, lowest);
        }
    }
    best
}

/// Whether the guest's lowest vertex is further inside all other planes than it is from the face. Then no axis can
/// separate better than that face's normal.
fn is_squarely_over(guest: &Polytope<'_>, base: &Polytope<'_>, face: usize) -> bool {
    let plane = &base.planes[face];
    let (lowest, depth) = highest(guest.vertices.iter().map(|&vertex| -plane.distance(vertex)));
    let inside = |other: &Plane| other.distance(guest.vertices[lowest]) < -depth.abs();
    base.planes.iter().enumerate().all(|(index, other)| index == face || inside(other))
}

/// The best axis across an edge of each, out of the guest, and the base's edge.
fn edges_axis(guest: &Polytope<'_>, base: &Polytope<'_>) -> Option<(EdgeAxis, Segment)> {
    let mut best: Option<(EdgeAxis, Segment)> = None;
    for edge in base.edges {
        let (segment, [left, right]) = (Segment::of_edge(base, edge), normals(base, edge));
        let within_arc =
            |normal: Vec3, span: Vec3| left.dot(span) * right.dot(span) < 0.0 && normal.dot(left + right) < 0.0;
        if let Some(axis) = silhouette_axis(guest, &segment, within_arc)
            && best.is_none_or(|(best, _)| axis.separation > best.separation)
        {
            best = Some((axis, segment));
        }
    }
    best
}

/// Of the edges on a polytope's outline as seen along `segment`, the one that the segment is furthest outside.
/// `admits` sees the direction of each axis and the span of its edge.
#[inline(always)]
pub(super) fn silhouette_axis<'a>(
    polytope: &Polytope<'a>,
    segment: &Segment,
    admits: impl Fn(Vec3, Vec3) -> bool,
) -> Option<EdgeAxis> {
    let mut facings = ArrayVec::<f32, MAX_HULL_FACES>::new();
    for plane in polytope.planes {
        facings.push(plane.normal.dot(segment.span));
    }
    let facings_of = |edge: &Edge| [facings[usize::from(edge.faces[0])], facings[usize::from(edge.faces[1])]];
    // Measuring from a near point of the segment keeps precision, however long it is.
    let near = segment.at(segment.nearest(polytope.vertices[0]));
    let parallel_squared = PARALLEL_SINE * PARALLEL_SINE * segment.span.length_squared();
    let mut best: Option<EdgeAxis> = None;
    // Which edges are on the outline is as good as random, so they are marked first and visited after.
    let on_outline = |edges: &'a [Edge]| {
        let mut marks = edges.iter().rfold(0_u64, |marks, edge| {
            let [left, right] = facings_of(edge);
            marks << 1 | u64::from((left * right < 0.0) & ((left - right) * (left - right) >= parallel_squared))
        });
        std::iter::from_fn(move || {
            let edge = edges.get(marks.trailing_zeros() as usize)?;
            marks &= marks - 1;
            Some(edge)
        })
    };
    for edge in polytope.edges.chunks(u64::BITS as usize).flat_map(on_outline) {
        let [on_left, on_right] = facings_of(edge);
        // The blend of the two normals that is at right angles to the segment.
        let [left, right] = normals(polytope, edge);
        let direction = left * on_right.abs() + right * on_left.abs();
        let edge = Segment::of_edge(polytope, edge);
        if admits(direction, edge.span) {
            let normal = direction.normalize_or_zero();
            let separation = normal.dot(near - edge.start);
            if best.is_none_or(|best| separation > best.separation) && normal != Vec3::ZERO {
                best = Some(EdgeAxis { normal, separation, edge });
            }
        }
    }
    best
}

#[inline(always)]
fn normals(polytope: &Polytope<'_>, edge: &Edge) -> [Vec3; 2] {
    [polytope.planes[usize::from(edge.faces[0])].normal, polytope.planes[usize::from(edge.faces[1])].normal]
}

/// The one point at which an edge of the guest crosses `other`.
pub(super) fn on_edges(axis: &EdgeAxis, other: &Segment, margin: f32) -> Option<Manifold> {
    let (on_edge, on_other) = axis.edge.closest(other);
    let position = axis.edge.at(on_edge);
    // Edges that pass each other's ends are further apart than their axis shows.
    let separation = if axis.separation > 0.0 { (position - other.at(on_other)).length() } else { axis.separation };
    Manifold::within(margin, -axis.normal, [Point { position, separation }])
}
