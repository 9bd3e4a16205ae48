//! The elementary functions, as game code calls them.

/// A number that the elementary functions accept. The trait is sealed.
pub trait Scalar: sealed::Elementary {}

impl Scalar for f32 {}

pub(super) mod sealed {
    /// What each kind of number implements.
    pub trait Elementary: Copy {
        fn sin_cos(self) -> (Self, Self);
        fn sqrt(self) -> Self;
    }
}

/// The sine of an angle in radians.
#[inline]
pub fn sin<T: Scalar>(radians: T) -> T {
    radians.sin_cos().0
}

/// The cosine of an angle in radians.
#[inline]
pub fn cos<T: Scalar>(radians: T) -> T {
    radians.sin_cos().1
}

/// The same bits as [`sin`] and [`cos`], for the price of one.
#[inline]
pub fn sin_cos<T: Scalar>(radians: T) -> (T, T) {
    radians.sin_cos()
}

/// The square root, correctly rounded.
#[inline]
pub fn sqrt<T: Scalar>(x: T) -> T {
    x.sqrt()
}
