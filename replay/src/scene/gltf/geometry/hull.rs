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
/// Thickening makes eight points of each, so more than these are first thinned out.
const MOST_THICKENED: usize = 100_000;

/// What building a hull from so many points costs, in vertices.
fn cost(points: usize) -> usize {
    points + KEEPING * points.min(KEPT)
}

/// Likewise for scaling it, which builds it again from the points that it has kept.
pub(super) fn scaling_cost(points: usize) -> usize {
    cost(points.min(KEPT))
}

pub(super) fn build(file: &File<'_>, place: Field<'_>, points: &[Vec3]) -> Result<Built, Fault> {
    if points.is_empty() {
        return Ok(Built::nothing());
    }
    let attempt = |points: &[Vec3]| file.spend(place, cost(points.len())).map(|()| Shape::hull(points.iter().copied()));
    let (mut hull, mut is_thickened) = (attempt(points)?, false);
    for thickness in THICKNESSES {
        if matches!(hull, Err(Error::FlatHull { .. })) {
            let cube = box_corners([thickness.into(); 3]).map(|corner| Vec3::from(corner.map(|part| part as f32)));
            file.spend(place, cube.len() * points.len())?;
            let points = if points.len() > MOST_THICKENED { &outermost(points) } else { points };
            hull = attempt(&Vec::from_iter(points.iter().flat_map(|&point| cube.map(|corner| point + corner))))?;
            is_thickened = true;
        }
    }
    let hull = hull.map_err(|error| place.fault(Cause::Refused(error)))?;
    Ok(Built::exact(hull).warn_if(is_thickened, Warning::Thickened))
}

/// The furthest point in each of some hundreds of directions.
fn outermost(points: &[Vec3]) -> Vec<Vec3> {
    let directions = (0..7 * 7 * 7_i16).map(|index| Vec3::from([1, 7, 49].map(|unit| f32::from(index / unit % 7 - 3))));
    let furthest = |along: Vec3| points.iter().copied().max_by(|a, b| a.dot(along).total_cmp(&b.dot(along)));
    directions.filter_map(furthest).collect()
}

pub(super) fn box_corners(size: Triple) -> [Triple; 8] {
    std::array::from_fn(|corner| [0, 1, 2].map(|axis| size[axis] * if corner >> axis & 1 == 1 { 0.5 } else { -0.5 }))
}
