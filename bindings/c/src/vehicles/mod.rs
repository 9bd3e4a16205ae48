//! The description of a vehicle. It holds lists within lists, so it is a handle whose parts are read and set.

mod lists;
mod parts;

pub use parts::SstControls;
use parts::{SstVehicleTuning, SstWheel};
use samestep::vehicle::{DrivenWheels, Preset, VehicleDef};

use crate::materials::SstFilter;
use crate::prelude::*;

/// Wheels, and what drives, steers and brakes them. Its numbers are checked when a body is given it.
pub enum SstVehicleDef {}
object!(SstVehicleDef = VehicleDef);

/// A vehicle that is ready to use.
#[repr(u32)]
pub enum SstVehiclePreset {
    /// Four driven wheels, anti-roll bars and anti-lock brakes.
    Car = 0,
    /// Two tracks of six wheels.
    Tank = 1,
    /// Two wheels. It balances by itself.
    Motorcycle = 2,
}
choice!(SstVehiclePreset { Car, Tank, Motorcycle });

/// Which wheels the engine turns.
#[repr(u32)]
pub enum SstDrivenWheels {
    Front = 0,
    Rear = 1,
    All = 2,
}
choice!(SstDrivenWheels = DrivenWheels { Front, Rear, All });

/// Changes a description, or fails and leaves it as it was.
fn change(vehicle: Mut<SstVehicleDef>, work: impl FnOnce(&mut VehicleDef) -> Outcome) -> SstStatus {
    call(|| {
        let mut vehicle = vehicle.write()?;
        let mut changed = vehicle.clone();
        work(&mut changed).map(|()| *vehicle = changed)
    })
}

/// These wheels, with an engine and brakes that suit a car of 1,500 kg.
#[unsafe(no_mangle)]
pub extern "C" fn sst_vehicle_def_new(wheels: In<SstWheel>, count: usize, vehicle: New<SstVehicleDef>) -> SstStatus {
    vehicle.build(|| Ok(VehicleDef::new(wheels.records(count, SstWheel::to_wheel)?)))
}

/// What suits a chassis that is a box with these edges and this mass in kg. Spawn the chassis with that mass, and with
/// what `centre_of_mass` receives, unless that is null.
#[unsafe(no_mangle)]
pub extern "C" fn sst_vehicle_def_preset(
    preset: Tag<SstVehiclePreset>,
    edges: SstVec3,
    mass: f32,
    centre_of_mass: Out<SstVec3>,
    vehicle: New<SstVehicleDef>,
) -> SstStatus {
    vehicle.build(|| {
        let preset = match preset.get()? {
            SstVehiclePreset::Car => Preset::car(edges, mass),
            SstVehiclePreset::Tank => Preset::tank(edges, mass),
            SstVehiclePreset::Motorcycle => Preset::motorcycle(edges, mass),
        }?;
        centre_of_mass.put_if_wanted(preset.centre_of_mass);
        Ok(preset.vehicle)
    })
}

/// A copy of what a vehicle was made from, to tune and set again.
#[unsafe(no_mangle)]
pub extern "C" fn sst_vehicle_def_of(view: View, body: SstBodyId, vehicle: New<SstVehicleDef>) -> SstStatus {
    vehicle.build(|| view.with(|state| Ok(state.vehicle(body.into())?.def().clone())))
}

/// Frees a description. Vehicles keep what they need of it.
#[unsafe(no_mangle)]
pub extern "C" fn sst_vehicle_def_free(vehicle: Mut<SstVehicleDef>) -> SstStatus {
    vehicle.free()
}

/// The numbers of its engine, gearbox, steering and brakes.
#[unsafe(no_mangle)]
pub extern "C" fn sst_vehicle_def_tuning(vehicle: Ref<SstVehicleDef>, tuning: Out<SstVehicleTuning>) -> SstStatus {
    call(|| tuning.put_record(SstVehicleTuning::export(vehicle.cloned()?)))
}

/// Changes those numbers.
#[unsafe(no_mangle)]
pub extern "C" fn sst_vehicle_def_set_tuning(vehicle: Mut<SstVehicleDef>, tuning: In<SstVehicleTuning>) -> SstStatus {
    change(vehicle, |vehicle| tuning.record_over(SstVehicleTuning::export(vehicle.clone()))?.write_to(vehicle))
}

/// Its wheels.
#[unsafe(no_mangle)]
pub extern "C" fn sst_vehicle_def_wheels(
    vehicle: Ref<SstVehicleDef>,
    wheels: Out<SstWheel>,
    stride: usize,
    capacity: usize,
    count: Out<usize>,
) -> SstStatus {
    call(|| wheels.fill_records(stride, capacity, count, vehicle.cloned()?.wheels.into_iter().map(SstWheel::export)))
}

/// Changes one wheel, and keeps its tyre's curves.
#[unsafe(no_mangle)]
pub extern "C" fn sst_vehicle_def_set_wheel(
    vehicle: Mut<SstVehicleDef>,
    index: usize,
    wheel: In<SstWheel>,
) -> SstStatus {
    change(vehicle, |vehicle| {
        let old = nth(&mut vehicle.wheels, index, "wheel")?;
        wheel.record_over(SstWheel::export(old.clone()))?.write_wheel(old)
    })
}

/// Shares the torque equally among some of the wheels, with a differential at each driven end and one between the ends.
#[unsafe(no_mangle)]
pub extern "C" fn sst_vehicle_def_set_driven(vehicle: Mut<SstVehicleDef>, wheels: Tag<SstDrivenWheels>) -> SstStatus {
    change(vehicle, |vehicle| wheels.import().map(|wheels| *vehicle = vehicle.clone().drive(wheels)))
}

/// Chooses which colliders the wheels stand on. With null, they are those that the chassis's first collider meets.
#[unsafe(no_mangle)]
pub extern "C" fn sst_vehicle_def_set_filter(vehicle: Mut<SstVehicleDef>, filter: In<SstFilter>) -> SstStatus {
    change(vehicle, |vehicle| filter.optional(SstFilter::read).map(|filter| vehicle.filter = filter))
}
