//! A vehicle: its wheels and engine, its controls, and what comes out.

use bevy::prelude::*;
use samestep::vehicle::{Controls, Preset, VehicleDef};

use crate::placed::Placed;
use crate::{Collider, RigidBody, ToBevy};

/// Gives an entity's dynamic body wheels. It faces along -z, as Bevy's cameras do. Editing it tunes it as it runs.
#[derive(Component, Clone, Debug, PartialEq, Deref, DerefMut)]
#[require(RigidBody, VehicleControls, VehicleState)]
pub struct Vehicle(pub VehicleDef);

impl Vehicle {
    /// The vehicle of a preset, with its chassis.
    pub fn preset(preset: Preset) -> (Self, RigidBody, Collider) {
        let chassis = RigidBody::DYNAMIC.mass(preset.mass).centre_of_mass(preset.centre_of_mass.to_bevy());
        (Self(preset.vehicle), chassis, Collider::new(preset.shape))
    }
}

/// The pedals and the steering of a [`Vehicle`].
#[derive(Component, Clone, Copy, Debug, Default, PartialEq, Deref, DerefMut)]
pub struct VehicleControls(pub Controls);

/// A [`Vehicle`]'s dashboard after the last step. [`Physics::vehicle`](crate::Physics::vehicle) tells more.
#[derive(Component, Clone, Copy, Debug, Default, PartialEq, Reflect)]
#[reflect(Component, Default)]
#[non_exhaustive]
pub struct VehicleState {
    /// Forwards, in m/s.
    pub speed: f32,
    /// Of the engine.
    pub rpm: f32,
    /// Reverse is -1, and neutral 0.
    pub gear: i32,
}

/// Makes the `Transform` of a [`Vehicle`]'s child follow the wheel at this place in its list. The axle is along x.
#[derive(Component, Clone, Copy, Debug, PartialEq, Eq, Reflect)]
#[reflect(Component)]
#[require(Transform, Placed)]
pub struct Wheel(pub usize);
