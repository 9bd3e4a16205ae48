//! Which versions and extensions of glTF are read, which do not matter to physics, and which are refused.

use crate::scene::error::{Cause, Fault};
use crate::scene::field::Field;
use crate::scene::gltf::{Problem, Warning};
use crate::text::excerpt;

/// Each of these two with the name that its earlier drafts had.
pub(in crate::scene::gltf) const PHYSICS: [&str; 2] = ["KHR_physics_rigid_bodies", "KHR_rigid_bodies"];
pub(in crate::scene::gltf) const SHAPES: [&str; 2] = ["KHR_implicit_shapes", "KHR_collision_shapes"];
pub(in crate::scene::gltf) const INSTANCING: &str = "EXT_mesh_gpu_instancing";

/// How the names begin of extensions about looks, sound and metadata.
#[rustfmt::skip]
const HARMLESS: &[&str] = &[
    "KHR_materials_", "EXT_materials_", "ADOBE_materials_", "KHR_texture_", "EXT_texture_", "MSFT_texture_",
    "MSFT_packing_", "KHR_lights_", "EXT_lights_", "KHR_techniques_webgl", "KHR_xmp", "KHR_audio",
    "KHR_animation_pointer", "KHR_node_visibility", "KHR_node_selectability", "KHR_node_hoverability",
];
/// Likewise of other extensions for physics.
const FOREIGN: &[&str] = &["OMI_physics_", "OMI_collider", "MSFT_rigid_bodies", "MSFT_RigidBodies", "MSFT_Physics"];

pub(super) fn check(top: Field<'_>, warnings: &mut Vec<Fault>) -> Result<(), Fault> {
    let top = top.object()?;
    let asset = top.need("asset")?.object()?;
    let version = asset.need("version")?;
    if version.text()?.split('.').next() != Some("2") {
        return Err(version.expected("version 2 of glTF"));
    }
    let is_among = |name: &str, beginnings: &[&str]| beginnings.iter().any(|beginning| name.starts_with(beginning));
    let is_read = |name: &str| [PHYSICS, SHAPES, [INSTANCING, "KHR_mesh_quantization"]].as_flattened().contains(&name);
    top.read("extensionsRequired", |list| {
        list.list(|item| match item.text()? {
            name if is_read(name) || is_among(name, HARMLESS) => Ok(()),
            name => Err(item.fault(Problem::RequiredExtension(excerpt(name)).into())),
        })
    })?;
    top.read("extensionsUsed", |list| {
        list.list(|item| {
            let name = Some(item.text()?).filter(|name| is_among(name, FOREIGN));
            warnings.extend(name.map(|name| item.fault(Cause::GltfWarning(Warning::ForeignPhysics(excerpt(name))))));
            Ok(())
        })
    })?;
    Ok(())
}
