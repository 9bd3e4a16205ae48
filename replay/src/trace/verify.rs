//! Plays a scene again and compares it with its trace.

use std::fmt;
use std::io::Read;

use samestep::{SIMULATION_VERSION, Tick, World};

use super::{Error, Fingerprint, Reader};
use crate::{PlayError, PlayOptions, Scene, ScenePlayer};

/// The first way in which a scene departs from its trace, or a simulation from its recording.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Difference {
    /// The trace is of other bodies, from this place in the scene's list on.
    Names(usize),
    /// These bodies differ at this tick.
    Bodies(Tick, Vec<String>),
    /// The world's hash differs at this tick, although every body agrees.
    World(Tick),
    /// The world's checksum differs at this tick, and the recording holds nothing about the bodies.
    Checksum(Tick),
    /// The world refuses one of the recorded commands that lead to this tick.
    Refused(Tick),
    /// The trace stops before this tick, which the scene has.
    TraceIsShorter(Tick),
    /// The trace goes on after this tick, the scene's last.
    TraceIsLonger(Tick),
}

/// Why a scene could not be compared with a trace.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum VerifyError {
    /// The trace cannot be read.
    #[error(transparent)]
    Trace(#[from] Error),
    /// The trace is of this other simulation version, whose bits this build cannot give.
    #[error("the trace is of simulation version {0}, but this build is version {SIMULATION_VERSION}")]
    SimulationVersion(u32),
    /// The scene cannot be played.
    #[error(transparent)]
    Play(#[from] PlayError),
}

/// Plays a scene to its end, or to the first difference from `trace`. `progress` hears of each tick
/// that agrees.
pub fn verify(
    scene: &Scene,
    options: &PlayOptions,
    trace: impl Read,
    mut progress: impl FnMut(Tick),
) -> Result<Option<Difference>, VerifyError> {
    let mut trace = Reader::new(trace)?;
    if trace.simulation_version() != SIMULATION_VERSION {
        return Err(VerifyError::SimulationVersion(trace.simulation_version()));
    }
    let mut player = ScenePlayer::new(scene, options)?;
    if scene.names() != trace.names() {
        let shared = scene.names().iter().zip(trace.names()).take_while(|(ours, theirs)| ours == theirs);
        return Ok(Some(Difference::Names(shared.count())));
    }
    loop {
        let tick = player.world().tick();
        if let Some(difference) = Difference::find(player.world(), scene, trace.next_tick()?) {
            return Ok(Some(difference));
        }
        progress(tick);
        if tick.0 >= scene.steps() {
            return Ok(trace.next_tick()?.map(|_| Difference::TraceIsLonger(tick)));
        }
        player.advance()?;
    }
}

impl Difference {
    /// Compares one tick of a scene's world with what [`Reader::next_tick`] gave for it.
    pub fn find(world: &World, scene: &Scene, expected: Option<&Fingerprint>) -> Option<Self> {
        let tick = world.tick();
        let Some(expected) = expected else { return Some(Self::TraceIsShorter(tick)) };
        let found = Fingerprint::of(world, scene);
        (found != *expected).then(|| {
            // A trace of another scene may have more bodies than this one has names.
            let names: Vec<_> =
                found.differing_bodies(expected).filter_map(|index| scene.names().get(index).cloned()).collect();
            if names.is_empty() { Self::World(tick) } else { Self::Bodies(tick, names) }
        })
    }
}

impl fmt::Display for Difference {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Names(index) => write!(f, "the trace lists other bodies than the scene, from body[{index}] on"),
            Self::Bodies(tick, names) => {
                write!(f, "first differs at tick {tick}, in ")?;
                write_bodies(f, names)
            }
            Self::World(tick) => write!(f, "first differs at tick {tick}, in the world's hash but in no body"),
            Self::Checksum(tick) => write!(f, "first differs at tick {tick}; `--detail bodies` would name the bodies"),
            Self::Refused(tick) => write!(f, "first differs at tick {tick}, where a recorded command is refused"),
            Self::TraceIsShorter(tick) => write!(f, "the trace stops before tick {tick}, but the scene goes on"),
            Self::TraceIsLonger(tick) => write!(f, "the scene ends at tick {tick}, but the trace goes on"),
        }
    }
}

fn write_bodies(f: &mut fmt::Formatter<'_>, names: &[String]) -> fmt::Result {
    const LISTED: usize = 8;
    let list = Vec::from_iter(names.iter().take(LISTED).map(|name| format!("{name:?}"))).join(", ");
    match names.len() {
        1 => write!(f, "body {list}"),
        count @ ..=LISTED => write!(f, "{count} bodies: {list}"),
        count => write!(f, "{count} bodies: {list} and {} more", count - LISTED),
    }
}
