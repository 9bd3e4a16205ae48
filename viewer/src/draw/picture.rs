//! Collects one frame's instances by mesh, so that each mesh is drawn once however many bodies have it.

use std::collections::BTreeMap;
use std::sync::Arc;

use samestep::Shape;
use samestep::math::Position;

use super::{Camera, Colour, Draw, Globals, Instance, Line, Mesh, MeshKey, Packet};

/// A mesh that this many pictures in a row have not used is dropped.
const PATIENCE: u32 = 60;

/// What to draw in one frame. Keep it from frame to frame, since it remembers the triangles of shapes.
///
/// ```
/// use samestep::{BodyDef, BodyKind, Shape, World};
/// use samestep_viewer::{Camera, Colour, Paint, Picture};
///
/// let mut world = World::new();
/// world.spawn(BodyDef::new(BodyKind::Dynamic, Shape::sphere(0.5)?))?;
///
/// let mut picture = Picture::default();
/// picture.begin(Camera::default());
/// for body in world.bodies() {
///     picture.body(body, body.pose(), Paint::Solid(Colour::hex(0xe0_9050)));
/// }
/// # Ok::<(), samestep::Error>(())
/// ```
#[derive(Default)]
pub struct Picture {
    pub(super) camera: Camera,
    pub(super) eye: Position,
    batches: BTreeMap<MeshKey, Batch>,
    skins: Vec<(Arc<[Mesh]>, Instance)>,
    lines: Vec<Line>,
}

struct Batch {
    meshes: Arc<[Mesh]>,
    /// The solid ones, and the clear ones.
    instances: [Vec<Instance>; 2],
    idle: u32,
}

impl std::fmt::Debug for Picture {
    fn fmt(&self, formatter: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        formatter.debug_struct("Picture").finish_non_exhaustive()
    }
}

impl Picture {
    /// Empties it, for a frame that is seen through this camera.
    pub fn begin(&mut self, camera: Camera) {
        (self.camera, self.eye) = (camera, camera.eye());
        self.skins.clear();
        self.lines.clear();
        self.batches.retain(|_, batch| {
            batch.instances.iter_mut().for_each(Vec::clear);
            batch.idle += 1;
            batch.idle <= PATIENCE
        });
    }

    /// The camera that it was begun with.
    pub fn camera(&self) -> &Camera {
        &self.camera
    }

    /// Adds a line, which shows faintly where something hides it. Its width is in points, and one of no length is a dot.
    pub fn line(&mut self, from: Position, to: Position, colour: Colour, width: f32) {
        let [from, to] = [from, to].map(|end| (end - self.eye).to_array());
        self.lines.push(Line { from, width, to, colour });
    }

    pub(super) fn add(&mut self, key: MeshKey, shape: Option<&Shape>, instance: Instance) {
        let new = || Batch { meshes: key.build(shape).into(), instances: Default::default(), idle: 0 };
        let batch = self.batches.entry(key).or_insert_with(new);
        batch.idle = 0;
        batch.instances[list_for(&instance)].push(instance);
    }

    pub(super) fn add_skin(&mut self, mesh: Mesh, instance: Instance) {
        self.skins.push(([mesh].into(), instance));
    }

    /// For a picture of this size, in points. `instances` is a buffer to use again, since fresh pages are slow.
    pub(crate) fn pack(&self, size: [f32; 2], mut instances: Vec<Instance>) -> Packet {
        let mut draws = [Vec::new(), Vec::new()];
        instances.clear();
        let mut add = |key, meshes: &Arc<[Mesh]>, list: &[Instance]| {
            let start = instances.len() as u32;
            instances.extend_from_slice(list);
            let draw = Draw { key, meshes: Arc::clone(meshes), instances: start..instances.len() as u32 };
            draws[list_for(&list[0])].push(draw);
        };
        for (&key, Batch { meshes, instances, .. }) in &self.batches {
            instances.iter().filter(|list| !list.is_empty()).for_each(|list| add(Some(key), meshes, list));
        }
        self.skins.iter().for_each(|(meshes, instance)| add(None, meshes, &[*instance]));
        let [solid, clear] = draws;
        Packet { globals: Globals::new(&self.camera, size), instances, lines: self.lines.clone(), solid, clear }
    }
}

fn list_for(instance: &Instance) -> usize {
    usize::from(instance.colour.0[3] < u8::MAX)
}
