//! Positions, vectors and rotations, in an order of operations that no C compiler can change.

use samestep::math::{Position, Quat, Vec3};

use super::scalars::SstFixed;
use crate::prelude::*;

/// A position as the engine holds it, for games whose own logic is in fixed point.
#[derive(Clone, Copy)]
#[repr(C)]
pub struct SstFixedPosition {
    pub x: SstFixed,
    pub y: SstFixed,
    pub z: SstFixed,
}

/// The nearest position that the engine can hold.
#[unsafe(no_mangle)]
pub extern "C" fn sst_position_to_fixed(position: SstPosition) -> SstFixedPosition {
    let Position { x, y, z } = position.into();
    SstFixedPosition { x: x.into(), y: y.into(), z: z.into() }
}

/// The same position as doubles, which is exact within the world's range.
#[unsafe(no_mangle)]
pub extern "C" fn sst_position_from_fixed(position: SstFixedPosition) -> SstPosition {
    Position::new(position.x.get(), position.y.get(), position.z.get()).into()
}

/// A position moved by an offset.
#[unsafe(no_mangle)]
pub extern "C" fn sst_position_add(position: SstPosition, offset: SstVec3) -> SstPosition {
    (Position::from(position) + Vec3::from(offset)).into()
}

/// The offset from `b` to `a`.
#[unsafe(no_mangle)]
pub extern "C" fn sst_position_sub(a: SstPosition, b: SstPosition) -> SstVec3 {
    (Position::from(a) - Position::from(b)).into()
}

/// A sum.
#[unsafe(no_mangle)]
pub extern "C" fn sst_vec3_add(a: SstVec3, b: SstVec3) -> SstVec3 {
    (Vec3::from(a) + Vec3::from(b)).into()
}

/// A difference.
#[unsafe(no_mangle)]
pub extern "C" fn sst_vec3_sub(a: SstVec3, b: SstVec3) -> SstVec3 {
    (Vec3::from(a) - Vec3::from(b)).into()
}

/// A multiple.
#[unsafe(no_mangle)]
pub extern "C" fn sst_vec3_scale(vector: SstVec3, factor: f32) -> SstVec3 {
    (Vec3::from(vector) * factor).into()
}

/// The dot product.
#[unsafe(no_mangle)]
pub extern "C" fn sst_vec3_dot(a: SstVec3, b: SstVec3) -> f32 {
    Vec3::from(a).dot(b.into())
}

/// The right-handed cross product.
#[unsafe(no_mangle)]
pub extern "C" fn sst_vec3_cross(a: SstVec3, b: SstVec3) -> SstVec3 {
    Vec3::from(a).cross(b.into()).into()
}

/// The length.
#[unsafe(no_mangle)]
pub extern "C" fn sst_vec3_length(vector: SstVec3) -> f32 {
    Vec3::from(vector).length()
}

/// The unit vector in this direction, or zero if it is too short to have one.
#[unsafe(no_mangle)]
pub extern "C" fn sst_vec3_normalize(vector: SstVec3) -> SstVec3 {
    Vec3::from(vector).normalize_or_zero().into()
}

/// A vector, shortened to `limit` if it is longer.
#[unsafe(no_mangle)]
pub extern "C" fn sst_vec3_clamp_length(vector: SstVec3, limit: f32) -> SstVec3 {
    Vec3::from(vector).clamp_length(limit).into()
}

/// The vector a fraction `t` of the way from `a` to `b`.
#[unsafe(no_mangle)]
pub extern "C" fn sst_vec3_lerp(a: SstVec3, b: SstVec3, t: f32) -> SstVec3 {
    Vec3::from(a).lerp(b.into(), t).into()
}

/// A right-handed turn about an axis of any length.
#[unsafe(no_mangle)]
pub extern "C" fn sst_quat_from_axis_angle(axis: SstVec3, radians: f32) -> SstQuat {
    Quat::from_axis_angle(axis, radians).into()
}

/// A right-handed turn about a vector, by its length in radians.
#[unsafe(no_mangle)]
pub extern "C" fn sst_quat_from_scaled_axis(scaled_axis: SstVec3) -> SstQuat {
    Quat::from_scaled_axis(scaled_axis).into()
}

/// The smallest turn that takes one direction to another.
#[unsafe(no_mangle)]
pub extern "C" fn sst_quat_from_arc(from: SstVec3, to: SstVec3) -> SstQuat {
    Quat::from_rotation_arc(from, to).into()
}

/// The rotation whose -z axis points along `forward`, with its y axis as near to `up` as it can be.
#[unsafe(no_mangle)]
pub extern "C" fn sst_quat_looking_to(forward: SstVec3, up: SstVec3) -> SstQuat {
    Quat::looking_to(forward, up).into()
}

/// The rotation that turns by `b` and then by `a`.
#[unsafe(no_mangle)]
pub extern "C" fn sst_quat_mul(a: SstQuat, b: SstQuat) -> SstQuat {
    (Quat::from(a) * Quat::from(b)).into()
}

/// A vector, turned.
#[unsafe(no_mangle)]
pub extern "C" fn sst_quat_rotate(rotation: SstQuat, vector: SstVec3) -> SstVec3 {
    (Quat::from(rotation) * Vec3::from(vector)).into()
}

/// The opposite rotation.
#[unsafe(no_mangle)]
pub extern "C" fn sst_quat_inverse(rotation: SstQuat) -> SstQuat {
    Quat::from(rotation).inverse().into()
}

/// A quaternion at unit length, or no rotation if it is too short to be one.
#[unsafe(no_mangle)]
pub extern "C" fn sst_quat_normalize(rotation: SstQuat) -> SstQuat {
    Quat::from(rotation).normalize().into()
}

/// The rotation a fraction `t` of the way from `a` to `b`, the short way round.
#[unsafe(no_mangle)]
pub extern "C" fn sst_quat_slerp(a: SstQuat, b: SstQuat, t: f32) -> SstQuat {
    Quat::from(a).slerp(b, t).into()
}

/// The angle of the smallest turn from one rotation to another, from 0 to pi.
#[unsafe(no_mangle)]
pub extern "C" fn sst_quat_angle_between(a: SstQuat, b: SstQuat) -> f32 {
    Quat::from(a).angle_between(b)
}
