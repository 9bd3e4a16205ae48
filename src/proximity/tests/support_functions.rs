//! Distances and depths agree with those that geometry gives in closed form.

use super::turned;
use crate::math::{DVec3, Quat, Random, Real, Vec3};
use crate::proximity::{Closest, penetration};

fn posed(support: impl Fn(Vec3) -> Vec3, position: DVec3, rotation: Quat) -> impl Fn(DVec3) -> DVec3 {
    let rotation = rotation.widen();
    move |direction| position + rotation * support((rotation.inverse() * direction).narrow()).widen()
}

fn cuboid(half: Vec3) -> impl Fn(Vec3) -> Vec3 + Copy {
    move |way| Vec3::new(half.x.copysign(way.x), half.y.copysign(way.y), half.z.copysign(way.z))
}

fn cylinder(way: Vec3) -> Vec3 {
    Vec3::new(way.x, 0.0, way.z).normalize_or_zero() * 0.5 + Vec3::Y * 0.5_f32.copysign(way.y)
}

fn measure(a: &impl Fn(DVec3) -> DVec3, b: &impl Fn(DVec3) -> DVec3) -> Closest {
    let closest = penetration(a, b, f64::INFINITY).unwrap();
    assert!((closest.normal.length() - 1.0).abs() < 1e-9 && closest.on_a.narrow().is_finite(), "{closest:?}");
    closest
}

fn gap_along(a: &impl Fn(DVec3) -> DVec3, b: &impl Fn(DVec3) -> DVec3, normal: DVec3) -> f64 {
    (a(-normal) - b(normal)).dot(normal)
}

#[test]
fn the_depth_of_two_boxes_is_that_of_their_best_separating_axis() {
    let mut random = Random::new(1);
    for round in 0..20_000 {
        let aligned = round % 2 == 0;
        let rotations = [(); 2].map(|()| if aligned { Quat::IDENTITY } else { turned(&mut random) });
        let on_grid = [(); 3].map(|()| random.range(-4..5) as f32 / 4.0).into();
        let offset: Vec3 = if aligned { on_grid } else { random.unit_vector() * random.range(0.0..1.5_f32) };
        let a = posed(cuboid(Vec3::splat(0.5)), offset.widen(), rotations[0]);
        let b = posed(cuboid(Vec3::new(0.5, 0.25, 1.0)), DVec3::splat(0.0), rotations[1]);
        let [of_a, of_b] = rotations.map(|turn| [Vec3::X, Vec3::Y, Vec3::Z].map(|axis| turn.widen() * axis.widen()));
        let crossed = of_a.into_iter().flat_map(|p| of_b.map(|q| p.cross(q).normalize_or_zero()));
        let axes = crossed.chain(of_a).chain(of_b).filter(|axis| axis.length() > 0.5).flat_map(|axis| [axis, -axis]);
        let best = axes.map(|axis| gap_along(&a, &b, axis)).fold(f64::MIN, Real::greater);
        let closest = measure(&a, &b);
        assert!((gap_along(&a, &b, closest.normal) - closest.distance).abs() < 1e-6, "{round}: {closest:?}");
        assert!(best > 0.0 || (closest.distance - best).abs() < 1e-6, "{round}: {closest:?}, not {best}");
        assert!((closest.on_a - closest.on_b - closest.normal * closest.distance).length() < 1e-3, "{round}");
    }
}

#[test]
fn a_cylinder_is_as_high_over_a_vast_floor_as_its_lowest_point() {
    let mut random = Random::new(2);
    for round in 0..20_000 {
        let tilt = turned(&mut random).widen();
        let floor = |way: DVec3| tilt * cuboid(Vec3::new(5e3, 2.0, 5e3))((tilt.inverse() * way).narrow()).widen();
        let lying = Quat::from_axis_angle(Vec3::X, std::f32::consts::FRAC_PI_2);
        let rotation = [Quat::IDENTITY, lying, turned(&mut random)][round % 3];
        let place = Vec3::new(random.range(-4e3..4e3_f32), random.range(2.3..2.8_f32), random.range(-4e3..4e3_f32));
        let upright = posed(cylinder, place.widen(), rotation);
        let drum = |way: DVec3| tilt * upright(tilt.inverse() * way);
        let up = tilt * Vec3::Y.widen();
        let closest = measure(&drum, &floor);
        assert!((closest.distance - gap_along(&drum, &floor, up)).abs() < 1e-5, "{round}: {closest:?}");
        assert!((closest.normal - up).length() < 1e-3, "{round}: {closest:?}");
    }
}

#[test]
fn the_way_out_of_a_curved_overlap_parts_the_shapes() {
    let mut random = Random::new(3);
    for round in 0..5000 {
        let offset = random.unit_vector() * if round % 10 == 0 { 0.0 } else { random.range(0.0..1.6_f32) };
        let a = posed(cylinder, offset.widen(), if round % 4 == 0 { Quat::IDENTITY } else { turned(&mut random) });
        let b = posed(cylinder, DVec3::splat(0.0), Quat::IDENTITY);
        let closest = measure(&a, &b);
        assert!((gap_along(&a, &b, closest.normal) - closest.distance).abs() < 1e-4, "{round}: {closest:?}");
        assert!((0..50).all(|_| gap_along(&a, &b, random.unit_vector().widen()) < closest.distance + 1e-3), "{round}");
    }
}

#[test]
fn flat_sets_that_meet_have_no_depth() {
    let flat = [Vec3::ZERO, Vec3::X, Vec3::Z, Vec3::X + Vec3::Z, Vec3::X + Vec3::Y];
    for (first, second) in flat.into_iter().flat_map(|first| flat[..4].iter().map(move |&second| (first, second))) {
        let [a, b] = [first, second].map(|half| posed(cuboid(half), DVec3::splat(0.0), Quat::IDENTITY));
        let depth = (first + second).min_element();
        assert_eq!(measure(&a, &b).distance, -f64::from(depth), "{first:?} {second:?}");
    }
}
