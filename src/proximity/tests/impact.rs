//! A sweep never passes an impact, and reports none where shapes only slide or roll.

use super::{closest, place, sheet, solids, turned};
use crate::Shape;
use crate::math::{Quat, Random, Vec3, sin_cos};
use crate::proximity::{Placed, Sweep, stays_clear, time_of_impact};

fn moving(shape: Placed<'_>, travel: Vec3, turn: Vec3) -> Sweep<'_> {
    Sweep { shape, centre: shape.position, travel, turn }
}

/// Each has its top at y = 0 before it is tilted.
fn floors() -> [(Shape, f32); 3] {
    [(Shape::cuboid([900.0, 0.05, 900.0]).unwrap(), -0.025), (sheet(900.0, 90), 0.0), (Shape::plane(), 0.0)]
}

fn laid((floor, height): &(Shape, f32), tilt: Quat) -> Sweep<'_> {
    moving(place(floor, tilt * Vec3::Y * *height, tilt), Vec3::ZERO, Vec3::ZERO)
}

#[test]
fn a_bullet_stops_at_a_thin_wall_and_is_caught_again_from_there() {
    let (mut random, floors) = (Random::new(5), floors());
    for (bullet, floor) in solids(0.02).iter().flat_map(|bullet| floors.iter().map(move |floor| (bullet, floor))) {
        for round in 0..200 {
            let tilt = turned(&mut random);
            let start = Vec3::new(random.range(-300.0..300.0_f32), random.range(0.05..8.0_f32), 100.0);
            let heading = Vec3 { y: -random.range(0.2..3.0_f32), ..random.unit_vector() }.normalize_or_zero();
            let turn = random.unit_vector() * [0.0, 1.0, 33.0][round % 3];
            let (wall, shape) = (laid(floor, tilt), place(bullet, tilt * start, turned(&mut random)));
            let shot = moving(shape, tilt * heading * 83.0, turn);
            let impact = time_of_impact(&shot, &wall, 0.01).unwrap();
            let stopped = shot.at(impact.fraction);
            let distance = closest(&stopped, &wall.shape, 1.0).unwrap().distance;
            assert!((-0.02..1e-3).contains(&distance), "{bullet:?} {floor:?} {round}: {distance}");
            assert!(impact.normal.dot(tilt * Vec3::Y) > 0.9, "{bullet:?} {floor:?} {round}: {impact:?}");
            let again = time_of_impact(&moving(stopped, shot.travel, Vec3::ZERO), &wall, 0.01);
            assert!(again.is_some_and(|again| again.fraction < 1e-4), "{bullet:?} {floor:?} {round}: {again:?}");
        }
    }
}

#[test]
fn sliding_and_rolling_at_speed_are_no_impact() {
    let rim = (0..48).map(|step| (sin_cos((step / 2) as f32 * std::f32::consts::TAU / 24.0), (step % 2) as f32 - 0.5));
    let faceted = Shape::hull(rim.map(|((sine, cosine), side)| Vec3::new(0.3 * sine, 0.2 * side, 0.3 * cosine)));
    let rollers = [Shape::sphere(0.3), Shape::cylinder(0.3, 0.2), Shape::capsule(0.3, 1.0), faceted];
    let (mut random, slider) = (Random::new(6), Shape::cuboid([1.0, 0.6, 1.0]).unwrap());
    let on_its_side = Quat::from_axis_angle(Vec3::X, std::f32::consts::FRAC_PI_2);
    for floor in &floors() {
        for round in 0..300 {
            let (tilt, heading) = (turned(&mut random), Quat::from_axis_angle(Vec3::Y, random.range(0.0..6.0_f32)));
            let start = tilt * Vec3::new(random.range(-400.0..400.0_f32), 0.298, random.range(-400.0..400.0_f32));
            let (facing, travel) = (tilt * heading, tilt * heading * Vec3::X * (100.0 / 60.0));
            let sliding = moving(place(&slider, start, facing), travel, tilt * Vec3::Y * (round % 3) as f32);
            assert_eq!(time_of_impact(&sliding, &laid(floor, tilt), 0.01), None);
            for roller in rollers.iter().flatten() {
                let turn = facing * Vec3::new(0.002 * (round % 2) as f32, 0.0, -100.0 / 60.0 / 0.3);
                let rolling = moving(place(roller, start, facing * on_its_side), travel, turn);
                assert_eq!(time_of_impact(&rolling, &laid(floor, tilt), 0.01), None, "{roller:?} {floor:?} {round}");
            }
        }
    }
}

#[test]
fn tumbling_shapes_are_apart_until_their_impact_and_close_at_it() {
    let (mut random, guests) = (Random::new(7), solids(1.0));
    let bases = [solids(1.3), vec![Shape::cuboid([6.0, 0.1, 0.3]).unwrap(), Shape::plane()]].concat();
    let mut impacts = 0;
    for (a, b) in guests.iter().flat_map(|a| bases.iter().map(move |b| (a, b))) {
        for round in 0..24 {
            let (start, spin) = (random.unit_vector() * 3.5, [0.0, 1.0, 5.0, 30.0][round % 4]);
            let travel = random.unit_vector() * 2.0 - start * 1.5;
            let mut a = moving(place(a, start, turned(&mut random)), travel, random.unit_vector() * spin);
            a.centre += (random.unit_vector() * 0.3).widen();
            let b = moving(place(b, Vec3::ZERO, turned(&mut random)), Vec3::X, random.unit_vector() * spin * 0.5);
            let distance = |fraction| closest(&a.at(fraction), &b.at(fraction), 100.0).unwrap().distance;
            if distance(0.0) <= 0.0 {
                continue;
            }
            let impact = time_of_impact(&a, &b, 0.0);
            let end = impact.map_or(1.0, |impact| impact.fraction);
            assert!((0..=100).all(|step| distance(end * step as f32 / 100.0) > 0.0), "{round}: {impact:?}");
            assert!(impact.is_none() || distance(end) < 1e-3, "{round}: {impact:?} {}", distance(end));
            impacts += u32::from(impact.is_some());
        }
    }
    assert!(impacts > 300, "{impacts}");
}

#[test]
fn the_quick_proof_clears_many_misses_and_never_an_impact() {
    let (mut random, guests) = (Random::new(8), solids(0.5));
    let bases = [solids(1.3), vec![Shape::cuboid([60.0, 0.1, 0.3]).unwrap()]].concat();
    let (mut impacts, mut misses, mut cleared) = (0, 0, 0);
    for (a, b) in guests.iter().flat_map(|a| bases.iter().map(move |b| (a, b))) {
        for round in 0..300 {
            let (spin, shrink) = ([0.0, 0.3, 3.0][round % 3], [0.0, 0.005, 0.1, f32::MAX][round % 4]);
            let start = place(a, random.unit_vector() * random.range(0.8..2.0_f32), turned(&mut random));
            let mut a = moving(start, random.unit_vector(), random.unit_vector() * spin);
            a.centre += (random.unit_vector() * 0.2).widen();
            let still = place(b, Vec3::ZERO, turned(&mut random));
            let b = moving(still, random.unit_vector() * 0.2, random.unit_vector() * spin * 0.1);
            let (impact, is_cleared) = (time_of_impact(&a, &b, shrink), stays_clear(&a, &b, shrink));
            assert!(impact.is_none() || !is_cleared, "{:?} {:?} {round}", a.shape.geometry, b.shape.geometry);
            *(if impact.is_some() { &mut impacts } else { &mut misses }) += 1;
            cleared += u32::from(is_cleared);
        }
    }
    assert!(impacts > 300 && 3 * cleared > misses, "{impacts} impacts, and {cleared} of {misses} misses cleared");
}

#[test]
fn a_turning_mesh_strikes_a_ball_that_stands_still() {
    let (paddle, ball) = (sheet(10.0, 4), Shape::sphere(0.1).unwrap());
    let paddle = moving(place(&paddle, Vec3::ZERO, Quat::IDENTITY), Vec3::ZERO, Vec3::Z * 3.0);
    let ball = moving(place(&ball, Vec3::Y * 4.0, Quat::IDENTITY), Vec3::ZERO, Vec3::ZERO);
    let impact = time_of_impact(&ball, &paddle, 0.0).unwrap();
    assert!((impact.fraction * 3.0 - crate::math::acos(0.1_f32 / 4.0)).abs() < 1e-4, "{impact:?}");
    assert!(impact.normal.x < -0.99);
}

#[test]
fn an_overlap_at_the_start_and_the_back_of_a_triangle_are_ignored() {
    let (ball, [slab, mesh, _]) = (Shape::sphere(0.5).unwrap(), floors());
    let shot =
        |height: f32| moving(place(&ball, Vec3::Y * height, Quat::IDENTITY), Vec3::Y * (-9.0 * height), Vec3::ZERO);
    assert_eq!(time_of_impact(&shot(0.3), &laid(&slab, Quat::IDENTITY), 0.01), None);
    assert_eq!(time_of_impact(&shot(-2.0), &laid(&mesh, Quat::IDENTITY), 0.01), None);
    assert!(time_of_impact(&shot(0.495), &laid(&mesh, Quat::IDENTITY), 0.01).is_some());
}

#[test]
fn a_shape_a_hair_from_a_wall_is_stopped_only_if_it_moves_in() {
    let cube = Shape::cuboid([1.0; 3]).unwrap();
    let wall = moving(place(&cube, Vec3::ZERO, Quat::IDENTITY), Vec3::ZERO, Vec3::ZERO);
    let beside = place(&cube, Vec3::new(1.0_f32.next_up(), 0.2, 0.1), Quat::IDENTITY);
    let normal = |travel| time_of_impact(&moving(beside, travel, Vec3::ZERO), &wall, 0.0).map(|impact| impact.normal);
    assert_eq!([-Vec3::X, Vec3::X, -Vec3::Y].map(normal), [Some(Vec3::X), None, None]);
}
