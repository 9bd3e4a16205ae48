//! Shapes, as scene files describe them.

use samestep::math::Vec3;
use samestep::{Digest, HeightfieldEdit, Shape, ShapeView, TriangleTag};
use wasm_bindgen::JsValue;

use super::only;
#[cfg(test)]
use crate::boundary::Module;
use crate::boundary::objects::Shared;
use crate::boundary::{Floats, FromJs, Thrown, host};

pub struct Described(pub Shape);
struct Round(f32, f32);
struct Tapered(f32, f32, f32);
struct Mesh(Shape);
struct Heightfield(Shape);

inputs! {
    Round as "Round" (radius: f32, /** From end to end, along y. */ height: f32) = Self(radius, height) => {}
    Tapered as "Tapered" (bottom_radius: f32, top_radius: f32, height: f32) = Self(bottom_radius, top_radius, height) => {}
    Mesh as "Mesh" (
        vertices: Vec<Vec3>,
        /// Their corners run counter-clockwise.
        triangles: Vec<[u32; 3]>,
    ) = Self(Shape::mesh(vertices, triangles)?) => {}
    Heightfield as "Heightfield" (
        /// The distance between two heights, in metres.
        cell: f32,
        /// How many heights a row has.
        columns: u32,
        /// Row by row. A row runs along x, and the rows follow each other along z.
        heights: Vec<f32>,
    ) = Self(Shape::heightfield(cell, columns, heights)?) => {}

    Described as "Shape" (
        /// A radius.
        sphere: Option<f32>,
        /// Full edge lengths.
        r#box: Option<Vec3>,
        capsule: Option<Round>,
        cylinder: Option<Round>,
        cone: Option<Round>,
        tapered_capsule: Option<Tapered>,
        tapered_cylinder: Option<Tapered>,
        /// The convex hull of these points.
        hull: Option<Vec<Vec3>>,
        mesh: Option<Mesh>,
        heightfield: Option<Heightfield>,
        /// Endless ground, solid under y = 0.
        plane: Option<bool>,
        /// Touches nothing and weighs nothing.
        empty: Option<bool>,
        /// Another shape, to be changed by the fields below.
        like: Option<Shared<Shape>>,
        /// One for each triangle of a mesh.
        tags: Option<Vec<TriangleTag>>,
        /// Of a heightfield. This is how it gets holes and tags.
        edit: Option<HeightfieldEdit>,
        /// A negative factor mirrors it. A round shape must stay round.
        scale: Option<Vec3>,
    ) = {
        let names = "sphere, box, capsule, cylinder, cone, taperedCapsule, taperedCylinder, hull, mesh, heightfield, \
                     plane, empty and like";
        let mut shape = only(names, [
            sphere.map(Shape::sphere),
            r#box.map(Shape::cuboid),
            capsule.map(|it| Shape::capsule(it.0, it.1)),
            cylinder.map(|it| Shape::cylinder(it.0, it.1)),
            cone.map(|it| Shape::cone(it.0, it.1)),
            tapered_capsule.map(|it| Shape::tapered_capsule(it.0, it.1, it.2)),
            tapered_cylinder.map(|it| Shape::tapered_cylinder(it.0, it.1, it.2)),
            hull.map(Shape::hull),
            mesh.map(|it| Ok(it.0)),
            heightfield.map(|it| Ok(it.0)),
            (plane == Some(true)).then(|| Ok(Shape::plane())),
            (empty == Some(true)).then(|| Ok(Shape::empty())),
            like.map(|it| it.read().map(|shape| Ok(shape.clone()))).transpose()?,
        ])?;
        if let Some(tags) = tags {
            shape = shape.tagged(tags)?;
        }
        if let Some(edit) = edit {
            shape = shape.edited(&edit)?;
        }
        Self(scale.map_or(Ok(shape.clone()), |scale| shape.scaled(scale))?)
    } => {}

    HeightfieldEdit as "HeightfieldEdit" (column: u32, row: u32, columns: u32) = Self::new(column, row, columns) => {
        heights, holes, tags
    }
}

records! { TriangleTag as "TriangleTag" () = Self::default() => { material, user_data } }

variants! {
    ShapeView as "ShapeView" {
        Self::Sphere(radius) => Sphere { radius: f32 },
        Self::Cuboid(size) => Box { size: Vec3 },
        Self::Capsule { radii, height } => Capsule { radii: [f32; 2], height: f32 },
        Self::Cylinder { radii, height } => Cylinder { radii: [f32; 2], height: f32 },
        Self::Triangles(digest) => Triangles { digest: Digest },
        Self::Plane => Plane {},
        Self::Empty => Empty {},
    }
}

impl FromJs for Shape {
    fn from_js(value: &JsValue) -> Thrown<Self> {
        if host::handle_of(value)? != 0.0 {
            Ok(Shared::<Self>::from_js(value)?.read()?.clone())
        } else {
            Ok(Described::from_js(value)?.0)
        }
    }

    #[cfg(test)]
    fn accepted(module: &mut Module) -> String {
        format!("Shape | {}", Described::accepted(module))
    }
}

/// Nine numbers for each.
pub fn triangles(shape: &Shape) -> Floats {
    let mut floats = Vec::new();
    shape.triangles(|corners| floats.extend(corners.map(Vec3::to_array).as_flattened()));
    Floats(floats)
}
