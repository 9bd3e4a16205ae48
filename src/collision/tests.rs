//! Each routine agrees with the geometry, and the fast ones for boxes agree with the general ones for hulls.

use proptest::prelude::*;
use proptest::test_runner::{Config, RngSeed};

use super::{Manifold, Placed, Point, Workspace};
use crate::math::{DVec3, Quat, Real, Vec3};
use crate::proximity::penetration;
use crate::tolerances::LYING_SINE;
use crate::{Shape, TriangleTag};

const MARGIN: f32 = 0.1;
type Pose = (Vec3, Quat);
const HOME: Pose = (Vec3::ZERO, Quat::IDENTITY);

fn collide(a: &Shape, pose_a: Pose, b: &Shape, pose_b: Pose) -> Option<Manifold> {
    manifolds(a, pose_a, b, pose_b).first().copied()
}

fn manifolds(a: &Shape, pose_a: Pose, b: &Shape, pose_b: Pose) -> Vec<Manifold> {
    fn place(shape: &Shape, (position, rotation): Pose) -> Placed<'_> {
        let reach = shape.form().core_reach(Vec3::ZERO) + shape.form().rounding();
        Placed { geometry: shape.geometry(), position: position.widen(), rotation, reach }
    }
    Workspace::default().collide(&place(a, pose_a), &place(b, pose_b), MARGIN).to_vec()
}

fn solids() -> Vec<Shape> {
    let tapered =
        [Shape::cone(0.6, 1.0), Shape::tapered_cylinder(0.3, 0.7, 0.5), Shape::tapered_capsule(0.5, 0.2, 1.6)];
    let round = [Shape::cylinder(0.4, 1.5), Shape::cylinder(0.9, 0.2), Shape::sphere(0.4), Shape::capsule(0.3, 1.5)];
    tapered.into_iter().chain(round).map(Result::unwrap).chain(both_boxes(Vec3::new(1.5, 0.8, 1.1))).collect()
}

/// The gap between two solids, from their support functions alone; negative if they overlap.
fn distance(a: &Shape, pose_a: Pose, b: &Shape, pose_b: Pose) -> f32 {
    let support = |shape: &Shape, (position, rotation): Pose, direction: DVec3| {
        let local = shape.form().as_convex().unwrap().support(rotation.inverse() * direction.narrow());
        (position + rotation * local).widen()
    };
    let cores = penetration(&|way| support(a, pose_a, way), &|way| support(b, pose_b, way), 1e3).unwrap();
    cores.distance as f32 - a.form().rounding() - b.form().rounding()
}

/// A box as a cuboid and as a hull.
fn both_boxes(size: Vec3) -> [Shape; 2] {
    let corner = |corner: usize| [0, 1, 2].map(|axis| size[axis] * ((corner >> axis & 1) as f32 - 0.5));
    [Shape::cuboid(size).unwrap(), Shape::hull((0..8).map(corner)).unwrap()]
}

/// A centred cube of twelve triangles, two metres wide.
fn closed_mesh() -> Shape {
    let corners = (0..8).map(|corner| [0, 1, 2].map(|axis| (corner >> axis & 1) as f32 * 2.0 - 1.0));
    let faces = [[1, 3, 7, 5], [0, 4, 6, 2], [2, 6, 7, 3], [0, 1, 5, 4], [4, 5, 7, 6], [0, 2, 3, 1]];
    Shape::mesh(corners, faces.into_iter().flat_map(|[a, b, c, d]| [[a, b, c], [a, c, d]])).unwrap()
}

/// The distance from a point to a centred box; negative inside.
fn distance_to_box(point: Vec3, size: Vec3) -> f32 {
    let outside = point.abs() - size * 0.5;
    outside.max(Vec3::ZERO).length() + outside.max_element().lesser(0.0)
}

fn pose() -> impl Strategy<Value = Pose> {
    let vector = |size: f32| [-size..size, -size..size, -size..size].prop_map(Vec3::from);
    (vector(1.3), vector(3.0)).prop_map(|(position, turn)| (position, Quat::from_scaled_axis(turn)))
}

#[test]
fn a_box_on_a_box_has_its_four_corners() {
    for (top, bottom) in both_boxes(Vec3::splat(1.0)).iter().zip(&both_boxes(Vec3::new(4.0, 1.0, 4.0))) {
        let manifold = collide(top, (Vec3::Y * 0.75, Quat::IDENTITY), bottom, HOME).unwrap();
        assert_eq!((manifold.normal, manifold.points().len()), (Vec3::Y, 4));
        for point in manifold.points() {
            assert_eq!((point.position.abs(), point.separation), (Vec3::new(0.5, 0.25, 0.5), -0.25));
        }
    }
}

#[test]
fn points_in_a_row_keep_the_one_that_sags_between_the_ends() {
    let kept = |gaps: [f32; 3]| {
        let points = [0, 1, 2].map(|at| Point { position: Vec3::X * at as f32, separation: gaps[at] });
        Manifold::reduced(Vec3::Y, &points).unwrap().points().iter().map(|point| point.position.x).collect::<Vec<_>>()
    };
    assert_eq!(kept([-0.01, 0.0, 0.01]), [0.0, 2.0]);
    assert_eq!(kept([-0.01, -0.009, 0.01]), [0.0, 2.0, 1.0]);
}

#[test]
fn parallel_capsules_touch_at_the_ends_of_their_overlap() {
    let capsule = Shape::capsule(0.25, 2.5).unwrap();
    let manifold = collide(&capsule, (Vec3::new(0.5, 0.5, 0.0), Quat::IDENTITY), &capsule, HOME).unwrap();
    let points: Vec<_> = manifold.points().iter().map(|point| (point.position.to_array(), point.separation)).collect();
    assert_eq!(points, [([0.25, -0.5, 0.0], 0.0), ([0.25, 1.0, 0.0], 0.0)]);
}

#[test]
fn only_the_normal_of_a_flat_face_is_marked_as_one() {
    let (slab, lying) = (Shape::cuboid([4.0, 1.0, 4.0]).unwrap(), Quat::from_axis_angle(Vec3::X, 1.570_796_4));
    for shape in [Shape::sphere(0.5), Shape::capsule(0.5, 2.0), Shape::cylinder(0.5, 2.0)].map(Result::unwrap) {
        let on_top = collide(&shape, (Vec3::Y, lying), &slab, HOME).unwrap();
        assert_eq!((on_top.is_face, on_top.normal), (true, Vec3::Y));
        assert!(!collide(&shape, (Vec3::new(2.3, 0.9, 0.0), lying), &slab, HOME).unwrap().is_face);
        assert!(!collide(&shape, (Vec3::Y, lying), &shape, (Vec3::ZERO, lying)).unwrap().is_face);
    }
}

#[test]
fn patches_keep_to_one_material_whichever_shape_is_first() {
    let corners = [[-5.0, 0.0, -5.0], [-5.0, 0.0, 5.0], [5.0, 0.0, 5.0], [5.0, 0.0, -5.0]];
    let (floor, [cube, _]) = (Shape::mesh(corners, [[0, 1, 2], [0, 2, 3]]).unwrap(), both_boxes(Vec3::splat(1.0)));
    let above = (Vec3::Y * 0.5, Quat::IDENTITY);
    for (materials, expected) in [([4, 4], vec![4]), ([4, 7], vec![4, 7])] {
        let floor = floor.tagged(materials.map(|material| TriangleTag { material, user_data: 0 })).unwrap();
        for (found, normal) in
            [(manifolds(&cube, above, &floor, HOME), Vec3::Y), (manifolds(&floor, HOME, &cube, above), -Vec3::Y)]
        {
            assert_eq!(found.iter().map(|patch| patch.material).collect::<Vec<_>>(), expected);
            assert!(found.iter().all(|patch| patch.is_face && patch.normal == normal));
        }
    }
}

#[test]
fn solids_on_one_spot_have_a_way_out() {
    for (a, b) in solids().iter().flat_map(|a| solids().into_iter().map(move |b| (a, b))) {
        for turn in [Vec3::ZERO, Vec3::X * 1.570_796_4, Vec3::Z * 1e-6] {
            let pose = (Vec3::ZERO, Quat::from_scaled_axis(turn));
            let manifold = collide(a, pose, &b, HOME).unwrap_or_else(|| panic!("{a:?} misses {b:?}"));
            assert!(
                (manifold.normal.length() - 1.0).abs() < 1e-5 && manifold.least_separation() < -0.1,
                "{a:?} {b:?} {manifold:?}"
            );
        }
    }
}

#[test]
fn the_ridges_and_peaks_of_a_mesh_are_as_deep_as_those_of_a_box() {
    let cases = [
        // The shortest way out of each lone triangle leads through the cube.
        (0, [-1.55717, -1.01455, -1.51514], [-0.00503, 0.86447, -0.49289, -0.09867]),
        // The way out lies across an edge that the cone does not touch.
        (1, [1.33562, 0.77352, 1.61398], [0.77313, -0.59694, -0.18225, -0.11275]),
        // The end of a steep capsule is just past a ridge.
        (6, [0.94533, 1.58121, -0.38982], [0.65770, 0.33965, 0.62805, 0.24004]),
        // A box curls round under a triangle that it is clear of.
        (7, [0.48032, 1.02556, 1.81963], [-0.33937, 0.68035, -0.64430, -0.08263]),
    ];
    let (solids, mesh, [cuboid, _]) = (solids(), closed_mesh(), both_boxes(Vec3::splat(2.0)));
    for (solid, position, [x, y, z, w]) in cases {
        let (solid, pose) = (&solids[solid], (Vec3::from(position), Quat { x, y, z, w }));
        let (gap, found) = (distance(solid, pose, &cuboid, HOME), manifolds(solid, pose, &mesh, HOME));
        let least = found.iter().map(Manifold::least_separation).fold(MARGIN, Real::lesser);
        assert!(gap < -0.005 && (least - gap).abs() < 0.001, "{gap} is not that of {found:?}");
    }
}

proptest! {
    #![proptest_config(Config { cases: 3000, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Config::default() })]

    #[test]
    fn a_capsule_is_as_far_from_a_box_as_its_nearest_sample(pose in pose(), length in prop_oneof![Just(0.0), 0.1..2.0_f32]) {
        let (size, radius) = (Vec3::new(1.5, 0.8, 1.1), 0.3);
        let capsule = Shape::capsule(radius, length + 2.0 * radius).unwrap();
        let sample = |step: u32| distance_to_box(pose.0 + pose.1 * (Vec3::Y * (length * (step as f32 / 2000.0 - 0.5))), size);
        let core = (0..=2000).map(sample).fold(f32::INFINITY, Real::lesser);
        for cuboid in &both_boxes(size) {
            let got = collide(&capsule, pose, cuboid, HOME).map(|manifold| manifold.least_separation());
            match got {
                Some(got) if core > 0.002 => prop_assert!((got - (core - radius)).abs() < 0.003, "{got} for {}", core - radius),
                Some(got) => prop_assert!(got < core - radius + 0.003, "{got} for {}", core - radius),
                None => prop_assert!(core - radius > MARGIN - 0.003),
            }
        }
    }

    #[test]
    fn boxes_agree_with_hulls_and_their_points_lie_on_both(pose in pose(), turn in pose()) {
        let (small, large) = (Vec3::new(0.5, 1.2, 0.7), Vec3::new(1.5, 0.8, 1.1));
        let (smalls, larges) = (both_boxes(small), both_boxes(large));
        let found = [(0, 0), (0, 1), (1, 0), (1, 1)].map(|(a, b)| collide(&larges[b], (Vec3::ZERO, turn.1), &smalls[a], pose));
        let depth = |manifold: &Option<Manifold>| manifold.map_or(0.0, |manifold| manifold.least_separation().lesser(0.0));
        for manifold in &found {
            prop_assert!((depth(manifold) - depth(&found[0])).abs() < 0.002, "{found:?}");
            let Some(manifold) = manifold.filter(|manifold| manifold.least_separation() < 0.0) else { continue };
            for point in manifold.points() {
                let other = point.position - manifold.normal * point.separation;
                prop_assert!(distance_to_box(turn.1.inverse() * point.position, large).abs() < 0.002);
                prop_assert!(distance_to_box(pose.1.inverse() * (other - pose.0), small).abs() < 0.002);
            }
        }
    }

    #[test]
    fn solids_that_nearly_touch_have_the_true_gap_and_points_on_both(
        pose in pose(), a in 0..9_usize, b in 0..5_usize, gap in -0.02..0.05_f32, is_square in any::<bool>(),
    ) {
        let (solids, dot) = (solids(), Shape::sphere(0.001).unwrap());
        let (a, b) = (&solids[a], &solids[b]);
        // Quarter turns with a slight tilt bring faces and lines together, which chance seldom does.
        let square = Quat::from_scaled_axis(Vec3::X * (1.570_796_4 * (pose.1.w * 4.0).round()) + pose.0 * 0.01);
        let mut pose = (pose.0.normalize_or_zero() * 3.0, if is_square { square } else { pose.1 });
        for _ in 0..12 {
            pose.0 -= pose.0.normalize_or_zero() * (distance(a, pose, b, HOME) - gap);
        }
        let (gap, found) = (distance(a, pose, b, HOME), collide(a, pose, b, HOME));
        prop_assume!(gap < MARGIN - 0.003);
        let manifold = found.unwrap();
        prop_assert!((manifold.least_separation() - gap).abs() < 0.002, "{gap} is not that of {manifold:?}");
        // Lines that lie side by side may still be a little askew.
        let aside = if manifold.is_face { 0.003 } else { LYING_SINE * 1.6 };
        for point in manifold.points() {
            let other = point.position - manifold.normal * point.separation;
            prop_assert!(distance(&dot, (point.position, Quat::IDENTITY), a, pose) < aside, "{manifold:?}");
            prop_assert!(distance(&dot, (other, Quat::IDENTITY), b, HOME) < aside, "{manifold:?}");
        }
    }

    #[test]
    fn a_closed_mesh_is_as_deep_in_a_solid_as_the_same_box(pose in pose(), a in 0..9_usize, depth in 0.002..0.02_f32) {
        let (a, [cuboid, _]) = (&solids()[a], both_boxes(Vec3::splat(2.0)));
        let mesh = closed_mesh();
        let mut pose = (pose.0.normalize_or_zero() * 4.0, pose.1);
        for _ in 0..12 {
            pose.0 -= pose.0.normalize_or_zero() * (distance(a, pose, &cuboid, HOME) + depth);
        }
        let (gap, found) = (distance(a, pose, &cuboid, HOME), manifolds(a, pose, &mesh, HOME));
        let least = found.iter().map(Manifold::least_separation).fold(MARGIN, Real::lesser);
        prop_assert!(least < gap + 0.003 && least > 3.0 * gap - 0.003, "{gap} is not that of {found:?}");
    }

    #[test]
    fn moving_by_the_depth_along_the_normal_parts_two_boxes(pose in pose()) {
        let [cuboid, _] = both_boxes(Vec3::new(1.5, 0.8, 1.1));
        let Some(manifold) = collide(&cuboid, pose, &cuboid, HOME).filter(|manifold| manifold.least_separation() < 0.0) else {
            return Ok(());
        };
        let moved = (pose.0 - manifold.normal * manifold.least_separation(), pose.1);
        let left = collide(&cuboid, moved, &cuboid, HOME).map_or(0.0, |manifold| manifold.least_separation());
        prop_assert!(left > -0.003, "{left} is left of {manifold:?}");
    }
}
