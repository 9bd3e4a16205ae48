//! Vehicles: cars, tracked vehicles and motorcycles.
//!
//! A vehicle is a dynamic body, its *chassis*, that has been given a [`VehicleDef`]. It goes by the body's id. The
//! chassis faces along its own -z axis, with y up and x to its right. Wheels are not bodies: each finds the ground by a
//! cast, and is solved together with the contacts.
//!
//! ```
//! use samestep::vehicle::{Controls, Preset};
//! use samestep::{BodyDef, BodyKind, Shape, World};
//!
//! let mut world = World::new();
//! world.spawn(BodyDef::new(BodyKind::Static, Shape::plane()))?;
//! let preset = Preset::car([1.8, 0.8, 4.2], 1500.0)?;
//! let car = world.spawn(preset.chassis().position([0.0, 0.7, 0.0]))?;
//! world.set_vehicle(car, preset.vehicle)?;
//!
//! world.drive(car, Controls::default().throttle(1.0))?;
//! for _ in 0..300 {
//!     world.step()?;
//! }
//! assert!(world.vehicle(car)?.speed() > 15.0 && world.vehicle(car)?.gear() > 1);
//! # Ok::<(), samestep::Error>(())
//! ```

mod controls;
mod curve;
mod definition;
mod drivetrain;
mod footprint;
mod gears;
mod presets;
mod running;
mod springs;
mod steering;
mod vehicle_def;
mod wheel;

pub use controls::Controls;
pub use curve::Curve;
pub(crate) use definition::{Coupling, VehicleDefinition};
pub(crate) use drivetrain::RPM;
pub use drivetrain::{Differential, DrivenWheels, Engine, Gearbox};
pub(crate) use footprint::{Feelers, Footprint, Ground, WheelFrame};
pub use presets::Preset;
pub(crate) use running::{Running, VehicleRecord, WheelImpulses, WheelState};
pub(crate) use springs::Shares;
pub use vehicle_def::{AntiRollBar, Balance, Brakes, Steering, Tracks, VehicleDef};
pub use wheel::{Cast, Suspension, Tyre, WheelDef};
