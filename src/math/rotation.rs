//! Making rotations from angles and directions. Whatever the input, the result is a finite unit quaternion.

use super::{DVec3, Quat, Vec3, sin_cos};

impl Quat {
    /// A right-handed turn about an axis of any length. No rotation if the axis is zero or anything is not finite.
    pub fn from_axis_angle(axis: impl Into<Vec3>, radians: f32) -> Self {
        match direction(axis.into()) {
            Some(axis) if radians.is_finite() => Self::from_half_angle(axis, 0.5 * radians),
            _ => Self::IDENTITY,
        }
    }

    /// A right-handed turn about a vector, by its length in radians. No rotation if it is zero or not finite.
    #[inline]
    pub fn from_scaled_axis(scaled_axis: impl Into<Vec3>) -> Self {
        /// Below this square of the angle (40°), the first terms left out of the series are under 10⁻⁸.
        const SERIES_LIMIT: f32 = 0.5;

        let scaled_axis = scaled_axis.into();
        let square = scaled_axis.length_squared();
        if square < SERIES_LIMIT {
            // sin(θ/2)/θ and cos(θ/2) are even in θ, so they need no square root.
            let scale = 0.5 - square * (1.0 / 48.0 - square * (1.0 / 3840.0 - square * (1.0 / 645_120.0)));
            let w = 1.0 - square * (1.0 / 8.0 - square * (1.0 / 384.0 - square * (1.0 / 46_080.0)));
            // Adding zero turns -0 into +0, so that every zero vector gives the bits of the identity.
            Self::from_parts(scaled_axis * scale + Vec3::ZERO, w)
        } else {
            Self::from_long_scaled_axis(scaled_axis)
        }
    }

    #[cold]
    fn from_long_scaled_axis(scaled_axis: Vec3) -> Self {
        let half_angle = (0.5 * scaled_axis.widen().length()) as f32;
        direction(scaled_axis).map_or(Self::IDENTITY, |axis| Self::from_half_angle(axis, half_angle))
    }

    fn from_half_angle(axis: DVec3, half_angle: f32) -> Self {
        let (sin, cos) = sin_cos(half_angle);
        Self::from_parts((axis * sin.into()).narrow(), cos)
    }
}

/// The unit vector along `vector`, if there is one. In `f64`, no square of an `f32` overflows or underflows.
fn direction(vector: Vec3) -> Option<DVec3> {
    (vector.is_finite() && vector != Vec3::ZERO).then(|| vector.widen() / vector.widen().length())
}
