//! Shapes: making them, changing them into others, and saving them.

use std::ffi::c_void;

use samestep::math::Vec3;
use samestep::{HeightfieldEdit, Shape, ShapeView, TriangleTag};

use crate::prelude::*;

/// The form of a collider, in metres. It never changes. Colliders keep what they need of it, so it may be freed at any
/// time.
pub enum SstShape {}
object!(SstShape = Shape);

/// What a game attaches to a triangle of a mesh, or to a cell of a heightfield.
#[derive(Clone, Copy)]
#[repr(C)]
pub struct SstTriangleTag {
    /// A place in the collider's `triangle_materials`.
    pub material: u16,
    pub user_data: u32,
}
mirror!(SstTriangleTag = TriangleTag { material, user_data } from TriangleTag::default());

/// New heights, holes or tags for a rectangle of a heightfield. Each list runs row by row from the same corner, and may
/// have any number of rows.
#[derive(Clone, Copy, Default)]
#[repr(C)]
pub struct SstHeightfieldEdit {
    pub size: u32,
    /// The rectangle's least column and row, and its width.
    pub column: u32,
    pub row: u32,
    pub columns: u32,
    /// Of samples, in metres.
    pub heights: In<f32>,
    pub height_count: usize,
    /// Whether each cell is to be open.
    pub holes: In<SstBool>,
    pub hole_count: usize,
    /// Of cells.
    pub tags: In<SstTriangleTag>,
    pub tag_count: usize,
}

impl SstHeightfieldEdit {
    pub fn import(self) -> Outcome<HeightfieldEdit> {
        Ok(HeightfieldEdit::new(self.column, self.row, self.columns)
            .heights(self.heights.to_vec(self.height_count)?)
            .holes(import_all(self.holes, self.hole_count)?)
            .tags(import_all(self.tags, self.tag_count)?))
    }
}

/// What a shape is, for drawing it.
#[repr(u32)]
pub enum SstShapeKind {
    Empty = 0,
    Sphere = 1,
    Box = 2,
    /// It may be tapered.
    Capsule = 3,
    /// It may be tapered, as far as a cone.
    Cylinder = 4,
    /// A hull, a mesh or a heightfield. See `sst_shape_triangles`.
    Triangles = 5,
    Plane = 6,
}

/// A shape's kind and size. The fields that its kind lacks are zero.
#[derive(Clone, Copy, Default)]
#[repr(C)]
pub struct SstShapeInfo {
    pub size: u32,
    pub kind: Tag<SstShapeKind>,
    /// At the bottom and at the top. A sphere has its own twice.
    pub radii: [f32; 2],
    pub height: f32,
    /// The full lengths of a box's edges.
    pub edges: SstVec3,
    /// Equal digests mean equal triangles.
    pub digest: SstHash,
}

impl From<ShapeView> for SstShapeInfo {
    fn from(view: ShapeView) -> Self {
        let of = |kind: SstShapeKind| Self { kind: Tag::from_number(kind as u32), ..Self::default() };
        match view {
            ShapeView::Empty => of(SstShapeKind::Empty),
            ShapeView::Sphere(radius) => Self { radii: [radius; 2], ..of(SstShapeKind::Sphere) },
            ShapeView::Cuboid(edges) => Self { edges: edges.into(), ..of(SstShapeKind::Box) },
            ShapeView::Capsule { radii, height } => Self { radii, height, ..of(SstShapeKind::Capsule) },
            ShapeView::Cylinder { radii, height } => Self { radii, height, ..of(SstShapeKind::Cylinder) },
            ShapeView::Triangles(digest) => Self { digest: digest.into(), ..of(SstShapeKind::Triangles) },
            ShapeView::Plane => of(SstShapeKind::Plane),
            _ => unreachable!("a test finds a shape that is not listed"),
        }
    }
}

/// A ball about the origin.
#[unsafe(no_mangle)]
pub extern "C" fn sst_shape_sphere(radius: f32, shape: New<SstShape>) -> SstStatus {
    shape.create(|| Shape::sphere(radius))
}

/// A box about the origin, from the full lengths of its edges.
#[unsafe(no_mangle)]
pub extern "C" fn sst_shape_box(edges: SstVec3, shape: New<SstShape>) -> SstStatus {
    shape.create(|| Shape::cuboid(edges))
}

/// A capsule about the origin, along y. The height includes both caps.
#[unsafe(no_mangle)]
pub extern "C" fn sst_shape_capsule(radius: f32, height: f32, shape: New<SstShape>) -> SstStatus {
    shape.create(|| Shape::capsule(radius, height))
}

/// A capsule whose ends have different radii.
#[unsafe(no_mangle)]
pub extern "C" fn sst_shape_tapered_capsule(
    bottom_radius: f32,
    top_radius: f32,
    height: f32,
    shape: New<SstShape>,
) -> SstStatus {
    shape.create(|| Shape::tapered_capsule(bottom_radius, top_radius, height))
}

/// A cylinder about the origin, along y.
#[unsafe(no_mangle)]
pub extern "C" fn sst_shape_cylinder(radius: f32, height: f32, shape: New<SstShape>) -> SstStatus {
    shape.create(|| Shape::cylinder(radius, height))
}

/// A cylinder whose ends have different radii.
#[unsafe(no_mangle)]
pub extern "C" fn sst_shape_tapered_cylinder(
    bottom_radius: f32,
    top_radius: f32,
    height: f32,
    shape: New<SstShape>,
) -> SstStatus {
    shape.create(|| Shape::tapered_cylinder(bottom_radius, top_radius, height))
}

/// A cone along y, with its base half its height under the origin.
#[unsafe(no_mangle)]
pub extern "C" fn sst_shape_cone(radius: f32, height: f32, shape: New<SstShape>) -> SstStatus {
    shape.create(|| Shape::cone(radius, height))
}

/// Endless ground: all that is under y = 0 is solid.
#[unsafe(no_mangle)]
pub extern "C" fn sst_shape_plane(shape: New<SstShape>) -> SstStatus {
    shape.build(|| Ok(Shape::plane()))
}

/// The shape that touches nothing and weighs nothing.
#[unsafe(no_mangle)]
pub extern "C" fn sst_shape_empty(shape: New<SstShape>) -> SstStatus {
    shape.build(|| Ok(Shape::empty()))
}

/// The convex hull of some points, which are `stride` bytes apart.
#[unsafe(no_mangle)]
pub extern "C" fn sst_shape_hull(points: In<SstVec3>, stride: usize, count: usize, shape: New<SstShape>) -> SstStatus {
    shape.build(|| Ok(Shape::hull(points.strided(stride, count)?)?))
}

/// A surface of triangles, each of three `indices` that run counter-clockwise as seen from its front. The vertices are
/// `stride` bytes apart. It has no mass.
#[unsafe(no_mangle)]
pub extern "C" fn sst_shape_mesh(
    vertices: In<SstVec3>,
    stride: usize,
    vertex_count: usize,
    indices: In<u32>,
    triangle_count: usize,
    shape: New<SstShape>,
) -> SstStatus {
    shape.build(|| Ok(Shape::mesh(vertices.strided(stride, vertex_count)?, indices.cast().list(triangle_count)?)?))
}

/// Terrain from `count` heights, given row by row. A sample lies at x = column * cell and z = row * cell.
#[unsafe(no_mangle)]
pub extern "C" fn sst_shape_heightfield(
    cell: f32,
    columns: u32,
    heights: In<f32>,
    count: usize,
    shape: New<SstShape>,
) -> SstStatus {
    shape.build(|| Ok(Shape::heightfield(cell, columns, heights.list(count)?)?))
}

/// A shape stretched along each axis. A negative factor mirrors it, and a round shape must stay round.
#[unsafe(no_mangle)]
pub extern "C" fn sst_shape_scaled(original: Ref<SstShape>, scale: SstVec3, shape: New<SstShape>) -> SstStatus {
    shape.build(|| Ok(original.read()?.scaled(scale)?))
}

/// A mesh with a tag for each triangle that it was given.
#[unsafe(no_mangle)]
pub extern "C" fn sst_shape_tagged(
    mesh: Ref<SstShape>,
    tags: In<SstTriangleTag>,
    count: usize,
    shape: New<SstShape>,
) -> SstStatus {
    shape.build(|| Ok(mesh.read()?.tagged(import_all(tags, count)?)?))
}

/// Makes it an edit that changes nothing.
#[unsafe(no_mangle)]
pub extern "C" fn sst_heightfield_edit_init(edit: Out<SstHeightfieldEdit>, size: usize) -> SstStatus {
    edit.init(size)
}

/// A heightfield after an edit. The two share every tile that it does not touch.
#[unsafe(no_mangle)]
pub extern "C" fn sst_shape_edited(
    field: Ref<SstShape>,
    edit: In<SstHeightfieldEdit>,
    shape: New<SstShape>,
) -> SstStatus {
    shape.build(|| Ok(field.read()?.edited(&edit.record()?.import()?)?))
}

/// A shape as bytes. A mesh keeps its tree, so that it loads faster than it was built.
#[unsafe(no_mangle)]
pub extern "C" fn sst_shape_to_bytes(
    shape: Ref<SstShape>,
    bytes: Out<c_void>,
    capacity: usize,
    count: Out<usize>,
) -> SstStatus {
    call(|| bytes.fill_bytes(capacity, count, &shape.read()?.to_bytes()))
}

/// Reads what `sst_shape_to_bytes` wrote. The bytes need not be trusted.
#[unsafe(no_mangle)]
pub extern "C" fn sst_shape_from_bytes(bytes: In<c_void>, count: usize, shape: New<SstShape>) -> SstStatus {
    shape.build(|| Ok(Shape::from_bytes(&bytes.bytes(count)?)?))
}

/// Its kind and size.
#[unsafe(no_mangle)]
pub extern "C" fn sst_shape_info(shape: Ref<SstShape>, info: Out<SstShapeInfo>) -> SstStatus {
    call(|| info.put_record(shape.read()?.view()))
}

/// Three corners for each triangle of a hull, a mesh or a heightfield.
#[unsafe(no_mangle)]
pub extern "C" fn sst_shape_triangles(
    shape: Ref<SstShape>,
    corners: Out<SstVec3>,
    stride: usize,
    capacity: usize,
    count: Out<usize>,
) -> SstStatus {
    call(|| {
        let mut all = Vec::<Vec3>::new();
        shape.read()?.triangles(|triangle| all.extend(triangle));
        corners.fill_strided(stride, capacity, count, all)
    })
}

/// The places of the triangles that a mesh left out, as too thin.
#[unsafe(no_mangle)]
pub extern "C" fn sst_shape_dropped_triangles(
    shape: Ref<SstShape>,
    places: Out<u32>,
    capacity: usize,
    count: Out<usize>,
) -> SstStatus {
    call(|| places.fill(capacity, count, shape.read()?.dropped_triangles().iter().copied()))
}

/// Frees a shape.
#[unsafe(no_mangle)]
pub extern "C" fn sst_shape_free(shape: Mut<SstShape>) -> SstStatus {
    shape.free()
}
