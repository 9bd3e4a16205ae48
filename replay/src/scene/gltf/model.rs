//! A file's bodies and joints, ready for any world.

use std::io;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use samestep::{Settings, Tick, World};

use super::file::{self, Loaded};
use super::physics::Plan;
use super::{Instance, Placement};
use crate::scene::error::SceneError;
use crate::scene::{Cues, Scene, files, schema};

/// The bodies and joints of a `.gltf` or `.glb` file. All that are spawned from one model share their shapes.
///
/// ```
/// use samestep::World;
/// use samestep_replay::gltf::{Model, Placement};
///
/// let text = r#"{
///     "asset": { "version": "2.0" },
///     "extensions": { "KHR_implicit_shapes": { "shapes": [{ "type": "sphere" }] } },
///     "nodes": [{ "name": "Ball", "extensions": { "KHR_physics_rigid_bodies": {
///         "motion": { "mass": 2 }, "collider": { "geometry": { "shape": 0 } }
///     } } }]
/// }"#;
/// let model = Model::parse("ball.gltf", text, |_| unreachable!("it has no buffers"))?;
/// let mut world = World::new();
/// let spawned = model.spawn(&mut world, Placement::new(100).position([0.0, 5.0, 0.0]))?;
/// assert_eq!(world.body(spawned.body("Ball").unwrap())?.mass(), 2.0);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Debug)]
pub struct Model(Loaded<Arc<Plan>>);

impl Model {
    /// Reads a file, and the buffers that it names.
    pub fn read(path: impl AsRef<Path>) -> Result<Self, SceneError> {
        Self::parse(&path, files::read(path.as_ref())?, |named| files::read_named(path.as_ref(), named))
    }

    /// Reads a file from memory. `path` gives the name in errors and the folder of the buffers. `load` is asked once
    /// for each buffer that is in a file of its own.
    pub fn parse(
        path: impl AsRef<Path>,
        contents: impl AsRef<[u8]>,
        mut load: impl FnMut(&Path) -> io::Result<Vec<u8>>,
    ) -> Result<Self, SceneError> {
        file::open(path.as_ref(), contents.as_ref(), &mut load, |file| Plan::read(file).map(Arc::new)).map(Self)
    }

    /// What was approximated or left out, in the order of the file.
    pub fn warnings(&self) -> &[SceneError] {
        &self.0.warnings
    }

    /// The files of its buffers.
    pub fn files(&self) -> &[PathBuf] {
        &self.0.files
    }

    /// How many keys one [`Placement`] takes.
    pub fn key_count(&self) -> u64 {
        self.0.made.parts.len().max(self.0.made.links.len()) as u64
    }

    /// The bit among a [`Filter`](samestep::Filter)'s layers of the collision system with this name.
    pub fn layer_mask(&self, system: &str) -> Option<u64> {
        self.0.made.layers.get(system).copied()
    }

    /// Adds its bodies and joints to a world, by commands.
    ///
    /// # Errors
    /// The engine's, if a key is in use or the placement is outside its limits. The world is then as it was.
    pub fn spawn(&self, world: &mut World, placement: Placement) -> Result<Instance, samestep::Error> {
        let commands = Vec::from_iter(self.0.made.commands(&placement).map(|(.., command)| command));
        let mut trial = World::new();
        trial.restore(world.state());
        commands.iter().try_for_each(|command| trial.apply(command))?;
        drop(trial);
        commands.iter().try_for_each(|command| world.apply(command))?;
        Ok(Instance { plan: Arc::clone(&self.0.made), placement })
    }

    pub(in crate::scene) fn into_scene(self) -> Scene {
        let Loaded { made: plan, files, warnings } = self.0;
        let cues = plan.commands(&Placement::new(0)).map(|(_, body, command)| (Some(body), command)).collect();
        Scene {
            steps: schema::DEFAULT_STEPS,
            settings: Settings::default(),
            names: plan.part_names.in_order(),
            joint_names: plan.link_names.in_order(),
            spawns: Cues::from([(Tick(0), cues)]),
            actions: Cues::new(),
            breakables: Default::default(),
            mesh_files: files,
            warnings,
        }
    }
}
