//! The part of a vehicle that stepping changes. It is always finite.

use std::sync::Arc;

use serde::{Deserialize, Serialize};

use super::{Controls, VehicleDefinition};
use crate::body::{Definition, Motion, Path};
use crate::broad_phase::Bounds;
use crate::math::{Real, Vec3};
use crate::tolerances::SLEEP_SPEED;
use crate::{BodyId, ColliderId, Digest, Error, TriangleTag};

/// All that a vehicle has beyond its body.
pub(crate) struct VehicleRecord {
    pub id: BodyId,
    pub definition: Arc<VehicleDefinition>,
    pub running: Running,
}

#[derive(Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct Running {
    pub controls: Controls,
    /// Reverse is -1, and neutral 0.
    pub gear: i32,
    /// For how many more seconds the gear is being changed.
    pub shifting: f32,
    /// In rad/s.
    pub engine_speed: f32,
    /// Where the steering has got to, from -1 to 1.
    pub steering: f32,
    /// What the rider aims for, in radians to the right.
    pub lean: f32,
    /// Forwards over the ground, in m/s.
    pub speed: f32,
    /// Each impulse is that of the last substep.
    pub clutch_impulse: f32,
    pub lean_impulse: f32,
    pub coupling_impulses: Vec<f32>,
    pub wheels: Vec<WheelState>,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub(crate) struct WheelState {
    /// How far the hub is under the top of its travel, in metres.
    pub length: f32,
    /// In radians: to the right, and rolled forwards.
    pub steering: f32,
    pub roll: f32,
    /// Of the tread, in m/s.
    pub speed: f32,
    /// The mean of the last tick, in N.
    pub load: f32,
    pub slip_ratio: f32,
    pub slip_angle: f32,
    pub impulses: WheelImpulses,
    pub patch: Option<Patch>,
}

/// In N·s.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub(crate) struct WheelImpulses {
    pub spring: f32,
    pub stop: f32,
    pub along: f32,
    pub across: f32,
    /// On the whole rotor, if this is its first wheel.
    pub brake: f32,
    /// On a light body that is pinned under the wheel.
    pub press: f32,
}

/// What a wheel touches.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct Patch {
    pub collider: ColliderId,
    pub normal: Vec3,
    pub tag: TriangleTag,
}

impl VehicleRecord {
    /// In neutral, with its wheels rolling as its chassis moves. It takes over what still applies from an `old` one.
    pub fn new(definition: Arc<VehicleDefinition>, chassis: &Motion, old: Option<&Running>) -> Self {
        let (def, speed) = (&definition.def, chassis.velocity.dot(chassis.rotation * -Vec3::Z).flushed());
        let fresh =
            |wheel: &super::WheelDef| WheelState { length: wheel.suspension.travel, speed, ..Default::default() };
        let kept = old.map(|old| &old.wheels).filter(|wheels| wheels.len() == def.wheels.len());
        let [idle, most] = def.engine.speeds();
        let running = Running {
            controls: old.map(|old| old.controls).unwrap_or_default(),
            gear: old.map_or(0, |old| old.gear.min(def.gearbox.top_gear())),
            shifting: 0.0,
            engine_speed: old.map_or(idle, |old| old.engine_speed.within(idle, most)).flushed(),
            steering: old.map_or(0.0, |old| old.steering),
            lean: old.map_or(0.0, |old| old.lean),
            speed: old.map_or(speed, |old| old.speed),
            clutch_impulse: 0.0,
            lean_impulse: 0.0,
            coupling_impulses: vec![0.0; definition.couplings.len()],
            wheels: kept.cloned().unwrap_or_else(|| def.wheels.iter().map(fresh).collect()),
        };
        Self { id: chassis.id, definition, running }
    }

    /// What a hash covers of it, beside its id.
    pub fn described(&self) -> (&Digest, &Running) {
        (&self.definition.digest, &self.running)
    }

    /// Whether nothing would change if its chassis stayed still.
    pub fn is_idle(&self) -> bool {
        let Running { controls, shifting, engine_speed, steering, wheels, .. } = &self.running;
        let def = &self.definition.def;
        controls.throttle == 0.0
            && *steering == controls.steering
            && (def.tracks.is_none() || *steering == 0.0 || controls.brake + controls.handbrake > 0.0)
            && *shifting == 0.0
            && *engine_speed <= def.engine.speeds()[0]
            && wheels.iter().all(|wheel| wheel.speed.abs() < SLEEP_SPEED)
    }

    /// The box round all that the wheels can touch on a path.
    pub fn bounds(&self, chassis: &Definition, path: &Path) -> Bounds {
        let envelope = &self.definition.envelope;
        let swing = path.turn.length().lesser(2.0) * envelope.reach(chassis.centre);
        let (min, max) = path.bounds_of(envelope).grown(swing).corners();
        Bounds::new(min, path.shift.min(Vec3::ZERO), (max - min) + path.shift.max(Vec3::ZERO))
    }

    pub fn heap_bytes(&self) -> usize {
        size_of_val(&*self.running.wheels) + size_of_val(&*self.running.coupling_impulses)
    }

    /// Refuses what no command or step could have left.
    pub fn check(&self) -> Result<(), Error> {
        let (definition, running) = (&*self.definition, &self.running);
        let Running { shifting, engine_speed, steering, lean, speed, clutch_impulse, lean_impulse, .. } = *running;
        definition.def.gearbox.check_gear(running.gear)?;
        let own = [shifting, engine_speed, steering, lean, speed, clutch_impulse, lean_impulse];
        let numbers = own.into_iter().chain(running.coupling_impulses.iter().copied());
        let mut numbers = numbers.chain(running.wheels.iter().flat_map(WheelState::numbers));
        let is_sound = running.controls.checked()? == running.controls
            && running.wheels.len() == definition.hubs.len()
            && running.coupling_impulses.len() == definition.couplings.len()
            && steering.abs() <= 1.0
            && numbers.all(|number| number.flushed().to_bits() == number.to_bits());
        if is_sound { Ok(()) } else { Err(Error::damaged_snapshot("a vehicle is not valid")) }
    }
}

impl WheelState {
    fn numbers(&self) -> impl Iterator<Item = f32> {
        let Self { length, steering, roll, speed, load, slip_ratio, slip_angle, impulses, patch } = *self;
        let WheelImpulses { spring, stop, along, across, brake, press } = impulses;
        [length, steering, roll, speed, load, slip_ratio, slip_angle, spring, stop, along, across, brake, press]
            .into_iter()
            .chain(patch.into_iter().flat_map(|patch| patch.normal.to_array()))
    }
}

impl WheelImpulses {
    pub fn flushed(self) -> Self {
        let Self { spring, stop, along, across, brake, press } = self;
        let [spring, stop, along, across, brake, press] =
            [spring, stop, along, across, brake, press].map(Real::flushed);
        Self { spring, stop, along, across, brake, press }
    }
}

impl PartialEq for VehicleRecord {
    fn eq(&self, other: &Self) -> bool {
        (self.id, self.described()) == (other.id, other.described())
    }
}

// Both reuse their lists, so that a steady step allocates nothing.

impl Clone for VehicleRecord {
    fn clone(&self) -> Self {
        Self { id: self.id, definition: Arc::clone(&self.definition), running: self.running.clone() }
    }

    fn clone_from(&mut self, source: &Self) {
        if !Arc::ptr_eq(&self.definition, &source.definition) {
            self.definition = Arc::clone(&source.definition);
        }
        self.id = source.id;
        self.running.clone_from(&source.running);
    }
}

impl Clone for Running {
    fn clone(&self) -> Self {
        Self { coupling_impulses: self.coupling_impulses.clone(), wheels: self.wheels.clone(), ..*self }
    }

    fn clone_from(&mut self, source: &Self) {
        let (mut coupling_impulses, mut wheels) =
            (std::mem::take(&mut self.coupling_impulses), std::mem::take(&mut self.wheels));
        coupling_impulses.clone_from(&source.coupling_impulses);
        wheels.clone_from(&source.wheels);
        *self = Self { coupling_impulses, wheels, ..*source };
    }
}
