//! Rotations to and from angles and directions. Whatever the input, the result is finite, and a quaternion has unit
//! length to within rounding.
//!
//! All but the per-tick series work in `f64`, where no square of an `f32` overflows or underflows.

use super::float::{wide_atan2, wide_sin_cos};
use super::{DVec3, Quat, Quaternion, Real, Vec3};

type DQuat = Quaternion<f64>;

impl Quat {
    /// A right-handed turn about an axis of any length. No rotation if the axis is zero or anything is not finite.
    ///
    /// ```
    /// use samestep::math::{Quat, Vec3};
    ///
    /// let left = Quat::from_axis_angle(Vec3::Y, std::f32::consts::FRAC_PI_2);
    /// assert!((left * Vec3::Z - Vec3::X).length() < 1e-6);
    /// assert!(left.angle_between(Quat::looking_to(-Vec3::X, Vec3::Y)) < 1e-6);
    /// ```
    pub fn from_axis_angle(axis: impl Into<Vec3>, radians: f32) -> Self {
        direction(axis.into()).map_or(Self::IDENTITY, |axis| narrow(about(axis, radians.into())))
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
        direction(scaled_axis).map_or(Self::IDENTITY, |axis| narrow(about(axis, scaled_axis.widen().length())))
    }

    /// The smallest turn that takes one direction to another. They may have any length.
    ///
    /// Opposite directions give a half turn about some perpendicular axis. No rotation if either is zero or not finite.
    pub fn from_rotation_arc(from: impl Into<Vec3>, to: impl Into<Vec3>) -> Self {
        match (direction(from.into()), direction(to.into())) {
            (Some(from), Some(to)) => narrow(arc(from, to, from.perpendicular())),
            _ => Self::IDENTITY,
        }
    }

    /// The rotation of an object or camera whose -z axis points along `forward`, with its y axis as near to `up` as
    /// that allows. They may have any length. This is the inverse of glam's view rotation, `look_to_rh`.
    ///
    /// If `up` is zero, not finite or along `forward`, this is the smallest turn from -z to `forward`. No rotation if
    /// `forward` is zero or not finite.
    pub fn looking_to(forward: impl Into<Vec3>, up: impl Into<Vec3>) -> Self {
        /// Directions closer than this, in radians, may differ only by the rounding of their `f32` components.
        const PARALLEL: f64 = 1e-6;

        let Some(forward) = direction(forward.into()) else { return Self::IDENTITY };
        let (y, z) = (Vec3::Y.widen(), Vec3::Z.widen());
        let aim = arc(-z, forward, y);
        let up = aim.inverse() * direction(up.into()).unwrap_or(forward);
        let across = DVec3::new(up.x, up.y, 0.0);
        let length = across.length();
        narrow(if length < PARALLEL { aim } else { aim * arc(y, across / length, z) })
    }

    /// The rotation a fraction `t` of the way to `end`, turning at a steady rate the short way round.
    ///
    /// `t` may lie outside 0 to 1, and counts as zero if it is not finite. Both ends are normalised first, and one
    /// that is zero or not finite counts as no rotation.
    pub fn slerp(self, end: impl Into<Self>, t: f32) -> Self {
        let start = unit(self);
        let (axis, angle) = axis_angle(start.inverse() * unit(end.into()));
        narrow(start * about(axis, angle * f64::from(t)))
    }

    /// The unit axis, and the angle from 0 to π. No rotation gives x and zero, as does a quaternion that is zero or
    /// not finite.
    pub fn to_axis_angle(self) -> (Vec3, f32) {
        let (axis, angle) = axis_angle(unit(self));
        (axis.narrow(), angle as f32)
    }

    /// The angle of the smallest turn from this rotation to another, from 0 to π. It is accurate for tiny angles too.
    /// A quaternion that is zero or not finite counts as no rotation.
    pub fn angle_between(self, other: impl Into<Self>) -> f32 {
        axis_angle(unit(self).inverse() * unit(other.into())).1 as f32
    }
}

/// The unit vector along `vector`, if there is one.
fn direction(vector: Vec3) -> Option<DVec3> {
    (vector.is_finite() && vector != Vec3::ZERO).then(|| vector.widen() / vector.widen().length())
}

fn unit(rotation: Quat) -> DQuat {
    let finite = rotation.vector().is_finite() && rotation.w.is_finite();
    let rotation = if finite { rotation } else { Quat::IDENTITY };
    DQuat::from_parts(rotation.vector().widen(), rotation.w.into()).normalize()
}

fn narrow(rotation: DQuat) -> Quat {
    Quat::from_parts(rotation.vector().narrow(), rotation.w as f32)
}

/// A turn about a unit axis, or none if the angle is not finite.
fn about(axis: DVec3, radians: f64) -> DQuat {
    let half_angle = (0.5 * radians) as f32;
    if !half_angle.is_finite() {
        return Quat::IDENTITY.widen();
    }
    let (sin, cos) = wide_sin_cos(half_angle);
    DQuat::from_parts(axis * sin, cos)
}

/// The inverse of [`about`], the short way round. The arc cosine of `w` would lose half the digits of a small angle.
fn axis_angle(rotation: DQuat) -> (DVec3, f64) {
    let sin = rotation.vector().length();
    if sin == 0.0 {
        return (Vec3::X.widen(), 0.0);
    }
    let axis = rotation.vector() / if rotation.w < 0.0 { -sin } else { sin };
    (axis, 2.0 * wide_atan2(sin, rotation.w.magnitude()))
}

/// The smallest turn from one unit vector to another, or a half turn about `fallback` if they are opposite.
fn arc(from: DVec3, to: DVec3, fallback: DVec3) -> DQuat {
    /// A shorter sum than this has fewer good digits than the half turn has.
    const OPPOSITE: f64 = 1e-8;

    // The quaternion holds the sine and cosine of the turn to the bisector. That cosine is half the sum's length,
    // which stays accurate near a half turn, where 1 + from·to cancels.
    let sum = from + to;
    let length = sum.length();
    if length < OPPOSITE {
        DQuat::from_parts(fallback, 0.0)
    } else {
        DQuat::from_parts(from.cross(sum) / length, 0.5 * length)
    }
}
