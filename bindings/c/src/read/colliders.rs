//! Reading colliders.

use samestep::Collider;

use crate::materials::SstMaterial;
use crate::prelude::*;
use crate::shapes::SstShape;

/// A collider, as it is now.
#[derive(Clone, Copy, Default)]
#[repr(C)]
pub struct SstColliderState {
    pub size: u32,
    pub is_sensor: SstBool,
    pub is_enabled: SstBool,
    pub id: SstColliderId,
    /// In its body.
    pub position: SstVec3,
    pub rotation: SstQuat,
    /// Of its filter.
    pub layers: u64,
    pub mask: u64,
    pub user_data: u64,
}

impl From<Collider<'_>> for SstColliderState {
    fn from(collider: Collider<'_>) -> Self {
        Self {
            size: 0,
            is_sensor: collider.is_sensor().into(),
            is_enabled: collider.is_enabled().into(),
            id: collider.id().into(),
            position: collider.local_position().into(),
            rotation: collider.local_rotation().into(),
            layers: collider.filter().layers(),
            mask: collider.filter().mask(),
            user_data: collider.user_data(),
        }
    }
}

/// A body's colliders, in the order of their ids.
#[unsafe(no_mangle)]
pub extern "C" fn sst_body_colliders(
    view: View,
    body: SstBodyId,
    colliders: Out<SstColliderState>,
    stride: usize,
    capacity: usize,
    count: Out<usize>,
) -> SstStatus {
    inspect(view, |state| colliders.fill_records(stride, capacity, count, state.body(body.into())?.colliders()))
}

/// The state of one collider.
#[unsafe(no_mangle)]
pub extern "C" fn sst_collider_state(view: View, collider: SstColliderId, output: Out<SstColliderState>) -> SstStatus {
    inspect(view, |state| output.put_record(state.collider(collider.into())?))
}

/// A collider's own material.
#[unsafe(no_mangle)]
pub extern "C" fn sst_collider_material(view: View, collider: SstColliderId, material: Out<SstMaterial>) -> SstStatus {
    inspect(view, |state| material.put_record(SstMaterial::export(state.collider(collider.into())?.material())))
}

/// A new handle to a collider's shape.
#[unsafe(no_mangle)]
pub extern "C" fn sst_collider_shape(view: View, collider: SstColliderId, shape: New<SstShape>) -> SstStatus {
    shape.build(|| view.with(|state| Ok(state.collider(collider.into())?.shape().clone())))
}

/// The colliders that were in a sensor at the end of the last step.
#[unsafe(no_mangle)]
pub extern "C" fn sst_occupants(
    view: View,
    sensor: SstColliderId,
    colliders: Out<SstColliderId>,
    capacity: usize,
    count: Out<usize>,
) -> SstStatus {
    inspect(view, |state| colliders.fill(capacity, count, state.occupants(state.collider(sensor.into())?.id())))
}
