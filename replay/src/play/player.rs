//! Plays a scene plainly or under rollback. Between calls the world is always at the confirmed tick, so whoever
//! watches it cannot tell which.

use std::collections::VecDeque;

use samestep::math::Vec3;
use samestep::{Digest, Snapshot, World};

use super::{Kick, PlayError, PlayOptions};
use crate::Scene;

/// The input that is predicted at every tick and never comes, in m/s.
const WRONG_KICK: Vec3 = Vec3::new(2.0, 3.0, 1.0);

/// A scene, and its world at some tick.
pub struct ScenePlayer<'a> {
    scene: &'a Scene,
    world: World,
    depth: usize,
    /// The hash that was first predicted for each tick after the confirmed one.
    predictions: VecDeque<Digest>,
    stats: RollbackStats,
}

opaque_debug!(ScenePlayer ['_]);

/// How much rolling back a [`ScenePlayer`] has done.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct RollbackStats {
    /// How often the world went back to the confirmed tick.
    pub restores: u64,
    /// How many ticks were confirmed with another hash than the one first predicted for them.
    pub wrong_predictions: u64,
}

impl<'a> ScenePlayer<'a> {
    /// Starts a scene at tick 0.
    pub fn new(scene: &'a Scene, options: &PlayOptions) -> Result<Self, PlayError> {
        let world = scene.start(options)?;
        let depth = options.rollback as usize;
        Ok(Self { scene, world, depth, predictions: VecDeque::new(), stats: RollbackStats::default() })
    }

    /// The scene that it plays.
    pub fn scene(&self) -> &'a Scene {
        self.scene
    }

    /// The world, at the last confirmed tick.
    pub fn world(&self) -> &World {
        &self.world
    }

    /// Makes the world [keep a journal](World::keep_journal), which a [recording's writer](crate::recording::Writer)
    /// needs.
    pub fn keep_journal(&mut self) {
        self.world.keep_journal(true);
    }

    /// What rolling back has done so far.
    pub fn rollback_stats(&self) -> RollbackStats {
        self.stats
    }

    /// Goes on by one tick, even past the scene's end. Under rollback it first runs ahead with wrong input, and
    /// comes back.
    pub fn advance(&mut self) -> Result<(), PlayError> {
        if self.depth > 0 {
            let confirmed = self.world.save();
            let predicted = self.predict();
            self.world.restore(&confirmed);
            self.stats.restores += 1;
            predicted?;
        }
        self.scene.advance(&mut self.world)?;
        if let Some(prediction) = self.predictions.pop_front() {
            self.stats.wrong_predictions += u64::from(prediction != self.world.hash());
        }
        Ok(())
    }

    /// Runs `depth` ticks ahead, saving each as a peer must. Only the last is new, except on the first frame.
    fn predict(&mut self) -> Result<Vec<Snapshot>, PlayError> {
        let mut timeline = Vec::new();
        for ahead in 0..self.depth {
            if let Some(kick) = Kick::choose(&self.world) {
                kick.apply(&mut self.world, WRONG_KICK).map_err(|cause| PlayError::Step(self.world.tick(), cause))?;
            }
            self.scene.advance(&mut self.world)?;
            timeline.push(self.world.save());
            if ahead == self.predictions.len() {
                self.predictions.push_back(self.world.hash());
            }
        }
        Ok(timeline)
    }
}
