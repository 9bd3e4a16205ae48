//! Why an input was refused. A call that returns one of these has changed nothing.

/// Why an input was refused.
#[derive(Clone, Debug, PartialEq, thiserror::Error)]
#[non_exhaustive]
pub enum Error {
    /// A number is NaN, infinite or outside its limits.
    #[error("{field} is {value:?}, but must be from {min:?} to {max:?}")]
    #[non_exhaustive]
    OutOfRange {
        /// What the number stands for, such as `"mass"`.
        field: &'static str,
        /// The number that was given.
        value: f64,
        /// The least that is accepted.
        min: f64,
        /// The most that is accepted.
        max: f64,
    },
}
