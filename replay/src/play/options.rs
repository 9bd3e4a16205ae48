//! The ways of playing a scene, none of which changes a result.

use samestep::{Resimulation, Settings, SimdLevel, World};

/// How to play a scene. The default is all cores, the widest vector level and no rolling back.
///
/// ```
/// let options = samestep_replay::PlayOptions::default().threads(1).rollback(8);
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[must_use]
pub struct PlayOptions {
    threads: Option<usize>,
    simd: Option<SimdLevel>,
    pub(crate) rollback: u32,
    resimulation: Option<Resimulation>,
}

impl PlayOptions {
    /// Steps on this many threads.
    pub fn threads(self, threads: usize) -> Self {
        Self { threads: Some(threads), ..self }
    }

    /// Steps at this vector level.
    pub fn simd(self, level: SimdLevel) -> Self {
        Self { simd: Some(level), ..self }
    }

    /// Plays as a peer does that is this many ticks ahead of its confirmed input, and always guesses wrong.
    pub fn rollback(self, ticks: u32) -> Self {
        Self { rollback: ticks, ..self }
    }

    /// Simulates the ticks of a rollback again in this way. The default is [selectively](Resimulation::Selective).
    pub fn resimulation(self, resimulation: Resimulation) -> Self {
        Self { resimulation: Some(resimulation), ..self }
    }

    /// A world without bodies, on these threads and at this vector level, and ready to roll back this far.
    pub fn empty_world(&self, settings: Settings) -> Result<World, samestep::Error> {
        let mut world = World::with_settings(settings)?;
        if let Some(threads) = self.threads {
            world.set_threads(threads)?;
        }
        if let Some(level) = self.simd {
            world.set_simd(level)?;
        }
        world.set_resimulation(self.resimulation.unwrap_or(Resimulation::Selective), self.rollback)?;
        Ok(world)
    }
}
