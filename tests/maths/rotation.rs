//! Rotations do what their geometry says, to within rounding, and are finite unit quaternions whatever the input.

use std::f32::consts::PI;

use glam::{DQuat, DVec3};
use samestep::math::{Quat, Random, Vec3};

use crate::special_floats;

/// The documented error of a rotation, in radians.
const BOUND: f64 = 5e-7;

fn wide(vector: Vec3) -> DVec3 {
    vector.to_array().map(f64::from).into()
}

/// The same rotation in `f64`, after checking its length.
fn exact(rotation: Quat) -> DQuat {
    let wide = DQuat::from_array(rotation.to_array().map(f64::from));
    assert!((wide.length() - 1.0).abs() < 1e-7, "{rotation:?}");
    wide.normalize()
}

fn angle(a: DQuat, b: DQuat) -> f64 {
    let between = a.conjugate() * b;
    2.0 * between.xyz().length().atan2(between.w.abs())
}

#[track_caller]
fn assert_near(ours: Quat, expected: DQuat) {
    assert!(angle(exact(ours), expected) < BOUND, "{ours:?} is not {expected}");
}

#[track_caller]
fn assert_turns(rotation: Quat, from: DVec3, to: DVec3) {
    assert!((exact(rotation) * from.normalize()).distance(to.normalize()) < BOUND, "{rotation:?}: {from} to {to}");
}

fn repeat(mut check: impl FnMut(&mut Random)) {
    let mut random = Random::new(1);
    (0..20_000).for_each(|_| check(&mut random));
}

fn any_vector(random: &mut Random) -> Vec3 {
    random.unit_vector() * 10_f32.powi(random.range(-37..38))
}

fn any_rotation(random: &mut Random) -> Quat {
    Quat::from_axis_angle(random.unit_vector(), random.range(-2.0 * PI..2.0 * PI))
}

#[test]
fn an_axis_of_any_length_gives_the_same_turn() {
    repeat(|random| {
        let (axis, radians) = (any_vector(random), random.range(-100.0..100.0));
        assert_near(
            Quat::from_axis_angle(axis, radians),
            DQuat::from_axis_angle(wide(axis).normalize(), radians.into()),
        );
    });
}

#[test]
fn a_scaled_axis_is_accurate_on_both_sides_of_the_series_limit() {
    repeat(|random| {
        for size in [1e-20, 0.01, 1.0, 2.0 * PI] {
            let scaled_axis = random.unit_vector() * random.range(0.0..size);
            assert_near(Quat::from_scaled_axis(scaled_axis), DQuat::from_scaled_axis(wide(scaled_axis)));
        }
    });
}

#[test]
fn nothing_to_turn_about_gives_the_bits_of_the_identity() {
    for vector in [Vec3::ZERO, -Vec3::ZERO, Vec3::new(1.0, f32::NAN, 0.0), Vec3::splat(f32::INFINITY)] {
        for rotation in [
            Quat::from_scaled_axis(vector),
            Quat::from_axis_angle(vector, 1.0),
            Quat::from_axis_angle(-Vec3::X, f32::NAN),
            Quat::from_rotation_arc(vector, Vec3::X),
            Quat::from_rotation_arc(Vec3::X, vector),
            Quat::looking_to(vector, Vec3::X),
        ] {
            assert_eq!(rotation.to_array().map(f32::to_bits), Quat::IDENTITY.to_array().map(f32::to_bits));
        }
    }
}

#[test]
fn an_arc_is_the_smallest_turn_even_between_near_opposites() {
    repeat(|random| {
        let from = random.unit_vector();
        let nudge = random.unit_vector() * 10_f32.powi(random.range(-9..0));
        for to in [any_vector(random), from, -from, from + nudge, nudge - from, from * -3.0] {
            let arc = Quat::from_rotation_arc(from, to);
            let (from, to) = (wide(from), wide(to));
            assert_turns(arc, from, to);
            assert!((angle(exact(arc), DQuat::IDENTITY) - from.cross(to).length().atan2(from.dot(to))).abs() < BOUND);
        }
    });
}

#[test]
fn looking_faces_forward_and_stays_upright() {
    let check = |forward: Vec3, up: Vec3| {
        let rotation = Quat::looking_to(forward, up);
        assert_turns(rotation, DVec3::NEG_Z, wide(forward));
        assert_turns(rotation, DVec3::X, wide(forward).cross(wide(up)));
    };
    repeat(|random| check(any_vector(random), any_vector(random)));
    let axes = [Vec3::X, Vec3::Y, Vec3::Z, -Vec3::X, -Vec3::Y, -Vec3::Z];
    for forward in axes {
        axes.into_iter().filter(|up| up.dot(forward) == 0.0).for_each(|up| check(forward, up));
    }
}

#[test]
fn looking_without_a_usable_up_takes_the_smallest_turn() {
    repeat(|random| {
        let forward = random.unit_vector();
        for up in [Vec3::ZERO, forward * 3.0, -forward, Vec3::splat(f32::NAN)] {
            assert_eq!(Quat::looking_to(forward, up), Quat::from_rotation_arc(-Vec3::Z, forward));
        }
    });
}

#[test]
fn slerp_turns_steadily_the_short_way_round() {
    repeat(|random| {
        let (start, axis) = (any_rotation(random), wide(random.unit_vector()).normalize());
        let radians = f64::from(random.range(0.0..3.1) * 10_f32.powi(random.range(-6..1)));
        let turned = |t: f32| exact(start) * DQuat::from_axis_angle(axis, radians * f64::from(t));
        for sign in [1.0, -1.0] {
            let end = Quat::from((turned(1.0) * sign).as_quat());
            for t in [0.0, 1.0, random.range(-0.5..1.5)] {
                assert_near(start.slerp(end, t), turned(t));
            }
            assert_eq!(start.slerp(end, f32::NAN), start.slerp(end, 0.0));
        }
    });
}

#[test]
fn angles_and_axes_can_be_read_back() {
    repeat(|random| {
        let (a, b) = (any_rotation(random), any_rotation(random));
        let (axis, radians) = a.to_axis_angle();
        assert!((0.0..=PI).contains(&radians));
        assert_near(Quat::from_axis_angle(axis, radians), exact(a));
        assert!((f64::from(a.angle_between(b)) - angle(exact(a), exact(b))).abs() < BOUND);
        assert_eq!(a.angle_between(a), 0.0);
    });
    assert_eq!(Quat::IDENTITY.to_axis_angle(), (Vec3::X, 0.0));
    assert_eq!(Quat::from_axis_angle(Vec3::Z, 1e-20).to_axis_angle(), (Vec3::Z, 1e-20));
}

#[test]
fn any_input_gives_a_finite_unit_result() {
    let special: Vec<f32> = special_floats().collect();
    repeat(|random| {
        let mut pick = || special[random.range(0..special.len() as u32) as usize];
        let [a, b] = [(); 2].map(|()| Vec3::new(pick(), pick(), pick()));
        let [p, q] = [(); 2].map(|()| Quat::from_xyzw(pick(), pick(), pick(), pick()));
        exact(Quat::from_axis_angle(a, pick()));
        exact(Quat::from_scaled_axis(a));
        exact(Quat::from_rotation_arc(a, b));
        exact(Quat::looking_to(a, b));
        exact(p.slerp(q, pick()));
        let (axis, radians) = p.to_axis_angle();
        assert!((axis.length() - 1.0).abs() < 2e-7);
        assert!((0.0..=PI).contains(&radians) && (0.0..=PI).contains(&p.angle_between(q)));
    });
}
