//! Gives the state of one file at any tick.

mod recording;
mod rollback;
mod scene;

use std::time::Duration;

use samestep::inspect::Field;
use samestep::{Digest, Snapshot, Stats, Tick, World};
use samestep_replay::PlayOptions;
use samestep_replay::recording::NotedQuery;

use self::recording::RecordingReel;
pub use self::rollback::{DEPTH as ROLLBACK_DEPTH, Rollback};
use self::scene::SceneReel;
use super::script::Script;
use super::source::{Content, Source};

/// Each of these has a place of its own in a reel, so that neither disturbs the other.
#[derive(Clone, Copy, PartialEq)]
pub enum Head {
    /// For what is on the screen.
    Front,
    /// For the pass that fills in the timeline and the plots.
    Scout,
}

pub enum Reel {
    Scene(Box<SceneReel>),
    Recording(Box<RecordingReel>),
}

/// What one file has at one tick.
pub struct Side {
    pub state: Snapshot,
    pub fidelity: Fidelity,
    /// Of an exact state that is on the screen.
    pub hash: Option<Digest>,
    /// Why it is not exact.
    pub caveat: Option<String>,
    pub queries: Vec<NotedQuery>,
    pub game: Vec<Field>,
    /// That of the step which led here, if one was just taken.
    pub work: Option<Work>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Fidelity {
    /// The tick cannot be simulated here, and this is the keyframe before it.
    Keyframe,
    /// The same, but with the poses and velocities that the file stores for the tick.
    Poses,
    Exact,
}

#[derive(Clone, Default)]
pub struct Work {
    pub stages: Vec<(&'static str, Duration)>,
    pub stats: Stats,
}

impl Work {
    fn of(world: &World) -> Self {
        let mut work = Self::default();
        work.add(world);
        work
    }

    /// Adds the times of a world's last step, and takes its counts.
    fn add(&mut self, world: &World) {
        self.stats = world.stats();
        for &(stage, time) in world.stage_times() {
            match self.stages.iter_mut().find(|(known, _)| *known == stage) {
                Some((_, sum)) => *sum += time,
                None => self.stages.push((stage, time)),
            }
        }
    }
}

impl Side {
    fn exact(state: Snapshot) -> Self {
        Self {
            state,
            fidelity: Fidelity::Exact,
            hash: None,
            caveat: None,
            queries: Vec::new(),
            game: Vec::new(),
            work: None,
        }
    }
}

impl Reel {
    pub fn new(source: &Source, script: Script, options: &PlayOptions) -> Result<Self, String> {
        let reel = match &source.content {
            Content::Scene(scene) => text(SceneReel::new(scene, script, options)).map(|it| Self::Scene(it.into())),
            Content::Recorded(recorded) => {
                text(RecordingReel::new(&source.name, recorded, options)).map(|it| Self::Recording(it.into()))
            }
        };
        reel.map_err(|cause| format!("{}: {cause}", source.name))
    }

    /// Does a little of the work of getting to a tick, and says whether [`Self::side`] can do the rest.
    pub fn approach(&mut self, head: Head, tick: Tick) -> Result<bool, String> {
        match self {
            Self::Scene(reel) => text(reel.approach(head, tick)),
            Self::Recording(_) => Ok(true),
        }
    }

    pub fn side(&mut self, head: Head, tick: Tick) -> Result<Side, String> {
        match self {
            Self::Scene(reel) => Ok(reel.side(head)),
            Self::Recording(reel) => reel.side(head, tick),
        }
    }

    pub fn markers(&mut self) -> Vec<(Tick, String)> {
        if let Self::Recording(reel) = self { reel.markers() } else { Vec::new() }
    }
}

fn text<T>(result: Result<T, impl ToString>) -> Result<T, String> {
    result.map_err(|error| error.to_string())
}
