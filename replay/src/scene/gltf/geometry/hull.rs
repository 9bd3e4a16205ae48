//! Convex hulls. A flat one is thickened, since Blender gives even a plane a hull unless it is told otherwise.

use samestep::math::Vec3;
use samestep::{Error, Shape};

use super::Built;
use crate::scene::error::{Cause, Fault};
use crate::scene::field::Field;
use crate::scene::gltf::Warning;
use crate::scene::gltf::affine::Triple;
use crate::scene::gltf::file::File;

/// In metres. The second is for a sheet so wide that an `f32` loses the first.
const THICKNESSES: [f32; 2] = [1e-3, 16e-3];
/// The vertices that a hull keeps, and what each costs beyond a point that is thrown away.
const KEPT: usize = 256;
const KEEPING: usize = 8;

pub(super) fn build(file: &File<'_>, place: Field<'_>, points: &[Vec3]) -> Result<Built, Fault> {
    if points.is_empty() {
        return Ok(Built::nothing());
    }
    let attempt = |points: &[Vec3]| {
        file.spend(place, points.len() + KEEPING * points.len().min(KEPT)).map(|()| Shape::hull(points.iter().copied()))
    };
    let (mut hull, mut is_thickened) = (attempt(points)?, false);
    for thickness in THICKNESSES {
        if matches!(hull, Err(Error::FlatHull { .. })) {
            let cube = box_corners([thickness.into(); 3]).map(|corner| Vec3::from(corner.map(|part| part as f32)));
            file.spend(place, cube.len() * points.len())?;
            hull = attempt(&Vec::from_iter(points.iter().flat_map(|&point| cube.map(|corner| point + corner))))?;
            is_thickened = true;
        }
    }
    let hull = hull.map_err(|error| place.fault(Cause::Refused(error)))?;
    Ok(Built::exact(hull).warn_if(is_thickened, Warning::Thickened))
}

pub(super) fn box_corners(size: Triple) -> [Triple; 8] {
    std::array::from_fn(|corner| [0, 1, 2].map(|axis| size[axis] * if corner >> axis & 1 == 1 { 0.5 } else { -0.5 }))
}
