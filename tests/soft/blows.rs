//! However hard a soft body is struck, nothing goes through it, and it gives back no more energy than it got.

use samestep::math::{self, Vec3};
use samestep::soft::Pin;
use samestep::{BodyDef, Shape};

use crate::rig::*;

/// A level net of 1 kg, pinned round its rim.
fn net(side: u32, others: impl IntoIterator<Item = BodyDef>) -> Rig {
    let rim = (0..side * side).filter(|at| [at % side, at / side].iter().any(|line| [0, side - 1].contains(line)));
    Rig::new(soft(1.0, 0.0), sheet(side), others).pinned(rim, Pin::World)
}

/// The share of all directions that the triangles fill, as seen from a point (van Oosterom and Strackee).
fn cover(triangles: &[[u32; 3]], places: &[Vec3], point: Vec3) -> f32 {
    let half_angles = triangles.iter().map(|triangle| {
        let [a, b, c] = triangle.map(|corner| (places[corner as usize] - point).normalize_or_zero());
        math::atan2(a.dot(b.cross(c)), 1.0 + a.dot(b) + b.dot(c) + c.dot(a))
    });
    half_angles.sum::<f32>() / std::f32::consts::TAU
}

/// Follows the first body. It is in the net's pocket for as long as it has gone down through the rim and not come up.
/// Returns the greatest speed that it would have had, back at its first height.
fn assert_held(mut rig: Rig, ticks: u32, what: &str) -> f32 {
    let (level, triangles) = (rig.places(), rig.view().def().triangles.clone());
    let (mut last, mut entries, mut square) = (rig.world.place(key(1)), 0_i32, 0.0);
    let height = last.y;
    for tick in 0..ticks {
        rig.world.run(1);
        let place = rig.world.place(key(1));
        let Vec3 { x, z, .. } = last.lerp(place, last.y / (last.y - place.y));
        if (last.y > 0.0) != (place.y > 0.0) && x.abs() < 1.0 && z.abs() < 1.0 {
            entries += if place.y > 0.0 { -1 } else { 1 };
        }
        let windings = cover(&triangles, &rig.places(), place) - cover(&triangles, &level, place);
        assert!((windings.abs() - entries.abs() as f32).abs() < 0.5, "{what} is through at tick {tick}");
        square = most([square, rig.world.velocity(key(1)).length_squared() + 2.0 * G * (place.y - height)]);
        last = place;
    }
    math::sqrt(square)
}

fn throw(shape: Shape) {
    for (side, mass) in [9, 16].into_iter().flat_map(|side| [0.05, 0.43, 2.0, 50.0, 1000.0].map(|mass| (side, mass))) {
        for speed in [10.0, 50.0, 100.0, 300.0, 1000.0] {
            let body = dynamic(shape.clone(), [0.13, 1.0, 0.07]).mass(mass).velocity([0.0, -speed, 0.0]);
            let what = format!("{mass} kg at {speed} m/s on {side} particles");
            let top = assert_held(net(side, [body.rotation(degrees([1.0, 0.0, 0.5], 20.0))]), 40, &what);
            assert!(top < 1.1 * speed, "{what} reaches {top} m/s");
        }
    }
}

#[test]
fn a_net_holds_any_ball() {
    throw(sphere(0.11));
}

#[test]
fn a_net_holds_any_pellet() {
    throw(sphere(0.02));
}

#[test]
fn a_net_holds_any_crate() {
    throw(cube(0.3));
}

#[test]
fn a_net_holds_any_dart() {
    throw(cuboid(0.02, 0.4, 0.02));
}

#[test]
fn a_sleeping_net_holds_a_ball_that_is_struck_at_it() {
    let ball = dynamic(sphere(0.11), [0.13, 0.6, 0.07]).mass(0.4).gravity_scale(0.0);
    let mut rig = net(9, [ball]);
    let level = rig.places();
    rig.world.run(300);
    assert!(rig.sleeps());
    rig.world.add(dynamic(sphere(0.11), [0.13, 3.0, 0.07]).mass(0.4).velocity([0.0, -200.0, 0.0]));
    for _ in 0..4 {
        rig.world.run(1);
        let (place, triangles) = (rig.world.place(key(1)), &rig.view().def().triangles);
        assert!(
            place.y > 0.0 || (cover(triangles, &rig.places(), place) - cover(triangles, &level, place)).abs() > 0.5
        );
    }
    assert!(!rig.sleeps());
}

#[test]
fn a_blade_takes_a_cloth_with_it_however_fast_it_turns() {
    for (make, turn) in [dynamic as fn(Shape, [f64; 3]) -> BodyDef, kinematic]
        .into_iter()
        .flat_map(|make| [0.5, 1.0, 2.0, 3.0].map(|turn| (make, turn)))
    {
        let blade = make(cuboid(0.02, 3.0, 1.0), [0.0, 0.0, 0.0]).angular_velocity([0.0, 0.0, 60.0 * turn]);
        let cloth = BodyDef::soft().mass(0.1).position([1.0, 0.0, 0.0]);
        let def = samestep::soft::SoftDef::cloth([0.4; 2], [5; 2]).unwrap();
        let mut rig = Rig::within(space(), cloth, airless(def), [blade]);
        for tick in 0.. {
            rig.world.run(1);
            if rig.world.velocity(rig.id).length() > 15.0 * turn {
                break;
            }
            let tip = rig.world.body(key(1)).unwrap().rotation() * -Vec3::Y;
            assert!(tick < 5 && tip.x > 0.0 && tip.y < 0.01, "at {turn} radians a tick, it has passed the cloth");
        }
    }
}

#[test]
fn a_loose_cloth_does_not_hold_up_a_truck() {
    let truck = dynamic(cube(1.0), [0.2, 3.0, 0.1]).mass(2000.0).velocity([0.0, -60.0, 0.0]);
    let mut rig = Rig::within(space(), soft(1.0, 0.0), airless(sheet(12)), [truck.rotation(degrees(Vec3::X, 30.0))]);
    rig.world.run(30);
    assert_near(rig.world.place(key(1)).y, 3.0 - 30.0, 0.05);
    assert!(rig.lowest() < -27.0);
}
