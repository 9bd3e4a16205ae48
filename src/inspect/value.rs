//! What a field holds, and how far apart two of them are.

use std::fmt;

use serde::{Deserialize, Serialize};

use crate::math::Fixed;
use crate::{BodyId, JointId};

/// The content of a [`Field`](super::Field). Two are equal if their bits are, so NaN equals itself and `-0` is not `0`.
///
/// A number prints with the fewest digits that give its bits back.
// Files name a variant by its place, so variants are only ever appended.
#[derive(Clone, Debug, Serialize, Deserialize)]
#[non_exhaustive]
pub enum Value {
    /// An empty `Option`.
    None,
    /// A flag.
    Bool(bool),
    /// An integer of any width.
    Integer(i128),
    /// A single-precision number.
    F32(f32),
    /// A double-precision number.
    F64(f64),
    /// A coordinate of a [`Position`](crate::math::Position).
    Coordinate(Fixed),
    /// A string, the name of an enum's variant, or bytes in hexadecimal.
    Text(String),
    /// A body's id.
    Body(BodyId),
    /// A joint's id.
    Joint(JointId),
}

impl Value {
    /// The value of a float or a coordinate.
    pub fn to_f64(&self) -> Option<f64> {
        match *self {
            Self::F32(number) => Some(number.into()),
            Self::F64(number) => Some(number),
            Self::Coordinate(number) => Some(number.to_num()),
            _ => None,
        }
    }

    pub(super) fn ulps_from(&self, other: &Self) -> Option<u64> {
        // A float's bits count its steps from zero.
        let signed = |is_negative: bool, steps: u64| if is_negative { -(steps as i64) } else { steps as i64 };
        let [a, b] = match (self, other) {
            _ if self.to_f64()?.is_nan() || other.to_f64()?.is_nan() => return None,
            (Self::F32(a), Self::F32(b)) => [a, b].map(|x| signed(x.is_sign_negative(), x.abs().to_bits().into())),
            (Self::F64(a), Self::F64(b)) => [a, b].map(|x| signed(x.is_sign_negative(), x.abs().to_bits())),
            (Self::Coordinate(a), Self::Coordinate(b)) => [a.to_bits(), b.to_bits()],
            _ => return None,
        };
        Some(a.abs_diff(b))
    }
}

impl PartialEq for Value {
    fn eq(&self, other: &Self) -> bool {
        match (self, other) {
            (Self::None, Self::None) => true,
            (Self::Bool(a), Self::Bool(b)) => a == b,
            (Self::Integer(a), Self::Integer(b)) => a == b,
            (Self::F32(a), Self::F32(b)) => a.to_bits() == b.to_bits(),
            (Self::F64(a), Self::F64(b)) => a.to_bits() == b.to_bits(),
            (Self::Coordinate(a), Self::Coordinate(b)) => a == b,
            (Self::Text(a), Self::Text(b)) => a == b,
            (Self::Body(a), Self::Body(b)) => a == b,
            (Self::Joint(a), Self::Joint(b)) => a == b,
            _ => false,
        }
    }
}

impl fmt::Display for Value {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::None => formatter.write_str("none"),
            Self::Bool(flag) => write!(formatter, "{flag}"),
            Self::Integer(number) => write!(formatter, "{number}"),
            Self::F32(number) if number.is_nan() => write!(formatter, "NaN({:#x})", number.to_bits()),
            Self::F64(number) if number.is_nan() => write!(formatter, "NaN({:#x})", number.to_bits()),
            Self::F32(number) => write!(formatter, "{number:?}"),
            Self::F64(number) => write!(formatter, "{number:?}"),
            Self::Coordinate(number) => write!(formatter, "{number}"),
            Self::Text(text) => write!(formatter, "{text:?}"),
            Self::Body(body) => write!(formatter, "{body}"),
            Self::Joint(joint) => write!(formatter, "{joint}"),
        }
    }
}
