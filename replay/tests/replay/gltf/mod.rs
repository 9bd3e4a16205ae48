//! glTF files load as their specifications say, warn of what is approximated, and are refused by name when wrong.

mod bodies;
mod files;
mod joints;
mod meshes;
mod refusals;
mod shapes;
mod surfaces;

use std::io;

use base64::Engine;
use samestep::math::Vec3;
use samestep::{Body, Joint, World};
use samestep_replay::gltf::{Instance, Model, Placement, Warning};
use samestep_replay::{Cause, SceneError};
use serde_json::{Value, json};

const PHYSICS: &str = "KHR_physics_rigid_bodies";
const G: f32 = 9.81;
/// The sine and cosine of 45°, which make the quaternion of a quarter turn.
const HALF: f32 = std::f32::consts::FRAC_1_SQRT_2;
/// 2 m across at y = 0, facing up.
const SQUARE: [[f32; 3]; 4] = [[-1.0, 0.0, -1.0], [-1.0, 0.0, 1.0], [1.0, 0.0, 1.0], [1.0, 0.0, -1.0]];
const QUAD: [u16; 6] = [0, 1, 2, 0, 2, 3];

/// A file that is being written.
#[derive(Clone)]
struct Gltf {
    json: Value,
    bytes: Vec<u8>,
}

impl Gltf {
    fn new() -> Self {
        Self { json: json!({ "asset": { "version": "2.0" } }), bytes: Vec::new() }
    }

    /// Adds to the list at the end of some keys, and gives the index.
    fn add(&mut self, keys: &[&str], item: Value) -> usize {
        let list = keys.iter().fold(&mut self.json, |value, key| &mut value[key]);
        let mut items = list.as_array().cloned().unwrap_or_default();
        items.push(item);
        let index = items.len() - 1;
        *list = items.into();
        index
    }

    /// The keys of the physics extension are written among the node's own.
    fn node(&mut self, mut node: Value) -> usize {
        for key in ["motion", "collider", "trigger", "joint"] {
            if let Some(value) = node.as_object_mut().unwrap().remove(key) {
                node["extensions"][PHYSICS][key] = value;
            }
        }
        self.add(&["nodes"], node)
    }

    /// A collider or a trigger of a new shape.
    fn shape(&mut self, kind: &str, sizes: Value) -> Value {
        let shape = self.add(&["extensions", "KHR_implicit_shapes", "shapes"], json!({ "type": kind, kind: sizes }));
        json!({ "geometry": { "shape": shape } })
    }

    fn cube(&mut self) -> Value {
        self.shape("box", json!({}))
    }

    /// A static box with its top at y = 0.
    fn floor(&mut self, more: Value) -> usize {
        let collider = with(self.shape("box", json!({ "size": [100, 1, 100] })), more);
        self.node(json!({ "name": "floor", "translation": [0, -0.5, 0], "collider": collider }))
    }

    fn view(&mut self, bytes: impl IntoIterator<Item = u8>) -> usize {
        let start = self.bytes.len();
        self.bytes.extend(bytes);
        let view = json!({ "buffer": 0, "byteOffset": start, "byteLength": self.bytes.len() - start });
        self.bytes.resize(self.bytes.len().next_multiple_of(4), 0);
        self.add(&["bufferViews"], view)
    }

    fn accessor(&mut self, kind: &str, component: u32, count: usize, bytes: impl IntoIterator<Item = u8>) -> usize {
        let view = self.view(bytes);
        self.add(
            &["accessors"],
            json!({ "bufferView": view, "type": kind, "componentType": component, "count": count }),
        )
    }

    fn floats<const N: usize>(&mut self, kind: &str, elements: &[[f32; N]]) -> usize {
        self.accessor(kind, 5126, elements.len(), elements.as_flattened().iter().flat_map(|it| it.to_le_bytes()))
    }

    fn mesh(&mut self, vertices: &[[f32; 3]], corners: &[u16]) -> usize {
        let positions = self.floats("VEC3", vertices);
        let indices = self.accessor("SCALAR", 5123, corners.len(), corners.iter().flat_map(|it| it.to_le_bytes()));
        self.add(
            &["meshes"],
            json!({ "primitives": [{ "attributes": { "POSITION": positions }, "indices": indices }] }),
        )
    }

    /// With one node, which shows the square.
    fn of_square() -> Self {
        let mut file = Self::new();
        let mesh = file.mesh(&SQUARE, &QUAD);
        file.node(json!({ "name": "it", "mesh": mesh }));
        file
    }

    fn text_with(&self, uri: Option<&str>) -> String {
        let buffers = json!({ "buffers": [{ "byteLength": self.bytes.len(), "uri": uri }] });
        with(self.json.clone(), buffers).to_string()
    }

    fn text(&self) -> String {
        let data = base64::engine::general_purpose::STANDARD.encode(&self.bytes);
        self.text_with(Some(&format!("data:application/octet-stream;base64,{data}")))
    }

    fn glb(&self) -> Vec<u8> {
        let mut text = self.text_with(None).into_bytes();
        text.resize(text.len().next_multiple_of(4), b' ');
        let word = |number: usize| (number as u32).to_le_bytes().to_vec();
        let header = [b"glTF".to_vec(), word(2), word(28 + text.len() + self.bytes.len())].concat();
        [
            header,
            word(text.len()),
            b"JSON".to_vec(),
            text,
            word(self.bytes.len()),
            b"BIN\0".to_vec(),
            self.bytes.clone(),
        ]
        .concat()
    }

    fn load(&self) -> Result<Model, SceneError> {
        parse("test.gltf", self.text())
    }

    /// Spawns it, and expects exactly these warnings about these nodes.
    #[track_caller]
    fn warned(&self, expected: &[(&str, Warning)]) -> Run {
        let model = self.load().unwrap_or_else(|error| panic!("{error}"));
        let found = Vec::from_iter(model.warnings().iter().map(|warning| match warning.cause() {
            Cause::GltfWarning(kind) => (warning.node().unwrap_or_default(), kind.clone()),
            _ => panic!("{warning}"),
        }));
        assert_eq!(found, expected);
        Run::of(&model)
    }

    #[track_caller]
    fn start(&self) -> Run {
        self.warned(&[])
    }
}

struct Run {
    world: World,
    ids: Instance,
}

impl Run {
    fn of(model: &Model) -> Self {
        let mut world = World::new();
        Self { ids: model.spawn(&mut world, Placement::new(0)).unwrap(), world }
    }

    fn after(mut self, ticks: u32) -> Self {
        (0..ticks).for_each(|_| self.world.step().unwrap());
        self
    }

    #[track_caller]
    fn body(&self, name: &str) -> Body<'_> {
        self.world.body(self.ids.body(name).unwrap()).unwrap()
    }

    #[track_caller]
    fn joint(&self, name: &str) -> Joint<'_> {
        self.world.joint(self.ids.joint(name).unwrap()).unwrap()
    }

    #[track_caller]
    fn place(&self, name: &str) -> Vec3 {
        self.body(name).position().to_array().map(|part| part as f32).into()
    }

    /// The least and greatest coordinates in the world of a body's triangles.
    fn bounds(&self, name: &str) -> [Vec3; 2] {
        let (body, mut bounds) = (self.body(name), [Vec3::splat(f32::MAX), Vec3::splat(f32::MIN)]);
        for collider in body.colliders() {
            collider.shape().triangles(|corners| {
                for corner in corners {
                    let point = self.place(name)
                        + body.rotation() * (collider.local_position() + collider.local_rotation() * corner);
                    bounds = [bounds[0].min(point), bounds[1].max(point)];
                }
            });
        }
        bounds
    }
}

fn parse(path: &str, contents: impl AsRef<[u8]>) -> Result<Model, SceneError> {
    Model::parse(path, contents, |_| Err(io::ErrorKind::NotFound.into()))
}

/// One object with the keys of another.
fn with(mut object: Value, more: Value) -> Value {
    object.as_object_mut().unwrap().extend(more.as_object().unwrap().clone());
    object
}

#[track_caller]
fn assert_near(found: f32, expected: f32, tolerance: f32) {
    assert!((found - expected).abs() <= tolerance, "{found} is not within {tolerance} of {expected}");
}

#[track_caller]
fn assert_close(found: Vec3, expected: impl Into<Vec3>, tolerance: f32) {
    let expected = expected.into();
    assert!((found - expected).length() <= tolerance, "{found:?} is not within {tolerance} of {expected:?}");
}
