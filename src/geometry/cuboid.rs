//! A box about the origin, and any axis-aligned box as a polytope.

use super::digest::Digester;
use super::{Aabb, Convex, Edge, Form, Geometry, MassProperties, Plane, Polytope, StoredShape, limits, outline};
use crate::Digest;
use crate::error::{Error, check_range};
use crate::math::{DVec3, Vec3};

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Cuboid {
    /// Half the length of each edge.
    pub half: Vec3,
}

impl Cuboid {
    pub(super) fn new(size: Vec3) -> Result<Self, Error> {
        size.to_array().into_iter().try_for_each(|length| check_range("cuboid size", length, limits::SIZE))?;
        Ok(Self { half: size * 0.5 })
    }
}

impl Form for Cuboid {
    fn bounds(&self) -> Aabb {
        Aabb::centred(self.half)
    }

    fn mass_properties(&self) -> Option<MassProperties> {
        let DVec3 { x, y, z } = self.half.widen();
        let mass = 8.0 * x * y * z;
        Some(MassProperties::principal(mass, DVec3::new(y * y + z * z, z * z + x * x, x * x + y * y) * (mass / 3.0)))
    }

    fn inner_radius(&self) -> f32 {
        self.half.min_element()
    }

    fn core_reach(&self, from: Vec3) -> f32 {
        self.bounds().reach(from)
    }

    fn as_convex(&self) -> Option<&dyn Convex> {
        Some(self)
    }

    fn outline(&self, line: &mut dyn FnMut(Vec3, Vec3)) {
        outline::polytope(Block::new(-self.half, self.half).polytope(), line);
    }

    fn digest(&self) -> Digest {
        Digester::new("cuboid").numbers(&self.half.to_array()).finish()
    }

    fn stored(&self) -> StoredShape {
        StoredShape::Cuboid { size: self.half * 2.0 }
    }
}

impl Convex for Cuboid {
    #[inline]
    fn support(&self, direction: Vec3) -> Vec3 {
        let side = |half: f32, along: f32| if along < 0.0 { -half } else { half };
        Vec3::new(side(self.half.x, direction.x), side(self.half.y, direction.y), side(self.half.z, direction.z))
    }

    fn scaled(&self, scale: Vec3) -> Result<Geometry, Error> {
        Self::new(self.half.times(scale.abs()) * 2.0).map(Geometry::Cuboid)
    }
}

/// The vertices and planes of an axis-aligned box. It need not be centred, so it can be the near part of a large one.
///
/// Vertex `i` is at the maximum of axis `k` if bit `k` of `i` is set. Face `2k` looks along axis `k`, and face
/// `2k + 1` against it.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Block {
    vertices: [Vec3; 8],
    planes: [Plane; 6],
}

const OUTLINES: [[u16; 4]; 6] = [[1, 3, 7, 5], [0, 4, 6, 2], [2, 6, 7, 3], [0, 1, 5, 4], [4, 5, 7, 6], [0, 2, 3, 1]];
const STARTS: [u16; 7] = [0, 4, 8, 12, 16, 20, 24];
/// Edges `4k` to `4k + 3` run along axis `k`.
const EDGES: [Edge; 12] = [
    Edge { vertices: [0, 1], faces: [3, 5] },
    Edge { vertices: [2, 3], faces: [5, 2] },
    Edge { vertices: [4, 5], faces: [4, 3] },
    Edge { vertices: [6, 7], faces: [2, 4] },
    Edge { vertices: [0, 2], faces: [5, 1] },
    Edge { vertices: [1, 3], faces: [0, 5] },
    Edge { vertices: [4, 6], faces: [1, 4] },
    Edge { vertices: [5, 7], faces: [4, 0] },
    Edge { vertices: [0, 4], faces: [1, 3] },
    Edge { vertices: [1, 5], faces: [3, 0] },
    Edge { vertices: [2, 6], faces: [2, 1] },
    Edge { vertices: [3, 7], faces: [0, 2] },
];

impl Block {
    #[inline(always)]
    pub fn new(min: Vec3, max: Vec3) -> Self {
        Self {
            vertices: [
                Vec3::new(min.x, min.y, min.z),
                Vec3::new(max.x, min.y, min.z),
                Vec3::new(min.x, max.y, min.z),
                Vec3::new(max.x, max.y, min.z),
                Vec3::new(min.x, min.y, max.z),
                Vec3::new(max.x, min.y, max.z),
                Vec3::new(min.x, max.y, max.z),
                Vec3::new(max.x, max.y, max.z),
            ],
            planes: [
                Plane { normal: Vec3::X, offset: max.x },
                Plane { normal: Vec3::new(-1.0, 0.0, 0.0), offset: -min.x },
                Plane { normal: Vec3::Y, offset: max.y },
                Plane { normal: Vec3::new(0.0, -1.0, 0.0), offset: -min.y },
                Plane { normal: Vec3::Z, offset: max.z },
                Plane { normal: Vec3::new(0.0, 0.0, -1.0), offset: -min.z },
            ],
        }
    }

    #[inline(always)]
    pub fn polytope(&self) -> Polytope<'_> {
        Polytope {
            vertices: &self.vertices,
            planes: &self.planes,
            edges: &EDGES,
            outlines: OUTLINES.as_flattened(),
            starts: &STARTS,
        }
    }
}

#[cfg(test)]
mod tests {
    use super::super::testing::assert_well_formed;
    use super::*;

    #[test]
    fn a_block_is_a_well_formed_polytope() {
        assert_well_formed(Block::new(Vec3::new(-1.0, 2.0, -5.0), Vec3::new(3.0, 4.0, -4.0)).polytope(), 0.0);
    }

    #[test]
    fn a_cuboid_has_the_textbook_inertia() {
        let expected = MassProperties::principal(6.0, DVec3::new(4.0 + 9.0, 9.0 + 1.0, 1.0 + 4.0) * (6.0 / 12.0));
        assert_eq!(Cuboid::new(Vec3::new(1.0, 2.0, 3.0)).unwrap().mass_properties(), Some(expected));
    }

    #[test]
    fn reach_is_to_the_far_corner() {
        assert_eq!(Cuboid::new(Vec3::splat(2.0)).unwrap().core_reach(Vec3::new(1.0, -2.0, 5.0)), 7.0);
    }
}
