//! The built-in scenes, and how best to show each.

use samestep::{BodyId, Snapshot};
use samestep_replay::{BuiltIn, PlayOptions};

use super::Source;
use crate::Error;
use crate::draw::{Ball, subjects};

#[derive(Clone, Copy)]
pub struct Exhibit(pub BuiltIn);

impl Exhibit {
    pub fn all() -> impl Iterator<Item = Self> {
        BuiltIn::all().map(Self)
    }

    pub fn name(self) -> &'static str {
        self.0.name()
    }

    pub fn description(self) -> &'static str {
        self.0.description()
    }

    /// Whether it makes no sense without its joints drawn.
    pub fn is_about_joints(self) -> bool {
        self.name().starts_with("joint")
    }

    pub fn first_vehicle(self) -> Option<BodyId> {
        let world = self.0.load().ok()?.start(&PlayOptions::default().threads(1)).ok()?;
        world.bodies().find(|body| body.vehicle().is_some()).map(|body| body.id())
    }

    pub fn source(self) -> Result<Source, Error> {
        Ok(Source::of_scene(self.name().to_owned(), self.0.load()?))
    }

    /// A moment from early in the scene, by which to know it: before its bodies have scattered.
    pub fn preview(self, options: &PlayOptions) -> Result<Snapshot, Error> {
        let scene = self.0.load()?;
        let mut world = scene.start(options)?;
        let spread = |state: &Snapshot| Ball::around(subjects(state).into_iter()).map_or(0.0, |ball| ball.radius);
        let most = 1.1 * spread(world.state());
        while world.tick().0 < 40 && spread(world.state()) <= most {
            scene.advance(&mut world)?;
        }
        Ok(world.save())
    }
}
