//! Commands about water and soft bodies.

use samestep::soft::Pin;

use crate::materials::SstWater;
use crate::prelude::*;
use crate::soft::SstSoftDef;

/// What holds a particle.
#[repr(u32)]
pub enum SstPinKind {
    Free = 0,
    World = 1,
    /// A rigid body or a character. A dynamic one feels the pull.
    Body = 2,
}
choice!(SstPinKind { Free, World, Body });

/// Fills the sensors of a static or kinematic body with water. Null drains them.
#[unsafe(no_mangle)]
pub extern "C" fn sst_set_water(world: Mut<SstWorld>, body: SstBodyId, water: In<SstWater>) -> SstStatus {
    edit(world, |world| Ok(world.set_water(body.into(), water.optional(In::imported)?)?))
}

/// Puts a dynamic body in water under a plane for the next step, for a game's own waves. `normal` is out of the water.
#[unsafe(no_mangle)]
pub extern "C" fn sst_apply_wave(
    world: Mut<SstWorld>,
    body: SstBodyId,
    water: In<SstWater>,
    point: SstPosition,
    normal: SstVec3,
) -> SstStatus {
    edit(world, |world| Ok(world.apply_wave(body.into(), water.imported()?, point, normal)?))
}

/// Gives a soft body its particles, at rest about its position. Any that it had are gone.
#[unsafe(no_mangle)]
pub extern "C" fn sst_set_soft_body(world: Mut<SstWorld>, body: SstBodyId, soft: Ref<SstSoftDef>) -> SstStatus {
    edit(world, |world| Ok(world.set_soft_body(body.into(), soft.cloned()?)?))
}

/// Pins some particles where they are, or frees them. `holder` counts only for `SST_PIN_KIND_BODY`.
#[unsafe(no_mangle)]
pub extern "C" fn sst_pin(
    world: Mut<SstWorld>,
    body: SstBodyId,
    particles: In<u32>,
    count: usize,
    kind: Tag<SstPinKind>,
    holder: SstBodyId,
) -> SstStatus {
    edit(world, |world| {
        let to = match kind.get()? {
            SstPinKind::Free => Pin::Free,
            SstPinKind::World => Pin::World,
            SstPinKind::Body => Pin::Body(holder.into()),
        };
        Ok(world.pin(body.into(), particles.to_vec(count)?, to)?)
    })
}

/// Moves a pin to a place in the world. Its particle goes there through the next step.
#[unsafe(no_mangle)]
pub extern "C" fn sst_move_pin(
    world: Mut<SstWorld>,
    body: SstBodyId,
    particle: u32,
    position: SstPosition,
) -> SstStatus {
    edit(world, |world| Ok(world.move_pin(body.into(), particle, position)?))
}

/// Sets the velocity of the air round a soft body, in m/s.
#[unsafe(no_mangle)]
pub extern "C" fn sst_set_wind(world: Mut<SstWorld>, body: SstBodyId, wind: SstVec3) -> SstStatus {
    edit(world, |world| Ok(world.set_wind(body.into(), wind)?))
}
