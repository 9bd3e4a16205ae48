//! The golden scenes, which the program carries with it.

use std::io;
use std::path::Path;

use samestep::{BodyId, Snapshot};
use samestep_replay::{Options, Scene};

use super::Source;
use crate::Error;
use crate::draw::{Ball, subjects};

/// Names and contents.
const FILES: &[(&str, &str)] = include!(concat!(env!("OUT_DIR"), "/gallery.rs"));

#[derive(Clone, Copy)]
pub struct Exhibit {
    pub name: &'static str,
    file: &'static str,
    text: &'static str,
}

impl Exhibit {
    pub fn all() -> impl Iterator<Item = Self> {
        let scenes = FILES.iter().filter(|(file, _)| Scene::has_extension(file));
        scenes.filter_map(|&(file, text)| Some(Self { name: file.rsplit_once('.')?.0, file, text }))
    }

    /// The first line of its opening comment, or in glTF the description among its extras.
    pub fn description(self) -> &'static str {
        let comment = self.text.lines().next().and_then(|line| line.strip_prefix("# "));
        comment.or_else(|| self.text.split_once(r#""description": ""#)?.1.split('"').next()).unwrap_or_default()
    }

    /// Whether it makes no sense without its joints drawn.
    pub fn is_about_joints(self) -> bool {
        self.name.starts_with("joint")
    }

    pub fn first_vehicle(self) -> Option<BodyId> {
        let world = self.scene().ok()?.start(&Options::default().threads(1)).ok()?;
        world.bodies().find(|body| body.vehicle().is_some()).map(|body| body.id())
    }

    pub fn source(self) -> Result<Source, Error> {
        Ok(Source::of_scene(self.name.to_owned(), self.scene()?))
    }

    /// A moment from early in the scene, by which to know it: before its bodies have scattered.
    pub fn preview(self, options: &Options) -> Result<Snapshot, Error> {
        let scene = self.scene()?;
        let mut world = scene.start(options)?;
        let spread = |state: &Snapshot| Ball::around(subjects(state).into_iter()).map_or(0.0, |ball| ball.radius);
        let most = 1.1 * spread(world.state());
        while world.tick().0 < 40 && spread(world.state()) <= most {
            scene.advance(&mut world)?;
        }
        Ok(world.save())
    }

    fn scene(self) -> Result<Scene, Error> {
        let mesh = |path: &Path| {
            let file = FILES.iter().find(|(name, _)| path == Path::new(name));
            file.map(|(_, text)| text.as_bytes().to_vec()).ok_or(io::ErrorKind::NotFound.into())
        };
        Ok(Scene::parse(self.file, self.text, mesh)?)
    }
}
