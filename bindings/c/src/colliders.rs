//! The description of a collider.

use samestep::ColliderDef;

use crate::materials::{SstFilter, SstMaterial};
use crate::prelude::*;
use crate::shapes::SstShape;

/// A shape with a material and a place on its body.
#[derive(Clone, Copy)]
#[repr(C)]
pub struct SstColliderDef {
    pub size: u32,
    /// In kg/m^3. The default is 1,000. It counts for a sensor too, so give a hitbox 0.
    pub density: f32,
    pub shape: Ref<SstShape>,
    /// Null is the default.
    pub material: In<SstMaterial>,
    /// Null is the default.
    pub filter: In<SstFilter>,
    /// Those of a mesh's or heightfield's triangles, by the index in each one's tag.
    pub triangle_materials: In<SstMaterial>,
    pub triangle_material_count: usize,
    /// Of the shape's origin in the body.
    pub position: SstVec3,
    pub rotation: SstQuat,
    /// Makes it push only within 60 degrees of this direction in its own frame.
    pub one_way: SstOptionalVec3,
    /// Whether it only reports what enters and leaves it.
    pub is_sensor: SstBool,
    /// It is by default.
    pub is_enabled: SstBool,
    /// Whether `sst_step_with_hook` shows its contacts to the hook.
    pub is_hooked: SstBool,
    /// The game's own number. It is part of the state, so it must not be a pointer.
    pub user_data: u64,
}

impl Default for SstColliderDef {
    fn default() -> Self {
        Self {
            size: 0,
            density: 1000.0,
            shape: Ref::default(),
            material: In::default(),
            filter: In::default(),
            triangle_materials: In::default(),
            triangle_material_count: 0,
            position: SstVec3::default(),
            rotation: SstQuat::default(),
            one_way: SstOptionalVec3::default(),
            is_sensor: false.into(),
            is_enabled: true.into(),
            is_hooked: false.into(),
            user_data: 0,
        }
    }
}

impl SstColliderDef {
    pub fn import(self) -> Outcome<ColliderDef> {
        let collider = ColliderDef::new(self.shape.cloned()?)
            .density(self.density)
            .material(self.material.imported_or_default()?)
            .filter(self.filter.optional(SstFilter::read)?.unwrap_or_default())
            .triangle_materials(self.triangle_materials.records(self.triangle_material_count, Mirror::import)?)
            .position(self.position)
            .rotation(self.rotation)
            .sensor(field!(self.is_sensor))
            .enabled(field!(self.is_enabled))
            .hooked(field!(self.is_hooked))
            .user_data(self.user_data);
        Ok(apply(collider, field!(self.one_way), ColliderDef::one_way))
    }
}

/// Fills in the defaults. It still needs a shape.
#[unsafe(no_mangle)]
pub extern "C" fn sst_collider_def_init(collider: Out<SstColliderDef>, size: usize) -> SstStatus {
    collider.init(size)
}
