//! The choice of vector instructions, made at run time. It changes the speed and never a bit.

use std::fmt;
use std::str::FromStr;

use fearless_simd::Level;

use super::Lanes;
use super::wide::X4;
use crate::{Error, SimdLevel};

/// Work that is generic over the lane type.
pub(crate) trait WithLanes {
    type Output;

    fn call<L: Lanes>(self, zero: L) -> Self::Output;
}

impl SimdLevel {
    /// Every level, whether or not this processor has it.
    pub const ALL: &[Self] =
        &[Self::Scalar, Self::Emulated16, Self::Sse2, Self::Avx2, Self::Avx512, Self::Neon, Self::Wasm];

    /// The fastest level that this processor has.
    pub fn widest() -> Self {
        let real = |level: &Self| *level != Self::Emulated16 && level.is_available();
        Self::ALL.iter().copied().rfind(real).unwrap_or(Self::Scalar)
    }

    /// Whether this processor has the level.
    pub fn is_available(self) -> bool {
        struct Nothing;
        impl WithLanes for Nothing {
            type Output = ();

            fn call<L: Lanes>(self, _: L) {}
        }
        self.dispatch(Nothing).is_some()
    }

    /// The level's name in lower case, which [`FromStr`] reads back.
    pub fn name(self) -> &'static str {
        match self {
            Self::Scalar => "scalar",
            Self::Emulated16 => "emulated16",
            Self::Sse2 => "sse2",
            Self::Avx2 => "avx2",
            Self::Avx512 => "avx512",
            Self::Neon => "neon",
            Self::Wasm => "wasm",
        }
    }

    /// Calls `work` with this level's lanes, if the processor has them.
    pub(crate) fn dispatch<W: WithLanes>(self, work: W) -> Option<W::Output> {
        let found = Level::new();
        match self {
            Self::Scalar => Some(work.call(0.0_f32)),
            #[cfg(not(target_family = "wasm"))]
            Self::Emulated16 => Some(work.call(super::wide::X16::zero(narrowest(found)?))),
            #[cfg(any(target_arch = "x86", target_arch = "x86_64"))]
            Self::Avx2 => Some(work.call(super::wide::X8::zero(found.as_avx2()?))),
            #[cfg(any(target_arch = "x86", target_arch = "x86_64"))]
            Self::Avx512 => Some(work.call(super::wide::X16::zero(found.as_avx512()?))),
            _ if Some(self) == NARROWEST => Some(work.call(X4::zero(narrowest(found)?))),
            _ => None,
        }
    }
}

/// Names the four-lane level of the target, and the way to its token.
macro_rules! narrowest {
    ($($target:meta => $level:expr, $token:expr;)*) => {
        $(
            #[cfg($target)]
            const NARROWEST: Option<SimdLevel> = Some($level);
            #[cfg($target)]
            #[inline(always)]
            pub(super) fn narrowest(found: Level) -> Option<impl fearless_simd::Simd> {
                $token(found)
            }
        )*
        #[cfg(not(any($($target),*)))]
        const NARROWEST: Option<SimdLevel> = None;
        #[cfg(not(any($($target),*)))]
        #[inline(always)]
        pub(super) fn narrowest(_: Level) -> Option<impl fearless_simd::Simd> {
            Some(fearless_simd::Fallback::new())
        }
    };
}

narrowest! {
    any(target_arch = "x86", target_arch = "x86_64") => SimdLevel::Sse2, Level::as_sse2;
    target_arch = "aarch64" => SimdLevel::Neon, Level::as_neon;
    all(target_arch = "wasm32", target_feature = "simd128") => SimdLevel::Wasm, Level::as_wasm_simd128;
}

impl fmt::Display for SimdLevel {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.pad(self.name())
    }
}

impl FromStr for SimdLevel {
    type Err = Error;

    fn from_str(name: &str) -> Result<Self, Error> {
        let found = Self::ALL.iter().find(|level| level.name().eq_ignore_ascii_case(name));
        found.copied().ok_or_else(|| Error::UnknownSimdLevel { name: name.to_owned() })
    }
}
