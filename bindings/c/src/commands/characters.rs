//! Commands about characters.

use crate::bodies::SstController;
use crate::prelude::*;
use crate::read::SstSurface;

/// Gives a character the velocity that it is to walk at from now on, relative to its ground, in m/s.
#[unsafe(no_mangle)]
pub extern "C" fn sst_walk(world: Mut<SstWorld>, body: SstBodyId, velocity: SstVec3) -> SstStatus {
    edit(world, |world| Ok(world.walk(body.into(), velocity)?))
}

/// Has a character jump at this speed in the next step, or when it lands within its grace.
#[unsafe(no_mangle)]
pub extern "C" fn sst_jump(world: Mut<SstWorld>, body: SstBodyId, speed: f32) -> SstStatus {
    edit(world, |world| Ok(world.jump(body.into(), speed)?))
}

/// Has a character crouch to this height from the next step on. With null it stands up as soon as there is room.
#[unsafe(no_mangle)]
pub extern "C" fn sst_crouch(world: Mut<SstWorld>, body: SstBodyId, height: In<f32>) -> SstStatus {
    edit(world, |world| Ok(world.crouch(body.into(), nullable(height)?)?))
}

/// Moves a character at once, sliding along what it meets. `moved` receives how far it went, and the list what it hit.
/// `moved`, `hits` and `count` may be null. If the hits do not fit, it stays where it was.
#[unsafe(no_mangle)]
pub extern "C" fn sst_move_character(
    world: Mut<SstWorld>,
    body: SstBodyId,
    displacement: SstVec3,
    moved: Out<SstVec3>,
    hits: Out<SstSurface>,
    stride: usize,
    capacity: usize,
    count: Out<usize>,
) -> SstStatus {
    edit(world, |world| {
        let before = (!(hits.is_null() && count.is_null())).then(|| world.save());
        let movement = world.move_character(body.into(), displacement)?;
        if let Some(before) = before {
            hits.fill_records(stride, capacity, count, movement.hits).inspect_err(|_| world.restore(&before))?;
        }
        moved.put_if_wanted(movement.displacement);
        Ok(())
    })
}

/// Changes a character's size at once, with its feet where they are, or fails with `SST_NO_ROOM`.
#[unsafe(no_mangle)]
pub extern "C" fn sst_resize_character(world: Mut<SstWorld>, body: SstBodyId, radius: f32, height: f32) -> SstStatus {
    edit(world, |world| Ok(world.resize_character(body.into(), radius, height)?))
}

/// Turns a character where it stands. Its up is then the rotation's y axis.
#[unsafe(no_mangle)]
pub extern "C" fn sst_turn_character(world: Mut<SstWorld>, body: SstBodyId, rotation: SstQuat) -> SstStatus {
    edit(world, |world| Ok(world.turn_character(body.into(), rotation)?))
}

/// Turns a character by the least that gives it this up. It falls the other way.
#[unsafe(no_mangle)]
pub extern "C" fn sst_set_character_up(world: Mut<SstWorld>, body: SstBodyId, up: SstVec3) -> SstStatus {
    edit(world, |world| Ok(world.set_character_up(body.into(), up)?))
}

/// Changes how a character moves.
#[unsafe(no_mangle)]
pub extern "C" fn sst_set_controller(
    world: Mut<SstWorld>,
    body: SstBodyId,
    controller: In<SstController>,
) -> SstStatus {
    edit(world, |world| Ok(world.set_controller(body.into(), controller.imported()?)?))
}
