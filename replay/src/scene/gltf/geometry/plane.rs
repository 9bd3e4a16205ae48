//! Planes: the engine's half-space, two triangles, or a thin solid.

use samestep::Shape;

use super::implicit::{THINNEST, length};
use super::{Built, Role, hull};
use crate::scene::error::Fault;
use crate::scene::field::Field;
use crate::scene::gltf::Warning;
use crate::scene::gltf::affine::{Affine, cross, dot, narrow, unit};
use crate::scene::gltf::file::File;
use crate::scene::keys::Table;

/// Stands for an endless side, in metres.
const WIDE: f64 = 1e4;

#[derive(Clone, Copy)]
pub(super) struct Plane {
    /// Along x and z.
    sides: [Option<f64>; 2],
    is_double_sided: bool,
}

impl Plane {
    pub fn read(table: &Table<'_>) -> Result<Self, Fault> {
        let sides = [table.read("sizeX", length)?, table.read("sizeZ", length)?];
        Ok(Self { sides, is_double_sided: table.read("doubleSided", Field::flag)?.unwrap_or(false) })
    }

    /// With the plane's unit normal for its y.
    pub fn facing(world: Affine) -> Affine {
        let [x, y, z] = world.columns;
        let Some(normal) = unit(cross(z, x)) else { return world };
        Affine { columns: [x, if dot(normal, y) < 0.0 { normal.map(|part| -part) } else { normal }, z], ..world }
    }

    pub fn build(self, file: &File<'_>, place: Field<'_>, mut stretch: Affine, role: Role) -> Result<Built, Fault> {
        if self.sides == [None; 2] && !self.is_double_sided && !role.is_dynamic {
            return Ok(Built::exact(Shape::plane()));
        }
        for (side, axis) in self.sides.into_iter().zip([0, 2]) {
            let column = stretch.columns[axis];
            let (direction, times) = side.map_or((unit(column).unwrap_or(column), WIDE), |side| (column, side));
            stretch.columns[axis] = direction.map(|part| part * times);
        }
        // Only x can be mirrored here, and the square is its own mirror image.
        let half = if stretch.is_mirror() { -0.5 } else { 0.5 };
        let square = [[-half, 0.0, -0.5], [-half, 0.0, 0.5], [half, 0.0, 0.5], [half, 0.0, -0.5]];
        let corners = square.map(|corner| narrow(stretch.point(corner)));
        let is_solid = self.is_double_sided || role != Role::default();
        let shape = match stretch.diagonal(0.0) {
            _ if !is_solid => Shape::mesh(corners, [[0, 1, 2], [0, 2, 3]]).ok(),
            Some([x, _, z]) => Shape::cuboid(narrow([x.abs(), THINNEST, z.abs()])).ok(),
            None => None,
        };
        let built = shape.map_or_else(|| hull::build(file, place, &corners), |shape| Ok(Built::exact(shape)))?;
        Ok(built
            .warn_if(self.sides.contains(&None), Warning::BoundedPlane)
            .warn_if(role.is_dynamic && !role.is_trigger && !self.is_double_sided, Warning::SolidPlane))
    }
}
