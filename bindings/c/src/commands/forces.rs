//! Commands that push.

use crate::prelude::*;

/// Changes the momentum of a dynamic body, a soft body or a character, in N s.
#[unsafe(no_mangle)]
pub extern "C" fn sst_apply_impulse(world: Mut<SstWorld>, body: SstBodyId, impulse: SstVec3) -> SstStatus {
    edit(world, |world| Ok(world.apply_impulse(body.into(), impulse)?))
}

/// Strikes a dynamic body at a point in the world, in N s.
#[unsafe(no_mangle)]
pub extern "C" fn sst_apply_impulse_at(
    world: Mut<SstWorld>,
    body: SstBodyId,
    impulse: SstVec3,
    point: SstPosition,
) -> SstStatus {
    edit(world, |world| Ok(world.apply_impulse_at(body.into(), impulse, point)?))
}

/// Changes the angular momentum of a dynamic body, in N m s.
#[unsafe(no_mangle)]
pub extern "C" fn sst_apply_angular_impulse(world: Mut<SstWorld>, body: SstBodyId, impulse: SstVec3) -> SstStatus {
    edit(world, |world| Ok(world.apply_angular_impulse(body.into(), impulse)?))
}

/// Adds a force on a dynamic body, in N, which acts throughout the next step and no longer.
#[unsafe(no_mangle)]
pub extern "C" fn sst_apply_force(world: Mut<SstWorld>, body: SstBodyId, force: SstVec3) -> SstStatus {
    edit(world, |world| Ok(world.apply_force(body.into(), force)?))
}

/// Adds a force at a point in the world, for the next step.
#[unsafe(no_mangle)]
pub extern "C" fn sst_apply_force_at(
    world: Mut<SstWorld>,
    body: SstBodyId,
    force: SstVec3,
    point: SstPosition,
) -> SstStatus {
    edit(world, |world| Ok(world.apply_force_at(body.into(), force, point)?))
}

/// Adds a torque on a dynamic body, in N m, for the next step.
#[unsafe(no_mangle)]
pub extern "C" fn sst_apply_torque(world: Mut<SstWorld>, body: SstBodyId, torque: SstVec3) -> SstStatus {
    edit(world, |world| Ok(world.apply_torque(body.into(), torque)?))
}

/// Pushes each dynamic body on the layers in `mask` away from a point. The impulse, in N s, falls evenly to nothing at
/// the radius.
#[unsafe(no_mangle)]
pub extern "C" fn sst_explode(
    world: Mut<SstWorld>,
    centre: SstPosition,
    radius: f32,
    impulse: f32,
    mask: u64,
) -> SstStatus {
    edit(world, |world| Ok(world.explode(centre, radius, impulse, mask)?))
}

/// Changes gravity, in m/s^2, and wakes every sleeper.
#[unsafe(no_mangle)]
pub extern "C" fn sst_set_gravity(world: Mut<SstWorld>, gravity: SstVec3) -> SstStatus {
    edit(world, |world| Ok(world.set_gravity(gravity)?))
}
