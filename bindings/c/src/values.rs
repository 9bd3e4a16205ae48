//! Numbers, vectors, ids and hashes. None of these can grow.

use std::time::Duration;

use samestep::math::{Position, Quat, Vec3};
use samestep::{BodyId, ColliderId, Digest, JointId};

use crate::prelude::*;

/// In place of an id or a key: there is none.
pub const SST_NONE: u64 = u64::MAX;

/// 0 or 1. Any other value is refused.
#[derive(Clone, Copy, Default)]
#[repr(transparent)]
pub struct SstBool(u8);

/// Names a body. If the body was given a key, this is that key.
#[derive(Clone, Copy, Default)]
#[repr(transparent)]
pub struct SstBodyId(pub u64);

/// Names a joint. If the joint was given a key, this is that key.
#[derive(Clone, Copy, Default)]
#[repr(transparent)]
pub struct SstJointId(pub u64);

/// Names a collider.
#[derive(Clone, Copy)]
#[repr(C)]
pub struct SstColliderId {
    pub body: SstBodyId,
    /// How many colliders the body was given before this one.
    pub index: u32,
}

/// An offset, a direction or a velocity.
#[derive(Clone, Copy, Default)]
#[repr(C)]
pub struct SstVec3 {
    pub x: f32,
    pub y: f32,
    pub z: f32,
}

/// A place in the world, in metres. The engine holds multiples of 2^-32, each of which is exact as a double within the
/// world's range. So a position that is read and given back has the same bits.
#[derive(Clone, Copy, Default)]
#[repr(C)]
pub struct SstPosition {
    pub x: f64,
    pub y: f64,
    pub z: f64,
}

/// A rotation. No rotation is {0, 0, 0, 1}.
#[derive(Clone, Copy)]
#[repr(C)]
pub struct SstQuat {
    pub x: f32,
    pub y: f32,
    pub z: f32,
    pub w: f32,
}

/// A number that may be left out.
#[derive(Clone, Copy, Default)]
#[repr(C)]
pub struct SstOptionalFloat {
    pub is_set: SstBool,
    pub value: f32,
}

/// A vector that may be left out.
#[derive(Clone, Copy, Default)]
#[repr(C)]
pub struct SstOptionalVec3 {
    pub is_set: SstBool,
    pub value: SstVec3,
}

/// A BLAKE3 hash. Any few of its bytes make a shorter one.
#[derive(Clone, Copy, Default)]
#[repr(C)]
pub struct SstHash {
    pub bytes: [u8; 32],
}

macro_rules! conversions {
    ($($from:ty => $to:ty: |$it:ident| $value:expr,)*) => {$(
        impl From<$from> for $to {
            fn from($it: $from) -> Self {
                $value
            }
        }
    )*};
}

conversions! {
    bool => SstBool: |it| Self(it.into()),
    Digest => SstHash: |it| Self { bytes: *it.as_bytes() },
    BodyId => SstBodyId: |it| Self(it.to_bits()),
    SstBodyId => BodyId: |it| Self::from_bits(it.0),
    JointId => SstJointId: |it| Self(it.to_bits()),
    SstJointId => JointId: |it| Self::from_bits(it.0),
    ColliderId => SstColliderId: |it| Self { body: it.body().into(), index: it.index() },
    SstColliderId => ColliderId: |it| Self::new(it.body.into(), it.index),
    Vec3 => SstVec3: |it| Self { x: it.x, y: it.y, z: it.z },
    SstVec3 => Vec3: |it| Self::new(it.x, it.y, it.z),
    Quat => SstQuat: |it| Self { x: it.x, y: it.y, z: it.z, w: it.w },
    SstQuat => Quat: |it| Self::from_xyzw(it.x, it.y, it.z, it.w),
    Position => SstPosition: |it| {
        let [x, y, z] = it.to_array();
        Self { x, y, z }
    },
    SstPosition => Position: |it| [it.x, it.y, it.z].into(),
}

plain_mirrors!(SstVec3 = Vec3, SstQuat = Quat, SstPosition = Position);

impl Default for SstQuat {
    fn default() -> Self {
        Quat::IDENTITY.into()
    }
}

impl Default for SstColliderId {
    fn default() -> Self {
        Self { body: SstBodyId(SST_NONE), index: 0 }
    }
}

impl SstBodyId {
    pub fn optional(self) -> Option<BodyId> {
        (self.0 != SST_NONE).then(|| self.into())
    }
}

impl Mirror for SstBool {
    type Engine = bool;

    fn import(self) -> Outcome<bool> {
        match self.0 {
            0 | 1 => Ok(self.0 == 1),
            other => Err(Failure::argument(format!("{other} is not an SstBool, which is 0 or 1"))),
        }
    }

    fn export(engine: bool) -> Self {
        engine.into()
    }
}

macro_rules! optionals {
    ($($name:ident = $engine:ty),*) => {$(
        impl Mirror for $name {
            type Engine = Option<$engine>;

            fn import(self) -> Outcome<Self::Engine> {
                self.is_set.import()?.then(|| self.value.import()).transpose()
            }

            fn export(engine: Self::Engine) -> Self {
                Self { is_set: engine.is_some().into(), value: Mirror::export(engine.unwrap_or_default()) }
            }
        }
    )*};
}

optionals!(SstOptionalFloat = f32, SstOptionalVec3 = Vec3);

/// Sets something on a builder if there is a value for it.
pub fn apply<B, T>(builder: B, value: Option<T>, set: impl FnOnce(B, T) -> B) -> B {
    match value {
        Some(value) => set(builder, value),
        None => builder,
    }
}

/// A value that cannot grow and may be null, as the engine's type.
pub fn nullable<T: Mirror + Copy>(pointer: In<T>) -> Outcome<Option<T::Engine>> {
    pointer.optional(|it| it.get()?.import())
}

pub fn duration(seconds: f64) -> Outcome<Duration> {
    Duration::try_from_secs_f64(seconds)
        .map_err(|_| Failure::new(SstStatus::OutOfRange, format!("{seconds} is not a length of time in seconds")))
}

/// Refuses a null callback.
pub fn callback<F>(function: Option<F>, name: &str) -> Outcome<F> {
    function.ok_or_else(|| Failure::new(SstStatus::NullPointer, format!("the callback `{name}` is null")))
}

/// The item at an index that the caller gave.
pub fn nth<I: IntoIterator<IntoIter: ExactSizeIterator>>(items: I, index: usize, noun: &str) -> Outcome<I::Item> {
    let mut items = items.into_iter();
    let count = items.len();
    items
        .nth(index)
        .ok_or_else(|| Failure::new(SstStatus::OutOfRange, format!("there is no {noun} {index} among {count}")))
}

/// An array of values that cannot grow, as the engine's type.
pub fn import_all<T: Mirror + Copy>(items: In<T>, count: usize) -> Outcome<Vec<T::Engine>> {
    items.list(count)?.map(T::import).collect()
}
