//! Going to any tick of a recording.
//!
//! On its way from a keyframe, a seek keeps every sixteenth state and the last sixteen. So playing backwards simulates
//! each tick twice: once to pass it, and once more from the kept state before it.

use std::collections::BTreeMap;

use samestep::{Snapshot, Tick, World};

use super::Recording;
use crate::PlayOptions;
use crate::recording::Error;

/// A recording, and its world at some tick. A method that fails leaves it at the tick where it was.
///
/// ```no_run
/// use samestep::Tick;
/// use samestep_replay::recording::{Playback, Recording};
///
/// let mut playback = Playback::new(Recording::open("match.replay")?, &Default::default())?;
/// playback.seek(Tick(9000))?;
/// while let Some(state) = playback.backward()? {
///     println!("{} bodies are awake", state.awake_bodies().count());
/// }
/// let mut what_if = playback.branch()?;
/// what_if.set_gravity([0.0, -1.6, 0.0])?;
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub struct Playback {
    recording: Recording,
    options: PlayOptions,
    world: World,
    /// A keyframe, and some of the states that follow from it. Those have not been checked.
    trail: BTreeMap<Tick, Snapshot>,
    /// The first tick after that keyframe that is known not to give the recorded bits.
    diverged: Option<Tick>,
    steps_taken: u64,
}

opaque_debug!(Playback);

impl Playback {
    /// Starts at the recording's first tick, or at the first sound keyframe if that one is damaged. The options give
    /// the threads and the vector level: a playback never mispredicts.
    pub fn new(mut recording: Recording, options: &PlayOptions) -> Result<Self, Error> {
        let first = recording.first_sound_keyframe()?;
        let mut world = options.empty_world(*first.settings())?;
        world.restore(&first);
        Ok(Self {
            recording,
            options: *options,
            world,
            trail: [(first.tick(), first)].into(),
            diverged: None,
            steps_taken: 0,
        })
    }

    /// The recording.
    pub fn recording(&self) -> &Recording {
        &self.recording
    }

    /// The recording, for its entries and markers. Reading those moves within its file.
    pub fn recording_mut(&mut self) -> &mut Recording {
        &mut self.recording
    }

    /// The present tick.
    pub fn tick(&self) -> Tick {
        self.world.tick()
    }

    /// The world at the present tick.
    pub fn world(&self) -> &World {
        &self.world
    }

    /// How many steps all its seeks have taken.
    #[doc(hidden)]
    pub fn steps_taken(&self) -> u64 {
        self.steps_taken
    }

    /// A world of the caller's own at the present tick, to play on from there in another way.
    pub fn branch(&self) -> Result<World, Error> {
        let mut world = self.options.empty_world(*self.world.settings())?;
        world.restore(self.world.state());
        Ok(world)
    }

    /// Goes to a tick. Its state is the very one that was recorded: a keyframe, or one that has its checksum.
    ///
    /// # Errors
    /// [`Error::NoSuchTick`]; between keyframes, [`Error::OtherSimulation`] and [`Error::Diverged`]; and any error of
    /// reading.
    pub fn seek(&mut self, tick: Tick) -> Result<&Snapshot, Error> {
        let before = self.world.save();
        self.go_to(tick).inspect_err(|_| self.world.restore(&before))?;
        Ok(self.world.state())
    }

    /// Goes to the next tick, unless this is the last. It fails as [`Self::seek`] does.
    pub fn forward(&mut self) -> Result<Option<&Snapshot>, Error> {
        let next = self.recording.entry_at_or_after(self.world.tick() + 1)?;
        next.map(|entry| self.seek(entry.tick)).transpose()
    }

    /// Goes to the tick before, unless this is the first. It fails as [`Self::seek`] does.
    pub fn backward(&mut self) -> Result<Option<&Snapshot>, Error> {
        self.recording.tick_before(self.world.tick())?.map(|tick| self.seek(tick)).transpose()
    }

    /// The recorded state at a tick, unless this build or this machine cannot know it.
    pub(crate) fn known_state(&mut self, tick: Tick) -> Result<Option<Snapshot>, Error> {
        match self.seek(tick) {
            Ok(state) => Ok(Some(state.clone())),
            Err(Error::NoSuchTick { .. } | Error::OtherSimulation { .. } | Error::Diverged(_)) => Ok(None),
            Err(error) => Err(error),
        }
    }

    fn go_to(&mut self, tick: Tick) -> Result<(), Error> {
        let checksum = self.recording.entry(tick)?.checksum;
        let keyframe = self.recording.keyframe_tick_at_or_before(tick)?;
        if tick > keyframe {
            self.recording.check_version(keyframe)?;
            samestep::check_float_mode()?;
        }
        if self.trail.keys().next() != Some(&keyframe) {
            (self.trail, self.diverged) = ([(keyframe, self.recording.keyframe_at_or_before(keyframe)?)].into(), None);
        }
        if let Some(diverged) = self.diverged.filter(|&diverged| diverged <= tick) {
            return Err(Error::Diverged(diverged));
        }
        // One checksum vouches for all the ticks before it. Only a wrong one makes it worth checking each.
        match self.simulate(keyframe, tick, false) {
            Ok(()) if tick == keyframe || self.world.state().checksum() == checksum => Ok(()),
            Ok(()) | Err(Error::Diverged(_)) => {
                self.trail.retain(|&kept, _| kept == keyframe);
                self.simulate(keyframe, tick, true).inspect_err(|error| {
                    self.diverged = if let Error::Diverged(first) = *error { Some(first) } else { None };
                })
            }
            Err(error) => Err(error),
        }
    }

    fn simulate(&mut self, keyframe: Tick, goal: Tick, checks_each: bool) -> Result<(), Error> {
        // With keyframes far apart, the square root keeps the fewest states. Powers of two keep them in step.
        let stride = (goal.0 - keyframe.0).isqrt().next_power_of_two().max(16);
        let is_kept = |tick: Tick| (tick.0 - keyframe.0).is_multiple_of(stride) || tick.0.abs_diff(goal.0) < stride;
        self.trail.range(..=goal).next_back().inspect(|(_, state)| self.world.restore(state));
        self.trail.retain(|&tick, _| is_kept(tick));
        while self.world.tick() < goal {
            let entry = self.recording.entry(self.world.tick() + 1)?;
            self.recording.replay(&entry, &mut self.world)?;
            self.steps_taken += 1;
            if checks_each && self.world.state().checksum() != entry.checksum {
                return Err(Error::Diverged(entry.tick));
            }
            if is_kept(entry.tick) {
                self.trail.insert(entry.tick, self.world.save());
            }
        }
        Ok(())
    }
}
