//! A finished picture, laid out as the shaders read it. Places are from the eye, along the world's axes.

use std::ops::Range;
use std::sync::Arc;

use bytemuck::{Pod, Zeroable};
use samestep::math::{Fixed, Position, Vec3};

use super::camera::HALF_HEIGHT;
use super::{Camera, Colour, Mesh, MeshKey};

/// The side of the shadow map.
pub const SHADOW_TEXELS: u32 = 2048;
/// Towards the sun.
const SUN: Vec3 = Vec3::new(-0.36, 0.8, 0.48);
/// The ground's grid and the shadows' texels repeat after this many metres, so the eye's place is needed only that far.
const PERIOD: i32 = 1000;

#[derive(Debug, Default, PartialEq)]
pub struct Packet {
    pub globals: Globals,
    pub instances: Vec<Instance>,
    pub lines: Vec<Line>,
    pub solid: Vec<Draw>,
    /// These come last, and hide nothing.
    pub clear: Vec<Draw>,
}

#[derive(Debug)]
pub struct Draw {
    /// A soft body's triangles have none, since they change from frame to frame.
    pub key: Option<MeshKey>,
    pub meshes: Arc<[Mesh]>,
    pub instances: Range<u32>,
}

impl PartialEq for Draw {
    fn eq(&self, other: &Self) -> bool {
        (self.key, &self.instances) == (other.key, &other.instances)
            && (self.key.is_some() || self.meshes == other.meshes)
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Pod, Zeroable)]
#[repr(C)]
pub struct Instance {
    pub position: [f32; 3],
    /// How far each half of the mesh is moved from the other's side, in metres.
    pub stretch: f32,
    pub rotation: [f32; 4],
    pub scale: [f32; 3],
    pub colour: Colour,
    pub finish: u32,
}

/// The bits of a finish, which `solid.wgsl` repeats.
impl Instance {
    /// The edges of a box.
    pub const EDGES: u32 = 1;
    /// Light and dark quarters, which show a round shape turning.
    pub const QUARTERS: u32 = 2;
    pub const GRID: u32 = 4;
    /// The edges of each triangle.
    pub const FACETS: u32 = 8;
    pub const OUTLINE: u32 = 16;
    pub const GHOST: u32 = 32;
    pub const WATER: u32 = 64;
    /// Only the backs of its triangles.
    pub const BACKS: u32 = 128;
    /// It is endless, and casts no shadow.
    pub const PLANE: u32 = 256;
}

#[derive(Clone, Copy, Debug, PartialEq, Pod, Zeroable)]
#[repr(C)]
pub struct Line {
    pub from: [f32; 3],
    /// In points.
    pub width: f32,
    pub to: [f32; 3],
    pub colour: Colour,
}

/// As in `common.wgsl`.
#[derive(Clone, Copy, Debug, Default, PartialEq, Pod, Zeroable)]
#[repr(C)]
pub struct Globals {
    /// The camera's axes, with the focal lengths across and up, and the nearest depth.
    camera: [[f32; 4]; 3],
    /// The sun's axes, each with the place of the shadow map's middle along it.
    sun: [[f32; 4]; 3],
    /// The eye's place within the period, and the camera's distance.
    phase: [f32; 4],
    /// Half the picture's size in points.
    half_size: [f32; 2],
    /// Half the side of the shadow map, and one of its texels, in metres.
    shadow: [f32; 2],
}

impl Globals {
    /// For a picture of this size, in points.
    pub fn new(camera: &Camera, [width, height]: [f32; 2]) -> Self {
        let with = |axis: Vec3, last: f32| [axis.x, axis.y, axis.z, last];
        let (eye, [right, up, back]) = (camera.eye(), camera.axes());
        let [x, y, z] = [eye.x, eye.y, eye.z].map(|place| place.rem_euclid(Fixed::from_num(PERIOD)));
        let phase = Position::new(x, y, z) - Position::ORIGIN;

        // The map moves by whole texels and grows by steps, so that the edges of shadows do not crawl.
        let reach = (((camera.distance * 1.25).log2() * 3.0).ceil() / 3.0).exp2();
        let (texel, middle) = (2.0 * reach / SHADOW_TEXELS as f32, back * -camera.distance);
        let snapped = |axis: Vec3| {
            let from_period = f64::from(axis.dot(middle)) + f64::from(axis.dot(phase));
            with(axis, axis.dot(middle) - from_period.rem_euclid(texel.into()) as f32)
        };
        let across = Vec3::Y.cross(SUN).normalize_or_zero();
        Self {
            camera: [
                with(right, height / (width * HALF_HEIGHT)),
                with(up, 1.0 / HALF_HEIGHT),
                with(back, camera.distance * 0.002),
            ],
            sun: [across, SUN.cross(across), SUN].map(snapped),
            phase: with(phase, camera.distance),
            half_size: [width / 2.0, height / 2.0],
            shadow: [reach, texel],
        }
    }
}
