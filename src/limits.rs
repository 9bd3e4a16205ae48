//! The bounds on a world's inputs. Within them the state stays finite; outside them a call is refused.

use std::ops::RangeInclusive;

/// Each coordinate of a body, in metres. Within it a position is exact in an `f64`.
pub const WORLD: f64 = 2e6;
/// Speed, in m/s: above any bullet, and slow enough that a tick's travel keeps micrometres in an `f32`.
pub const SPEED: f32 = 5e3;
/// Angular speed, in rad/s: about 19,000 rpm, above any wheel or rotor that touches things.
pub const ANGULAR_SPEED: f32 = 2e3;
/// Each component of an impulse, in N·s: enough to reverse the heaviest body at full speed.
pub const IMPULSE: f64 = 1e20;
/// Each component of gravity, in m/s².
pub const GRAVITY: f64 = 1e4;
/// Each coordinate of a collider in its body, in metres.
pub const COLLIDER_OFFSET: f64 = 1e5;
/// Colliders on one body.
pub const COLLIDERS: RangeInclusive<f64> = 1.0..=65_536.0;
/// A dynamic body's mass, in kg. The solver multiplies two inverse masses, which must stay a normal `f32`.
pub const MASS: RangeInclusive<f64> = 1e-9..=1e15;
/// Density in kg/m³, from far under air's to far over any metal's.
pub const DENSITY: RangeInclusive<f64> = 1e-3..=1e9;
/// The coefficient of friction.
pub const FRICTION: RangeInclusive<f64> = 0.0..=100.0;
/// The coefficient of restitution. More than 1 would add energy without end.
pub const RESTITUTION: RangeInclusive<f64> = 0.0..=1.0;
/// Ticks per second.
pub const RATE: RangeInclusive<f64> = 1.0..=10_000.0;
/// Solver substeps in a tick.
pub const SUBSTEPS: RangeInclusive<f64> = 1.0..=64.0;
/// Threads that one world may use.
pub const THREADS: RangeInclusive<f64> = 1.0..=256.0;
