//! Vectors, ids, ticks and hashes.

use samestep::math::{Position, Quat, Vec3};
use samestep::{BodyId, ColliderId, Digest, JointId, Tick};
use wasm_bindgen::JsValue;

use crate::boundary::{FromJs, Thrown, host};

const MAX_SAFE: f64 = ((1_u64 << 53) - 1) as f64;

fn components<const N: usize>(value: &JsValue) -> Thrown<[f64; N]> {
    let mut components = [0.0; N];
    for (index, component) in (0..).zip(&mut components) {
        *component = host::component(value, index, N as u32)?;
    }
    Ok(components)
}

fn vector([x, y, z]: [f64; 3]) -> JsValue {
    host::vector(x, y, z)
}

/// A key is its own number, and the counter runs down from -1. Only an id that no number holds has none.
pub fn id_number(bits: u64) -> Option<f64> {
    let number = if bits <= BodyId::MAX_KEY { bits as f64 } else { -1.0 - (bits & BodyId::MAX_KEY) as f64 };
    (number.abs() <= MAX_SAFE).then_some(number)
}

fn write_id(bits: u64) -> JsValue {
    id_number(bits).map_or_else(|| bits.into(), JsValue::from)
}

fn read_id(value: &JsValue) -> Thrown<u64> {
    let id = host::id_of(value)?;
    if id.is_bigint() {
        return u64::from_js(&id);
    }
    let number = host::integer(&id, -MAX_SAFE, MAX_SAFE)?;
    Ok(if number < 0.0 { (-1.0 - number) as u64 | !BodyId::MAX_KEY } else { number as u64 })
}

from_js! {
    Vec3 as "Vec3Like" * 3: |value| components::<3>(value)?.map(|it| it as f32).into(),
    Position as "Vec3Like" * 3: |value| components::<3>(value)?.into(),
    Quat as "QuatLike" * 4: |value| components::<4>(value)?.map(|it| it as f32).into(),
    Tick as "number": |value| Self(host::integer(value, 0.0, MAX_SAFE)? as u64),
    BodyId as "BodyId | BodyView": |value| Self::from_bits(read_id(value)?),
    JointId as "JointId | JointView": |value| Self::from_bits(read_id(value)?),
    ColliderId as "ColliderId | ColliderView": |value| {
        let mut fields = names!(body index).pick(&host::id_of(value)?)?;
        Self::new(fields.take()?, fields.take()?)
    },
}

to_js! {
    Vec3 as "Vec3": |it| vector(it.to_array().map(f64::from)),
    Position as "Vec3": |it| vector(it.to_array()),
    Quat as "Quat": |it| host::quaternion(it.x, it.y, it.z, it.w),
    Tick as "number": |it| JsValue::from(it.0 as f64),
    BodyId as "BodyId": |it| write_id(it.to_bits()),
    JointId as "JointId": |it| write_id(it.to_bits()),
    Digest as "string": |it| it.to_string().into(),
}

outputs! { ColliderId as "ColliderId" |it| { body: BodyId, index: u32 } }
