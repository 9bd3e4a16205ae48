//! Grip, brakes and steering.

use samestep::math::{self, Position, Vec3};
use samestep::vehicle::{Curve, Tyre};
use samestep::{Combine, Material, TriangleTag};

use crate::rig::*;

fn on_a_slope(heading: f32, friction: f32, def: samestep::vehicle::VehicleDef) -> Rig {
    let tilt = degrees(Vec3::X, 20.0);
    let body =
        chassis().position(Position::ORIGIN + tilt * Vec3::Y * HEIGHT).rotation(tilt * degrees(Vec3::Y, heading));
    Rig::new(body, def, [road(friction).rotation(tilt)])
}

#[test]
fn a_braked_car_holds_on_a_slope_whichever_way_it_faces() {
    let real_tyres = with_wheels(plain(2), |wheel| wheel.tyre = Tyre::default());
    for (heading, def) in
        [0.0, 30.0, 90.0, 135.0, 180.0, 250.0].into_iter().flat_map(|it| [(it, plain(2)), (it, real_tyres.clone())])
    {
        let mut rig = on_a_slope(heading, 1.0, def);
        rig.drive(braked(), 180);
        let settled = rig.place();
        rig.drive(braked(), 3600);
        assert_near((rig.place() - settled).length(), 0.0, 1e-4);
    }
}

#[test]
fn a_braked_car_slides_down_a_slippery_slope_as_a_block_does() {
    let (sine, cosine) = math::sin_cos(20_f32.to_radians());
    for heading in [0.0, 45.0, 90.0, 200.0] {
        let mut rig = on_a_slope(heading, 0.2, plain(2));
        rig.drive(braked(), 120);
        let before = rig.speed();
        rig.drive(braked(), 120);
        assert_within_share((rig.speed() - before) / 2.0, G * (sine - 0.2 * cosine), 0.01);
        assert_near(rig.velocity().x, 0.0, 0.02);
    }
}

#[test]
fn locked_wheels_stop_a_car_in_the_distance_that_friction_gives_and_it_does_not_rock() {
    for axles in [2, 3, 4] {
        let mut rig = Rig::rolling(plain(axles), 20.0, [road(0.8)]);
        rig.drive(braked(), 30);
        assert!(rig.view().wheels().all(|wheel| wheel.spin() == 0.0 && (wheel.slip_ratio() + 1.0).abs() < 1e-6));
        rig.drive(braked(), 130);
        assert_within_share(-rig.place().z, 400.0 / (2.0 * 0.8 * G), 0.02);
        // The nose comes up again, once.
        let pitch = rig.watch(braked(), 240, |rig| (rig.view().body().rotation() * Vec3::Z).y);
        assert!(least(pitch.iter().copied()) > -0.15 * pitch[0], "{axles} axles: {pitch:?}");
        assert!(pitch[60..].iter().all(|pitch| pitch.abs() < 1e-3));
        assert_near(rig.speed() + rig.world.spin(rig.id).length(), 0.0, 1e-4);
    }
}

#[test]
fn the_turning_circle_is_that_of_the_wheelbase_and_the_steering_angle() {
    for (steering, tyre) in [(1.0, plain(2).wheels[0].tyre.clone()), (-0.4, Tyre::default())] {
        let mut def = with_wheels(plain(2), |wheel| wheel.tyre = tyre.clone());
        def.wheels.iter_mut().for_each(|wheel| wheel.tyre.rolling_resistance = 0.0);
        let mut rig = Rig::rolling(def, 1.5, [road(1.0)]);
        rig.drive(released().steering(steering), 240);
        let rear_axle = rig.view().body().position() + rig.view().body().rotation() * Vec3::Z * (0.5 * WHEELBASE);
        let radius = rig.view().body().velocity_at(rear_axle).length() / rig.turn_rate();
        assert_within_share(radius, WHEELBASE / math::tan(0.5 * steering), 0.01);
        assert!(rig.view().wheels().all(|wheel| wheel.slip_angle().abs() < 0.005), "{:?}", rig.wheel(0));
    }
}

#[test]
fn cornering_and_braking_share_one_limit() {
    let mut rig = Rig::rolling(plain(2), 30.0, [road(0.6)]);
    let velocities = rig.watch(released().steering(0.5).brake(0.02), 120, Rig::velocity);
    let accelerations = velocities.windows(2).map(|pair| Vec3 { y: 0.0, ..pair[1] - pair[0] }.length() * 60.0);
    assert_within_share(most(accelerations), 0.6 * G, 0.05);
}

#[test]
fn a_tyre_follows_its_curves() {
    let tyre = |wheel: &mut samestep::vehicle::WheelDef| {
        wheel.tyre.along = Curve::from([[0.0, 0.0], [0.1, 1.0], [0.5, 0.5]]);
        wheel.tyre.across = Curve::from([[0.0, 0.0], [0.2, 1.0]]);
    };
    let mut rig = Rig::rolling(with_wheels(plain(2), tyre), 20.0, [road(1.0)]);
    rig.drive(released().steering(0.05), 180);
    let mean_slip = rig.view().wheels().map(|wheel| wheel.slip_angle() * wheel.load()).sum::<f32>() / (MASS * G);
    assert_within_share(-mean_slip, 0.2 * rig.speed() * rig.turn_rate() / G, 0.05);

    let mut rig = Rig::rolling(with_wheels(plain(2), tyre), 30.0, [road(1.0)]);
    let speeds = rig.watch(braked(), 121, Rig::speed);
    assert_within_share(speeds[60] - speeds[120], 0.5 * G, 0.01);
}

#[test]
fn the_brakes_follow_their_bias_and_the_handbrake_takes_the_rear() {
    let mut def = plain(2);
    (def.brakes.torque, def.brakes.front_bias) = (2100.0, 0.8);
    let mut rig = Rig::rolling(def.clone(), 20.0, [road(1.0)]);
    let speeds = rig.watch(braked(), 121, Rig::speed);
    let wheels = 4.0 * def.wheels[0].inertia / (RADIUS * RADIUS);
    assert_within_share(speeds[60] - speeds[120], 2100.0 / RADIUS / (MASS + wheels), 0.01);

    for (controls, locked) in [(braked(), [true, false]), (released().handbrake(1.0), [false, true])] {
        let mut rig = Rig::rolling(def.clone(), 20.0, [road(0.3)]);
        rig.drive(controls, 90);
        assert_eq!([0, 2].map(|wheel| rig.wheel(wheel).spin() == 0.0), locked);
    }
}

#[test]
fn anti_lock_brakes_keep_the_wheels_turning_and_stop_sooner() {
    let distance = |anti_lock: bool| {
        let mut def = with_wheels(plain(2), |wheel| wheel.tyre = Tyre::default());
        def.brakes.anti_lock = anti_lock;
        let mut rig = Rig::rolling(def, 25.0, [road(0.7)]);
        let slips = rig.watch(braked(), 120, |rig| least(rig.view().wheels().map(|wheel| wheel.slip_ratio())));
        assert_eq!(least(slips) > -0.3, anti_lock);
        rig.drive(braked(), 300);
        -rig.place().z
    };
    assert!(distance(true) < 0.95 * distance(false));
}

#[test]
fn a_tyre_grips_by_the_material_of_its_triangle() {
    let tag = TriangleTag { material: 1, user_data: 7 };
    let mesh = terrain(2, 100.0, |_, _| 0.0).tagged([tag; 8]).unwrap();
    let ice = Material::default().friction(0.1).combine_friction(Combine::Min);
    let ground = fixed(surface(mesh, 1.0).triangle_materials([Material::default(), ice]), Position::ORIGIN);
    let mut rig = Rig::rolling(plain(2), 10.0, [ground]);
    let speeds = rig.watch(braked(), 121, Rig::speed);
    assert_within_share(speeds[60] - speeds[120], 0.1 * G, 0.01);
    assert_eq!(rig.wheel(0).contact().unwrap().tag, tag);
}
