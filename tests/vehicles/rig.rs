//! A vehicle on some ground, and a plain car whose numbers are easy to reckon with.

use samestep::math::{Position, Vec3};
use samestep::vehicle::{Cast, Controls, Curve, DrivenWheels, Preset, VehicleDef, WheelDef};
use samestep::{BodyDef, BodyId, ColliderDef, Combine, Material, Shape, Vehicle, Wheel, World};

pub use crate::support::*;

pub const MASS: f32 = 1500.0;
pub const RADIUS: f32 = 0.35;
pub const WHEELBASE: f32 = 2.8;
pub const CASTS: [Cast; 3] = [Cast::Ray, Cast::Sphere, Cast::Cylinder];
/// Of a spring of 1.5 Hz.
pub const SAG: f32 = G / (88.826_44);
/// Of the plain car's origin, at rest.
pub const HEIGHT: f32 = RADIUS + 0.25 - SAG;

/// Two wheels on each axle, of which the first steers. Its tyres have flat curves, and roll freely.
pub fn plain(axles: u32) -> VehicleDef {
    let wheel = |index: u32| {
        let z = WHEELBASE * ((index / 2) as f32 / (axles - 1) as f32 - 0.5);
        let mut wheel = WheelDef::new([[-0.8, 0.8][index as usize % 2], 0.0, z], RADIUS);
        (wheel.tyre.along, wheel.tyre.across) = (Curve::flat(1.0), Curve::flat(1.0));
        (wheel.tyre.rolling_resistance, wheel.steering) = (0.0, if index < 2 { 0.5 } else { 0.0 });
        wheel
    };
    let mut def = VehicleDef::new((0..2 * axles).map(wheel)).drive(DrivenWheels::Rear);
    def.brakes.torque = 100_000.0;
    def
}

pub fn with_wheels(mut def: VehicleDef, change: impl FnMut(&mut WheelDef)) -> VehicleDef {
    def.wheels.iter_mut().for_each(change);
    def
}

pub fn chassis() -> BodyDef {
    dynamic(cuboid(1.8, 0.4, 4.0), [0.0, f64::from(HEIGHT), 0.0]).mass(MASS)
}

/// Its friction, if that is under a tyre's, is the combined one.
pub fn surface(shape: Shape, friction: f32) -> ColliderDef {
    ColliderDef::new(shape).material(Material::default().friction(friction).combine_friction(Combine::Min))
}

pub fn road(friction: f32) -> BodyDef {
    fixed(surface(Shape::plane(), friction), Position::ORIGIN)
}

pub fn released() -> Controls {
    Controls::default()
}

pub fn braked() -> Controls {
    released().brake(1.0)
}

pub struct Rig {
    pub world: World,
    pub id: BodyId,
}

impl Rig {
    /// The other bodies have the keys from 1.
    pub fn within(
        mut world: World,
        chassis: BodyDef,
        def: VehicleDef,
        others: impl IntoIterator<Item = BodyDef>,
    ) -> Self {
        (1..).zip(others).for_each(|(key, body)| _ = world.add(body.key(key)));
        let id = world.add(chassis);
        world.set_vehicle(id, def).unwrap();
        Self { world, id }
    }

    /// With sleep off.
    pub fn new(chassis: BodyDef, def: VehicleDef, others: impl IntoIterator<Item = BodyDef>) -> Self {
        Self::within(sleepless(), chassis, def, others)
    }

    pub fn rolling(def: VehicleDef, speed: f32, others: impl IntoIterator<Item = BodyDef>) -> Self {
        Self::new(chassis().velocity([0.0, 0.0, -speed]), def, others)
    }

    /// On a plane of the default material, with its springs slack.
    pub fn preset(world: World, preset: &Preset) -> Self {
        let wheel = &preset.vehicle.wheels[0];
        let height = wheel.radius + wheel.suspension.travel - wheel.position.y;
        let chassis = preset.chassis().position(Position::ORIGIN + Vec3::Y * height);
        Self::within(world, chassis, preset.vehicle.clone(), [fixed(Shape::plane(), Position::ORIGIN)])
    }

    pub fn drive(&mut self, controls: Controls, ticks: u32) {
        self.watch(controls, ticks, |_| ());
    }

    /// Reads something after each tick.
    pub fn watch<T>(&mut self, controls: Controls, ticks: u32, read: impl Fn(&Self) -> T) -> Vec<T> {
        self.world.drive(self.id, controls).unwrap();
        let tick = |_| {
            self.world.run(1);
            read(self)
        };
        (0..ticks).map(tick).collect()
    }

    pub fn view(&self) -> Vehicle<'_> {
        self.world.vehicle(self.id).unwrap()
    }

    pub fn wheel(&self, index: usize) -> Wheel<'_> {
        self.view().wheels().nth(index).unwrap()
    }

    pub fn place(&self) -> Vec3 {
        self.world.place(self.id)
    }

    pub fn velocity(&self) -> Vec3 {
        self.world.velocity(self.id)
    }

    pub fn speed(&self) -> f32 {
        self.velocity().length()
    }

    /// To the right, in rad/s.
    pub fn turn_rate(&self) -> f32 {
        -self.world.spin(self.id).y
    }

    /// To the right, in radians.
    pub fn lean(&self) -> f32 {
        samestep::math::asin(-(self.view().body().rotation() * Vec3::X).y)
    }

    pub fn is_upright(&self) -> bool {
        (self.view().body().rotation() * Vec3::Y).y > 0.5
    }
}

#[track_caller]
pub fn assert_within_share(got: f32, want: f32, share: f32) {
    assert_near(got, want, share * want.abs());
}
