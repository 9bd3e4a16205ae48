//! The engine, the clutch, the gearbox and the differentials.

use std::f32::consts::TAU;

use samestep::vehicle::{Curve, DrivenWheels, VehicleDef};

use crate::rig::*;

const TORQUE: f32 = 100.0;

fn manual() -> VehicleDef {
    let mut def = plain(2);
    (def.engine.torque, def.gearbox.is_automatic) = (Curve::flat(TORQUE), false);
    def
}

fn in_gear(def: VehicleDef, gear: i32, speed: f32, ground: impl IntoIterator<Item = samestep::BodyDef>) -> Rig {
    let mut rig = Rig::rolling(def, speed, ground);
    rig.world.set_gear(rig.id, gear).unwrap();
    rig
}

#[test]
fn torque_through_the_gears_accelerates_the_mass_and_all_that_spins() {
    for (drive, gear, ratio) in [
        (DrivenWheels::Front, 1, 12.8),
        (DrivenWheels::Rear, 2, 8.4),
        (DrivenWheels::All, 1, 12.8),
        (DrivenWheels::All, -1, -12.8_f32),
    ] {
        let def = manual().drive(drive);
        let spinning = (4.0 * def.wheels[0].inertia + def.engine.inertia * ratio * ratio) / (RADIUS * RADIUS);
        let mut rig = in_gear(def, gear, 90.0 / ratio, [road(1.0)]);
        let speeds = rig.watch(released().throttle(1.0), 121, |rig| rig.view().speed());
        assert_within_share(speeds[120] - speeds[60], TORQUE * ratio / RADIUS / (MASS + spinning), 0.01);
        assert_within_share(rig.view().rpm(), speeds[120] / RADIUS * ratio * 60.0 / TAU, 0.002);
    }
}

#[test]
fn with_the_clutch_down_or_in_neutral_the_engine_revs_freely_up_to_its_limit() {
    for (gear, clutch) in [(0, 0.0), (1, 1.0)] {
        let mut rig = in_gear(manual(), gear, 0.0, [road(1.0)]);
        let rpm = rig.watch(released().throttle(1.0).clutch(clutch), 180, |rig| rig.view().rpm());
        assert_within_share(rpm[29] - 900.0, 0.5 * TORQUE / 0.15 * 60.0 / TAU, 0.01);
        assert!(most(rpm.iter().copied()) <= 6500.0 && rpm[179] > 6300.0 && rig.speed() < 1e-3);
        rig.drive(released().clutch(clutch), 300);
        assert_near(rig.view().rpm(), 900.0, 0.01);
    }
}

#[test]
fn the_engine_brakes_a_car_that_coasts_and_does_not_stall_in_one_that_stops() {
    let mut rig = in_gear(manual(), 2, 20.0, [road(1.0)]);
    let speeds = rig.watch(released(), 121, Rig::speed);
    assert!((0.3..0.8).contains(&(speeds[60] - speeds[120])), "{}", speeds[60] - speeds[120]);
    rig.drive(braked(), 300);
    assert_near(rig.speed(), 0.0, 1e-3);
    assert_near(rig.view().rpm(), 900.0, 0.01);
}

#[test]
fn an_automatic_goes_up_through_its_gears_without_hunting_and_brakes_before_it_reverses() {
    let mut rig = Rig::new(chassis(), plain(2).drive(DrivenWheels::All), [road(1.0)]);
    let mut gears = rig.watch(released().throttle(1.0), 3600, |rig| rig.view().gear());
    gears.dedup();
    assert_eq!(gears, [1, 2, 3, 4, 5]);
    assert_within_share(rig.speed(), 6500.0 * TAU / 60.0 / 3.6 * RADIUS, 0.03);

    let back = rig.watch(released().throttle(-1.0), 900, |rig| (rig.view().gear(), rig.view().speed()));
    assert!(back.iter().all(|&(gear, speed)| gear > 0 || speed < 1.01));
    assert!(back.is_sorted_by(|a, b| a.0 >= b.0) && back[899].1 < -10.0, "{:?}", back[899]);
}

#[test]
fn a_change_of_gear_interrupts_the_drive_for_its_time() {
    let mut rig = in_gear(manual(), 1, 8.0, [road(1.0)]);
    rig.drive(released().throttle(1.0), 60);
    rig.world.set_gear(rig.id, 2).unwrap();
    let ticks = rig.watch(released().throttle(1.0), 30, |rig| (rig.view().is_shifting(), rig.view().speed()));
    assert!((11..=12).contains(&ticks.iter().filter(|tick| tick.0).count()));
    assert_near(ticks[10].1, ticks[0].1, 0.02);
    assert!(ticks[29].1 > ticks[10].1 + 0.3);
}

#[test]
fn with_one_side_on_ice_a_differential_gives_the_other_its_bias_ratio_of_the_torque() {
    let pull = |bias_ratio: f32, preload: f32| {
        let mut def = manual();
        def.engine.torque = Curve::flat(300.0);
        (def.differentials[0].bias_ratio, def.differentials[0].preload) = (bias_ratio, preload);
        let side = |x: f64, friction| fixed(surface(cuboid(20.0, 1.0, 400.0), friction), [x, -0.5, 0.0]);
        let mut rig = in_gear(def, 1, 0.0, [side(-10.0, 0.05), side(10.0, 1.0)]);
        let speeds = rig.watch(released().throttle(1.0), 61, |rig| rig.view().speed());
        2.0 * (speeds[60] - speeds[30]) * MASS / (0.05 * rig.wheel(2).load())
    };
    assert_within_share(pull(1.0, 0.0), 2.0, 0.1);
    assert_within_share(pull(3.0, 0.0), 4.0, 0.1);
    assert!(pull(1.0, 1e5) > 10.0, "{}", pull(1.0, 1e5));
}
