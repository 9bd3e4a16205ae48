//! The depth of an overlap, by van den Bergen's expanding polytope algorithm.
//!
//! A polytope inside the difference `a − b` grows at the face nearest the origin until that face is on the boundary.
//! The answer is the shallowest direction that was really measured, so moving by it always parts the sets, even where
//! rounding or the limit on vertices ends the search early.

use arrayvec::ArrayVec;

use super::Closest;
use super::simplex::{Simplex, Vertex};
use crate::math::{DVec3, Real};

const MAX_VERTICES: usize = 96;
/// Euler's formula, for a surface of triangles.
const MAX_FACES: usize = 2 * MAX_VERTICES - 4;
/// The depth is found to within this, in metres.
const ACCURACY: f64 = 2e-7;
/// A vertex less than this far over a face, in metres, is in its plane.
const COPLANAR: f64 = 1e-10;

#[derive(Clone, Copy)]
struct Face {
    /// Counter-clockwise as seen from outside.
    corners: [u8; 3],
    normal: DVec3,
    /// From the origin to the plane.
    offset: f64,
}

struct Polytope {
    vertices: ArrayVec<Vertex, MAX_VERTICES>,
    faces: ArrayVec<Face, MAX_FACES>,
}

/// Measures the overlap, from a simplex that holds or touches the origin.
pub(super) fn expand(start: &Simplex, furthest: &dyn Fn(DVec3) -> Vertex) -> Closest {
    let mut polytope = Polytope { vertices: start.vertices().iter().copied().collect(), faces: ArrayVec::new() };
    while let Some(direction) = polytope.missing_direction() {
        let vertex = furthest(direction);
        if vertex.point.dot(direction) <= ACCURACY {
            return start.closest(0.0, -direction);
        }
        polytope.vertices.push(vertex);
    }
    polytope.close_tetrahedron();

    let (mut depth, mut way_out, mut witness) = (f64::INFINITY, DVec3::new(0.0, 1.0, 0.0), *start);
    while let Some(face) = polytope.nearest_face() {
        let vertex = furthest(face.normal);
        let reach = vertex.point.dot(face.normal);
        let is_on_boundary = reach - face.offset <= ACCURACY;
        if reach < depth || is_on_boundary {
            (depth, way_out, witness) = (reach, -face.normal, polytope.nearest_in_plane_of(&face));
        }
        if is_on_boundary || polytope.add(vertex, face.offset).is_none() {
            break;
        }
    }
    witness.closest(if depth.is_finite() { -depth.greater(0.0) } else { 0.0 }, way_out)
}

impl Polytope {
    /// A unit vector at right angles to all the vertices, while they are too few to enclose anything.
    fn missing_direction(&self) -> Option<DVec3> {
        let direction = match self.vertices[..] {
            [_] => DVec3::splat(0.0),
            [a, b] => (b.point - a.point).normalize_or_zero().perpendicular(),
            [a, b, c] => (b.point - a.point).cross(c.point - a.point).normalize_or_zero(),
            _ => return None,
        };
        Some(if direction.length_squared() > 0.5 { direction } else { DVec3::new(0.0, -1.0, 0.0) })
    }

    fn close_tetrahedron(&mut self) {
        let [a, b, c, d] = [0, 1, 2, 3].map(|index| self.vertices[index].point);
        if (b - a).cross(c - a).dot(d - a) > 0.0 {
            self.vertices.swap(0, 1);
        }
        let faces = [[0, 1, 2], [0, 3, 1], [1, 3, 2], [2, 3, 0]].map(|corners| self.face(corners));
        self.faces.extend(faces.into_iter().flatten());
    }

    fn face(&self, corners: [u8; 3]) -> Option<Face> {
        let [a, b, c] = corners.map(|corner| self.vertices[usize::from(corner)].point);
        let normal = (b - a).cross(c - a).normalize_or_zero();
        (normal.length_squared() > 0.5).then(|| Face { corners, normal, offset: normal.dot(a) })
    }

    fn nearest_face(&self) -> Option<Face> {
        self.faces.iter().reduce(|best, face| if face.offset < best.offset { face } else { best }).copied()
    }

    /// A flat side is several triangles, of which only one is under the origin.
    fn nearest_in_plane_of(&self, face: &Face) -> Simplex {
        let nearest_on = |face: &Face| {
            let [a, b, c] = face.corners.map(|corner| self.vertices[usize::from(corner)]);
            Simplex::face(a, b, c)
        };
        let own = nearest_on(face);
        if own.vertices().len() == 3 {
            return own;
        }
        let coplanar = |other: &&Face| other.offset <= face.offset + ACCURACY && other.normal.dot(face.normal) > 0.999;
        self.faces.iter().filter(coplanar).map(nearest_on).fold(own, Simplex::nearer)
    }

    /// Replaces the faces that `vertex` sees with a fan. Fails if there is no room, or if rounding has dented the
    /// polytope, which shows as a face nearer than `floor`.
    fn add(&mut self, vertex: Vertex, floor: f64) -> Option<()> {
        let apex = self.vertices.len() as u8;
        self.vertices.try_push(vertex).ok()?;
        let mut horizon = ArrayVec::<[u8; 2], { 3 * MAX_FACES }>::new();
        self.faces.retain(|face| {
            let is_seen = vertex.point.dot(face.normal) - face.offset > COPLANAR;
            let [a, b, c] = face.corners;
            for [from, to] in [[a, b], [b, c], [c, a]].into_iter().filter(|_| is_seen) {
                match horizon.iter().position(|&edge| edge == [to, from]) {
                    Some(shared) => drop(horizon.swap_remove(shared)),
                    None => horizon.push([from, to]),
                }
            }
            !is_seen
        });
        for [from, to] in horizon {
            let face = self.face([from, to, apex]).filter(|face| face.offset >= floor - ACCURACY)?;
            self.faces.try_push(face).ok()?;
        }
        Some(())
    }
}
