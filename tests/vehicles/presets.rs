//! Cars, tanks and motorcycles as they come.

use samestep::World;
use samestep::math::{self, Vec3};
use samestep::vehicle::Preset;

use crate::rig::*;

pub fn car() -> Preset {
    Preset::car([1.8, 0.8, 4.2], 1500.0).unwrap()
}

pub fn tank() -> Preset {
    Preset::tank([3.4, 1.2, 6.4], 40_000.0).unwrap()
}

pub fn motorcycle() -> Preset {
    Preset::motorcycle([0.4, 0.8, 2.0], 250.0).unwrap()
}

/// Holds a speed, as a driver would.
fn cruise(rig: &mut Rig, speed: f32, steering: f32, ticks: u32) {
    for _ in 0..ticks {
        let lack = speed - rig.view().speed();
        rig.drive(released().throttle((0.15 + 0.4 * lack).clamp(0.0, 1.0)).steering(steering), 1);
    }
}

#[test]
fn every_preset_takes_full_throttle_full_steering_and_full_brakes_and_then_sleeps() {
    let others = [
        Preset::car([0.2, 0.1, 0.4], 2.0),
        Preset::car([2.5, 3.0, 11.0], 14_000.0),
        Preset::car([1.3, 0.3, 1.9], 160.0),
        Preset::tank([0.5, 0.2, 0.8], 30.0),
        Preset::motorcycle([0.5, 1.3, 2.5], 450.0),
        Preset::motorcycle([0.1, 0.2, 0.5], 3.0),
    ];
    for (index, preset) in [car(), tank(), motorcycle()].into_iter().chain(others.map(Result::unwrap)).enumerate() {
        let (mut rig, full) = (Rig::preset(World::new(), &preset), released().throttle(1.0));
        rig.drive(full, 360);
        assert!(rig.view().speed() > 4.0 && rig.place().x.abs() < 0.5, "{index}: {:?}", rig.view());
        for steering in [1.0, -1.0, 1.0, 0.0] {
            let slides = rig.watch(full.steering(steering), 150, |rig| {
                assert!(rig.is_upright(), "{index} fell");
                (rig.view().body().rotation().inverse() * rig.velocity()).x.abs() / rig.speed()
            });
            assert!(most(slides.iter().copied()) < 0.35, "{index} slides by {}", most(slides));
            assert!(steering == 0.0 || rig.turn_rate() * steering * rig.speed() > 2.5, "{index}: {}", rig.turn_rate());
        }
        rig.drive(braked().steering(0.5), 900);
        assert!(rig.is_upright() && rig.world.sleeps(rig.id), "{index}: {:?} {:?}", rig.view(), rig.wheel(0));
    }
}

#[test]
fn braking_hard_out_of_a_turn_does_not_fishtail() {
    for (preset, speed) in [(car(), 16.0), (car(), 35.0), (motorcycle(), 16.0), (motorcycle(), 35.0)] {
        let mut rig = Rig::preset(World::new(), &preset);
        cruise(&mut rig, speed, 0.0, 900);
        cruise(&mut rig, speed, 1.0, 120);
        // A motorcycle turns the other way for a moment, as it is picked up.
        let rates = rig.watch(braked(), 420, Rig::turn_rate);
        assert!(
            least(rates.iter().copied()) > -0.25 && rates[60..].iter().all(|rate| rate.abs() < 0.05),
            "at {speed} m/s"
        );
        assert!(rig.speed() < 0.05);
    }
}

#[test]
fn a_tank_turns_on_the_spot_and_otherwise_holds_its_line() {
    let mut rig = Rig::preset(World::new(), &tank());
    rig.drive(released(), 120);
    assert!(rig.world.sleeps(rig.id));
    let start = rig.place();
    let rates = rig.watch(released().steering(1.0), 600, Rig::turn_rate);
    assert!(rates[120..].iter().all(|rate| (0.3..1.2).contains(rate)), "{:?}", rates[599]);
    assert_near((rig.place() - start).length(), 0.0, 0.1);
    assert!(rig.wheel(0).spin() > 0.0 && rig.wheel(1).spin() < 0.0 && rig.wheel(0).spin() == rig.wheel(10).spin());
    rig.drive(released().throttle(1.0), 300);
    assert!(rig.view().speed() > 8.0 && rig.turn_rate().abs() < 1e-3);
}

#[test]
fn a_tank_climbs_a_slope_of_thirty_degrees_from_a_stand() {
    let world = world_with(|settings| settings.gravity = degrees(Vec3::X, -30.0) * Vec3::Y * -G);
    let mut rig = Rig::preset(world, &tank());
    rig.drive(braked(), 120);
    rig.drive(released().throttle(1.0), 300);
    assert!(rig.view().speed() > 2.0, "{:?}", rig.view());
}

#[test]
fn a_motorcycle_stays_up_from_a_stand_through_walking_pace_and_a_shove() {
    for speed in [0.0, 1.4, 8.0, 35.0] {
        let mut rig = Rig::preset(sleepless(), &motorcycle());
        cruise(&mut rig, speed, 0.0, 1200);
        rig.world.set_angular_velocity(rig.id, [0.0, 0.0, 3.0]).unwrap();
        cruise(&mut rig, speed, 0.0, 240);
        assert_near(rig.lean(), 0.0, 0.003);
        assert_near(rig.view().speed(), speed, 1.0);
    }
}

#[test]
fn a_motorcycle_leans_as_its_turn_calls_for() {
    for (speed, steering) in [(1.4, 1.0), (5.0, -1.0), (10.0, 0.5), (15.0, 1.0), (30.0, -0.9)] {
        let mut rig = Rig::preset(sleepless(), &motorcycle());
        cruise(&mut rig, speed, 0.0, 900);
        cruise(&mut rig, speed, steering, 300);
        for _ in 0..12 {
            let before = rig.velocity();
            cruise(&mut rig, speed, steering, 10);
            let sideways = before.normalize_or_zero().cross(Vec3::Y).dot(rig.velocity() - before) * 6.0;
            assert!(sideways * steering > 0.4, "at {speed} m/s: {sideways}");
            assert_near(rig.lean().to_degrees(), math::atan2(sideways, G).to_degrees(), 1.0);
        }
    }
}

#[test]
fn a_motorcycle_that_is_knocked_flat_stays_down() {
    let mut rig = Rig::preset(World::new(), &motorcycle());
    rig.world.teleport(rig.id, [0.0, 0.3, 0.0], degrees(Vec3::Z, 88.0)).unwrap();
    rig.drive(released(), 300);
    assert!(!rig.is_upright() && rig.world.sleeps(rig.id));
}

#[test]
fn a_high_kerb_at_speed_throws_nothing_over_wherever_in_the_tick_it_is_met() {
    for (preset, height, speed, rate) in [
        (motorcycle(), 0.15, 20.0, 60.0),
        (motorcycle(), 0.15, 20.0, 120.0),
        (motorcycle(), 0.2, 10.0, 60.0),
        (car(), 0.2, 30.0, 60.0),
    ] {
        for phase in 0..10 {
            let mut rig = Rig::preset(world_with(|settings| settings.rate = rate), &preset);
            let start = Vec3::Z * (-2.0 * speed - 300.0 - speed / rate * 0.1 * phase as f32);
            rig.world.add(fixed(cuboid(9.0, 2.0 * height, 600.0), samestep::math::Position::ORIGIN + start));
            rig.world.set_velocity(rig.id, [0.0, 0.0, -speed]).unwrap();
            let rises = rig.watch(released(), 5 * rate as u32, |rig| rig.velocity().y);
            assert!(
                rig.is_upright() && most(rises.iter().copied()) < 1.6,
                "{height} m at {speed} m/s: {}",
                most(rises)
            );
        }
    }
}

#[test]
fn a_motorcycle_brakes_straight_from_any_speed() {
    for (speed, brake) in [(30.0, 1.0), (30.0, 0.4), (40.0, 0.4), (40.0, 1.0)] {
        let mut rig = Rig::preset(World::new(), &motorcycle());
        cruise(&mut rig, speed, 0.0, 1500);
        cruise(&mut rig, speed, 0.05, 90);
        let slips = rig.watch(released().brake(brake).steering(0.05), 300, |rig| rig.wheel(1).slip_angle().abs());
        assert!(most(slips.iter().copied()) < 0.05, "from {speed} m/s: {}", most(slips));
    }
}

#[test]
fn every_preset_starts_on_a_hill_and_does_not_hunt_for_gears() {
    for (preset, slope) in
        [(car(), 30.0), (car(), 17.0), (tank(), 20.0), (tank(), 28.0), (motorcycle(), 20.0), (motorcycle(), 12.0)]
    {
        let mut rig =
            Rig::preset(world_with(|settings| settings.gravity = degrees(Vec3::X, -slope) * Vec3::Y * -G), &preset);
        rig.drive(braked(), 120);
        let mut gears = rig.watch(released().throttle(1.0), 1800, |rig| rig.view().gear());
        gears.dedup();
        assert!(rig.view().speed() > 4.0 && gears.is_sorted(), "{slope}°: {} m/s, {gears:?}", rig.view().speed());
    }
}
