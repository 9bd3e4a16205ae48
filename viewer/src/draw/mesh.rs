//! Triangles for each kind of shape. Those of the round ones have unit size, and each instance scales them.

use std::f32::consts::{FRAC_PI_2, TAU};

use bytemuck::{Pod, Zeroable};
use samestep::math::Vec3;
use samestep::{Shape, SoftBody};

/// The most triangles in a mesh, which keeps its buffers within what every graphics card allows.
const MOST_TRIANGLES: usize = 1 << 20;

#[derive(Clone, Copy, Debug, PartialEq, Pod, Zeroable)]
#[repr(C)]
pub struct Vertex {
    position: [f32; 3],
    normal: [i8; 3],
    /// Whether an instance's stretch moves it up or down, which makes a capsule of a ball.
    end: i8,
}

impl Vertex {
    fn new(position: Vec3, normal: Vec3, end: i8) -> Self {
        let normal = normal.normalize_or_zero().to_array().map(|part| (part * 127.0).round() as i8);
        Self { position: position.to_array(), normal, end: end * 127 }
    }
}

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Mesh {
    pub vertices: Vec<Vertex>,
    pub indices: Vec<u32>,
}

/// Names triangles by all that they are made from. Radii are in 255ths of the unit.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum MeshKey {
    /// From -1 to 1.
    Cube,
    /// Of radius 1, and parted at its equator.
    Ball { sides: u8 },
    /// From -1 to 1 along y.
    Cylinder { radii: [u8; 2], sides: u8 },
    /// From -1 to 1 along y, with the bits of its radii.
    TaperedCapsule { radii: [u32; 2] },
    /// Of radius 1, in rings that shrink towards the middle, where the eye is.
    Disc,
    /// A shape's own.
    Triangles([u8; 32]),
}

/// A point of a profile that is turned about y.
#[derive(Clone, Copy)]
struct Ring {
    radius: f32,
    height: f32,
    /// Of the normal, in radians.
    latitude: f32,
    end: i8,
}

impl MeshKey {
    /// Only [`Self::Triangles`] needs the shape.
    pub fn build(self, shape: Option<&Shape>) -> Vec<Mesh> {
        let ring = |radius, height, latitude| Ring { radius, height, latitude, end: 0 };
        vec![match self {
            Self::Cube => cube(),
            Self::Ball { sides } => {
                let half =
                    |from, end| arc(1.0, 0.0, [from, from + FRAC_PI_2], sides / 4).map(move |it| Ring { end, ..it });
                revolve(half(-FRAC_PI_2, -1).chain(half(0.0, 1)), sides)
            }
            Self::Cylinder { radii, sides } => {
                let [bottom, top] = radii.map(|radius| f32::from(radius) / 255.0);
                let slope = (bottom - top).atan2(2.0);
                let base = [ring(0.0, -1.0, -FRAC_PI_2), ring(bottom, -1.0, -FRAC_PI_2), ring(bottom, -1.0, slope)];
                let lid = [ring(top, 1.0, slope), ring(top, 1.0, FRAC_PI_2), ring(0.0, 1.0, FRAC_PI_2)];
                revolve(base.into_iter().chain(lid), sides)
            }
            Self::TaperedCapsule { radii } => {
                let [bottom, top] = radii.map(f32::from_bits);
                let side = ((bottom - top) / (2.0 - bottom - top).max(1e-6)).clamp(-1.0, 1.0).asin();
                let caps =
                    [arc(bottom, bottom - 1.0, [-FRAC_PI_2, side], 8), arc(top, 1.0 - top, [side, FRAC_PI_2], 8)];
                revolve(caps.into_iter().flatten(), 32)
            }
            Self::Disc => {
                revolve((0..8).map(|step| 0.25_f32.powi(step)).chain([0.0]).map(|it| ring(it, 0.0, FRAC_PI_2)), 12)
            }
            Self::Triangles(_) => return shape.map(facets).unwrap_or_default(),
        }]
    }
}

impl Mesh {
    /// Both sides of a soft body's triangles, from the body's position.
    pub fn skin(soft: SoftBody<'_>) -> Self {
        let mut normals = Vec::new();
        soft.normals(&mut normals);
        let (radius, count) = (soft.def().radius, normals.len() as u32);
        let side = |sign: f32| {
            let vertex = move |(place, &normal)| Vertex::new(place + normal * (sign * radius), normal * sign, 0);
            soft.vertices().zip::<&[Vec3]>(&normals).map(vertex)
        };
        let both = |&[a, b, c]: &[u32; 3]| [a, b, c, a + count, c + count, b + count];
        Self {
            vertices: side(1.0).chain(side(-1.0)).collect(),
            indices: soft.def().triangles.iter().flat_map(both).collect(),
        }
    }

    fn add_facet(&mut self, corners @ [a, b, c]: [Vec3; 3]) {
        let (normal, first) =
            ((b - a).normalize_or_zero().cross((c - a).normalize_or_zero()), self.vertices.len() as u32);
        self.vertices.extend(corners.map(|corner| Vertex::new(corner, normal, 0)));
        self.indices.extend(first..first + 3);
    }
}

fn facets(shape: &Shape) -> Vec<Mesh> {
    let (mut meshes, mut last) = (Vec::new(), Mesh::default());
    shape.triangles(|corners| {
        last.add_facet(corners);
        if last.indices.len() == 3 * MOST_TRIANGLES {
            meshes.push(std::mem::take(&mut last));
        }
    });
    if !last.indices.is_empty() {
        meshes.push(last);
    }
    meshes
}

fn cube() -> Mesh {
    let mut mesh = Mesh::default();
    for (normal, across) in [(Vec3::X, Vec3::Y), (Vec3::Y, Vec3::Z), (Vec3::Z, Vec3::X)] {
        for normal in [normal, -normal] {
            let (along, first) = (normal.cross(across), mesh.vertices.len() as u32);
            let corners = [across + along, along - across, -across - along, across - along];
            mesh.vertices.extend(corners.map(|corner| Vertex::new(normal + corner, normal, 0)));
            mesh.indices.extend([0, 1, 2, 0, 2, 3].map(|corner| first + corner));
        }
    }
    mesh
}

/// Part of the profile of a ball whose centre is at `height`, between two latitudes.
fn arc(radius: f32, height: f32, [from, to]: [f32; 2], steps: u8) -> impl Iterator<Item = Ring> {
    (0..=steps).map(move |step| {
        let latitude = from + (to - from) * f32::from(step) / f32::from(steps);
        Ring { radius: radius * latitude.cos(), height: height + radius * latitude.sin(), latitude, end: 0 }
    })
}

/// The profile runs from the bottom to the top.
fn revolve(profile: impl Iterator<Item = Ring>, sides: u8) -> Mesh {
    let (mut mesh, sides) = (Mesh::default(), u32::from(sides));
    for Ring { radius, height, latitude, end } in profile {
        let first = mesh.vertices.len() as u32;
        for side in 0..sides {
            let (sine, cosine) = (TAU * side as f32 / sides as f32).sin_cos();
            let outward = Vec3::new(sine, 0.0, cosine);
            let normal = outward * latitude.cos() + Vec3::Y * latitude.sin();
            mesh.vertices.push(Vertex::new(outward * radius + Vec3::Y * height, normal, end));
            if first > 0 {
                let [here, next] = [side, (side + 1) % sides].map(|side| first + side);
                mesh.indices.extend([here - sides, next - sides, next, here - sides, next, here]);
            }
        }
    }
    mesh
}
