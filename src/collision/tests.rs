//! Each routine agrees with the geometry, and the fast ones for boxes agree with the general ones for hulls.

use proptest::prelude::*;
use proptest::test_runner::{Config, RngSeed};

use super::{Manifold, Placed, Workspace};
use crate::Shape;
use crate::math::{Quat, Real, Vec3};

const MARGIN: f32 = 0.1;
type Pose = (Vec3, Quat);
const HOME: Pose = (Vec3::ZERO, Quat::IDENTITY);

fn collide(a: &Shape, pose_a: Pose, b: &Shape, pose_b: Pose) -> Option<Manifold> {
    fn place(shape: &Shape, (position, rotation): Pose) -> Placed<'_> {
        let reach = shape.form().core_reach(Vec3::ZERO) + shape.form().rounding();
        Placed { geometry: shape.geometry(), position: position.widen(), rotation, reach }
    }
    Workspace::default().collide(&place(a, pose_a), &place(b, pose_b), MARGIN).first().copied()
}

/// A box as a cuboid and as a hull.
fn both_boxes(size: Vec3) -> [Shape; 2] {
    let corner = |corner: usize| [0, 1, 2].map(|axis| size[axis] * ((corner >> axis & 1) as f32 - 0.5));
    [Shape::cuboid(size).unwrap(), Shape::hull((0..8).map(corner)).unwrap()]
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
fn parallel_capsules_touch_at_the_ends_of_their_overlap() {
    let capsule = Shape::capsule(0.25, 2.5).unwrap();
    let manifold = collide(&capsule, (Vec3::new(0.5, 0.5, 0.0), Quat::IDENTITY), &capsule, HOME).unwrap();
    let points: Vec<_> = manifold.points().iter().map(|point| (point.position.to_array(), point.separation)).collect();
    assert_eq!(points, [([0.25, -0.5, 0.0], 0.0), ([0.25, 1.0, 0.0], 0.0)]);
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
