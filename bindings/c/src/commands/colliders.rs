//! Commands about colliders.

use crate::colliders::SstColliderDef;
use crate::materials::{SstFilter, SstMaterial};
use crate::prelude::*;
use crate::shapes::{SstHeightfieldEdit, SstShape};

/// Gives a body another collider. `id` may be null.
#[unsafe(no_mangle)]
pub extern "C" fn sst_add_collider(
    world: Mut<SstWorld>,
    body: SstBodyId,
    collider: In<SstColliderDef>,
    id: Out<SstColliderId>,
) -> SstStatus {
    edit(world, |world| {
        id.put_if_wanted(world.add_collider(body.into(), collider.record()?.import()?)?);
        Ok(())
    })
}

/// Removes a collider, unless it is its body's last.
#[unsafe(no_mangle)]
pub extern "C" fn sst_remove_collider(world: Mut<SstWorld>, collider: SstColliderId) -> SstStatus {
    edit(world, |world| Ok(world.remove_collider(collider.into())?))
}

/// Replaces all of a collider but its id.
#[unsafe(no_mangle)]
pub extern "C" fn sst_set_collider(world: Mut<SstWorld>, collider: SstColliderId, to: In<SstColliderDef>) -> SstStatus {
    edit(world, |world| Ok(world.set_collider(collider.into(), to.record()?.import()?)?))
}

/// Changes a collider's shape.
#[unsafe(no_mangle)]
pub extern "C" fn sst_set_shape(world: Mut<SstWorld>, collider: SstColliderId, shape: Ref<SstShape>) -> SstStatus {
    edit(world, |world| Ok(world.set_shape(collider.into(), shape.cloned()?)?))
}

/// Puts a collider somewhere else on its body.
#[unsafe(no_mangle)]
pub extern "C" fn sst_move_collider(
    world: Mut<SstWorld>,
    collider: SstColliderId,
    position: SstVec3,
    rotation: SstQuat,
) -> SstStatus {
    edit(world, |world| Ok(world.move_collider(collider.into(), position, rotation)?))
}

/// Switches a collider on or off.
#[unsafe(no_mangle)]
pub extern "C" fn sst_set_collider_enabled(
    world: Mut<SstWorld>,
    collider: SstColliderId,
    is_enabled: SstBool,
) -> SstStatus {
    edit(world, |world| Ok(world.set_collider_enabled(collider.into(), is_enabled.import()?)?))
}

/// Changes a collider's material.
#[unsafe(no_mangle)]
pub extern "C" fn sst_set_material(
    world: Mut<SstWorld>,
    collider: SstColliderId,
    material: In<SstMaterial>,
) -> SstStatus {
    edit(world, |world| Ok(world.set_material(collider.into(), material.imported()?)?))
}

/// Changes which colliders a collider meets.
#[unsafe(no_mangle)]
pub extern "C" fn sst_set_filter(world: Mut<SstWorld>, collider: SstColliderId, filter: In<SstFilter>) -> SstStatus {
    edit(world, |world| Ok(world.set_filter(collider.into(), SstFilter::read(filter)?)?))
}

/// Changes some cells of a heightfield. On a static body it costs, and wakes, only what is near them.
#[unsafe(no_mangle)]
pub extern "C" fn sst_edit_heightfield(
    world: Mut<SstWorld>,
    collider: SstColliderId,
    change: In<SstHeightfieldEdit>,
) -> SstStatus {
    edit(world, |world| Ok(world.edit_heightfield(collider.into(), change.record()?.import()?)?))
}
