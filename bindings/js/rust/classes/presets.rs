//! Vehicles and soft bodies that are ready to use.

use samestep::math::Vec3;
use samestep::soft::SoftDef;
use samestep::vehicle::Preset;

use crate::boundary::objects::nothing;
use crate::types::vehicles::Sized;

class! {
    /// Vehicles and soft bodies that are ready to use. Each is plain data, so any field can be changed.
    PresetsExports: "const presets" like "Preset SoftDef";
    via nothing |(), _| {
        static car(size: Vec3, mass: f32) -> Sized = Sized(Preset::car(size, mass)?, size);
        static tank(size: Vec3, mass: f32) -> Sized = Sized(Preset::tank(size, mass)?, size);
        static motorcycle(size: Vec3, mass: f32) -> Sized = Sized(Preset::motorcycle(size, mass)?, size);
        static rope(from: Vec3, to: Vec3, particles: u32) -> SoftDef = SoftDef::rope(from, to, particles)?;
        static cloth(size: [f32; 2], counts: [u32; 2]) -> SoftDef = SoftDef::cloth(size, counts)?;
        static ball(radius: f32, detail: u32) -> SoftDef = SoftDef::ball(radius, detail)?;
        static block(size: Vec3, counts: [u32; 3]) -> SoftDef = SoftDef::block(size, counts)?;
        static surface(vertices: Vec<Vec3>, triangles: Vec<[u32; 3]>) -> SoftDef = SoftDef::surface(vertices, triangles);
        static solid(vertices: Vec<Vec3>, tetrahedra: Vec<[u32; 4]>) -> SoftDef = SoftDef::solid(vertices, tetrahedra);
    }
}
