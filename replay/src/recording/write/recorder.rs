//! The recorder that a game attaches to its world.

use std::fs::File;
use std::io::Write;
use std::path::Path;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use samestep::{Hit, Observer, Probe, Snapshot, Tick, World};

use super::tape::Tape;
use super::{Destination, Options, Stream};
use crate::recording::{Error, GameData, NotedQuery};

/// Records all that happens to a world from the moment at which it is attached. The game goes on calling the world as
/// before, and whatever a restore undoes is left out.
///
/// Nothing that befalls the recorder reaches the world: look at [`Self::status`]. Dropping it ends the recording.
///
/// ```no_run
/// use samestep_replay::recording::{GameData, Recorder};
///
/// # let (mut world, inputs, score) = (samestep::World::new(), [0_u8; 2], [0, 0]);
/// let recorder = Recorder::create(&mut world, "match.replay", &Default::default())?;
/// world.step()?;
/// recorder.set_game_data(GameData::default().with_bytes(inputs).with_value("score", &score));
/// recorder.mark("goal");
/// recorder.finish()?;
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[must_use = "the recording ends when the recorder is dropped"]
pub struct Recorder<D: Destination>(Arc<Shared<D>>);

opaque_debug!(Recorder [D] D: Destination);

struct Shared<D>(Mutex<Tape<D>>);

impl<D> Shared<D> {
    fn lock(&self) -> MutexGuard<'_, Tape<D>> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

impl<D: Destination> Observer for Shared<D> {
    fn stepped(&self, state: &Snapshot) {
        self.lock().stepped(state);
    }

    fn restored(&self, state: &Snapshot) {
        self.lock().restored(state);
    }
}

impl Recorder<Stream<File>> {
    /// Records to a new file. It refuses to replace a file that exists.
    pub fn create(world: &mut World, path: impl AsRef<Path>, options: &Options) -> Result<Self, Error> {
        Self::attach(world, File::create_new(path).map_err(Error::unwritable)?, options)
    }
}

impl<W: Write + Send + 'static> Recorder<Stream<W>> {
    /// Records to `out`, which needs no buffer. It is written to and flushed twice a second, from within a step.
    pub fn attach(world: &mut World, out: W, options: &Options) -> Result<Self, Error> {
        Ok(Self::new(world, Stream::new(out, &options.header)?, options))
    }

    /// Ends the recording at the world's tick, or at the last [confirmed](Self::confirm) one if the game confirms
    /// them, and gives back what it was written to.
    ///
    /// # Errors
    /// As for [`Self::status`]. What was written still plays.
    pub fn finish(self) -> Result<W, Error> {
        self.tape().close().map(Stream::into_inner)
    }
}

impl<D: Destination> Recorder<D> {
    pub(super) fn new(world: &mut World, destination: D, options: &Options) -> Self {
        let shared = Arc::new(Shared(Mutex::new(Tape::new(destination, options, world.settings().rate))));
        world.observe(Arc::downgrade(&shared) as _);
        shared.stepped(world.state());
        Self(shared)
    }

    pub(super) fn tape(&self) -> MutexGuard<'_, Tape<D>> {
        self.0.lock()
    }

    /// Gives the world's tick the game's own data. A tick that is simulated again needs it again.
    pub fn set_game_data(&self, data: GameData) {
        if let Some(frame) = self.tape().present() {
            frame.game = data;
        }
    }

    /// Marks the world's tick with something that happened in the game. A rollback takes it back with the tick.
    pub fn mark(&self, text: impl Into<String>) {
        if let Some(frame) = self.tape().present() {
            frame.add_marker(text.into());
        }
    }

    /// Marks the world's tick for good, as for a tester's key that says "look here".
    pub fn bookmark(&self, text: impl Into<String>) {
        let mut tape = self.tape();
        let tick = tape.tick;
        tape.bookmarks.push((tick, text.into()));
    }

    /// Keeps a query and the hit that the game took from it, for a viewer to draw. As a command does, it counts towards
    /// the next tick unless [`Self::end_tick`] follows, and a restore takes it back.
    pub fn note_query(&self, probe: Probe<'_>, hit: Option<Hit>) {
        self.tape().queries.push(NotedQuery::new(probe, hit));
    }

    /// Counts the commands since the last step towards this tick, and not the next. A game that answers a step's
    /// events with commands before it saves or hashes calls this there, so that a seek gives the very same state.
    pub fn end_tick(&self, world: &World) {
        let mut tape = self.tape();
        let queries = std::mem::take(&mut tape.queries);
        if let Some(frame) = tape.present().filter(|frame| frame.state.tick() == world.tick()) {
            frame.state = world.save();
            frame.queries.extend(queries);
        }
    }

    /// Says that the world will not go back before this tick. Ticks are then written sooner than the
    /// [window](Options::rollback_window) would allow, and the recording does not end in predicted ones.
    pub fn confirm(&self, tick: Tick) {
        self.tape().confirm(tick);
    }

    /// Whether all is well so far.
    ///
    /// # Errors
    /// [`Error::Unwritable`] or [`Error::TooLarge`], after which nothing more is recorded. Or [`Error::WentBack`]: the
    /// recording then keeps the ticks that it had written, and goes on from a keyframe when the world is past them.
    pub fn status(&self) -> Result<(), Error> {
        self.tape().error.clone().map_or(Ok(()), Err)
    }
}

impl<D: Destination> Drop for Recorder<D> {
    fn drop(&mut self) {
        // Whoever wants to hear of an error calls `finish`.
        let _ = self.tape().close();
    }
}
