//! Plays a scene on a world, through nothing but commands and steps.
//!
//! What happens at a tick depends only on the world's tick, so a restored world plays on correctly. The state of
//! tick T holds the bodies that spawn at T, and not yet the actions of T.

mod hook;
mod kick;
mod options;
mod player;

use samestep::{Tick, World};

pub(crate) use self::hook::Breakables;
pub use self::kick::Kick;
pub use self::options::PlayOptions;
pub use self::player::{RollbackStats, ScenePlayer};
use crate::Scene;
use crate::scene::Cue;

/// Why a scene could not be played.
#[derive(Clone, Debug, PartialEq, thiserror::Error)]
#[non_exhaustive]
pub enum PlayError {
    /// The engine refused the [`PlayOptions`].
    #[error("{0}")]
    Options(samestep::Error),
    /// The engine refused a command about a body.
    #[error("tick {tick}: body {body:?}: {cause}")]
    #[non_exhaustive]
    Command {
        /// The world's tick.
        tick: Tick,
        /// The name of the body that the command was about.
        body: String,
        /// The refusal.
        cause: samestep::Error,
    },
    /// The engine refused to step on from this tick, or a command about the whole world.
    #[error("tick {0}: {1}")]
    Step(Tick, samestep::Error),
}

impl Scene {
    /// The scene's world at tick 0. Rolling back is the work of a [`ScenePlayer`].
    pub fn start(&self, options: &PlayOptions) -> Result<World, PlayError> {
        let mut world = options.empty_world(*self.settings()).map_err(PlayError::Options)?;
        self.issue(self.spawns(world.tick()), &mut world)?;
        Ok(world)
    }

    /// Applies the actions of the world's tick, steps, and spawns the bodies of the new tick.
    pub fn advance(&self, world: &mut World) -> Result<(), PlayError> {
        let tick = world.tick();
        self.issue(self.actions(tick), world)?;
        self.breakables().step(world).map_err(|cause| PlayError::Step(tick, cause))?;
        self.issue(self.spawns(world.tick()), world)
    }

    fn issue(&self, cues: &[Cue], world: &mut World) -> Result<(), PlayError> {
        for (body, command) in cues {
            match (world.apply(command), body.and_then(|body| self.name(body))) {
                // No author can know whether a body will have left the world by then, or have room to grow.
                (Ok(()) | Err(samestep::Error::Frozen { .. } | samestep::Error::NoRoom { .. }), _) => {}
                (Err(cause), Some(body)) => {
                    return Err(PlayError::Command { tick: world.tick(), body: body.to_owned(), cause });
                }
                (Err(cause), None) => return Err(PlayError::Step(world.tick(), cause)),
            }
        }
        Ok(())
    }
}
