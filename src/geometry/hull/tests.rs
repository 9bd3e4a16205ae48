//! Any cloud with some thickness gives a well-formed hull that holds it, and noise leaves no trace in the faces.

use super::distance::distance_to_hull;
use super::*;
use crate::geometry::testing::{assert_same_mass, assert_well_formed};
use crate::geometry::{Block, Cuboid};
use crate::math::Quat;
use crate::math::Random;

/// Builds a hull and checks all that holds for every one.
#[track_caller]
fn build(points: &[Vec3]) -> Hull {
    let hull = Hull::new(points.iter().copied()).unwrap();
    assert_well_formed(hull.polytope(), 2.0 * noise(points));
    assert!(hull.vertices.iter().all(|vertex| points.contains(vertex)));
    let loaded = Hull::from_faces(hull.vertices.clone(), hull.outlines.clone(), hull.starts.clone()).unwrap();
    assert_eq!((loaded.digest(), &loaded.planes, &loaded.edges), (hull.digest(), &hull.planes, &hull.edges));
    hull
}

fn noise(points: &[Vec3]) -> f32 {
    let largest = points.iter().map(|point| point.abs().max_element()).fold(0.0, Real::greater);
    limits::HULL_NOISE.greater(f64::from(largest) * limits::HULL_RELATIVE_NOISE) as f32
}

/// How far the furthest point is outside.
fn overhang(hull: &Hull, points: &[Vec3]) -> f32 {
    let distance = |point: &Vec3| distance_to_hull(point.widen(), hull.vertices.iter().map(|vertex| vertex.widen()));
    points.iter().map(distance).fold(0.0, Real::greater) as f32
}

/// How many vertices each face has, ascending.
fn face_sizes(hull: &Hull) -> Vec<u16> {
    let mut sizes: Vec<_> = hull.starts.windows(2).map(|range| range[1] - range[0]).collect();
    sizes.sort();
    sizes
}

fn cuboid(half: Vec3) -> Vec<Vec3> {
    Block::new(-half, half).polytope().vertices.to_vec()
}

/// A unit cube filled with `steps` + 1 points each way.
fn lattice(steps: u32) -> Vec<Vec3> {
    let side = steps + 1;
    let place = |step: u32| (step % side) as f32 / steps as f32 - 0.5;
    (0..side * side * side).map(|i| Vec3::new(place(i), place(i / side), place(i / side / side))).collect()
}

/// A regular polygon about y, with a power of two of sides, found by bisecting those of a square.
fn ring(corners: usize, radius: f32, y: f32) -> Vec<Vec3> {
    let mut ring = vec![Vec3::X, Vec3::Z, -Vec3::X, -Vec3::Z];
    while ring.len() < corners {
        ring = sides(&ring).flat_map(|[from, to]| [from, (from + to).normalize_or_zero()]).collect();
    }
    ring.into_iter().map(|point| point * radius + Vec3::Y * y).collect()
}

fn turned(points: &[Vec3], rotation: Quat) -> Vec<Vec3> {
    points.iter().map(|point| (rotation.widen() * point.widen()).narrow()).collect()
}

fn to_four_decimals(points: &[Vec3]) -> Vec<Vec3> {
    points.iter().map(|point| point.to_array().map(|value| (value * 1e4).round() / 1e4).into()).collect()
}

#[test]
fn a_cube_has_six_quads_however_it_is_turned_rounded_or_filled() {
    let mut random = Random::new(5);
    for round in 0..300 {
        let rotation = if round < 6 { Quat::IDENTITY } else { random.rotation() };
        let points = turned(&lattice(1 + round % 6), rotation);
        let far = points.iter().map(|&point| point + Vec3::splat(5000.0)).collect();
        for points in [to_four_decimals(&points), far, points] {
            assert_eq!(face_sizes(&build(&points)), [4; 6], "round {round}");
        }
    }
}

#[test]
fn a_prism_has_two_caps() {
    let mut random = Random::new(6);
    let prism = |radius: f32| [ring(32, radius, -radius), ring(32, radius, radius)].concat();
    let expected = [[4; 32].as_slice(), &[32; 2]].concat();
    for _ in 0..50 {
        let rotation = random.rotation();
        assert_eq!(face_sizes(&build(&to_four_decimals(&turned(&prism(0.5), rotation)))), expected);
        assert_eq!(face_sizes(&build(&turned(&prism(0.001), rotation))), expected);
    }
}

fn awkward_cloud(random: &mut Random) -> Vec<Vec3> {
    let (kind, count) = (random.index(7), 12 + random.index(200));
    let mut points = vec![Vec3::X, -Vec3::X, Vec3::Y, Vec3::Z];
    for _ in 0..count {
        let point = random.point();
        let level = Vec3::new(point.x, 0.0, point.z).normalize_or_zero();
        points.push(match kind {
            0 => point,
            1 => point.normalize_or_zero(),
            2 => point.to_array().map(|value| (value * 2.0).round()).into(),
            3 => point / point.abs().max_element() + random.point() * 3e-4,
            4 => level + Vec3::Y * point.y.signum(),
            5 => level + Vec3::Y * (point.y * 3e-4),
            _ => points[random.index(points.len())] + point * 2e-4,
        });
    }
    let stretch = [(); 3].map(|()| [0.003, 0.1, 1.0, 1.0, 30.0, 1000.0][random.index(6)]);
    let stretched = |point: Vec3| Vec3::new(point.x * stretch[0], point.y * stretch[1], point.z * stretch[2]);
    let rotation = [Quat::IDENTITY, random.rotation()][random.index(2)];
    let shift = random.point() * [0.0, 1.0, 1000.0][random.index(3)];
    points.into_iter().map(|point| rotation * stretched(point) + shift).collect()
}

#[test]
fn awkward_clouds_are_inside_their_hulls() {
    for seed in 0..500 {
        let points = awkward_cloud(&mut Random::new(seed));
        assert!(overhang(&build(&points), &points) <= 2.0 * noise(&points), "seed {seed}");
    }
}

#[test]
fn a_dense_sphere_keeps_well_spread_vertices_up_to_the_limit() {
    let mut random = Random::new(7);
    let points: Vec<_> = (0..30_000).map(|_| random.point().normalize_or_zero()).collect();
    let hull = build(&points);
    assert_eq!(hull.vertices.len(), limits::MAX_HULL_VERTICES);
    // 508 equal triangles would have edges of 0.24 and lie 0.01 deep. Greedy choice may leave gaps twice as wide.
    assert!(hull.inner_radius > 1.0 - 4.0 * 0.01);
}

#[test]
fn flat_clouds_are_refused() {
    let slab = |thickness: f32| cuboid(Vec3::new(1.0, thickness / 2.0, 1.0));
    let line = (0..9).map(|step| Vec3::new(0.1, 0.2, 0.3) * step as f32).collect();
    let disc = turned(&ring(64, 1.0, 0.0), Random::new(8).rotation());
    for points in [vec![], vec![Vec3::ZERO; 9], vec![Vec3::X, Vec3::Y, Vec3::Z], line, disc, slab(0.0), slab(0.99e-4)] {
        assert_eq!(Hull::new(points).unwrap_err(), FLAT);
    }
    assert_eq!(face_sizes(&build(&slab(1e-4))), [4; 6]);
    assert_eq!(face_sizes(&build(&cuboid(Vec3::new(1e5, 1e-4, 1e5)))), [4; 6]);
}

#[test]
fn the_hull_of_a_cuboid_has_its_mass_properties() {
    let (half, position, rotation) = (Vec3::new(0.5, 1.0, 1.5), Vec3::new(3.0, -4.0, 5.0), Random::new(9).rotation());
    let hull = build(&turned(&cuboid(half), rotation).iter().map(|&point| point + position).collect::<Vec<_>>());
    assert_same_mass(
        hull.mass_properties,
        Cuboid { half }.mass_properties().unwrap().transformed(position, rotation),
        1e-5,
    );
    assert!((hull.inner_radius() - 0.5).abs() < 1e-5);
    assert!((hull.core_reach(position) - half.length()).abs() < 1e-5);
}

#[test]
fn a_pyramid_has_its_centre_a_quarter_of_the_way_up() {
    let solid = build(&[ring(4, 1.0, 0.0), vec![Vec3::Y * 3.0]].concat()).mass_properties;
    assert!((solid.mass - 2.0).abs() < 1e-14);
    assert!((solid.centre - DVec3::new(0.0, 0.75, 0.0)).length() < 1e-14);
}

#[test]
fn faces_that_bound_no_convex_solid_are_refused() {
    type Damage = fn(&mut Vec<Vec3>, &mut Vec<u16>, &mut Vec<u16>);
    let cases: [(Damage, &str); 9] = [
        (|vertices, _, _| vertices[0].x = f32::NAN, "NaN"),
        (|vertices, _, _| vertices.resize(257, Vec3::ZERO), "too many vertices"),
        (|vertices, _, _| vertices.push(Vec3::ZERO), "under three faces"),
        (|vertices, _, _| vertices[7] = Vec3::splat(0.9), "not flat"),
        (|vertices, _, _| vertices.iter_mut().for_each(|vertex| *vertex = -*vertex), "not convex"),
        (|_, outlines, _| outlines[0] = 8, "missing vertex"),
        (|_, _, starts| starts.clear(), "do not span"),
        (|_, _, starts| starts[1] = u16::MAX, "under three vertices"),
        (
            |_, outlines, starts| {
                outlines.truncate(20);
                starts.pop();
            },
            "not closed",
        ),
    ];
    let block = Block::new(Vec3::splat(-1.0), Vec3::splat(1.0));
    let cube = block.polytope();
    for (damage, reason) in cases {
        let (mut vertices, mut outlines, mut starts) = (cube.vertices.into(), cube.outlines.into(), cube.starts.into());
        damage(&mut vertices, &mut outlines, &mut starts);
        let message = Hull::from_faces(vertices, outlines, starts).unwrap_err().to_string();
        assert!(message.contains(reason), "{message}");
    }
}
