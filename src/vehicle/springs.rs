//! Shares the chassis's mass among the wheels, as equal springs would if it stood level. Springs that are tuned to
//! those shares all sag equally.

use super::WheelDef;
use crate::math::{Real, Vec3};

/// A wheel that would carry less, as one does when the centre of mass is beyond the others, counts with this much of
/// an equal share.
const LEAST_SHARE: f32 = 0.1;

/// A share is `1/n + slope · (wheel − mean)`, with the least-squares slope that balances the centre of mass.
pub(crate) struct Shares {
    mean: Vec3,
    slope: Vec3,
    equal: f32,
    scale: f32,
}

impl Shares {
    pub fn new(wheels: &[WheelDef], centre: Vec3) -> Self {
        let equal = 1.0 / wheels.len() as f32;
        let mean = wheels.iter().fold(Vec3::ZERO, |sum, wheel| sum + wheel.position) * equal;
        let [xx, zz, xz] = wheels
            .iter()
            .map(|wheel| wheel.position - mean)
            .fold([0.0; 3], |[xx, zz, xz], arm| [xx + arm.x * arm.x, zz + arm.z * arm.z, xz + arm.x * arm.z]);
        // Wheels in one line cannot balance anything across it.
        let (slack, off) = (1e-5 * (xx + zz), centre - mean);
        let (xx, zz) = (xx + slack, zz + slack);
        let slope =
            Vec3::new(zz * off.x - xz * off.z, 0.0, xx * off.z - xz * off.x) * (xx * zz - xz * xz).inverse_or_zero();
        let unscaled = Self { mean, slope, equal, scale: 1.0 };
        Self { scale: wheels.iter().fold(0.0, |sum, wheel| sum + unscaled.of(wheel)).inverse_or_zero(), ..unscaled }
    }

    pub fn of(&self, wheel: &WheelDef) -> f32 {
        (self.equal + self.slope.dot(wheel.position - self.mean)).greater(LEAST_SHARE * self.equal) * self.scale
    }
}
