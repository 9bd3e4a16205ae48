//! Strict maths for game code. What cannot fail returns its result, in place of a status.

mod geometry;
mod inputs;
mod random;
mod scalars;
