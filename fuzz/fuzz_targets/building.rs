//! Any points give an error or a sound hull, mesh or heightfield, and a hull holds its points.

#![no_main]

use libfuzzer_sys::fuzz_target;
use samestep::math::Vec3;
use samestep::{Probe, Shape, World};
use samestep_fuzz::proving_ground::assert_shape_usable;
use samestep_fuzz::support::*;

/// A point of a coarse grid, or very near one. Those that are nearly in line or in a plane are the hard ones.
fn point([x, y, z, nudge]: [u8; 4], scale: Vec3) -> Vec3 {
    let size = f32::from_bits(u32::from(100 + nudge / 8 % 26) << 23);
    let off =
        [Vec3::ZERO, Vec3::X, Vec3::Y, Vec3::Z][usize::from(nudge % 4)] * if nudge & 4 == 0 { size } else { -size };
    let Vec3 { x, y, z } = Vec3::from([x, y, z].map(|cell| f32::from(cell as i8))) + off;
    Vec3::new(x * scale.x, y * scale.y, z * scale.z)
}

fn assert_holds(hull: &Shape, points: &[Vec3]) {
    let mut world = World::new();
    world.add(fixed(hull.clone(), [0.0; 3]));
    let reach = points.iter().map(|point| point.length()).fold(0.0, |most, it| if it > most { it } else { most });
    for point in points {
        let near = Probe::point(point.to_array()).within(0.02 * reach + 0.002);
        assert!(world.query().any(near).unwrap(), "{point:?} is outside");
    }
}

fuzz_target!(|bytes: &[u8]| {
    let Some((&[kind, scale @ ..], rest)) = bytes.split_first_chunk::<4>() else { return };
    let scale =
        Vec3::from(scale.map(|size| [0.01, 1.0, 0.1, 1e-3, 1e-5, 30.0, 700.0, 1.0 / 3.0][usize::from(size % 8)]));
    let (indices, points) = rest.split_at(if kind % 3 == 1 { rest.len() / 2 } else { 0 });
    let points: Vec<_> = points.as_chunks().0.iter().map(|&bytes| point(bytes, scale)).collect();
    let triangles = indices
        .as_chunks()
        .0
        .iter()
        .map(|corners: &[u8; 3]| corners.map(|it| u32::from(it) % (points.len() as u32 + 1)));
    let built = match kind % 3 {
        0 => Shape::hull(points.iter().copied()).inspect(|hull| assert_holds(hull, &points)),
        1 => Shape::mesh(points.iter().copied(), triangles),
        _ => Shape::heightfield(scale.x, u32::from(kind / 3), points.iter().map(|point| point.y)),
    };
    built.iter().for_each(assert_shape_usable);
});
