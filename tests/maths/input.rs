//! Quantised input is symmetric, exact where players notice, two bytes long, and safe to read whatever the bytes.

use std::f64::consts::TAU;

use samestep::math::{Angle, Random, Stick};

use crate::oracle::{BOUND, ulps};
use crate::special_floats;

fn length(stick: Stick) -> f64 {
    f64::from(stick.x()).hypot(stick.y().into())
}

#[test]
fn a_stick_is_exact_at_the_centre_and_the_ends_of_its_axes() {
    for [x, y] in [[0.0, 0.0], [1.0, 0.0], [-1.0, 0.0], [0.0, 1.0], [0.0, -1.0]] {
        for stick in [Stick::new(x, y), Stick::new(9.0 * x, 9.0 * y), Stick::with_dead_zone(x, y, 0.3)] {
            assert_eq!(stick.to_array().map(f32::to_bits), [x, y].map(f32::to_bits));
        }
    }
}

#[test]
fn a_stick_is_symmetric_and_near_its_input() {
    let mut random = Random::new(1);
    for _ in 0..100_000 {
        let (x, y) = (random.range(-1.2..1.2), random.range(-1.2..1.2));
        let stick = Stick::new(x, y);
        assert_eq!(Stick::new(-y, x).to_array(), [-stick.y(), stick.x()]);
        let scale = x.hypot(y).max(1.0);
        let bound = if scale > 1.0 || x.hypot(y) < 0.98 { 0.0057 } else { 0.012 };
        assert!((stick.x() - x / scale).hypot(stick.y() - y / scale) < bound, "{x}, {y}");
    }
}

#[test]
fn full_deflection_is_as_long_in_every_direction() {
    for steps in 0..=u16::MAX {
        let (y, x) = Angle::from_bits(steps).sin_cos();
        assert!(length(Stick::new(x, y)) > 1.0 - 2e-7);
    }
}

#[test]
fn any_two_bytes_are_a_stick_in_the_unit_disc() {
    for bytes in (0..=u16::MAX).map(u16::to_le_bytes) {
        let stick: Stick = postcard::from_bytes(&bytes).unwrap();
        let [x, y] = stick.to_array();
        assert!(x * x + y * y <= 1.0, "{stick:?}");
        assert_eq!(postcard::to_stdvec(&stick).unwrap(), bytes);
    }
}

#[test]
fn the_dead_zone_is_round_and_the_travel_starts_at_its_edge() {
    assert_eq!(Stick::with_dead_zone(0.14, -0.14, 0.2), Stick::CENTRE);
    assert_eq!(Stick::with_dead_zone(0.205, 0.0, 0.2).to_bits(), [1, 0]);
    assert_eq!(Stick::with_dead_zone(0.36, 0.48, 0.2), Stick::new(0.3, 0.4));
    assert_eq!(Stick::with_dead_zone(5.0, 0.0, 1.0), Stick::CENTRE);
    for radius in [-1.0, f32::NAN] {
        assert_eq!(Stick::with_dead_zone(0.3, 0.4, radius), Stick::new(0.3, 0.4));
    }
}

#[test]
fn a_broken_axis_gives_the_centre_or_the_rim() {
    for (x, y) in special_floats().flat_map(|x| special_floats().map(move |y| (x, y))) {
        let pushed = !x.is_nan() && !y.is_nan() && x.hypot(y) >= 1.0;
        assert!((length(Stick::new(x, y)) - f64::from(pushed)).abs() < 2e-7, "{x}, {y}");
    }
}

#[test]
fn every_angle_survives_conversion() {
    for steps in 0..=u16::MAX {
        let angle = Angle::from_bits(steps);
        assert_eq!(Angle::from_radians(angle.to_radians()), angle);
        assert_eq!(Angle::from_degrees(angle.to_degrees()), angle);
        assert_eq!(f64::from(angle.to_degrees()), f64::from(steps as i16) * 360.0 / 65_536.0);
        assert_eq!(postcard::to_stdvec(&angle).unwrap(), steps.to_le_bytes());
        assert_eq!(postcard::from_bytes(&steps.to_le_bytes()), Ok(angle));
    }
}

#[test]
fn sines_of_angles_meet_the_bound_and_are_exact_at_quarter_turns() {
    for steps in 0..=u16::MAX {
        let (sin, cos) = Angle::from_bits(steps).sin_cos();
        let radians = f64::from(steps) / 65_536.0 * TAU;
        let exact = |value: f64| if steps % 0x4000 == 0 { value.round() + 0.0 } else { value };
        assert!(ulps(sin, exact(radians.sin())) <= BOUND && ulps(cos, exact(radians.cos())) <= BOUND, "{steps}");
    }
}

#[test]
fn an_angle_is_the_nearest_step() {
    let assert_nearest = |angle: Angle, turns: f64| {
        let error = (f64::from(angle.to_bits()) / 65_536.0 - turns + 0.5).rem_euclid(1.0) - 0.5;
        assert!(error.abs() * 65_536.0 < 0.500_001, "{angle:?} for {turns} turns");
    };
    for x in (0..=u32::MAX).step_by(40_009).map(f32::from_bits).chain(special_floats()) {
        let wide = f64::from(x);
        assert_nearest(Angle::from_radians(x), if x.is_finite() { wide.sin().atan2(wide.cos()) / TAU } else { 0.0 });
        assert_nearest(Angle::from_degrees(x), if x.abs() <= 1e9 { wide % 360.0 / 360.0 } else { 0.0 });
    }
}

#[test]
fn angles_wrap() {
    let mut angle = Angle::HALF_TURN + Angle::QUARTER_TURN;
    assert_eq!(angle, -Angle::QUARTER_TURN);
    angle += Angle::QUARTER_TURN;
    assert_eq!(angle, Angle::ZERO);
    angle -= Angle::HALF_TURN;
    assert_eq!(angle.to_degrees(), -180.0);
}
