//! Up to four points of the difference `a − b` of two shapes, and the place among them that is nearest the origin.
//!
//! That place is built from cross products, not from the weights, so that it is at right angles to its edge or face
//! even when it is a micrometre from the origin and the corners are kilometres away.

use super::Closest;
use crate::math::{DVec3, Real};

/// A point of the difference, and the point of `a` that it came from.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Vertex {
    pub point: DVec3,
    pub on_a: DVec3,
}

impl Vertex {
    /// The point of the difference that is furthest along `direction`.
    #[inline(always)]
    pub fn furthest(a: &impl Fn(DVec3) -> DVec3, b: &impl Fn(DVec3) -> DVec3, direction: DVec3) -> Self {
        let on_a = a(direction);
        Self { point: on_a - b(-direction), on_a }
    }
}

/// The fewest vertices that hold the nearest point. Four hold the origin itself.
#[derive(Clone, Copy, Debug)]
pub(super) struct Simplex {
    vertices: [Vertex; 4],
    count: usize,
    /// In proportion to each vertex's share of the nearest point.
    weights: [f64; 4],
    pub nearest: DVec3,
}

impl Simplex {
    #[inline(always)]
    pub fn point(vertex: Vertex) -> Self {
        Self { vertices: [vertex; 4], count: 1, weights: [1.0, 0.0, 0.0, 0.0], nearest: vertex.point }
    }

    #[inline(always)]
    pub fn vertices(&self) -> &[Vertex] {
        &self.vertices[..self.count]
    }

    /// Takes in a vertex that is nearer the origin's side than all the others, and so must be part of the answer.
    #[inline]
    pub fn with(&self, new: Vertex) -> Self {
        match *self.vertices() {
            [a] => Self::segment(new, a),
            [a, b] => Self::triangle(new, a, b),
            [a, b, c] => Self::tetrahedron(new, a, b, c),
            _ => *self,
        }
    }

    /// The nearest point of a whole triangle.
    pub fn face(a: Vertex, b: Vertex, c: Vertex) -> Self {
        let most = Self::triangle(a, b, c);
        if most.count == 3 { most } else { most.nearer(Self::segment(b, c)) }
    }

    /// The result that this simplex stands for, given the gap along a unit normal.
    #[inline]
    pub fn closest(&self, distance: f64, normal: DVec3) -> Closest {
        let (mut sum, mut total) = (DVec3::splat(0.0), 0.0);
        for (vertex, weight) in self.vertices().iter().zip(self.weights) {
            sum += vertex.on_a * weight;
            total += weight;
        }
        let on_a = sum / total;
        Closest { distance, normal, on_a, on_b: on_a - self.nearest, triangle: None }
    }

    #[inline]
    fn segment(a: Vertex, b: Vertex) -> Self {
        let edge = b.point - a.point;
        let weights = [b.point.dot(edge), -a.point.dot(edge), 0.0, 0.0];
        if weights[1] <= 0.0 {
            Self::point(a)
        } else if weights[0] <= 0.0 {
            Self::point(b)
        } else {
            let nearest = edge.cross(a.point.cross(edge)) / edge.length_squared();
            Self { vertices: [a, b, b, b], count: 2, weights, nearest }
        }
    }

    /// Leaves out the edge opposite `new`.
    #[inline]
    fn triangle(new: Vertex, a: Vertex, b: Vertex) -> Self {
        let (to_a, to_b) = (a.point - new.point, b.point - new.point);
        let normal = to_a.cross(to_b);
        let area = |from: DVec3, edge: DVec3| normal.dot(from.cross(edge));
        let weights = [area(a.point, b.point - a.point), -area(new.point, to_b), area(new.point, to_a), 0.0];
        let is_sliver = normal.length_squared() <= SLIVER * SLIVER * to_a.length_squared() * to_b.length_squared();
        if is_sliver || weights[..3].iter().any(|&weight| weight < 0.0) {
            return Self::segment(new, a).nearer(Self::segment(new, b));
        }
        let nearest = normal * (normal.dot(new.point) / normal.length_squared());
        Self { vertices: [new, a, b, b], count: 3, weights, nearest }
    }

    /// Leaves out the face opposite `new`.
    fn tetrahedron(new: Vertex, a: Vertex, b: Vertex, c: Vertex) -> Self {
        let [to_a, to_b, to_c] = [a, b, c].map(|vertex| vertex.point - new.point);
        let normals = [to_b.cross(to_c), to_c.cross(to_a), to_a.cross(to_b)];
        let volume = to_a.dot(normals[0]);
        let is_flat = volume * volume <= SLIVER * SLIVER * to_a.length_squared() * normals[0].length_squared();
        let shares = normals.map(|normal| if is_flat { -1.0 } else { -new.point.dot(normal) / volume });
        let facing = [(b, c), (c, a), (a, b)].into_iter().zip(shares).filter(|&(_, share)| share < 0.0);
        facing.map(|((p, q), _)| Self::triangle(new, p, q)).reduce(Self::nearer).unwrap_or_else(|| {
            let weights = [(1.0 - shares[0] - shares[1] - shares[2]).greater(0.0), shares[0], shares[1], shares[2]];
            Self { vertices: [new, a, b, c], count: 4, weights, nearest: DVec3::splat(0.0) }
        })
    }

    #[inline(always)]
    pub fn nearer(self, other: Self) -> Self {
        if other.nearest.length_squared() < self.nearest.length_squared() { other } else { self }
    }
}

/// An angle whose sine is under this is all rounding.
const SLIVER: f64 = 1e-13;
