//! The scenes of `docs/scenes.md`, read from JSON.

use std::path::{Path, PathBuf};

use glam::{Quat, Vec3};
use serde::Deserialize;

use crate::{Result, State};

#[derive(Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Scene {
    pub steps: u32,
    pub rate: f32,
    pub substeps: u32,
    pub gravity: Vec3,
    pub sleep: bool,
    #[serde(rename = "body")]
    pub bodies: Vec<Body>,
    #[serde(rename = "joint")]
    pub joints: Vec<Joint>,
    #[serde(rename = "character")]
    pub characters: Vec<Character>,
    #[serde(rename = "action")]
    pub actions: Vec<Action>,
}

impl Default for Scene {
    fn default() -> Self {
        Self {
            steps: 600,
            rate: 60.0,
            substeps: 4,
            gravity: Vec3::new(0.0, -9.81, 0.0),
            sleep: true,
            bodies: Vec::new(),
            joints: Vec::new(),
            characters: Vec::new(),
            actions: Vec::new(),
        }
    }
}

impl Scene {
    /// Reads a scene. Afterwards every body has a name, keeps its shapes in `colliders`, and has its meshes loaded.
    pub fn read(path: &Path) -> Result<Self> {
        let mut scene: Self = serde_json::from_slice(&std::fs::read(path)?)?;
        for (index, body) in scene.bodies.iter_mut().enumerate() {
            if body.name.is_empty() {
                body.name = format!("#{index}");
            }
            body.colliders.extend(body.shape.take().map(|shape| Collider {
                shape,
                position: Vec3::ZERO,
                rotation: Rotation::default(),
            }));
            if body.colliders.is_empty() {
                return Err(format!("{} has no shape", body.name).into());
            }
            for collider in &mut body.colliders {
                if let Shape::Mesh(mesh) = &mut collider.shape {
                    mesh.load(path)?;
                }
            }
        }
        Ok(scene)
    }
}

#[derive(Clone, Copy, Deserialize, PartialEq)]
#[serde(rename_all = "lowercase")]
pub enum Kind {
    Dynamic,
    Static,
    Kinematic,
}

#[derive(Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Body {
    pub name: String,
    pub kind: Kind,
    pub position: Vec3,
    pub rotation: Rotation,
    pub velocity: Vec3,
    pub angular_velocity: Vec3,
    shape: Option<Shape>,
    pub colliders: Vec<Collider>,
    pub density: f32,
    pub mass: Option<f32>,
    pub friction: f32,
    pub restitution: f32,
    pub sensor: bool,
    pub lock_rotation: bool,
    pub spawn: u32,
}

impl Default for Body {
    fn default() -> Self {
        Self {
            name: String::new(),
            kind: Kind::Dynamic,
            position: Vec3::ZERO,
            rotation: Rotation::default(),
            velocity: Vec3::ZERO,
            angular_velocity: Vec3::ZERO,
            shape: None,
            colliders: Vec::new(),
            density: 1000.0,
            mass: None,
            friction: 0.5,
            restitution: 0.0,
            sensor: false,
            lock_rotation: false,
            spawn: 0,
        }
    }
}

impl Body {
    /// Scenes have no bullet flag, so a peer's is set on the bodies that start faster than 15 m/s.
    pub fn is_bullet(&self) -> bool {
        self.kind == Kind::Dynamic && self.velocity.length() > 15.0
    }

    /// Whether the body is one sphere, and so safe to free from the cap on angular speed.
    pub fn is_ball(&self) -> bool {
        matches!(&self.colliders[..], [only] if matches!(only.shape, Shape::Sphere(_)))
    }
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Collider {
    pub shape: Shape,
    #[serde(default)]
    pub position: Vec3,
    #[serde(default)]
    pub rotation: Rotation,
}

#[derive(Clone, Copy, Deserialize)]
#[serde(untagged)]
pub enum Rotation {
    Quaternion(Quat),
    AboutAxis { axis: Vec3, degrees: f32 },
}

impl Default for Rotation {
    fn default() -> Self {
        Self::Quaternion(Quat::IDENTITY)
    }
}

impl Rotation {
    pub fn quat(self) -> Quat {
        match self {
            Self::Quaternion(quat) => quat.normalize(),
            Self::AboutAxis { axis, degrees } => Quat::from_axis_angle(axis.normalize(), degrees.to_radians()),
        }
    }
}

#[derive(Deserialize)]
#[serde(rename_all = "lowercase", deny_unknown_fields)]
pub enum Shape {
    Sphere(f32),
    Box(Vec3),
    Capsule { radius: f32, height: f32 },
    Cylinder { radius: f32, height: f32 },
    Cone { radius: f32, height: f32 },
    Hull(Vec<Vec3>),
    Mesh(Mesh),
    Heightfield(Heightfield),
}

#[derive(Default, Deserialize)]
#[serde(from = "MeshSource")]
pub struct Mesh {
    file: Option<PathBuf>,
    pub vertices: Vec<Vec3>,
    pub triangles: Vec<[u32; 3]>,
}

#[derive(Deserialize)]
#[serde(untagged)]
enum MeshSource {
    File(PathBuf),
    Inline { vertices: Vec<Vec3>, triangles: Vec<[u32; 3]> },
}

impl From<MeshSource> for Mesh {
    fn from(source: MeshSource) -> Self {
        match source {
            MeshSource::File(file) => Self { file: Some(file), ..Self::default() },
            MeshSource::Inline { vertices, triangles } => Self { file: None, vertices, triangles },
        }
    }
}

impl Mesh {
    fn load(&mut self, scene: &Path) -> Result<()> {
        if let Some(file) = self.file.take() {
            let options =
                tobj::LoadOptions { triangulate: true, ignore_points: true, ignore_lines: true, ..Default::default() };
            let (models, _) = tobj::load_obj(scene.with_file_name(&file), &options)
                .map_err(|error| format!("{}: {error}", file.display()))?;
            for tobj::Model { mesh, .. } in models {
                let first = self.vertices.len() as u32;
                self.vertices.extend(mesh.positions.chunks(3).map(Vec3::from_slice));
                let triangles = mesh.indices.as_chunks::<3>().0;
                self.triangles.extend(triangles.iter().map(|t| t.map(|i| first + i)));
            }
        }
        match self.triangles.iter().flatten().max() {
            Some(&last) if (last as usize) < self.vertices.len() => Ok(()),
            _ => Err("a mesh has no triangles, or names a vertex it lacks".into()),
        }
    }
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Heightfield {
    pub cell: f32,
    heights: Vec<Vec<f32>>,
}

impl Heightfield {
    /// The numbers of rows (along z) and columns (along x), and the heights row after row.
    pub fn grid(&self) -> Result<(usize, usize, Vec<f32>)> {
        let rows = self.heights.len();
        let columns = self.heights.first().map_or(0, Vec::len);
        if rows < 2 || columns < 2 || self.heights.iter().any(|row| row.len() != columns) {
            return Err("a heightfield needs equal rows, at least 2 × 2".into());
        }
        Ok((rows, columns, self.heights.concat()))
    }
}

#[derive(Clone, Copy, Deserialize, PartialEq)]
#[serde(rename_all = "lowercase")]
pub enum JointKind {
    Ball,
    Fixed,
    Hinge,
    Slider,
    Distance,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Joint {
    pub kind: JointKind,
    pub bodies: [String; 2],
    #[serde(default)]
    anchor: Vec3,
    anchors: Option<[Vec3; 2]>,
    axis: Option<Vec3>,
    pub limits: Option<[f32; 2]>,
    pub motor: Option<Motor>,
}

impl Joint {
    /// The world-space anchor on each body.
    pub fn anchors(&self) -> [Vec3; 2] {
        self.anchors.unwrap_or([self.anchor; 2])
    }

    pub fn axis(&self) -> Vec3 {
        self.axis.map_or(Vec3::Y, Vec3::normalize)
    }

    pub fn length(&self) -> f32 {
        let [first, second] = self.anchors();
        first.distance(second)
    }

    /// The joint's frame in the space of its body `side`, turned so that `free` lies along the joint's axis.
    pub fn local_frame(&self, side: usize, body: State, free: Vec3) -> (Vec3, Quat) {
        let to_local = body.rotation.inverse();
        let position = to_local * (self.anchors()[side] - body.position);
        (position, to_local * Quat::from_rotation_arc(free, self.axis()))
    }
}

#[derive(Clone, Copy, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Motor {
    pub speed: f32,
    pub max_force: f32,
}

#[derive(Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Character {
    pub name: String,
    pub position: Vec3,
    pub radius: f32,
    pub height: f32,
    pub max_slope_degrees: f32,
    pub step_height: f32,
}

impl Default for Character {
    fn default() -> Self {
        Self {
            name: String::new(),
            position: Vec3::ZERO,
            radius: 0.3,
            height: 1.8,
            max_slope_degrees: 45.0,
            step_height: 0.3,
        }
    }
}

#[derive(Deserialize)]
pub struct Action {
    #[serde(default)]
    pub tick: u32,
    pub body: String,
    #[serde(flatten)]
    pub effect: Effect,
}

#[derive(Clone, Copy, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Effect {
    Impulse(Vec3),
    Velocity(Vec3),
    AngularVelocity(Vec3),
    Position(Vec3),
    Remove(bool),
    Walk(Vec3),
}
