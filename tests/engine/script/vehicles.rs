//! Random wheels for the script's bodies, and random driving.

use samestep::math::Vec3;
use samestep::vehicle::{Cast, Controls, Preset};
use samestep::{BodyId, Command};

pub const COMMANDS: u32 = 12;

pub fn command(which: u32, body: BodyId, vector: Vec3) -> Command {
    let released = Controls::default();
    match which {
        0..6 => {
            let make = [Preset::car, Preset::tank, Preset::motorcycle][which as usize % 3];
            let mut vehicle = make([1.4, 1.0, 2.0], 400.0).unwrap().vehicle;
            let cast = [Cast::Ray, Cast::Sphere, Cast::Cylinder][(vector.x.abs() * 2.9) as usize];
            vehicle.wheels.iter_mut().for_each(|wheel| wheel.cast = cast);
            Command::SetVehicle { body, vehicle }
        }
        6..8 => Command::Drive { body, controls: released.throttle(0.5 * vector.x).steering(vector.y) },
        8..10 => Command::Drive { body, controls: released.brake(1.0) },
        10 => Command::SetGear { body, gear: (vector.x * 3.0) as i32 },
        _ => Command::RemoveVehicle { body },
    }
}
