//! Commands about vehicles.

use crate::prelude::*;
use crate::vehicles::{SstControls, SstVehicleDef};

/// Makes a dynamic body a vehicle, or tunes one.
#[unsafe(no_mangle)]
pub extern "C" fn sst_set_vehicle(world: Mut<SstWorld>, body: SstBodyId, vehicle: Ref<SstVehicleDef>) -> SstStatus {
    edit(world, |world| Ok(world.set_vehicle(body.into(), vehicle.cloned()?)?))
}

/// Takes a vehicle's wheels away, and leaves its chassis.
#[unsafe(no_mangle)]
pub extern "C" fn sst_remove_vehicle(world: Mut<SstWorld>, body: SstBodyId) -> SstStatus {
    edit(world, |world| Ok(world.remove_vehicle(body.into())?))
}

/// Gives a vehicle the controls that it is to hold from now on.
#[unsafe(no_mangle)]
pub extern "C" fn sst_drive(world: Mut<SstWorld>, body: SstBodyId, controls: In<SstControls>) -> SstStatus {
    edit(world, |world| Ok(world.drive(body.into(), controls.imported()?)?))
}

/// Changes a vehicle's gear. Reverse is -1, and neutral 0.
#[unsafe(no_mangle)]
pub extern "C" fn sst_set_gear(world: Mut<SstWorld>, body: SstBodyId, gear: i32) -> SstStatus {
    edit(world, |world| Ok(world.set_gear(body.into(), gear)?))
}
