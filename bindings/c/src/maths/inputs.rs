//! Sticks and angles, quantised for a player's input.

use samestep::math::{Angle, Stick};

/// The deflection of a thumbstick, in steps of 1/127.
#[derive(Clone, Copy)]
#[repr(C)]
pub struct SstStick {
    pub x: i8,
    pub y: i8,
}

/// Quantises two axes that run from -1 to 1, to within the unit disc. A deflection up to `dead_zone` gives the centre.
#[unsafe(no_mangle)]
pub extern "C" fn sst_stick_new(x: f32, y: f32, dead_zone: f32) -> SstStick {
    let [x, y] = Stick::with_dead_zone(x, y, dead_zone).to_bits();
    SstStick { x, y }
}

/// The deflection along x, from -1 to 1.
#[unsafe(no_mangle)]
pub extern "C" fn sst_stick_x(stick: SstStick) -> f32 {
    Stick::from_bits([stick.x, stick.y]).x()
}

/// The deflection along y.
#[unsafe(no_mangle)]
pub extern "C" fn sst_stick_y(stick: SstStick) -> f32 {
    Stick::from_bits([stick.x, stick.y]).y()
}

/// Quantises an angle of any size to steps of 1/65,536 turn.
#[unsafe(no_mangle)]
pub extern "C" fn sst_angle_from_radians(radians: f32) -> u16 {
    Angle::from_radians(radians).to_bits()
}

/// Such an angle in radians, from -pi to just under pi.
#[unsafe(no_mangle)]
pub extern "C" fn sst_angle_to_radians(steps: u16) -> f32 {
    Angle::from_bits(steps).to_radians()
}
