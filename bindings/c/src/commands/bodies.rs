//! Commands that make, move and change bodies. Each wakes the body that it changes.

use samestep::Command;

use crate::bodies::{SstBodyDef, SstBodyKind, SstLocks, SstMassProperties};
use crate::prelude::*;

/// Adds a body. `id` may be null.
#[unsafe(no_mangle)]
pub extern "C" fn sst_spawn(world: Mut<SstWorld>, body: In<SstBodyDef>, id: Out<SstBodyId>) -> SstStatus {
    edit(world, |world| Ok(world.spawn(body.record()?.import()?).map(|new| id.put_if_wanted(new))?))
}

/// Removes a body with its joints and rules, and wakes all that rested on it.
#[unsafe(no_mangle)]
pub extern "C" fn sst_remove(world: Mut<SstWorld>, body: SstBodyId) -> SstStatus {
    edit(world, |world| Ok(world.remove(body.into())?))
}

/// Puts a body somewhere else, without touching what lies between. It keeps its velocity, and its rotation if
/// `rotation` is null.
#[unsafe(no_mangle)]
pub extern "C" fn sst_teleport(
    world: Mut<SstWorld>,
    body: SstBodyId,
    position: SstPosition,
    rotation: In<SstQuat>,
) -> SstStatus {
    let (body, position) = (body.into(), position.into());
    edit(world, |world| Ok(world.apply(&Command::Teleport { body, position, rotation: nullable(rotation)? })?))
}

/// Gives a kinematic body the velocities that take it to a pose in the next step, where it stops.
#[unsafe(no_mangle)]
pub extern "C" fn sst_move_to(
    world: Mut<SstWorld>,
    body: SstBodyId,
    position: SstPosition,
    rotation: SstQuat,
) -> SstStatus {
    edit(world, |world| Ok(world.move_to(body.into(), position, rotation)?))
}

/// Sets the velocity of a dynamic, kinematic or soft body, or throws a character, in m/s.
#[unsafe(no_mangle)]
pub extern "C" fn sst_set_velocity(world: Mut<SstWorld>, body: SstBodyId, velocity: SstVec3) -> SstStatus {
    edit(world, |world| Ok(world.set_velocity(body.into(), velocity)?))
}

/// Sets the angular velocity of a dynamic or kinematic body, in rad/s.
#[unsafe(no_mangle)]
pub extern "C" fn sst_set_angular_velocity(
    world: Mut<SstWorld>,
    body: SstBodyId,
    angular_velocity: SstVec3,
) -> SstStatus {
    edit(world, |world| Ok(world.set_angular_velocity(body.into(), angular_velocity)?))
}

/// Changes what moves a body. One that becomes static stops.
#[unsafe(no_mangle)]
pub extern "C" fn sst_set_kind(world: Mut<SstWorld>, body: SstBodyId, kind: Tag<SstBodyKind>) -> SstStatus {
    edit(world, |world| Ok(world.set_kind(body.into(), kind.import()?)?))
}

/// Takes a body out of the simulation, or puts it back.
#[unsafe(no_mangle)]
pub extern "C" fn sst_set_enabled(world: Mut<SstWorld>, body: SstBodyId, is_enabled: SstBool) -> SstStatus {
    edit(world, |world| Ok(world.set_enabled(body.into(), is_enabled.import()?)?))
}

/// Wakes a dynamic body and its island.
#[unsafe(no_mangle)]
pub extern "C" fn sst_wake(world: Mut<SstWorld>, body: SstBodyId) -> SstStatus {
    edit(world, |world| Ok(world.wake(body.into())?))
}

/// Stops a dynamic body, and puts it to sleep at the end of the next step unless it then touches one that stays awake.
#[unsafe(no_mangle)]
pub extern "C" fn sst_sleep(world: Mut<SstWorld>, body: SstBodyId) -> SstStatus {
    edit(world, |world| Ok(world.sleep(body.into())?))
}

/// Changes whether a body may fall asleep.
#[unsafe(no_mangle)]
pub extern "C" fn sst_set_can_sleep(world: Mut<SstWorld>, body: SstBodyId, can_sleep: SstBool) -> SstStatus {
    edit(world, |world| Ok(world.set_can_sleep(body.into(), can_sleep.import()?)?))
}

/// Changes whether a body is spared sweeps.
#[unsafe(no_mangle)]
pub extern "C" fn sst_set_debris(world: Mut<SstWorld>, body: SstBodyId, is_debris: SstBool) -> SstStatus {
    edit(world, |world| Ok(world.set_debris(body.into(), is_debris.import()?)?))
}

/// Changes the axes on which a body cannot move.
#[unsafe(no_mangle)]
pub extern "C" fn sst_set_locks(world: Mut<SstWorld>, body: SstBodyId, locks: SstLocks) -> SstStatus {
    edit(world, |world| Ok(world.set_locks(body.into(), locks.import()?)?))
}

/// Changes the rates at which a body loses velocity and angular velocity, in 1/s.
#[unsafe(no_mangle)]
pub extern "C" fn sst_set_damping(world: Mut<SstWorld>, body: SstBodyId, linear: f32, angular: f32) -> SstStatus {
    edit(world, |world| Ok(world.set_damping(body.into(), linear, angular)?))
}

/// Changes how many times the world's gravity a body feels.
#[unsafe(no_mangle)]
pub extern "C" fn sst_set_gravity_scale(world: Mut<SstWorld>, body: SstBodyId, scale: f32) -> SstStatus {
    edit(world, |world| Ok(world.set_gravity_scale(body.into(), scale)?))
}

/// Changes a body's mass, centre of mass and inertia.
#[unsafe(no_mangle)]
pub extern "C" fn sst_set_mass(world: Mut<SstWorld>, body: SstBodyId, properties: In<SstMassProperties>) -> SstStatus {
    edit(world, |world| {
        let to = properties.get()?;
        Ok(world.set_mass(body.into(), field!(to.mass), field!(to.centre_of_mass), to.inertia()?)?)
    })
}

/// Changes a body's name.
#[unsafe(no_mangle)]
pub extern "C" fn sst_set_name(world: Mut<SstWorld>, body: SstBodyId, name: Text) -> SstStatus {
    edit(world, |world| Ok(world.set_name(body.into(), name.text()?)?))
}

/// Changes the game's own number on a body.
#[unsafe(no_mangle)]
pub extern "C" fn sst_set_user_data(world: Mut<SstWorld>, body: SstBodyId, user_data: u64) -> SstStatus {
    edit(world, |world| Ok(world.set_user_data(body.into(), user_data)?))
}

/// Makes two bodies neither collide nor sense each other for some steps: 0 to meet again, or `UINT64_MAX` for good.
#[unsafe(no_mangle)]
pub extern "C" fn sst_ignore_pair(world: Mut<SstWorld>, a: SstBodyId, b: SstBodyId, ticks: u64) -> SstStatus {
    edit(world, |world| Ok(world.ignore_pair(a.into(), b.into(), ticks)?))
}

/// Scales two bodies' inverse masses, for each other only. At 0 a body is not moved at all, and 1 and 1 end the rule.
#[unsafe(no_mangle)]
pub extern "C" fn sst_set_pair_mass_scales(
    world: Mut<SstWorld>,
    a: SstBodyId,
    b: SstBodyId,
    a_scale: f32,
    b_scale: f32,
) -> SstStatus {
    edit(world, |world| Ok(world.set_pair_mass_scales(a.into(), b.into(), [a_scale, b_scale])?))
}

/// Subtracts one position from all others, exactly, and changes nothing else.
#[unsafe(no_mangle)]
pub extern "C" fn sst_shift_origin(world: Mut<SstWorld>, origin: SstPosition) -> SstStatus {
    edit(world, |world| Ok(world.shift_origin(origin)?))
}
