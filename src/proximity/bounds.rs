//! The box along the world's axes that holds a placed shape.

use super::base::{Base, Piece, UP};
use super::{Guest, Placed};
use crate::math::{DVec3, Matrix};

impl Placed<'_> {
    /// Whether the shape's box touches another. A convex shape has its smallest box, and a surface the box round its
    /// own turned one. A half-space has none, and must itself touch.
    pub fn bounds_touch(&self, [min, max]: [DVec3; 2]) -> bool {
        let pose = self.pose();
        let [low, high] = match Base::new(self.geometry) {
            Base::Piece(Piece::Solid(solid)) => Guest { solid, pose }.bounds(),
            Base::Piece(Piece::HalfSpace) => {
                let normal = pose.rotation * UP;
                return normal.dot((min + max) * 0.5 - pose.position) <= normal.abs().dot((max - min) * 0.5);
            }
            Base::Triangles(triangles) => {
                let middle = pose.point_out((triangles.min + triangles.max) * 0.5);
                let half = Matrix::from_rotation(pose.rotation).abs() * ((triangles.max - triangles.min) * 0.5);
                [middle - half, middle + half]
            }
            Base::Empty => return false,
        };
        (high.min(max) - low.max(min)).min_element() >= 0.0
    }
}
