//! Between Bevy's maths and the engine's. Numbers are only copied, so no arithmetic of Bevy's reaches the state.

use bevy::math::{Quat, Vec3};
use samestep::math::{self, Position};

/// Turns one of Bevy's values into the engine's, whose arithmetic gives the same bits on every platform.
///
/// Where the engine wants a [`Position`], pass `to_array()`.
pub trait ToEngine {
    /// The engine's type.
    type Output;

    /// The same numbers, in the engine's type.
    fn to_engine(self) -> Self::Output;
}

/// Turns one of the engine's values into Bevy's.
pub trait ToBevy {
    /// Bevy's type.
    type Output;

    /// The same numbers, in Bevy's type. A [`Position`] is rounded to `f32`.
    fn to_bevy(self) -> Self::Output;
}

macro_rules! twins {
    ($($name:ident),*) => {$(
        impl ToEngine for $name {
            type Output = math::$name;

            #[inline]
            fn to_engine(self) -> math::$name {
                self.to_array().into()
            }
        }

        impl ToBevy for math::$name {
            type Output = $name;

            #[inline]
            fn to_bevy(self) -> $name {
                $name::from_array(self.to_array())
            }
        }
    )*};
}

twins!(Vec3, Quat);

impl ToBevy for Position {
    type Output = Vec3;

    #[inline]
    fn to_bevy(self) -> Vec3 {
        const STEP: f32 = 1.0 / (1_u64 << 32) as f32;
        Vec3::from_array([self.x, self.y, self.z].map(|coordinate| coordinate.to_bits() as f32 * STEP))
    }
}
